//! Finds the column of the codes and that of their weights or costs. What could be read in two ways is
//! refused.

use std::cmp::Reverse;

use numball_core::{Code, CodeError, Rules, phrase, say};

use super::numbers::is_number;
use super::records::{MAX_TITLES, Record, Records, unquoted};
use super::{has_letter, heads, is_digits, length, most};
use crate::input::InputError;
use crate::input::given::Content;

/// What stands for every code that the file does not list.
pub(super) const OTHERS: &str = "(others)";

/// What a file of pairs holds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    /// Secrets, and their weights.
    Weights,
    /// Guesses, and their costs.
    Costs,
}

impl Kind {
    /// Reads a code, to which a spreadsheet may have added `.0`.
    pub fn code(self, cell: &str, rules: &Rules) -> Result<Code, CodeError> {
        let read = |text| if self == Self::Costs { rules.guess(text) } else { rules.secret(text) };
        let whole = cell.strip_suffix(".0").filter(|whole| is_digits(whole));
        read(cell).or_else(|error| whole.and_then(|own| read(own).ok()).ok_or(error))
    }

    /// Whether a cell stands for every code that is not listed.
    pub fn is_others(self, cell: &str, rules: &Rules) -> bool {
        cell == OTHERS || self == Self::Costs && cell == "*" && self.code(cell, rules).is_err()
    }

    /// How plainly a head names the numbers, from 0 for not at all.
    fn claim(self, head: &str) -> usize {
        match self {
            Self::Weights => heads::claim_to_weights(head),
            Self::Costs => heads::claim_to_costs(head),
        }
    }

    /// The rows of data, and the columns of the codes and of the numbers.
    pub fn read(
        self,
        content: Content<Vec<(String, String)>>,
        rules: &Rules,
    ) -> Result<(Records, [usize; 2]), InputError> {
        let is_code = |cell: &str| self.code(cell, rules).is_ok();
        let is_file = matches!(content, Content::Text(_));
        let mut file = match content {
            Content::Text(text) => Records::read(&text, rules.spec().keeps_decomposed(), |row| {
                is_code(row.cell(0))
                    || pair(&row.text, self, rules).is_some_and(|own| is_code(&own[0]))
            })?,
            Content::Values(pairs) => {
                Records::exact(Vec::new(), pairs.iter().cloned().map(|(code, own)| vec![code, own]))
            }
        };
        let columns = columns(&mut file, self, rules, is_file)?;
        Ok((file, columns))
    }
}

/// The cells of a line that is just a code and a number, whatever parts the cells of other lines.
/// So `batch 0,25`, `123: 40` and `heavy coin = 3` are two cells each.
fn pair(line: &str, kind: Kind, rules: &Rules) -> Option<Vec<String>> {
    let parts = |c: char| c.is_whitespace() || ":=;".contains(c);
    let line = line.replace(" %", "%");
    let (code, number) = line.rsplit_once(parts).filter(|(_, number)| is_number(number))?;
    let codes = [code.trim_end(), code.trim_end_matches(parts)].map(unquoted);
    let is_word = |code: &String| !code.contains(|c| parts(c) || ",|".contains(c));
    let is_name = |code: &&String| !code.contains(',') && kind.code(code, rules).is_ok();
    let word = Some(&codes[1]).filter(|code| is_word(code));
    // A code may itself have spaces, or end in `=`.
    let may_be_name = word.is_none() || codes[0] != codes[1];
    let code = codes.iter().filter(|_| may_be_name).find(is_name).or(word)?;
    Some(vec![code.clone(), number.to_owned()])
}

