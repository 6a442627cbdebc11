//! Goes through the bags, the most promising first, and keeps the best guesses so far.

use std::collections::BTreeSet;
use std::sync::Mutex;

use super::super::backend::Backend;
use super::super::mask::{Id, Mask};
use super::super::simd::{BLOCK_WORDS, Kernel, Processor, Vector};
use super::super::splitter::Splitter;
use super::super::words::Words;
use super::prices::{Cost, Prices};
use super::shelves::{Bag, Shelves};
use super::sieve::{Class, Limits, Member, Sieve};
use super::{CLASSES, LONGEST};
use crate::engine::control::{Control, Stopped};
use crate::engine::threads::lock;

/// Guesses sort by this, the best first: the cost, whether it is no candidate, and the code.
pub(crate) type Rank = (u128, bool, Id);

/// So many candidates are costed first, to set a mark for the rest.
const SAMPLE: usize = 16;

/// So few guesses are costed sooner than sieved.
const FEW: u32 = 4;

/// A thread takes bags for about so many pairs of a guess and a secret at a time.
const PAIRS_IN_A_TURN: u64 = 1 << 26;

/// The search for the best guesses at one set of secrets that weigh alike.
pub(crate) struct Contest<'a> {
    pub(in super::super) backend: &'a Backend,
    pub(in super::super) processor: Processor,
    pub(in super::super) words: &'a Words,
    pub(in super::super) shelves: &'a Shelves,
    pub(in super::super) set: &'a [Id],
    pub(in super::super) control: &'a Control<'a>,
}

impl Contest<'_> {
    /// How many guesses a bag has on average. With few, most lanes of a vector are empty.
    pub fn guesses_in_a_bag(&self) -> usize {
        self.words.count() / self.shelves.bags.len()
    }

    /// Gives `take` the `top` best of `guesses`, or of all guesses, that tell something. If it is
    /// stopped, they are the best of those that it has tried.
    pub fn run(
        &self,
        cost: Cost,
        guesses: Option<&Mask>,
        top: usize,
        take: &mut dyn FnMut(Rank),
    ) -> Result<(), Stopped> {
        let leaders = Leaders { cost, top, ranks: Mutex::default() };
        let outcome = self.fill(&leaders, guesses);
        lock(&leaders.ranks).iter().copied().for_each(take);
        outcome
    }

    fn fill(&self, leaders: &Leaders, guesses: Option<&Mask>) -> Result<(), Stopped> {
        let Self { backend, processor, words, shelves, set, control } = *self;
        let Some(mark) = self.first_mark(leaders, guesses.unwrap_or(backend.all()))? else {
            return Ok(());
        };
        let prices = Prices::new(leaders.cost, mark.0, set.len(), words.length(), control)?;
        let mut secrets = Vec::from_iter(set.iter().map(|&id| (shelves.shelf_of[id as usize], id)));
        secrets.sort_unstable();
        let spell = |&(_, id): &(u32, Id)| {
            std::array::from_fn(|place| words.get(id).get(place).copied().unwrap_or(0))
        };
        let round = Round {
            contest: self,
            leaders,
            guesses,
            prices,
            bags: secrets.iter().map(|&(shelf, _)| shelves.bags[shelf as usize]).collect(),
            spellings: secrets.iter().map(spell).collect(),
            secrets,
        };
        let entries = processor.widen(
            #[inline(always)]
            || round.entries(mark),
        )?;
        let pairs = set.len() as u64 * self.guesses_in_a_bag() as u64;
        let turns = entries.chunks(PAIRS_IN_A_TURN.div_ceil(pairs) as usize);
        control.map(turns, |entries| processor.run(Turn { round: &round, entries }))?;
        Ok(())
    }

    /// Costs guesses until there are enough leaders. `None` if that takes all of them.
    fn first_mark(&self, leaders: &Leaders, guesses: &Mask) -> Result<Option<Rank>, Stopped> {
        let mut splitter = self.backend.splitter(self.set);
        let candidates =
            Vec::from_iter(self.set.iter().copied().filter(|&id| guesses.contains(id)));
        for &guess in candidates.iter().step_by(candidates.len() / SAMPLE + 1) {
            self.control.check(self.set.len())?;
            leaders.enter(&mut splitter, guess);
        }
        let mut rest = guesses.iter();
        while leaders.mark().is_none()
            && let Some(guess) = rest.next()
        {
            self.control.check(self.set.len())?;
            leaders.enter(&mut splitter, guess);
        }
        Ok(leaders.mark())
    }
}

/// The best guesses so far. Threads enter them in any order, with the same outcome.
struct Leaders {
    cost: Cost,
    top: usize,
    ranks: Mutex<BTreeSet<Rank>>,
}

impl Leaders {
    /// The rank to beat, once there are enough leaders.
    fn mark(&self) -> Option<Rank> {
        let ranks = lock(&self.ranks);
        ranks.last().copied().filter(|_| ranks.len() == self.top)
    }

