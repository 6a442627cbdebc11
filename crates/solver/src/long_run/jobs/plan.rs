//! One round of jobs: making it, and merging its results.

use std::sync::Arc;

use numball_core::{Clue, Rules};
use serde::{Deserialize, Serialize};

use super::item::Item;
use super::ledger::Ledger;
use super::round::{self, Next};
use super::work::{Job, JobResult};
use crate::anytime::{Aim, Driver, Incumbent, Notes, Root};
use crate::error::{Error, FileError, QuestionError};
use crate::long_run::envelope::{self, Sealer};
use crate::long_run::revision::Revisions;
use crate::long_run::statement::Statement;
use crate::monitor::{Monitor, Timed};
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
    asked: Arc<Asked>,
}

/// The question, in each form that the rounds of a proof need.
struct Asked {
    rules: Rules,
    clues: Vec<Clue>,
    question: Question,
    statement: Statement,
    sealer: Sealer,
}

impl Asked {
    fn new(
        statement: Statement,
        (rules, clues, question): (Rules, Vec<Clue>, Question),
    ) -> Arc<Self> {
        Arc::new(Self { rules, clues, question, sealer: Sealer::new(Some(&statement)), statement })
    }
}

#[derive(Serialize, Deserialize)]
struct Contents {
    /// What the game is called. It is no part of the question.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    name: Option<String>,
    /// See [`Plan::notation`].
    #[serde(default, skip_serializing_if = "Option::is_none")]
    notation: Option<String>,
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
    /// The first round of a proof, as at most `jobs` jobs. The plans keep the `notation`.
    ///
    /// It first looks for a tree to prune against: until the monitor's deadline, or else briefly,
    /// as the first rounds go on with that. If the grace is too short to plan the jobs, the
    /// round has none, and [`merge`](Plan::merge) plans the next.
    ///
    /// # Errors
    /// When the strategy is a heuristic, or the question makes no sense for this position; and
    /// [`Error::Stopped`] if the monitor asks to stop, or leaves no time for a large game's first tree.
    pub fn plan(
        &self,
        question: &Question,
        jobs: usize,
        notation: Option<&str>,
        monitor: &dyn Monitor,
    ) -> Result<Plan, Error> {
        let (rules, clues) = (self.rules(), self.clues());
        let statement = Statement::new(rules, clues, question)?;
        if question.opening.len() > 1 {
            return Err(QuestionError::OpeningInJobs.into());
        }
        let aim = Aim::new(&self.instance.game, question)?;
        let asked = Asked::new(statement, (rules.clone(), clues.to_vec(), question.clone()));
        let mut contents = Contents {
            name: rules.name().map(String::from),
            notation: notation.map(String::from),
            revisions: Revisions::current(),
            round: 1,
            wanted: jobs.max(1),
            notes: Notes::default(),
            ledger: None,
            jobs: Vec::new(),
        };
        let solver = self.numbered_afresh(monitor)?;
        let notes = solver.with_root(&question.opening, monitor, |root| {
            if root.finished_game()?.is_some() || self.candidates() == 1 {
                return Ok(None);
            }
            Ok(Some(Driver::new(root, &aim, None)?.starting_as(question)?.head_start()?.notes()))
        })?;
        let Some(notes) = notes else { return Ok(Plan::new(asked, contents)) };
        let planning =
            if self.is_quick() { Timed::unlimited(monitor) } else { Timed::grace(monitor) };
        let planned = solver.with_root(&question.opening, &planning, |root| {
            root.context.control.check(0)?;
            let (mut incumbent, mut ledger) = (Incumbent::new(root, &aim, None), None);
            incumbent.restore(&notes)?;
            let jobs = match round::advance(root, &mut incumbent, &mut ledger, contents.wanted)? {
                Next::Jobs(jobs) => jobs,
                Next::Done(_) => Vec::new(),
            };
            Ok((incumbent.notes(), ledger, jobs))
        });
        (contents.notes, contents.ledger, contents.jobs) = match planned {
            Err(Error::Stopped) if !monitor.should_stop() => (notes, None, Vec::new()),
            planned => planned?,
        };
        Ok(Plan::new(asked, contents))
    }
}

impl Plan {
    fn new(asked: Arc<Asked>, contents: Contents) -> Self {
        let file = asked.sealer.seal(KIND, &contents, &[]);
        Self { contents, checksum: envelope::checksum_of(&file), file, asked }
    }

    /// Reads what [`bytes`](Self::bytes) gave.
    ///
    /// # Errors
    /// When the file is damaged, or no plan.
    pub fn read(file: &[u8]) -> Result<Self, Error> {
        let opened = envelope::open::<Contents>(KIND, file)?;
        let (statement, contents) = (opened.statement()?, opened.contents);
        let (rules, clues, question) =
            statement.restate().ok_or_else(|| Error::damaged(KIND, "it states no game"))?;
        let asked = Asked::new(statement, (rules.named(contents.name.clone()), clues, question));
        Ok(Self { contents, file: file.to_vec(), checksum: opened.checksum, asked })
    }

