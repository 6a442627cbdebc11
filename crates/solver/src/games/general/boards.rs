//! Several secrets, each on a board of its own. `docs/boards.md` says why the bounds hold.
//!
//! All boards get the same guesses, so two of them have the same candidates or none in common.

use std::cmp::Reverse;
use std::sync::Arc;

use numball_core::Reply;

use super::advice::Set;
use super::basis::Basis;
use super::kind::{Branches, Kind, Outcome, Shortlist, View};
use super::span::Span;
use super::tools::Tools;
use crate::engine::{Cost, Digest, INFEASIBLE, Id, Stopped, Weights};
use crate::error::Error;
use crate::question::Strategy;

pub(super) struct Boards<'a>(pub Basis<'a>);

/// The candidates of a board, with the figures that each position asks of them.
pub(super) struct Cell {
    set: Vec<Id>,
    weight: u64,
    digest: Digest,
    /// See [`Counting::waiting`](super::counting::Counting::waiting).
    waiting: Vec<u64>,
}

/// For each board its cell, or `None` once it is hit. Some board is not.
pub(super) type State = Vec<Option<Arc<Cell>>>;

/// The different cells, each with the number of its boards.
fn cells(at: &State) -> impl Iterator<Item = (&Cell, u32)> + Clone {
    let open = || at.iter().flatten().map(|cell| &**cell);
    open().enumerate().filter_map(move |(place, cell)| {
        let is_twin = |other: &Cell| other.set[0] == cell.set[0];
        let is_first = !open().take(place).any(is_twin);
        is_first.then(|| (cell, open().filter(|other| is_twin(other)).count() as u32))
    })
}

/// The weight of all boards but those of `cell`, of which `kept` count too.
fn weight_beside(at: &State, cell: &Cell, kept: u32) -> u64 {
    let others = at.iter().flatten().filter(|other| other.set[0] != cell.set[0]);
    others.map(|other| other.weight).product::<u64>() * cell.weight.pow(kept)
}

/// Different cells are hit by different guesses. So if k of them each take n guesses, the last one
/// takes n + k - 1.
fn longest_of(mut each: Vec<Cost>) -> Cost {
    each.sort_unstable_by_key(|&own| Reverse(own));
    each.into_iter().zip(0..).map(|(own, others)| own + others).max().unwrap_or(0)
}

/// For the same reason, the last of k cells takes (k - 1) / 2 guesses more than they do on average.
/// `each` has the total of each cell, over all ways to choose the secrets, which have this `weight`.
fn total_of(mut each: Vec<Cost>, weight: u64) -> Cost {
    each.sort_unstable_by_key(|&own| Reverse(own));
    let (mut sum, mut best) = (0, 0);
    for (own, others) in each.into_iter().zip(0u128..) {
        sum += u128::from(own) + others * u128::from(weight);
        best = best.max(sum.div_ceil(others + 1));
    }
    best as Cost
}

