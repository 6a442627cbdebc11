//! The exact search: one branch and bound for every objective and every set of rules.
//!
//! Its contract, in [`Search::solve`]: the answer is exact when it is below the limit, and
//! otherwise a lower bound that reaches the limit. `docs/method.md` says why each cut is sound.

mod build;
mod contest;
mod counting;
mod memo;
mod options;
mod prices;
mod runners_up;
mod shortcuts;
mod sieve;
mod technique;
mod trial;

pub(crate) use counting::Branching;
pub(crate) use memo::Memo;
pub(crate) use prices::{Cost, INFEASIBLE, Prices};
pub use technique::Technique;
pub(crate) use technique::Techniques;

use self::counting::{Frame, Load};
use self::options::Survey;
use crate::control::{Control, Meter, Stopped};
use crate::game::{Game, Position};
use crate::symmetry::{Digest, Keys};

/// A smaller set is left to one thread.
const SHARED_FROM: usize = 64;

/// A smaller set is solved again sooner than it is looked up.
const REMEMBERED_FROM: usize = 5;

/// What is known of the least cost of a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Bound {
    Exact(Cost),
    /// With [`INFEASIBLE`], no tree keeps the cap.
    AtLeast(Cost),
}

impl Bound {
    pub fn cost(self) -> Cost {
        match self {
            Self::Exact(cost) | Self::AtLeast(cost) => cost,
        }
    }

    pub fn is_exact(self) -> bool {
        matches!(self, Self::Exact(_))
    }

    /// Whether it answers a search with this limit.
    pub fn settles(self, limit: Cost) -> bool {
        self.is_exact() || self.cost() >= limit
    }

    /// The stronger of two true bounds.
    pub fn and(self, other: Self) -> Self {
        if other.is_exact() || other.cost() > self.cost() { other } else { self }
    }
}

/// What all threads of a search share.
#[derive(Clone, Copy)]
pub(crate) struct Setting<'a> {
    pub game: &'a Game,
    pub memo: &'a Memo,
    pub control: &'a Control,
    pub techniques: Techniques,
}

/// One thread's search under some prices.
pub(crate) struct Search<'a> {
    game: &'a Game,
    memo: &'a Memo,
    control: &'a Control,
    techniques: Techniques,
    prices: &'a Prices,
    keys: Keys,
    meter: Meter<'a>,
}

/// A position, and what is known of it so far.
struct Node<'a> {
    at: Position<'a>,
    bound: Bound,
    key: Option<Digest>,
    /// Whether the bound is at least that of a pass over the guesses.
    is_surveyed: bool,
}

impl<'a> Search<'a> {
    pub fn new(setting: Setting<'a>, prices: &'a Prices) -> Self {
        let Setting { game, memo, control, techniques } = setting;
        Self {
            game,
            memo,
            control,
            techniques,
            prices,
            keys: Keys::new(),
            meter: Meter::new(control),
        }
    }

    /// The same search, for another thread.
    fn fork(&self) -> Self {
        let Self { game, memo, control, techniques, prices, .. } = *self;
        Self::new(Setting { game, memo, control, techniques }, prices)
    }

    #[inline(always)]
    fn uses(&self, technique: Technique) -> bool {
        self.techniques.uses(technique)
    }

    /// The least cost of a position if it is below `limit`, else a lower bound that reaches
    /// `limit`, or still the exact cost.
    pub fn solve(&mut self, at: Position, limit: Cost) -> Result<Bound, Stopped> {
        let branching = Branching::of_rules(self.game);
        let mut node = self.node(at, branching);
        self.shortcut(&mut node, branching);
        self.look_up(&mut node);
        self.raise(&mut node, limit)?;
        Ok(node.bound)
    }

    /// A lower bound from the size and the weights alone.
    pub fn counted(&self, at: Position) -> Cost {
        self.node(at, Branching::of_rules(self.game)).bound.cost()
    }

    /// A lower bound from one pass over the guesses.
    pub fn floor(&mut self, at: Position) -> Result<Cost, Stopped> {
        let mut node = self.node(at, Branching::of_rules(self.game));
        if !node.bound.settles(INFEASIBLE) {
            self.glance(&mut node, INFEASIBLE)?;
        }
        Ok(node.bound.cost())
    }

    /// A node with the bound that its size gives.
    #[inline]
    fn node<'b>(&self, at: Position<'b>, branching: Branching) -> Node<'b> {
        let frame = Frame { game: self.game, prices: self.prices, depth: at.depth, branching };
        let counted = || Load::of(self.game, at.set).bound(frame);
        let bound = if at.set.len() <= 2 {
            Bound::Exact(counted())
        } else if self.prices.are_free(at.depth, at.set.len()) {
            Bound::Exact(0)
        } else {
            Bound::AtLeast(if self.uses(Technique::Counting) { counted() } else { 0 })
        };
        Node { at, bound, key: None, is_surveyed: false }
    }

    /// Raises a node's bound by the memo.
    fn look_up(&mut self, node: &mut Node) {
        let size = node.at.set.len();
        self.meter.add(size);
        if node.bound.is_exact() || !self.uses(Technique::Memo) || size < REMEMBERED_FROM {
            return;
        }
        let key = match self.uses(Technique::Renaming) {
            true => self.keys.shared(self.game, node.at),
            false => Keys::plain(self.game, node.at),
        };
        let key = key + self.prices.tag(node.at.depth);
        node.key = Some(key);
        if let Some(bound) = self.memo.recall(key) {
            node.bound = node.bound.and(bound);
            node.is_surveyed = true;
        }
    }

    /// Raises a node's bound by one pass over the guesses.
    fn glance(&mut self, node: &mut Node, limit: Cost) -> Result<(), Stopped> {
        let start = self.meter.work();
        let bound = match self.survey(node.at, node.bound.cost(), limit)? {
            Survey::Separated(_) => Bound::Exact(node.bound.cost()),
            Survey::Hopeless(floor) => Bound::AtLeast(floor),
            Survey::Open(options) => Bound::AtLeast(options.floor),
        };
        self.learn(node, bound, start);
        Ok(())
    }

    /// Searches until the node's bound is exact or reaches `limit`.
    fn raise(&mut self, node: &mut Node, limit: Cost) -> Result<(), Stopped> {
        if node.bound.settles(limit) {
            return Ok(());
        }
        let (start, known) = (self.meter.work(), node.bound.cost());
        let bound = match self.survey(node.at, known, limit)? {
            Survey::Separated(_) => Bound::Exact(known),
            Survey::Hopeless(floor) => Bound::AtLeast(floor),
            Survey::Open(options) => match self.contest(node.at, options, known, limit)? {
                best if best < limit => Bound::Exact(best),
                _ => Bound::AtLeast(limit),
            },
        };
        self.learn(node, bound, start);
        Ok(())
    }

    /// Records a bound whose proof began when the meter stood at `start`.
    fn learn(&mut self, node: &mut Node, mut bound: Bound, start: u64) {
        if bound.cost() > self.prices.ceiling(node.at.depth, self.game.weight_of(node.at.set)) {
            bound = Bound::AtLeast(INFEASIBLE);
        }
        node.bound = node.bound.and(bound);
        node.is_surveyed = true;
        if let Some(key) = node.key {
            self.memo.learn(key, node.bound, self.meter.work() - start);
        }
    }
}
