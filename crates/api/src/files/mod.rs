//! The files and folders that requests read and write.

pub(crate) mod certificate;
pub(crate) mod checkpoint;
pub(crate) mod proof_folder;
pub(crate) mod record;
pub(crate) mod start_tree;
pub(crate) mod tree_in;
pub(crate) mod tree_out;

mod better;
mod mixed_tree;
mod outputs;

pub(crate) use outputs::{Outputs, TableOptions};
pub use outputs::{save_rendered, tree_formats};
pub use tree_out::save_tree;
