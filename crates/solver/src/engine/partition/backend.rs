//! The questions that the search asks about splits, each sent to the fastest code that can answer.

use super::best::Contest;
use super::by_bags::ByBags;
use super::kernels::{ComparePairs, CountSizes, FlagParts, Grid, MAX_COMPARED, ReplyBits, Scan};
use super::mask::{Id, Mask};
use super::numbers::Numbers;
use super::packed::Packed;
use super::part_counts::PartCounts;
use super::scorer::Scorer;
use super::simd::{BLOCK_WORDS, Processor};
use super::sizes::{Measure, Penalty};
use super::sliced::{LetterKeys, Letters};
use super::splitter::{Splitter, first_to_separate};
use super::subsets::Subsets;
use super::words::Words;
use crate::engine::control::{Control, Stopped};

/// Letters count a set's parts sooner than pairs do from this size on, for each word of a vector.
const COUNTED_BY_LETTERS_FROM: usize = 16;

/// From this size on, they measure the parts sooner than a splitter does.
const MEASURED_BY_LETTERS_FROM: usize = 40;

/// Tells how any guess splits any set of secrets. Sets are in rising order.
///
/// The guesses are numbered from 0. A secret that is a guess has that guess's number, and is hit by
/// it. Other secrets have the numbers after the guesses.
pub(crate) struct Backend {
    processor: Processor,
    scorer: Scorer,
    guesses: usize,
    all: Mask,
    most_parts: usize,
    has_subsets: bool,
}

impl Backend {
    pub fn new(scorer: Scorer, processor: Processor) -> Self {
        let guesses = scorer.guesses();
        let all = Mask::first(guesses);
        Self {
            processor,
            guesses,
            all,
            most_parts: scorer.most_parts(),
            has_subsets: Subsets::suit(&scorer),
            scorer,
        }
    }

    /// How many guesses there are.
    #[inline(always)]
    pub fn guesses(&self) -> usize {
        self.guesses
    }

    /// Every guess.
    pub fn all(&self) -> &Mask {
        &self.all
    }

    /// Just these guesses.
    pub fn mask(&self, guesses: impl IntoIterator<Item = Id>) -> Mask {
        Mask::of(self.guesses, guesses)
    }

