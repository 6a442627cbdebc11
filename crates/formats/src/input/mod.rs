//! Reading what people write: text in any encoding, rule files, code lists, tables and clue logs.
//!
//! ```
//! use numball_formats::input::{Log, Settings};
//!
//! let game = Settings::named("baseball")?.load()?;
//! let log = Log::read("123 1S 1B\n356 1S\n", &game)?;
//! assert_eq!(game.rules.count(&log.clues, 0, numball_core::NEVER)?, 5);
//! # Ok::<(), numball_formats::input::InputError>(())
//! ```

// For numball's own front ends: no part of the API, and it may change.
#[doc(hidden)]
pub mod size_limit;

mod axes;
mod error;
mod lists;
mod log;
mod notation;
mod rule_file;
mod settings;
mod table;
mod taught;
mod text;

pub use axes::{Axes, Variant};
pub use error::InputError;
pub use log::{Log, ScoreTable, quoted};
pub use notation::Notation;
pub use settings::{Game, Settings};
pub use text::{Encoding, Text, decode, read_file, read_text};
