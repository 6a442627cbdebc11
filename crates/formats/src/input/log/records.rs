//! Logs whose parts are already apart: sheets with a header, and JSON.

use std::collections::BTreeMap;
use std::ops::Range;

use numball_core::{Cause, Code, Feedback, Reply, phrase, say};
use serde_json::Value;
use serde_json::value::RawValue;

use super::grammar::{Field, GRAMMAR};
use super::lexicon::Lexicon;
use super::lines::{Reader, first_line, starts_comment};
use super::matcher::{Found, Mode, offset};
use super::reply::Written;
use super::turns::{Layout, fault};
use super::{boards, named};
use crate::input::InputError;
use crate::input::error::excerpt;
use crate::input::json::repeated_key;
use crate::input::notation::{Mark, Notation};
use crate::input::sheet::{Row, Sheet};
use crate::input::source::Pace;

const SHAPES: &str = r#"expected a clue as ["guess", "reply"] or {"guess": ..., "reply": ...}"#;

/// Which columns hold what.
#[derive(Clone, Default)]
pub(super) struct Header {
    secret: Option<usize>,
    guess: usize,
    reply: Option<usize>,
    marks: Vec<(usize, Mark)>,
    /// The columns of the boards, if each has its own.
    boards: Range<usize>,
    notation: Option<Notation>,
    player: Option<usize>,
    pub width: usize,
}

impl Header {
    /// `None` unless the headings name a guess, and a reply, its marks or the boards.
    fn new<'c>(headings: impl Iterator<Item = &'c str>, lexicon: &Lexicon) -> Option<Self> {
        let (mut own, mut named) = (Self::default(), Vec::new());
        let headings = Vec::from_iter(headings);
        for (column, heading) in headings.iter().enumerate() {
            own.width += 1;
            let words = in_words(heading);
            let found = lexicon.find("column", &words);
            let Some(capture) = found.and_then(|own| own.captures.first().copied()) else {
                continue;
            };
            own.notation = own.notation.or(capture.tag.notation);
            match capture.field {
                Field::Mark(mark) => own.marks.push((column, mark)),
                field => named.push((field, capture.tag.number, column)),
            }
        }
        let column = |field| {
            Some(named.iter().rev().filter(|own| own.0 == field).min_by_key(|own| own.1)?.2)
        };
        let is_sum = |mark| matches!(mark, Mark::Total | Mark::Shared);
        let has_pegs = own.marks.iter().filter(|own| !is_sum(own.1)).count() > 1;
        let is_named = lexicon.rules.built_in_feedback().is_none();
        (own.secret, own.player) = (column(Field::Secret), column(Field::Speaker));
        own.guess = column(Field::Guess)?;
        let replies = named.iter().filter(|own| own.0 == Field::Reply).count();
        // The name of a mark may be that of a board, as in `left,right`.
        let has_marks = own.marks.len() > 1 && lexicon.rules.feedback() != Feedback::Positional;
        if lexicon.rules.boards() > 1 && replies != 1 && !has_marks {
            let boards = boards::columns(&headings, own.guess, lexicon)?;
            return Some(Self { boards, marks: Vec::new(), ..own });
        }
        own.reply = column(Field::Reply).filter(|_| !has_pegs || is_named);
        own.marks.retain(|&(_, mark)| own.reply.is_none() && !(has_pegs && is_sum(mark)));
        // In a game of words, `guess hit` and `guess,correct,absent,...` are clues.
        let is_clue = own.width == 2 && own.notation == Some(Notation::HitBlow)
            || lexicon.rules.feedback() == Feedback::Positional;
        (own.reply.is_some() || !own.marks.is_empty() && !is_clue).then_some(own)
    }

    /// As [`new`](Self::new), where only spaces part the headings. They must all be known, or they could be prose.
    pub fn spaced(line: &str, lexicon: &Lexicon) -> Option<Self> {
        let unlabelled = line.split_once(": ").map(|(_, rest)| rest);
        [Some(line.trim_start_matches("# ")), unlabelled].into_iter().flatten().find_map(|line| {
            let headings = || line.split_whitespace().take(20);
            let are_known = headings().all(|own| lexicon.find("column", &in_words(own)).is_some());
            are_known.then(|| Self::new(headings(), lexicon))?
        })
    }

    /// A guess and then its reply, perhaps after a secret.
    fn plain(has_secret: bool) -> Self {
        let (secret, guess) = (has_secret.then_some(0), usize::from(has_secret));
        Self { secret, guess, reply: Some(guess + 1), width: guess + 2, ..Self::default() }
    }
}

