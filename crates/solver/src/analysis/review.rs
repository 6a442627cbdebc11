//! A game's guesses, each against the one with the least expected guesses.

use std::collections::{HashMap, HashSet};

use numball_core::{Clue, Code, Goal, Guesses, Objective, Reply, Rules};

use crate::error::Error;
use crate::host::Threads;
use crate::monitor::{Monitor, Timed};
use crate::question::{Question, Resources, Strategy};
use crate::solver::Solver;

/// How many of a heuristic's favourite guesses compete for the best, in an estimate.
const RIVALS: usize = 4;

/// With more candidates times guesses than this, even a heuristic's trees take too long.
const MAX_PAIRS_FOR_TREES: u128 = 200_000_000;

/// Reviews games.
///
/// ```
/// use numball_core::{Clue, Preset, Reply, Rules};
/// use numball_solver::Review;
///
/// let rules = Rules::from(Preset::Baseball);
/// let clues = [
///     Clue { guess: rules.guess("123")?, reply: Reply::Pegs { strikes: 1, balls: 1 } },
///     Clue { guess: rules.guess("356")?, reply: Reply::Pegs { strikes: 1, balls: 0 } },
/// ];
/// let moves = Review::default().moves(&rules, &clues, &())?;
/// assert_eq!((moves[1].before, moves[1].after), (36, 5));
/// assert_eq!(moves[1].loss, Some(1.0 / 36.0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Review {
    /// Search exactly even where that is not the [default](Solver::default_strategy).
    pub always_exact: bool,
    /// What the searches may use.
    pub resources: Resources,
}

/// One guess of a game, and what the choice cost.
#[derive(Clone, Debug, PartialEq)]
pub struct Move {
    /// The guess and its reply.
    pub clue: Clue,
    /// How many candidates there were before it.
    pub before: u128,
    /// How many its reply left.
    pub after: u128,
    /// The guess with the least expected guesses, which is the one played if none is better.
    /// `None` when the game was already over.
    pub best: Option<Code>,
    /// How many more guesses the choice takes on average, with the best play after it. `None` when
    /// the rules forbade it.
    pub loss: Option<f64>,
    /// Whether `best` and `loss` are proved. If not, they are estimates.
    pub is_exact: bool,
}

impl Review {
    /// Judges each clue's guess. When the monitor or the time limit stops it, the moves judged so far.
    ///
    /// # Errors
    /// Those of [`Solver::new`], for any position of the game.
    pub fn moves(
        &self,
        rules: &Rules,
        clues: &[Clue],
        monitor: &dyn Monitor,
    ) -> Result<Vec<Move>, Error> {
        self.moves_from(None, rules, clues, monitor)
    }

    /// `solver` is the start of the game, if that is prepared already.
    pub(super) fn moves_from(
        &self,
        mut solver: Option<Solver>,
        rules: &Rules,
        clues: &[Clue],
        monitor: &dyn Monitor,
    ) -> Result<Vec<Move>, Error> {
        let counting = &Timed::finishing(monitor, rules, rules.secret_count());
        let steps = Threads::default().run(counting, |supervisor, control| {
            let on_share = |share| supervisor.progress().tabulated = Some(share);
            rules
                .counts(clues, 0, &|| control.should_stop(), &on_share)
                .map(|own| own.games_by_clue())
        });
        let Some(steps) = Error::unless_stopped(steps.map_err(Error::from))? else {
            return Ok(Vec::new());
        };
        if steps.last() == Some(&0) {
            return Err(Error::NoCandidates);
        }
        // One judge serves until a clue changes the position.
        let (mut judge, mut seen, mut moves) = (None, HashSet::new(), Vec::new());
        let (mut before, mut is_over) = (rules.secret_count(), false);
        for (&clue, after) in clues.iter().zip(steps) {
            is_over |= before == 1 && rules.goal() == Goal::Identify;
            let mut own = Move { clue, before, after, best: None, loss: Some(0.0), is_exact: true };
            if !is_over {
                let solver = match &mut solver {
                    Some(solver) => solver,
                    None => match Error::unless_stopped(Solver::prepare(
                        rules,
                        &[],
                        &self.resources,
                        monitor,
                    ))? {
                        Some(prepared) => solver.insert(prepared),
                        None => break,
                    },
                };
                let mut assess = || {
                    let judge = match &mut judge {
                        Some(judge) => judge,
                        None => judge.insert(Judge::new(self, solver.clone(), monitor)?),
                    };
                    judge.assess(&mut own, rules.keeps_guess_rule(&clue.guess, solver.clues())?)
                };
                Error::unless_stopped(assess())?;
            }
            if monitor.must_end() {
                break;
            }
            moves.push(own);
            if seen.insert(clue) && (after < before || rules.guess_rule() == Guesses::Hard) {
                solver = solver.map(|solver| solver.after(clue)).transpose()?;
                judge = None;
            }
            (before, is_over) = (after, is_over || clue.reply == Reply::Hit);
        }
        Ok(moves)
    }
}

