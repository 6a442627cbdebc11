//! Saved trees and equilibria of games with a formula or a table.

use std::collections::BTreeMap;

use numball_core::equilibrium::Equilibrium;
use numball_core::{Clue, Code, Goal, NEVER, Preset, Reply, RuleSpec, Rules, Tree};
use numball_formats::input::Notation;
use numball_formats::saved::{MixFile, ReadError, Saved};

const TREE: &str = include_str!("../data/tree-v2.json");
const EQUILIBRIUM: &str = include_str!("../data/equilibrium-v2.json");

/// Texts that a careless reader would trim, split, unescape, skip, or take for another format.
#[rustfmt::skip]
const ODD: &[&str] = &[
    "a", "A", "a  a", "a a", "a,b", "a;b|c", "\"a\"", "\"", "'", "=1", "'=1", "-", "->", "a\\",
    "a\nb", "a\r\nb", "a\tb", "\0a", "a\u{a0}a", "#1", "total", "007", "7", "7.0", "[1, 2]", "3 (b)",
    "12 BG1", "Decision tree by numball", "secret", "</script>", "1,1", "1, 1", "가 😀",
    "a;=1", "a;'=1", "=\"a\"",
];

/// The tree that plays the first guess which splits the candidates.
fn first_to_split(rules: &Rules, candidates: &[Code]) -> Tree {
    if let [secret] = *candidates {
        let hit = Tree::Guess { guess: secret, replies: Vec::new() };
        return if rules.goal() == Goal::Hit { hit } else { Tree::Known(secret) };
    }
    let split = |guess| {
        let mut parts = BTreeMap::<Reply, Vec<Code>>::new();
        candidates
            .iter()
            .for_each(|own| parts.entry(rules.score(own, &guess).unwrap()).or_default().push(*own));
        (guess, parts)
    };
    let (guess, mut parts) = rules.guesses().map(split).find(|(_, parts)| parts.len() > 1).unwrap();
    parts.remove(&Reply::Hit);
    let replies = parts.iter().map(|(&reply, part)| (reply, first_to_split(rules, part)));
    Tree::Guess { guess, replies: replies.collect() }
}

fn solved(rules: &Rules, clues: &[Clue]) -> Saved {
    let tree = first_to_split(rules, &rules.candidates(clues, 0, NEVER).unwrap());
    Saved::new(rules.clone(), clues.to_vec(), tree, None)
}

fn written(write: impl FnOnce(&mut Vec<u8>) -> std::io::Result<()>) -> String {
    let mut bytes = Vec::new();
    write(&mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
}

fn as_newest(sample: &str) -> String {
    sample.replace(r#""version": 2"#, r#""version": 5"#)
}

fn odd_games() -> [Rules; 4] {
    let place = |name: &str| ODD.iter().position(|own| *own == name).unwrap();
    let mut formula = RuleSpec::default();
    (formula.length, formula.condition) = (Some(2), Some("sum(secret) < 9".into()));
    formula.reply = Some(r#"[strikes, if balls > 0 { "a \"b\"\n" } else { "\\" }]"#.into());
    [
        // Each name is a guess on the way, each name is a reply, and no secret is a guess.
        Rules::from_fn(ODD, ODD, |_, _| "no"),
        Rules::from_fn(ODD, ODD, |secret, guess| ODD[(place(secret) + place(guess)) % ODD.len()]),
        Rules::from_fn(ODD, 10..16, |secret, bit| ["hit", "HIT"][place(secret) >> (bit - 10) & 1]),
        Rules::new(formula),
    ]
    .map(|rules| rules.unwrap().named(Some("A \"game\"\n".into())))
}

#[test]
fn any_names_and_replies_come_back_from_json_and_csv() {
    let other = Rules::from(Preset::Mastermind);
    for rules in odd_games() {
        let (secret, guess) = (rules.secrets().nth(2).unwrap(), rules.guesses().next().unwrap());
        for clues in [vec![], vec![Clue { guess, reply: rules.score(&secret, &guess).unwrap() }]] {
            let saved = solved(&rules, &clues);
            saved.verify(NEVER).unwrap();
            let read =
                Saved::read(&written(|out| saved.write_json(out)), &other, &[], &()).unwrap();
            assert_eq!((&read, read.rules.name()), (&saved, rules.name()));
            let csv = written(|out| saved.write_csv(out, false));
            assert_eq!(Saved::read(&csv, &rules, &clues, &()).unwrap(), saved, "{csv}");
        }
    }
}

#[test]
fn an_outline_has_a_line_for_each_node() {
    let [rules, ..] = odd_games();
    let text = written(|out| solved(&rules, &[]).write_outline(out, usize::MAX, Notation::Numbers));
    assert_eq!(text.lines().count(), ODD.len());
    assert!(text.contains(r"no -> a\r\nb  ("), "{text}");
}

#[test]
fn other_writers_may_give_each_name_a_column_or_leave_out_the_rules() {
    let rules = Rules::from_fn(["a b", "c"], ["a b", "c"], |_, _| "no, 1").unwrap();
    let node = r#"{"guess": "a b", "replies": {"no, 1": {"guess": "c"}}}"#;
    for text in ["secret,guess1,guess2\na b,a b,\nc,a b,c\n", node] {
        assert_eq!(Saved::read(text, &rules, &[], &()).unwrap(), solved(&rules, &[]));
    }
    for text in ["2(c)", "c G1"] {
        let Err(ReadError::Malformed(cause)) = Saved::read(text, &rules, &[], &()) else {
            panic!("{text}")
        };
        assert!(
            cause.text.contains("no place for the replies of a formula or a table"),
            "{cause:?}"
        );
    }
}

#[test]
fn the_tree_of_version_2_is_read_and_replayed_by_its_own_table() {
    let read = |text: &str| Saved::read(text, &Preset::Baseball.into(), &[], &()).unwrap();
    let saved = read(TREE);
    assert_eq!((saved.verify(NEVER).unwrap().total, saved.rules.name()), (3, Some("Three coins")));
    assert_eq!(written(|out| saved.write_json(out)), as_newest(TREE));
    let swapped = TREE.replace(r#"["left","right","even"]"#, r#"["right","left","even"]"#);
    assert!(read(&swapped).verify(NEVER).is_err());
}

#[test]
fn the_equilibrium_of_version_2_is_read_and_its_swaps_are_tried_on_every_reply() {
    let read = |text: &str| Equilibrium::read(text, &()).unwrap().unwrap().0;
    let found = read(EQUILIBRIUM);
    found.verify(NEVER).unwrap();
    assert_eq!(found.rules.name(), Some("Digit sum"));
    assert_eq!(written(|out| found.write_json(out, None)), as_newest(EQUILIBRIUM));
    let more_swaps = EQUILIBRIUM.replace(r#"["13"]"#, r#"["123"]"#);
    let one_reply =
        "if secret == [1, 2] && guess == [3, 3] { 7 } else { sign(sum(secret) - sum(guess)) }";
    let one_reply = EQUILIBRIUM.replace("sign(sum(secret) - sum(guess))", one_reply);
    let one_reply = one_reply.replace(r#"["13"]"#, "[]");
    for (text, swap) in [(more_swaps, "symbols 1 and 2"), (one_reply, "places 1 and 2")] {
        let fault = read(&text).verify(NEVER).unwrap_err();
        assert!(
            fault.to_string().contains(&format!("{swap} is no symmetry: the secrets")),
            "{fault}"
        );
    }
}