    /// The secrets of a set that are guesses too.
    #[inline(always)]
    pub fn playable<'a>(&self, set: &'a [Id]) -> &'a [Id] {
        match set.last() {
            Some(&last) if (last as usize) < self.guesses => set,
            _ => &set[..set.partition_point(|&secret| (secret as usize) < self.guesses)],
        }
    }

    /// Whether the game has so many guesses, with so many orders of a bag, that a
    /// [`contest`](Self::contest) may pay.
    pub fn suits_contests(&self) -> bool {
        let Scorer::Sliced(sliced) = &self.scorer else { return false };
        sliced.words.length() >= 5 && self.guesses >= 10_000
    }

    /// Whether the fastest kernels suit this game.
    pub fn is_fast(&self) -> bool {
        self.scorer.has_grid()
    }

    /// How many blocks of 512 the guesses fill.
    pub fn blocks(&self) -> usize {
        self.all.0.len() / BLOCK_WORDS
    }

    /// No guess makes more parts than this, the hit included.
    #[inline(always)]
    pub fn most_parts(&self) -> usize {
        self.most_parts
    }

    /// Whether it pays to look for a guess that separates so many secrets. For thousands, which
    /// tiles would allow, the look would take long and find nothing.
    #[inline]
    pub fn may_separate(&self, secrets: usize) -> bool {
        secrets <= self.most_parts.min(128)
    }

    /// A zero for each guess, with room for numbers up to `greatest`.
    pub fn numbers(&self, greatest: u64) -> Numbers {
        Numbers::zeros(self.processor, self.all.0.len(), greatest)
    }

    /// Whether a table confirms that `image`, which gives a number for each number and is its own
    /// inverse, turns guesses into guesses and splits into splits. `secrets` are all of the table's.
    pub fn is_kept_by(&self, image: &[Id], secrets: &[Id], control: &Control) -> bool {
        let Scorer::Table(table) = &self.scorer else { return false };
        secrets.iter().all(|&secret| secrets.binary_search(&image[secret as usize]).is_ok())
            && image[..self.guesses].iter().all(|&guess| (guess as usize) < self.guesses)
            && table.splits_alike(image, secrets, control)
    }

    /// Prepares to split `set` by one guess after another.
    pub fn splitter<'a>(&'a self, set: &'a [Id]) -> Splitter<'a> {
        Splitter::new(&self.scorer, self.processor, set)
    }

    /// Whether [`subsets`](Self::subsets) takes this set.
    #[inline]
    pub fn has_subsets(&self, set: &[Id]) -> bool {
        self.has_subsets
            && set.len() <= Subsets::MAX_SECRETS
            && self.playable(set).len() == set.len()
    }

    /// A faster way to split a small set, and to count the parts of its subsets.
    pub fn subsets<'a>(&'a self, set: &'a [Id]) -> Option<Subsets<'a>> {
        self.has_subsets(set).then(|| Subsets::new(&self.scorer, self.processor, set))
    }

    /// A way to ask about all guesses at `set` that looks at few of them. `None` if the guesses have
    /// no bags.
    pub fn by_bags<'a>(&'a self, set: &'a [Id], control: &'a Control<'a>) -> Option<ByBags<'a>> {
        let Scorer::Sliced(sliced) = &self.scorer else { return None };
        let (bags, sums) = sliced.bags()?;
        Some(ByBags { bags, sums, processor: self.processor, set, control, blocks: 0 })
    }

    /// Whether guesses can be [packed](Self::pack).
    pub fn packs(&self) -> bool {
        matches!(&self.scorer, Scorer::Sliced(sliced) if Packed::suits(sliced))
    }

    /// A way to ask about just these guesses.
    pub fn pack(&self, guesses: &[Id]) -> Packed<'_> {
        let Scorer::Sliced(sliced) = &self.scorer else { unreachable!("a table packs nothing") };
        Packed::new(sliced, self.processor, guesses)
    }

    /// A way to find the best guesses at `set` that splits by few of them. `None` unless the replies
    /// are Mastermind's.
    pub fn contest<'a>(
        &'a self,
        set: &'a [Id],
        control: &'a Control<'a>,
    ) -> Result<Option<Contest<'a>>, Stopped> {
        let Scorer::Sliced(sliced) = &self.scorer else { return Ok(None) };
        let (processor, words) = (self.processor, &*sliced.words);
        let contest = |shelves| Contest { backend: self, processor, words, shelves, set, control };
        Ok(sliced.shelves(control)?.map(contest))
    }

    /// The first of `guesses` that separates `set`: each secret gets a reply of its own.
    pub fn first_to_separate(&self, set: &[Id], guesses: &[Id]) -> Option<Id> {
        first_to_separate(&self.scorer, self.processor, set, guesses)
    }

    /// Counts the parts that each of `guesses` makes of `set`. With `until_separated`, it stops at
    /// a guess that is no candidate and separates the set.
    pub fn count_parts(
        &self,
        set: &[Id],
        guesses: &Mask,
        until_separated: bool,
        control: &Control,
    ) -> Result<PartCounts, Stopped> {
        let parts = self.numbers(set.len().min(self.scorer.key_range()) as u64);
        let enough = (until_separated && self.may_separate(set.len())).then_some(set.len());
        let mut counts = PartCounts::new(parts, Mask::none(self.guesses), enough);
        let scan = Scan { set, guesses, control };
        match &self.scorer {
            Scorer::Sliced(own) => self.fill_counts(own.grid(), own.bits(), scan, &mut counts)?,
            Scorer::Table(own) => self.fill_counts(own.grid(), own.bits(), scan, &mut counts)?,
        }
        Ok(counts)
    }

    fn fill_counts(
        &self,
        grid: Option<impl Grid>,
        replies: impl ReplyBits,
        scan: Scan,
        counts: &mut PartCounts,
    ) -> Result<(), Stopped> {
        let Scan { set, guesses, control } = scan;
        if let Some(grid) = grid {
            return grid.with_shape(FlagParts { processor: self.processor, grid, scan, counts });
        }
        let size = COUNTED_BY_LETTERS_FROM * self.processor.words();
        if let Some((letters, words)) = self.letters(scan, size) {
            return self.processor.widen(
                #[inline(always)]
                || LetterKeys::new(letters, words, scan).count_parts(counts),
            );
        }
        // A block of pairs costs about as much as splitting by this many guesses.
        let break_even = 4 + set.len() / 2;
        if set.len() <= MAX_COMPARED && guesses.count() > guesses.blocks() * break_even {
            return self.processor.run(ComparePairs { replies, scan, counts });
        }
        let mut splitter = self.splitter(set);
        for guess in guesses.iter() {
            control.check(set.len())?;
            if counts.record_one(guess, splitter.split(guess).len(), splitter.is_hit()) {
                break;
            }
        }
        Ok(())
    }

    /// The letters of the guesses, if they suit this scan and its set has at least this size.
    fn letters(&self, scan: Scan, size: usize) -> Option<(&Letters, &Words)> {
        let Scorer::Sliced(sliced) = &self.scorer else { return None };
        // Each guess takes a look at every reply, which a set must be large enough to outweigh.
        let letters =
            (scan.set.len() >= size.max(self.most_parts / 8)).then(|| sliced.letters())??;
        letters.suit(scan).then_some((letters, &sliced.words))
    }

    /// For each of the guesses, the size of its largest part other than the hit.
    pub fn largest(
        &self,
        set: &[Id],
        guesses: &Mask,
        control: &Control,
    ) -> Result<Numbers, Stopped> {
        let mut largest = self.numbers(set.len() as u64);
        self.measure(Scan { set, guesses, control }, Measure::Largest(&mut largest))?;
        Ok(largest)
    }

    /// Adds each guess's penalty to `sums`, and returns the guesses that keep its ceiling.
    pub fn charge(
        &self,
        set: &[Id],
        guesses: &Mask,
        penalty: &Penalty,
        sums: &mut Numbers,
        control: &Control,
    ) -> Result<Mask, Stopped> {
        self.measure(Scan { set, guesses, control }, Measure::Penalty(penalty, sums))
    }

    fn measure(&self, scan: Scan, measure: Measure) -> Result<Mask, Stopped> {
        match &self.scorer {
            Scorer::Sliced(sliced) => self.measure_on(sliced.grid(), scan, measure),
            Scorer::Table(table) => self.measure_on(table.grid(), scan, measure),
        }
    }

    fn measure_on(
        &self,
        grid: Option<impl Grid>,
        scan: Scan,
        mut measure: Measure,
    ) -> Result<Mask, Stopped> {
        let mut admitted = Mask::none(self.guesses);
        if let Some(grid) = grid {
            self.processor.run(CountSizes { grid, scan, measure, admitted: &mut admitted })?;
            return Ok(admitted);
        }
        if let Some((letters, words)) = self.letters(scan, MEASURED_BY_LETTERS_FROM) {
            self.processor.widen(
                #[inline(always)]
                || LetterKeys::new(letters, words, scan).measure(measure, &mut admitted),
            )?;
            return Ok(admitted);
        }
        let mut splitter = self.splitter(scan.set);
        for guess in scan.guesses.iter() {
            scan.control.check(scan.set.len())?;
            splitter.split(guess);
            if measure.take_one(guess, splitter.sizes(), splitter.is_hit()) {
                admitted.insert(guess);
            }
        }
        Ok(admitted)
    }
}
