//! `next --lies`, against a setter who lies at random.

use numball_formats::input::{Notation, Settings};

use crate::runner::{Folder, numball};

#[test]
fn games_with_lies_are_played_to_the_end() {
    let rows = [
        ("", 1, 12),
        ("", 3, 20),
        ("goal = 'identify'", 2, 16),
        ("guesses = 'consistent'", 1, 14),
        ("rules = 'mastermind'", 2, 16),
        ("length = 1\nalphabet = '12'", 2, 6),
        ("alphabet = '1-5'\nfeedback = 'positional'\nguesses = 'hard'", 1, 10),
    ];
    for (seed, (text, lies, enough)) in (0..).zip(rows.repeat(2)) {
        let (folder, mut random) = (Folder::new(), fastrand::Rng::with_seed(seed));
        folder.write("rules.toml", text);
        let rules = Settings::from_toml(text).unwrap().load(&()).unwrap().rules;
        let secrets = Vec::from_iter(rules.secrets());
        let secret = *random.choice(&secrets).unwrap();
        let (mut log, mut unspent) = (String::new(), lies);
        let advice = loop {
            let next = format!("next - --rules rules.toml --lies {lies} --json");
            let advice = folder.pipe(&next, &log).exits(0).json();
            let Some(guess) = advice["guess"].as_str() else { break advice };
            let code = rules.guess(guess).unwrap();
            let pretended = if unspent > 0 && random.bool() {
                *random.choice(&secrets).unwrap()
            } else {
                secret
            };
            let reply = rules.score(&pretended, &code).unwrap();
            unspent -= u32::from(reply != rules.score(&secret, &code).unwrap());
            log += &format!("{guess} {}\n", Notation::Numbers.spell(reply));
            assert!(log.lines().count() <= enough, "{text}: {log}");
        };
        assert_eq!(advice["secret"], rules.spell(&secret), "{text}: {log}");
    }
}

#[test]
fn lies_have_their_limits() {
    let log = "--clue '123 0 0' --clue '123 1 1' --clue '123 2 0'";
    numball(&format!("next {log} --lies 1")).exits(1).complains("At least 2 replies are wrong");
    numball(&format!("next {log} --lies 2")).exits(0).prints("174 candidates, allowing for 2 lies");
    numball("next --lies 1 --strategy optimal").exits(2).complains("name a heuristic");
}
