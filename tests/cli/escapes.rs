//! Users' text never commands the terminal, and output for programs stays as it is.

use crate::runner::Folder;

const TABLE: &str = "secret,guess,reply\na\x1b[2J,g,x\nb\u{9b}2J,g,y\n";

#[test]
fn control_characters_in_messages_are_spelled_out() {
    let folder = Folder::new();
    folder.write("r.toml", "\"\\u001b[2J\" = 3").write("t.json", r#"{"version":"\u001b[2J"}"#);
    folder.write("w.txt", "1\x1b[2J 5\n").write("t.csv", TABLE);
    for (arguments, input) in [
        ("rules r.toml", ""),
        ("verify t.json", ""),
        ("solve --weights w.txt", ""),
        ("verify '\x1b[2J.json'", ""),
        ("solve --length '\x1b[2J\u{9b}'", ""),
        ("solve '--\x1b[2J\u{9b}'", ""),
        ("solve --length 1 --out '\x1b[2J.json'", ""),
        ("solve --table t.csv", ""),
        ("play --length 1", "\x1b]0;x\x07\n"),
    ] {
        let run = folder.pipe(arguments, input);
        let shown = format!("{}{}", run.stdout, run.stderr);
        assert!(!shown.is_empty(), "{run:#?}");
        assert!(!shown.contains(|own: char| own.is_control() && own != '\n'), "{run:#?}");
    }
    folder.run("verify '\x1b[2J.csv'").exits(2).complains(r"\u001b[2J.csv");
}

#[test]
fn a_pipe_gets_names_as_they_are() {
    let folder = Folder::new();
    let run = folder.write("t.csv", TABLE).run("count --list --table t.csv").exits(0);
    assert_eq!(run.stdout, "a\x1b[2J\nb\u{9b}2J\n");
}

#[cfg(unix)]
#[test]
fn a_terminal_gets_our_colours_and_no_other_sequence() {
    let folder = Folder::new();
    folder.write("t.csv", TABLE);
    for (arguments, expected) in [
        ("count --list --table t.csv -", "a\\u001b[2J\r\nb\\u009b2J"),
        ("verify '\x1b[2J'", "\x1b[1m\x1b[31merror:\x1b[0m \\u001b[2J"),
    ] {
        let mut command = folder.command(arguments);
        command.env("TERM", "xterm").env_remove("NO_COLOR").env_remove("CLICOLOR");
        let mut session = rexpect::session::spawn_command(command, Some(120_000)).unwrap();
        _ = session.send_control('d');
        let shown = session.exp_eof().unwrap();
        assert!(shown.contains(expected), "{shown:?}");
    }
}
