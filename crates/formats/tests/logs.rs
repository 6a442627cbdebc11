//! Logs as people write them, and the promise that none is misread.

use std::collections::BTreeMap;
use std::path::PathBuf;

use numball_core::remedy::Value;
use numball_core::{Clue, Rules};
use numball_formats::input::{Game, InputError, Log, Settings};
use serde::Deserialize;

/// The game of a rule file, which may name `words.txt`.
fn game(rules: &str) -> Game {
    let words = b"ghost\nmound\nbread\nround\nguess\nlucky\nscore\ngreat\n".to_vec();
    let files = BTreeMap::from([(PathBuf::from("words.txt"), words)]);
    Settings::from_toml(rules).unwrap().load(&files).unwrap()
}

fn spelled(clues: &[Clue], rules: &Rules) -> String {
    let spell = |clue: &Clue| format!("{} {}", rules.spell(&clue.guess), clue.reply);
    Vec::from_iter(clues.iter().map(spell)).join("; ")
}

fn refusal(error: &InputError) -> String {
    let changes = error.remedy().into_iter().flat_map(|remedy| remedy.choices).flatten();
    let changes = changes.map(|(setting, value)| match value {
        Value::Text(text) => format!(" --{setting} {text}"),
        Value::Example(text) => format!(" --{setting} '{text}'"),
        Value::Number(number) => format!(" --{setting} {number}"),
        _ => format!(" --{setting}"),
    });
    format!("line {}: {}{}", error.line().unwrap_or(0), error.cause(), String::from_iter(changes))
}

#[test]
fn each_log_is_read_right_or_refused_at_its_line() {
    #[derive(Deserialize)]
    struct Cases {
        rules: String,
        logs: Vec<(String, String)>,
    }
    let file: BTreeMap<String, Vec<Cases>> =
        toml::from_str(include_str!("data/logs.toml")).unwrap();
    let mut faults = Vec::new();
    for Cases { rules, logs } in &file["game"] {
        let game = game(rules);
        for (text, expected) in logs {
            let log = Log::read(text, &game);
            let found =
                log.map_or_else(|error| refusal(&error), |log| spelled(&log.clues, &game.rules));
            let is_right = match expected.split_once(':').filter(|_| expected.starts_with("line "))
            {
                Some((line, words)) => {
                    found.starts_with(&format!("{line}:")) && found.contains(words.trim())
                }
                None => found == *expected,
            };
            faults.extend(
                (!is_right).then(|| format!("{text:?}\n     is {found}\n    not {expected}")),
            );
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}
