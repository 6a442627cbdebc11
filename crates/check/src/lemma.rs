//! Confirms one lemma: whichever guess comes next, the cost reaches the lemma's bound.

use std::borrow::Cow;

use crate::Error;
use crate::claim::GuessRule;
use crate::counting::Counting;
use crate::evidence::{Lemma, Use};
use crate::game::{ClaimedGame, Id, Subgame, sorted};
use crate::limits::{Watch, go_on, require};
use crate::question::{Prices, Question, times};
use crate::renaming::Renaming;

/// What all lemmas of one proof share.
pub(crate) struct Context<'a> {
    pub game: &'a ClaimedGame,
    pub question: &'a Question,
    pub prices: &'a Prices,
    pub lemmas: &'a [Lemma],
    pub watch: Watch<'a>,
}

/// A position one guess deeper, and a bound for it that another lemma gives.
type Fact<'a> = (Cow<'a, Subgame>, u64);

impl Context<'_> {
    pub fn confirm(&self, number: usize) -> Result<(), Error> {
        self.confirm_bound(&self.lemmas[number]).map_err(|error| {
            let steps =
                std::iter::successors(self.lemmas[number].after, |own| self.lemmas[own.0].after);
            let mut path = Vec::from_iter(steps.map(|(_, guess, reply)| (guess, reply)));
            path.reverse();
            error.within(&format!("lemma {number}, {}", self.game.spell_path(&path)))
        })
    }

    /// The most bytes that confirming this lemma takes.
    pub fn memory(&self, lemma: &Lemma) -> u128 {
        let renamed = lemma.uses.iter().filter(|own| own.renaming.is_some());
        let size = |used: &Lemma| match self.game.guess_rule {
            GuessRule::Any => used.at.set.len(),
            GuessRule::Consistent | GuessRule::Hard => used.at.set.len() + used.at.allowed.len(),
        };
        let facts: usize = renamed.filter_map(|own| self.lemmas.get(own.lemma)).map(size).sum();
        let images = (lemma.symmetries.len() as u128 + 16) * self.game.words.len() as u128;
        (images + facts as u128 + 8 * lemma.uses.len() as u128) * size_of::<Id>() as u128
    }

    fn confirm_bound(&self, lemma: &Lemma) -> Result<(), Error> {
        let (game, Lemma { at, bound, .. }) = (self.game, lemma);
        go_on(self.watch)?;
        require!(*bound == 0 || !game.is_over(at.set.len()), "the game is over there");
        let due = self.question.opening.get(at.depth).copied();
        let (facts, symmetries) = (self.facts(lemma)?, self.symmetries(lemma)?);
        let mut counting = Counting::new(game, self.prices, at);
        let (mut by_shape, mut failures) = (rustc_hash::FxHashMap::default(), Vec::new());
        let mut is_settled = vec![false; game.words.len()];
        for (index, &guess) in at.allowed.iter().enumerate() {
            let shape = counting.shapes[index];
            // A guess that tells nothing can be left out of a tree, unless the opening calls for it.
            let matters = due.map_or(shape != (false, 1), |due| due == guess);
            if !matters
                || is_settled[guess]
                || *by_shape.entry(shape).or_insert_with(|| counting.by_shape(shape)) >= *bound
                || counting.by_sizes(guess) >= *bound
            {
                continue;
            }
            go_on(self.watch)?;
            let cost = self.after_guess(lemma, guess, &facts, &mut counting);
            if cost < *bound {
                failures.push((guess, cost));
                continue;
            }
            let mut twins = vec![guess];
            while let Some(twin) = twins.pop() {
                if !std::mem::replace(&mut is_settled[twin], true) {
                    twins.extend(symmetries.iter().map(|image| image[twin]));
                }
            }
        }
        match failures.into_iter().find(|&(guess, _)| !is_settled[guess]) {
            None => Ok(()),
            Some((guess, 0)) if self.prices.at(at.depth) == 0 => Err(Error::Refused(format!(
                "for the guess {} the evidence does not show that any game is too long",
                game.spell(guess)
            ))),
            Some((guess, cost)) => Err(Error::Refused(format!(
                "for the guess {} the evidence gives a cost of {cost}, and {bound} is needed",
                game.spell(guess)
            ))),
        }
    }

    /// The guess's price, and the best bound for each part. It stops once that is enough.
    fn after_guess(
        &self,
        lemma: &Lemma,
        guess: Id,
        facts: &[Fact],
        counting: &mut Counting,
    ) -> u64 {
        let (game, at) = (self.game, &lemma.at);
        let parts = game.split(&at.set, guess);
        let mut bounds = Vec::from_iter(parts.iter().map(|(_, part)| counting.of_part(part)));
        // A part costs no less than a subset of it, if the subset may use all the part's guesses.
        for (subset, bound) in facts {
            let reply = game.reply(subset.set[0], guess);
            if subset.set.iter().all(|&secret| game.reply(secret, guess) == reply)
                && let Ok(index) = parts.binary_search_by_key(&reply, |part| part.0)
                && *bound > bounds[index]
                && (game.guess_rule == GuessRule::Any
                    || is_subset(
                        &game.after(at, guess, reply, parts[index].1.clone()).allowed,
                        &subset.allowed,
                    ))
            {
                bounds[index] = *bound;
            }
        }
        let price = times(game.weight(&at.set), self.prices.at(at.depth));
        let sum = |bounds: &[u64]| bounds.iter().copied().fold(price, u64::saturating_add);
        // Large parts gain the most by their candidates, unless a lemma has raised them.
        let mut order = Vec::from_iter(0..parts.len());
        order.sort_by_cached_key(|&index| {
            let part = &parts[index].1;
            (bounds[index] > counting.of_part(part), usize::MAX - part.len())
        });
        for index in order {
            if sum(&bounds) < lemma.bound {
                bounds[index] = bounds[index].max(counting.by_candidates(&parts[index].1));
            }
        }
        sum(&bounds)
    }

    /// What the lemmas that this one uses say of subsets of its candidates.
    fn facts(&self, lemma: &Lemma) -> Result<Vec<Fact<'_>>, Error> {
        let (candidates, depth) = (sorted(lemma.at.set.iter().copied()), lemma.at.depth + 1);
        let fact = |Use { lemma: number, renaming }: &Use| {
            go_on(self.watch)?;
            let used = self.lemmas.get(*number).filter(|used| used.at.depth == depth);
            let missing = || format!("it uses lemma {number}, which is not one guess deeper");
            let Lemma { at, bound, .. } = used.ok_or_else(|| Error::Refused(missing()))?;
            let at = match renaming {
                None => Cow::Borrowed(at),
                Some(renaming) => {
                    require!(depth >= self.question.opening.len(), "it renames a fixed guess");
                    Cow::Owned(renaming.apply(self.game, at)?.0)
                }
            };
            require!(is_subset(&at.set, &candidates), "lemma {number} is about other secrets");
            Ok((at, *bound))
        };
        lemma.uses.iter().map(fact).collect()
    }

    /// For each renaming that keeps the position, what it turns each guess into. The two cost alike.
    fn symmetries(&self, Lemma { at, symmetries, .. }: &Lemma) -> Result<Vec<Vec<Id>>, Error> {
        let is_free = at.depth >= self.question.opening.len();
        require!(symmetries.is_empty() || is_free, "it renames a fixed guess");
        let candidates = sorted(at.set.iter().copied());
        let image = |renaming: &Renaming| {
            go_on(self.watch)?;
            let (renamed, image) = renaming.apply(self.game, at)?;
            let is_kept = is_subset(&renamed.set, &candidates) && renamed.allowed == at.allowed;
            require!(is_kept, "one of its symmetries does not keep the position");
            Ok(image)
        };
        symmetries.iter().map(image).collect()
    }
}

/// `all` is in rising order.
fn is_subset(some: &[Id], all: &[Id]) -> bool {
    some.iter().all(|own| all.binary_search(own).is_ok())
}
