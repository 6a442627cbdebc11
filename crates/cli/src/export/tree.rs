//! The formats of a tree.

use std::io::{self, Write};

use numball_core::input::Notation;
use numball_core::saved::Saved;

use super::destination::Format;
use crate::output::wording;

#[derive(Clone, Copy)]
pub enum TreeFormat {
    Json,
    Csv,
    Text,
}

impl Format for TreeFormat {
    const BY_EXTENSION: &[(&str, Self)] =
        &[("json", Self::Json), ("csv", Self::Csv), ("txt", Self::Text)];
}

impl TreeFormat {
    pub fn write(self, saved: &Saved, notation: Notation, out: &mut dyn Write) -> io::Result<()> {
        match self {
            Self::Json => saved.write_json(out),
            Self::Csv => saved.write_csv(out),
            Self::Text => {
                let mut about = vec![wording::position(&saved.rules, &saved.clues, notation)];
                about.extend(saved.summary.iter().map(wording::result));
                saved.write_text(out, &about.join("\n"), &|reply| notation.spell(reply))
            }
        }
    }
}
