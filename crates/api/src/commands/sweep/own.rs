//! The cells of strategies that are functions.

use std::sync::Arc;

use numball_core::{Objective, Rules, Status, Summary};
use numball_formats::input::Game;
use numball_solver::{Error, Monitor, Question, Solver, Sweep, SweepCell, SweepResults, Timed};

use crate::error::{Place, Result};
use crate::position::Position;
use crate::request::OwnStrategy;
use crate::session::Session;

/// Adds a cell for each attached strategy to the results of one game.
pub fn add_cells(
    results: &mut SweepResults,
    rules: Option<&Rules>,
    sweep: &Sweep,
    session: &Session,
) -> Result<()> {
    for strategy in &session.attached.strategies {
        if session.must_end() {
            results.not_begun += 1;
            continue;
        }
        session.host.begin(&strategy.name);
        let begun = session.now();
        let found = rules.map(|rules| solve(strategy, rules, sweep, session)).transpose()?;
        let refusal = found.clone().and_then(Result::err);
        let summary = found
            .and_then(Result::ok)
            .unwrap_or_else(|| Summary::without_tree(0, &strategy.name, Status::Unknown));
        let time = session.now().saturating_sub(begun);
        results.cells.push(SweepCell { game: 0, summary, time, refusal });
    }
    Ok(())
}

/// What the solver refuses in one game costs only its cell. A strategy that fails, gives no code or
/// goes round in circles ends the sweep.
fn solve(
    strategy: &OwnStrategy,
    rules: &Rules,
    sweep: &Sweep,
    session: &Session,
) -> Result<Result<Summary, Arc<Error>>> {
    let timed = Timed::new(session, sweep.time_for_each);
    let solver = match Solver::prepare(rules, &[], &sweep.resources, &timed) {
        Ok(solver) => solver,
        Err(refusal) => return Ok(Err(refusal.into())),
    };
    // Under `within` this number belongs to the objective, and is no cap.
    let is_cap = sweep.question.objective != Objective::Within;
    let max_guesses = sweep.question.max_guesses.filter(|_| is_cap);
    let question = Question { max_guesses, ..sweep.question.clone() };
    let position = Position::new(Game::new(rules.clone(), None));
    let is_of_game = |own: &Error| !matches!(own, Error::NoProgress { .. }) && !session.must_end();
    Ok(match strategy.follow(&position, &solver, &question, &timed) {
        Ok(solution) => Ok(solution.summary),
        Err(error) => Err(error.into_cause(is_of_game).within(words!("{}", strategy.name))?.into()),
    })
}