    fn enter(&self, splitter: &mut Splitter, guess: Id) {
        splitter.split(guess);
        let (sizes, is_hit) = (splitter.sizes(), splitter.is_hit());
        if is_hit || sizes.len() > 1 {
            let sizes = sizes.iter().map(|&size| size.into()).chain(is_hit.then_some(1));
            let rank = (self.cost.of(sizes), !is_hit, guess);
            let mut ranks = lock(&self.ranks);
            ranks.insert(rank);
            if ranks.len() > self.top {
                ranks.pop_last();
            }
        }
    }
}

/// A bag that may hold a winner.
struct Entry {
    /// The least price of its guesses.
    floor: u32,
    shelf: u32,
    /// The sizes of its classes.
    sizes: [u32; CLASSES],
}

/// What all threads know of a contest.
struct Round<'a> {
    contest: &'a Contest<'a>,
    leaders: &'a Leaders,
    guesses: Option<&'a Mask>,
    prices: Prices,
    /// Each secret after its shelf, in rising order; and in the same order, its bag and its symbols.
    secrets: Vec<(u32, Id)>,
    bags: Vec<Bag>,
    spellings: Vec<[u8; LONGEST]>,
}

impl Round<'_> {
    /// The bags whose classes allow a guess to beat `mark`, the lowest floor first.
    #[inline(always)]
    fn entries(&self, mark: Rank) -> Result<Vec<Entry>, Stopped> {
        let bags = &self.contest.shelves.bags;
        let mut sizes = vec![[0; CLASSES]; bags.len()];
        for alike in self.bags.chunk_by(Bag::eq) {
            self.contest.control.check(bags.len())?;
            for (sizes, bag) in sizes.iter_mut().zip(bags) {
                sizes[bag.matches(alike[0])] += alike.len() as u32;
            }
        }
        let mut order = Vec::new();
        for (shelf, sizes) in (0..).zip(&sizes) {
            let floor = self.prices.floor(sizes);
            if self.may_beat(mark, shelf, floor) {
                order.push(u64::from(floor) << 32 | u64::from(shelf));
            }
        }
        order.sort_unstable();
        let entry = |key: u64| {
            let shelf = key as u32;
            Entry { floor: (key >> 32) as u32, shelf, sizes: sizes[shelf as usize] }
        };
        Ok(order.into_iter().map(entry).collect())
    }

    /// Whether a guess on this shelf may beat `mark`, if none has a price below `floor`.
    #[inline(always)]
    fn may_beat(&self, mark: Rank, shelf: u32, floor: u32) -> bool {
        if floor >= self.prices.reaching(mark.0 + 1) {
            return false;
        }
        let first = || self.contest.shelves.shelves[shelf as usize].guesses[0];
        floor < self.prices.reaching(mark.0)
            || (mark.0, true, first()) < mark
            || self.candidates(shelf, 0).next().is_some_and(|id| (mark.0, false, id) < mark)
    }

    /// The candidates on a shelf, from the guess `first` on.
    #[inline(always)]
    fn candidates(&self, shelf: u32, first: Id) -> impl Iterator<Item = Id> {
        let later = &self.secrets[self.secrets.partition_point(|&own| own < (shelf, first))..];
        later.iter().take_while(move |own| own.0 == shelf).map(|own| own.1)
    }

    /// The limits for a vector of a shelf's guesses.
    #[inline(always)]
    fn limits<V: Vector>(&self, mark: Rank, shelf: u32, guesses: &[Id]) -> Limits<V> {
        let mut ties = first_lanes(guesses.partition_point(|&id| (mark.0, true, id) < mark));
        for id in self.candidates(shelf, guesses[0]).take_while(|&id| (mark.0, false, id) < mark) {
            let Ok(lane) = guesses.binary_search(&id) else { break };
            ties[lane / 64] |= 1 << (lane % 64);
        }
        Limits {
            ties: V::load(&ties),
            of_ties: self.prices.reaching(mark.0 + 1),
            of_others: self.prices.reaching(mark.0),
        }
    }

    /// The lanes of those of `guesses` that take part.
    #[inline(always)]
    fn open(&self, guesses: &[Id]) -> Lanes {
        let Some(mask) = self.guesses else { return first_lanes(guesses.len()) };
        let mut open = [0; _];
        for (word, guesses) in open.iter_mut().zip(guesses.chunks(64)) {
            *word = guesses.iter().rfold(0, |word, &id| word << 1 | u64::from(mask.contains(id)));
        }
        open
    }

    /// Fills `members` with the secrets that give a shelf's bag so many matches.
    #[inline(always)]
    fn gather(&self, entry: &Entry, matches: usize, members: &mut Vec<Member>) {
        let (shelves, shelf) = (self.contest.shelves, entry.shelf as usize);
        let (bag, offsets) = (shelves.bags[shelf], shelves.shelves[shelf].offsets());
        members.resize(entry.sizes[matches] as usize + 1, [0; _]);
        let mut count = 0;
        for (own, &spelling) in self.bags.iter().zip(&self.spellings) {
            members[count] = spelling;
            count += usize::from(own.matches(bag) == matches);
        }
        members.pop();
        for symbol in members.as_flattened_mut() {
            *symbol = offsets[usize::from(*symbol)];
        }
    }
}

