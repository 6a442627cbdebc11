//! Composes the text of the settings. Only those that were stored, or that ask for it, are taken as
//! written.

use std::borrow::Cow;

use unicode_normalization::char::canonical_combining_class;
use unicode_normalization::{IsNormalized, is_nfc, is_nfc_quick};

use super::{RuleSpec, Rules, RulesError};
use crate::nfc::composed;
use crate::work::{Pace, Stop};

impl RuleSpec {
    /// Takes decomposed text as written, so that an accent or a letter of a Hangul syllable is a
    /// symbol of its own. Otherwise [`Rules::new`] composes the text, unless the settings were
    /// deserialised.
    pub fn keep_decomposed(&mut self) {
        self.reading.keeps_decomposed = true;
    }

    /// Whether decomposed text is taken as written.
    pub fn keeps_decomposed(&self) -> bool {
        self.reading.keeps_decomposed
    }

    /// The same settings, with all their text composed.
    pub(super) fn composed(mut self, stop: Stop) -> Result<Self, RulesError> {
        let texts = [
            &mut self.alphabet,
            &mut self.guess_alphabet,
            &mut self.reply,
            &mut self.condition,
            &mut self.cost,
        ];
        let listed = [&mut self.secrets, &mut self.guess_list].into_iter().flatten().flatten();
        for text in texts.into_iter().flatten().chain(listed) {
            if let Cow::Owned(changed) = composed(text) {
                *text = changed;
            }
        }
        if let Some(table) = self.table.as_ref().filter(|table| !table.texts().all(is_nfc)) {
            self.table = Some(table.respelled(composed, &Pace::quick(stop))?);
        }
        Ok(self)
    }
}

impl Rules {
    /// Text about this game in the game's own form, which is nearly always the composed one.
    pub fn normalised<'a>(&self, text: &'a str) -> Cow<'a, str> {
        if self.spec.reading.keeps_decomposed { text.into() } else { composed(text) }
    }

    /// Whether composing could change a code, a reply or a setting of this game.
    pub(super) fn is_decomposed(&self) -> bool {
        let spec = &self.spec;
        let texts =
            [&spec.alphabet, &spec.guess_alphabet, &spec.reply, &spec.condition, &spec.cost];
        let listed = [&spec.secrets, &spec.guess_list].into_iter().flatten().flatten();
        let joins = |&symbol: &char| {
            canonical_combining_class(symbol) != 0
                || is_nfc_quick([symbol].into_iter()) != IsNormalized::Yes
        };
        !texts.into_iter().flatten().chain(listed).all(|text| is_nfc(text))
            || spec.table.as_ref().is_some_and(|table| !table.texts().all(is_nfc))
            || (spec.secrets.is_none() && self.alphabet.symbols().iter().any(joins))
    }
}

#[cfg(test)]
mod tests {
    use unicode_normalization::UnicodeNormalization;

    use super::*;

    fn decomposed(text: &str) -> String {
        text.nfd().collect()
    }

    #[test]
    fn both_forms_make_one_game() {
        let games = |form: fn(&str) -> String| {
            let listed = RuleSpec {
                secrets: Some(vec![form("사과"), form("수박")]),
                weights: Some(vec![(form("수박"), 3)]),
                ..RuleSpec::default()
            };
            let generated = RuleSpec { alphabet: Some(form("가나다é")), ..RuleSpec::default() };
            let names = ["사과", "수박", "배"].map(form);
            let table = Rules::from_fn(&names, &names, |secret, _| format!("{secret}!"));
            [Rules::new(listed), Rules::new(generated), table].map(Result::unwrap)
        };
        assert_eq!(games(decomposed), games(str::to_owned));
        for (rules, code) in games(str::to_owned).iter().zip(["사과", "가é다", "배"]) {
            assert_eq!(rules.spell(&rules.guess(&decomposed(code)).unwrap()), code);
        }
    }

    #[test]
    fn stored_settings_keep_their_meaning() {
        let stored = serde_json::json!({ "secrets": [decomposed("사과"), decomposed("포도")] });
        let rules = Rules::new(serde_json::from_value(stored).unwrap()).unwrap();
        assert_eq!(rules.length(), 4);
        assert!(rules.secret(&decomposed("사과")).is_ok());
        assert_eq!(Rules::new(rules.spec().clone()).unwrap(), rules);
    }

    #[test]
    fn a_mark_that_is_a_symbol_does_not_join_its_neighbour() {
        let spec = RuleSpec { alphabet: Some("\u{301}ae".into()), ..RuleSpec::default() };
        let rules = Rules::new(spec).unwrap();
        assert!(rules.secrets().all(|code| rules.secret(&rules.spell(&code)) == Ok(code)));
    }
}
