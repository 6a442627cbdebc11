//! One small tree in every format, and what becomes of it when the text is changed.

use std::io::{self, Write};

use numball_core::duel::Duel;
use numball_core::equilibrium::Equilibrium;
use numball_core::{Code, Feedback, Goal, NEVER, RuleSpec, Rules, Scope, Tree};
use numball_formats::input::Notation;
use numball_formats::saved::{MixFile, ReadError, Saved};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const JSON: &str = include_str!("../data/tree-v1.json");
const CSV: &str = "secret,guesses,path
12,1,12
13,2,12 13
21,2,12 21
23,2,12 23
31,3,12 23 31
32,3,12 13 32
";
const PATHS: &str = "12,23,31\n12\n12,13\n12,21\n12,23\n12,13,32\n";
const KNUTH: &str = "6(12: 1,2A,0; 0,2(13x); 1)\nA = (23: 0,1,0; 0; 1)\n";
const SELBY: &str = "\
12 BG1 32 GG2
   BY1 23 GG2
   GB1 13 GG2
   GG1
   YB1 31 GG2
   YY1 21 GG2
";

fn rules(length: usize, alphabet: &str, change: impl FnOnce(&mut RuleSpec)) -> Rules {
    let mut spec = RuleSpec::default();
    (spec.length, spec.alphabet) = (Some(length), Some(alphabet.into()));
    change(&mut spec);
    Rules::new(spec).unwrap()
}

fn rules_of(sample: &str) -> Rules {
    rules(2, "1-3", |spec| spec.feedback = (sample == SELBY).then_some(Feedback::Positional))
}

/// `total N`, `wrong: ...` or `malformed: ...`.
fn outcome(text: &str, rules: &Rules) -> String {
    match Saved::read(text, rules, &[], &()).and_then(|saved| Ok(saved.verify(NEVER)?)) {
        Ok(stats) => format!("total {}", stats.total),
        Err(failure) => {
            let is_wrong = matches!(failure, ReadError::Wrong(_));
            let kind = if is_wrong { "wrong" } else { "malformed" };
            format!("{kind}: {failure} {:?}", failure.remedy().map(|remedy| remedy.choices))
        }
    }
}

