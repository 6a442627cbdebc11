//! What one thread of the general search borrows from the ordinary one: its symmetries, and its
//! answers for one board with true replies.

use std::sync::LazyLock;

use numball_core::Tree;

use super::basis::Basis;
use super::kind::View;
use super::span::Span;
use crate::engine::partition::Mask;
use crate::engine::symmetry::{Group, Keys, Orbits};
use crate::engine::{
    Context, Digest, INFEASIBLE, Id, Meter, Position, Prices, Search, Stopped, Technique,
};

/// The ordinary search has one cap for all questions, and begins each so far below it.
const CAP: u32 = Tree::MAX_DEPTH as u32;

static FREE: LazyLock<Prices> = LazyLock::new(|| Prices::free(CAP));
static CAPPED: LazyLock<Prices> = LazyLock::new(|| Prices::total(Some(CAP)));
static UNCAPPED: LazyLock<Prices> = LazyLock::new(|| Prices::total(None));

/// The exact value of a larger set could take longer than all else.
const SOLVED_UP_TO: usize = 1500;

pub(super) struct Tools<'a> {
    pub context: Context<'a>,
    pub meter: Meter<'a>,
    group: Option<&'a Group>,
    keys: Keys,
    depths: Option<Search<'a>>,
    /// Without a cap, and with one.
    totals: [Option<Search<'a>>; 2],
}

impl<'a> Tools<'a> {
    pub fn new(Basis { context, group, .. }: Basis<'a>) -> Self {
        let (meter, keys) = (Meter::new(context.control), Keys::default());
        Self { context, meter, group, keys, depths: None, totals: [None, None] }
    }

    pub fn uses(&self, technique: Technique) -> bool {
        self.context.techniques.uses(technique)
    }

    fn group(&self, view: &View, technique: Technique) -> Option<&'a Group> {
        self.group.filter(|_| view.allowed.is_none() && self.uses(technique))
    }

    /// A key that symmetric positions mostly share.
    pub fn key(&mut self, view: &View) -> Digest {
        self.meter.add(view.set.len() + 32);
        let allowed = view.allowed.map_or(&[][..], Mask::words).iter().copied();
        match self.group(view, Technique::Renaming) {
            Some(group) => self.keys.of(group, &view.marks, &view.set),
            None => Digest::of_set(&view.marks, &view.set) + Digest::of_words(0, allowed),
        }
    }

    pub fn orbits(&self, view: &View) -> Option<Orbits<'a>> {
        Orbits::new(self.group(view, Technique::Orbits)?, &view.marks, &view.set)
    }

    /// Whether a tree finishes `set` within so many guesses.
    pub fn fits(
        &mut self,
        set: &[Id],
        allowed: Option<&Mask>,
        guesses: u32,
    ) -> Result<bool, Stopped> {
        let search = self.depths.get_or_insert_with(|| Search::new(self.context, &FREE));
        let at = Position { set, depth: CAP.saturating_sub(guesses), allowed };
        Ok(search.solve(at, 1)?.cost() == 0)
    }

    /// The longest game of the shallowest tree, which is known to be `least` or more. Beyond `most`
    /// it is not sought.
    pub fn longest(
        &mut self,
        set: &[Id],
        allowed: Option<&Mask>,
        (mut least, most): (u32, u32),
    ) -> Result<Span, Stopped> {
        while least <= most.min(CAP) && set.len() <= SOLVED_UP_TO {
            if self.fits(set, allowed, least)? {
                return Ok(Span::exactly(least.into()));
            }
            least += 1;
        }
        Ok(Span::at_least(least.into()))
    }

    /// The least total, when so many guesses are `left`.
    pub fn total(
        &mut self,
        set: &[Id],
        allowed: Option<&Mask>,
        left: Option<u32>,
    ) -> Result<Span, Stopped> {
        if set.len() > SOLVED_UP_TO {
            return Ok(Span::UNKNOWN);
        }
        let prices = if left.is_some() { &CAPPED } else { &UNCAPPED };
        let search = &mut self.totals[usize::from(left.is_some())];
        let search = search.get_or_insert_with(|| Search::new(self.context, prices));
        let depth = left.map_or(0, |left| CAP.saturating_sub(left));
        Ok(search.solve(Position { set, depth, allowed }, INFEASIBLE)?.into())
    }
}
