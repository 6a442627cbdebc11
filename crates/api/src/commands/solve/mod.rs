//! `numball solve`: a whole decision tree.

mod stats;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use numball_report::Report;
use numball_solver::{
    Certificate, Error as SolverError, Question, Resources, Solution, Solver, Technique, Timed,
};

use self::stats::Stats;
use crate::error::{ErrorKind, Result};
use crate::files::Outputs;
use crate::files::certificate::CertificateOptions;
use crate::files::checkpoint::{Checkpoint, CheckpointOptions};
use crate::files::start_tree::StartOptions;
use crate::files::tree_out::SolutionOptions;
use crate::options::{ResourceOptions, TreeQuestion};
use crate::position::{Position, require_plain};
use crate::response::Response;
use crate::session::Session;

const EXAMPLES: &str = "\
Examples:
  numball solve
  numball solve --rules mastermind --objective average --out tree.json
  numball solve --certificate proof.cert
  numball solve --lies 1 --alphabet 1-5
  numball solve --length 2 --alphabet 1-5 --cost 'sum(guess)'
  numball solve --length 2 --alphabet 1-4 --boards 2
  numball solve --clue '123 1 1' --strategy entropy --levels 3";

/// Build a whole decision tree: by default the best one, with a proof
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    output: SolutionOptions,
    #[command(flatten)]
    certificate: CertificateOptions,
    #[command(flatten)]
    asked: TreeQuestion,
    /// Up to N replies may be false, those of the clues included. It implies --goal identify and
    /// --objective depth
    #[arg(long, value_name = "N", help_heading = "Search")]
    lies: Option<usize>,
    #[command(flatten)]
    start: StartOptions,
    #[command(flatten)]
    checkpoint: CheckpointOptions,
    #[command(flatten)]
    resources: ResourceOptions,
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

/// What a search has found. Only that of a plain game has a solver.
pub struct Found {
    pub position: Position,
    pub solver: Option<Solver>,
    pub solution: Solution,
}

impl Args {
    pub fn run(self, session: &Session) -> Result<Response> {
        self.check_combination(session)?;
        let checkpoint = self.checkpoint.open(session)?;
        let saved = checkpoint.as_ref().and_then(|own| own.saved.as_deref());
        let (position, mut question) = self.load(saved, session)?;
        self.check_game(&position, session)?;
        let start = self.start.load(&position, &question, self.lies.unwrap_or(0), session)?;
        question.start_from = start.as_ref().map(|own| own.tree.clone());
        let outputs = self.output.tree.claim(position.rules(), self.lies.unwrap_or(0), session)?;
        self.certificate.claim(position.rules(), question.strategy, session)?;
        checkpoint.iter().try_for_each(|own| own.claim(question.strategy, session))?;

        let resources =
            Resources { without: self.without.clone(), ..self.resources.resources(session.host) };
        let found =
            self.search(position.clone(), &mut question, &resources, checkpoint.as_ref(), session);
        let found = match (found, start) {
            (Err(error), Some(start)) if matches!(error.cause(), Some(SolverError::Stopped)) => {
                self.certificate.forgo("the search had no time to begin", session);
                let solution = start.unimproved(position.rules(), &question, self.lies);
                Ok(Found { position, solver: None, solution })
            }
            (found, _) => found,
        };
        if found.as_ref().is_err_and(|error| error.kind() == ErrorKind::Contradiction) {
            self.certificate.forgo("no secret fits the clues", session);
        }
        let Found { position, solver, solution } = found?;
        let lost_work = checkpoint.as_ref().and_then(|own| own.lost_work(solution.summary.status));
        let stats = self.stats.then(|| Stats::new(&solution.counters));
        let deliver = |solution| self.output.deliver(&outputs, &position, solution, session);
        let mut response = match solver {
            Some(solver) => self.certificate.add(|| Ok(solver), solution, deliver, session)?,
            None => deliver(solution)?,
        };
        response.failures.extend(lost_work);
        if let Some(stats) = stats {
            response.json["stats"] = stats.json();
            response.document.append(stats.document());
        }
        Ok(response)
    }

    /// What the command would find, with nothing saved.
    pub fn find(&self, resources: &Resources, session: &Session) -> Result<Found> {
        let (position, mut question) = self.load(None, session)?;
        self.search(position, &mut question, resources, None, session)
    }

    /// The position and the question, with what `--lies` implies.
    fn load(&self, proof: Option<&[u8]>, session: &Session) -> Result<(Position, Question)> {
        let (position, mut question) = self.asked.load(proof, session)?;
        let position = self.asked.question.aim.with_lies(self.lies, position, &mut question)?;
        Ok((position, question))
    }

    /// Refuses what only the search of a plain game can do.
    fn check_game(&self, position: &Position, session: &Session) -> Result<()> {
        let asked = [
            ("--certificate", self.certificate.certificate.is_some()),
            ("--checkpoint", self.checkpoint.checkpoint.is_some()),
            ("a strategy that is a function", session.attached.strategy.is_some()),
        ];
        let mut asked = asked.into_iter().filter(|&(_, is_given)| is_given);
        asked.try_for_each(|(what, _)| require_plain(position.rules(), what))
    }

    fn check_combination(&self, session: &Session) -> Result<()> {
        let (has_checkpoint, has_certificate) =
            (self.checkpoint.checkpoint.is_some(), self.certificate.certificate.is_some());
        if self.lies.is_some() {
            require!(
                !has_checkpoint,
                "--checkpoint cannot save a search with --lies; --time-limit ends one with the best \
                 that it has"
            );
            require!(
                !has_certificate,
                "a result with --lies has no certificate, since the checker knows only true \
                 replies. To check the tree, save it and use `numball verify`"
            );
        }
        for (flag, is_given) in [
            ("--objective", self.asked.question.aim.objective.is_some()),
            ("--lies", self.lies.is_some()),
            ("--certificate", has_certificate),
            ("--checkpoint", has_checkpoint),
            ("--start-from", self.start.start_from.is_some()),
        ] {
            let cause = format!("{flag} does not go with a strategy that is a function");
            require!(!is_given || session.attached.strategy.is_none(), cause);
        }
        Ok(())
    }

    fn search(
        &self,
        position: Position,
        question: &mut Question,
        resources: &Resources,
        checkpoint: Option<&Checkpoint>,
        session: &Session,
    ) -> Result<Found> {
        let search = position.search(self.lies, resources, session)?;
        let solver = search.plain().cloned();
        solver.iter().for_each(|solver| self.asked.question.add_rival(solver, question, session));
        let share =
            if self.certificate.certificate.is_some() { Certificate::SEARCH_SHARE } else { 1.0 };
        let monitor = Timed::share(session, share);
        let solution = match (&solver, &session.attached.strategy, checkpoint) {
            (Some(solver), Some(own), _) => own.follow(&position, solver, question, session)?,
            (Some(solver), _, Some(own)) => own.solve(solver, question, &monitor, session)?,
            _ => {
                let show = self.interim(&position, session);
                position.diagnosed(search.solve(question, show.as_deref(), &monitor), session)?
            }
        };
        Ok(Found { position: position.clone(), solver, solution })
    }

    /// What makes a response of each interim solution, if those are wanted. It saves no file.
    fn interim<'a>(
        &'a self,
        position: &'a Position,
        session: &'a Session,
    ) -> Option<Box<dyn Fn(Solution) + Sync + 'a>> {
        let show = session.attached.on_interim.as_ref()?;
        Some(Box::new(move |solution| {
            let response = self.output.deliver(&Outputs::default(), position, solution, session);
            response.into_iter().for_each(|response| show(response, session.host));
        }))
    }
}
