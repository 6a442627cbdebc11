//! A proof as rounds of jobs, for other machines to do.
//!
//! A [`Plan`] holds a ledger of bounds for the top of the tree, and the jobs of one round. A job
//! asks, of some positions, whether any of a few guesses costs less than a target. The targets of a
//! guess's parts sum to the target above them, and at the root that is the cost of the best tree. So
//! if no job finds anything, that tree is proved. Whatever is found goes into the ledger, and may
//! need another round.

mod deal;
mod ledger;
mod round;
mod shares;
mod stage;
mod work;

use numball_core::{Clue, Rules};
use serde::{Deserialize, Serialize};

pub use work::work;

use self::ledger::Ledger;
use self::round::Next;
use self::work::{Item, Job, JobResult};
use crate::answer::Solution;
use crate::driver::{Aim, Driver, Halt, Notes, Standing};
use crate::error::Error;
use crate::monitor::Monitor;
use crate::question::{Question, Resources};
use crate::solver::Solver;
use crate::stored::{Statement, envelope};

const KIND: &str = "plan";

/// One round of jobs, with the whole question and all that earlier rounds proved.
pub struct Plan {
    contents: Contents,
    file: Vec<u8>,
    /// Jobs and results name their plan by this.
    checksum: String,
    rules: Rules,
    clues: Vec<Clue>,
    question: Question,
}

#[derive(Serialize, Deserialize)]
struct Contents {
    question: Statement,
    round: usize,
    /// How many jobs a round should have.
    wanted: usize,
    notes: Notes,
    /// `None` when there is nothing left to prove, or just one candidate.
    ledger: Option<Ledger>,
    jobs: Vec<Vec<Item>>,
}

/// What the results of a round come to.
#[non_exhaustive]
pub struct Merged {
    /// The best tree and what is proved of it. While a result is missing, or there is another
    /// round, the status is `bounded`, or `unknown` if no tree keeps the cap yet.
    pub solution: Solution,
    /// The next round, if all results are there and the proof needs one.
    pub next: Option<Plan>,
}

impl Solver {
    /// The first round of a proof, as at most `jobs` jobs. `None` if the monitor stopped it.
    ///
    /// It first looks for a good tree to prune against: for the question's time limit, or else for
    /// a while that grows with the game.
    ///
    /// # Errors
    /// When the strategy is a heuristic, or the question makes no sense for this position.
    pub fn plan(
        &self,
        question: &Question,
        jobs: usize,
        monitor: &dyn Monitor,
    ) -> Result<Option<Plan>, Error> {
        let statement = Statement::new(&self.game.rules, &self.game.clues, question)?;
        let aim = Aim::new(&self.game, question)?;
        let untimed = Question { time_limit: None, ..question.clone() };
        self.with_task(&untimed, monitor, |task, watch| {
            let mut contents = Contents {
                question: statement,
                round: 1,
                wanted: jobs.max(1),
                notes: Notes::default(),
                ledger: None,
                jobs: Vec::new(),
            };
            if self.finished_game(task)?.is_some() || self.candidates() == 1 {
                return Plan::new(&contents).map(Some);
            }
            Halt::unless(|| {
                let mut standing =
                    Driver::new(task, &aim, watch, None)?.scout(question.time_limit)?;
                let next =
                    round::advance(task, &mut standing, &mut contents.ledger, contents.wanted)?;
                if let Next::Jobs(jobs) = next {
                    contents.jobs = jobs;
                }
                contents.notes = standing.notes();
                Ok(Plan::new(&contents)?)
            })
        })
    }
}

impl Plan {
    fn new(contents: &Contents) -> Result<Self, Error> {
        Self::read(&envelope::seal(KIND, contents, &[]))
    }

    /// Reads what [`to_bytes`](Self::to_bytes) wrote.
    ///
    /// # Errors
    /// When the file is damaged, or no plan.
    pub fn read(file: &[u8]) -> Result<Self, Error> {
        let envelope::Opened { contents, checksum, .. } = envelope::open::<Contents>(KIND, file)?;
        let restated = contents.question.restate();
        let (rules, clues, question) =
            restated.ok_or_else(|| envelope::damaged(KIND, "it states no game"))?;
        Ok(Self { contents, file: file.to_vec(), checksum, rules, clues, question })
    }

