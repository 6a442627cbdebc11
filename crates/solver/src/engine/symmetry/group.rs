//! The symmetries of a whole game. Whoever makes a [`Group`] has confirmed them.

use std::sync::{Arc, OnceLock};

use num_bigint::BigUint;

use crate::engine::digest::Digest;
use crate::engine::partition::{Id, Planes, Processor, Words};
use crate::engine::weights::Weights;

/// The swaps that keep a game. Any two members of a class may be swapped.
#[derive(Clone, Debug)]
pub(crate) struct Shuffles {
    /// The class of each symbol. Stored keys depend on the order of the classes.
    pub symbols: Vec<u8>,
    /// The class of each place.
    pub places: Vec<u8>,
    /// For each place, the class of each symbol for swaps in that place alone. Places of one class
    /// have the same classes of symbols.
    pub within_places: Option<Vec<Vec<u8>>>,
    /// Whether the alphabet may be reversed, which the swaps of symbols do not already allow.
    pub reversal: bool,
}

/// In how many ways classes can be shuffled.
fn ways(classes: &[u8]) -> BigUint {
    let earlier = |at: usize| classes[..at].iter().filter(|&&own| own == classes[at]).count();
    (0..classes.len()).map(|at| earlier(at) + 1).product()
}

impl Shuffles {
    /// How many symmetries the search uses.
    pub fn order(&self) -> BigUint {
        self.ways_alike().max(self.ways_apart()) * ways(&self.places)
    }

    /// The ways to rename the symbols in all places alike.
    fn ways_alike(&self) -> BigUint {
        ways(&self.symbols) * (1 + u8::from(self.reversal))
    }

    /// The ways to rename the symbols of each place alone.
    fn ways_apart(&self) -> BigUint {
        self.within_places.iter().flatten().map(|classes| ways(classes)).product()
    }
}

fn saturated(count: BigUint) -> u128 {
    count.try_into().unwrap_or(u128::MAX)
}

/// Shuffles, and the words that they act on.
pub(crate) struct Group {
    pub(super) words: Arc<Words>,
    /// It has classes within places only if those give the most symmetries.
    pub(super) shuffles: Shuffles,
    /// Whether a guess stays a guess, and splits a set the same way, when one absent symbol takes the
    /// place of another of its class. A symbol is absent when no candidate holds it.
    pub(super) merges_absent: bool,
    /// Whether lower words have lower numbers. In a table they need not.
    pub is_in_order: bool,
    pub(super) processor: Processor,
    /// A word packs into 64 bits with so many for each place.
    symbol_bits: u32,
    planes: OnceLock<Planes>,
}

impl Group {
    /// `None` if there is no symmetry, or the words are too long to pack.
    pub fn new(
        words: Arc<Words>,
        mut shuffles: Shuffles,
        merges_absent: bool,
        processor: Processor,
    ) -> Option<Self> {
        // Stored keys depend on this choice, also where both counts saturate.
        if saturated(shuffles.ways_apart()) <= saturated(shuffles.ways_alike()) {
            shuffles.within_places = None;
        }
        let symbol_bits = words.symbols().next_power_of_two().ilog2();
        let is_usable =
            shuffles.order() > BigUint::from(1u8) && words.length() as u32 * symbol_bits <= 64;
        let is_in_order = is_usable && words.iter().is_sorted();
        is_usable.then_some(Self {
            is_in_order,
            words,
            shuffles,
            merges_absent,
            processor,
            symbol_bits,
            planes: OnceLock::new(),
        })
    }

    /// The group of some of these shuffles, in which no symbol takes the place of an absent one.
    pub fn with(&self, shuffles: Shuffles) -> Option<Self> {
        Self::new(Arc::clone(&self.words), shuffles, false, self.processor)
    }

    pub fn words(&self) -> &Words {
        &self.words
    }

    pub fn shuffles(&self) -> &Shuffles {
        &self.shuffles
    }

    /// The size of the alphabet.
    pub fn symbols(&self) -> usize {
        self.words.symbols()
    }

    /// The words as bit slices, made when they are first needed.
    pub(super) fn planes(&self) -> &Planes {
        self.planes.get_or_init(|| Planes::new(&self.words))
    }

    /// The hash of some secrets after a renaming, with their weights.
    #[inline(always)]
    pub(super) fn digest(&self, weights: &Weights, set: &[Id], renaming: &Renaming) -> Digest {
        let shifts = renaming.places.map(|place| u32::from(place) * self.symbol_bits);
        let mut sum = Digest::default();
        for &secret in set {
            let mut packed = 0;
            for (place, (&symbol, &shift)) in self.words.get(secret).iter().zip(&shifts).enumerate()
            {
                packed |= u64::from(renaming.name(place, symbol)) << shift;
            }
            sum = sum + Digest::of_code(packed, weights.of(secret));
        }
        sum
    }
}

/// A new place for each place, and a new name for each symbol.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(crate) struct Renaming {
    pub places: [u8; 16],
    /// One row of names for all places, or a row for each.
    pub symbols: Vec<u8>,
    /// From one place's row to the next. It is 0 if there is one row.
    stride: usize,
}

impl Renaming {
    /// The identity, with one row of names.
    pub fn alike(words: &Words) -> Self {
        let symbols = (0..words.symbols()).map(|symbol| symbol as u8).collect();
        Self { places: std::array::from_fn(|place| place as u8), symbols, stride: 0 }
    }

    /// The identity, with a row of names for each place.
    pub fn apart(words: &Words) -> Self {
        let Self { places, symbols, .. } = Self::alike(words);
        Self { places, symbols: symbols.repeat(words.length()), stride: words.symbols() }
    }

    /// Whether each place has its own row of names.
    pub fn is_apart(&self) -> bool {
        self.stride > 0
    }

    /// This renaming, and then `other` backwards. Both have the same number of rows.
    pub fn then_undo(&self, other: &Self) -> Self {
        let source = |new: &[u8], own: u8| {
            new.iter().position(|&name| name == own).expect("a renaming is a permutation") as u8
        };
        let places = self.places.map(|place| source(&other.places, place));
        let width = if self.is_apart() { self.stride } else { self.symbols.len() };
        let rows = self.symbols.chunks(width).zip(places).flat_map(|(row, place)| {
            let back = &other.symbols[usize::from(place) * self.stride..][..width];
            row.iter().map(move |&name| source(back, name))
        });
        Self { places, symbols: rows.collect(), stride: self.stride }
    }

    /// The names of one place, if [each has its own](Self::is_apart).
    pub fn row(&self, place: usize) -> &[u8] {
        &self.symbols[place * self.stride..][..self.stride]
    }

    /// The new name of a symbol that stands in `place`.
    #[inline(always)]
    pub fn name(&self, place: usize, symbol: u8) -> u8 {
        self.symbols[place * self.stride + usize::from(symbol)]
    }
}