/// How the guesses of one position are priced.
#[derive(Clone, Copy, PartialEq)]
enum Measure {
    /// By the total of the tree that this strategy plays after the guess.
    Tree(Strategy),
    /// By the bits that the guess fails to gain.
    Information,
}

/// Prices the guesses of one position.
struct Judge<'a> {
    solver: Solver,
    monitor: &'a dyn Monitor,
    measure: Measure,
    costs: HashMap<Code, f64>,
    /// `None` when the work was stopped.
    best: Option<(Code, f64)>,
    /// The cost that stands for one guess.
    unit: f64,
}

impl<'a> Judge<'a> {
    fn new(review: &Review, solver: Solver, monitor: &'a dyn Monitor) -> Result<Self, Error> {
        let game = &solver.instance.game;
        let pairs = solver.candidates() as u128 * game.guesses(game.root()).count() as u128;
        let strategy =
            if review.always_exact { Strategy::Optimal } else { solver.default_strategy() };
        let (measure, rivals) = if strategy == Strategy::Optimal {
            (Measure::Tree(strategy), 1)
        } else if pairs <= MAX_PAIRS_FOR_TREES {
            (Measure::Tree(strategy), RIVALS)
        } else {
            (Measure::Information, 1)
        };
        let unit = game.weights.sum(game.secrets()).max(1) as f64;
        let mut judge = Self { solver, monitor, measure, costs: HashMap::new(), best: None, unit };
        let ranking = judge.solver.rank(&judge.question(None), rivals, monitor)?;
        for ranked in ranking.guesses.into_iter().filter(|_| !ranking.was_stopped) {
            let guess = ranked.split.guess;
            judge.costs.extend(ranked.summary.and_then(|own| Some((guess, own.total? as f64))));
            let cost = judge.cost(guess)?;
            if judge.best.is_none_or(|(_, least)| cost < least) {
                judge.best = Some((guess, cost));
            }
            if measure == Measure::Information {
                judge.unit = ranked.split.entropy().max(f64::EPSILON);
            }
        }
        Ok(judge)
    }

    fn question(&self, first: Option<Code>) -> Question {
        let strategy = match self.measure {
            Measure::Tree(strategy) => strategy,
            Measure::Information => Strategy::Entropy,
        };
        Question {
            strategy,
            objective: Objective::Average,
            opening: Vec::from_iter(first),
            ..Question::default()
        }
    }

    fn cost(&mut self, guess: Code) -> Result<f64, Error> {
        if let Some(&cost) = self.costs.get(&guess) {
            return Ok(cost);
        }
        let split = || self.solver.split_by_any(guess, self.monitor);
        let cost = match self.measure {
            Measure::Information => -split()?.entropy(),
            Measure::Tree(_) if self.solver.rules().is_guess(&guess) => {
                self.total(&self.solver, Some(guess))?
            }
            // No tree can open with a word that is in no list, so each part is priced by itself.
            Measure::Tree(_) => {
                let part = |(reply, weight)| {
                    Ok(weight as f64
                        + self.total(&self.solver.after(Clue { guess, reply })?, None)?)
                };
                split()?.parts.into_iter().map(part).sum::<Result<f64, Error>>()?
            }
        };
        self.costs.insert(guess, cost);
        Ok(cost)
    }

    fn total(&self, position: &Solver, first: Option<Code>) -> Result<f64, Error> {
        let solution = position.solve(&self.question(first), self.monitor)?;
        Ok(solution.summary.total.map_or(f64::INFINITY, |total| total as f64))
    }

    fn assess(&mut self, own: &mut Move, is_legal: bool) -> Result<(), Error> {
        /// Equal entropies can differ by this much, from the order of their terms.
        const ROUNDING: f64 = 1e-9;
        let Some((best, least)) = self.best else { return Ok(()) };
        let excess = if is_legal { Some(self.cost(own.clue.guess)? - least) } else { None };
        (own.best, own.loss) = match excess {
            Some(excess) if excess < ROUNDING => (Some(own.clue.guess), Some(0.0)),
            _ => (Some(best), excess.map(|excess| excess / self.unit)),
        };
        own.is_exact = self.measure == Measure::Tree(Strategy::Optimal);
        Ok(())
    }
}
