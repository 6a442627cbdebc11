//! Logs whose parts are already apart: sheets with a header, and JSON.

use std::collections::BTreeMap;

use numball_core::{Cause, Code, Reply};
use serde_json::Value;
use serde_json::value::RawValue;

use super::grammar::{Field, GRAMMAR};
use super::lines::Reader;
use super::matcher::{Found, Matcher, Mode};
use super::named;
use super::reply::Written;
use super::turns::fault;
use crate::input::InputError;
use crate::input::error::excerpt;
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
    marks: Vec<(usize, Mark, Option<Notation>)>,
    player: Option<usize>,
    pub width: usize,
    has_unknown: bool,
}

impl Header {
    /// `None` unless the headings name a guess, and a reply or its marks.
    fn new<'c>(headings: impl Iterator<Item = &'c str>, matcher: &mut Matcher) -> Option<Self> {
        let (mut own, mut named) = (Self::default(), Vec::new());
        for (column, heading) in headings.enumerate() {
            let words = in_words(heading);
            let found = matcher.run(GRAMMAR.kind("column"), &words, Mode::Usual);
            own.has_unknown |= found.is_none();
            own.width = column + 1;
            let Some(capture) = found.and_then(|found| found.captures.first().copied()) else { continue };
            match capture.field {
                Field::Mark(mark) => own.marks.push((column, mark, capture.word.and_then(|word| word.notation))),
                field => named.push((field, capture.word.and_then(|word| word.number), column)),
            }
        }
        let column = |field| named.iter().rev().filter(|own| own.0 == field).min_by_key(|own| own.1).map(|own| own.2);
        (own.secret, own.guess, own.player) = (column(Field::Secret), column(Field::Guess)?, column(Field::Speaker));
        let is_sum = |&(_, mark, _): &(usize, Mark, _)| matches!(mark, Mark::Total | Mark::Shared);
        let has_pegs = own.marks.iter().filter(|own| !is_sum(own)).count() > 1;
        let rules = matcher.lexicon.rules;
        own.reply = column(Field::Reply).filter(|_| !has_pegs || rules.built_in_feedback().is_none());
        own.marks.retain(|column| own.reply.is_none() && !(has_pegs && is_sum(column)));
        // In a game of words, `guess hit` is a clue.
        let is_clue = own.width == 2 && own.marks.first().is_some_and(|own| own.2 == Some(Notation::HitBlow));
        (own.reply.is_some() || !own.marks.is_empty() && !is_clue).then_some(own)
    }

    /// The same for headings that only spaces part. They must all be known, or they could be prose.
    pub fn spaced<'c>(headings: impl Iterator<Item = &'c str>, matcher: &mut Matcher) -> Option<Self> {
        Self::new(headings.take(20), matcher).filter(|own| !own.has_unknown)
    }

    /// A guess and then its reply, perhaps after a secret.
    fn plain(has_secret: bool) -> Self {
        let guess = usize::from(has_secret);
        Self { secret: has_secret.then_some(0), guess, reply: Some(guess + 1), width: guess + 2, ..Self::default() }
    }
}

/// A heading with spaces between its words, for `blackPegs`, `num_bulls` and `# guess`.
fn in_words(heading: &str) -> String {
    let (mut words, mut last) = (String::new(), ' ');
    for c in heading.rsplit(": ").next().unwrap_or(heading).chars().take(100) {
        words.extend((last.is_lowercase() && c.is_uppercase()).then_some(' '));
        words.push(if "_-".contains(c) { ' ' } else { c });
        last = c;
    }
    words
}

/// The cells of a row, or the values of a JSON element.
pub(super) trait Cells {
    fn width(&self) -> usize;

    fn cell(&self, column: usize) -> &str;

    fn read<T>(&self, column: usize, mut parse: impl FnMut(&str) -> Result<T, Cause>) -> Result<T, Cause> {
        parse(self.cell(column))
    }
}

impl Cells for Row<'_> {
    fn width(&self) -> usize {
        self.width()
    }

    fn cell(&self, column: usize) -> &str {
        self.cell(column)
    }

    fn read<T>(&self, column: usize, parse: impl FnMut(&str) -> Result<T, Cause>) -> Result<T, Cause> {
        self.read(column, parse)
    }
}

impl<S: AsRef<str>> Cells for [S] {
    fn width(&self) -> usize {
        self.len()
    }

