//! The checker confirms every true claim that the solver certifies.

use std::time::Duration;

use numball_check::{Error, Limits, Verdict};
use numball_core::{Clue, NEVER, Objective, Preset, Reply, Rules, Status, Summary};
use numball_solver::{Certificate, Claim, Question, Solution, Solver, Technique, Timed};
use proptest::prelude::*;
use proptest::sample::{Index, subsequence};
use proptest::strategy::ValueTree;
use serde_json::{Value, json};

use crate::games::{Game, MEDIUM, SMALL, asked, games, questions};
use crate::monitors::Clock;
use crate::own_rules::tiny_games;
use crate::{by_table, config, is_quick, solve, solve_if_quick, solver};

/// The lines of a certificate, without the last, which only counts them.
pub type Lines = Vec<Value>;

pub fn check(lines: &[Value]) -> Result<Verdict, Error> {
    let end = json!({ "end": lines.len() + 1 });
    check_file(String::from_iter(lines.iter().chain([&end]).map(|own| format!("{own}\n"))))
}

fn check_file(file: impl AsRef<[u8]>) -> Result<Verdict, Error> {
    let limits = Limits { threads: Some(1), ..Limits::default() };
    numball_check::check(&mut file.as_ref(), &limits, &|_| true)
}

/// Requires that the checker confirms just what the certificate claims.
fn confirmed(certificate: &Certificate) -> Lines {
    let mut file = Vec::new();
    certificate.write(&mut file).unwrap();
    let text = String::from_utf8(file).unwrap();
    let verdict = check_file(&text).unwrap_or_else(|error| panic!("{error}\n{text:.3000}"));
    let (found, claimed) = (json!(verdict), json!(certificate.summary()));
    for key in ["status", "value", "bound", "worst_bound"] {
        assert_eq!(found[key], claimed[key], "{key}");
    }
    let mut lines = Lines::from_iter(text.lines().map(|line| line.parse().unwrap()));
    lines.pop();
    lines
}

/// Requires that the whole of the solution's claim is certified and confirmed.
pub fn certified(solver: &Solver, solution: &Solution) -> Lines {
    let certificate = solver.certify(solution, &()).unwrap();
    assert_eq!(certificate.summary(), &solution.summary);
    confirmed(&certificate)
}

pub fn proved(game: &Game, question: &Question) -> Lines {
    let solver = solver(game, |_| {});
    certified(&solver, &solver.solve(question, &()).unwrap())
}

/// Questions on small games of every kind.
fn small_questions() -> impl Strategy<Value = (Game, Question)> {
    asked(prop_oneof![2 => games(SMALL, 12), 1 => tiny_games()])
}

fn larger_questions() -> impl Strategy<Value = (Game, Question)> {
    questions(MEDIUM, 100).prop_filter("quick", |(game, _)| is_quick(game))
}

proptest! {
    #![proptest_config(config(200))]

    #[test]
    fn a_true_claim_is_confirmed(
        (game, question) in small_questions(),
        off in subsequence(Technique::ALL, 1..=4),
    ) {
        proved(&game, &question);
        let means = |resources: &mut numball_solver::Resources| resources.without = off.clone();
        if let Some(solution) = solve_if_quick(&game, &question, means) {
            certified(&solver(&game, means), &solution);
        }
    }
}

proptest! {
    #![proptest_config(config(40))]

    #[test]
    fn a_solver_that_did_not_search_certifies_too((game, question) in larger_questions()) {
        proved(&game, &question);
        let solution = solve(&game, &question, |_| {});
        certified(&solver(&game, |_| {}), &solution);
        certified(&solver(&game, by_table), &solution);
    }

    #[test]
    fn a_finished_game_is_confirmed((mut game, mut question) in small_questions(), pick in any::<Index>()) {
        let guess = *pick.get(&game.rules.candidates(&game.clues, 0, NEVER).unwrap());
        prop_assume!(game.rules.is_guess(&guess));
        game.clues.push(Clue { guess, reply: Reply::Hit });
        question.opening.clear();
        prop_assert_eq!(&proved(&game, &question)[0]["summary"]["worst"], 0);
    }
}

/// So many values of a strategy, the same in every run.
pub fn cases<S: Strategy>(count: u32, strategy: S) -> impl Iterator<Item = S::Value> {
    let mut runner = proptest::test_runner::TestRunner::new(config(count));
    (0..runner.config().cases).map(move |_| strategy.new_tree(&mut runner).unwrap().current())
}

/// Stops a search, and then the work on a whole claim, after `patience` readings of the clock.
/// Requires that both certificates are confirmed, and tells whether each claim fell short.
fn certify_stopped(game: &Game, question: &Question, patience: u32, is_timed: bool) -> [bool; 2] {
    let (searcher, step) = (solver(game, |_| {}), Duration::from_secs(1));
    let monitor = || Clock::new(step).stopping_at(step * patience);
    let stopped = searcher.solve(question, &monitor()).unwrap();
    certified(&searcher, &stopped);

    let whole = searcher.solve(question, &()).unwrap();
    let time_limit = is_timed.then_some(step * (patience - 1));
    let hasty = solver(game, |_| {}).certify(&whole, &Timed::new(&monitor(), time_limit)).unwrap();
    confirmed(&hasty);
    [&stopped.summary, hasty.summary()].map(|own| own.status != whole.summary.status)
}

