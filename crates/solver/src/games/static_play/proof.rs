//! Goes through all sets of one size that could reach a target, a batch at a time.
//!
//! One thread walks the top of the tree depth first, and all threads finish its leaves. A node is
//! *refuted* when no set of the whole game that holds its chosen guesses reaches the target. Every
//! cut rests on nodes that come earlier in the walk:
//!
//! - After the branch for a guess, that guess is banned in the later branches.
//! - A twin of a refuted node is refuted. So a ban covers the guess's whole orbit under the
//!   symmetries that keep the chosen guesses, and a node with an earlier twin is skipped.
//!
//! As refutation speaks of the whole game, a symmetry need not keep the bans. If some set reaches
//! the target, take the first node that is not refuted though it has no child that is not: all its
//! bans are true, so it is a leaf and finds a set. The target may rise, as what is refuted stays so.

use std::sync::Arc;

use super::classes::{Classes, Found};
use super::node::Node;
use super::part_counter::PartCounter;
use super::twins::Twins;
use super::{most_classes, separating};
use crate::engine::partition::{Mask, Numbers};
use crate::engine::{Context, Id, Stopped};

/// The leaves of one batch. It is fixed, so that the threads do not change what is found.
const BATCH: usize = 64;

/// A node before its last guess has split the classes.
struct PendingNode {
    chosen: Vec<Id>,
    before: Arc<Classes>,
    open: Mask,
}

impl PendingNode {
    fn into_node(self, size: usize, counter: &mut PartCounter) -> Node {
        let Self { chosen, before, open } = self;
        let classes = match chosen.last() {
            Some(&last) => before.after(last, counter),
            None => Classes::clone(&before),
        };
        Node { left: size - chosen.len(), chosen, classes, open }
    }
}

/// A node whose branches are under way.
struct InnerNode {
    chosen: Vec<Id>,
    classes: Arc<Classes>,
    open: Mask,
    /// The guesses of the branches to come, each after the rank of its orbit. The next is last.
    queue: Vec<(u32, Id)>,
}

impl InnerNode {
    fn new(node: Node, branches: &[Id], leaders: &[Id]) -> Self {
        let Node { chosen, classes, mut open, .. } = node;
        let leader = |guess: Id| leaders[guess as usize] as usize;
        let guesses = 0..leaders.len() as Id;
        let mut is_banned = vec![false; leaders.len()];
        guesses.clone().for_each(|guess| is_banned[leader(guess)] |= !open.contains(guess));
        guesses.filter(|&guess| is_banned[leader(guess)]).for_each(|guess| open.remove(guess));

        let mut ranks = vec![None; leaders.len()];
        (0..).zip(branches).for_each(|(rank, &guess)| _ = ranks[leader(guess)].get_or_insert(rank));
        let mut queue =
            Vec::from_iter(open.iter().filter_map(|own| Some((ranks[leader(own)]?, own))));
        queue.sort_unstable_by(|a, b| b.cmp(a));
        Self { chosen, classes: Arc::new(classes), open, queue }
    }

    /// The next branch. The rest of its orbit is open in it, and banned after it.
    fn next(&mut self) -> Option<PendingNode> {
        let (rank, guess) = self.queue.pop()?;
        self.open.remove(guess);
        let (chosen, before) = ([&self.chosen[..], &[guess]].concat(), Arc::clone(&self.classes));
        let pending = PendingNode { chosen, before, open: self.open.clone() };
        while let Some((_, twin)) = self.queue.pop_if(|next| next.0 == rank) {
            self.open.remove(twin);
        }
        Some(pending)
    }

    /// One guess for each branch to come, the last branch first.
    fn branches(&self) -> impl Iterator<Item = Id> {
        self.queue.chunk_by(|a, b| a.0 == b.0).map(|orbit| orbit[0].1)
    }
}

/// What one batch gave.
pub(super) struct Batch {
    /// Its best set, if that reaches the target.
    pub found: Option<Found>,
    pub work: u64,
    /// Whether it was the last. No set then beats both the target and those that were found.
    pub is_last: bool,
}

