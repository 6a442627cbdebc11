//! The files and folders that commands write.

pub mod certificate;
pub mod proof_folder;
pub mod standard_input;

mod destination;

pub use destination::Destinations;
