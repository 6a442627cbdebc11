//! Which cells of a sheet are the secrets, the guesses and the replies. What could be read in two ways
//! is refused.

use std::collections::HashSet;

use numball_core::{Cause, phrase, say};

use super::costs_remedy;
use crate::input::error::excerpt;
use crate::input::sheet::{Row, Sheet, is_footer};
use crate::input::{InputError, Source};

// The names of columns, in lower case and without spaces. Each list has spaces between its names.
const SECRETS: &str = "secret secrets 정답";
const GUESSES: &str = "guess guesses 추측";
const REPLIES: &str = "reply replies";
/// What a reply of several columns is known to count, in the order in which it is written.
const COUNTS: &str =
    "strikes strike bulls black blacks 스트라이크 balls ball cows white whites 볼 outs";
/// What the third column of rows is called, when the header does not name the guesses.
const ANSWERS: &str = "reply answer result response feedback";
const INDEXES: &str = "index id # row";
/// These more likely count the rows than hold a reply.
const COUNTERS: &str = "trial round turn attempt step run game no date time timestamp";
const REMARKS: &str = "note notes comment comments remark remarks";
const WEIGHTS: &str = "weight weights frequency probability";
const COSTS: &str = "cost costs 비용";
/// These corners say that the sheet is a matrix, even if its guesses read like a header.
const CORNERS: &str = r"secret\guess secret/guess";
const TURNED_CORNERS: &str = r"guess guesses guess\secret guess/secret";

fn shapes() -> &'static str {
    phrase!(
        "give rows the header `secret,guess,reply`, or write `secret\\guess` above \
                      the secrets of a matrix"
    )
}

/// More rows than a matrix can have, which is one for each secret.
const MANY_ROWS: usize = 1 << 17;

/// Numbers that people put in a table, though they need a list of their own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Figure {
    /// The costs of the guesses.
    Costs,
    /// The weights of the secrets.
    Weights,
}

impl Figure {
    /// What a cell names, perhaps before a unit in brackets.
    fn named(row: &Row, column: usize) -> Option<Self> {
        let head = head(row, column);
        let name = head.split('(').next()?;
        let all = [(COSTS, Self::Costs), (WEIGHTS, Self::Weights)];
        all.into_iter().find(|own| is_in(own.0, name)).map(|own| own.1)
    }

    /// The fault of a row or a column that may be a figure.
    fn doubt(figure: Option<Self>, cause: String) -> Cause {
        Cause::new(cause, (figure == Some(Self::Costs)).then(costs_remedy))
    }
}

/// A sheet whose shape is known.
pub(super) struct Layout<'a> {
    /// The rows below the header.
    pub sheet: Sheet<'a>,
    /// The header, or the first row if there is none.
    pub top: Row<'a>,
    pub has_header: bool,
    /// Whether the header itself says what the shape is.
    pub is_labelled: bool,
    /// The column of the secrets.
    pub secret: usize,
    pub shape: Shape,
}

pub(super) enum Shape {
    /// A row for each pair. The reply is the cells of `replies`, with commas between them.
    Rows { guess: usize, replies: Vec<usize> },
    /// A row for each secret, and these columns for the guesses.
    Matrix { guesses: Vec<usize> },
}

impl<'a> Layout<'a> {
    pub fn of(text: &'a str, source: &'a dyn Source) -> Result<Self, InputError> {
        let is_header = |row: &Row| {
            row.width() > 1
                && (column(row, CORNERS).is_some()
                    || column(row, SECRETS).and(column(row, GUESSES)).is_some())
        };
        let (sheet, top) =
            Sheet::headed(text, is_header).map_or_else(|| first_full_row(text), Ok)?;
        let named = column(&top, CORNERS).or(column(&top, SECRETS));
        // A sheet may begin in a later column, and pandas writes its index before an empty corner.
        let is_margin = |at: usize| {
            let is_index_before_corner = is_index(&head(&top, at + 1))
                && sheet.sample().all(|row| row.cell(at).parse::<u64>().is_ok());
            is_index(&head(&top, at))
                && (is_index_before_corner || sheet.sample().all(|row| row.cell(at).is_empty()))
        };
        let secret = named.unwrap_or((0..top.width() - 1).take_while(|&at| is_margin(at)).count());
        let is_guess = |&at: &usize| at > secret || at < secret && !is_index(&head(&top, at));
        let shape = Shape::Matrix { guesses: (0..top.width()).filter(is_guess).collect() };
        let (sheet, is_labelled) = (sheet.polling(source), named.is_some());
        let matrix = Self { sheet, top, has_header: true, is_labelled, secret, shape };
        match column(&matrix.top, GUESSES).filter(|_| is_labelled) {
            _ if column(&matrix.top, CORNERS).is_some() => Ok(matrix),
            Some(guess) => matrix.into_rows(guess),
            None => matrix.or_unlabelled_rows(),
        }
    }

