//! Finds the secrets that fit the clues, when some replies may be wrong. It keeps no table.

use std::collections::HashMap;

use crate::clue::Clue;
use crate::code::Code;
use crate::reply::Reply;
use crate::rules::Rules;

/// After so many secrets, a long count asks whether to go on.
const ASK_EVERY: u64 = 1 << 17;

/// The clues that can rule out a secret, each with its index in the log.
pub(crate) struct ClueFilter<'a> {
    rules: &'a Rules,
    clues: Vec<(usize, Clue)>,
    lies: usize,
}

impl<'a> ClueFilter<'a> {
    pub fn new(rules: &'a Rules, clues: &[Clue], lies: usize) -> Self {
        // A secret that has passed `lies + 1` copies of a clue passes all further ones.
        let mut copies = HashMap::new();
        let matters = |&(_, clue): &(usize, Clue)| {
            let copies: &mut usize = copies.entry(clue).or_default();
            *copies += 1;
            *copies - 1 <= lies
        };
        Self { rules, clues: clues.iter().copied().enumerate().filter(matters).collect(), lies }
    }

    pub fn clues(&self) -> impl Iterator<Item = &Clue> {
        self.clues.iter().map(|(_, clue)| clue)
    }

    /// The index of the first clue at which more than `lies` replies contradict `secret`.
    #[inline]
    pub fn rules_out(&self, secret: &Code) -> Option<usize> {
        let mut wrong = self.clues.iter().filter(|(_, clue)| !self.fits(secret, clue));
        wrong.nth(self.lies).map(|&(place, _)| place)
    }

    #[inline]
    fn fits(&self, secret: &Code, clue: &Clue) -> bool {
        // The strikes are cheap to count, and rule out most secrets.
        if let Reply::Pegs { strikes, .. } = clue.reply {
            let places = secret.symbols().iter().zip(clue.guess.symbols());
            if places.filter(|(hidden, guessed)| hidden == guessed).count() != usize::from(strikes)
            {
                return false;
            }
        }
        self.rules.score(secret, &clue.guess) == clue.reply
    }
}

impl Rules {
    /// The secrets that fit all the clues but at most `lies`, in order, found one at a time.
    pub fn candidates_with_lies<'a>(
        &'a self,
        clues: &[Clue],
        lies: usize,
    ) -> impl Iterator<Item = Code> + Send + use<'a> {
        let filter = ClueFilter::new(self, clues, lies);
        self.secrets().filter(move |secret| filter.rules_out(secret).is_none())
    }

    /// How many secrets are left after each clue, when up to `lies` replies may be wrong.
    pub fn steps(&self, clues: &[Clue], lies: usize) -> Vec<u128> {
        self.steps_while(clues, lies, |_| true).expect("nothing stops it")
    }

    /// As [`steps`](Self::steps), as long as it `goes_on`, which is told now and then the share that
    /// is done. It is for numball's own front ends: no part of the API, and it may change.
    #[doc(hidden)]
    pub fn steps_while(
        &self,
        clues: &[Clue],
        lies: usize,
        mut goes_on: impl FnMut(f64) -> bool,
    ) -> Option<Vec<u128>> {
        let filter = ClueFilter::new(self, clues, lies);
        let mut ruled_out = vec![0; clues.len()];
        if clues.len() > lies {
            for (secret, done) in self.secrets().zip(1u64..) {
                if let Some(at) = filter.rules_out(&secret) {
                    ruled_out[at] += 1;
                }
                if done % ASK_EVERY == 0 && !goes_on(done as f64 / self.secret_count() as f64) {
                    return None;
                }
            }
        }
        let mut left = self.secret_count();
        for step in &mut ruled_out {
            left -= *step;
            *step = left;
        }
        Some(ruled_out)
    }
}
