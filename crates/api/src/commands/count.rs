//! `numball count`: how many secrets fit some clues.

use std::cell::Cell;
use std::io::Write;

use numball_core::{phrase, say};
use numball_formats::input::quoted;
use numball_report::Table;
use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use crate::contradiction::Contradiction;
use crate::error::Result;
use crate::options::{ClueOptions, RuleOptions};
use crate::position::{MAX_COUNTED, Position, check_size};
use crate::response::{Response, extend};
use crate::session::Session;

const EXAMPLES: &str = "\
With no FILE and no --clue, the clues come from standard input.

Examples:
  numball count --clue '123 1 1' --clue '356 1S' --list
  echo '[[123,1,1],[356,1,0],[327,2,0],[489,0,1]]' | numball count
  numball count game.txt --steps";

/// Count the secrets that fit some clues
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Print the secrets that fit, one on each line
    #[arg(long)]
    list: bool,
    /// Print each clue as it was read and the count after it, and the text that was passed over
    #[arg(long)]
    steps: bool,
    /// Allow up to N wrong replies
    #[arg(long, value_name = "N", default_value_t = 0)]
    lies: usize,
    #[command(flatten)]
    clues: ClueOptions,
    #[command(flatten)]
    rules: RuleOptions,
}

impl Args {
    pub fn run(self, session: &Session) -> Result<Response> {
        let start = self.rules.open(session)?;
        let position = self.clues.or_typed(session).load(start, session)?;
        let (rules, log) = (position.rules(), position.log());
        let steps = position.steps(self.lies, session)?;
        let count = steps.last().copied().unwrap_or(rules.secret_count());
        let mut response =
            Response::default().with_json(&Counted { count, steps: &steps }, session)?;
        if self.steps {
            response.document.table(table(&position, &steps));
            for (line, text) in &log.passed_over {
                response.document.note(say!("Passed over in line {line}: {text}", line, text));
            }
            let aside = |(line, text): &(usize, String)| json!({ "line": line, "text": text });
            response.json["passed_over"] = log.passed_over.iter().map(aside).collect();
        }
        if count == 0
            && let Some(contradiction) = Contradiction::find(&position, session)?
        {
            session.host.note(&contradiction.text(phrase!("line")));
            extend(&mut response.json, contradiction.json());
        }
        if !self.list {
            response.document.note(count.to_string());
            return Ok(response);
        }
        check_size(rules.secret_count(), phrase!("secrets"), MAX_COUNTED)?;
        let json = session.common.json.then(|| response.json.clone());
        let write = move |out: &mut dyn Write, session: &Session| {
            list(&position, self.lies, json, out, session)
        };
        Ok(response.streaming(write, session))
    }
}

/// Writes the candidates as they are found: as lines, or as one more key of `json`.
fn list(
    position: &Position,
    lies: usize,
    json: Option<Value>,
    out: &mut dyn Write,
    session: &Session,
) -> Result<()> {
    let (rules, stop, failure) = (position.rules(), || session.is_overdue(), Cell::new(None));
    let codes = rules.each_candidate(position.clues(), lies, &stop);
    let codes = codes.map_while(|code| code.map_err(|error| failure.set(Some(error))).ok());
    let codes = codes.map(|code| rules.spell(&code));
    if let Some(keys) = json {
        let listed = Listed { keys, candidates: Streamed(Cell::new(Some(codes))) };
        serde_json::to_writer_pretty(&mut *out, &listed).map_err(std::io::Error::from)?;
        writeln!(out)?;
    } else {
        for code in codes {
            let has_line_end = code.contains(['\n', '\r']);
            writeln!(out, "{}", if has_line_end { quoted(&code) } else { code.as_str().into() })?;
        }
    }
    failure.take().map_or(Ok(()), |error| Err(error.into()))
}

#[derive(Serialize)]
struct Counted<'a> {
    count: u128,
    steps: &'a [u128],
}

#[derive(Serialize)]
struct Listed<List> {
    #[serde(flatten)]
    keys: Value,
    candidates: List,
}

/// A list that is written once, as it is made.
struct Streamed<I>(Cell<Option<I>>);

impl<I: Iterator<Item = String>> Serialize for Streamed<I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.take().into_iter().flatten())
    }
}

fn table(position: &Position, steps: &[u128]) -> Table {
    let (rules, log) = (position.rules(), position.log());
    let mut table =
        Table::new([phrase!("line"), phrase!("guess"), phrase!("reply"), phrase!("left")])
            .numeric([0, 3]);
    table.row(["", "", "", &rules.secret_count().to_string()]);
    for ((clue, line), left) in log.clues.iter().zip(&log.lines).zip(steps) {
        let (guess, reply) = (rules.spell(&clue.guess), log.notation.spell(clue.reply));
        table.row([line.to_string(), guess, reply, left.to_string()]);
    }
    table
}
