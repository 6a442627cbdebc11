//! The 128-bit vectors of WebAssembly.
//!
//! A browser refuses a whole module that has an instruction it lacks. So they are not detected, but
//! chosen when the module is built.

use std::arch::wasm32::*;

use super::simd::{Vector, bit_operators};

#[derive(Clone, Copy)]
pub(super) struct Simd128(v128);

bit_operators!(Simd128: v128_and, v128_or, v128_xor);

impl Vector for Simd128 {
    const WORDS: usize = 2;

    #[inline(always)]
    fn splat(bit: bool) -> Self {
        Self(i64x2_splat(-i64::from(bit)))
    }

    #[inline(always)]
    fn load(words: &[u64]) -> Self {
        // SAFETY: the slice has the vector's size, and the load needs no alignment.
        Self(unsafe { v128_load(words[..Self::WORDS].as_ptr().cast()) })
    }

    #[inline(always)]
    fn store(self, words: &mut [u64]) {
        // SAFETY: the slice has the vector's size, and the store needs no alignment.
        unsafe { v128_store(words[..Self::WORDS].as_mut_ptr().cast(), self.0) }
    }

    #[inline(always)]
    fn any(self) -> bool {
        v128_any_true(self.0)
    }

    #[inline(always)]
    fn repeat(word: u64) -> Self {
        Self(u64x2_splat(word))
    }

    #[inline(always)]
    fn nonzero_words(self) -> usize {
        i64x2_bitmask(i64x2_ne(self.0, i64x2_splat(0))).count_ones() as usize
    }
}