    /// The plan as a file.
    pub fn to_bytes(&self) -> Vec<u8> {
        self.file.clone()
    }

    /// The rules of the question.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The clues of the question.
    pub fn clues(&self) -> &[Clue] {
        &self.clues
    }

    /// Whether this is a plan for that question.
    pub fn asks(&self, rules: &Rules, clues: &[Clue], question: &Question) -> bool {
        Statement::new(rules, clues, question).is_ok_and(|asked| asked == self.contents.question)
    }

    /// Whether two plans are for the same question.
    pub fn asks_as(&self, other: &Self) -> bool {
        self.contents.question == other.contents.question
    }

    /// Which round this is, from 1.
    pub fn round(&self) -> usize {
        self.contents.round
    }

    /// How many jobs the round has.
    pub fn jobs(&self) -> usize {
        self.contents.jobs.len()
    }

    /// A job as a file, which holds all that [`work`](fn@work) needs.
    ///
    /// # Panics
    /// If `index` is not below [`jobs`](Self::jobs).
    pub fn job(&self, index: usize) -> Vec<u8> {
        let Contents { question, ledger, jobs, .. } = &self.contents;
        let (items, stage) = (jobs[index].clone(), ledger.as_ref().map(|ledger| ledger.stage));
        let stage = stage.expect("jobs are dealt from a ledger");
        Job { plan: self.checksum.clone(), index, question: question.clone(), stage, items }.seal()
    }

    /// Checks that `result` answers the job of this index.
    ///
    /// # Errors
    /// When it is damaged, or answers another job.
    pub fn check(&self, index: usize, result: &[u8]) -> Result<(), Error> {
        self.open_result(index, result).map(drop)
    }

    fn open_result(&self, index: usize, file: &[u8]) -> Result<JobResult, Error> {
        let result = JobResult::open(file)?;
        let items = self.contents.jobs.get(index).map(Vec::len);
        if result.plan != self.checksum {
            Err(Error::File("this result belongs to another question, split or round".into()))
        } else if result.index != index || items != Some(result.found.len()) {
            Err(Error::File("this result answers another job of the round".into()))
        } else {
            Ok(result)
        }
    }

    /// Joins the results there are, where `results[i]` answers job i. Every tree is replayed.
    /// `None` if the monitor stopped it.
    ///
    /// # Errors
    /// When a result fails [`check`](Self::check), or the game does not fit in the memory.
    pub fn merge(
        &self,
        results: &[Option<Vec<u8>>],
        resources: &Resources,
        monitor: &dyn Monitor,
    ) -> Result<Option<Merged>, Error> {
        let open = |index| {
            results
                .get(index)
                .and_then(Option::as_ref)
                .map(|file: &Vec<u8>| self.open_result(index, file))
                .transpose()
        };
        let results: Vec<_> = (0..self.jobs()).map(open).collect::<Result<_, _>>()?;
        let solver = Solver::new(&self.rules, &self.clues, resources)?;
        if solver.candidates() == 1 {
            return Ok(Some(Merged { solution: solver.solve(&self.question, &())?, next: None }));
        }
        let aim = Aim::new(&solver.game, &self.question)?;
        let Contents { question, round, wanted, notes, ledger, jobs } = &self.contents;
        solver.with_task(&self.question, monitor, |task, watch| {
            Halt::unless(|| {
                let mut standing = Standing::new(task, &aim, watch);
                standing.restore(notes)?;
                let mut ledger = ledger.clone();
                if let Some(ledger) = &mut ledger {
                    ledger.enter(&solver.game, &mut standing, jobs, &results)?;
                }
                let (mut status, mut next) = (standing.unfinished(), None);
                if results.iter().all(Option::is_some) {
                    match round::advance(task, &mut standing, &mut ledger, *wanted)? {
                        Next::Done(end) => status = end,
                        Next::Jobs(jobs) => {
                            let (question, notes) = (question.clone(), standing.notes());
                            let contents = Contents {
                                question,
                                round: round + 1,
                                wanted: *wanted,
                                notes,
                                ledger,
                                jobs,
                            };
                            (status, next) = (standing.unfinished(), Some(Plan::new(&contents)?));
                        }
                    }
                }
                Ok(Merged { solution: solver.solution(&self.question, standing.end(status)), next })
            })
        })
    }
}
