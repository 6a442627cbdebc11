//! One guess against many secrets: a number for each, equal just where the replies are.

use numball_core::{Code, Feedback};

use super::planes::copies;
use crate::game::Id;

/// A code as two sets of facts, whose overlaps with another's are the strikes, and the strikes
/// plus the multiset balls.
#[derive(Clone, Copy)]
pub(super) struct Print {
    places: u64,
    copies: u64,
}

impl Print {
    pub fn suits(feedback: Feedback, length: usize, symbols: usize) -> bool {
        feedback == Feedback::Multiset && length * symbols <= 64 && length <= 9
    }

    pub fn new(code: &Code, symbols: usize) -> Self {
        let bit = |(row, &symbol): (usize, &u8)| 1u64 << (row * symbols + usize::from(symbol));
        Self {
            places: code.symbols().iter().enumerate().map(bit).sum(),
            copies: copies(code).zip(code.symbols()).map(bit).sum(),
        }
    }

    /// A number below [`range`]. As strikes never exceed matches, it is a place in a triangle.
    #[inline(always)]
    pub fn key(self, other: Self) -> u32 {
        let matches = (self.copies & other.copies).count_ones();
        matches * (matches + 1) / 2 + (self.places & other.places).count_ones()
    }
}

/// All keys are below this.
pub(super) fn range(feedback: Feedback, length: usize) -> usize {
    match feedback {
        Feedback::Positional => 3usize.pow(length as u32),
        Feedback::AllPairs => (length * length + 1) * (length + 1),
        _ => (length + 1) * (length + 1),
    }
}

/// Secrets in a vector.
pub(super) const LANES: usize = 32;

type Column = [u8; LANES];

/// A set of secrets with a row for each place, so that loops over the secrets vectorise.
pub(super) struct Columns(Vec<Column>);

impl Columns {
    pub fn new(codes: &[Code], set: &[Id]) -> Self {
        let length = codes[0].symbols().len();
        let mut columns = vec![[0; LANES]; set.len().div_ceil(LANES) * length];
        for (index, &secret) in set.iter().enumerate() {
            let own = &mut columns[index / LANES * length..];
            for (column, &symbol) in own.iter_mut().zip(codes[secret as usize].symbols()) {
                column[index % LANES] = symbol;
            }
        }
        Self(columns)
    }

    /// Fills `keys`, which is a whole number of vectors long.
    #[inline(always)]
    pub fn keys(&self, feedback: Feedback, guess: &Code, keys: &mut [u32]) {
        let secrets = self.0.chunks_exact(guess.symbols().len());
        for (columns, keys) in secrets.zip(keys.as_chunks_mut().0) {
            *keys = match feedback {
                Feedback::Positional => tiles(columns, guess),
                _ => pegs(columns, feedback, guess),
            };
        }
    }
}

#[inline(always)]
fn add_where(sum: &mut Column, holds: impl Fn(usize) -> bool) {
    for (lane, sum) in sum.iter_mut().enumerate() {
        *sum += u8::from(holds(lane));
    }
}

#[inline(always)]
fn pegs(columns: &[Column], feedback: Feedback, guess: &Code) -> [u32; LANES] {
    let (mut strikes, mut matches) = ([0; LANES], [0; LANES]);
    for ((&symbol, earlier), own) in guess.symbols().iter().zip(copies(guess)).zip(columns) {
        if feedback != Feedback::SharedOnly {
            add_where(&mut strikes, |lane| own[lane] == symbol);
        }
        let mut count = [0; LANES];
        for column in columns {
            add_where(&mut count, |lane| column[lane] == symbol);
        }
        match feedback {
            Feedback::ExactOnly => {}
            Feedback::PerGuess => add_where(&mut matches, |lane| count[lane] > 0),
            Feedback::PerSecret if earlier > 0 => {}
            Feedback::PerSecret | Feedback::AllPairs => {
                matches.iter_mut().zip(count).for_each(|(sum, count)| *sum += count);
            }
            _ => add_where(&mut matches, |lane| count[lane] > earlier as u8),
        }
    }
    let mut keys = [0; LANES];
    for (lane, key) in keys.iter_mut().enumerate() {
        *key = u32::from(matches[lane]) * (columns.len() as u32 + 1) + u32::from(strikes[lane]);
    }
    keys
}

/// A place is yellow when the secret's missed copies of its symbol outnumber the guess's earlier
/// missed ones.
#[inline(always)]
fn tiles(columns: &[Column], guess: &Code) -> [u32; LANES] {
    let guess = guess.symbols();
    let mut keys = [0; LANES];
    for (place, (&symbol, own)) in guess.iter().zip(columns).enumerate() {
        let (mut spare, mut taken) = ([0; LANES], [0; LANES]);
        for (other, (&guessed, column)) in guess.iter().zip(columns).enumerate() {
            if guessed != symbol {
                add_where(&mut spare, |lane| column[lane] == symbol);
            } else if other < place {
                add_where(&mut taken, |lane| column[lane] != symbol);
            }
        }
        for (lane, key) in keys.iter_mut().enumerate() {
            let tile = if own[lane] == symbol { 2 } else { u8::from(spare[lane] > taken[lane]) };
            *key = *key * 3 + u32::from(tile);
        }
    }
    keys
}
