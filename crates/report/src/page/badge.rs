//! The label in a page's header that says whether its figures are proved.

use numball_core::Status;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Badge {
    Proved,
    NotProved,
    /// A file claims the figures, and a replay cannot confirm them.
    Unchecked,
}

impl Badge {
    /// For what a search has just found.
    pub fn of(status: Status) -> Self {
        if status == Status::Optimal { Self::Proved } else { Self::NotProved }
    }

    pub fn is_proved(self) -> bool {
        self == Self::Proved
    }

    pub fn label(self) -> &'static str {
        match self {
            Self::Proved => "proved",
            Self::NotProved => "not proved",
            Self::Unchecked => "proof not checked",
        }
    }
}

#[cfg(test)]
mod tests {
    use numball_core::{RuleSpec, Rules, Ties};
    use numball_formats::input::Notation;
    use numball_solver::Resources;

    use crate::{DuelReport, EquilibriumReport, Format, Save};

    fn has_badge(report: &impl Save, label: &str) -> bool {
        let mut page = Vec::new();
        report.write(Format::Html, &mut page).unwrap();
        String::from_utf8(page).unwrap().contains(&format!(">{label}</span>"))
    }

    #[test]
    fn a_mix_from_a_file_says_that_its_proof_is_not_checked() {
        let mut spec = RuleSpec::default();
        (spec.length, spec.alphabet) = (Some(2), Some("1-3".into()));
        let (rules, resources) = (Rules::new(spec).unwrap(), Resources::default());
        let (notation, unchecked) = (Notation::Numbers, "proof not checked");

        let (mix, payoffs) = numball_solver::equilibrium(&rules, &resources, &()).unwrap();
        assert!(has_badge(&EquilibriumReport::new(&mix, &payoffs, notation), "proved"));
        assert!(has_badge(&EquilibriumReport::verified(&mix, &payoffs, notation), unchecked));

        let found = numball_solver::duel(&rules, Ties::Split, &resources, &()).unwrap();
        assert!(has_badge(&DuelReport::new(&found, notation), "proved"));
        assert!(has_badge(&DuelReport::verified(&found.duel, &found.replay, notation), unchecked));
    }
}
