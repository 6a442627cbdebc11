//! Joins games, one for each secret, into the tree that plays them, if there is one.

use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, HashMap};

use numball_core::remedy::{Remedy, Setting};
use numball_core::{Cause, Clue, Code, Fault, Goal, Reply, Rules, Tree};

use super::error::{Place, ReadError};
use super::{GUESS_WORK, too_deep};
use crate::input::Source;
use crate::input::source::{Pace, polling};

/// The tree of the games that have been read so far.
pub(super) struct TreeBuilder<'a> {
    rules: &'a Rules,
    clues: &'a [Clue],
    tree: Option<Node>,
    /// The line of each secret's game.
    lines: HashMap<Code, usize>,
    pace: Pace<'a>,
}

/// As [`Tree`], but a reply is added in little time even among thousands.
enum Node {
    Known(Code),
    Guess(Code, BTreeMap<Reply, Node>),
}

impl<'a> TreeBuilder<'a> {
    pub fn new(rules: &'a Rules, clues: &'a [Clue], source: &'a dyn Source) -> Self {
        Self { rules, clues, tree: None, lines: HashMap::new(), pace: Pace::new(source) }
    }

    /// Adds the game in which `guesses` are played against `secret`.
    pub fn add(&mut self, place: Place, secret: Code, guesses: &[Code]) -> Result<(), ReadError> {
        if guesses.len() > Tree::MAX_DEPTH {
            return Err(too_deep(place));
        }
        self.pace.step(guesses.len() * GUESS_WORK)?;
        let rules = self.rules;
        let clue = |&guess| rules.score(&secret, &guess).map(|reply| Clue { guess, reply });
        let game: Vec<Clue> = guesses.iter().map(clue).collect::<Result<_, _>>()?;
        let wrong = |cause| place.wrong(Some(rules.spell(&secret)), cause);
        self.check(&secret, &game).map_err(wrong)?;
        match &mut self.tree {
            None => self.tree = Some(branch(secret, &game)),
            Some(tree) => graft(tree, secret, &game).map_err(|(step, planned)| {
                wrong(self.disagreement(&game[..step], game.get(step), planned).into())
            })?,
        }
        self.lines.insert(secret, place.line);
        Ok(())
    }

    /// The tree, if every secret has had its game. The replay cannot check that: a secret that
    /// other games guess on their way is found even without a game of its own.
    pub fn finish(self) -> Result<Tree, ReadError> {
        let tree = self.tree.ok_or_else(|| ReadError::malformed("the file has no games in it"))?;
        let secrets =
            polling(self.pace.source, |stop| self.rules.candidates(self.clues, 0, stop))??;
        let missing = secrets.into_iter().find(|own| !self.lines.contains_key(own));
        let Some(missing) = missing else { return Ok(tree.into()) };
        let cause = "it is missing: the file has no line for it";
        Err(Fault::new(Some(self.rules.spell(&missing)), cause).into())
    }

    /// Checks what can be checked of one game without the others.
    fn check(&self, secret: &Code, game: &[Clue]) -> Result<(), Cause> {
        if let Some(line) = self.lines.get(secret) {
            return Err(format!("it already has a game, on line {line}").into());
        }
        if !self.rules.fits(secret, self.clues)? {
            return Err("it does not fit the clues".into());
        }
        let is_hit = |clue: &Clue| clue.reply == Reply::Hit;
        let must_hit = self.rules.goal() == Goal::Hit && !self.clues.iter().any(is_hit);
        match game.iter().position(is_hit) {
            Some(hit) if hit + 1 < game.len() => Err("the game goes on after the hit".into()),
            None if must_hit => Err(Cause::new(
                "the game ends before the secret is guessed",
                Remedy::one_of(Setting::Goal, &["identify"]).when("if it is enough to know it"),
            )),
            _ => Ok(()),
        }
    }

    /// Describes two games that got the same replies, and then play different moves.
    fn disagreement(&self, seen: &[Clue], next: Option<&Clue>, planned: Option<Code>) -> String {
        let rules = self.rules;
        let action = |guess: Option<Code>| match guess {
            Some(guess) => format!("guesses {}", rules.spell(&guess)),
            None => "stops".into(),
        };
        let alike = self.lines.iter().filter(|(other, _)| rules.fits(other, seen) == Ok(true));
        let other = alike.min_by_key(|(_, line)| **line).map_or_else(
            || "another".into(),
            |(other, line)| format!("that of {} on line {line}", rules.spell(other)),
        );
        format!(
            "{}, this game {} while {other} {}; nothing has told the two secrets apart, \
             so the strategy acts on what it cannot know",
            rules.spell_path(seen),
            action(next.map(|clue| clue.guess)),
            action(planned),
        )
    }
}

impl From<Node> for Tree {
    fn from(node: Node) -> Self {
        match node {
            Node::Known(secret) => Self::Known(secret),
            Node::Guess(guess, next) => {
                let replies = next.into_iter().map(|(reply, node)| (reply, node.into())).collect();
                Self::Guess { guess, replies }
            }
        }
    }
}

/// The tree that plays this one game.
fn branch(secret: Code, game: &[Clue]) -> Node {
    game.iter().rev().fold(Node::Known(secret), |rest, &Clue { guess, reply }| {
        Node::Guess(guess, BTreeMap::from_iter((reply != Reply::Hit).then_some((reply, rest))))
    })
}

/// Adds a game to a tree. Fails with the step at which the tree does something else, and its
/// guess there.
fn graft(mut node: &mut Node, secret: Code, game: &[Clue]) -> Result<(), (usize, Option<Code>)> {
    for (step, clue) in game.iter().enumerate() {
        let Node::Guess(guess, next) = node else { return Err((step, None)) };
        match next.entry(clue.reply) {
            _ if *guess != clue.guess => return Err((step, Some(*guess))),
            Entry::Occupied(known) => node = known.into_mut(),
            Entry::Vacant(_) if clue.reply == Reply::Hit => return Ok(()),
            Entry::Vacant(new) => {
                new.insert(branch(secret, &game[step + 1..]));
                return Ok(());
            }
        }
    }
    Err((game.len(), if let Node::Guess(guess, _) = node { Some(*guess) } else { None }))
}
