//! Every strategy on one position, side by side.

use numball_core::{Objective, Rules, Stats, Status, Summary, Tree};

use super::random::RandomPlay;
use crate::error::Error;
use crate::heuristic::{Greedy, Haste};
use crate::monitor::{Monitor, SMALL, Timed};
use crate::question::{Question, Strategy};
use crate::solution::Solution;
use crate::solver::Solver;

/// Compares the random player, each heuristic, and the optimal trees for the worst case and for the
/// average.
///
/// ```
/// use numball_core::Preset;
/// use numball_solver::{Compare, Resources, Solver, Strategy};
///
/// let solver = Solver::new(&Preset::Baseball.into(), &[], &Resources::default())?;
/// let comparison = Compare::default().run(&solver, &(), &mut |_| {})?;
/// let least = comparison.least_total().unwrap();
/// assert_eq!((least.bound, least.is_optimum), (2337, true));
///
/// let first = comparison.players.iter().find(|own| own.strategy == Some(Strategy::First));
/// assert_eq!(first.unwrap().total(), Some(2450.0));
/// # Ok::<(), numball_solver::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Compare {
    /// For [the random player](Solver::play_randomly).
    pub seed: u64,
}

/// How several players do on one position. [`Compare::run`] makes it.
#[derive(Clone, Debug)]
pub struct Comparison {
    /// How many secrets fit the clues.
    pub secrets: u64,
    /// In the order that they played. Add [saved trees](Player::saved) here.
    pub players: Vec<Player>,
    /// The heuristics that are left out, because their trees would be [too deep](Error::TooDeep).
    pub too_deep: Vec<Strategy>,
    /// The names of the players that are left out, because they had no time to choose a guess.
    pub out_of_time: Vec<String>,
}

/// One way to play, and how it does.
#[derive(Clone, Debug)]
pub struct Player {
    /// Such as `entropy` or `optimal average`.
    pub name: String,
    /// What built the tree. `None` for the random player and for a saved tree.
    pub strategy: Option<Strategy>,
    /// What the tree is best at, if the strategy is the exact search.
    pub objective: Option<Objective>,
    /// The share of games that end within 1, 2, ... guesses, up to the longest game. A secret
    /// counts as often as it weighs.
    pub within: Vec<f64>,
    /// The player's figures.
    pub figures: Figures,
}

/// The figures of a [`Player`].
#[derive(Clone, Debug)]
pub enum Figures {
    /// A tree that the solver built.
    Tree(Summary),
    /// A tree from a file. Its summary claims nothing, since a replay cannot confirm an optimum.
    Saved(Summary),
    /// The player who guesses any candidate.
    Random(RandomPlay),
}

/// What is proved of the least total number of guesses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LeastTotal {
    /// No tree totals less.
    pub bound: u64,
    /// Whether some tree is known to reach the bound.
    pub is_optimum: bool,
}

impl Compare {
    /// Plays every player from the solver's position. `on_start` is given each player's name as it
    /// begins. The quick players come first, so that stopping early costs only the proofs. Each
    /// may take half of the time that is left, and the last one all of it.
    ///
    /// # Errors
    /// Those of [`Solver::solve`].
    pub fn run(
        &self,
        solver: &Solver,
        monitor: &dyn Monitor,
        on_start: &mut dyn FnMut(&str),
    ) -> Result<Comparison, Error> {
        on_start(RANDOM);
        let random = solver.play_randomly(self.seed, &Timed::share(monitor, 0.5));
        let mut players = vec![Player::new(RANDOM, random.within.clone(), Figures::Random(random))];
        let (mut too_deep, mut best_trees) = (Vec::new(), BestTrees::default());

        let (mut questions, mut out_of_time) = (questions().peekable(), Vec::new());
        while let Some(question) = questions.next() {
            let share = &Timed::share(monitor, if questions.peek().is_some() { 0.5 } else { 1.0 });
            let strategy = question.strategy;
            let objective = (strategy == Strategy::Optimal).then_some(question.objective);
            let name = objective.map_or(strategy.to_string(), |own| format!("{strategy} {own}"));
            // In a large game, even a player that is stopped at once takes a while.
            if monitor.should_stop() || monitor.must_end() && solver.candidates() > SMALL {
                out_of_time.push(name);
                continue;
            }
            on_start(&name);
            let solved = match Greedy::of(strategy) {
                Some(greedy) => solver.play_by(greedy, Haste::OnceBegun, &question, share),
                None => solver.optimise_from(&best_trees.each(), &question, share),
            };
            let solution = match solved {
                Err(Error::TooDeep { .. }) if objective.is_none() => {
                    too_deep.push(strategy);
                    continue;
                }
                Err(Error::Stopped) => {
                    out_of_time.push(name);
                    continue;
                }
                solved => solved?,
            };
            best_trees.offer(&solution);
            let within = solution.stats.as_ref().map(shares_within).unwrap_or_default();
            let player = Player::new(&name, within, Figures::Tree(solution.summary));
            players.push(Player { strategy: Some(strategy), objective, ..player });
        }
        Ok(Comparison { secrets: solver.candidates() as u64, players, too_deep, out_of_time })
    }
}

