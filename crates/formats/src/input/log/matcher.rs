//! Runs a program of the grammar on some text.
//!
//! It backtracks, but never makes a choice twice at one position, so its time is linear in the text
//! whatever the pattern.

use rustc_hash::{FxBuildHasher, FxHashSet};

use super::grammar::{Field, GRAMMAR, Program, Starts, Step, Tag};
use super::lexicon::{Lexicon, Shape, in_word, length_of};

/// The most bytes that one clue may take, with its label and its remark.
pub(super) const MAX_CLUE: usize = 1 << 14;

#[derive(Clone, Copy)]
pub(super) struct Capture<'t> {
    pub field: Field,
    pub text: &'t str,
    pub tag: Tag,
}

pub(super) struct Found<'t> {
    /// All that was matched.
    pub text: &'t str,
    pub captures: Vec<Capture<'t>>,
}

impl<'t> Found<'t> {
    pub fn all(&self, field: Field) -> impl Iterator<Item = &'t str> {
        self.captures.iter().filter(move |own| own.field == field).map(|own| own.text)
    }

    pub fn get(&self, field: Field) -> Option<&'t str> {
        self.all(field).next()
    }

    pub fn has_reply(&self) -> bool {
        self.captures.iter().any(|own| matches!(own.field, Field::Reply | Field::Tiles))
    }
}

/// Where `part` begins in the text that it is a slice of.
pub(super) fn offset(part: &str, whole: &str) -> usize {
    part.as_ptr().addr() - whole.as_ptr().addr()
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Mode {
    /// `{_}` takes as little as it can.
    Usual,
    /// `{_}` takes as much as it can, to find a second reading.
    Greedy,
    /// Codes and tiles of other games match too, to find out why a line did not.
    Loose,
}

impl Lexicon<'_> {
    /// Matches one of the grammar's `[kinds]`.
    pub fn find<'t>(&self, kind: &str, text: &'t str) -> Option<Found<'t>> {
        self.run(GRAMMAR.kind(kind), text, Mode::Usual)
    }

    /// The first match at the start of `text`.
    pub fn run<'t>(&self, program: &Program, text: &'t str, mode: Mode) -> Option<Found<'t>> {
        let (Program { steps, starts }, mut captures) = (program, Vec::with_capacity(8));
        let mut entered = FxHashSet::with_capacity_and_hasher(50, FxBuildHasher);
        // Each way that is yet to be tried: a step, a position, how many captures stay, and one more.
        let mut ways = Vec::with_capacity(64);
        ways.push((0, 0, 0, None));
        while let Some((mut step, mut at, kept, capture)) = ways.pop() {
            captures.truncate(kept);
            captures.extend(capture);
            let mut here = (at, Starts::of(&text[at..]));
            loop {
                if here.0 != at {
                    here = (at, Starts::of(&text[at..]));
                }
                let is_open = |step: usize| starts[step].or(self.taught_starts).meets(here.1);
                let (next, kept, rest) = (step + 1, captures.len(), &text[at..]);
                let Some(own) = steps.get(step) else { return Some(found(text, at, captures)) };
                match *own {
                    _ if !is_open(step) => break,
                    Step::Fork(first, second) => {
                        step = if is_open(first) { first } else { second };
                        if step == first && is_open(second) {
                            if at > MAX_CLUE || !entered.insert((next - 1, at)) {
                                break;
                            }
                            ways.push((second, at, kept, None));
                        }
                        continue;
                    }
                    Step::Again(target) if at <= MAX_CLUE && entered.insert((step, at)) => {
                        step = target;
                        continue;
                    }
                    Step::Again(_) => break,
                    Step::Any if at > MAX_CLUE || !entered.insert((step, at)) => break,
                    Step::Jump(target) => {
                        step = target;
                        continue;
                    }
                    Step::Any | Step::Shape(Shape::TableName) => {
                        let mut ends = match own {
                            Step::Any => self
                                .shape(Shape::Char, text, at, mode)
                                .map_or(vec![(next, at)], |longer| {
                                    vec![(step, longer), (next, at)]
                                }),
                            _ => self.name_ends(rest).iter().map(|end| (next, at + end)).collect(),
                        };
                        if mode == Mode::Greedy {
                            ends.reverse();
                        }
                        ways.extend(ends.into_iter().map(|(step, at)| (step, at, kept, None)));
                        break;
                    }
                    Step::Word(class, field) => {
                        for (length, tag) in self.words(class, rest) {
                            // The letters of marks may run together, as in `BWW`.
                            let is_letter = field.is_some() && rest[..length].chars().count() == 1;
                            if is_letter || !in_word(text, at) && !in_word(text, at + length) {
                                let capture = |field| Capture { field, text: &rest[..length], tag };
                                ways.push((next, at + length, kept, field.map(capture)));
                            }
                        }
                        break;
                    }
                    Step::Shape(shape) => match self.shape(shape, text, at, mode) {
                        Some(end) => at = end,
                        None => break,
                    },
                    Step::Text(ref own) => match length_of(own, rest) {
                        Some(length) => at += length,
                        None => break,
                    },
                    Step::Open(field) => {
                        captures.push(Capture { field, text: rest, tag: Tag::default() });
                    }
                    Step::Close(field) => {
                        let open = captures.iter_mut().rfind(|own| own.field == field)?;
                        open.text = &text[offset(open.text, text)..at];
                    }
                }
                step = next;
            }
        }
        None
    }
}

fn found<'t>(text: &'t str, end: usize, mut captures: Vec<Capture<'t>>) -> Found<'t> {
    let stop = captures.iter().position(|capture| capture.field == Field::Stop);
    let end = stop.map_or(end, |stop| offset(captures[stop].text, text));
    captures.truncate(stop.unwrap_or(usize::MAX));
    Found { text: &text[..end], captures }
}
