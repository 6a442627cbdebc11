//! Logs in CSV, whose header says which columns hold the guess and the reply.

use csv::{ReaderBuilder, StringRecord};
use numball_core::{Cause, Clue, Code, Reply, Rules};

use super::vocabulary::{self, Vocabulary};
use super::{Entry, quoting};
use crate::input::log::reading::LineError;

pub(super) const GUESS: &[&str] = &["guess", "question"];
pub(super) const REPLY: &[&str] = &["reply", "response", "feedback", "answer", "result"];

pub(super) fn is_one_of(heading: &str, names: &[&str]) -> bool {
    names.iter().any(|name| heading.trim().eq_ignore_ascii_case(name))
}

/// Whether the line is `guess reply`.
pub(super) fn is_spaced_header(line: &str) -> bool {
    let words = line.split_once(' ');
    words.is_some_and(|(guess, reply)| is_one_of(guess, GUESS) && is_one_of(reply, REPLY))
}

/// The places of the columns that matter, and how many columns there are.
pub(super) struct Columns {
    delimiter: u8,
    secret: Option<usize>,
    guess: usize,
    reply: usize,
    count: usize,
}

impl Columns {
    pub fn from_header(line: &str) -> Option<Self> {
        b",\t;|".iter().find_map(|&delimiter| {
            let (headings, _) = rows(line, delimiter, 1).next()?.ok()?;
            let place = |names: &[&str]| {
                let place_of = |name| headings.iter().position(|own| is_one_of(own, &[name]));
                names.iter().copied().find_map(place_of)
            };
            let (secret, guess, count) = (place(&["secret"]), place(GUESS)?, headings.len());
            // A closing `strikes,balls` is one reply whose comma has no quotes.
            let pegs = place(&["strikes"])
                .filter(|&at| at + 2 == count && place(&["balls"]) == Some(at + 1));
            let (reply, count) =
                place(REPLY).map(|at| (at, count)).or(pegs.map(|at| (at, at + 1)))?;
            Some(Self { delimiter, secret, guess, reply, count })
        })
    }

    /// Reads the rows below the header.
    pub fn clues(
        &self,
        text: &str,
        first_line: usize,
        vocabulary: &mut Vocabulary,
    ) -> Result<Vec<Entry>, LineError> {
        let mut entries = Vec::new();
        for row in rows(text, self.delimiter, first_line) {
            let (row, line) = row?;
            let guess = vocabulary.guess(&quoting::cell(row.get(self.guess).unwrap_or_default()));
            if guess.is_err() && row[0].trim_start().starts_with('#') {
                continue;
            }
            let clue = guess.and_then(|guess| {
                Ok(Clue { guess, reply: vocabulary.reply(&guess, &self.reply(&row)?)? })
            });
            entries.push((clue.map_err(|cause| (line, cause))?, line));
        }
        Ok(entries)
    }

    /// The meanings of a row's reply. In the last column its commas need no quotes.
    fn reply(&self, row: &StringRecord) -> Result<Vec<String>, Cause> {
        let (found, count) = (row.len(), self.count);
        if found == count {
            Ok(quoting::cell(&row[self.reply]))
        } else if found > count && self.reply + 1 == count {
            Ok(quoting::cell(&Vec::from_iter(row.iter().skip(self.reply)).join(",")))
        } else {
            let advice = if found > count { "; put quotes around a cell with commas" } else { "" };
            Err(format!("expected {count} cells, and found {found}{advice}").into())
        }
    }

    /// A row's secret and clue. A reply that the game never gives is kept as it is written.
    fn score(&self, row: &StringRecord, words: &mut Vocabulary) -> Result<(Code, Clue), Cause> {
        let (rules, reply) = (words.rules, self.reply(row)?);
        let secret = quoting::cell(&row[self.secret.ok_or("the header has no column `secret`")?]);
        let secret = vocabulary::code(rules, &secret, |text| Ok(rules.secret(text)?))
            .map_err(|cause| Cause::prefixed("the secret", cause))?;
        let guess = words.guess(&quoting::cell(&row[self.guess]))?;
        // As in a table, the cell of a hit may hold anything.
        if secret == guess {
            return Ok((secret, Clue { guess, reply: Reply::Hit }));
        }
        let reply = words.reply(&guess, &reply).or_else(|cause| {
            let is_text = !reply[0].trim().is_empty();
            rules.reply_from_key(&guess, &reply[0]).filter(|_| is_text).ok_or(cause)
        })?;
        Ok((secret, Clue { guess, reply }))
    }
}

/// Reads rows of a secret, a guess and a reply, under a header or none.
pub(super) fn scores(text: &str, rules: &Rules) -> Result<Vec<(Code, Entry)>, LineError> {
    let header = text.lines().find(|line| !line.trim().is_empty()).and_then(Columns::from_header);
    let skipped = usize::from(header.is_some());
    let usual = Columns { delimiter: b',', secret: Some(0), guess: 1, reply: 2, count: 3 };
    let (columns, mut vocabulary) = (header.unwrap_or(usual), Vocabulary::new(rules));
    let score = |row: Result<(StringRecord, usize), LineError>| {
        let (row, line) = row?;
        let (secret, clue) = columns.score(&row, &mut vocabulary).map_err(|cause| (line, cause))?;
        Ok((secret, (clue, line)))
    };
    rows(text, columns.delimiter, 1).skip(skipped).map(score).collect()
}

/// The rows that are not blank, each with the line on which it starts.
fn rows(
    text: &str,
    delimiter: u8,
    first_line: usize,
) -> impl Iterator<Item = Result<(StringRecord, usize), LineError>> {
    let mut builder = ReaderBuilder::new();
    builder.delimiter(delimiter).has_headers(false).flexible(true);
    let numbered = move |row: csv::Result<StringRecord>| {
        let row = row.map_err(|error| (first_line, error.to_string().into()))?;
        // A row's position lies before the empty lines that precede it.
        let (line, offset) = row.position().map_or((1, 0), |own| (own.line(), own.byte()));
        let gap = text.bytes().skip(offset as usize).take_while(|byte| b"\r\n".contains(byte));
        Ok((row, first_line + line as usize - 1 + gap.filter(|&byte| byte == b'\n').count()))
    };
    let is_blank = |row: &StringRecord| row.as_slice().trim().is_empty();
    let all = builder.from_reader(text.as_bytes()).into_records();
    all.filter(move |row| !row.as_ref().is_ok_and(is_blank)).map(numbered)
}
