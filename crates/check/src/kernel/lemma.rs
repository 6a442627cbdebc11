//! Confirms one lemma: whichever guess comes next, the cost reaches the lemma's bound.

use std::borrow::Cow;

use rustc_hash::{FxHashMap as HashMap, FxHashSet as HashSet};

use super::bits::{BLOCK, FEW};
use super::counting::{Counting, MOST_AMONG};
use super::game::{Allowed, Game, Id, Position, Reply};
use super::prices::Prices;
use super::renaming::Renaming;
use super::{Fault, ensure};

/// The statement that no tree for a position costs less than a bound, and the evidence for it.
pub(crate) struct Lemma {
    pub at: Position,
    pub bound: u64,
    pub symmetries: Box<[Renaming]>,
    pub uses: Vec<Use>,
    /// A hint that the position is likely to be a subset of a part, and no whole one.
    pub is_subset: bool,
}

/// A lemma that helps to confirm another, perhaps after a renaming.
pub(crate) struct Use {
    pub lemma: usize,
    pub renaming: Option<Box<Renaming>>,
}

/// Lemmas under one set of prices. Each leans only on deeper ones, so all are true once each is
/// confirmed, in any order.
pub(crate) struct Proof<'a> {
    pub game: &'a Game,
    pub prices: &'a Prices,
    /// The guesses that every game must begin with.
    pub opening: &'a [Id],
    pub lemmas: &'a [Lemma],
    /// Is asked often whether to go on.
    pub goes_on: &'a dyn Fn() -> bool,
}

/// A position one guess deeper, and a bound for it that another lemma gives.
type Fact<'a> = (Cow<'a, Position>, u64);

/// The facts of one lemma, with the means to try the likely ones first.
struct Facts<'a> {
    all: Vec<Fact<'a>>,
    by_key: HashMap<(usize, usize), usize>,
    /// Those with the hint [`Lemma::is_subset`].
    loose: Vec<usize>,
}

/// The candidates that give one reply to a guess, and the best bound for them so far.
struct Part<'a> {
    reply: Reply,
    set: &'a [Id],
    bound: u64,
    /// The higher, the sooner its candidates are tried. It is 0 once they have been.
    promise: usize,
}

impl Lemma {
    /// The most bytes that confirming it takes, as one of these lemmas.
    pub fn memory(&self, game: &Game, lemmas: &[Self]) -> u128 {
        let renamed = self.uses.iter().filter(|own| own.renaming.is_some());
        let renamed = renamed.filter_map(|own| lemmas.get(own.lemma));
        let facts: u128 = renamed.map(|used| 2 * used.at.bytes(game) as u128).sum();
        let among = FEW / 8 * (self.at.set.len().min(MOST_AMONG) + BLOCK).pow(2);
        let codes = (256 + 8 * self.symmetries.len() as u128) * game.rows.len() as u128;
        let lists = 128 * game.replies + 128 * BLOCK + among;
        facts + codes + (self.uses.len() * 4 * size_of::<Fact>() + lists) as u128
    }
}

