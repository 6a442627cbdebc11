//! The instruction sets, and how one piece of kernel code runs on each.

use std::ops::{BitAnd, BitOr, BitXor, Not};

#[cfg(not(target_feature = "simd128"))]
use super::portable::Portable as Narrow;
#[cfg(target_feature = "simd128")]
use super::wasm::Simd128 as Narrow;

/// 64-bit words in a block of guesses.
pub(crate) const BLOCK_WORDS: usize = 8;

/// Guesses in a block.
pub(crate) const BLOCK: usize = 64 * BLOCK_WORDS;

/// A bit for each guess of one block, in one cache line.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub(crate) struct Line(pub [u64; BLOCK_WORDS]);

numball_core::keywords! {
    /// A family of vector instructions, from the narrowest. Results are the same with each.
    #[derive(PartialOrd, Ord)]
    Simd "instruction set" {
        /// 128-bit vectors: plain Rust for any processor, and `simd128` in WebAssembly.
        Portable = "portable",
        /// 256-bit vectors on x86-64.
        Avx2 = "avx2",
        /// 512-bit vectors on x86-64.
        Avx512 = "avx512",
    }
}

impl Simd {
    /// The widest that this processor has.
    pub fn detect() -> Self {
        #[cfg(target_arch = "x86_64")]
        {
            use std::arch::is_x86_feature_detected as has;
            if has!("avx2") && has!("popcnt") && has!("bmi1") && has!("bmi2") {
                let wide =
                    has!("avx512f") && has!("avx512bw") && has!("avx512dq") && has!("avx512vl");
                return if wide { Self::Avx512 } else { Self::Avx2 };
            }
        }
        Self::Portable
    }
}

/// A bit for each of some guesses, in a register.
pub(crate) trait Vector:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self> + Not<Output = Self>
{
    /// Its size in 64-bit words, which divides [`BLOCK_WORDS`].
    const WORDS: usize;

    /// All ones, or all zeros.
    fn splat(bit: bool) -> Self;

    /// Reads the first [`WORDS`](Self::WORDS) of `words`.
    fn load(words: &[u64]) -> Self;

    /// Writes the first [`WORDS`](Self::WORDS) of `words`.
    fn store(self, words: &mut [u64]);

    /// The same word in each of its words.
    fn repeat(word: u64) -> Self;

    fn any(self) -> bool;

    /// How many of its words have a bit set.
    fn nonzero_words(self) -> usize;

    /// Adds three bits in each lane: the sum and the carry.
    #[inline(always)]
    fn full_add(a: Self, b: Self, c: Self) -> (Self, Self) {
        let odd = a ^ b;
        (odd ^ c, (a & b) | (odd & c))
    }
}

/// Kernel code, written once for all vectors. `run` must be `#[inline(always)]`, like all that it
/// calls, so that it is compiled with the instructions of each vector.
pub(crate) trait Kernel {
    type Output;
    fn run<V: Vector>(self) -> Self::Output;
}

/// Instructions that this processor is known to have.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Processor(Simd);

impl Processor {
    pub fn up_to(widest: Simd) -> Self {
        Self(widest.min(Simd::detect()))
    }

    /// The size of its vectors in 64-bit words.
    pub fn words(self) -> usize {
        match self.0 {
            Simd::Portable => 2,
            Simd::Avx2 => 4,
            Simd::Avx512 => 8,
        }
    }

    #[inline]
    pub fn run<T: Kernel>(self, kernel: T) -> T::Output {
        match self.0 {
            // SAFETY: `up_to` is the only constructor, and stays within what `detect` found.
            #[cfg(target_arch = "x86_64")]
            Simd::Avx512 => unsafe { super::x86::run_avx512(kernel) },
            // SAFETY: as above.
            #[cfg(target_arch = "x86_64")]
            Simd::Avx2 => unsafe { super::x86::run_avx2(kernel) },
            _ => kernel.run::<Narrow>(),
        }
    }

    /// Runs plain loops, for the compiler to vectorise. Mark the closure `#[inline(always)]`.
    #[inline]
    pub fn widen<R>(self, loops: impl FnOnce() -> R) -> R {
        struct Loops<F>(F);
        impl<R, F: FnOnce() -> R> Kernel for Loops<F> {
            type Output = R;
            #[inline(always)]
            fn run<V: Vector>(self) -> R {
                (self.0)()
            }
        }
        self.run(Loops(loops))
    }
}

/// Implements the bit operators of a vector from a function for each.
macro_rules! bit_operators {
    ($vector:ty: $and:expr, $or:expr, $xor:expr) => {
        bit_operators!(@one $vector, BitAnd bitand $and);
        bit_operators!(@one $vector, BitOr bitor $or);
        bit_operators!(@one $vector, BitXor bitxor $xor);
        impl std::ops::Not for $vector {
            type Output = Self;
            #[inline(always)]
            fn not(self) -> Self {
                self ^ Self::splat(true)
            }
        }
    };
    (@one $vector:ty, $operator:ident $method:ident $function:expr) => {
        impl std::ops::$operator for $vector {
            type Output = Self;
            #[inline(always)]
            #[allow(unused_unsafe)]
            fn $method(self, other: Self) -> Self {
                // SAFETY: a vector exists only where its instructions do; see its type.
                Self(unsafe { $function(self.0, other.0) })
            }
        }
    };
}
pub(super) use bit_operators;
