//! Random games: every rule, with weights, lists and clues.

use numball_core::{
    Clue, Code, Feedback, Goal, Guesses, NEVER, Objective, Reply, RuleSpec, Rules, Scope, Ties,
};
use numball_solver::Question;
use proptest::prelude::*;
use proptest::sample::{Index, select};

#[derive(Clone, Debug)]
pub struct Game {
    pub rules: Rules,
    pub clues: Vec<Clue>,
}

impl Game {
    /// The same game before any clue.
    pub fn start(&self) -> Self {
        Self { rules: self.rules.clone(), clues: Vec::new() }
    }
}

/// Lengths and alphabets. `0` stands at either end and in the middle.
pub type Shapes = &'static [(usize, &'static str)];

pub const SMALL: Shapes = &[
    (1, "0-5"),
    (2, "0-3"),
    (2, "12034"),
    (2, "123450"),
    (3, "0-2"),
    (3, "1203"),
    (3, "0-4"),
    (4, "01"),
    (4, "0-2"),
    (5, "10"),
    (6, "01"),
];

pub const MEDIUM: Shapes =
    &[(2, "0-8"), (3, "0-5"), (3, "12340"), (4, "0-3"), (4, "0-4"), (5, "0-2")];

fn generated(shapes: Shapes) -> impl Strategy<Value = RuleSpec> {
    // The rules with the fastest kernels and the most cuts come up most often.
    let feedback =
        prop_oneof![Just(Feedback::Multiset), select(Feedback::ALL), select(Feedback::ALL)];
    let guesses = prop_oneof![Just(Guesses::Any), select(Guesses::ALL)];
    let goal = prop_oneof![Just(Goal::Hit), select(Goal::ALL)];
    let codes =
        (select(shapes), select(Scope::ALL), select(Scope::ALL), prop::bool::weighted(0.15));
    (codes, feedback, guesses, goal).prop_map(|(codes, feedback, guesses, goal)| {
        let ((length, alphabet), repeats, leading_zero, is_wider) = codes;
        let mut spec = RuleSpec::default();
        (spec.length, spec.alphabet) = (Some(length), Some(alphabet.to_owned()));
        spec.guess_alphabet = is_wider.then(|| format!("x{alphabet}"));
        (spec.repeats, spec.leading_zero) = (Some(repeats), Some(leading_zero));
        spec.feedback =
            Some(if guesses == Guesses::Hard { Feedback::Positional } else { feedback });
        (spec.guesses, spec.goal) = (Some(guesses), Some(goal));
        if Rules::new(spec.clone()).is_err() {
            spec.repeats = Some(Scope::All);
        }
        spec
    })
}

fn indices(sizes: std::ops::Range<usize>) -> impl Strategy<Value = Vec<Index>> {
    prop::collection::vec(any::<Index>(), sizes)
}

/// The same game on some of its codes, as lists.
fn listed(spec: &RuleSpec, secrets: &[Index], more: &[Index]) -> RuleSpec {
    let rules = Rules::new(spec.clone()).unwrap();
    let words: Vec<String> = rules.guesses().map(|code| rules.spell(&code)).collect();
    let pick = |picks: &[Index]| Some(picks.iter().map(|pick| pick.get(&words).clone()).collect());
    let mut spec = spec.clone();
    (spec.secrets, spec.guess_list) = (pick(secrets), pick(more));
    spec
}

/// Weights by the first symbol, which keeps some symmetries, or for each secret.
fn weighted(mut spec: RuleSpec, weights: &[u64]) -> RuleSpec {
    let rules = Rules::new(spec.clone()).unwrap();
    let weigh = |(index, secret): (usize, Code)| {
        let index = if weights.len() < 4 { secret.symbols()[0].into() } else { index };
        (rules.spell(&secret), weights[index % weights.len()])
    };
    spec.weights = Some(rules.secrets().enumerate().map(weigh).collect());
    spec
}

/// Games with at most `most` candidates, unless the clues run out first. No clue is a hit.
pub fn games(shapes: Shapes, most: usize) -> impl Strategy<Value = Game> {
    let lists = prop::option::weighted(0.15, (indices(2..most), indices(0..20)));
    // With more than 64 different weights, the part-size bound thins its layers by another path.
    let few = prop::collection::vec(0..9u64, 1..12);
    let many = prop::collection::vec(0..1000u64, 200);
    let weights = prop::option::weighted(0.35, prop_oneof![3 => few, 1 => many]);
    (generated(shapes), lists, weights, any::<Index>(), indices(12..13), prop::bool::weighted(0.1))
        .prop_map(move |(mut spec, lists, weights, secret, guesses, needs_clue)| {
            if let Some((secrets, more)) = lists {
                spec = listed(&spec, &secrets, &more);
            }
            if let Some(weights) = weights {
                spec = weighted(spec, &weights);
            }
            let rules = Rules::new(spec).unwrap();
            let secret = *secret.get(&rules.secrets().collect::<Vec<_>>());
            let mut clues = Vec::new();
            for guess in guesses {
                let guess = *guess.get(&rules.guesses().collect::<Vec<_>>());
                let reply = rules.score(&secret, &guess).unwrap();
                let is_needed = rules.count(&clues, 0, NEVER).unwrap() > most as u128
                    || (needs_clue && clues.is_empty());
                if is_needed && reply != Reply::Hit {
                    clues.push(Clue { guess, reply });
                }
            }
            Game { rules, clues }
        })
}

/// A game, and a question for the exact search.
pub fn questions(shapes: Shapes, most: usize) -> impl Strategy<Value = (Game, Question)> {
    asked(games(shapes, most))
}

/// Adds a question for the exact search to each game.
pub fn asked(games: impl Strategy<Value = Game>) -> impl Strategy<Value = (Game, Question)> {
    let cap = prop::option::weighted(0.4, 0..7u32);
    let first = prop::option::weighted(0.15, any::<Index>());
    let rival = prop::collection::vec(0..9u64, 0..6);
    (games, select(Objective::ALL), cap, first, rival, select(Ties::ALL)).prop_map(
        |(game, objective, cap, first, rival, ties)| {
            let Game { rules, clues } = &game;
            let allowed: Vec<Code> =
                rules.guesses().filter(|code| rules.allows(code, clues).unwrap()).collect();
            let mut question = Question { objective, ..Question::default() };
            question.max_guesses = cap.or((objective == Objective::Within).then_some(3));
            let first = first.filter(|_| rules.count(clues, 0, NEVER).unwrap() > 1);
            question.opening.extend(first.map(|first| *first.get(&allowed)));
            question.rival = [rival, vec![1]].concat();
            question.ties = ties;
            (game, question)
        },
    )
}
