//! Korean: the catalogue against the source, and what a reader of it is shown.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use numball_api::{Disk, Files, Host, Language, Monitor, Request, Spelling};
use serde_json::json;

use crate::runner::{Folder, repository};

/// The string that begins `code`, after its opening quote, and the code that follows it.
fn literal(code: &str) -> (String, &str) {
    let (mut text, mut rest) = (String::new(), code.chars());
    while let Some(own) = rest.next().filter(|&own| own != '"') {
        match if own == '\\' { rest.next() } else { None } {
            None => text.push(own),
            Some('n') => text.push('\n'),
            Some('\n' | '\r') => rest = rest.as_str().trim_start().chars(),
            Some(escaped) => text.push(escaped),
        }
    }
    (text, rest.as_str())
}

/// Adds each text of the source files, and whether it is marked for translation.
fn add_texts(path: &Path, texts: &mut BTreeSet<(String, bool)>) {
    if let Ok(entries) = fs::read_dir(path) {
        return entries.for_each(|entry| add_texts(&entry.unwrap().path(), texts));
    }
    let source = fs::read_to_string(path).unwrap();
    if path.extension().is_some_and(|own| own == "html") {
        let phrases = source.split("[[").filter_map(|piece| piece.split_once("]]"));
        return texts.extend(phrases.map(|(words, _)| (words.to_owned(), true)));
    }
    let lines = source.lines().filter(|line| !line.trim_start().starts_with("//"));
    let code = Vec::from_iter(lines).join("\n");
    // Every quote is tried as an opening one, which spares the test a lexer.
    for (at, _) in code.match_indices('"') {
        let before = code[..at].trim_end();
        let is_marked = before.ends_with("say!(") || before.ends_with("phrase!(");
        texts.insert((literal(&code[at + 1..]).0, is_marked));
    }
}

/// The holes of a template, without those that pick a particle.
fn holes(template: &str) -> (BTreeSet<&str>, usize) {
    let all = template.split('{').skip(1).filter_map(|piece| Some(piece.split_once('}')?.0));
    (all.filter(|hole| !hole.contains('/')).collect(), template.matches("{}").count())
}

#[test]
fn the_catalogue_and_the_source_have_the_same_templates() {
    let read =
        |name| fs::read_to_string(repository(&format!("crates/report/languages/ko/{name}.toml")));
    let files = ["documents", "messages"].map(|name| read(name).unwrap());
    let korean: BTreeMap<String, String> = toml::from_str(&files.concat()).unwrap();
    let mut texts = BTreeSet::new();
    for folder in [
        "core/src",
        "formats/src",
        "solver/src/error.rs",
        "report/src",
        "report/templates",
        "api/src",
    ] {
        add_texts(&repository(&format!("crates/{folder}")), &mut texts);
    }
    let missing = texts.iter().filter(|(text, is_marked)| *is_marked && !korean.contains_key(text));
    assert_eq!(Vec::from_iter(missing.map(|own| &own.0)), [""; 0], "these have no Korean");

    let is_used = |key: &str| [true, false].iter().any(|&own| texts.contains(&(key.into(), own)));
    let unused = korean.keys().filter(|key| !is_used(key.strip_prefix("# ").unwrap_or(key)));
    assert_eq!(Vec::from_iter(unused), [""; 0], "these are not in the source");
    for (english, korean) in &korean {
        assert_eq!(holes(english), holes(korean), "{english}");
    }
}

/// The runs of Latin letters in `text` that are neither names of things nor letters of codes.
fn english_words(text: &str) -> BTreeSet<&str> {
    const NAMES: &str = "numball JavaScript minimax entropy expected size most parts first second mix \
        json verify tree positional strikes balls secret guess sum hit identify multiset abcdef KiB MiB GiB TiB PiB EiB";
    let words = text.split(|own: char| !own.is_ascii_alphabetic());
    let is_word = |word: &&str| word.len() > 1 && word.contains(|own: char| own.is_lowercase());
    words.filter(is_word).filter(|word| !NAMES.split(' ').any(|name| name == *word)).collect()
}

