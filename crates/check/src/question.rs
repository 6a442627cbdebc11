//! What the claim asks, in one form for all objectives: each is the least cost under some prices.

use serde::Deserialize;

use crate::Error;
use crate::claim::{Objective, Status, Summary, Ties};
use crate::kernel::{Game, Id, Lengths, Prices, times};
use crate::limits::require;
use crate::names::Names;

/// The two things that the evidence can prove.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Subject {
    Worst,
    Value,
}

/// What the claim needs of a proof: no tree costs less than `cost` under `prices`.
pub(crate) struct Target {
    pub subject: Subject,
    pub prices: Prices,
    pub cost: u64,
    pub words: String,
}

pub(crate) struct Question {
    /// The guesses that every game must begin with.
    pub opening: Vec<Id>,
    /// The prices by which the value is measured.
    prices: Prices,
    /// Where more is better, the value of a tree that costs nothing.
    full_marks: Option<u64>,
}

impl Question {
    pub fn new(game: &Game, names: &Names, summary: &Summary) -> Result<Self, Error> {
        let Summary { objective, max_guesses: cap, worst, .. } = *summary;
        let (rival, weight) = (summary.rival().to_vec(), game.weight(&game.start.set));
        let games: u128 = rival.iter().map(|&games| u128::from(games)).sum();
        require!(
            games.saturating_mul(weight.max(1).into()) < 1 << 61,
            "the rival has too many games"
        );
        require!((objective == Objective::Race) == (games > 0), "a race, and only it, has a rival");
        require!(objective == Objective::Race || summary.ties.is_none(), "only a race has ties");
        require!(objective != Objective::Within || cap.is_some(), "`within` needs `max_guesses`");
        let (prices, full_marks) = match objective {
            Objective::Average => (Prices::new(cap, |_| 1), None),
            Objective::Worst | Objective::Depth => (Prices::new(worst.or(cap), |_| 1), None),
            Objective::Last => {
                let last = worst.or(cap);
                (Prices::new(last, move |depth| (Some(depth + 1) == last).into()), None)
            }
            Objective::Within => {
                (Prices::new(None, move |depth| (Some(depth) == cap).into()), Some(weight))
            }
            // A further guess turns some draws into losses, and some wins into draws.
            Objective::Race => {
                let games_of = move |length: u64| {
                    let index = (length as usize).checked_sub(1);
                    index.and_then(|index| rival.get(index).copied()).unwrap_or(0)
                };
                let draw = match summary.ties {
                    Some(Ties::First) => 2,
                    Some(Ties::Second) => 0,
                    Some(Ties::Split) | None => 1,
                };
                let price = move |depth| draw * games_of(depth) + (2 - draw) * games_of(depth + 1);
                (Prices::new(cap, price), Some(2 * games as u64 * weight))
            }
        };
        let opening = summary.opening().iter().map(|guess| names.guess(guess));
        Ok(Self { opening: opening.collect::<Result<_, _>>()?, prices, full_marks })
    }

    /// Turns a cost into a value, or a value into a cost.
    fn convert(&self, figure: u64) -> u64 {
        self.full_marks.map_or(figure, |full| full.saturating_sub(figure))
    }

    /// Confirms that the summary's figures are those of the tree, or that both lack them.
    pub fn confirm_figures(
        &self,
        game: &Game,
        names: &Names,
        summary: &Summary,
        tree: Option<&Lengths>,
    ) -> Result<(), Error> {
        let games = tree.map(|tree| &tree.games);
        let cost = |price: &dyn Fn(usize) -> u64| {
            let paid = |&(weight, length): &(u64, usize)| {
                (0..length).map(|depth| times(weight, price(depth))).fold(0, u64::saturating_add)
            };
            games.map(|games| games.iter().map(paid).fold(0, u64::saturating_add))
        };
        let worst = games.and_then(|games| games.iter().map(|game| game.1 as u64).max());
        let histogram = games.zip(worst).map(|(games, worst)| {
            let mut counts = vec![0; worst as usize + 1];
            games.iter().for_each(|game| counts[game.1] += 1);
            counts.split_off(1)
        });
        let value = match summary.objective {
            Objective::Depth => worst,
            _ => cost(&|depth| self.prices.at(depth)).map(|cost| self.convert(cost)),
        };
        let first = tree.and_then(|tree| tree.first_guess);
        same("secrets", Some(summary.secrets), Some(game.start.set.len() as u64))?;
        same("worst", summary.worst, worst)?;
        let cap = summary.max_guesses.filter(|_| summary.objective != Objective::Within);
        require!(cap.is_none() || worst <= cap, "a game of the tree is longer than `max_guesses`");
        same("total", summary.total, cost(&|_| 1))?;
        same("value", summary.value, value)?;
        same("histogram", summary.histogram.as_ref(), histogram.as_ref())?;
        let first = first.map(|guess| String::from_iter(&names.words[guess]));
        same("first_guess", summary.first_guess.as_ref(), first.as_ref())?;
        let weight = game.weight(&game.start.set).max(1) as f64;
        let average = summary.total.map(|total| total as f64 / weight);
        let is_close = summary.average.zip(average).is_some_and(|(a, b)| (a - b).abs() < 1e-9);
        same("average", if is_close { average } else { summary.average }, average)
    }

    /// What must be proved for the summary's status and bounds to be true. Its other figures are.
    pub fn targets(&self, summary: &Summary) -> Result<Vec<Target>, Error> {
        let Summary { objective, status, worst, value, bound, worst_bound, max_guesses, .. } =
            *summary;
        let is_depth_first =
            matches!(objective, Objective::Worst | Objective::Depth | Objective::Last);
        let follows = match status {
            Status::Optimal => {
                value.is_some() && bound == value && (!is_depth_first || worst_bound == worst)
            }
            Status::Bounded => value.is_some(),
            Status::Unknown => value.is_none(),
            Status::Infeasible => {
                objective != Objective::Within && max_guesses.is_some() && worst_bound > max_guesses
            }
        };
        let figures = serde_json::json!({
            "value": value, "bound": bound, "worst": worst, "worst_bound": worst_bound, "max_guesses": max_guesses,
        });
        require!(follows, "the status does not follow from the claim's own figures, {figures}");

        let mut targets = Vec::new();
        if let Some(least @ 1..) = worst_bound {
            let words = format!("every strategy needs {least} guesses for some secret");
            let prices = Prices::new(Some(least - 1), |_| 0);
            targets.push(Target { subject: Subject::Worst, prices, cost: 1, words });
        }
        if objective == Objective::Depth {
            require!(bound <= worst_bound, "under `depth`, `bound` is `worst_bound`");
        } else if let Some(bound) = bound {
            let words = format!("no strategy has a better value than {bound}");
            let (prices, cost) = (self.prices.clone(), self.convert(bound));
            targets.push(Target { subject: Subject::Value, prices, cost, words });
        }
        Ok(targets)
    }
}

fn same<T: PartialEq + serde::Serialize>(key: &str, claimed: T, found: T) -> Result<(), Error> {
    let json = |figure: &T| serde_json::to_string(figure).unwrap_or_default();
    let (said, true_one) = (json(&claimed), json(&found));
    require!(
        claimed == found,
        "the claim gives `{key}` as {said}, and the replay finds {true_one}"
    );
    Ok(())
}
