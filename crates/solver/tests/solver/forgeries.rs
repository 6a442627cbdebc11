//! The checker confirms no false claim, however good the evidence looks.

use fastrand::Rng;
use numball_check::Error;
use numball_core::{Code, Feedback, Guesses, NEVER, Objective, Rules, Status};
use numball_solver::{Question, Strategy};
use proptest::strategy::Strategy as _;
use serde_json::{Value, json};

use crate::certificates::{Lines, cases, certified, check, proved, rich_games};
use crate::games::{Game, SMALL, asked, games};
use crate::own_rules::tiny_games;
use crate::{naive, solve, solver};

/// Games of every kind, so small that each can take several naive searches.
fn small_games() -> impl proptest::strategy::Strategy<Value = Game> {
    let is_small = |Game { rules, clues }: &Game| {
        rules.guess_count() <= 36 && (4..=12).contains(&rules.count(clues, 0, NEVER).unwrap())
    };
    proptest::prop_oneof![3 => games(SMALL, 12), 1 => tiny_games()].prop_filter("small", is_small)
}

/// Whether the status and the bounds of a claim are true, by the naive search.
fn is_true(Game { rules, clues }: &Game, question: &Question, claim: &Value) -> bool {
    let figure = |key: &str| claim["summary"][key].as_u64();
    let optimum = |objective, cap| {
        let mut other = question.clone();
        (other.objective, other.max_guesses) = (objective, cap);
        naive::optimum(rules, clues, &other)
    };
    let (objective, cap) = (question.objective, question.max_guesses);
    let (best, depth) = (optimum(objective, cap), optimum(Objective::Depth, None).unwrap().1);
    let worst = figure("worst").map(|worst| worst as u32);
    let holds = |bound: u64| match objective {
        Objective::Depth => bound <= depth,
        Objective::Worst => {
            optimum(Objective::Average, worst.or(cap)).is_none_or(|own| bound <= own.1)
        }
        Objective::Last if worst.or(cap).is_none_or(|last| depth < last.into()) => bound == 0,
        Objective::Within | Objective::Race => best.is_none_or(|own| bound >= own.1),
        _ => best.is_none_or(|own| bound <= own.1),
    };
    let status_holds = match claim["summary"]["status"].as_str().unwrap() {
        "optimal" => best.is_some_and(|(least, value)| {
            figure("value") == Some(value) && (least.is_none() || least == worst)
        }),
        "infeasible" => best.is_none(),
        _ => true,
    };
    status_holds && figure("worst_bound") <= Some(depth) && figure("bound").is_none_or(holds)
}

fn assert_refused(lines: &Lines) {
    let answer = check(lines);
    assert!(matches!(answer, Err(Error::Refused(_))), "{answer:?} for {}", json!(lines));
}

/// Requires a refusal if the claim is false, and says whether it was.
fn is_caught(game: &Game, question: &Question, lines: &Lines) -> bool {
    let is_false = !is_true(game, question, &lines[0]);
    if is_false {
        assert_refused(lines);
    }
    is_false
}

/// A game and a question, and the same with fewer strategies.
type Pair = [(Game, Question); 2];

fn with_guess_rule(game: &Game, rule: Guesses) -> Option<Game> {
    let mut spec = game.rules.spec().clone();
    spec.guesses = Some(rule);
    Some(Game { rules: Rules::new(spec).ok()?, clues: game.clues.clone() })
}

fn restricted(game: &Game, mut free: Question, kind: &str, random: &mut Rng) -> Option<Pair> {
    free.opening.clear();
    let (Game { rules, clues }, mut narrow) = (game, free.clone());
    let games = match kind {
        "cap" if free.objective != Objective::Within => {
            (free.max_guesses, narrow.objective) = (None, Objective::Depth);
            narrow.max_guesses = None;
            narrow.max_guesses = solve(game, &narrow, |_| {}).summary.worst;
            narrow.objective = free.objective;
            [game.clone(), game.clone()]
        }
        "opening" if rules.count(clues, 0, NEVER).unwrap() > 1 => {
            let allowed =
                Vec::from_iter(rules.guesses().filter(|own| rules.allows(own, clues).unwrap()));
            narrow.opening.extend(random.choice(allowed));
            [game.clone(), game.clone()]
        }
        "guess rule" => {
            let has_tiles = rules.feedback() == Feedback::Positional;
            let rule = if has_tiles { Guesses::Hard } else { Guesses::Consistent };
            [with_guess_rule(game, Guesses::Any)?, with_guess_rule(game, rule)?]
        }
        "guess list" => {
            let listed = |guesses: Vec<Code>| {
                let spell =
                    |codes: Vec<Code>| Some(codes.iter().map(|own| rules.spell(own)).collect());
                let mut spec = rules.spec().clone();
                (spec.secrets, spec.weights) =
                    (spell(rules.candidates(clues, 0, NEVER).unwrap()), None);
                spec.guess_list = spell(guesses);
                Some(Game { rules: Rules::new(spec).ok()?, clues: Vec::new() })
            };
            [listed(rules.guesses().collect())?, listed(Vec::new())?]
        }
        _ => return None,
    };
    let [wide, few] = games;
    Some([(wide, free), (few, narrow)])
}

