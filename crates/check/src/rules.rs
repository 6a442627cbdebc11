//! The rules of the claim. A key that the game would ignore is an error, since a reader would not.

use std::collections::HashSet;

use serde::{Deserialize, Deserializer, Serialize};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use crate::Error;
use crate::score::Feedback;

#[derive(Default, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct Rules {
    pub length: Option<usize>,
    pub alphabet: Option<String>,
    pub guess_alphabet: Option<String>,
    pub repeats: Option<Scope>,
    pub leading_zero: Option<Scope>,
    #[serde(deserialize_with = "not_null")]
    pub feedback: Option<Feedback>,
    pub guesses: GuessRule,
    pub goal: Option<Goal>,
    pub secrets: Option<Vec<String>>,
    pub guess_list: Option<Vec<String>>,
    #[serde(deserialize_with = "not_null")]
    pub weights: Option<Vec<(String, u64)>>,
    pub reply: Option<String>,
    #[serde(rename = "where")]
    pub condition: Option<String>,
    pub table: Option<Table>,
}

/// Which codes may repeat a symbol, or begin with `0`.
#[derive(Clone, Copy, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Scope {
    None,
    Guesses,
    All,
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum GuessRule {
    #[default]
    Any,
    Consistent,
    Hard,
}

#[derive(Clone, Copy, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Goal {
    Hit,
    Identify,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Table {
    pub secrets: Vec<String>,
    pub guesses: Vec<String>,
    pub replies: Vec<String>,
    /// For each secret, a word for each guess: an index into `replies`, or `-` for the hit.
    pub rows: Vec<String>,
}

/// For a key that may be missing, but not `null`.
pub(crate) fn not_null<'de, D: Deserializer<'de>, T: Deserialize<'de>>(
    from: D,
) -> Result<Option<T>, D::Error> {
    T::deserialize(from).map(Some)
}

pub(crate) fn bad_rules(cause: impl std::fmt::Display) -> Error {
    Error::Unreadable(format!("line 1 describes no game: {cause}"))
}

impl Rules {
    /// Makes sure that the keys go together, and fills in those that are missing from number baseball.
    pub fn complete(&mut self) -> Result<(), Error> {
        self.refuse_idle_keys()?;
        let mut can_hit_all = true;
        if let Some(Table { secrets, guesses, .. }) = &self.table {
            let guesses = HashSet::<&String>::from_iter(guesses);
            can_hit_all = secrets.iter().all(|secret| guesses.contains(secret));
        } else {
            self.feedback.get_or_insert(Feedback::Multiset);
        }
        if self.table.is_none() && self.secrets.is_none() {
            self.length.get_or_insert(3);
            self.alphabet.get_or_insert("1-9".into());
            self.repeats.get_or_insert(Scope::None);
            self.leading_zero.get_or_insert(Scope::All);
        }
        let goal = *self.goal.get_or_insert(if can_hit_all { Goal::Hit } else { Goal::Identify });
        if !can_hit_all && (goal == Goal::Hit || self.guesses != GuessRule::Any) {
            return Err(bad_rules("some secret is no guess, so it cannot be hit"));
        }
        let has_tiles = self.feedback == Some(Feedback::Positional) && self.reply.is_none();
        if self.guesses == GuessRule::Hard && !has_tiles {
            return Err(bad_rules("`hard` needs `positional`, and no `reply` or `table`"));
        }
        Ok(())
    }

    fn refuse_idle_keys(&self) -> Result<(), Error> {
        let table = self.table.as_ref().map(|_| "table");
        let secrets = table.or(self.secrets.as_ref().map(|_| "secrets"));
        let guesses = secrets.or(self.guess_list.as_ref().map(|_| "guess-list"));
        let of_guesses = Some(Scope::Guesses);
        for (key, is_given, overridden_by) in [
            ("length", self.length.is_some(), secrets),
            ("alphabet", self.alphabet.is_some(), secrets),
            ("repeats", self.repeats.is_some(), secrets),
            ("repeats", self.repeats == of_guesses, guesses),
            ("leading-zero", self.leading_zero.is_some(), secrets),
            ("leading-zero", self.leading_zero == of_guesses, guesses),
            ("guess-alphabet", self.guess_alphabet.is_some(), guesses),
            ("feedback", self.feedback.is_some(), table),
            ("secrets", self.secrets.is_some(), table),
            ("guess-list", self.guess_list.is_some(), table),
            ("reply", self.reply.is_some(), table),
            ("where", self.condition.is_some(), table),
        ] {
            if let Some(other) = overridden_by.filter(|_| is_given) {
                return Err(bad_rules(format!("`{key}` has no effect beside `{other}`")));
            }
        }
        if self.guess_list.as_ref().is_some_and(Vec::is_empty) {
            return Err(bad_rules("`guess-list` is empty"));
        }
        if self.weights.as_ref().is_some_and(|all| all.iter().all(|(_, weight)| *weight == 1)) {
            return Err(bad_rules("`weights` has no effect, as it has no weight other than 1"));
        }
        Ok(())
    }

    /// The keys that are not missing.
    pub fn to_json(&self) -> Value {
        let mut rules = json!(self);
        rules.as_object_mut().into_iter().for_each(|own| own.retain(|_, value| !value.is_null()));
        rules
    }

    /// The same, with `{"sha256":…}` in place of each list, of the weights and of the table.
    pub fn with_digests(&self) -> Value {
        let mut rules = self.to_json();
        for key in ["secrets", "guess-list", "weights", "table"] {
            if let Some(list) = rules.get_mut(key) {
                *list = json!({ "sha256": format!("{:x}", Sha256::digest(list.to_string())) });
            }
        }
        rules
    }
}
