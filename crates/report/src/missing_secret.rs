//! Says that the secret may be none of the game's secrets, when no secret fits the clues.

use numball_core::{Diagnosis, Rules};
use numball_formats::saved::one_line;

/// How many codes are named.
const SHOWN: usize = 10;

/// A sentence or two on the codes that fit but are no secrets, or else on the list of secrets.
/// `None` if there is neither.
pub fn missing_secret_hint(rules: &Rules, diagnosis: &Diagnosis) -> Option<String> {
    let (codes, is_list) = (&diagnosis.fitting_guesses, rules.spec().secrets.is_some());
    let names = Vec::from_iter(codes.iter().take(SHOWN).map(|code| rules.spell(code)));
    let names = one_line(&names.join(", ")).into_owned();
    let more = if codes.len() > SHOWN { " and more" } else { "" };
    let (fit, them) = if codes.len() == 1 { ("fits", "it") } else { ("fit", "them") };
    match (codes.is_empty(), is_list) {
        (true, false) => None,
        (true, true) => Some("The secret may also be a word that is not in your list.".into()),
        (false, false) => Some(format!(
            "But {names}{more} {fit} every clue. These rules allow {them} only as a guess, and the \
             setter's rules may differ."
        )),
        (false, true) => Some(format!(
            "But {names}{more} {fit} every clue, so the list of secrets may lack the real one."
        )),
    }
}
