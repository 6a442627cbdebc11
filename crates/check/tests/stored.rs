//! Stored certificates, whole and damaged, through the library and the program.

use std::io::BufReader;
use std::process::Command;

use numball_check::{Error, Limits, Verdict};
use serde_json::{Value, json};

/// Two different digits of 1-6. It has symmetries, and uses a lemma after a renaming.
const DIGITS: &str = include_str!("samples/v1-digits.jsonl");
const TABLE: &str = include_str!("samples/v1-table.jsonl");

fn check_within(memory: u64, file: &str) -> Result<Verdict, Error> {
    let mut limits = Limits::default();
    (limits.memory, limits.threads) = (memory, Some(1));
    numball_check::check(&mut BufReader::new(file.as_bytes()), &limits, &|_| true)
}

fn check(file: &str) -> Result<Verdict, Error> {
    check_within(1 << 24, file)
}

fn changed(file: &str, old: &str, new: &str) -> String {
    assert!(file.contains(old), "{old}");
    file.replacen(old, new, 1)
}

#[test]
fn version_1_is_confirmed() {
    for (file, value) in [(DIGITS, 103), (TABLE, 5)] {
        let Verdict { status, bound, .. } = check(file).unwrap();
        assert_eq!((status.as_str(), bound), ("optimal", Some(value)));
    }
}

#[test]
fn version_1_with_a_formula_needs_the_feature() {
    let answer = check(include_str!("samples/v1-formula.jsonl"));
    let expected = cfg!(feature = "formulas").then_some(("optimal".into(), Some(140)));
    assert_eq!(answer.ok().map(|verdict| (verdict.status, verdict.bound)), expected);
}

/// A row has a sample, a change to its text, the exit code, and words of the cause. The verified
/// checker is tested on the same rows.
#[test]
fn a_damaged_or_false_file_is_refused_with_its_cause() {
    let rows: Vec<(String, String, String, u8, String)> =
        serde_json::from_str(include_str!("samples/damage.json")).unwrap();
    for (sample, old, new, code, cause) in rows {
        let file = changed(if sample == "digits" { DIGITS } else { TABLE }, &old, &new);
        match (check(&file), code) {
            (Err(Error::Refused(text)), 1) | (Err(Error::Unreadable(text)), 2) => {
                assert!(text.contains(&cause), "{new}: {text}");
            }
            (answer, _) => panic!("{new}: {answer:?}"),
        }
    }
}

#[test]
fn a_file_that_is_cut_short_is_unreadable() {
    for length in 0..DIGITS.trim_end().len() {
        let answer = check(&DIGITS[..length]);
        assert!(matches!(answer, Err(Error::Unreadable(_))), "{length}: {answer:?}");
    }
}

#[test]
fn text_far_after_the_end_is_unreadable() {
    let answer = check(&format!("{TABLE}{}.", " \n".repeat(9000)));
    assert!(matches!(&answer, Err(Error::Unreadable(text)) if text.contains("after its end")));
}

/// A file that claims nothing but the number of secrets, and that `bound` is no more than the total.
fn claiming(rules: &Value, secrets: u64, bound: u64, lines: &[Value]) -> String {
    let summary = json!({
        "secrets": secrets, "strategy": "optimal", "status": "unknown", "objective": "average", "bound": bound,
    });
    let claim = json!({ "version": 1, "rules": rules, "clues": [], "summary": summary });
    let end = json!({ "end": lines.len() + 2 });
    [&claim].into_iter().chain(lines).chain([&end]).map(|line| format!("{line}\n")).collect()
}

