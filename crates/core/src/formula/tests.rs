//! Saved files hold formulas, so these rows pin their meaning for every later release.

use super::FormulaErrorKind as Kind;
use crate::{
    Clue, Feedback, FormulaError, NEVER, RuleSpec, Rules, RulesError, Scope, Tree, WorkError,
};

fn rules(alphabet: &str, feedback: Feedback, formula: &str) -> Result<Rules, RulesError> {
    Rules::new(RuleSpec {
        alphabet: Some(alphabet.into()),
        repeats: Some(Scope::All),
        feedback: Some(feedback),
        reply: Some(formula.into()),
        ..RuleSpec::default()
    })
}

fn reply(rules: &Rules, secret: &str, guess: &str) -> Result<String, Box<FormulaError>> {
    let (secret, guess) = (rules.secret(secret).unwrap(), rules.guess(guess).unwrap());
    rules.score(&secret, &guess).map(|reply| reply.to_string())
}

#[test]
fn formulas_keep_their_meaning() {
    for (formula, expected) in [
        ("[strikes, balls]", "1,1"),
        ("secret", "3,2,8"),
        ("[number(secret), sum(secret), guess.sum()]", "328,13,6"),
        ("[sign(-7), sign(0), abs(-7), min(2, 3), max(2, 3)]", "-1,0,7,2,3"),
        ("[7 / 2, -7 / 2, -7 % 3, 2 ** 3, 1 + 2 * 3, 6 & 3, 6 ^ 3, 1 << 3]", "3,-3,-1,8,7,2,5,8"),
        (
            "[strikes > 0 && balls > 1, !(strikes == 1) || true, secret == guess]",
            "false,true,false",
        ),
        (r#"if secret[0] > guess[0] { "higher" } else { "lower" }"#, "higher"),
        (r#"switch strikes { 0 => "cold", 1 => "warm", _ => "hot" }"#, "warm"),
        (r#"["S" + strikes, 'x', `${balls}B`]"#, "S1,x,1B"),
        (
            "[secret[-1], secret.len(), 2 in guess, secret.contains(9), guess.index_of(3)]",
            "8,3,true,false,2",
        ),
        ("[secret.pop(), guess.extract(1).len(), strikes.is_odd]", "8,2,true"),
        (
            r#"[1 <= 1, 1 >= 2, 1 != 2, "a" < "b", 'a' == "a", true != false, secret != [3, 2, 8]]"#,
            "true,false,true,true,true,true,false",
        ),
        (r#"[-7 / 2 < 0, "S" + strikes, 2 ** 3 - 6 % 4, -balls]"#, "true,S1,6,-1"),
        (r#"" a, b ""#, "a, b"),
    ] {
        let rules = rules("1-9", Feedback::Multiset, formula).unwrap();
        // A second time, as a formula must not keep what it did to its variables.
        for _ in 0..2 {
            assert_eq!(reply(&rules, "328", "123").unwrap(), expected, "{formula}");
        }
        assert_eq!(reply(&rules, "328", "328").unwrap(), "hit");
    }
}

#[test]
fn symbols_and_feedback_rules_keep_their_numbers() {
    let numbers = "[secret[0], number(secret)]";
    for (alphabet, feedback, formula, secret, guess, expected) in [
        ("975", Feedback::Multiset, numbers, "759", "999", "7,759"),
        ("RGB", Feedback::Multiset, numbers, "BRG", "RRR", "2,201"),
        ("0-9a-f", Feedback::Multiset, numbers, "a0f", "000", "10,2575"),
        ("1-9a", Feedback::Multiset, numbers, "21a", "111", "1,109"),
        ("1-3", Feedback::PerGuess, "[strikes, balls]", "123", "111", "1,2"),
        ("1-3", Feedback::ExactOnly, "[strikes, balls]", "123", "132", "1,0"),
        ("1-3", Feedback::SharedOnly, "[strikes, balls]", "123", "132", "0,3"),
        ("1-3", Feedback::Positional, "[strikes, balls]", "123", "133", "2,0"),
    ] {
        let rules = rules(alphabet, feedback, formula).unwrap();
        assert_eq!(reply(&rules, secret, guess).unwrap(), expected, "{alphabet} {feedback}");
    }
}

#[test]
fn a_mistake_names_its_kind_and_its_place() {
    let deep = format!("{}1{}", "(".repeat(200), ")".repeat(200));
    let long = format!("1{}", "+1".repeat(3000));
    for (formula, kind, said) in [
        ("strikes + bals", Kind::Syntax, "character 11 (`bals`): `bals` is unknown"),
        ("[strikes, ", Kind::Syntax, "at its end"),
        ("let x = 1; x", Kind::Syntax, "character 1"),
        ("while true {}", Kind::Syntax, "character 1"),
        (r#"eval("1")"#, Kind::Syntax, "character 1"),
        ("sleep(9)", Kind::Evaluation, "character 1"),
        (
            "1 + 9 / (secret[2] - 8)",
            Kind::Evaluation,
            "7 (`/ (secret[2] - 8)`) for the secret 328 and the guess 123",
        ),
        ("1 +\n secret[3]", Kind::Evaluation, "character 13"),
        ("[secret, guess]", Kind::Value, "a reply is a whole number"),
        ("if strikes > 9 { 1 }", Kind::Value, "needs an `else`"),
        (r#""""#, Kind::Value, "empty"),
        (r#"["a,b", "c"]"#, Kind::Value, r#""a,b" has a comma"#),
        ("[1, ',']", Kind::Value, "has a comma"),
        (r#"if secret[0] == 3 { "x " } else { " x" }"#, Kind::Value, "only by outer spaces"),
        (r#"secret[0] != "1""#, Kind::Evaluation, "a number with a string; symbols are numbers"),
        ("secret[0] != '1'", Kind::Evaluation, "a number with a character; symbols are numbers"),
        (r#""1" in secret"#, Kind::Evaluation, "a number with a string; symbols are numbers"),
        ("secret.index_of('1')", Kind::Evaluation, "a number with a character"),
        (r#"secret == ["1", "2", "3"]"#, Kind::Evaluation, "a number with a string"),
        ("secret != 123", Kind::Evaluation, "an array with a number; `number(secret)`"),
        ("secret > 25", Kind::Evaluation, "character 8 (`> 25`)"),
        ("1 < secret[1] < 5", Kind::Evaluation, "a truth value with a number; for `a < b < c`"),
        ("secret > guess", Kind::Evaluation, "`number(secret) > number(guess)`"),
        ("strikes, balls", Kind::Syntax, "square brackets"),
        ("(strikes, balls)", Kind::Syntax, "square brackets"),
        ("strikes = 1", Kind::Syntax, "are written `==`"),
        ("if strikes > 0 and balls > 0 { 1 } else { 2 }", Kind::Syntax, "`&&`"),
        ("true or false", Kind::Syntax, "`||`"),
        ("not true", Kind::Syntax, "`!`"),
        ("strikes > 1 ? 1 : 2", Kind::Syntax, "`if a { b } else { c }`"),
        ("'hot'", Kind::Syntax, "double quotes"),
        ("strikes / 2.0", Kind::Syntax, "only whole numbers"),
        (r#"" hit""#, Kind::Value, "another word"),
        (r#""Hit""#, Kind::Value, "another word"),
        ("secret.pad(999999999999, 0)", Kind::Limit, "limit"),
        (&deep, Kind::Limit, "limit"),
        (&long, Kind::Limit, "limit"),
    ] {
        let error = match rules("1-9", Feedback::Multiset, formula) {
            Err(RulesError::Formula(error)) => error,
            rules => reply(&rules.unwrap(), "328", "123").unwrap_err(),
        };
        assert!(error.kind == kind && error.to_string().contains(said), "{formula}: {error:?}");
    }
}

#[test]
fn a_failure_ends_the_work_that_meets_it() {
    let rules = rules("1-9", Feedback::Multiset, "9 / (secret[2] - 8)").unwrap();
    let guess = rules.guess("123").unwrap();
    let clues = [Clue { guess, reply: rules.reply_from_key(&guess, "9").unwrap() }];
    for error in [
        rules.candidates(&clues, 0, NEVER).err(),
        rules.count(&clues, 0, NEVER).err(),
        rules.diagnose(&clues, NEVER).err(),
        rules.possible_replies(&guess, NEVER).err(),
        Tree::Known(guess).replay(&rules, &clues, 0, NEVER).err(),
        rules.each_candidate(&clues, 0, NEVER).last().unwrap().err(),
    ] {
        let Some(WorkError::Formula(error)) = error else { panic!("{error:?}") };
        assert_eq!(error.secret.as_deref(), Some("118"));
    }
}

#[test]
fn a_condition_narrows_the_secrets_alone() {
    let narrowed = |condition: &str| {
        Rules::new(RuleSpec { condition: Some(condition.into()), ..RuleSpec::default() })
    };
    let rules = narrowed("sum(secret) == 15").unwrap();
    assert_eq!((rules.secret_count(), rules.guess_count()), (48, 504));
    assert_eq!(Rules::new(rules.spec().clone()).unwrap().secret_count(), 48);
    for (condition, said) in [
        ("false", "no secrets"),
        ("sum(secret)", "for the secret 123: it gives 6, and not true or false"),
        ("guess[0] == 1", "`guess` is unknown; this formula may use: secret"),
    ] {
        assert!(narrowed(condition).unwrap_err().to_string().contains(said), "{condition}");
    }
}

#[test]
fn new_weights_give_the_rules_that_their_settings_would() {
    let spec = RuleSpec { condition: Some("sum(secret) == 6".into()), ..RuleSpec::default() };
    let (plain, weights) = (Rules::new(spec.clone()).unwrap(), vec![("321".to_owned(), 5)]);
    let weighted = plain.clone().with_weights(&weights).unwrap();
    assert_eq!(weighted.weight(&plain.secret("321").unwrap()), 5);
    assert_eq!(weighted, Rules::new(RuleSpec { weights: Some(weights), ..spec }).unwrap());
    assert_eq!(weighted.with_weights(&[]).unwrap(), plain);
    assert!(plain.with_weights(&[("456".into(), 2)]).is_err());
}
