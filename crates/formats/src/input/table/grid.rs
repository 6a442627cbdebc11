//! The replies of a sheet, collected into a whole game.

use std::collections::HashMap;

use numball_core::{Label, ReplyTable, TableError};

use super::layout::{Entry, Layout, reply_of};
use crate::input::InputError;
use crate::input::error::excerpt;

/// A cell that the sheet has not filled.
const MISSING: u16 = u16::MAX;

/// A grid this small is filled however few rows it has, so that a missing one can be named.
const SMALL: usize = 1 << 24;

pub(super) fn read(
    layout: &Layout,
    warnings: &mut Vec<InputError>,
) -> Result<ReplyTable, InputError> {
    let mut grid = Grid::default();
    layout.entries(|entry| grid.add(&entry, layout))?;
    warnings.extend(grid.likely_slips().map(InputError::new));
    warnings.extend(grid.unread_reply(layout));
    let [secrets, guesses] = [&grid.secrets, &grid.guesses].map(|names| names.all.clone());
    let reply = |secret: usize, guess: usize| {
        let cell = grid.rows[secret].get(guess).filter(|&&cell| cell != MISSING);
        cell.map(|&cell| &grid.replies.all[usize::from(cell)]).ok_or_else(|| {
            let [secret, guess] = [&grid.secrets.all[secret], &grid.guesses.all[guess]];
            TableError::BlankReply { secret: secret.clone(), guess: guess.clone() }
        })
    };
    ReplyTable::try_new(secrets, guesses, reply).map_err(|error| place(&error, layout))
}

/// Puts a fault of the whole table at the line that shows it best.
fn place(error: &TableError, layout: &Layout) -> InputError {
    let (line, cause) = match error {
        TableError::BlankReply { secret, guess } => {
            let cause = format!("no row gives {}", reply_of(secret, guess));
            (first_line(layout, secret, None), format!("{cause}; that secret's rows begin here"))
        }
        TableError::FalseHit { secret, guess } => {
            (first_line(layout, secret, Some(guess)), error.to_string())
        }
        TableError::Alike(_, secret) => (first_line(layout, secret, None), error.to_string()),
        _ => (None, error.to_string()),
    };
    match line {
        Some(line) => layout.sheet.fault(line, cause),
        None => InputError::new(cause),
    }
}

/// Reads the sheet again, which spares the memory for a line number in every cell.
fn first_line(layout: &Layout, secret: &str, guess: Option<&str>) -> Option<usize> {
    let stop_there = |entry: Entry| {
        let is_there = entry.secret == secret && guess.is_none_or(|guess| guess == entry.guess);
        if is_there { Err(String::new()) } else { Ok(()) }
    };
    layout.entries(stop_there).err()?.line()
}

#[derive(Default)]
struct Grid {
    secrets: Names,
    guesses: Names,
    replies: Names,
    /// For each secret, and each guess, the number of the reply.
    rows: Vec<Vec<u16>>,
    /// The cells of hits, which are no part of the game: the line, the guess, and the text.
    hits: Vec<(usize, usize, String)>,
}

impl Grid {
    fn add(&mut self, entry: &Entry, layout: &Layout) -> Result<(), String> {
        let (secret, guess) = (self.secrets.number(entry.secret), self.guesses.number(entry.guess));
        let (secrets, guesses) = (self.secrets.all.len(), self.guesses.all.len());
        if secrets.saturating_mul(guesses) > layout.sheet.most_cells().max(SMALL) {
            return Err(format!(
                "by this line there are {secrets} secrets and {guesses} guesses, but the file is \
                 too short to have a reply for each pair"
            ));
        }
        self.rows.resize_with(secrets, Vec::new);
        if entry.secret == entry.guess {
            self.hits.push((entry.line, guess, entry.reply.to_owned()));
            return Ok(());
        }
        let reply = self.replies.number(entry.reply);
        if reply == Label::MAX_PER_GAME {
            return Err(TableError::TooManyReplies.to_string());
        }
        let row = &mut self.rows[secret];
        row.resize(guesses, MISSING);
        match std::mem::replace(&mut row[guess], reply as u16) {
            earlier if earlier == MISSING || usize::from(earlier) == reply => Ok(()),
            earlier => Err(format!(
                "{} is `{}` here, but `{}` in line {}",
                reply_of(entry.secret, entry.guess),
                excerpt(entry.reply),
                excerpt(&self.replies.all[usize::from(earlier)]),
                first_line(layout, entry.secret, Some(entry.guess)).unwrap_or(entry.line)
            )),
        }
    }

    /// A hit whose cell reads like any other reply. Its secret and guess may share a name by chance,
    /// as when both are numbered from 0.
    fn unread_reply(&self, layout: &Layout) -> Option<InputError> {
        let (line, guess, reply) = self.hits.iter().find(|(_, guess, reply)| {
            let is_given =
                |&number| self.rows.iter().any(|row| row.get(*guess) == Some(&(number as u16)));
            self.replies.numbers.get(reply).is_some_and(is_given)
        })?;
        let (name, reply) = (excerpt(&self.guesses.all[*guess]), excerpt(reply));
        let cause = format!(
            "the guess `{name}` hits the secret `{name}`, so the reply `{reply}` is not read; write \
             `hit` there, or give the guesses other names if they are not the secrets"
        );
        Some(layout.sheet.fault(*line, cause))
    }

    /// Names that differ, though perhaps only by a slip, or by what a spreadsheet did to a number.
    fn likely_slips(&self) -> impl Iterator<Item = String> {
        let mut seen = HashMap::new();
        let replies = self.replies.all.iter().find_map(|reply| {
            let (other, reply) = (excerpt(seen.insert(loosely(reply), reply)?), excerpt(reply));
            Some(format!("`{other}` and `{reply}` count as different replies"))
        });
        let guesses: HashMap<_, _> =
            self.guesses.all.iter().map(|guess| (loosely(guess), guess)).collect();
        let mut unguessed =
            self.secrets.all.iter().filter(|&secret| !self.guesses.numbers.contains_key(secret));
        let codes = unguessed.find_map(|secret| {
            let (guess, secret) = (excerpt(guesses.get(&loosely(secret))?), excerpt(secret));
            Some(format!(
                "the guess `{guess}` does not hit the secret `{secret}`: the names differ"
            ))
        });
        replies.into_iter().chain(codes)
    }
}

fn loosely(name: &str) -> String {
    name.strip_suffix(".0").unwrap_or(name).trim_start_matches('0').to_lowercase()
}

/// Numbers names in the order in which they first come.
#[derive(Default)]
struct Names {
    all: Vec<String>,
    numbers: HashMap<String, usize>,
    last: usize,
}

impl Names {
    fn number(&mut self, name: &str) -> usize {
        // In a sorted file a name is nearly always the last one again, or the one after it.
        let is_it = |&number: &usize| self.all.get(number).is_some_and(|own| own == name);
        let near = [self.last, self.last + 1].into_iter().find(is_it);
        self.last = near.or_else(|| self.numbers.get(name).copied()).unwrap_or_else(|| {
            self.numbers.insert(name.to_owned(), self.all.len());
            self.all.push(name.to_owned());
            self.all.len() - 1
        });
        self.last
    }
}
