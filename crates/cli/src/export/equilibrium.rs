//! The formats in which an equilibrium is saved.

use std::io::{self, Write};

use numball_core::equilibrium::Equilibrium;

use super::destination::Format;

#[derive(Clone, Copy)]
pub enum EquilibriumFormat {
    Json,
}

impl Format for EquilibriumFormat {
    fn by_extension() -> Vec<(&'static str, Self)> {
        vec![("json", Self::Json)]
    }
}

impl EquilibriumFormat {
    pub fn write(self, found: &Equilibrium, out: &mut dyn Write) -> io::Result<()> {
        match self {
            Self::Json => found.write_json(out),
        }
    }
}
