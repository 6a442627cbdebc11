//! The table back end, which stores every reply and so serves any rule.
//!
//! Only the parts matter, not what a reply is called. So each guess numbers its own replies from 0,
//! and those numbers are its *keys*. They are stored twice: guess by guess for the splitter, and
//! bit-sliced for the kernels.

use std::convert::Infallible;
use std::hash::Hash;

use rustc_hash::FxHashMap;

use super::kernels::{Grid, ReplyBits, Shaped};
use super::mask::Id;
use super::numbers::bits;
use super::simd::{BLOCK, BLOCK_WORDS, Line, Vector};
use crate::engine::control::Control;

/// Keys of up to so many bits are cells of a grid.
const GRID_BITS: usize = 6;

/// A thread takes about so many pairs of a secret and a guess at a time.
const SHARE: usize = 4096;

pub(crate) struct Table {
    guesses: usize,
    secrets: usize,
    /// For each number that is a secret, its place among the secrets.
    rows: Vec<u32>,
    /// For each guess, a key for each secret.
    keys: Vec<u16>,
    /// The most keys that a guess has. The hit is not counted.
    range: usize,
    /// Bits in a sliced key. The hit has all of them set.
    width: usize,
    /// For each block of guesses and each secret, a line for each bit of the key.
    lines: Vec<Line>,
}

impl Table {
    /// The most replies that one guess may get, beside the hit.
    pub const MAX_REPLIES: usize = u16::MAX as usize;

    /// The bytes for so many guesses and secrets, at most.
    pub fn size(guesses: u128, secrets: u128) -> u128 {
        let (padded, width) =
            (guesses.saturating_add(BLOCK as u128), bits(secrets as u64).clamp(4, 16));
        let sliced = padded.saturating_mul(width as u128) / 8;
        guesses.saturating_mul(2).saturating_add(sliced).saturating_mul(secrets)
    }

    /// Asks `reply(secret, guess)` of every pair but the hits, on all threads. The guesses are the
    /// numbers below `guesses`, and `secrets` is in rising order.
    /// `on_guess` is told of each guess as it is begun.
    ///
    /// # Errors
    /// The error of `reply` at the lowest guess, or that of `too_many` for the lowest guess with
    /// more than [`MAX_REPLIES`](Self::MAX_REPLIES).
    pub fn new<R: Hash + Eq, E: Send>(
        guesses: usize,
        secrets: &[Id],
        control: &Control,
        on_guess: impl Fn(Id) + Sync,
        reply: impl Fn(Id, Id) -> Result<R, E> + Sync,
        too_many: impl Fn(Id) -> E + Sync,
    ) -> Result<Self, E> {
        let number = |guess: Id, keys: &mut [u16]| {
            on_guess(guess);
            let mut numbers = FxHashMap::default();
            for (key, &secret) in keys.iter_mut().zip(secrets).filter(|(_, own)| **own != guess) {
                let next = numbers.len() as u16;
                *key = *numbers.entry(reply(secret, guess)?).or_insert(next);
                if numbers.len() > Self::MAX_REPLIES {
                    return Err(too_many(guess));
                }
            }
            Ok(numbers.len())
        };
        let (mut keys, share) = (vec![0; guesses * secrets.len()], SHARE.div_ceil(secrets.len()));
        let shares = (0..).step_by(share).zip(keys.chunks_mut(share * secrets.len()));
        let ranges = control.map(shares, |(first, keys)| {
            let mut columns = (first..).zip(keys.chunks_mut(secrets.len()));
            columns.try_fold(1, |most, (guess, keys)| Ok(number(guess, keys)?.max(most)))
        })?;
        let range = ranges.into_iter().max().unwrap_or(0);
        let mut rows = vec![0; secrets.last().map_or(0, |&last| last as usize + 1)];
        (0..).zip(secrets).for_each(|(row, &secret)| rows[secret as usize] = row);
        let width = bits(range as u64).max(4);
        let lines = slice(&keys, secrets, width, control);
        Ok(Self { guesses, secrets: secrets.len(), rows, keys, range, width, lines })
    }

    pub(super) fn guesses(&self) -> usize {
        self.guesses
    }

    /// The keys of replies are below this.
    pub(super) fn key_range(&self) -> usize {
        self.range
    }

    /// The keys of one guess, as a function of the secret. That of the hit means nothing.
    #[inline(always)]
    pub fn keys(&self, guess: Id) -> impl Fn(Id) -> u32 + Copy {
        let (keys, rows) =
            (&self.keys[guess as usize * self.secrets..][..self.secrets], &self.rows[..]);
        move |secret| keys[rows[secret as usize] as usize].into()
    }

