//! Tables of replies, as CSV.
//!
//! 1. `sheet` cuts the text into rows, whatever separates their cells.
//! 2. `recognition` tells a matrix from rows of `secret,guess,reply`.
//! 3. `layout` goes through the replies of either.
//! 4. `grid` collects them, and checks that each secret has one reply to each guess.

mod grid;
mod layout;
mod recognition;
mod sheet;

use std::path::Path;

use numball_core::ReplyTable;
use numball_core::remedy::{Remedy, Setting, Value};

use self::layout::Layout;
use self::sheet::Sheet;
use super::InputError;

/// Reads a whole game from the text of the file `path`.
pub(super) fn read(
    text: &str,
    path: &Path,
    warnings: &mut Vec<InputError>,
) -> Result<ReplyTable, InputError> {
    let (sheet, mut own) = (Sheet::new(text), Vec::new());
    let table = Layout::of(sheet, &mut own).and_then(|layout| grid::read(&layout, &mut own));
    warnings.extend(own.into_iter().map(|warning| warning.in_file(path)));
    table.map_err(|error| error.in_file(path))
}

/// The remedy for text that was given as something else, if it is clearly a whole game's table.
pub(super) fn remedy_if_table(text: &str) -> Option<Remedy> {
    let mut doubts = Vec::new();
    let layout = Layout::of(Sheet::new(text), &mut doubts).ok().filter(|_| doubts.is_empty())?;
    let table = grid::read(&layout, &mut doubts).ok()?;
    let remedy = Remedy::set([(Setting::Table, Value::Unknown)]).when("for a table of replies");
    (table.secrets().len() > 1).then_some(remedy)
}