/// A heading with spaces between its words, for `blackPegs` and `num_bulls`.
pub(super) fn in_words(heading: &str) -> String {
    let (mut words, mut last) = (String::new(), ' ');
    for c in heading.rsplit(": ").next().unwrap_or(heading).chars().take(100) {
        words.extend((last.is_lowercase() && c.is_uppercase()).then_some(' '));
        words.push(if "_-".contains(c) { ' ' } else { c });
        last = c;
    }
    words
}

impl Lexicon<'_> {
    fn reply_in<'t>(&self, cell: &'t str) -> Option<Found<'t>> {
        let run = |mode| self.run(GRAMMAR.kind("reply-cell"), cell, mode);
        run(Mode::Usual).or_else(|| run(Mode::Loose))
    }

    /// Whether a cell has the form of a reply, if perhaps of one in another game. Where there are
    /// tiles, a word such as `right` has not.
    pub fn is_like_a_reply(&self, cell: &str) -> bool {
        let has_tiles = self.rules.feedback() == Feedback::Positional;
        self.reply_in(cell)
            .is_some_and(|own| !has_tiles || own.get(Field::Tiles).is_some() || cell == "hit")
    }
}

impl Reader<'_> {
    /// Reads a whole text, be it a sheet or not.
    pub fn text(&mut self, text: &str) -> Result<(), InputError> {
        let (before, rules) = (self.line - 1, &self.game.rules);
        let header = |row: &Row| {
            let is_row =
                self.patterns.is_empty() && row.width() > 1 && !row.text.contains(['{', '[']);
            is_row.then(|| Header::new(row.cells(), &self.lexicon))?
        };
        let headed = Sheet::headed(text, |row| header(row).is_some());
        let (sheet, header) =
            match headed.and_then(|(sheet, row)| Some((sheet, header(&row)?, row))) {
                Some((sheet, header, row)) => {
                    self.lines(&text[..offset(row.text, text)])?;
                    self.pass_over(row.text);
                    (sheet, header)
                }
                None if self.secrets.is_some()
                    && self.replies.is_some()
                    && self.patterns.is_empty() =>
                {
                    (Sheet::new(text), Header::plain(true))
                }
                None => return self.lines(text).and_then(|()| self.check_whole(text, before)),
            };
        let mut rows = sheet.polling(self.source).rows();
        while let Some(row) = rows.read()? {
            self.line = before + row.line;
            let mut cells = Vec::from_iter(row.cells());
            // Only the game tells whether an apostrophe guards a cell or is a part of it.
            let codes = [header.secret, Some(header.guess)].map(|column| {
                let is_code =
                    |text: &str| rules.guess(text).or_else(|_| rules.secret(text)).is_ok();
                let column =
                    column.filter(|&own| own < cells.len() && row.text.contains(['\'', '"']))?;
                Some((
                    column,
                    row.read(column, |own| is_code(own).then(|| own.to_owned()).ok_or(())).ok()?,
                ))
            });
            codes.iter().flatten().for_each(|(column, code)| cells[*column] = code);
            let is_code = || rules.guess(cells[0]).is_ok() || rules.secret(cells[0]).is_ok();
            match starts_comment(cells[0]) && !is_code() {
                true => self.pass_over(row.text),
                false => self.record(&header, &cells, ",")?,
            }
        }
        Ok(())
    }

    /// Refuses a list that was cut short, and a text of nothing but titles.
    fn check_whole(&self, text: &str, before: usize) -> Result<(), InputError> {
        let is_array = self.replies.is_none() && (text.contains("= [") || text.contains("=["));
        if is_array && text.matches('[').count() > text.matches(']').count() {
            return Err(fault(before + text.lines().count(), phrase!("a bracket is never closed")));
        }
        let is_empty =
            self.turns.is_empty() && self.turns.promise.is_none() && self.header.is_none();
        let is_title =
            |line: &str| !(line.is_empty() || starts_comment(line) || line.contains("[]"));
        let may_have_title = is_empty && !text.trim_start().starts_with('{');
        match may_have_title.then(|| text.lines().map(str::trim).position(is_title)).flatten() {
            Some(at) => {
                Err(fault(before + at + 1, phrase!("there is no clue here, such as `123 1 1`")))
            }
            None => Ok(()),
        }
    }

    /// Reads one clue. A reply in the last column may run on, with `joint` between its cells.
    pub fn record(
        &mut self,
        header: &Header,
        cells: &[&str],
        joint: &str,
    ) -> Result<(), InputError> {
        let (found, width) = (cells.len(), header.width);
        let cell = |column: usize| cells.get(column).copied().unwrap_or_default();
        let marks = header.marks.iter().map(|own| own.0);
        let columns =
            marks.clone().chain(header.reply).chain(header.boards.clone()).chain([header.guess]);
        if found <= header.guess && columns.clone().all(|column| cell(column).is_empty()) {
            return Ok(());
        }
        // A formula's values may stand under `strikes,balls`.
        let reply = header.reply.or(marks.min().filter(|_| self.replies.is_some()));
        let runs_on = reply.is_some_and(|column| column + header.marks.len().max(1) == width);
        // With only spaces between them, a missing cell would shift the rest.
        if found > width && !runs_on || found < width && joint == " " {
            return Err(InputError::new(say!(
                "expected {width} cells, and found {found}",
                width,
                found
            )));
        }
        let guess = self.code_cell(cell(header.guess), false)?;
        let secret = self.secrets.is_some().then(|| {
            self.code_cell(cell(header.secret.ok_or("the header has no column `secret`")?), true)
        });
        let secret = secret.transpose()?;
        self.secrets.iter_mut().for_each(|secrets| secrets.extend(secret));
        let reply = match reply {
            // As in a table, the cell of a hit may hold anything.
            _ if self.replies.is_some() && secret == Some(guess) => Written::exactly(Reply::Hit),
            Some(at) if runs_on && found > at => {
                self.reply_cell(&guess, &cells[at..].join(joint))?
            }
            Some(at) => self.reply_cell(&guess, cell(at))?,
            None if header.boards.is_empty() => self.marks(header, cell)?,
            None => self.columns_of_boards(&guess, header.boards.clone().map(cell))?,
        };
        if secret.is_none() {
            self.turns.player(header.player.or(header.secret).map(cell))?;
            let others = (0..width).filter(|&column| columns.clone().all(|own| own != column));
            others.for_each(|column| self.pass_over(cell(column)));
        }
        self.turn(guess, reply, Layout::Beside)
    }

    pub fn code_cell(&self, text: &str, is_secret: bool) -> Result<Code, Cause> {
        self.lexicon.read(text, is_secret).or_else(|cause| {
            let code = self.lexicon.find("code-cell", text).and_then(|own| own.get(Field::Guess));
            self.lexicon.read(code.ok_or(cause)?, is_secret)
        })
    }

    pub fn reply_cell(&mut self, guess: &Code, text: &str) -> Result<Written, Cause> {
        if self.game.rules.boards() > 1 {
            self.row(guess, text)
        } else {
            self.one_reply(guess, text)
        }
    }

    /// The reply of one board.
    pub fn one_reply(&mut self, guess: &Code, text: &str) -> Result<Written, Cause> {
        let Some(replies) = &mut self.replies else {
            let found = self.lexicon.reply_in(text);
            return Written::new(
                &found.ok_or_else(|| unread(text, phrase!("reply")))?,
                &self.lexicon,
            );
        };
        // A scorer under test may give any reply.
        let is_free = self.secrets.is_some() && !text.is_empty();
        let as_written = || self.game.rules.reply_from_key(guess, text).filter(|_| is_free);
        replies.reply(guess, text).or_else(|cause| as_written().ok_or(cause)).map(Written::exactly)
    }

    fn marks<'c>(
        &self,
        header: &Header,
        cell: impl Fn(usize) -> &'c str,
    ) -> Result<Written, Cause> {
        let mut reply = Written::default();
        (reply.notation, reply.needs_both) = (header.notation, true);
        // Who writes `strikes` would have written `balls`, if the matches were only those.
        reply.total_has_strikes = header.notation.is_some_and(|own| own.name() == "sb");
        for (text, mark) in header.marks.iter().map(|&(column, mark)| (cell(column), mark)) {
            let spelled =
                || Written::new(&self.lexicon.find("count-cell", text)?, &self.lexicon).ok();
            let count = text.parse().ok().or_else(|| spelled()?.bare.pop());
            reply.add(mark, count.ok_or_else(|| unread(text, phrase!("number")))?)?;
        }
        Ok(reply)
    }

    /// Reads the rest of the text as JSON. False if it is none, or is not made of clues.
    pub fn json(&mut self, text: &str) -> Result<bool, InputError> {
        let text = text.trim_end().trim_end_matches("```");
        let values = serde_json::Deserializer::from_str(text).into_iter::<&RawValue>();
        let is_due =
            self.replies.is_some() && !named::has_guess(&self.game.rules, first_line(text));
        let values = match values.collect::<Result<Vec<_>, _>>() {
            Ok(values) => values,
            Err(error) if error.is_eof() => {
                return Err(InputError::new(phrase!("bad JSON: it is never closed")));
            }
            Err(error) if is_due => return Err(InputError::new(say!("bad JSON: {error}", error))),
            Err(_) => return Ok(false),
        };
        if let Some((line, cause)) = repeated_key(text) {
            return Err(fault(self.line + line - 1, cause));
        }
        let elements = values.iter().map(|value| self.elements(value.get()));
        let Some(elements) = elements.collect::<Option<Vec<_>>>() else { return Ok(false) };
        let mut lists =
            values.iter().zip(&elements).filter(|(value, all)| all[..] != [value.get()]);
        if let Some((second, _)) = lists.nth(1) {
            self.line += text[..offset(second.get(), text)].matches('\n').count();
            return Err(InputError::new(phrase!(
                "a second list begins here, and a log is about one secret"
            )));
        }
        let (mut done, mut pace, mut keyed) = (0, Pace::new(self.source), None);
        for element in elements.into_iter().flatten() {
            let start = std::mem::replace(&mut done, offset(element, text));
            self.line += text[start..done].matches('\n').count();
            pace.step(element.len())?;
            self.element(element, &mut keyed)?;
        }
        Ok(true)
    }

    /// The clues in a JSON value: itself, its elements, or those of its one list.
    fn elements<'j>(&self, value: &'j str) -> Option<Vec<&'j str>> {
        let is_nested = |own: &str| own.trim_start().starts_with(['[', '{']);
        if let Ok(all) = serde_json::from_str::<Vec<&RawValue>>(value) {
            let all = Vec::from_iter(all.into_iter().map(RawValue::get));
            let is_line = |own: &str| {
                let is_code = |own: &str| self.code_cell(own, self.secrets.is_some()).is_ok();
                serde_json::from_str(own)
                    .is_ok_and(|own: String| !is_code(&own) && own.contains(' '))
            };
            return Some(if all.iter().all(|own| is_nested(own) || is_line(own)) {
                all
            } else {
                vec![value]
            });
        }
        let keys: BTreeMap<String, &RawValue> = serde_json::from_str(value).ok()?;
        let is_list = |(key, own): (&String, &&'j RawValue)| {
            let inside = own.get().strip_prefix('[')?;
            (key == "clues" || is_nested(inside)).then_some(own.get())
        };
        let has_guess = |key: &String| {
            self.lexicon
                .find("column", &in_words(key))
                .is_some_and(|own| own.get(Field::Guess).is_some())
        };
        // A saved tree has a list of clues too.
        let has_objects = keys.values().any(|own| own.get().starts_with('{'));
        match Vec::from_iter(keys.iter().filter_map(is_list))[..] {
            _ if keys.contains_key("guess") => Some(vec![value]),
            [list] if !has_objects => self.elements(list),
            _ => keys.keys().any(has_guess).then(|| vec![value]),
        }
    }

    /// `keyed` keeps the header of the last object, since most have the same keys.
    fn element(
        &mut self,
        element: &str,
        keyed: &mut Option<(Vec<String>, Header)>,
    ) -> Result<(), InputError> {
        let plain = self.header.clone().unwrap_or(Header::plain(self.secrets.is_some()));
        let no_clue = || InputError::new(SHAPES);
        let (header, values) = match serde_json::from_str(element).map_err(|_| no_clue())? {
            Value::String(line) => return self.one_line(line.trim()),
            Value::Array(values) => {
                let headings =
                    values.iter().map_while(Value::as_str).filter(|_| self.turns.is_empty());
                if let Some(header) = Header::new(headings, &self.lexicon) {
                    self.header = Some(header);
                    return Ok(());
                }
                (&plain, values)
            }
            Value::Object(entries) => {
                // A reply may be an object of marks. `"hit": false` is no count.
                let entries = entries.into_iter().flat_map(|(key, value)| match value {
                    Value::Object(inner) => Vec::from_iter(inner),
                    Value::Bool(_) if self.replies.is_none() => Vec::new(),
                    value => vec![(key, value)],
                });
                let (keys, values): (Vec<_>, _) = entries.unzip();
                if keyed.as_ref().is_none_or(|(last, _)| *last != keys) {
                    let header = Header::new(keys.iter().map(String::as_str), &self.lexicon);
                    *keyed = header.map(|header| (keys, header));
                }
                (&keyed.as_ref().ok_or_else(no_clue)?.1, values)
            }
            _ => return Err(no_clue()),
        };
        let cells = Vec::from_iter(values.iter().map(in_text));
        self.record(header, &Vec::from_iter(cells.iter().map(String::as_str)), ",")
    }
}

/// A value as a log would write it.
fn in_text(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Array(all) => Vec::from_iter(all.iter().map(in_text)).join(","),
        _ => value.to_string(),
    }
}

fn unread(cell: &str, what: &str) -> Cause {
    match cell {
        "" => say!("the cell for a {what} is empty", what).into(),
        _ => say!("`{cell}` is not understood as a {what}", cell = excerpt(cell), what).into(),
    }
}
