//! Where replies come from.

use super::sliced::Sliced;
use super::table::Table;

/// One of the two back ends.
#[expect(clippy::large_enum_variant, reason = "there is one for a whole game")]
pub(crate) enum Scorer {
    Sliced(Sliced),
    Table(Table),
}

impl Scorer {
    pub(super) fn guesses(&self) -> usize {
        match self {
            Self::Sliced(sliced) => sliced.words.count(),
            Self::Table(table) => table.guesses(),
        }
    }

    /// The keys of replies are below this.
    pub(super) fn key_range(&self) -> usize {
        match self {
            Self::Sliced(sliced) => sliced.key_range(),
            Self::Table(table) => table.key_range(),
        }
    }

    /// No guess makes more parts than this, the hit included.
    pub(super) fn most_parts(&self) -> usize {
        match self {
            Self::Sliced(sliced) => sliced.most_parts(),
            Self::Table(table) => table.key_range() + 1,
        }
    }

    /// Whether there are few enough replies for the fastest kernels.
    pub(super) fn has_grid(&self) -> bool {
        match self {
            Self::Sliced(sliced) => sliced.grid().is_some(),
            Self::Table(table) => table.grid().is_some(),
        }
    }
}
