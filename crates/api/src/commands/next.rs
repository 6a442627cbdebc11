//! `numball next`: the best guess from here, and the runners-up.

use std::path::{Path, PathBuf};

use numball_core::Code;
use numball_report::RankingReport;
use numball_solver::{Error as SolverError, Question, Ranking, Solver, Strategy};

use crate::error::{Place, Result};
use crate::files::tree_in;
use crate::following::follow;
use crate::options::{ClueOptions, QuestionOptions, ResourceOptions, RuleOptions};
use crate::position::{Position, require_plain};
use crate::response::{Outcome, Response};
use crate::session::Session;

const EXAMPLES: &str = "\
The default strategy is `optimal` if the position is small enough, and otherwise `entropy`.
With no FILE and no --clue, the clues come from a pipe or a redirected file, if there is one.

Examples:
  numball next --clue '123 1 1' --clue '356 1 0'
  numball next game.txt --strategy minimax --top 10
  numball next --clue '123 1 1' --guess 356
  numball next --clue '123 1 1' --objective average --all-best
  numball next --tree tree.json --clue '123 1 1'
  numball next --clue '123 1 1' --clue '123 0 1' --lies 1
  numball next --boards 2 --clue '123 1S 1B | hit' --clue '145 1S | -'";

/// Pick the best next guess, and show how it splits the candidates
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Rank the N best guesses; guesses that are the same by symmetry count once
    #[arg(long, value_name = "N", default_value_t = 5, value_parser = at_least_one)]
    top: usize,
    /// Show this guess instead of the best
    #[arg(long, value_name = "CODE")]
    guess: Option<String>,
    /// Also list every guess that attains the optimum, symmetric ones too
    #[arg(long, conflicts_with_all = ["guess", "tree"])]
    all_best: bool,
    /// Give the guess of this saved tree. The clues must be of a game that it plays, up to symmetry
    #[arg(long, value_name = "FILE")]
    #[arg(conflicts_with_all = ["guess", "top", "lies", "strategy", "objective", "max_guesses"])]
    tree: Option<PathBuf>,
    /// Allow up to N wrong replies in the whole game; the strategy is then a heuristic, by default
    /// expected-size
    #[arg(long, value_name = "N", default_value_t = 0)]
    lies: usize,
    #[command(flatten)]
    question: QuestionOptions,
    #[command(flatten)]
    clues: ClueOptions,
    #[command(flatten)]
    rules: RuleOptions,
    #[command(flatten)]
    resources: ResourceOptions,
}

fn at_least_one(text: &str) -> Result<usize, &'static str> {
    text.parse().ok().filter(|&top| top > 0).ok_or("expected a whole number above 0")
}

impl Args {
    pub fn run(mut self, session: &Session) -> Result<Response> {
        if self.tree.as_ref().is_none_or(|path| path != "-") {
            self.clues = self.clues.or_redirected(session);
        }
        let (position, opening) = match &self.tree {
            Some(path) => self.follow(path, session)?,
            None => {
                let position = self.clues.load(self.rules.open(session)?, session)?;
                let guess = position.read_guesses("--guess", self.guess.as_slice())?;
                (position, guess)
            }
        };
        let mut question = Question { opening, ..self.question.load(&position, session)? };
        self.check_all_best(&position, question.strategy)?;
        let (ranking, solver) = self.rank(&position, &mut question, session)?;
        let solver = solver.filter(|_| self.all_best && !ranking.was_stopped);
        let all_best = match solver.map(|solver| solver.all_best(&question, session)) {
            None | Some(Err(SolverError::Stopped)) => None,
            Some(all) => Some(all?),
        };

        let report =
            RankingReport::new(position.subject(), &question, &ranking).with_lies(self.lies);
        let report = if self.tree.is_some() { report.of_saved_tree() } else { report };
        let report = if self.all_best { report.with_all_best(all_best.as_deref()) } else { report };
        let is_answered = !ranking.guesses.is_empty() || ranking.secret.is_some();
        Ok(Response::of(&report).with_json(&report, session)?.ending(
            match (is_answered, ranking.was_stopped) {
                (true, _) => Outcome::Done,
                (false, true) => Outcome::NoAnswer,
                (false, false) => Outcome::No,
            },
        ))
    }

    fn check_all_best(&self, position: &Position, strategy: Strategy) -> Result<()> {
        if self.all_best {
            require_plain(position.rules(), "--all-best")?;
        }
        require!(
            !self.all_best || self.lies == 0,
            "--all-best cannot go with --lies, since the guess is then a heuristic's"
        );
        require!(
            !self.all_best || strategy == Strategy::Optimal,
            "--all-best is for --strategy=optimal; {} proves no guess to be the best",
            strategy
        );
        Ok(())
    }

    /// The position in the tree's game, and the tree's guess there unless the game is over.
    fn follow(&self, path: &Path, session: &Session) -> Result<(Position, Vec<Code>)> {
        let (start, saved) = tree_in::to_follow(path, &self.rules, session)?;
        let mut position = self.clues.load(start, session)?;
        // The clues that the tree was made for need not be given again.
        let first_guesses =
            [position.clues(), &saved.clues].map(|own| own.first().map(|own| own.guess));
        if first_guesses[0] != first_guesses[1] {
            let mut log = position.log().clone();
            log.clues.splice(..0, saved.clues.iter().copied());
            log.lines.splice(..0, saved.clues.iter().map(|_| 0));
            position = position.with_log(log, Vec::new());
        }
        let guess = follow(&saved, position.clues(), &|| session.is_overdue()).in_file(path)?;
        Ok((position, Vec::from_iter(guess)))
    }

    /// Settles the question's strategy, and finds the best guesses. Only a plain game has a solver.
    fn rank(
        &self,
        position: &Position,
        question: &mut Question,
        session: &Session,
    ) -> Result<(Ranking, Option<Solver>)> {
        let (QuestionOptions { strategy, aim }, top) = (&self.question, self.top);
        let lies = (self.lies > 0).then_some(self.lies);
        let position = &position.clone().with_lies(lies)?;
        require!(
            lies.is_none() || !aim.looks_ahead(),
            "with --lies the guess is a heuristic's, which takes no --objective or --max-guesses"
        );
        require!(
            question.strategy == Strategy::Optimal || aim.max_guesses.is_none(),
            "{} looks only one guess ahead, so it cannot keep to --max-guesses; use --strategy=optimal",
            question.strategy
        );
        let resources = self.resources.resources(session.host);
        let search = position.search(lies, &resources, session)?;
        let solver = search.plain().cloned();
        solver.iter().for_each(|solver| self.question.add_rival(solver, question, session));
        if self.tree.is_some() {
            // The guess is fixed, so the cheapest strategy serves to show how it splits.
            question.strategy = Strategy::First;
        } else if strategy.is_none() && !aim.looks_ahead() && !self.all_best {
            question.strategy = search.default_strategy(session)?;
        }
        Ok((position.diagnosed(search.rank(question, top, session), session)?, solver))
    }
}
