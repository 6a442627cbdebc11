//! The two rules that need no lemma: counting, and trying a set's own candidates.
//!
//! A tree that branches only so much can finish only so many secrets early. The branching is
//! measured at one position. It holds for all that follow from there, as their candidates and their
//! allowed guesses are subsets.

use std::borrow::Cow;
use std::cell::OnceCell;

use super::bits::{BLOCK, Bits, FEW, Rows, Sizes};
use super::game::{Game, HIT, Id, Position, sorted};
use super::prices::{Prices, times};

/// Whether a guess hits a candidate, and how many parts it makes beside. A bound for one shape also
/// holds for a guess with fewer parts.
type Shape = (bool, usize);

/// The most candidates whose replies to each other get a table of their own.
pub(super) const MOST_AMONG: usize = 1024;

/// The bounds for one position. A set that is so many `steps` deeper is a subset of its candidates.
pub(super) struct Counting<'a> {
    game: &'a Game,
    prices: &'a Prices,
    at: &'a Position,
    /// For each allowed guess, how many parts it makes.
    parts: Vec<u16>,
    /// The places, among the allowed guesses, of those that hit.
    hitting: Vec<usize>,
    /// The most parts that a candidate makes, and that any guess makes.
    of_candidates: usize,
    of_any: usize,
    /// The weight of each candidate, if all have the same.
    weight: Option<u64>,
    /// If so, the bound for a set of each size, one step deeper and two.
    of_size: [OnceCell<Vec<u64>>; 2],
    /// Perhaps the candidates' replies to each other, and the place of each code among the candidates.
    among: Option<(Bits, Vec<usize>)>,
    /// The candidates' rows, if the game has its bits and every guess is allowed.
    rows: Option<Rows<'a>>,
}

impl<'a> Counting<'a> {
    /// Tries every allowed guess on every candidate.
    pub fn new(game: &'a Game, prices: &'a Prices, at: &'a Position) -> Self {
        let allows_all = at.allowed.len() == game.start.allowed.len();
        let bits = game.bits.as_ref().filter(|_| allows_all);
        let rows = bits.map(|bits| bits.rows(at.set.iter().copied()));
        let mut parts = match &rows {
            Some(rows) => rows.parts(),
            None => game.parts(&at.set, &at.allowed),
        };
        parts.truncate(at.allowed.len());
        let (mut hitting, first) = (Vec::with_capacity(at.set.len()), game.weights[at.set[0]]);
        hitting.extend(at.set.iter().filter_map(|&secret| match allows_all {
            true => game.is_guess(secret).then_some(secret),
            false => at.allowed.binary_search(&secret).ok(),
        }));
        Self {
            game,
            prices,
            at,
            of_candidates: hitting.iter().map(|&place| parts[place]).fold(0, u16::max).into(),
            of_any: parts.iter().copied().fold(0, u16::max).into(),
            parts,
            hitting,
            weight: at.set.iter().all(|&own| game.weights[own] == first).then_some(first),
            of_size: Default::default(),
            among: None,
            rows,
        }
    }

    /// The counting bound of a set, whose first guess has the shape `first` if that is known. The cost
    /// is least when the heaviest secrets finish first.
    fn counted(&self, set: &[Id], steps: usize, first: Option<Shape>) -> u64 {
        // If each part finishes `each` secrets in time, a guess of this shape finishes so many.
        let finished = |(hits, parts): Shape, each: usize| {
            (u64::from(hits) + parts as u64 * each as u64).min(set.len() as u64) as usize
        };
        let at_best = |each| {
            finished((true, self.of_candidates), each).max(finished((false, self.of_any), each))
        };
        if self.game.is_over(set.len()) {
            return 0;
        }
        let (mut cost, mut done, mut left) = (0u64, 0, self.weigh(set));
        let mut each = usize::from(!self.game.must_hit);
        for depth in (self.at.depth + steps..).take(self.at.set.len() + 1) {
            if done == set.len() {
                break;
            }
            cost = cost.saturating_add(times(left, self.prices.at(depth)));
            let best = at_best(each);
            let by_now = first.map_or(best, |shape| finished(shape, each)).max(done);
            (left, done, each) = (left - self.weigh(&set[done..by_now]), by_now, best);
        }
        cost
    }

    fn weigh(&self, set: &[Id]) -> u64 {
        self.weight.map_or_else(|| self.game.weight(set), |each| each * set.len() as u64)
    }

    /// What the whole set pays for its next guess.
    pub fn price(&self, set: &[Id], steps: usize) -> u64 {
        times(self.weigh(set), self.prices.at(self.at.depth + steps))
    }

