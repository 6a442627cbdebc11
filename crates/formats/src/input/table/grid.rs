//! The replies of a sheet, collected into a whole game as its rows go by.

use std::collections::{BTreeSet, HashMap, HashSet};

use numball_core::remedy::{Remedy, Setting, Value};
use numball_core::{Cause, Goal, Label, ReplyTable, TableError, phrase, say};

use super::layout::{Layout, Shape};
use super::{Stated, slip};
use crate::input::error::excerpt;
use crate::input::sheet::{Row, loosely};
use crate::input::source::polling;
use crate::input::{InputError, Source};

/// A cell that the sheet has not filled.
const MISSING: u16 = u16::MAX;

/// A grid this small is filled however short its file is, so that a missing row can be named.
const SMALL: usize = 1 << 24;

#[derive(Default)]
struct Grid {
    secrets: Names,
    guesses: Names,
    replies: Names,
    /// The replies that are written as `="No"`.
    exact: HashSet<String>,
    /// For each secret, its first line, and for each guess the number of the reply.
    rows: Vec<(usize, Vec<u16>)>,
    /// For a secret and a guess, the replies after the first. `None` if a pair may have only one.
    further: Option<HashMap<(usize, usize), BTreeSet<u16>>>,
    /// The cells of hits, which are no part of the game: the line, the guess, and the text.
    hits: Vec<(usize, usize, String)>,
    most_cells: usize,
}

pub(super) fn read(
    layout: &Layout,
    Stated { goal, several }: Stated,
    source: &dyn Source,
) -> Result<ReplyTable, InputError> {
    let Layout { sheet, top, has_header, secret, .. } = layout;
    let (most_cells, further) = (sheet.size().max(SMALL), several.then(HashMap::new));
    let mut grid = Grid { most_cells, further, ..Grid::default() };
    let (mut rows, mut joined) = (sheet.rows(), String::new());
    while let Some(row) = rows.read()? {
        // Files that were joined have their header again.
        let is_header =
            row.cell(*secret) == top.cell(*secret) && *has_header && row.cells().eq(top.cells());
        if !is_header && (row.width() > 1 || !row.is_remark()) {
            grid.add_row(layout, row, &mut joined).map_err(|cause| row.fault(cause))?;
        }
    }
    let at_secret = |name: &str, cause: String| {
        sheet.fault(grid.secrets.numbers.get(name).map_or(top.line, |&at| grid.rows[at].0), cause)
    };
    // The error `None` is a stop.
    let table = polling(source, |stop| {
        let (secrets, guesses) = (&grid.secrets.all, &grid.guesses.all);
        ReplyTable::with_several(secrets.clone(), guesses.clone(), |secret, guess| {
            match grid.rows[secret].1.get(guess) {
                _ if guess % 4096 == 0 && stop() => Err(None),
                Some(&cell) if cell != MISSING => {
                    Ok(grid.cells(secret, guess).map(|own| &grid.replies.all[usize::from(own)]))
                }
                _ => {
                    let (secret, guess) = (secrets[secret].clone(), guesses[guess].clone());
                    Err(Some(TableError::BlankReply { secret, guess }))
                }
            }
        })
    })?;
    let table = table.map_err(|error| match &error {
        Some(TableError::BlankReply { secret, guess }) => {
            let twin = grid.secrets.twin(secret).or_else(|| grid.guesses.twin(guess));
            let hint = twin.unwrap_or_else(|| phrase!("that secret's rows begin here").into());
            at_secret(
                secret,
                say!("no row gives {reply}; {hint}", reply = reply_of(secret, guess), hint),
            )
        }
        Some(error @ (TableError::FalseHit { secret, .. } | TableError::Alike(_, secret))) => {
            at_secret(secret, error.to_string())
        }
        _ => InputError::new(error.map(|own| own.to_string()).unwrap_or_default()),
    })?;
    if let Some((secret, cause)) = slip(&table, &grid.exact, source)? {
        return Err(at_secret(&secret, cause));
    }
    match grid.doubtful_hit().filter(|_| goal != Some(Goal::Hit)) {
        Some((line, cause)) => Err(sheet.fault(line, cause)),
        None => Ok(table),
    }
}

impl Grid {
    /// The numbers of a pair's replies.
    fn cells(&self, secret: usize, guess: usize) -> impl Iterator<Item = u16> {
        let further = self.further.as_ref().and_then(|own| own.get(&(secret, guess)));
        self.rows[secret].1.get(guess).into_iter().chain(further.into_iter().flatten()).copied()
    }

