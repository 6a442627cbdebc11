//! Reads the word of a clue. It was played in someone else's game, whose lists may be longer.

use super::reading::typed;
use super::{CodeError, RuleSpec, Rules};
use crate::alphabet::narrow;
use crate::code::Code;
use crate::unlisted::{self, UNLISTED};

impl Rules {
    /// Reads the guess of a clue. In a game of lists, that may be a word which is in neither list,
    /// even one with letters that no listed word has. Such a code can be scored and spelled, but
    /// [`is_guess`](Self::is_guess) is false of it, and no strategy plays it.
    ///
    /// ```
    /// use numball_core::{RuleSpec, Rules};
    ///
    /// let mut spec = RuleSpec::default();
    /// spec.secrets = Some(vec!["batch".into(), "match".into()]);
    /// let rules = Rules::new(spec)?;
    /// let word = rules.played("ADIEU")?;
    /// assert_eq!((rules.spell(&word), rules.is_guess(&word)), ("adieu".into(), false));
    /// assert_eq!(rules.score(&rules.secret("batch")?, &word)?.to_string(), "0,1");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// Those of [`guess`](Self::guess), when the text is not even such a word.
    pub fn played(&self, text: &str) -> Result<Code, CodeError> {
        let error = match self.guess(text) {
            Err(error) if self.is_listed() && self.table().is_none() => error,
            read => return read,
        };
        match self.unlisted(text) {
            Some(word) if self.is_scored_as_if_listed(&word) => Ok(word),
            Some(_) => Err(error.for_want_of_a_number()),
            None => Err(error),
        }
    }

    /// Whether a character is a symbol, or of the same kind as some symbol.
    pub fn is_like_a_symbol(&self, typed: char) -> bool {
        let kind = |own: char| {
            let is_cased = own.is_lowercase() || own.is_uppercase();
            (is_cased, own.is_alphabetic(), own.is_numeric(), own.is_ascii_punctuation())
        };
        let is_alike = |&own: &char| kind(narrow(own)) == kind(narrow(typed));
        !typed.is_control() && self.alphabet.symbols().iter().any(is_alike)
    }

    fn unlisted(&self, text: &str) -> Option<Code> {
        let (mut symbols, mut letters) = (Vec::new(), Vec::new());
        for own in typed(text) {
            let symbol = self.alphabet.recognise(own);
            if symbol.is_none() {
                letters.push(self.is_like_a_symbol(own).then(|| self.as_in_lists(own))?);
            }
            symbols.push(symbol.unwrap_or(UNLISTED));
        }
        (symbols.len() == self.length).then(|| unlisted::code(&symbols, letters))?
    }

    /// A letter in the case that the lists use, if they use just one.
    fn as_in_lists(&self, typed: char) -> char {
        let has = |case: fn(char) -> bool| self.alphabet.symbols().iter().any(|&own| case(own));
        let typed = narrow(typed);
        let changed = match (has(char::is_lowercase), has(char::is_uppercase)) {
            (true, false) => typed.to_lowercase().to_string(),
            (false, true) => typed.to_uppercase().to_string(),
            _ => return typed,
        };
        changed.parse().unwrap_or(typed)
    }

    /// A formula sees a number for each symbol, and an unlisted letter has none of its own. That does
    /// no harm if each secret gives the reply that it would give with the word in the guess list.
    fn is_scored_as_if_listed(&self, word: &Code) -> bool {
        if self.spec.reply.is_none() || !word.symbols().contains(&UNLISTED) {
            return true;
        }
        let spelled = self.spell(word);
        let mut spec = RuleSpec {
            condition: None,
            weights: None,
            cost: None,
            costs: None,
            ..self.spec.clone()
        };
        spec.read_as_stored();
        spec.guess_list.get_or_insert_default().push(spelled.clone());
        let Ok(wider) = Self::new(spec) else { return false };
        let reply_if_listed = |secret: &Code| {
            let secret = wider.secret(&self.spell(secret)).ok()?;
            wider.score(&secret, &wider.guess(&spelled).ok()?).ok()
        };
        // One formula after the other, since a thread keeps only the last one compiled.
        let replies = Vec::from_iter(self.secrets().map(|secret| self.score(&secret, word).ok()));
        self.secrets().map(|secret| reply_if_listed(&secret)).eq(replies)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Feedback, Preset};

