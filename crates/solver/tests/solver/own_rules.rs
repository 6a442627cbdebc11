//! Games that a user states: random tables, formulas, and rules that are nearly symmetric.

use numball_core::{
    Code, Feedback, Goal, Guesses, NEVER, Objective, Preset, RuleSpec, Rules, Scope,
};
use numball_solver::{Error, Question, Solver, Strategy as Player, Technique};
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::games::{Game, asked};
use crate::{config, naive, optimum, solve, solver};

fn game(rules: Rules) -> Game {
    Game { rules, clues: Vec::new() }
}

/// Tables of random replies. Secrets and guesses overlap wholly, partly or not at all.
fn tables() -> impl Strategy<Value = Game> {
    let sizes = (2..13usize, 1..20usize, prop_oneof![Just(0), 0..20usize], 2..6u8);
    let weights = prop::option::weighted(0.3, prop::collection::vec(0..9u64, 12));
    let play =
        (select(&[Guesses::Any, Guesses::Consistent][..]), prop::option::of(Just(Goal::Identify)));
    (sizes, any::<u64>(), weights, play).prop_filter_map(
        "no game",
        |(sizes, seed, weights, (rule, goal))| {
            let (secrets, guesses, first, replies) = sizes;
            let mut random = fastrand::Rng::with_seed(seed);
            let mut drawn = std::collections::HashMap::new();
            let rules = Rules::from_fn(first..first + secrets, 0..guesses, |&secret, &guess| {
                *drawn.entry((secret, guess)).or_insert_with(|| random.u8(..replies))
            })
            .ok()?;
            let mut spec = rules.spec().clone();
            spec.weights = weights
                .map(|own| rules.secrets().map(|code| rules.spell(&code)).zip(own).collect());
            spec.goal = goal.or(spec.goal);
            spec.guesses = Some(rule).filter(|_| first + secrets <= guesses);
            Rules::new(spec).ok().map(game)
        },
    )
}

/// Formulas that keep all swaps, some of them, just the reversal, or each place's own.
const FORMULAS: &[&str] = &[
    "[strikes, balls]",
    "strikes",
    "2 * strikes + balls",
    "[strikes, sign(sum(secret) - sum(guess))]",
    "sign(number(secret) - number(guess))",
    "[secret[0] == guess[0], strikes + balls]",
    "[strikes, secret[0] == guess[-1]]",
    "[strikes, balls, guess[0] == 1 && secret[1] == 1]",
    "[strikes, (1 in secret) == (1 in guess)]",
    "abs(secret[0] - guess[0]) + abs(secret[1] - guess[1])",
];

fn formulas(shapes: &'static [(usize, &str, Scope)]) -> impl Strategy<Value = Rules> {
    let condition =
        prop::option::weighted(0.3, select(&["secret[0] != 1", "secret[0] < secret[1]"][..]));
    (select(shapes), select(FORMULAS), condition).prop_map(
        |((length, alphabet, repeats), reply, condition)| {
            let mut spec = RuleSpec::default();
            (spec.length, spec.alphabet, spec.repeats) =
                (Some(length), Some(alphabet.into()), Some(repeats));
            (spec.reply, spec.condition) = (Some(reply.into()), condition.map(String::from));
            Rules::new(spec).unwrap()
        },
    )
}

const TINY: &[(usize, &str, Scope)] = &[
    (2, "1-3", Scope::All),
    (2, "1-4", Scope::None),
    (2, "1-4", Scope::All),
    (3, "12", Scope::All),
];

const LARGER: &[(usize, &str, Scope)] = &[
    (2, "1-5", Scope::All),
    (3, "1-3", Scope::All),
    (3, "1-4", Scope::None),
    (2, "1-6", Scope::None),
];

