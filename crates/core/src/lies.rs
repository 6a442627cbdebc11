//! A game in which some replies may be false, and the replay of a tree for it.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::rc::Rc;

use crate::work::Pace;
use crate::{Clue, Code, Fault, Guesses, Reply, Rules, Stats, Stop, Tree, WorkError};

/// The candidates of a game with lies, each with the lies that the setter has left if it is the
/// secret.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LiesLeft(Vec<(Code, usize)>);

/// The true replies of some [`LiesLeft`] to one guess. Candidates are known by their index.
#[derive(Clone, Debug, Default)]
pub struct Truths {
    replies: Vec<Reply>,
    /// The candidates with a lie left, which every reply leaves.
    may_lie: Vec<usize>,
    /// The others, sorted by the one reply that leaves each.
    may_not_lie: Vec<(Reply, usize)>,
}

impl Truths {
    /// The reply of each candidate.
    pub fn replies(&self) -> &[Reply] {
        &self.replies
    }
}

impl LiesLeft {
    /// The position after `clues`, if `lies` replies of the whole game may be false.
    ///
    /// # Errors
    /// When it is stopped, or the formula fails.
    pub fn new(rules: &Rules, clues: &[Clue], lies: usize, stop: Stop) -> Result<Self, WorkError> {
        let (mut candidates, pace) = (Vec::new(), Pace::of(rules, stop));
        for secret in rules.each_candidate(clues, lies, stop) {
            let (secret, mut left) = (secret?, lies);
            for clue in clues.chunks(1) {
                pace.step()?;
                left -= usize::from(!rules.fits(&secret, clue)?);
            }
            candidates.push((secret, left));
        }
        Ok(Self(candidates))
    }

    /// The candidates in order, each with its lies.
    pub fn candidates(&self) -> &[(Code, usize)] {
        &self.0
    }

    /// The true replies to `guess`.
    ///
    /// # Errors
    /// When it is stopped, or the formula fails.
    pub fn truths(&self, rules: &Rules, guess: &Code, stop: Stop) -> Result<Truths, WorkError> {
        let (mut truths, pace) = (Truths::default(), Pace::of(rules, stop));
        for (index, (secret, lies)) in self.0.iter().enumerate() {
            pace.step()?;
            let reply = rules.score(secret, guess)?;
            truths.replies.push(reply);
            match lies {
                0 => truths.may_not_lie.push((reply, index)),
                _ => truths.may_lie.push(index),
            }
        }
        truths.may_not_lie.sort_by_key(|&(reply, _)| reply);
        Ok(truths)
    }

    /// The position after `reply` to a guess with these [`truths`](Self::truths). It looks only at
    /// the candidates that are left.
    #[must_use]
    pub fn after(&self, truths: &Truths, reply: Reply) -> Self {
        let first = truths.may_not_lie.partition_point(|(own, _)| *own < reply);
        let honest = truths.may_not_lie[first..].iter().take_while(|(own, _)| *own == reply);
        let mut left = Vec::from_iter(honest.map(|&(_, index)| self.0[index]));
        left.extend(truths.may_lie.iter().map(|&index| {
            let (secret, lies) = self.0[index];
            (secret, lies - usize::from(truths.replies[index] != reply))
        }));
        left.sort();
        Self(left)
    }
}

impl Rules {
    /// The replies that some secret gives to `guess`, in order. A liar picks from these.
    ///
    /// # Errors
    /// When it is stopped, or the formula fails.
    pub fn possible_replies(&self, guess: &Code, stop: Stop) -> Result<Vec<Reply>, WorkError> {
        let (mut replies, pace) = (HashSet::new(), Pace::of(self, stop));
        for secret in self.secrets() {
            pace.step()?;
            replies.insert(self.score(&secret, guess)?);
        }
        Ok(Vec::from_iter(BTreeSet::from_iter(replies)))
    }
}

