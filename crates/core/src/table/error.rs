//! Why a table is no game.

use crate::label::Label;
use crate::say;

/// The most pairs of a secret and a guess in a table of replies.
pub(super) const MAX_PAIRS: u128 = 1_000_000_000;

/// Why some secrets, guesses and replies do not make a game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum TableError {
    /// There is no secret, or no guess.
    #[error("{}", say!("a table needs at least one secret and one guess"))]
    Empty,
    /// A secret or a guess has a blank name.
    #[error("{}", say!("a secret or a guess has no name"))]
    BlankName,
    /// Two secrets, or two guesses, have this name.
    #[error("{}", say!("the name `{name}` is there twice", name = .0))]
    Twice(String),
    /// The secrets times the guesses are this many.
    #[error("{}", say!(
        "the table has {pairs} pairs of a secret and a guess, and the limit is {max_pairs}",
        pairs = .0,
        max_pairs = MAX_PAIRS
    ))]
    TooManyPairs(u128),
    /// There are more than [`Label::MAX_PER_GAME`] different replies.
    #[error("{}", say!(
        "the table has more than {limit} different replies, which is the limit",
        limit = Label::MAX_PER_GAME
    ))]
    TooManyReplies,
    /// A reply is blank.
    #[error("{}", say!(
        "the reply for the secret `{secret}` and the guess `{guess}` is empty",
        secret,
        guess
    ))]
    BlankReply {
        /// The secret's name.
        secret: String,
        /// The guess's name.
        guess: String,
    },
    /// A guess that can hit gets the reply `hit` from another secret.
    #[error("{}", say!(
        "the guess `{guess}` gets the reply `hit` from the secret `{secret}`, but that reply \
         means that the secret is `{guess}`; use another word",
        guess,
        secret
    ))]
    FalseHit {
        /// The secret's name.
        secret: String,
        /// The guess's name.
        guess: String,
    },
    /// These two replies would become one, since spaces around a reply are dropped.
    #[error("{}", say!(
        "the replies {one} and {other} differ only by outer spaces, which are dropped; use a \
         sign such as `_`",
        one = format!("{:?}", .0),
        other = format!("{:?}", .1)
    ))]
    OnlySpacesDiffer(String, String),
    /// A function gave one pair two replies.
    #[error(
        "the reply for the secret `{secret}` and the guess `{guess}` was `{}` and then `{}`; it must \
         depend on those two alone, and not on chance or on earlier calls",
        replies[0], replies[1]
    )]
    Unsteady {
        /// The secret's name.
        secret: String,
        /// The guess's name.
        guess: String,
        /// The first reply, and the later one.
        replies: Box<[String; 2]>,
    },
    /// These two secrets give the same reply to every guess.
    #[error("{}", say!(
        "no guess tells the secrets `{one}` and `{other}` apart",
        one = .0,
        other = .1
    ))]
    Alike(String, String),
}
