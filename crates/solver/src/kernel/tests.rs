//! Each kernel, on each instruction set, against the plain scorer.

use std::collections::BTreeMap;

use numball_core::{Clue, Guesses, RuleSpec};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed};

use super::*;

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

fn cases() -> impl Strategy<Value = Case> {
    let rules = (select(SHAPES), select(Feedback::ALL), any::<bool>()).prop_map(
        |((length, symbols), feedback, repeats)| {
            let mut spec = RuleSpec::default();
            spec.length = Some(length);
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
    let set = prop_oneof![1..8usize, 8..70usize]
        .prop_flat_map(|size| prop::collection::vec(any::<Index>(), size));
    (rules, set, select(&[3, 300, 9999][..]), penalty).prop_map(|(rules, set, run, penalty)| Case {
        rules,
        set,
        run,
        penalty,
    })
}

/// The parts other than the hit, in the order of their first members.
fn plain_parts(rules: &Rules, codes: &[Code], set: &[Id], guess: Id) -> Vec<Vec<Id>> {
    let mut parts: BTreeMap<Reply, Vec<Id>> = BTreeMap::new();
    for &secret in set.iter().filter(|&&secret| secret != guess) {
        let reply = rules.score(&codes[secret as usize], &codes[guess as usize]);
        parts.entry(reply).or_default().push(secret);
    }
    let mut parts: Vec<_> = parts.into_values().collect();
    parts.sort();
    parts
}

fn check(case: &Case) {
    let Case { rules, penalty, .. } = case;
    let stride = (rules.guess_count() as usize / 1100).max(1) | 1;
    let codes: Vec<Code> = rules.guesses().step_by(stride).collect();
    let mut set: Vec<Id> = case.set.iter().map(|index| index.index(codes.len()) as Id).collect();
    set.sort_unstable();
    set.dedup();
    let is_open = |&guess: &Id| (guess as usize / case.run).is_multiple_of(2);
    let open = Mask::of(codes.len(), (0..codes.len() as Id).filter(is_open));
    let expected: Vec<_> =
        open.iter().map(|id| (id, plain_parts(rules, &codes, &set, id))).collect();
    let separates = |parts: &[Vec<Id>]| parts.iter().all(|part| part.len() == 1);
    let control = Control::default();

    for &simd in Simd::ALL {
        let deck = Deck::new(rules, codes.clone(), Processor::up_to(simd));
        let mut census = Census::new(&deck, set.len());
        deck.count_parts(&mut census, &set, &open, &control).unwrap();
        let largest = deck.largest(&set, &open, &control).unwrap();
        let mut sums = deck.numbers(2 * penalty.greatest(set.len()));
        deck.charge(&set, &open, penalty, &mut sums, &control).unwrap();
        let admitted = deck.charge(&set, &open, penalty, &mut sums, &control).unwrap();
        let mut splitter = Splitter::new(&deck, &set);
        for (guess, parts) in &expected {
            let (guess, is_hit) = (*guess, set.contains(guess));
            splitter.split(guess);
            assert_eq!(splitter.is_hit(), is_hit);
            assert!(splitter.parts().eq(parts.iter().map(Vec::as_slice)), "{simd} {guess}");
            assert_eq!(census.parts.get(guess), parts.len() as u64, "{simd} {guess}");
            assert_eq!(census.hits.contains(guess), is_hit);
            let most = parts.iter().map(Vec::len).max().unwrap_or(0);
            assert_eq!(largest.get(guess), most as u64, "{simd} {guess}");
            let charge = |part: &Vec<Id>| penalty.greatest(part.len()) - penalty.miss;
            let sum = parts.iter().map(charge).sum::<u64>() + u64::from(!is_hit) * penalty.miss;
            assert_eq!(sums.get(guess), 2 * sum, "{simd} {guess}");
            assert_eq!(admitted.contains(guess), penalty.ceiling.is_none_or(|top| most <= top));
        }

        let first = expected.iter().find(|(_, parts)| separates(parts)).map(|(guess, _)| *guess);
        assert_eq!(deck.first_to_separate(&set, open.iter()), first);
        let mut census = Census::until_separated(&deck, set.len());
        deck.count_parts(&mut census, &set, &open, &control).unwrap();
        let first = expected.iter().find(|(_, parts)| parts.len() == set.len());
        assert_eq!(census.found, first.map(|(guess, _)| *guess));
        check_selection(&sums, &open);
        if rules.guess_rule() == Guesses::Hard {
            let guess = codes[set[0] as usize];
            let clue = Clue { guess, reply: rules.score(&codes[codes.len() / 2], &guess) };
            let allowed = open.iter().filter(|&id| rules.allows(deck.code(id), &[clue]));
            assert!(clue.reply == Reply::Hit || deck.reusing(&clue, &open).iter().eq(allowed));
        }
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

proptest! {
    #![proptest_config(Config { cases: 250, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn kernels_agree_with_the_plain_scorer(case in cases()) {
        check(&case);
    }
}
