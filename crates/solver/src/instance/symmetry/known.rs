//! What is known of the symmetries of games with a built-in rule, so that no reply need be scored.

use numball_core::{Code, Feedback, Rules, Scope};

use super::images::Index;
use super::proposals::{Change, shuffles};
use crate::engine::symmetry::Shuffles;
use crate::instance::words::words_of;

/// Whether the rule is known to treat all symbols alike, and all places, and to match a symbol only
/// with itself. Any other rule is checked cell by cell.
pub(super) fn is_shuffle_blind(rules: &Rules) -> bool {
    use Feedback::{AllPairs, ExactOnly, Multiset, PerGuess, PerSecret, Positional, SharedOnly};
    matches!(
        rules.built_in_feedback(),
        Some(Multiset | PerGuess | PerSecret | AllPairs | ExactOnly | SharedOnly | Positional)
    )
}

/// The shuffles that keep the guesses of a game with a built-in rule, whatever its secrets are.
pub(crate) fn shuffles_of(rules: &Rules) -> Option<Shuffles> {
    if !is_shuffle_blind(rules) {
        return None;
    }
    // Only this rule compares nothing but the symbols of one place.
    let keeps_places_apart = rules.feedback() == Feedback::ExactOnly;
    if !rules.is_listed() {
        return Some(of_generated(rules, keeps_places_apart));
    }
    let words = words_of(rules, &rules.guesses().collect::<Vec<Code>>())?;
    let index = Index::new(words.iter());
    Some(shuffles(words.length(), words.symbols(), |change| {
        let keeps_splits = keeps_places_apart || !matches!(change, Change::SymbolsIn { .. });
        keeps_splits && index.moves(change).is_some()
    }))
}

/// Generated guesses may be too many to list, but their two conditions decide: a ban on a leading
/// zero pins `0` and the first place, and a ban on repeats ties the places together.
fn of_generated(rules: &Rules, keeps_places_apart: bool) -> Shuffles {
    let (spec, alphabet) = (rules.spec(), rules.alphabet().symbols());
    let is_pinned = spec.leading_zero == Some(Scope::None) && alphabet.contains(&'0');
    let classes = |pins: bool| alphabet.iter().map(|&own| u8::from(pins && own == '0')).collect();
    let places = 0..rules.length();
    let within_places = (keeps_places_apart && spec.repeats != Some(Scope::None))
        .then(|| places.clone().map(|place| classes(is_pinned && place == 0)).collect());
    let places = places.map(|place| u8::from(is_pinned && place > 0)).collect();
    Shuffles { symbols: classes(is_pinned), places, within_places, reversal: false }
}

#[cfg(test)]
mod tests {
    use numball_core::RuleSpec;
    use rustc_hash::FxHashMap;

    use super::*;

    /// The short cut for generated guesses, and what is known of the built-in rules, against a
    /// confirmation cell by cell.
    #[test]
    fn what_is_known_of_built_in_games_is_what_their_tables_confirm() {
        let scopes = Scope::ALL.iter().flat_map(|&a| Scope::ALL.iter().map(move |&b| (a, b)));
        for (&feedback, (repeats, leading_zero)) in
            Feedback::ALL.iter().flat_map(|own| scopes.clone().map(move |scopes| (own, scopes)))
        {
            let mut spec = RuleSpec::default();
            (spec.alphabet, spec.feedback) = (Some("1023".into()), Some(feedback));
            (spec.repeats, spec.leading_zero) = (Some(repeats), Some(leading_zero));
            let rules = Rules::new(spec).unwrap();
            let codes = Vec::from_iter(rules.guesses());
            let words = words_of(&rules, &codes).unwrap();
            let index = Index::new(words.iter());
            let keeps = |change| {
                let Some(image) = index.moves(change) else { return false };
                let reply = |secret: usize, guess: usize| {
                    rules.score(&codes[secret], &codes[guess]).unwrap()
                };
                (0..codes.len()).all(|guess| {
                    let mut renamed = FxHashMap::default();
                    (0..codes.len()).all(|secret| {
                        let after = reply(image[secret] as usize, image[guess] as usize);
                        *renamed.entry(reply(secret, guess)).or_insert(after) == after
                    })
                })
            };
            let (known, found) = (shuffles_of(&rules).unwrap(), shuffles(3, 4, keeps));
            let is_within = |known: &[u8], found: &[u8]| {
                (0..known.len())
                    .all(|a| (0..a).all(|b| known[a] != known[b] || found[a] == found[b]))
            };
            let mut places =
                known.within_places.iter().flatten().zip(found.within_places.iter().flatten());
            assert!(
                is_within(&known.symbols, &found.symbols)
                    && is_within(&known.places, &found.places)
                    && places.all(|(known, found)| is_within(known, found))
                    && known.order() == found.order(),
                "{:?}: {known:?} {found:?}",
                rules.spec()
            );
        }
    }
}
