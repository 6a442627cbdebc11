//! The random player as the rival of a race.

use super::Sample;
use crate::analysis::Compare;
use crate::anytime::Aim;
use crate::monitor::{Monitor, SMALL, Timed};
use crate::solver::Solver;

/// The random player's chances are scaled to so many games.
const GAMES: u64 = 1_000_000;

impl Solver {
    /// A [`rival`](crate::Question::rival) who guesses any candidate: how many of a million games
    /// take 1, 2, ... guesses, with secrets drawn by weight. Weights too large for a million get as
    /// many games as fit.
    ///
    /// The shares are those of [`play_randomly`](Self::play_randomly) with the seed of a default
    /// [`Compare`], so they come with a [`Sample`] unless they are exact. The number of games that
    /// end by each guess is rounded to the nearest whole one.
    ///
    /// It takes half of the time left. The rival of a small game does not depend on that.
    pub fn random_rival(&self, monitor: &dyn Monitor) -> (Vec<u64>, Option<Sample>) {
        let is_large = self.candidates() > SMALL;
        let monitor =
            &if is_large { Timed::share(monitor, 0.5) } else { Timed::unlimited(monitor) };
        let games = GAMES.min(Aim::most_rival_games(&self.instance.game));
        let play = self.play_randomly(Compare::default().seed, monitor);
        let (mut rival, mut ended) = (Vec::new(), 0);
        for share in play.within {
            let count = ((share * games as f64).round() as u64).saturating_sub(ended);
            rival.extend((ended < games).then_some(count));
            ended += count;
        }
        // A game that is over has no lengths, and a rival needs one.
        rival.extend((ended < games).then_some(games - ended));
        (rival, play.sample)
    }
}