    fn add_row(&mut self, layout: &Layout, row: &Row, joined: &mut String) -> Result<(), Cause> {
        let (top, secret) = (&layout.top, row.cell(layout.secret));
        let is_hit = matches!(layout.shape, Shape::Rows { guess, .. } if row.cell(guess) == secret);
        if row.width() > top.width() && !is_hit {
            let (own, line, due) = (row.width(), top.line, top.width());
            return Err(say!(
                "this row has {own} cells, and line {line} has {due}; put a cell in quotes if it \
                 holds the separator",
                own,
                line,
                due
            )
            .into());
        }
        layout.check_row(row)?;
        match &layout.shape {
            Shape::Matrix { guesses } => (guesses.iter())
                .filter(|&&at| !top.cell(at).is_empty() || !row.cell(at).is_empty())
                .try_for_each(|&at| self.add(row, at, [secret, top.cell(at), row.cell(at)])),
            Shape::Rows { guess, replies } => {
                joined.clear();
                for cell in replies.iter().map(|&at| row.cell(at)) {
                    if cell.is_empty() {
                        return self.add(row, replies[0], [secret, row.cell(*guess), ""]);
                    } else if replies.len() > 1 && cell.contains(',') && !is_hit {
                        return Err(Label::comma_in(&excerpt(cell)).into());
                    }
                    joined.extend([",", cell]);
                }
                self.add(row, replies[0], [secret, row.cell(*guess), &joined[1..]])
            }
        }
    }

    /// Takes a secret, a guess, and their reply, which stands in `column` of `row`.
    fn add(&mut self, row: &Row, column: usize, names: [&str; 3]) -> Result<(), Cause> {
        let [secret, guess, reply] = names;
        match names {
            ["", ..] => return Err(phrase!("the secret has no name").into()),
            [_, "", _] => return Err(phrase!("the guess has no name").into()),
            [.., ""] if secret != guess => {
                return Err(say!("{reply} is missing", reply = reply_of(secret, guess)).into());
            }
            _ => {}
        }
        let at = (self.secrets.number(secret), self.guesses.number(guess));
        let (secrets, guesses) = (self.secrets.all.len(), self.guesses.all.len());
        if secrets.saturating_mul(guesses) > self.most_cells {
            return Err(say!(
                "by this line there are {secrets} secrets and {guesses} guesses, but the file is \
                 too short to have a reply for each pair",
                secrets,
                guesses
            )
            .into());
        }
        self.rows.resize_with(secrets, || (row.line, Vec::new()));
        if secret == guess {
            self.hits.push((row.line, at.1, reply.to_owned()));
            return Ok(());
        }
        let (known, number) = (self.replies.all.len(), self.replies.number(reply));
        if number == Label::MAX_PER_GAME {
            return Err(TableError::TooManyReplies.to_string().into());
        } else if number == known && row.is_exact(column) {
            self.exact.insert(reply.to_owned());
        }
        let cells = &mut self.rows[at.0].1;
        cells.resize(guesses, MISSING);
        match (cells[at.1], &mut self.further) {
            (MISSING, _) => cells[at.1] = number as u16,
            (earlier, _) if usize::from(earlier) == number => {}
            (_, Some(further)) => _ = further.entry(at).or_default().insert(number as u16),
            (earlier, None) => {
                let [own, earlier] = [reply, &self.replies.all[usize::from(earlier)]].map(excerpt);
                let text = say!(
                    "{reply} is `{own}` here, but `{earlier}` above",
                    reply = reply_of(secret, guess),
                    own,
                    earlier
                );
                let remedy = Remedy::set([(Setting::SeveralReplies, Value::Unknown)]);
                return Err(Cause::new(
                    text,
                    remedy.when(phrase!("if the setter may give either")),
                ));
            }
        }
        Ok(())
    }

    /// A hit whose cell has a reply that its guess also gives to another secret. The secret and the
    /// guess may then share a name by chance, as when both are numbered from 0.
    fn doubtful_hit(&self) -> Option<(usize, Cause)> {
        let (line, guess, reply) = self.hits.iter().find(|(_, guess, reply)| {
            let mut cells = (0..self.rows.len()).flat_map(|secret| self.cells(secret, *guess));
            let is_given = |&number| cells.any(|own| usize::from(own) == number);
            // `score --all` gives a hit of Jotto the number of its letters, as it does an anagram.
            let length = self.guesses.all[*guess].chars().count();
            let counts_symbols = length > 1 && reply.parse() == Ok(length);
            !counts_symbols && self.replies.numbers.get(reply).is_some_and(is_given)
        })?;
        let (name, reply) = (excerpt(&self.guesses.all[*guess]), excerpt(reply));
        let cause = say!(
            "the guess `{name}` has the name of the secret, so it would hit it, yet its reply is \
             `{reply}`; write `hit` there, or give the guesses other names if they are not the \
             secrets",
            name,
            reply
        );
        let remedy =
            Remedy::one_of(Setting::Goal, &["hit"]).when(phrase!("to read all such cells as hits"));
        Some((*line, Cause::new(cause, remedy)))
    }
}

/// Names a cell in a message.
fn reply_of(secret: &str, guess: &str) -> String {
    say!(
        "the reply for the secret `{secret}` and the guess `{guess}`",
        secret = excerpt(secret),
        guess = excerpt(guess)
    )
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

    /// Points out another name that may be this one, spelled otherwise.
    fn twin(&self, name: &str) -> Option<String> {
        let loose = loosely(name);
        let twin = self.all.iter().find(|own| *own != name && loosely(own) == loose)?;
        Some(say!(
            "`{name}` and `{twin}` count as two names",
            name = excerpt(name),
            twin = excerpt(twin)
        ))
    }
}
