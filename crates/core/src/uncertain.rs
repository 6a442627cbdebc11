//! The replies that a setter may choose from, in their plainest form.

use crate::code::{Code, MAX_LENGTH};
use crate::{Clue, FormulaError, Reply, Rules, Tile, Tiles};

impl Rules {
    /// Whether the setter has a choice of replies: by false tiles, or by a table with several
    /// replies for one pair. A hit is always told truly.
    #[inline]
    pub fn is_uncertain(&self) -> bool {
        self.false_tiles() > 0 || self.table().is_some_and(|own| own.has_several_replies())
    }

    /// The replies that `secret` may give to `guess`, in order. Unless the game
    /// [is uncertain](Self::is_uncertain), that is just its [`score`](Self::score).
    ///
    /// # Errors
    /// When the formula fails.
    pub fn replies(
        &self,
        secret: &Code,
        guess: &Code,
    ) -> Result<impl Iterator<Item = Reply> + use<>, Box<FormulaError>> {
        let truth = self.score(secret, guess)?;
        let choices = match truth {
            Reply::Tiles(row) if self.false_tiles() > 0 => false_rows(row, self.false_tiles()),
            Reply::Named(label) => {
                let choices = self.table().and_then(|table| table.choices(label));
                choices.into_iter().flatten().map(|&own| Reply::Named(own)).collect()
            }
            _ => Vec::new(),
        };
        Ok(choices.is_empty().then_some(truth).into_iter().chain(choices))
    }

    /// Whether the clue's reply is one of the [`replies`](Self::replies) that `secret` may give.
    #[inline]
    pub(crate) fn may_give(&self, secret: &Code, clue: &Clue) -> Result<bool, Box<FormulaError>> {
        let truth = self.score(secret, &clue.guess)?;
        Ok(match (truth, clue.reply) {
            _ if !self.is_uncertain() => truth == clue.reply,
            (Reply::Tiles(truth), Reply::Tiles(told)) => {
                let wrong = truth.as_slice().iter().zip(told.as_slice()).filter(|(a, b)| a != b);
                wrong.count() == self.false_tiles() && !is_all_green(&told)
            }
            _ => self.replies(secret, &clue.guess)?.any(|own| own == clue.reply),
        })
    }
}

/// The rows that differ from `truth` in just so many places, but for the one that is all green.
fn false_rows(truth: Tiles, wrong: usize) -> Vec<Reply> {
    let length = truth.as_slice().len();
    let mut rows = vec![([Tile::Black; MAX_LENGTH], wrong)];
    for (place, &own) in truth.as_slice().iter().enumerate() {
        let longer = |(mut row, wrong): ([Tile; MAX_LENGTH], usize)| {
            [Tile::Black, Tile::Yellow, Tile::Green].into_iter().filter_map(move |tile| {
                row[place] = tile;
                let still_wrong = wrong.checked_sub((tile != own).into())?;
                (still_wrong < length - place).then_some((row, still_wrong))
            })
        };
        rows = rows.into_iter().flat_map(longer).collect();
    }
    let rows = rows.into_iter().map(|(row, _)| Tiles::new(row, length));
    rows.filter(|row| !is_all_green(row)).map(Reply::Tiles).collect()
}

fn is_all_green(row: &Tiles) -> bool {
    row.as_slice().iter().all(|&own| own == Tile::Green)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn just_so_many_tiles_are_false_and_never_all_green() {
        for (truth, wrong, expected) in [
            ("GB", 1, "BB YB GY"),
            ("YY", 2, "BB BG GB"),
            ("B", 1, "Y"),
            ("BBB", 1, "BBY BBG BYB BGB YBB GBB"),
        ] {
            let Some(Reply::Tiles(row)) = Reply::from_key(truth) else { panic!("{truth}") };
            let rows = Vec::from_iter(false_rows(row, wrong).iter().map(Reply::to_string));
            assert_eq!(rows.join(" "), expected);
        }
    }
}
