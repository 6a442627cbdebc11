//! `play`, through a real pseudo-terminal.
#![cfg(unix)]

use rexpect::process::WaitStatus;
use rexpect::session::{PtySession, spawn_command};

use crate::runner::Folder;

/// Only so that a failure does not hang.
const PATIENCE_MS: u64 = 120_000;

const LEFT: &str = "\x1b[D";
const UP: &str = "\x1b[A";
const BACKSPACE: &str = "\x7f";
const CTRL_C: &str = "\x03";
const CTRL_D: &str = "\x04";

/// Waits for each text in turn and then presses its keys. Gives the exit code.
fn play(flags: &str, script: &[(&str, &str)]) -> i32 {
    let folder = Folder::new();
    let mut command = folder.command(&format!("play {flags}"));
    command.env("TERM", "xterm");
    let mut session: PtySession = spawn_command(command, Some(PATIENCE_MS)).unwrap();
    for (shown, keys) in script {
        session.exp_string(shown).unwrap();
        if !keys.is_empty() {
            session.send(keys).unwrap();
            session.flush().unwrap();
        }
    }
    session.exp_eof().unwrap();
    match session.process().wait().unwrap() {
        WaitStatus::Exited(_, code) => code,
        other => panic!("{other:?}"),
    }
}

#[test]
fn lines_can_be_edited_and_recalled() {
    let script = [
        ("1. I guess 123: ", &*format!("1S 2B{LEFT}{BACKSPACE}1\r")),
        ("36 candidates left", ""),
        ("2. I guess", "undo\r"),
        ("Took back 123 1S 1B", ""),
        ("1. I guess 123: ", &format!("{UP}{UP}\r")),
        ("36 candidates left", ""),
        ("2. I guess", "oops\r"),
        ("is not understood as a reply", ""),
        ("2. I guess", "3S\r"),
        ("I took 2 guesses", ""),
    ];
    assert_eq!(play("--reverse --strategy first", &script), 0);
}

#[test]
fn lines_typed_ahead_are_kept() {
    let script = [("1. I guess 123: ", "1 1\r3 0\r"), ("I took 2 guesses", "")];
    assert_eq!(play("--reverse --strategy first", &script), 0);
}

#[test]
fn ctrl_c_and_ctrl_d_end_the_game() {
    for (key, code) in [(CTRL_C, 130), (CTRL_D, 0)] {
        assert_eq!(play("--seed 7", &[("1. Your guess: ", key), ("The secret was", "")]), code);
    }
}

#[test]
fn thinking_shows_a_clock_and_ends_at_ctrl_c() {
    let flags = "--reverse --strategy optimal --rules super-mastermind";
    assert_eq!(play(flags, &[("00:00:", CTRL_C)]), 130);
}
