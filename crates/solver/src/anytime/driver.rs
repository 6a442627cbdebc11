//! Deals out the turns. Where depth comes first, it gets most of each turn until it is known.

use numball_core::{Status, Tree};

use super::aim::Aim;
use super::incumbent::{Incumbent, Notebook, Outcome};
use super::incumbent_search::IncumbentSearch;
use super::played::Played;
use super::rising_targets::RisingTargets;
use super::root::Root;
use crate::engine::{Cost, Prices, Technique, lock};
use crate::error::Error;
use crate::heuristic::{Greedy, Haste};
use crate::question::Question;

/// After the work of so many passes at the root, the other heuristics take little time beside it.
const LONG_PROOF: u64 = 600;

/// So much work takes a fraction of a second.
const BRIEF: u64 = 1 << 22;

/// After this share of a time limit, a whole proof is no longer hoped for.
const HOPE_ENDS: f64 = 0.5;

/// How a turn on the value is divided, in sixteenths.
struct Division {
    /// For the incumbent search.
    tree: u64,
    /// For the rising targets.
    bound: u64,
    /// For the whole proof at once.
    proof: u64,
}

impl Division {
    /// The quickest way to a whole proof.
    const HOPEFUL: Self = Self { tree: 1, bound: 1, proof: 16 };
    /// The best tree and bound for when the time is up. A proof takes a few times as long.
    const HEDGED: Self = Self { tree: 6, bound: 10, proof: 0 };
    /// Just the tree.
    const TREE_ALONE: Self = Self { tree: 16, bound: 0, proof: 0 };
}

pub(crate) struct Driver<'a> {
    root: Root<'a>,
    aim: &'a Aim,
    incumbent: Incumbent<'a>,
    /// The heuristics that have not had their turn, the next one last.
    heuristics: Vec<Greedy<'static>>,
    /// If only the depth matters, the tree that is the answer should its depth prove the least. It
    /// is that of `minimax`, or else the search's own, so every run gives the same one.
    answer: Option<Played>,
    /// The search for a tree that is shallower than the best.
    shallower: Option<IncumbentSearch<'a>>,
    /// The two searches for the value, under the same prices.
    value: Option<(IncumbentSearch<'a>, RisingTargets<'a>)>,
}

impl<'a> Driver<'a> {
    /// It goes on from the notebook, if there is one.
    pub fn new(
        root: Root<'a>,
        aim: &'a Aim,
        notebook: Option<&'a Notebook>,
    ) -> Result<Self, Error> {
        let mut incumbent = Incumbent::new(root, aim, notebook);
        notebook
            .map(|own| lock(own).clone())
            .iter()
            .try_for_each(|notes| incumbent.restore(notes))?;
        let heuristics = aim.heuristics().into_iter().rev().collect();
        Ok(Self { root, aim, incumbent, heuristics, answer: None, shallower: None, value: None })
    }

    /// Starts from these trees too.
    pub fn starting_from(mut self, trees: &[Tree]) -> Result<Self, Error> {
        trees.iter().try_for_each(|tree| self.incumbent.offer(tree.clone()))?;
        Ok(self)
    }

    /// Starts from the question's own tree too, less any guesses that it plays after a game's end.
    pub fn starting_as(mut self, question: &Question) -> Result<Self, Error> {
        if let Some(tree) = question.start() {
            // The first heuristic keeps its turn, or a poor tree would be worse than none.
            match self.heuristic_turn() {
                Err(Error::Stopped | Error::TooDeep { .. }) => {}
                turn => turn?,
            }
            let (instance, control) = (self.root.instance, self.root.context.control);
            let whole = Played::new(instance, tree.clone(), control)?.tree;
            self.incumbent.offer_moves(&instance.moves(instance.game.root(), &whole, control))?;
        }
        Ok(self)
    }

    pub fn run(mut self) -> Result<Outcome, Error> {
        let status = match Error::unless_stopped(self.take_turns())? {
            Some(status) => status,
            // A tree that meets the bound is proved, though another run may end with another.
            None if self.incumbent.meets_bound() => {
                self.incumbent.check().map(|()| Status::Optimal)?
            }
            None if self.incumbent.depth().or(self.aim.cap).is_none() => {
                return Err(Error::Stopped);
            }
            None => self.incumbent.unfinished(),
        };
        let is_infeasible = self.incumbent.is_infeasible();
        Ok(self.incumbent.end(if is_infeasible { Status::Infeasible } else { status }))
    }

