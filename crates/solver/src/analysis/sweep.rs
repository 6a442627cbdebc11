//! One question, asked of many games.

use std::sync::Arc;
use std::time::Duration;

use numball_core::{Objective, Rules, Status, Summary};

use crate::error::{Error, QuestionError};
use crate::monitor::{Monitor, Timed};
use crate::question::{Question, Resources, Strategy};
use crate::solution::Solution;
use crate::solver::Solver;

/// Asks one question of many games, with one strategy or several.
///
/// ```
/// use numball_core::Preset;
/// use numball_solver::{Strategy, Sweep};
///
/// let sweep = Sweep { strategies: vec![Strategy::Optimal, Strategy::First], ..Sweep::default() };
/// let cells = sweep.run(&[None, Some(&Preset::Baseball.into())], &(), &mut |_, _| {})?.cells;
/// assert_eq!(cells.len(), 4);
/// assert_eq!((cells[2].summary.total, cells[3].summary.total), (Some(2337), Some(2450)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Sweep {
    /// Its objective is for the exact search alone.
    pub question: Question,
    /// Whether the rival in each game is that game's [random player](Solver::random_rival).
    pub has_random_rival: bool,
    /// How many replies may be false, as for [`Solver::solve_with_lies`].
    pub lies: Option<usize>,
    /// The strategies to try on each game. If there are none, the question's own is tried.
    pub strategies: Vec<Strategy>,
    /// What the searches may use.
    pub resources: Resources,
    /// The time limit for each game and strategy.
    pub time_for_each: Option<Duration>,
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
    /// The game's place among those that were given.
    pub game: usize,
    /// The result. With no game, or a refusal, its status is `unknown` and it has no figures.
    pub summary: Summary,
    /// How long it took to set the game up and to find this result.
    pub time: Duration,
    /// Why the solver refused the game: a limit on its size or its time, or a formula that fails.
    pub refusal: Option<Arc<Error>>,
}

impl Sweep {
    /// Solves each game with each strategy. `on_start` is told of the work as it begins. A game that
    /// is `None`, or that runs into a limit, gets cells with no result, and the sweep goes on.
    ///
    /// # Errors
    /// When the question makes no sense.
    pub fn run(
        &self,
        games: &[Option<&Rules>],
        monitor: &dyn Monitor,
        on_start: &mut dyn FnMut(usize, Strategy),
    ) -> Result<SweepResults, Error> {
        self.run_showing(games, monitor, on_start, &mut |_, _| {})
    }

    /// As [`run`](Self::run). `on_solved` is shown each solution of a game without lies, while its
    /// solver still holds the proof.
    ///
    /// # Errors
    /// When the question makes no sense.
    pub fn run_showing(
        &self,
        games: &[Option<&Rules>],
        monitor: &dyn Monitor,
        on_start: &mut dyn FnMut(usize, Strategy),
        on_solved: &mut dyn FnMut(&Solver, &Solution),
    ) -> Result<SweepResults, Error> {
        let (questions, mut cells) = (self.questions(), Vec::new());
        for (game, rules) in games.iter().enumerate().take_while(|_| !monitor.must_end()) {
            let unsolved = |question: &Question, time, refusal| {
                let summary = Summary::without_tree(0, question.strategy.name(), Status::Unknown);
                SweepCell { game, summary, time, refusal }
            };
            let Some(rules) = rules else {
                cells.extend(questions.iter().map(|own| unsolved(own, Duration::ZERO, None)));
                continue;
            };
            on_start(game, questions[0].strategy);
            // Setting the game up counts against the time limit of its first question.
            let (mut timed, begun) = (Timed::new(monitor, self.time_for_each), monitor.now());
            // A search with lies sets its game up itself.
            let prepare = || Solver::prepare(rules, &[], &self.resources, &timed);
            let prepared = self.lies.is_none().then(prepare).transpose();
            let set_up = monitor.now().saturating_sub(begun);
            let solver = match prepared {
                Err(Error::Stopped) if monitor.must_end() => break,
                Err(cause) if is_of_one_game(&cause) => {
                    let cause = Some(Arc::new(cause));
                    cells.extend(questions.iter().map(|own| unsolved(own, set_up, cause.clone())));
                    continue;
                }
                prepared => prepared?,
            };
            for mut question in questions.iter().take_while(|_| !monitor.must_end()).cloned() {
                on_start(game, question.strategy);
                if let Some(solver) = &solver
                    && self.has_random_rival
                    && question.strategy == Strategy::Optimal
                {
                    question.rival = solver.random_rival(&timed).0;
                }
                let (begun, lies) = (monitor.now(), self.lies.unwrap_or(0));
                let solved = match &solver {
                    Some(solver) => solver.solve(&question, &timed),
                    None => Solver::solve_with_lies(
                        rules,
                        &[],
                        lies,
                        &question,
                        &self.resources,
                        &timed,
                    ),
                };
                let cell = unsolved(&question, set_up + monitor.now().saturating_sub(begun), None);
                if let (Some(solver), Ok(solution)) = (&solver, &solved) {
                    on_solved(solver, solution);
                }
                cells.push(match solved {
                    Err(cause) if is_of_one_game(&cause) => {
                        SweepCell { refusal: Some(Arc::new(cause)), ..cell }
                    }
                    _ => SweepCell { summary: solved?.summary, ..cell },
                });
                timed = Timed::new(monitor, self.time_for_each);
            }
        }
        Ok(SweepResults { not_begun: games.len() * questions.len() - cells.len(), cells })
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
        || matches!(error, Error::TooDeep { .. } | Error::TooManyReplies { .. } | Error::Formula(_))
        || matches!(error, Error::Question(QuestionError::SumTooLarge))
        || matches!(error, Error::Question(QuestionError::LiesNeedAnyGuess))
        || matches!(error, Error::Question(QuestionError::FirstGuessAfterEnd))
        || matches!(error, Error::ForbiddenGuess { .. } | Error::UnknownGuess)
}
