//! Both back ends, on each instruction set, against the plain scorer.

use std::collections::BTreeMap;
use std::io::Write;
use std::sync::Arc;

use numball_core::{Clue, Code, Feedback, Guesses, Reply, RuleSpec, Rules, Scope};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed, TestRunner};

use super::backend::Means;
use super::hard_mode::HardMode;
use super::words::words_of;
use crate::engine::partition::{Backend, Mask, Numbers, Penalty, Processor, Simd};
use crate::engine::{Control, Id};

/// Lengths and symbols that reach each kernel: short and long codes, narrow and wide alphabets.
const SHAPES: &[(usize, usize)] =
    &[(1, 9), (2, 40), (3, 5), (3, 24), (4, 6), (5, 5), (6, 4), (7, 3), (8, 3), (10, 2), (15, 2)];

#[derive(Clone, Debug)]
struct Case {
    rules: Rules,
    set: Vec<Index>,
    /// Guesses are open in runs of this length, so that whole vectors are closed too.
    run: usize,
    penalty: Penalty,
}

fn cases(
    shapes: &'static [(usize, usize)],
    feedbacks: &'static [Feedback],
) -> impl Strategy<Value = Case> {
    let rules = (select(shapes), select(feedbacks), any::<bool>()).prop_map(
        |((length, symbols), feedback, repeats)| {
            let mut spec = RuleSpec { length: Some(length), ..RuleSpec::default() };
            spec.alphabet = Some(('가'..).take(symbols).collect());
            spec.repeats = Some(if repeats || symbols < length { Scope::All } else { Scope::None });
            spec.feedback = Some(feedback);
            spec.guesses = (feedback == Feedback::Positional).then_some(Guesses::Hard);
            Rules::new(spec).unwrap()
        },
    );
    let steps = prop::collection::vec((0..20usize, 0..1000u64), 0..4);
    let penalty = (steps, 0..9u64, prop::option::of(1..30usize))
        .prop_map(|(steps, miss, ceiling)| Penalty { steps, miss, ceiling });
    // Counters have 8 bits for up to 255 secrets, and take another path beyond.
    let set = prop_oneof![4 => 1..8usize, 4 => 8..200usize, 1 => 250..900usize]
        .prop_flat_map(|size| prop::collection::vec(any::<Index>(), size));
    (rules, set, select(&[3, 300, 9999, 9999][..]), penalty)
        .prop_map(|(rules, set, run, penalty)| Case { rules, set, run, penalty })
}

/// The parts other than the hit, in the order of their first members.
fn plain_parts(rules: &Rules, codes: &[Code], set: &[Id], guess: Id) -> Vec<Vec<Id>> {
    let mut parts: BTreeMap<Reply, Vec<Id>> = BTreeMap::new();
    for &secret in set.iter().filter(|&&secret| secret != guess) {
        let reply = rules.score(&codes[secret as usize], &codes[guess as usize]).unwrap();
        parts.entry(reply).or_default().push(secret);
    }
    let mut parts: Vec<_> = parts.into_values().collect();
    parts.sort();
    parts
}

/// The parts of each open guess, by the plain scorer.
type Expected = [(Id, Vec<Vec<Id>>)];

/// Returns the size of the set, and whether it met the fastest kernels of each back end.
fn check(case: &Case, instruction_sets: &[Simd]) -> (usize, bool) {
    let rules = &case.rules;
    let stride = (rules.guess_count() as usize / 1100).max(1) | 1;
    let codes: Arc<[Code]> = rules.guesses().step_by(stride).collect();
    let words = Arc::new(words_of(rules, &codes).unwrap());
    // Tiles for long codes make each split slow.
    let most = if rules.length() > 8 { 40 } else { usize::MAX };
    let mut set: Vec<Id> =
        case.set.iter().take(most).map(|index| index.index(codes.len()) as Id).collect();
    set.sort_unstable();
    set.dedup();
    let is_open = |&guess: &Id| (guess as usize / case.run).is_multiple_of(2);
    let open = Mask::of(codes.len(), (0..codes.len() as Id).filter(is_open));
    let expected: Vec<_> =
        open.iter().map(|id| (id, plain_parts(rules, &codes, &set, id))).collect();

    let mut is_fast = true;
    for &simd in instruction_sets {
        for slices in [true, false] {
            let means = Means { processor: Processor::up_to(simd), slices };
            let backend = means
                .backend(
                    rules,
                    (&codes, codes.len()),
                    Some(&words),
                    &set,
                    &Control::default(),
                    &|_| {},
                )
                .unwrap();
            let label = format!("{simd}, slices: {slices}");
            check_parts(&backend, &set, &open, &expected, &label);
            check_sizes(&backend, &set, &open, &expected, &case.penalty, &label);
            check_subsets(&backend, &set, &expected, &label);
            check_packed(&backend, &set, &expected, case.penalty.miss as usize + 2, &label);
            if case.run > codes.len() {
                check_bags(&backend, &set, &expected, &case.penalty, &label);
            }
            is_fast &= backend.is_fast();
        }
    }
    if rules.guess_rule() == Guesses::Hard {
        let guess = codes[set[0] as usize];
        let clue = Clue { guess, reply: rules.score(&codes[codes.len() / 2], &guess).unwrap() };
        let allowed = open.iter().filter(|&id| rules.allows(&codes[id as usize], &[clue]).unwrap());
        let hard_mode = HardMode::new(Arc::new(rules.clone()), Arc::clone(&codes), &words);
        assert!(hard_mode.heeding(&clue, &open).iter().eq(allowed));
    }
    (set.len(), is_fast)
}

