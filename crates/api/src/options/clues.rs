//! The arguments that give clues.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use numball_formats::input::{InputError, Log, read_text};
use numball_formats::saved::Saved;

use crate::error::{Error, Result};
use crate::host::StandardInput;
use crate::position::Position;
use crate::session::Session;

/// The clues so far: those of the file, then those of the flags.
#[derive(clap::Args, Clone, Debug, Default)]
#[command(next_help_heading = "Clues", about = None, long_about = None)]
pub struct ClueOptions {
    /// A log of guesses and replies, in any notation; `-` is standard input
    #[arg(value_name = "FILE")]
    pub file: Option<PathBuf>,
    /// A guess and its reply, such as "123 1 1", "123 1S 1B" or, with --reply, "123 1,1,-1"; may
    /// repeat
    #[arg(long, value_name = "CLUE")]
    pub clue: Vec<String>,
}

impl ClueOptions {
    /// Whether there is a file or a `--clue`.
    pub fn is_given(&self) -> bool {
        self.file.is_some() || !self.clue.is_empty()
    }

    /// These arguments, or else standard input if a pipe or a file was put there.
    pub fn or_redirected(self, session: &Session) -> Self {
        let is_there = session.files().standard_input() == StandardInput::Redirected;
        if is_there && !self.is_given() { Self { file: Some("-".into()), ..self } } else { self }
    }

    /// These arguments, or else standard input, even if the user must type.
    pub fn or_typed(self, session: &Session) -> Self {
        let is_there = session.files().standard_input() != StandardInput::Absent;
        if is_there && !self.is_given() { Self { file: Some("-".into()), ..self } } else { self }
    }

    /// The position after these clues. Each `--clue` counts as a further line after the file's last.
    pub fn load(&self, start: Position, session: &Session) -> Result<Position> {
        if !self.is_given() {
            return Ok(start);
        }
        require!(
            self.clue.iter().all(|clue| !clue.trim().is_empty()),
            "an empty --clue is not a clue; give a guess and its reply, such as \"123 1 1\""
        );
        require!(start.clues().is_empty(), "this position has its clues already");
        if self.file.as_ref().is_some_and(|path| path == "-")
            && session.files().standard_input() == StandardInput::Terminal
        {
            session.host.prompt(
                "Type one clue on each line, such as `123 1 1`. End with Ctrl-D (Windows: Ctrl-Z).",
            );
        }
        let game = start.game();
        let file = self.file.as_deref().map(|path| read_text(session, path, game.encoding));
        let file = file.transpose()?.unwrap_or_default();
        let texts = Vec::from_iter([&file].into_iter().chain(&self.clue).map(String::as_str));
        let file_lines = file.lines().count();
        let locate = |error: InputError| match &self.file {
            _ if error.line() > Some(file_lines) => Error::from(error).within(words!("--clue")),
            Some(path) if path != Path::new("-") => error.in_file(path).into(),
            _ => error.into(),
        };
        let log = Log::read_all(&texts, game, session);
        if let (Err(_), Some(path)) = (&log, &self.file) {
            require!(
                !Saved::is_tree(&file, &game.rules, session),
                "{}: this is a saved tree, not a log of clues. To follow it, give it as --tree to \
                 `numball next`; to check it, use `numball verify`",
                path.display()
            );
        }
        let log = log.map_err(locate)?;
        log.warnings.iter().for_each(|warning| session.warn(locate(warning.clone())));
        Ok(start.with_log(log, texts.into_iter().map(Arc::from).collect()))
    }
}
