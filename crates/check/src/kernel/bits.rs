//! A table of replies as bits, which counts the parts of many guesses at once. It gives the figures
//! of `Game::split`, only sooner: the compiler turns its loops over bytes into vector instructions.

/// The most replies, with the hit, that a table of bits can have.
pub(super) const FEW: usize = 32;

/// So many guesses are counted together.
pub(super) const BLOCK: usize = 128;

/// A byte for each guess of a block, with a bit for each of 8 replies.
#[derive(Clone, Copy)]
#[repr(align(16))]
pub(crate) struct Plane([u8; BLOCK]);

const EMPTY: Plane = Plane([0; BLOCK]);

/// For each block of guesses, a row has one plane for the replies 1 to 8, one for 9 to 16, and so on.
/// The hit, which is reply 0, has no bit.
pub(crate) struct Bits {
    planes: usize,
    rows: Vec<Vec<Plane>>,
}

fn planes(replies: usize) -> usize {
    (replies - 1).div_ceil(8).max(1)
}

impl Bits {
    /// The bytes for a table of this size. `None` if it has too many replies.
    pub fn bytes(secrets: usize, guesses: usize, replies: usize) -> Option<u128> {
        let row = planes(replies) * guesses.next_multiple_of(BLOCK) + 192;
        (replies <= FEW).then_some(secrets as u128 * row as u128)
    }

    /// One secret's row, from its reply to each guess.
    pub fn row(row: &[u16], replies: usize) -> Vec<Plane> {
        let mut all = Vec::with_capacity(planes(replies) * row.len().div_ceil(BLOCK));
        for some in row.chunks(BLOCK) {
            let mut block = [0; BLOCK];
            block.iter_mut().zip(some).for_each(|(own, &reply)| *own = reply as u8);
            let plane = |first: u8| {
                let bit = |reply: u8, bit: u8| if reply == first + bit { 1 << bit } else { 0 };
                let mut plane = EMPTY;
                for (byte, &reply) in plane.0.iter_mut().zip(&block) {
                    *byte = (0..8).fold(0, |byte, own| byte | bit(reply, own));
                }
                plane
            };
            all.extend((0..planes(replies) as u8).map(|own| plane(8 * own + 1)));
        }
        all
    }

    pub fn new(rows: Vec<Vec<Plane>>, replies: usize) -> Self {
        Self { planes: planes(replies), rows }
    }

    pub(super) fn rows(&self, set: impl Iterator<Item = usize>) -> Rows<'_> {
        Rows { planes: self.planes, rows: set.map(|secret| &self.rows[secret][..]).collect() }
    }
}

/// The rows of a set of secrets. There is one or more.
pub(super) struct Rows<'a> {
    planes: usize,
    rows: Vec<&'a [Plane]>,
}

impl Rows<'_> {
    /// For each guess, how many parts it makes of the set. Zeros fill up the last block.
    pub fn parts(&self) -> Vec<u16> {
        let blocks = self.rows[0].len() / self.planes;
        let mut all = Vec::with_capacity(blocks * BLOCK);
        for block in 0..blocks {
            let mut parts = [0; BLOCK];
            for plane in block * self.planes..(block + 1) * self.planes {
                let Plane(met) = union(&self.rows, plane);
                (0..BLOCK).for_each(|at| parts[at] += met[at].count_ones() as u8);
            }
            all.extend(parts.iter().map(|&own| u16::from(own)));
        }
        all
    }

    /// The sizes of the parts that one block of guesses makes of the set.
    pub fn sizes(&self, block: usize, into: &mut Sizes) {
        into.0.resize_with(self.planes, Vec::new);
        for (plane, sums) in (block * self.planes..).zip(&mut into.0) {
            sums.clear();
            sums.resize(self.rows.len().div_ceil(255), [EMPTY; 8]);
            for (rows, digits) in self.rows.chunks(255).zip(sums) {
                add(rows, plane, &mut digits[..=rows.len().ilog2() as usize]);
            }
        }
    }
}

/// The replies that any of these rows has in one plane. Most of a check's time is spent here.
// On its own, it keeps all of `met` in registers.
#[inline(never)]
fn union(rows: &[&[Plane]], plane: usize) -> Plane {
    let mut met = EMPTY;
    for row in rows {
        met.0.iter_mut().zip(&row[plane].0).for_each(|(met, own)| *met |= own);
    }
    met
}

