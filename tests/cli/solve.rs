//! `solve`: what it prints, saves and refuses, and how it stops.

use serde_json::{Value, json};

use crate::runner::{Folder, numball};

/// A proof that takes far longer than any test.
pub const ENDLESS: &str =
    "solve --length 5 --alphabet 1-7 --repeats all --objective average --json";

#[test]
fn the_main_job_says_what_it_proved_and_shows_the_tree() {
    numball("solve")
        .exits(0)
        .prints("fewest guesses in the worst case, then on average")
        .prints("6 guesses at worst, 2337 in total over 504 secrets")
        .prints("optimal: it is proved")
        .prints("123  (504 secrets)");
    numball("solve --strategy entropy").exits(0).prints("a better tree may exist");
}

#[test]
fn what_is_saved_verifies_to_the_same_figures() {
    for position in [
        "",
        "--goal identify --alphabet 0-4",
        "--clue '123 1 1' --guesses consistent",
        "--clue '123 3 0'",
        "--alphabet =+@가 --feedback positional",
    ] {
        let folder = Folder::new();
        let solve = format!("solve {position} --json --out t.json --out t.csv --out t.txt");
        let summary = folder.run(&solve).exits(0).json();
        for verify in ["t.json".into(), format!("t.csv {position}")] {
            let found = folder.run(&format!("verify {verify} --json")).exits(0).json();
            for key in ["secrets", "total", "worst", "average", "histogram", "first_guess"] {
                assert_eq!(found[key], summary[key], "{key} of {verify} after {solve}");
            }
        }
        assert!(folder.read("t.txt").contains("Status:   optimal"));
    }
}

#[test]
fn a_proof_by_other_means_gives_the_same_total() {
    let summary = numball("solve --without shares --without sieve --json").exits(0).json();
    assert_eq!((&summary["status"], &summary["total"]), (&json!("optimal"), &json!(2337)));
}

#[test]
fn without_a_tree_no_file_is_written() {
    let folder = Folder::new();
    let summary = folder.run("solve --max-guesses 5 --out t.json --json").exits(1).json();
    assert_eq!((&summary["status"], &summary["total"]), (&json!("infeasible"), &Value::Null));
    folder.run("solve --max-guesses 4 --out t.html").exits(1).complains("did not write t.html");
    folder.run("solve --strategy first --max-guesses 6 --out t.json").exits(3).prints("unknown");
    folder.run("solve --clue '123 0 0' --clue '123 1 1' --out t.json").exits(1);
    assert!(!folder.path("t.json").exists());
}

#[test]
fn a_rival_is_a_histogram_or_a_saved_tree() {
    let folder = Folder::new();
    let rival = folder.run("solve --alphabet 1-5 --strategy first --out r.json --json").json();
    let race = |rival: &str| {
        let command = format!("solve --alphabet 1-5 --objective race --rival {rival} --json");
        folder.run(&command).exits(0).json()
    };
    assert_eq!(race("r.json"), race(&rival["histogram"].to_string()));
}

#[test]
fn bad_requests_are_refused_before_the_search() {
    let folder = Folder::new();
    folder.write("game.txt", "11223 1 1\n");
    folder.write("thousands.txt", "11223 1,000\n");
    std::fs::create_dir(folder.path("folder.json")).unwrap();
    for (flags, cause) in [
        ("--out tree.pdf", ".json, .csv, .txt"),
        ("--out nowhere/tree.json", "folder does not exist"),
        ("--out folder.json", "not a file"),
        ("game.txt --out ./game.txt", "overwrite an input"),
        ("--first 12", "--first"),
        ("--rival 1,2", "--objective race"),
        ("--without seive", "sieve"),
        ("--threads 0", "--threads"),
        ("--memory lots", "4GiB"),
        ("--memory 4", "4GiB"),
        ("--weights thousands.txt", "one whole number"),
        ("--time-limit soon", "seconds"),
        ("--strategy entopy", "`entropy`"),
    ] {
        folder.run(&format!("{ENDLESS} {flags}")).exits(2).complains(cause);
    }
    assert_eq!(folder.read("game.txt"), "11223 1 1\n");
    numball("solve --objective race").exits(2).complains("--rival");
    numball("solve --objective within").exits(2).complains("--max-guesses");
    numball("solve --length 10 --alphabet 0-9a-z").exits(2);
    numball("solve --strategy first --objective depth").exits(0).complains("ignored");
}

#[test]
fn a_time_limit_leaves_a_bounded_tree() {
    let folder = Folder::new();
    let summary = folder.run(&format!("{ENDLESS} --time-limit 0.2 --out t.json")).exits(0).json();
    assert_eq!(summary["status"], "bounded");
    assert_eq!(folder.run("verify t.json --json").exits(0).json()["total"], summary["total"]);
}

#[cfg(target_os = "linux")]
#[test]
fn a_signal_leaves_a_bounded_tree() {
    for signal in ["INT", "TERM"] {
        let folder = Folder::new();
        assert_eq!(folder.interrupt(&format!("{ENDLESS} --out t.json"), signal), Some(130));
        assert!(folder.read("t.json").contains(r#""status":"bounded""#));
        folder.run("verify t.json").exits(0);
    }
}

#[cfg(unix)]
#[test]
fn a_link_stays_a_link_whether_or_not_its_file_exists() {
    let folder = Folder::new();
    for (link, file) in [("a.csv", "b.csv"), ("b.csv", "c.csv"), ("loop.csv", "loop.csv")] {
        std::os::unix::fs::symlink(file, folder.path(link)).unwrap();
    }
    for (alphabet, last_row) in [("12", "2,2,1 2\n"), ("ab", "b,2,a b\n")] {
        folder.run(&format!("solve --length 1 --alphabet {alphabet} --out a.csv")).exits(0);
        assert!(folder.path("a.csv").is_symlink() && folder.path("b.csv").is_symlink());
        assert!(folder.read("c.csv").ends_with(last_row));
    }
    folder.run("solve --out loop.csv").exits(2).complains("loop.csv");
}

#[cfg(target_os = "linux")]
#[test]
fn the_file_on_standard_input_is_not_overwritten() {
    let folder = Folder::new();
    let log = std::fs::File::open(folder.write("g.txt", "123 1 1\n").path("g.txt")).unwrap();
    folder.pipe("solve - --out g.txt", "123 1 1").exits(2).complains("may be an input");
    let output = folder.command("solve - --out g.txt").stdin(log).output().unwrap();
    assert_eq!((output.status.code(), &*folder.read("g.txt")), (Some(2), "123 1 1\n"));
}

#[test]
fn progress_is_written_without_a_terminal_only_if_asked() {
    use std::io::{BufRead, BufReader};

    assert_eq!(numball("solve --alphabet 1-5").exits(0).stderr, "");
    let folder = Folder::new();
    let mut command = folder.command("solve --rules super-mastermind --progress --threads 1");
    let mut child = command.stderr(std::process::Stdio::piped()).spawn().unwrap();
    let line = BufReader::new(child.stderr.take().unwrap()).lines().next().unwrap().unwrap();
    let threads = std::fs::read_dir(format!("/proc/{}/task", child.id())).map(Iterator::count);
    child.kill().and_then(|()| child.wait()).unwrap();
    assert!(line.starts_with("00:"), "{line}");
    assert!(!cfg!(target_os = "linux") || threads.unwrap() == 1, "one thread starts no other");
}
