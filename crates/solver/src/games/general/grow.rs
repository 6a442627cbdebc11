//! Writes out the whole tree of a strategy, with a branch for every reply that the setter can give.

use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use fastrand::Rng;
use numball_core::{Reply, Tree};
use rustc_hash::FxHashMap;

use super::basis::Basis;
use super::kind::Kind;
use crate::engine::{Cost, Digest, Id, deeper, lock};
use crate::error::Error;

/// A node, its share of what the allocator adds to each list of replies, and of the guesses that
/// are remembered.
pub(super) const NODE_SIZE: u64 = size_of::<(Reply, Tree)>() as u64 + 24;

/// Up to so many guesses from the start, the threads share the branches.
const SHARED_UP_TO: u32 = 1;

/// A tree is refused unseen if it seems so many times too large. One that just fits seems so less
/// often than once in as many games.
const MARGIN: f64 = 8.0;

/// How many games are played to estimate the size of a tree.
const PROBES: u32 = 4;

/// The guesses on the way to a position.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct Path {
    pub played: u32,
    pub cost: Cost,
}

/// Picks the guess of a position.
pub(super) type Choose<'a, State> = &'a (dyn Fn(&State, Path) -> Result<Id, Error> + Sync);

pub(super) struct Grower<'a, K: Kind> {
    kind: &'a K,
    basis: Basis<'a>,
    opening: &'a [Id],
    choose: Choose<'a, K::State>,
    /// The bytes that the tree may take.
    allowed: u64,
    nodes: AtomicU64,
    /// Many paths lead to the same position.
    chosen: Mutex<FxHashMap<(Digest, Path), Id>>,
}

impl<'a, K: Kind> Grower<'a, K> {
    /// For the tree that plays the opening, and then what `choose` picks.
    pub fn new(
        (kind, basis): (&'a K, Basis<'a>),
        opening: &'a [Id],
        choose: Choose<'a, K::State>,
        allowed: u64,
    ) -> Self {
        Self { kind, basis, opening, choose, allowed, nodes: 0.into(), chosen: Mutex::default() }
    }

    /// About how many nodes the tree has, by Knuth's method (1975): each node on a random path
    /// stands for as many as the inverse of the chance to reach it.
    pub fn estimate(&self, start: &K::State) -> Result<u64, Error> {
        let (mut random, mut nodes) = (Rng::with_seed(0), 0.0);
        for _ in 0..PROBES {
            let (mut at, mut path, mut alike) = (start.clone(), Path::default(), 1.0);
            while self.kind.known(&at).is_none() {
                let guess = self.guess(&at, path)?;
                let mut branches = self.kind.branches(&at, guess)?;
                let replies = branches.iter().map(|own| own.0.len()).sum::<usize>();
                nodes += alike * replies as f64 / f64::from(PROBES);
                self.check_size((nodes / MARGIN) as u64)?;
                let sizes =
                    branches.iter().map(|own| own.0.len() as f64 * self.kind.size(&own.1) as f64);
                let all = sizes.clone().sum::<f64>();
                let mut point = random.f64() * all;
                let is_drawn = |size| {
                    point -= size;
                    point < 0.0
                };
                let Some(drawn) = sizes.clone().position(is_drawn) else { break };
                at = branches.swap_remove(drawn).1;
                (path, alike) = (self.after(path, guess), alike * all / self.kind.size(&at) as f64);
            }
        }
        Ok(nodes as u64)
    }

    pub fn grow(&self, at: &K::State, path: Path) -> Result<Tree, Error> {
        let (instance, control) = (self.basis.instance, self.basis.context.control);
        control.pace(self.kind.size(at).min(1 << 10) as usize);
        self.count(1)?;
        if let Some(secret) = self.kind.known(at) {
            return Ok(Tree::Known(*instance.code(secret)));
        }
        let guess = self.guess(at, path)?;
        let branch = |(replies, next): (Vec<Reply>, K::State)| {
            let subtree = deeper(|| self.grow(&next, self.after(path, guess)))?;
            if replies.len() > 1 {
                self.count(size(&subtree) * (replies.len() as u64 - 1))?;
            }
            let copies = std::iter::repeat_n(subtree, replies.len());
            Ok::<_, Error>(Vec::from_iter(replies.into_iter().zip(copies)))
        };
        let branches = self.kind.branches(at, guess)?;
        let branches = control.map_if(path.played <= SHARED_UP_TO, branches, branch)?;
        Ok(instance.node(guess, branches.into_iter().flatten().collect()))
    }

    fn guess(&self, at: &K::State, path: Path) -> Result<Id, Error> {
        match (self.opening.get(path.played as usize), self.kind.to_hit(at)) {
            _ if path.played as usize >= Tree::MAX_DEPTH => return Err(Error::TOO_DEEP),
            (Some(&guess), _) | (None, &[guess]) => return Ok(guess),
            _ => {}
        }
        let key = (self.kind.digest(at), path);
        if let Some(&guess) = lock(&self.chosen).get(&key) {
            return Ok(guess);
        }
        let guess = (self.choose)(at, path)?;
        lock(&self.chosen).insert(key, guess);
        Ok(guess)
    }

    fn after(&self, Path { played, cost }: Path, guess: Id) -> Path {
        Path { played: played + 1, cost: cost + self.basis.costs.of(guess) }
    }

    fn count(&self, nodes: u64) -> Result<(), Error> {
        let nodes = self.nodes.fetch_add(nodes, Relaxed).saturating_add(nodes);
        self.basis.context.control.check_grace(effort(nodes))?;
        self.check_size(nodes)
    }

    fn check_size(&self, nodes: u64) -> Result<(), Error> {
        match nodes.saturating_mul(NODE_SIZE) > self.allowed {
            true => Err(Error::TreeTooLarge { allowed: self.allowed }),
            false => Ok(()),
        }
    }
}

/// A node takes far less work than a secret of a plain game does, so a tree of a million is always finished.
pub(super) fn effort(nodes: u64) -> usize {
    (nodes / 10) as usize
}

pub(super) fn size(tree: &Tree) -> u64 {
    1 + tree.replies().iter().map(|(_, next)| size(next)).sum::<u64>()
}
