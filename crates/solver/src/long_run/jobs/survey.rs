//! Grows the ledger, and lists the parts for which jobs are to make drafts.
//!
//! A draft is a tree from the incumbent search. It says what its part probably costs, which the
//! targets go by. And the best drafts of all accounts join up to the tree that the proof must beat.

use numball_core::Tree;

use super::deal::{Errand, hardness, shortfall, work_of_draft};
use super::item::{Item, Step};
use super::ledger::{Account, Coverage, Part};
use super::targets::for_each_target;
use crate::anytime::Root;
use crate::engine::{Context, Cost, Id, Position, Prices, Search};
use crate::error::Error;

/// So many guesses of a part that is split get an account. The most promising guesses take the
/// longest, too long for one job.
const ACCOUNTS: usize = 12;

/// Where replies tell little, parts shrink slowly, and the ledger would grow without this limit.
const DEEPEST: u32 = 3;

/// The effort of a part's first draft, and that of a second one.
const EFFORTS: [u32; 2] = [1, 2];

/// A part gets a second draft if its target is within this share of its estimate. There a poor
/// draft makes for a wrong target, and so for another round.
const CLOSE: f64 = 0.004;

pub(super) struct Surveyor<'a> {
    root: Root<'a>,
    prices: &'a Prices,
    wanted: usize,
    pub errands: Vec<Errand>,
}

impl<'a> Surveyor<'a> {
    pub fn new(root: Root<'a>, prices: &'a Prices, wanted: usize) -> Self {
        Self { root, prices, wanted, errands: Vec::new() }
    }

    fn search(&self) -> Search<'a> {
        Search::new(self.root.context, self.prices)
    }

    fn share(&self, at: Position) -> f64 {
        at.set.len() as f64 / self.root.context.game.secrets().len() as f64
    }

    /// The root of a new ledger, in which every tree is to reach `limit`.
    pub fn first_part(&mut self, best: Option<&Tree>, limit: Cost) -> Result<Part, Error> {
        let at = self.root.context.game.root();
        let floor = self.search().floor(at)?.min(limit);
        let mut part = Part { upper: limit, ..Part::new(floor, limit, Coverage::All) };
        part.guesses = Coverage::Split(match self.root.opening.first() {
            Some(&guess) => vec![self.account(at, &[], guess, best)?],
            None => self.accounts(&part, at, &[], best)?,
        });
        Ok(part)
    }

    /// Goes down to the parts that would be searched for this one to reach `limit`. It splits those
    /// that would take too long, and asks for better drafts of those that are close.
    pub fn visit(
        &mut self,
        part: &mut Part,
        at: Position,
        path: &[Step],
        limit: Cost,
    ) -> Result<(), Error> {
        if limit <= part.lower {
            return Ok(());
        }
        let ease = shortfall(limit, part.likely());
        match &mut part.guesses {
            Coverage::Split(accounts) => {
                let game = self.root.context.game;
                for account in accounts.iter_mut().filter(|account| account.lower() < limit) {
                    for_each_target(game, account, at, path, limit, |part, at, path, target| {
                        self.visit(part, at, path, target)
                    })?;
                }
            }
            Coverage::All if self.is_long(at, ease) => {
                let unfold = |moves| {
                    self.root.instance.unfold(at, moves, self.prices, self.root.context.control)
                };
                let best = part.moves.as_ref().and_then(unfold).map(|(tree, _)| tree);
                part.guesses = Coverage::Split(self.accounts(part, at, path, best.as_ref())?);
            }
            Coverage::All if ease < CLOSE && part.effort == Some(EFFORTS[0]) => {
                self.order_draft(part, at, path.to_vec(), EFFORTS[1]);
            }
            Coverage::All | Coverage::Only(_) => {}
        }
        Ok(())
    }

    /// Whether the position's best guesses may each take longer than a job should. By measured
    /// proofs, their work grows steeply with the size.
    fn is_long(&self, at: Position, ease: f64) -> bool {
        let work = self.share(at).powf(2.6) * hardness(ease).max(1.0 / 16.0);
        work * self.wanted as f64 >= 3.0 && at.set.len() > 2 && at.depth < DEEPEST
    }

    /// Accounts for the guess of the `best` tree and the next few, and one for all the others.
    fn accounts(
        &mut self,
        part: &Part,
        at: Position,
        path: &[Step],
        best: Option<&Tree>,
    ) -> Result<Vec<Account>, Error> {
        let instance = self.root.instance;
        let mut guesses = Vec::from_iter(best.and_then(|tree| instance.id(&tree.guess()?)));
        guesses.extend(self.search().distinct_guesses(at, &guesses, part.upper)?);
        let others = guesses.split_off(guesses.len().min(ACCOUNTS));
        let accounts = guesses.into_iter().map(|guess| self.account(at, path, guess, best));
        let mut accounts = accounts.collect::<Result<Vec<_>, _>>()?;
        if !others.is_empty() {
            let estimate = part.estimate.saturating_add(part.estimate / 100);
            let parts = vec![Part::new(part.lower, estimate, Coverage::Only(others))];
            accounts.push(Account { guess: None, own: 0, parts, was_tried: false });
        }
        Ok(accounts)
    }

    /// The parts of a guess, played as the `best` tree does until there are better drafts.
    fn account(
        &mut self,
        at: Position,
        path: &[Step],
        guess: Id,
        best: Option<&Tree>,
    ) -> Result<Account, Error> {
        let (instance, Context { game, control, .. }) = (self.root.instance, self.root.context);
        control.check(at.set.len())?;
        let best = best.filter(|tree| tree.guess() == Some(*instance.code(guess)));
        let (mut search, mut parts) = (self.search(), Vec::new());
        for (index, branch) in game.branches(at, guess).iter().enumerate() {
            let at = branch.position();
            let mut part = Part::new(search.counted(at), 0, Coverage::All);
            if let Some(tree) = best.and_then(|tree| tree.after(instance.reply(at.set[0], guess))) {
                part.offer(self.root, at, self.prices, &instance.moves(at, tree, control))?;
            }
            if at.set.len() > 2 {
                self.order_draft(
                    &mut part,
                    at,
                    [path, &[(Some(guess), index)]].concat(),
                    EFFORTS[0],
                );
            } else if part.lower < part.upper {
                // For one or two secrets the counting bound is exact, so no job is needed.
                part.offer(self.root, at, self.prices, &search.build(at)?)?;
            }
            parts.push(part);
        }
        let own = self.prices.charge(at.depth, game.weights.sum(at.set));
        Ok(Account { guess: Some(guess), own, parts, was_tried: false })
    }

    fn order_draft(&mut self, part: &mut Part, at: Position, path: Vec<Step>, effort: u32) {
        part.effort = Some(effort);
        let item = Item { path, limit: part.upper, guesses: None, effort: Some(effort) };
        self.errands.push(Errand { item, work: work_of_draft(self.share(at), effort) });
    }
}
