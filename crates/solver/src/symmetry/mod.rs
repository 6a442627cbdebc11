//! Renaming symbols and reordering places, which changes nothing that matters.
//!
//! Every feedback rule splits a renamed set by a renamed guess as it splits the originals. So two
//! positions have the same value when a renaming that keeps the guesses turns the candidates and
//! weights of one into those of the other. The memo uses that through [`Keys`], and the choice of
//! guesses through [`Orbits`].

mod digest;
mod keys;
mod orbits;
mod profile;

use numball_core::{Clue, Guesses, Rules, Scope};

pub(crate) use digest::Digest;
pub(crate) use keys::Keys;
pub(crate) use orbits::{Orbits, unlike};

use crate::game::Position;

/// The renamings that turn guesses into guesses.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Group {
    length: usize,
    symbols: usize,
    /// Whether there are any.
    is_active: bool,
    /// A symbol that no guess may begin with. It keeps its name, and the first place its place.
    pinned: Option<u8>,
    /// Whether a guess may repeat a symbol.
    repeats: bool,
}

impl Group {
    pub fn of(rules: &Rules, clues: &[Clue]) -> Self {
        let (spec, alphabet) = (rules.spec(), rules.alphabet().symbols());
        let zero = alphabet.iter().position(|&symbol| symbol == '0').map(|zero| zero as u8);
        let is_restricted = rules.guess_rule() == Guesses::Hard && !clues.is_empty();
        Self {
            length: rules.length(),
            symbols: alphabet.len(),
            is_active: !rules.is_listed() && !is_restricted,
            pinned: zero.filter(|_| spec.leading_zero == Some(Scope::None)),
            repeats: spec.repeats != Some(Scope::None),
        }
    }

    /// How many renamings there are, or `u128::MAX` if more.
    pub fn order(&self) -> u128 {
        let fixed = usize::from(self.pinned.is_some());
        let factors = (1..=self.length - fixed).chain(1..=self.symbols - fixed);
        let order = factors.fold(1u128, |product, factor| product.saturating_mul(factor as u128));
        if self.is_active { order } else { 1 }
    }

    /// Whether the renamings keep the guesses that are allowed here, and a code fits in a word.
    fn acts_on(&self, at: Position) -> bool {
        self.is_active && at.allowed.is_none() && self.length as u32 * self.symbol_bits() <= 64
    }

    /// The places before this one stay where they are.
    fn first_free_place(&self) -> usize {
        usize::from(self.pinned.is_some())
    }

    /// A code packs into a word with so many bits for each place.
    fn symbol_bits(&self) -> u32 {
        self.symbols.next_power_of_two().ilog2()
    }
}

/// A new place for each place, and a new name for each symbol.
#[derive(Clone)]
struct Renaming {
    places: [u8; 16],
    symbols: [u8; 256],
}

impl Renaming {
    fn identity() -> Self {
        Self { places: std::array::from_fn(|p| p as u8), symbols: std::array::from_fn(|s| s as u8) }
    }
}
