//! Says that the secret may be none of the game's secrets, when no secret fits the clues.

use numball_core::{Diagnosis, Rules, phrase, say};
use numball_formats::saved::one_line;

/// How many codes are named.
const SHOWN: usize = 10;

/// A sentence or two on the codes that fit but are no secrets, or else on the list of secrets.
/// `None` if there is neither.
pub fn missing_secret_hint(rules: &Rules, diagnosis: &Diagnosis) -> Option<String> {
    let (codes, is_list) = (&diagnosis.fitting_guesses, rules.spec().secrets.is_some());
    let names = Vec::from_iter(codes.iter().take(SHOWN).map(|code| rules.spell(code)));
    let names = one_line(&names.join(", ")).into_owned();
    let names = if codes.len() > SHOWN { say!("{names} and more", names) } else { names };
    Some(match (codes.len(), is_list) {
        (0, false) => return None,
        (0, true) => phrase!("The secret may also be a word that is not in your list.").into(),
        (1, false) => say!(
            "But {names} fits every clue. These rules allow it only as a guess, and the setter's \
             rules may differ.",
            names
        ),
        (_, false) => say!(
            "But {names} fit every clue. These rules allow them only as a guess, and the setter's \
             rules may differ.",
            names
        ),
        (1, true) => say!(
            "But {names} fits every clue, so the list of secrets may lack the real one.",
            names
        ),
        (_, true) => {
            say!("But {names} fit every clue, so the list of secrets may lack the real one.", names)
        }
    })
}
