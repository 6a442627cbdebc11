//! A game as the solver sees it: numbered codes, weights and symmetries.

use std::borrow::Cow;

use numball_core::{Clue, Code, Goal, Guesses, Reply, Rules, Tree};

use crate::kernel::{Deck, Mask, Processor, Splitter};
use crate::symmetry::Group;

/// A code's number. Secrets are numbered as the guesses that they are, in the order of codes.
pub(crate) type Id = u32;

/// The rules, from some clues on.
pub(crate) struct Game {
    pub rules: Rules,
    pub clues: Vec<Clue>,
    pub deck: Deck,
    pub group: Group,
    /// The secrets that fit the clues.
    pub secrets: Vec<Id>,
    /// For each code, if any secret weighs other than 1.
    pub weights: Option<Vec<u64>>,
}

/// A point in a game.
#[derive(Clone, Copy)]
pub(crate) struct Position<'a> {
    /// The candidates, in rising order. There is at least one.
    pub set: &'a [Id],
    /// The guesses played since the clues.
    pub depth: u32,
    /// In hard mode, the guesses that those have left.
    pub allowed: Option<&'a Mask>,
}

/// A position that owns its data.
#[derive(Clone)]
pub(crate) struct Branch {
    pub set: Vec<Id>,
    depth: u32,
    allowed: Option<Mask>,
}

impl Position<'_> {
    pub fn to_branch(self) -> Branch {
        Branch { set: self.set.to_vec(), depth: self.depth, allowed: self.allowed.cloned() }
    }
}

impl Branch {
    pub fn position(&self) -> Position<'_> {
        Position { set: &self.set, depth: self.depth, allowed: self.allowed.as_ref() }
    }
}

impl Game {
    /// `codes` are the guesses that the clues allow, in order. `None` if no secret fits.
    pub fn new(
        rules: &Rules,
        clues: &[Clue],
        codes: Vec<Code>,
        processor: Processor,
    ) -> Option<Self> {
        let is_candidate = |code: &Code| rules.is_secret(code) && rules.fits(code, clues);
        let secrets: Vec<Id> =
            (0..).zip(&codes).filter(|(_, code)| is_candidate(code)).map(|(id, _)| id).collect();
        if secrets.is_empty() {
            return None;
        }
        let weights = rules.is_weighted().then(|| codes.iter().map(|c| rules.weight(c)).collect());
        let group = Group::of(rules, clues);
        Some(Self {
            rules: rules.clone(),
            clues: clues.to_vec(),
            deck: Deck::new(rules, codes, processor),
            group,
            secrets,
            weights,
        })
    }

    pub fn root(&self) -> Position<'_> {
        Position { set: &self.secrets, depth: 0, allowed: None }
    }

    pub fn id(&self, code: &Code) -> Option<Id> {
        self.deck.codes().binary_search(code).ok().map(|index| index as Id)
    }

    /// Whether the last candidate still has to be guessed.
    pub fn must_hit(&self) -> bool {
        self.rules.goal() == Goal::Hit
    }

    pub fn is_weighted(&self) -> bool {
        self.weights.is_some()
    }

    #[inline(always)]
    pub fn weight(&self, secret: Id) -> u64 {
        self.weights.as_ref().map_or(1, |weights| weights[secret as usize])
    }

    pub fn weight_of(&self, set: &[Id]) -> u64 {
        match &self.weights {
            Some(weights) => set.iter().map(|&secret| weights[secret as usize]).sum(),
            None => set.len() as u64,
        }
    }

    /// The guesses that may be played. They include the candidates, and never grow as a game goes
    /// on.
    pub fn guesses<'a>(&'a self, at: Position<'a>) -> Cow<'a, Mask> {
        match self.rules.guess_rule() {
            Guesses::Consistent => {
                Cow::Owned(Mask::of(self.deck.codes().len(), at.set.iter().copied()))
            }
            _ => Cow::Borrowed(at.allowed.unwrap_or(self.deck.all())),
        }
    }

    /// In hard mode, the guesses that are left when `guess` has led to `part`.
    pub fn allowed_after(&self, at: Position, guess: Id, part: &[Id]) -> Option<Mask> {
        (self.rules.guess_rule() == Guesses::Hard).then(|| {
            let clue = Clue { guess: *self.deck.code(guess), reply: self.reply(part[0], guess) };
            self.deck.reusing(&clue, &self.guesses(at))
        })
    }

    pub fn reply(&self, secret: Id, guess: Id) -> Reply {
        self.rules.score(self.deck.code(secret), self.deck.code(guess))
    }

    /// The positions that a guess can lead to, in the order of their lowest candidates.
    pub fn branches(&self, at: Position, guess: Id) -> Vec<Branch> {
        let mut branches = self.branches_of_candidates(at, guess);
        for branch in branches.iter_mut().filter(|branch| branch.set.len() > 1) {
            branch.allowed = self.allowed_after(at, guess, &branch.set);
        }
        branches
    }

    /// The same for a player who from now on guesses only candidates, which hard mode always allows.
    pub fn branches_of_candidates(&self, at: Position, guess: Id) -> Vec<Branch> {
        let mut splitter = Splitter::new(&self.deck, at.set);
        splitter.split(guess);
        let branch =
            |part: &[Id]| Branch { set: part.to_vec(), depth: at.depth + 1, allowed: None };
        splitter.parts().map(branch).collect()
    }

    /// The tree for one candidate.
    pub fn leaf(&self, secret: Id) -> Tree {
        let code = *self.deck.code(secret);
        if self.must_hit() {
            Tree::Guess { guess: code, replies: Vec::new() }
        } else {
            Tree::Known(code)
        }
    }

    /// The tree that plays `guess`, and then the subtree of each of its branches.
    pub fn join(&self, guess: Id, branches: &[Branch], subtrees: Vec<Tree>) -> Tree {
        let replies = branches.iter().map(|branch| self.reply(branch.set[0], guess));
        let mut replies: Vec<_> = replies.zip(subtrees).collect();
        replies.sort_by_key(|(reply, _)| *reply);
        Tree::Guess { guess: *self.deck.code(guess), replies }
    }
}
