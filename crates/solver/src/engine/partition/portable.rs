//! A vector in plain Rust, for any processor.

use super::simd::{Vector, bit_operators};

/// Two words, which compilers keep in one 128-bit register.
#[derive(Clone, Copy)]
pub(super) struct Portable([u64; 2]);

#[inline(always)]
fn each(operator: impl Fn(u64, u64) -> u64) -> impl Fn([u64; 2], [u64; 2]) -> [u64; 2] {
    move |a, b| [operator(a[0], b[0]), operator(a[1], b[1])]
}

bit_operators!(Portable: each(u64::bitand), each(u64::bitor), each(u64::bitxor));

impl Vector for Portable {
    const WORDS: usize = 2;

    #[inline(always)]
    fn splat(bit: bool) -> Self {
        Self([u64::from(bit).wrapping_neg(); 2])
    }

    #[inline(always)]
    fn load(words: &[u64]) -> Self {
        Self([words[0], words[1]])
    }

    #[inline(always)]
    fn store(self, words: &mut [u64]) {
        words[..2].copy_from_slice(&self.0);
    }

    #[inline(always)]
    fn any(self) -> bool {
        self.0 != [0; 2]
    }

    #[inline(always)]
    fn repeat(word: u64) -> Self {
        Self([word; 2])
    }

    #[inline(always)]
    fn nonzero_words(self) -> usize {
        usize::from(self.0[0] != 0) + usize::from(self.0[1] != 0)
    }
}
