//! One question, asked of many games.

use std::sync::Arc;
use std::time::Duration;

use numball_core::{Objective, Status, Summary};
use numball_formats::input::Variant;

use crate::error::{Error, QuestionError, Reason};
use crate::host::{Deadline, timed};
use crate::monitor::Monitor;
use crate::question::{Question, Resources, Strategy};
use crate::solver::Solver;

/// Asks one question of many games, with one strategy or several.
///
/// ```
/// use numball_formats::input::{Axes, Settings};
/// use numball_solver::{Strategy, Sweep};
///
/// let games = Axes::new(Settings::default()).vary("alphabet", ["1-3", "1-9"], &())?.variants(&())?;
///
/// let mut sweep = Sweep::default();
/// sweep.strategies = vec![Strategy::Optimal, Strategy::First];
/// let cells = sweep.run(&games, &(), |_, _| {})?.cells;
/// assert_eq!(cells.len(), 4);
/// assert_eq!((cells[2].summary.total, cells[3].summary.total), (Some(2337), Some(2450)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Sweep {
    /// Its time limit is for each game and strategy, and its objective for the exact search alone.
    pub question: Question,
    /// Whether the rival in each game is that game's [random player](Solver::random_rival).
    pub has_random_rival: bool,
    /// The strategies to try on each game. If there are none, the question's own is tried.
    pub strategies: Vec<Strategy>,
    /// What the searches may use.
    pub resources: Resources,
}

/// What a [`Sweep`] finds.
#[derive(Clone, Debug)]
pub struct SweepResults {
    /// In the order of the games, and for each game in the order of the strategies.
    pub cells: Vec<SweepCell>,
    /// How many cells are missing because the monitor stopped the sweep.
    pub not_begun: usize,
}

/// One strategy on one game.
#[derive(Clone, Debug)]
pub struct SweepCell {
    /// The game, with its name.
    pub variant: Arc<Variant>,
    /// The result. If there is an [error](Self::error), its status is `unknown` and it has no
    /// figures.
    pub summary: Summary,
    /// How long it took to set the game up and to find this result.
    pub time: Duration,
    /// Why the solver refused the game: a limit on its size or its time, or a formula that fails.
    pub refusal: Option<Arc<Error>>,
}

impl SweepCell {
    /// Why there is no result: the variant is no game, or the solver refused it.
    pub fn error(&self) -> Option<&(dyn std::error::Error + 'static)> {
        match &self.variant.rules {
            Ok(_) => Some(self.refusal.as_deref()?),
            Err(cause) => Some(cause),
        }
    }
}

impl Sweep {
    /// Solves each variant with each strategy. `on_start` is told of the work as it begins. A
    /// variant that is no game, or that runs into a limit, gets cells with an
    /// [error](SweepCell::error), and the sweep goes on.
    ///
    /// # Errors
    /// When the question makes no sense.
    pub fn run(
        &self,
        variants: &[Variant],
        monitor: &dyn Monitor,
        mut on_start: impl FnMut(&Variant, Strategy),
    ) -> Result<SweepResults, Error> {
        let (questions, mut cells) = (self.questions(), Vec::new());
        for variant in variants.iter().take_while(|_| !monitor.should_stop()) {
            let variant = Arc::new(variant.clone());
            let unsolved = |question: &Question, time, refusal| {
                let summary = Summary::without_tree(0, question.strategy.name(), Status::Unknown);
                SweepCell { variant: Arc::clone(&variant), summary, time, refusal }
            };
            let Ok(rules) = &variant.rules else {
                cells.extend(questions.iter().map(|own| unsolved(own, Duration::ZERO, None)));
                continue;
            };
            on_start(&variant, questions[0].strategy);
            // Setting the game up counts against the time limit of its first question.
            let mut deadline = Deadline::after(self.question.time_limit);
            let (solver, set_up) = timed(|| {
                Solver::prepare_within(rules, &[], &self.resources, deadline.time_left(), monitor)
            });
            let solver = match solver {
                Err(Error::Stopped) if monitor.should_stop() => break,
                Err(cause) if is_of_one_game(&cause) => {
                    let cause = Some(Arc::new(cause));
                    cells.extend(questions.iter().map(|own| unsolved(own, set_up, cause.clone())));
                    continue;
                }
                prepared => prepared?,
            };
            for question in questions.iter().take_while(|_| !monitor.should_stop()) {
                on_start(&variant, question.strategy);
                let mut question = question.clone();
                if self.has_random_rival && question.strategy == Strategy::Optimal {
                    question.rival = solver.random_rival_within(deadline.time_left(), monitor).0;
                }
                question.time_limit = deadline.time_left();
                let (solved, time) = timed(|| solver.solve(&question, monitor));
                let cell = unsolved(&question, set_up + time, None);
                cells.push(match solved {
                    Err(cause) if is_of_one_game(&cause) => {
                        SweepCell { refusal: Some(Arc::new(cause)), ..cell }
                    }
                    _ => SweepCell { summary: solved?.summary, ..cell },
                });
                deadline = Deadline::after(self.question.time_limit);
            }
        }
        Ok(SweepResults { not_begun: variants.len() * questions.len() - cells.len(), cells })
    }

    /// A question for each different strategy.
    fn questions(&self) -> Vec<Question> {
        let own = self.strategies.is_empty().then_some(&self.question.strategy);
        let mut questions = Vec::<Question>::new();
        for &strategy in self.strategies.iter().chain(own) {
            let mut question = Question { strategy, ..self.question.clone() };
            // Under `within` this number belongs to the objective, and is no cap for a heuristic.
            if strategy != Strategy::Optimal && question.objective == Objective::Within {
                question.max_guesses = None;
            }
            if questions.iter().all(|earlier| earlier.strategy != strategy) {
                questions.push(question);
            }
        }
        questions
    }
}

/// Whether the other games of a sweep may be free of this error.
fn is_of_one_game(error: &Error) -> bool {
    error.is_too_large()
        || matches!(error, Error::Stopped)
        || matches!(error, Error::TooDeep | Error::TooManyReplies { .. } | Error::Formula(_))
        || error.reason() == Some(Reason::Question(QuestionError::SumTooLarge))
}
