//! Whether two sets of rules are one game, however each was stated.

use std::collections::HashSet;

use super::reading::Role;
use super::{Guesses, Rules, Scope};
use crate::code::Code;
use crate::code_set::CodeSet;
use crate::work::{Pace, Stop, WorkError};

/// So many secrets are looked up in the other game at a time.
const BATCH: usize = 1 << 12;

impl Rules {
    /// The first way in which this game differs from `other`: "it has 6 secrets, not 1296". `None` if
    /// they have the same secrets, weights, legal guesses, costs, replies and goal. Codes and replies are
    /// compared as they are written, and their order does not count.
    ///
    /// Every pair of a secret and a guess is scored only if the two state their replies differently.
    ///
    /// # Errors
    /// When it is stopped, or a formula fails.
    pub fn difference(&self, other: &Self, stop: Stop) -> Result<Option<String>, WorkError> {
        if self == other {
            return Ok(None);
        }
        let pace = Pace::slow(stop);
        let settings = [
            ("goal", self.goal.to_string(), other.goal.to_string()),
            ("guess rule", self.guess_rule.to_string(), other.guess_rule.to_string()),
            ("number of boards", self.boards().to_string(), other.boards().to_string()),
            (
                "number of false tiles",
                self.false_tiles().to_string(),
                other.false_tiles().to_string(),
            ),
        ];
        let mut found = self.other_codes(other, Role::Secret, &pace)?;
        if let (None, Some((key, own, others))) =
            (&found, settings.iter().find(|own| own.1 != own.2))
        {
            found = Some(format!("its {key} is `{own}`, not `{others}`"));
        }
        if found.is_none() {
            found = self.other_codes(other, self.role_of_legal_guesses(), &pace)?;
        }
        match found.or_else(|| self.other_weight(other)).or_else(|| self.other_cost(other)) {
            None if !self.has_reply_rule_of(other) => self.other_reply(other, &pace),
            found => Ok(found),
        }
    }

    fn role_of_legal_guesses(&self) -> Role {
        if self.guess_rule == Guesses::Consistent { Role::Secret } else { Role::Guess }
    }

    /// The code of `other` that is spelled as this one is.
    fn counterpart(&self, code: &Code, other: &Self, role: Role) -> Option<Code> {
        let text = self.spell(code);
        other.read_code(&text, role).ok().filter(|code| other.spell(code) == text)
    }

    fn other_codes(
        &self,
        other: &Self,
        role: Role,
        pace: &Pace,
    ) -> Result<Option<String>, WorkError> {
        let (own, others) = (self.codes(role), other.codes(role));
        let (one, many) =
            if role == Role::Secret { ("secret", "secrets") } else { ("guess", "guesses") };
        if own.count() != others.count() {
            let noun = if own.count() == 1 { one } else { many };
            return Ok(Some(format!("it has {} {noun}, not {}", own.count(), others.count())));
        }
        let pattern = |rules: &Self| {
            let CodeSet::Generated(pattern) = rules.codes(role) else { return None };
            let spell = |&symbol: &u8| rules.alphabet.symbols()[usize::from(symbol)];
            let symbols = HashSet::<char>::from_iter(pattern.symbols.iter().map(spell));
            Some((pattern.length, symbols, pattern.repeats, pattern.never_first.is_some()))
        };
        if pattern(self).is_some_and(|own| Some(own) == pattern(other)) {
            return Ok(None);
        }
        let lone = pace.find(own.iter(), |code| self.counterpart(code, other, role).is_none())?;
        Ok(lone
            .map(|code| format!("it has the {one} {}, which the other lacks", self.spell(&code))))
    }

    fn other_weight(&self, other: &Self) -> Option<String> {
        let weighed =
            other.weights.keys().filter_map(|own| other.counterpart(own, self, Role::Secret));
        self.weights.keys().copied().chain(weighed).find_map(|secret| {
            let own = self.weight(&secret);
            let others = other.weight(&self.counterpart(&secret, other, Role::Secret)?);
            let name = self.spell(&secret);
            (own != others).then(|| format!("its secret {name} weighs {own}, not {others}"))
        })
    }

    fn other_cost(&self, other: &Self) -> Option<String> {
        let listed =
            other.costs.iter().filter_map(|own| other.counterpart(&own.0, self, Role::Guess));
        self.costs.iter().map(|own| own.0).chain(listed).find_map(|guess| {
            let own = self.cost(&guess);
            let others = other.cost(&self.counterpart(&guess, other, Role::Guess)?);
            let name = self.spell(&guess);
            (own != others).then(|| format!("its guess {name} costs {own}, not {others}"))
        })
    }

