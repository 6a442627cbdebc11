//! Errors give their cause as a type, and offer the settings that avoid them.

use numball_core::remedy::{Remedy, Setting, Value};
use numball_core::{CodeErrorKind, Preset, RuleSpec, Rules, Scope};
use numball_formats::input::{InputError, Log, Settings};

/// Applies one change of a remedy.
fn changed(mut settings: Settings, change: (Setting, Value)) -> Settings {
    let spec = &mut settings.spec;
    match change {
        (Setting::Rules, Value::Text(word)) => settings.preset = word.parse().ok(),
        (Setting::Notation, Value::Text(word)) => settings.notation = word.parse().ok(),
        (Setting::Length, Value::Number(length)) => spec.length = Some(length),
        (Setting::Alphabet, Value::Text(text)) => spec.alphabet = Some(text.into()),
        (Setting::Repeats, Value::Text(word)) => spec.repeats = word.parse().ok(),
        (Setting::LeadingZero, Value::Text(word)) => spec.leading_zero = word.parse().ok(),
        (Setting::Feedback, Value::Text(word)) => spec.feedback = word.parse().ok(),
        change => panic!("no row expects {change:?}"),
    }
    settings
}

fn read(text: &str, settings: &Settings) -> Result<Log, InputError> {
    Log::read(text, &settings.load(&()).unwrap())
}

#[test]
fn each_choice_of_a_remedy_makes_a_log_readable() {
    let text = |setting, word| vec![(setting, Value::Text(word))];
    let no_leading_zero =
        [text(Setting::Alphabet, "0-9"), text(Setting::LeadingZero, "none")].concat();
    for (start, log) in [
        (vec![], "1234 1 1"),
        (vec![], "012 1 1"),
        (vec![], "guess,strikes,balls\n112,1,1"),
        (vec![], "123 GYB"),
        (vec![], "123 2"),
        (vec![], "123 ---"),
        (no_leading_zero, "012 1 1"),
        (text(Setting::Rules, "bulls-and-cows"), "1234 2B"),
        (text(Setting::Repeats, "all"), "112 1 3"),
        (text(Setting::Feedback, "shared-only"), "123 1S 1B"),
    ] {
        let settings = start.into_iter().fold(Settings::default(), changed);
        let error = read(log, &settings).unwrap_err();
        let Remedy { choices, .. } = error.remedy().unwrap_or_else(|| panic!("{error}"));
        assert!(!choices.is_empty());
        for choice in choices {
            let mended = choice.iter().cloned().fold(settings.clone(), changed);
            assert!(read(log, &mended).is_ok(), "{log} under {choice:?}");
        }
    }
}

#[test]
fn a_bad_code_names_the_rule_that_it_breaks() {
    let mut spec = Preset::BaseballZero.spec();
    (spec.guess_alphabet, spec.leading_zero) = (Some("0-9a".into()), Some(Scope::None));
    let rules = Rules::new(spec).unwrap();
    for (text, kind) in [
        ("12", CodeErrorKind::Length(2)),
        ("12x", CodeErrorKind::UnknownSymbol('x')),
        ("12a", CodeErrorKind::GuessOnlySymbol('a')),
        ("121", CodeErrorKind::Repeats('1')),
        ("012", CodeErrorKind::LeadingZero),
    ] {
        assert_eq!(rules.secret(text).unwrap_err().kind(), kind);
    }
    let spec = RuleSpec { secrets: Some(vec!["123".into()]), ..RuleSpec::default() };
    let error = Rules::new(spec).unwrap().guess("321").unwrap_err();
    assert_eq!(error.kind(), CodeErrorKind::NotListed);
    assert_eq!(error.remedy().unwrap().choices, [[(Setting::GuessList, Value::Unknown)]]);
}