/// Adds one plane of up to 2^k rows, bit by bit, to numbers of k binary digits, of which the lowest
/// comes first. It gives the carry.
fn add(rows: &[&[Plane]], plane: usize, digits: &mut [Plane]) -> Plane {
    let (row, mut carry) = (|own: usize| rows.get(own).map_or(&EMPTY, |row| &row[plane]), EMPTY);
    match digits {
        _ if rows.is_empty() => {}
        [] => carry = *row(0),
        [Plane(ones), Plane(twos), Plane(fours)] => {
            let rows: [_; 8] = std::array::from_fn(|own| &row(own).0);
            for at in 0..BLOCK {
                let mut two =
                    |first: usize| add_two(rows[first][at], rows[first + 1][at], &mut ones[at]);
                let mut four = |first| add_two(two(first), two(first + 2), &mut twos[at]);
                carry.0[at] = add_two(four(0), four(4), &mut fours[at]);
            }
        }
        [lower @ .., Plane(digit)] => {
            let (first, rest) = rows.split_at(rows.len().min(1 << lower.len()));
            let (Plane(a), Plane(b)) = (add(first, plane, lower), add(rest, plane, lower));
            (0..BLOCK).for_each(|at| carry.0[at] = add_two(a[at], b[at], &mut digit[at]));
        }
    }
    carry
}

/// A full adder for each bit. It gives the carry.
#[inline(always)]
fn add_two(a: u8, b: u8, digit: &mut u8) -> u8 {
    let carry = (a & b) | ((a ^ b) & *digit);
    *digit ^= a ^ b;
    carry
}

/// For each plane of a block, and for each 255 secrets: the binary digits of each part's size.
#[derive(Default)]
pub(super) struct Sizes(Vec<Vec<[Plane; 8]>>);

impl Sizes {
    /// The sum, over the parts of one guess, of the cost for that size. The size 0 must cost nothing.
    #[inline]
    pub fn cost(&self, guess: usize, costs: &[u64]) -> u128 {
        let numbers = |digits: &[Plane; 8]| {
            let bits = digits.iter().rev().map(|digit| SPREAD[usize::from(digit.0[guess % BLOCK])]);
            bits.fold(0, |sizes, bits| 2 * sizes + bits).to_le_bytes().map(usize::from)
        };
        let of_plane = |sums: &Vec<[Plane; 8]>| {
            let mut sizes = numbers(&sums[0]);
            for more in &sums[1..] {
                sizes.iter_mut().zip(numbers(more)).for_each(|(size, more)| *size += more);
            }
            sizes.iter().map(|&size| u128::from(costs[size])).sum::<u128>()
        };
        self.0.iter().map(of_plane).sum()
    }
}

/// For each byte, its 8 bits, each as a byte.
const SPREAD: [u64; 256] = {
    let (mut table, mut byte) = ([0; 256], 1);
    while byte < 256 {
        table[byte] = (table[byte / 2] << 8) | (byte as u64 & 1);
        byte += 1;
    }
    table
};

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bits_count_as_a_plain_loop_does() {
        for (secrets, guesses, replies) in
            [(1, 1, 1), (2, 5, 2), (7, 128, 9), (16, 129, 10), (256, 300, 32), (900, 130, 3)]
        {
            let reply =
                |secret: usize, guess: usize| (secret * secret + guess) * guess % 251 % replies;
            let row = |secret| Vec::from_iter((0..guesses).map(|own| reply(secret, own) as u16));
            let rows = (0..secrets).map(|secret| Bits::row(&row(secret), replies));
            let (bits, mut sizes) = (Bits::new(rows.collect(), replies), Sizes::default());
            let (rows, squares) = (bits.rows(0..secrets), Vec::from_iter((0..1000).map(|n| n * n)));
            for (guess, &parts) in rows.parts()[..guesses].iter().enumerate() {
                let size = |wanted| (0..secrets).filter(|&own| reply(own, guess) == wanted).count();
                let plain = Vec::from_iter((1..replies).map(size).filter(|&own| own > 0));
                rows.sizes(guess / BLOCK, &mut sizes);
                let cost = plain.iter().map(|size| size * size).sum::<usize>() as u128;
                assert_eq!((parts.into(), sizes.cost(guess, &squares)), (plain.len(), cost));
            }
        }
    }
}