/// The same game as a table, with one cell changed, one code missing, or one weight different.
fn spoiled(rules: &Rules, flaw: u8, picks: [Index; 3]) -> Option<Rules> {
    let (secrets, guesses): (Vec<Code>, Vec<Code>) =
        (rules.secrets().collect(), rules.guesses().collect());
    let (secret, guess) = (*picks[0].get(&secrets), *picks[1].get(&guesses));
    let names = |codes: &[Code], missing: Option<Code>| -> Vec<String> {
        codes.iter().filter(|&&code| Some(code) != missing).map(|code| rules.spell(code)).collect()
    };
    let secret_names =
        names(&secrets, [Some(secret), Some(guess)].get(usize::from(flaw)).copied().flatten());
    let guess_names = names(&guesses, (flaw == 1 || flaw == 2).then_some(guess));
    let table = Rules::from_fn(secret_names, guess_names, |own, guessed| {
        let pair = (rules.secret(own).unwrap(), rules.guess(guessed).unwrap());
        let other = *picks[2].get(&secrets);
        let is_changed = flaw == 3 && pair == (secret, guess) && other != guess;
        rules.score(if is_changed { &other } else { &pair.0 }, &pair.1).unwrap()
    });
    let mut spec = table.ok()?.spec().clone();
    spec.weights = (flaw == 4).then(|| vec![(rules.spell(&secret), 5)]);
    Rules::new(spec).ok()
}

fn nearly_symmetric(shapes: &'static [(usize, &str, Scope)]) -> impl Strategy<Value = Game> {
    (formulas(shapes), 0..6u8, any::<[Index; 3]>())
        .prop_filter_map("no game", |(rules, flaw, picks)| spoiled(&rules, flaw, picks).map(game))
}

/// Games of each kind that are small enough for the naive search.
pub fn tiny_games() -> impl Strategy<Value = Game> {
    prop_oneof![tables(), formulas(TINY).prop_map(game), nearly_symmetric(TINY)]
}

proptest! {
    #![proptest_config(config(300))]

    #[test]
    fn a_game_of_ones_own_agrees_with_the_naive_search(
        (game, question) in asked(tiny_games()),
    ) {
        let expected = naive::optimum(&game.rules, &[], &question);
        prop_assert_eq!(optimum(&solve(&game, &question, |_| {}), &question), expected);
    }

    #[test]
    fn heuristics_on_a_table_agree_with_their_definitions(game in tables(), strategy in select(&Player::ALL[1..])) {
        let question = Question { strategy, ..Question::default() };
        let expected = naive::heuristic(&game.rules, &[], strategy);
        prop_assert_eq!(solve(&game, &question, |_| {}).tree, Some(expected));
        let random = solver(&game, |_| {}).play_randomly(0, &());
        prop_assert!((random.histogram.iter().sum::<f64>() - game.rules.secret_count() as f64).abs() < 1e-6);
    }

    #[test]
    fn symmetries_that_were_found_change_no_value(
        (game, question) in asked(prop_oneof![formulas(LARGER).prop_map(game), nearly_symmetric(LARGER)]),
    ) {
        let without = solve(&game, &question, |own| own.without = vec![Technique::Renaming, Technique::Orbits]);
        prop_assert_eq!(optimum(&solve(&game, &question, |_| {}), &question), optimum(&without, &question));
    }
}

fn symmetries(change: impl FnOnce(&mut RuleSpec)) -> u128 {
    let mut spec = RuleSpec::default();
    (spec.alphabet, spec.repeats) = (Some("1-4".into()), Some(Scope::All));
    change(&mut spec);
    symmetries_of(&Rules::new(spec).unwrap())
}

fn symmetries_of(rules: &Rules) -> u128 {
    numball_solver::symmetries(rules, &Default::default(), &())
        .unwrap()
        .unwrap()
        .try_into()
        .unwrap()
}

#[test]
fn symmetries_are_found_on_the_game() {
    let by_formula = |formula: &str| symmetries(|spec| spec.reply = Some(formula.into()));
    assert_eq!(by_formula("[strikes, balls]"), 24 * 6);
    assert_eq!(by_formula("strikes"), 24 * 24 * 24 * 6);
    assert_eq!(by_formula("[strikes, balls, sign(sum(secret) - sum(guess))]"), 2 * 6);
    assert_eq!(by_formula("[strikes, balls, secret[0] == guess[0]]"), 24 * 2);
    assert_eq!(symmetries(|spec| spec.feedback = Some(Feedback::ExactOnly)), 24 * 24 * 24 * 6);
    assert_eq!(symmetries(|spec| spec.condition = Some("secret[0] == 1".into())), 24 * 6);

    let codes = Vec::from_iter(
        (111..=444)
            .map(|code: u32| code.to_string())
            .filter(|code| code.chars().all(|own| ('1'..='4').contains(&own))),
    );
    assert_eq!(symmetries(|spec| spec.secrets = Some(codes.clone())), 24 * 6);
    assert_eq!(
        symmetries(|spec| (spec.alphabet, spec.secrets) = (None, Some(codes[1..].to_vec()))),
        6 * 6
    );

    // Only the shuffles that keep both 111 and 112 keep a table whose cell for them is changed.
    let pegs = Rules::from(Preset::Mastermind);
    let table = |is_changed: bool| {
        let score = |secret: &String, guess: &String| {
            let secret = if is_changed && (&secret[..], &guess[..]) == ("111", "112") {
                "333"
            } else {
                secret
            };
            let [secret, guess] =
                [secret, guess].map(|own| pegs.guess(&format!("{own}6")).unwrap());
            pegs.score(&secret, &guess).unwrap()
        };
        Rules::from_fn(codes.clone(), codes.clone(), score).unwrap().spec().clone()
    };
    assert_eq!(symmetries(|spec| *spec = table(false)), 24 * 6);
    assert_eq!(symmetries(|spec| *spec = table(true)), 2 * 2);
}

