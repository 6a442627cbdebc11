//! One job, and its result.

use std::sync::Mutex;

use serde::{Deserialize, Serialize};

use super::item::{Item, Walker};
use super::stage::Stage;
use crate::anytime::{Aim, IncumbentSearch, Root};
use crate::engine::{Branch, Cost, Moves, Position, Prices, Search, Stopped, lock};
use crate::error::Error;
use crate::long_run::envelope::{self, Sealer};
use crate::long_run::revision::Revisions;
use crate::monitor::Monitor;
use crate::question::Resources;
use crate::solver::Solver;

const JOB: &str = "job";
const RESULT: &str = "result";

/// Its file also holds the question.
#[derive(Serialize, Deserialize)]
pub(super) struct Job {
    pub plan: String,
    pub index: usize,
    pub stage: Stage,
    pub items: Vec<Item>,
}

impl Job {
    pub fn seal(&self, sealer: &Sealer) -> Vec<u8> {
        sealer.seal(JOB, self, &[])
    }
}

#[derive(Serialize, Deserialize)]
pub(super) struct JobResult {
    pub plan: String,
    pub index: usize,
    #[serde(default = "Revisions::unrecorded")]
    pub revisions: Revisions,
    /// For each item, its tree. Except in a survey, `None` is the proof that there is none.
    pub found: Vec<Option<Moves>>,
    /// In a survey, one for each item.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub measures: Vec<Measure>,
}

/// What a survey learns of a position, beside its draft.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Measure {
    /// No tree costs less.
    pub floor: Cost,
    /// What the draft costs, were there no cap.
    pub estimate: Cost,
    /// How many guesses a proof has to try.
    pub breadth: usize,
}

impl JobResult {
    pub fn open(file: &[u8]) -> Result<Self, Error> {
        Ok(envelope::open(RESULT, file)?.contents)
    }
}

/// Does one of a [`Plan`](super::Plan)'s jobs, and returns its result as a file. That is the same
/// every time.
///
/// # Errors
/// When the job is damaged, or its game does not fit in the memory; and [`Error::Stopped`] if the
/// monitor stops it.
pub fn work(job: &[u8], resources: &Resources, monitor: &dyn Monitor) -> Result<Vec<u8>, Error> {
    let opened = envelope::open(JOB, job)?;
    let (rules, clues, question) = opened.statement()?.restate().ok_or_else(misfit)?;
    let Job { plan, index, stage, items } = opened.contents;
    let solver = Solver::prepare(&rules, &clues, resources, monitor)?;
    let aim = Aim::new(&solver.instance.game, &question)?;
    let (prices, soft) = (stage.prices(&aim), stage.soft_prices(&aim));
    let (found, measures) = solver.with_root(&question.opening, monitor, |root| {
        match items.iter().any(|item| item.effort.is_some()) {
            true => survey(root, &prices, &soft, &items),
            false => Ok((prove(root, &prices, &items)?, Vec::new())),
        }
    })?;
    let result = JobResult { plan, index, revisions: Revisions::current(), found, measures };
    Ok(Sealer::new(None).seal(RESULT, &result, &[]))
}

fn misfit() -> Error {
    Error::damaged(JOB, "it does not fit its own game")
}

fn prove(root: Root, prices: &Prices, items: &[Item]) -> Result<Vec<Option<Moves>>, Error> {
    let (mut search, mut walker) =
        (Search::new(root.context, prices), Walker::new(root.context.game));
    let answer = |item: &Item| {
        let at = walker.find(item).ok_or_else(misfit)?;
        Ok(match &item.guesses {
            Some(guesses) => search.build_among(at, guesses, item.limit)?,
            None if search.solve(at, item.limit)?.cost() < item.limit => Some(search.build(at)?),
            None => None,
        })
    };
    items.iter().map(answer).collect()
}

/// Each draft is made by one thread, with no cache but its own, so that it is the same every time.
fn survey(
    root: Root,
    prices: &Prices,
    soft: &Prices,
    items: &[Item],
) -> Result<(Vec<Option<Moves>>, Vec<Measure>), Error> {
    let root = Root { drafts: root.drafts.div_ceil(root.context.control.threads()), ..root };
    let walker = Mutex::new(Walker::new(root.context.game));
    let answer = |item: &Item| {
        let at = lock(&walker).find(item).map(Position::to_branch);
        let (at, effort) = at.as_ref().map(Branch::position).zip(item.effort).ok_or_else(misfit)?;
        let (moves, estimate) = IncumbentSearch::draft_alone(root, soft.clone(), at, effort)?;
        let measure = measure(&mut Search::new(root.context, prices), at, estimate)?;
        Ok::<_, Error>((Some(moves).filter(|_| estimate < item.limit), measure))
    };
    Ok(root.context.control.map(items, answer)?.into_iter().unzip())
}

fn measure(search: &mut Search, at: Position, estimate: Cost) -> Result<Measure, Stopped> {
    let (floor, breadth) = (search.floor(at)?, search.distinct_guesses(at, &[], estimate)?.len());
    Ok(Measure { floor, estimate, breadth })
}