fn check_parts(backend: &Backend, set: &[Id], open: &Mask, expected: &Expected, label: &str) {
    let control = Control::default();
    let counts = backend.count_parts(set, open, false, &control).unwrap();
    let mut splitter = backend.splitter(set);
    for (guess, parts) in expected {
        let (guess, is_hit) = (*guess, set.contains(guess));
        splitter.split(guess);
        assert_eq!((splitter.is_hit(), counts.hits.contains(guess)), (is_hit, is_hit));
        assert!(splitter.parts().eq(parts.iter().map(Vec::as_slice)), "{label}, {guess}");
        assert_eq!(counts.parts.get(guess), parts.len() as u64, "{label}, {guess}");
        assert!(parts.len() + usize::from(is_hit) <= backend.most_parts());
    }
    let first = |holds: &dyn Fn(&[Vec<Id>]) -> bool| {
        expected.iter().find(|(_, parts)| holds(parts)).map(|(guess, _)| *guess)
    };
    let separating = first(&|parts| parts.iter().all(|part| part.len() == 1));
    assert_eq!(backend.first_to_separate(set, &Vec::from_iter(open.iter())), separating);
    let found = backend.count_parts(set, open, true, &control).unwrap().found;
    assert_eq!(found, first(&|parts| parts.len() == set.len() && backend.may_separate(set.len())));
}

fn check_sizes(
    backend: &Backend,
    set: &[Id],
    open: &Mask,
    expected: &Expected,
    penalty: &Penalty,
    label: &str,
) {
    let control = Control::default();
    let largest = backend.largest(set, open, &control).unwrap();
    let mut sums = backend.numbers(2 * penalty.greatest(set.len()));
    backend.charge(set, open, penalty, &mut sums, &control).unwrap();
    let admitted = backend.charge(set, open, penalty, &mut sums, &control).unwrap();
    for &(guess, ref parts) in expected {
        let most = parts.iter().map(Vec::len).max().unwrap_or(0);
        assert_eq!(largest.get(guess), most as u64, "{label}, {guess}");
        let charge = |part: &Vec<Id>| penalty.greatest(part.len()) - penalty.miss;
        let miss = u64::from(!set.contains(&guess)) * penalty.miss;
        let sum = parts.iter().map(charge).sum::<u64>() + miss;
        assert_eq!(sums.get(guess), 2 * sum, "{label}, {guess}");
        assert_eq!(admitted.contains(guess), penalty.ceiling.is_none_or(|top| most <= top));
    }
    check_selection(&sums, open);
}

fn check_subsets(backend: &Backend, set: &[Id], expected: &Expected, label: &str) {
    let Some(mut subsets) = backend.subsets(set) else { return };
    let most_within = |set: &[Id]| {
        let mut splitter = backend.splitter(set);
        set.iter().map(|&guess| splitter.split(guess).len()).max()
    };
    assert_eq!(Some(subsets.most_parts(None, usize::MAX)), most_within(set), "{label}");
    for (guess, parts) in expected.iter().step_by(29) {
        let mut found = Vec::new();
        for (cell, size) in subsets.split(*guess).into_iter().enumerate().filter(|own| own.1 > 0) {
            let part: Vec<Id> = subsets.members(cell).collect();
            assert_eq!(part.len(), usize::from(size));
            assert_eq!(
                Some(subsets.most_parts(Some(cell), usize::MAX)),
                most_within(&part),
                "{label}"
            );
            found.push(part);
        }
        found.sort();
        assert_eq!(found, *parts, "{label}, {guess}");
    }
}