impl Proof<'_> {
    pub fn confirm(&self, lemma: &Lemma) -> Result<(), Fault> {
        let (game, Lemma { at, bound, symmetries, .. }) = (self.game, lemma);
        ensure((self.goes_on)(), Fault::Stopped)?;
        ensure(*bound == 0 || !game.is_over(at.set.len()), Fault::Over)?;
        let facts = if lemma.uses.is_empty() && symmetries.is_empty() {
            Vec::new()
        } else {
            self.facts(lemma)?
        };
        let mut counting = Counting::new(game, self.prices, at);
        let open = match self.opening.get(at.depth) {
            // If the guess that is due is not allowed, there is no tree, and any bound holds.
            Some(due) => Vec::from_iter(at.allowed.iter().copied().filter(|guess| guess == due)),
            None => counting.open_guesses(*bound, self.goes_on).ok_or(Fault::Stopped)?,
        };
        if open.is_empty() {
            return Ok(());
        }
        counting.prepare(open.len());
        let loose = (0..facts.len()).filter(|&own| self.lemmas[lemma.uses[own].lemma].is_subset);
        let loose = loose.collect();
        self.refute(lemma, open, &Facts::new(facts, loose), &counting)
    }

    /// Confirms the symmetries, and gives what the used lemmas say of subsets of the candidates.
    fn facts(&self, Lemma { at, symmetries, uses, .. }: &Lemma) -> Result<Vec<Fact<'_>>, Fault> {
        let mut is_candidate = vec![false; self.game.rows.len()];
        at.set.iter().for_each(|&secret| is_candidate[secret] = true);
        let is_within = |other: &Position| other.set.iter().all(|&own| is_candidate[own]);
        let fact = |Use { lemma: number, renaming }: &Use| {
            let used = self.lemmas.get(*number).filter(|own| own.at.depth == at.depth + 1);
            let Lemma { at, bound, .. } = used.ok_or(Fault::NotDeeper(*number))?;
            let at = match renaming {
                Some(renaming) => Cow::Owned(self.rename(at, renaming)?),
                None => Cow::Borrowed(at),
            };
            ensure(is_within(&at), Fault::OtherSecrets(*number)).map(|()| (at, *bound))
        };
        let facts = uses.iter().map(fact).collect::<Result<_, _>>()?;
        for symmetry in symmetries {
            let image = self.rename(at, symmetry)?;
            ensure(is_within(&image) && image.allowed == at.allowed, Fault::NoSymmetry)?;
        }
        Ok(facts)
    }

    fn rename(&self, at: &Position, renaming: &Renaming) -> Result<Position, Fault> {
        ensure((self.goes_on)(), Fault::Stopped)?;
        ensure(at.depth >= self.opening.len(), Fault::RenamesOpening)?;
        renaming.apply(self.game, at)
    }

    /// Shows that each open guess costs the lemma's bound, or that one of its twins does.
    fn refute(
        &self,
        lemma: &Lemma,
        open: Vec<Id>,
        facts: &Facts,
        counting: &Counting,
    ) -> Result<(), Fault> {
        let images = lemma.symmetries.iter().map(|own| own.images(self.game));
        let (images, mut settled) = (Vec::from_iter(images), HashSet::default());
        let (mut failures, bound) = (Vec::new(), lemma.bound);
        for guess in open {
            if settled.contains(&guess) {
                continue;
            }
            let cost = self.after_guess(lemma, guess, facts, counting)?;
            if cost < bound {
                failures.push((guess, cost));
            } else if !images.is_empty() {
                let mut twins = vec![guess];
                while let Some(twin) = twins.pop() {
                    twins.extend(
                        images.iter().map(|own| own[twin]).filter(|&own| settled.insert(own)),
                    );
                }
            }
        }
        let failure = failures.into_iter().find(|(guess, _)| !settled.contains(guess));
        failure.map_or(Ok(()), |(guess, cost)| Err(Fault::TooCheap { guess, cost, bound }))
    }

    /// The guess's price, and the best bound for each part. It stops once that is enough.
    fn after_guess(
        &self,
        Lemma { at, bound, .. }: &Lemma,
        guess: Id,
        facts: &Facts,
        counting: &Counting,
    ) -> Result<u64, Fault> {
        let (split, price) = (self.game.split(&at.set, guess), counting.price(&at.set, 0));
        let mut parts = Vec::with_capacity(at.set.len().min(self.game.replies));
        parts.extend(split.parts().map(|(reply, set)| Part {
            reply,
            set,
            bound: counting.of_part(set, 1),
            promise: set.len() + 1,
        }));
        let cost =
            |parts: &[Part]| parts.iter().map(|own| own.bound).fold(price, u64::saturating_add);

        let likely = split.parts().filter_map(|(_, set)| facts.about(set));
        likely
            .chain(facts.about_subsets())
            .for_each(|fact| self.apply(fact, at, guess, &mut parts));
        // Large parts gain the most by their candidates, unless a lemma has raised them.
        while cost(&parts) < *bound
            && let Some(part) =
                parts.iter_mut().filter(|own| own.promise > 0).max_by_key(|own| own.promise)
        {
            ensure((self.goes_on)(), Fault::Stopped)?;
            (part.bound, part.promise) = (part.bound.max(counting.by_candidates(part.set)), 0);
        }
        if cost(&parts) < *bound {
            facts.all.iter().for_each(|fact| self.apply(fact, at, guess, &mut parts));
        }
        Ok(cost(&parts))
    }

    /// A part costs no less than a subset of it, if the subset may use all the part's guesses.
    fn apply(&self, (subset, bound): &Fact, at: &Position, guess: Id, parts: &mut [Part]) {
        let (game, reply) = (self.game, self.game.reply(subset.set[0], guess));
        if subset.set.iter().all(|&secret| game.reply(secret, guess) == reply)
            && let Some(part) = parts.iter_mut().find(|own| own.reply == reply)
            && *bound > part.bound
            && (matches!(game.allowed, Allowed::All)
                || is_subset(
                    &game.after(at, guess, reply, part.set.into()).allowed,
                    &subset.allowed,
                ))
        {
            (part.bound, part.promise) = (*bound, 1);
        }
    }
}

impl<'a> Facts<'a> {
    fn new(all: Vec<Fact<'a>>, loose: Vec<usize>) -> Self {
        let by_key =
            all.iter().enumerate().map(|(index, fact)| (key(&fact.0.set), index)).collect();
        Self { all, by_key, loose }
    }

    /// One that is likely to be about just this set.
    fn about(&self, set: &[Id]) -> Option<&Fact<'a>> {
        self.by_key.get(&key(set)).map(|&index| &self.all[index])
    }

    fn about_subsets(&self) -> impl Iterator<Item = &Fact<'a>> {
        self.loose.iter().map(|&index| &self.all[index])
    }
}

/// The same for the same set in any order, and seldom for two sets.
fn key(set: &[Id]) -> (usize, usize) {
    (set.len(), set.iter().fold(0, |sum, &own| own.wrapping_add(sum)))
}

/// `all` is in rising order.
fn is_subset(some: &[Id], all: &[Id]) -> bool {
    some.iter().all(|own| all.binary_search(own).is_ok())
}
