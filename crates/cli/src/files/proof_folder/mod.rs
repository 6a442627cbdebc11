//! The folder of a proof: each round's plan, jobs and results.
//!
//! A plan is written before its jobs, and can write them again. So a crash loses nothing.

mod name;
mod round;

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::path::{Path, PathBuf};

use crate::disk::read_stored;
use anyhow::{Context, Result, anyhow, bail, ensure};
use numball_report::whole;
use numball_solver::{Monitor, Plan};

pub use self::name::Name;
pub use self::round::Round;
use crate::terminal::timed::Timed;

/// So many jobs are written in a moment, even when the command is to stop.
const JOBS_AT_ONCE: usize = 16;

pub struct Folder {
    path: PathBuf,
    /// The files that were there at the start.
    names: BTreeSet<Name>,
    /// The files that have one of our extensions, but a name that numball would not write.
    strangers: BTreeSet<String>,
    /// Keeps two commands from planning the same round, where the file system allows that.
    _lock: Option<File>,
}

impl Folder {
    pub fn open(path: &Path) -> Result<Self> {
        let unreadable = || format!("cannot read the folder {}", path.display());
        let _lock = File::open(path).ok().filter(|folder| folder.lock().is_ok());
        let (mut names, mut strangers) = (BTreeSet::new(), BTreeSet::new());
        for entry in fs::read_dir(path).with_context(unreadable)? {
            let text = entry.with_context(unreadable)?.file_name().to_string_lossy().into_owned();
            let has_our_extension =
                text.rsplit_once('.').is_some_and(|(_, end)| Name::EXTENSIONS.contains(&end));
            match Name::parse(&text) {
                Some(name) => _ = names.insert(name),
                None if has_our_extension && !text.starts_with('.') => _ = strangers.insert(text),
                None => {}
            }
        }
        whole::clear_old_drafts(path);
        Ok(Self { path: path.to_owned(), names, strangers, _lock })
    }

    pub fn path(&self, name: impl ToString) -> PathBuf {
        self.path.join(name.to_string())
    }

    /// The plans, jobs and results that were there at the start.
    pub fn files(&self) -> Vec<PathBuf> {
        self.names.iter().map(|name| self.path(name)).collect()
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
        let path = self.path(Name::Plan { round });
        let read = || {
            let plan = Plan::read(&read_stored(&path)?)?;
            ensure!(plan.round() == round, "it is the plan of round {}", plan.round());
            Ok(plan)
        };
        read().map_err(|cause: anyhow::Error| {
            let advice = "Put back a good copy, or remove the files of its round";
            anyhow!("{}: {cause}. {advice}", path.display())
        })
    }

    /// The round at hand: the first that lacks a result and is not set aside, or else the latest.
    ///
    /// # Errors
    /// With a line for each result, of any round, that is damaged or does not belong here; or when
    /// the plans are for different questions.
    pub fn current_round(&self) -> Result<Round> {
        let mut unclaimed = self.names.clone();
        unclaimed.retain(|name| matches!(name, Name::Result { .. }));
        let (mut current, mut faults) = (None::<Round>, Vec::new());
        for number in self.rounds() {
            let mut round = Round::new(self.plan(number)?);
            if let Some(earlier) = current.as_ref().filter(|own| !own.plan.asks_as(&round.plan)) {
                let [one, other] = [earlier.plan.round(), number].map(|round| Name::Plan { round });
                bail!(
                    "{}: it is for another question than {one}. Move the files of one of them away",
                    self.path(other).display()
                );
            }
            for index in 0..round.plan.jobs() {
                if unclaimed.remove(&Name::Result { round: number, index }) {
                    let result = self.result(&round.plan, index);
                    round.results[index] = result.map_err(|fault| faults.push(fault)).ok();
                }
            }
            if current.as_ref().is_none_or(|own| own.missing().is_empty()) {
                current = Some(round);
            }
        }
        let Some(current) = current else {
            bail!("{} holds no proof: `numball split --dir` begins one", self.path.display());
        };
        let strangers = self.strangers.iter().filter(|name| name.ends_with(".result")).cloned();
        faults.extend(unclaimed.iter().map(Name::to_string).chain(strangers).map(|stray| {
            let path = self.path(stray);
            format!("{}: no job of this proof has that name. Move it away", path.display())
        }));
        ensure!(faults.is_empty(), abridged(faults));
        Ok(current)
    }

    fn result(&self, plan: &Plan, index: usize) -> Result<Vec<u8>, String> {
        let path = self.path(Name::Result { round: plan.round(), index });
        let read = || {
            let result = read_stored(&path)?;
            plan.check(index, &result)?;
            anyhow::Ok(result)
        };
        let advice = "Remove it, and run its job again";
        read().map_err(|cause| format!("{}: {cause}. {advice}", path.display()))
    }

    /// Writes the plan of a new round. Its jobs are for [`write_jobs`](Self::write_jobs).
    pub fn begin(&self, plan: Plan) -> Result<Round> {
        self.write(Name::Plan { round: plan.round() }, &plan.to_bytes())?;
        Ok(Round::new(plan))
    }

    /// Writes each job that is still to be done, unless its file is there and sound. `false` if
    /// that was stopped.
    pub fn write_jobs(&self, round: &Round, timed: &Timed) -> Result<bool> {
        for (count, index) in (1..).zip(round.open_jobs()) {
            if count > JOBS_AT_ONCE && timed.should_stop() {
                return Ok(false);
            }
            timed.watch.bar("writing the jobs", index as f64 / round.plan.jobs() as f64);
            let (name, job) =
                (Name::Job { round: round.plan.round(), index }, round.plan.job(index));
            if !read_stored(&self.path(name)).is_ok_and(|found| found == job) {
                self.write(name, &job)?;
            }
        }
        Ok(true)
    }

    fn write(&self, name: Name, bytes: &[u8]) -> Result<()> {
        let path = self.path(name);
        whole::write(&path, bytes).with_context(|| format!("cannot write {}", path.display()))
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