    /// The heads of the columns that hold figures and are not read.
    pub fn ignored_columns(&self) -> Vec<(String, Figure)> {
        let Shape::Rows { replies, .. } = &self.shape else { return Vec::new() };
        let others = (0..self.top.width()).filter(|at| self.has_header && !replies.contains(at));
        let named = |at| Some((excerpt(self.top.cell(at)), Figure::named(&self.top, at)?));
        others.filter_map(named).collect()
    }

    /// Refuses a row of a matrix that may hold figures and be no secret.
    pub fn check_row(&self, row: &Row) -> Result<(), Cause> {
        let Shape::Matrix { guesses } = &self.shape else { return Ok(()) };
        let (name, figure) = (row.cell(self.secret), Figure::named(row, self.secret));
        let is_number = |&at: &usize| !row.cell(at).contains(char::is_alphabetic);
        if figure.is_none()
            || row.is_exact(self.secret)
            || !guesses.iter().all(is_number)
            || guesses.iter().any(|&at| self.top.cell(at) == name)
        {
            return Ok(());
        }
        let cause = say!(
            "the row `{name}` may or may not be a secret; take it out, or if it is one, write \
             `=\"{name}\"`",
            name = excerpt(name)
        );
        Err(Figure::doubt(figure, cause))
    }

    /// Takes the columns called `reply`, or else the one that is left, or else known counts.
    fn into_rows(self, guess: usize) -> Result<Self, InputError> {
        let head = |at: usize| head(&self.top, at);
        let is_left = |&at: &usize| {
            ![self.secret, guess].contains(&at)
                && !is_index(&head(at))
                && !is_in(REMARKS, &head(at))
        };
        let left = Vec::from_iter((0..self.top.width()).filter(is_left));
        let is_reply = |&at: &usize| {
            is_in(REPLIES, head(at).trim_end_matches(|c: char| c.is_numeric() || "._".contains(c)))
        };
        let mut replies = Vec::from_iter(left.iter().copied().filter(is_reply));
        if replies.is_empty() {
            let count = |&at: &usize| COUNTS.split(' ').position(|name| name == head(at));
            let unknown = left.iter().rfind(|at| count(at).is_none());
            if let Some(&at) = unknown.filter(|&&at| left.len() > 1 || is_in(COUNTERS, &head(at))) {
                return Err(self.top.fault(say!(
                    "the column `{head}` may or may not be a part of the reply; give the reply's \
                     column the header `reply`, or its columns `reply1`, `reply2` and so on",
                    head = excerpt(self.top.cell(at))
                )));
            }
            replies = left;
            replies.sort_by_key(count);
        }
        if replies.is_empty() {
            return Err(self.top.fault(phrase!("the header has no column `reply`")));
        }
        Ok(Self { shape: Shape::Rows { guess, replies }, ..self })
    }

    /// Decides by the cells, when the header does not name both the secrets and the guesses. A
    /// matrix has each secret once, and rows have it once for each guess.
    fn or_unlabelled_rows(self) -> Result<Self, InputError> {
        let (top, secret) = (&self.top, self.secret);
        let (corner, width) = (head(top, secret), top.width() - secret);
        let (mut rows, mut body) = (self.sheet.rows(), Vec::new());
        while let Some(row) = rows.read()?.filter(|_| body.len() < MANY_ROWS) {
            let is_data = (row.width() > 1 || !row.is_remark()) && !row.cells().eq(top.cells());
            body.extend(is_data.then(|| [0, 1, 2].map(|at| row.cell(secret + at).to_owned())));
        }
        let [firsts, seconds, thirds] =
            [0, 1, 2].map(|at| HashSet::<&str>::from_iter(body.iter().map(|row| row[at].as_str())));
        let unclear = |doubt: &str| {
            Err(top.fault(say!("{cause}; {advice}", cause = doubt, advice = shapes())))
        };
        if top.width() >= 3 && body.len() > 1 && firsts.len() * 2 <= body.len() + 1 {
            let has_header =
                !firsts.contains(top.cell(secret)) && !seconds.contains(top.cell(secret + 1));
            if width != 3
                || has_header && !self.is_labelled && !is_in(GUESSES, &head(top, secret + 1))
            {
                return unclear(phrase!(
                    "the first column repeats, but no header says what the columns are"
                ));
            }
            let shape = Shape::Rows { guess: secret + 1, replies: vec![secret + 2] };
            let sheet = self.sheet.below(top.line - usize::from(!has_header));
            return Ok(Self { sheet, has_header, shape, ..self });
        }
        let is_number = |cell: &str| cell.parse::<u64>().is_ok();
        let may_be_index =
            is_index(&corner) && width > 2 && firsts.iter().all(|own| is_number(own));
        let pairs = HashSet::<_>::from_iter(body.iter().map(|row| &row[1..])).len();
        let is_grid = width > 3
            && pairs == body.len()
            && pairs > seconds.len().max(thirds.len())
            && seconds.len() * thirds.len() <= pairs + seconds.len().min(thirds.len());
        let is_reply = |cell: &str| seconds.contains(cell) || thirds.contains(cell);
        let is_plain = self.is_labelled || is_index(&corner);
        if is_in(TURNED_CORNERS, &corner) {
            Err(top.fault(phrase!(
                "this corner means a row for each guess, but a matrix has a row for each secret; \
                 transpose it (`df.T` in pandas), and write `secret\\guess` in its top left cell"
            )))
        } else if may_be_index && is_grid && firsts.contains("0")
            || width == 3 && is_in(ANSWERS, &head(top, secret + 2))
            || !is_plain
                && (width == 3 || seconds.len() == 1 || top.cells().skip(secret + 1).all(is_reply))
            || width <= 4 && column(top, GUESSES).is_some()
        {
            unclear(phrase!("this could be a matrix, or rows of replies"))
        } else if may_be_index && seconds.len() == body.len() && !is_number(top.cell(secret + 1)) {
            Err(top.fault(say!(
                "the secrets could be the column `{head}`, or the numbers before it, which may be \
                 pandas's index; give the secrets' column the header `secret`",
                head = excerpt(top.cell(secret + 1))
            )))
        } else if let Some([name, ..]) = body.last().filter(|last| is_footer(&last[0])) {
            unclear(&say!(
                "the row `{name}` may be a secret, or hold sums that must be taken out",
                name
            ))
        } else {
            Self { is_labelled: is_plain, ..self }.without_remarks(&firsts)
        }
    }

