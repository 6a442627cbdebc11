//! The figures of two programming exercises on the default game, which share their example.

use numball_core::{Clue, Feedback, NEVER, Preset, Reply, Rules};

use super::Check;
use crate::error::Result;

const SOURCE: &str = "Baekjoon 2503, Programmers";

/// The example's clues, each with the secrets that it leaves.
const GAME: [(&str, u8, u8, &str); 4] = [
    (
        "123",
        1,
        1,
        "134 135 136 137 138 139 142 152 162 172 182 192 243 253 263 273 283 293 \
         324 325 326 327 328 329 413 421 513 521 613 621 713 721 813 821 913 921",
    ),
    ("356", 1, 0, "152 324 327 328 329"),
    ("327", 2, 0, "324 328 329"),
    ("489", 0, 1, "324 328"),
];

pub fn checks() -> Result<Vec<Check>> {
    let rules = Rules::from(Preset::Baseball);
    let count = rules.secrets().count().to_string();
    let mut checks = vec![Check::new("secrets of the default game", SOURCE, "504", count)];
    let mut clues = Vec::new();
    for (guess, strikes, balls, listed) in GAME {
        clues.push(Clue { guess: rules.guess(guess)?, reply: Reply::Pegs { strikes, balls } });
        let left: Vec<String> =
            rules.candidates(&clues, 0, NEVER)?.iter().map(|code| rules.spell(code)).collect();
        let name = format!("candidates after {guess} {strikes} {balls}");
        checks.push(same_codes(&name, &listed.split(' ').collect::<Vec<_>>(), &left));
    }
    checks.extend([scan(&rules), scorers(&rules)]);
    Ok(checks)
}

/// Compares two lists code by code, and shows a long one by its ends.
fn same_codes(name: &str, expected: &[&str], found: &[String]) -> Check {
    let brief = |codes: &[&str]| match codes {
        [first, _, _, _, _, .., last] => format!("{}: {first} .. {last}", codes.len()),
        _ => format!("{}: {}", codes.len(), codes.join(" ")),
    };
    let found: Vec<&str> = found.iter().map(String::as_str).collect();
    Check { ok: found == expected, ..Check::new(name, SOURCE, &brief(expected), brief(&found)) }
}

/// The usual solution walks the numbers, and drops those with a zero or a repeated digit.
fn scan(rules: &Rules) -> Check {
    let is_code = |text: &&str| match *text.as_bytes() {
        [a, b, c] => a != b && b != c && a != c && !text.contains('0'),
        _ => false,
    };
    let numbers: Vec<String> = (123..=987).map(|number: u32| number.to_string()).collect();
    let scanned: Vec<&str> = numbers.iter().map(String::as_str).filter(is_code).collect();
    let generated: Vec<String> = rules.secrets().map(|code| rules.spell(&code)).collect();
    same_codes("scanning 123..987 gives the generated codes", &scanned, &generated)
}

fn scorers(rules: &Rules) -> Check {
    let pairs = rules.secrets().flat_map(|secret| rules.guesses().map(move |own| (secret, own)));
    let agree = |(secret, guess): &_| {
        Feedback::PerGuess.score(secret, guess) == Feedback::AllPairs.score(secret, guess)
    };
    let name = "pairs of 504 x 504 on which per-guess and all-pairs agree";
    Check::new(name, SOURCE, "254016", pairs.filter(agree).count().to_string())
}
