//! Encodings, decomposed text, and CSV for Excel.

use std::fs;

use serde_json::json;

use crate::runner::{Folder, numball, repository};

/// `рука` and `нога` in Windows-1251.
const HAND: &[u8] = b"\xF0\xF3\xEA\xE0";
const FOOT: &[u8] = b"\xED\xEE\xE3\xE0";

/// `사과`, decomposed.
const APPLE: &str = "\u{1109}\u{1161}\u{1100}\u{116A}";

/// The text in Windows-1251, with `H` and `F` for those two words.
fn russian(text: &str) -> Vec<u8> {
    let bytes = |byte| match byte {
        b'H' => HAND.to_vec(),
        b'F' => FOOT.to_vec(),
        other => vec![other],
    };
    text.bytes().flat_map(bytes).collect()
}

/// A folder with the files that an earlier release wrote for games of decomposed text.
fn stored() -> Folder {
    let folder = Folder::new();
    for file in fs::read_dir(repository("tests/data/decomposed")).unwrap().map(Result::unwrap) {
        folder.write(file.file_name().to_str().unwrap(), fs::read(file.path()).unwrap());
    }
    folder
}

#[test]
fn each_kind_of_file_is_refused_until_its_encoding_is_named() {
    let folder = Folder::new();
    folder.write("words.txt", "рука\nнога\n");
    for (text, arguments, result) in [
        ("H\nF\n", "count --list --secrets FILE", "рука"),
        ("H 2\nF 5\n", "solve --secrets words.txt --weights FILE", "9 in total"),
        ("H 0 0\n", "count --secrets FILE2 FILE", "1"),
        ("secret,guess,reply\nH,F,no\nF,H,no\n", "count --list --table FILE", "нога"),
        ("name = 'H'\nlength = 1\n", "solve --rules FILE", "рука"),
        ("secret,guesses,path\nH,1,H\nF,2,H F\n", "verify FILE --secrets words.txt", "3"),
    ] {
        folder.write("other.txt", "рука\nсено\n").write("in.txt", russian(text));
        let arguments = arguments.replace("FILE2", "other.txt").replace("FILE", "in.txt");
        let refused = folder.run(&arguments).exits(2).complains("in.txt: line ");
        refused.complains("not text in UTF-8").complains("--encoding cp949");
        folder.run(&format!("{arguments} --encoding cp1251")).exits(0).prints(result);
    }
    folder.pipe("count", b"123 1\xBA\xBC\n").exits(2).complains("line 1: this line is not text");
    folder.pipe("count --encoding cp949", b"123 1\xBA\xBC\n").exits(0).prints("180");
}

#[test]
fn the_flag_or_the_key_names_the_encoding() {
    let folder = Folder::new();
    folder.write("words.txt", b"thym\ncaf\xE9\n").write("log.txt", "café hit\n");
    folder.run("count --secrets words.txt").exits(2).complains("words.txt: line 2");
    folder.write("game.toml", b"name = 'caf\xE9'\nsecrets = 'words.txt'\nencoding = 'latin1'\n");
    for rules in ["--secrets words.txt --encoding latin1", "--rules game.toml"] {
        let run = folder.run(&format!("count log.txt --list --json {rules}")).exits(0);
        assert_eq!((&run.json()["candidates"], run.stderr.as_str()), (&json!(["café"]), ""));
    }
    folder.write("own.txt", russian("H\nF\n"));
    folder.run("count --rules game.toml --secrets own.txt").exits(2).complains("own.txt: line 1");
    numball("count --encoding klingon").exits(2).complains("unknown encoding");
}

#[test]
fn decomposed_text_is_composed_wherever_it_comes_in() {
    let folder = stored();
    folder.write(&format!("{APPLE}.txt"), "사과\n포도\n");
    folder.write("game.toml", format!("secrets = '{APPLE}.txt'\nname = '{APPLE}'\n"));
    assert_eq!(folder.run("rules --secrets words.txt --json").json()["length"], 2);
    for (arguments, result) in [
        ("rules --alphabet APPLE --length 2 --json", "\"secrets\": 2"),
        ("count --list --secrets APPLE.txt --clue 'APPLE 0 0'", "포도"),
        ("count --list --secrets escaped.json --length 2", "사과"),
        ("score APPLE 사자 --secrets words.txt", "1S"),
        ("solve --first APPLE --secrets words.txt --json", "\"first_guess\": \"사과\""),
        ("solve --rules game.toml", "사과:"),
    ] {
        folder.write("escaped.json", r#"["\u1109\u1161\u1100\u116a", "\ud3ec\ub3c4"]"#);
        folder.run(&arguments.replace("APPLE", APPLE)).exits(0).prints(result);
    }
    folder.pipe("play --rules game.toml --seed 1", format!("{APPLE}\nlog\n")).prints("1. 사과");
}

#[test]
fn stored_games_of_decomposed_text_keep_their_meaning() {
    let folder = stored();
    for (arguments, total) in [
        ("verify tree.json", 9),
        ("verify marks.json", 30),
        ("verify tree.csv --secrets words.txt", 9),
        ("solve --secrets words.txt --checkpoint checkpoint", 9),
        ("solve --secrets words.txt --keep-decomposed --certificate new.cert", 9),
    ] {
        assert_eq!(folder.run(&format!("{arguments} --json")).exits(0).json()["total"], total);
    }
    assert_eq!(folder.run("merge . --json").exits(0).json()["secrets"], 60);
    folder
        .run("split --dir . --alphabet ae\u{301}ou --jobs 1")
        .exits(0)
        .complains("earlier numball");
    folder.run("solve --secrets words.txt --certificate composed.cert").exits(0);
    for certificate in ["proof.cert", "new.cert", "composed.cert"] {
        folder.run(&format!("check {certificate}")).exits(0);
    }
}

#[test]
fn a_dash_in_an_alphabet_is_explained() {
    numball("rules --alphabet '0-9+-*/='").exits(2).complains("a plain `-` goes last");
    numball("rules --alphabet '0-9+-/'").exits(2).complains("`+-/` is a range");
    assert_eq!(numball("rules --length 1 --alphabet '0-9+*/=-' --json").json()["secrets"], 15);
}

#[test]
fn csv_for_excel_is_read_back() {
    let folder = Folder::new();
    for rules in [
        "--alphabet 012가",
        "--alphabet '0=,\"-' --length 2",
        "--alphabet 0-3 --reply '[-strikes, balls]'",
    ] {
        let solved =
            folder.run(&format!("solve {rules} --out t.csv --excel --json")).exits(0).json();
        assert!(folder.read("t.csv").starts_with("\u{FEFF}secret,guesses,path\n\"=\"\"0"));
        let table = folder.run(&format!("score --all --excel {rules}")).exits(0).stdout;
        folder.write("all.csv", table);
        for again in [format!("verify t.csv {rules}"), "solve --table all.csv".into()] {
            assert_eq!(
                folder.run(&format!("{again} --json")).exits(0).json()["total"],
                solved["total"]
            );
        }
    }
    folder.run("compare --alphabet 0-3 --out c.csv --out c.md --excel").exits(0);
    assert!(
        folder.read("c.csv").contains(r#","=""012""","#) && folder.read("c.md").contains("| 012 |")
    );
    folder.run("solve --out t.json --excel").exits(2).complains("no .csv file is named");
}
