//! `numball compare`: every strategy on one game, side by side.

use std::path::{Path, PathBuf};

use numball_report::{ComparisonReport, Save};
use numball_solver::{Compare, Comparison, Figures as Played, Monitor, Player};
use serde_json::json;

use crate::error::Result;
use crate::files::record::{Figures, Record};
use crate::files::{TableOptions, tree_in};
use crate::options::{ClueOptions, ResourceOptions, RuleOptions};
use crate::position::Position;
use crate::response::Response;
use crate::session::Session;

const EXAMPLES: &str = "\
Examples:
  numball compare
  numball compare knuth.json --rules mastermind --out table.md
  numball compare --rules super-mastermind --time-limit 30";

/// Compare the heuristics, the optimal trees, a random player and any saved trees
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Saved trees of the same game, in any format that `verify` reads
    #[arg(value_name = "TREE")]
    trees: Vec<PathBuf>,
    #[command(flatten)]
    out: TableOptions,
    /// The seed of the random player, if the game is too large for exact figures
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Start after this guess and reply, such as "123 1 1"; may repeat
    #[arg(long, value_name = "CLUE")]
    clue: Vec<String>,
    #[command(flatten)]
    rules: RuleOptions,
    #[command(flatten)]
    resources: ResourceOptions,
}

impl Args {
    pub fn run(self, session: &Session) -> Result<Response> {
        let clues = ClueOptions { file: None, clue: self.clue };
        let position = clues.load(self.rules.open(session)?, session)?;
        let saved = self.trees.iter().map(|path| saved_player(path, &position, session));
        let saved = saved.collect::<Result<Vec<_>>>()?;
        let outputs = self.out.claim(ComparisonReport::FORMATS, session)?;

        let solver = position.solver(&self.resources.resources(session.host), session)?;
        if session.deadline().is_none() && !solver.is_quick() {
            session.note(words!(
                "The proofs may take long: --time-limit or Ctrl-C gives the best so far."
            ));
        }
        let compare = Compare { seed: self.seed };
        let mut comparison = compare.run(&solver, session, &mut |name| session.host.begin(name))?;
        comparison.players.extend(saved);
        let report = ComparisonReport::new(position.subject(), &comparison);
        outputs.deliver(&record(&comparison, &position, self.seed).on(report), session)
    }
}

fn record(comparison: &Comparison, position: &Position, seed: u64) -> Record {
    let mut record = Record::new(json!({ "do": "compare", "seed": seed }));
    for player in &comparison.players {
        let figures = match &player.figures {
            Played::Tree(summary) => Figures::Tree(summary.clone().into()),
            Played::Random(play) => Figures::Random {
                seed,
                rounds: play.sample.map(|own| own.rounds),
                total: play.total,
            },
            Played::Saved(_) => {
                record.results.push(None);
                continue;
            }
        };
        record.add(position.rules(), position.clues(), figures);
    }
    record
}

fn saved_player(path: &Path, position: &Position, session: &Session) -> Result<Player> {
    let text = tree_in::text(path, position, session)?;
    let (saved, stats) = tree_in::replay(path, &text, position, session)?;
    let own = position.under(&saved.rules, None).with_clues(saved.clues);
    require!(
        own.clues() == position.clues()
            && own.rules().difference(position.rules(), &|| session.is_overdue())?.is_none(),
        "{} was saved under other rules or clues; give `compare` the same ones, with the same lists \
         and weights\nThe file has\n{}\nand this command has\n{}",
        path.display(),
        own.subject().describe(),
        position.subject().describe()
    );
    Ok(Player::saved(&path.display().to_string(), own.rules(), &stats))
}
