//! A tree from a file, once it has been played against every secret.

use numball_core::{Status, Summary, WorkError};
use numball_formats::input::Notation;
use numball_formats::saved::Saved;
use serde_json::{Value, json};

use crate::table::histogram;
use crate::wording::counted;
use crate::{Emphasis, Paint, Report, TreeReport};

/// A saved tree that has passed its replay, and what the replay found.
///
/// ```
/// use numball_formats::input::Notation;
/// use numball_core::{RuleSpec, Rules};
/// use numball_formats::saved::Saved;
/// use numball_report::{Report, VerifiedTree};
///
/// let mut spec = RuleSpec::default();
/// (spec.length, spec.alphabet) = (Some(2), Some("12".into()));
/// let text = "secret,guesses,path\n12,1,12\n21,2,12 21\n";
/// let saved = Saved::read(text, &Rules::new(spec)?, &[], &())?;
/// assert_eq!(VerifiedTree::new(saved, Notation::Numbers)?.json()["total"], 3);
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
    pub fn new(mut saved: Saved, notation: Notation) -> Result<Self, WorkError> {
        let (stats, had_summary) = (saved.verify(numball_core::NEVER)?, saved.summary.is_some());
        let mut found =
            Summary::new(&saved.rules, &stats, TreeReport::UNNAMED_STRATEGY, Status::Heuristic);
        found.lies = Some(saved.lies).filter(|&lies| lies > 0);
        let summary = saved.summary.get_or_insert_with(|| found.clone());
        summary.lies = summary.lies.or(found.lies);
        Ok(Self { saved, had_summary, found, notation })
    }

    /// The tree, to save in another format. Pages and charts present a claim of `optimal` as the
    /// file's own, since a replay cannot confirm it.
    pub fn tree(&self) -> TreeReport<'_> {
        TreeReport::new(&self.saved, self.notation).imported()
    }
}

impl Report for VerifiedTree {
    fn text(&self, paint: Paint) -> String {
        let position = self.tree().position();
        let right = paint(Emphasis::Good, "the tree is right");
        let claims = if self.had_summary {
            ",\n          and the figures saved with it are correct"
        } else {
            ""
        };
        let lies = self.found.lies.map_or(String::new(), |lies| {
            format!(" and every placing of {}", counted(lies as u64, "lie"))
        });
        let mut lines = vec![
            position.describe(),
            format!("Result:   {}", position.figures(&self.found).unwrap_or_default()),
            format!("Checked:  {right}: it was played against every secret{lies}{claims}."),
            "          This does not show whether a better tree exists.".into(),
        ];
        lines.extend(histogram(&self.found).map(|table| format!("\n{}", table.text(paint))));
        lines.join("\n")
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
        if let Some(lies) = self.found.lies {
            json["lies"] = lies.into();
        }
        json
    }
}
