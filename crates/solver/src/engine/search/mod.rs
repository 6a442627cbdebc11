//! The exact search: one branch and bound for every objective and every game.
//!
//! `node` is the search itself, and the place to begin reading. `docs/method.md` says why each of
//! its cuts is sound.

mod build;
mod capped;
mod context;
mod evidence;
mod glance;
mod node;
mod one_ply;
mod opening;
mod parts;
mod queue;
mod runners_up;
mod share;
mod shortlist;
mod state;
mod threads;

pub(crate) use context::{Context, Search};
pub(crate) use evidence::{Evidence, Need};