    /// Looks for the least depth and a good tree, and leaves the value's proof to others. It takes
    /// a small share of the work that a proof is likely to take.
    pub fn seek_tree(mut self) -> Result<Incumbent<'a>, Error> {
        self.tree_turns(self.budget_for_trees())?;
        Ok(self.incumbent)
    }

    /// As [`seek_tree`](Self::seek_tree), for a proof whose jobs go on with the search for a tree. It
    /// takes all the time there is; with no deadline, a large game gets just a first tree. If it is
    /// stopped, it gives what it has.
    pub fn head_start(mut self) -> Result<Incumbent<'a>, Error> {
        let brief = Some(self.budget_for_trees()).filter(|&budget| budget <= BRIEF).unwrap_or(0);
        match self.tree_turns(self.root.supervisor.has_used(0.0).map_or(brief, |_| u64::MAX)) {
            Err(Error::Stopped) if self.incumbent.depth().or(self.aim.cap).is_some() => {}
            ended => ended?,
        }
        Ok(self.incumbent)
    }

    fn budget_for_trees(&self) -> u64 {
        (self.root.context.game.secrets().len() as u64 / 16).clamp(200, 2000) * self.one_pass()
    }

    /// Whether this share of a time limit has passed.
    fn has_used(&self, share: f64) -> bool {
        self.root.supervisor.has_used(share) == Some(true)
    }

    /// Goes on until `budget` of work is done.
    fn tree_turns(&mut self, budget: u64) -> Result<(), Error> {
        let (mut quota, control) = (self.begin()? / 4, self.root.context.control);
        while control.work() < budget {
            control.check(usize::MAX)?;
            self.heuristic_turn()?;
            if let Some(depth) = self.incumbent.open_depth() {
                self.depth_turn(depth, quota)?;
            }
            if self.incumbent.depth().is_some() {
                self.value_turn(quota, Division::TREE_ALONE)?;
            }
            let is_spent = self.value.as_ref().is_some_and(|(finder, targets)| {
                !self.seeks_trees()
                    || finder.is_spent()
                    || targets.bound.cost() >= self.incumbent.cost()
            });
            if self.incumbent.is_infeasible() || (is_spent && self.incumbent.open_depth().is_none())
            {
                break;
            }
            quota += quota / 8;
        }
        Ok(())
    }

    /// Finds a first tree and a first bound, and returns the length of the first turn.
    fn begin(&mut self) -> Result<u64, Error> {
        if self.incumbent.depth().is_none() || self.aim.is_depth_alone() {
            self.heuristic_turn()?;
        }
        self.incumbent.raise_depth(self.root.depth_floor(self.incumbent.least_depth())?);
        Ok((128 * self.one_pass()).clamp(1 << 16, 1 << 26))
    }

    /// Offers the next heuristic's tree, if one is left.
    fn heuristic_turn(&mut self) -> Result<(), Error> {
        let Some(greedy) = self.heuristics.pop() else { return Ok(()) };
        let has_tree = self.incumbent.depth().is_some();
        let haste = if has_tree { Haste::OnceBegun } else { Haste::Always };
        let played = match self.root.play_by(greedy, haste) {
            Err(Error::TooDeep { .. }) if has_tree => return Ok(()),
            Err(Error::TooDeep { .. }) if !self.heuristics.is_empty() => {
                return self.heuristic_turn();
            }

            played => played?.0,
        };
        if self.aim.is_depth_alone() && matches!(greedy, Greedy::Minimax) {
            self.answer = Some(played.clone());
        }
        self.incumbent.offer_played(played);
        Ok(self.root.context.control.check(usize::MAX)?)
    }

    /// The work of trying every guess on every candidate.
    fn one_pass(&self) -> u64 {
        let game = self.root.context.game;
        (game.secrets().len() * game.backend.blocks()) as u64
    }

    fn take_turns(&mut self) -> Result<Status, Error> {
        let mut quota = self.begin()?;
        // When the other heuristics get their turns at the latest. For the worst case the first is
        // seldom beaten, so the proof may go on for longer.
        let heuristics_due = if self.aim.is_depth_alone() { 0.7 } else { 0.05 };
        loop {
            // A quick proof is over before the other heuristics have had their turns.
            let is_long = self.root.context.control.work() > LONG_PROOF * self.one_pass();
            while (is_long || self.has_used(heuristics_due))
                && !self.heuristics.is_empty()
                && !self.incumbent.meets_bound()
            {
                self.heuristic_turn()?;
            }
            if let Some(depth) = self.incumbent.open_depth() {
                self.depth_turn(depth, quota)?;
            }
            if self.incumbent.is_infeasible() {
                return Ok(Status::Infeasible);
            }
            if self.aim.is_depth_alone() && self.incumbent.open_depth().is_none() {
                let least = self.incumbent.depth();
                if let Some(answer) =
                    self.answer.take().filter(|own| Some(own.stats.worst()) == least)
                {
                    self.incumbent.crown(answer.tree, 0)?;
                    return Ok(Status::Optimal);
                }
            }
            let is_hopeful = !self.has_used(HOPE_ENDS);
            let division = if is_hopeful { Division::HOPEFUL } else { Division::HEDGED };
            if self.incumbent.open_depth().is_none() {
                if let Some(cost) = self.value_turn(quota, division)? {
                    // Whichever tree got there first, the result is the one that every run builds.
                    self.incumbent.crown(self.root.build(&self.incumbent.prices())?, cost)?;
                    return Ok(Status::Optimal);
                }
            } else if self.incumbent.depth().is_some() && !self.aim.is_depth_alone() {
                self.value_turn(if is_hopeful { quota / 8 } else { quota }, division)?;
            }
            // Turns soon grow slowly, so that their finds show. But they always grow, so that each
            // gets further than the last, however little the memo holds.
            quota = quota.saturating_add(quota / if quota < 1 << 27 { 2 } else { 10 });
        }
    }

    fn seeks_trees(&self) -> bool {
        self.root.context.techniques.uses(Technique::Sketch)
    }

    /// Looks for a tree of at most `depth`, or for the proof that there is none.
    fn depth_turn(&mut self, depth: u32, quota: u64) -> Result<(), Error> {
        let asked = if self.aim.is_depth_first() { self.incumbent.least_depth() } else { depth };
        let prices = Prices::free(asked);
        match self.root.context.control.turn(quota, || self.root.solve(&prices, 1))? {
            Some(bound) if bound.cost() == 0 => {
                let played = Played::new(
                    self.root.instance,
                    self.root.build(&prices)?,
                    self.root.context.control,
                )?;
                if self.aim.is_depth_alone()
                    && self.answer.as_ref().is_none_or(|own| own.stats.worst() > asked)
                {
                    self.answer = Some(played.clone());
                }
                self.incumbent.offer_played(played);
            }
            Some(_) => self.incumbent.raise_depth(asked + 1),
            // For the least depth, this would only find what the search above is to find.
            None if self.seeks_trees()
                && (depth > asked || !self.aim.is_depth_alone() || self.has_used(HOPE_ENDS)) =>
            {
                // The number of secrets that are too deep tells a near miss from a far one.
                let prices = Prices::beyond(depth, None);
                let old = self.shallower.take().filter(|finder| *finder.prices() == prices);
                let finder = old.unwrap_or_else(|| IncumbentSearch::new(self.root, prices));
                if let Some(tree) = self.shallower.insert(finder).improve(quota / 4, 1)? {
                    self.incumbent.offer(tree)?;
                }
            }
            None => {}
        }
        Ok(())
    }

    /// Works on the value, and returns the least cost once that is known. There is a tree.
    fn value_turn(&mut self, quota: u64, division: Division) -> Result<Option<Cost>, Error> {
        let prices = self.incumbent.prices();
        let (mut finder, mut targets) = match self.value.take() {
            Some((finder, targets)) if *finder.prices() == prices => (finder, targets),
            _ => (
                IncumbentSearch::new(self.root, prices.clone()),
                RisingTargets::new(self.root, prices.clone(), self.incumbent.floor())?,
            ),
        };
        self.incumbent.raise_floor(&prices, targets.bound.cost());
        let may_improve = targets.bound.cost() < self.incumbent.cost();
        if self.seeks_trees()
            && may_improve
            && let Some(tree) = finder.improve(quota / 16 * division.tree, self.incumbent.cost())?
        {
            self.incumbent.offer(tree)?;
        }
        if self.incumbent.prices() != prices {
            return Ok(None);
        }
        let upper = self.incumbent.cost();
        let mut proof = || {
            targets.climb(quota / 16 * division.bound, upper)?;
            targets.prove_all(quota / 16 * division.proof, upper)
        };
        let outcome = proof();
        self.incumbent.raise_floor(&prices, targets.bound.cost());
        outcome?;
        let is_last_proof = self.incumbent.open_depth().is_none() && division.proof > 0;
        self.root.supervisor.progress().proved = targets.share.filter(|_| is_last_proof);
        let cost = targets.is_done().then(|| targets.bound.cost());
        self.value = Some((finder, targets));
        Ok(cost)
    }
}
