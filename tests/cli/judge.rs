//! `judge`, with programs that are lines for a shell.

use serde_json::{Value, json};

use crate::runner::{Folder, numball};

const IN_ORDER: &str =
    "for g in 1 2 3; do echo $g; read r || exit; [ \"$r\" = \"1S 0B\" ] && exit; done";

/// A command for three secrets, which the program `IN_ORDER` finds in 1, 2 and 3 guesses. No limit
/// on time is met, unless it is among the arguments.
fn judge(arguments: &str) -> String {
    let unset = ["--turn-limit", "--game-limit"].into_iter().filter(|own| !arguments.contains(own));
    let limits = String::from_iter(unset.map(|flag| format!("{flag} 9000 ")));
    format!("judge --length 1 --alphabet 1-3 {limits}{arguments}")
}

fn figures(json: &Value) -> Value {
    json!([json["total"], json["worst"], json["optimum"], json["failures"]])
}

#[test]
fn a_right_program_gets_its_figures_and_its_tree() {
    let folder = Folder::new();
    folder.write("p.sh", IN_ORDER).write("w.txt", "1 1\n2 1\n3 10");
    for (flags, expected) in [
        ("", json!([6, 3, 6, []])),
        ("--weights w.txt", json!([33, 3, 15, []])),
        ("--goal identify", json!([5, 2, 5, []])),
        ("--clue '2 0 0'", json!([4, 3, 3, []])),
    ] {
        let run = folder.run(&judge(&format!("{flags} --json --out t.json -- sh p.sh"))).exits(0);
        assert_eq!(figures(&run.json()), expected, "{flags}");
        assert_eq!(folder.run("verify t.json --json").exits(0).json()["total"], expected[0]);
        assert!(folder.read("t.json").contains(r#""request":{"do":"judge"}"#));
    }
    folder.run(&judge("-- 'sh p.sh'")).exits(2).complains("word by word");
}

#[test]
fn each_fault_is_named_with_its_secret_and_its_turn() {
    for (flags, program, kind, turn, words) in [
        ("", "echo 2; read r; echo oops >&2; exit 3", "exit", 2, "exit status: 3"),
        ("", "echo 2; read r; kill -SEGV $$", "exit", 2, "SIGSEGV"),
        ("", "echo Your guess:", "illegal", 1, "standard error"),
        ("--guesses consistent", "yes 2", "illegal", 2, "not allowed"),
        ("", "yes 2", "guesses", 100, "100 guesses"),
        ("--max-guesses 2", "yes 2", "guesses", 2, "2 guesses"),
        ("", "cat /dev/zero", "flood", 1, "no line end"),
        ("", "yes >&2", "flood", 1, "MiB"),
        ("--turn-limit 0.1", "read r", "timeout", 1, "--turn-limit of 0.1 s. If it printed"),
        ("--game-limit 0.1", "exec >&- 2>&-; sleep 900", "timeout", 1, "--game-limit"),
    ] {
        let run = numball(&judge(&format!("{flags} --json -- sh -c '{program}'"))).exits(1);
        let (json, failure) = (run.json(), &run.json()["failures"][0]);
        let found = json!([json["total"], failure["secret"], failure["kind"], failure["turn"]]);
        assert_eq!(found, json!([null, "1", kind, turn]), "{program}");
        assert!(failure["error"].as_str().unwrap().contains(words), "{failure}");
    }
}

#[test]
fn a_broken_program_fails_early_unless_asked() {
    let played = |flags: &str| {
        let run = numball(&format!("judge --length 2 --threads 1 --json {flags}")).exits(1);
        run.json()["played"].as_u64().unwrap()
    };
    assert_eq!(played("--turn-limit 0.05 -- sleep 900"), 1);
    assert_eq!(played("--turn-limit 600 -- false"), 10);
    assert_eq!(played("--turn-limit 600 --keep-going -- false"), 72);
    numball("judge -- ./absent").exits(2).complains("cannot start `./absent`");
}

/// The program's child holds a lock for as long as it lives.
#[cfg(target_os = "linux")]
#[test]
fn no_child_outlives_the_judge() {
    let folder = Folder::new();
    let child = "exec 9> lock; flock -s 9; sleep 9000 &";
    folder
        .write("right.sh", format!("{child} {IN_ORDER}"))
        .write("hangs.sh", format!("{child} wait"));
    folder.write("stays.sh", format!("{child} echo 1; wait"));
    folder.run(&judge("-- sh right.sh")).exits(0);
    folder.run(&judge("--turn-limit 0.3 -- sh stays.sh")).exits(1).prints("Secret 1, turn 1");
    folder.run(&judge("--time-limit 0.2 -- sh hangs.sh")).exits(3);
    assert_eq!(folder.interrupt(&judge("-- sh hangs.sh"), "INT"), Some(130));
    let mut lock = std::process::Command::new("flock");
    assert!(
        lock.args(["-w", "600"]).arg(folder.path("lock")).arg("true").status().unwrap().success()
    );
}

#[test]
fn a_program_that_varies_is_judged_and_not_saved() {
    let folder = Folder::new();
    folder.write("p.sh", format!("if mkdir once 2>&-; then echo 3; read r; fi; {IN_ORDER}"));
    let run = folder.run(&judge("--threads 1 --out t.json -- sh p.sh")).exits(2);
    run.prints("7 in total")
        .complains("guessed 3 in the game of secret 1, and 1 in that of secret 2");
    assert!(!folder.path("t.json").exists());
}

#[test]
fn the_program_is_never_overwritten() {
    let folder = Folder::new();
    folder.write("p.txt", IN_ORDER).write("p.cpp", "int main() {}");
    folder.run(&judge("--out p.txt -- sh -c 'sh p.txt'")).exits(2).complains("an input");
    folder.run(&judge("--out p.cpp -- sh p.txt")).exits(2).complains("did not write");
    for _ in 0..2 {
        folder.run(&judge("--out new.cpp -- sh p.txt")).exits(0);
    }
}
