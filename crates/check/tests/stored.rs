//! Stored certificates, whole and damaged, through the library and the program.

use std::process::Command;

use numball_check::{Error, Limits, Verdict};

/// Two different digits of 1-6. It has symmetries, and uses a lemma after a renaming.
const DIGITS: &str = include_str!("samples/v1-digits.jsonl");
const TABLE: &str = include_str!("samples/v1-table.jsonl");

fn check_within(memory: u64, file: &str) -> Result<Verdict, Error> {
    let mut limits = Limits::default();
    (limits.memory, limits.threads) = (memory, Some(1));
    numball_check::check(&mut file.as_bytes(), &limits, &|_| true)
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

#[test]
fn a_refusal_names_the_position_and_the_guess() {
    for (old, new, cause) in [
        (r#""bound":21"#, r#""bound":22"#, "lemma 1, after 12 (1,0): for the guess "),
        (r#""bound":21"#, r#""bound":20"#, "lemma 0, at the start: for the guess 12 "),
        (r#"{"lemma":1,"#, r#"{"lemma":0,"#, "lemma 0, which is not one guess deeper"),
        ("122334455661", "122334455662", "no permutation"),
        ("122334455661", "1771", "takes 12 out of the game"),
        (r#"[1,0],"symbols":[""]"#, r#"[1,0],"symbols":["1221",""]"#, "out of the game"),
        (r#""total":103"#, r#""total":102"#, "`total` as 102, and the replay finds 103"),
    ] {
        let answer = check(&changed(DIGITS, old, new));
        assert!(matches!(&answer, Err(Error::Refused(text)) if text.contains(cause)), "{answer:?}");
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
fn a_damaged_file_is_unreadable() {
    for (old, new, cause) in [
        (r#""version":1"#, r#""version":2"#, "format version 2"),
        (r#""goal""#, r#""aim""#, "unknown field `aim`"),
        (r#""1 0""#, r#""1 2""#, "lacks a reply"),
        (r#""yes""#, r#""hit""#, "is no hit"),
        ("{\"proof\":\"worst\"}\n", "", "line 4: it is out of place"),
        ("{\"lemma\":{\"bound\":1}}\n", "", "had 8 lines"),
        ("{\"end\":8}\n", "{\"end\":8}\nmore", "line 8: it is out of place"),
    ] {
        let answer = check(&changed(TABLE, old, new));
        let is_expected = matches!(&answer, Err(Error::Unreadable(text)) if text.contains(cause));
        assert!(is_expected, "{answer:?}");
    }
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
