//! A proof that survives a crash.
//!
//! The search keeps all that it has proved in its memo, and starts again from the top at every
//! turn. So a checkpoint is the best tree, the bounds at the top, and the entries of the memo that
//! took the most work: with those, the search is soon back where it was.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::envelope;
use super::revision::Revisions;
use super::statement::Statement;
use crate::anytime::{Notebook, Notes};
use crate::error::Error;
use crate::monitor::Monitor;
use crate::question::Question;
use crate::solution::Solution;
use crate::solver::{Solver, optimise};

const KIND: &str = "checkpoint";

/// The memo's entries follow it, as bytes.
#[derive(Serialize, Deserialize)]
struct Checkpoint {
    question: Statement,
    #[serde(default = "Revisions::unrecorded")]
    revisions: Revisions,
    #[serde(flatten)]
    notes: Notes,
}

impl Solver {
    /// As [`solve`](Self::solve), going on from the checkpoint `saved` if there is one.
    ///
    /// `save` gets a new checkpoint on another thread after `every` interval, and once more when
    /// the search ends or is stopped. A finished tree is the same as that of an unbroken run.
    ///
    /// # Errors
    /// When the strategy is a heuristic, or `saved` is damaged or from another question. Nothing
    /// has then been saved.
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
        if let Some(how) =
            saved.as_ref().and_then(|old| old.contents.question.difference(&statement))
        {
            return Err(Error::other_work("checkpoint", format_args!("question: {how}")));
        }
        saved.iter().for_each(|old| old.contents.revisions.warn("the checkpoint", monitor));
        let mut revisions = Revisions::current();
        let (notes, entries) = match saved {
            Some(old) if revisions.admit(&old.contents.revisions) => (old.contents.notes, old.tail),
            Some(old) => (old.contents.notes.without_bounds(), &[][..]),
            None => Default::default(),
        };
        self.numbered_afresh()?.with_root(question, monitor, |root| {
            root.context.memo.restore(entries);
            let notebook = &Notebook::new(notes);
            let save = &|| {
                let (question, revisions) = (statement.clone(), revisions.clone());
                let checkpoint = Checkpoint { question, revisions, notes: notebook.read() };
                let entries = root.context.memo.dearest();
                save(&envelope::seal(KIND, &checkpoint, &entries));
            };
            let outcome = std::thread::scope(|scope| {
                let (_running, ended) = mpsc::channel::<()>();
                scope.spawn(move || {
                    while ended.recv_timeout(every) == Err(RecvTimeoutError::Timeout) {
                        save();
                    }
                });
                optimise(root, question, Some(notebook), &[])
            })?;
            save();
            Ok(Solution::proved(root.instance, question, outcome))
        })
    }
}
