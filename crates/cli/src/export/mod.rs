//! The files that `--out` names. The extension picks the format.

pub mod whole;

mod destination;
mod equilibrium;
mod table;
mod tree;

pub use destination::Destinations;
pub use equilibrium::EquilibriumFormat;
pub use table::TableFormat;
pub use tree::TreeFormat;
