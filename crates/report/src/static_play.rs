//! A set of guesses that are all chosen in advance.

use numball_core::{Code, Status};
use numball_solver::{StaticBound, StaticSet};
use serde_json::{Value, json};

use crate::wording::{counted, first_few};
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
                "the fewest fixed guesses that tell all secrets apart".into(),
                match is_optimal {
                    true => "fewer guesses cannot do".into(),
                    false => format!("it takes at least {}", counted(least as u64, "guess")),
                },
            ),
            StaticBound::Classes(most) => (
                format!("the most classes with {size}"),
                format!("no such set makes more than {}", counted(most as u64, "class")),
            ),
        };
        let so_far = if is_optimal { "" } else { "the best set so far; " };
        Some((aim, format!("{so_far}it is proved that {proved}")))
    }

    fn largest(&self) -> String {
        const SHOWN: usize = 8;
        let class = &self.set.largest_class;
        if class.len() == 1 {
            return "1 secret, so the replies always tell the secret".into();
        }
        let shown = first_few(class.iter().map(|code| self.subject.rules.spell(code)), SHOWN, ", ");
        format!("{} secrets with the same replies: {shown}", class.len())
    }
}

impl Report for StaticReport<'_> {
    fn document(&self) -> Document {
        let StaticSet { guesses, secrets, classes, entropy, .. } = self.set;
        let (aim, claim) = self.aim_and_claim().unzip();
        let listed = match guesses.len() {
            0 => "none".into(),
            _ => Text::marked(Emphasis::Strong, self.spell(guesses).join(", ")),
        };
        let result = format!(
            "{}, {} of {}, {entropy:.4} bits",
            counted(guesses.len() as u64, "guess"),
            counted(*classes as u64, "class"),
            counted(*secrets as u64, "secret"),
        );
        let mut document = self.subject.document("Guesses that are chosen in advance");
        if let Some(aim) = aim {
            document.fact("Aim", aim);
        }
        document.fact("Guesses", listed).fact("Result", result).fact("Largest", self.largest());
        if let Some(claim) = claim {
            document.fact("Status", format!("{}: {claim}", self.set.status()));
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
