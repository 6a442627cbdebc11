//! `solve --checkpoint`: kills, signals, a full disk, and files that must be refused.

use std::fs;
use std::process::{Child, Stdio};
use std::time::Duration;

use crate::runner::{Folder, await_child, repository};

/// A proof of about a second.
const SHORT: &str = "solve --length 4 --alphabet 1-7 --repeats all --objective average --json";
/// The question of the files in `tests/data/version-1`.
const SAMPLE: &str = "solve --rules mastermind --objective average --json";

fn start(folder: &Folder, arguments: &str) -> Child {
    folder.command(arguments).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap()
}

/// Waits until the file `saved` is no longer `old`, or the process has ended.
fn await_save(folder: &Folder, child: &mut Child, old: Option<&Vec<u8>>) {
    await_child(child, |child| {
        fs::read(folder.path("saved")).ok().as_ref() != old || child.try_wait().unwrap().is_some()
    });
}

#[test]
fn after_many_kills_the_tree_is_that_of_an_unbroken_run() {
    let folder = Folder::new();
    let unbroken = folder.run(&format!("{SHORT} --out unbroken.csv")).exits(0).json();
    let command = format!("{SHORT} --checkpoint saved --checkpoint-every 0.02");
    let mut cut_short = 0;
    for kill in 0..10 {
        let old = fs::read(folder.path("saved")).ok();
        let mut child = start(&folder, &format!("{command} --threads {}", 1 + kill % 2));
        await_save(&folder, &mut child, old.as_ref());
        std::thread::sleep(Duration::from_millis(7 * kill));
        child.kill().unwrap();
        let status = child.wait().unwrap();
        // Windows gives a killed process the code 1.
        let was_killed = status.code() == cfg!(windows).then_some(1);
        assert!(was_killed || status.success(), "{status}");
        cut_short += u32::from(was_killed);
    }
    assert!(cut_short > 0, "no kill came during the proof");
    let resumed = folder.run(&format!("{command} --out resumed.csv")).exits(0);
    assert_eq!(resumed.complains("resuming from saved").json(), unbroken);
    assert!(folder.read("resumed.csv") == folder.read("unbroken.csv"));
    assert_eq!(fs::read_dir(folder.path("")).unwrap().count(), 3, "a draft is left");
}

#[cfg(target_os = "linux")]
#[test]
fn every_way_of_stopping_saves() {
    let endless = format!("{} --checkpoint saved", crate::solve::ENDLESS);
    for signal in [Some("INT"), Some("TERM"), None] {
        let folder = Folder::new();
        match signal {
            Some(signal) => assert_eq!(folder.interrupt(&endless, signal), Some(130)),
            None => _ = folder.run(&format!("{endless} --time-limit 0.1")).exits(0),
        }
        folder.run(&format!("{endless} --time-limit 0.1")).exits(0).complains("resuming");
    }
}

#[cfg(unix)]
#[test]
fn a_disk_with_no_room_costs_only_a_warning() {
    let folder = Folder::new();
    let script = format!("ulimit -f 0; exec \"$0\" {SAMPLE} --checkpoint saved");
    let mut shell = std::process::Command::new("sh");
    shell.args(["-c", &script, env!("CARGO_BIN_EXE_numball")]).current_dir(folder.path(""));
    let output = shell.output().unwrap();
    assert!(String::from_utf8_lossy(&output.stderr).contains("warning: cannot save"), "{output:?}");
    assert!(String::from_utf8_lossy(&output.stdout).contains(r#""status": "optimal""#));
    assert!(output.status.success());
    assert_eq!(fs::read_dir(folder.path("")).unwrap().count(), 0);
}

#[test]
fn a_checkpoint_of_each_version_resumes() {
    for version in [1, 4] {
        let folder = Folder::new();
        let sample = repository(&format!("tests/data/version-{version}/checkpoint"));
        folder.write("saved", fs::read(sample).unwrap());
        let run =
            folder.run(&format!("{SAMPLE} --checkpoint saved")).exits(0).complains("resuming");
        assert_eq!(run.prints(r#""status": "optimal""#).json()["total"], 5625);
    }
}

#[test]
fn a_checkpoint_of_a_faulty_revision_keeps_its_tree_and_no_bound() {
    let folder = Folder::new();
    folder.write("saved", fs::read(repository("tests/data/version-1/checkpoint")).unwrap());
    let command = format!("{SAMPLE} --checkpoint saved");
    // What is proved now builds on the bounds of revision 1.
    folder.run(&command).exits(0);
    let stopped = format!("{command} --time-limit 0");
    folder.distrusting(3, &stopped).exits(2).complains("NUMBALL_FAULTY_REVISIONS: expected");
    assert_eq!(folder.run(&stopped).exits(0).json()["bound"], 5625);
    let first = folder.distrusting(1, &stopped).exits(0).complains("rest on revision 1").json();
    assert_eq!(first["total"], 5625);
    assert!(first["bound"].as_u64() < Some(5625));
    assert!(!folder.distrusting(1, &stopped).exits(0).stderr.contains("revision"));
}

#[test]
fn a_damaged_or_foreign_checkpoint_is_refused_and_left_alone() {
    let folder = Folder::new();
    folder.run("solve --checkpoint saved").exits(0);
    let good = fs::read(folder.path("saved")).unwrap();
    let mut flipped = good.clone();
    flipped[good.len() - 2] ^= 1;
    for (contents, flags, cause) in [
        (&flipped[..], "", "damaged"),
        (&good[..good.len() - 9], "", "damaged"),
        (b"", "", "checkpoint"),
        (b"my notes\n", "", "checkpoint"),
        (&good, "--objective average", "another"),
        (&good, "--alphabet 1-8", "another"),
        (&good, "--clue '123 1 1'", "another"),
        (&good, "--max-guesses 7", "another"),
    ] {
        let run = folder.write("saved", contents).run(&format!("solve --checkpoint saved {flags}"));
        assert!(
            !run.exits(2).complains(cause).complains("left as it is").stderr.contains("resuming")
        );
        assert_eq!(fs::read(folder.path("saved")).unwrap(), contents);
    }
}

#[test]
fn a_bad_path_is_refused_before_the_search() {
    let folder = Folder::new();
    folder.write("game.txt", "11223 1 1\n");
    for (flags, cause) in [
        ("--checkpoint nowhere/saved", "folder does not exist"),
        ("--checkpoint .", "not a file"),
        ("--checkpoint game.txt game.txt", "overwrite an input"),
        ("--checkpoint t.json --out ./t.json", "the same file"),
        ("--checkpoint saved --strategy entropy", "--strategy optimal"),
        ("--checkpoint saved --checkpoint-every soon", "seconds"),
        ("--checkpoint-every 5", "--checkpoint <FILE>"),
    ] {
        folder.run(&format!("{} {flags}", crate::solve::ENDLESS)).exits(2).complains(cause);
    }
}