#[test]
fn a_key_that_has_no_effect_is_unreadable() {
    let table = json!({ "secrets": ["a"], "guesses": ["a"], "replies": [], "rows": ["-"] });
    let (list, more) = (json!(["123"]), json!(["111"]));
    let mut rows = vec![
        (json!({ "repeats": "guesses", "guess-list": [] }), "`repeats` has no effect"),
        (json!({ "guess-list": [] }), "`guess-list` is empty"),
        (json!({ "guess-list": list }), "all its codes are secrets"),
        (json!({ "secrets": list, "guess-list": [] }), "`guess-list` is empty"),
        (json!({ "guess-list": more, "guess-alphabet": "0-9" }), "`guess-alphabet` has no effect"),
        (json!({ "guess-list": more, "leading-zero": "guesses" }), "`leading-zero` has no effect"),
        (json!({ "weights": [] }), "`weights` has no effect"),
        (json!({ "weights": [["123", 1]] }), "`weights` has no effect"),
        (json!({ "weights": [["111", 2]] }), "is no secret"),
        (json!({ "weights": [["123", 2], ["123", 2]] }), "has two weights"),
    ];
    let generating = json!({
        "length": 3, "alphabet": "1-9", "guess-alphabet": "0-9", "repeats": "none", "leading-zero": "all",
    });
    let others = json!({
        "feedback": "multiset", "secrets": list, "guess-list": more, "reply": "1", "where": "true",
    });
    for (key, value) in generating.as_object().unwrap() {
        rows.push((json!({ "secrets": list, key: value }), "no effect beside `secrets`"));
    }
    for (key, value) in [generating, others].iter().flat_map(|own| own.as_object().unwrap()) {
        rows.push((json!({ "table": table, key: value }), "no effect beside `table`"));
    }
    for (rules, cause) in rows {
        let answer = check(&claiming(&rules, 1, 0, &[]));
        let is_expected = matches!(&answer, Err(Error::Unreadable(text)) if text.contains(cause));
        assert!(is_expected, "{rules}: {answer:?}");
    }
    for (rules, secrets) in [(json!({ "table": table }), 1), (json!({ "guess-list": more }), 504)] {
        check(&claiming(&rules, secrets, 0, &[])).unwrap();
    }
}

