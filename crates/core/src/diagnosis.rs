//! Why no secret fits some clues.

use std::collections::{BTreeMap, HashMap};

use crate::clue::Clue;
use crate::clue_filter::ClueFilter;
use crate::code::Code;
use crate::feedback::Feedback;
use crate::reply::Reply;
use crate::rules::{Rules, Scope};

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
    /// Explains clues that no secret fits; `None` when some secret does.
    pub fn diagnose(&self, clues: &[Clue]) -> Option<Diagnosis> {
        let steps = self.steps(clues, 0);
        let last_clue = steps.iter().position(|&left| left == 0)?;
        let (nearest, suspects) = self.nearest(clues)?;
        let is_wrong = |&at: &usize| !self.fits(&nearest, &clues[at..=at]);
        let distinct = ClueFilter::new(self, clues, 0);
        let has_secret = |scoring: Scoring| {
            self.secrets()
                .any(|secret| distinct.clues().all(|clue| scoring.explains(&secret, clue)))
        };
        Some(Diagnosis {
            last_clue,
            last_candidates: last_clue.checked_sub(1).map_or(self.secret_count(), |at| steps[at]),
            suspects,
            fewest_wrong: (0..clues.len()).filter(is_wrong).collect(),
            nearest,
            scorings: self.other_scorings(has_secret),
            fitting_guesses: self.fitting_guesses(&distinct),
        })
    }

    /// The codes that fit clues which no secret fits.
    fn fitting_guesses(&self, clues: &ClueFilter) -> Vec<Code> {
        const KEPT: usize = 100;
        /// Going through more guesses would take longer than a hint is worth.
        const MAX_TRIED: u128 = 10_000_000;
        // A table has no replies for a secret that it lacks, and a formula may fail on one.
        let fits = |code: &Code| {
            let gives = |clue: &Clue| self.try_score(code, &clue.guess) == Ok(clue.reply);
            self.table().is_none() && !self.is_secret(code) && clues.clues().all(gives)
        };
        if let Some(hit) = clues.clues().find(|clue| clue.reply == Reply::Hit) {
            return Vec::from_iter(Some(hit.guess).filter(fits));
        }
        if !(self.secret_count() + 1..=MAX_TRIED).contains(&self.guess_count()) {
            return Vec::new();
        }
        self.guesses().filter(fits).take(KEPT).collect()
    }

    /// The other ways of scoring under which each clue is right for the secret of the same index.
    pub fn scorings_of(&self, secrets: &[Code], clues: &[Clue]) -> Vec<Scoring> {
        self.other_scorings(|scoring| {
            secrets.iter().zip(clues).all(|(secret, clue)| scoring.explains(secret, clue))
        })
    }

    /// The scorings that `fit` and either use another feedback rule or swap strikes and balls. If
    /// there are none, those that do both.
    fn other_scorings(&self, fit: impl Fn(Scoring) -> bool) -> Vec<Scoring> {
        let Some(own) = self.built_in_feedback() else { return Vec::new() };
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
        let mut found: Vec<Scoring> =
            alternatives(false).chain(swap).filter(|&scoring| fit(scoring)).collect();
        if found.is_empty() && own.has_pegs() {
            found.extend(alternatives(true).filter(|&scoring| fit(scoring)));
        }
        found
    }

    /// The first secret that the fewest clues contradict, and the suspects.
    fn nearest(&self, clues: &[Clue]) -> Option<(Code, Vec<Suspect>)> {
        // Most logs have few wrong replies. Under a low cap a secret is given up after a few clues,
        // where it would otherwise be scored against all of them.
        const GROWTH: usize = 16;
        let by_guess = group_by_guess(clues);
        std::iter::successors(Some(GROWTH), |cap| (*cap <= clues.len()).then(|| cap * GROWTH))
            .find_map(|cap| self.nearest_below(cap, &by_guess))
    }

    /// The same, if fewer than `cap` clues contradict some secret.
    fn nearest_below(&self, cap: usize, by_guess: &[GuessReplies]) -> Option<(Code, Vec<Suspect>)> {
        let mut best: Option<(usize, Code)> = None;
        let mut suspects: BTreeMap<usize, BTreeMap<Reply, u64>> = BTreeMap::new();
        for secret in self.secrets() {
            let limit = best.map_or(cap, |(wrong, _)| wrong.max(2));
            let (mut wrong, mut culprit) = (0, None);
            for entry in by_guess {
                let reply = self.score(&secret, &entry.guess);
                for said in entry.replies.iter().filter(|said| said.reply != reply) {
                    wrong += said.times;
                    culprit = Some((said.first, reply));
                }
                if wrong >= limit {
                    break;
                }
            }
            if let (1, Some((clue, reply))) = (wrong, culprit) {
                *suspects.entry(clue).or_default().entry(reply).or_default() += 1;
            }
            if wrong < best.map_or(cap, |(fewest, _)| fewest) {
                best = Some((wrong, secret));
            }
        }
        let suspect = |(clue, replies)| Suspect { clue, corrections: Vec::from_iter(replies) };
        Some((best?.1, suspects.into_iter().map(suspect).collect()))
    }
}

/// The replies to one guess, so that a long log costs one scoring for each different guess.
struct GuessReplies {
    guess: Code,
    replies: Vec<ReplyCount>,
}

/// A reply, and how often the log gives it to one guess.
struct ReplyCount {
    reply: Reply,
    /// The index of the first clue with this reply.
    first: usize,
    times: usize,
}

fn group_by_guess(clues: &[Clue]) -> Vec<GuessReplies> {
    let (mut by_guess, mut places) = (Vec::new(), HashMap::new());
    for (first, &Clue { guess, reply }) in clues.iter().enumerate() {
        let place = *places.entry(guess).or_insert_with(|| {
            by_guess.push(GuessReplies { guess, replies: Vec::new() });
            by_guess.len() - 1
        });
        let replies = &mut by_guess[place].replies;
        match replies.iter_mut().find(|said| said.reply == reply) {
            Some(said) => said.times += 1,
            None => replies.push(ReplyCount { reply, first, times: 1 }),
        }
    }
    by_guess
}
