//! One round of a proof, and how far it has come.

use std::fmt;

use numball_report::counted;
use numball_solver::Plan;
use serde::Serialize;

use super::name::Name;

/// A plan, and the result of each of its jobs if that is there.
pub struct Round {
    pub plan: Plan,
    pub results: Vec<Option<Vec<u8>>>,
}

impl Round {
    pub fn new(plan: Plan) -> Self {
        Self { results: vec![None; plan.jobs()], plan }
    }

    /// The numbers of the jobs that have no result. A plan that is set aside waits for none.
    pub fn open_jobs(&self) -> impl Iterator<Item = usize> {
        let awaited = if self.plan.is_set_aside() { 0 } else { self.results.len() };
        (0..awaited).filter(|&index| self.results[index].is_none())
    }

    /// The jobs that have no result.
    pub fn missing(&self) -> Vec<Name> {
        self.open_jobs().map(|index| Name::Job { round: self.plan.round(), index }).collect()
    }

    pub fn status(&self) -> RoundStatus {
        let missing = self.missing().iter().map(Name::to_string).collect();
        RoundStatus { round: self.plan.round(), jobs: self.plan.jobs(), missing }
    }
}

/// What `split` and `merge` tell of a round.
#[derive(Serialize)]
pub struct RoundStatus {
    round: usize,
    jobs: usize,
    missing: Vec<String>,
}

impl fmt::Display for RoundStatus {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const NAMED: usize = 3;
        write!(f, "round {}: {}, ", self.round, counted(self.jobs as u64, "job"))?;
        match self.missing.len() {
            0 => write!(f, "none missing"),
            count @ ..=NAMED => write!(f, "{count} without a result: {}", self.missing.join(", ")),
            count => write!(f, "{count} without a result: {}, ...", self.missing[0]),
        }
    }
}
