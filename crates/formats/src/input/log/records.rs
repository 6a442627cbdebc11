//! Cuts a log into records: its lines, except that each element of an array is a record, whether
//! the array takes one line or many.

use std::borrow::Cow;
use std::sync::LazyLock;

use numball_core::Rules;
use regex::{Captures, Regex};

use super::lexicon::{Lexicon, Word};
use crate::input::taught::plain;

/// Dates, times and the like: digits that are no guess and no reply.
static STAMPS: LazyLock<Regex> = LazyLock::new(|| {
    let kinds = [
        // Dates. `2013-1-1` is left alone, since it may be a clue.
        r"\b(19|20)\d\d([-./]\d\d[-./]\d\d?|[-./]\d[-./]\d\d|\. \d\d?\. \d\d?\.)T?",
        r"\b\d\d?[-./]\d\d?[-./](19|20)\d\d\b|\b\d\d?/\d\d?/\d\d,",
        r"\b(19|20)\d\d(년|年)|\b\d\d?(월|일|月|日)",
        r"(?i:\b(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.? (\d\d?, )(19|20)\d\d\b)",
        // The title of a shared Wordle, and the number of words at its start.
        r"(Wordle (#? ?[0-9][0-9,. ]*)?|Scoredle )(🎉 )?[1-6X]/6\*?|^\d\d?,\d\d\d$",
        // Times of day, as Python's logging writes them and as people do.
        r"\b\d\d:\d\d:\d\d,\d\d\d (- )?(DEBUG|INFO|WARNING)\b",
        r"\b\d\d?:\d\d(:\d\d(\.\d+)?Z?)?\b( ?[AaPp][Mm]\b)?",
        // Measures.
        r"\b\d+\.\d+ ?(s|ms|sec|bits)\b",
        // Ranges and examples in prompts.
        r"\d+ ?~ ?\d+|(?i:between \d+ and \d+|from \d+ to \d+)|\(\d{3,}-\d{3,}\)",
        r"\((e\.g\.|ex|예)[ :.)]*\d+\)",
    ];
    Regex::new(&format!("(?-u:{})", kinds.join("|"))).expect("the pattern is valid")
});

/// A terminal's colours, bold text in Markdown, and the names that chat programs give to shapes.
static MARKUP: LazyLock<Regex> = LazyLock::new(|| {
    let kinds = [
        r"\x1B\[[0-9;]*[A-Za-z]",
        r"\*\*(?<bold>\w[\w :]*)\*\*",
        r":(large_)?(?<colour>[a-z]+)_(large_|medium_|medium_small_|small_)?(?<shape>square|circle):",
    ];
    Regex::new(&format!("(?-u:{})", kinds.join("|"))).expect("the pattern is valid")
});

/// Each colour's square and circle.
const SHAPES: [(&str, &str, &str); 8] = [
    ("green", "🟩", "🟢"),
    ("yellow", "🟨", "🟡"),
    ("black", "⬛", "⚫"),
    ("white", "⬜", "⚪"),
    ("orange", "🟧", "🟠"),
    ("blue", "🟦", "🔵"),
    ("red", "🟥", "🔴"),
    ("purple", "🟪", "🟣"),
];

/// What a spreadsheet puts in a cell that has gone wrong.
const CELL_ERRORS: &[&str] = &["N/A", "DIV/0!", "REF!", "VALUE!", "NAME?", "NUM!", "NULL!"];

/// A stretch of the log that holds at most a guess and its reply.
pub(super) struct Record {
    pub line: usize,
    pub text: String,
    /// Whether it is the text of a comment that takes the whole line.
    pub is_comment: bool,
}

/// Takes the lines of a log in order, and gives their records.
#[derive(Default)]
pub(super) struct Cutter {
    /// The record so far, and the line of its first letter or digit.
    text: String,
    line: Option<usize>,
    /// How many brackets are open, and the line of the first.
    depth: usize,
    opened: usize,
    /// Whether the open brackets have shown themselves to be an array.
    in_array: bool,
    /// Whether anything but brackets and commas has followed the first of them.
    has_text: bool,
    /// The dates, the times and the comments at the ends of lines, which are in no record.
    pub asides: Vec<(usize, String)>,
}

impl Cutter {
    /// The records that are complete once this line is read.
    pub fn feed(&mut self, line: usize, text: &str, lexicon: &Lexicon) -> Vec<Record> {
        let (rules, text) = (lexicon.rules, clean(text, lexicon.rules));
        let text = STAMPS.replace_all(&text, |stamp: &Captures| {
            self.asides.push((line, stamp[0].to_owned()));
            " "
        });
        let (text, comment) = split_comment(&text, lexicon);
        let mut records = Vec::new();
        let goes_on = self.text.trim_end().ends_with(['[', '{', '(', ',', ':'])
            || text.trim_start().starts_with([']', '}', ')', ',']);
        if !(self.depth > 0 && goes_on) {
            records.extend(self.cut());
        }
        self.in_array |= self.depth > 0 && goes_on;
        if text.trim().is_empty() && !comment.is_empty() && self.depth == 0 {
            records.push(Record { line, text: comment.to_owned(), is_comment: true });
        } else if !comment.is_empty() {
            self.asides.push((line, comment.to_owned()));
        }
        if text.trim().is_empty() {
            return records;
        }
        // Programs may write whole numbers as `1.0`.
        let text =
            text.trim_end().strip_suffix(".0").filter(|_| text.contains(".0,")).unwrap_or(text);
        for c in text.replace(".0,", ",").replace(".0]", "]").chars() {
            if self.starts_element(c) {
                self.in_array |= self.depth > 0;
                records.extend(self.cut());
            }
            self.push(c, line, rules);
        }
        self.text.push(' ');
        records
    }

