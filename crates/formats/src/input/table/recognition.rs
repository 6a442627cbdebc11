//! Tells from a sheet's header and cells which of them are the secrets, the guesses and the replies.

use std::collections::HashSet;

use super::layout::{Layout, Shape};
use super::sheet::{Row, Sheet};
use crate::input::InputError;
use crate::input::error::excerpt;

const SECRET_HEADS: &[&str] = &["secret", "secrets", "정답"];
const GUESS_HEADS: &[&str] = &["guess", "guesses", "추측"];
const REPLY_HEADS: &[&str] = &["reply", "replies"];
const INDEX_HEADS: &[&str] = &["", "index", "id", "#", "row"];
const REMARK_HEADS: &[&str] = &["note", "notes", "comment", "comments", "remark", "remarks"];
/// These corners say that the sheet is a matrix, even if its guesses read like a header.
const MATRIX_CORNERS: &[&str] = &["secret\\guess", "secret/guess"];
const TURNED_CORNERS: &[&str] = &["guess", "guesses", "guess\\secret", "guess/secret"];

const SHAPES: &str = "give rows the header `secret,guess,reply`, or write `secret\\guess` in the \
                      top left cell of a matrix";

impl<'a> Layout<'a> {
    /// Finds the shape of a whole game's table. Whatever that takes for granted becomes a warning.
    pub fn of(sheet: Sheet<'a>, warnings: &mut Vec<InputError>) -> Result<Self, InputError> {
        let sample = sheet.sample();
        let is_matrix = |row: &Row| heads(row).iter().any(|head| is_in(MATRIX_CORNERS, head));
        let has_heads = |row: &Row| named_columns(row).is_some();
        let top = sample.iter().position(|row| is_matrix(row) || has_heads(row));
        let Some(top) = top.or_else(|| sample.iter().position(|row| row.width() > 1)) else {
            sheet.rows().read()?;
            let cause = "there is no table in it, with `,`, `;` or tabs between its cells";
            return Err(InputError::new(format!("{cause}; {SHAPES}")));
        };
        let title = |row: &Row| sheet.fault(row.line, "taken for a title, and skipped");
        warnings.extend(sample[..top].iter().map(title));
        let (top, below) = (&sample[top], &sample[top + 1..]);
        let secret = corner(top, below);
        let matrix =
            Self { sheet, top: top.clone(), has_header: true, secret, shape: Shape::Matrix };
        match named_columns(top) {
            _ if is_matrix(top) => Ok(matrix),
            Some((secret, guess)) => {
                let replies = matrix.reply_columns([secret, guess], warnings)?;
                Ok(Self { secret, shape: Shape::Rows { guess, replies }, ..matrix })
            }
            None => matrix.or_unlabelled_rows(warnings),
        }
    }

    /// The columns called `reply` if there are any, and else all that have no other use.
    fn reply_columns(
        &self,
        taken: [usize; 2],
        warnings: &mut Vec<InputError>,
    ) -> Result<Vec<usize>, InputError> {
        let heads = heads(&self.top);
        let free = (0..heads.len()).filter(|at| !taken.contains(at) && !is_index(&heads[*at]));
        let is_reply = |at: usize| is_in(REPLY_HEADS, &heads[at]);
        let is_named = (0..heads.len()).any(is_reply);
        let (mut replies, others): (Vec<_>, Vec<_>) =
            free.partition(
                |&at| if is_named { is_reply(at) } else { !is_in(REMARK_HEADS, &heads[at]) },
            );
        if replies.is_empty() {
            return Err(self.fault("the header has no column `reply`"));
        }
        for name in others.into_iter().map(|at| excerpt(self.top.cell(at))) {
            warnings.push(self.fault(format!("the column `{name}` is no part of the reply")));
        }
        match Vec::from_iter(replies.iter().map(|&at| heads[at].as_str()))[..] {
            ["strikes", "balls"] => {}
            ["balls", "strikes"] => replies.reverse(),
            _ => warnings.extend(self.joining(&replies)),
        }
        Ok(replies)
    }

    /// The warning for a reply of several columns. One that is no reply may give the secret away.
    fn joining(&self, replies: &[usize]) -> Option<InputError> {
        let names = replies.iter().map(|&at| format!("`{}`", excerpt(self.top.cell(at))));
        let cause = format!(
            "the columns {} are joined into the reply, so the guesser sees them all; to use one \
             alone, give it the header `reply`",
            Vec::from_iter(names).join(", ")
        );
        (replies.len() > 1).then(|| self.fault(cause))
    }

