//! `numball count`: how many secrets fit some clues.

use std::time::Duration;

use anyhow::Result;
use numball_core::{NEVER, Rules};
use numball_formats::input::{Log, quoted};
use numball_report::Table;
use numball_solver::Error;
use serde::{Serialize, Serializer};
use serde_json::json;

use crate::exit::Exit;
use crate::limit;
use crate::options::clues::ClueArgs;
use crate::options::resources::seconds;
use crate::options::rules::RuleArgs;
use crate::options::size::check_size;
use crate::terminal::explain::Explanation;
use crate::terminal::watch::Watch;
use crate::terminal::{self, paint};

const EXAMPLES: &str = "\
With no FILE and no --clue, the clues come from standard input.

Examples:
  numball count --clue '123 1 1' --clue '356 1S' --list
  echo '[[123,1,1],[356,1,0],[327,2,0],[489,0,1]]' | numball count
  numball count game.txt --steps";

/// The most secrets that this command goes through. So many take minutes.
const MAX_SECRETS: u128 = 10_000_000_000;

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
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    /// Give up after this long
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time_limit: Option<Duration>,
    #[command(flatten)]
    clues: ClueArgs,
    #[command(flatten)]
    rules: RuleArgs,
}

#[derive(Serialize)]
struct Report<'a> {
    count: u128,
    steps: &'a [u128],
    #[serde(skip_serializing_if = "Option::is_none")]
    candidates: Option<Candidates<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    passed_over: Option<Vec<serde_json::Value>>,
    #[serde(flatten)]
    explanation: Option<serde_json::Value>,
}

/// The secrets that fit, written as they are found.
struct Candidates<'a> {
    rules: &'a Rules,
    log: &'a Log,
    lies: usize,
}

impl Candidates<'_> {
    fn spelled(&self) -> impl Iterator<Item = String> {
        let codes = self.rules.each_candidate(&self.log.clues, self.lies, NEVER).flatten();
        codes.map(|code| self.rules.spell(&code))
    }
}

impl Serialize for Candidates<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.spelled())
    }
}

impl Args {
    pub fn run(self) -> Result<Exit> {
        let game = self.rules.load()?;
        let (rules, log) = (&game.rules, &self.clues.or_standard_input().load(&game)?);
        if self.list || !log.clues.is_empty() {
            check_size(rules.secret_count(), "secrets", MAX_SECRETS)?;
        }
        let watch = Watch::without_signals();
        let stop = || limit::time_left(self.time_limit).is_some_and(|left| left.is_zero());
        let steps =
            rules.steps(&log.clues, self.lies, &stop, &|share| watch.bar("counting", share));
        let steps = steps.map_err(Error::from)?;
        watch.finish();
        let count = steps.last().copied().unwrap_or(rules.secret_count());
        let candidates = self.list.then_some(Candidates { rules, log, lies: self.lies });
        let explanation = if count == 0 { Explanation::new(rules, log) } else { None };
        if self.json {
            let explanation = explanation.as_ref().map(Explanation::json);
            let asides =
                log.passed_over.iter().map(|(line, text)| json!({ "line": line, "text": text }));
            let passed_over = self.steps.then(|| asides.collect());
            terminal::json(&Report { count, steps: &steps, candidates, passed_over, explanation })?;
        } else {
            if self.steps {
                terminal::line(table(rules, log, &steps).text(&paint))?;
                for (line, text) in &log.passed_over {
                    terminal::line(format_args!(
                        "Passed over in line {line}: {}",
                        text.replace(char::is_control, " ")
                    ))?;
                }
            }
            match candidates {
                Some(candidates) => terminal::stream(|out| {
                    candidates.spelled().try_for_each(|code| match code.contains(['\n', '\r']) {
                        true => writeln!(out, "{}", quoted(&code)),
                        false => writeln!(out, "{code}"),
                    })
                })?,
                None => terminal::line(count)?,
            }
        }
        explanation.into_iter().for_each(terminal::note);
        Ok(Exit::Done)
    }
}

fn table(rules: &Rules, log: &Log, steps: &[u128]) -> Table {
    let mut table = Table::new(["line", "guess", "reply", "left"]).numeric([0, 3]);
    table.row(["", "", "", &rules.secret_count().to_string()]);
    for ((clue, line), left) in log.clues.iter().zip(&log.lines).zip(steps) {
        let (guess, reply) = (rules.spell(&clue.guess), log.notation.spell(clue.reply));
        table.row([line.to_string(), guess, reply, left.to_string()]);
    }
    table
}