fn check_packed(backend: &Backend, set: &[Id], expected: &Expected, most: usize, label: &str) {
    if !backend.packs() || !backend.has_subsets(set) {
        return;
    }
    let (control, guesses) = (Control::default(), Vec::from_iter(expected.iter().map(|own| own.0)));
    let (packed, penalty) = (backend.pack(&guesses), Penalty::entropy_chords(set.len()));
    let penalties = packed.penalties(set, &penalty, &control).unwrap();
    let rebates = packed.rebates(set, most, &control).unwrap();
    let rebate = |part: &Vec<Id>| {
        let best = backend.subsets(part).unwrap().most_parts(None, usize::MAX);
        u64::from(best + 1 >= most.min(part.len())) + u64::from(best >= most)
    };
    for (lane, (guess, parts)) in (0..).zip(expected).step_by(7) {
        let sum = parts.iter().map(|part| penalty.greatest(part.len())).sum::<u64>();
        assert_eq!(penalties.get(lane), sum, "{label}, {guess}");
        assert_eq!(rebates.get(lane), parts.iter().map(rebate).sum::<u64>(), "{label}, {guess}");
    }
}

/// `expected` has every guess.
fn check_bags(backend: &Backend, set: &[Id], expected: &Expected, penalty: &Penalty, label: &str) {
    let control = Control::default();
    let Some(mut bags) = backend.by_bags(set, &control) else { return };
    let most = |only_hits: bool| {
        let counted = expected.iter().filter(|(guess, _)| !only_hits || set.contains(guess));
        counted.map(|(_, parts)| parts.len()).max().unwrap()
    };
    for at_least in most(true) + 1..most(true) + 6 {
        let found = bags.most_parts(at_least).unwrap();
        assert!(found.is_none_or(|found| found == most(false).max(at_least - 1)), "{label}");
    }
    let mut sums = backend.numbers(penalty.greatest(set.len()));
    let admitted = backend.charge(set, backend.all(), penalty, &mut sums, &control).unwrap();
    let least = admitted.iter().map(|guess| sums.get(guess)).min().unwrap_or(u64::MAX);
    for limit in [least / 2, least.saturating_add(1), u64::MAX] {
        assert_eq!(bags.least_penalty(penalty, limit).unwrap(), least.min(limit), "{label}");
        let mut below = bags.below(penalty, limit, |_, _| {}).unwrap();
        below.sort_unstable();
        assert!(admitted.iter().filter(|&guess| sums.get(guess) < limit).eq(below), "{label}");
    }
}

fn check_selection(numbers: &Numbers, open: &Mask) {
    let all = || open.iter().map(|guess| numbers.get(guess));
    let (least, greatest) = (all().min().unwrap(), all().max().unwrap());
    let (mut low, mut high) = (open.clone(), open.clone());
    assert_eq!((numbers.keep_least(&mut low), numbers.keep_greatest(&mut high)), (least, greatest));
    let middle = least.midpoint(greatest);
    let below = numbers.below(middle);
    for (guess, number) in open.iter().zip(all()) {
        let found = [&low, &high, &below].map(|mask| mask.contains(guess));
        assert_eq!(found, [number == least, number == greatest, number < middle]);
    }
}

fn runner(cases: u32) -> TestRunner {
    let rng_seed = RngSeed::Fixed(1);
    TestRunner::new(Config { cases, rng_seed, failure_persistence: None, ..Config::default() })
}

#[test]
fn both_back_ends_agree_with_the_plain_scorer() {
    let (present, absent): (Vec<_>, Vec<_>) =
        Simd::ALL.iter().partition(|&&simd| simd <= Simd::detect());
    // The test harness would hide `eprintln!`.
    writeln!(std::io::stderr(), "kernels run on {present:?}; this processor lacks {absent:?}")
        .unwrap();

    let large = std::cell::Cell::new(0);
    let outcome = runner(150).run(&cases(SHAPES, Feedback::ALL), |case| {
        let (secrets, is_fast) = check(&case, &present);
        large.set(large.get() + usize::from(secrets >= 256 && is_fast));
        Ok(())
    });
    outcome.unwrap();
    assert!(large.get() >= 2, "only {} large sets met the counters", large.get());
}

/// Only large sets are scored by their letters, and few of the cases above have both those and tiles.
#[test]
fn letters_agree_with_the_plain_scorer() {
    let present = Vec::from_iter(Simd::ALL.iter().copied().filter(|&simd| simd <= Simd::detect()));
    for shape in [&[(3, 10)], &[(5, 6)], &[(7, 3)]] {
        let is_large = |case: &Case| case.set.len() > 500;
        let cases = cases(shape, &[Feedback::Positional]).prop_filter("small", is_large);
        let outcome = runner(2).run(&cases, |case| {
            assert!(check(&case, &present).0 > 280);
            Ok(())
        });
        outcome.unwrap();
    }
}