    fn cell(&self, column: usize) -> &str {
        self.get(column).map_or("", AsRef::as_ref)
    }
}

impl<'t> Reader<'_, 't> {
    /// Reads a whole text, be it a sheet or not.
    pub fn text(&mut self, text: &'t str) -> Result<(), InputError> {
        let lexicon = self.matcher.lexicon;
        let header = |row: &Row| Header::new(row.cells(), &mut Matcher::new(lexicon));
        let is_header = |row: &Row| row.width() > 1 && !row.text.contains(['{', '[']) && header(row).is_some();
        let headed = self.patterns.is_empty().then(|| Sheet::headed(text, is_header)).flatten();
        let (sheet, header) = match headed.and_then(|(sheet, row)| Some((sheet, header(&row)?, row))) {
            Some((sheet, header, row)) => {
                self.lines(&text[..text.split_inclusive('\n').take(row.line - 1).map(str::len).sum()])?;
                self.pass_over(row.text);
                (sheet, header)
            }
            None if self.has_secrets && self.replies.is_some() && self.patterns.is_empty() => (Sheet::new(text), Header::plain(true)),
            None => return self.lines(text).and_then(|()| self.check_has_clues(text)),
        };
        let mut rows = sheet.polling(self.source).rows();
        while let Some(row) = rows.read()? {
            self.line = row.line;
            // A spreadsheet's `#REF!` and `#N/A` are no comments.
            let is_error = row.cell(0).starts_with("#N/A") || row.cell(0).ends_with(['!', '?']) && row.width() > 1;
            let is_comment = row.is_remark() && !is_error || row.text.starts_with("//");
            match is_comment && row.read(0, |text| self.game.rules.guess(text)).is_err() && self.game.rules.secret(row.cell(0)).is_err() {
                true => self.pass_over(row.text),
                false => self.record(&header, row, ",")?,
            }
        }
        Ok(())
    }

    /// Reads the reply that a player gives to `guess`, as the next line.
    pub fn answer(&mut self, guess: &Code, text: &str) -> Result<(), InputError> {
        let name = self.game.rules.spell(guess);
        let reply = self.reply_cell(guess, text).or_else(|cause| match &mut self.replies {
            Some(replies) => {
                let clue = replies.clue(text).ok().flatten().filter(|clue| clue.guess == *guess);
                clue.map(|clue| Written::exactly(clue.reply)).ok_or(cause)
            }
            None => {
                let is_own = |found: &Found| found.end == text.len() && found.get(Field::Guess).is_some_and(|own| own.eq_ignore_ascii_case(&name));
                let found = self.find("clue", text).filter(is_own).or_else(|| self.find("reply", text));
                Written::new(&found.ok_or(cause)?, self.matcher.lexicon)
            }
        });
        self.turn(None, *guess, reply.map_err(InputError::new)?, None)?;
        self.line += 1;
        Ok(())
    }

    /// Reads one clue. A reply in the last column may run on, with `joint` between its cells.
    pub fn record(&mut self, header: &Header, cells: &(impl Cells + ?Sized), joint: &str) -> Result<(), InputError> {
        let columns = || header.marks.iter().map(|own| own.0).chain(header.reply).chain([header.guess]);
        if columns().all(|column| cells.cell(column).is_empty()) && cells.width() <= header.guess {
            return Ok(());
        }
        let (line, clue) = (self.line, self.cells(header, cells, joint));
        let (secret, guess, reply) = clue.map_err(|cause| fault(line, cause))?;
        let owner = header.player.or(header.secret).filter(|_| !self.has_secrets);
        if let Some(player) = owner.map(|column| cells.cell(column)).filter(|own| !own.is_empty()) {
            self.turns.player(player, line)?;
        }
        let is_other = |&column: &usize| !columns().chain(header.secret).any(|own| own == column);
        (0..header.width).filter(is_other).for_each(|column| self.pass_over(cells.cell(column)));
        self.turn(secret, guess, reply, None)
    }

    fn cells(&mut self, header: &Header, cells: &(impl Cells + ?Sized), joint: &str) -> Result<(Option<Code>, Code, Written), Cause> {
        let (found, width) = (cells.width(), header.width);
        let is_named = self.replies.is_some();
        // A formula's values may stand under `strikes,balls`.
        let reply = header.reply.or(header.marks.first().map(|own| own.0).filter(|_| is_named));
        let runs_on = reply.is_some_and(|column| column + header.marks.len().max(1) == width);
        // With only spaces between them, a missing cell would shift the rest.
        if found > width && !runs_on || found < width && joint == " " {
            return Err(format!("expected {width} cells, as in the header, and found {found}").into());
        }
        let secret = self.has_secrets.then(|| {
            cells.read(header.secret.ok_or("the header has no column `secret`")?, |text| self.code_cell(text, true))
        });
        let (secret, guess) = (secret.transpose()?, cells.read(header.guess, |text| self.code_cell(text, false))?);
        let reply = match reply {
            // As in a table, the cell of a hit may hold anything.
            _ if is_named && secret == Some(guess) => Written::exactly(Reply::Hit),
            Some(column) if runs_on && found > column + 1 => {
                let text = Vec::from_iter((column..found).map(|own| cells.cell(own))).join(joint);
                self.reply_cell(&guess, &text)?
            }
            Some(column) => cells.read(column, |text| self.reply_cell(&guess, text))?,
            None => self.marks(header, cells)?,
        };
        Ok((secret, guess, reply))
    }

    fn code_cell(&mut self, text: &str, is_secret: bool) -> Result<Code, Cause> {
        let (lexicon, rules) = (self.matcher.lexicon, &self.game.rules);
        match (&self.replies, is_secret) {
            (Some(_), true) => rules.secret(text).map_err(|error| Cause::prefixed("the secret", error)),
            (Some(_), false) => named::guess(rules, text.strip_suffix(".0").filter(|_| rules.guess(text).is_err()).unwrap_or(text)).map(|own| own.0),
            (None, _) => lexicon.read(text, is_secret).or_else(|cause| {
                let code = self.find("code-cell", text).and_then(|found| found.get(Field::Guess));
                lexicon.read(code.ok_or(cause)?, is_secret)
            }),
        }
    }

    fn reply_cell(&mut self, guess: &Code, text: &str) -> Result<Written, Cause> {
        let rules = &self.game.rules;
        if let Some(replies) = &mut self.replies {
            // A scorer under test may give any reply.
            let as_written = || rules.reply_from_key(guess, text).filter(|_| self.has_secrets && !text.is_empty());
            return replies.typed(guess, text).or_else(|cause| as_written().ok_or(cause)).map(Written::exactly);
        }
        let found = self.find("reply-cell", text);
        let found = found.or_else(|| self.matcher.run(GRAMMAR.kind("reply-cell"), text, Mode::Loose));
        Written::new(&found.ok_or_else(|| unread(text, "reply"))?, self.matcher.lexicon)
    }

    fn marks(&mut self, header: &Header, cells: &(impl Cells + ?Sized)) -> Result<Written, Cause> {
        let mut reply = Written::default();
        for &(column, mark, notation) in &header.marks {
            let text = cells.cell(column);
            let count = text.parse().ok().or_else(|| {
                Written::new(&self.find("count-cell", text)?, self.matcher.lexicon).ok()?.bare.pop()
            });
            reply.add(mark, count.ok_or_else(|| unread(text, "number"))?)?;
            reply.notation = reply.notation.or(notation);
        }
        reply.needs_both = true;
        Ok(reply)
    }

    /// Reads the rest of the text as JSON. False if it is none, or is not made of clues.
    pub fn json(&mut self, text: &'t str) -> Result<bool, InputError> {
        let end = text.find("\n```").unwrap_or(text.len());
        let values = serde_json::Deserializer::from_str(&text[..end]).into_iter::<&RawValue>();
        let is_named = self.replies.is_some();
        let values = match values.collect::<Result<Vec<_>, _>>() {
            Ok(values) if text[end..].trim().trim_matches('`').is_empty() => values,
            Err(error) if error.is_eof() || is_named && !named::has_guess(&self.game.rules, text.lines().next().unwrap_or(text)) => {
                let line = self.line + error.line().clamp(1, text.lines().count()) - 1;
                let cause = error.to_string();
                let cause = if error.is_eof() { "a bracket or a quote is never closed" } else { cause.split(" at line ").next().unwrap_or(&cause) };
                return Err(fault(line, format!("bad JSON: {cause}")));
            }
            _ => return Ok(false),
        };
        let Some(elements) = values.into_iter().map(|value| self.elements(value)).collect::<Option<Vec<_>>>() else {
            return Ok(false);
        };
        let (mut done, mut pace, mut keyed) = (0, Pace::new(self.source), None);
        for element in elements.into_iter().flatten().map(RawValue::get) {
            let start = element.as_ptr().addr() - text.as_ptr().addr();
            self.line += text[done..start].matches('\n').count();
            done = start;
            pace.step(element.len())?;
            self.element(element, &mut keyed)?;
        }
        Ok(true)
    }

    /// The clues in a JSON value: itself, its elements, or those of its one list.
    fn elements<'j>(&mut self, value: &'j RawValue) -> Option<Vec<&'j RawValue>> {
        let is_nested = |own: &&RawValue| own.get().starts_with(['[', '{']);
        if let Ok(all) = serde_json::from_str::<Vec<&RawValue>>(value.get()) {
            let first = all.first().and_then(|own| serde_json::from_str::<String>(own.get()).ok());
            let has_lines = first.is_some_and(|own| self.code_cell(&own, false).is_err() && self.code_cell(&own, true).is_err());
            let has_lines = has_lines && all.iter().all(|own| own.get().starts_with('"'));
            return Some(if has_lines || all.iter().all(is_nested) { all } else { vec![value] });
        }
        let keys: BTreeMap<String, &RawValue> = serde_json::from_str(value.get()).ok()?;
        let is_guess = |key: &String| key == "guess" || self.find("column", &in_words(key)).is_some_and(|own| own.get(Field::Guess).is_some());
        let has_guess = keys.contains_key("guess") || keys.keys().any(is_guess);
        let is_list = |own: &&RawValue| own.get().trim_start_matches(['[', ' ', '\n']).starts_with('{') || own.get()[1..].trim_start().starts_with('[');
        let lists = keys.iter().filter(|(key, own)| is_nested(own) && (is_list(own) || *key == "clues"));
        match Vec::from_iter(lists)[..] {
            [(_, list)] if list.get().starts_with('[') && !keys.contains_key("guess") => self.elements(list),
            _ => has_guess.then(|| vec![value]),
        }
    }

    /// `keyed` keeps the header of the last object, since most have the same keys.
    fn element(&mut self, element: &'t str, keyed: &mut Option<(Vec<String>, Header)>) -> Result<(), InputError> {
        let no_clue = fault(self.line, SHAPES);
        match serde_json::from_str(element) {
            Ok(Value::Array(all)) => {
                let cells: Vec<String> = all.iter().map(in_text).collect::<Option<_>>().ok_or(no_clue)?;
                self.record(&Header::plain(self.has_secrets), &cells[..], ",")
            }
            Ok(Value::Object(entries)) => {
                // A reply may be an object of marks. `"hit": false` is no count.
                let entries = entries.into_iter().flat_map(|(key, value)| match value {
                    Value::Object(inner) => Vec::from_iter(inner),
                    value => vec![(key, value)],
                });
                let entries = entries.filter(|(_, value)| !value.is_boolean() || self.replies.is_some());
                let (keys, cells): (Vec<_>, Vec<_>) = entries.map(|(key, value)| (key, in_text(&value).unwrap_or_default())).unzip();
                if keyed.as_ref().is_none_or(|(last, _)| *last != keys) {
                    *keyed = Header::new(keys.iter().map(String::as_str), &mut self.matcher).map(|header| (keys, header));
                }
                self.record(&keyed.as_ref().ok_or(no_clue)?.1, &cells[..], ",")
            }
            Ok(Value::String(_)) if !element.contains('\\') => self.one_line(element.trim_matches('"').trim()),
            _ => Err(no_clue),
        }
    }
}

/// A value as a log would write it.
fn in_text(value: &Value) -> Option<String> {
    match value {
        Value::String(text) => Some(text.clone()),
        Value::Number(_) | Value::Bool(_) => Some(value.to_string()),
        Value::Array(all) => Some(all.iter().map(in_text).collect::<Option<Vec<_>>>()?.join(",")),
        Value::Null | Value::Object(_) => None,
    }
}

fn unread(cell: &str, what: &str) -> Cause {
    match cell {
        "" => format!("the cell for a {what} is empty").into(),
        _ => format!("`{}` is not understood as a {what}", excerpt(cell)).into(),
    }
}
