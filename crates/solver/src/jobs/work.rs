//! One job, and its result.

use serde::{Deserialize, Serialize};

use super::ledger::{Step, branches};
use super::stage::Stage;
use crate::driver::{Aim, Halt};
use crate::error::Error;
use crate::game::{Branch, Game, Id};
use crate::monitor::Monitor;
use crate::question::Resources;
use crate::search::{Cost, Search};
use crate::solver::Solver;
use crate::stored::{Moves, Statement, envelope};

const JOB: &str = "job";
const RESULT: &str = "result";

/// Asks for the cheapest tree of a position that opens with one of some guesses, if it costs less
/// than a limit.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Item {
    /// From the root to the position.
    pub path: Vec<Step>,
    pub limit: Cost,
    pub guesses: Vec<Id>,
}

impl Item {
    /// The position, if the item fits the game.
    pub fn branch(&self, game: &Game) -> Option<Branch> {
        let is_known = |&guess: &Id| (guess as usize) < game.deck.codes().len();
        let mut branch = game.root().to_branch();
        for (guess, index) in &self.path {
            let parts =
                guess.iter().all(is_known).then(|| branches(game, branch.position(), *guess));
            branch = parts?.into_iter().nth(*index)?;
        }
        Some(branch).filter(|branch| branch.set.len() > 1 && self.guesses.iter().all(is_known))
    }
}

#[derive(Serialize, Deserialize)]
pub(super) struct Job {
    pub plan: String,
    pub index: usize,
    pub question: Statement,
    pub stage: Stage,
    pub items: Vec<Item>,
}

impl Job {
    pub fn seal(&self) -> Vec<u8> {
        envelope::seal(JOB, self, &[])
    }
}

#[derive(Serialize, Deserialize)]
pub(super) struct JobResult {
    pub plan: String,
    pub index: usize,
    /// For each item, its tree, or `None` if it is proved that there is none.
    pub found: Vec<Option<Moves>>,
}

impl JobResult {
    pub fn open(file: &[u8]) -> Result<Self, Error> {
        Ok(envelope::open(RESULT, file)?.contents)
    }
}

/// Does one of a [`Plan`](super::Plan)'s jobs, and returns its result as a file. That is the same
/// every time. `None` if the monitor stopped it.
///
/// # Errors
/// When the job is damaged, or its game does not fit in the memory.
pub fn work(
    job: &[u8],
    resources: &Resources,
    monitor: &dyn Monitor,
) -> Result<Option<Vec<u8>>, Error> {
    let Job { plan, index, question, stage, items } = envelope::open(JOB, job)?.contents;
    let misfit = || envelope::damaged(JOB, "it does not fit its own game");
    let (rules, clues, question) = question.restate().ok_or_else(misfit)?;
    let solver = Solver::new(&rules, &clues, resources)?;
    let game = &solver.game;
    let prices = stage.prices(&Aim::new(game, &question)?);
    solver.with_task(&question, monitor, |task, _| {
        Halt::unless(|| {
            let mut search = Search::new(task.setting, &prices);
            let mut found = Vec::new();
            for item in &items {
                let branch = item.branch(game).ok_or_else(misfit)?;
                let tree = search.build_among(branch.position(), &item.guesses, item.limit)?;
                found.push(tree.map(|tree| Moves::of(game, branch.position(), &tree)));
            }
            Ok(envelope::seal(RESULT, &JobResult { plan, index, found }, &[]))
        })
    })
}
