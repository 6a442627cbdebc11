//! A tree as a row of nodes, with the figures of each branch. Pages and pictures use it.

use numball_core::{Clue, Code, Reply, Rules, Tree};
use numball_formats::saved::Saved;

use super::with_lies;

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
}

/// What a branch has that the tree does not say. Games are counted from the root. One is held for
/// each node, so it is kept small.
#[derive(Clone, Copy)]
pub struct Figures {
    pub role: Role,
    /// Whether a secret's game ends here when no lie is told.
    pub is_ending: bool,
    pub worst: u16,
    pub secrets: u32,
    pub total: u64,
    pub weight: u64,
}

/// What a node's code is. The page's script knows the roles by their numbers.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// A guess that cannot be the secret.
    Probe = 0,
    /// A guess that may be the secret.
    Candidate = 1,
    /// The secret, with no need to guess it.
    Known = 2,
}

/// The nodes of a tree that has passed the replay.
pub struct Branches<'a> {
    tree: &'a Tree,
    /// For each node, before those of its subtrees.
    figures: Vec<Figures>,
}

impl Figures {
    /// `None` if every secret here weighs 0.
    pub fn average(&self) -> Option<f64> {
        (self.weight > 0).then(|| self.total as f64 / self.weight as f64)
    }

    pub fn is_leaf(&self) -> bool {
        self.secrets == 1 && self.role != Role::Probe
    }
}

impl<'a> Branches<'a> {
    pub fn new(saved: &'a Saved) -> Self {
        let Saved { rules, clues, tree, .. } = saved;
        let mut figures = Vec::with_capacity(size(tree));
        match saved.lies {
            0 => _ = Walk { rules, clues: clues.clone(), figures: &mut figures }.visit(tree, 0),
            _ => with_lies::add_figures(saved, &mut figures),
        }
        Self { tree, figures }
    }

    /// Each node, before its subtrees.
    pub fn iter(&self) -> impl Iterator<Item = Branch> {
        let mut waiting = vec![(self.tree, None, 0)];
        self.figures.iter().enumerate().map_while(move |(index, figures)| {
            let (node, from, depth) = waiting.pop()?;
            let below = node.replies().iter().rev();
            waiting.extend(below.map(|(reply, next)| (next, Some((index, *reply)), depth + 1)));
            Some(Branch { code: code(node), from, depth, figures: *figures })
        })
    }

    pub fn root(&self) -> Branch {
        self.iter().next().expect("a tree has a root")
    }

    /// How many secrets take 1, 2, ... guesses.
    pub fn histogram(&self) -> Vec<f64> {
        let endings = self.iter().filter(|own| own.figures.is_ending);
        let lengths = endings.map(|own| own.depth + usize::from(own.figures.role != Role::Known));
        let mut counts = Vec::new();
        for length in lengths.filter(|&length| length > 0) {
            counts.resize(counts.len().max(length), 0.0);
            counts[length - 1] += 1.0;
        }
        counts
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

fn code(node: &Tree) -> Code {
    let (Tree::Known(code) | Tree::Guess { guess: code, .. }) = node;
    *code
}

struct Walk<'a> {
    rules: &'a Rules,
    clues: Vec<Clue>,
    figures: &'a mut Vec<Figures>,
}

impl Walk<'_> {
    fn visit(&mut self, node: &Tree, depth: u16) -> Figures {
        let (index, mut own) = (self.figures.len(), self.alone(node, depth));
        self.figures.push(own);
        for &(reply, ref next) in node.replies() {
            self.clues.push(Clue { guess: code(node), reply });
            let below = self.visit(next, depth + 1);
            self.clues.pop();
            own.secrets += below.secrets;
            own.worst = own.worst.max(below.worst);
            own.total += below.total;
            own.weight += below.weight;
        }
        self.figures[index] = own;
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
        let is_ending = role != Role::Probe;
        let weight = if is_ending { self.rules.weight(&code(node)) } else { 0 };
        let (secrets, total) = (is_ending.into(), weight * u64::from(worst));
        Figures { role, is_ending, worst, secrets, total, weight }
    }
}
