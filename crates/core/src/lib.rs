//! The rules, codes, replies and decision trees of number baseball, Bulls and Cows, Mastermind and
//! Wordle.
//!
//! The setter picks a *secret* code. The guesser plays a *guess* and gets a *reply*, and the two
//! make a *clue*. The secrets that fit all clues are the *candidates*. A [`Tree`] says what to guess
//! after each reply, and its *total* is the number of guesses, summed over all secrets.
//!
//! ```
//! use numball_core::{Clue, NEVER, Preset, Reply, Rules};
//!
//! let rules = Rules::from(Preset::Baseball);
//! assert_eq!(rules.secret_count(), 504);
//!
//! let guess = rules.guess("123")?;
//! let reply = rules.score(&rules.secret("328")?, &guess)?;
//! assert_eq!(reply, Reply::Pegs { strikes: 1, balls: 1 });
//! assert_eq!(rules.count(&[Clue { guess, reply }], 0, NEVER)?, 36);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The crate `numball-solver` builds trees. [`Tree::replay`] checks them here, and shares no code
//! with the solver.
//!
//! Work that can take long gets a [`Stop`], by which its caller can end it. This crate reads no clock
//! and no file, and starts no thread.
//!
//! # Features
//!
//! `formulas` is off by default. Turn it on to use [`RuleSpec::reply`], [`RuleSpec::condition`] and
//! [`RuleSpec::cost`], or to read a file that holds a formula; without it they are refused. It builds the crate `rhai`
//! with `no_float`, `no_function` and other restrictions, and Cargo applies those to any other use of
//! Rhai in your program. Tables and [`Rules::from_fn`] need no feature.

pub mod duel;
pub mod equilibrium;
pub mod remedy;
pub mod wording;

mod alphabet;
mod boards;
mod candidates;
mod cause;
mod clue;
mod code;
mod code_set;
mod diagnosis;
mod feedback;
mod formula;
mod keyword;
mod label;
mod nfc;
mod referee;
mod replay;
mod reply;
mod rules;
mod stats;
mod summary;
mod table;
mod ties;
mod tree;
mod uncertain;
mod unlisted;
mod work;

pub use alphabet::{Alphabet, AlphabetError, is_selector, narrow};
pub use boards::BoardReplies;
pub use candidates::Counts;
pub use cause::Cause;
pub use clue::Clue;
pub use code::Code;
pub use diagnosis::{Diagnosis, Scoring, Suspect};
pub use feedback::Feedback;
pub use formula::FormulaError;
pub use keyword::UnknownWord;
pub use label::Label;
pub use nfc::composed;
pub use referee::{Board, Knowledge, Outcomes, Referee};
pub use replay::Fault;
pub use reply::{Reply, Tile, Tiles};
pub use rules::{
    CodeError, CodeErrorKind, Description, Goal, Guesses, Preset, RuleSpec, Rules, RulesError,
    Scope,
};
pub use stats::{Costs, Stats};
pub use summary::{Objective, Proof, Status, Summary};
pub use table::{ReplyTable, TableError};
pub use ties::Ties;
pub use tree::Tree;
pub use work::{NEVER, Stop, WorkError};
