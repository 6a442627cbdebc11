//! A reply as it was written. Whether the rules allow it comes later.

use numball_core::Tile;

use crate::input::notation::{Mark, Notation};

/// A reply as it was written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Said {
    /// Numbers with no names.
    Numbers(Vec<usize>),
    Named(Named),
    /// A tile for each place, and the text that drew them.
    Tiles(Vec<Tile>, String),
}

/// Marks by name, each with its count if it was said.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Named {
    counts: [Option<usize>; 4],
    pub nothing: bool,
    pub won: bool,
    /// `out` with no number.
    pub out: bool,
    /// Nothing but minus signs, which some people write for no mark.
    pub is_dashes: bool,
    pub notation: Option<Notation>,
}

impl Named {
    pub fn get(&self, mark: Mark) -> Option<usize> {
        self.counts[mark as usize]
    }

    /// The counts that were said, of all but the outs.
    pub fn counts(&self) -> impl Iterator<Item = usize> {
        [Mark::Strike, Mark::Ball, Mark::B].into_iter().filter_map(|mark| self.get(mark))
    }

    /// The strikes and the balls together.
    pub fn marks(&self) -> usize {
        self.counts().fold(0, usize::saturating_add)
    }

    pub fn set(&mut self, mark: Mark, count: usize) -> Result<(), String> {
        match self.counts[mark as usize].replace(count) {
            None => Ok(()),
            Some(_) => Err("the reply counts one kind of mark twice".into()),
        }
    }

    /// Counts one more of a mark.
    pub fn add(&mut self, mark: Mark) {
        *self.counts[mark as usize].get_or_insert(0) += 1;
    }

    /// Counts `B` as `meaning`.
    pub fn settle_b(&mut self, meaning: Mark) -> Result<(), String> {
        self.counts[Mark::B as usize].take().map_or(Ok(()), |count| self.set(meaning, count))
    }

    /// Adds the marks of a reply's second line.
    pub fn join(mut self, more: Self) -> Option<Self> {
        let is_plain = |named: Self| !(named.nothing || named.won || named.out || named.is_dashes);
        for mark in [Mark::Strike, Mark::Ball, Mark::Out, Mark::B] {
            more.get(mark).map_or(Ok(()), |count| self.set(mark, count)).ok()?;
        }
        self.notation = self.notation.or(more.notation);
        (is_plain(self) && is_plain(more)).then_some(self)
    }
}

/// A reply, and the asides around it and within it.
pub(super) struct Heard<'a> {
    pub said: Said,
    pub asides: Vec<&'a str>,
}

impl<'a> Heard<'a> {
    pub fn new(said: Said) -> Self {
        Self { said, asides: Vec::new() }
    }

    /// Notes an aside, unless it is only punctuation.
    pub fn beside(mut self, aside: &'a str) -> Self {
        self.asides.extend(Some(aside).filter(|text| text.contains(char::is_alphanumeric)));
        self
    }
}

/// The reply in some text: `None` if there is none, and an error if there is a broken one.
pub(super) type Hearing<'a> = Result<Option<Heard<'a>>, String>;
