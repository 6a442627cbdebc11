//! Why no secret fits some clues.

use std::collections::{BTreeMap, HashMap};
use std::convert::Infallible;

use crate::candidates::ClueFilter;
use crate::clue::Clue;
use crate::code::Code;
use crate::feedback::Feedback;
use crate::reply::Reply;
use crate::rules::{Rules, Scope};
use crate::work::{Pace, Stop, Stopped, WorkError};

/// What may be wrong with clues that no secret fits. Clues are known by their index.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnosis {
    /// The clue that ruled out the last candidates.
    pub last_clue: usize,
    /// How many candidates that clue ruled out.
    pub last_candidates: u128,
    /// The clues that could each be the only wrong one: without it, some secret fits.
    pub suspects: Vec<Suspect>,
    /// A smallest set of clues whose removal leaves a secret.
    pub fewest_wrong: Vec<usize>,
    /// A secret that fits all the clues but those.
    pub nearest: Code,
    /// The other ways of scoring under which some secret fits every clue.
    pub scorings: Vec<Scoring>,
    /// The first hundred codes that fit every clue, but are no secrets: guesses, or a played word
    /// that was a hit. If the real secret is one of them, no reply is wrong.
    pub fitting_guesses: Vec<Code>,
}

/// A clue that could be the only wrong one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Suspect {
    /// The clue's index.
    pub clue: usize,
    /// What it could have said, in order, and how many secrets would then be left.
    pub corrections: Vec<(Reply, u64)>,
}

/// Another way of scoring, which the setter may have used by mistake.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Scoring {
    /// The feedback rule.
    pub feedback: Feedback,
    /// Whether strikes were given as balls, and balls as strikes.
    pub swapped: bool,
}

impl Scoring {
    /// Whether this way of scoring answers the clue's guess as the clue says.
    fn explains(self, secret: &Code, clue: &Clue) -> bool {
        let length = secret.symbols().len() as u8;
        match (self.feedback.marks(secret, &clue.guess), clue.reply) {
            (_, Reply::Hit) if *secret == clue.guess => true,
            // If the setter swaps the two, a reply of all balls is read as a hit.
            (Reply::Pegs { strikes, balls }, Reply::Hit) => {
                self.swapped && (strikes, balls) == (0, length)
            }
            (Reply::Pegs { strikes, balls }, said) if self.swapped => {
                said == Reply::Pegs { strikes: balls, balls: strikes }
            }
            (Reply::Count(count), Reply::Count(said)) => count == said && *secret != clue.guess,
            (marks, said) => marks == said,
        }
    }
}

impl Rules {
    /// Explains clues that no secret fits; `None` when some secret does. With several boards, ask
    /// about the clues of [each](Self::on_each_board).
    ///
    /// # Errors
    /// When it is stopped, or the formula fails.
    pub fn diagnose(&self, clues: &[Clue], stop: Stop) -> Result<Option<Diagnosis>, WorkError> {
        let steps = self.steps_on(0, clues, 0, stop, &|_| ())?;
        let Some(last_clue) = steps.iter().position(|&left| left == 0) else { return Ok(None) };
        let pace = &Pace::of(self, stop);
        let (nearest, suspects) = self.nearest(clues, pace)?;
        let mut fewest_wrong = Vec::new();
        for (index, clue) in clues.chunks(1).enumerate() {
            pace.step()?;
            fewest_wrong.extend((!self.fits(&nearest, clue)?).then_some(index));
        }
        let distinct = Vec::from_iter(ClueFilter::new(self, clues, 0, stop).clues().copied());
        let has_secret = |scoring: Scoring| {
            for secret in self.secrets() {
                if pace.find(&distinct, |clue| !scoring.explains(&secret, clue))?.is_none() {
                    return Ok::<_, Stopped>(true);
                }
            }
            Ok(false)
        };
        Ok(Some(Diagnosis {
            last_clue,
            last_candidates: last_clue.checked_sub(1).map_or(self.secret_count(), |at| steps[at]),
            suspects,
            fewest_wrong,
            nearest,
            scorings: self.other_scorings(has_secret)?,
            fitting_guesses: self.fitting_guesses(&distinct, pace)?,
        }))
    }

    /// The codes that fit clues which no secret fits.
    fn fitting_guesses(&self, clues: &[Clue], pace: &Pace) -> Result<Vec<Code>, Stopped> {
        const KEPT: usize = 100;
        /// Going through more guesses would take longer than a hint is worth.
        const MAX_TRIED: u128 = 10_000_000;
        let hit = clues.iter().find(|clue| clue.reply == Reply::Hit).map(|clue| clue.guess);
        let tries_all =
            hit.is_none() && (self.secret_count() + 1..=MAX_TRIED).contains(&self.guess_count());
        let mut fitting = Vec::new();
        for code in hit.into_iter().chain(self.guesses().take_while(|_| tries_all)) {
            // A table has no replies for a secret that it lacks, and a formula may fail on one.
            if fitting.len() == KEPT || self.table().is_some() {
                break;
            }
            let denies = |clue: &&Clue| self.may_give(&code, clue) != Ok(true);
            if pace.find(clues, denies)?.is_none() && !self.is_secret(&code) {
                fitting.push(code);
            }
        }
        Ok(fitting)
    }

