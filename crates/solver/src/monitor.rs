//! How a caller follows long work, and stops it.

/// Called some fifty times a second while the solver works. `()` is the monitor that does nothing.
pub trait Monitor: Sync {
    /// Whether to stop now, with the best tree so far.
    fn should_stop(&self) -> bool {
        false
    }

    /// Where the work stands.
    fn progress(&self, _progress: &Progress) {}

    /// In the search for an equilibrium or a duel, after each round: about where the value lies.
    fn game_value(&self, _lower: f64, _upper: f64) {}

    /// Something odd that does not stop the work, in words for the user.
    #[doc(hidden)]
    fn warning(&self, _text: &str) {}
}

impl Monitor for () {}

/// Where a search stands. The keys mean what they do in a summary.
#[derive(Clone, Debug, Default)]
pub struct Progress {
    /// What the best tree so far scores.
    pub value: Option<u64>,
    /// Its longest game.
    pub worst: Option<u32>,
    /// The best value still possible.
    pub bound: Option<u64>,
    /// The least worst case still possible.
    pub worst_bound: Option<u32>,
    /// How many passes over all guesses the exact search has made. With one thread, it is the same
    /// on every machine.
    pub positions: u64,
    /// While a table of replies is filled, the share of it that is done, from 0 to 1.
    pub tabulated: Option<f64>,
}