/// A bit for each guess of a vector.
type Lanes = [u64; BLOCK_WORDS];

#[inline(always)]
fn first_lanes(count: usize) -> Lanes {
    std::array::from_fn(|word| !u64::MAX.unbounded_shl(count.saturating_sub(64 * word) as u32))
}

/// One thread's work on some bags.
struct Turn<'a> {
    round: &'a Round<'a>,
    entries: &'a [Entry],
}

impl Kernel for Turn<'_> {
    type Output = Result<(), Stopped>;

    #[inline(always)]
    fn run<V: Vector>(self) -> Self::Output {
        let Self { round, entries } = self;
        let Contest { backend, shelves, set, control, .. } = *round.contest;
        let newest = || round.leaders.mark().expect("there are enough leaders");
        let (mut splitter, mut sieve) = (backend.splitter(set), Sieve::<V>::new());
        let (mut classes, mut mark) = (Classes::default(), newest());
        for entry in entries {
            if !round.may_beat(mark, entry.shelf, entry.floor) {
                continue;
            }
            classes.begin(entry);
            let guesses = &shelves.shelves[entry.shelf as usize].guesses;
            for (at, guesses) in (0..).step_by(V::WORDS).zip(guesses.chunks(64 * V::WORDS)) {
                control.check(set.len())?;
                let (mut open, mut sieved_at) = (round.open(guesses), None);
                while let Some(word) = open.iter().position(|&word| word != 0) {
                    let count: u32 = open.iter().map(|word| word.count_ones()).sum();
                    if count > FEW && sieved_at != Some(mark) {
                        let limits = round.limits(mark, entry.shelf, guesses);
                        let live = V::load(&open);
                        classes.sieve(round, entry, at, &mut sieve, limits, live).store(&mut open);
                        sieved_at = Some(mark);
                        continue;
                    }
                    control.check(set.len())?;
                    let guess = guesses[64 * word + open[word].trailing_zeros() as usize];
                    open[word] &= open[word] - 1;
                    round.leaders.enter(&mut splitter, guess);
                    mark = newest();
                }
            }
        }
        Ok(())
    }
}

/// The classes of one bag. Each is gathered when it is first needed.
#[derive(Default)]
struct Classes {
    members: [Vec<Member>; CLASSES],
    /// The matches of each class, from the largest class down.
    order: [usize; CLASSES],
}

impl Classes {
    #[inline(always)]
    fn begin(&mut self, entry: &Entry) {
        let keys: [u64; CLASSES] =
            std::array::from_fn(|own| u64::from(entry.sizes[own]) << 4 | own as u64);
        for matches in 0..CLASSES {
            self.members[matches].clear();
            self.order[keys.iter().filter(|&&key| key > keys[matches]).count()] = matches;
        }
    }

    /// Those of the `live` guesses, from word `at` of the shelf on, that may be below their limits.
    #[inline(always)]
    fn sieve<V: Vector>(
        &mut self,
        round: &Round,
        entry: &Entry,
        at: usize,
        sieve: &mut Sieve<V>,
        mut limits: Limits<V>,
        mut live: V,
    ) -> V {
        let (Contest { shelves, words, .. }, prices) = (round.contest, &round.prices);
        if entry.floor >= limits.of_others {
            live = live & limits.ties & V::splat(entry.floor < limits.of_ties);
            limits.of_others = limits.of_ties;
        }
        let block = shelves.shelves[entry.shelf as usize].first_block + at / BLOCK_WORDS;
        let lanes = shelves.blocks[block].0[at % BLOCK_WORDS..].first_chunk();
        let lanes = lanes.expect("a block has room for the reach of each of its vectors");
        // In a sum, the classes that are still to come take their floors off the limits.
        let mut rest = if prices.is_sum { entry.floor } else { 0 };
        sieve.begin(prices);
        for matches in self.order {
            let size = entry.sizes[matches];
            if !live.any() || size < if prices.is_sum { 2 } else { limits.of_others } {
                break;
            }
            if prices.is_sum {
                rest -= prices.floors[size as usize][matches];
            }
            let members = &mut self.members[matches];
            if members.is_empty() {
                round.gather(entry, matches, members);
            }
            let class = Class { members, matches, length: words.length(), lanes };
            let left = |limit: u32| limit.saturating_sub(rest);
            let own = Limits {
                of_ties: left(limits.of_ties),
                of_others: left(limits.of_others),
                ..limits
            };
            live = sieve.pass(class, prices, own, live);
        }
        live
    }
}
