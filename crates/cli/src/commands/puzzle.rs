//! `numball puzzle`: a set of clues to solve.

use anyhow::{Result, anyhow};
use numball_core::{Clue, NEVER};
use numball_formats::input::Notation;
use numball_solver::{Puzzle, PuzzleError};
use serde_json::{Value, json};

use crate::exit::Exit;
use crate::options::rules::RuleArgs;
use crate::options::size::SHRINK_THE_GAME;
use crate::terminal;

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
    /// Print the clues, their secret and the number of solutions as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    rules: RuleArgs,
}

impl Args {
    pub fn run(self) -> Result<Exit> {
        let rules = &self.rules.load()?.rules;
        let seed = self.seed.unwrap_or_else(|| fastrand::u64(..1_000_000));
        let puzzle = match self.clues {
            Some(count) => Puzzle::with_clues(rules, seed, count),
            None => Puzzle::minimal(rules, seed),
        };
        let Puzzle { secret, clues, .. } = puzzle.map_err(|cause| match cause {
            PuzzleError::TooManyClues { limit, .. } => anyhow!("the limit of --clues is {limit}"),
            PuzzleError::Work(_) => cause.into(),
            _ => anyhow!("{cause}; {SHRINK_THE_GAME}"),
        })?;
        let marked = |clue: &Clue| Clue { reply: rules.marks(&clue.guess, clue.reply), ..*clue };
        if self.json {
            let objects = clues.iter().map(marked).map(|Clue { guess, reply }| {
                json!({ "guess": rules.spell(&guess), "reply": reply.to_string() })
            });
            let count = rules.candidates(&clues, 0, NEVER).unwrap().len();
            terminal::json(&json!({
                "seed": seed,
                "clues": Value::from_iter(objects),
                "secret": rules.spell(&secret),
                "count": count,
            }))?;
            return Ok(Exit::Done);
        }
        if self.seed.is_none() {
            terminal::note(format_args!("This is the puzzle of --seed {seed}."));
        }
        terminal::stream(|out| {
            writeln!(out, "{}", clues.len())?;
            let mut lines =
                clues.iter().map(|own| Notation::Numbers.spell_clue(rules, &marked(own)));
            lines.try_for_each(|line| writeln!(out, "{line}"))
        })?;
        Ok(Exit::Done)
    }
}
