//! How many different replies a game has.

use std::collections::HashSet;

use numball_core::{Code, FormulaError, Rules, Scope};

/// The most pairs of a secret and a guess that are scored.
const MAX_PAIRS: usize = 4_000_000;
/// The same for a formula, which takes far longer over a pair.
const MAX_FORMULA_PAIRS: usize = 300_000;

/// How many different replies a game has, the hit included.
///
/// ```
/// use numball_core::Preset;
/// use numball_solver::ReplyCount;
///
/// let count = ReplyCount::of(&Preset::Mastermind.into()).unwrap();
/// assert_eq!((count.found, count.is_exact), (14, true));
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
    /// When the formula fails.
    pub fn of(rules: &Rules) -> Result<Self, Box<FormulaError>> {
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
        let guesses =
            rules.guesses().take(MAX_PAIRS).filter(|guess| !renames || is_lowest_of_pattern(guess));
        let mut replies = guesses
            .flat_map(|guess| rules.secrets().map(move |secret| rules.score(&secret, &guess)));
        let found: HashSet<_> = replies.by_ref().take(most).collect::<Result<_, _>>()?;
        let is_exact = replies.next().is_none() && rules.guess_count() <= MAX_PAIRS as u128;
        Ok(Self { found: found.len(), is_exact })
    }
}

/// Whether each new symbol is the lowest not yet used, as in 1123.
fn is_lowest_of_pattern(code: &Code) -> bool {
    let next_unused = |unused: u8, &symbol: &u8| (symbol <= unused).then(|| unused.max(symbol + 1));
    code.symbols().iter().try_fold(0, next_unused).is_some()
}
