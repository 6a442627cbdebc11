//! Openings of several guesses.

use numball_core::{Guesses, NEVER, Status};
use numball_solver::{Error, Strategy};
use proptest::prelude::*;
use proptest::sample::Index;

use super::games::{SMALL, questions};
use super::{config, naive, optimum, solver};

proptest! {
    #![proptest_config(config(80))]

    #[test]
    fn the_search_is_exact_after_an_opening_and_is_certified(
        (game, mut question) in questions(SMALL, 16),
        picks in proptest::collection::vec(any::<Index>(), 2..=3),
    ) {
        let (rules, clues, solver) = (&game.rules, &game.clues, solver(&game, |_| {}));
        prop_assume!(solver.candidates() > 1);
        let guesses = Vec::from_iter(rules.guesses().filter(|guess| rules.allows(guess, clues).unwrap()));
        question.opening = Vec::from_iter(picks.iter().map(|pick| *pick.get(&guesses)));
        let solution = match solver.solve(&question, &()) {
            Err(error) if rules.guess_rule() != Guesses::Any => {
                prop_assert!(matches!(error, Error::ForbiddenGuess { .. }), "{error}");
                return Ok(());
            }
            solved => solved.unwrap(),
        };
        prop_assert_eq!(optimum(&solution, &question), naive::optimum(rules, clues, &question));

        let mut file = Vec::new();
        solver.certify(&solution, &()).unwrap().write(&mut file).unwrap();
        let verdict = numball_check::check(&mut &file[..], &Default::default(), &|_| true).unwrap();
        prop_assert_eq!(verdict.status, solution.summary.status.name());

        (question.strategy, question.max_guesses) = (Strategy::Entropy, None);
        let greedy = solver.solve(&question, &()).unwrap();
        prop_assert_eq!((greedy.summary.status, greedy.summary.opening.len()), (Status::Heuristic, picks.len()));
        let tree = greedy.tree.unwrap();
        prop_assert_eq!(tree.guess(), Some(question.opening[0]));
        prop_assert_eq!(Some(tree.replay(rules, clues, 0, NEVER).unwrap().total), greedy.summary.total);
    }
}