impl Boards<'_> {
    pub fn cell(&self, set: &[Id]) -> Arc<Cell> {
        let weights = &self.0.game().weights;
        let digest = Digest::of_words(0, Digest::of_set(weights, set).0);
        let waiting = self.0.counting.waiting(set, weights).collect();
        Arc::new(Cell { set: set.to_vec(), weight: weights.sum(set), digest, waiting })
    }

    /// Every way for the boards to answer, but for the one that ends the game. Each has the weight
    /// of the secrets that it hits.
    fn answers(&self, at: &State, guess: Id) -> Vec<Outcome<State>> {
        let game = self.0.game();
        let split = |cell: &Cell| {
            let mut splitter = game.backend.splitter(&cell.set);
            splitter.split(guess);
            let hit = splitter.is_hit().then_some(None);
            Vec::from_iter(splitter.parts().map(|part| Some(self.cell(part))).chain(hit))
        };
        let splits = Vec::from_iter(cells(at).map(|(cell, _)| (cell.set[0], split(cell))));
        let mut answers = vec![Outcome::once(at.clone())];
        for (board, cell) in at.iter().enumerate() {
            let Some(own) =
                splits.iter().find(|own| Some(own.0) == cell.as_ref().map(|cell| cell.set[0]))
            else {
                continue;
            };
            let mut longer = Vec::with_capacity(answers.len() * own.1.len());
            for (answer, part) in
                answers.iter().flat_map(|answer| own.1.iter().map(move |part| (answer, part)))
            {
                let mut state = answer.state.clone();
                state[board].clone_from(part);
                let hit = if part.is_none() { game.weights.of(guess) } else { 1 };
                longer.push(Outcome { state, times: answer.times * hit });
            }
            answers = longer;
        }
        answers.retain(|answer| answer.state.iter().any(Option::is_some));
        answers
    }

    /// Each different secret takes a guess of its own, and so does each miss before the first hit.
    fn total_by_hits(&self, at: &State) -> Cost {
        let (weights, all) = (&self.0.game().weights, self.weight(at));
        let (mut hits, mut likeliest) = (0, 0);
        for (cell, boards) in cells(at) {
            let beside = weight_beside(at, cell, 0);
            let with = |secret: &Id| {
                beside * (cell.weight.pow(boards) - (cell.weight - weights.of(*secret)).pow(boards))
            };
            if weights.are_even() {
                hits += cell.set.len() as u64 * with(&cell.set[0]);
                likeliest = likeliest.max(with(&cell.set[0]));
            } else {
                hits += cell.set.iter().map(with).sum::<u64>();
                likeliest = cell.set.iter().map(with).fold(likeliest, u64::max);
            }
        }
        let unhit = |turn: usize| {
            let hit = cells(at).map(|(cell, boards)| {
                let finished = cell.weight - cell.waiting.get(turn).unwrap_or(&0);
                u64::from(boards) * finished * weight_beside(at, cell, boards - 1)
            });
            all.checked_sub(hit.sum()).filter(|&unhit| unhit > 0)
        };
        hits + (all - likeliest) + (1..).map_while(unhit).sum::<u64>()
    }

    /// The one board that is open, if the others are hit.
    fn last(at: &State) -> Option<&Cell> {
        let mut open = at.iter().flatten();
        open.next().filter(|_| open.next().is_none()).map(|cell| &**cell)
    }
}

