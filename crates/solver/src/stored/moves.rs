//! A tree in its shortest form: just its guesses. The game supplies the rest.

use numball_core::Tree;
use serde::{Deserialize, Serialize};

use crate::game::{Game, Id, Position};
use crate::search::{Cost, Prices};

/// The number of each guess, depth first, with branches in the order of their lowest candidates.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct Moves(Vec<Id>);

impl Moves {
    /// `tree` must play the position to its end.
    pub fn of(game: &Game, at: Position, tree: &Tree) -> Self {
        let mut moves = Self::default();
        moves.push_tree(game, at, tree);
        moves
    }

    fn push_tree(&mut self, game: &Game, at: Position, tree: &Tree) {
        let Some(guess) = tree.guess().and_then(|guess| game.id(&guess)) else { return };
        self.0.push(guess);
        for branch in game.branches(at, guess) {
            let subtree = tree.after(game.reply(branch.set[0], guess)).expect("the tree is whole");
            self.push_tree(game, branch.position(), subtree);
        }
    }

    /// The moves that play `first`, if it is given, and then each of `rest`.
    pub fn join<'a>(first: Option<Id>, rest: impl IntoIterator<Item = &'a Self>) -> Self {
        Self(
            first.into_iter().chain(rest.into_iter().flat_map(|moves| &moves.0).copied()).collect(),
        )
    }

    /// The tree and its cost. `None` if the moves make no tree for this position.
    pub fn unfold(&self, game: &Game, at: Position, prices: &Prices) -> Option<(Tree, Cost)> {
        let mut guesses = self.0.iter().copied();
        unfold(&mut guesses, game, at, prices).filter(|_| guesses.next().is_none())
    }
}

fn unfold(
    guesses: &mut impl Iterator<Item = Id>,
    game: &Game,
    at: Position,
    prices: &Prices,
) -> Option<(Tree, Cost)> {
    if at.set.len() == 1 && !game.must_hit() {
        return Some((game.leaf(at.set[0]), 0));
    }
    let is_sane = |&guess: &Id| {
        (guess as usize) < game.deck.codes().len() && (at.depth as usize) < Tree::MAX_DEPTH
    };
    let guess = guesses.next().filter(is_sane)?;
    let branches = game.branches(at, guess);
    let subtrees = branches.iter().map(|branch| unfold(guesses, game, branch.position(), prices));
    let (subtrees, costs): (Vec<Tree>, Vec<Cost>) = subtrees.collect::<Option<_>>()?;
    let own = prices.charge(at.depth, game.weight_of(at.set));
    Some((game.join(guess, &branches, subtrees), costs.into_iter().fold(own, Cost::saturating_add)))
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
                Clue { guess, reply: rules.score(&secret, &guess) }
            }));
            let game = Solver::new(&rules, &clues, &Resources::default()).unwrap().game;
            let guesses: Vec<_> = game.deck.codes().iter().map(|code| rules.spell(code)).collect();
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
