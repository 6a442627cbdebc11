//! A whole game as a table: a reply for each secret and each guess, all known by their names.

mod answers;
mod error;
mod names;
mod reply_table;
mod stored;

pub use error::TableError;
pub use reply_table::ReplyTable;
