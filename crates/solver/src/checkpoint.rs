//! A proof that survives a crash.
//!
//! The search keeps all that it has proved in its memo, and starts again from the top at every
//! turn. So a checkpoint is the best tree, the bounds at the top, and the entries of the memo that
//! took the most work: with those, the search is soon back where it was.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::answer::Solution;
use crate::driver::Notes;
use crate::error::Error;
use crate::monitor::Monitor;
use crate::question::Question;
use crate::solver::Solver;
use crate::stored::{Statement, envelope};

const KIND: &str = "checkpoint";

/// The memo's entries follow it, as bytes.
#[derive(Serialize, Deserialize)]
struct Checkpoint {
    question: Statement,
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
        let statement = Statement::new(&self.game.rules, &self.game.clues, question)?;
        let saved = saved.map(|file| envelope::open::<Checkpoint>(KIND, file)).transpose()?;
        if let Some(how) =
            saved.as_ref().and_then(|old| old.contents.question.difference(&statement))
        {
            return Err(Error::File(format!("this checkpoint is from another question: {how}")));
        }
        self.with_task(question, monitor, |task, watch| {
            let (notes, entries) =
                saved.map(|old| (old.contents.notes, old.tail)).unwrap_or_default();
            task.setting.memo.restore(entries);
            *watch.notes() = Some(notes);
            let save = &|| {
                let notes = watch.notes().clone().unwrap_or_default();
                let checkpoint = Checkpoint { question: statement.clone(), notes };
                save(&envelope::seal(KIND, &checkpoint, &task.setting.memo.dearest()));
            };
            let outcome = std::thread::scope(|scope| {
                let (_running, ended) = mpsc::channel::<()>();
                scope.spawn(move || {
                    while ended.recv_timeout(every) == Err(RecvTimeoutError::Timeout) {
                        save();
                    }
                });
                self.optimise(task, watch, question)
            })?;
            save();
            Ok(self.solution(question, outcome))
        })
    }
}
