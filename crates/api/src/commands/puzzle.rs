//! `numball puzzle`: a set of clues to solve.

use numball_core::Clue;
use numball_formats::input::Notation;
use numball_solver::Puzzle;
use serde_json::{Value, json};

use crate::error::Result;
use crate::options::RuleOptions;
use crate::response::Response;
use crate::session::Session;

const EXAMPLES: &str = "\
Examples:
  numball puzzle --seed 7
  numball puzzle --seed 7 | numball count --list
  numball puzzle --seed 7 --clues 100 --json";

/// Write a puzzle: the number of clues, and then one clue on each line
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The same seed gives the same puzzle [default: a random one, which is shown]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// Write N random clues that fit the secret [default: just enough clues for one solution]
    #[arg(long, value_name = "N")]
    clues: Option<usize>,
    #[command(flatten)]
    rules: RuleOptions,
}

impl Args {
    pub fn run(self, session: &Session) -> Result<Response> {
        let position = self.rules.open(session)?;
        let rules = position.rules();
        let seed = self.seed.unwrap_or_else(|| session.host.random_seed() % 1_000_000);
        let Puzzle { secret, clues } = match self.clues {
            Some(count) => Puzzle::with_clues(rules, seed, count, session),
            None => Puzzle::minimal(rules, seed, session),
        }?;
        let marked =
            clues.iter().map(|own| Clue { reply: rules.marks(&own.guess, own.reply), ..*own });
        let mut response = Response::default();
        if session.common.json {
            let objects = marked.map(|Clue { guess, reply }| {
                json!({ "guess": rules.spell(&guess), "reply": reply.to_string() })
            });
            response.json = json!({
                "seed": seed,
                "clues": Value::from_iter(objects),
                "secret": rules.spell(&secret),
                "count": rules.count(&clues, 0, &|| session.is_overdue())?,
            });
            return Ok(response);
        }
        if self.seed.is_none() {
            session.note(words!(format!("This is the puzzle of --seed={seed}.")));
        }
        let lines = marked.map(|clue| Notation::Numbers.spell_clue(rules, &clue));
        Ok(response.listing([clues.len().to_string()].into_iter().chain(lines).collect()))
    }
}
