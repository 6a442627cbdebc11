//! The equilibrium against a naive one, which knows no symmetry: a linear program over single
//! secrets, in floating point, with a best response that tries every guess.

use std::collections::HashMap;

use microlp::{ComparisonOp, OptimizationDirection, Problem};
use num_traits::ToPrimitive;
use numball_core::{Clue, Code, Feedback, Goal, Guesses, Reply, RuleSpec, Rules, Scope};
use numball_solver::{Resources, equilibrium};
use proptest::prelude::*;
use proptest::sample::{select, subsequence};
use proptest::test_runner::RngSeed;

const TOLERANCE: f64 = 1e-6;

/// Secrets by their numbers, each with the guesses that it takes.
type Lengths = Vec<(usize, f64)>;

struct Naive<'a> {
    rules: &'a Rules,
    /// Each guess's reply from each secret, since a formula is slow to work out.
    replies: HashMap<Code, Vec<Reply>>,
    mix: Vec<f64>,
}

impl Naive<'_> {
    fn cost(&self, lengths: &Lengths) -> f64 {
        lengths.iter().map(|&(secret, guesses)| self.mix[secret] * guesses).sum()
    }

    fn respond(&self, set: &[usize], clues: &[Clue]) -> Lengths {
        if let [secret] = *set {
            return vec![(secret, f64::from(self.rules.goal() == Goal::Hit))];
        }
        let guesses = self.rules.guesses().filter(|guess| self.rules.allows(guess, clues).unwrap());
        let played = guesses.filter_map(|guess| self.play(set, clues, guess));
        played.min_by(|a, b| self.cost(a).total_cmp(&self.cost(b))).unwrap()
    }

    /// `None` for a guess that tells nothing.
    fn play(&self, set: &[usize], clues: &[Clue], guess: Code) -> Option<Lengths> {
        let replies = &self.replies[&guess];
        let reply = |secret: &usize| replies[*secret];
        let (mut sorted, mut lengths) = (set.to_vec(), Vec::new());
        sorted.sort_by_key(reply);
        for part in sorted.chunk_by(|a, b| reply(a) == reply(b)) {
            let rest = match reply(&part[0]) {
                _ if part.len() == set.len() => return None,
                Reply::Hit => vec![(part[0], 0.0)],
                reply => self.respond(part, &[clues, &[Clue { guess, reply }]].concat()),
            };
            lengths.extend(rest.into_iter().map(|(secret, guesses)| (secret, guesses + 1.0)));
        }
        Some(lengths)
    }

    /// Moves to the setter's best mix against these trees, and returns what it gets.
    fn remix(&mut self, trees: &[Lengths]) -> f64 {
        let mut problem = Problem::new(OptimizationDirection::Maximize);
        let value = problem.add_var(1.0, (0.0, 100.0));
        let mix: Vec<_> = self.mix.iter().map(|_| problem.add_var(0.0, (0.0, 1.0))).collect();
        problem.add_constraint(mix.iter().map(|&share| (share, 1.0)), ComparisonOp::Eq, 1.0);
        for tree in trees {
            let terms = tree.iter().map(|&(secret, guesses)| (mix[secret], guesses));
            problem.add_constraint(terms.chain([(value, -1.0)]), ComparisonOp::Ge, 0.0);
        }
        let solution = problem.solve().unwrap();
        self.mix = mix.iter().map(|&share| solution[share]).collect();
        solution.objective()
    }
}

fn naive_value(rules: &Rules) -> f64 {
    let secrets: Vec<Code> = rules.secrets().collect();
    let all: Vec<usize> = (0..secrets.len()).collect();
    let replies =
        |guess| (guess, secrets.iter().map(|own| rules.score(own, &guess).unwrap()).collect());
    let replies = rules.guesses().map(replies).collect();
    let mut naive = Naive { rules, replies, mix: vec![1.0; all.len()] };
    let mut trees = vec![naive.respond(&all, &[])];
    loop {
        let value = naive.remix(&trees);
        let response = naive.respond(&all, &[]);
        if naive.cost(&response) > value - TOLERANCE / 10.0 {
            return value;
        }
        trees.push(response);
    }
}

