//! The libraries' errors give typed causes, and leave the wording of remedies to the front end.

use std::fs;
use std::path::{Path, PathBuf};

use numball_core::remedy::{Setting, Value};
use numball_core::{Clue, Guesses, Objective, Preset, Reply, Rules};
use numball_solver::{Error, Question, QuestionError, Resources, Solver, Strategy, equilibrium};

fn files_under(path: PathBuf) -> Vec<PathBuf> {
    match fs::read_dir(&path) {
        Ok(entries) => entries.flat_map(|entry| files_under(entry.unwrap().path())).collect(),
        Err(_) => vec![path],
    }
}

/// It reads the sources, so that it covers the messages that no test provokes.
#[test]
fn no_message_of_a_library_names_a_flag() {
    let crates = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let files = ["core/src", "solver/src"].map(|folder| files_under(crates.join(folder))).concat();
    assert!(files.len() > 50);
    for file in files {
        let text = fs::read_to_string(&file).unwrap();
        for line in text.lines().filter(|line| !line.trim_start().starts_with("//")) {
            let is_flag = |rest: &str| rest.starts_with(|c: char| c.is_alphabetic() || c == '{');
            assert!(!line.split("--").skip(1).any(is_flag), "{}: {line}", file.display());
        }
    }
}

fn question(change: impl FnOnce(&mut Question)) -> Question {
    let mut question = Question::default();
    change(&mut question);
    question
}

fn changes(error: &Error) -> Vec<(Setting, Value)> {
    error.remedy().map(|remedy| remedy.choices.concat()).unwrap_or_default()
}

#[test]
fn every_bad_question_has_its_cause() {
    let (rules, resources) = (Rules::from(Preset::Baseball), Resources::default());
    let hit = Clue { guess: rules.guess("123").unwrap(), reply: Reply::Hit };
    let solver = Solver::new(&rules, &[hit], &resources).unwrap();
    let solve = |question| solver.solve(&question, &()).err();
    let race = |rival| question(|own| (own.objective, own.rival) = (Objective::Race, rival));
    let heuristic = question(|own| own.strategy = Strategy::First);
    let mut weighted = Preset::Baseball.spec();
    weighted.weights = Some(vec![("123".into(), 2)]);
    for (error, cause, setting) in [
        (
            solve(question(|own| own.objective = Objective::Within)),
            QuestionError::WithinNeedsLimit,
            Some(Setting::MaxGuesses),
        ),
        (solve(race(vec![0])), QuestionError::RaceNeedsRival, Some(Setting::Rival)),
        (solve(race(vec![u64::MAX])), QuestionError::SumTooLarge, None),
        (
            solve(question(|own| own.opening = vec![hit.guess])),
            QuestionError::FirstGuessAfterEnd,
            None,
        ),
        (solver.plan(&heuristic, 1, None, &()).err(), QuestionError::NotAProof, None),
        (
            Solver::rank_with_lies(&rules, &[], 1, &Question::default(), 1, &resources, &()).err(),
            QuestionError::LiesNeedHeuristic,
            None,
        ),
        (
            equilibrium(&Rules::new(weighted).unwrap(), &resources, &()).err(),
            QuestionError::WeightedEquilibrium,
            None,
        ),
    ] {
        let error = error.unwrap();
        assert!(matches!(error, Error::Question(own) if own == cause), "{error}");
        assert_eq!(changes(&error).first().map(|change| change.0), setting, "{cause}");
    }
}

#[test]
fn a_forbidden_guess_and_a_lack_of_memory_have_remedies() {
    let mut spec = Preset::Baseball.spec();
    spec.guesses = Some(Guesses::Consistent);
    let (rules, mut resources) = (Rules::new(spec).unwrap(), Resources::default());
    let clue = Clue { guess: rules.guess("123").unwrap(), reply: Reply::from_key("1,1").unwrap() };
    let solver = Solver::new(&rules, &[clue], &resources).unwrap();
    let forbidden = solver.split(&clue.guess, &()).unwrap_err();
    assert_eq!(changes(&forbidden), [(Setting::Guesses, Value::Text("any"))]);
    let foreign = Rules::from(Preset::Mastermind).guess("1111").unwrap();
    assert_eq!(solver.split(&foreign, &()).unwrap_err().remedy(), None);

    resources.memory = Some(1);
    let too_large = Solver::new(&rules, &[], &resources).err().unwrap();
    assert!(changes(&too_large).contains(&(Setting::Memory, Value::Larger)));
}

#[test]
fn a_need_that_is_just_over_the_limit_reads_as_more() {
    let (needed, allowed) = ((15 << 20) + 1, 15 << 20);
    let error = Error::TooLarge { guesses: 9, needed, allowed, is_table: false, threads: None };
    assert!(
        error.to_string().ends_with("needs about 15.1 MiB, but 15.0 MiB is allowed"),
        "{error}"
    );
}
