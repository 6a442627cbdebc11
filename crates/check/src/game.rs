//! The game after the claim's clues, with a number for each code and a table of all replies.

use std::borrow::Cow;
use std::sync::{Arc, Mutex, PoisonError};

use rustc_hash::{FxHashMap as HashMap, FxHashSet as HashSet};

use crate::Error;
use crate::claim::{Claim, Goal, GuessRule};
use crate::codes::{Codes, Word, bad_rules};
use crate::formula::Formula;
use crate::limits::{Budget, Watch, go_on, require};
use crate::replies::Scorer;
use crate::score::{Feedback, heeds};
use crate::threads::Threads;

/// The number of a code. The guesses come first, and then the secrets that are no guesses.
pub(crate) type Id = usize;

/// The number of a reply.
pub(crate) type Reply = u16;

pub(crate) const HIT: Reply = 0;

/// A point in a game.
#[derive(Clone)]
pub(crate) struct Subgame {
    /// The candidates: the secrets that are still possible, the heaviest first. There is one or more.
    pub set: Vec<Id>,
    /// The guesses that may be played, in rising order.
    pub allowed: Arc<[Id]>,
    /// How many guesses were played since the start.
    pub depth: usize,
}

pub(crate) struct ClaimedGame {
    pub start: Subgame,
    pub guess_rule: GuessRule,
    /// Whether the last candidate still has to be guessed.
    pub must_hit: bool,
    /// Whether one of the clues is a hit.
    pub is_hit: bool,
    pub words: Vec<Word>,
    pub ids: HashMap<Word, Id>,
    pub weights: Vec<u64>,
    /// For each candidate, its reply to each guess. The rows of other codes are empty.
    pub rows: Vec<Vec<Reply>>,
    /// The text of each reply.
    pub labels: Vec<String>,
    /// The number of each reply but the hit.
    replies: HashMap<String, Reply>,
}

impl ClaimedGame {
    pub fn new(claim: &Claim, budget: &mut Budget, threads: Threads) -> Result<Self, Error> {
        let Claim { rules, clues, .. } = claim;
        let has_tiles = rules.feedback == Feedback::Positional && rules.reply.is_none();
        let has_codes = rules.secrets.is_some() || rules.guess_list.is_some();
        let has_formula = rules.reply.is_some() || rules.condition.is_some();
        let is_hard = rules.guesses == GuessRule::Hard;
        if (is_hard && !has_tiles)
            || (rules.table.is_some() && (is_hard || has_codes || has_formula))
        {
            return Err(bad_rules("its settings do not go together"));
        }
        let codes = Codes::new(rules, budget)?;
        let columns: HashMap<&Word, usize> = codes.guesses.iter().zip(0..).collect();
        let secrets: HashSet<&Word> = codes.secrets.iter().collect();
        if columns.len() < codes.guesses.len() || secrets.len() < codes.secrets.len() {
            return Err(bad_rules("the table has a name twice"));
        }
        let scorer = || Scorer::new(rules, &codes, &columns);
        let played = Vec::from_iter(clues.iter().map(|clue| Word::from_iter(clue.guess.chars())));
        let fitting = fitting(claim, &codes, &scorer()?, &played, threads.watch)?;
        let candidates = || fitting.iter().map(|&number| &codes.secrets[number]);
        let is_hit = candidates().any(|secret| played.contains(secret));

        let mut words = match rules.guesses {
            GuessRule::Consistent => candidates().cloned().collect(),
            GuessRule::Any | GuessRule::Hard => codes.guesses.clone(),
        };
        for (guess, clue) in played.iter().zip(clues).filter(|_| is_hard && !is_hit) {
            words.retain(|next| heeds(next, guess, &clue.reply));
        }
        budget.take(2 * fitting.len() as u128 * words.len() as u128, "the table of replies")?;
        let replies = Mutex::new(HashMap::default());
        let found = threads.map(fitting.len(), &|tasks, watch| {
            let scorer = scorer();
            tasks.each(|task| {
                let row = scorer.as_ref().map_err(Error::clone)?.row(fitting[task], &words);
                let heed = |(done, reply): (usize, _)| {
                    if done % 256 == 0 { go_on(watch).and(reply) } else { reply }
                };
                number(row.enumerate().map(heed), &replies)
            });
        })?;
        let replies = replies.into_inner().unwrap_or_else(PoisonError::into_inner);
        let mut labels = vec!["hit".to_owned(); replies.len() + 1];
        replies.iter().for_each(|(label, &reply)| labels[usize::from(reply)].clone_from(label));

        let can_hit_all = codes.secrets.iter().all(|secret| columns.contains_key(secret));
        if !can_hit_all && (rules.goal == Some(Goal::Hit) || rules.guesses != GuessRule::Any) {
            return Err(bad_rules("some secret is no guess, so it cannot be hit"));
        }
        let allowed = (0..words.len()).collect();
        words.extend(candidates().filter(|secret| !columns.contains_key(secret)).cloned());
        let ids: HashMap<Word, Id> = words.iter().cloned().zip(0..).collect();
        let (mut set, mut rows) = (Vec::new(), vec![Vec::new(); words.len()]);
        for (secret, row) in candidates().zip(found) {
            set.push(ids[secret]);
            rows[ids[secret]] = row;
        }
        let (mut weights, mut weighed) = (vec![1; words.len()], HashSet::default());
        for (secret, weight) in &rules.weights {
            let word = Word::from_iter(secret.chars());
            if !secrets.contains(&word) || !weighed.insert(secret) || *weight > 1_000_000_000 {
                return Err(bad_rules(format!("the weight of {secret:?} is not valid")));
            }
            ids.get(&word).into_iter().for_each(|&id| weights[id] = *weight);
        }
        set.sort_by_key(|&secret| std::cmp::Reverse(weights[secret]));
        let must_hit = can_hit_all && rules.goal != Some(Goal::Identify) && !is_hit;
        let (start, guess_rule) = (Subgame { set, allowed, depth: 0 }, rules.guesses);
        Ok(Self { start, guess_rule, must_hit, is_hit, words, ids, weights, rows, labels, replies })
    }