#[test]
fn the_korean_view_of_every_page_has_no_english() {
    let folder = Folder::new();
    folder.write("w.txt", "12 5").write("words.txt", "가나\n나다\n다가");
    for command in [
        "solve --alphabet 1-4 --clue '123 1 1' --objective last",
        "solve --length 2 --weights w.txt --objective race --rival 1,6,20 --first 12",
        "solve --length 1 --alphabet 1-3 --lies 1",
        "solve --secrets words.txt --feedback positional --guesses hard --strategy entropy",
        "solve --alphabet RGBY --repeats all --length 2 --objective within --max-guesses 2",
        "solve --length 2 --reply '[strikes, sum(secret)]' --time-limit 0",
        "solve --length 2 --alphabet 1-3 --boards 2 --weights w.txt --cost 'sum(guess)'",
        "solve --length 2 --alphabet 1-4 --feedback positional --false-tiles 1 --strategy entropy",
        "compare --length 2",
        "sweep --lengths 2..3 --symbols 2..4 --strategy optimal,entropy",
        "sweep --lengths 2,15 --symbols 3,16",
        "duel --length 2 --alphabet 1-5",
        "equilibrium --length 3 --alphabet 0-2 --repeats all --leading-zero none",
    ] {
        folder.run(&format!("{command} --out page.html")).exits(0);
        let page = folder.read("page.html");
        let view = page.split_once("<template lang=\"ko\">").unwrap().1.split_once("</template>");
        let pieces = view.unwrap().0.split('<').map(|piece| piece.rsplit('>').next().unwrap());
        let text = Vec::from_iter(pieces).join(" ").replace("&lt;", "<");
        assert_eq!(english_words(&text), BTreeSet::new(), "{command}");
        fs::remove_file(folder.path("page.html")).unwrap();
    }
}

struct Quiet;
impl Monitor for Quiet {}
impl Host for Quiet {
    fn files(&self) -> &dyn Files {
        &Disk::WITHOUT_STANDARD_INPUT
    }
}

#[test]
fn a_request_is_answered_and_refused_in_korean() {
    let answer = |keys: &serde_json::Value| {
        let request: Request = serde_json::from_value(keys.clone()).unwrap();
        match numball_api::run(request, &Quiet) {
            Ok(response) => response.document.text(&|_, words| words.into()),
            Err(error) => error.explain(Spelling::Flags),
        }
    };
    for (keys, expected) in [
        (json!({"do": "next", "clue": ["123 1 1", "356 1 0"]}), "후보 5개"),
        (json!({"do": "review", "alphabet": "1-4", "clue": ["123 1 1"]}), "최선의 플레이보다"),
        (
            json!({"do": "next", "clue": ["123 3 0", "123 0 0"]}),
            "2번째 줄(123 0S 0B)에서 후보가 1개에서 0개가",
        ),
        (json!({"do": "count", "clue": ["113 1 1"]}), "추측 `113`은 `1`이 중복되는데"),
        (json!({"do": "count", "clue": ["224 1 1"]}), "추측 `224`는 `2`가 중복되는데"),
        (
            json!({"do": "solve", "length": 4, "alphabet": "12"}),
            "다음 설정을 써 보세요: 더 작은 --length",
        ),
        (json!({"do": "solve", "reply": "sekret"}), "`sekret`는 모르는 이름입니다"),
        (json!({"do": "solve", "length": 12, "alphabet": "a-z"}), "메모리가 약"),
    ] {
        let korean = Language::Korean.speak(|| answer(&keys));
        assert!(korean.contains(expected), "{keys}: {korean}");
        assert!(!answer(&keys).contains(|own| ('가'..='힣').contains(&own)), "{keys}");
    }
}
