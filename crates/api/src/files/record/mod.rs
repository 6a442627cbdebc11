//! What a saved result says of its own making: the version, the request, and the figures with the
//! games that they are for. It holds no path and no time, so equal results give equal files.

mod game;
mod stamp;

use std::io::{self, Write};

use numball_core::duel::Duel;
use numball_core::equilibrium::Equilibrium;
use numball_core::{Clue, Rules, Summary, Ties};
use numball_formats::saved::Saved;
use numball_report::{Document, Format, Report, Save};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

pub use self::game::Game;
pub use self::stamp::Checksum;

/// The strategy of a tree that `judge` has drawn from a program's games.
pub const JUDGED: &str = "program";

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub struct Record {
    /// The version that made the result.
    pub numball: String,
    /// The command as `do`, and the flags of its question. Its rules are the `games`.
    pub request: Value,
    pub games: Vec<Game>,
    /// One for each row. `None` where it has no figures, or those of somebody's own tree.
    pub results: Vec<Option<Entry>>,
}

/// One result.
#[derive(Serialize, Deserialize)]
pub struct Entry {
    /// Its place among the games.
    pub game: usize,
    /// Each guess and its reply.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub clues: Vec<[String; 2]>,
    pub figures: Figures,
}

/// What was found, with the question that it answers. Fractions are written as `29/12`.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Figures {
    Tree(Box<Summary>),
    Equilibrium {
        bounds: [String; 2],
    },
    Duel {
        ties: Ties,
        bounds: [String; 2],
    },
    /// The random player. Only a sample has `rounds`.
    Random {
        seed: u64,
        rounds: Option<u64>,
        total: f64,
    },
}

impl Record {
    /// One with no result yet. Keys of the request that say nothing are dropped.
    pub fn new(mut request: Value) -> Self {
        if let Some(keys) = request.as_object_mut() {
            keys.retain(|_, own| !own.is_null() && *own != json!([]));
        }
        let numball = env!("CARGO_PKG_VERSION").into();
        Self { numball, request, games: Vec::new(), results: Vec::new() }
    }

    pub fn add(&mut self, rules: &Rules, clues: &[Clue], figures: Figures) {
        if self.games.last().is_none_or(|own| own.spec != *rules.spec()) {
            self.games.push(rules.spec().clone().into());
        }
        let (game, clues) = (self.games.len() - 1, spelled(rules, clues).collect());
        self.results.push(Some(Entry { game, clues, figures }));
    }

    /// A tree that `is_from_file` was only replayed by this version.
    pub fn of_tree(Saved { rules, clues, summary, .. }: &Saved, is_from_file: bool) -> Self {
        let mut record = Self::new(match summary.as_ref().filter(|_| !is_from_file) {
            Some(summary) if summary.strategy == JUDGED => json!({ "do": "judge" }),
            Some(summary) => {
                let proof = summary.proof.as_ref();
                let race = proof.filter(|own| !own.rival.is_empty());
                let rival = race.map(|own| Vec::from_iter(own.rival.iter().map(u64::to_string)));
                json!({
                    "do": "solve",
                    "clue": Vec::from_iter(spelled(rules, clues).map(|clue| clue.join(" "))),
                    "strategy": summary.strategy,
                    "objective": proof.map(|own| own.objective),
                    "max-guesses": summary.max_guesses,
                    "first": summary.fixed_guesses(),
                    "lies": summary.lies,
                    "rival": rival.map(|counts| counts.join(",")),
                    "ties": race.map(|own| own.ties),
                })
            }
            None => json!({ "do": "verify" }),
        });
        summary.iter().for_each(|own| record.add(rules, clues, Figures::Tree(own.clone().into())));
        record
    }

    pub fn of_equilibrium(Equilibrium { rules, lower, upper, .. }: &Equilibrium) -> Self {
        let mut record = Self::new(json!({ "do": "equilibrium" }));
        let bounds = [lower, upper].map(ToString::to_string);
        record.add(rules, &[], Figures::Equilibrium { bounds });
        record
    }

    pub fn of_duel(Duel { rules, ties, lower, upper, .. }: &Duel) -> Self {
        let mut record = Self::new(json!({ "do": "duel", "ties": ties }));
        let bounds = [lower, upper].map(ToString::to_string);
        record.add(rules, &[], Figures::Duel { ties: *ties, bounds });
        record
    }

    /// The report, whose files carry this record.
    pub fn on<R>(self, report: R) -> Recorded<R> {
        Recorded { report, record: self }
    }
}

fn spelled(rules: &Rules, clues: &[Clue]) -> impl Iterator<Item = [String; 2]> {
    clues.iter().map(|clue| [rules.spell(&clue.guess), clue.reply.to_string()])
}

pub struct Recorded<R> {
    report: R,
    record: Record,
}

impl<R: Report> Report for Recorded<R> {
    fn document(&self) -> Document {
        self.report.document()
    }

    fn json(&self) -> Value {
        self.report.json()
    }
}

impl<R: Save> Save for Recorded<R> {
    const FORMATS: &'static [Format] = R::FORMATS;

    fn write(&self, format: Format, out: &mut dyn Write) -> io::Result<()> {
        self.record.stamp(format, out, &|out| self.report.write(format, out))
    }
}