#[test]
fn evidence_for_a_restricted_question_proves_nothing_false_of_the_free_one() {
    let mut random = Rng::with_seed(1);
    let caught = ["opening", "guess rule", "guess list"].map(|kind| {
        let pairs = cases(150, asked(small_games()))
            .filter_map(|(game, question)| restricted(&game, question, kind, &mut random));
        pairs.filter(is_caught_when_freed).count()
    });
    assert!(caught.iter().all(|&count| count >= 3), "{caught:?}");
}

/// A cap seldom costs anything, unless a few secrets weigh far more than the others.
#[test]
fn evidence_under_a_cap_proves_nothing_false_without_it() {
    let mut random = Rng::with_seed(2);
    let pairs =
        cases(150, asked(small_games())).filter_map(|(Game { rules, clues }, mut question)| {
            let weigh = |secret| (rules.spell(&secret), 1 << random.u32(..12));
            let weights =
                Vec::from_iter(rules.candidates(&clues, 0, NEVER).unwrap().into_iter().map(weigh));
            let game = Game { rules: rules.with_weights(&weights).unwrap(), clues };
            question.objective = if random.bool() { Objective::Average } else { Objective::Race };
            restricted(&game, question, "cap", &mut random)
        });
    let caught = pairs.filter(is_caught_when_freed).count();
    assert!(caught >= 3, "{caught}");
}

fn is_caught_when_freed([(game, question), (narrow_game, narrow)]: &Pair) -> bool {
    let mut lines = proved(narrow_game, narrow);
    lines[0]["rules"] = json!(game.rules.spec());
    lines[0]["summary"]["fixed_first"] = Value::Null;
    lines[0]["summary"]["max_guesses"] = json!(question.max_guesses);
    is_caught(game, question, &lines)
}

fn add(figure: &mut Value, gain: i64) {
    *figure = json!(figure.as_u64().map(|own| own.saturating_add_signed(gain)));
}

/// The lemmas of both proofs.
fn lemmas(lines: &mut Lines) -> impl Iterator<Item = &mut Value> {
    lines.iter_mut().filter_map(|line| line.get_mut("lemma"))
}

/// Raises the first lemma of the proof of the value, and each further one with some chance.
fn raise_lemmas(lines: &mut Lines, gain: i64, random: &mut Rng) {
    let head = json!({ "proof": "value" });
    if !lines.contains(&head) {
        lines.extend([head.clone(), json!({ "lemma": { "bound": 0 } })]);
    }
    let (chance, root) = (random.u8(..3), lines.iter().position(|line| *line == head).unwrap() + 1);
    for (number, line) in lines[root..].iter_mut().enumerate() {
        add(
            &mut line["lemma"]["bound"],
            if number == 0 || random.u8(..2) < chance { gain } else { 0 },
        );
    }
}

/// Claims a bound that is one better, and raises the lemmas to match.
fn overstate(lines: &mut Lines, objective: Objective, random: &mut Rng) {
    let summary = &mut lines[0]["summary"];
    summary["status"] = json!(if summary["value"].is_null() { "unknown" } else { "bounded" });
    if objective == Objective::Depth || summary["bound"].is_null() || random.u8(..4) == 0 {
        add(&mut summary["worst_bound"], 1);
    } else {
        let is_gain = matches!(objective, Objective::Within | Objective::Race);
        add(&mut summary["bound"], if is_gain { -1 } else { 1 });
        raise_lemmas(lines, 1, random);
    }
}

