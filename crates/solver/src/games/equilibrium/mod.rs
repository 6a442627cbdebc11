//! The game in which the setter picks the secret.
//!
//! Secrets fall into [`Kinds`]. A small linear program mixes the trees found so far, which gives an
//! upper bound and suggests a mix for the setter. The weighted search answers that mix, which gives
//! a lower bound and, while the two differ, a new tree.

mod kinds;
mod responder;
mod rounds;
mod weights;

use numball_core::equilibrium::{Equilibrium, Payoffs};
use numball_core::{Rules, WorkError};

use self::kinds::Kinds;
use self::responder::Responder;
use self::rounds::Rounds;
use crate::error::{Error, QuestionError};
use crate::monitor::{Monitor, SMALL, Timed};
use crate::question::Resources;
use crate::solver::Solver;

/// Both players' best mixed strategies when the setter wants a long game, and what
/// [`Equilibrium::verify`] found of them.
///
/// The two bounds differ if it is stopped early, or if the setter's best mix needs larger whole
/// weights than rules may have. If a game of more than 100,000 secrets is stopped, the figures come
/// from the replay that every tree gets, as the whole of `verify` would overrun the limit.
///
/// ```
/// use numball_core::{RuleSpec, Rules, Scope};
///
/// let mut spec = RuleSpec::default();
/// (spec.length, spec.alphabet, spec.repeats) = (Some(2), Some("1-3".into()), Some(Scope::All));
/// let rules = Rules::new(spec)?;
/// let (found, _) = numball_solver::equilibrium(&rules, &Default::default(), &())?;
/// assert_eq!(found.lower, found.upper);
/// assert_eq!(found.upper.to_string(), "29/12");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// When the rules have weights, or the game is too large for the memory; and [`Error::Stopped`] if
/// a large game is stopped before its first tree.
pub fn equilibrium(
    rules: &Rules,
    resources: &Resources,
    monitor: &dyn Monitor,
) -> Result<(Equilibrium, Payoffs), Error> {
    if rules.is_weighted() {
        return Err(QuestionError::WeightedEquilibrium.into());
    }
    // The solver refuses a game that is too large, before its codes are listed.
    let solver = &Solver::prepare(rules, &[], resources, monitor)?;
    let (threads, finishing) =
        (&solver.shared.threads, &Timed::finishing(monitor, rules, rules.secret_count()));
    let kinds = threads.run(finishing, |_, control| Kinds::of(&solver.instance, control))?;
    let responder = Responder { rules, kinds: &kinds, unweighted: solver, monitor };
    let (found, payoffs) = Rounds::start(&responder)?.run()?;
    let is_large = solver.candidates() > SMALL;
    match threads.run(monitor, |_, control| found.verify(&|| control.should_stop() && is_large)) {
        Err(WorkError::Stopped) => {}
        Err(error) => return Err(error.into()),
        Ok(replayed) if replayed == payoffs => {}
        Ok(_) => return Err(Error::Unsound("a second replay gives other figures".into())),
    }
    Ok((found, payoffs))
}
