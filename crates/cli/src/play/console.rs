//! Reads the player's lines, with a line editor at a terminal and otherwise from the pipe.

use std::collections::VecDeque;
use std::io::{self, BufRead, ErrorKind, IsTerminal, Read, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use numball_api::{Error, Outcome, Result, Spelling};
use numball_formats::input::{Encoding, decode};
use rustyline::error::ReadlineError;
use rustyline::{Config, DefaultEditor};
use signal_hook::consts::SIGINT;

use crate::terminal::{self, progress};

/// The most bytes that are taken from a pipe at once.
const MAX_READ: u64 = 1 << 20;

pub enum Typed {
    Line(String),
    /// Ctrl-D, or either end of a pipe was closed.
    End,
    /// Ctrl-C.
    Interrupt,
}

pub enum Console {
    /// The editor, and whether Ctrl-C ends the process, as it does unless the editor is reading.
    Terminal(Box<DefaultEditor>, Arc<AtomicBool>),
    Pipe(Pipe),
}

pub struct Pipe {
    /// The lines that are read and not yet asked for.
    lines: VecDeque<String>,
    encoding: Option<Encoding>,
}

impl Console {
    pub fn open(encoding: Option<Encoding>) -> Result<Self> {
        let is_terminal = io::stdin().is_terminal() && io::stdout().is_terminal();
        let config = Config::builder().auto_add_history(true).build();
        let editor = is_terminal.then(|| DefaultEditor::with_config(config));
        let editor = editor
            .transpose()
            .map_err(|cause| Error::new(format!("cannot use the terminal: {cause}")))?;
        // This comes second, as the editor replaces any earlier handler. There is nothing to save.
        let (code, quits) = (Outcome::Interrupted as i32, Arc::new(AtomicBool::new(true)));
        signal_hook::flag::register_conditional_shutdown(SIGINT, code, Arc::clone(&quits))?;
        Ok(match editor {
            Some(editor) => Self::Terminal(Box::new(editor), quits),
            None => Self::Pipe(Pipe { lines: VecDeque::new(), encoding }),
        })
    }

    pub fn ask(&mut self, prompt: &str) -> Result<Typed> {
        let typed = progress::pause(|| match self {
            Self::Terminal(editor, quits) => {
                quits.store(false, Relaxed);
                let typed = edit(editor, prompt);
                quits.store(true, Relaxed);
                typed
            }
            Self::Pipe(pipe) => take(pipe, prompt),
        });
        progress::reset();
        typed
    }
}

fn edit(editor: &mut DefaultEditor, prompt: &str) -> Result<Typed> {
    match editor.readline(&terminal::escaped(prompt)) {
        Ok(line) => Ok(Typed::Line(line)),
        Err(ReadlineError::Eof) => Ok(Typed::End),
        Err(ReadlineError::Interrupted) => Ok(Typed::Interrupt),
        Err(ReadlineError::Io(cause)) if cause.kind() == ErrorKind::InvalidData => {
            terminal::warn("that was not UTF-8; set the terminal to it");
            Ok(Typed::Line(String::new()))
        }
        Err(error) => Err(error.into()),
    }
}

/// Takes a line and repeats it after the prompt, so that the output reads as the game went.
fn take(Pipe { lines, encoding }: &mut Pipe, prompt: &str) -> Result<Typed> {
    let mut out = io::stdout();
    if write!(out, "{}", terminal::escaped(prompt)).and_then(|()| out.flush()).is_err() {
        return Ok(Typed::End);
    }
    if lines.is_empty() {
        lines.extend(read_lines(*encoding)?);
    }
    let line = lines.pop_front();
    terminal::line(line.as_deref().unwrap_or_default(), None)?;
    Ok(line.map_or(Typed::End, Typed::Line))
}

/// At least one line, unless the input has ended. It waits for no more than one, since the program
/// at the other end may wait for the answer.
fn read_lines(encoding: Option<Encoding>) -> io::Result<Vec<String>> {
    let (mut input, mut bytes) = (io::stdin().lock().take(MAX_READ), Vec::new());
    if input.read_until(b'\n', &mut bytes)? == 0 {
        return Ok(Vec::new());
    }
    // UTF-16 cannot be split at a newline byte. It comes only from files, so read it all.
    if bytes.starts_with(b"\xFF\xFE") || bytes.starts_with(b"\xFE\xFF") {
        input.read_to_end(&mut bytes)?;
    }
    let text = decode(bytes, encoding).unwrap_or_else(|error| {
        terminal::warn(&format!("standard input: {}", Error::from(error).explain(Spelling::Flags)));
        String::new()
    });
    Ok(text.strip_suffix('\n').unwrap_or(&text).split('\n').map(String::from).collect())
}