    /// Leaves out a column of remarks, and refuses one that only may be no guess.
    fn without_remarks(mut self, secrets: &HashSet<&str>) -> Result<Self, InputError> {
        let Shape::Matrix { guesses } = &mut self.shape else { return Ok(self) };
        let (top, sample) = (&self.top, Vec::from_iter(self.sheet.sample()));
        let is_aside = |&mut at: &mut usize| {
            let is_remark = [REMARKS, INDEXES].iter().any(|names| is_in(names, &head(top, at)));
            (is_remark || Figure::named(top, at).is_some()) && !secrets.contains(top.cell(at))
        };
        for at in Vec::from_iter(guesses.extract_if(.., is_aside)) {
            let mut replies =
                sample.iter().flat_map(|row| guesses.iter().map(|&own| row.cell(own)));
            let own = HashSet::<&str>::from_iter(sample.iter().map(|row| row.cell(at)));
            if !is_in(REMARKS, &head(top, at))
                || replies.any(|reply| !reply.is_empty() && own.contains(reply))
            {
                let cause = say!(
                    "the column `{head}` may or may not be a guess; take it out, or if it is \
                     one, write `secret\\guess` above the secrets",
                    head = excerpt(top.cell(at))
                );
                return Err(top.fault(Figure::doubt(Figure::named(top, at), cause)));
            }
        }
        Ok(self)
    }
}

/// The first row that is no title, and the sheet below it.
fn first_full_row(text: &str) -> Result<(Sheet<'_>, Row<'_>), InputError> {
    let sheet = Sheet::new(text);
    let sample = Vec::from_iter(sheet.sample().filter(|row| row.width() > 1));
    let usual = sample.last().map_or(0, Row::width);
    // A narrower row is a title if a header follows. Else it may be a header that lacks its corner.
    let is_header = |row: &&Row| {
        let is_corner = row.cell(0).is_empty() || column(row, SECRETS).is_some();
        row.width() >= usual
            && is_corner
            && row.cells().filter(|cell| !cell.is_empty()).count() + 1 > usual.min(2)
    };
    let first_wide = sample.iter().find(|row| row.width() >= usual);
    let Some(top) = first_wide.filter(is_header).or(sample.first()) else {
        sheet.rows().read()?;
        let cause = phrase!("there is no table in it, with `,`, `;` or tabs between its cells");
        return Err(InputError::new(say!("{cause}; {advice}", cause, advice = shapes())));
    };
    Ok((sheet.below(top.line), top.clone()))
}

fn head(row: &Row, column: usize) -> String {
    row.cell(column).to_lowercase().split_whitespace().collect()
}

fn is_in(names: &str, head: &str) -> bool {
    names.split(' ').any(|name| name == head)
}

fn column(row: &Row, names: &str) -> Option<usize> {
    (0..row.width()).find(|&at| is_in(names, &head(row, at)))
}

/// pandas gives its index no name, and calls it `Unnamed: 0` when it reads it back.
fn is_index(head: &str) -> bool {
    head.is_empty() || is_in(INDEXES, head) || head.starts_with("unnamed:")
}
