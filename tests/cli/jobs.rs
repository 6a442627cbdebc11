//! `split`, `work` and `merge`: a proof as files.

use std::collections::BTreeMap;
use std::fs;

use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use crate::runner::{Folder, Run, numball, repository};

/// A question whose first round has several jobs, and that of `tests/data/version-1`.
const QUESTION: &str = "--rules mastermind --objective average";
/// A quick one that leaves everything to its jobs.
const SMALL: &str = "--alphabet 1-7 --objective average --time-limit 0";
const JOB: &str = "proof/round-01-0000.job";
const RESULT: &str = "proof/round-01-0000.result";

fn split(question: &str) -> Folder {
    let folder = Folder::new();
    folder.run(&format!("split --dir proof --jobs 6 {question}")).exits(0);
    folder
}

/// The files of the proof, by their paths.
fn files(folder: &Folder) -> BTreeMap<String, Vec<u8>> {
    let entries = fs::read_dir(folder.path("proof")).unwrap().map(Result::unwrap);
    let read = |own: fs::DirEntry| {
        (format!("proof/{}", own.file_name().display()), fs::read(own.path()).unwrap())
    };
    entries.map(read).collect()
}

fn jobs(folder: &Folder) -> Vec<String> {
    files(folder).into_keys().filter(|path| path.ends_with(".job")).collect()
}

/// Does the missing jobs in a seeded order, one of them twice, until the proof is over.
fn finish(folder: &Folder) -> Run {
    let mut random = fastrand::Rng::with_seed(7);
    for _ in 0..100 {
        let listed = folder.run("merge proof --missing").exits(0).stdout;
        let mut missing: Vec<&str> = listed.lines().collect();
        let Some(&twice) = missing.first() else {
            return folder.run("merge proof --json --out tree.json");
        };
        missing.push(twice);
        random.shuffle(&mut missing);
        folder.run(&format!("work {}", missing.join(" "))).exits(0);
    }
    panic!("the rounds do not end");
}

fn claim(summary: &Value) -> [&Value; 5] {
    ["status", "secrets", "objective", "value", "bound"].map(|key| &summary[key])
}

#[test]
fn jobs_prove_what_one_process_proves() {
    let weights = repository("tests/data/weights.txt");
    for question in [
        "",
        QUESTION,
        "--max-guesses 5",
        "--clue '123 0 1'",
        "--clue '123 3 0'",
        &format!("--alphabet 1-5 --weights '{}' --objective average", weights.display()),
        "--alphabet 1-7 --objective depth",
        "--alphabet 1-7 --objective last --guesses consistent",
        "--alphabet 1-7 --objective within --max-guesses 4",
        "--alphabet 1-6 --objective race --rival 1,5,20,60,34 --first 456",
        "--alphabet 1-6 --goal identify",
        "--length 1 --alphabet 1-2",
    ] {
        let (folder, alone) = (split(question), numball(&format!("solve --json {question}")));
        let merged = finish(&folder).exits(alone.code.unwrap()).json();
        assert_eq!(claim(&merged), claim(&alone.json()), "{question}");
        assert_eq!(merged["missing"], json!([]));
        if merged["status"] == "optimal" {
            assert_eq!(
                folder.run("verify tree.json --json").exits(0).json()["total"],
                merged["total"]
            );
        } else {
            assert!(!folder.path("tree.json").exists());
        }
    }
}

#[test]
fn every_job_may_run_again_in_every_round() {
    let folder = split("");
    let status = || {
        for job in jobs(&folder).iter().rev() {
            folder.run(&format!("work {job}")).exits(0);
        }
        folder.run("merge proof --json").exits(0).json()
    };
    let last = std::iter::repeat_with(status).take(100).find(|found| found["status"] != "bounded");
    assert_eq!(last.as_ref().map(claim), Some(claim(&numball("solve --json").json())));
    assert_eq!(Some(status()), last);
}

#[test]
fn a_missing_result_leaves_the_proof_bounded() {
    let folder = split(QUESTION);
    finish(&folder).exits(0);
    fs::remove_file(folder.path(RESULT)).unwrap();
    let summary = folder.run("merge proof --json --out so-far.json").exits(0).json();
    assert_eq!((&summary["status"], &summary["round"]), (&json!("bounded"), &json!(1)));
    assert_eq!(summary["missing"], json!(["round-01-0000.job"]));
    assert!(summary["bound"].as_u64() <= Some(5625) && Some(5625) <= summary["total"].as_u64());
    folder.run("verify so-far.json").exits(0);
    folder.run("merge proof").exits(0).complains("1 without a result: round-01-0000.job");

    let piped = folder.command("work -").stdin(fs::File::open(folder.path(JOB)).unwrap()).output();
    folder.write(RESULT, piped.unwrap().stdout);
    assert_eq!(folder.run("merge proof --json").exits(0).json()["status"], "optimal");
}

#[test]
fn a_proof_with_no_tree_yet_is_bounded_too() {
    let folder = split("--max-guesses 5 --time-limit 0");
    let summary = folder.run("merge proof --json --out t.json").exits(0).json();
    assert_eq!((&summary["status"], &summary["total"]), (&json!("bounded"), &Value::Null));
    assert!(!folder.path("t.json").exists());
    folder.run("merge proof").exits(0).prints("no such tree has been found yet");
}

