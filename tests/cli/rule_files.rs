//! Rule files, code lists and weights, and the command `rules`.

use std::fs;

use crate::runner::{Folder, numball, repository};

#[test]
fn every_config_is_the_game_that_it_says() {
    let expected = [
        ("1a2b", 4536),
        ("bagels", 720),
        ("baseball", 504),
        ("car-diagnosis", 8),
        ("digit-sum", 504),
        ("dordle", 18 * 18),
        ("fibble", 18),
        ("higher-or-lower", 100),
        ("hit-and-blow", 5040),
        ("jotto", 18),
        ("mastermind-colours", 1296),
        ("nerdle-mini", 206),
        ("numer0n", 720),
        ("numer0n-high-low", 100),
        ("padlock", 720),
        ("plus-minus", 4536),
        ("twelve-coins", 24),
        ("wordle", 18),
    ];
    for (name, secrets) in expected {
        let path = repository(&format!("configs/{name}.toml"));
        let run = numball(&format!("count --json --rules '{}'", path.display())).exits(0);
        assert_eq!((&run.json()["count"], run.stderr.as_str()), (&secrets.into(), ""), "{name}");
        assert!(fs::read_to_string(path).unwrap().contains("\nname = "), "{name}");
    }
    let files = fs::read_dir(repository("configs")).unwrap();
    assert_eq!(
        files.filter(|file| file.as_ref().unwrap().path().is_file()).count(),
        expected.len()
    );
}

#[test]
fn rules_are_listed_and_described() {
    numball("rules").exits(0).prints("super-mastermind");
    let found = numball("rules mastermind --json").exits(0).json();
    assert_eq!([&found["secrets"], &found["guesses"], &found["replies"]], [1296, 1296, 14]);
    numball("rules mastermnd").exits(2).complains("did you mean `mastermind`");
}

#[test]
fn a_flag_overrides_the_file() {
    let folder = Folder::new();
    folder.write("game.toml", "\u{FEFF}rules = \"Mastermind\"\r\nlength = 2\r\n");
    assert_eq!(folder.run("count --rules game.toml").stdout, "36\n");
    assert_eq!(folder.run("count --rules game.toml --length 3").stdout, "216\n");
}

#[test]
fn a_bad_file_is_refused_with_its_line_and_cause() {
    for (flag, text, says) in [
        ("rules", "\nlenght = 4", "line 2: unknown key `lenght`; did you mean `length`"),
        ("rules", "rules = \"basebal\"", "line 1: unknown preset `basebal`; did you mean"),
        ("rules", "new = 1\nformat = 6", "line 2: this numball reads rule files up to format 5"),
        ("rules", "length = 3\nalphabet = 0-9", "line 2:"),
        ("rules", "length = 99", "line 1: the length must be"),
        ("secrets", "abc\n\nabcd", "line 3: `abcd` has length 4"),
        ("secrets", "abc\nabcd", "to pick the codes of one length, use --length"),
        ("secrets", "123 100\n124 200", "line 1: both column 1 and column 2 could be the codes"),
        ("secrets", "\n", "empty"),
        ("weights", "123 1\n124 -2", "line 2: the weight -2 is negative"),
        ("weights", "123 1e999", "too large"),
        ("weights", "123 many", "not a number"),
        ("weights", "code,weight", "no weights"),
        ("weights", "123 1\n120 1", "line 2: unknown code"),
        ("weights", "123 1\n123 2", "line 2: `123` already weighs 1"),
    ] {
        Folder::new()
            .write("file", text)
            .run(&format!("count --{flag} file"))
            .exits(2)
            .complains(says);
    }
}

#[test]
fn a_list_is_read_however_it_was_saved() {
    for (text, warning) in [
        ("crane\r\n\r\nslate\r\n", ""),
        ("word\n\"crane\",\n\"slate\",\n,\n", ""),
        ("[\"crane\", \"slate\"]", ""),
        ("My words\ncrane # good\ns l a t e", "title"),
        ("Crane\nSLATE", "lower case"),
        ("crane\nslate\ncrane", "counts once: `crane` (line 3)"),
    ] {
        let run = Folder::new().write("list", text).run("count --secrets list --list");
        assert_eq!(run.complains(warning).stdout, "crane\nslate\n", "{text}");
    }
}
