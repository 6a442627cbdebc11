//! The causes behind the errors that hold only a message.
//!
//! Those variants are released with a `String`, so a cause must be found again from its message.
//! Every such message is made here, beside the one function that reads it.

use std::fmt::Display;

use numball_core::Guesses;

use super::Error;

/// The cause of an [`Error::Question`], an [`Error::IllegalGuess`] or an [`Error::File`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    /// The question cannot be answered.
    Question(QuestionError),
    /// The guess is a code of the game, but the guess rule forbids it after the clues.
    ForbiddenGuess,
    /// The guess is no code of the game.
    UnknownGuess,
    /// The file was cut short or changed, or numball did not write it.
    DamagedFile,
    /// The file has the format of a later release.
    NewerFile,
    /// The file is of another kind, such as a job where a plan is needed.
    OtherKindOfFile,
    /// The file is sound, but belongs to another question, or to another job of this one.
    FileOfOtherWork,
}

/// Declares [`QuestionError`] with the list of its variants, so that the two cannot differ.
macro_rules! question_errors {
    ($($(#[$meta:meta])* $variant:ident,)+) => {
        /// Why a question cannot be answered.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
        pub enum QuestionError {
            $($(#[$meta])* $variant,)+
        }

        const QUESTION_ERRORS: &[QuestionError] = &[$(QuestionError::$variant),+];
    };
}

question_errors! {
    /// The objective is `within`, and `max_guesses` is not set.
    #[error("the objective `within` needs the number of guesses that count")]
    WithinNeedsLimit,
    /// The objective is `race`, and `rival` holds no game.
    #[error("the objective `race` needs a rival with at least one game")]
    RaceNeedsRival,
    /// A value could overflow.
    #[error("the weights, or the rival's games, are too large to sum; scale them down")]
    SumTooLarge,
    /// The first guess is fixed, but the clues have ended the game.
    #[error("the game is over, so there is no first guess to fix")]
    FirstGuessAfterEnd,
    /// The exact search is asked to rank the guesses of a game with lies.
    #[error("with lies, guesses are not ranked exactly; name a heuristic, or solve the whole game")]
    LiesNeedHeuristic,
    /// A tree against lies is asked for another objective than `depth`.
    #[error(
        "with lies the objective is `depth`, since any other would need to know how often the \
         setter lies, and how"
    )]
    LiesNeedDepth,
    /// A tree or an opponent for a game with lies is asked under a guess rule other than `any`.
    #[error(
        "a game with lies needs the guess rule `any`, since the others bind a guess to replies \
         that may be false"
    )]
    LiesNeedAnyGuess,
    /// A checkpoint or jobs are asked of a heuristic.
    #[error("only a proof can be saved or split, and this strategy is a heuristic")]
    NotAProof,
    /// Jobs are asked for an opening of several guesses.
    #[error("a proof with more than one fixed guess cannot be split into jobs; solve it in one piece")]
    OpeningInJobs,
    /// A certificate is asked of a heuristic's tree.
    #[error("only the exact search claims a bound to certify, and this strategy is a heuristic")]
    NothingToCertify,
    /// An equilibrium is asked of rules with weights.
    #[error(
        "weights make no sense for an equilibrium, where the setter chooses how often each secret \
         comes"
    )]
    WeightedEquilibrium,
    /// A duel is asked of rules in which no secret can be drawn.
    #[error("a duel draws its secrets by weight, and every secret weighs 0")]
    WeightlessDuel,
    /// Static play is asked of rules in which the replies decide what may be guessed.
    #[error(
        "fixed guesses are chosen before any reply, so they cannot keep a guess rule that depends \
         on the replies"
    )]
    StaticNeedsAnyGuess,
}

impl From<QuestionError> for Error {
    fn from(cause: QuestionError) -> Self {
        Self::Question(cause.to_string())
    }
}

const UNKNOWN_GUESS: &str = "the guess is not a code of these rules";

// What a message about a file says after "this KIND ". Text from the file comes only later.
const NEWER: &str = "has format version";
const OTHER_KIND: &str = "is a numball";
const OTHER_WORK: &str = "is from another";

impl Error {
    /// The cause of an [`Error::Question`], an [`Error::IllegalGuess`] or an [`Error::File`]. The
    /// other variants are their own cause, and give `None`.
    pub fn reason(&self) -> Option<Reason> {
        match self {
            Self::Question(message) => (QUESTION_ERRORS.iter().copied())
                .find(|cause| cause.to_string() == *message)
                .map(Reason::Question),
            Self::IllegalGuess(message) if message == UNKNOWN_GUESS => Some(Reason::UnknownGuess),
            Self::IllegalGuess(_) => Some(Reason::ForbiddenGuess),
            Self::File(message) => Some(match message.splitn(3, ' ').last()? {
                words if words.starts_with(NEWER) => Reason::NewerFile,
                words if words.starts_with(OTHER_KIND) => Reason::OtherKindOfFile,
                words if words.starts_with(OTHER_WORK) => Reason::FileOfOtherWork,
                _ => Reason::DamagedFile,
            }),
            _ => None,
        }
    }

    pub(crate) fn forbidden_guess(guess: &str, rule: Guesses) -> Self {
        Self::IllegalGuess(format!("{guess} may not be played here under the guess rule `{rule}`"))
    }

    pub(crate) fn unknown_guess() -> Self {
        Self::IllegalGuess(UNKNOWN_GUESS.into())
    }

    /// A stored file does not hold what it should. Here and below, `kind` is one word.
    pub(crate) fn damaged(kind: &str, cause: impl Display) -> Self {
        Self::File(format!("this {kind} is damaged: {cause}"))
    }

    /// A file lacks the first line that every stored file has.
    pub(crate) fn unrecognised(kind: &str, hint: &str) -> Self {
        Self::File(format!("this is no numball {kind}, or a damaged one: {hint}"))
    }

    pub(crate) fn too_new(kind: &str, version: impl Display, newest: u32) -> Self {
        Self::File(format!(
            "this {kind} {NEWER} {version}, and this numball reads up to {newest}; use a newer one"
        ))
    }

    pub(crate) fn other_kind(kind: &str, found: &str) -> Self {
        Self::File(format!("this file {OTHER_KIND} {}, and not a {kind}", found.escape_debug()))
    }

    /// `work` says what the file is from, and follows the word "another".
    pub(crate) fn other_work(kind: &str, work: impl Display) -> Self {
        Self::File(format!("this {kind} {OTHER_WORK} {work}"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_message_gives_its_reason_whatever_text_it_quotes() {
        for text in ["x", NEWER, OTHER_KIND, OTHER_WORK, UNKNOWN_GUESS] {
            for (error, reason) in [
                (Error::forbidden_guess(text, Guesses::Hard), Reason::ForbiddenGuess),
                (Error::unknown_guess(), Reason::UnknownGuess),
                (Error::damaged("job", text), Reason::DamagedFile),
                (Error::unrecognised("job", text), Reason::DamagedFile),
                (Error::too_new("job", text, 1), Reason::NewerFile),
                (Error::other_kind("job", text), Reason::OtherKindOfFile),
                (Error::other_work("job", text), Reason::FileOfOtherWork),
            ] {
                assert_eq!(error.reason(), Some(reason), "{error}");
            }
        }
        assert_eq!(Error::TooDeep.reason(), None);
    }
}
