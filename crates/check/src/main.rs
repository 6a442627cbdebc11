//! The program `numball-check`. It exits with 0 if it confirms the claim, with 1 if the evidence
//! does not bear it out, and with 2 if the file cannot be checked.

use std::fs::File;
use std::io::{BufReader, IsTerminal, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use numball_check::{Asked, Certificate, Error, Limits, Verdict};

const USAGE: &str = "\
Confirms the claim of a certificate that `numball solve --certificate` wrote.

Usage: numball-check FILE [--optimal] [--json] [--threads N] [--memory-mib N]

--optimal confirms only the optimum of a whole game: no mere bound, and no claim
with clues, a fixed opening, a guess limit or a rival.";

fn main() -> ExitCode {
    let has = |flag: &str| std::env::args_os().any(|word| word == flag);
    let (text, code) = match run() {
        _ if has("--help") || has("-h") => (USAGE.to_owned(), 0),
        Ok(verdict) if has("--json") => (serde_json::json!(verdict).to_string(), 0),
        Ok(verdict) => (verdict.to_string(), 0),
        Err(error) => {
            let is_refused = matches!(error, Error::Refused(_));
            let (label, code) = if is_refused { ("not confirmed", 1) } else { ("error", 2) };
            _ = writeln!(std::io::stderr(), "{label}: {}", escaped(&error.to_string()));
            let json = serde_json::json!({ "error": error.to_string() });
            (if has("--json") { json.to_string() } else { String::new() }, code)
        }
    };
    if !text.is_empty() {
        let is_for_a_program = has("--json") && !std::io::stdout().is_terminal();
        _ = writeln!(std::io::stdout(), "{}", if is_for_a_program { text } else { escaped(&text) });
    }
    ExitCode::from(code)
}

/// Writes control characters as JSON does, so that a certificate cannot command the terminal.
fn escaped(text: &str) -> String {
    let show = |own: char| match own.is_control() && own != '\n' {
        true => format!("\\u{:04x}", u32::from(own)),
        false => own.to_string(),
    };
    text.chars().map(show).collect()
}

fn run() -> Result<Verdict, Error> {
    let usage = |cause: String| Error::Unreadable(format!("{cause}\n\n{USAGE}"));
    let (mut words, mut limits, mut path) = (std::env::args_os().skip(1), Limits::default(), None);
    let mut wants_optimum = false;
    while let Some(word) = words.next() {
        let mut number = || {
            let number = words.next().and_then(|own| own.to_str()?.parse::<u32>().ok());
            number.ok_or_else(|| usage(format!("{word:?} needs a whole number")))
        };
        match word.to_str() {
            Some("--json") => {}
            Some("--optimal") => wants_optimum = true,
            Some("--threads") => limits.threads = Some(number()? as usize),
            Some("--memory-mib") => limits.memory = u64::from(number()?) << 20,
            _ if path.is_none() && !word.as_encoded_bytes().starts_with(b"-") => {
                path = Some(PathBuf::from(word));
            }
            _ => return Err(usage(format!("the argument {word:?} is not expected"))),
        }
    }
    let path = path.ok_or_else(|| usage("name a certificate".into()))?;
    let file = File::open(&path)
        .map_err(|cause| Error::Unreadable(format!("cannot read {path:?}: {cause}")))?;
    limits.admit(file.metadata().map_or(0, |own| own.len()))?;
    let mut file = BufReader::new(file);
    let certificate = Certificate::open(&mut file, &limits)?;
    if wants_optimum {
        certificate.require_optimal()?;
        require_whole_game(&certificate.asked())?;
    }
    certificate.check(&|_| true)
}

fn require_whole_game(asked: &Asked) -> Result<(), Error> {
    let restriction = match asked {
        Asked { clues, .. } if !clues.is_empty() => "clues",
        Asked { opening, .. } if !opening.is_empty() => "a fixed opening",
        Asked { max_guesses: Some(_), .. } => "a guess limit",
        Asked { rival: Some(_), .. } => "a rival",
        _ => return Ok(()),
    };
    Err(Error::Refused(format!("it has {restriction}, so it is not about the whole game")))
}