    /// Decides by the cells, when no header names the columns. A matrix has each secret once, and
    /// rows have it once for each guess.
    fn or_unlabelled_rows(self, warnings: &mut Vec<InputError>) -> Result<Self, InputError> {
        let (secret, width) = (self.secret, self.top.width());
        let corner = head(self.top.cell(secret));
        let (rows, names) = self.distinct(&[secret])?;
        if width >= secret + 3 && rows > 1 && names.len() * 2 <= rows + 1 {
            let is_new = |column: usize, names: &HashSet<Vec<String>>| {
                !names.contains(&vec![self.top.cell(column).to_owned()])
            };
            let has_header =
                is_new(secret, &names) && is_new(secret + 1, &self.distinct(&[secret + 1])?.1);
            let start = if has_header { "taken for a header" } else { "there is no header" };
            let order = "the columns are read as the secret, the guess and the reply";
            warnings.push(self.fault(format!("{start}, and {order}")));
            let replies = Vec::from_iter(secret + 2..width);
            warnings.extend(self.joining(&replies));
            let shape = Shape::Rows { guess: secret + 1, replies };
            return Ok(Self { has_header, shape, ..self });
        }
        if is_in(TURNED_CORNERS, &corner) {
            return Err(self.fault(
                "this corner means a row for each guess, but a matrix has a row for each secret; \
                 transpose it (`df.T` in pandas), and write `secret\\guess` in its top left cell",
            ));
        }
        let is_plain = is_index(&corner) || is_in(SECRET_HEADS, &corner);
        let may_be_rows = match is_plain {
            true => self.may_be_numbered_rows(rows, &names)?,
            false => width == secret + 3 || self.distinct(&[secret + 1])?.1.len() == 1,
        };
        if may_be_rows {
            return Err(self.fault(format!("this could be a matrix, or rows of replies; {SHAPES}")));
        }
        if is_index(&corner) && self.may_be_numbered_secrets(rows, &names)? {
            return Err(self.fault(format!(
                "the secrets could be the column `{}`, or the numbers before it, which may be \
                 pandas's index; give the secrets' column the header `secret`",
                excerpt(self.top.cell(secret + 1))
            )));
        }
        if let Some(remark) = self.top.cells().find(|cell| is_in(REMARK_HEADS, &head(cell))) {
            warnings.push(self.fault(format!("the column `{remark}` is read as a guess")));
        }
        if !is_plain {
            warnings
                .push(self.fault("read as the guesses of a matrix, with a row for each secret"));
        }
        Ok(self)
    }

    /// Whether the first column could be pandas's index, beside a row for each pair of the next two.
    fn may_be_numbered_rows(
        &self,
        rows: usize,
        names: &HashSet<Vec<String>>,
    ) -> Result<bool, InputError> {
        let is_numbered = (0..rows).all(|number| names.contains(&vec![number.to_string()]));
        if !is_numbered || self.top.width() < self.secret + 4 {
            return Ok(false);
        }
        let count = |columns: &[usize]| self.distinct(columns).map(|(_, names)| names.len());
        let (one, other) = (self.secret + 1, self.secret + 2);
        let (ones, others) = (count(&[one])?, count(&[other])?);
        let is_full = ones * others <= rows + ones.min(others);
        Ok(rows > ones.max(others) && is_full && count(&[one, other])? == rows)
    }

    /// Whether the first column could be pandas's index, beside a column that names each row.
    fn may_be_numbered_secrets(
        &self,
        rows: usize,
        names: &HashSet<Vec<String>>,
    ) -> Result<bool, InputError> {
        let next = self.secret + 1;
        Ok(names.iter().flatten().all(|name| is_number(name))
            && self.top.width() > next + 1
            && !is_number(self.top.cell(next))
            && self.distinct(&[next])?.1.len() == rows)
    }

    /// The number of rows under the top one, and what they hold in some columns.
    fn distinct(&self, columns: &[usize]) -> Result<(usize, HashSet<Vec<String>>), InputError> {
        let (mut rows, mut count, mut found) = (self.sheet.rows(), 0, HashSet::new());
        while let Some(row) = rows.read()? {
            if row.line > self.top.line {
                count += 1;
                found.insert(columns.iter().map(|&at| row.cell(at).to_owned()).collect());
            }
        }
        Ok((count, found))
    }

    fn fault(&self, cause: impl Into<String>) -> InputError {
        self.sheet.fault(self.top.line, cause.into())
    }
}

fn head(cell: &str) -> String {
    cell.to_lowercase().split_whitespace().collect()
}

fn heads(row: &Row) -> Vec<String> {
    row.cells().map(head).collect()
}

fn is_in(words: &[&str], head: &str) -> bool {
    words.contains(&head)
}

fn is_number(cell: &str) -> bool {
    cell.parse::<u64>().is_ok()
}

/// pandas calls a column `Unnamed: 0` when it reads its own index back.
fn is_index(head: &str) -> bool {
    is_in(INDEX_HEADS, head) || head.starts_with("unnamed:")
}

/// The columns of the secret and the guess, if the row names both.
fn named_columns(row: &Row) -> Option<(usize, usize)> {
    let heads = heads(row);
    let column = |words| heads.iter().position(|head| is_in(words, head));
    column(SECRET_HEADS).zip(column(GUESS_HEADS))
}

/// The column of a matrix's secrets: the first, unless that is blank, or numbers the rows beside a
/// column that is headed as a corner is.
fn corner(top: &Row, below: &[Row]) -> usize {
    let heads = heads(top);
    let is_skipped = |at: usize| {
        let next = &heads[at + 1];
        let is_corner = is_index(next) || is_in(SECRET_HEADS, next) || is_in(MATRIX_CORNERS, next);
        let all = |test: fn(&str) -> bool| below.iter().all(|row| test(row.cell(at)));
        is_index(&heads[at]) && (all(str::is_empty) || is_corner && all(is_number))
    };
    (0..heads.len() - 1).take_while(|&at| is_skipped(at)).count()
}
