//! A proof that survives a crash.
//!
//! The search keeps all that it has proved in its memo, and starts again from the top at every
//! turn. So a checkpoint is the best tree, the bounds at the top, and the entries of the memo that
//! took the most work: with those, the search is soon back where it was.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::envelope::{self, Sealer};
use super::revision::Revisions;
use super::statement::Statement;
use crate::anytime::{Notebook, Notes};
use crate::engine::{Technique, lock};
use crate::error::{Error, FileError};
use crate::monitor::{Monitor, Progress, Timed};
use crate::question::Question;
use crate::solution::Solution;
use crate::solver::{Solver, optimise};

const KIND: &str = "checkpoint";

/// The file also holds the question, and the memo's entries follow it as bytes.
#[derive(Serialize, Deserialize)]
struct Checkpoint {
    #[serde(default = "Revisions::unrecorded")]
    revisions: Revisions,
    /// The techniques that none of its bounds rests on. Files of 0.1 do not tell.
    without: Option<Vec<String>>,
    #[serde(flatten)]
    notes: Notes,
}

impl Solver {
    /// Whether `saved` is a sound checkpoint of this question.
    pub fn can_resume(&self, question: &Question, saved: &[u8]) -> bool {
        let old =
            envelope::open::<Checkpoint>(KIND, saved).ok().and_then(|own| own.statement().ok());
        let new = Statement::new(self.rules(), self.clues(), question).ok();
        old.zip(new).is_some_and(|(old, new)| old.difference(&new).is_none())
    }

    /// As [`solve`](Self::solve), going on from the checkpoint `saved` if there is one.
    ///
    /// `save` gets a new checkpoint on the caller's thread after `every` interval, and once more
    /// when the search ends or is stopped. A finished tree is the same as that of an unbroken run.
    ///
    /// # Errors
    /// When the strategy is a heuristic, or `saved` is damaged or from another question, or
    /// rests on a technique that is now left out. Nothing has then been saved.
    pub fn solve_saving(
        &self,
        question: &Question,
        saved: Option<&[u8]>,
        every: Duration,
        save: &(dyn Fn(&[u8]) + Sync),
        monitor: &dyn Monitor,
    ) -> Result<Solution, Error> {
        let statement = Statement::new(self.rules(), self.clues(), question)?;
        let saved = saved.map(|file| envelope::open::<Checkpoint>(KIND, file)).transpose()?;
        let unused = Vec::from_iter(self.shared.resources.without.iter().map(Technique::to_string));
        let mut without = Some(unused.clone());
        if let Some(old) = &saved {
            if let Some(how) = old.statement()?.difference(&statement) {
                return Err(FileError::OtherWork(KIND, format!("question: {how}")).into());
            }
            // A proof by other means is none if it builds on bounds that the usual means gave.
            let was_used = |name: &&String| {
                old.contents.without.as_ref().is_none_or(|own| !own.contains(name))
            };
            if let Some(name) = unused.iter().find(was_used) {
                if old.contents.without.is_some() {
                    return Err(
                        FileError::OtherWork(KIND, format!("proof, which uses `{name}`")).into()
                    );
                }
                monitor.warning(&format!(
                    "the checkpoint does not tell whether its bounds rest on `{name}`"
                ));
                without = None;
            }
            old.contents.revisions.warn("the checkpoint", monitor)?;
        }
        let mut revisions = Revisions::current();
        let (notes, entries) = match saved {
            Some(old) if revisions.admit(&old.contents.revisions) => (old.contents.notes, old.tail),
            Some(old) => (old.contents.notes.without_bounds(), &[][..]),
            None => Default::default(),
        };
        let (solver, sealer) = (self.numbered_afresh(monitor)?, Sealer::new(Some(&statement)));
        let (notebook, memo) = (&Notebook::new(notes), &solver.shared.memo);
        let (is_searching, last_save) = (AtomicBool::new(false), Mutex::new(monitor.now()));
        let save = |is_last: bool| {
            let checkpoint = Checkpoint {
                revisions: revisions.clone(),
                without: without.clone(),
                notes: lock(notebook).clone(),
            };
            let mut entries = Vec::new();
            for (done, piece) in memo.export().enumerate() {
                // After a stop, the last save is about to follow.
                if done % 64 == 63 && monitor.must_end() && !is_last {
                    return;
                }
                entries.extend(piece);
            }
            save(&sealer.seal(KIND, &checkpoint, &entries));
        };
        let save_if_due = |_: &Progress| {
            let mut last_save = lock(&last_save);
            if is_searching.load(Relaxed) && monitor.now().saturating_sub(*last_save) >= every {
                save(false);
                *last_save = monitor.now();
            }
        };
        let saving = &Timed::new(monitor, None).on_progress(&save_if_due);
        let outcome = solver.with_root(&question.opening, saving, |root| {
            memo.restore(entries, root.context.control);
            is_searching.store(true, Relaxed);
            let outcome = optimise(root, question, Some(notebook), &[]);
            is_searching.store(false, Relaxed);
            outcome
        })?;
        save(true);
        Ok(Solution::proved(&solver.instance, question, outcome))
    }
}
