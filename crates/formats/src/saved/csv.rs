//! A strategy as a table: `secret,guesses,path`, and a row for each secret.

use std::io::{self, Write};

use numball_core::remedy::{Remedy, Setting, Value};
use numball_core::{Cause, Clue, Code, CodeError, NEVER, Rules, Tree};

use super::cells::{as_typed, count, steps};
use super::error::{Place, ReadError, quoted};
use super::illegal::read_guess;
use super::tree_builder::TreeBuilder;
use super::{CsvWriter, Saved, name_cells, paths};
use crate::input::Source;
use crate::input::sheet::{Row, Sheet, is_footer};

const HEADER: [&str; 3] = ["secret", "guesses", "path"];
const KOREAN_HEADER: [&str; 3] = ["정답", "횟수", "경로"];
/// The first of a column for each guess.
const FIRST_GUESS: [&str; 3] = ["guess1", "guess 1", "guess_1"];

impl Saved {
    /// Writes each secret's game as a row of CSV. The rules and the clues are not written.
    /// [`CsvWriter::new`] says what `for_excel` does.
    ///
    /// # Errors
    /// When `out` fails, the tree fails on a secret, or it is for a game with lies, several boards or
    /// uncertain replies.
    pub fn write_csv(&self, out: &mut dyn Write, for_excel: bool) -> io::Result<()> {
        let setting = Self::beyond_paths(&self.rules).map(Setting::name);
        if let Some(key) = setting.or((self.lies > 0).then_some("lies")) {
            let cause =
                format!("CSV holds one game for each secret, and a tree with {key} has many");
            return Err(io::Error::new(io::ErrorKind::Unsupported, cause));
        }
        let Self { rules, clues, tree, .. } = self;
        let mut table = CsvWriter::new(out, for_excel)?;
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
pub(super) fn read(
    text: &str,
    rules: &Rules,
    clues: &[Clue],
    source: &dyn Source,
) -> Result<Tree, ReadError> {
    let headed = Sheet::headed(text, |row| Layout::from_header(row).is_some());
    let headed = headed.and_then(|(sheet, header)| Some((sheet, Layout::from_header(&header)?)));
    let bare =
        || Some(Sheet::new(text)).and_then(|own| Some((own, Layout::from_rows(own, rules)?)));
    let Some((sheet, layout)) = headed.or_else(bare) else {
        return paths::read(text, rules, clues, source);
    };
    let (mut games, mut rows) =
        (TreeBuilder::new(rules, clues, source), sheet.polling(source).rows());
    while let Some(row) = rows.read()? {
        let is_aside = row.is_remark() || is_footer(row.cell(0));
        if !is_aside || rules.secret(row.cell(0)).is_ok() {
            layout.add(&mut games, rules, row)?;
        }
    }
    games.finish()
}

/// Which column holds what.
struct Layout {
    secret: usize,
    guesses: Option<usize>,
    path: usize,
    /// Whether the path is the last column, so that it may run on into further cells.
    path_is_last: bool,
    /// Whether each guess has a column.
    is_spread: bool,
}

impl Layout {
    fn from_header(row: &Row) -> Option<Self> {
        let column = |name| row.cells().position(|cell| cell.eq_ignore_ascii_case(name));
        let [secret, guesses, path] =
            [0, 1, 2].map(|at| column(HEADER[at]).or(column(KOREAN_HEADER[at])));
        let is_spread = path.is_none();
        let (secret, path) = (secret?, path.or(FIRST_GUESS.into_iter().find_map(column))?);
        let path_is_last = is_spread || path + 1 == row.width();
        Some(Self { secret, guesses, path, path_is_last, is_spread })
    }

    /// A first row such as `123,456,789` may also be a path. Then the next row begins as it does.
    fn from_rows(sheet: Sheet, rules: &Rules) -> Option<Self> {
        let mut rows = sheet.sample();
        let row = rows.next().filter(|row| !row.cell(0).is_empty())?;
        let claimed = count(row.cell(1))?;
        let found = row.cells().skip(2).flat_map(|cell| steps(rules, cell)).count();
        let may_be_guess = row.cell(1).chars().count() == rules.length()
            || rules.guess(&as_typed(rules, row.cell(1))).is_ok();
        let has_games = match may_be_guess && rules.table().is_none() {
            true => claimed == found && rules.secret(&as_typed(rules, row.cell(0))).is_ok(),
            false => found > 0 || claimed == 0,
        };
        let begins_alike = rows.next().is_some_and(|next| next.cell(0) == row.cell(0));
        let layout =
            Self { secret: 0, guesses: Some(1), path: 2, path_is_last: true, is_spread: false };
        (has_games && !begins_alike).then_some(layout)
    }

    /// The guesses in one cell of a path.
    fn guesses_in(&self, rules: &Rules, cell: &str) -> Vec<String> {
        match rules.table() {
            None => steps(rules, &as_typed(rules, cell)).map(String::from).collect(),
            Some(_) if self.is_spread && !cell.is_empty() => vec![as_typed(rules, cell).into()],
            Some(_) => name_cells::read_path(cell).into_iter().map(String::from).collect(),
        }
    }

    fn add(&self, games: &mut TreeBuilder, rules: &Rules, row: &Row) -> Result<(), ReadError> {
        let place = Place::line(row.line);
        if row.width() <= self.path && self.guesses.is_some_and(|at| count(row.cell(at)) != Some(0))
        {
            let cause = "too few cells; a row has the secret, its number of guesses and its path";
            return Err(place.malformed(cause));
        }
        let secret = row.read(self.secret, |cell| rules.secret(&as_typed(rules, cell)));
        let secret =
            secret.map_err(|cause| place.malformed(Cause::prefixed("the secret", cause)))?;

        let was_short = row.cell(self.secret).chars().count() < rules.length();
        let guess = |guess: &String| match rules.guess(guess) {
            Ok(guess) => Ok(guess),
            Err(cause) if was_short && guess.chars().count() < rules.length() => {
                Err(place.malformed(other_rules(&cause)))
            }
            Err(_) => read_guess(rules, guess, || place, || Some(secret)),
        };
        let mut path = Vec::<Code>::new();
        for column in self.path..if self.path_is_last { row.width() } else { self.path + 1 } {
            let guesses = |cell: &str| self.guesses_in(rules, cell).iter().map(guess).collect();
            path.extend::<Vec<_>>(row.read(column, guesses)?);
        }
        if let Some(written) = self.guesses.map(|column| row.cell(column)) {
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
    let remedy =
        error.remedy().map_or_else(|| Remedy::set(presets.clone()), |own| own.or(presets.clone()));
    Cause::new(format!("the guess {error}"), remedy.when("if this tree is for another game"))
}
