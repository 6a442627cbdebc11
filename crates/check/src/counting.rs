//! The two rules that need no lemma: counting, and trying a set's own candidates.
//!
//! A tree that branches only so much can finish only so many secrets early. The branching is
//! measured at one position. It holds for all that follow from there, as their candidates and their
//! allowed guesses are subsets.

use crate::game::{ClaimedGame, HIT, Id, Reply, Subgame};
use crate::question::{Prices, times};

/// The bounds for the guesses of one position.
pub(crate) struct Counting<'a> {
    game: &'a ClaimedGame,
    prices: &'a Prices,
    at: &'a Subgame,
    /// For each allowed guess, whether it hits a candidate, and how many parts it makes beside.
    pub shapes: Vec<(bool, usize)>,
    /// The most parts that a candidate makes, and that any guess makes.
    of_candidates: usize,
    of_any: usize,
    /// The [`payments`](Self::payments) in a part, and in a part of a part.
    later: [Vec<u64>; 2],
    /// Those in a part whose first guess is none of its candidates.
    after_miss: Vec<u64>,
    /// For each reply, the size and the cost of its part so far; and the replies that were met.
    parts: Vec<(usize, u64)>,
    met: Vec<Reply>,
}

impl<'a> Counting<'a> {
    /// Tries every allowed guess on every candidate.
    pub fn new(game: &'a ClaimedGame, prices: &'a Prices, at: &'a Subgame) -> Self {
        let shapes = shapes(game, at);
        let mut counting = Self {
            game,
            prices,
            at,
            of_candidates: shapes.iter().filter(|own| own.0).map(|own| own.1).max().unwrap_or(0),
            of_any: shapes.iter().map(|own| own.1).max().unwrap_or(0),
            shapes,
            later: Default::default(),
            after_miss: Vec::new(),
            parts: vec![(0, 0); game.labels.len()],
            met: vec![HIT; game.labels.len() + 1],
        };
        counting.later = [1, 2].map(|steps| counting.payments(at.depth + steps, None));
        counting.after_miss = counting.payments(at.depth + 1, Some((false, counting.of_any)));
        counting
    }

    /// For the 1st, 2nd, ... secret that a tree finishes from this depth on, the least sum of prices
    /// that it pays. `first` is the shape of the tree's first guess, if that is known.
    fn payments(&self, depth: usize, first: Option<(bool, usize)>) -> Vec<u64> {
        let secrets = self.at.set.len();
        // If each part finishes `each` secrets in time, a guess of this shape finishes so many.
        let finished = |(hits, parts): (bool, usize), each: usize| {
            (usize::from(hits) + parts * each).min(secrets)
        };
        let at_best = |each| {
            finished((true, self.of_candidates), each).max(finished((false, self.of_any), each))
        };
        let (mut payments, mut paid, mut each) =
            (Vec::new(), 0u64, usize::from(!self.game.must_hit));
        for depth in depth..=depth + secrets {
            paid = paid.saturating_add(self.prices.at(depth));
            let done = first.map_or(at_best(each), |shape| finished(shape, each));
            payments.resize(done.max(payments.len()), paid);
            each = at_best(each);
            if payments.len() == secrets {
                break;
            }
        }
        payments.resize(secrets, paid);
        payments
    }

    /// The least cost is when the heaviest secrets finish first.
    fn charge(&self, set: &[Id], payments: &[u64]) -> u64 {
        let costs =
            set.iter().zip(payments).map(|(&own, &paid)| times(self.game.weights[own], paid));
        if self.game.is_over(set.len()) { 0 } else { costs.fold(0, u64::saturating_add) }
    }

    /// A bound for the position after any guess of this shape.
    pub fn by_shape(&self, shape: (bool, usize)) -> u64 {
        self.charge(&self.at.set, &self.payments(self.at.depth, Some(shape)))
    }

    /// A bound for the position after this guess: its price, and [`of_part`](Self::of_part) for
    /// each part.
    pub fn by_sizes(&mut self, guess: Id) -> u64 {
        let at = self.at;
        self.after_guess(&at.set, guess, 0)
    }

    /// A bound for one part of a guess.
    pub fn of_part(&self, part: &[Id]) -> u64 {
        self.charge(part, &self.later[0])
    }

    /// A better bound for one part. Its first guess is one of its candidates, or else hits none.
    pub fn by_candidates(&mut self, part: &[Id]) -> u64 {
        let (game, after_miss) = (self.game, self.charge(part, &self.after_miss));
        let candidates = part.iter().filter(|&&own| game.is_guess(own));
        candidates.map(|&guess| self.after_guess(part, guess, 1)).fold(after_miss, u64::min)
    }

    /// A bound for a set that is `steps` guesses deeper than the position, if `guess` comes next.
    fn after_guess(&mut self, set: &[Id], guess: Id, steps: usize) -> u64 {
        let (game, payments) = (self.game, &self.later[steps]);
        let (mut weight, mut met) = (0, 0);
        for &secret in set {
            let reply = game.reply(secret, guess);
            let (size, cost) = &mut self.parts[usize::from(reply)];
            self.met[met] = reply;
            met += usize::from(*size == 0);
            *cost = cost.saturating_add(times(game.weights[secret], payments[*size]));
            *size += 1;
            weight += game.weights[secret];
        }
        let mut sum = times(weight, self.prices.at(self.at.depth + steps));
        for &reply in &self.met[..met] {
            let (size, cost) = std::mem::take(&mut self.parts[usize::from(reply)]);
            sum = sum.saturating_add(if reply == HIT || game.is_over(size) { 0 } else { cost });
        }
        sum
    }
}

/// For each allowed guess, whether it hits a candidate, and how many other replies it gets.
fn shapes(game: &ClaimedGame, at: &Subgame) -> Vec<(bool, usize)> {
    let rows = Vec::from_iter(at.set.iter().map(|&secret| &game.rows[secret][..]));
    let shape = |hits: bool, replies: usize| (hits, replies - usize::from(hits));
    // Most of a check is spent here. Where the replies are few, a bit for each is far quicker.
    if game.labels.len() <= 32 && at.allowed.len() == rows[0].len() {
        let mut met = vec![0u32; at.allowed.len()];
        for row in rows {
            met.iter_mut().zip(row).for_each(|(met, &reply)| *met |= 1 << reply);
        }
        return met
            .iter()
            .map(|met| shape(met >> HIT & 1 == 1, met.count_ones() as usize))
            .collect();
    }
    let mut last_met_by = vec![Id::MAX; game.labels.len()];
    let of_guess = |&guess: &Id| {
        let is_new = |row: &&&[Reply]| {
            std::mem::replace(&mut last_met_by[usize::from(row[guess])], guess) != guess
        };
        let replies = rows.iter().filter(is_new).count();
        shape(last_met_by[usize::from(HIT)] == guess, replies)
    };
    at.allowed.iter().map(of_guess).collect()
}