#[test]
fn a_move_that_no_game_reaches_is_refused() {
    for (parent, reply) in [(0, "yes"), (1, "no")] {
        let extra = json!({ "move": { "parent": parent, "reply": reply, "guess": "flies?" } });
        let file =
            changed(TABLE, r#"{"proof":"worst"}"#, &format!("{extra}\n{}", r#"{"proof":"worst"}"#));
        let answer = check(&changed(&file, r#""end":8"#, r#""end":9"#));
        assert_eq!(
            answer.unwrap_err(),
            Error::Refused("line 4: no game reaches the tree's move 2".into())
        );
    }
}

/// The secrets 1 and 2 weigh differently, so they may be swapped only where neither is a candidate.
#[test]
fn a_renaming_need_hold_only_where_it_is_applied() {
    let rules = json!({ "length": 1, "alphabet": "1-4", "weights": [["1", 2]] });
    let swaps = json!([{ "places": [0], "symbols": ["12213443"] }]);
    let with_only = |only: Value| {
        let lemma =
            json!({ "after": [0, "1", "0,0"], "only": only, "bound": 3, "symmetries": swaps });
        let root = json!({ "lemma": { "bound": 11 } });
        check(&claiming(
            &rules,
            4,
            11,
            &[json!({ "proof": "value" }), root, json!({ "lemma": lemma })],
        ))
    };
    with_only(json!(["3", "4"])).unwrap();
    let error = with_only(json!(["2", "3", "4"])).unwrap_err().to_string();
    assert!(error.ends_with("turns 2 into no secret of its weight"), "{error}");
}

#[test]
fn the_verdict_has_the_claim_as_data() {
    let rules = json!({ "secrets": ["12", "21"], "weights": [["12", 3]] });
    let verdict = json!(check(&claiming(&rules, 2, 0, &[])).unwrap());
    let expected = json!({
        "feedback": "multiset",
        "guesses": "any",
        "goal": "hit",
        "secrets": { "sha256": "8ce881cd21936279707d9b3e7f893ed4b60c77fe85e2800e23e8f5501d304505" },
        "weights": { "sha256": "d03f205aaad4bcc9bf0247f5122c76b0e04cc4807a279410d46db315cbb4214f" },
    });
    assert_eq!(verdict["rules"], expected);
    let question = ["clues", "objective", "max_guesses", "opening"].map(|key| &verdict[key]);
    assert_eq!(json!(question), json!([[], "average", null, []]));
}

/// With little room, the check does without the table of bits.
#[test]
fn the_memory_changes_no_verdict() {
    let forged = changed(DIGITS, r#""bound":21"#, r#""bound":22"#);
    let fits = |memory: &u64| !matches!(check_within(*memory, DIGITS), Err(Error::TooLarge(_)));
    let least = (20_000..).step_by(4000).find(fits).unwrap();
    assert_eq!(check_within(least, DIGITS).unwrap().bound, Some(103));
    assert_eq!(check_within(least, &forged).unwrap_err(), check(&forged).unwrap_err());
}

#[test]
fn what_does_not_fit_the_memory_is_too_large() {
    for memory in [0, 1000, 10_000, 20_000] {
        assert!(matches!(check_within(memory, DIGITS), Err(Error::TooLarge(_))), "{memory}");
    }
    let huge = changed(DIGITS, r#"2,"alphabet":"1-6""#, r#"15,"alphabet":"a-z""#);
    assert!(matches!(check(&huge), Err(Error::TooLarge(_))));
}

#[test]
fn the_caller_can_stop_a_check() {
    let caller = std::thread::current().id();

    for threads in [1, 3] {
        let limits = Limits { threads: Some(threads), ..Limits::default() };
        let answer = numball_check::check(&mut DIGITS.as_bytes(), &limits, &|_| false);
        assert_eq!(answer.unwrap_err(), Error::Stopped);
        let alone = |_| std::thread::current().id() == caller;
        numball_check::check(&mut DIGITS.as_bytes(), &limits, &alone).unwrap();
    }
}

#[test]
fn a_need_that_is_just_over_the_limit_reads_as_more() {
    let (limits, size) = (Limits { memory: 15 << 20, threads: None }, (15 << 20) / 16 * 5 + 1);
    let error = limits.admit(size).unwrap_err().to_string();
    assert!(error.ends_with("may use 15.0 MiB of memory, and needs 15.1 MiB or more"), "{error}");
}

#[test]
fn the_program_tells_a_refusal_from_a_file_that_it_cannot_check() {
    let path = format!("{}/exit-codes.jsonl", env!("CARGO_TARGET_TMPDIR"));
    let forged = changed(DIGITS, r#""bound":21"#, r#""bound":22"#);
    for (file, flags, code, words) in [
        (DIGITS, &[][..], 0, "Confirmed: optimal."),
        (DIGITS, &["--json"], 0, r#""value":103"#),
        (&forged, &["--json"], 1, r#"{"error":"#),
        (&DIGITS[..1000], &[], 2, "cut short"),
        (DIGITS, &["--memory-mib", "0"], 2, "no room for a file of"),
        (&changed(DIGITS, r#""move""#, r#""\u001b[2J""#), &[], 2, r"\u001b[2J"),
        (DIGITS, &["--optimal"], 0, "Confirmed: optimal."),
        (
            &changed(DIGITS, r#""status":"optimal""#, r#""status":"bounded""#),
            &["--optimal"],
            1,
            "is bounded",
        ),
        (
            &changed(DIGITS, r#""value""#, r#""max_guesses":4,"value""#),
            &[],
            0,
            "that ends by guess 4",
        ),
        (
            &changed(DIGITS, r#""value""#, r#""max_guesses":4,"value""#),
            &["--optimal"],
            1,
            "a guess limit",
        ),
        (
            &changed(TABLE, r#""value""#, r#""fixed_first":"barks?","value""#),
            &["--optimal"],
            1,
            "opening",
        ),
        (
            &changed(TABLE, "[],", r#"[{"guess":"barks?","reply":"no"}],"#),
            &["--optimal"],
            1,
            "has clues",
        ),
        (DIGITS, &["--threads"], 2, "Usage"),
        (DIGITS, &["--help"], 0, "Usage"),
    ] {
        std::fs::write(&path, file).unwrap();
        let mut program = Command::new(env!("CARGO_BIN_EXE_numball-check"));
        let output = program.arg(&path).args(flags).output().unwrap();
        let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert_eq!((output.status.code(), text.contains(words)), (Some(code), true), "{text}");
    }
}
