//! `numball score`: the reply to a guess, or a check of another program's replies.

use std::io::Write;
use std::path::{Path, PathBuf};

use numball_core::{Feedback, Reply, Rules};
use numball_formats::input::{Game, ScoreTable, read_text};
use numball_formats::saved::CsvWriter;
use numball_report::{Document, Table};
use numball_solver::Error::Stopped;
use serde_json::{Value, json};

use crate::contradiction::{other_scoring, scorings_json};
use crate::error::{Place, Result};
use crate::options::RuleOptions;
use crate::position::{Position, check_size};
use crate::response::{Outcome, Response};
use crate::session::Session;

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
    /// The hidden code; with --boards, one for each, as in "328 | 415"
    #[arg(required_unless_present_any = ["all", "check"], conflicts_with_all = ["all", "check"])]
    secret: Option<String>,
    /// The code guessed
    #[arg(required_unless_present_any = ["all", "check"])]
    guess: Option<String>,
    /// Write the reply for every secret and guess as CSV, which --table reads. Uncertain replies
    /// have a row each, for --several-replies
    #[arg(long, conflicts_with_all = ["check", "json"])]
    all: bool,
    /// Write that CSV for Excel, so that it keeps leading zeros and any language
    #[arg(long, conflicts_with_all = ["secret", "check"])]
    excel: bool,
    /// Check a table of secrets, guesses and replies; `-` is standard input
    #[arg(long, value_name = "FILE")]
    check: Option<PathBuf>,
    #[command(flatten)]
    rules: RuleOptions,
}

impl Args {
    pub fn run(self, session: &Session) -> Result<Response> {
        let position = self.rules.open(session)?;
        match (&self.check, self.secret.zip(self.guess)) {
            (Some(path), _) => check(position.game(), path, session),
            (None, Some((secret, guess))) => one(&position, &secret, &guess),
            (None, None) => {
                let rules = position.rules().clone();
                let pairs = rules.secret_count().saturating_mul(rules.guess_count());
                check_size(pairs, "pairs", MAX_PAIRS)?;
                let write = move |out: &mut dyn Write, session: &Session| {
                    all(&rules, self.excel, out, session).within(words!("the table is incomplete"))
                };
                Ok(Response::default().streaming(write, session))
            }
        }
    }
}

fn one(position: &Position, secret: &str, guess: &str) -> Result<Response> {
    let (game, rules) = (position.game(), position.rules());
    let (replies, guess) = (position.score(&[secret], guess)?, rules.guess(guess)?);
    let marks = Vec::from_iter(replies.iter().map(|&own| rules.marks(&guess, own)));
    let mut json = json!({ "hit": replies[0].is_last_hit() });
    if let [only] = marks[..] {
        json["reply"] = only.to_string().into();
    }
    if let [Reply::Pegs { strikes, balls }] = marks[..] {
        (json["strikes"], json["balls"]) = (strikes.into(), balls.into());
    }
    if rules.is_uncertain() {
        json["replies"] = marks.iter().map(Reply::to_string).collect();
    }
    // A row of boards names its hits, so that it can go into a log as it is.
    let shown = if rules.boards() > 1 { &replies } else { &marks };
    let mut text = any_of(shown, |own| game.notation.spell(own));
    text += if *shown == replies { "" } else { " (hit)" };
    if rules.has_costs() {
        json["cost"] = rules.cost(&guess).into();
        text += &format!(" (costs {})", rules.cost(&guess));
    }
    Ok(Response::saying(json, text))
}

fn any_of(replies: &[Reply], spell: impl Fn(Reply) -> String) -> String {
    Vec::from_iter(replies.iter().copied().map(spell)).join(" or ")
}

fn all(rules: &Rules, for_excel: bool, out: &mut dyn Write, session: &Session) -> Result<()> {
    let has_pegs = rules.built_in_feedback().is_some_and(Feedback::has_pegs);
    let heads: &[_] = if has_pegs { &["strikes", "balls"] } else { &["reply"] };
    let mut table = CsvWriter::new(out, for_excel)?;
    table.row(["secret", "guess"].iter().chain(heads))?;
    let pairs = rules.secrets().flat_map(|own| rules.guesses().map(move |guess| (own, guess)));
    for (number, (secret, guess)) in pairs.enumerate() {
        if number % 1024 == 0 && session.is_overdue() {
            return Err(Stopped.into());
        }
        let names = [secret, guess].map(|code| rules.spell(&code));
        for reply in rules.replies(&secret, &guess)? {
            let reply = rules.marks(&guess, reply).to_string();
            table.row(names.iter().map(String::as_str).chain(reply.splitn(heads.len(), ',')))?;
        }
    }
    Ok(table.finish()?)
}

fn check(game: &Game, path: &Path, session: &Session) -> Result<Response> {
    let (rules, text) = (&game.rules, read_text(session, path, game.encoding)?);
    let ScoreTable { secrets, log } =
        ScoreTable::read(&text, game, session).map_err(|own| own.in_file(path))?;
    require!(!secrets.is_empty(), "{}: there are no rows to check", path.display());
    let mut wrong = Vec::new();
    for ((secret, clue), line) in secrets.iter().zip(&log.clues).zip(&log.lines) {
        if !rules.fits(secret, &[*clue])? {
            wrong.push((
                line,
                [secret, &clue.guess].map(|code| rules.spell(code)),
                [vec![clue.reply], Vec::from_iter(rules.replies(secret, &clue.guess)?)],
            ));
        }
    }
    let scorings =
        if wrong.is_empty() { Vec::new() } else { rules.scorings_of(&secrets, &log.clues) };
    let faults = wrong.iter().map(|(line, [secret, guess], replies)| {
        let [found, expected] = replies.each_ref().map(|own| any_of(own, |own| own.to_string()));
        json!({ "line": line, "secret": secret, "guess": guess, "found": found, "expected": expected })
    });
    let json = json!({
        "rows": secrets.len(),
        "wrong": Value::from_iter(faults),
        "fits_under": scorings_json(&scorings),
    });
    if wrong.is_empty() {
        return Ok(Response::saying(
            json,
            format!("Every reply is right ({} checked).", secrets.len()),
        ));
    }
    let title = format!("Wrong replies: {} of {}.", wrong.len(), secrets.len());
    let mut table = Table::new(["line", "secret", "guess", "found", "expected"]).numeric([0]);
    for (line, codes, replies) in wrong.into_iter().take(SHOWN) {
        let replies = replies.map(|own| any_of(&own, |own| log.notation.spell(own)));
        table.row([line.to_string()].into_iter().chain(codes).chain(replies));
    }
    let mut document = Document::default();
    document.table(table.titled(title));
    for &scoring in &scorings {
        document.note(session.spell(&other_scoring(rules, scoring)));
    }
    Ok(Response::new(json, document).ending(Outcome::No))
}