fn built_in_rules() -> impl Strategy<Value = Rules> {
    let words = ["aab", "aba", "abc", "acb", "baa", "bac", "bbc", "cab", "cca", "ccc"];
    let words = || subsequence(words.map(String::from).to_vec(), 1..=7);
    let list = || prop::option::weighted(0.3, (words(), prop::option::of(words())));
    let sizes = vec![(1, "0-3", "0-4"), (2, "01", "0-2"), (2, "0-2", "0-3"), (3, "01", "01")];
    let codes = (select(sizes), any::<bool>(), select(Scope::ALL), select(Scope::ALL), list());
    let play = (select(Feedback::ALL), select(Guesses::ALL), select(Goal::ALL));
    (codes, play).prop_filter_map("no game", |(codes, (feedback, guesses, goal))| {
        let ((length, alphabet, wider), is_wider, repeats, leading_zero, list) = codes;
        let mut spec = RuleSpec::default();
        (spec.length, spec.alphabet) = (Some(length), Some(alphabet.into()));
        spec.guess_alphabet = is_wider.then(|| wider.into());
        (spec.repeats, spec.leading_zero) = (Some(repeats), Some(leading_zero));
        spec.feedback =
            Some(if guesses == Guesses::Hard { Feedback::Positional } else { feedback });
        (spec.guesses, spec.goal) = (Some(guesses), Some(goal));
        if let Some((secrets, more)) = list {
            (spec.secrets, spec.guess_list) = (Some(secrets), more);
        }
        Rules::new(spec).ok().filter(|rules| rules.secret_count() * rules.guess_count() <= 100)
    })
}

/// Formulas with all, some or none of the symmetries of their codes.
fn formula_rules() -> impl Strategy<Value = Rules> {
    let replies = vec![
        "strikes",
        "sign(sum(secret) - sum(guess))",
        "sign(number(secret) - number(guess))",
        "secret[0] == guess[0]",
        "[strikes, secret[0] == 1]",
        "if secret == [0, 1] && guess == [1, 1] { 9 } else { strikes }",
    ];
    let conditions = vec!["sum(secret) != 2", "secret[0] > 0", "secret[0] != secret[1]"];
    let formulas =
        (prop::option::weighted(0.8, select(replies)), prop::option::of(select(conditions)));
    let play = (select(vec![Guesses::Any, Guesses::Consistent]), select(Goal::ALL));
    (formulas, select(Scope::ALL), play).prop_filter_map(
        "no game",
        |((reply, condition), repeats, play)| {
            let mut spec = RuleSpec::default();
            (spec.length, spec.alphabet, spec.repeats) =
                (Some(2), Some("0-2".into()), Some(repeats));
            (spec.reply, spec.condition) = (reply.map(Into::into), condition.map(Into::into));
            (spec.guesses, spec.goal) = (Some(play.0), Some(play.1));
            // These replies tell little, so more secrets would take the naive search too long.
            Rules::new(spec).ok().filter(|rules| rules.secret_count() <= 6)
        },
    )
}

/// Tables in which all, some or none of the secrets are guesses.
fn table_rules() -> impl Strategy<Value = Rules> {
    let cells = prop::collection::vec(0..3u8, 6 * 12);
    (1..=6usize, 0..=6usize, 1..=6usize, cells).prop_filter_map(
        "no game",
        |(secrets, first, guesses, cells)| {
            let reply = |secret: &usize, guess: &usize| cells[12 * secret + guess];
            Rules::from_fn(0..secrets, first..first + guesses, reply).ok()
        },
    )
}

fn tiny_rules() -> impl Strategy<Value = Rules> {
    prop_oneof![2 => built_in_rules(), 1 => formula_rules(), 1 => table_rules()]
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 240,
        rng_seed: RngSeed::Fixed(1995),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn the_value_is_the_naive_one_and_the_mixes_ignore_the_threads(rules in tiny_rules()) {
        let [one, three] = [1, 3].map(|threads| {
            let mut resources = Resources::default();
            (resources.threads, resources.memory) = (Some(threads), Some(64 << 20));
            equilibrium(&rules, &resources, &()).unwrap().0
        });
        prop_assert_eq!(&one.lower, &one.upper);
        let (found, naive) = (one.upper.to_f64().unwrap(), naive_value(&rules));
        prop_assert!((found - naive).abs() < TOLERANCE, "{found} for {naive}");
        prop_assert_eq!(one, three);
    }
}
