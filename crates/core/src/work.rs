//! Long work: how its caller stops it, and why it may end without a result.

use std::cell::Cell;

use crate::formula::FormulaError;
use crate::remedy::Remedy;
use crate::replay::Fault;
use crate::rules::Rules;
use crate::say;

/// Says whether to stop. Long work asks on the calling thread, before its first step and then at
/// least every few hundredths of a second. It may ask far more often, so the answer must be cheap.
pub type Stop<'a> = &'a dyn Fn() -> bool;

/// Lets the work run to its end.
pub const NEVER: Stop<'static> = &|| false;

/// Why some work on a game has no result.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum WorkError {
    /// The caller [stopped](Stop) it.
    #[error("{}", say!("the work was stopped before there was a result"))]
    Stopped,
    /// The reply formula fails on some secret and guess.
    #[error(transparent)]
    Formula(#[from] Box<FormulaError>),
    /// A tree, or what is claimed of it, is wrong. Only a replay finds that.
    #[error(transparent)]
    Fault(#[from] Fault),
}

impl WorkError {
    /// The changes of settings that would avoid this error, if any are known.
    pub fn remedy(&self) -> Option<Remedy> {
        match self {
            Self::Fault(fault) => fault.remedy(),
            Self::Stopped | Self::Formula(_) => None,
        }
    }

    pub(crate) fn map_fault(self, change: impl FnOnce(Fault) -> Fault) -> Self {
        match self {
            Self::Fault(fault) => Self::Fault(change(fault)),
            other => other,
        }
    }
}

/// The caller has asked to stop.
pub(crate) struct Stopped;

impl From<Stopped> for WorkError {
    fn from(_: Stopped) -> Self {
        Self::Stopped
    }
}

/// Counts the steps of some work, and asks now and then whether to stop.
pub(crate) struct Pace<'a> {
    stop: Stop<'a>,
    between_asks: u32,
    left: Cell<u32>,
}

impl<'a> Pace<'a> {
    /// For steps that take a microsecond at most, such as a built-in reply.
    pub fn quick(stop: Stop<'a>) -> Self {
        Self { stop, between_asks: 1 << 13, left: Cell::new(0) }
    }

    /// For steps that may take a millisecond, such as the longest formula.
    pub fn slow(stop: Stop<'a>) -> Self {
        Self { stop, between_asks: 16, left: Cell::new(0) }
    }

    /// For steps that each work out a reply of this game.
    pub fn of(rules: &Rules, stop: Stop<'a>) -> Self {
        if rules.spec().reply.is_some() { Self::slow(stop) } else { Self::quick(stop) }
    }

    #[inline]
    pub fn step(&self) -> Result<(), Stopped> {
        match self.left.get().checked_sub(1) {
            Some(left) => self.left.set(left),
            None if (self.stop)() => return Err(Stopped),
            None => self.left.set(self.between_asks),
        }
        Ok(())
    }

    /// The first of `items` that is `wanted`. Each item is a step.
    pub fn find<T>(
        &self,
        items: impl IntoIterator<Item = T>,
        mut wanted: impl FnMut(&T) -> bool,
    ) -> Result<Option<T>, Stopped> {
        for item in items {
            self.step()?;
            if wanted(&item) {
                return Ok(Some(item));
            }
        }
        Ok(None)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Clue, Referee, Reply, RuleSpec, Scope, Tree};

    /// A stop that is due from the third time that it is asked.
    fn soon() -> impl Fn() -> bool {
        let asked = Cell::new(0);
        move || asked.replace(asked.get() + 1) >= 2
    }

    #[test]
    fn work_on_a_vast_game_can_be_stopped() {
        let (length, repeats) = (Some(15), Some(Scope::All));
        let rules = &Rules::new(RuleSpec { length, repeats, ..RuleSpec::default() }).unwrap();
        let guess = rules.guess("999999999999999").unwrap();
        let (clues, tree) = (&[Clue { guess, reply: Reply::Hit }; 2], Tree::Known(guess));
        let errors = [
            rules.candidates(clues, 1, &soon()).err(),
            rules.candidates(&[], 0, &soon()).err(),
            rules.each_candidate(clues, 0, &soon()).last().unwrap().err(),
            rules.count(clues, 0, &soon()).err(),
            rules.diagnose(clues, &soon()).err(),
            rules.possible_replies(&guess, &soon()).err(),
            Referee::new(rules, 1, &soon()).start(clues).err(),
            tree.replay(rules, clues, 0, &soon()).err(),
            tree.replay(rules, clues, 1, &soon()).err(),
        ];
        assert_eq!(errors, [const { Some(WorkError::Stopped) }; 9]);
    }

    #[cfg(feature = "formulas")]
    #[test]
    fn a_condition_can_be_stopped() {
        let spec = RuleSpec { condition: Some("true".into()), ..RuleSpec::default() };
        assert_eq!(Rules::build(spec, &soon()), Err(crate::RulesError::Stopped));
    }
}