#[test]
fn merge_writes_lost_and_damaged_jobs_again() {
    let folder = split(QUESTION);
    let before = files(&folder);
    jobs(&folder).iter().for_each(|job| fs::remove_file(folder.path(job)).unwrap());
    let cut = &before[JOB][..before[JOB].len() - 9];
    folder.write(JOB, cut).run(&format!("work {JOB}")).exits(2).complains(JOB).complains("damaged");
    assert_eq!(folder.pipe("work -", cut).exits(2).complains("damaged").stdout, "");
    folder.run("merge proof").exits(0);
    assert!(files(&folder) == before);
}

#[test]
fn a_result_that_does_not_belong_is_named() {
    let (folder, other) =
        (split(QUESTION), split("--rules mastermind --objective average --first 1234"));
    other.run(&format!("work {JOB}")).exits(0);
    finish(&folder).exits(0);
    let sound = files(&folder);
    let good = &sound[RESULT];
    let mut flipped = good.clone();
    flipped[good.len() - 2] ^= 1;
    for (path, contents, advice) in [
        (RESULT, &flipped, "run its job again"),
        (RESULT, &Vec::new(), "run its job again"),
        (RESULT, &sound[JOB], "run its job again"),
        (RESULT, &sound["proof/round-01-0001.result"], "run its job again"),
        (RESULT, &files(&other)[RESULT], "run its job again"),
        ("proof/round-01-9999.result", good, "Move it away"),
        ("proof/round-99-0000.result", good, "Move it away"),
        ("proof/copy.result", good, "Move it away"),
    ] {
        let run = folder.write(path, contents).run("merge proof --json").exits(2);
        assert_eq!(run.complains(path.trim_start_matches("proof/")).complains(advice).stdout, "");
        fs::remove_file(folder.path(path)).unwrap();
        folder.write(RESULT, good);
    }
}

#[test]
fn a_later_round_of_another_question_is_named() {
    let (folder, other) = (split(QUESTION), split("--alphabet 1-6 --time-limit 0"));
    finish(&other).exits(0);
    let plan = "proof/round-02.plan";
    folder.write(plan, &files(&other)[plan]);
    folder.run("merge proof").exits(2).complains("round-02.plan").complains("another question");
}

#[test]
fn a_bound_that_the_tree_beats_is_never_called_a_proof() {
    let (path, folder) = ("proof/round-01.plan", split(QUESTION));
    let plan = folder.read(path);
    for bound in ["floor", "least_depth"] {
        edit(folder.write(path, &plan), path, |plan| {
            (plan["notes"][bound], plan["jobs"]) = (json!(9999), json!([]));
        });
        folder.run("merge proof --json").exits(2).complains("below the bound 9999");
    }
}

#[test]
fn split_never_changes_work_that_is_there() {
    let folder = split(QUESTION);
    folder.run(&format!("work {JOB}")).exits(0);
    let before = files(&folder);
    folder.run(&format!("split --dir proof --jobs 50 {QUESTION}")).exits(0).complains("already");
    folder.run("split --dir proof --rules mastermind").exits(2).complains("another question");
    folder.run("merge proof --out tree.pdf").exits(2).complains("extension");
    assert!(files(&folder) == before);
    fs::remove_file(folder.path("proof/round-01.plan")).unwrap();
    folder.run(&format!("split --dir proof {QUESTION}")).exits(2).complains("no plan");
}

#[test]
fn bad_requests_are_refused() {
    let folder = Folder::new();
    folder.write("file", "").write("round-01.plan", "my notes");
    for (command, cause) in [
        ("split --dir proof --jobs 0", "--jobs"),
        ("split --dir proof --strategy entropy", "--strategy optimal"),
        ("split --dir file", "not a folder"),
        ("work nowhere.job", "nowhere.job"),
        ("merge nowhere", "nowhere"),
        ("merge .", "round-01.plan"),
    ] {
        folder.run(command).exits(2).complains(cause);
    }
}

/// A folder in the middle of its first round, from the samples of a format version.
fn sample(version: u32) -> Folder {
    let folder = Folder::new();
    fs::create_dir(folder.path("proof")).unwrap();
    for name in ["round-01.plan", "round-01-0000.result", "round-01-0001.job"] {
        let file = repository(&format!("tests/data/version-{version}/{name}"));
        folder.write(&format!("proof/{name}"), fs::read(file).unwrap());
    }
    folder
}

#[test]
fn the_files_of_each_version_still_serve() {
    for folder in [1, 4].map(sample) {
        folder.run("work proof/round-01-0001.job").exits(0);
        let summary = finish(&folder).exits(0).json();
        assert_eq!((&summary["status"], &summary["total"]), (&json!("optimal"), &json!(5625)));
    }
}

