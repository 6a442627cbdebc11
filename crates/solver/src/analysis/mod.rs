//! Questions beyond the best tree: rankings, reviews, comparisons and other players.

mod adversary;
mod all_best;
mod census;
mod compare;
mod lies;
mod opponent;
mod own_strategy;
mod puzzle;
mod random;
mod ranking;
mod review;
mod sweep;

pub use census::{ReplyCount, symmetries};
pub use compare::{Compare, Comparison, Figures, LeastTotal, Player};
pub(crate) use lies::{trust, trusted_weights};
pub use opponent::Opponent;
pub use puzzle::Puzzle;
pub use random::{RandomPlay, Sample};
pub use ranking::{Ranked, Ranking};

pub use review::{Move, Review};
pub use sweep::{Sweep, SweepCell, SweepResults};
