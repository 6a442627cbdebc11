//! The answer to a question.

use numball_core::{Objective, Proof, Stats, Status, Summary, Tree};

use crate::anytime::{Outcome, Played};
use crate::engine::Counter;
use crate::instance::Instance;
use crate::monitor::Progress;
use crate::question::{Question, Strategy};

/// A tree and what is claimed of it. The tree has passed [`Tree::replay`].
#[derive(Clone, Debug)]
pub struct Solution {
    /// `None` when no tree keeps the cap, or none was found that does.
    pub tree: Option<Tree>,
    /// What the replay found.
    pub stats: Option<Stats>,
    /// The result as it is printed and saved.
    pub summary: Summary,
    /// What the exact search did. With one thread, it is the same in every run.
    pub counters: Vec<Counter>,
}

impl Solution {
    /// The answer of a strategy that proves nothing. It may have been stopped, and finished in haste.
    pub(crate) fn unproved(
        instance: &Instance,
        question: &Question,
        name: &str,
        played: Played,
        is_complete: bool,
    ) -> Self {
        let best = Some(played)
            .filter(|played| question.max_guesses.is_none_or(|cap| played.stats.worst() <= cap));
        let status = match (&best, is_complete) {
            (None, _) => Status::Unknown,
            (Some(_), true) => Status::Heuristic,
            (Some(_), false) => Status::Bounded,
        };
        Self::new(instance, question, name, status, best)
    }

    fn new(
        instance: &Instance,
        question: &Question,
        name: &str,
        status: Status,
        best: Option<Played>,
    ) -> Self {
        let rules = &instance.rules;
        let mut summary = match &best {
            Some(best) => Summary::new(rules, &best.stats, name, status),
            None => Summary::without_tree(instance.game.secrets().len() as u64, name, status),
        };
        summary.max_guesses = question.max_guesses;
        let opening = Vec::from_iter(question.opening.iter().map(|guess| rules.spell(guess)));
        summary.fixed_first = opening.first().cloned();
        summary.opening = if opening.len() > 1 { opening } else { Vec::new() };
        let (tree, stats) = best.map(|best| (best.tree, best.stats)).unzip();
        Self { tree, stats, summary, counters: Vec::new() }
    }

    /// The answer of the exact search, with as much as it has proved.
    pub(crate) fn proved(instance: &Instance, question: &Question, outcome: Outcome) -> Self {
        let Outcome {
            status,
            best,
            counters,
            progress: Progress { value, bound, worst_bound, .. },
        } = outcome;
        let mut proof = Proof::new(question.objective);
        (proof.value, proof.bound, proof.worst_bound) = (value, bound, worst_bound);
        if question.objective == Objective::Race {
            proof.rival.clone_from(&question.rival);
            proof.ties = question.ties;
        }
        let mut solution = Self::new(instance, question, Strategy::Optimal.name(), status, best);
        (solution.summary.proof, solution.counters) = (Some(proof), counters);
        solution
    }
}
