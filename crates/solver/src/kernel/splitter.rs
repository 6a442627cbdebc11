//! Splits one set of secrets by one guess after another.

use super::Deck;
use super::keys::{self, Columns, LANES};
use crate::game::Id;

/// A set, and how the last guess split it. The hit is in no part, and the parts are in the order
/// of their first members.
pub(crate) struct Splitter<'a> {
    deck: &'a Deck,
    set: &'a [Id],
    columns: Option<Columns>,
    /// For each secret, the key of its reply.
    keys: Vec<u32>,
    /// For each key, a counter that is 0 between calls. The last is for the hit.
    counters: Vec<u32>,
    /// For each part, its key and its size; then spare room.
    part_keys: Vec<u32>,
    sizes: Vec<u32>,
    members: Vec<Id>,
    is_hit: bool,
}

impl<'a> Splitter<'a> {
    /// `set` is in rising order.
    pub fn new(deck: &'a Deck, set: &'a [Id]) -> Self {
        let range = keys::range(deck.feedback, deck.length);
        Self {
            deck,
            set,
            columns: deck.prints.is_none().then(|| Columns::new(&deck.codes, set)),
            keys: vec![0; set.len().next_multiple_of(LANES)],
            counters: vec![0; range + 1],
            part_keys: vec![0; set.len().min(range + 1) + 1],
            sizes: Vec::with_capacity(set.len().min(range)),
            members: Vec::new(),
            is_hit: false,
        }
    }

    /// Splits the set, and returns the sizes of the parts.
    pub fn split(&mut self, guess: Id) -> &[u32] {
        self.score(guess);
        let hit = self.counters.len() as u32 - 1;
        let found = self.set.binary_search(&guess);
        self.is_hit = found.inspect(|&index| self.keys[index] = hit).is_ok();
        // The hit's counter starts above 0, so that it never opens a part.
        self.counters[hit as usize] = 1;
        let mut parts = 0;
        for &key in &self.keys[..self.set.len()] {
            let counter = &mut self.counters[key as usize];
            self.part_keys[parts] = key;
            parts += usize::from(*counter == 0);
            *counter += 1;
        }
        self.sizes.clear();
        let counters = &mut self.counters;
        let keys = self.part_keys[..parts].iter();
        self.sizes.extend(keys.map(|&key| std::mem::take(&mut counters[key as usize])));
        &self.sizes
    }

    fn score(&mut self, guess: Id) {
        let Self { deck, set, columns, keys, .. } = self;
        deck.processor.widen(
            #[inline(always)]
            || match (&deck.prints, columns) {
                (Some(prints), _) => {
                    let guess = prints[guess as usize];
                    for (key, &secret) in keys.iter_mut().zip(*set) {
                        *key = prints[secret as usize].key(guess);
                    }
                }
                (None, Some(columns)) => columns.keys(deck.feedback, deck.code(guess), keys),
                (None, None) => unreachable!("a deck without prints gets columns"),
            },
        );
    }

    /// Whether the last guess was a candidate.
    pub fn is_hit(&self) -> bool {
        self.is_hit
    }

    pub fn sizes(&self) -> &[u32] {
        &self.sizes
    }

    /// The parts of the last guess, each in rising order.
    pub fn parts(&mut self) -> impl Iterator<Item = &[Id]> {
        self.members.resize(self.set.len(), 0);
        let mut start = 0;
        for (&key, &size) in self.part_keys.iter().zip(&self.sizes) {
            self.counters[key as usize] = start;
            start += size;
        }
        let hit = self.counters.len() - 1;
        self.counters[hit] = start;
        for (&key, &secret) in self.keys.iter().zip(self.set) {
            let next = &mut self.counters[key as usize];
            self.members[*next as usize] = secret;
            *next += 1;
        }
        for &key in &self.part_keys[..self.sizes.len()] {
            self.counters[key as usize] = 0;
        }
        let mut rest = &self.members[..];
        self.sizes.iter().map(move |&size| {
            let part;
            (part, rest) = rest.split_at(size as usize);
            part
        })
    }
}

impl Deck {
    /// The first of `guesses` that gets a different reply from each secret of `set`.
    pub fn first_to_separate(
        &self,
        set: &[Id],
        guesses: impl IntoIterator<Item = Id>,
    ) -> Option<Id> {
        let Some(prints) = &self.prints else {
            let mut splitter = Splitter::new(self, set);
            return guesses
                .into_iter()
                .find(|&guess| splitter.split(guess).iter().all(|&k| k == 1));
        };
        self.processor.widen(
            #[inline(always)]
            || {
                for guess in guesses {
                    let print = prints[guess as usize];
                    let mut seen = 0u64;
                    // Testing for a clash after every few secrets is quicker than after each.
                    let mut is_new = |secrets: &[Id]| {
                        let mut clashes = 0;
                        for &secret in secrets {
                            let reply = 1 << prints[secret as usize].key(print);
                            clashes |= seen & reply;
                            seen |= reply;
                        }
                        clashes == 0
                    };
                    let (groups, rest) = set.as_chunks::<6>();
                    if groups.iter().all(|group| is_new(group)) && is_new(rest) {
                        return Some(guess);
                    }
                }
                None
            },
        )
    }
}