impl Kind for Boards<'_> {
    type State = State;

    fn known(&self, _: &State) -> Option<Id> {
        None
    }

    fn size(&self, at: &State) -> u64 {
        at.iter().flatten().map(|cell| cell.set.len() as u64).sum()
    }

    fn weight(&self, at: &State) -> u64 {
        at.iter().flatten().map(|cell| cell.weight).product()
    }

    fn to_hit<'a>(&self, at: &'a State) -> &'a [Id] {
        Self::last(at).map_or(&[], |cell| &cell.set)
    }

    fn sets<'a>(&self, at: &'a State) -> Vec<Set<'a>> {
        cells(at).map(|(cell, boards)| Set { candidates: &cell.set, boards }).collect()
    }

    fn digest(&self, at: &State) -> Digest {
        at.iter().flatten().fold(Digest::default(), |sum, cell| sum + cell.digest)
    }

    /// A secret is marked with its weight, its cell, and the number of that cell's boards.
    fn view<'a>(&self, at: &'a State) -> View<'a> {
        let mut cells = Vec::from_iter(cells(at));
        cells.sort_by_key(|&(cell, boards)| (cell.set.len(), boards));
        let mut set = Vec::from_iter(cells.iter().flat_map(|own| &own.0.set).copied());
        set.sort_unstable();
        let mut marks = vec![0; set[set.len() - 1] as usize + 1];
        for ((cell, boards), rank) in cells.into_iter().zip(0..) {
            for &secret in &cell.set {
                let weight = self.0.game().weights.of(secret);
                marks[secret as usize] = weight << 16 | rank << 8 | u64::from(boards);
            }
        }
        View { set: set.into(), marks: Weights::new(marks), allowed: None }
    }

    fn longest(&self, at: &State) -> Span {
        let sizes = cells(at).map(|(cell, boards)| (cell.set.len(), boards as usize));
        let different = sizes.clone().map(|(size, boards)| size.min(boards) as Cost).sum();
        let each = sizes.clone().map(|(size, _)| self.0.counting.longest(size).into());
        let high = sizes.map(|(size, _)| size as Cost).sum();
        Span { low: longest_of(each.collect()).max(different), high }
    }

    fn total(&self, at: &State) -> Cost {
        let each = cells(at).map(|(cell, boards)| {
            (cell.weight + cell.waiting.iter().sum::<u64>()) * weight_beside(at, cell, boards - 1)
        });
        total_of(each.collect(), self.weight(at)).max(self.total_by_hits(at))
    }

    fn look_up_longest(&self, at: &State, most: u32, tools: &mut Tools) -> Result<Span, Stopped> {
        let mut alone = |cell: &Cell| {
            tools.longest(&cell.set, None, (self.0.counting.longest(cell.set.len()), most))
        };
        if let Some(cell) = Self::last(at) {
            return alone(cell);
        }
        let each = cells(at).map(|(cell, _)| Ok(alone(cell)?.low));
        Ok(Span::at_least(longest_of(each.collect::<Result<_, _>>()?)))
    }

    fn look_up_total(
        &self,
        at: &State,
        left: Option<u32>,
        tools: &mut Tools,
    ) -> Result<Span, Stopped> {
        if let Some(cell) = Self::last(at) {
            return tools.total(&cell.set, None, left);
        }
        let mut each = Vec::new();
        for (cell, boards) in cells(at) {
            match tools.total(&cell.set, None, left)?.low {
                INFEASIBLE => return Ok(Span::at_least(INFEASIBLE)),
                alone => each.push(alone * weight_beside(at, cell, boards - 1)),
            }
        }
        Ok(Span::at_least(total_of(each, self.weight(at))))
    }

    /// A secret that is known must be guessed in every game, and what it tells is best known early.
    fn shortlist(&self, at: &State, _: u32, _: &mut Tools) -> Result<Shortlist, Stopped> {
        let known = at.iter().flatten().find(|cell| cell.set.len() == 1);
        Ok(known.map_or(Shortlist::Any, |cell| Shortlist::Only(cell.set.clone())))
    }

    /// Answers that differ only in the order of the boards count as one.
    fn outcomes(&self, at: &State, guess: Id) -> Vec<Outcome<State>> {
        let mut outcomes = self.answers(at, guess);
        if cells(at).any(|(_, boards)| boards > 1) {
            outcomes.sort_by_cached_key(|own| self.digest(&own.state));
            outcomes.dedup_by(|own, kept| {
                let is_same = self.digest(&own.state) == self.digest(&kept.state);
                kept.times += if is_same { own.times } else { 0 };
                is_same
            });
        }
        outcomes
    }

    fn branches(&self, at: &State, guess: Id) -> Result<Branches<State>, Error> {
        let named = |Outcome { state, .. }: Outcome<State>| {
            let reply = |(before, after): (&Option<_>, &Option<Arc<Cell>>)| match after {
                Some(cell) => Some(self.0.instance.reply(cell.set[0], guess)),
                None => before.as_ref().map(|_| Reply::Hit),
            };
            (vec![Reply::of_boards(&Vec::from_iter(at.iter().zip(&state).map(reply)))], state)
        };
        Ok(self.answers(at, guess).into_iter().map(named).collect())
    }

    fn choose(&self, strategy: Strategy, at: &State) -> Result<Id, Error> {
        self.0.choose(strategy, &self.sets(at), &self.0.costs.rising)
    }

    fn hasty_guess(&self, at: &State) -> Result<Id, Error> {
        let smallest = at.iter().flatten().min_by_key(|cell| cell.set.len());
        self.0.hasty_guess(&smallest.expect("some board is open").set)
    }
}