    /// The allowed guesses for which counting does not show the cost `bound`, in rising order. A guess
    /// that tells nothing is left out, as it can be left out of a tree.
    pub fn open_guesses(&mut self, bound: u64, goes_on: &dyn Fn() -> bool) -> Option<Vec<Id>> {
        // With fewer parts than this, a guess's shape is enough.
        let least_open = |hits: bool, most: usize| {
            let cost = |parts| self.counted(&self.at.set, 0, Some((hits, parts)));
            (0..=most).rfind(|&parts| cost(parts) >= bound).map_or(0, |parts| parts + 1)
        };
        let if_hit = least_open(true, self.of_candidates);
        let if_miss = least_open(false, self.of_any).max(2);
        let hitting = self.hitting.iter().filter(|&&own| usize::from(self.parts[own]) >= if_hit);
        let hitting = sorted(hitting.copied());
        let (mut open, mut sizes) = (Vec::new(), Sizes::default());
        if if_miss > self.of_any {
            open.extend(hitting.iter().map(|&own| self.at.allowed[own]));
            open.retain(|&guess| self.after(&self.at.set, 0, guess) < bound);
            return Some(open);
        }
        hitting.iter().for_each(|&own| self.parts[own] = u16::MAX);
        let (set, mut some) = (&self.at.set[..], [0; BLOCK + 1]);
        let lack = u128::from(bound.saturating_sub(self.price(set, 0)));
        for (block, (guesses, parts)) in
            self.at.allowed.chunks(BLOCK).zip(self.parts.chunks(BLOCK)).enumerate()
        {
            goes_on().then_some(())?;
            // Each guess is written, and only an open one is kept. That is quicker than a branch.
            let mut count = 0;
            for (&guess, &parts) in guesses.iter().zip(parts) {
                some[count] = guess;
                count += usize::from(usize::from(parts) >= if_miss);
            }
            let some = some[..count].iter();
            if let Some(rows) = self.rows.as_ref().filter(|_| count > 8)
                && let Some(costs) = self.of_size(1)
            {
                rows.sizes(block, &mut sizes);
                open.extend(some.filter(|&&guess| sizes.cost(guess, costs) < lack));
            } else {
                open.extend(some.filter(|&&guess| self.after(set, 0, guess) < bound));
            }
        }
        Some(open)
    }

    /// The counting bound of a set whose first guess is not known. It is one or two steps deeper.
    pub fn of_part(&self, part: &[Id], steps: usize) -> u64 {
        self.of_size(steps)
            .map_or_else(|| self.counted(part, steps, None), |costs| costs[part.len()])
    }

    fn of_size(&self, steps: usize) -> Option<&[u64]> {
        let cost = |size| self.counted(&self.at.set[..size], steps, None);
        let costs = || (0..=self.at.set.len()).map(cost).collect();
        self.weight.map(|_| &self.of_size[steps - 1].get_or_init(costs)[..])
    }

    /// A bound for the set if this guess comes next: its price, and the counting bound of each part.
    fn after(&self, set: &[Id], steps: usize, guess: Id) -> u64 {
        let (game, price) = (self.game, self.price(set, steps));
        if let Some(costs) = self.of_size(steps + 1).filter(|_| game.replies <= FEW) {
            let mut sizes = [0u32; FEW];
            set.iter().for_each(|&own| sizes[usize::from(game.reply(own, guess)) % FEW] += 1);
            let parts = sizes[1..game.replies].iter().map(|&size| costs[size as usize]);
            return parts.fold(price, u64::saturating_add);
        }
        let split = game.split(set, guess);
        split
            .parts()
            .map(|(_, part)| self.of_part(part, steps + 1))
            .fold(price, u64::saturating_add)
    }

    /// Saves time if the parts of so many guesses are to be tried [`by_candidates`](Self::by_candidates).
    pub fn prepare(&mut self, guesses: usize) {
        let (game, set) = (self.game, &self.at.set);
        if guesses >= 16 && set.len() <= MOST_AMONG && game.replies <= FEW {
            // The column of a secret that is no guess is never read.
            let mut cells = Vec::new();
            let rows = set.iter().map(|&secret| {
                let row = &game.rows[secret][..];
                cells.clear();
                cells.extend(set.iter().map(|&own| *row.get(own).unwrap_or(&HIT)));
                Bits::row(&cells, game.replies)
            });
            let mut places = vec![0; game.rows.len()];
            set.iter().enumerate().for_each(|(place, &secret)| places[secret] = place);
            self.among = Some((Bits::new(rows.collect(), game.replies), places));
        }
    }

    /// A better bound for one part. Its first guess is one of its candidates, or else hits none.
    pub fn by_candidates(&self, part: &[Id]) -> u64 {
        let (game, mut guesses) = (self.game, Cow::from(part));
        if !game.must_hit {
            guesses.to_mut().retain(|&own| game.is_guess(own));
        }
        let parts = match &self.among {
            Some((bits, places)) => {
                let all = bits.rows(part.iter().map(|&own| places[own])).parts();
                guesses.iter().map(|&own| all[places[own]]).collect()
            }
            None => game.parts(part, &guesses),
        };
        let mut least = self.counted(part, 1, Some((false, self.of_any)));
        // The candidates with the most parts come first, until their shape rules out the rest.
        let mut next = parts.iter().copied().max();
        while let Some(most) = next {
            let by_shape = self.counted(part, 1, Some((true, most.into())));
            // If two guesses can finish even the largest part, the sizes add nothing to the shape.
            let is_small = part.len() <= usize::from(most) + 1 + self.of_candidates;
            if least <= by_shape || (is_small && game.must_hit && self.weight.is_some()) {
                return least.min(by_shape);
            }
            for (&guess, _) in guesses.iter().zip(&parts).filter(|(_, own)| **own == most) {
                least = least.min(self.after(part, 1, guess));
                if least <= by_shape {
                    return least;
                }
            }
            next = parts.iter().copied().filter(|&own| own < most).max();
        }
        least
    }
}
