//! The table itself.

use std::borrow::Cow;
use std::collections::{BTreeSet, HashMap};
use std::fmt::{self, Display};
use std::hash::{BuildHasher, RandomState};
use std::sync::Arc;

use super::answers::Answers;
use super::error::{MAX_PAIRS, TableError};
use super::names::Names;
use crate::code::Code;
use crate::label::Label;
use crate::rules::RulesError;
use crate::work::Pace;

/// The cell of a hit.
const HIT: u16 = u16::MAX;

/// A game in which secrets, guesses and replies are names.
///
/// A guess with a secret's name hits that secret. Guesses need not be secrets, nor secrets guesses.
/// [`Rules::from_fn`](crate::Rules::from_fn) shows an example. A clone is cheap.
#[derive(Clone, PartialEq, Eq)]
pub struct ReplyTable(Arc<Contents>);

#[derive(PartialEq, Eq)]
struct Contents {
    names: Names,
    /// The different replies, in the order in which they first occur.
    replies: Vec<Label>,
    /// For each reply, and each set of several that some pair has, its label and the places of its
    /// members in `replies`.
    answers: Vec<(Label, Vec<u16>)>,
    /// For the label of each such set, its members in order.
    choices: HashMap<Label, Vec<Label>>,
    /// For each secret, and each guess, the number of the answer.
    cells: Vec<u16>,
}

impl ReplyTable {
    /// The most secrets times guesses, in a table and in a game whose replies a formula gives.
    pub const MAX_PAIRS: u128 = MAX_PAIRS;

    /// Fills a table with `reply(secret, guess)`, which gets their places in the two lists. It is
    /// not asked about hits. Replies that display the same are the same reply. Spaces around a
    /// name or a reply are dropped, as in a file, but two that differ only by those are refused.
    ///
    /// All the long work is done between calls of `reply`, so an error from it stops the work at once.
    ///
    /// # Errors
    /// The first error of `reply`, or a [`TableError`]. Too many pairs are refused at once.
    pub fn try_new<R: Display, E: From<TableError>>(
        secrets: Vec<String>,
        guesses: Vec<String>,
        mut reply: impl FnMut(usize, usize) -> Result<R, E>,
    ) -> Result<Self, E> {
        Self::with_several(secrets, guesses, |secret, guess| Ok([reply(secret, guess)?]))
    }

    /// As [`try_new`](Self::try_new), where the setter may give any one of the `replies` of a pair.
    ///
    /// # Errors
    /// Those of [`try_new`](Self::try_new), and when a pair has no reply.
    pub fn with_several<R: IntoIterator<Item: Display>, E: From<TableError>>(
        secrets: Vec<String>,
        guesses: Vec<String>,
        mut replies: impl FnMut(usize, usize) -> Result<R, E>,
    ) -> Result<Self, E> {
        let pairs = secrets.len() as u128 * guesses.len() as u128;
        if pairs > MAX_PAIRS {
            return Err(TableError::TooManyPairs(pairs).into());
        }
        let names = Names::new(secrets, guesses)?;
        let (mut answers, mut cells) = (Answers::default(), Vec::with_capacity(pairs as usize));
        let (hasher, mut hashes) = (RandomState::new(), Vec::new());
        for (row, &secret) in names.secrets.iter().enumerate() {
            for guess in 0..names.guesses {
                cells.push(match secret == guess {
                    true => HIT,
                    false => answers.number(replies(row, guess)?, &names, secret, guess)?,
                });
            }
            hashes.push(hasher.hash_one(&cells[row * names.guesses..]));
        }
        let Answers { replies, all: answers, choices, .. } = answers;
        let table = Self(Arc::new(Contents { names, replies, answers, choices, cells }));
        table.check_that_secrets_differ(&hashes)?;
        Ok(table)
    }