/// The best tree so far by its worst case, and the best by its total. A proof starts from them.
#[derive(Default)]
struct BestTrees([Option<((u64, u64), Tree)>; 2]);

impl BestTrees {
    fn offer(&mut self, solution: &Solution) {
        let (Some(tree), Some(stats)) = (&solution.tree, &solution.stats) else { return };
        let (worst, total) = (stats.worst().into(), stats.total);
        for (best, merit) in self.0.iter_mut().zip([(worst, total), (total, worst)]) {
            if best.as_ref().is_none_or(|(own, _)| merit < *own) {
                *best = Some((merit, tree.clone()));
            }
        }
    }

    fn each(&self) -> Vec<Tree> {
        let mut trees = Vec::from_iter(self.0.iter().flatten().map(|(_, tree)| tree));
        trees.dedup();
        trees.into_iter().cloned().collect()
    }
}

const RANDOM: &str = "random";

/// The heuristics, and then the two optima.
fn questions() -> impl Iterator<Item = Question> {
    let heuristics = Strategy::ALL.iter().filter(|&&strategy| strategy != Strategy::Optimal);
    let heuristics = heuristics.map(|&strategy| Question { strategy, ..Question::default() });
    let optimum = |objective| Question { objective, ..Question::default() };
    heuristics.chain([Objective::Worst, Objective::Average].map(optimum))
}

fn shares_within(stats: &Stats) -> Vec<f64> {
    let beyond = |guesses| (stats.weight - stats.within(guesses)) as f64;
    (1..=stats.worst()).map(|guesses| 1.0 - beyond(guesses) / stats.weight.max(1) as f64).collect()
}

impl Comparison {
    /// `None` if the search for the least total was stopped before it had a bound.
    pub fn least_total(&self) -> Option<LeastTotal> {
        self.players.iter().filter_map(Player::summary).find_map(|summary| {
            let proof = summary.proof.as_ref().filter(|own| own.objective == Objective::Average)?;
            Some(LeastTotal { bound: proof.bound?, is_optimum: summary.status == Status::Optimal })
        })
    }
}

impl Player {
    fn new(name: &str, within: Vec<f64>, figures: Figures) -> Self {
        Self { name: name.into(), strategy: None, objective: None, within, figures }
    }

    /// A saved tree, by what its replay found in the position of the comparison.
    pub fn saved(name: &str, rules: &Rules, stats: &Stats) -> Self {
        let summary = Summary::new(rules, stats, "saved", Status::Heuristic);
        Self::new(name, shares_within(stats), Figures::Saved(summary))
    }

    /// The summary of the player's tree. The random player has none.
    pub fn summary(&self) -> Option<&Summary> {
        match &self.figures {
            Figures::Tree(summary) | Figures::Saved(summary) => Some(summary),
            Figures::Random(_) => None,
        }
    }

    /// Guesses summed over the secrets. For the random player, that is an expected value.
    pub fn total(&self) -> Option<f64> {
        match &self.figures {
            Figures::Tree(summary) | Figures::Saved(summary) => {
                summary.total.map(|total| total as f64)
            }
            Figures::Random(play) => Some(play.total),
        }
    }
}
