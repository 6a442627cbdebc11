//! From the ledger to the next round: a survey while the plan needs estimates, and else a proof.

use numball_core::Status;

use super::deal::{Errand, deal, divide, work_of_proof};
use super::item::{Item, Step, Walker};
use super::ledger::{Coverage, Ledger, Part};
use super::stage::Stage;
use super::survey::Surveyor;
use super::targets::for_each_target;
use crate::anytime::{Incumbent, Root};
use crate::engine::{Cost, NumberedGame, Position, Search};
use crate::error::Error;

/// A stage begins with at most so many surveys, one for each level of accounts.
const SURVEYS: u32 = 3;

/// A survey is far less work than a proof, so it has no more jobs than this, or than a quarter of
/// those that are wanted.
const SURVEY_JOBS: usize = 200;

pub(super) enum Next {
    Done(Status),
    Jobs(Vec<Vec<Item>>),
}

/// Goes from stage to stage until the proof is whole or needs jobs.
pub(super) fn advance(
    root: Root,
    incumbent: &mut Incumbent,
    ledger: &mut Option<Ledger>,
    wanted: usize,
) -> Result<Next, Error> {
    let game = root.context.game;
    loop {
        if let Some(status) = end(incumbent) {
            return Ok(Next::Done(status));
        }
        let stage = Stage::of(incumbent);
        let prices = stage.prices(incumbent.aim());
        let mut surveyor = Surveyor::new(root, &prices, wanted);
        let current = match ledger {
            Some(ledger) if ledger.stage == stage => {
                if ledger.surveys_left > 0 {
                    let limit = ledger.root.upper;
                    surveyor.visit(&mut ledger.root, game.root(), &[], limit)?;
                }
                ledger
            }
            _ => {
                let root = surveyor.first_part(incumbent.tree(), stage.limit(incumbent))?;
                ledger.insert(Ledger { stage, root, surveys_left: SURVEYS })
            }
        };
        current.settle(incumbent)?;
        if end(incumbent).is_some() || Stage::of(incumbent) != stage {
            continue;
        }
        if !surveyor.errands.is_empty() {
            current.surveys_left -= 1;
            return Ok(Next::Jobs(deal(surveyor.errands, wanted.min(SURVEY_JOBS).max(wanted / 4))));
        }
        let (mut errands, limit) = (Vec::new(), current.root.upper);
        ask(game, &mut current.root, game.root(), &[], limit, &mut errands)?;
        // What the proof finds may raise a target so far that its part must be split.
        current.surveys_left = 1;
        let search = &mut Search::new(root.context, &prices);
        let pieces = divide(errands, wanted, search, &mut Walker::new(game))?;
        return Ok(Next::Jobs(deal(pieces, wanted)));
    }
}

fn end(incumbent: &Incumbent) -> Option<Status> {
    let is_on_value = matches!(Stage::of(incumbent), Stage::Value(_));
    if incumbent.is_infeasible() {
        return Some(Status::Infeasible);
    }
    (is_on_value && incumbent.floor() >= incumbent.cost()).then_some(Status::Optimal)
}

/// Lists what must be searched for the part to reach `limit`, or to be known to cost less.
fn ask(
    game: &NumberedGame,
    part: &mut Part,
    at: Position,
    path: &[Step],
    limit: Cost,
    errands: &mut Vec<Errand>,
) -> Result<(), Error> {
    if limit <= part.lower {
        return Ok(());
    }
    let guesses = match &mut part.guesses {
        Coverage::All => None,
        Coverage::Only(guesses) => Some(guesses.clone()),
        Coverage::Split(accounts) => {
            for account in accounts.iter_mut().filter(|account| account.lower() < limit) {
                for_each_target(game, account, at, path, limit, |part, at, path, target| {
                    ask(game, part, at, path, target, errands)
                })?;
                account.was_tried = true;
            }
            return Ok(());
        }
    };
    part.effort = None;
    let share = at.set.len() as f64 / game.secrets().len() as f64;
    let breadth = guesses.as_ref().map(Vec::len).or(part.breadth);
    let work =
        work_of_proof(share, breadth.unwrap_or(game.backend.guesses()), limit, part.likely());
    errands.push(Errand { item: Item { path: path.to_vec(), limit, guesses, effort: None }, work });
    Ok(())
}
