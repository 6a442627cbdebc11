//! What was false in a clue, which is told once the secret is known.

use numball_core::{Clue, Code, Reply, Rules};

use crate::error::Result;

/// A lie, or a row with false tiles.
pub struct Falsehood {
    /// The reply that the secret has by the rules.
    pub truth: Reply,
    /// The places of the game's false tiles, from 0. A lie has none, as it is false as a whole.
    pub tiles: Vec<usize>,
}

impl Falsehood {
    /// `None` if this clue of one board is true of `secret`, as each of a table's several replies is.
    ///
    /// # Errors
    /// When the formula fails.
    pub fn of(rules: &Rules, secret: &Code, clue: Clue) -> Result<Option<Self>> {
        let truth = rules.score(secret, &clue.guess)?;
        let tiles = match (truth, clue.reply) {
            (Reply::Tiles(truth), Reply::Tiles(told)) if rules.false_tiles() > 0 => {
                let (truth, told) = (truth.as_slice(), told.as_slice());
                (0..told.len()).filter(|&place| truth[place] != told[place]).collect()
            }
            _ => Vec::new(),
        };
        let is_false = !tiles.is_empty() || !rules.fits(secret, &[clue])?;
        Ok(is_false.then_some(Self { truth, tiles }))
    }
}
