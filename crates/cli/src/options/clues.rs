//! The arguments that give clues.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail};
use numball_formats::input::{Encoding, Game, InputError, Log, read_text};
use numball_formats::saved::Saved;

use crate::files::standard_input;
use crate::terminal;

/// The clues so far: those of the file, then those of the flags.
#[derive(clap::Args, Clone, Debug, Default)]
#[command(next_help_heading = "Clues", about = None, long_about = None)]
pub struct ClueArgs {
    /// A log of guesses and replies, in any notation; `-` is standard input
    #[arg(value_name = "FILE")]
    pub file: Option<PathBuf>,
    /// A guess and its reply, such as "123 1 1", "123 1S 1B" or, with --reply, "123 1,1,-1"; may
    /// repeat
    #[arg(long, value_name = "CLUE")]
    clue: Vec<String>,
}

impl ClueArgs {
    /// For a command whose file arguments are not logs.
    pub fn from_flags(clue: Vec<String>) -> Self {
        Self { file: None, clue }
    }

    /// Whether there is a file or a `--clue`.
    pub fn is_given(&self) -> bool {
        self.file.is_some() || !self.clue.is_empty()
    }

    /// These arguments, or standard input if there are none.
    pub fn or_standard_input(self) -> Self {
        if self.is_given() {
            return self;
        }
        if io::stdin().is_terminal() {
            terminal::note(
                "Type one clue on each line, such as `123 1 1`. End with Ctrl-D (Windows: Ctrl-Z).",
            );
        }
        Self { file: Some("-".into()), ..self }
    }

    /// Warns if no clues are given but something is piped in, as `-` may have been forgotten.
    pub fn warn_of_unread_input(&self) {
        #[cfg(unix)]
        if !self.is_given()
            && std::fs::metadata("/dev/stdin").is_ok_and(|input| {
                input.is_file() || std::os::unix::fs::FileTypeExt::is_fifo(&input.file_type())
            })
        {
            terminal::warn("no clues are given; to read them from standard input, add `-`");
        }
    }

    /// Reads the clues. Each `--clue` counts as a further line after the file's last.
    pub fn load(&self, game: &Game) -> Result<Log> {
        // A table's names and replies need hold no letter or digit.
        let is_blank = |clue: &&String| match game.rules.built_in_feedback() {
            Some(_) => !clue.contains(char::is_alphanumeric) && clue.is_ascii(),
            None => clue.trim().is_empty(),
        };
        if let Some(blank) = self.clue.iter().find(is_blank) {
            bail!(
                "--clue {blank:?} is not a clue; give a guess and its reply, such as \"123 1 1\""
            );
        }
        let file = self
            .file
            .as_deref()
            .map(|path| read_source(path, game.encoding))
            .transpose()?
            .unwrap_or_default();
        let texts = Vec::from_iter([&file].into_iter().chain(&self.clue).map(String::as_str));
        let locate = |error: InputError| match &self.file {
            _ if error.line() > Some(file.lines().count()) => anyhow!(error).context("--clue"),
            Some(path) if path != Path::new("-") => error.in_file(path).into(),
            _ => error.into(),
        };
        let log = match (Log::read_all(&texts, game), &self.file) {
            (Err(_), Some(path)) if Saved::is_tree(&file, &game.rules, &()) => bail!(
                "{}: this is a saved tree, not a log of clues. To follow it, use `numball next \
                 --tree FILE`; to check it, `numball verify FILE`",
                path.display()
            ),
            (log, _) => log.map_err(locate)?,
        };
        for warning in &log.warnings {
            terminal::warn(format_args!("{:#}", locate(warning.clone())));
        }
        Ok(log)
    }
}

/// The text of a file, or of standard input for `-`. It warns if the encoding is guessed.
pub fn read_source(path: &Path, encoding: Option<Encoding>) -> Result<String, InputError> {
    terminal::progress::pause(|| read_text(&crate::disk::Disk, path, encoding))
}
