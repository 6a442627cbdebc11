//! Picks the back end for some rules.
//!
//! The table serves every rule, by the plain scorer. A rule opts in to bit slices in [`scoring`].

use std::sync::Arc;

use numball_core::{Code, Feedback, Rules, Scope};

use crate::engine::partition::{
    Backend, Matches, Processor, Scorer, Scoring, Simd, Sliced, Table, Words,
};
use crate::engine::{Control, Id};
use crate::error::Error;

/// Is told which share of some work is done.
pub(crate) type OnShare<'a> = &'a (dyn Fn(f64) + Sync);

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
    /// `on_share` is told how much of a table is filled.
    pub(super) fn backend(
        self,
        rules: &Rules,
        (codes, guesses): (&[Code], usize),
        words: Option<&Arc<Words>>,
        secrets: &[Id],
        control: &Control,
        on_share: OnShare,
    ) -> Result<Backend, Error> {
        let scorer = match self.scoring(rules).zip(words) {
            Some((scoring, words)) => Scorer::Sliced(Sliced::new(Arc::clone(words), scoring)),
            None => Scorer::Table(tabulate(rules, codes, guesses, secrets, control, on_share)?),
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
    control: &Control,
    on_share: OnShare,
) -> Result<Table, Error> {
    let code = |id: Id| &codes[id as usize];
    let on_guess = |guess: Id| on_share(f64::from(guess) / guesses as f64);
    let reply = |secret, guess| {
        // A formula may take as long over one reply as a kernel does over hundreds.
        control.check(512)?;
        Ok(rules.score(code(secret), code(guess))?)
    };
    let too_many = |guess| Error::TooManyReplies { guess: rules.spell(code(guess)) };
    Table::new(guesses, secrets, control, on_guess, reply, too_many)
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
