//! Heuristic and proved optimal strategies for number baseball, Bulls and Cows, Mastermind and
//! Wordle.
//!
//! ```
//! use numball_core::{Preset, Rules, Status};
//! use numball_solver::{Question, Resources, Solver};
//!
//! let rules = Rules::from(Preset::Baseball);
//! let solver = Solver::new(&rules, &[], &Resources::default())?;
//! let solution = solver.solve(&Question::default(), &())?;
//!
//! assert_eq!(solution.summary.status, Status::Optimal);
//! assert_eq!((solution.summary.worst, solution.summary.total), (Some(6), Some(2337)));
//! # Ok::<(), numball_solver::Error>(())
//! ```
//!
//! A [`Question`] picks the strategy and the objective, and a [`Monitor`] follows, times or
//! stops long work. Games with costs, several boards or uncertain replies take a [`GeneralSolver`]. For a strategy of your own, implement [`Heuristic`], as `examples/own_heuristic.rs` does.

// Each folder imports only from those above it in this list.
mod engine;
mod host;
mod instance;

mod heuristic;

mod anytime;

mod analysis;
mod certificate;

mod games;

mod long_run;

// The public face.
mod error;
mod monitor;
mod question;
mod solution;
mod solver;
mod split;

pub use analysis::{
    Compare, Comparison, Figures, LeastTotal, Move, Opponent, Player, Puzzle, RandomPlay, Ranked,
    Ranking, ReplyCount, Review, Sample, Sweep, SweepCell, SweepResults, symmetries,
};
pub use certificate::{Certificate, Claim};
pub use engine::partition::Simd;
pub use engine::{Counter, Technique};
pub use error::{Error, FileError, QuestionError};
pub use games::{
    DuelSolution, GeneralSolver, PlainPlay, StaticBound, StaticSet, duel, equilibrium,
};
pub use heuristic::Heuristic;
#[cfg(feature = "kernel-bench")]
pub use instance::probe;
pub use long_run::{Merged, Plan, stored_rules, work};
pub use monitor::{GRACE, Monitor, Progress, Timed};
pub use question::{Question, Resources, Strategy};
pub use solution::Solution;
pub use solver::Solver;
pub use split::Split;
