//! Column generation: trees are added, and the setter's mix moved, until the two bounds meet.
//!
//! No step depends on the clock or the threads, so all runs that finish give the same mixes.

use num_traits::{ToPrimitive, Zero};
use numball_core::NEVER;
use numball_core::equilibrium::{Equilibrium, Fraction, Kind, MixedTree, Payoffs};

use super::responder::{Responder, Response};
use super::weights::Weights;
use crate::error::Error;
use crate::games::tableau::Tableau;
use crate::games::{HEURISTICS, likeliest_first};
use crate::monitor::{Monitor, Timed};
use crate::question::Strategy;

/// The most rounds of heuristics before the first exact search.
const CHEAP_ROUNDS: usize = 12;

/// With more kinds than this, the program's weights swing too far to be followed directly.
const FEW_KINDS: usize = 8;

/// Whole weights up to this are tried before the program's own.
const SMALL_WEIGHT: u64 = 24;

pub(super) struct Rounds<'a> {
    responder: &'a Responder<'a>,
    sizes: Vec<u64>,
    /// The trees, in the tableau's order.
    responses: Vec<Response>,
    tableau: Tableau,
    /// The setter's best mix so far, and what it is proved to get.
    weights: Weights,
    lower: Fraction,
    /// What even weights get, by a hasty search. It counts only if the run is stopped.
    hasty_lower: Fraction,
}

impl<'a> Rounds<'a> {
    /// Finds a first tree and a first bound, so that there is an answer whenever the run stops.
    pub fn start(responder: &'a Responder<'a>) -> Result<Self, Error> {
        let sizes = responder.kinds.sizes();
        let weights = Weights::even(sizes.len());
        let solver = responder.solver(&weights)?;
        let hasty = responder.first_bound(&solver)?;
        let hasty_lower = hasty.bound(&weights, &sizes);
        let first = match responder.monitor.must_end() {
            true => hasty,
            false => match responder.respond(&solver, HEURISTICS[0]) {
                Err(Error::Stopped | Error::TooDeep { .. }) => hasty,
                first => first?,
            },
        };
        let tableau = Tableau::new(&sizes, &first.totals);
        let (responses, lower) = (vec![first], Fraction::zero());
        Ok(Self { responder, sizes, responses, tableau, weights, lower, hasty_lower })
    }

    pub fn run(mut self) -> Result<(Equilibrium, Payoffs), Error> {
        Error::unless_stopped(self.improve())?;
        self.finish()
    }

    fn improve(&mut self) -> Result<(), Error> {
        let mut weights = self.weights.clone();
        for _ in 0..CHEAP_ROUNDS {
            if !self.try_heuristics(&weights)? || self.is_over() {
                break;
            }
            weights = self.weights.nudged(&self.target(), &self.sizes);
        }
        // Even weights are the cheapest to answer, and seldom far from the setter's best.
        let mut is_gaining = self.try_search(self.weights.clone())?;
        while !self.is_over() {
            let target = self.target();
            if is_gaining && self.sizes.len() > FEW_KINDS {
                is_gaining = self.try_search(self.weights.nudged(&target, &self.sizes))?;
            } else if self.try_heuristics(&target)? || self.try_search(target)? {
                is_gaining = true;
            } else {
                // The bounds have met, unless the weights had to be rounded.
                break;
            }
        }
        Ok(())
    }

    fn is_over(&self) -> bool {
        self.lower == self.tableau.value() || self.responder.monitor.must_end()
    }

    /// A best mix against the trees so far. Often there are many, and small weights are then both
    /// easier to read and quicker to answer.
    fn target(&self) -> Weights {
        let exact = self.tableau.weights();
        let mut small = (1..=SMALL_WEIGHT).map(|heaviest| Weights::rounded(&exact, heaviest));
        let value = self.tableau.value();
        small
            .find(|own| own.0.iter().any(|&weight| weight > 0) && self.least(own) == value)
            .unwrap_or_else(|| Weights::nearest(&exact))
    }

    /// What the best of the trees so far takes against `weights`.
    fn least(&self, weights: &Weights) -> Fraction {
        let best = self.responses.iter().map(|own| &own.totals).min_by_key(|own| weights.sum(own));
        weights.average(best.expect("there is a first tree"), &self.sizes)
    }

    /// Whether a heuristic answers `weights` better than the trees so far.
    fn try_heuristics(&mut self, weights: &Weights) -> Result<bool, Error> {
        if self.is_over() {
            return Ok(false);
        }
        let (responder, mut is_better) = (self.responder, false);
        let solver = responder.solver(weights)?;
        for strategy in HEURISTICS.into_iter().take_while(|_| !responder.monitor.must_end()) {
            match responder.respond(&solver, strategy) {
                Err(Error::TooDeep { .. }) => {}
                response => is_better |= self.offer(response?, weights),
            }
        }
        Ok(is_better)
    }

    /// Proves what `weights` get. Whether their best answer is better than the trees so far.
    fn try_search(&mut self, weights: Weights) -> Result<bool, Error> {
        if self.is_over() {
            return Ok(false);
        }
        let solver = self.responder.solver(&weights)?;
        let response = self.responder.respond(&solver, Strategy::Optimal)?;
        let bound = response.bound(&weights, &self.sizes);
        if bound > self.lower {
            (self.lower, self.weights) = (bound, weights.clone());
        }
        Ok(self.offer(response, &weights))
    }

    /// Keeps a tree that answers `weights` better than those so far, and says if it did.
    fn offer(&mut self, response: Response, weights: &Weights) -> bool {
        let is_better = weights.average(&response.totals, &self.sizes) < self.least(weights);
        if is_better {
            self.tableau.add(&response.totals);
            self.tableau.optimise(&|| Timed::grace(self.responder.monitor).must_end());
            self.responses.push(response);
        }
        let near = |exact: &Fraction| exact.to_f64().unwrap_or_default();
        let lower = near(&self.lower).max(near(&self.hasty_lower));
        self.responder.monitor.game_value(lower, near(&self.tableau.value()));
        is_better
    }

    fn finish(mut self) -> Result<(Equilibrium, Payoffs), Error> {
        if self.hasty_lower > self.lower {
            (self.weights, self.lower) = (Weights::even(self.sizes.len()), self.hasty_lower);
        }
        let Responder { rules, kinds, .. } = *self.responder;
        let all = self.weights.sum(&self.sizes);
        let setter = kinds.members.iter().zip(&self.weights.0).map(|(secrets, weight)| {
            let size = secrets.len() as u64;
            Kind {
                example: secrets[0],
                secrets: size,
                probability: Fraction::new((size * weight).into(), all.clone()),
            }
        });
        let mut responses = Vec::from_iter(self.responses.into_iter().map(Some));
        let mixed = |(number, probability): (usize, _)| {
            let Response { tree, totals, worst, .. } = responses[number].take()?;
            Some((MixedTree { tree, probability }, (totals, worst)))
        };
        let (guesser, replays): (_, Vec<_>) =
            likeliest_first(self.tableau.mix().collect()).filter_map(mixed).unzip();
        let found = Equilibrium {
            rules: rules.clone(),
            symmetries: kinds.symmetries.clone(),
            setter: setter.collect(),
            guesser,
            lower: self.lower,
            upper: self.tableau.value(),
        };
        let payoffs = found.payoffs(&replays, NEVER)?;
        Ok((found, payoffs))
    }
}
