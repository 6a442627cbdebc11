//! Lower bounds on the cost of a position, from the cheapest to the dearest.
//!
//! | module | looks at |
//! |---|---|
//! | `counting` | how many candidates there are |
//! | `shortcuts` | how the candidates split each other |
//! | `candidate_ply` | how many parts the candidates make, and which other guesses can matter |
//! | `one_ply` | how many parts each guess makes |
//! | `part_size` | how large those parts are |
//! | `two_ply` | how the candidates of those parts split them |

pub(super) mod shortcuts;
pub(super) mod two_ply;

mod candidate_ply;
mod counting;
mod one_ply;
mod part_size;

pub(super) use candidate_ply::BySize;
pub(super) use counting::{Branching, Frame, Load};
pub(super) use one_ply::{GuessBounds, needs_sizes};
pub(super) use part_size::PartSizeBound;
