//! Picks the back end for some rules.
//!
//! The table serves every rule, by the plain scorer. A rule opts in to bit slices in [`scoring`].

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use numball_core::{Code, Feedback, Rules, Scope};

use crate::engine::Id;
use crate::engine::partition::{
    Backend, Matches, Processor, Scorer, Scoring, Simd, Sliced, Table, Words,
};
use crate::error::Error;
use crate::host::Supervisor;

/// What a back end may be built with.
#[derive(Clone, Copy)]
pub(crate) struct Means {
    pub processor: Processor,
    /// Whether bit slices are used for the rules that suit them.
    pub slices: bool,
}

impl Default for Means {
    /// The fastest that this processor has.
    fn default() -> Self {
        Self { processor: Processor::up_to(Simd::detect()), slices: true }
    }
}

impl Means {
    /// How bit slices score these rules. `None` if they take a table.
    fn scoring(self, rules: &Rules) -> Option<Scoring> {
        scoring(rules).filter(|_| self.slices)
    }

    /// Whether these rules take a table.
    pub fn tabulates(self, rules: &Rules) -> bool {
        self.scoring(rules).is_none()
    }

    /// The first `guesses` of the codes are the guesses. `words` are the codes in the engine's form.
    pub(super) fn backend(
        self,
        rules: &Rules,
        (codes, guesses): (&[Code], usize),
        words: Option<&Arc<Words>>,
        secrets: &[Id],
        supervisor: &Supervisor,
    ) -> Result<Backend, Error> {
        let scorer = match self.scoring(rules).zip(words) {
            Some((scoring, words)) => Scorer::Sliced(Sliced::new(Arc::clone(words), scoring)),
            None => Scorer::Table(tabulate(rules, codes, guesses, secrets, supervisor)?),
        };
        Ok(Backend::new(scorer, self.processor))
    }
}

/// Asks the plain scorer for every reply.
fn tabulate(
    rules: &Rules,
    codes: &[Code],
    guesses: usize,
    secrets: &[Id],
    supervisor: &Supervisor,
) -> Result<Table, Error> {
    let (code, begun) = (|id: Id| &codes[id as usize], AtomicUsize::new(0));
    let on_guess = || {
        let done = begun.fetch_add(1, Ordering::Relaxed) as f64 / guesses as f64;
        supervisor.progress().tabulated = Some(done);
        supervisor.control.check().map_err(|_| Error::Stopped)
    };
    let reply = |secret, guess| Ok(rules.score(code(secret), code(guess))?);
    let too_many = |guess| Error::TooManyReplies { guess: rules.spell(code(guess)) };
    Table::new(guesses, secrets, on_guess, reply, too_many)
}

/// The bit-sliced form of each rule that has one.
fn scoring(rules: &Rules) -> Option<Scoring> {
    // Without repeats, all ways to count the shared symbols agree, and the first is the fastest.
    let has_repeats = rules.spec().repeats != Some(Scope::None);
    let pegs = |matches| Scoring::Counts {
        strikes: true,
        matches: Some(if has_repeats { matches } else { Matches::Paired }),
    };
    let forms = [
        (Feedback::Multiset, pegs(Matches::Paired)),
        (Feedback::PerGuess, pegs(Matches::OfGuess)),
        (Feedback::PerSecret, pegs(Matches::OfSecret)),
        (Feedback::AllPairs, pegs(Matches::AllPairs)),
        (Feedback::ExactOnly, Scoring::Counts { strikes: true, matches: None }),
        (Feedback::SharedOnly, Scoring::Counts { strikes: false, matches: Some(Matches::Paired) }),
        (Feedback::Positional, Scoring::Tiles),
    ];
    forms.into_iter().find(|(own, _)| Some(*own) == rules.built_in_feedback()).map(|(_, form)| form)
}
