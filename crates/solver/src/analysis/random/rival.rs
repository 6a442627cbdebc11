//! The random player as the rival of a race.

use std::time::Duration;

use super::Sample;
use crate::analysis::Compare;
use crate::anytime::Aim;
use crate::host::SMALL;
use crate::monitor::Monitor;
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
    pub fn random_rival(&self, monitor: &dyn Monitor) -> (Vec<u64>, Option<Sample>) {
        self.random_rival_within(None, monitor)
    }

    /// As [`random_rival`](Self::random_rival), in about half of a time limit. The rival of a small
    /// game does not depend on that. It is for numball's own front ends: no part of the API.
    #[doc(hidden)]
    pub fn random_rival_within(
        &self,
        time_limit: Option<Duration>,
        monitor: &dyn Monitor,
    ) -> (Vec<u64>, Option<Sample>) {
        let time = time_limit.filter(|_| self.candidates() > SMALL).map(|all| all / 2);
        let games = GAMES.min(Aim::most_rival_games(&self.instance.game));
        let play = self.play_randomly(Compare::default().seed, time, monitor);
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
