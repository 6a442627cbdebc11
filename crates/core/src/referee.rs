//! Follows a game of any kind with the plain scorer: what is known after some clues, and what each
//! reply to a further guess would leave.

use std::cell::RefCell;
use std::collections::{BTreeSet, HashMap, HashSet};
use std::sync::Arc;

use crate::work::Pace;
use crate::{Clue, Code, Goal, Reply, Rules, Stop, WorkError};

/// What is known of one secret.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    /// The candidates in order, each with the lies that the setter has left if it is the secret.
    pub candidates: Arc<[(Code, usize)]>,
    /// Whether the secret has been hit. With lies, a hit proves nothing and never counts.
    pub is_hit: bool,
}

/// What the guesser knows at one point of a game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Knowledge {
    /// One for each secret of the game.
    pub boards: Vec<Board>,
    /// The product of the weights of the secrets that have been hit since the start.
    weight_of_hits: u128,
}

impl Knowledge {
    /// In how many ways the secrets may still be chosen.
    pub fn count(&self) -> u128 {
        self.boards.iter().map(|board| board.candidates.len() as u128).product()
    }

    /// The weight of those ways. A board that was hit before the start has no part in it.
    pub fn weight(&self, rules: &Rules) -> u128 {
        let open = self.boards.iter().filter(|board| !board.is_hit);
        let weight = |board: &Board| {
            board.candidates.iter().map(|own| u128::from(rules.weight(&own.0))).sum()
        };
        open.map(weight).fold(self.weight_of_hits, u128::saturating_mul)
    }

    /// Whether every secret has been hit.
    pub fn is_all_hit(&self) -> bool {
        self.boards.iter().all(|board| board.is_hit)
    }
}

/// Scores whole positions of one game.
pub struct Referee<'a> {
    rules: &'a Rules,
    lies: usize,
    stop: Stop<'a>,
    /// What a liar may answer to each guess that has been met.
    possible: RefCell<HashMap<Code, Arc<[Reply]>>>,
}

impl<'a> Referee<'a> {
    /// For a game in which up to `lies` replies may be false, those of the clues included.
    pub fn new(rules: &'a Rules, lies: usize, stop: Stop<'a>) -> Self {
        Self { rules, lies, stop, possible: RefCell::default() }
    }

    /// What is known after `clues`.
    ///
    /// # Errors
    /// Here and below: when it is stopped, or the formula fails.
    pub fn start(&self, clues: &[Clue]) -> Result<Knowledge, WorkError> {
        let Self { rules, lies, stop, .. } = *self;
        let pace = Pace::of(rules, stop);
        let board = |clues: Vec<Clue>| {
            let mut candidates = Vec::new();
            for secret in rules.each_candidate(&clues, lies, stop) {
                let (secret, mut left) = (secret?, lies);
                for clue in clues.iter().take_while(|_| lies > 0) {
                    pace.step()?;
                    left -= usize::from(!rules.may_give(&secret, clue)?);
                }
                candidates.push((secret, left));
            }
            let is_hit = lies == 0 && clues.iter().any(|clue| clue.reply == Reply::Hit);
            Ok(Board { candidates: candidates.into(), is_hit })
        };
        let boards = rules.on_each_board(clues).into_iter().map(board);
        Ok(Knowledge { boards: boards.collect::<Result<_, WorkError>>()?, weight_of_hits: 1 })
    }

    /// Whether the game takes no further guess.
    pub fn is_over(&self, at: &Knowledge) -> bool {
        let knowing_is_enough = self.lies > 0 || self.rules.goal() == Goal::Identify;
        at.is_all_hit() || knowing_is_enough && at.count() == 1
    }