#[test]
fn a_strategy_of_ones_own_sees_the_position() {
    let rules = Rules::from(Preset::Baseball);
    let (solver, question) = (solver(&game(rules.clone()), |_| {}), Question::default());
    let mut deepest = 0;
    let lowest = |position: &Solver| {
        deepest = deepest.max(position.clues().len());
        assert_eq!(
            position.candidate_codes(),
            rules.candidates(position.clues(), 0, NEVER).unwrap()
        );
        Ok::<_, Error>(position.candidate_codes()[0])
    };
    let summary = solver.play_with("lowest", lowest, &question, &()).unwrap().summary;
    assert_eq!((summary.total, summary.strategy.as_str(), deepest), (Some(2450), "lowest", 6));

    let mut average = question.clone();
    average.objective = Objective::Average;
    let best =
        |position: &Solver| Ok::<_, Error>(position.rank(&average, 1, &())?.guesses[0].split.guess);
    assert_eq!(solver.play_with("best", best, &question, &()).unwrap().summary.total, Some(2337));

    let stubborn = |_: &Solver| Ok::<_, Error>(rules.guess("123").unwrap());
    assert!(matches!(
        solver.play_with("stubborn", stubborn, &question, &()),
        Err(Error::NoProgress { .. })
    ));
}

#[test]
fn a_formula_that_fails_on_one_pair_is_refused_before_the_search() {
    let mut spec = RuleSpec::default();
    (spec.length, spec.reply) =
        (Some(2), Some("strikes / (number(secret) + number(guess) - 195)".into()));
    let Err(Error::Formula(error)) =
        Solver::new(&Rules::new(spec).unwrap(), &[], &Default::default())
    else {
        panic!("97 and 98 divide by zero")
    };
    assert_eq!((error.secret.as_deref(), error.guess.as_deref()), (Some("98"), Some("97")));
}

#[test]
fn a_heuristic_breaks_ties_by_a_tables_own_order() {
    // So many secrets that symmetric guesses are left out, listed from the highest word down.
    let names = Vec::from_iter(
        (0..1536u32).rev().map(|number| format!("{}{:09b}", number >> 9, number & 511)),
    );
    let agreeing =
        |a: &String, b: &String| a.bytes().zip(b.bytes()).filter(|(a, b)| a == b).count();
    let game = game(Rules::from_fn(names.clone(), names.clone(), agreeing).unwrap());
    let question = Question { strategy: Player::Minimax, ..Question::default() };
    assert!(symmetries_of(&game.rules) > 1);
    assert_eq!(solve(&game, &question, |_| {}).summary.first_guess.as_ref(), names.first());
}

#[test]
fn one_guess_with_the_most_replies_is_solved_and_certified() {
    let game = game(Rules::from_fn(0..u16::MAX, ["guess"], |&secret, _| secret).unwrap());
    let solver = solver(&game, |_| {});
    let solution = solver.solve(&Question::default(), &()).unwrap();
    assert_eq!((solution.summary.worst, solution.summary.total), (Some(1), Some(65_535)));
    assert_eq!(solver.certify(&solution, &()).unwrap().summary(), &solution.summary);
    assert_eq!(solver.play_randomly(0, &()).total, 65_535.0);
    assert_eq!(solver.static_fewest(&()).unwrap().classes, 65_535);
    assert_eq!(solver.rank(&Question::default(), 1, &()).unwrap().guesses[0].split.largest(), 1);
    assert_eq!(solver.plan(&Question::default(), 9, None, &()).unwrap().jobs(), 0);
}
