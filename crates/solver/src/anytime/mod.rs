//! The exact search as a user meets it: from the first moment there is a tree and a bound, and
//! both get better until they meet.
//!
//! The best tree so far is the *incumbent*. The driver deals out turns of growing length to the
//! incumbent search, which looks for better trees, and to the rising targets, which prove bounds.

mod aim;
mod driver;
mod incumbent;
mod incumbent_search;
mod interim;
mod played;
mod rising_targets;
mod root;

pub(crate) use aim::Aim;
pub(crate) use driver::Driver;

pub(crate) use incumbent::{Incumbent, Notebook, Notes, Outcome};
pub(crate) use incumbent_search::{DRAFT_SIZE, IncumbentSearch};
pub(crate) use played::{Played, game_lengths, within_bound};
pub(crate) use root::Root;
