//! The replies to a guess.

use std::fmt;

use crate::boards::BoardReplies;
use crate::code::MAX_LENGTH;
use crate::label::Label;

/// The answer to one guess.
///
/// It displays as its key in a JSON tree: `1,1`, `2`, `BGYB`, or `hit`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Reply {
    /// The numbers of strikes and balls.
    Pegs {
        /// Right symbol, right place.
        strikes: u8,
        /// Right symbol, wrong place.
        balls: u8,
    },
    /// One number, under `exact-only` and `shared-only` feedback.
    Count(u8),
    /// A tile for each place, under `positional` feedback.
    Tiles(Tiles),
    /// The guess is the secret. Every feedback rule has this reply.
    Hit,
    /// What a formula or a table says.
    Named(Label),
    /// What each of several boards says.
    Boards(BoardReplies),
}

/// What `positional` feedback says of one place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Tile {
    /// The secret has no further copy of this symbol.
    Black,
    /// The secret has this symbol elsewhere.
    Yellow,
    /// The secret has this symbol here.
    Green,
}

/// A row of [`Tile`]s, from left to right.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Tiles {
    tiles: [Tile; MAX_LENGTH],
    length: u8,
}

impl Tiles {
    /// Only the first `length` tiles count; the rest are black.
    pub fn new(tiles: [Tile; MAX_LENGTH], length: usize) -> Self {
        Self { tiles, length: length as u8 }
    }

    /// The tile of each place.
    #[inline]
    pub fn as_slice(&self) -> &[Tile] {
        &self.tiles[..usize::from(self.length)]
    }
}

impl Reply {
    /// Reads the form that [`Display`](fmt::Display) writes, under any built-in rule.
    /// [`Rules::reply_from_key`](crate::Rules::reply_from_key) also reads those of other games.
    pub fn from_key(key: &str) -> Option<Self> {
        let number = |text: &str| text.trim().parse::<u8>().ok();
        if key.eq_ignore_ascii_case("hit") {
            return Some(Self::Hit);
        }
        if let Some((strikes, balls)) = key.split_once(',') {
            return Some(Self::Pegs { strikes: number(strikes)?, balls: number(balls)? });
        }
        if let Some(count) = number(key) {
            return Some(Self::Count(count));
        }
        let mut tiles = [Tile::Black; MAX_LENGTH];
        for (place, letter) in key.chars().enumerate() {
            *tiles.get_mut(place)? = match letter.to_ascii_uppercase() {
                'B' => Tile::Black,
                'Y' => Tile::Yellow,
                'G' => Tile::Green,
                _ => return None,
            };
        }
        (!key.is_empty()).then(|| Self::Tiles(Tiles::new(tiles, key.len())))
    }
}

impl fmt::Display for Reply {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Pegs { strikes, balls } => write!(f, "{strikes},{balls}"),
            Self::Count(count) => write!(f, "{count}"),
            Self::Tiles(tiles) => tiles.as_slice().iter().try_for_each(|tile| {
                f.write_str(match tile {
                    Tile::Black => "B",
                    Tile::Yellow => "Y",
                    Tile::Green => "G",
                })
            }),
            Self::Hit => f.write_str("hit"),
            Self::Named(label) => f.write_str(label.as_str()),
            Self::Boards(replies) => replies.fmt(f),
        }
    }
}
