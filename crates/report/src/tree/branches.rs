//! A tree as a row of nodes, with the figures of each branch. Pages and pictures use it.

use numball_core::{Clue, Code, Costs, Reply, Rules, Tree};
use numball_formats::saved::Saved;

use super::general;

/// About as many nodes as can be read on a poster.
const READABLE: usize = 100;

/// One node, and all that lies below it.
pub struct Branch {
    /// The guess to play, or the secret that is known.
    pub code: Code,
    /// The index of the node above, and the reply that leads here from it.
    pub from: Option<(usize, Reply)>,
    /// The guesses played before this node.
    pub depth: usize,
    pub figures: Figures,
    /// If guesses have costs, what the games through here cost, from the root on.
    pub costs: Option<Costs>,
}

/// What a branch has that the tree does not say. Games are counted from the root. One is held for
/// each node, so it is kept small.
#[derive(Clone, Copy)]
pub struct Figures {
    pub role: Role,
    /// With lies, whether a secret's game ends here when none is told.
    pub is_ending: bool,
    pub worst: u16,
    /// With several boards, the ways to choose them.
    pub secrets: u32,
    pub total: u64,
    pub weight: u64,
}

/// What a node's code is. The page's script knows the roles by their numbers.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// A guess that cannot be the secret.
    Probe = 0,
    /// A guess that may be the secret, on every board that is open.
    Candidate = 1,
    /// The secret, with no need to guess it.
    Known = 2,
    /// A guess that may be the secret of one board, but cannot end the game.
    Partial = 3,
}

/// The nodes of a tree that has passed the replay.
pub struct Branches<'a> {
    tree: &'a Tree,
    /// For each node, before those of its subtrees.
    pub(super) figures: Vec<Figures>,
    /// The same, and empty unless guesses have costs.
    pub(super) costs: Vec<Costs>,
    /// How many secrets take 1, 2, ... guesses.
    pub histogram: Vec<f64>,
}

impl Branch {
    /// The average of what a game costs, or else of its guesses. `None` if every secret here weighs 0.
    pub fn average(&self) -> Option<f64> {
        let Figures { total, weight, .. } = self.figures;
        (weight > 0).then(|| self.costs.map_or(total, |own| own.total) as f64 / weight as f64)
    }
}

impl Figures {
    pub fn is_leaf(&self) -> bool {
        self.secrets == 1 && matches!(self.role, Role::Candidate | Role::Known)
    }
}

impl<'a> Branches<'a> {
    pub fn new(saved: &'a Saved) -> Self {
        let Saved { rules, clues, tree, .. } = saved;
        let figures = Vec::with_capacity(size(tree));
        let mut branches = Self { tree, figures, costs: Vec::new(), histogram: Vec::new() };
        if saved.lies == 0 && rules.beyond_plain().is_none() {
            Walk { rules, clues: clues.clone(), branches: &mut branches }.visit(tree, 0);
        } else {
            general::add_figures(saved, &mut branches);
        }
        branches
    }

    /// Each node, before its subtrees.
    pub fn iter(&self) -> impl Iterator<Item = Branch> {
        let mut waiting = vec![(self.tree, None, 0)];
        self.figures.iter().enumerate().map_while(move |(index, figures)| {
            let (node, from, depth) = waiting.pop()?;
            let below = node.replies().iter().rev();
            waiting.extend(below.map(|(reply, next)| (next, Some((index, *reply)), depth + 1)));
            let costs = self.costs.get(index).copied();
            Some(Branch { code: code(node), from, depth, figures: *figures, costs })
        })
    }

    pub fn root(&self) -> Branch {
        self.iter().next().expect("a tree has a root")
    }

    /// Adds a game to the histogram, unless it takes no guess.
    pub(super) fn count_game(&mut self, guesses: u16) {
        let Some(bar) = usize::from(guesses).checked_sub(1) else { return };
        self.histogram.resize(self.histogram.len().max(bar + 1), 0.0);
        self.histogram[bar] += 1.0;
    }

    /// The most levels of replies that stay readable, and at least one.
    pub fn readable_levels(&self) -> usize {
        let nodes = |levels| self.iter().filter(|branch| branch.depth <= levels).count();
        let deeper = 2..=usize::from(self.figures[0].worst);
        deeper.take_while(|&more| nodes(more) <= READABLE).last().unwrap_or(1)
    }
}

fn size(tree: &Tree) -> usize {
    1 + tree.replies().iter().map(|(_, next)| size(next)).sum::<usize>()
}

pub fn code(node: &Tree) -> Code {
    let (Tree::Known(code) | Tree::Guess { guess: code, .. }) = node;
    *code
}

/// For a plain game, where each secret has one path and no candidates need to be held.
struct Walk<'a, 'b> {
    rules: &'a Rules,
    clues: Vec<Clue>,
    branches: &'a mut Branches<'b>,
}

impl Walk<'_, '_> {
    fn visit(&mut self, node: &Tree, depth: u16) -> Figures {
        let (index, mut own) = (self.branches.figures.len(), self.alone(node, depth));
        self.branches.figures.push(own);
        self.branches.count_game(own.worst);
        for &(reply, ref next) in node.replies() {
            self.clues.push(Clue { guess: code(node), reply });
            let below = self.visit(next, depth + 1);
            self.clues.pop();
            own.secrets += below.secrets;
            own.worst = own.worst.max(below.worst);
            own.total += below.total;
            own.weight += below.weight;
        }
        self.branches.figures[index] = own;
        own
    }

    /// A node's figures without its subtrees.
    fn alone(&self, node: &Tree, depth: u16) -> Figures {
        let fits =
            |code| self.rules.is_secret(&code) && self.rules.fits(&code, &self.clues) == Ok(true);
        let (role, worst) = match node.guess() {
            None => (Role::Known, depth),
            Some(guess) if fits(guess) => (Role::Candidate, depth + 1),
            Some(_) => (Role::Probe, 0),
        };
        let is_secret = role != Role::Probe;
        let weight = if is_secret { self.rules.weight(&code(node)) } else { 0 };
        let (secrets, total) = (is_secret.into(), weight * u64::from(worst));
        Figures { role, is_ending: false, worst, secrets, total, weight }
    }
}
