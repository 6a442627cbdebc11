//! `numball score`: the reply to a guess, or a check of another program's replies.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use numball_core::{Feedback, Reply, Rules};
use numball_formats::input::{Game, ScoreTable};
use numball_formats::saved::CsvWriter;
use numball_report::Table;
use serde_json::{Value, json};

use crate::exit::Exit;
use crate::options::clues::read_source;
use crate::options::rules::RuleArgs;
use crate::options::size::check_size;
use crate::terminal::explain;
use crate::terminal::{self, paint};

const EXAMPLES: &str = "\
Examples:
  numball score 328 123
  numball score --all > replies.csv
  numball score --check replies.csv";

/// The most rows that `--all` writes, some 30 GB.
const MAX_PAIRS: u128 = 2_000_000_000;

/// How many wrong rows are shown as text.
const SHOWN: usize = 10;

/// Give the reply to a guess, or test another program's replies
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The hidden code
    #[arg(required_unless_present_any = ["all", "check"], conflicts_with_all = ["all", "check"])]
    secret: Option<String>,
    /// The code guessed
    #[arg(required_unless_present_any = ["all", "check"])]
    guess: Option<String>,
    /// Write the reply for every secret and guess as CSV, which --table reads
    #[arg(long, conflicts_with_all = ["check", "json"])]
    all: bool,
    /// Write that CSV for Excel, so that it keeps leading zeros and any language
    #[arg(long, conflicts_with_all = ["secret", "check"])]
    excel: bool,
    /// Check a table of secrets, guesses and replies; `-` is standard input
    #[arg(long, value_name = "FILE")]
    check: Option<PathBuf>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    rules: RuleArgs,
}

impl Args {
    pub fn run(self) -> Result<Exit> {
        let game = self.rules.load()?;
        match (&self.check, self.secret.as_ref().zip(self.guess.as_ref())) {
            (Some(path), _) => return check(&game, path, self.json),
            (None, Some((secret, guess))) => one(&game, secret, guess, self.json)?,
            (None, None) => all(&game.rules, self.excel)?,
        }
        Ok(Exit::Done)
    }
}

fn one(game: &Game, secret: &str, guess: &str, as_json: bool) -> Result<()> {
    let rules = &game.rules;
    let secret = rules.secret(secret).context("bad secret")?;
    let guess = rules.guess(guess).context("bad guess")?;
    let reply = rules.score(&secret, &guess)?;
    let marks = rules.marks(&guess, reply);
    if !as_json {
        let remark = if marks == reply { "" } else { " (hit)" };
        return terminal::line(game.notation.spell(marks) + remark);
    }
    let mut report = json!({ "reply": marks.to_string(), "hit": reply == Reply::Hit });
    if let Reply::Pegs { strikes, balls } = marks {
        (report["strikes"], report["balls"]) = (strikes.into(), balls.into());
    }
    terminal::json(&report)
}

fn all(rules: &Rules, for_excel: bool) -> Result<()> {
    check_size(rules.secret_count().saturating_mul(rules.guess_count()), "pairs", MAX_PAIRS)?;
    let feedback = rules.built_in_feedback();
    let heads = if feedback.is_some_and(Feedback::has_pegs) { "strikes,balls" } else { "reply" };
    let mut failure = None;
    let write = |out: &mut dyn Write| {
        let mut table = CsvWriter::new(out, for_excel)?;
        table.row(["secret", "guess"].into_iter().chain(heads.split(',')))?;
        for (secret, guess) in
            rules.secrets().flat_map(|own| rules.guesses().map(move |guess| (own, guess)))
        {
            let scored = rules.score(&secret, &guess).map_err(|error| failure = Some(error));
            let Ok(reply) = scored else { break };
            let reply = rules.marks(&guess, reply).to_string();
            let [secret, guess] = [secret, guess].map(|code| rules.spell(&code));
            match feedback {
                Some(_) => table.row([&*secret, &guess].into_iter().chain(reply.split(',')))?,
                None => table.row([&secret, &guess, &reply])?,
            }
        }
        table.finish()
    };
    terminal::stream(write)?;
    failure.map_or(Ok(()), Err).context("the table is incomplete")
}

fn check(game: &Game, path: &Path, as_json: bool) -> Result<Exit> {
    let rules = &game.rules;
    let text = read_source(path, game.encoding)?;
    let ScoreTable { secrets, log, .. } =
        ScoreTable::read(&text, game).map_err(|error| error.in_file(path))?;
    ensure!(!secrets.is_empty(), "{}: there are no rows to check", path.display());
    let right = |at: usize| rules.score(&secrets[at], &log.clues[at].guess).unwrap();
    let wrong = Vec::from_iter((0..secrets.len()).filter(|&at| right(at) != log.clues[at].reply));
    let scorings =
        if wrong.is_empty() { Vec::new() } else { rules.scorings_of(&secrets, &log.clues) };
    let codes = |at: usize| [secrets[at], log.clues[at].guess].map(|code| rules.spell(&code));
    if as_json {
        let fault = |&at: &usize| {
            let ([secret, guess], line) = (codes(at), log.lines[at]);
            let (found, expected) = (log.clues[at].reply.to_string(), right(at).to_string());
            json!({ "line": line, "secret": secret, "guess": guess, "found": found, "expected": expected })
        };
        terminal::json(&json!({
            "rows": secrets.len(),
            "wrong": Value::from_iter(wrong.iter().map(fault)),
            "fits_under": explain::scorings_json(&scorings),
        }))?;
    } else if wrong.is_empty() {
        terminal::line(format_args!("Every reply is right ({} checked).", secrets.len()))?;
    } else {
        let mut table = Table::new(["line", "secret", "guess", "found", "expected"]).numeric([0]);
        for &at in wrong.iter().take(SHOWN) {
            let replies = [log.clues[at].reply, right(at)].map(|own| log.notation.spell(own));
            table.row([log.lines[at].to_string()].into_iter().chain(codes(at)).chain(replies));
        }
        terminal::line(format_args!(
            "Wrong replies: {} of {}.\n{}",
            wrong.len(),
            secrets.len(),
            table.text(&paint)
        ))?;
        scorings.iter().try_for_each(|&own| terminal::line(explain::advice(rules, own)))?;
    }
    Ok(if wrong.is_empty() { Exit::Done } else { Exit::No })
}
