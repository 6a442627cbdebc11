//! The best first guesses after the best, each by its exact value.

use super::{Aim, Task};
use crate::control::Stopped;
use crate::game::Id;
use crate::search::{Cost, INFEASIBLE, Prices, Search};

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
        let all = self.openings_besides(&[], &Prices::total(None), INFEASIBLE)?.len();
        // Where depth comes first, those of each depth rank before all deeper ones.
        while ranking.len() < top {
            let prices = aim.prices(depth);
            let ranked: Vec<Id> = ranking.iter().map(|(guess, _)| *guess).collect();
            let found = self.best_others(&prices, &ranked, top - ranking.len())?;
            ranking.extend(found.into_iter().map(|(_, guess)| (guess, prices.clone())));
            let deepest = aim.cap.unwrap_or(self.setting.game.secrets.len() as u32);
            if !aim.is_depth_first() || depth >= deepest || ranking.len() >= all {
                break;
            }
            depth += 1;
        }
        Ok(())
    }

    /// The `wanted` cheapest guesses that are like none of `ranked`.
    fn best_others(
        &self,
        prices: &Prices,
        ranked: &[Id],
        wanted: usize,
    ) -> Result<Vec<(Cost, Id)>, Stopped> {
        let (mut search, game) = (Search::new(self.setting, prices), self.setting.game);
        let mut best: Vec<(Cost, Id)> = Vec::new();
        for guess in self.openings_besides(ranked, prices, INFEASIBLE)? {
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