    /// Whether each guess splits `secrets` as its image splits their images. `image` is its own
    /// inverse, and keeps the guesses and the secrets.
    pub(super) fn splits_alike(&self, image: &[Id], secrets: &[Id], control: &Control) -> bool {
        // Each guess has its turn as the image too, so keys that map one way map one to one.
        let is_alike = |guess: Id| {
            let (own, other) = (self.keys(guess), self.keys(image[guess as usize]));
            let mut renamed = vec![None; self.range];
            secrets.iter().filter(|&&secret| secret != guess).all(|&secret| {
                let key = other(image[secret as usize]);
                *renamed[own(secret) as usize].get_or_insert(key) == key
            })
        };
        let (guesses, share) = (self.guesses as Id, (8 * SHARE).div_ceil(secrets.len()));
        let fails =
            |first: Id| control.should_stop() || !(first..guesses).take(share).all(is_alike);
        control.find((0..guesses).step_by(share), |first| fails(first).then_some(())).is_none()
    }

    pub(super) fn grid(&self) -> Option<Block<'_>> {
        (self.width <= GRID_BITS).then(|| self.bits())
    }

    pub(super) fn bits(&self) -> Block<'_> {
        Block { table: self, lines: &self.lines, word: 0 }
    }
}

/// Turns the keys on their side.
fn slice(keys: &[u16], secrets: &[Id], width: usize, control: &Control) -> Vec<Line> {
    let blocks = keys.len().div_ceil(BLOCK * secrets.len());
    let mut lines = vec![Line::default(); blocks * secrets.len() * width];
    let by_block = lines.chunks_mut(secrets.len() * width).zip(keys.chunks(BLOCK * secrets.len()));
    let Ok(_) = control.map(by_block.enumerate(), |(block, (lines, keys))| {
        for (word, keys) in keys.chunks(64 * secrets.len()).enumerate() {
            let first = block * BLOCK + word * 64;
            for (row, lines) in lines.chunks_exact_mut(width).enumerate() {
                control.pace(64);
                let mut lanes = [0; 64];
                for (lane, keys) in lanes.iter_mut().zip(keys.chunks_exact(secrets.len())) {
                    *lane = keys[row];
                }
                if let Some(hit) = lanes.get_mut((secrets[row] as usize).wrapping_sub(first)) {
                    *hit = u16::MAX;
                }
                for (bit, line) in lines.iter_mut().enumerate() {
                    line.0[word] =
                        (0..64).map(|lane| u64::from(lanes[lane] >> bit & 1) << lane).sum();
                }
            }
        }
        Ok::<_, Infallible>(())
    });
    lines
}

/// The sliced keys of one vector of guesses.
#[derive(Clone, Copy)]
pub(super) struct Block<'a> {
    table: &'a Table,
    lines: &'a [Line],
    /// Where the vector begins within a line.
    word: usize,
}

impl<'a> Block<'a> {
    #[inline(always)]
    fn moved(self, at: usize) -> Self {
        let Table { secrets, width, ref lines, .. } = *self.table;
        Self { lines: &lines[at / BLOCK_WORDS * secrets * width..], word: at % BLOCK_WORDS, ..self }
    }

    #[inline(always)]
    fn lines(self, secret: Id, width: usize) -> &'a [Line] {
        &self.lines[self.table.rows[secret as usize] as usize * width..][..width]
    }

    /// For each value, the lanes in which these bits spell it.
    #[inline(always)]
    fn decode<V: Vector, const VALUES: usize>(self, lines: &[Line]) -> [V; VALUES] {
        let mut lanes = [V::splat(true); VALUES];
        for bit in 0..VALUES.ilog2() as usize {
            let is_set = V::load(&lines[bit].0[self.word..]);
            for value in 0..VALUES {
                lanes[value] = lanes[value] & if value >> bit & 1 == 1 { is_set } else { !is_set };
            }
        }
        lanes
    }
}

impl Grid for Block<'_> {
    const IS_TRIANGULAR: bool = false;

    #[inline(always)]
    fn with_shape<J: Shaped>(self, job: J) -> J::Output {
        match self.table.width {
            4 => job.run::<4, 4>(),
            5 => job.run::<4, 8>(),
            6 => job.run::<8, 8>(),
            _ => unreachable!("`Table::grid` admits no other width"),
        }
    }

    #[inline(always)]
    fn at(self, at: usize) -> Self {
        self.moved(at)
    }

    #[inline(always)]
    fn cell<V: Vector, const ROWS: usize, const COLUMNS: usize>(
        self,
        secret: Id,
    ) -> ([V; ROWS], [V; COLUMNS]) {
        let lines = self.lines(secret, (ROWS * COLUMNS).ilog2() as usize);
        (self.decode(&lines[COLUMNS.ilog2() as usize..]), self.decode(lines))
    }
}

impl ReplyBits for Block<'_> {
    #[inline(always)]
    fn width(self) -> usize {
        self.table.width
    }

    #[inline(always)]
    fn at(self, at: usize) -> Self {
        self.moved(at)
    }

    #[inline(always)]
    fn write<V: Vector>(self, secret: Id, reply: &mut [V]) -> V {
        let mut hit = V::splat(true);
        for (bit, line) in reply.iter_mut().zip(self.lines(secret, self.table.width)) {
            *bit = V::load(&line.0[self.word..]);
            hit = hit & *bit;
        }
        hit
    }
}
