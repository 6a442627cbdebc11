//! What the kernels read: a walk over the guesses, and two forms of a secret's replies.

use super::super::mask::{Id, Mask};
use super::super::simd::Vector;
use crate::engine::control::{Control, Stopped};

/// A walk over some guesses, a vector at a time, to score them against a set of secrets.
#[derive(Clone, Copy)]
pub(crate) struct Scan<'a> {
    pub set: &'a [Id],
    pub guesses: &'a Mask,
    pub control: &'a Control<'a>,
}

impl Scan<'_> {
    /// Moves `at`, a multiple of `V::WORDS`, to the next vector that holds a guess, and returns
    /// the lanes of its guesses.
    #[inline(always)]
    pub fn next<V: Vector>(self, at: &mut usize) -> Result<Option<V>, Stopped> {
        self.control.check(self.set.len())?;
        while *at < self.guesses.0.len() {
            let open = V::load(&self.guesses.0[*at..]);
            if open.any() {
                return Ok(Some(open));
            }
            *at += V::WORDS;
        }
        Ok(None)
    }
}

/// Replies of which there are few, each a cell in a small grid. The last cell is the hit.
pub(crate) trait Grid: Copy {
    /// Whether the cells below the diagonal are never used.
    const IS_TRIANGULAR: bool;

    /// Whether the lanes are bags of guesses. Cell k then stands for k + 1 replies, and the last one
    /// for several, among which is the hit.
    const HAS_BAGS: bool = false;

    /// Calls `job` with the grid's numbers of rows and columns, neither of which is above 9.
    fn with_shape<J: Shaped>(self, job: J) -> J::Output;

    /// The same grid, for the vector of guesses that begins at word `at` of a mask.
    fn at(self, at: usize) -> Self;

    /// For each row, and for each column, the lanes whose reply to `secret` lies in it.
    fn cell<V: Vector, const ROWS: usize, const COLUMNS: usize>(
        self,
        secret: Id,
    ) -> ([V; ROWS], [V; COLUMNS]);
}

/// Code that is compiled for each shape of a [`Grid`].
pub(crate) trait Shaped {
    type Output;
    fn run<const ROWS: usize, const COLUMNS: usize>(self) -> Self::Output;
}

/// Replies of any number, each a row of bits.
pub(crate) trait ReplyBits: Copy {
    /// Bits in a reply.
    fn width(self) -> usize;

    /// The same replies, for the vector of guesses that begins at word `at` of a mask.
    fn at(self, at: usize) -> Self;

    /// Writes bits that are equal just for equal replies, and returns the lane of the hit.
    fn write<V: Vector>(self, secret: Id, reply: &mut [V]) -> V;
}
