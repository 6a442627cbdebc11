//! The folder of a proof: each round's plan, jobs and results.
//!
//! A plan is written before its jobs, and can write them again. So a crash loses nothing.

mod name;
mod round;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use numball_formats::input::read_stored;
use numball_solver::{Monitor, Plan};

pub use self::name::Name;
pub use self::round::Round;
use crate::error::{Error, Place, Result};
use crate::host::Lock;
use crate::session::Session;

pub struct Folder<'a> {
    path: &'a Path,
    session: &'a Session<'a>,
    /// The files that were there at the start.
    names: BTreeSet<Name>,
    /// The files that have one of our extensions, but a name that numball would not write.
    strangers: BTreeSet<String>,
    /// Keeps two commands from planning the same round.
    _lock: Lock,
}

impl<'a> Folder<'a> {
    /// Waits while another command has the folder.
    pub fn open(path: &'a Path, session: &'a Session) -> Result<Self> {
        let _lock = loop {
            match session.files().lock(path) {
                Some(lock) => break lock,
                None if session.must_end() => {
                    return Err(session.stopped_before("the folder was free"));
                }
                None => {}
            }
        };
        let listed = session.files().list(path);
        let (mut names, mut strangers) = (BTreeSet::new(), BTreeSet::new());
        for text in listed.within(words!("cannot read the folder {}", path.display()))? {
            let has_our_extension =
                text.rsplit_once('.').is_some_and(|(_, end)| Name::EXTENSIONS.contains(&end));
            match Name::parse(&text) {
                Some(name) => _ = names.insert(name),
                None if has_our_extension && !text.starts_with('.') => _ = strangers.insert(text),
                None => {}
            }
        }
        Ok(Self { path, session, names, strangers, _lock })
    }

    pub fn path(&self, name: impl ToString) -> PathBuf {
        self.path.join(name.to_string())
    }

    /// Some plan, job or result, if there is any.
    pub fn any_file(&self) -> Option<String> {
        self.names.first().map(Name::to_string).or(self.strangers.first().cloned())
    }

    /// The rounds that have a plan, in order.
    fn rounds(&self) -> impl Iterator<Item = usize> {
        self.names.iter().map_while(|name| match *name {
            Name::Plan { round } => Some(round),
            _ => None,
        })
    }

    pub fn latest_plan(&self) -> Result<Option<Plan>> {
        self.rounds().last().map(|round| self.plan(round)).transpose()
    }

    fn plan(&self, round: usize) -> Result<Plan> {
        let advice = "Put back a good copy, or remove the files of its round";
        self.read(Name::Plan { round }, advice, |bytes| {
            let plan = Plan::read(&bytes)?;
            require!(plan.round() == round, "it is the plan of round {}", plan.round());
            Ok(plan)
        })
    }

    fn read<T>(&self, name: Name, advice: &str, take: impl Fn(Vec<u8>) -> Result<T>) -> Result<T> {
        let (path, spelling) = (self.path(name), self.session.host.spelling());
        let taken = read_stored(self.session, &path).map_err(Error::from);
        let taken = taken.and_then(|bytes| take(bytes).in_file(&path));
        taken.map_err(|error| words!("{}. {}", error.explain(spelling), advice).into())
    }

    /// The round at hand: the first that lacks a result and is not set aside, or else the latest.
    ///
    /// # Errors
    /// With a line for each result, of any round, that is damaged or does not belong here; or when
    /// the plans are for different questions.
    pub fn current_round(&self) -> Result<Round> {
        let (mut unclaimed, spelling) = (self.names.clone(), self.session.host.spelling());
        unclaimed.retain(|name| matches!(name, Name::Result { .. }));
        let (mut current, mut faults) = (None::<Round>, Vec::new());
        for number in self.rounds() {
            let mut round = Round::new(self.plan(number)?);
            if let Some(earlier) = current.as_ref().filter(|own| !own.plan.asks_as(&round.plan)) {
                let [one, other] = [earlier.plan.round(), number].map(|round| Name::Plan { round });
                let cause =
                    "{}: it is for another question than {}. Move the files of one of them away";
                return Err(words!(cause, self.path(other).display(), one).into());
            }
            for index in 0..round.plan.jobs() {
                if unclaimed.remove(&Name::Result { round: number, index }) {
                    let result = self.result(&round.plan, index);
                    round.results[index] =
                        result.map_err(|fault| faults.push(fault.explain(spelling))).ok();
                }
            }
            if current.as_ref().is_none_or(|own| own.missing().is_empty()) {
                current = Some(round);
            }
        }
        let empty = "{} holds no proof: `numball split` begins one";
        let current = current.ok_or_else(|| words!(empty, self.path.display()))?;
        let strangers = self.strangers.iter().filter(|name| name.ends_with(".result")).cloned();
        faults.extend(unclaimed.iter().map(Name::to_string).chain(strangers).map(|stray| {
            let path = self.path(stray);
            format!("{}: no job of this proof has that name. Move it away", path.display())
        }));
        require!(faults.is_empty(), "{}", abridged(faults));
        Ok(current)
    }

    fn result(&self, plan: &Plan, index: usize) -> Result<Vec<u8>> {
        let name = Name::Result { round: plan.round(), index };
        self.read(name, "Remove it, and run its job again", |result| {
            plan.check(index, &result)?;
            Ok(result)
        })
    }

    /// Writes the plan of a new round. Its jobs are for [`write_jobs`](Self::write_jobs).
    pub fn begin(&self, plan: Plan) -> Result<Round> {
        self.write(Name::Plan { round: plan.round() }, plan.bytes())?;
        Ok(Round::new(plan))
    }

    /// Writes each job that is still to be done, unless its file is there and sound.
    pub fn write_jobs(&self, round: &Round) -> Result<()> {
        for index in round.open_jobs() {
            let (name, job) =
                (Name::Job { round: round.plan.round(), index }, round.plan.job(index));
            if self.session.is_overdue() {
                let goal = "all jobs were written. No work is lost, and `merge` writes the others";
                return Err(self.session.stopped_before(goal));
            }
            self.session
                .host
                .share_done("writing the jobs", index as f64 / round.plan.jobs() as f64);
            if !read_stored(self.session, &self.path(name)).is_ok_and(|found| found == job) {
                self.write(name, &job)?;
            }
        }
        Ok(())
    }

    fn write(&self, name: Name, bytes: &[u8]) -> Result<()> {
        let path = self.path(name);
        let saved = self.session.files().save(&path, &|out| out.write_all(bytes));
        saved.within(words!("cannot write {}", path.display()))
    }
}

/// The first few of many faults, a line each.
fn abridged(mut faults: Vec<String>) -> String {
    const SHOWN: usize = 20;
    if faults.len() > SHOWN {
        let more = faults.split_off(SHOWN).len();
        faults.push(format!("and {more} more"));
    }
    faults.join("\n")
}
