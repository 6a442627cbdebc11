//! One round of jobs: making it, and merging its results.

use numball_core::{Clue, Rules};
use serde::{Deserialize, Serialize};

use super::item::Item;
use super::ledger::Ledger;
use super::round::{self, Next};
use super::work::{Job, JobResult};
use crate::anytime::{Aim, Driver, Halt, Incumbent, Notes};
use crate::error::{Error, QuestionError};
use crate::host::{Deadline, SMALL, grace};
use crate::instance::Instance;
use crate::long_run::envelope;
use crate::long_run::revision::Revisions;
use crate::long_run::statement::Statement;
use crate::monitor::Monitor;
use crate::question::{Question, Resources};
use crate::solution::Solution;
use crate::solver::Solver;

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
    /// What the game is called. It is no part of the question.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    name: Option<String>,
    question: Statement,
    /// Those on which the notes, the ledger and the jobs' lists of guesses rest.
    #[serde(default = "Revisions::unrecorded")]
    revisions: Revisions,
    round: usize,
    /// How many jobs a round should have.
    wanted: usize,
    notes: Notes,
    /// `None` when there is nothing to prove, or was no time to plan the proof.
    ledger: Option<Ledger>,
    jobs: Vec<Vec<Item>>,
}

/// What the results of a round come to.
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
    /// It first looks for a tree to prune against: for the question's time limit, or else briefly,
    /// as the first rounds go on with that. If a time limit leaves no time to plan the jobs, the
    /// round has none, and [`merge`](Plan::merge) plans the next.
    ///
    /// # Errors
    /// When the strategy is a heuristic, or the question makes no sense for this position; and
    /// [`Error::Stopped`] if the time limit leaves no time for a first tree of a large game.
    pub fn plan(
        &self,
        question: &Question,
        jobs: usize,
        monitor: &dyn Monitor,
    ) -> Result<Option<Plan>, Error> {
        let statement = Statement::new(self.rules(), self.clues(), question)?;
        if question.opening().len() > 1 {
            return Err(QuestionError::OpeningInJobs.into());
        }
        let aim = Aim::new(&self.instance.game, question)?;
        let time = question.time_limit;
        let with_grace = |grace| time.map(|time| time.saturating_add(grace));
        let planning = Deadline::after(with_grace(grace::PLANNING).filter(|_| !self.is_quick()));
        let within = |time_limit| Question { time_limit, ..question.clone() };
        let solver = self.numbered_afresh()?;
        // A large game needs all its grace to finish and store the tree.
        let search = if self.candidates() > SMALL { time } else { with_grace(grace::HEAD_START) };
        let notes = solver.with_root(&within(search), monitor, |root| {
            if root.finished_game()?.is_some() || self.candidates() == 1 {
                return Ok(None);
            }
            Ok(Some(Driver::new(root, &aim, None, None)?.head_start(time)?.notes()))
        });
        let notes = match notes {
            Err(Error::Stopped) if monitor.should_stop() => return Ok(None),
            notes => notes?,
        };
        let mut contents = Contents {
            name: self.rules().name().map(String::from),
            question: statement,
            revisions: Revisions::current(),
            round: 1,
            wanted: jobs.max(1),
            notes: Notes::default(),
            ledger: None,
            jobs: Vec::new(),
        };
        let Some(notes) = notes else { return Plan::new(contents).map(Some) };
        if monitor.should_stop() {
            return Ok(None);
        }
        let planned = solver.with_root(&within(planning.time_left()), monitor, |root| {
            if planning.has_passed() {
                return Ok(None);
            }
            Halt::unless(|| {
                let (mut incumbent, mut ledger) = (Incumbent::new(root, &aim, None), None);
                incumbent.restore(&notes)?;
                let jobs = match round::advance(root, &mut incumbent, &mut ledger, contents.wanted)?
                {
                    Next::Jobs(jobs) => jobs,
                    Next::Done(_) => Vec::new(),
                };
                Ok((incumbent.notes(), ledger, jobs))
            })
        })?;
        if planned.is_none() && (time.is_none() || monitor.should_stop()) {
            return Ok(None);
        }
        (contents.notes, contents.ledger, contents.jobs) =
            planned.unwrap_or((notes, None, Vec::new()));
        Plan::new(contents).map(Some)
    }
}

impl Plan {
    fn new(contents: Contents) -> Result<Self, Error> {
        let file = envelope::seal(KIND, &contents, &[]);
        Self::restate(contents, envelope::checksum_of(&file), file)
    }