    /// Whether the settings alone show that equal codes get equal replies.
    fn has_reply_rule_of(&self, other: &Self) -> bool {
        // Without repeats, all ways to count strikes and balls agree.
        let counts_alike = self.feedback == other.feedback
            || [self, other].iter().all(|own| own.feedback.has_pegs())
                && [self, other].iter().any(|own| own.spec.repeats == Some(Scope::None));
        counts_alike
            && self.spec.table == other.spec.table
            && self.spec.reply == other.spec.reply
            && (self.spec.reply.is_none() || self.alphabet == other.alphabet)
    }

    fn other_reply(&self, other: &Self, pace: &Pace) -> Result<Option<String>, WorkError> {
        let pairs = |role| {
            let codes = self.codes(role).iter();
            codes.filter_map(move |own| Some((own, self.counterpart(&own, other, role)?)))
        };
        let (mut secrets, mut read_alike) = (pairs(Role::Secret).peekable(), HashSet::new());
        while secrets.peek().is_some() {
            let batch = Vec::from_iter(secrets.by_ref().take(BATCH));
            for (guess, their_guess) in pairs(self.role_of_legal_guesses()) {
                for (secret, their_secret) in &batch {
                    pace.step()?;
                    let own = self.score(secret, &guess)?;
                    let others = other.score(their_secret, &their_guess)?;
                    if own != others
                        && read_alike.insert((own, others))
                        && own.to_string() != others.to_string()
                    {
                        let [secret, guess] = [secret, &guess].map(|code| self.spell(code));
                        return Ok(Some(format!(
                            "its secret {secret} answers the guess {guess} with `{own}`, not `{others}`"
                        )));
                    }
                }
            }
        }
        Ok(None)
    }
}

#[cfg(all(test, feature = "formulas"))]
mod tests {
    use serde_json::{Value, json};

    use crate::{NEVER, Rules};

    fn rules(spec: Value) -> Rules {
        Rules::new(serde_json::from_value(spec).unwrap()).unwrap()
    }

    #[test]
    fn the_first_difference_is_named() {
        let small = rules(json!({"length": 2, "alphabet": "1-3"}));
        let all = ["32", "31", "23", "21", "13", "12"];
        for (mut spec, difference) in [
            (json!({"alphabet": "312"}), None),
            (json!({"secrets": all, "feedback": "per-guess"}), None),
            (json!({"reply": "[strikes, balls]", "where": "true", "weights": [["12", 1]]}), None),
            (json!({"alphabet": "1-4"}), Some("it has 12 secrets, not 6")),
            (json!({"alphabet": "124"}), Some("it has the secret 14, which the other lacks")),
            (json!({"repeats": "guesses"}), Some("it has 9 guesses, not 6")),
            (json!({"goal": "identify"}), Some("its goal is `identify`, not `hit`")),
            (json!({"guesses": "consistent"}), Some("its guess rule is `consistent`, not `any`")),
            (json!({"weights": [["21", 5]]}), Some("its secret 21 weighs 5, not 1")),
            (json!({"cost": "1", "boards": 1, "false-tiles": 0}), None),
            (json!({"cost": "guess[0]"}), Some("its guess 21 costs 2, not 1")),
            (json!({"costs": [["13", 0]]}), Some("its guess 13 costs 0, not 1")),
            (json!({"boards": 2}), Some("its number of boards is `2`, not `1`")),
            (
                json!({"reply": "[balls, strikes]"}),
                Some("its secret 13 answers the guess 12 with `0,1`, not `1,0`"),
            ),
        ] {
            spec["length"] = 2.into();
            spec["alphabet"] = spec.get("alphabet").cloned().unwrap_or("1-3".into());
            let own = rules(spec);
            assert_eq!(own.difference(&small, NEVER).unwrap().as_deref(), difference);
            assert_eq!(small.difference(&own, NEVER).unwrap().is_some(), difference.is_some());
        }
        let reply = |secret: &&str, guess: &&str| {
            small.score(&small.secret(secret).unwrap(), &small.guess(guess).unwrap()).unwrap()
        };
        assert_eq!(Rules::from_fn(all, all, reply).unwrap().difference(&small, NEVER), Ok(None));
    }

    #[test]
    fn vast_games_are_compared_by_their_settings() {
        let vast = |alphabet, feedback| {
            rules(json!({"length": 15, "alphabet": alphabet, "feedback": feedback}))
        };
        let own = vast("a-z", "multiset");
        assert_eq!(own.difference(&vast("n-za-m", "all-pairs"), NEVER), Ok(None));
        for other in [vast("a-yZ", "multiset"), vast("a-z", "exact-only")] {
            assert!(own.difference(&other, NEVER).unwrap().is_some());
        }
    }
}