/// Changes one lemma, or drops the last.
fn tamper(lines: &mut Lines, rules: &Rules, random: &mut Rng) {
    let (count, mut places) = (lemmas(lines).count(), Vec::from_iter(0..rules.length()));
    let (old, mut new) = (rules.alphabet().symbols(), rules.alphabet().symbols().to_vec());
    random.shuffle(&mut places);
    random.shuffle(&mut new);
    let symbols = String::from_iter(old.iter().zip(&new).flat_map(|(&old, &new)| [old, new]));
    let renaming = json!({ "places": places, "symbols": [symbols] });
    let pick = if random.bool() { 0 } else { random.usize(..count.max(1)) };
    let Some(lemma) = lemmas(lines).nth(pick) else { return };
    let mut push = |key: &str, item: Value| {
        let earlier = lemma[key].as_array().cloned().unwrap_or_default();
        lemma[key] = earlier.into_iter().chain([item]).collect();
    };
    match random.u8(..8) {
        0 | 1 => push("symmetries", renaming),
        2 => push("uses", json!({ "lemma": random.usize(..count) })),
        3 => push("uses", json!({ "lemma": random.usize(..count), "renaming": renaming })),
        4 => lemma["uses"] = json!([]),
        5 => add(&mut lemma["bound"], random.i64(-2..=2)),
        6 if lemma["after"].is_array() => {
            let secrets = rules.secrets().filter(|_| random.bool());
            lemma["only"] = secrets.map(|own| rules.spell(&own)).collect();
        }
        _ => _ = lines.pop(),
    }
}

#[test]
fn what_is_confirmed_after_tampering_is_true() {
    let (mut random, mut caught, mut confirmed) = (Rng::with_seed(3), 0, 0);
    for (game, question) in cases(150, asked(small_games())) {
        let honest = proved(&game, &question);
        for is_overstated in [true, false] {
            let mut forged = honest.clone();
            if is_overstated {
                overstate(&mut forged, question.objective, &mut random);
            }
            let is_false = is_caught(&game, &question, &forged);
            assert!(is_overstated || !is_false);
            for _ in 0..4 {
                let mut lines = forged.clone();
                (0..random.u8(1..4)).for_each(|_| tamper(&mut lines, &game.rules, &mut random));
                let is_confirmed = check(&lines).is_ok();
                assert!(!(is_false && is_confirmed), "{}", json!(lines));
                (caught, confirmed) =
                    (caught + u32::from(is_false), confirmed + u32::from(is_confirmed));
            }
        }
    }
    assert!(caught >= 400 && confirmed >= 30, "{caught}, {confirmed}");
}

/// These games are too large for the naive search, but each has a tree that refutes the claim.
#[test]
fn no_change_to_rich_evidence_proves_more_than_the_optimum() {
    let mut random = Rng::with_seed(4);
    for (game, question, _) in rich_games() {
        let honest = proved(&game, &question);
        for changes in 0..12 {
            let mut lines = honest.clone();
            overstate(&mut lines, question.objective, &mut random);
            (0..changes % 4).for_each(|_| tamper(&mut lines, &game.rules, &mut random));
            assert_refused(&lines);
        }
    }
}

#[test]
fn a_heuristics_tree_passes_for_optimal_only_if_it_is() {
    let (mut random, mut caught) = (Rng::with_seed(5), 0);
    for game in cases(150, small_games()) {
        let (solver, mut question) = (solver(&game, |_| {}), Question::default());
        question.objective = Objective::Average;
        let mut proof = solver.solve(&question, &()).unwrap().summary.proof.unwrap();
        let mut hasty = question.clone();
        hasty.strategy = *random.choice(&Strategy::ALL[1..]).unwrap();
        let mut solution = solver.solve(&hasty, &()).unwrap();
        proof.value = solution.summary.total;
        let gap = (proof.value.unwrap() - proof.bound.unwrap()) as i64;
        (solution.summary.status, solution.summary.proof) = (Status::Bounded, Some(proof));

        let mut lines = certified(&solver, &solution);
        lines[0]["summary"]["status"] = json!("optimal");
        add(&mut lines[0]["summary"]["bound"], gap);
        raise_lemmas(&mut lines, gap, &mut random);
        assert_eq!(check(&lines).is_ok(), gap == 0);
        caught += u32::from(gap > 0 && is_caught(&game, &question, &lines));
    }
    assert!(caught >= 5, "{caught}");
}
