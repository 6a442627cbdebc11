//! The branches of a tree for a game with lies, costs, several boards or uncertain replies.
//!
//! A *case* is one way to choose the secrets, and may be in many branches. It counts with the worst
//! game that it can have if no further lie is told.

use std::sync::Arc;

use numball_core::{Board, Costs, Knowledge, NEVER, Referee, Rules, Tree};
use numball_formats::saved::Saved;

use super::branches::{Branches, Figures, Role, code};

const REPLAYED: &str = "the replay has worked out the same replies";

/// Adds the figures of each node, before those of its subtrees, and the histogram.
pub fn add_figures(saved: &Saved, branches: &mut Branches) {
    let Saved { rules, clues, tree, lies, .. } = saved;
    let referee = Referee::new(rules, *lies, NEVER);
    let mut start = referee.start(clues).expect(REPLAYED);
    for board in &mut start.boards {
        Arc::make_mut(&mut board.candidates).sort_unstable();
    }
    let mut walk = Walk { rules, referee, start: &start, branches };
    for game in walk.visit(tree, &start, Game::default()).1 {
        branches.count_game(game.guesses);
    }
}

/// What one game takes, or the most that any of several do.
#[derive(Clone, Copy, Default)]
struct Game {
    guesses: u16,
    cost: u64,
}

impl Game {
    fn raise(&mut self, other: Self) {
        *self = Self { guesses: self.guesses.max(other.guesses), cost: self.cost.max(other.cost) };
    }
}

struct Walk<'a, 'b> {
    rules: &'a Rules,
    referee: Referee<'a>,
    start: &'a Knowledge,
    branches: &'a mut Branches<'b>,
}

impl Walk<'_, '_> {
    /// Returns the worst of all games through `node`, and the game of each case.
    fn visit(&mut self, node: &Tree, at: &Knowledge, mut so_far: Game) -> (Game, Vec<Game>) {
        let (index, role) = (self.branches.figures.len(), role(node, at));
        let is_ending = role == Role::Known && self.is_truthful(at);
        let secrets = at.count() as u32;
        let figures = Figures { role, is_ending, secrets, worst: 0, total: 0, weight: 0 };
        self.branches.figures.push(figures);
        self.branches.costs.extend(self.rules.has_costs().then_some(Costs { total: 0, worst: 0 }));

        if let Some(guess) = node.guess() {
            so_far =
                Game { guesses: so_far.guesses + 1, cost: so_far.cost + self.rules.cost(&guess) };
        }
        // A case that no branch has ends here.
        let (mut worst, mut games) = (so_far, vec![so_far; secrets as usize]);
        if !node.replies().is_empty() {
            let outcomes = self.referee.outcomes(at, &code(node)).expect(REPLAYED);
            for &(reply, ref next) in node.replies() {
                let after = outcomes.after(reply);
                let (worst_below, below) = self.visit(next, &after, so_far);
                worst.raise(worst_below);
                for (place, game) in places(at, &after).into_iter().zip(below) {
                    place.into_iter().for_each(|place| games[place].raise(game));
                }
            }
        }

        let weights = self.weights(at);
        let sum = |of: fn(&Game) -> u64| {
            games.iter().zip(&weights).map(|(game, weight)| of(game) * weight).sum()
        };
        let (total, weight) = (sum(|own| own.guesses.into()), sum(|_| 1));
        self.branches.figures[index] = Figures { worst: worst.guesses, total, weight, ..figures };
        if let Some(costs) = self.branches.costs.get_mut(index) {
            *costs = Costs { total: sum(|own| own.cost), worst: worst.cost };
        }
        (worst, games)
    }

    /// Whether the one secret that is left has been told no lie since the start.
    fn is_truthful(&self, at: &Knowledge) -> bool {
        self.start.boards[0].candidates.binary_search(&at.boards[0].candidates[0]).is_ok()
    }

    /// The weight of each case. A board that a clue has hit has no part in it.
    fn weights(&self, at: &Knowledge) -> Vec<u64> {
        let boards = at.boards.iter().zip(&self.start.boards).filter(|(_, first)| !first.is_hit);
        boards.fold(vec![1], |cases, (board, _)| {
            let own = board.candidates.iter().map(|(secret, _)| self.rules.weight(secret));
            let longer = |case: u64| own.clone().map(move |own| case.saturating_mul(own));
            cases.into_iter().flat_map(longer).collect()
        })
    }
}

fn role(node: &Tree, at: &Knowledge) -> Role {
    let Some(guess) = node.guess() else { return Role::Known };
    let may_hit =
        |board: &Board| board.candidates.binary_search_by_key(&guess, |own| own.0).is_ok();
    let mut open = at.boards.iter().filter(|board| !board.is_hit);
    match (open.clone().any(may_hit), open.all(may_hit)) {
        (false, _) => Role::Probe,
        (true, false) => Role::Partial,
        (true, true) => Role::Candidate,
    }
}

/// For each case `after` a reply, its place among those `before`, unless the reply is a lie about it.
fn places(before: &Knowledge, after: &Knowledge) -> Vec<Option<usize>> {
    before.boards.iter().zip(&after.boards).fold(vec![Some(0)], |cases, (before, after)| {
        let (all, left) = (&before.candidates, &after.candidates);
        let own = Vec::from_iter(left.iter().map(|own| all.binary_search(own).ok()));
        let longer =
            |case: Option<usize>| own.iter().map(move |&own| Some(case? * all.len() + own?));
        cases.into_iter().flat_map(longer).collect()
    })
}
