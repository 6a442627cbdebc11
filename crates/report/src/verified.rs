//! A tree from a file, once it has been played against every secret.

use numball_core::{Status, Stop, Summary, WorkError, phrase, say};
use numball_formats::input::Notation;
use numball_formats::saved::Saved;
use serde_json::{Value, json};

use crate::solution::add_histogram;
use crate::wording::{counted, every_game};
use crate::{Document, Emphasis, Report, Text, TreeReport};

/// A saved tree that has passed its replay, and what the replay found.
///
/// ```
/// use numball_formats::input::Notation;
/// use numball_core::{NEVER, RuleSpec, Rules};
/// use numball_formats::saved::Saved;
/// use numball_report::{Report, VerifiedTree};
///
/// let mut spec = RuleSpec::default();
/// (spec.length, spec.alphabet) = (Some(2), Some("12".into()));
/// let text = "secret,guesses,path\n12,1,12\n21,2,12 21\n";
/// let saved = Saved::read(text, &Rules::new(spec)?, &[], &())?;
/// assert_eq!(VerifiedTree::new(saved, Notation::Numbers, NEVER)?.json()["total"], 3);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct VerifiedTree {
    /// If the file had no summary, this has the replay's.
    saved: Saved,
    had_summary: bool,
    found: Summary,
    notation: Notation,
}

impl VerifiedTree {
    /// Replays the tree, and checks the figures that its file claims.
    ///
    /// # Errors
    /// Those of [`Saved::verify`].
    pub fn new(mut saved: Saved, notation: Notation, stop: Stop) -> Result<Self, WorkError> {
        let (stats, had_summary) = (saved.verify(stop)?, saved.summary.is_some());
        let mut found =
            Summary::new(&saved.rules, &stats, TreeReport::UNNAMED_STRATEGY, Status::Heuristic);
        found.lies = Some(saved.lies).filter(|&lies| lies > 0);
        let summary = saved.summary.get_or_insert_with(|| found.clone());
        summary.lies = summary.lies.or(found.lies);
        Ok(Self { saved, had_summary, found, notation })
    }

    /// The tree, to save in another format. Each presents a claim of `optimal` as the file's own, since a replay cannot confirm it.
    pub fn tree(&self) -> TreeReport<'_> {
        TreeReport::of_file(&self.saved, self.notation)
    }
}

impl Report for VerifiedTree {
    fn document(&self) -> Document {
        let played = match self.found.lies {
            None => say!(": it was played against {all}", all = every_game(&self.saved.rules)),
            Some(lies) => say!(
                ": it was played against every secret and every placing of {lies}",
                lies = counted(lies as u64, "lie")
            ),
        };
        let claims = if self.had_summary {
            phrase!(",\nand the figures saved with it are correct")
        } else {
            ""
        };
        let lines = say!(
            "{played}{claims}.\nThis does not show whether a better tree exists.",
            played,
            claims
        );
        let right = Text::marked(Emphasis::Good, phrase!("the tree is right"));
        let subject = self.tree().subject();
        let mut document = subject.document(phrase!("A tree from a file"));
        document.fact(phrase!("Result"), subject.figures(&self.found).unwrap_or_default());
        add_histogram(
            document.fact(phrase!("Checked"), right.and(Text::lines(&lines))),
            &self.saved.rules,
            &self.found,
        );
        document
    }

    fn json(&self) -> Value {
        let Summary { secrets, total, worst, average, histogram, first_guess, .. } = &self.found;
        let mut json = json!({
            "secrets": secrets,
            "total": total,
            "worst": worst,
            "average": average,
            "histogram": histogram,
            "first_guess": first_guess,
        });
        if let Some((total, worst)) = self.found.total_cost.zip(self.found.worst_cost) {
            (json["total_cost"], json["worst_cost"]) = (total.into(), worst.into());
            json["average_cost"] = self.tree().subject().average_cost(&self.found).into();
        }
        if let Some(lies) = self.found.lies {
            json["lies"] = lies.into();
        }
        json
    }
}
