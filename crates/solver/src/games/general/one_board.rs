//! One secret, with guesses that cost, replies that are uncertain, or both.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use numball_core::Reply;
use rustc_hash::FxHashMap;

use super::advice::{Gauge, Set};
use super::basis::Basis;
use super::choice::Choice;
use super::kind::{Branches, Kind, Outcome, Shortlist, View};
use super::span::Span;
use super::tools::Tools;
use crate::engine::{Branch, Cost, Digest, Id, Stopped};
use crate::error::Error;
use crate::question::Strategy;

pub(super) struct OneBoard<'a>(pub Basis<'a>);

impl OneBoard<'_> {
    pub fn guesses(&self, at: &Branch) -> Vec<Id> {
        self.0.game().guesses(at.position()).iter().collect()
    }

    /// Each set that the setter can leave, with the numbers of the replies that leave it.
    fn overlapping(&self, choice: &Choice, at: &Branch, guess: Id) -> Vec<(Vec<u32>, Branch)> {
        let mut splitter = self.0.game().backend.splitter(&at.set);
        let mut left = FxHashMap::<u32, Vec<Id>>::default();
        splitter.split(guess);
        for part in splitter.parts() {
            let score = self.0.instance.reply(part[0], guess);
            choice.each(score, &mut |reply| left.entry(reply).or_default().extend(part));
        }
        let mut sets = BTreeMap::<_, Vec<_>>::new();
        for (reply, mut set) in left {
            set.sort_unstable();
            sets.entry(set).or_default().push(reply);
        }
        let branch = |(set, replies)| (replies, Branch { set, depth: 0, allowed: None });
        sets.into_iter().map(branch).collect()
    }

    /// The guesses that leave no more than the guesses after them can finish, the most even first.
    fn fitting(&self, at: &Branch, most: u32, tools: &mut Tools) -> Result<Vec<Id>, Stopped> {
        let (size, mut orbits) = (at.set.len(), tools.orbits(&self.view(at)));
        let room = self.0.counting.finished(most.saturating_sub(1)).min(size - 1);
        let (mut gauge, mut ranks) = (Gauge::new(self.0, &at.set), Vec::new());
        for guess in self.guesses(at) {
            if orbits.as_mut().is_none_or(|orbits| orbits.is_new(guess)) {
                tools.context.control.check(size)?;
                let may_hit = gauge.measure(guess);
                tools.meter.add(size + gauge.left.len());
                let squares = gauge.left.iter().map(|&(size, _)| (size as u64).pow(2)).sum::<u64>();
                let rank = (gauge.largest(), Reverse(may_hit), squares, guess);
                ranks.extend((rank.0 <= room).then_some(rank));
            }
        }
        ranks.sort_unstable();
        Ok(ranks.into_iter().map(|(.., guess)| guess).collect())
    }
}

impl Kind for OneBoard<'_> {
    type State = Branch;

    fn known(&self, at: &Branch) -> Option<Id> {
        self.0.game().is_over(&at.set).then(|| at.set[0])
    }

    fn size(&self, at: &Branch) -> u64 {
        at.set.len() as u64
    }

    fn weight(&self, at: &Branch) -> u64 {
        self.0.game().weights.sum(&at.set)
    }

    fn to_hit<'a>(&self, at: &'a Branch) -> &'a [Id] {
        if self.0.game().must_hit { &at.set } else { &[] }
    }

    fn sets<'a>(&self, at: &'a Branch) -> Vec<Set<'a>> {
        vec![Set { candidates: &at.set, boards: 1 }]
    }

    fn digest(&self, at: &Branch) -> Digest {
        self.0.game().plain_key(at.position())
    }

    fn view<'a>(&self, at: &'a Branch) -> View<'a> {
        let marks = self.0.game().weights.clone();
        View { set: at.set[..].into(), marks, allowed: at.allowed.as_ref() }
    }

    /// The candidates can be guessed one by one, if they are guesses.
    fn longest(&self, at: &Branch) -> Span {
        let (game, size) = (self.0.game(), at.set.len());
        let one_by_one = size - usize::from(!game.must_hit);
        let is_playable = game.backend.playable(&at.set).len() >= one_by_one;
        let high = if is_playable { Span::at_most(one_by_one as Cost) } else { Span::UNKNOWN };
        high.and(Span::at_least(self.0.counting.longest(size).into()))
    }

    fn total(&self, at: &Branch) -> Cost {
        self.weight(at) + self.0.counting.waiting(&at.set, &self.0.game().weights).sum::<Cost>()
    }

    fn look_up_longest(&self, at: &Branch, most: u32, tools: &mut Tools) -> Result<Span, Stopped> {
        if self.0.choice.is_some() {
            return Ok(Span::UNKNOWN);
        }
        tools.longest(&at.set, at.allowed.as_ref(), (self.0.counting.longest(at.set.len()), most))
    }

    fn look_up_total(
        &self,
        at: &Branch,
        left: Option<u32>,
        tools: &mut Tools,
    ) -> Result<Span, Stopped> {
        tools.total(&at.set, at.allowed.as_ref(), left)
    }

    fn shortlist(&self, at: &Branch, most: u32, tools: &mut Tools) -> Result<Shortlist, Stopped> {
        Ok(if !self.to_hit(at).is_empty() && at.set.len() == 1 {
            Shortlist::Only(at.set.clone())
        } else if self.0.choice.is_some() && self.0.costs.are_even() {
            Shortlist::Fitting(self.fitting(at, most, tools)?)
        } else if self.0.game().allows_any_guess() {
            Shortlist::Any
        } else {
            Shortlist::Only(self.guesses(at))
        })
    }

    fn outcomes(&self, at: &Branch, guess: Id) -> Vec<Outcome<Branch>> {
        match self.0.choice {
            None => self.0.game().branches(at.position(), guess),
            Some(choice) => {
                self.overlapping(choice, at, guess).into_iter().map(|own| own.1).collect()
            }
        }
        .into_iter()
        .map(Outcome::once)
        .collect()
    }

    fn branches(&self, at: &Branch, guess: Id) -> Result<Branches<Branch>, Error> {
        let Some(choice) = self.0.choice else {
            let named = |own: Branch| (vec![self.0.instance.reply(own.set[0], guess)], own);
            return Ok(self
                .0
                .game()
                .branches(at.position(), guess)
                .into_iter()
                .map(named)
                .collect());
        };
        let replies = |numbers: Vec<u32>| -> Vec<Reply> {
            numbers.into_iter().map(|number| choice.reply(number)).collect()
        };
        let sets = self.overlapping(choice, at, guess).into_iter();
        Ok(sets.map(|(numbers, set)| (replies(numbers), set)).collect())
    }

    fn choose(&self, strategy: Strategy, at: &Branch) -> Result<Id, Error> {
        self.0.choose(strategy, &self.sets(at), &self.guesses(at))
    }

    fn hasty_guess(&self, at: &Branch) -> Result<Id, Error> {
        self.0.hasty_guess(&at.set)
    }
}
