//! What a search works with.

use crate::engine::bounds::{Branching, Frame};
use crate::engine::control::{Control, Meter};
use crate::engine::counters::Event;
use crate::engine::game::{NumberedGame, Position};
use crate::engine::memo::Memo;
use crate::engine::partition::Mask;
use crate::engine::prices::Prices;
use crate::engine::symmetry::Keys;
use crate::engine::technique::{Technique, Techniques};

/// What all threads of a search share.
#[derive(Clone, Copy)]
pub(crate) struct Context<'a> {
    pub game: &'a NumberedGame,
    pub memo: &'a Memo,
    pub control: &'a Control<'a>,
    pub techniques: Techniques,
}

/// One thread's search under some prices.
pub(crate) struct Search<'a> {
    pub(super) game: &'a NumberedGame,
    pub(super) memo: &'a Memo,
    pub(super) control: &'a Control<'a>,
    pub(super) prices: &'a Prices,
    pub(super) keys: Keys,
    pub(super) meter: Meter<'a>,
    /// See [`share_done`](Self::share_done).
    pub(super) share: Option<f64>,
    pub(super) techniques: Techniques,
}

impl<'a> Search<'a> {
    pub fn new(context: Context<'a>, prices: &'a Prices) -> Self {
        let Context { game, memo, control, techniques } = context;
        let (keys, meter) = (Keys::default(), Meter::new(control));
        Self { game, memo, control, techniques, prices, keys, meter, share: None }
    }

    /// The same search, for another thread.
    pub(super) fn fork(&self) -> Self {
        let Self { game, memo, control, techniques, prices, .. } = *self;
        Self { share: self.share, ..Self::new(Context { game, memo, control, techniques }, prices) }
    }

    #[inline(always)]
    pub(super) fn uses(&self, technique: Technique) -> bool {
        self.techniques.uses(technique)
    }

    #[inline(always)]
    pub(super) fn frame(&self, at: Position, branching: Branching) -> Frame<'a> {
        Frame { game: self.game, prices: self.prices, depth: at.depth, branching }
    }

    /// Counts the work of one pass: trying these guesses on the candidates.
    pub(super) fn count_pass(&mut self, event: Event, at: Position, guesses: &Mask) {
        let blocks = match self.game.backend.blocks() {
            few @ ..32 => few,
            _ => guesses.blocks(),
        };
        self.meter.count(event, at.set.len());
        self.meter.add((at.set.len() + 4) * blocks + 64);
        self.meter.add_position();
    }
}
