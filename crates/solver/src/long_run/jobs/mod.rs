//! A proof as rounds of jobs, for other machines to do.
//!
//! A [`Plan`] holds a ledger of bounds for the top of the tree, and the jobs of one round. A job
//! asks, of some positions, whether any of a few guesses costs less than a target. The targets of a
//! guess's parts sum to the target above them, and at the root that is the cost of the best tree. So
//! if no job finds anything, that tree is proved. Whatever is found goes into the ledger, and may
//! need another round.
//!
//! The first rounds are *surveys*. Their jobs prove next to nothing, but draft a tree for each part.
//! That spreads the search for the best tree over the workers too.

mod deal;
mod item;
mod ledger;
mod plan;
mod round;
mod stage;
mod survey;
mod targets;
mod work;

pub use plan::{Merged, Plan};
pub use work::work;