    /// What may come of `guess`.
    pub fn outcomes(&self, at: &Knowledge, guess: &Code) -> Result<Outcomes<'a>, WorkError> {
        let answers = at.boards.iter().map(|board| self.answers(board, guess));
        let answers = answers.collect::<Result<_, _>>()?;
        Ok(Outcomes { rules: self.rules, at: at.clone(), answers, has_lies: self.lies > 0 })
    }

    fn answers(&self, board: &Board, guess: &Code) -> Result<Answers, WorkError> {
        let (mut answers, pace) = (Answers::default(), Pace::of(self.rules, self.stop));
        for (index, (secret, lies)) in board.candidates.iter().enumerate().filter(|_| !board.is_hit)
        {
            for reply in self.rules.replies(secret, guess)? {
                pace.step()?;
                match lies {
                    0 => answers.honest.push((reply, index)),
                    _ => answers.may_lie.push((reply, index)),
                }
            }
        }
        answers.honest.sort_by_key(|&(reply, _)| reply);
        answers.replies = if answers.may_lie.is_empty() {
            answers.honest.chunk_by(|a, b| a.0 == b.0).map(|part| part[0].0).collect()
        } else {
            self.possible_replies(guess)?
        };
        Ok(answers)
    }

    fn possible_replies(&self, guess: &Code) -> Result<Arc<[Reply]>, WorkError> {
        let mut possible = self.possible.borrow_mut();
        if !possible.contains_key(guess) {
            possible.insert(*guess, self.rules.possible_replies(guess, self.stop)?.into());
        }
        Ok(Arc::clone(&possible[guess]))
    }
}

/// How one board may answer one guess. Candidates are known by their index.
#[derive(Default)]
struct Answers {
    /// Those that leave a candidate, in order.
    replies: Arc<[Reply]>,
    /// The candidates with a lie left, which every reply leaves, each with its true reply.
    may_lie: Vec<(Reply, usize)>,
    /// The others, once for each reply that they may give, and sorted by that.
    honest: Vec<(Reply, usize)>,
}

/// The replies that one guess can get, and what each leaves.
pub struct Outcomes<'a> {
    rules: &'a Rules,
    at: Knowledge,
    answers: Vec<Answers>,
    has_lies: bool,
}

impl Outcomes<'_> {
    /// The replies that leave a candidate on each board, in order, with the one that ends the game.
    /// With several boards they are as many as the product of those of each.
    pub fn replies(&self) -> Vec<Reply> {
        if let [only] = &self.answers[..] {
            return only.replies.to_vec();
        }
        let mut rows = vec![Vec::new()];
        for (board, answers) in self.at.boards.iter().zip(&self.answers) {
            let each = answers.replies.iter().copied().map(Some);
            let each = each.chain(board.is_hit.then_some(None));
            let longer = |row: Vec<_>| each.clone().map(move |own| [&row[..], &[own]].concat());
            rows = rows.into_iter().flat_map(longer).collect();
        }
        rows.iter().map(|row| Reply::of_boards(row)).collect()
    }

    /// What is known after `reply`. It looks only at the candidates that are left.
    pub fn after(&self, reply: Reply) -> Knowledge {
        let mut next = self.at.clone();
        for (number, (board, answers)) in next.boards.iter_mut().zip(&self.answers).enumerate() {
            let Some(reply) = reply.on_board(number).filter(|_| !board.is_hit) else { continue };
            let first = answers.honest.partition_point(|(own, _)| *own < reply);
            let honest = answers.honest[first..].iter().take_while(|(own, _)| *own == reply);
            let mut left = Vec::from_iter(honest.chain(&answers.may_lie).map(|&(truth, index)| {
                let (secret, lies) = board.candidates[index];
                (secret, lies - usize::from(truth != reply))
            }));
            left.sort();
            *board =
                Board { candidates: left.into(), is_hit: reply == Reply::Hit && !self.has_lies };
            if let Some((secret, _)) = board.candidates.first().filter(|_| board.is_hit) {
                let weight = self.rules.weight(secret).into();
                next.weight_of_hits = next.weight_of_hits.saturating_mul(weight);
            }
        }
        next
    }
}

impl Rules {
    /// The replies that some secret may give to `guess` on one board, in order. A liar picks from
    /// these.
    ///
    /// # Errors
    /// When it is stopped, or the formula fails.
    pub fn possible_replies(&self, guess: &Code, stop: Stop) -> Result<Vec<Reply>, WorkError> {
        let (mut replies, pace) = (HashSet::new(), Pace::of(self, stop));
        for secret in self.secrets() {
            pace.step()?;
            replies.extend(self.replies(&secret, guess)?);
        }
        Ok(Vec::from_iter(BTreeSet::from_iter(replies)))
    }
}