    /// The other ways of scoring under which each clue is right for the secret of the same index.
    pub fn scorings_of(&self, secrets: &[Code], clues: &[Clue]) -> Vec<Scoring> {
        let Ok(scorings) = self.other_scorings(|scoring| {
            let mut pairs = secrets.iter().zip(clues);
            Ok::<_, Infallible>(pairs.all(|(secret, clue)| scoring.explains(secret, clue)))
        });
        scorings
    }

    /// The scorings that `fit` and either use another feedback rule or swap strikes and balls. If
    /// there are none, those that do both.
    fn other_scorings<E>(
        &self,
        fit: impl Fn(Scoring) -> Result<bool, E>,
    ) -> Result<Vec<Scoring>, E> {
        let Some(own) = self.built_in_feedback() else { return Ok(Vec::new()) };
        let has_repeats = self.spec().repeats != Some(Scope::None);
        let is_alternative = |&other: &Feedback| match own {
            Feedback::ExactOnly => other == Feedback::SharedOnly,
            Feedback::SharedOnly => other == Feedback::ExactOnly,
            _ => other != own && own.has_pegs() && other.has_pegs() && has_repeats,
        };
        let alternatives = |swapped| {
            Feedback::ALL
                .iter()
                .copied()
                .filter(is_alternative)
                .map(move |feedback| Scoring { feedback, swapped })
        };
        let swap = own.has_pegs().then_some(Scoring { feedback: own, swapped: true });
        let if_fitting = |scoring| fit(scoring).map(|fits| fits.then_some(scoring)).transpose();
        let found: Vec<Scoring> =
            alternatives(false).chain(swap).filter_map(if_fitting).collect::<Result<_, _>>()?;
        if found.is_empty() && own.has_pegs() {
            return alternatives(true).filter_map(if_fitting).collect();
        }
        Ok(found)
    }

    /// The first secret that the fewest clues contradict, and the suspects.
    fn nearest(&self, clues: &[Clue], pace: &Pace) -> Result<(Code, Vec<Suspect>), WorkError> {
        // Most logs have few wrong replies. Under a low cap a secret is given up after a few clues,
        // where it would otherwise be scored against all of them.
        const GROWTH: usize = 16;
        let (by_guess, mut cap) = (group_by_guess(clues), GROWTH);
        loop {
            match self.nearest_below(cap, &by_guess, pace)? {
                Some(found) => return Ok(found),
                None => cap *= GROWTH,
            }
        }
    }

    /// The same, if fewer than `cap` clues contradict some secret.
    fn nearest_below(
        &self,
        cap: usize,
        by_guess: &[GuessReplies],
        pace: &Pace,
    ) -> Result<Option<(Code, Vec<Suspect>)>, WorkError> {
        let mut best: Option<(usize, Code)> = None;
        let mut suspects: BTreeMap<usize, BTreeMap<Reply, u64>> = BTreeMap::new();
        for secret in self.secrets() {
            let limit = best.map_or(cap, |(wrong, _)| wrong.max(2));
            let (mut wrong, mut culprit) = (0, None);
            for entry in by_guess {
                pace.step()?;
                let right = self.replies(&secret, &entry.guess)?;
                let right: usize =
                    right.filter_map(|own| Some(entry.replies.get(&own)?.times)).sum();
                wrong += entry.clues - right;
                if wrong >= limit {
                    break;
                }
                culprit = (right < entry.clues).then_some(entry).or(culprit);
            }
            if let (1, Some(entry)) = (wrong, culprit) {
                let right = Vec::from_iter(self.replies(&secret, &entry.guess)?);
                for (_, said) in entry.replies.iter().filter(|(said, _)| !right.contains(said)) {
                    let corrections = suspects.entry(said.first).or_default();
                    right.iter().for_each(|&reply| *corrections.entry(reply).or_default() += 1);
                }
            }
            if wrong < best.map_or(cap, |(fewest, _)| fewest) {
                best = Some((wrong, secret));
            }
        }
        let suspect = |(clue, replies)| Suspect { clue, corrections: Vec::from_iter(replies) };
        Ok(best.map(|(_, secret)| (secret, suspects.into_iter().map(suspect).collect())))
    }
}

/// The replies to one guess, so that a long log costs one scoring for each different guess.
struct GuessReplies {
    guess: Code,
    /// How many clues have this guess.
    clues: usize,
    replies: BTreeMap<Reply, ReplyCount>,
}

/// How often the log gives one reply to one guess.
struct ReplyCount {
    /// The index of the first clue with this reply.
    first: usize,
    times: usize,
}

fn group_by_guess(clues: &[Clue]) -> Vec<GuessReplies> {
    let (mut by_guess, mut places) = (Vec::new(), HashMap::new());
    for (first, &Clue { guess, reply }) in clues.iter().enumerate() {
        let place = *places.entry(guess).or_insert_with(|| {
            by_guess.push(GuessReplies { guess, clues: 0, replies: BTreeMap::new() });
            by_guess.len() - 1
        });
        by_guess[place].clues += 1;
        by_guess[place].replies.entry(reply).or_insert(ReplyCount { first, times: 0 }).times += 1;
    }
    by_guess
}
