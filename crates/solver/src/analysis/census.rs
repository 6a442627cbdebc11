//! How many different replies and symmetries a game has, as far as that is quick to tell.

use std::collections::BTreeSet;

use num_bigint::BigUint;
use numball_core::{Code, Rules, Scope};

use crate::GeneralSolver;
use crate::error::Error;
use crate::host::{heeding, scan};
use crate::instance::shuffles_of;
use crate::monitor::Monitor;
use crate::question::Resources;

/// The most pairs of a secret and a guess that are scored.
const MAX_PAIRS: usize = 4_000_000;
/// The same for symmetries.
const MAX_PAIRS_FOR_SYMMETRIES: usize = 6_000_000;
/// The same for a formula, which takes far longer over a pair.
const MAX_FORMULA_PAIRS: usize = 300_000;

/// How many different replies a game has, the hit included.
///
/// ```
/// use numball_core::Preset;
/// use numball_solver::ReplyCount;
///
/// let count = ReplyCount::of(&Preset::Mastermind.into(), &())?;
/// assert_eq!((count.found, count.is_exact), (14, true));
/// # Ok::<(), numball_solver::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ReplyCount {
    /// How many were found.
    pub found: usize,
    /// Whether those are all. A large game is only sampled, and may have more.
    pub is_exact: bool,
}

impl ReplyCount {
    /// Scores a few million pairs of a secret and a guess at most.
    ///
    /// # Errors
    /// When the formula fails, or the monitor stops the work.
    pub fn of(rules: &Rules, monitor: &dyn Monitor) -> Result<Self, Error> {
        if let Some(table) = rules.table() {
            let can_hit = rules.secrets().any(|secret| rules.is_guess(&secret));
            return Ok(Self {
                found: table.replies().len() + usize::from(can_hit),
                is_exact: true,
            });
        }
        let spec = rules.spec();
        let most = if spec.reply.is_some() { MAX_FORMULA_PAIRS } else { MAX_PAIRS };
        // Where symbols can be renamed freely, one guess of each pattern gets every reply.
        let renames = spec.leading_zero == Some(Scope::All)
            && spec.guess_alphabet.is_none()
            && spec.reply.is_none()
            && spec.condition.is_none();
        scan(monitor, rules, pairs(rules), |stop| {
            let guesses = rules
                .guesses()
                .take(MAX_PAIRS)
                .filter(|guess| !renames || is_lowest_of_pattern(guess));
            let mut pairs =
                guesses.flat_map(|guess| rules.secrets().map(move |secret| (secret, guess)));
            let (mut scores, mut found) = (BTreeSet::new(), BTreeSet::new());
            for pair in heeding(stop, pairs.by_ref().take(most)) {
                let (secret, guess) = pair?;
                if scores.insert(rules.score(&secret, &guess)?) {
                    found.extend(rules.replies(&secret, &guess)?);
                }
            }
            let is_exact = pairs.next().is_none() && rules.guess_count() <= MAX_PAIRS as u128;
            Ok(Self { found: found.len(), is_exact })
        })
    }
}

/// How many renamings of symbols and places the search uses for a game. `None` if they show only in
/// its replies, and those are too many to work out in a moment.
///
/// # Errors
/// When the formula fails, or the monitor stops the work.
pub fn symmetries(
    rules: &Rules,
    resources: &Resources,
    monitor: &dyn Monitor,
) -> Result<Option<BigUint>, Error> {
    let (spec, identity) = (rules.spec(), BigUint::from(1u8));
    let is_generated = !rules.is_listed() && spec.reply.is_none() && spec.condition.is_none();
    if is_generated && !rules.has_costs() && !rules.is_uncertain() {
        return Ok(Some(shuffles_of(rules).map_or(identity, |shuffles| shuffles.order())));
    }
    let most = if spec.reply.is_some() { MAX_FORMULA_PAIRS } else { MAX_PAIRS_FOR_SYMMETRIES };
    if pairs(rules) > most as u128 {
        return Ok(None);
    }
    let group = match GeneralSolver::prepare(rules, 0, resources, monitor) {
        Err(error @ (Error::Stopped | Error::Formula(_))) => return Err(error),
        Err(_) => return Ok(None),
        Ok(solver) => solver.group,
    };
    Ok(Some(group.map_or(identity, |group| group.shuffles().order())))
}

fn pairs(rules: &Rules) -> u128 {
    rules.secret_count().saturating_mul(rules.guess_count())
}

/// Whether each new symbol is the lowest not yet used, as in 1123.
fn is_lowest_of_pattern(code: &Code) -> bool {
    let next_unused = |unused: u8, &symbol: &u8| (symbol <= unused).then(|| unused.max(symbol + 1));
    code.symbols().iter().try_fold(0, next_unused).is_some()
}
