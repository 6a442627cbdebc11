//! `numball next`: the best guess from here, and the runners-up.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use numball_core::Tree;
use numball_report::RankingReport;
use numball_solver::{Error, Question, Ranking, Solver, Strategy};

use crate::exit::Exit;
use crate::options::clues::ClueArgs;
use crate::options::followed;
use crate::options::position::Position;
use crate::options::question::QuestionArgs;
use crate::options::resources::ResourceArgs;
use crate::options::rules::RuleArgs;
use crate::terminal;
use crate::terminal::watch::Watch;

const EXAMPLES: &str = "\
The default strategy is `optimal` if the position is small enough, and otherwise `entropy`.

Examples:
  numball next --clue '123 1 1' --clue '356 1 0'
  numball next game.txt --strategy minimax --top 10
  numball next --clue '123 1 1' --guess 356
  numball next --tree tree.json --clue '123 1 1'
  numball next --clue '123 1 1' --clue '123 0 1' --lies 1";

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
    /// Give the guess of this saved tree. The clues must be of a game that it plays
    #[arg(long, value_name = "FILE")]
    #[arg(conflicts_with_all = ["guess", "top", "lies", "strategy", "objective", "max_guesses"])]
    tree: Option<PathBuf>,
    /// Allow up to N wrong replies in the whole game; the strategy is then a heuristic, by default
    /// expected-size
    #[arg(long, value_name = "N", default_value_t = 0)]
    lies: usize,
    /// Print the guess and the ranking as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    question: QuestionArgs,
    #[command(flatten)]
    clues: ClueArgs,
    #[command(flatten)]
    rules: RuleArgs,
    #[command(flatten)]
    resources: ResourceArgs,
}

fn at_least_one(text: &str) -> Result<usize, &'static str> {
    text.parse().ok().filter(|&top| top > 0).ok_or("expected a whole number above 0")
}

impl Args {
    pub fn run(self) -> Result<Exit> {
        if !self.json {
            self.clues.warn_of_unread_input();
        }
        let (position, mut question) = match &self.tree {
            Some(path) => self.follow(path)?,
            None => {
                let position = Position::load(&self.rules, &self.clues)?;
                let mut question = self.question.load(&position)?;
                question.opening.extend(position.guess("--guess", self.guess.as_deref())?);
                (position, question)
            }
        };

        let found = match self.lies {
            0 => self.rank(&position, &mut question)?,
            _ => self.rank_with_lies(&position, &mut question)?,
        };
        let Some((ranking, watch)) = found else { return position.contradiction(self.json) };
        watch.finish();

        let report = RankingReport::new(position.shown(), &question, &ranking).with_lies(self.lies);
        let report = if self.tree.is_some() { report.of_saved_tree() } else { report };
        terminal::report(&report, self.json)?;
        let is_answered = !ranking.guesses.is_empty() || ranking.secret.is_some();
        Ok(watch.exit(match (is_answered, ranking.was_stopped) {
            (true, _) => Exit::Done,
            (false, true) => Exit::NoAnswer,
            (false, false) => Exit::No,
        }))
    }

    /// The position in the tree's game, and a question that only asks how the tree's guess splits it.
    fn follow(&self, path: &Path) -> Result<(Position, Question)> {
        let (game, saved) = followed::load(path, &self.rules)?;
        let mut position = Position::in_game(game, &self.clues)?;
        // The clues that the tree was made for need not be given again.
        let log = &mut position.log;
        if log
            .clues
            .first()
            .is_none_or(|first| saved.clues.first().is_some_and(|own| own.guess != first.guess))
        {
            log.clues.splice(..0, saved.clues.iter().copied());
            log.lines.splice(..0, saved.clues.iter().map(|_| 0));
        }
        let node = saved.after(&log.clues).with_context(|| path.display().to_string())?;
        let first = node.and_then(Tree::guess);
        let mut question = self.question.load(&position)?;
        (question.strategy, question.opening) = (Strategy::First, Vec::from_iter(first));
        Ok((position, question))
    }

    /// The best guesses, and the watch over their search. `None` when no secret fits.
    fn rank(
        &self,
        position: &Position,
        question: &mut Question,
    ) -> Result<Option<(Ranking, Watch)>> {
        let Some(solver) = position.solver(&self.resources.resources(), question)? else {
            return Ok(None);
        };
        self.question.meet_rival(&solver, question)?;
        self.settle_strategy(&solver, question);
        let watch = Watch::start()?;
        Ok(Some((solver.rank(question, self.top, &watch)?, watch)))
    }

    fn rank_with_lies(
        &self,
        position: &Position,
        question: &mut Question,
    ) -> Result<Option<(Ranking, Watch)>> {
        ensure!(
            !self.question.looks_ahead(),
            "with --lies the guess is a heuristic's, which takes no --objective or --max-guesses"
        );
        question.strategy = self.question.strategy.unwrap_or(Solver::default_strategy_with_lies());
        let (rules, clues) = (position.rules(), &position.log.clues);

        let (top, resources) = (self.top, self.resources.resources());
        let watch = Watch::start()?;
        match Solver::rank_with_lies(rules, clues, self.lies, question, top, &resources, &watch) {
            Err(Error::NoCandidates) => Ok(None),
            ranking => Ok(Some((ranking?, watch))),
        }
    }

    fn settle_strategy(&self, solver: &Solver, question: &mut Question) {
        if self.question.strategy.is_none() && self.tree.is_none() && !self.question.looks_ahead() {
            question.strategy = solver.default_strategy();
        }
        if question.strategy != Strategy::Optimal && question.max_guesses.take().is_some() {
            terminal::warn("a heuristic looks one guess ahead, so --max-guesses is ignored");
        }
    }
}
