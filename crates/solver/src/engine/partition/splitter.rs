//! Splits one set of secrets by one guess after another.

use super::mask::Id;
use super::scorer::Scorer;
use super::simd::Processor;
use super::sliced::{Columns, LANES, Print, Sliced};
use super::table::Table;

/// The quickest way to the keys of one guess's replies.
enum KeySource<'a> {
    Prints(&'a [Print]),
    Columns(Columns<'a>),
    Table(&'a Table),
}

/// A set, and how the last guess split it. The hit is in no part, and the parts are in the order
/// of their first members.
pub(crate) struct Splitter<'a> {
    processor: Processor,
    set: &'a [Id],
    source: KeySource<'a>,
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
    pub(super) fn new(scorer: &'a Scorer, processor: Processor, set: &'a [Id]) -> Self {
        let range = scorer.key_range();
        let source = match scorer {
            Scorer::Sliced(Sliced { prints: Some(prints), .. }) => KeySource::Prints(prints),
            Scorer::Sliced(own) => KeySource::Columns(Columns::new(&own.words, own.scoring, set)),
            Scorer::Table(table) => KeySource::Table(table),
        };
        Self {
            processor,
            set,
            source,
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

    /// Whether each secret gets a reply of its own. It leaves no parts to read.
    fn separates(&mut self, guess: Id) -> bool {
        self.score(guess);
        let Self { set, keys, counters, .. } = self;
        let is_clash = |(&key, &secret): (&u32, &Id)| {
            secret != guess && std::mem::replace(&mut counters[key as usize], 1) == 1
        };
        let clash = keys.iter().zip(*set).position(is_clash);
        keys[..clash.unwrap_or(set.len())].iter().for_each(|&key| counters[key as usize] = 0);
        clash.is_none()
    }

    fn score(&mut self, guess: Id) {
        let Self { processor, set, source, keys, .. } = self;
        processor.widen(
            #[inline(always)]
            || match source {
                KeySource::Prints(prints) => {
                    let guess = prints[guess as usize];
                    for (key, &secret) in keys.iter_mut().zip(*set) {
                        *key = prints[secret as usize].key(guess);
                    }
                }
                KeySource::Columns(columns) => columns.keys(guess, keys),
                KeySource::Table(table) => {
                    let key_of = table.keys(guess);
                    keys.iter_mut().zip(*set).for_each(|(key, &secret)| *key = key_of(secret));
                }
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

/// The first of `guesses` that gets a different reply from each secret of `set`.
pub(super) fn first_to_separate(
    scorer: &Scorer,
    processor: Processor,
    set: &[Id],
    guesses: &[Id],
) -> Option<Id> {
    let mut guesses = guesses.iter().copied();
    match scorer {
        Scorer::Sliced(Sliced { prints: Some(prints), .. }) => processor.widen(
            #[inline(always)]
            || {
                for guess in guesses {
                    let print = prints[guess as usize];
                    if all_differ(set, |secret| prints[secret as usize].key(print)) {
                        return Some(guess);
                    }
                }
                None
            },
        ),
        Scorer::Table(table) if table.key_range() < 64 => guesses.find(|&guess| {
            let key_of = table.keys(guess);
            all_differ(set, |secret| if secret == guess { 63 } else { key_of(secret) })
        }),
        Scorer::Sliced(_) | Scorer::Table(_) => {
            // Nearly every guess fails within the first vector of secrets.
            let new = |set| Splitter::new(scorer, processor, set);
            let (mut head, mut whole) = (new(&set[..set.len().min(LANES)]), None);
            guesses.filter(|&guess| head.separates(guess)).find(|&guess| {
                set.len() <= LANES || whole.get_or_insert_with(|| new(set)).separates(guess)
            })
        }
    }
}

/// Whether no two secrets have the same key. Keys are below 64.
#[inline(always)]
fn all_differ(set: &[Id], key_of: impl Fn(Id) -> u32) -> bool {
    let mut seen = 0u64;
    // Testing for a clash after every few secrets is quicker than after each.
    let (groups, rest) = set.as_chunks::<6>();
    for group in groups {
        if clashes(group, &key_of, &mut seen) {
            return false;
        }
    }
    !clashes(rest, &key_of, &mut seen)
}

#[inline(always)]
fn clashes(secrets: &[Id], key_of: &impl Fn(Id) -> u32, seen: &mut u64) -> bool {
    let mut clashes = 0;
    for &secret in secrets {
        let reply = 1 << key_of(secret);
        clashes |= *seen & reply;
        *seen |= reply;
    }
    clashes != 0
}
