//! Whether two answers to one question agree. Another tree that is as good is no difference.

use numball_core::{Objective, Status, Summary};
use serde::Serialize;

/// From the best to the worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Agreement {
    Same,
    /// The saved result was stopped, and the new one does not contradict it.
    Consistent,
    /// The new result was stopped, so it neither confirms nor contradicts the saved one.
    Unfinished,
    /// The file lacks something that it takes to ask the question again.
    NotChecked,
    Differs,
}

impl Agreement {
    pub fn name(self) -> &'static str {
        match self {
            Self::Same => "same",
            Self::Consistent => "consistent",
            Self::Unfinished => "unfinished",
            Self::NotChecked => "not checked",
            Self::Differs => "DIFFERS",
        }
    }

    /// For answers that do not contradict each other, by whether each is finished.
    fn so_far(saved: bool, found: bool) -> Self {
        match (saved, found) {
            (true, true) => Self::Same,
            (true, false) => Self::Unfinished,
            (false, _) => Self::Consistent,
        }
    }
}

/// Each is a lower and an upper bound.
pub fn of_bounds<T: Ord>(saved: &[T; 2], found: &[T; 2]) -> Agreement {
    match saved[0] <= found[1] && found[0] <= saved[1] {
        true => Agreement::so_far(saved[0] == saved[1], found[0] == found[1]),
        false => Agreement::Differs,
    }
}

/// Whether the work ran to its end.
pub fn is_finished(summary: &Summary) -> bool {
    !matches!(summary.status, Status::Bounded | Status::Unknown)
}

pub fn of_summaries(saved: &Summary, found: &Summary) -> Agreement {
    let verdict = Agreement::so_far(is_finished(saved), is_finished(found));
    let differs = saved.secrets != found.secrets
        || breaks_bounds(saved, found)
        || breaks_bounds(found, saved)
        || (verdict == Agreement::Same && in_words(saved) != in_words(found));
    if differs { Agreement::Differs } else { verdict }
}

/// Whether the tree of one answer is better than the other has proved possible.
fn breaks_bounds(tree: &Summary, proved: &Summary) -> bool {
    let (Some(own), Some(proof), Some(worst)) = (&tree.proof, &proved.proof, tree.worst) else {
        return false;
    };
    let beats = |(value, bound)| match proof.objective {
        Objective::Within | Objective::Race => value > bound,
        Objective::Average | Objective::Depth => value < bound,
        Objective::Worst => value < bound && Some(worst) <= proved.worst,
        Objective::Last => value < bound && Some(worst) == proved.worst,
    };
    proved.status == Status::Infeasible
        || proof.worst_bound > Some(worst)
        || own.value.zip(proof.bound).is_some_and(beats)
}

/// The status, and the figures that all right answers share. A stopped search has its bounds too.
pub fn in_words(summary: &Summary) -> String {
    let (worst, total) = (summary.worst.map(u64::from), summary.total);
    let mut figures = match &summary.proof {
        None => vec![("worst", worst), ("total", total), ("total_cost", summary.total_cost)],
        // Trees that cost the same may differ in their numbers of guesses.
        Some(proof) if summary.total_cost.is_some() => vec![("value", proof.value)],
        Some(proof) => match proof.objective {
            Objective::Worst => vec![("worst", worst), ("total", total), ("value", proof.value)],
            Objective::Average => vec![("total", total), ("value", proof.value)],
            Objective::Depth | Objective::Last => vec![("worst", worst), ("value", proof.value)],
            Objective::Within | Objective::Race => vec![("value", proof.value)],
        },
    };
    figures.dedup_by(|later, earlier| later.0 == "value" && later.1 == earlier.1);
    if let Some(proof) = summary.proof.as_ref().filter(|_| !is_finished(summary)) {
        figures.extend([("bound", proof.bound), ("worst_bound", proof.worst_bound.map(u64::from))]);
    }
    // A table has four decimals.
    let average = summary.average.filter(|_| figures.iter().any(|own| own.0 == "total"));
    let average = average.map(|own| format!(" average={own:.4}"));
    let figures = figures.into_iter().filter_map(|(key, own)| Some(format!(" {key}={}", own?)));
    format!("{}{}", summary.status, String::from_iter(figures.chain(average)))
}