#[test]
fn stopped_work_certifies_the_bounds_that_it_has() {
    let (mut stopped_searches, mut lowered_claims) = (0, 0);
    let stops = (larger_questions(), 2..6u32, any::<bool>());
    for ((game, question), patience, is_timed) in cases(40, stops) {
        for patience in [1, patience] {
            let [is_stopped, is_lowered] = certify_stopped(&game, &question, patience, is_timed);
            stopped_searches += u32::from(is_stopped);
            lowered_claims += u32::from(is_lowered);
        }
    }
    assert!(stopped_searches >= 20 && lowered_claims >= 20, "{stopped_searches}, {lowered_claims}");
}

/// Whether a lemma has some kind of evidence.
type Feature = fn(&Value) -> bool;

fn renames(lemma: &Value, is_wanted: impl Fn(&Value) -> bool) -> bool {
    let uses = lemma["uses"].as_array().into_iter().flatten();
    uses.filter_map(|own| own.get("renaming")).any(is_wanted)
}

/// Games that are large enough to need each kind of evidence, and that kind.
pub fn rich_games() -> impl Iterator<Item = (Game, Question, Feature)> {
    let rows: [(Value, Objective, Feature); 6] = [
        (json!({ "alphabet": "1-6" }), Objective::Average, |own| own["symmetries"].is_array()),
        (json!({ "length": 2, "alphabet": "1-8" }), Objective::Average, |own| {
            renames(own, |_| true)
        }),
        (
            json!({ "length": 6, "alphabet": "12", "repeats": "all", "feedback": "exact-only" }),
            Objective::Average,
            |own| renames(own, |renaming| renaming["symbols"][1].is_string()),
        ),
        (
            json!({ "length": 2, "alphabet": "1-9", "reply": "[strikes, sign(sum(secret) - sum(guess))]" }),
            Objective::Average,
            |own| renames(own, |renaming| renaming["symbols"][0] == "1928374664738291"),
        ),
        (json!({ "alphabet": "1-7", "feedback": "positional" }), Objective::Depth, |own| {
            own["only"].is_array()
        }),
        (
            json!({ "alphabet": "1-6", "feedback": "positional", "guesses": "hard" }),
            Objective::Average,
            |own| own["after"].is_array(),
        ),
    ];
    rows.into_iter().map(|(spec, objective, feature)| {
        let rules = Rules::new(serde_json::from_value(spec).unwrap()).unwrap();
        let question = Question { objective, ..Question::default() };
        (Game { rules, clues: Vec::new() }, question, feature)
    })
}

#[test]
fn each_kind_of_evidence_is_written_and_confirmed() {
    let is_lacking = |(game, question, feature): &(Game, Question, Feature)| {
        !proved(game, question).iter().any(|line| feature(&line["lemma"]))
    };
    let lacking = rich_games().filter(is_lacking).map(|(game, ..)| json!(game.rules.spec()));
    assert_eq!(Value::from_iter(lacking), json!([]));
}

#[test]
fn a_file_tells_whether_it_is_a_certificate_and_of_what() {
    let two_of = |alphabet: &str| {
        let spec = serde_json::from_value(json!({ "length": 2, "alphabet": alphabet }));
        Game { rules: Rules::new(spec.unwrap()).unwrap(), clues: Vec::new() }
    };
    let (game, mut file) = (two_of("1-4"), Vec::new());
    let solution = solve(&game, &Question::default(), |_| {});
    solver(&game, |_| {}).certify(&solution, &()).unwrap().write(&mut file).unwrap();
    let claim = Claim::read(&mut &file[..]).unwrap();
    assert_eq!(claim.summary, solution.summary);

    let hasty = Timed::new(&(), Some(Duration::ZERO));
    let stopped = solver(&game, |_| {}).solve(&Question::default(), &hasty).unwrap().summary;
    let capped = Summary { max_guesses: Some(9), ..stopped.clone() };
    let clue = Clue { guess: game.rules.guess("12").unwrap(), reply: Reply::Hit };
    for (alphabet, clues, summary, is_about) in [
        ("1-4", &[][..], &stopped, true),
        ("1234", &[], &stopped, true),
        ("1-5", &[], &stopped, false),
        ("1-4", &[clue], &stopped, false),
        ("1-4", &[], &capped, false),
    ] {
        assert_eq!(claim.is_about(&two_of(alphabet).rules, clues, summary), is_about);
    }
    for other in [&b""[..], b"123 1 1\n356 1 0\n", b"{\"version\":1,\"tree\":{}}\n", &file[..40]] {
        assert!(Claim::read(&mut &*other).is_none());
    }
}

#[test]
fn evidence_that_outgrows_the_memory_gives_a_lower_bound_that_is_confirmed() {
    let game = Game { rules: Preset::Mastermind.into(), clues: Vec::new() };
    let solution =
        solve(&game, &Question { objective: Objective::Average, ..Question::default() }, |_| {});
    let least = Solver::memory_needed(&game.rules) as u64;
    let without = vec![Technique::Orbits];
    let certificate = solver(&game, |own| (own.memory, own.without) = (Some(least), without))
        .certify(&solution, &())
        .unwrap();
    confirmed(&certificate);
    assert_eq!(
        (certificate.summary().status, certificate.summary().total),
        (Status::Bounded, Some(5625))
    );
}
