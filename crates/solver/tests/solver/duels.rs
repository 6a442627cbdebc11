//! The duel against a naive program, which lists how long the games of every tree can be, and
//! plays each such tree against both mixes in exact fractions.

use std::collections::HashMap;
use std::time::Duration;

use numball_core::duel::Duel;
use numball_core::equilibrium::Fraction;
use numball_core::{Clue, Code, Feedback, Goal, Reply, RuleSpec, Rules, Status, Ties, Tree};
use numball_solver::{DuelSolution, Resources, Timed, duel};
use proptest::prelude::*;
use proptest::sample::select;

use crate::games::{SMALL, games};
use crate::naive::{allowed, points, split};
use crate::own_rules::tiny_games;

/// No sensible game here takes so many guesses.
const TOO_LONG: usize = 32;

/// The weight of the secrets that take at most 0, 1, ... guesses.
type Ended = [u64; TOO_LONG];

fn ended(weight: u64, guesses: usize) -> Ended {
    std::array::from_fn(|length| if length >= guesses { weight } else { 0 })
}

fn sum(a: &Ended, b: &Ended) -> Ended {
    std::array::from_fn(|length| a[length] + b[length])
}

/// Drops the trees that are at no length ahead of some other.
fn undominated(mut trees: Vec<Ended>) -> Vec<Ended> {
    trees.sort_unstable();
    let mut kept = Vec::<Ended>::new();
    for tree in trees.into_iter().rev() {
        if !kept.iter().any(|other| other.iter().zip(&tree).all(|(a, b)| a >= b)) {
            kept.push(tree);
        }
    }
    kept
}

struct Naive<'a> {
    rules: &'a Rules,
    known: HashMap<(Vec<Code>, Vec<Code>, usize), Vec<Ended>>,
}

impl Naive<'_> {
    fn trees(&mut self, set: &[Code], clues: &[Clue]) -> Vec<Ended> {
        let rules = self.rules;
        if let [secret] = set {
            let last = usize::from(rules.goal() == Goal::Hit);
            return vec![ended(rules.weight(secret), clues.len() + last)];
        }
        let key = (set.to_vec(), allowed(rules, clues), clues.len());
        if let Some(known) = self.known.get(&key) {
            return known.clone();
        }
        let mut all = Vec::new();
        for &guess in &key.1 {
            let parts = split(rules, set, &guess);
            if parts.len() == 1 {
                continue;
            }
            let mut sums = vec![[0; TOO_LONG]];
            for (reply, part) in parts {
                let rest = match reply {
                    Reply::Hit => vec![ended(rules.weight(&part[0]), clues.len() + 1)],
                    _ => self.trees(&part, &[clues, &[Clue { guess, reply }]].concat()),
                };
                sums =
                    undominated(sums.iter().flat_map(|a| rest.iter().map(|b| sum(a, b))).collect());
            }
            all.extend(sums);
        }
        self.known.entry(key).or_insert(undominated(all)).clone()
    }
}

fn chance(first: &Ended, second: &Ended, ties: Ties) -> Fraction {
    let each = |own: &Ended| {
        let before = [0].into_iter().chain(*own);
        Vec::from_iter((0..).zip(own.iter().zip(before).map(|(&a, b)| i128::from(a - b))))
    };
    let (ours, theirs) = (each(first), each(second));
    let pairs = ours.iter().flat_map(|a| theirs.iter().map(move |b| (a, b)));
    let won: i128 = pairs.map(|(a, b)| a.1 * b.1 * i128::from(points(a.0, b.0, ties))).sum();
    Fraction::new(won.into(), (2 * i128::from(first[TOO_LONG - 1]).pow(2)).into())
}

fn played(rules: &Rules, tree: &Tree) -> Ended {
    let game = |secret| ended(rules.weight(&secret), tree.play(rules, &[], &secret).unwrap().len());
    rules.secrets().map(game).fold([0; TOO_LONG], |a, b| sum(&a, &b))
}

