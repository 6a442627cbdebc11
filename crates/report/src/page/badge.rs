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
