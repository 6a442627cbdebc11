//! Saved files hold formulas, so these rows pin their meaning for every later release.

use crate::{
    Clue, Feedback, FormulaError, NEVER, RuleSpec, Rules, RulesError, Scope, Tree, WorkError,
};

fn spec(alphabet: &str, feedback: Feedback, formula: &str) -> RuleSpec {
    RuleSpec {
        alphabet: Some(alphabet.into()),
        repeats: Some(Scope::All),
        feedback: Some(feedback),
        reply: Some(formula.into()),
        ..RuleSpec::default()
    }
}

fn rules(alphabet: &str, feedback: Feedback, formula: &str) -> Result<Rules, RulesError> {
    Rules::new(spec(alphabet, feedback, formula))
}

fn stored(mut spec: RuleSpec) -> Rules {
    spec.read_as_stored();
    Rules::new(spec).unwrap()
}

/// The mistake that shows in the settings, or else for the secret 328 and the guess 123.
fn mistake(spec: RuleSpec) -> Box<FormulaError> {
    let formula = spec.reply.clone().unwrap();
    match Rules::new(spec) {
        Err(RulesError::Formula(error)) => error,
        rules => reply(&rules.unwrap(), "328", "123").expect_err(&formula),
    }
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
        (
            "[2 ** 3 ** 2, (-2) ** 2, -(2 ** 2), 2 ** -(-2), 1 | (2 ^ 3), 1 ^ 2 | 4 & 6]",
            "512,4,-4,4,1,7",
        ),
        (
            "[1 << (strikes + 1), 1 << 62, -1 << 63, -8 >> 1, 0x1F, 0b11, 1_000, 0]",
            "4,4611686018427387904,-9223372036854775808,-4,31,3,1000,0",
        ),
        (
            "[(guess[0] - secret[0]) / 2, -secret[2] % -3, (strikes < 2) == (balls < 2)]",
            "-1,-2,true",
        ),
        (r#"["http://a", "/*", "\"//", '"'] /* 1 | 2 ^ 3 // */"#, r#"http://a,/*,"//,""#),
        ("switch secret { [1, 2, 3] | [3, 2, 8] if balls > 0 => 1, _ => 2, }", "1"),
        ("switch sum(secret) { -1..10 => 1, 10..=13 => 2, _ => 3 }", "2"),
        (
            "if 9 !in guess && !(2 in secret) { 1 } else if secret in [[3, 2, 8]] { 2 } else { 3 }",
            "2",
        ),
    ] {
        let stored = stored(spec("1-9", Feedback::Multiset, formula));
        assert_eq!(reply(&stored, "328", "123").unwrap(), expected, "{formula}");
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
        ("a1-9", Feedback::Multiset, numbers, "21a", "111", "2,210"),
        ("1-9a", Feedback::Multiset, "number(secret) > number(guess)", "21a", "219", "true"),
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
fn a_mistake_names_its_cause_and_its_place() {
    let deep = format!("{}1{}", "(".repeat(64), ")".repeat(64));
    let long = format!("1{}", "+1".repeat(3000));
    for (formula, said) in [
        ("strikes + bals", "character 11 (`bals`): `bals` is unknown"),
        ("[strikes, ", "at its end"),
        ("let x = 1; x", "character 1"),
        ("while true {}", "character 1"),
        (r#"eval("1")"#, "character 1"),
        ("sleep(9)", "character 1"),
        ("1 + 9 / (secret[2] - 8)", "7 (`/ (secret[2] - 8)`) for the secret 328 and the guess 123"),
        ("1 +\n secret[3]", "character 13"),
        ("[secret, guess]", "a reply is a whole number"),
        ("if strikes > 9 { 1 }", "needs an `else`"),
        (r#""""#, "empty"),
        (r#"["a,b", "c"]"#, r#""a,b" has a comma"#),
        ("[1, ',']", "has a comma"),
        (r#"if secret[0] == 3 { "x " } else { " x" }"#, "only by outer spaces"),
        (r#"secret[0] != "1""#, "a number with a string; symbols are numbers"),
        ("secret[0] != '1'", "a number with a character; symbols are numbers"),
        (r#""1" in secret"#, "a number with a string; symbols are numbers"),
        ("secret.index_of('1')", "a number with a character"),
        (r#"secret == ["1", "2", "3"]"#, "a number with a string"),
        ("secret != 123", "an array with a number; `number(secret)`"),
        ("secret > 25", "character 8 (`> 25`)"),
        ("(1 < secret[1]) == 1", "a truth value with a number"),
        ("(strikes // 2) + 1", "write `/`"),
        ("strikes # why", "between `/*` and `*/`"),
        ("secret > guess", "`number(secret) > number(guess)`"),
        ("strikes, balls", "square brackets"),
        ("(strikes, balls)", "square brackets"),
        ("strikes = 1", "are written `==`"),
        ("if strikes > 0 and balls > 0 { 1 } else { 2 }", "`&&`"),
        ("true or false", "`||`"),
        ("not true", "`!`"),
        ("strikes > 1 ? 1 : 2", "`if a { b } else { c }`"),
        ("'hot'", "double quotes"),
        ("strikes / 2.0", "only whole numbers"),
        (r#"" hit""#, "another word"),
        (r#""Hit""#, "another word"),
        ("secret.pad(999999999999, 0)", "limit"),
        (&deep, "a parenthesis takes 2"),
        (&long, "operators in a row"),
    ] {
        let error = mistake(spec("1-9", Feedback::Multiset, formula));
        assert!(error.to_string().contains(said), "{formula}: {error:?}");
    }
}

#[test]
fn an_unclear_formula_is_refused_unless_it_is_stored() {
    for (formula, advice, when_stored) in [
        ("30 // 2", "character 4 (`// 2`): `//` would start a comment; write `/`", "30"),
        ("`${30 // 2\n}`", "write `/`", "30"),
        ("/* a /* b */ + 1 /* */ */ 2", "end this comment", "2"),
        ("-(1 - 3) ** 2", "write `(-(1 - 3)) ** 2` or `-((1 - 3) ** 2)`", "4"),
        ("2 * -2 ** 2", "write `(-2) ** 2` or `-(2 ** 2)`", "8"),
        ("1 << strikes + 1", "write `(1 << strikes) + 1` or `1 << (strikes + 1)`", "3"),
        ("2 * 4 >> 1", "write `(2 * 4) >> 1` or `2 * (4 >> 1)`", "4"),
        ("2 ** 1 << 2", "`(2 ** 1) << 2`", "16"),
        ("1 | 2 ^ 3", "write `(1 | 2) ^ 3` or `1 | (2 ^ 3)`", "0"),
        ("true || true ^ true", "`true || (true ^ true)`", "false"),
        ("false && true | true", "`false && (true | true)`", "true"),
        ("true & strikes == 1", "Python groups", "true"),
        ("3 ^ 2 + 1", "a power is `**`", "0"),
        ("strikes == 1 == true", "write `strikes == 1 && 1 == true`", "true"),
        ("2 in secret == true", "Python chains", "true"),
        ("012", "write `12`", "12"),
        ("0xFFFFFFFFFFFFFFFF", "64 bits", "-1"),
        (r#""a""b""#, "no such form", "a\"b"),
        ("#{a: 1}.a", "no such form", "1"),
        ("number(secret)[0]", "one of its bits", "false"),
        ("1 << 64", "by 0 to 63 places", "0"),
        ("4 << -1", "by 0 to 63 places", "2"),
        ("4 >> -1", "by 0 to 63 places", "8"),
        ("3 << 62", "3 << 62 does not fit", "-4611686018427387904"),
        ("(guess[2] - secret[2]) % 10", "`(a - b + 10) % 10`", "-5"),
        ("[-7 % 3, (guess[2] - secret[2] - 2) % 3]", "character 37", "-1,-1"),
        ("secret == [328]", "arrays of 3 and 1 values", "false"),
        ("secret != [328]", "arrays of 3 and 1 values", "true"),
        ("secret in [[123], [328]]", "`number(secret) == 328`", "false"),
        (
            r#"switch secret[0] { "3" => 1, _ => 2 }"#,
            "never match, as it compares a number with a string",
            "2",
        ),
        ("switch secret[0] { 1 | '3' => 1, _ => 2 }", "character 24", "2"),
        ("switch secret { 328 => 1, _ => 2 }", "an array with a number", "2"),
        ("switch secret { [328] => 1, _ => 2 }", "arrays of 3 and 1", "2"),
        ("switch strikes > 0 { 1 => 1, _ => 2 }", "a truth value with a number", "2"),
    ] {
        let spec = spec("1-9", Feedback::Multiset, formula);
        assert_eq!(reply(&stored(spec.clone()), "328", "123").unwrap(), when_stored, "{formula}");
        let error = mistake(spec).to_string();
        assert!(error.contains(advice), "{formula}: {error}");
    }
}

#[test]
fn a_formula_is_refused_if_the_alphabet_renumbers_what_it_reads() {
    for (alphabet, of_guesses, formula, advice, when_stored) in [
        ("1-9", "1-9*", "sum(secret)", "take `1` for 0 and not 1", "10"),
        ("0-9", "*0-9", "secret[0]", "take `0` for 1 and not 0", "4"),
        ("0-9", "0-9*", "number(secret)", "base 11", "393"),
        ("1-9a", "1-9a", "secret[0] == 3", "take `1` for 0 and not 1", "false"),
    ] {
        let guess_alphabet = Some(of_guesses.into());
        let spec = RuleSpec { guess_alphabet, ..spec(alphabet, Feedback::Multiset, formula) };
        assert_eq!(reply(&stored(spec.clone()), "328", "123").unwrap(), when_stored, "{formula}");
        let error = mistake(spec).to_string();
        assert!(error.contains(advice), "{formula}: {error}");
    }
}

/// Whatever is accepted has the value that C gives it.
#[test]
fn no_two_operators_group_otherwise_than_in_c() {
    type Operator = (&'static str, u8, fn(i64, i64) -> i64);
    let all: [Operator; 10] = [
        ("|", 1, |a, b| a | b),
        ("^", 2, |a, b| a ^ b),
        ("&", 3, |a, b| a & b),
        ("<<", 4, |a, b| a << b),
        (">>", 4, |a, b| a >> b),
        ("+", 5, |a, b| a + b),
        ("-", 5, |a, b| a - b),
        ("*", 6, |a, b| a * b),
        ("/", 6, |a, b| a / b),
        ("%", 6, |a, b| a % b),
    ];
    let mut accepted = 0;
    for ((left, tight, f), (right, other, g)) in all.iter().flat_map(|a| all.map(|b| (*a, b))) {
        let formula = format!("109 {left} 7 {right} 2");
        let Ok(rules) = rules("1-9", Feedback::Multiset, &formula) else { continue };
        let due = if tight >= other { g(f(109, 7), 2) } else { f(109, g(7, 2)) };
        assert_eq!(reply(&rules, "328", "123").unwrap(), due.to_string(), "{formula}");
        accepted += 1;
    }
    // A shift beside arithmetic makes 20 pairs, `^` beside `+ - * /` 8, and `|` before `^` one.
    assert_eq!(accepted, 100 - 20 - 8 - 1);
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
