use numball_core::{Clue, Code, Feedback, Goal, NEVER, RuleSpec, Rules, Scope};

use super::*;
use crate::engine::Control;
use crate::question::Resources;

/// Adds the chance of each length for one secret, by following every game with the plain scorer.
fn follow(rules: &Rules, secret: &Code, clues: &[Clue], chance: f64, lengths: &mut [f64]) {
    let candidates: Vec<Code> = rules.candidates(clues, 0, NEVER).unwrap();
    if candidates.len() == 1 && rules.goal() == Goal::Identify {
        lengths[clues.len()] += chance;
        return;
    }
    let chance = chance / candidates.len() as f64;
    for guess in candidates {
        let clues =
            [clues, &[Clue { guess, reply: rules.score(secret, &guess).unwrap() }]].concat();
        if guess == *secret {
            lengths[clues.len()] += chance;
        } else {
            follow(rules, secret, &clues, chance, lengths);
        }
    }
}

fn small_games() -> impl Iterator<Item = Rules> {
    let kinds = [
        (Goal::Hit, Scope::All, vec![]),
        (Goal::Identify, Scope::None, vec![]),
        (Goal::Hit, Scope::Guesses, vec![("12".to_owned(), 9), ("20".to_owned(), 0)]),
    ];
    kinds.into_iter().flat_map(|(goal, leading_zero, weights)| {
        Feedback::ALL.iter().map(move |&feedback| {
            let mut spec = RuleSpec::default();
            (spec.length, spec.alphabet) = (Some(2), Some("0-3".into()));
            (spec.repeats, spec.leading_zero) = (Some(Scope::All), Some(leading_zero));
            (spec.feedback, spec.goal) = (Some(feedback), Some(goal));
            spec.weights = Some(weights.clone());
            Rules::new(spec).unwrap()
        })
    })
}

#[test]
fn the_exact_figures_are_those_of_every_game_followed() {
    for rules in small_games() {
        let (mut histogram, mut total) = ([0.0; 17], 0.0);
        for secret in rules.secrets() {
            let mut own = [0.0; 17];
            follow(&rules, &secret, &[], 1.0, &mut own);
            for (length, chance) in own.into_iter().enumerate() {
                histogram[length] += chance;
                total += chance * (length as u64 * rules.weight(&secret)) as f64;
            }
        }
        let solver = Solver::new(&rules, &[], &Resources::default()).unwrap();
        let found = solver.play_randomly(0, &());
        let context = format!("{:?}: {found:?}", rules.spec());
        assert!(found.sample.is_none() && (found.total - total).abs() < 1e-9, "{context}");
        assert_eq!(histogram.iter().rposition(|&n| n > 0.0), Some(found.histogram.len()));
        let mut pairs = found.histogram.iter().zip(&histogram[1..]);
        assert!(pairs.all(|(found, plain)| (found - plain).abs() < 1e-9), "{context}");
    }
}

#[test]
fn a_sample_is_near_the_exact_figure_and_follows_its_seed() {
    for rules in small_games().step_by(4) {
        let solver = Solver::new(&rules, &[], &Resources::default()).unwrap();
        let draw = |seed| seeded::lengths(&solver.instance.game, seed, &Control::default());
        let (lengths, sample) = draw(7);
        let weight = solver.instance.game.weights.sum(solver.instance.game.secrets()) as f64;
        let miss = lengths.total() / weight - solver.play_randomly(0, &()).average;
        assert!(miss.abs() <= 5.0 * sample.standard_error.unwrap() + 1e-9, "{:?}", rules.spec());
        assert_eq!(draw(7).0.total(), lengths.total());
    }
}
