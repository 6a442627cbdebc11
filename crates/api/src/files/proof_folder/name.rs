//! The names of a proof's files, such as `round-02.plan` and `round-02-0017.job`.

use std::fmt;

/// Rounds count from 1, and a round's jobs from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Name {
    Plan { round: usize },
    Job { round: usize, index: usize },
    Result { round: usize, index: usize },
}

impl Name {
    pub const EXTENSIONS: [&str; 3] = ["plan", "job", "result"];

    /// `None` unless `text` is spelled just as numball spells a name.
    pub fn parse(text: &str) -> Option<Self> {
        let (stem, extension) = text.strip_prefix("round-")?.split_once('.')?;
        let numbers =
            stem.split('-').map(|number| number.parse().ok()).collect::<Option<Vec<_>>>()?;
        let name = match (extension, &numbers[..]) {
            ("plan", &[round]) => Self::Plan { round },
            ("job", &[round, index]) => Self::Job { round, index },
            ("result", &[round, index]) => Self::Result { round, index },
            _ => return None,
        };
        (name.to_string() == text).then_some(name)
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Plan { round } => write!(f, "round-{round:02}.plan"),
            Self::Job { round, index } => write!(f, "round-{round:02}-{index:04}.job"),
            Self::Result { round, index } => write!(f, "round-{round:02}-{index:04}.result"),
        }
    }
}
