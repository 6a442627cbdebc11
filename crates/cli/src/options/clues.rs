//! The arguments that give clues.

use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use numball_core::input::{self, Game, InputError, Log};

/// The clues so far: those of the file, then those of the flags.
#[derive(clap::Args, Clone, Debug, Default)]
#[command(next_help_heading = "Clues", about = None, long_about = None)]
pub struct ClueArgs {
    /// A log of guesses and replies, in any notation; `-` is standard input
    #[arg(value_name = "FILE")]
    pub file: Option<PathBuf>,
    /// A guess and its reply, such as "123 1 1" or "123 1S 1B"; may repeat
    #[arg(long, value_name = "CLUE")]
    clue: Vec<String>,
}

impl ClueArgs {
    /// Whether there is a file or a `--clue`.
    pub fn is_given(&self) -> bool {
        self.file.is_some() || !self.clue.is_empty()
    }

    /// Reads the clues. Each `--clue` counts as a further line after the file's last.
    pub fn load(&self, game: &Game) -> Result<Log> {
        let mut text = self.file.as_deref().map(read_source).transpose()?.unwrap_or_default();
        if !text.is_empty() && !text.ends_with('\n') {
            text.push('\n');
        }
        text += &self.clue.join("\n");
        Log::read(&text, game).map_err(|error: InputError| anyhow!(error))
    }
}

/// The text of a file, or of standard input for `-`.
pub fn read_source(path: &Path) -> Result<String, InputError> {
    if path == Path::new("-") {
        input::read_text(io::stdin().lock())
    } else {
        input::read_file(path)
    }
}
