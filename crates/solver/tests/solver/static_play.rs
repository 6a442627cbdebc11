//! Static play against a program that tries every set of guesses.

use std::collections::BTreeMap;

use numball_core::{Code, Guesses, NEVER, RuleSpec, Rules, Status};
use numball_solver::{Resources, StaticBound, StaticSet, Technique};
use proptest::prelude::*;

use crate::games::{Game, SMALL, games};
use crate::{by_table, config, solver};

/// The naive program gives up on a size with more sets than this.
const MOST_SETS: usize = 30_000;

/// For each candidate, the number of its class or of its reply.
type Labels = Vec<usize>;

fn numbered<T: Ord>(values: impl Iterator<Item = T>) -> Labels {
    let mut numbers = BTreeMap::new();
    let number = |value| {
        let next = numbers.len();
        *numbers.entry(value).or_insert(next)
    };
    values.map(number).collect()
}

/// The most classes that up to `size` of the `guesses` make of `classes`.
fn most_classes(classes: &Labels, guesses: &[Labels], size: usize) -> usize {
    let mut most = classes.iter().max().unwrap() + 1;
    for (at, replies) in guesses.iter().enumerate().filter(|_| size > 0) {
        let after = numbered(classes.iter().zip(replies));
        most = most.max(most_classes(&after, &guesses[at + 1..], size - 1));
    }
    most
}

/// The most classes for 0, 1, ... guesses, until all are separated or there are too many sets.
fn naive(Game { rules, clues }: &Game) -> Vec<usize> {
    let secrets: Vec<Code> = rules.candidates(clues, 0, NEVER).unwrap();
    let replies =
        |guess| numbered(secrets.iter().map(|secret| rules.score(secret, &guess).unwrap()));
    let mut guesses: Vec<Labels> = rules.guesses().map(replies).collect();
    guesses.sort();
    guesses.dedup();
    let (mut most, mut sets) = (vec![1], guesses.len());
    while most.last() != Some(&secrets.len()) && sets <= MOST_SETS {
        let size = most.len();
        most.push(most_classes(&vec![0; secrets.len()], &guesses, size));
        sets = sets * (guesses.len() - size) / (size + 1);
    }
    most
}

fn without_symmetry(resources: &mut Resources) {
    resources.without.extend([Technique::Orbits, Technique::Renaming]);
}

fn with_any_guess(game: Game) -> Game {
    let mut spec: RuleSpec = game.rules.spec().clone();
    spec.guesses = Some(Guesses::Any);
    Game { rules: Rules::new(spec).unwrap(), ..game }
}

const WAYS: [fn(&mut Resources); 3] = [|_| (), without_symmetry, by_table];

proptest! {
    #![proptest_config(config(30))]

    #[test]
    fn both_questions_agree_with_the_naive_program(game in games(SMALL, 32).prop_map(with_any_guess)) {
        let most = naive(&game);
        for way in WAYS {
            let solver = solver(&game, way);
            for (size, &classes) in most.iter().enumerate() {
                let set = solver.static_of_size(size, &()).unwrap();
                prop_assert_eq!((set.guesses.len(), set.classes), (size, classes));
                prop_assert_eq!(set.bound, Some(StaticBound::Classes(classes)));
            }
            if most.last() == Some(&solver.candidates()) {
                let set = solver.static_fewest(&()).unwrap();
                prop_assert_eq!((set.guesses.len(), set.status()), (most.len() - 1, Status::Optimal));
                prop_assert_eq!(set.classes, solver.candidates());
            }
        }
    }

    #[test]
    fn the_threads_do_not_change_the_set(game in games(SMALL, 32).prop_map(with_any_guess)) {
        let set = |threads| -> StaticSet {
            solver(&game, |own| own.threads = Some(threads)).static_of_size(3, &()).unwrap()
        };
        prop_assert_eq!(set(1), set(3));
    }
}
