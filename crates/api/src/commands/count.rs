//! `numball count`: how many secrets fit some clues.

use std::cell::Cell;
use std::io::Write;

use numball_core::{BoardReplies, phrase, say};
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
  numball count game.txt --steps
  numball count --boards 2 --clue '123 1S 1B | 0S 2B'";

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
        let counts = position.counts(self.lies, session)?;
        let mut counted = Counted {
            count: counts.games(),
            boards: (rules.boards() > 1).then(|| counts.left.clone()),
            steps: counts.games_by_clue(),
            more: json!({}),
        };
        let mut response = Response::default();
        if self.steps {
            response.document.table(table(&position, &counted.steps, &counts.steps));
            for (line, text) in &log.passed_over {
                response.document.note(say!("Passed over in line {line}: {text}", line, text));
            }
            let aside = |(line, text): &(usize, String)| json!({ "line": line, "text": text });
            counted.more["passed_over"] = log.passed_over.iter().map(aside).collect();
        }
        if counted.count == 0
            && let Some(contradiction) = Contradiction::find(&position, session)?
        {
            session.host.note(&contradiction.text(phrase!("line")));
            extend(&mut counted.more, contradiction.json());
        }
        let mut response = response.with_json(&counted, session)?;
        if !self.list {
            // A script reads the one number, so this is no part of the output.
            if let Some(boards) = counted.boards.filter(|_| !session.common.json && !self.steps) {
                let counts = BoardReplies::join(boards);
                session.host.note(&say!("On each board: {counts}", counts));
            }
            response.document.note(counted.count.to_string());
            return Ok(response);
        }
        check_size(rules.secret_count(), phrase!("secrets"), MAX_COUNTED)?;
        let json = session.common.json.then_some(counted);
        let write = move |out: &mut dyn Write, session: &Session| {
            list(&position, self.lies, json, out, session)
        };
        Ok(response.streaming(write, session))
    }
}

/// Writes the candidates as they are found: as lines, or as one more key of `json`. Several boards
/// have a list each.
fn list(
    position: &Position,
    lies: usize,
    json: Option<Counted>,
    out: &mut dyn Write,
    session: &Session,
) -> Result<()> {
    let (rules, stop, failure) = (position.rules(), || session.is_overdue(), Cell::new(None));
    let boards = rules.on_each_board(position.clues());
    let lists = boards.iter().map(|clues| {
        let codes = rules.each_candidate(clues, lies, &stop);
        let codes = codes.map_while(|code| code.map_err(|error| failure.set(Some(error))).ok());
        codes.map(|code| rules.spell(&code))
    });
    if let Some(keys) = json {
        let lists = Vec::from_iter(lists.map(|codes| Streamed(Cell::new(Some(codes)))));
        let written = match &lists[..] {
            [candidates] => serde_json::to_writer_pretty(&mut *out, &Listed { keys, candidates }),
            candidates => serde_json::to_writer_pretty(&mut *out, &Listed { keys, candidates }),
        };
        written.map_err(std::io::Error::from)?;
        writeln!(out)?;
    } else {
        for (number, codes) in (1..).zip(lists) {
            if boards.len() > 1 {
                writeln!(out, "# board {number}")?;
            }
            for code in codes {
                let has_line_end = code.contains(['\n', '\r']);
                writeln!(
                    out,
                    "{}",
                    if has_line_end { quoted(&code) } else { code.as_str().into() }
                )?;
            }
        }
    }
    failure.take().map_or(Ok(()), |error| Err(error.into()))
}

#[derive(Serialize)]
struct Counted {
    count: u128,
    /// The count of each board, if there are several.
    #[serde(skip_serializing_if = "Option::is_none")]
    boards: Option<Vec<u128>>,
    steps: Vec<u128>,
    #[serde(flatten)]
    more: Value,
}

#[derive(Serialize)]
struct Listed<List> {
    #[serde(flatten)]
    keys: Counted,
    candidates: List,
}

/// A list that is written once, as it is made.
struct Streamed<I>(Cell<Option<I>>);

impl<I: Iterator<Item = String>> Serialize for Streamed<I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.take().into_iter().flatten())
    }
}

fn table(position: &Position, steps: &[u128], of_boards: &[Vec<u128>]) -> Table {
    let (rules, log, has_boards) = (position.rules(), position.log(), of_boards.len() > 1);
    let heads = [phrase!("line"), phrase!("guess"), phrase!("reply"), phrase!("left")];
    let heads = heads.into_iter().chain(has_boards.then_some(phrase!("on each board")));
    let mut table = Table::new(heads).numeric([0, 3]);
    let mut row = |cells: [String; 4], left: &dyn Fn(&Vec<u128>) -> u128| {
        let each = has_boards.then(|| BoardReplies::join(of_boards.iter().map(left)));
        table.row(cells.into_iter().chain(each));
    };
    row(["", "", "", &rules.games().to_string()].map(String::from), &|_| rules.secret_count());
    for (at, (clue, line)) in log.clues.iter().zip(&log.lines).enumerate() {
        let (guess, reply) = (rules.spell(&clue.guess), log.notation.spell(clue.reply));
        row([line.to_string(), guess, reply, steps[at].to_string()], &|own| own[at]);
    }
    table
}
