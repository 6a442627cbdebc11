//! The built-in replies. The codes have one length, from 1 to 15.

use std::collections::BTreeSet;
use std::iter::repeat;

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Default, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Feedback {
    #[default]
    Multiset,
    PerGuess,
    PerSecret,
    AllPairs,
    ExactOnly,
    SharedOnly,
    Positional,
}

impl Feedback {
    /// How files spell so many strikes and balls, under any rule but `positional`.
    pub fn spell(self, [strikes, balls]: [u8; 2]) -> String {
        match self {
            Self::ExactOnly | Self::SharedOnly => (strikes + balls).to_string(),
            _ => format!("{strikes},{balls}"),
        }
    }

    /// The two numbers that a formula sees, for many guesses at once.
    pub fn strikes_and_balls(self, secret: &[u8], guesses: &Columns) -> [Vec<u8>; 2] {
        let strikes = agreements(secret.iter().copied(), &guesses.places);
        let mut matches = vec![0; strikes.len()];
        for symbol in BTreeSet::from_iter(secret.iter().copied()) {
            let in_secret = copies(secret, symbol) as u8;
            for (matches, &in_guess) in matches.iter_mut().zip(&guesses.copies[usize::from(symbol)])
            {
                *matches += match self {
                    Self::PerGuess => in_guess,
                    Self::PerSecret => in_secret * in_guess.min(1),
                    Self::AllPairs => in_secret * in_guess,
                    _ => in_secret.min(in_guess),
                };
            }
        }
        let none = vec![0; strikes.len()];
        let balls = matches.iter().zip(&strikes).map(|(all, strikes)| all - strikes).collect();
        match self {
            Self::ExactOnly => [strikes, none],
            Self::SharedOnly => [none, matches],
            _ => [strikes, balls],
        }
    }
}

/// Many guesses, whose symbols are numbered. Each list has a number for each guess.
#[derive(Default)]
pub(crate) struct Columns {
    /// For each place, the symbol there.
    places: Vec<Vec<u8>>,
    /// For each symbol that a secret may have, how often it occurs.
    copies: Vec<Vec<u8>>,
}

impl Columns {
    pub fn new(places: Vec<Vec<u8>>, symbols: u8) -> Self {
        Self { copies: (0..symbols).map(|own| agreements(repeat(own), &places)).collect(), places }
    }
}

/// For each guess, in how many places it has the symbol that `code` has there.
fn agreements(code: impl Iterator<Item = u8>, places: &[Vec<u8>]) -> Vec<u8> {
    let mut counts = vec![0; places[0].len()];
    for (symbols, wanted) in places.iter().zip(code) {
        counts.iter_mut().zip(symbols).for_each(|(count, &own)| *count += u8::from(own == wanted));
    }
    counts
}

fn copies<T: Copy + PartialEq>(code: &[T], symbol: T) -> usize {
    code.iter().filter(|&&own| own == symbol).count()
}

/// The reply under `positional`.
pub(crate) fn tiles(secret: &[char], guess: &[char]) -> impl Iterator<Item = char> {
    (0..guess.len()).map(|at| tile(secret, guess, at))
}

/// Green for a strike. The other copies of a symbol in the secret make yellows, from the left.
fn tile(secret: &[char], guess: &[char], at: usize) -> char {
    let misplaced = |code: &[char]| {
        (0..code.len()).filter(|&own| code[own] == guess[at] && secret[own] != guess[own]).count()
    };
    match secret[at] == guess[at] {
        true => 'G',
        false if misplaced(&guess[..=at]) <= misplaced(secret) => 'Y',
        false => 'B',
    }
}

/// Whether hard mode allows `next` after `guess` got these tiles. The greens must stay, and each
/// symbol must be used as often as it was green or yellow.
pub(crate) fn heeds(next: &[char], guess: &[char], tiles: &str) -> bool {
    let marked = || guess.iter().zip(tiles.chars());
    let shown = |symbol| marked().filter(|&(own, tile)| own == symbol && tile != 'B').count();
    marked().zip(next).all(|((old, tile), new)| {
        (tile != 'G' || old == new) && (tile == 'B' || copies(next, *old) >= shown(old))
    })
}
