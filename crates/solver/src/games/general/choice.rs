//! The replies that a setter may choose from. It shares no code with the plain scorer's.
//!
//! The engine splits the candidates by their *score*: the true row of tiles, or a table's set of
//! replies. A reply that is told then leaves each part whose score allows it.

use numball_core::{Label, Reply, ReplyTable, Rules, Tile, Tiles};
use rustc_hash::FxHashMap;

const COLOURS: [Tile; 3] = [Tile::Black, Tile::Yellow, Tile::Green];

/// Replies have numbers: a row of tiles is read in base 3, and a table's have their places.
pub(super) enum Choice {
    FalseTiles { length: usize, wrong: usize },
    Table { table: ReplyTable, numbers: FxHashMap<Label, u32> },
}

impl Choice {
    /// `None` if the setter has no choice.
    pub fn of(rules: &Rules) -> Option<Self> {
        rules.is_uncertain().then(|| match rules.table() {
            None => Self::FalseTiles { length: rules.length(), wrong: rules.false_tiles() },
            Some(table) => {
                let numbers = table.replies().iter().copied().zip(0..).collect();
                Self::Table { table: table.clone(), numbers }
            }
        })
    }

    /// How many replies there are beside the hit, and the fewest that a secret may choose from.
    pub fn sizes(&self) -> (usize, usize) {
        match *self {
            Self::FalseTiles { length, wrong } => {
                let mut fewest = 0;
                // This row has the fewest, since one way to make it false would be all green.
                let row = (0..length).map(|place| COLOURS[2 * usize::from(place >= wrong)]);
                each_false_row(&Vec::from_iter(row), wrong, &mut |_| fewest += 1);
                (3usize.pow(length as u32) - 1, fewest)
            }
            Self::Table { ref table, .. } => (table.replies().len(), 1),
        }
    }

    /// Gives `take` the number of each reply that a score allows. The score is no hit.
    pub fn each(&self, score: Reply, take: &mut impl FnMut(u32)) {
        match (self, score) {
            (Self::FalseTiles { wrong, .. }, Reply::Tiles(row)) => {
                each_false_row(row.as_slice(), *wrong, take);
            }
            (Self::Table { table, numbers }, Reply::Named(label)) => {
                table
                    .choices(label)
                    .unwrap_or(&[label])
                    .iter()
                    .for_each(|reply| take(numbers[reply]));
            }
            _ => unreachable!("the rules allow false tiles only where the replies are tiles"),
        }
    }

    pub fn reply(&self, number: u32) -> Reply {
        match *self {
            Self::FalseTiles { length, .. } => {
                let mut row = [Tile::Black; Rules::MAX_LENGTH];
                for (place, tile) in (0..).zip(&mut row[..length]) {
                    *tile = COLOURS[(number / 3u32.pow(place) % 3) as usize];
                }
                Reply::Tiles(Tiles::new(row, length))
            }
            Self::Table { ref table, .. } => Reply::Named(table.replies()[number as usize]),
        }
    }
}

fn each_false_row(truth: &[Tile], wrong: usize, take: &mut impl FnMut(u32)) {
    /// Makes `wrong` more tiles of `row` false, from the one that counts `unit` on.
    fn falsify(row: u32, unit: u32, all_green: u32, wrong: usize, take: &mut impl FnMut(u32)) {
        if wrong == 0 && row != all_green {
            return take(row);
        }
        let mut unit = unit;
        while wrong > 0 && unit <= all_green {
            let colour = row / unit % 3;
            for other in [(colour + 1) % 3, (colour + 2) % 3] {
                falsify(row - colour * unit + other * unit, 3 * unit, all_green, wrong - 1, take);
            }
            unit *= 3;
        }
    }
    let row = truth.iter().rev().fold(0, |row, &tile| 3 * row + tile as u32);
    falsify(row, 1, 3u32.pow(truth.len() as u32) - 1, wrong, take);
}
