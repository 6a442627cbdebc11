//! `numball review --tree`: where a whole tree loses guesses.
//!
//! A node loses the least total after its guess, less the least total of its position. That sum
//! telescopes, so the losses add up to the tree's total less the least.

use std::cmp::Reverse;
use std::path::Path;

use numball_core::{Clue, Goal, Objective, Status, Tree};
use numball_report::{Loss, TreeReviewReport};
use numball_solver::{Error, Monitor, Question, Resources, Solver};

use crate::error::Result;
use crate::files::tree_in;
use crate::options::RuleOptions;
use crate::response::Response;
use crate::session::Session;

pub fn run(
    path: &Path,
    shown: usize,
    rules: &RuleOptions,
    resources: &Resources,
    session: &Session,
) -> Result<Response> {
    let (given, saved) = tree_in::to_follow(path, rules, session)?;
    require!(
        given.clues().is_empty() || given.clues() == saved.clues,
        "{} is for other clues than those given. Give the file's clues, or none",
        path.display()
    );
    let position = given.with_clues(saved.clues);
    let solver = position.solver(resources, session)?;
    if session.deadline().is_none() && !solver.is_quick() {
        session.note(words!(
            "The proofs may take long: --time-limit or Ctrl-C gives the best so far."
        ));
    }
    let mut losses = Vec::new();
    let least = match least_total(&saved.tree, &solver, &mut losses, session) {
        Err(Error::Stopped) if !losses.is_empty() => None,
        least => Some(least?),
    };
    losses.sort_by_key(|own| (Reverse(own.lost), own.clues.len()));
    let subject = position.subject();
    Ok(Response::of(&TreeReviewReport { subject, losses: &losses, least, shown }))
}

/// The least total of the position at `node`, whose losses and those below are added. The small
/// positions come first, so a review that is stopped has some.
fn least_total(
    node: &Tree,
    position: &Solver,
    losses: &mut Vec<Loss>,
    monitor: &dyn Monitor,
) -> Result<u64, Error> {
    let (rules, Some(guess)) = (position.rules(), node.guess()) else { return Ok(0) };
    let mut after_guess: u64 = position.candidate_codes().iter().map(|own| rules.weight(own)).sum();
    for &(reply, ref next) in node.replies() {
        after_guess += match next {
            Tree::Known(_) => 0,
            // A last guess that hits needs no search.
            Tree::Guess { guess, replies } if replies.is_empty() && rules.goal() == Goal::Hit => {
                rules.weight(guess)
            }
            _ => least_total(next, &position.after(Clue { guess, reply })?, losses, monitor)?,
        };
    }
    let question = Question { objective: Objective::Average, ..Question::default() };
    let solution = position.solve(&question, monitor)?;
    let proved = solution.stats.filter(|_| solution.summary.status == Status::Optimal);
    let best = proved.ok_or(Error::Stopped)?;
    if after_guess > best.total {
        losses.push(Loss {
            clues: position.clues().to_vec(),
            candidates: position.candidates(),
            guess,
            best: best.first_guess,
            lost: after_guess - best.total,
        });
    }
    Ok(best.total)
}