pub(super) struct Proof<'a> {
    context: Context<'a>,
    size: usize,
    /// The parts that each guess makes of all candidates.
    widths: &'a Numbers,
    twins: Twins<'a>,
    root: Option<PendingNode>,
    path: Vec<InnerNode>,
    /// For each branch of the root that is not finished, the last first: the most classes in it
    /// or after it.
    ceilings: Vec<usize>,
}

impl<'a> Proof<'a> {
    /// For sets of up to `size` guesses, with `memory` bytes to remember twins.
    pub fn new(context: Context<'a>, size: usize, widths: &'a Numbers, memory: u64) -> Self {
        let game = context.game;
        let before = Arc::new(Classes::of(game.secrets()));
        let root =
            Some(PendingNode { chosen: Vec::new(), before, open: game.backend.all().clone() });
        let twins = Twins::new(&context, memory);
        Self { context, size, widths, twins, root, path: Vec::new(), ceilings: Vec::new() }
    }

    /// The most classes of a set that is still to come, if that is known.
    pub fn ceiling(&self) -> Option<usize> {
        self.ceilings.last().copied()
    }

    /// Looks further for sets with at least `target` classes. The target may not fall.
    pub fn advance(&mut self, target: usize) -> Result<Batch, Stopped> {
        let Context { game, control, .. } = self.context;
        let separates = target >= game.secrets().len();
        let last = if separates { separating::LAST } else { most_classes::LAST };
        let (mut counter, mut leaves) = (PartCounter::new(game, control), Vec::new());
        let (mut inner_nodes, mut is_last) = (0, false);
        while leaves.len().max(inner_nodes) < BATCH {
            let Some(pending) = self.next_node()? else {
                is_last = true;
                break;
            };
            if self.size - pending.chosen.len() <= last {
                leaves.push(pending);
                continue;
            }
            let mut node = pending.into_node(self.size, &mut counter);
            if node.classes.are_separated() {
                let found = Some(node.with(&[], node.classes.count()));
                return Ok(Batch { found, work: counter.work(), is_last: true });
            }
            let branches = match separates {
                true => separating::branches(&mut node, &mut counter)?,
                false => most_classes::branches(&node, target, &mut counter)?,
            };
            inner_nodes += 1;
            if !branches.is_empty() {
                let leaders = self.twins.leaders(&node.chosen);
                self.path.push(InnerNode::new(node, &branches, &leaders));
                if self.path.len() == 1 && !separates {
                    self.ceilings = self.root_ceilings(&mut counter)?;
                }
            }
        }

        let finished = control.map(leaves, |leaf| self.finish(leaf, target))?;
        if let Some(root) = self.path.first().filter(|_| !self.ceilings.is_empty()) {
            self.ceilings.truncate(root.branches().count() + 1);
        }
        let work = counter.work() + finished.iter().map(|(_, work)| work).sum::<u64>();
        let found = finished.into_iter().filter_map(|(found, _)| found).rev();
        Ok(Batch { found: found.max_by_key(|found| found.classes), work, is_last })
    }

    fn next_node(&mut self) -> Result<Option<PendingNode>, Stopped> {
        while self.root.is_none() {
            self.context.control.check(self.context.game.secrets().len())?;
            let Some(inner) = self.path.last_mut() else { return Ok(None) };
            match inner.next() {
                Some(pending) if self.twins.is_new(&pending.chosen) => return Ok(Some(pending)),
                Some(_) => {}
                None => _ = self.path.pop(),
            }
        }
        Ok(self.root.take())
    }

    /// The root's branches come in the order of their parts, and each bans those before it.
    fn root_ceilings(&self, counter: &mut PartCounter) -> Result<Vec<usize>, Stopped> {
        let mut highest = 0;
        let ceilings = self.path[0].branches().map(|guess| {
            counter.control.check(0)?;
            highest = highest.max(most_classes::ceiling(guess, self.size, counter));
            Ok(highest)
        });
        ceilings.collect()
    }