    /// Reads what [`to_bytes`](Self::to_bytes) wrote.
    ///
    /// # Errors
    /// When the file is damaged, or no plan.
    pub fn read(file: &[u8]) -> Result<Self, Error> {
        let envelope::Opened { contents, checksum, .. } = envelope::open::<Contents>(KIND, file)?;
        Self::restate(contents, checksum, file.to_vec())
    }

    fn restate(contents: Contents, checksum: String, file: Vec<u8>) -> Result<Self, Error> {
        let restated = contents.question.restate();
        let (rules, clues, question) =
            restated.ok_or_else(|| Error::damaged(KIND, "it states no game"))?;
        let rules = rules.named(contents.name.clone());
        Ok(Self { contents, file, checksum, rules, clues, question })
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

    /// Whether its bounds rest on a faulty revision of the engine. Then [`merge`](Self::merge) waits
    /// for no result, and begins the proof again from the best tree.
    #[doc(hidden)]
    pub fn is_set_aside(&self) -> bool {
        self.contents.revisions.faulty().is_some()
    }

    /// How many jobs the round has.
    pub fn jobs(&self) -> usize {
        self.contents.jobs.len()
    }

    /// A job as a file, which holds all that [`work`](fn@crate::work) needs.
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
            Err(Error::other_work("result", "question, split or round"))
        } else if result.index != index || items != Some(result.found.len()) {
            Err(Error::other_work("result", "job of the round"))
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
        let prepared = Solver::prepare(&self.rules, &self.clues, resources, monitor);
        let Some(solver) = Error::unless_stopped(prepared)? else { return Ok(None) };
        if solver.candidates() == 1 {
            return Ok(Some(Merged { solution: solver.solve(&self.question, &())?, next: None }));
        }
        let aim = Aim::new(&solver.instance.game, &self.question)?;
        let Contents { name, question, revisions, round, wanted, .. } = &self.contents;
        revisions.warn(&format!("the plan of round {round}"), monitor);
        if let Some(result) = results.iter().flatten().find(|own| own.revisions.faulty().is_some())
        {
            result.revisions.warn(&format!("results of round {round}"), monitor);
        }
        let is_whole = results.iter().all(Option::is_some) || self.is_set_aside();
        solver.with_root(&self.question, monitor, |root| {
            Halt::unless(|| {
                let mut incumbent = Incumbent::new(root, &aim, None);
                let (mut ledger, revisions) = self.enter(root.instance, &mut incumbent, results)?;
                let (mut status, mut next) = (incumbent.unfinished(), None);
                if is_whole {
                    match round::advance(root, &mut incumbent, &mut ledger, *wanted)? {
                        Next::Done(end) => status = end,
                        Next::Jobs(jobs) => {
                            let contents = Contents {
                                name: name.clone(),
                                question: question.clone(),
                                revisions,
                                round: round + 1,
                                wanted: *wanted,
                                notes: incumbent.notes(),
                                ledger,
                                jobs,
                            };
                            (status, next) = (incumbent.unfinished(), Some(Plan::new(contents)?));
                        }
                    }
                }
                let outcome = incumbent.end(status);
                Ok(Merged {
                    solution: Solution::proved(root.instance, &self.question, outcome),
                    next,
                })
            })
        })
    }

    /// Gives the incumbent what the plan and the results hold, less the bounds of faulty revisions.
    /// Returns the ledger, and the revisions on which it now rests.
    fn enter(
        &self,
        instance: &Instance,
        incumbent: &mut Incumbent,
        results: Vec<Option<JobResult>>,
    ) -> Result<(Option<Ledger>, Revisions), Error> {
        let Contents { notes, ledger, jobs, .. } = &self.contents;
        let mut revisions = Revisions::current();
        let is_sound = revisions.admit(&self.contents.revisions);
        incumbent.restore(&if is_sound { notes.clone() } else { notes.without_bounds() })?;
        let Some(mut ledger) = ledger.clone() else { return Ok((None, revisions)) };
        let prices = ledger.stage.prices(incumbent.aim());
        if !is_sound {
            // Even which guesses have an account rests on bounds, so the whole ledger goes.
            let best = ledger.salvage(instance, &prices, jobs, &results)?;
            best.iter().try_for_each(|moves| incumbent.offer_moves(moves))?;
            return Ok((None, revisions));
        }
        ledger.enter_trees(instance, &prices, jobs, &results)?;
        let sound =
            |result: Option<JobResult>| result.filter(|own| revisions.admit(&own.revisions));
        ledger.enter_bounds(jobs, &Vec::from_iter(results.into_iter().map(sound)))?;
        ledger.settle(incumbent)?;
        Ok((Some(ledger), revisions))
    }
}
