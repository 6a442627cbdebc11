//! The module `numball._native`, which the Python package calls. It turns keywords into requests of
//! `numball-api`, and responses into plain data.

mod asking;
mod host;
mod position;
mod values;

#[pyo3::pymodule]
mod _native {
    use std::ffi::OsString;

    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::asking::{ask, save_rendered, save_tree};
    #[pymodule_export]
    use crate::position::{Position, new_game, restore_game};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    /// Runs the `numball` command, and returns its exit code.
    #[pyfunction]
    fn command(py: Python, arguments: Vec<OsString>) -> u8 {
        py.detach(|| numball::run(arguments))
    }
}
