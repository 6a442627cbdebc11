//! The solver's tests. Most hold it against naive programs, over random combinations of all rules and questions.
//!
//! `PROPTEST_CASES` and `PROPTEST_RNG_SEED` ask for a longer or another run.

mod certificates;
mod cuts;
mod duels;
mod equilibrium;
mod errors;
mod forgeries;
mod games;
mod general;
mod lies;
mod long_proofs;
mod monitors;
mod naive;
mod openings;
mod own_rules;
mod signature;
mod static_play;

use std::sync::atomic::{AtomicBool, Ordering};

use games::{Game, MEDIUM, SMALL, games, questions};
use numball_core::{Clue, Goal, Guesses, NEVER, Status};
use numball_solver::{
    Monitor, Progress, Question, Resources, Simd, Solution, Solver, Strategy, Technique,
};
use proptest::prelude::*;
use proptest::sample::{select, subsequence};
use proptest::strategy::Strategy as _;
use proptest::test_runner::{Config, RngSeed};

fn config(cases: u32) -> Config {
    let fixed = Config {
        cases,
        rng_seed: RngSeed::Fixed(2337),
        failure_persistence: None,
        ..Config::default()
    };
    proptest::test_runner::contextualize_config(fixed)
}

fn solver(game: &Game, change: impl FnOnce(&mut Resources)) -> Solver {
    let mut resources = Resources::default();
    (resources.threads, resources.memory) = (Some(1), Some(1 << 28));
    change(&mut resources);
    Solver::new(&game.rules, &game.clues, &resources).unwrap()
}

fn solve(game: &Game, question: &Question, change: impl FnOnce(&mut Resources)) -> Solution {
    solver(game, change).solve(question, &()).unwrap()
}

/// Stops a search after so many passes.
struct Patience(u64, AtomicBool);

impl Monitor for Patience {
    fn should_stop(&self) -> bool {
        self.1.load(Ordering::Relaxed)
    }

    fn progress(&self, progress: &Progress) {
        self.1.store(progress.positions > self.0, Ordering::Relaxed);
    }
}

/// As [`solve`], unless that takes long. A few random cases take minutes, above all without a memo.
fn solve_if_quick(
    game: &Game,
    question: &Question,
    change: impl FnOnce(&mut Resources),
) -> Option<Solution> {
    let patience = Patience(20_000, false.into());
    Some(solver(game, change).solve(question, &patience).unwrap())
        .filter(|_| !patience.should_stop())
}

/// Picks the table back end.
fn by_table(resources: &mut Resources) {
    resources.without.push(Technique::Slices);
}

/// In the form of [`naive::optimum`], read from the replayed tree.
fn optimum(solution: &Solution, question: &Question) -> Option<(Option<u32>, u64)> {
    use numball_core::Objective::{Depth, Last, Worst};
    let Some(stats) = &solution.stats else {
        assert_eq!(solution.summary.status, Status::Infeasible);
        return None;
    };
    let value =
        question.objective.value(stats, question.max_guesses, &question.rival, question.ties);
    let proof = solution.summary.proof.as_ref().unwrap();
    assert_eq!(
        (solution.summary.status, proof.value, proof.bound),
        (Status::Optimal, value, value)
    );
    assert!(proof.worst_bound.unwrap() <= stats.worst());
    let depth = matches!(question.objective, Worst | Depth | Last).then(|| stats.worst());
    Some((depth, value.unwrap()))
}

proptest! {
    #![proptest_config(config(400))]

    #[test]
    fn the_exact_search_agrees_with_the_naive_one(
        // In hard mode the naive search meets each set with many different guesses left.
        (game, question) in questions(SMALL, 16).prop_filter("quick", |(game, _)| {
            game.rules.guess_rule() != Guesses::Hard || game.rules.guess_count() <= 100
        }),
        off in subsequence(Technique::ALL, 1..=4),
    ) {
        let expected = naive::optimum(&game.rules, &game.clues, &question);
        prop_assert_eq!(optimum(&solve(&game, &question, |_| {}), &question), expected);
        if let Some(without) = solve_if_quick(&game, &question, |resources| resources.without = off) {
            prop_assert_eq!(optimum(&without, &question), expected);
        }
        prop_assert_eq!(optimum(&solve(&game, &question, by_table), &question), expected);
    }

    #[test]
    fn heuristics_agree_with_their_definitions(
        game in prop_oneof![games(SMALL, 100), games(MEDIUM, 100)],
        strategy in select(&Strategy::ALL[1..]),
    ) {
        let question = Question { strategy, ..Question::default() };
        let expected = naive::heuristic(&game.rules, &game.clues, strategy);
        let best = solver(&game, |_| {}).rank(&question, 1, &()).unwrap().guesses;
        prop_assert_eq!(best.first().map(|best| best.split.guess), expected.guess());
        prop_assert_eq!(solve(&game, &question, by_table).tree, Some(expected.clone()));
        prop_assert_eq!(solve(&game, &question, |_| {}).tree, Some(expected));
    }
}