    /// The plan as a file.
    pub fn bytes(&self) -> &[u8] {
        &self.file
    }

    /// The rules of the question.
    pub fn rules(&self) -> &Rules {
        &self.asked.rules
    }

    /// The clues of the question.
    pub fn clues(&self) -> &[Clue] {
        &self.asked.clues
    }

    /// Whether this is a plan for that question.
    pub fn asks(&self, rules: &Rules, clues: &[Clue], question: &Question) -> bool {
        Statement::new(rules, clues, question).is_ok_and(|asked| asked == self.asked.statement)
    }

    /// Whether two plans are for the same question.
    pub fn asks_as(&self, other: &Self) -> bool {
        self.asked.statement == other.asked.statement
    }

    /// The name of the notation that was stated for the game. It is no part of the question.
    pub fn notation(&self) -> Option<&str> {
        self.contents.notation.as_deref()
    }

    /// Which round this is, from 1.
    pub fn round(&self) -> usize {
        self.contents.round
    }

    /// Whether its bounds rest on a faulty revision of the engine. Then [`merge`](Self::merge) waits
    /// for no result, and begins the proof again from the best tree.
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
        let Contents { ledger, jobs, .. } = &self.contents;
        let (items, stage) = (jobs[index].clone(), ledger.as_ref().map(|ledger| ledger.stage));
        let stage = stage.expect("jobs are dealt from a ledger");
        Job { plan: self.checksum.clone(), index, stage, items }.seal(&self.asked.sealer)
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
            Err(FileError::OtherWork("result", "question, split or round".into()).into())
        } else if result.index != index || items != Some(result.found.len()) {
            Err(FileError::OtherWork("result", "job of the round".into()).into())
        } else {
            Ok(result)
        }
    }

    /// Joins the results there are, where `results[i]` answers job i. Every tree is replayed.
    ///
    /// # Errors
    /// When a result fails [`check`](Self::check), or the game does not fit in the memory; and
    /// [`Error::Stopped`] if the monitor stops it.
    pub fn merge(
        &self,
        results: &[Option<Vec<u8>>],
        resources: &Resources,
        monitor: &dyn Monitor,
    ) -> Result<Merged, Error> {
        let open = |index: usize| {
            results.get(index)?.as_ref().map(|file: &Vec<u8>| self.open_result(index, file))
        };
        let results: Vec<_> =
            (0..self.jobs()).map(|index| open(index).transpose()).collect::<Result<_, _>>()?;
        let Asked { rules, clues, question, .. } = &*self.asked;
        let solver = Solver::prepare(rules, clues, resources, monitor)?;
        if solver.candidates() == 1 {
            let unhurried = Timed::unlimited(monitor).heeding_stop(false);
            return Ok(Merged { solution: solver.solve(question, &unhurried)?, next: None });
        }
        let aim = Aim::new(&solver.instance.game, question)?;
        let Contents { ref name, ref revisions, round, wanted, .. } = self.contents;
        revisions.warn(&format!("the plan of round {round}"), monitor)?;
        if let Some(result) = results.iter().flatten().find(|own| own.revisions.faulty().is_some())
        {
            result.revisions.warn(&format!("results of round {round}"), monitor)?;
        }
        let is_whole = results.iter().all(Option::is_some) || self.is_set_aside();
        solver.with_root(&question.opening, monitor, |root| {
            let mut incumbent = Incumbent::new(root, &aim, None);
            let (mut ledger, revisions) = self.enter(root, &mut incumbent, results)?;
            let advanced =
                is_whole.then(|| round::advance(root, &mut incumbent, &mut ledger, wanted));
            let (status, next) = match advanced.transpose()? {
                None => (incumbent.unfinished(), None),
                Some(Next::Done(status)) => (status, None),
                Some(Next::Jobs(jobs)) => {
                    let (name, round, notes) = (name.clone(), round + 1, incumbent.notes());
                    let notation = self.contents.notation.clone();
                    let contents =
                        Contents { name, notation, revisions, round, wanted, notes, ledger, jobs };
                    (incumbent.unfinished(), Some(Plan::new(Arc::clone(&self.asked), contents)))
                }
            };
            let solution = Solution::proved(root.instance, question, incumbent.end(status));
            Ok(Merged { solution, next })
        })
    }

    /// Gives the incumbent what the plan and the results hold, less the bounds of faulty revisions.
    /// Returns the ledger, and the revisions on which it now rests.
    fn enter(
        &self,
        root: Root,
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
            let best = ledger.salvage(root, &prices, jobs, &results)?;
            best.iter().try_for_each(|moves| incumbent.offer_moves(moves))?;
            return Ok((None, revisions));
        }
        ledger.enter_trees(root, &prices, jobs, &results)?;
        let sound =
            |result: Option<JobResult>| result.filter(|own| revisions.admit(&own.revisions));
        ledger.enter_bounds(jobs, &Vec::from_iter(results.into_iter().map(sound)))?;
        ledger.settle(incumbent)?;
        Ok((Some(ledger), revisions))
    }
}
