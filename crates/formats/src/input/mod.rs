//! Reading what people write: rule files, code lists, tables and clue logs.
//!
//! ```
//! use numball_formats::input::{Log, Settings};
//!
//! let game = Settings::named("baseball", None, &())?.load(&())?;
//! let log = Log::read("123 1S 1B\n356 1S\n", &game)?;
//! assert_eq!(game.rules.count(&log.clues, 0, numball_core::NEVER)?, 5);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod axes;
mod encoding;
mod error;
mod given;
mod json;
mod lists;
mod log;
mod notation;
mod rule_file;
mod settings;
pub(crate) mod sheet;
pub(crate) mod source;
mod table;
mod taught;
mod text;

pub use self::sheet::meant as cell_text;
pub use axes::{Axes, Variant};
pub use encoding::Encoding;
pub use error::InputError;
pub use given::Given;
pub use log::{Log, OtherReading, ScoreTable, quoted};
pub use notation::Notation;
pub use settings::{Game, Settings};
pub use source::{Opened, Source, read_bytes, read_stored};
pub use table::Figure;
pub use taught::Taught;
pub use text::{decode, read_text};