proptest! {
    #![proptest_config(config(150))]

    /// These games are too large for the naive search, and large enough for every cut to act.
    #[test]
    fn no_technique_changes_a_value(
        (game, question) in questions(MEDIUM, 130).prop_filter("quick", |(game, _)| is_quick(game)),
        off in subsequence(&Technique::ALL[1..], 1..=3),
    ) {
        let without = solve_if_quick(&game, &question, |resources| resources.without = off);
        prop_assume!(without.is_some());
        let without = without.unwrap();
        let with = solve(&game, &question, |_| {});
        prop_assert_eq!(optimum(&with, &question), optimum(&without, &question));
        let tabled = solve(&game, &question, by_table);
        prop_assert_eq!(optimum(&with, &question), optimum(&tabled, &question));
    }

    #[test]
    fn a_position_that_was_moved_on_answers_as_a_new_one(
        (game, question) in questions(SMALL, 12).prop_filter("quick", |(game, _)| is_quick(&game.start())),
        is_tabled in any::<bool>(),
    ) {
        let means = |resources: &mut Resources| if is_tabled { by_table(resources) };
        let (mut moved, mut free) = (solver(&game.start(), means), question.clone());
        free.opening.clear();
        // The parent and a sibling of each position leave their bounds in the memo first.
        for &clue in &game.clues {
            let before = optimum(&moved.solve(&free, &()).unwrap(), &free);
            let reply = game.rules.score(&moved.candidate_codes()[0], &clue.guess).unwrap();
            moved.after(Clue { reply, ..clue }).unwrap().solve(&free, &()).unwrap();
            let child = moved.after(clue).unwrap();
            child.solve(&free, &()).unwrap();
            prop_assert_eq!(optimum(&moved.solve(&free, &()).unwrap(), &free), before);
            moved = child;
        }
        let (moved, new) = (moved.solve(&question, &()).unwrap(), solve(&game, &question, means));
        prop_assert_eq!(optimum(&moved, &question), optimum(&new, &question));
        if !is_tabled {
            prop_assert_eq!((moved.tree, moved.summary), (new.tree, new.summary));
        }
    }

    #[test]
    fn the_tree_is_the_same_whatever_the_means(
        (game, question) in questions(MEDIUM, 180).prop_filter("quick", |(game, _)| is_quick(game)),
        simd in select(Vec::from_iter(Simd::ALL.iter().copied().filter(|&own| own <= Simd::detect()))),
    ) {
        let least = Solver::memory_needed(&game.rules) as u64;
        let other = solve_if_quick(&game, &question, |resources| {
            (resources.threads, resources.simd, resources.memory) = (Some(3), Some(simd), Some(least));
        });
        prop_assume!(other.is_some());
        let other = other.unwrap();
        let usual = solve(&game, &question, |_| {});
        prop_assert_eq!((usual.tree, usual.summary), (other.tree, other.summary));
    }

    #[test]
    fn a_ranking_has_the_best_values_in_order((game, mut question) in questions(SMALL, 10)) {
        let Game { rules, clues } = &game;
        prop_assume!(rules.count(clues, 0, NEVER).unwrap() > 1 || rules.goal() == Goal::Hit);
        question.opening.clear();
        let solver = solver(&game, |_| {});
        let (ranking, whole) = (solver.rank(&question, 3, &()).unwrap().guesses, solver.rank(&question, 999, &()).unwrap().guesses);
        let guesses = |ranking: &[numball_solver::Ranked]| ranking.iter().map(|r| r.split.guess).take(3).collect::<Vec<_>>();
        prop_assert_eq!(guesses(&ranking), guesses(&whole));
        prop_assert_eq!(ranking.is_empty(), naive::optimum(rules, clues, &question).is_none());
        let mut merits = Vec::new();
        for ranked in whole.iter().take(5) {
            question.opening = vec![ranked.split.guess];
            let (depth, value) = naive::optimum(rules, clues, &question).unwrap();
            prop_assert_eq!(ranked.summary.as_ref().unwrap().proof.as_ref().unwrap().value, Some(value));
            let is_gain = matches!(question.objective.name(), "within" | "race");
            merits.push((depth, if is_gain { !value } else { value }));
        }
        prop_assert!(merits.is_sorted());
    }
}

/// Weak replies make even small games long.
fn is_quick(game: &Game) -> bool {
    let is_weak = matches!(game.rules.feedback().name(), "exact-only" | "shared-only");
    !is_weak || game.rules.count(&game.clues, 0, NEVER).unwrap() <= 24
}
