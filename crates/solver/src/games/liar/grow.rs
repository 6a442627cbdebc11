//! Writes out the whole tree of a strategy, with a branch for every reply that a liar can give.

use std::collections::BTreeMap;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use numball_core::{Reply, Tree};

use super::state::State;
use crate::anytime::Root;
use crate::engine::{Control, Id, deeper};
use crate::error::Error;
use crate::instance::Instance;

/// A node, and its share of what the allocator adds to each list of replies.
const NODE_SIZE: u64 = size_of::<(Reply, Tree)>() as u64 + 8;

/// Smaller sets are grown by one thread.
const SHARED_FROM: usize = 32;

/// Picks the guess at a position with two candidates or more, after so many guesses.
pub(super) type Choose<'a> = &'a (dyn Fn(&State, u32) -> Result<Id, Error> + Sync);

pub(super) struct Grower<'a> {
    instance: &'a Instance,
    opening: &'a [Id],
    control: &'a Control<'a>,
    /// For each guess, the replies that it can get in the whole game.
    possible: Vec<OnceLock<Vec<Reply>>>,
    /// The bytes that one tree may take.
    allowed: u64,
    nodes: AtomicU64,
}

impl<'a> Grower<'a> {
    pub fn new(root: Root<'a>, allowed: u64) -> Self {
        let (Root { instance, opening, .. }, control) = (root, root.context.control);
        let possible = vec![OnceLock::new(); instance.game.backend.guesses()];
        Self { instance, opening, control, possible, allowed, nodes: AtomicU64::new(0) }
    }

    /// The tree that plays the opening, and then what `choose` picks.
    pub fn tree(&self, start: &State, choose: Choose) -> Result<Tree, Error> {
        // While two candidates have a lie left, no reply ends the game. That shows at once that a
        // tree for many lies is out of reach.
        self.nodes.store(0, Relaxed);
        self.count((self.instance.width() as u64).saturating_pow(start.most_lies().1))?;
        self.nodes.store(0, Relaxed);
        self.grow(start, 0, choose)
    }

    fn count(&self, nodes: u64) -> Result<(), Error> {
        let nodes = self.nodes.fetch_add(nodes, Relaxed).saturating_add(nodes);
        self.control.check_grace(nodes as usize)?;
        match nodes.saturating_mul(NODE_SIZE) > self.allowed {
            true => Err(Error::TreeTooLarge { allowed: self.allowed }),
            false => Ok(()),
        }
    }

    fn grow(&self, at: &State, depth: u32, choose: Choose) -> Result<Tree, Error> {
        let instance = self.instance;
        self.control.pace(at.set.len());
        self.count(1)?;
        if let [secret] = at.set[..] {
            return Ok(instance.leaf(secret));
        } else if depth as usize >= Tree::MAX_DEPTH {
            return Err(Error::TOO_DEEP);
        }
        let guess = match self.opening.get(depth as usize) {
            Some(&guess) => guess,
            None => choose(at, depth)?,
        };
        let mut parts = BTreeMap::<Reply, Vec<Id>>::new();
        for &secret in &at.set {
            parts.entry(instance.reply(secret, guess)).or_default().push(secret);
        }
        let branch = |(reply, part): (&Reply, &Vec<Id>)| {
            Ok::<_, Error>((*reply, self.grow(&at.after(part), depth + 1, choose)?))
        };
        let mut replies = self.control.map_if(at.set.len() >= SHARED_FROM, &parts, branch)?;

        // All replies that are true for no candidate lead to the same position.
        let code = instance.code(guess);
        let after_a_lie = at.after(&[]);
        if !after_a_lie.set.is_empty() {
            let possible = match self.possible[guess as usize].get() {
                Some(known) => known,
                None => {
                    let found =
                        instance.rules.possible_replies(code, &|| self.control.must_give_up(0))?;
                    self.possible[guess as usize].get_or_init(|| found)
                }
            };
            let lies = Vec::from_iter(possible.iter().filter(|own| !parts.contains_key(own)));
            if !lies.is_empty() {
                let subtree = deeper(|| self.grow(&after_a_lie, depth + 1, choose))?;
                self.count(size(&subtree) * (lies.len() as u64 - 1))?;
                replies.extend(lies.into_iter().map(|&lie| (lie, subtree.clone())));
            }
        }
        Ok(instance.node(guess, replies))
    }
}

fn size(tree: &Tree) -> u64 {
    1 + tree.replies().iter().map(|(_, next)| size(next)).sum::<u64>()
}
