//! How long each kind of work may go on after its time limit or a stop.
//!
//! All are below two seconds, which is the overrun that is promised. The `numball` command ends a
//! process that has no result a little after the longest of them.

use std::time::Duration;

/// For a step of an equilibrium that its answer needs.
pub(crate) const LAST_STEP: Duration = Duration::from_millis(300);

/// For listing the codes and working out the replies.
pub(crate) const SET_UP: Duration = Duration::from_millis(400);

/// For the last turn of the search for the tree that a proof's jobs must beat.
pub(crate) const HEAD_START: Duration = Duration::from_millis(500);

/// For that turn and the planning of the first jobs together.
pub(crate) const PLANNING: Duration = Duration::from_millis(1400);

/// For finishing a rough result, after a stop that came when the work had run for `spent`. A tree
/// that took minutes is worth a longer wait.
pub(crate) fn first_result(spent: Duration) -> Duration {
    Duration::from_millis(1400) + spent / 10
}
