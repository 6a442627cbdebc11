//! What `score --all` writes, `score --check` reads.

use numball_core::{Reply, Rules, Scope};
use numball_formats::input::{Game, ScoreTable, Settings, decode};
use numball_formats::saved::CsvWriter;

fn game(length: usize, alphabet: &str, reply: Option<&str>) -> Game {
    let mut settings = Settings::default();
    let spec = &mut settings.spec;
    (spec.length, spec.alphabet) = (Some(length), Some(alphabet.into()));
    (spec.repeats, spec.reply) = (Some(Scope::All), reply.map(String::from));
    settings.load(&()).unwrap()
}

fn all_scores(rules: &Rules, for_excel: bool) -> String {
    let mut bytes = Vec::new();
    let mut table = CsvWriter::new(&mut bytes, for_excel).unwrap();
    table.row(["secret", "guess", "reply"]).unwrap();
    for secret in rules.secrets() {
        for guess in rules.guesses() {
            let reply = rules.marks(&guess, rules.score(&secret, &guess).unwrap());
            table.row([rules.spell(&secret), rules.spell(&guess), reply.to_string()]).unwrap();
        }
    }
    table.finish().unwrap();
    decode(bytes, None).unwrap()
}

#[test]
fn every_row_reads_back_whatever_its_symbols() {
    for (length, alphabet, reply) in [
        (3, "='\"", None),
        (2, ";@#|,0-", None),
        (2, "01", Some(r#"if strikes > 0 { "A" } else { "a" }"#)),
        (2, "01", Some(r#"if strikes > 0 { "a;=PI()" } else { "'=1" }"#)),
        (2, "01", Some("[-strikes, balls]")),
    ] {
        let game = game(length, alphabet, reply);
        let rules = &game.rules;
        for text in [false, true].map(|for_excel| all_scores(rules, for_excel)) {
            let ScoreTable { secrets, log } = ScoreTable::read(&text, &game, &()).unwrap();
            let found =
                secrets.into_iter().zip(log.clues).map(|(own, clue)| (own, clue.guess, clue.reply));
            let pairs =
                rules.secrets().flat_map(|own| rules.guesses().map(move |guess| (own, guess)));
            let due = pairs.map(|(own, guess)| (own, guess, rules.score(&own, &guess).unwrap()));
            assert!(found.eq(due), "{text}");
        }
    }
}

/// Earlier versions did not tell an apostrophe of a code from one that guards a formula.
#[test]
fn older_rows_are_read_too() {
    let game = game(2, "='", None);
    for row in ["'=,'=',0,2", r#""=""=""","=""='""",0,2"#] {
        let text = format!("secret,guess,strikes,balls\n{row}");
        let ScoreTable { secrets, log } = ScoreTable::read(&text, &game, &()).unwrap();
        assert_eq!(
            [secrets[0], log.clues[0].guess].map(|own| game.rules.spell(&own)),
            ["'=", "='"]
        );
        assert_eq!(log.clues[0].reply, Reply::Pegs { strikes: 0, balls: 2 });
    }
}
