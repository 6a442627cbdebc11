//! The secrets, guesses and replies of a sheet whose shape is known.

use numball_core::Label;

use super::sheet::{Row, Sheet};
use crate::input::InputError;
use crate::input::error::excerpt;

/// A sheet whose shape is known.
pub(super) struct Layout<'a> {
    pub sheet: Sheet<'a>,
    /// The header, or the first row if there is none.
    pub top: Row,
    pub has_header: bool,
    /// The column of the secrets.
    pub secret: usize,
    pub shape: Shape,
}

pub(super) enum Shape {
    /// A row for each pair. The reply is the cells of `replies`, with commas between them.
    Rows { guess: usize, replies: Vec<usize> },
    /// A row for each secret, and to the right of it a column for each guess.
    Matrix,
}

/// What a sheet says of one secret and one guess.
pub(super) struct Entry<'a> {
    pub line: usize,
    pub secret: &'a str,
    pub guess: &'a str,
    /// Empty only if the guess is the secret.
    pub reply: &'a str,
}

impl Layout<'_> {
    /// Goes through the replies in the order of the file, until `take` refuses one with a cause.
    pub fn entries(
        &self,
        mut take: impl FnMut(Entry) -> Result<(), String>,
    ) -> Result<(), InputError> {
        let (mut rows, mut joined) = (self.sheet.rows(), String::new());
        let top = Vec::from_iter(self.top.cells());
        while let Some(row) = rows.read()? {
            // Files that were joined have their header again.
            let is_header = self.has_header
                && row.cell(self.secret) == top[self.secret]
                && row.cells().eq(top.iter().copied());
            if row.line >= self.top.line && !is_header {
                self.entries_of(row, &top, &mut joined, &mut take)
                    .map_err(|cause| self.sheet.fault(row.line, cause))?;
            }
        }
        Ok(())
    }

    fn entries_of(
        &self,
        row: &Row,
        top: &[&str],
        joined: &mut String,
        take: &mut impl FnMut(Entry) -> Result<(), String>,
    ) -> Result<(), String> {
        let (line, secret) = (row.line, row.cell(self.secret));
        let mut give = |guess: &str, reply: &str| match (secret, guess, reply) {
            ("", ..) => Err("the secret has no name".to_owned()),
            (_, "", _) => Err("the guess has no name".to_owned()),
            (.., "") if secret != guess => Err(format!("{} is missing", reply_of(secret, guess))),
            _ => take(Entry { line, secret, guess, reply }),
        };
        let is_hit = matches!(self.shape, Shape::Rows { guess, .. } if row.cell(guess) == secret);
        if row.width() > top.len() && !is_hit {
            return Err(format!(
                "this row has {} cells, and line {} has {}; put a cell in quotes if it holds the \
                 separator",
                row.width(),
                self.top.line,
                top.len()
            ));
        }
        match &self.shape {
            Shape::Matrix => (self.secret + 1..top.len())
                .filter(|&at| !top[at].is_empty() || !row.cell(at).is_empty())
                .try_for_each(|at| give(top[at], row.cell(at))),
            Shape::Rows { guess, replies } => {
                joined.clear();
                for cell in replies.iter().map(|&at| row.cell(at)) {
                    if cell.is_empty() {
                        return give(row.cell(*guess), "");
                    }
                    if replies.len() > 1 && cell.contains(',') && !is_hit {
                        return Err(Label::comma_in(&excerpt(cell)));
                    }
                    joined.extend([",", cell]);
                }
                give(row.cell(*guess), &joined[1..])
            }
        }
    }
}

/// Names a cell in a message.
pub(super) fn reply_of(secret: &str, guess: &str) -> String {
    format!("the reply for the secret `{}` and the guess `{}`", excerpt(secret), excerpt(guess))
}
