//! A strategy as a table: `secret,guesses,path`, and a row for each secret.

use std::io::{self, Write};

use csv::{ReaderBuilder, StringRecord, Trim};
use numball_core::remedy::{Remedy, Setting, Value};
use numball_core::{Cause, Clue, CodeError, NEVER, Rules, Tree};

use super::cells::{as_typed, count, is_footer, steps};
use super::error::{ParseError, Place, quoted};
use super::illegal::read_guess;
use super::tree_builder::TreeBuilder;
use super::{CsvWriter, Saved, name_cells, paths};

const HEADER: [&str; 3] = ["secret", "guesses", "path"];
const KOREAN_HEADER: [&str; 3] = ["정답", "횟수", "경로"];
/// The first of a column for each guess.
const FIRST_GUESS: [&str; 3] = ["guess1", "guess 1", "guess_1"];
const SEPARATORS: [u8; 4] = *b",;\t|";
/// How many rows of titles and remarks may come before the header.
const PREAMBLE: usize = 100;

impl Saved {
    /// Writes each secret's game as a row of CSV. The rules and the clues are not written.
    ///
    /// # Errors
    /// When `out` fails, the tree fails on a secret, or it is for a game with lies.
    pub fn write_csv(&self, out: &mut dyn Write) -> io::Result<()> {
        if self.lies > 0 {
            let cause = "CSV holds one game for each secret, and a tree with lies has many";
            return Err(io::Error::new(io::ErrorKind::Unsupported, cause));
        }
        let Self { rules, clues, tree, .. } = self;
        let mut table = CsvWriter::new(out);
        table.row(HEADER)?;
        for secret in rules.candidates(clues, 0, NEVER).map_err(io::Error::other)? {
            let game = tree.play(rules, clues, &secret).map_err(io::Error::other)?;
            let mut path: Vec<String> = game.iter().map(|clue| rules.spell(&clue.guess)).collect();
            let mut secret = rules.spell(&secret);
            if rules.table().is_some() {
                secret = name_cells::cell(&secret);
                path.iter_mut().for_each(|guess| *guess = name_cells::step(guess));
            }
            table.row([secret, game.len().to_string(), path.join(" ")])?;
        }
        table.finish()
    }
}

/// Whether `text` opens with the header that is written.
pub(super) fn starts(text: &str) -> bool {
    text.lines().next().is_some_and(|line| line.split(',').eq(HEADER))
}

/// A table with no column of secrets is read as one path a line.
pub(super) fn read(text: &str, rules: &Rules, clues: &[Clue]) -> Result<Tree, ParseError> {
    let layout = Layout::from_header(text).or_else(|| Layout::from_first_row(text, rules));
    let Some(layout) = layout else { return paths::read(text, rules, clues) };
    let mut games = TreeBuilder::new(rules, clues);
    for (line, row) in rows(text, layout.separator).filter(|(line, _)| *line > layout.header_line) {
        let is_remark = row[0].starts_with('#')
            && rules.alphabet().position('#').is_none()
            && (rules.table().is_none() || rules.secret(&row[0]).is_err());
        let is_footer = is_footer(&row[0]) && rules.secret(&row[0]).is_err();
        if !is_remark && !is_footer {
            layout.add(&mut games, rules, Place::line(line), &row)?;
        }
    }
    games.finish()
}

/// The rows that have anything in them, each with its line.
fn rows(text: &str, separator: u8) -> impl Iterator<Item = (usize, StringRecord)> {
    let mut reader = ReaderBuilder::new();
    reader.delimiter(separator).has_headers(false).flexible(true).trim(Trim::All);
    // A flexible reader of valid UTF-8 in memory has no way to fail.
    let records = reader.from_reader(text.as_bytes()).into_records().map_while(Result::ok);
    records.filter(|row| row.iter().any(|cell| !cell.is_empty())).filter_map(|row| {
        // A row's position is that of the empty lines before it.
        let position = row.position()?;
        let ahead = text.as_bytes().get(position.byte() as usize..)?;
        let gap = ahead.iter().take_while(|byte| b"\r\n".contains(byte));
        Some((position.line() as usize + gap.filter(|&&byte| byte == b'\n').count(), row))
    })
}

/// Which column holds what.
struct Layout {
    separator: u8,
    /// 0 when there is no header.
    header_line: usize,
    secret: usize,
    guesses: Option<usize>,
    path: usize,
    /// Whether the path is the last column, so that it may run on into further cells.
    path_is_last: bool,
    /// Whether each guess has a column.
    is_spread: bool,
}

