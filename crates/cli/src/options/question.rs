//! The flags that say which tree is wanted.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use numball_core::{Clue, Objective, Rules, Ties};
use numball_formats::input::Encoding;
use numball_solver::{Question, Solver, Strategy};

use super::position::Position;
use super::{resources, tree_file};
use crate::terminal::watch::Watch;
use crate::{limit, terminal};

#[derive(clap::Args, Clone, Debug, Default)]
#[command(next_help_heading = "Search", about = None, long_about = None)]
pub struct QuestionArgs {
    /// optimal (an exact search), or a heuristic: minimax, entropy, expected-size, most-parts or
    /// first
    #[arg(long, value_name = "NAME")]
    pub strategy: Option<Strategy>,
    #[command(flatten)]
    aim: AimArgs,
}

/// The flags of a question, apart from its strategy.
#[derive(clap::Args, Clone, Debug, Default)]
#[command(next_help_heading = "Search", about = None, long_about = None)]
pub struct AimArgs {
    /// What `optimal` seeks: worst (fewest guesses in the worst case, then on average), depth
    /// (fewest in the worst case), average (fewest on average), last (fewest in the worst case,
    /// then fewest secrets that need that many), within (the most secrets found within
    /// --max-guesses) or race (the most points against --rival) [default: worst]
    #[arg(long, value_name = "NAME")]
    objective: Option<Objective>,
    /// No game may take more than N guesses
    #[arg(long, value_name = "N")]
    max_guesses: Option<u32>,
    /// For `race`: how many of the rival's games take 1, 2, ... guesses, such as 1,6,62,533,694; a
    /// saved tree; or `random`, who guesses any candidate
    #[arg(long, value_name = "COUNTS|FILE|random")]
    rival: Option<String>,
    /// For `race`: who wins when both take as many guesses: first (we do), second (the rival) or
    /// split [default: split]
    #[arg(long, value_name = "WHO")]
    ties: Option<Ties>,
    /// Stop after this long, with the best result so far
    #[arg(long, value_name = "SECONDS", value_parser = resources::seconds)]
    time_limit: Option<Duration>,
}

impl QuestionArgs {
    /// The question, with `optimal` unless another strategy is named.
    pub fn load(&self, position: &Position) -> Result<Question> {
        self.aim.load(
            self.strategy.unwrap_or(Strategy::Optimal),
            position.rules(),
            &position.log.clues,
            position.encoding(),
        )
    }

    /// Fills in a rival that depends on the position, in the question's own time.
    pub fn meet_rival(&self, solver: &Solver, question: &mut Question) -> Result<()> {
        if self.aim.has_random_rival() {
            let (rival, sample) = solver.random_rival_within(question.time_limit, &Watch::start()?);
            if sample.is_some() {
                terminal::note("This game is large, so the random rival is a sample of games.");
            }
            question.rival = rival;
            question.time_limit = limit::time_left(question.time_limit);
        }
        Ok(())
    }

    pub fn names_objective(&self) -> bool {
        self.aim.objective.is_some()
    }

    /// Whether a flag asks something of the whole tree, which only the exact search can give.
    pub fn looks_ahead(&self) -> bool {
        self.aim.objective.is_some() || self.aim.max_guesses.is_some()
    }

    /// The file that `--rival` may name.
    pub fn input(&self) -> Option<PathBuf> {
        self.aim.input()
    }
}

impl AimArgs {
    pub fn load(
        &self,
        strategy: Strategy,
        rules: &Rules,
        clues: &[Clue],
        encoding: Option<Encoding>,
    ) -> Result<Question> {
        let mut question = Question::default();
        question.strategy = strategy;
        question.max_guesses = self.max_guesses;
        question.time_limit = self.time_limit;
        self.check(question.strategy)?;
        if let (Strategy::Optimal, Some(objective)) = (question.strategy, self.objective) {
            question.objective = objective;
        }
        question.ties = self.ties.unwrap_or(question.ties);
        if let Some(rival) = self.rival.as_ref().filter(|_| !self.has_random_rival()) {
            question.rival = histogram(rival, rules, clues, encoding).context("--rival")?;
        }
        Ok(question)
    }

    /// The file that `--rival` may name.
    pub fn input(&self) -> Option<PathBuf> {
        self.rival.as_ref().map(PathBuf::from)
    }

    /// Whether `--rival` names the random player. A file of that name comes first.
    pub fn has_random_rival(&self) -> bool {
        self.rival.as_ref().is_some_and(|own| own == "random" && !Path::new(own).is_file())
    }

    fn check(&self, strategy: Strategy) -> Result<()> {
        let is_race = self.objective == Some(Objective::Race);
        ensure!(is_race || self.rival.is_none(), "--rival needs --objective race");
        ensure!(is_race || self.ties.is_none(), "--ties needs --objective race");
        if let Some(objective) = self.objective.filter(|_| strategy != Strategy::Optimal) {
            let cause = format!("--objective is for --strategy optimal, not {strategy}");
            // Ignoring these two would silently change what --rival or --max-guesses means.
            ensure!(!is_race && objective != Objective::Within, cause);
            terminal::warn(format_args!("{cause}; it is ignored"));
        }
        Ok(())
    }
}

fn histogram(
    rival: &str,
    rules: &Rules,
    clues: &[Clue],
    encoding: Option<Encoding>,
) -> Result<Vec<u64>> {
    let list = rival.trim().trim_matches(['[', ']']).trim_end_matches(',');
    if let Ok(counts) = list.split(',').map(|count| count.trim().parse()).collect() {
        return Ok(counts);
    }
    let path = Path::new(rival);
    ensure!(
        path.exists(),
        "`{rival}` is neither a file nor whole numbers such as 1,6,62,533,694, nor `random`"
    );
    let stats = tree_file::read(path, rules, clues, encoding)?
        .map_err(numball_core::WorkError::from)
        .and_then(|saved| saved.verify(numball_core::NEVER));
    Ok(stats.with_context(|| format!("the tree in {rival} is wrong"))?.histogram)
}