fn written(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> String {
    let mut bytes = Vec::new();
    write(&mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
}

/// The tree that always guesses the lowest candidate.
fn lowest_first(rules: &Rules, candidates: &[Code]) -> Tree {
    let guess = candidates[0];
    if candidates.len() == 1 && rules.goal() == Goal::Identify {
        return Tree::Known(guess);
    }
    let mut others = candidates[1..].to_vec();
    let reply = |secret: &Code| rules.score(secret, &guess).unwrap();
    others.sort_by_key(reply);
    let parts = others.chunk_by(|a, b| reply(a) == reply(b));
    let replies = parts.map(|part| (reply(&part[0]), lowest_first(rules, part))).collect();
    Tree::Guess { guess, replies }
}

#[test]
fn every_format_reads_as_the_same_tree_and_is_written_as_the_sample() {
    let read = |sample| Saved::read(sample, &rules_of(sample), &[], &()).unwrap();
    let saved = read(JSON);
    assert_eq!([read(CSV).tree, read(KNUTH).tree], [saved.tree.clone(), saved.tree.clone()]);
    assert_eq!(written(|out| saved.write_csv(out, false)), CSV);
    let outline = written(|out| saved.write_outline(out, 1, Notation::Numbers));
    assert_eq!(
        outline,
        "12  (6 secrets)\n  0 1 -> 23  (2 secrets)\n  0 2 -> 21\n  1 0 -> 13  (2 secrets)\n"
    );
    let text = written(|out| saved.write_text(out, "", Notation::Numbers));
    assert!(outcome(&text, &saved.rules).contains("written for people"));
}

#[test]
fn version_4_holds_the_notation_and_older_files_state_none() {
    fn again<T: MixFile>(text: &str) -> (Option<Notation>, String) {
        let (mixes, notation) = T::read(text, &()).unwrap().unwrap();
        (notation, written(|out| mixes.write_json(out, notation)))
    }
    let newest = |sample: &str| sample.replace(r#""version": 4"#, r#""version": 5"#);
    let read = |text| Saved::read(text, &rules_of(JSON), &[], &()).unwrap();
    let (tree, black_white) = (include_str!("../data/tree-v4.json"), Some(Notation::BlackWhite));
    assert_eq!(read(JSON).notation, None);
    assert_eq!(read(tree), Saved { notation: black_white, ..read(JSON) });
    assert_eq!(written(|out| read(tree).write_json(out)), newest(tree));
    assert_eq!(again::<Equilibrium>(include_str!("../data/equilibrium-v1.json")).0, None);
    let equilibrium = include_str!("../data/equilibrium-v4.json");
    assert_eq!(again::<Equilibrium>(equilibrium), (black_white, newest(equilibrium)));
    let duel = include_str!("../data/duel-v4.json");
    assert_eq!(again::<Duel>(duel), (Some(Notation::Korean), newest(duel)));
}

const COSTS: &str = include_str!("../data/tree-v5-costs.json");
const BOARDS: &str = include_str!("../data/tree-v5-boards.json");
const FALSE_TILES: &str = include_str!("../data/tree-v5-false-tiles.json");
const SEVERAL: &str = include_str!("../data/tree-v5-several-replies.json");

#[test]
fn version_5_holds_costs_boards_and_uncertain_replies() {
    for (sample, setting, top) in [
        (COSTS, "cost", "12  (6 secrets, costs 3)"),
        (BOARDS, "boards", "1  (2 | 2 secrets)"),
        (FALSE_TILES, "false-tiles", "11  (4 secrets)"),
        (SEVERAL, "several-replies", "q  (3 secrets)"),
    ] {
        let saved = Saved::read(sample, &rules_of(JSON), &[], &()).unwrap();
        assert_eq!(saved.rules.beyond_plain().unwrap().name(), setting);
        saved.verify(NEVER).unwrap();
        let own = sample.split_inclusive('\n').filter(|line| !line.contains("made-by"));
        assert_eq!(written(|out| saved.write_json(out)), String::from_iter(own));
        assert_eq!(written(|out| saved.write_outline(out, 0, Notation::Numbers)).trim_end(), top);
        assert_eq!(saved.write_csv(&mut io::sink(), false).is_ok(), sample == COSTS);
        assert_eq!(outcome(CSV, &saved.rules).contains("no other format"), sample != COSTS);
    }
}

#[test]
fn a_changed_tree_of_version_5_is_noticed() {
    for (sample, old, new, kind, says) in [
        (COSTS, r#""total_cost":"#, r#""total_cost":1"#, "wrong", "`total_cost`"),
        (COSTS, r#""worst_cost":"#, r#""worst_cost":1"#, "wrong", "`worst_cost`"),
        (COSTS, "sum(guess)", "sum(guess) + 1", "wrong", "`total_cost`"),
        (COSTS, r#""objective":"depth""#, r#""objective":"last""#, "wrong", "`objective`"),
        (BOARDS, r#""boards":2"#, r#""boards":3"#, "malformed", "is not 3 replies"),
        (BOARDS, r#""hit | 0,0":"#, r#""0,0|hit":"#, "malformed", "duplicate reply"),
        (BOARDS, r#""hit | 0,0":"#, r#""- | 0,0":"#, "wrong", "no next move"),
        (
            BOARDS,
            r#""clues": []"#,
            r#""clues": [{"guess":"1","reply":"- | 0,0"}]"#,
            "malformed",
            "not yet hit",
        ),
        (FALSE_TILES, r#""false-tiles":1"#, r#""false-tiles":2"#, "wrong", "no next move"),
        (SEVERAL, r#""objective":"depth""#, r#""objective":"average""#, "wrong", "`objective`"),
    ] {
        let found = outcome(&sample.replace(old, new), &rules_of(JSON));
        assert!(found.starts_with(kind) && found.contains(says), "{new}: {found}");
    }
}

/// Earlier versions did not tell an apostrophe of a code from one that guards a formula.
#[test]
fn older_csv_is_read_whatever_its_symbols() {
    let rules = rules(2, "'=", |_| ());
    for rows in [
        "'=,1,'=\n'=',2,'= ='",
        r#""=""=""",1,"=""="""
"=""='""","=""2""","=""= ='""""#,
    ] {
        assert_eq!(outcome(&format!("secret,guesses,path\n{rows}"), &rules), "total 3");
    }
}

/// A sample, a text in it, what replaces that, and how the outcome starts and what else it says.
#[rustfmt::skip]
const CHANGES: &[(&str, &str, &str, &str, &str)] = &[
    (JSON, "\n", "\r\n", "total 13", ""),
    (JSON, r#", "replies": {}"#, "", "total 13", ""),
    (JSON, r#""clues": []"#, r#""note": "[[\"{", "clues": []"#, "total 13", ""),
    (JSON, r#""version": 1"#, r#""version": 6"#, "malformed", "format version 6"),
    (JSON, r#""0,2""#, r#""0, 1""#, "malformed", "duplicate reply `0,1` at line 9"),
    (JSON, r#""guess": "21""#, r#""guess": "21", "guess": "12""#, "malformed", "duplicate field"),
    (JSON, r#""guess": "21""#, r#""gues": "21""#, "malformed", "line 9"),
    (JSON, r#""0,2""#, r#""two""#, "malformed", "`two` is not a reply"),
    (JSON, r#""value":13"#, r#""value":"13""#, "malformed", "in the summary"),
    (JSON, r#""length":2"#, r#""length":0"#, "malformed", "in the file's rules"),
    (JSON, r#""length":2,"alphabet":"1-3""#, r#""length":15,"alphabet":"a-z""#, "malformed", "limit"),
    (JSON, r#""guess": "21""#, r#""guess": "22""#, "wrong: secret 21", "illegal guess"),
    (JSON, r#""guess": "31""#, r#""guess": "32""#, "wrong: secret 31", "missing"),
    (JSON, r#""guess": "21", "replies": {}"#, r#""secret": "21""#, "wrong: secret 21", "stops"),
    (JSON, r#""0,2": "#, r#""0,0": {"guess": "12"}, "0,2": "#, "wrong", "no secret reaches"),
    (JSON, r#""secrets":6"#, r#""secrets":7"#, "wrong", "`secrets` is 7"),
    (JSON, r#""total":13"#, r#""total":12"#, "wrong", "`total` is 12, but the tree gives 13"),
    (JSON, r#""worst":3"#, r#""worst":2"#, "wrong", "`worst`"),
    (JSON, "2.1666666666666665", "2.1", "wrong", "`average`"),
    (JSON, "[1,3,2]", "[1,2,3]", "wrong", "`histogram`"),
    (JSON, r#""first_guess":"12""#, r#""first_guess":"13""#, "wrong", "`first_guess`"),
    (JSON, r#""value":13"#, r#""value":12"#, "wrong", "`value`"),
    (JSON, r#""bound":13"#, r#""bound":12"#, "wrong", "`bound`"),
    (JSON, r#""worst_bound":3"#, r#""worst_bound":4"#, "wrong", "`worst_bound`"),
    (JSON, r#""bound":13"#, r#""bound":13,"max_guesses":2"#, "wrong", "`max_guesses`"),
    (JSON, r#""bound":13"#, r#""bound":13,"fixed_first":"21""#, "wrong", "`fixed_first`"),
    (JSON, r#""status":"optimal""#, r#""status":"infeasible""#, "wrong", "yet there is a tree"),
    (JSON, r#""bound":13"#, r#""bound":null"#, "wrong", "gives no `bound`"),
    (JSON, r#","worst_bound":3"#, "", "wrong", "gives no `worst_bound`"),
    (JSON, r#""worst_bound":3"#, r#""worst_bound":2"#, "wrong", "`worst_bound` is 2"),
    (JSON, r#""optimal","status":"optimal","objective":"worst""#, r#""entropy","status":"optimal""#, "wrong", "gives no `objective`"),
    (JSON, r#""worst","value":13,"bound":13,"worst_bound":3"#, r#""average","value":13,"bound":13,"worst_bound":2"#, "total 13", ""),
    (CSV, ",", ";", "total 13", ""),
    (CSV, ",", "\t", "total 13", ""),
    (CSV, " ", " -> ", "total 13", ""),
    (CSV, " ", ",", "total 13", ""),
    (CSV, "\n", "\r\n,,\r\n\r\n", "total 13", ""),
    (CSV, "12,1,12", "12.0,1.0,12.0", "total 13", ""),
    (CSV, ",2,", ", 2.0 ,", "total 13", ""),
    (CSV, "secret,guesses,path\n", "", "total 13", ""),
    (CSV, "secret,guesses,path", "My bot\n\n\"Secret\", Guesses ,PATH", "total 13", ""),
    (CSV, "21,2,12 21\n", "\n\n21,two,12 21\n", "malformed: line 6", "`two`"),
    (CSV, "21,2,12 21", "21,2", "malformed: line 4", "too few cells"),
    (CSV, "21,2,", "211,2,", "malformed: line 4", "[[(Length, Number(3))]]"),
    (CSV, "12 23 31", r#""['12', '23', '31']""#, "total 13", ""),
    (CSV, "13 32\n", "13 32\nTotal,13,\n", "total 13", ""),
    (CSV, "secret,guesses,path", "정답,횟수,경로", "total 13", ""),
    (CSV, "path", "guess1,guess2,guess3", "total 13", ""),
    (CSV, "12,1,12\n", "", "wrong: secret 12", "missing"),
    (CSV, "21,2,12 21", "21,1,21", "wrong: secret 21: line 4", "cannot know"),
    (CSV, "31,3,12 23 31", "31,2,12 31", "wrong: secret 31", "that of 23 on line 5"),
    (CSV, "21,2,12 21", "21,3,12 11 21", "wrong: secret 21", "illegal guess"),
    (CSV, "21,2,12 21", "21,1,12 21", "wrong: secret 21", "its path has 2"),
    (CSV, "21,2,12 21", "21,1,12", "wrong: secret 21", r#"(Goal, Text("identify"))"#),
    (CSV, "12,1,12", "12,2,12 12", "wrong: secret 12", "after the hit"),
    (CSV, "21,2,12 21", "13,2,12 13", "wrong: secret 13", "on line 3"),
    (PATHS, ",", " ", "total 13", ""),
    (PATHS, "12,23,31", "12,22,31", "wrong: secret 31: line 1", "illegal guess"),
    (PATHS, "12,21", "21", "wrong: secret 21: line 4", "on line 1"),
    (PATHS, "12,21", "12,0,2,21", "malformed: line 4", "found `0`"),
    (KNUTH, "13x", "AC", "malformed: line 1, column 19", "expected a guess"),
    (KNUTH, "6(", "A title\n6 \n (", "total 13", ""),
    (KNUTH, "13x", "1 3*", "total 13", ""),
    (KNUTH, "6(", "1296(", "malformed: line 1, column 1", r#"(Rules, Text("mastermind"))"#),
    (KNUTH, "2A", "2B", "malformed: line 1, column 9", "`B` is not defined"),
    (KNUTH, "0,1,0;", "0,1;", "malformed: line 2, column 10", "should have 3"),
    (KNUTH, "; 0; 1)", "; 0; 1", "malformed", "the end of the file"),
    (KNUTH, "(23: 0,1,0; 0; 1)", "(12: 0,2A,0; 0; 0)", "malformed", "nested too deeply"),
    (KNUTH, "0,1,0;", "1,0,0;", "wrong: line 2, column 10", "leaves 0 of the candidates, not 1"),
    (KNUTH, "13x", "14", "wrong: secret 13: line 1, column 19", "illegal guess"),
    (SELBY, "   ", "", "total 11", ""),
    (SELBY, "GG", "gg", "total 11", ""),
    (SELBY, "YB1", "BB1", "wrong: secret 31: line 5, column 4", "12 gets YB, not BB"),
    (SELBY, "31 GG2", "31 GG3", "malformed: line 5, column 11", "the number 2"),
    (SELBY, "YB1", "YB7", "malformed: line 5, column 4", "no step 7"),
    (SELBY, "   GG1\n", "", "wrong: secret 12", "missing"),
];

#[test]
fn a_change_is_harmless_or_is_named() {
    for (sample, old, new, start, part) in CHANGES {
        assert!(sample.contains(old), "{old}");
        let found = outcome(&sample.replace(old, new), &rules_of(sample));
        assert!(found.starts_with(start) && found.contains(part), "{old} -> {new}: {found}");
    }
}

#[test]
fn a_format_is_known_by_its_text_and_a_code_fence_changes_nothing() {
    for sample in [JSON, CSV, PATHS, KNUTH, SELBY] {
        assert_eq!(Saved::has_rules(sample), sample == JSON);
        assert_eq!(Saved::is_own_format(sample), [JSON, CSV].contains(&sample));
        let (fenced, rules) = (format!("```text\n{sample}```\n"), rules_of(sample));
        assert_eq!(outcome(&fenced, &rules), outcome(sample, &rules));
    }
}

#[test]
fn the_guess_rule_is_enforced() {
    let text = CSV.replace("21,2,12 21", "21,3,12 13 21");
    assert_eq!(outcome(&text, &rules_of(CSV)), "total 14");
    let strict = rules(2, "1-3", |spec| spec.guesses = "consistent".parse().ok());
    assert!(outcome(&text, &strict).contains("secret 21: after 12 (0,2), 13 is an illegal guess"));
}

#[test]
fn zeros_that_a_spreadsheet_dropped_are_put_back() {
    let text = "secret,guesses,path\n1,1,1\n10,2,01 10\n";
    assert_eq!(outcome(text, &rules(2, "01", |_| ())), "total 3");
    assert!(outcome("12,2,13 12\n", &rules(3, "0-3", |_| ())).contains("(Rules, Unknown)"));
}

#[test]
fn trees_survive_being_written_and_read() {
    for alphabet in ["0-3", "='+-", "\",\\;", "가나다@", "#|{(", "=\"';"] {
        for &feedback in Feedback::ALL {
            for &goal in Goal::ALL {
                let rules = rules(3, alphabet, |spec| {
                    (spec.feedback, spec.goal) = (Some(feedback), Some(goal));
                    spec.repeats = Some(Scope::All);
                });
                let tree = lowest_first(&rules, &rules.secrets().collect::<Vec<_>>());
                let saved = Saved::new(rules.clone(), Vec::new(), tree, None);
                let csv = written(|out| saved.write_csv(out, false));
                assert!(!csv.lines().any(|row| row.starts_with(['=', '+', '-', '@'])), "{csv}");
                let for_excel = written(|out| saved.write_csv(out, true));
                for text in [csv, for_excel, written(|out| saved.write_json(out))] {
                    assert_eq!(Saved::read(&text, &rules, &[], &()).unwrap(), saved, "{text}");
                }
            }
        }
    }
}

#[test]
fn nesting_is_read_up_to_the_limit_and_refused_beyond() {
    let rules = rules(1, "12", |_| ());
    let json = |depth: usize| {
        let (open, close) = (r#"{"guess":"1","replies":{"0,0":"#, "}}");
        let (open, close) = (open.repeat(depth - 1), close.repeat(depth - 1));
        format!(r#"{{"tree":{open}{{"guess":"2","replies":{{}}}}{close}}}"#)
    };
    let csv = |depth: usize| format!("1,1,1\n2,{depth},{}2", "1 ".repeat(depth - 1));
    let knuth = |depth: usize| {
        let (open, close) = ("1(1:0,".repeat(depth - 2), ";0)".repeat(depth - 2));
        format!("2(1:0,{open}1{close};1)")
    };
    for format in [json, csv, knuth] as [fn(usize) -> String; 3] {
        let limit = Tree::MAX_DEPTH;
        assert_eq!(outcome(&format(limit), &rules), format!("total {}", limit + 1));
        for depth in [limit + 1, 100_000] {
            assert!(outcome(&format(depth), &rules).contains("nested too deeply"));
        }
    }
}

/// Three words that differ in one letter, so that every tree has the total 6.
fn three_words() -> Rules {
    let secrets = Some(["batch", "match", "watch"].map(String::from).into());
    Rules::new(RuleSpec { secrets, feedback: Some(Feedback::Positional), ..RuleSpec::default() })
        .unwrap()
}

/// Another program's tree for the three words, how the outcome starts, and what else it says.
#[rustfmt::skip]
const OTHER_PROGRAMS: &[(&str, &str, &str)] = &[
    ("batch\nbatch,match\nbatch,match,watch", "total 6", ""),
    ("BATCH MATCH WATCH\nBATCH\nBATCH\tMATCH", "total 6", ""),
    ("first,second,third\nbatch,,\nbatch,match,\nbatch,match,watch", "total 6", ""),
    ("My tree from batch\n\nbatch # lucky\nbatch,match\nbatch,match,watch\nTotal: 6", "total 6", ""),
    ("path,guesses\nbatch,1\n\"batch,match\",2\n\"batch,match,watch\",3", "total 6", ""),
    ("batch (1)\nbatch -> match (2)\nbatch -> match -> watch (3)", "total 6", ""),
    (",0,1,2\n0,batch,,\n1,batch,match,\n2,batch,match,watch", "total 6", ""),
    ("batch: batch 1\nmatch: batch match 2\nwatch: batch match watch 3", "total 6", ""),
    ("batch,1\nbatch,match,2\nbatch,match,watch,4", "wrong: line 3", "the number of guesses"),
    ("batch\nbatch,match\nbatch,watch", "wrong: secret watch: line 3", "on line 2"),
    ("batch\nbatch,match,watch", "wrong: secret match", "missing"),
    ("batch\nbatch,match\nbatch,catch,watch", "wrong: secret watch: line 3", "illegal guess"),
    ("batch\nwatch,match\nmatch,batch,watch", "wrong: secret match: line 2", "cannot know"),
    ("secret,guesses,path\nbatch,1,batch\nmatch,2,watch match", "wrong: secret match: line 3", "cannot know"),
    ("batch\nmatch\nwatch", "malformed", "found no tree"),
    ("batch GGGGG\nbatch BGGGG match GGGGG", "malformed: line 1", "found `GGGGG`"),
    ("batch\nbatch,02222,match\nbatch,02222,match,02222,watch", "malformed: line 2", "`02222`"),
    ("secret,guesses,path\nbatch,1,batch(GGGGG)", "malformed: line 2", "expected a guess"),
    (r#"{"guess":"batch","map":{"02222":{"guess":"match"}}}"#, "malformed", "at the start, the next moves may be under the key `map`"),
    (r#"{"guess":"batch","replies":{"BGGGG":{"guess":"match","next":[{"w":7}]}}}"#, "malformed", "after batch (BGGGG), the next moves"),
    (r#"{"guess":"batch","replies":{"BGGGG":{"guess":"match","then":"watch"}}}"#, "malformed", "`then`"),
    (r#"{"guess":"batch","BGGGG":2}"#, "malformed", "`BGGGG`"),
    (r#"{"tree":{"secret":"watch","path":["batch","watch"]}}"#, "malformed", "`path`"),
    (r#"{"guess":"batch","replies":{"00022":{"guess":"match"}}}"#, "malformed", "expected 5 tiles"),
    (r#"{"guess":"batch","replies":{"GYYYY":{"guess":"match"}}}"#, "malformed", "such as `BGGGG`"),
    (r#"{"guess":"batch","replies":{"BGGGG":{"guess":"match!"}}}"#, "malformed", "found `match!`"),
    (r#"{"guess":"batch","replies":[["BGGGG",{"guess":"match"}]]}"#, "malformed", "a node is"),
    (r#"{"batch":{"BGGGG":"match"}}"#, "malformed", "a node is"),
    (r#"[["batch"],["batch","match"]]"#, "malformed", "a JSON array"),
    (r#"{"guess":"batch","left":3,"note":"x","replies":{"BGGGG":{"guess":"match","left":2}}}"#, "wrong: secret watch", "missing"),
    (r#"{"guess":"batch","left":["match"],"replies":{"GGGGG":{"guess":"batch"},"BGGGG":{"guess":"match","replies":{"BGGGG":{"guess":"watch","stats":{"n":1}}}}}}"#, "total 6", ""),
];

#[test]
fn another_programs_tree_is_wrong_only_if_it_was_understood() {
    for (text, start, part) in OTHER_PROGRAMS {
        let found = outcome(text, &three_words());
        assert!(found.starts_with(start) && found.contains(part), "{text}: {found}");
    }
}

#[test]
fn replies_in_another_order_are_not_read() {
    let (rules, bare) = (rules_of(JSON), &JSON[JSON.find(r#""tree""#).unwrap()..]);
    let swapped = bare.replace("\"0,1\"", "\"1,0 \"").replace("\"1,0\"", "\"0,1\"");
    let found = outcome(&format!("{{{}", swapped.replace("\"0,2\"", "\"2,0\"")), &rules);
    assert!(found.starts_with("malformed"), "{found}");
    let found = outcome("6(12: 0,2(23),1; 2(13),0; 1)", &rules);
    assert!(found.starts_with("malformed") && found.contains("most balls"), "{found}");
}

#[test]
fn paths_are_read_whatever_the_codes_look_like() {
    for (length, alphabet) in
        [(1, "0-4"), (1, "1-5"), (2, "0-3"), (3, "0-3"), (3, "1-4"), (2, "가나다")]
    {
        let rules = rules(length, alphabet, |spec| spec.repeats = Some(Scope::All));
        let tree = lowest_first(&rules, &Vec::from_iter(rules.secrets()));
        let path = |secret| {
            let game = tree.play(&rules, &[], &secret).unwrap();
            Vec::from_iter(game.iter().map(|clue| rules.spell(&clue.guess)))
        };
        let mut paths = Vec::from_iter(rules.secrets().map(path));
        for _ in 0..paths.len() {
            paths.rotate_left(1);
            for (mark, has_count) in [(",", false), (",", true), (" ", false), ("\t", true)] {
                let line = |path: &Vec<String>| match has_count {
                    true => format!("{}{mark}{}\n", path.join(mark), path.len()),
                    false => path.join(mark) + "\n",
                };
                let text = String::from_iter(paths.iter().map(line));
                let read = Saved::read(&text, &rules, &[], &()).map(|saved| saved.tree);
                assert_eq!(read.ok().as_ref(), Some(&tree), "{text}");
            }
            if paths.len() > 20 {
                break;
            }
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 3000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn damage_gives_a_message_or_a_tree_that_is_right(
        sample in prop::sample::select(vec![JSON, CSV, PATHS, KNUTH, SELBY]),
        edits in prop::collection::vec((0..1000usize, 0..4usize, "[0-3 \n,;:(){}\"'#=ABGx가]{0,3}"), 1..4),
    ) {
        let mut text: Vec<char> = sample.chars().collect();
        for (at, cut, new) in edits {
            let at = at % text.len();
            text.splice(at..text.len().min(at + cut), new.chars());
        }
        let found = outcome(&String::from_iter(text), &rules_of(sample));
        let total = found.strip_prefix("total ").map(|total| total.parse::<u64>().unwrap());
        // No tree of this game does better than one guess for one secret and two for the rest.
        prop_assert!(total.is_none_or(|total| total >= 11), "{found}");
    }
}