impl Tree {
    /// A [`replay`](Self::replay) with at least one lie.
    pub(crate) fn replay_against_liar(
        &self,
        rules: &Rules,
        clues: &[Clue],
        lies: usize,
        stop: Stop,
    ) -> Result<Stats, WorkError> {
        if rules.guess_rule() != Guesses::Any {
            return Err(Fault::new(None, "a tree with lies needs the guess rule `any`").into());
        }
        let start = LiesLeft::new(rules, clues, lies, stop)?;
        if start.0.is_empty() {
            return Err(Fault::new(None, "no secret fits the clues").into());
        }
        let mut replay = Replay { rules, stop, possible: HashMap::new(), path: Vec::new() };
        let mut stats = Stats::new(self.guess()).with_lies(replay.longest(self, &start)?);
        let pace = Pace::of(rules, stop);
        for (secret, _) in start.candidates() {
            let (mut node, mut guesses) = (self, 0);
            while let Some(guess) = node.guess() {
                pace.step()?;
                node =
                    node.after(rules.score(secret, &guess)?).expect("every game has been played");
                guesses += 1;
            }
            stats.record(guesses, rules.weight(secret));
        }
        Ok(stats)
    }
}

/// Plays all games at once, since those with the same replies reach the same node.
struct Replay<'a> {
    rules: &'a Rules,
    stop: Stop<'a>,
    /// The possible replies of each guess that has been met.
    possible: HashMap<Code, Rc<[Reply]>>,
    path: Vec<Clue>,
}

impl Replay<'_> {
    /// The most guesses that a game takes from `node` on.
    fn longest(&mut self, node: &Tree, at: &LiesLeft) -> Result<u32, WorkError> {
        let rules = self.rules;
        let guess = match node {
            Tree::Guess { guess, .. } => *guess,
            Tree::Known(known) => {
                let other = at.0.iter().find(|(secret, _)| secret != known);
                let cause = || format!("the tree takes the secret to be {}", rules.spell(known));
                return other.map_or(Ok(0), |other| Err(self.fault(Some(other), &cause())));
            }
        };
        if !rules.is_guess(&guess) {
            return Err(self.fault(at.0.first(), "the tree plays a code that is no guess"));
        }
        let truths = at.truths(rules, &guess, self.stop)?;
        let replies = self.replies(guess, &truths)?;
        let mut longest = 0;
        for &reply in replies.iter() {
            let next = at.after(&truths, reply);
            self.path.push(Clue { guess, reply });
            let missing = || self.fault(next.0.first(), "the tree has no next move");
            longest = longest.max(self.longest(node.after(reply).ok_or_else(missing)?, &next)?);
            self.path.pop();
        }
        let mut branches = node.replies().iter().map(|&(reply, _)| reply);
        if let Some(reply) = branches.find(|own| replies.binary_search(own).is_err()) {
            self.path.push(Clue { guess, reply });
            return Err(self.fault(None, "the tree has a branch that no secret reaches"));
        }
        Ok(longest + 1)
    }

    /// The replies that leave a candidate, in order.
    fn replies(&mut self, guess: Code, truths: &Truths) -> Result<Rc<[Reply]>, WorkError> {
        if truths.may_lie.is_empty() {
            let parts = truths.may_not_lie.chunk_by(|a, b| a.0 == b.0);
            return Ok(parts.map(|part| part[0].0).collect());
        }
        if !self.possible.contains_key(&guess) {
            self.possible.insert(guess, self.rules.possible_replies(&guess, self.stop)?.into());
        }
        Ok(Rc::clone(&self.possible[&guess]))
    }

    fn fault(&self, candidate: Option<&(Code, usize)>, cause: &str) -> WorkError {
        let secret = candidate.map(|(secret, _)| self.rules.spell(secret));
        Fault::new(secret, format!("{}, {cause}", self.rules.spell_path(&self.path))).into()
    }
}