    /// The best set of a leaf, if it reaches the target, and the work that it took.
    fn finish(&self, leaf: PendingNode, target: usize) -> Result<(Option<Found>, u64), Stopped> {
        let Context { game, control, .. } = self.context;
        let (mut counter, all) = (PartCounter::new(game, control), game.secrets().len());
        let mut node = leaf.into_node(self.size, &mut counter);
        let found = match target >= all {
            true => separating::finish(&mut node, &mut counter)?.map(|more| node.with(&more, all)),
            false => most_classes::finish(&node, target, self.widths, &mut counter)?,
        };
        Ok((found, counter.work()))
    }
}

#[cfg(test)]
mod tests {
    use numball_core::{Clue, Feedback, RuleSpec, Rules, Scope};

    use super::*;
    use crate::{Resources, Solver, Technique};

    /// The most classes that the proof finds from `target` on, with no local search to help it.
    fn most(solver: &Solver, size: usize, mut target: usize) -> Option<usize> {
        let mut search = |context: Context| {
            let (game, mut best) = (context.game, None);
            let mut counter = PartCounter::new(game, context.control);
            let widths =
                counter.parts(&Classes::of(game.secrets()).shared, game.backend.all()).unwrap();
            let mut proof = Proof::new(context, size, &widths, 1 << 20);
            loop {
                let batch = proof.advance(target).unwrap();
                if let Some(found) = batch.found {
                    let made =
                        Classes::of(game.secrets()).after_all(found.guesses, &mut counter).unwrap();
                    assert_eq!(made.count(), found.classes);
                    (best, target) = (Some(found.classes), found.classes + 1);
                }
                if batch.is_last || target > game.secrets().len() {
                    return best;
                }
            }
        };
        solver.with_root(&[], &(), |root| Ok(search(root.context))).unwrap()
    }

    /// In small games the local search finds the best set first, which would hide a false cut.
    #[test]
    fn the_proof_alone_finds_the_best_sets() {
        let shapes = [(2, "0-3"), (2, "0-4"), (3, "0-2"), (3, "0-3"), (4, "01"), (5, "01")];
        let mut random = fastrand::Rng::with_seed(2337);
        for _ in 0..60 {
            let (length, alphabet) = random.choice(shapes).unwrap();
            let mut spec = RuleSpec::default();
            (spec.length, spec.alphabet) = (Some(length), Some(alphabet.into()));
            spec.feedback = random.choice(Feedback::ALL).copied();
            spec.repeats = random.choice(Scope::ALL).copied();
            spec.leading_zero = random.choice(Scope::ALL).copied();
            let Ok(rules) = Rules::new(spec) else { continue };
            let guess = random.choice(Vec::from_iter(rules.guesses())).unwrap();
            let secret = random.choice(Vec::from_iter(rules.secrets())).unwrap();
            let clue = (random.u8(..3) == 0)
                .then(|| Clue { guess, reply: rules.score(&secret, &guess).unwrap() });
            let [with, without] =
                [vec![], vec![Technique::Orbits, Technique::Renaming]].map(|without| {
                    let resources = Resources { threads: Some(1), without, ..Resources::default() };
                    Solver::new(&rules, clue.as_slice(), &resources).unwrap()
                });
            let (all, least) = (with.candidates(), with.static_fewest(&()).unwrap().guesses.len());
            for solver in [&with, &without].into_iter().filter(|_| least > 0) {
                assert_eq!(most(solver, least, all), Some(all), "{:?} {clue:?}", rules.spec());
                assert_eq!(most(solver, least - 1, all), None, "{:?} {clue:?}", rules.spec());
                let size = least.min(3);
                let best = with.static_of_size(size, &()).unwrap().classes;
                for target in [1, best] {
                    assert_eq!(
                        most(solver, size, target),
                        Some(best),
                        "{:?} {clue:?}",
                        rules.spec()
                    );
                }
            }
        }
    }
}
