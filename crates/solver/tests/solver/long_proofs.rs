//! Checkpoints and jobs against an unbroken proof.

use std::sync::Mutex;
use std::time::Duration;

use numball_core::{Objective, Preset, Status};
use numball_solver::{
    Error, Plan, Question, Resources, Solution, Technique, Timed, stored_rules, work,
};
use proptest::prelude::*;

use crate::games::{Game, MEDIUM, SMALL, questions};
use crate::monitors::Clock;
use crate::{by_table, config, is_quick, optimum, solve_if_quick, solver};

/// Whether the bounds of an unfinished proof leave room for the optimum.
fn has_true_bounds(partial: &Solution, whole: &Solution, objective: Objective) -> bool {
    let Some(best) = &whole.stats else { return true };
    let [own, proved] = [partial, whole].map(|each| each.summary.proof.as_ref().unwrap());
    let leaves_room = match objective {
        Objective::Within | Objective::Race => own.bound >= proved.value,
        Objective::Average => own.bound <= proved.value,
        // The bound speaks of the trees of one depth.
        _ => own.worst_bound != proved.worst_bound || own.bound <= proved.value,
    };
    leaves_room && own.worst_bound <= Some(best.worst())
}

proptest! {
    #![proptest_config(config(100))]

    #[test]
    fn jobs_prove_what_one_process_does(
        (game, question) in prop_oneof![questions(SMALL, 40), questions(MEDIUM, 150)]
            .prop_filter("quick", |(game, _)| is_quick(game)),
        jobs in prop_oneof![1..6usize, Just(60)],
        // With no time to look for a good tree, the jobs have to find one.
        is_hasty in any::<bool>(),
        // A bit for each result that is missing at first.
        lost in any::<u64>(),
    ) {
        let whole = solve_if_quick(&game, &question, |_| {});
        prop_assume!(whole.is_some());
        let whole = whole.unwrap();
        let mut resources = Resources::default();
        (resources.threads, resources.memory) = (Some(1), Some(1 << 28));
        if lost.is_multiple_of(4) {
            by_table(&mut resources);
        }
        let clock = Clock::new(Duration::ZERO);
        let monitor = Timed::new(&clock, is_hasty.then_some(Duration::ZERO));
        let mut plan = solver(&game, |_| {}).plan(&question, jobs, None, &monitor).unwrap();
        prop_assert_eq!(stored_rules(plan.bytes()), Some(game.rules.clone()));
        let merged = loop {
            plan = Plan::read(plan.bytes()).unwrap();
            prop_assert!(plan.asks(&game.rules, &game.clues, &question) && plan.jobs() <= jobs);
            let work = |index| Some(work(&plan.job(index), &resources, &()).unwrap());
            let results: Vec<_> = (0..plan.jobs()).map(work).collect();
            let keep = |(index, result): (usize, &Option<_>)| result.clone().filter(|_| lost >> index & 1 == 0);
            let some: Vec<_> = results.iter().enumerate().map(keep).collect();
            let all_but_last = &results[..results.len().saturating_sub(1)];
            for given in [all_but_last, &some].into_iter().filter(|&given| given != results) {
                let partial = plan.merge(given, &resources, &()).unwrap();
                prop_assert!(matches!(partial.solution.summary.status, Status::Bounded | Status::Unknown));
                prop_assert!(partial.next.is_none());
                prop_assert!(has_true_bounds(&partial.solution, &whole, question.objective));
            }
            let merged = plan.merge(&results, &resources, &()).unwrap();
            match merged.next {
                Some(next) => plan = next,
                None => break merged.solution,
            }
        };
        prop_assert_eq!(optimum(&merged, &question), optimum(&whole, &question));
    }

    #[test]
    fn a_resumed_proof_ends_with_the_same_tree(
        (game, question) in questions(MEDIUM, 130).prop_filter("quick", |(game, _)| is_quick(game)),
        is_stopped in any::<bool>(),
    ) {
        let whole = solve_if_quick(&game, &question, |_| {});
        prop_assume!(whole.is_some());
        let whole = whole.unwrap();
        let saved = Mutex::new(Vec::new());
        let save = |file: &[u8]| *saved.lock().unwrap() = file.to_vec();
        let (every, clock) = (Duration::from_secs(1), Clock::new(Duration::from_millis(100)));
        let first = Timed::new(&clock, is_stopped.then_some(Duration::ZERO));
        let without_sketch = solver(&game, |resources| resources.without = vec![Technique::Sketch]);
        without_sketch.solve_saving(&question, None, every, &save, &first).unwrap();

        let (solver, mut file) = (solver(&game, |_| {}), saved.lock().unwrap().clone());
        prop_assert_eq!(stored_rules(&file), Some(game.rules.clone()));
        let resumed = solver.solve_saving(&question, Some(&file), every, &save, &()).unwrap();
        let value = optimum(&whole, &question);
        prop_assert_eq!((resumed.tree, resumed.summary), (whole.tree, whole.summary));

        // A search that is stopped says what its tree and its bound prove, even before its last step.
        let (no_time, ended) = (Timed::new(&clock, Some(Duration::ZERO)), saved.lock().unwrap().clone());
        let stopped = solver.solve_saving(&question, Some(&ended), every, &save, &no_time).unwrap();
        prop_assert_eq!(optimum(&stopped, &question), value);

        *file.last_mut().unwrap() ^= 1;
        let damaged = solver.solve_saving(&question, Some(&file), every, &save, &());
        prop_assert!(matches!(damaged, Err(Error::File(_))));
    }
}

#[test]
fn a_proof_by_other_means_does_not_go_on_from_the_usual_ones() {
    let (game, saved) =
        (Game { rules: Preset::Baseball.into(), clues: Vec::new() }, Mutex::new(None));
    let run = |without: &[Technique]| {
        let (old, save) = (saved.lock().unwrap().clone(), |file: &[u8]| {
            *saved.lock().unwrap() = Some(file.to_vec())
        });
        let solver = solver(&game, |resources| resources.without = without.to_vec());
        let solved =
            solver.solve_saving(&Question::default(), old.as_deref(), Duration::MAX, &save, &());
        solved.map(|own| own.summary.total).map_err(|error| error.to_string())
    };
    assert_eq!(run(&[Technique::Sieve, Technique::Bags]), Ok(Some(2337)));
    assert_eq!(run(&[Technique::Sieve]), Ok(Some(2337)));
    assert_eq!(
        run(&[Technique::Bags]),
        Err("this checkpoint is from another proof, which uses `bags`".into())
    );
}
