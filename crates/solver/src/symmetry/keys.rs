//! A key for each position that is mostly the same for its renamings.
//!
//! Places and symbols are sorted by their profiles, and the set is hashed under those new names.
//! Equal keys therefore mean equivalent sets. A tie in the sorting can give equivalent sets
//! different keys, which only costs a hit.

use super::profile::Profile;
use super::{Digest, Renaming};
use crate::game::{Game, Position};

/// Room to compute keys in.
pub(crate) struct Keys {
    profile: Profile,
    renaming: Renaming,
    marks: Vec<u32>,
}

impl Keys {
    pub fn new() -> Self {
        Self { profile: Profile::default(), renaming: Renaming::identity(), marks: Vec::new() }
    }

    /// A key for just this position, leaving out its depth.
    pub fn plain(game: &Game, at: Position) -> Digest {
        let allowed = at.allowed.map_or(&[][..], |allowed| allowed.words());
        Digest::of_set(game, at.set) + Digest::of_words(0, allowed.iter().copied())
    }

    /// A key that renamings of the position share, leaving out its depth.
    pub fn shared(&mut self, game: &Game, at: Position) -> Digest {
        if !game.group.acts_on(at) {
            return Self::plain(game, at);
        }
        game.deck.processor().widen(
            #[inline(always)]
            || {
                self.profile.measure(game, at.set);
                self.sort_places(game);
                self.sort_symbols(game);
                Digest::of_renamed(game, at.set, &self.renaming)
            },
        )
    }

    #[inline(always)]
    fn sort_places(&mut self, game: &Game) {
        let (first, length) = (game.group.first_free_place(), game.group.length);
        let marks = &mut self.profile.place_marks;
        for (place, mark) in (0..).zip(marks.iter_mut()) {
            *mark = *mark << 4 | place;
        }
        for place in first..length {
            self.renaming.places[place] = first as u8 + rank(&marks[first..length], marks[place]);
        }
    }

    #[inline(always)]
    fn sort_symbols(&mut self, game: &Game) {
        let factors = self.renaming.places.map(|place| PLACE_FACTORS[usize::from(place) % 16]);
        self.marks.clear();
        for (symbol, row) in (0..).zip(&self.profile.rows) {
            let terms = row.iter().zip(factors).map(|(count, factor)| count.wrapping_mul(factor));
            self.marks.push(terms.fold(0, u32::wrapping_add) & !0xff | symbol);
        }
        // The pinned symbol sorts last in every key, so two equal keys agree on which it is.
        if let Some(pinned) = game.group.pinned {
            self.marks[usize::from(pinned)] = u32::MAX;
        }
        for (name, &mark) in self.renaming.symbols.iter_mut().zip(&self.marks) {
            *name = rank(&self.marks, mark);
        }
    }
}

/// Arbitrary odd numbers with no small relation between them.
const PLACE_FACTORS: [u32; 16] = {
    let mut factors = [0x9e37_79b1u32; 16];
    let mut place = 1;
    while place < 16 {
        factors[place] = factors[place - 1].wrapping_mul(0x85eb_ca6b);
        place += 1;
    }
    factors
};

/// The place of `mark` among `marks`, which all differ, when they are sorted.
#[inline(always)]
fn rank(marks: &[u32], mark: u32) -> u8 {
    marks.iter().map(|&other| u8::from(other < mark)).sum()
}
