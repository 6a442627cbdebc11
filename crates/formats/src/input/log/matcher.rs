//! Runs a program of the grammar on some text.
//!
//! It backtracks, but never enters a fork twice at one position, so its time is linear in the text
//! whatever the pattern.

use super::grammar::{Field, Program, Step, Word};
use super::lexicon::{Lexicon, Shape, length_of};

/// The most bytes that one clue may take, with its label and its remark.
pub(super) const MAX_CLUE: usize = 1 << 14;

#[derive(Clone, Copy, Debug)]
pub(super) struct Capture<'l> {
    pub field: Field,
    pub start: usize,
    pub end: usize,
    pub word: Option<&'l Word>,
}

/// A match, whose positions count from the start of `text`.
pub(super) struct Found<'l, 't> {
    pub text: &'t str,
    pub captures: Vec<Capture<'l>>,
    pub end: usize,
}

impl<'t> Found<'_, 't> {
    pub fn all(&self, field: Field) -> impl Iterator<Item = &'t str> {
        let own = self.captures.iter().filter(move |capture| capture.field == field);
        own.map(|capture| &self.text[capture.start..capture.end])
    }

    pub fn get(&self, field: Field) -> Option<&'t str> {
        self.all(field).next()
    }
}

/// How to match.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Mode {
    /// `{_}` takes as little as it can.
    Usual,
    /// `{_}` takes as much as it can, to find a second reading.
    Greedy,
    /// Codes and replies of other games match too, to find out why a line did not.
    Loose,
}

/// A way that is yet to be tried: its step, its position, how many captures it keeps, and one more.
struct Way<'l>(usize, usize, usize, Option<Capture<'l>>);

pub(super) struct Matcher<'l> {
    pub lexicon: &'l Lexicon<'l>,
    /// The furthest position that the last match reached.
    pub furthest: usize,
    ways: Vec<Way<'l>>,
    /// A bit for each position and step.
    entered: Vec<u64>,
}

impl<'l> Matcher<'l> {
    pub fn new(lexicon: &'l Lexicon<'l>) -> Self {
        Self { lexicon, furthest: 0, ways: Vec::new(), entered: Vec::new() }
    }

    /// The first match at the start of `text`.
    pub fn run<'t>(&mut self, program: &Program, text: &'t str, mode: Mode) -> Option<Found<'l, 't>> {
        let (steps, lexicon) = (&program.0, self.lexicon);
        let mut captures: Vec<Capture> = Vec::new();
        self.entered.clear();
        self.ways.clear();
        self.ways.push(Way(0, 0, 0, None));
        self.furthest = 0;
        while let Some(Way(mut step, mut at, kept, capture)) = self.ways.pop() {
            captures.truncate(kept);
            captures.extend(capture);
            loop {
                self.furthest = self.furthest.max(at);
                let (next, kept) = (step + 1, captures.len());
                match steps.get(step) {
                    None => return Some(found(text, captures, at)),
                    Some(Step::Fork(..) | Step::Any) if !self.enter(step, steps.len(), at) => break,
                    Some(&Step::Fork(first, second)) => {
                        self.ways.push(Way(second, at, kept, None));
                        step = first;
                        continue;
                    }
                    Some(&Step::Jump(target)) => {
                        step = target;
                        continue;
                    }
                    Some(Step::Any) => {
                        let longer = lexicon.shape(Shape::Char, text, at, mode);
                        let mut ways = [longer.map(|end| (step, end)), Some((next, at))];
                        if mode == Mode::Greedy {
                            ways.reverse();
                        }
                        let ways = ways.into_iter().flatten();
                        self.ways.extend(ways.map(|(step, at)| Way(step, at, kept, None)));
                        break;
                    }
                    Some(&Step::Word(class, field)) => {
                        lexicon.words(class, text, at, |word, end| {
                            let capture = |field| Capture { field, start: at, end, word: Some(word) };
                            self.ways.push(Way(next, end, kept, field.map(capture)));
                        });
                        break;
                    }
                    Some(Step::Shape(Shape::TableName)) => {
                        let mut ends = lexicon.name_ends(&text[at..]);
                        if mode == Mode::Greedy {
                            ends.reverse();
                        }
                        self.ways.extend(ends.into_iter().map(|end| Way(next, at + end, kept, None)));
                        break;
                    }
                    Some(&Step::Shape(shape)) => match lexicon.shape(shape, text, at, mode) {
                        Some(end) => at = end,
                        None => break,
                    },
                    Some(Step::Text(own)) => match length_of(own, &text[at..]) {
                        Some(length) => at += length,
                        None => break,
                    },
                    Some(&Step::Open(field)) => {
                        captures.push(Capture { field, start: at, end: at, word: None });
                    }
                    Some(&Step::Close(field)) => {
                        let open = captures.iter_mut().rfind(|own| own.field == field);
                        open.expect("a field opens before it closes").end = at;
                    }
                }
                step = next;
            }
        }
        None
    }

    /// Whether this is the first time at this step and position.
    fn enter(&mut self, step: usize, steps: usize, at: usize) -> bool {
        if at > MAX_CLUE {
            return false;
        }
        let index = at * steps + step;
        let (word, bit) = (index / 64, 1 << (index % 64));
        if word >= self.entered.len() {
            self.entered.resize(word + 1, 0);
        }
        let is_new = self.entered[word] & bit == 0;
        self.entered[word] |= bit;
        is_new
    }
}

fn found<'l, 't>(text: &'t str, mut captures: Vec<Capture<'l>>, end: usize) -> Found<'l, 't> {
    let stop = captures.iter().position(|capture| capture.field == Field::Stop);
    let end = stop.map_or(end, |stop| captures[stop].start);
    captures.truncate(stop.unwrap_or(usize::MAX));
    Found { text, captures, end }
}