/// Takes off the titles and the header, and gives the columns of the codes and of the numbers.
/// Values that were given directly can have no header, so they are doubted less than a file.
fn columns(
    file: &mut Records,
    kind: Kind,
    rules: &Rules,
    is_file: bool,
) -> Result<[usize; 2], InputError> {
    // Where a comma parts the cells of other lines, that of `123 ,5` begins no decimals.
    let has_commas = file.rows.iter().any(|row| {
        row.cells.len() > 1 && row.text.contains(',') && pair(&row.text, kind, rules).is_none()
    });
    let is_meant =
        |pair: &Vec<String>| !(has_commas && !file.is_spaced && pair[1].starts_with(','));
    for row in &mut file.rows {
        if let Some(pair) = pair(&row.text, kind, rules).filter(is_meant) {
            row.cells = pair;
        }
    }
    let titles = take_top(file, kind, rules);
    let Some(top) = file.rows.first() else {
        return Err(InputError::new(match kind {
            Kind::Weights => phrase!("there are no weights in it; it needs lines such as `123 40`"),
            Kind::Costs => phrase!("there are no costs in it; it needs lines such as `123 40`"),
        }));
    };
    let width = file.width().max(2);
    let is_data = |&column: &usize| width == 2 || !file.is_index(column);
    let codes = |column| file.column(column).filter(|cell| kind.code(cell, rules).is_ok()).count();
    let claim = |column| kind.claim(file.head(column));
    // Mistyped codes beside numbers that happen to be codes must not swap the columns.
    let begins_with_codes = kind == Kind::Costs && codes(0) > 0 && claim(0) == 0
        || !rules.is_listed() && most(file.column(0), |cell| length(cell) == rules.length());
    let claim_to_codes = |&column: &usize| {
        let (is_named, codes) = (heads::names_codes(file.head(column)), codes(column));
        let is_first = begins_with_codes && column == 0 && is_data(&0);
        (is_named && codes > 0, is_first, codes > 0 && is_data(&column), codes, Reverse(column))
    };
    let code = (0..width).max_by_key(claim_to_codes).unwrap_or(0);

    let others = || (0..width.max(file.heads.len())).filter(|&column| column != code);
    let best = others().map(claim).max().unwrap_or(0);
    let numeric = Vec::from_iter(others().filter(|&column| match best {
        0 => width == 2 && column < 2 || most(file.column(column), is_number),
        _ => claim(column) == best,
    }));
    if kind == Kind::Costs {
        let costs = Vec::from_iter(numeric.iter().filter(|own| best > 0 || is_data(own)));
        return match costs[..] {
            [only] => Ok([code, *only]),
            _ => Err(top.fault(phrase!(
                "expected a guess and its cost, such as `123 40`; among further columns, give that \
                 of the costs the header `cost`"
            ))),
        };
    }
    // Ranks in order of frequency are unlikely to be in the order of the alphabet too.
    let may_be_ranks = |column| {
        let is_by_rank = file.rows.len() > 2 && !file.column(code).is_sorted();
        let head = if file.heads.is_empty() { &titles } else { file.head(column) };
        heads::names_other_scale(head) && (width == 2 || !file.heads.is_empty())
            || file.is_index(column) && (column < code || width > 2 || is_by_rank)
            || is_file && file.is_ranking(column)
    };
    let weights = Vec::from_iter(numeric.iter().filter(|&&own| best > 0 || !may_be_ranks(own)));
    let remedy = phrase!("give the column of the weights the header `weight`, as in `code weight`");
    match (&weights[..], &numeric[..]) {
        ([only], _) => Ok([code, **only]),
        ([one, other, ..], _) => Err(say!(
            "both {first} and {second} could be the weights; {remedy}",
            first = file.name(**one),
            second = file.name(**other),
            remedy
        )),
        ([], [.., ranks]) => Err(say!(
            "{place} seems to hold ranks or logarithms, which are no weights: a secret of weight \
             2 is twice as likely as one of weight 1. Give counts or frequencies, or if these \
             are weights, {remedy}",
            place = file.name(*ranks),
            remedy
        )),
        ([], []) => Err(phrase!("expected a code and its weight, such as `123 40`").to_owned()),
    }
    .map_err(|cause| top.fault(cause))
}

/// Takes off the rows above the data, and keeps the last of them as the header if it fits the
/// columns. Gives the text of them all.
fn take_top(file: &mut Records, kind: Kind, rules: &Rules) -> String {
    let has = |row: &Record, test: &dyn Fn(&str) -> bool| row.cells.iter().any(|cell| test(cell));
    let is_code = |cell: &str| kind.code(cell, rules).is_ok() || kind.is_others(cell, rules);
    let is_header = |row: &Record| {
        let names = |cell: &str| kind.claim(cell) > 0 || heads::names_other_scale(cell);
        row.is_unnamed_header() || row.cells.len() > 1 && !has(row, &is_number) && has(row, &names)
    };
    let is_prose =
        |cell: &str| has_letter(cell) && !cell.chars().all(|c| rules.is_like_a_symbol(c));
    let is_title = |row: &&Record| {
        let is_dated = !rules.is_listed() && is_prose(row.cell(0));
        !has(row, &is_code) && (!has(row, &is_number) || is_dated)
    };
    let top = || file.rows.iter().take(MAX_TITLES);
    let above = top().take_while(|row| is_header(row) || !has(row, &is_code));
    let below_header = above.enumerate().filter(|(_, row)| is_header(row)).last();
    let count = below_header.map_or_else(|| top().take_while(is_title).count(), |(at, _)| at + 1);
    let titles = Vec::from_iter(file.rows.drain(..count));
    if let Some(mut heads) = titles.last().map(|row| row.cells.clone()) {
        // R and pandas may print row numbers with no head above them.
        if heads.len() + 1 == file.width() && heads.len() > 1 && file.counts_rows(0) {
            heads.insert(0, String::new());
        }
        if heads.len() == file.width() || !file.is_spaced && heads.len() > 1 {
            file.heads = heads;
        }
    }
    Vec::from_iter(titles.into_iter().map(|row| row.text)).join(" ")
}
