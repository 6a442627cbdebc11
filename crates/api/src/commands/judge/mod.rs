//! `numball judge`: plays a user's program against every secret.

mod game;
mod tally;
mod tournament;

use std::path::Path;
use std::time::Duration;

use numball_core::{Code, Goal, Objective, Reply, Status};
use numball_formats::saved::Saved;
use numball_report::{JudgementReport, TreeReport};
use numball_solver::{Monitor, Question, Resources, Solver, Timed};

use self::game::{Limits, Referee};
use crate::error::Result;
use crate::files::tree_out::TreeOptions;
use crate::options::{ClueOptions, ResourceOptions, RuleOptions, seconds};
use crate::position::Position;
use crate::response::{Outcome, Response};
use crate::session::Session;

const EXAMPLES: &str = "\
The program is started once for each secret. It prints a guess on a line, flushes its output, and
reads the reply as a line. After a hit its input is closed, and it must end.

Examples:
  numball judge -- python3 player.py
  numball judge --length 4 --max-guesses 6 -- ./player
  numball judge --notation numbers --out mine.json -- java Player";

/// A program is started for each, which takes hours for so many.
const MAX_SECRETS: usize = 1_000_000;

/// The default limit on guesses is never less, so that a small game leaves room for poor play.
const FEW_GUESSES: usize = 100;

/// In a game that may not be quick, an optimum is sought for so long, and with up to so many secrets.
const BRIEF_PROOF: (Duration, usize) = (Duration::from_secs(5), 6000);

/// Play your own program against every secret
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The program and its arguments
    #[arg(value_name = "PROGRAM", last = true, required = true)]
    program: Vec<String>,
    /// The time for each guess, the program's start included, and for its end
    #[arg(long, value_name = "SECONDS", value_parser = seconds, default_value = "5")]
    turn_limit: Duration,
    /// The time for each game
    #[arg(long, value_name = "SECONDS", value_parser = seconds, default_value = "60")]
    game_limit: Duration,
    /// A game fails if it takes more than N guesses [default: one for each secret, and at least 100]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    max_guesses: Option<u32>,
    /// Play every secret, rather than stop at the first timeout or the tenth failure
    #[arg(long)]
    keep_going: bool,
    #[command(flatten)]
    out: TreeOptions,
    /// Start after this guess and reply, which the program is not told; may repeat
    #[arg(long, value_name = "CLUE")]
    clue: Vec<String>,
    #[command(flatten)]
    rules: RuleOptions,
    #[command(flatten)]
    resources: ResourceOptions,
}

impl Args {
    pub fn run(self, session: &Session) -> Result<Response> {
        let programs = session.host.programs();
        let programs = programs.ok_or_else(|| words!("no program can be started from here"))?;
        let clues = ClueOptions { file: None, clue: self.clue.clone() };
        let position = clues.load(self.rules.open(session)?, session)?;
        let secrets = secrets(&position, session)?;
        self.protect_program(session);
        let outputs = self.out.claim(position.rules(), 0, session)?;
        let resources = self.resources.resources(session.host);

        let limits = Limits {
            turn: self.turn_limit,
            game: self.game_limit,
            guesses: self.max_guesses.map_or(secrets.len().max(FEW_GUESSES), |own| own as usize),
        };
        let referee = Referee {
            programs,
            command: &self.program,
            position: &position,
            secrets: &secrets,
            limits,
            spelling: session.host.spelling(),
        };
        let tally = tournament::play(&referee, resources.threads, self.keep_going, session)?;
        let has_failed = !tally.failures.is_empty();
        if !has_failed && tally.played() < secrets.len() {
            return Err(session.stopped_before("every secret was played"));
        }

        let summary = tally.summary(secrets.len());
        let optima = (!has_failed).then(|| optima(&position, secrets.len(), &resources, session));
        let [least_total, least_worst] = optima.unwrap_or_default();
        let mut response = Response::of(&JudgementReport {
            subject: position.subject(),
            summary: &summary,
            played: tally.played(),
            failures: &tally.failures,
            is_deterministic: tally.is_deterministic(),
            least_total,
            least_worst,
        });
        if has_failed {
            if tally.played() < secrets.len() && !session.must_end() {
                response.document.note(session.spell(&words!("--keep-going plays every secret.")));
            }
            outputs.forgo("a game failed", session);
            return Ok(response.ending(Outcome::No));
        }
        match tally.tree() {
            Ok(tree) => {
                let (rules, clues) = (position.rules().clone(), position.clues().to_vec());
                let mut saved = Saved::new(rules, clues, tree, Some(summary));
                saved.notation = position.game().stated_notation;
                let report = TreeReport::new(&saved, position.log().notation);
                response.failures = self.out.write(&outputs, report, session);
                response.tree = Some((saved, position.clone()));
            }
            Err(_) if self.out.out.is_empty() => {}
            Err(cause) => response.failures.push(cause.within(words!("--out has no tree to save"))),
        }
        Ok(response)
    }

    /// Any word of the command may name the program's source, even within a line for a shell.
    fn protect_program(&self, session: &Session) {
        let within = self.program.iter().filter_map(|own| shlex::split(own)).flatten();
        for word in self.program.iter().cloned().chain(within) {
            if session.files().size(Path::new(&word)).is_some() {
                session.protect(Path::new(&word));
            }
        }
    }
}

/// The candidates, if a program can play for them.
fn secrets(position: &Position, session: &Session) -> Result<Vec<Code>> {
    position.check_playable()?;
    let (rules, clues, stop) = (position.rules(), position.clues(), || session.is_overdue());
    let secrets = rules.each_candidate(clues, 0, &stop).take(MAX_SECRETS + 1);
    let secrets = secrets.collect::<Result<Vec<_>, _>>()?;
    if secrets.is_empty() {
        return position.diagnosed(Err(numball_solver::Error::NoCandidates), session);
    }
    require!(
        secrets.len() <= MAX_SECRETS,
        "the program is started once for each secret, and this game has more than {}",
        MAX_SECRETS
    );
    let is_known = secrets.len() == 1 && rules.goal() == Goal::Identify;
    require!(
        !is_known && clues.iter().all(|own| own.reply != Reply::Hit),
        "the game is over before the program's first guess"
    );
    if rules.table().is_some() {
        rules.guesses().try_for_each(|guess| game::check_line(&rules.spell(&guess)))?;
    }
    Ok(secrets)
}

/// The least total and the least worst case, each if it is quick to prove.
fn optima(
    position: &Position,
    secrets: usize,
    resources: &Resources,
    session: &Session,
) -> [Option<u64>; 2] {
    let (time, most_secrets) = BRIEF_PROOF;
    let brief = Timed::new(session, Some(time));
    let prepare = || Solver::prepare(position.rules(), position.clues(), resources, &brief).ok();
    let solver = (secrets <= most_secrets).then(prepare).flatten();
    [Objective::Average, Objective::Depth].map(|objective| {
        let solver = solver.as_ref()?;
        let monitor = Timed::new(session, Some(time).filter(|_| !solver.is_quick()));
        session.host.begin("the optimum");
        let question = Question { objective, ..Question::default() };
        let summary = solver.solve(&question, &monitor).ok()?.summary;
        summary.proof.filter(|_| summary.status == Status::Optimal)?.value
    })
}