    /// Ends the record so far.
    pub fn cut(&mut self) -> Option<Record> {
        let text = std::mem::take(&mut self.text);
        self.line.take().map(|line| Record { line, text, is_comment: false })
    }

    /// The line of an array that is still open.
    pub fn unclosed(&self) -> Option<usize> {
        (self.depth > 0 && (self.in_array || !self.has_text)).then_some(self.opened)
    }

    fn push(&mut self, c: char, line: usize, rules: &Rules) {
        match c {
            '[' | '{' | ']' | '}' if rules.alphabet().position(c).is_some() => {}
            '[' | '{' if self.depth == 0 => {
                (self.depth, self.opened, self.in_array, self.has_text) = (1, line, false, false);
            }
            '[' | '{' => self.depth += 1,
            ']' | '}' => self.depth = self.depth.saturating_sub(1),
            _ => {}
        }
        if !c.is_whitespace() && !"[]{}(),".contains(c) {
            self.line.get_or_insert(line);
            self.has_text = true;
        }
        self.text.push(c);
    }

    /// Whether `c` opens a bracket straight after another has closed, as in `], [`.
    fn starts_element(&self, c: char) -> bool {
        let closer = match c {
            '[' => ']',
            '{' => '}',
            '(' => ')',
            _ => return false,
        };
        let before = self.text.trim_end();
        match before.strip_suffix(',') {
            Some(before) => before.trim_end().ends_with(closer),
            None => self.depth > 0 && before.ends_with(closer),
        }
    }
}

/// The line with one form of each character, and without its markup.
fn clean<'a>(text: &'a str, rules: &Rules) -> Cow<'a, str> {
    if text.is_ascii() {
        return MARKUP.replace_all(text, unmarked);
    }
    let is_symbol = |c| rules.alphabet().position(c).is_some();
    let plain = text.chars().filter_map(|c| if is_symbol(c) { Some(c) } else { plain(c) });
    MARKUP.replace_all(&String::from_iter(plain), unmarked).into_owned().into()
}

/// What a match of [`MARKUP`] stands for.
fn unmarked(found: &Captures) -> String {
    let text = |name| found.name(name).map(|own| own.as_str());
    match (text("colour"), text("bold")) {
        (Some(colour), _) => match SHAPES.iter().find(|(own, ..)| *own == colour) {
            Some((_, square, _)) if text("shape") == Some("square") => (*square).into(),
            Some((.., circle)) => (*circle).into(),
            None => found[0].into(),
        },
        (None, bold) => bold.unwrap_or(" ").into(),
    }
}

/// Splits a line where its comment starts. Before the guess, `#2`, `# 2:` and `Try # 2` are rounds,
/// and a `#` that is a whole cell is a heading.
fn split_comment<'a>(text: &'a str, lexicon: &Lexicon) -> (&'a str, &'a str) {
    let rules = lexicon.rules;
    let first_digit = text.find(|c: char| c.is_ascii_digit());
    let starts_comment = |&(at, _): &(usize, &str)| {
        let after = &text[at + 1..];
        let number = after.trim_start();
        let digits = number.bytes().take_while(u8::is_ascii_digit).count();
        let is_set_off = number.len() == after.len() || number[digits..].starts_with(':');
        let word = text[..at].trim_end().rsplit(|c: char| !c.is_alphabetic()).next();
        let is_named =
            matches!(word.map(|own| lexicon.meaning(own)), Some(Word::Round | Word::Guess));
        let is_first = first_digit.is_some_and(|first| first > at);
        let is_numbered = is_set_off && (1..rules.length().min(3)).contains(&digits);
        let is_round = is_first && (is_named || is_numbered) || is_named && is_numbered;
        let is_heading = first_digit.is_none()
            && after.trim_start_matches([' ', '"']).starts_with([',', ';', '\t', '|']);
        let is_cell = CELL_ERRORS.iter().any(|error| after.starts_with(error));
        !is_round && !is_heading && !is_cell && rules.alphabet().position('#').is_none()
    };
    let hash = text.match_indices('#').find(starts_comment).map(|(at, _)| at);
    let slashes = text.find("//").filter(|_| rules.alphabet().position('/').is_none());
    let link = ["https://", "http://"].into_iter().find_map(|scheme| text.find(scheme));
    text.split_at(hash.into_iter().chain(slashes).chain(link).min().unwrap_or(text.len()))
}
