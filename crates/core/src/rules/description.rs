//! A game in its author's own words.

/// How a game is played, for a reader who cannot tell that from a table or a formula. It is no part
/// of the rules, so it makes no two games differ.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Description {
    /// For any reader.
    pub text: Option<String>,
    /// In place of that, for a reader of Korean.
    pub korean: Option<String>,
}

impl Description {
    /// Whether neither text is set.
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// This one, or `base` if it is empty. The two texts go together, so they are never mixed.
    #[must_use]
    pub fn or(self, base: Self) -> Self {
        if self.is_empty() { base } else { self }
    }
}
