//! A table of replies as bits, which counts the parts of many guesses at once. It gives the figures
//! of [`Game::split`](super::Game::split), only sooner: the compiler turns its loops over bytes into
//! vector instructions. Most of a check's time is spent here.

/// The most replies, with the hit, that a table of bits can have.
pub(super) const FEW: usize = 32;

/// So many guesses are counted together.
pub(super) const BLOCK: usize = 128;

/// A byte for each of so many guesses, with a bit for each of 8 replies.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(crate) struct Block([u8; BLOCK]);

const EMPTY: Block = Block([0; BLOCK]);

/// A row has a few *planes* for each block of guesses: one for the replies 1 to 8, one for 9 to 16,
/// and so on. The hit, which is reply 0, has no bit.
pub(crate) struct Bits {
    planes: usize,
    rows: Vec<Vec<Block>>,
}

fn planes(replies: usize) -> usize {
    replies.saturating_sub(1).div_ceil(8).max(1)
}

impl Bits {
    /// The bytes for a table of this size. `None` if it has too many replies.
    pub fn bytes(secrets: usize, guesses: usize, replies: usize) -> Option<u128> {
        let row = planes(replies) * guesses.next_multiple_of(BLOCK) + 128;
        (replies <= FEW).then_some(secrets as u128 * row as u128)
    }

    /// One secret's row, from its reply to each guess.
    pub fn row(row: &[u16], replies: usize) -> Vec<Block> {
        let byte = |plane| std::array::from_fn(|reply| (1u64 << reply >> 1 >> (8 * plane)) as u8);
        let bytes: Vec<[u8; FEW]> = (0..planes(replies)).map(byte).collect();
        let mut blocks = vec![EMPTY; bytes.len() * row.len().div_ceil(BLOCK)];
        for (planes, replies) in blocks.chunks_mut(bytes.len()).zip(row.chunks(BLOCK)) {
            for (Block(plane), byte) in planes.iter_mut().zip(&bytes) {
                plane
                    .iter_mut()
                    .zip(replies)
                    .for_each(|(own, &reply)| *own = byte[usize::from(reply) % FEW]);
            }
        }
        blocks
    }

    pub fn new(rows: Vec<Vec<Block>>, replies: usize) -> Self {
        Self { planes: planes(replies), rows }
    }

    /// For each guess, how many parts it makes of these rows. Zeros fill up the last block.
    #[inline(never)]
    pub(super) fn parts(&self, set: impl Iterator<Item = usize>) -> Vec<u16> {
        let rows = Vec::from_iter(set.map(|secret| &self.rows[secret][..]));
        let blocks = rows[0].len() / self.planes;
        let mut all = Vec::with_capacity(blocks * BLOCK);
        for block in 0..blocks {
            let mut parts = EMPTY;
            for plane in block * self.planes..(block + 1) * self.planes {
                let met = union(&rows, plane);
                (0..BLOCK).for_each(|at| parts.0[at] += met.0[at].count_ones() as u8);
            }
            all.extend(parts.0.iter().map(|&own| u16::from(own)));
        }
        all
    }

    /// The sizes of the parts that one block of guesses makes of these rows, of which there are
    /// fewer than 2^16.
    pub(super) fn sizes(&self, set: &[usize], block: usize) -> Sizes {
        let places = set.len().ilog2() as usize + 1;
        let mut digits = vec![EMPTY; self.planes * places];
        for (plane, digits) in (block * self.planes..).zip(digits.chunks_mut(places)) {
            let blocks = Vec::from_iter(set.iter().map(|&secret| &self.rows[secret][plane]));
            add(&blocks, digits);
        }
        Sizes { places, digits }
    }
}

#[inline(never)]
fn union(rows: &[&[Block]], plane: usize) -> Block {
    let mut met = EMPTY;
    for row in rows {
        met.0.iter_mut().zip(&row[plane].0).for_each(|(met, own)| *met |= own);
    }
    met
}

/// Adds up to 2^k blocks, bit by bit, to numbers of k binary digits, of which the lowest comes first.
/// It gives the carry.
fn add(blocks: &[&Block], digits: &mut [Block]) -> Block {
    let (digit, lower) = digits.split_last_mut().expect("there is a digit");
    match (blocks, blocks.split_at_checked(1 << lower.len())) {
        ([], _) => EMPTY,
        ([a], _) if lower.is_empty() => add_two(a, &EMPTY, digit),
        ([a, b], _) if lower.is_empty() => add_two(a, b, digit),
        (_, Some((first, rest))) => add_two(&add(first, lower), &add(rest, lower), digit),
        (_, None) => add_two(&add(blocks, lower), &EMPTY, digit),
    }
}

/// A full adder for each bit.
#[inline]
fn add_two(Block(a): &Block, Block(b): &Block, Block(digit): &mut Block) -> Block {
    let mut carry = EMPTY;
    for at in 0..BLOCK {
        carry.0[at] = (a[at] & b[at]) | ((a[at] ^ b[at]) & digit[at]);
        digit[at] ^= a[at] ^ b[at];
    }
    carry
}

/// For each plane, so many binary digits of each part's size.
pub(super) struct Sizes {
    places: usize,
    digits: Vec<Block>,
}

impl Sizes {
    /// For each reply but the hit, the size of its part, and then zeros.
    #[inline]
    pub fn of(&self, guess: usize) -> [u16; FEW] {
        let mut sizes = [0; FEW];
        for (sizes, digits) in
            sizes.as_chunks_mut::<8>().0.iter_mut().zip(self.digits.chunks(self.places))
        {
            for digit in digits.iter().rev() {
                let bits = &SPREAD[usize::from(digit.0[guess % BLOCK])];
                *sizes = std::array::from_fn(|bit| sizes[bit] << 1 | bits[bit]);
            }
        }
        sizes
    }
}

/// For each byte, its 8 bits.
const SPREAD: [[u16; 8]; 256] = {
    let (mut table, mut cell) = ([[0; 8]; 256], 0);
    while cell < 256 * 8 {
        table[cell / 8][cell % 8] = (cell / 8 >> (cell % 8)) as u16 & 1;
        cell += 1;
    }
    table
};
