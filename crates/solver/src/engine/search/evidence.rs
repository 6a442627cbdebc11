//! Why a bound holds, in terms that a checker can follow.
//!
//! The checker works out for itself the counting bound of each part, and what the part's own
//! candidates add to it. Those are at least what [`Search::open_parts`] finds. Whatever more a guess
//! needs to be refuted must come from a lemma about a part.

use std::cmp::Reverse;
use std::sync::atomic::{AtomicI64, Ordering::Relaxed};

use super::context::Search;
use super::one_ply::OnePly;
use super::parts::Parts;
use super::state::Sum;
use crate::engine::control::Stopped;
use crate::engine::game::{Branch, Position};
use crate::engine::partition::{Id, Mask};
use crate::engine::prices::Cost;
use crate::engine::symmetry::{Orbits, Renaming};
use crate::engine::technique::Technique;

/// For a smaller set, the checker tries symmetric guesses sooner than it confirms a symmetry.
const SYMMETRIES_FROM: usize = 200;

/// A bound for one part of a guess, which a further lemma must prove.
pub(crate) struct Need {
    pub guess: Id,
    pub part: Branch,
    /// Whether it has only some of the part's candidates.
    pub is_subset: bool,
    pub bound: Cost,
}

impl Need {
    /// About the memory that it takes, with its key and renaming and its share of their lists.
    pub fn bytes(&self) -> i64 {
        let allowed = self.part.allowed.as_ref().map_or(0, |mask| size_of_val(mask.words()));
        (size_of_val(&self.part.set[..]) + allowed + 384) as i64
    }
}

/// What a checker must be told about one position.
#[derive(Default)]
pub(crate) struct Evidence {
    pub needs: Vec<Need>,
    /// Of each orbit under these, only one guess has its needs listed.
    pub symmetries: Vec<Renaming>,
}

impl Search<'_> {
    /// The evidence that no tree costs less than `limit`, or `None` if one does. The game began
    /// with `opening`, which may not be over yet. The needs take their bytes from `room`, and it
    /// stops when there are none left.
    pub fn evidence(
        &mut self,
        at: Position,
        opening: &[Id],
        limit: Cost,
        room: &AtomicI64,
    ) -> Result<Option<Evidence>, Stopped> {
        let mut evidence = Evidence::default();
        if self.counted(at) >= limit {
            return Ok(Some(evidence));
        }
        if self.game.due(at, opening).is_some() {
            let needs = self.needs_of_opening(at, &opening[at.depth as usize..], limit)?;
            return Ok(needs.map(|needs| Evidence { needs, ..evidence }));
        }
        if at.set.len() == 1 {
            return Ok(None);
        }
        let OnePly::Open(bounds) = self.one_ply(at, None, limit, None)? else {
            return Ok(Some(evidence));
        };
        let (mut open, mut parts) = (bounds.open, self.parts(at, bounds.frame.branching));
        if self.keeps_hard_sets(at) {
            self.memo.hard_sets.each_within(at.set, |hard, splitting| {
                evidence.needs.extend(leaving_whole(at, limit, hard, splitting, &mut open));
            });
        }
        let orbits = self.uses(Technique::Orbits).then(|| self.game.orbits(at)).flatten();
        let (mut orbits, mut has_twins) = (orbits.map(Orbits::by_renamings_alone), false);
        while let Some(guess) = open.next_from(0) {
            self.control.check(at.set.len())?;
            if orbits.as_mut().is_none_or(|orbits| orbits.is_new(guess)) {
                let Some(needs) = self.needs(&mut parts, guess, limit)? else { return Ok(None) };
                let needs = self.spread(&parts, limit, &mut open)?.map_or(needs, |one| vec![one]);
                let bytes = needs.iter().map(Need::bytes).sum();
                if bytes > 0 && room.fetch_sub(bytes, Relaxed) < bytes {
                    return Err(Stopped);
                }
                evidence.needs.extend(needs);
            } else {
                has_twins = true;
            }
            open.remove(guess);
        }
        let pays = has_twins && (!evidence.needs.is_empty() || at.set.len() >= SYMMETRIES_FROM);
        evidence.symmetries = orbits.filter(|_| pays).map_or_else(Vec::new, |own| own.renamings());
        Ok(Some(evidence))
    }

    /// The fewest bounds that refute a guess, or `None` if it costs less than `limit`.
    fn needs(
        &mut self,
        parts: &mut Parts,
        guess: Id,
        limit: Cost,
    ) -> Result<Option<Vec<Need>>, Stopped> {
        let Parts { at, branching, price, ref mut way, ref mut hard } = *parts;
        let mut sum = Sum::new(price, limit);
        hard.clear();
        let Ok(mut parts) = self.open_parts(at, branching, way, guess, &mut sum) else {
            return Ok(Some(Vec::new()));
        };
        let is_open = sum.raise_all(&mut parts, |part, _| {
            if self.uses_candidate_ply() && self.game.backend.has_subsets(part.at.set) {
                self.candidates_alone(part, branching);
            }
            Ok(())
        })?;
        if !is_open {
            return Ok(Some(Vec::new()));
        }
        let (mut lack, plain) =
            (limit - sum.cost, Vec::from_iter(parts.iter().map(|own| own.bound)));
        let mut allowed = Vec::new();
        self.narrow_guesses(at, guess, &mut parts, &mut allowed);
        if self.raise_parts(&mut parts, branching, &mut sum, hard)?.is_none() {
            return Ok(None);
        }
        let gains = parts
            .iter()
            .zip(plain)
            .map(|(own, plain)| (own.at, plain.cost(), own.bound.cost() - plain.cost()));
        let mut gains = Vec::from_iter(gains);
        gains.sort_by_cached_key(|&(_, _, gain)| Reverse(gain));
        let need = |(part, plain, gain): (Position, Cost, Cost)| {
            let asked = gain.min(lack);
            lack -= asked;
            (asked > 0).then(|| Need {
                guess,
                part: part.to_branch(),
                is_subset: false,
                bound: plain + asked,
            })
        };
        Ok(Some(gains.into_iter().map_while(need).collect()))
    }

    /// If the last guess broke the cap by a hard part, one need that refutes all guesses which leave
    /// that part whole. They are no longer open.
    fn spread(
        &mut self,
        parts: &Parts,
        limit: Cost,
        open: &mut Mask,
    ) -> Result<Option<Need>, Stopped> {
        let Parts { at, ref hard, .. } = *parts;
        if hard.is_empty() {
            return Ok(None);
        }
        let (hard, splitting) = match self.keeps_hard_sets(at) {
            true => self.keep_hard_set(hard, at.depth + 1)?,
            false => (hard.clone(), self.split_or_hit(hard, open)?),
        };
        let need = leaving_whole(at, limit, &hard, &splitting, open);
        Ok(need.map(|need| Need { is_subset: self.keeps_hard_sets(at), ..need }))
    }
}

/// Closes the guesses that leave a hard set whole. If there were any, the set needs a lemma. It
/// breaks the cap, so any bound is true of it.
fn leaving_whole(
    at: Position,
    limit: Cost,
    hard: &[Id],
    splitting: &Mask,
    open: &mut Mask,
) -> Option<Need> {
    let mut whole = open.clone();
    whole.combine(splitting, |open, splits| open & !splits);
    open.combine(splitting, |open, splits| open & splits);
    let guess = whole.next_from(0)?;
    let part = Branch { set: hard.to_vec(), depth: at.depth + 1, allowed: None };
    Some(Need { guess, part, is_subset: true, bound: limit })
}
