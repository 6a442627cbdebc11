//! The best first guesses after the best, each by its exact value.

use super::{Aim, Task};
use crate::control::Stopped;
use crate::game::Id;
use crate::search::{Cost, INFEASIBLE, Prices, Search};
use crate::symmetry::Orbits;

impl Task<'_> {
    /// Adds guesses to `ranking`, which holds the best one, until it has `top`. Each comes with
    /// the prices under which it is best played. `depth` is that of the best tree.
    pub fn runners_up(
        &self,
        aim: &Aim,
        mut depth: u32,
        top: usize,
        ranking: &mut Vec<(Id, Prices)>,
    ) -> Result<(), Stopped> {
        // Where depth comes first, those of each depth rank before all deeper ones.
        while ranking.len() < top {
            let prices = aim.prices(depth);
            let ranked: Vec<Id> = ranking.iter().map(|(guess, _)| *guess).collect();
            let found = self.best_others(&prices, &ranked, top - ranking.len())?;
            ranking.extend(found.into_iter().map(|(_, guess)| (guess, prices.clone())));
            let deepest = aim.cap.unwrap_or(self.setting.game.secrets.len() as u32);
            if !aim.is_depth_first() || depth >= deepest || self.all_are_ranked(ranking.len())? {
                break;
            }
            depth += 1;
        }
        Ok(())
    }

    fn all_are_ranked(&self, ranked: usize) -> Result<bool, Stopped> {
        let prices = Prices::total(None);
        let options =
            Search::new(self.setting, &prices).options(self.setting.game.root(), INFEASIBLE)?;
        Ok(options.is_none_or(|options| options.distinct().nth(ranked).is_none()))
    }

    /// The `wanted` cheapest guesses that are like none of `ranked`.
    fn best_others(
        &self,
        prices: &Prices,
        ranked: &[Id],
        wanted: usize,
    ) -> Result<Vec<(Cost, Id)>, Stopped> {
        let (mut search, game) = (Search::new(self.setting, prices), self.setting.game);
        let Some(options) = search.options(game.root(), INFEASIBLE)? else { return Ok(Vec::new()) };
        let mut orbits = Orbits::new(game, game.root());
        let mut is_new =
            |guess| orbits.as_mut().map_or(!ranked.contains(&guess), |o| o.is_new(guess));
        ranked.iter().for_each(|&guess| _ = is_new(guess));
        let mut best: Vec<(Cost, Id)> = Vec::new();
        for guess in options.filter(|&guess| is_new(guess)) {
            let limit = best.get(wanted - 1).map_or(INFEASIBLE, |&(cost, _)| cost);
            let cost = search.solve_guess(game.root(), guess, limit)?.cost();
            if cost < limit {
                best.insert(best.partition_point(|&(other, _)| other <= cost), (cost, guess));
                best.truncate(wanted);
            }
        }
        Ok(best)
    }
}
