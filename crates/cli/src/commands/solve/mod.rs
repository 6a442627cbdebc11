//! `numball solve`: a whole decision tree.

mod checkpoint;
mod lies;
mod stats;

use anyhow::{Context, Result};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use numball_core::Rules;
use numball_formats::input::Log;
use numball_report::Report;
use numball_solver::{Certificate, Resources, Solution, Solver, Technique};
use serde_json::json;

use self::checkpoint::CheckpointArgs;
use self::stats::Stats;
use crate::exit::Exit;
use crate::files::certificate::{CertificateArgs, Written};
use crate::options::request::RequestArgs;
use crate::options::resources::ResourceArgs;
use crate::terminal::solution::{Output, OutputArgs};
use crate::terminal::watch::Watch;
use crate::{limit, terminal};

const EXAMPLES: &str = "\
Examples:
  numball solve
  numball solve --rules mastermind --objective average --out tree.json
  numball solve --certificate proof.cert
  numball solve --lies 1 --alphabet 1-5
  numball solve --clue '123 1 1' --strategy entropy --levels 3";

/// Build a whole decision tree: by default the best one, with a proof
#[derive(clap::Parser)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    certificate: CertificateArgs,
    #[command(flatten)]
    request: RequestArgs,
    /// Up to N replies may be false, those of the clues included. It implies --goal identify and
    /// --objective depth
    #[arg(long, value_name = "N", help_heading = "Search")]
    lies: Option<usize>,
    #[command(flatten)]
    checkpoint: CheckpointArgs,
    #[command(flatten)]
    resources: ResourceArgs,
    /// Turn a search technique off, to check a proof another way; may repeat. docs/method.md
    /// explains each one. A name stays accepted even if a later release drops its technique
    #[arg(long, value_name = "TECHNIQUE", help_heading = "Advanced", value_parser = technique())]
    without: Vec<Technique>,
    /// Also print how often the exact search used each of its steps, by the number of candidates
    #[arg(long, help_heading = "Advanced")]
    stats: bool,
}

/// Reads a technique, and lists them all in the help.
fn technique() -> impl TypedValueParser<Value = Technique> {
    let names = Technique::ALL.iter().map(|technique| technique.name());
    PossibleValuesParser::new(names).try_map(|name| name.parse::<Technique>())
}

impl Args {
    pub fn run(mut self) -> Result<Exit> {
        if let Some(lies) = self.lies {
            return self.run_with_lies(lies);
        }
        if let Some(path) = &self.checkpoint.checkpoint {
            self.request.rules.follow_proof(path);
        }
        let (position, mut question) = self.request.load()?;
        let inputs = self.request.inputs();
        let output = self.output.check(&inputs)?;
        let certificate = self.certificate.check(question.strategy, &inputs, &output.files)?;
        let checkpoint =
            self.checkpoint.check(&question, &inputs, &output.files, certificate.as_ref())?;

        let Some(solver) = self.request.solver(&position, &self.resources(), &mut question)? else {
            certificate.inspect(|file| file.forgo("no secret fits the clues"));
            return position.contradiction(self.output.json);
        };
        let watch = Watch::start()?;
        let share = numball_solver::Timed::share(
            &watch,
            if certificate.is_some() { Certificate::SEARCH_SHARE } else { 1.0 },
        );
        let solution = match checkpoint {
            Some(checkpoint) => checkpoint.solve(&solver, &question, &share)?,
            None => solver.solve(&question, &share)?,
        };
        watch.finish();
        let certify = certificate.as_ref().map(|file| {
            |solution: &Solution| file.write(&solver, solution, limit::time_left(None))
        });
        let exit = self.deliver(&output, position.rules(), &position.log, solution, certify)?;
        Ok(watch.exit(exit))
    }

    fn resources(&self) -> Resources {
        let mut resources = self.resources.resources();
        resources.without.clone_from(&self.without);
        resources
    }

    /// Saves and prints the solution, with the counters if they are asked for.
    fn deliver(
        &self,
        output: &Output,
        rules: &Rules,
        log: &Log,
        solution: Solution,
        certify: Option<impl FnOnce(&Solution) -> Result<Written>>,
    ) -> Result<Exit> {
        let stats = self.stats.then(|| Stats::new(&solution.counters));
        let keys = stats.as_ref().map(|stats| json!({ "stats": stats.json() }));
        let exit = output.deliver(rules, &log.clues, log.notation, solution, keys, certify)?;
        if let Some(stats) = stats.filter(|_| !self.output.json) {
            terminal::line(format_args!("\n{}", stats.text(&terminal::paint)))?;
        }
        Ok(exit)
    }

    /// What the command would find, with nothing printed or saved.
    pub fn solve(&self, resources: &Resources, watch: &Watch) -> Result<(Solver, Solution)> {
        let (position, mut question) = self.request.load()?;
        let solver =
            self.request.solver(&position, resources, &mut question)?.context("no secret fits")?;
        let solution = solver.solve(&question, watch)?;
        Ok((solver, solution))
    }
}
