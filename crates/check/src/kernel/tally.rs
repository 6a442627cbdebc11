//! How many parts a guess makes, and how large they are. Nearly all of a check's time is spent here.
//!
//! The plain ways to count are [`Game::split`] and the end of [`parts`]. The rest gives the same
//! figures sooner, in loops over bytes that the compiler turns into vector instructions.

use super::game::{BLOCK, Block, FEW, Game, HIT, Id, Reply};

/// For each of these different columns, how many replies other than the hit the rows have in it.
pub(super) fn parts(rows: &[&[Reply]], columns: &[usize], replies: usize) -> Vec<u16> {
    if replies <= FEW {
        let mut parts = Vec::with_capacity(columns.len() + 4);
        for some in columns.chunks(4).map(four) {
            let mut met = [1u32 << HIT; 4];
            for row in rows {
                (0..4).for_each(|own| met[own] |= 1 << row[some[own]]);
            }
            parts.extend(met.map(|met| met.count_ones() as u16 - 1));
        }
        parts.truncate(columns.len());
        return parts;
    }
    let mut last_met_in = vec![usize::MAX; replies];
    let of_column = |&column: &usize| {
        last_met_in[usize::from(HIT)] = column;
        let is_new = |row: &&[Reply]| {
            std::mem::replace(&mut last_met_in[usize::from(row[column])], column) != column
        };
        rows.iter().map(is_new).map(u16::from).sum::<u16>()
    };
    columns.iter().map(of_column).collect()
}

/// For each guess of a game that has its [`bits`](Game::bits), how many parts it makes of the set.
pub(super) fn parts_of_all(game: &Game, set: &[Id]) -> Vec<u16> {
    let guesses = game.start.allowed.len();
    let (mut parts, mut met) = (vec![0u8; guesses], vec![0u8; guesses]);
    for plane in 0..game.planes() {
        met.fill(0);
        for some in set.chunks(4).map(four) {
            let [a, b, c, d] = some.map(|own| &game.plane(own, plane).as_flattened()[..guesses]);
            for guess in 0..guesses {
                met[guess] |= a[guess] | b[guess] | c[guess] | d[guess];
            }
        }
        parts.iter_mut().zip(&met).for_each(|(parts, met)| *parts += met.count_ones() as u8);
    }
    parts.into_iter().map(u16::from).collect()
}

/// One to four numbers as just four: the last is repeated.
fn four(some: &[Id]) -> [Id; 4] {
    std::array::from_fn(|own| some[own.min(some.len() - 1)])
}

/// The sizes of the parts that one block of guesses makes of a set, in a game that has its
/// [`bits`](Game::bits). For each plane it has their binary digits, the lowest first.
pub(super) struct Sizes(Vec<Vec<Block>>);

impl Sizes {
    pub fn new(game: &Game, set: &[Id], block: usize) -> Self {
        let blocks = |plane| set.iter().map(|&secret| game.plane(secret, plane)[block]).collect();
        Self((0..game.planes()).map(blocks).map(add_up).collect())
    }

    /// For each plane, the size of the part of each of its replies. There are under 2^16 in the set.
    pub fn of(&self, guess: Id) -> impl Iterator<Item = [u16; 8]> {
        self.0.iter().map(move |digits| {
            let bits = digits.iter().map(|digit| SPREAD[usize::from(digit[guess % BLOCK])]);
            let sizes = bits.rev().fold(0, |sizes, bits| sizes << 1 | bits);
            std::array::from_fn(|bit| (sizes >> (16 * bit)) as u16)
        })
    }
}

/// For each byte, its 8 bits, each as a number of 16 bits.
const SPREAD: [u128; 256] = {
    let (mut table, mut byte) = ([0; 256], 1);
    while byte < 256 {
        table[byte] = table[byte / 2] << 16 | byte as u128 & 1;
        byte += 1;
    }
    table
};

/// For each bit of a block, how many of these blocks have it set, as binary digits from the lowest up.
fn add_up(mut blocks: Vec<Block>) -> Vec<Block> {
    let mut digits = Vec::with_capacity(8);
    while !blocks.is_empty() {
        let pairs = blocks.len() / 2;
        let mut digit = if blocks.len() % 2 == 1 { blocks[2 * pairs] } else { [0; BLOCK] };
        // Each pair is added to the digit, and leaves a carry for the next round.
        for pair in 0..pairs {
            let (a, b, mut carry) = (&blocks[2 * pair], &blocks[2 * pair + 1], [0; BLOCK]);
            for at in 0..BLOCK {
                carry[at] = a[at] & b[at] | (a[at] ^ b[at]) & digit[at];
                digit[at] ^= a[at] ^ b[at];
            }
            blocks[pair] = carry;
        }
        blocks.truncate(pairs);
        digits.push(digit);
    }
    digits
}

/// What the candidates of one position reply to each other. It is small, so it is quick to read.
pub(super) struct Among {
    /// For each code that is a candidate, its row and its column.
    places: Vec<usize>,
    rows: Vec<Vec<Reply>>,
}

impl Among {
    /// The most candidates for which it pays.
    pub const MOST: usize = 1024;

    pub fn new(game: &Game, set: &[Id]) -> Self {
        let mut places = vec![0; game.rows.len()];
        set.iter().enumerate().for_each(|(place, &secret)| places[secret] = place);
        // The column of a secret that is no guess is never read.
        let row =
            |row: &[Reply]| set.iter().map(|&guess| *row.get(guess).unwrap_or(&HIT)).collect();
        Self { places, rows: set.iter().map(|&secret| row(&game.rows[secret])).collect() }
    }

    /// For each of these guesses among the candidates, how many parts it makes of some of them.
    pub fn parts(&self, set: &[Id], guesses: &[Id], replies: usize) -> Vec<u16> {
        let rows = Vec::from_iter(set.iter().map(|&own| &self.rows[self.places[own]][..]));
        parts(&rows, &Vec::from_iter(guesses.iter().map(|&own| self.places[own])), replies)
    }
}