    /// As [`with_several`](Self::with_several), for a function that may not be pure. It is asked
    /// again, in another order: about every pair up to a million, and a thousand times at least.
    ///
    /// # Errors
    /// Those of `with_several`, and when a second answer differs from the first.
    pub fn from_fn<R: IntoIterator<Item: Display>, E: From<TableError>>(
        secrets: Vec<String>,
        guesses: Vec<String>,
        mut reply: impl FnMut(usize, usize) -> Result<R, E>,
    ) -> Result<Self, E> {
        /// A prime above [`MAX_PAIRS`], so that its multiples reach every cell before any recurs.
        const STRIDE: u64 = 2_654_435_761;
        let table = Self::with_several(secrets, guesses, &mut reply)?;
        let Contents { names, replies, answers, cells, .. } = &*table.0;
        let pairs = cells.len() as u64;
        for turn in (0..pairs.clamp(1000, 1_000_000)).rev() {
            // Each round starts one cell later, so a function that counts its calls falls out of step.
            let cell = ((turn * STRIDE + turn / pairs) % pairs) as usize;
            let (row, guess) = (cell / names.guesses, cell % names.guesses);
            let Some((_, first)) = answers.get(usize::from(cells[cell])) else { continue };
            let first = first.iter().map(|&own| replies[usize::from(own)].to_string());
            let later = reply(row, guess)?.into_iter().map(|own| own.to_string().trim().to_owned());
            let [first, later] = [BTreeSet::from_iter(first), BTreeSet::from_iter(later)];
            if later != first {
                let (secret, guess) =
                    (names.all[names.secrets[row]].clone(), names.all[guess].clone());
                let replies =
                    Box::new([first, later].map(|own| Vec::from_iter(own).join("` or `")));
                return Err(TableError::Unsteady { secret, guess, replies }.into());
            }
        }
        Ok(table)
    }

    /// `hashes` has one for each row.
    fn check_that_secrets_differ(&self, hashes: &[u64]) -> Result<(), TableError> {
        let rows = self.0.cells.chunks_exact(self.0.names.guesses).zip(self.secrets());
        let mut seen = HashMap::<u64, Vec<(&[u16], &str)>>::new();
        for ((cells, name), &hash) in rows.zip(hashes) {
            let alike = seen.entry(hash).or_default();
            if let Some(&(_, earlier)) = alike.iter().find(|(own, _)| *own == cells) {
                return Err(TableError::Alike(earlier.to_owned(), name.to_owned()));
            }
            alike.push((cells, name));
        }
        Ok(())
    }

    /// The names of the secrets, in the order given.
    pub fn secrets(&self) -> impl ExactSizeIterator<Item = &str> {
        self.0.names.secrets.iter().map(|&number| self.0.names.all[number].as_str())
    }

    /// The names of the guesses, in the order given.
    pub fn guesses(&self) -> impl ExactSizeIterator<Item = &str> {
        self.0.names.all[..self.0.names.guesses].iter().map(String::as_str)
    }

    /// The different replies other than the hit, in the order in which they first occur.
    pub fn replies(&self) -> &[Label] {
        &self.0.replies
    }

    /// Whether the setter has a choice of replies for some pair.
    #[inline]
    pub fn has_several_replies(&self) -> bool {
        !self.0.choices.is_empty()
    }

    /// If the [score](crate::Rules::score) of a pair stands for several replies, those in order.
    pub fn choices(&self, score: Label) -> Option<&[Label]> {
        self.0.choices.get(&score).map(Vec::as_slice)
    }

    /// For each secret, the places of each guess's replies in [`replies`](Self::replies). The hit
    /// has none.
    pub(super) fn rows(&self) -> impl Iterator<Item = impl Iterator<Item = &[u16]>> {
        let rows = self.0.cells.chunks_exact(self.0.names.guesses);
        rows.map(|row| row.iter().map(|&cell| self.places(cell)))
    }

    fn places(&self, cell: u16) -> &[u16] {
        self.0.answers.get(usize::from(cell)).map_or(&[], |own| &own.1)
    }

    /// The codes of the secrets and those of the guesses, each in rising order.
    pub(crate) fn codes(&self) -> [Vec<Code>; 2] {
        let Names { guesses, rows, .. } = &self.0.names;
        let secrets = (0..rows.len()).filter(|&number| rows[number].is_some());
        [secrets.map(Code::numbered).collect(), (0..*guesses).map(Code::numbered).collect()]
    }