    #[inline]
    pub fn reply(&self, secret: Id, guess: Id) -> Reply {
        self.rows[secret][guess]
    }

    pub fn is_guess(&self, code: Id) -> bool {
        code < self.start.allowed.len()
    }

    /// Whether a game with so many candidates takes no further guess.
    #[inline]
    pub fn is_over(&self, candidates: usize) -> bool {
        candidates == 1 && !self.must_hit
    }

    pub fn weight(&self, set: &[Id]) -> u64 {
        set.iter().map(|&secret| self.weights[secret]).sum()
    }

    /// The parts that a guess makes: the candidates that give each reply other than the hit.
    pub fn split(&self, set: &[Id], guess: Id) -> Vec<(Reply, Vec<Id>)> {
        let mut sorted = Vec::from_iter(set.iter().map(|&own| (self.reply(own, guess), own)));
        sorted.sort_by_key(|&(reply, _)| reply);
        let parts = sorted.chunk_by(|a, b| a.0 == b.0).filter(|part| part[0].0 != HIT);
        parts.map(|part| (part[0].0, part.iter().map(|own| own.1).collect())).collect()
    }

    /// The position after a guess and its reply, in which `set` are the candidates.
    pub fn after(&self, at: &Subgame, guess: Id, reply: Reply, set: Vec<Id>) -> Subgame {
        let (played, tiles) = (&self.words[guess], &self.labels[usize::from(reply)]);
        let allowed = match self.guess_rule {
            GuessRule::Any => Arc::clone(&at.allowed),
            GuessRule::Consistent => sorted(set.iter().copied()).into(),
            GuessRule::Hard => {
                let is_left = |&next: &Id| heeds(&self.words[next], played, tiles);
                at.allowed.iter().copied().filter(is_left).collect()
            }
        };
        Subgame { set, allowed, depth: at.depth + 1 }
    }

    pub fn code(&self, text: &str) -> Result<Id, Error> {
        let id = self.ids.get(&Word::from_iter(text.chars())).copied();
        id.ok_or_else(|| Error::Refused(format!("{text:?} is no code that matters in this game")))
    }

    pub fn guess(&self, text: &str) -> Result<Id, Error> {
        let id = self.code(text)?;
        require!(self.is_guess(id), "{text:?} is no guess of this game");
        Ok(id)
    }

    pub fn reply_named(&self, text: &str) -> Result<Reply, Error> {
        let reply = self.replies.get(text).copied();
        reply.ok_or_else(|| Error::Refused(format!("{text:?} is no reply of this game")))
    }

    /// A code for a message.
    pub fn spell(&self, code: Id) -> String {
        self.words[code].iter().flat_map(|symbol| symbol.escape_debug()).collect()
    }

    /// A position for a message, by the guesses and replies that lead to it.
    pub fn spell_path(&self, path: &[(Id, Reply)]) -> String {
        let step = |&(guess, reply): &(Id, Reply)| {
            format!("{} ({})", self.spell(guess), self.labels[usize::from(reply)].escape_debug())
        };
        match path {
            [] => "at the start".into(),
            _ => format!("after {}", Vec::from_iter(path.iter().map(step)).join(", ")),
        }
    }
}

pub(crate) fn sorted(ids: impl Iterator<Item = Id>) -> Vec<Id> {
    let mut ids = Vec::from_iter(ids);
    ids.sort_unstable();
    ids
}

/// The numbers of the secrets that fit `where` and the clues, whose guesses are `played`.
fn fitting(
    claim: &Claim,
    codes: &Codes,
    scorer: &Scorer,
    played: &[Word],
    watch: Watch,
) -> Result<Vec<usize>, Error> {
    let condition = claim.rules.condition.as_ref().map(|text| Formula::new(text, &codes.alphabet));
    let (condition, mut fitting) = (condition.transpose()?, Vec::new());
    for (number, secret) in codes.secrets.iter().enumerate() {
        go_on(watch)?;
        let mut fits = condition.as_ref().map_or(Ok(true), |own| own.holds_for(secret))?;
        let mut replies = scorer.row(number, played).zip(&claim.clues);
        while fits && let Some((reply, clue)) = replies.next() {
            fits = reply?.as_deref().unwrap_or("hit") == clue.reply;
        }
        fitting.extend(fits.then_some(number));
    }
    require!(!fitting.is_empty(), "no secret fits the rules and the clues");
    Ok(fitting)
}

/// Gives each reply of a row its number. A new reply gets the next one.
fn number<'a>(
    row: impl Iterator<Item = Result<Option<Cow<'a, str>>, Error>>,
    replies: &Mutex<HashMap<String, Reply>>,
) -> Result<Vec<Reply>, Error> {
    let (mut numbers, mut met) = (Vec::with_capacity(row.size_hint().0), HashMap::default());
    for reply in row {
        let Some(label) = reply? else {
            numbers.push(HIT);
            continue;
        };
        if let Some(&reply) = met.get(&label) {
            numbers.push(reply);
            continue;
        }
        let mut replies = replies.lock().unwrap_or_else(PoisonError::into_inner);
        let next = Reply::try_from(replies.len() + 1).ok();
        let reply = replies.get(&*label).copied().or(next);
        let reply = reply.ok_or_else(|| bad_rules("it has more than 65535 different replies"))?;
        replies.insert(label.to_string(), reply);
        met.insert(label, reply);
        numbers.push(reply);
    }
    Ok(numbers)
}
