//! The candidates, sorted by the replies that some guesses get.

use std::cmp::Reverse;

use super::part_counter::PartCounter;
use crate::engine::{Id, Stopped};

/// A class holds the candidates that give the same reply to each guess so far.
#[derive(Clone)]
pub(super) struct Classes {
    /// How many candidates have a class to themselves.
    pub alone: usize,
    /// The other classes, largest first, each in rising order.
    pub shared: Vec<Vec<Id>>,
}

impl Classes {
    /// Before any guess. There is at least one candidate.
    pub fn of(candidates: &[Id]) -> Self {
        match candidates {
            [_] => Self { alone: 1, shared: Vec::new() },
            _ => Self { alone: 0, shared: vec![candidates.to_vec()] },
        }
    }

    pub fn count(&self) -> usize {
        self.alone + self.shared.len()
    }

    /// Whether each candidate has a class to itself.
    pub fn are_separated(&self) -> bool {
        self.shared.is_empty()
    }

    /// How many pairs of candidates share a class.
    pub fn pair_count(&self) -> u64 {
        self.shared.iter().map(|class| class.len() as u64).map(|size| size * (size - 1) / 2).sum()
    }

    /// Those pairs, each in rising order.
    pub fn pairs(&self) -> impl Iterator<Item = [Id; 2]> {
        self.shared.iter().flat_map(|class| {
            (1..class.len())
                .flat_map(move |at| class[..at].iter().map(move |&low| [low, class[at]]))
        })
    }

    /// The classes after one more guess.
    pub fn after(&self, guess: Id, counter: &mut PartCounter) -> Self {
        let mut next = Self { alone: self.alone, shared: Vec::new() };
        for class in &self.shared {
            let mut splitter = counter.splitter(class);
            let parts = splitter.split(guess).len();
            let before = next.shared.len();
            if parts + usize::from(splitter.is_hit()) < class.len() {
                next.shared.extend(splitter.parts().filter(|own| own.len() > 1).map(Vec::from));
            }
            next.alone += parts + usize::from(splitter.is_hit()) - (next.shared.len() - before);
        }
        next.shared.sort_by_cached_key(|class| Reverse(class.len()));
        next
    }

    /// The classes after several more guesses.
    pub fn after_all(
        self,
        guesses: impl IntoIterator<Item = Id>,
        counter: &mut PartCounter,
    ) -> Result<Self, Stopped> {
        guesses.into_iter().try_fold(self, |classes, guess| {
            counter.control.check(0).map(|()| classes.after(guess, counter))
        })
    }
}

/// Some guesses, and how many classes they make.
#[derive(Clone)]
pub(super) struct Found {
    pub guesses: Vec<Id>,
    pub classes: usize,
}
