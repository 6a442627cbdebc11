//! What each format of a result must say, whichever front end asks for it.

use numball_core::{NEVER, ReplyTable, RuleSpec, Rules, TableError, Ties};
use numball_formats::input::Notation;
use numball_formats::saved::Saved;
use numball_report::{
    DuelReport, EquilibriumReport, Format, RankingReport, Report, Save, Subject, TreeReport,
    VerifiedTree, plain,
};
use numball_solver::{Question, Resources, Solver, Strategy};

const NOTATION: Notation = Notation::Numbers;

/// The formats of a tree that are for a person.
const WORDED: [Format; 5] =
    [Format::Text, Format::Markdown, Format::Html, Format::Svg, Format::Dot];

fn game(state: impl FnOnce(&mut RuleSpec)) -> Rules {
    let mut spec = RuleSpec::default();
    state(&mut spec);
    Rules::new(spec).unwrap()
}

fn small_game() -> Rules {
    game(|spec| (spec.length, spec.alphabet) = (Some(2), Some("1-3".into())))
}

fn solved(rules: Rules, strategy: Strategy) -> Saved {
    let solver = Solver::new(&rules, &[], &Resources::default()).unwrap();
    let solution = solver.solve(&Question { strategy, ..Question::default() }, &()).unwrap();
    Saved::new(rules.clone(), Vec::new(), solution.tree.unwrap(), Some(solution.summary))
}

fn written(result: &impl Save, format: Format) -> String {
    let mut bytes = Vec::new();
    result.write(format, &mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
}

#[test]
fn a_mix_from_a_file_says_that_its_proof_is_not_checked() {
    fn has_badge(report: &impl Save, label: &str) -> bool {
        written(report, Format::Html).contains(&format!(">{label}</span>"))
    }
    let (rules, resources, unchecked) = (small_game(), Resources::default(), "proof not checked");

    let (mix, payoffs) = numball_solver::equilibrium(&rules, &resources, &()).unwrap();
    assert!(has_badge(&EquilibriumReport::new(&mix, &payoffs, NOTATION), "proved"));
    assert!(has_badge(&EquilibriumReport::verified(&mix, &payoffs, NOTATION), unchecked));

    let found = numball_solver::duel(&rules, Ties::Split, &resources, &()).unwrap();
    assert!(has_badge(&DuelReport::new(&found, NOTATION), "proved"));
    assert!(has_badge(&DuelReport::verified(&found.duel, &found.replay, NOTATION), unchecked));
}

#[test]
fn no_format_passes_the_claim_of_a_file_off_as_a_proof() {
    let saved = solved(small_game(), Strategy::Optimal);
    let verified = VerifiedTree::new(saved, NOTATION, NEVER).unwrap();
    assert!(!verified.text(&plain).contains("optimal"));
    for format in WORDED {
        let shown = written(&verified.tree(), format);
        assert!(shown.contains("Its file calls it") || shown.contains("Its file says"), "{shown}");
        assert!(!shown.contains("optimal: it is proved") && !shown.contains("It is proved"));
    }
}

#[test]
fn every_format_says_when_only_listed_codes_may_be_guessed() {
    let list = |codes: &[&str]| Some(codes.iter().map(|&code| code.to_owned()).collect());
    for (guesses, is_limited) in [(None, true), (list(&["ab", "ba", "aa"]), false)] {
        let rules = game(|spec| (spec.secrets, spec.guess_list) = (list(&["ab", "ba"]), guesses));
        let saved = solved(rules, Strategy::Optimal);
        for format in WORDED {
            let shown = written(&TreeReport::new(&saved, NOTATION), format).to_lowercase();
            let says = |noun| shown.contains(&format!("only listed {noun} may be guessed"));
            assert_eq!(says("codes") || says("words"), is_limited, "{shown}");
        }
    }
}

#[test]
fn a_list_within_a_game_is_named_with_its_guesses() {
    let secrets = Some(vec!["12".into(), "23".into()]);
    let rules = game(|spec| (spec.alphabet, spec.secrets) = (Some("1-3".into()), secrets));
    let described = Subject::new(&rules, &[], NOTATION).describe();
    assert_eq!(described, "Game:     a list of 2 secrets, 6 guesses");
}

#[test]
fn the_widest_tree_is_written_whole() {
    const SECRETS: usize = 65_535;
    let names = (0..SECRETS).map(|index| format!("s{index}")).collect();
    let reply = |row, _| Ok::<_, TableError>(format!("r{row}"));
    let table = ReplyTable::try_new(names, vec!["look".into()], reply).unwrap();
    let rules = game(|spec| spec.table = Some(table));
    let solver = Solver::new(&rules, &[], &Resources::default()).unwrap();
    let question = Question { strategy: Strategy::First, ..Question::default() };
    let ranking = solver.rank(&question, 1, &()).unwrap();
    let ranking = RankingReport::new(Subject::new(&rules, &[], NOTATION), &question, &ranking);
    assert!(ranking.text(&plain).contains("r65534"));

    let saved = solved(rules.clone(), Strategy::First);
    assert!(written(&TreeReport::new(&saved, NOTATION), Format::Html).contains("s65534"));
}
