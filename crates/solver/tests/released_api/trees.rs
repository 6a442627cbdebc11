//! Trees, their figures and their files.

use std::io::{self, Write};

use numball_core::{Clue, Code, Fault, Objective, Reply, Rules, Stats, Status, Summary, Tree};
use numball_formats::input::Notation;
use numball_formats::saved::{ReadError, Saved};

use crate::{clue, pegs, small, small_with};

const _: fn(&Tree, &Rules, &[Clue]) -> Result<Stats, Fault> = Tree::replay;
const _: fn(&Tree, &Rules, &[Clue], &Code) -> Result<Vec<Clue>, Fault> = Tree::play;
const _: fn(&Tree) -> &[(Reply, Tree)] = Tree::replies;
const _: fn(&Tree, Reply) -> Option<&Tree> = Tree::after;
const _: fn(&Stats) -> u32 = Stats::worst;
const _: fn(&Stats) -> f64 = Stats::average;
const _: fn(&Stats, u32) -> u64 = Stats::within;
const _: fn(Objective, &Stats, Option<u32>, &[u64]) -> Option<u64> = Objective::value;
const _: fn(&str, &Rules, &[Clue]) -> Result<Saved, ReadError> = Saved::read;
const _: fn(&Saved) -> Result<Stats, Fault> = Saved::verify;
const _: [fn(&Saved, &mut dyn Write) -> io::Result<()>; 2] = [Saved::write_json, Saved::write_csv];
const _: fn(&Saved, &mut dyn Write, &str, Notation) -> io::Result<()> = Saved::write_text;
const _: fn(&Saved, &mut dyn Write, usize, Notation) -> io::Result<()> = Saved::write_outline;
const _: () = assert!(Tree::MAX_DEPTH >= 500_usize);

/// The two secrets of the game on 1-2, guessed in order.
fn example() -> (Rules, [Code; 2], Tree) {
    let rules = small_with(|spec| spec.alphabet = Some("12".into()));
    let [first, second] = ["12", "21"].map(|text| rules.secret(text).unwrap());
    let leaf = Tree::Guess { guess: second, replies: Vec::new() };
    (rules, [first, second], Tree::Guess { guess: first, replies: vec![(pegs(0, 2), leaf)] })
}

fn written(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> String {
    let mut bytes = Vec::new();
    write(&mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
}

#[test]
fn a_tree_is_replayed() {
    let (rules, [first, second], tree) = example();
    assert_eq!((tree.guess(), tree.replies().len()), (Some(first), 1));
    assert_eq!(tree.after(pegs(0, 2)).and_then(Tree::guess), Some(second));
    let game = [clue(&rules, "12", 0, 2), Clue { guess: second, reply: Reply::Hit }];
    assert_eq!(tree.play(&rules, &[], &second).unwrap(), game);

    let stats = tree.replay(&rules, &[]).unwrap();
    assert_eq!((stats.worst(), stats.average(), stats.within(1)), (2, 1.5, 1));
    assert_eq!(Objective::Race.value(&stats, None, &[0, 1]), Some(3));
    let Stats { secrets, weight, total, histogram, first_guess, .. } = stats;
    assert_eq!([secrets, weight, total], [2_u64, 2, 3]);
    assert_eq!((histogram, first_guess), (vec![1_u64, 1], Some(first)));

    let Fault { secret, cause, .. } = Tree::Known(first).replay(&rules, &[]).unwrap_err();
    assert_eq!(secret, Some(String::from("12")));
    assert!(!String::is_empty(&cause));
}

#[test]
fn a_tree_is_saved_and_read() {
    let (rules, _, tree) = example();
    let stats = tree.replay(&rules, &[]).unwrap();
    let summary = Summary::new(&rules, &stats, "mine", Status::Heuristic);
    let saved = Saved::new(rules.clone(), Vec::new(), tree.clone(), Some(summary.clone()));
    assert_eq!(saved.verify(), Ok(stats));

    let read = Saved::read(&written(|out| saved.write_json(out)), &small(), &[]).unwrap();
    assert_eq!((&read.rules, &read.tree, read.summary), (&rules, &tree, Some(summary)));
    assert_eq!(read.clues, Vec::<Clue>::new());
    let csv = written(|out| saved.write_csv(out));
    assert_eq!(csv, "secret,guesses,path\n12,1,12\n21,2,12 21\n");
    assert_eq!(Saved::read(&csv, &rules, &[]).unwrap().tree, tree);
    let outline = written(|out| saved.write_outline(out, 1, Notation::Ab));
    assert!(outline.contains("0A2B -> 21"));
    let text = written(|out| saved.write_text(out, "About it", Notation::Ab));
    assert!(text.contains("About it") && text.ends_with(&outline));
}

#[test]
fn bad_files_give_their_variants() {
    let (rules, ..) = example();
    let refused = |text| Saved::read(text, &rules, &[]).unwrap_err();
    for text in ["", "{", "211,1,12", "1296(12)", "12 GG1", r#"{"version": 999}"#] {
        let ReadError::Malformed(cause) = refused(text) else { panic!("{text}") };
        assert_eq!(ReadError::Malformed(String::clone(&cause)).to_string(), cause);
    }
    for text in ["12,1,12", "12,1,12\n21,1,12", "21,2,13 21", r#"{"guess": "123"}"#] {
        let ReadError::Wrong(fault) = refused(text) else { panic!("{text}") };
        assert!(fault.secret.is_some());
        assert_eq!(ReadError::from(fault), refused(text));
    }
}
