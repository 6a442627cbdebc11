//! A position of a game with lies.

use numball_core::{Board, Tree};

use crate::engine::{Id, NumberedGame, Weights};
use crate::instance::Instance;

/// The candidates, and the lies that the setter has left for each.
#[derive(Clone)]
pub(in crate::games::general) struct State {
    /// In rising order.
    pub set: Vec<Id>,
    pub lies: Vec<u32>,
}

impl State {
    /// With more lies than a tree has guesses, any tree for two candidates is too deep.
    pub fn of(instance: &Instance, board: &Board) -> Self {
        let number = |(secret, lies): &(_, usize)| {
            Some((instance.id(secret)?, Tree::MAX_DEPTH.min(*lies) as u32))
        };
        let (set, lies) = board.candidates.iter().filter_map(number).unzip();
        Self { set, lies }
    }

    pub fn members(&self) -> impl Iterator<Item = (Id, u32)> + '_ {
        self.set.iter().copied().zip(self.lies.iter().copied())
    }

    /// The position after a reply that is true for the candidates in `part`, which is in order.
    pub fn after(&self, part: &[Id]) -> Self {
        let mut part = part.iter().peekable();
        let left = |(secret, lies): (Id, u32)| {
            let is_lie = part.next_if_eq(&&secret).is_none();
            Some((secret, lies.checked_sub(is_lie.into())?))
        };
        let (set, lies) = self.members().filter_map(left).unzip();
        Self { set, lies }
    }

    /// The positions after the replies to `guess` that are true for some candidate. Any other reply
    /// leads to a position that each of these contains, and so is no harder.
    pub fn branches(&self, game: &NumberedGame, guess: Id) -> Vec<Self> {
        let mut splitter = game.backend.splitter(&self.set);
        splitter.split(guess);
        let hit = splitter.is_hit().then(|| self.after(&[guess]));
        splitter.parts().map(|part| self.after(part)).chain(hit).collect()
    }

    /// The candidates with `lies` left, or more.
    pub fn layer(&self, lies: u32) -> Vec<Id> {
        self.members().filter(|&(_, own)| own >= lies).map(|(secret, _)| secret).collect()
    }

    /// The two greatest numbers of lies left, the greater first.
    pub fn most_lies(&self) -> (u32, u32) {
        self.lies.iter().fold((0, 0), |(most, next), &own| (most.max(own), next.max(most.min(own))))
    }

    /// The guesses that the two candidates with the most lies need. A reply that is true for one of
    /// them costs only the other a lie, and the setter may choose which.
    pub fn pair_bound(&self) -> u32 {
        let (most, next) = self.most_lies();
        if self.set.len() < 2 { 0 } else { most + next + 1 }
    }

    /// So many guesses are enough: after one that splits the candidates, any reply costs one of them
    /// a lie or rules it out, and the last candidate is never ruled out.
    pub fn enough(&self) -> u64 {
        self.lies.iter().map(|&lies| u64::from(lies) + 1).sum::<u64>() - 1
    }

    /// The lies as weights, so that keys and orbits keep them apart.
    pub fn weights(&self) -> Weights {
        let mut weights = vec![0; self.set.last().map_or(0, |&last| last as usize + 1)];
        self.members().for_each(|(secret, lies)| weights[secret as usize] = u64::from(lies) + 1);
        Weights::new(weights)
    }
}
