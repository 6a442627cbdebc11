//! The flags that say which tree is wanted.

use std::path::Path;

use numball_core::{Objective, Ties};
use numball_solver::{GeneralSolver, Question, Solver, Strategy};

use super::{ClueOptions, RuleOptions};
use crate::error::{Error, Place, Result};
use crate::files::tree_in;
use crate::position::{Position, require_plain};
use crate::session::Session;

/// What `solve` and `split` are asked: a position, and the tree that is wanted for it.
#[derive(clap::Args)]
#[command(about = None, long_about = None)]
pub struct TreeQuestion {
    #[command(flatten)]
    pub question: QuestionOptions,
    /// Open with this guess; may repeat, for guesses that are played whatever the replies are
    #[arg(long, value_name = "CODE")]
    first: Vec<String>,
    #[command(flatten)]
    clues: ClueOptions,
    #[command(flatten)]
    pub rules: RuleOptions,
}

#[derive(clap::Args, Clone, Debug, Default)]
#[command(next_help_heading = "Search", about = None, long_about = None)]
pub struct QuestionOptions {
    /// optimal (an exact search), or a heuristic: minimax, entropy, expected-size, most-parts or
    /// first
    #[arg(long, value_name = "NAME")]
    pub strategy: Option<Strategy>,
    #[command(flatten)]
    pub aim: AimOptions,
}

/// The flags of a question, apart from its strategy.
#[derive(clap::Args, Clone, Debug, Default)]
#[command(next_help_heading = "Search", about = None, long_about = None)]
pub struct AimOptions {
    /// What `optimal` seeks: worst (fewest guesses in the worst case, then on average), depth
    /// (fewest in the worst case), average (fewest on average), last (fewest in the worst case,
    /// then fewest secrets that need that many), within (the most secrets found within
    /// --max-guesses) or race (the most points against --rival). With costs, depth and average are
    /// the least cost in the worst case and on average [default: worst; average with costs; depth
    /// with uncertain replies or lies]
    #[arg(long, value_name = "NAME")]
    pub objective: Option<Objective>,
    /// No game may take more than N guesses
    #[arg(long, value_name = "N")]
    pub max_guesses: Option<u32>,
    /// For `race`: how many of the rival's games take 1, 2, ... guesses, such as 1,6,62,533,694; a
    /// saved tree; or `random`, who guesses any candidate
    #[arg(long, value_name = "COUNTS|FILE|random")]
    rival: Option<String>,
    /// For `race`: who wins when both take as many guesses: first (we do), second (the rival) or
    /// split [default: split]
    #[arg(long, value_name = "WHO")]
    ties: Option<Ties>,
}

impl TreeQuestion {
    /// `proof` is the checkpoint or the plan that the work may go on from.
    pub fn load(&self, proof: Option<&[u8]>, session: &Session) -> Result<(Position, Question)> {
        let position = self.clues.load(self.rules.open_for(proof, session)?, session)?;
        let mut question = self.question.load(&position, session)?;
        question.opening = position.read_guesses("--first", &self.first)?;
        Ok((position, question))
    }
}

impl QuestionOptions {
    /// The question, with `optimal` unless another strategy is named.
    pub fn load(&self, position: &Position, session: &Session) -> Result<Question> {
        self.aim.load(self.strategy.unwrap_or(Strategy::Optimal), position, session)
    }

    /// Fills in a rival that depends on the position.
    pub fn add_rival(&self, solver: &Solver, question: &mut Question, session: &Session) {
        if self.aim.has_random_rival() {
            let (rival, sample) = solver.random_rival(session);
            if sample.is_some() {
                session
                    .warn(words!("this game is large, so the random rival is a sample of games"));
            }
            question.rival = rival;
        }
    }
}

impl AimOptions {
    /// `position` serves to read the tree that `--rival` may name.
    pub fn load(
        &self,
        strategy: Strategy,
        position: &Position,
        session: &Session,
    ) -> Result<Question> {
        if self.rival.is_some() {
            require_plain(position.rules(), "--rival")?;
        }
        let is_race = self.objective == Some(Objective::Race);
        require!(is_race || self.rival.is_none(), "--rival needs --objective=race");
        require!(is_race || self.ties.is_none(), "--ties needs --objective=race");
        let (objective, max_guesses) =
            (GeneralSolver::objectives(position.rules(), 0)[0], self.max_guesses);
        let mut question = Question { strategy, objective, max_guesses, ..Question::default() };
        match self.objective {
            Some(objective) if strategy == Strategy::Optimal => question.objective = objective,
            Some(objective) => {
                let cause = "--objective is for --strategy=optimal, not {}";
                // Ignoring these two would change what --rival or --max-guesses means.
                require!(!is_race && objective != Objective::Within, cause, strategy);
                session.warn(words!("{}; it is ignored", session.spell(&words!(cause, strategy))));
            }
            None => {}
        }
        question.ties = self.ties.unwrap_or(question.ties);
        if let Some(rival) = self.rival.as_ref().filter(|_| !self.has_random_rival()) {
            question.rival = histogram(rival, position, session).within(words!("--rival"))?;
        }
        Ok(question)
    }

    /// What `--lies` implies, if it is given: the position's goal, and the question's objective.
    pub fn with_lies(
        &self,
        lies: Option<usize>,
        position: Position,
        question: &mut Question,
    ) -> Result<Position> {
        if lies.is_some() {
            question.objective = self.objective.unwrap_or(Objective::Depth);
        }
        position.with_lies(lies)
    }

    /// The same for another objective, which keeps the rival only if it is a race.
    pub fn aiming(&self, objective: Option<Objective>) -> Self {
        let of_race = objective == Some(Objective::Race);
        let (rival, ties) = if of_race { (self.rival.clone(), self.ties) } else { (None, None) };
        Self { objective, rival, ties, ..self.clone() }
    }

    /// Whether any of these flags is given.
    pub fn is_given(&self) -> bool {
        self.looks_ahead() || self.rival.is_some() || self.ties.is_some()
    }

    /// Whether a flag asks something of the whole tree, which only the exact search can give.
    pub fn looks_ahead(&self) -> bool {
        self.objective.is_some() || self.max_guesses.is_some()
    }

    /// Whether `--rival` names the random player. A file of that name is `./random`.
    pub fn has_random_rival(&self) -> bool {
        self.rival.as_deref() == Some("random")
    }
}

fn histogram(rival: &str, position: &Position, session: &Session) -> Result<Vec<u64>> {
    let list = rival.trim().trim_matches(['[', ']']).trim_end_matches(',');
    if let Ok(counts) = list.split(',').map(|count| count.trim().parse()).collect() {
        return Ok(counts);
    }
    let path = Path::new(rival);
    let unread = "`{}` is neither a file nor whole numbers such as 1,6,62,533,694, nor `random`";
    let text = tree_in::text(path, position, session).map_err(|error| {
        if session.files().size(path).is_some() { error } else { words!(unread, rival).into() }
    })?;
    let replayed = tree_in::replay(path, &text, position, session);
    let (saved, stats) = replayed.map_err(Error::refused)?;
    require_plain(&saved.rules, "a rival's tree")?;
    Ok(stats.histogram)
}
