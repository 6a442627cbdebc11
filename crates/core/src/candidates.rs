//! Finds the secrets that fit the clues, when some replies may be wrong. It keeps no table.

use std::collections::HashMap;

use crate::clue::Clue;
use crate::code::Code;
use crate::reply::Reply;
use crate::rules::Rules;
use crate::work::{Pace, Stop, WorkError};

/// After so many secrets, a count reports its progress.
const REPORT_EVERY: u64 = 1 << 17;

/// How many secrets fit each board of a game.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Counts {
    /// For each board, how many fit all the clues.
    pub left: Vec<u128>,
    /// For each board, how many are left after each clue.
    pub steps: Vec<Vec<u128>>,
}

impl Counts {
    /// In how many ways the secrets of all boards can still be chosen.
    pub fn games(&self) -> u128 {
        self.left.iter().product()
    }

    /// The same after each clue.
    pub fn games_by_clue(&self) -> Vec<u128> {
        let product = |at: usize| self.steps.iter().map(|own| own[at]).product();
        (0..self.steps.first().map_or(0, Vec::len)).map(product).collect()
    }
}

/// The clues that can rule out a secret, each with its index in the log.
pub(crate) struct ClueFilter<'a> {
    rules: &'a Rules,
    clues: Vec<(usize, Clue)>,
    lies: usize,
    pace: Pace<'a>,
}

impl<'a> ClueFilter<'a> {
    /// For the first board, which is all that most games have.
    pub fn new(rules: &'a Rules, clues: &[Clue], lies: usize, stop: Stop<'a>) -> Self {
        Self::on_board(0, rules, clues, lies, stop)
    }

    fn on_board(
        board: usize,
        rules: &'a Rules,
        clues: &[Clue],
        lies: usize,
        stop: Stop<'a>,
    ) -> Self {
        // A secret that has passed `lies + 1` copies of a clue passes all further ones.
        let mut copies = HashMap::new();
        let matters = |&(_, clue): &(usize, Clue)| {
            let copies: &mut usize = copies.entry(clue).or_default();
            *copies += 1;
            *copies - 1 <= lies
        };
        let own = clues.iter().enumerate().filter_map(|(at, own)| Some((at, own.on_board(board)?)));
        let clues = own.filter(matters).collect();
        Self { rules, clues, lies, pace: Pace::of(rules, stop) }
    }

    pub fn clues(&self) -> impl Iterator<Item = &Clue> {
        self.clues.iter().map(|(_, clue)| clue)
    }

    /// The index of the first clue at which more than `lies` replies contradict `secret`.
    #[inline]
    pub fn rules_out(&self, secret: &Code) -> Result<Option<usize>, WorkError> {
        self.pace.step()?;
        let mut wrong = 0;
        for (index, clue) in &self.clues {
            if !has_strikes_of(secret, clue) || !self.rules.may_give(secret, clue)? {
                wrong += 1;
            }
            if wrong > self.lies {
                return Ok(Some(*index));
            }
            self.pace.step()?;
        }
        Ok(None)
    }
}

/// The strikes are cheap to count, and rule out most secrets.
#[inline]
fn has_strikes_of(secret: &Code, clue: &Clue) -> bool {
    let Reply::Pegs { strikes, .. } = clue.reply else { return true };
    let places = secret.symbols().iter().zip(clue.guess.symbols());
    places.filter(|(hidden, guessed)| hidden == guessed).count() == usize::from(strikes)
}

impl Rules {
    /// The secrets that fit all the clues but at most `lies`, in order. With several boards they are
    /// those of the first, so give the clues of [each](Self::on_each_board) in turn.
    ///
    /// # Errors
    /// When it is stopped, or the formula fails.
    pub fn candidates(
        &self,
        clues: &[Clue],
        lies: usize,
        stop: Stop,
    ) -> Result<Vec<Code>, WorkError> {
        self.each_candidate(clues, lies, stop).collect()
    }

    /// The [`candidates`](Self::candidates), found one at a time. An error is the last item.
    pub fn each_candidate<'a>(
        &'a self,
        clues: &[Clue],
        lies: usize,
        stop: Stop<'a>,
    ) -> impl Iterator<Item = Result<Code, WorkError>> + use<'a> {
        let filter = ClueFilter::new(self, clues, lies, stop);
        let mut secrets = Some(self.secrets());
        std::iter::from_fn(move || {
            let found = secrets.as_mut()?.find_map(|secret| {
                filter.rules_out(&secret).map(|clue| clue.is_none().then_some(secret)).transpose()
            })?;
            secrets.take_if(|_| found.is_err());
            Some(found)
        })
    }

    /// How many [`candidates`](Self::candidates) there are; with several boards, their product.
    ///
    /// # Errors
    /// When it is stopped, or the formula fails.
    pub fn count(&self, clues: &[Clue], lies: usize, stop: Stop) -> Result<u128, WorkError> {
        Ok(self.counts(clues, lies, stop, &|_| ())?.games())
    }

    /// The [`count`](Self::count) before any clue: in how many ways the secrets can be chosen.
    pub fn games(&self) -> u128 {
        self.secret_count().pow(self.boards() as u32)
    }

    /// What each clue leaves on each board, when up to `lies` replies may be wrong. In a large
    /// game, `progress` is told now and then the share that is done.
    ///
    /// # Errors
    /// When it is stopped, or the formula fails.
    pub fn counts(
        &self,
        clues: &[Clue],
        lies: usize,
        stop: Stop,
        progress: &dyn Fn(f64),
    ) -> Result<Counts, WorkError> {
        let mut counts = Counts::default();
        for board in 0..self.boards() {
            let progress = |share| progress((board as f64 + share) / self.boards() as f64);
            let steps = self.steps_on(board, clues, lies, stop, &progress)?;
            counts.left.push(steps.last().copied().unwrap_or(self.secret_count()));
            counts.steps.push(steps);
        }
        Ok(counts)
    }

    /// How many secrets of one board are left after each clue.
    pub(crate) fn steps_on(
        &self,
        board: usize,
        clues: &[Clue],
        lies: usize,
        stop: Stop,
        progress: &dyn Fn(f64),
    ) -> Result<Vec<u128>, WorkError> {
        let filter = ClueFilter::on_board(board, self, clues, lies, stop);
        let mut ruled_out = vec![0; clues.len()];
        if clues.len() > lies {
            for (secret, done) in self.secrets().zip(1u64..) {
                if let Some(at) = filter.rules_out(&secret)? {
                    ruled_out[at] += 1;
                }
                if done % REPORT_EVERY == 0 {
                    progress(done as f64 / self.secret_count() as f64);
                }
            }
        }
        let mut left = self.secret_count();
        for step in &mut ruled_out {
            left -= *step;
            *step = left;
        }
        Ok(ruled_out)
    }
}
