//! What reaches the user: results on standard output, and all else on standard error.
//!
//! Nothing else prints, so this is where users' text is escaped.

pub mod explain;
pub mod progress;
pub mod solution;
pub mod timed;
pub mod watch;

mod escape;
mod style;

use std::fmt::Display;
use std::io::{self, BufWriter, ErrorKind, IsTerminal, Write};

use anstream::AutoStream;
use anyhow::Context;
use clap::error::ContextValue;
use numball_report::Report;
use serde::Serialize;

use escape::Escaper;
pub use escape::escaped;
pub use style::{Style, paint};

/// Prints what `write` writes for a program. It is escaped only on a terminal.
pub fn stream(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> anyhow::Result<()> {
    if io::stdout().is_terminal() { text(write) } else { print(io::stdout().lock(), write) }
}

/// Prints what `write` writes for people. It is always escaped, and may have colours.
pub fn text(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> anyhow::Result<()> {
    print(Escaper::new(AutoStream::auto(io::stdout().lock())), write)
}

/// If the reader closes the pipe, as `head` does, the writing ends early without an error.
fn print(
    stdout: impl Write,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> anyhow::Result<()> {
    let mut out = BufWriter::new(stdout);
    match progress::pause(|| write(&mut out).and_then(|()| out.flush())) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        outcome => outcome.context("cannot write to standard output"),
    }
}

/// Prints `text` and a line end.
pub fn line(text: impl Display) -> anyhow::Result<()> {
    self::text(|out| writeln!(out, "{text}"))
}

/// Prints the result of a command that was given `--json`.
pub fn json(value: &impl Serialize) -> anyhow::Result<()> {
    stream(|out| {
        serde_json::to_writer_pretty(&mut *out, value)?;
        writeln!(out)
    })
}

/// Prints a result, as JSON or as text.
pub fn report(report: &impl Report, as_json: bool) -> anyhow::Result<()> {
    if as_json { json(&report.json()) } else { line(report.text(&paint)) }
}

/// Tells the user something that is not part of the result.
pub fn note(text: impl Display) {
    let text = escaped(&text.to_string());
    // If standard error is closed too, there is nobody left to tell.
    let _ = progress::pause(|| writeln!(anstream::stderr(), "{text}"));
}

/// Tells of something odd that does not stop the command.
pub fn warn(text: impl Display) {
    note(format_args!("{} {text}", Style::Doubtful.paint("warning:")));
}

/// Tells why the command fails.
pub fn error(text: impl Display) {
    note(format_args!("{} {text}", Style::Bad.paint("error:")));
}

/// Ends the process with what the parser of the command line has to say, which may be the help.
pub fn exit_with(said: &clap::Error) -> ! {
    let is_unsafe = |(_, quoted): (_, &ContextValue)| match quoted {
        ContextValue::String(text) => text.contains(char::is_control),
        _ => false,
    };
    if !said.context().any(is_unsafe) {
        said.exit();
    }
    // The parser's colours cannot be told from the sequences in an argument, so both are dropped.
    note(said.render().to_string().trim_end());
    std::process::exit(said.exit_code())
}
