//! A table as saved files hold it.

use std::fmt::Write;

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::reply_table::ReplyTable;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Stored<Rows> {
    secrets: Vec<String>,
    guesses: Vec<String>,
    replies: Vec<String>,
    /// A text for each secret. It has a word for each guess: the place of the reply in `replies`,
    /// from 0, or `-` for the hit. Several replies are joined by `+`. That takes far less room than
    /// arrays would.
    rows: Rows,
}

/// The rows of a table, spelled one at a time as they are written.
struct SpelledRows<'a>(&'a ReplyTable);

impl Serialize for SpelledRows<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.rows().map(|cells| {
            let mut row = String::new();
            for places in cells {
                if places.is_empty() {
                    row.push_str("-+");
                }
                places
                    .iter()
                    .for_each(|own| write!(row, "{own}+").expect("a string takes any text"));
                row.pop();
                row.push(' ');
            }
            row.pop();
            row
        }))
    }
}

impl Serialize for ReplyTable {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let stored = Stored {
            secrets: self.secrets().map(String::from).collect(),
            guesses: self.guesses().map(String::from).collect(),
            replies: self.replies().iter().map(ToString::to_string).collect(),
            rows: SpelledRows(self),
        };
        stored.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for ReplyTable {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Stored { secrets, guesses, replies, rows } =
            Stored::<Vec<String>>::deserialize(deserializer)?;
        if rows.len() != secrets.len()
            || rows.iter().any(|row| row.split(' ').count() != guesses.len())
        {
            return Err(D::Error::custom(
                "a table needs a row for each secret, with a cell for each guess",
            ));
        }
        let (mut current, mut cells) = (None, Vec::<&str>::new());
        let reply = |row: usize, guess: usize| -> Result<_, Box<dyn std::error::Error>> {
            if current.replace(row) != Some(row) {
                cells = rows[row].split(' ').collect();
            }
            let each = cells[guess].split('+').map(|own| replies.get(own.parse::<usize>().ok()?));
            if each.clone().any(|own| own.is_none()) {
                let (cell, row) = (guess + 1, row + 1);
                return Err(format!("cell {cell} of the table's row {row} is no reply").into());
            }
            Ok(each.flatten())
        };
        Self::with_several(secrets, guesses, reply).map_err(D::Error::custom)
    }
}
