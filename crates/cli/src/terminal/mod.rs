//! What reaches the user: results on standard output, and all else on standard error.
//!
//! Nothing else prints, so this is where users' text is escaped.

pub mod progress;

mod escape;
mod pace;

use std::io::{self, BufWriter, ErrorKind, IsTerminal, Write};

use anstream::AutoStream;
use clap::builder::styling::{AnsiColor, Style};
use clap::error::ContextValue;
use numball_api::{Error, Result};
use numball_report::{Document, Emphasis};
use serde_json::Value;

use escape::Escaper;
pub use escape::escaped;

/// Prints what `write` writes for a program. It is escaped only on a terminal.
pub fn stream(write: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    let stdout = io::stdout().lock();
    if stdout.is_terminal() { print(Escaper::new(stdout), write) } else { print(stdout, write) }
}

/// If the reader closes the pipe, as `head` does, the writing ends early without an error.
fn print(stdout: impl Write, write: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    let mut out = BufWriter::new(stdout);
    let written = progress::pause(|| write(&mut out).and_then(|()| Ok(out.flush()?)));
    written.or_else(|error| match error.cause::<io::Error>() {
        Some(cause) if cause.kind() == ErrorKind::BrokenPipe => Ok(()),
        Some(cause) => Err(Error::new(format!("cannot write to standard output: {cause}"))),
        None => Err(error),
    })
}

/// Prints a result for a person. Colour is dropped, unless the stream is a terminal that wants it.
pub fn show(document: &Document) -> Result<()> {
    let text = document.text(&paint);
    if text.is_empty() { Ok(()) } else { print_escaped(&text) }
}

/// Prints `text` and a line end.
pub fn line(text: &str, emphasis: Option<Emphasis>) -> Result<()> {
    let text = escaped(text);
    print_escaped(&emphasis.map(|own| paint(own, &text)).unwrap_or(text))
}

fn print_escaped(text: &str) -> Result<()> {
    print(AutoStream::auto(io::stdout().lock()), |out| Ok(writeln!(out, "{text}")?))
}

/// Prints the result of a command that was given `--json`.
pub fn json(value: &Value) -> Result<()> {
    stream(|out| Ok(writeln!(out, "{value:#}")?))
}

fn paint(emphasis: Emphasis, text: &str) -> String {
    let colour = match emphasis {
        Emphasis::Strong => None,
        Emphasis::Good => Some(AnsiColor::Green),
        Emphasis::Doubtful => Some(AnsiColor::Yellow),
        Emphasis::Bad => Some(AnsiColor::Red),
    };
    let style = Style::new().bold().fg_color(colour.map(Into::into));
    format!("{style}{text}{style:#}")
}

/// Tells the user something that is not part of the result.
pub fn note(text: &str) {
    tell("", text);
}

/// Tells of something odd that does not stop the command.
pub fn warn(text: &str) {
    tell(&(paint(Emphasis::Doubtful, "warning:") + " "), text);
}

/// Tells why the command fails.
pub fn error(text: &str) {
    tell(&(paint(Emphasis::Bad, "error:") + " "), text);
}

fn tell(label: &str, text: &str) {
    // If standard error is closed too, there is nobody left to tell.
    _ = progress::pause(|| writeln!(anstream::stderr(), "{label}{}", escaped(text)));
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