/// Checks that all claims are true of every tree. If the bounds meet, that proves the value.
fn check(found: &DuelSolution) {
    let Duel { rules, ties, mixes, lower, upper, .. } = &found.duel;
    let secrets = Vec::from_iter(rules.secrets());
    let trees = Naive { rules, known: HashMap::new() }.trees(&secrets, &[]);
    let mixes = mixes.each_ref().map(|mix| {
        Vec::from_iter(mix.iter().map(|own| (played(rules, &own.tree), &own.probability)))
    });
    let as_first = |tree: &Ended| -> Fraction {
        mixes[1].iter().map(|(other, share)| *share * chance(tree, other, *ties)).sum()
    };
    let as_second = |tree: &Ended| -> Fraction {
        mixes[0].iter().map(|(other, share)| *share * chance(other, tree, *ties)).sum()
    };
    assert!(trees.iter().map(as_second).min().unwrap() >= *lower);
    assert!(trees.iter().map(as_first).max().unwrap() <= *upper);

    let (claims, one) = (&found.least_total, Fraction::from_integer(1.into()));
    let plain = played(rules, &claims.tree);
    let speed = |own: &Ended| own.iter().sum::<u64>();
    assert!(!claims.is_least || trees.iter().map(speed).max() == Some(speed(&plain)));
    assert_eq!(claims.against_mix, [as_first(&plain), &one - as_second(&plain)]);
    let against_best = [
        trees.iter().map(|other| chance(&plain, other, *ties)).min(),
        trees.iter().map(|other| &one - chance(other, &plain, *ties)).min(),
    ];
    for (claimed, true_one) in claims.against_best.iter().zip(against_best) {
        assert!(claimed.is_none() || *claimed == true_one);
    }
}

fn solve(rules: &Rules, ties: Ties, time_limit: Option<Duration>) -> DuelSolution {
    let mut resources = Resources::default();
    (resources.threads, resources.memory) = (Some(1), Some(1 << 28));
    let found = duel(rules, ties, &resources, &Timed::new(&(), time_limit)).unwrap();
    check(&found);
    found
}

fn small_games() -> impl Strategy<Value = Rules> {
    let is_small = |rules: &Rules| {
        rules.secret_count() <= 16
            && rules.guess_count() <= 40
            && rules.secrets().any(|secret| rules.weight(&secret) > 0)
    };
    prop_oneof![games(SMALL, 16), tiny_games()]
        .prop_map(|game| game.rules)
        .prop_filter("small", is_small)
}

proptest! {
    #![proptest_config(crate::config(30))]

    #[test]
    fn no_tree_beats_either_mix(rules in small_games(), ties in select(Ties::ALL)) {
        let found = solve(&rules, ties, None);
        prop_assert_eq!(found.duel.status(), Status::Optimal);
        prop_assert!(found.least_total.is_least);
        prop_assert!(found.least_total.against_best.iter().all(Option::is_some));
        solve(&rules, ties, Some(Duration::ZERO));
    }
}

/// Two different digits, with these weights in order.
fn weighted_pairs(
    alphabet: &str,
    feedback: Feedback,
    weights: impl IntoIterator<Item = u64>,
) -> Rules {
    let mut spec = RuleSpec::default();
    (spec.length, spec.alphabet, spec.feedback) = (Some(2), Some(alphabet.into()), Some(feedback));
    let rules = Rules::new(spec).unwrap();
    let weights = Vec::from_iter(rules.secrets().map(|secret| rules.spell(&secret)).zip(weights));
    rules.with_weights(&weights).unwrap()
}

/// Few games need more than one tree for each player, so random ones seldom show it.
#[test]
fn both_players_draw_lots_where_no_single_tree_will_do() {
    let weights = [3, 9, 3, 2, 5, 5, 1, 5, 1, 2, 3, 5, 3, 1, 1, 3, 0, 5, 2, 3];
    let found = solve(&weighted_pairs("1-5", Feedback::ExactOnly, weights), Ties::First, None);
    assert_eq!(found.duel.value().unwrap().to_string(), "7015/11532");
    assert_eq!(found.duel.mixes.map(|mix| mix.len()), [2, 2]);
}

#[test]
fn the_bounds_stay_true_when_a_mix_is_rounded() {
    let weights = (0..).map(|rank: u64| Rules::MAX_WEIGHT - rank.pow(7));
    let found = solve(&weighted_pairs("1-4", Feedback::Multiset, weights), Ties::First, None);
    assert!(found.is_rounded && found.duel.status() == Status::Bounded);
    assert!(found.duel.upper - found.duel.lower < Fraction::new(1.into(), 1_000_000.into()));
}