impl Layout {
    fn from_header(text: &str) -> Option<Self> {
        SEPARATORS.into_iter().find_map(|separator| {
            rows(text, separator).take(PREAMBLE).find_map(|(header_line, row)| {
                let column = |name| row.iter().position(|cell| cell.eq_ignore_ascii_case(name));
                let [secret, guesses, path] =
                    [0, 1, 2].map(|at| column(HEADER[at]).or(column(KOREAN_HEADER[at])));
                let is_spread = path.is_none();
                let (secret, path) = (secret?, path.or(FIRST_GUESS.into_iter().find_map(column))?);
                let path_is_last = is_spread || row.iter().skip(path + 1).all(str::is_empty);
                Some(Self {
                    separator,
                    header_line,
                    secret,
                    guesses,
                    path,
                    path_is_last,
                    is_spread,
                })
            })
        })
    }

    /// A first row such as `123,456,789` may also be a path. Then the next row begins as it does.
    fn from_first_row(text: &str, rules: &Rules) -> Option<Self> {
        let has_games = |&separator: &u8| {
            let mut rows = rows(text, separator).map(|(_, row)| row);
            let first = rows.next().filter(|row| row.len() > 2 && !row[0].is_empty());
            let Some(row) = first else { return false };
            let Some(claimed) = count(&row[1]) else { return false };
            let found = row.iter().skip(2).flat_map(|cell| steps(rules, cell)).count();
            let may_be_guess = row[1].chars().count() == rules.length()
                || rules.guess(&as_typed(rules, &row[1])).is_ok();
            let begins_alike = rows.next().is_some_and(|next| next[0] == row[0]);
            let has_secret = rules.secret(&as_typed(rules, &row[0])).is_ok();
            match begins_alike {
                true => false,
                false if may_be_guess && rules.table().is_none() => has_secret && claimed == found,
                false => found > 0 || claimed == 0,
            }
        };
        let separator = SEPARATORS.into_iter().find(has_games)?;
        let (secret, guesses, path) = (0, Some(1), 2);
        let (path_is_last, is_spread) = (true, false);
        Some(Self { separator, header_line: 0, secret, guesses, path, path_is_last, is_spread })
    }

    /// The guesses in one cell of a path.
    fn guesses_in(&self, rules: &Rules, cell: &str) -> Vec<String> {
        match rules.table() {
            None => steps(rules, &as_typed(rules, cell)).map(String::from).collect(),
            Some(_) if self.is_spread && !cell.is_empty() => vec![as_typed(rules, cell).into()],
            Some(_) => name_cells::read_path(cell).into_iter().map(String::from).collect(),
        }
    }

    fn add(
        &self,
        games: &mut TreeBuilder,
        rules: &Rules,
        place: Place,
        row: &StringRecord,
    ) -> Result<(), ParseError> {
        let cell = |column| {
            let cause = "too few cells; a row has the secret, its number of guesses and its path";
            row.get(column).ok_or_else(|| place.malformed(cause))
        };
        cell(self.path)?;
        let secret = rules.secret(&as_typed(rules, cell(self.secret)?));
        let secret =
            secret.map_err(|cause| place.malformed(Cause::prefixed("the secret", cause)))?;

        let was_short = cell(self.secret)?.chars().count() < rules.length();
        let mut path = Vec::new();
        for cell in row.iter().skip(self.path).take(if self.path_is_last { row.len() } else { 1 }) {
            for guess in &self.guesses_in(rules, cell) {
                let is_short = was_short && guess.chars().count() < rules.length();
                if is_short && let Err(cause) = rules.guess(guess) {
                    return Err(place.malformed(other_rules(&cause)));
                }
                path.push(read_guess(rules, guess, || place, || Some(secret))?);
            }
        }
        if let Some(column) = self.guesses {
            let written = cell(column)?;
            let claimed = count(written).ok_or_else(|| {
                place.malformed(format!("{} is not a number of guesses", quoted(written)))
            })?;
            if claimed != path.len() {
                let found = path.len();
                let cause = format!("the row says {claimed} guesses; its path has {found}");
                return Err(place.wrong(Some(rules.spell(&secret)), cause));
            }
        }
        games.add(place, secret, &path)
    }
}

/// A guess that is as short as its secret suggests a tree for shorter codes.
fn other_rules(error: &CodeError) -> Cause {
    let presets = [(Setting::Rules, Value::Unknown)];
    let remedy = error.remedy().map_or_else(|| Remedy::set(presets), |own| own.or(presets));
    Cause::new(format!("the guess {error}"), remedy.when("if this tree is for another game"))
}