    /// Every name and reply.
    pub(crate) fn texts(&self) -> impl Iterator<Item = &str> {
        let replies = self.0.replies.iter().map(|reply| reply.as_str());
        self.0.names.all.iter().map(String::as_str).chain(replies)
    }

    /// The same table, with each name and reply as `spell` gives it.
    pub(crate) fn respelled(
        &self,
        spell: fn(&str) -> Cow<str>,
        pace: &Pace,
    ) -> Result<Self, RulesError> {
        let Contents { names, replies, cells, .. } = &*self.0;
        let replies = &Vec::from_iter(replies.iter().map(|reply| spell(reply.as_str())));
        Self::with_several(
            self.secrets().map(|name| spell(name).into()).collect(),
            self.guesses().map(|name| spell(name).into()).collect(),
            |row, guess| {
                pace.step()?;
                let places = self.places(cells[row * names.guesses + guess]);
                Ok(places.iter().map(|&own| &replies[usize::from(own)]))
            },
        )
    }

    pub(crate) fn find(&self, text: &str) -> Option<Code> {
        self.0.names.find(text).map(Code::numbered)
    }

    pub(crate) fn name(&self, code: &Code) -> Option<&str> {
        self.0.names.all.get(code.number()?).map(String::as_str)
    }

    /// `None` for the hit, and unless the codes are a secret and a guess of this table.
    #[inline]
    pub(crate) fn reply(&self, secret: &Code, guess: &Code) -> Option<Label> {
        let Contents { names, answers, cells, .. } = &*self.0;
        let row = (*names.rows.get(secret.number()?)?)? as usize;
        let guess = guess.number().filter(|&guess| guess < names.guesses)?;
        Some(answers.get(usize::from(cells[row * names.guesses + guess]))?.0)
    }
}

impl fmt::Debug for ReplyTable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "ReplyTable({} secrets, {} guesses)", self.secrets().len(), self.guesses().len())
    }
}

#[cfg(test)]
mod tests {
    use crate::{NEVER, Referee, Rules, Tree};

    #[test]
    fn a_function_that_changes_its_mind_is_refused() {
        type Reply = fn(u32, u32) -> u32;
        let by_calls: [Reply; 3] =
            [|_, calls| calls, |_, calls| calls % 2, |secret, calls| secret + calls / 500];
        for reply in by_calls {
            let mut calls = 0..;
            let game =
                Rules::from_fn(0..2, ["q"], |&secret, _| reply(secret, calls.next().unwrap()));
            assert!(game.unwrap_err().to_string().contains("depend on those two alone"));
        }
    }

    #[test]
    fn the_most_replies_to_one_guess_are_replayed() {
        let rules = Rules::from_fn(0..u16::MAX, ["Q"], |&secret, _| secret).unwrap();
        let guess = rules.guess("q").unwrap();
        let branch = |secret| (rules.score(&secret, &guess).unwrap(), Tree::Known(secret));
        let tree = Tree::Guess { guess, replies: rules.secrets().map(branch).collect() };
        assert_eq!(tree.replay(&rules, &[], 0, NEVER).unwrap().total, 65_535);
        let referee = Referee::new(&rules, 0, NEVER);
        let outcomes = referee.outcomes(&referee.start(&[]).unwrap(), &guess).unwrap();
        for (reply, known) in tree.replies() {
            let [(secret, 0)] = *outcomes.after(*reply).boards[0].candidates else {
                panic!("{reply}")
            };
            assert_eq!(*known, Tree::Known(secret));
        }
    }

    #[test]
    fn outer_spaces_are_dropped_but_merge_nothing() {
        let game = |secrets: [&str; 2], replies: [&str; 2]| {
            let reply = |secret: &&str, _: &&str| replies[usize::from(*secret == secrets[1])];
            Rules::from_fn(secrets, ["q"], reply).map_err(|error| error.to_string())
        };
        assert_eq!(
            game([" a", "b\n"], ["x ", " y"]).unwrap(),
            game(["a", "b"], ["x", "y"]).unwrap()
        );
        assert!(game(["a", "a "], ["x", "y"]).unwrap_err().contains("`a` is there twice"));
        assert!(game(["a", "b"], ["x ", " x"]).unwrap_err().contains("only by outer spaces"));
    }
}
