//! Wordle's hard mode: a guess keeps the greens, and uses each symbol as often as it has shown.

use std::sync::Arc;

use numball_core::{Clue, Code, Reply, Rules, Tile};

use crate::engine::partition::{Mask, Planes, Words};
use crate::engine::{Id, Narrowing};

pub(super) struct HardMode {
    rules: Arc<Rules>,
    codes: Arc<[Code]>,
    planes: Planes,
}

impl HardMode {
    /// `codes` are the guesses, and `words` the same in the engine's form.
    pub fn new(rules: Arc<Rules>, codes: Arc<[Code]>, words: &Words) -> Self {
        Self { rules, codes, planes: Planes::new(words) }
    }

    /// Those of `guesses` that the clue leaves.
    pub fn heeding(&self, clue: &Clue, guesses: &Mask) -> Mask {
        let symbols = clue.guess.symbols();
        let tiles = match &clue.reply {
            Reply::Tiles(tiles) => tiles.as_slice(),
            Reply::Hit => &[Tile::Green; Rules::MAX_LENGTH],
            _ => &[],
        };
        let (mut facts, mut shown) = (Vec::new(), Vec::new());
        for (place, (&symbol, &tile)) in symbols.iter().zip(tiles).enumerate() {
            if tile == Tile::Green {
                facts.push(self.planes.holds(place, symbol));
            }
            if tile != Tile::Black {
                let earlier = shown.iter().filter(|&&other| other == symbol).count();
                facts.push(self.planes.has_more_than(symbol, earlier));
                shown.push(symbol);
            }
        }
        self.planes.select(&facts, guesses)
    }
}

impl Narrowing for HardMode {
    fn after(&self, guess: Id, secret: Id, guesses: &Mask) -> Mask {
        let guess = self.codes[guess as usize];
        let reply =
            self.rules.score(&self.codes[secret as usize], &guess).expect("tiles need no formula");
        self.heeding(&Clue { guess, reply }, guesses)
    }
}