    fn listed(secrets: &str, change: impl FnOnce(&mut RuleSpec)) -> Rules {
        let secrets = Some(secrets.split(' ').map(String::from).collect());
        let mut spec = RuleSpec { secrets, ..RuleSpec::default() };
        change(&mut spec);
        Rules::new(spec).unwrap()
    }

    #[test]
    fn an_unlisted_word_is_spelled_and_scored_as_if_it_were_listed() {
        for (secrets, typed, spelled) in [
            ("batch match hatch", "chata", "chata"),
            ("batch match hatch", "ADIEU", "adieu"),
            ("batch match hatch", "aioeu", "aioeu"),
            ("batch match hatch", "ｆｕｚｚｙ", "fuzzy"),
            ("BATCH MATCH", "pizza", "PIZZA"),
            ("일석이조 대기만성", "유비무환", "유비무환"),
            ("123 321", "909", "909"),
            ("characteristics procrastination", "congratulations", "congratulations"),
        ] {
            for &feedback in Feedback::ALL {
                let rules = listed(secrets, |spec| spec.feedback = Some(feedback));
                let wider = listed(secrets, |spec| {
                    (spec.feedback, spec.guess_list) = (Some(feedback), Some(vec![spelled.into()]));
                });
                let word = rules.played(typed).unwrap();
                assert_eq!(rules.spell(&word), spelled);
                assert_eq!(listed(secrets, |_| ()).played(spelled), Ok(word));
                assert!(!rules.is_guess(&word) && rules.guess(typed).is_err());
                for secret in secrets.split(' ') {
                    let due =
                        wider.score(&wider.secret(secret).unwrap(), &wider.guess(typed).unwrap());
                    assert_eq!(rules.score(&rules.secret(secret).unwrap(), &word), due);
                }
            }
        }
    }

    #[test]
    fn a_full_alphabet_leaves_room_for_unlisted_letters() {
        let words = Vec::from_iter(('가'..).take(255).map(|own| format!("{own}{own}")));
        let rules = listed(&words.join(" "), |_| ());
        assert_eq!(rules.spell(&rules.played("하늘").unwrap()), "하늘");
    }

    #[test]
    fn what_is_no_word_is_refused_as_a_guess_is() {
        let (words, baseball) = (listed("batch match", |_| ()), Rules::from(Preset::Baseball));
        for text in ["adieus", "adie", "12345", "ad,eu", "🟩🟩🟩🟩🟩", "", "112", "012"] {
            for rules in [&words, &baseball] {
                assert_eq!(rules.played(text).unwrap_err(), rules.guess(text).unwrap_err());
            }
        }
    }

    #[cfg(feature = "formulas")]
    #[test]
    fn a_formula_takes_an_unlisted_letter_unless_its_number_matters() {
        let reply = |secrets: &str, formula: &str, word| {
            let rules = listed(secrets, |spec| spec.reply = Some(formula.into()));
            let word = rules.played(word).map_err(|error| error.to_string())?;
            Ok::<_, String>(
                rules.score(&rules.secrets().next().unwrap(), &word).unwrap().to_string(),
            )
        };
        assert_eq!(reply("batch match", "strikes + balls", "adieu").unwrap(), "1");
        assert_eq!(reply("batch match", "secret[1] == guess[1]", "adieu").unwrap(), "false");
        assert_eq!(reply("12 21", "sum(guess) - sum(secret)", "97").unwrap(), "13");
        let refusal = reply("batch match", "secret[0] > guess[0]", "ditch").unwrap_err();
        assert!(refusal.contains("no number"), "{refusal}");
    }
}
