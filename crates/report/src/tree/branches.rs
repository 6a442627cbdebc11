//! A tree as a row of nodes, with the figures of each branch. Pages and pictures use it.

use numball_core::{Clue, Code, Reply, Rules, Tree};
use numball_formats::saved::Saved;

use super::figures::{Figures, Role};
use super::with_lies;

/// One node, and all that lies below it. Games are counted from the root.
pub struct Branch {
    /// The guess to play, or the secret that is known.
    pub code: Code,
    /// The index of the node above, and the reply that leads here from it.
    pub from: Option<(usize, Reply)>,
    /// The guesses played before this node.
    pub depth: usize,
    pub role: Role,
    /// Whether a secret's game ends here when no lie is told.
    pub is_ending: bool,
    pub secrets: u64,
    pub worst: usize,
    pub total: u64,
    pub weight: u64,
}

/// The nodes of a tree that has passed the replay.
pub struct Branches<'a> {
    tree: &'a Tree,
    /// For each node, before those of its subtrees.
    figures: Vec<Figures>,
}

impl Branch {
    /// `None` if every secret here weighs 0.
    pub fn average(&self) -> Option<f64> {
        (self.weight > 0).then(|| self.total as f64 / self.weight as f64)
    }

    pub fn is_leaf(&self) -> bool {
        self.secrets == 1 && self.role != Role::Probe
    }

    /// The length of the game that ends at this node itself, if one does.
    fn ending(&self) -> Option<usize> {
        self.is_ending.then(|| self.depth + usize::from(self.role != Role::Known))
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
            let Figures { role, is_ending, worst, secrets, total, weight } = *figures;
            let (code, worst, secrets) = (code(node), worst.into(), secrets.into());
            Some(Branch { code, from, depth, role, is_ending, secrets, worst, total, weight })
        })
    }

    pub fn root(&self) -> Branch {
        self.iter().next().expect("a tree has a root")
    }

    /// How many secrets take 1, 2, ... guesses.
    pub fn histogram(&self) -> Vec<u64> {
        let mut counts = Vec::new();
        for length in self.iter().filter_map(|own| own.ending()).filter(|&length| length > 0) {
            counts.resize(counts.len().max(length), 0);
            counts[length - 1] += 1;
        }
        counts
    }
}

fn size(tree: &Tree) -> usize {
    1 + tree.replies().iter().map(|(_, next)| size(next)).sum::<usize>()
}

fn code(node: &Tree) -> Code {
    match node {
        Tree::Known(code) | Tree::Guess { guess: code, .. } => *code,
        _ => unreachable!("the replay knows no other kind of node"),
    }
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
