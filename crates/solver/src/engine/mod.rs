//! The exact search over numbers. It knows no rules.
//!
//! A [`NumberedGame`] is numbered secrets and guesses, weights, a back end that tells how a guess splits a
//! set of secrets, and a group of symmetries. Each module uses only those listed before it:
//! `counters`, `control`, `threads`, `technique`, `partition`, `weights`, `digest`, `symmetry`, `game`, `prices`, `moves`,
//! `hard_sets`, `memo`, `bounds`, `search`.

pub(crate) mod partition;
pub(crate) mod symmetry;

mod bounds;
mod control;
mod counters;
mod digest;
mod game;
mod hard_sets;
mod memo;
mod moves;
mod prices;
mod search;
mod technique;
mod threads;
mod weights;

pub(crate) use control::{Control, Meter, Stopped};
pub use counters::Counter;
pub(crate) use digest::Digest;
pub(crate) use game::{Branch, GuessRule, Narrowing, NumberedGame, Position};
pub(crate) use memo::{Bound, Memo};
pub(crate) use moves::Moves;
pub(crate) use partition::Id;
pub(crate) use prices::{Cost, INFEASIBLE, Prices};
pub(crate) use search::{Context, Evidence, Need, Search};
pub use technique::Technique;
pub(crate) use technique::Techniques;
pub(crate) use threads::{deeper, lock};
pub(crate) use weights::Weights;
