//! A set of guesses that are all chosen in advance.

use numball_core::{Code, Status, phrase, say};
use numball_solver::{StaticBound, StaticSet};
use serde_json::{Value, json};

use crate::wording::{self, counted, first_few};
use crate::{Document, Emphasis, Report, Subject, Text};

/// A static set: its guesses, the classes that they make, and what is proved of it.
#[derive(Clone, Copy, Debug)]
pub struct StaticReport<'a> {
    subject: Subject<'a>,
    set: &'a StaticSet,
}

impl<'a> StaticReport<'a> {
    /// `set` is for the candidates of `subject`.
    pub fn new(subject: Subject<'a>, set: &'a StaticSet) -> Self {
        Self { subject, set }
    }

    fn spell(&self, codes: &[Code]) -> Vec<String> {
        codes.iter().map(|code| self.subject.rules.spell(code)).collect()
    }

    /// The aim of the search and how far it got, or `None` if there was no search.
    fn aim_and_claim(&self) -> Option<(String, String)> {
        let is_optimal = self.set.status() == Status::Optimal;
        let size = counted(self.set.guesses.len() as u64, "fixed guess");
        let (aim, proved) = match self.set.bound? {
            StaticBound::Guesses(least) => (
                phrase!("the fewest fixed guesses that tell all secrets apart").into(),
                match is_optimal {
                    true => phrase!("fewer guesses cannot do").into(),
                    false => say!(
                        "it takes at least {guesses}",
                        guesses = counted(least as u64, "guess")
                    ),
                },
            ),
            StaticBound::Classes(most) => (
                say!("the most classes with {size}", size),
                say!(
                    "no such set makes more than {classes}",
                    classes = counted(most as u64, "class")
                ),
            ),
        };
        let so_far = if is_optimal { "" } else { phrase!("the best set so far; ") };
        Some((aim, say!("{so_far}it is proved that {proved}", so_far, proved)))
    }

    fn largest(&self) -> String {
        const SHOWN: usize = 8;
        let class = &self.set.largest_class;
        if class.len() == 1 {
            return phrase!("1 secret, so the replies always tell the secret").into();
        }
        let shown = first_few(class.iter().map(|code| self.subject.rules.spell(code)), SHOWN, ", ");
        say!("{count} secrets with the same replies: {shown}", count = class.len(), shown)
    }
}

impl Report for StaticReport<'_> {
    fn document(&self) -> Document {
        let StaticSet { guesses, secrets, classes, entropy, .. } = self.set;
        let (aim, claim) = self.aim_and_claim().unzip();
        let listed = match guesses.len() {
            0 => phrase!("none").into(),
            _ => Text::marked(Emphasis::Strong, self.spell(guesses).join(", ")),
        };
        let result = say!(
            "{guesses}, {classes} of {secrets}, {entropy} bits",
            guesses = counted(guesses.len() as u64, "guess"),
            classes = counted(*classes as u64, "class"),
            secrets = counted(*secrets as u64, "secret"),
            entropy = format!("{entropy:.4}")
        );
        let mut document = self.subject.document(phrase!("Guesses that are chosen in advance"));
        if let Some(aim) = aim {
            document.fact(phrase!("Aim"), aim);
        }
        document
            .fact(phrase!("Guesses"), listed)
            .fact(phrase!("Result"), result)
            .fact(phrase!("Largest"), self.largest());
        if let Some(claim) = claim {
            document.fact(
                phrase!("Status"),
                format!("{}: {claim}", wording::status(self.set.status())),
            );
        }
        document
    }

    fn json(&self) -> Value {
        let set = self.set;
        let mut json = json!({
            "guesses": self.spell(&set.guesses),
            "size": set.guesses.len(),
            "secrets": set.secrets,
            "classes": set.classes,
            "largest": set.largest_class.len(),
            "entropy": set.entropy,
        });
        if let Some(StaticBound::Guesses(bound) | StaticBound::Classes(bound)) = set.bound {
            json["bound"] = bound.into();
            json["status"] = json!(set.status());
        }
        json
    }
}