/// Changes the JSON of a plan or a result, and mends its checksum.
fn edit(folder: &Folder, path: &str, change: impl FnOnce(&mut Value)) {
    let mut contents = contents(folder, path);
    change(&mut contents);
    let (kind, body) = (path.rsplit('.').next().unwrap(), format!("{contents}\n"));
    folder.write(path, format!("numball {kind} 4 {:x}\n{body}", Sha256::digest(&body)));
}

fn contents(folder: &Folder, path: &str) -> Value {
    serde_json::from_str(folder.read(path).lines().nth(1).unwrap()).unwrap()
}

#[test]
fn a_plan_records_every_revision_that_it_rests_on() {
    let folder = split(SMALL);
    folder.run(&format!("work {}", jobs(&folder).join(" "))).exits(0);
    let current = contents(&folder, RESULT)["revisions"][0].clone();
    edit(&folder, RESULT, |result| result["revisions"] = json!([1]));
    folder.run("merge proof").exits(0);
    assert_eq!(contents(&folder, "proof/round-02.plan")["revisions"], json!([1, current]));
}

#[test]
fn the_plan_of_a_faulty_revision_is_set_aside_but_for_its_tree() {
    let folder = sample(1);
    let before = folder.run("merge proof --json").exits(0).json();
    let run = folder.distrusting(1, "merge proof --json").exits(0);
    let after = run.complains("the plan of round 1 rest on revision 1").json();
    assert_eq!((&after["round"], &after["total"]), (&json!(2), &before["total"]));
    assert!(after["bound"].as_u64() < before["bound"].as_u64());
    // The first round still lacks results, but nobody waits for them.
    let again = folder.distrusting(1, "merge proof --json").exits(0);
    assert_eq!((again.json(), again.stderr.as_str()), (after, ""));
}

#[test]
fn the_results_of_a_faulty_revision_prove_nothing() {
    let folder = split(SMALL);
    let proved = finish(&folder).exits(0).json();
    let last = format!("proof/round-{:02}-", proved["round"].as_u64().unwrap());
    for path in files(&folder).keys().filter(|own| own.starts_with(&last)) {
        if path.ends_with(".result") {
            edit(&folder, path, |result| result["revisions"] = json!([1]));
        }
    }
    let run = folder.distrusting(1, "merge proof --json").exits(0);
    let reopened = run.complains("rest on revision 1").json();
    assert_eq!((&reopened["status"], &reopened["total"]), (&json!("bounded"), &proved["total"]));
    assert_eq!(claim(&finish(&folder).exits(0).json()), claim(&proved));
}

#[test]
fn the_first_round_looks_for_a_better_tree() {
    let folder = split(&format!("{QUESTION} --time-limit 0"));
    let total = || folder.run("merge proof --json").exits(0).json()["total"].as_u64();
    let first = total();
    folder.run(&format!("work {}", jobs(&folder).join(" "))).exits(0);
    assert!(total() < first);
}

#[test]
fn a_result_is_the_same_on_any_number_of_threads() {
    let folder = split(QUESTION);
    let [one, many] = [1, 4].map(|threads| {
        folder.run(&format!("work {JOB} --threads {threads}")).exits(0);
        folder.read(RESULT)
    });
    assert!(one == many);
}

#[test]
fn work_and_merge_lose_nothing_when_the_time_is_up() {
    let folder = split(SMALL);
    let before = files(&folder);
    for command in [&format!("work {JOB}"), "merge proof --missing"] {
        let run = folder.run(&format!("{command} --time-limit 0")).exits(3);
        assert_eq!(run.complains("time ran out").stdout, "");
    }
    assert!(files(&folder) == before);
}

#[test]
fn a_round_that_split_had_no_time_to_plan_is_planned_by_merge() {
    let folder = split(SMALL);
    edit(&folder, "proof/round-01.plan", |plan| {
        (plan["ledger"], plan["jobs"]) = (Value::Null, json!([]));
    });
    let alone = numball("solve --json --alphabet 1-7 --objective average").json();
    assert_eq!(claim(&finish(&folder).exits(0).json()), claim(&alone));
}

#[cfg(target_os = "linux")]
#[test]
fn a_signal_stops_split() {
    let folder = Folder::new();
    let endless = "split --dir proof --rules super-mastermind --time-limit 9999";
    assert_eq!(folder.interrupt(endless, "TERM"), Some(130));
    assert!(files(&folder).is_empty());
}

#[test]
fn merge_does_not_overwrite_the_file_that_stated_the_game() {
    let folder = Folder::new();
    folder.write("codes.csv", "12\n13\n21\n").run("split --dir proof --secrets codes.csv").exits(0);
    folder.run("merge proof --out codes.csv").exits(2).complains("may be an input");
    assert_eq!(folder.read("codes.csv"), "12\n13\n21\n");
    for _ in 0..2 {
        folder.run("merge proof --out tree.csv --out tree.txt --out tree.json").exits(0);
    }
}

#[test]
fn a_proof_keeps_its_notation() {
    let folder = Folder::new();
    folder.run("split --dir proof --notation bulls-cows --first 123").exits(0);
    folder.run("merge proof --out tree.json").exits(0);
    assert_eq!(folder.run("next --tree tree.json --clue '123 1B' --json").json()["count"], 90);
}
