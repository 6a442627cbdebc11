//! Between a [`Tree`] of codes and replies, and the engine's [`Moves`].

use std::convert::Infallible;

use numball_core::{Reply, Tree};

use super::numbering::Instance;
use crate::engine::{Branch, Control, Cost, Id, Moves, Position, Prices, deeper};
use crate::error::Error;

/// The parts of a position with more candidates than this are shared out among the threads.
const SHARED: usize = 1 << 14;

impl Instance {
    /// The tree for one candidate.
    pub fn leaf(&self, secret: Id) -> Tree {
        let code = *self.code(secret);
        if self.game.must_hit {
            Tree::Guess { guess: code, replies: Vec::new() }
        } else {
            Tree::Known(code)
        }
    }

    /// The tree that plays `guess`, and then the subtree of each of its branches.
    pub fn join(&self, guess: Id, branches: &[Branch], subtrees: Vec<Tree>) -> Tree {
        let replies = branches.iter().map(|branch| self.reply(branch.set[0], guess));
        self.node(guess, replies.zip(subtrees).collect())
    }

    /// The tree that plays `guess`, and then the subtree of each reply.
    pub fn node(&self, guess: Id, mut replies: Vec<(Reply, Tree)>) -> Tree {
        // Most lists are short, so their spare room would be most of a tree's memory.
        replies.shrink_to_fit();
        replies.sort_unstable_by_key(|(reply, _)| *reply);
        Tree::Guess { guess: *self.code(guess), replies }
    }

    /// `tree` must play the position to its end.
    pub fn moves(&self, at: Position, tree: &Tree, control: &Control) -> Moves {
        let guess = tree.guess().filter(|_| !self.game.is_over(at.set));
        let Some(guess) = guess.and_then(|guess| self.id(&guess)) else { return Moves::default() };
        control.pace(at.set.len());
        let moves_of = |part: Branch| {
            let subtree = tree.after(self.reply(part.set[0], guess)).expect("the tree is whole");
            Ok::<_, Infallible>(self.moves(part.position(), subtree, control))
        };
        let Ok(rest) = control.map_if(at.set.len() > SHARED, self.game.parts(at, guess), moves_of);
        Moves::join(Some(guess), &rest)
    }

    /// The tree of moves that the search has made, which fail only by being too deep.
    pub fn tree(&self, at: Position, moves: &Moves, control: &Control) -> Result<Tree, Error> {
        Ok(self.unfold(at, moves, &Prices::total(None), control).ok_or(Error::TOO_DEEP)?.0)
    }

    /// The tree and its cost. `None` if the moves make no tree for this position.
    pub fn unfold(
        &self,
        at: Position,
        moves: &Moves,
        prices: &Prices,
        control: &Control,
    ) -> Option<(Tree, Cost)> {
        let mut guesses = moves.0.iter().copied();
        self.take_subtree(&mut guesses, at, prices, control).filter(|_| guesses.next().is_none())
    }

    fn take_subtree(
        &self,
        guesses: &mut impl Iterator<Item = Id>,
        at: Position,
        prices: &Prices,
        control: &Control,
    ) -> Option<(Tree, Cost)> {
        let game = &self.game;
        if at.set.len() == 1 && !game.must_hit {
            return Some((self.leaf(at.set[0]), 0));
        }
        let is_sane = |&guess: &Id| {
            (guess as usize) < game.backend.guesses() && (at.depth as usize) < Tree::MAX_DEPTH
        };
        let guess = guesses.next().filter(is_sane)?;
        control.pace(at.set.len());
        let parts = game.parts(at, guess);
        let subtrees =
            parts.iter().map(|part| self.take_subtree(guesses, part.position(), prices, control));
        let (subtrees, costs): (Vec<Tree>, Vec<Cost>) = deeper(|| subtrees.collect::<Option<_>>())?;
        let own = prices.charge(at.depth, game.weights.sum(at.set));
        Some((
            self.join(guess, &parts, subtrees),
            costs.into_iter().fold(own, Cost::saturating_add),
        ))
    }
}

#[cfg(test)]
mod tests {
    use numball_core::{Clue, Guesses, RuleSpec, Rules, Scope};

    use crate::{Resources, Solver};

    /// Stored files name guesses and branches by number, so a new order needs a new format version.
    #[test]
    fn guesses_and_branches_keep_their_numbers() {
        let numbered = |change: fn(&mut RuleSpec), clue: Option<[&str; 2]>| {
            let mut spec = RuleSpec::default();
            (spec.length, spec.alphabet) = (Some(2), Some("201".to_owned()));
            change(&mut spec);
            let rules = Rules::new(spec).unwrap();
            let clues = Vec::from_iter(clue.map(|codes| {
                let [guess, secret] = codes.map(|code| rules.guess(code).unwrap());
                Clue { guess, reply: rules.score(&secret, &guess).unwrap() }
            }));
            let instance = Solver::new(&rules, &clues, &Resources::default()).unwrap().instance;
            let game = &instance.game;
            let guesses: Vec<_> = instance.codes().iter().map(|code| rules.spell(code)).collect();
            let branches = game.branches(game.root(), 0).into_iter().map(|branch| branch.set);
            format!("{} {:?}", guesses.join(" "), Vec::from_iter(branches))
        };
        assert_eq!(numbered(|_| {}, None), "20 21 02 01 12 10 [[1, 5], [2], [3, 4]]");
        assert_eq!(
            numbered(|spec| spec.repeats = Some(Scope::Guesses), None),
            "22 20 21 02 00 01 12 10 11 [[1, 2, 3, 6], [5, 7]]"
        );
        assert_eq!(
            numbered(|spec| spec.leading_zero = Some(Scope::None), None),
            "20 21 12 10 [[1, 3], [2]]"
        );
        assert_eq!(
            numbered(|spec| spec.guesses = Some(Guesses::Consistent), Some(["20", "01"])),
            "01 12 [[1]]"
        );
        let listed = |spec: &mut RuleSpec| {
            spec.alphabet = None;
            spec.secrets = Some(["to", "at"].map(String::from).into());
            spec.guess_list = Some(["on", "an"].map(String::from).into());
        };
        assert_eq!(numbered(listed, None), "an at on to [[1], [3]]");
    }
}
