//! The flags whose place a list, a table or a formula has taken.

use numball_core::{RuleSpec, Rules, Scope};
use numball_formats::input::Settings;

use crate::error::Result;
use crate::session::Session;

/// Refuses a flag that the listed secrets contradict, and warns of one that has no effect.
pub fn check(flags: &Settings, rules: &Rules, session: &Session) -> Result<()> {
    let (spec, is_table) = (&flags.spec, rules.table().is_some());
    let is_list = !is_table && rules.spec().secrets.is_some();
    if is_list {
        check_list(spec, rules)?;
    }
    let has_no_codes = is_table || rules.is_limited_to_list();
    let codes = match is_table {
        true => "the table states the whole game",
        false => "the codes are those of --secrets and --guess-list",
    };
    let counts_pegs = |formula: &String| formula.contains("strikes") || formula.contains("balls");
    let (needs_no_pegs, replies) = match &rules.spec().reply {
        Some(formula) => (!counts_pegs(formula), "the formula has no `strikes` or `balls`"),
        None => (is_table, codes),
    };
    for (flag, is_unused, reason) in [
        ("--length", spec.length.is_some_and(|length| length != rules.length()), codes),
        ("--alphabet", has_no_codes && spec.alphabet.is_some(), codes),
        ("--repeats", has_no_codes && spec.repeats.is_some(), codes),
        ("--leading-zero", has_no_codes && spec.leading_zero.is_some(), codes),
        ("--guess-alphabet", has_no_codes && spec.guess_alphabet.is_some(), codes),
        ("--feedback", needs_no_pegs && spec.feedback.is_some(), replies),
        ("--notation", is_table && flags.notation.is_some(), codes),
    ] {
        if is_unused {
            session.warn(words!(format!("{flag} is ignored, since {reason}")));
        }
    }
    Ok(())
}

/// Nothing says whether the list or the flag is meant, if they differ.
fn check_list(flags: &RuleSpec, rules: &Rules) -> Result<()> {
    let limits = |scope: Option<Scope>| scope.is_some_and(|own| own != Scope::All);
    let symbols = flags.alphabet.clone().map(|alphabet| {
        Rules::new(RuleSpec { length: Some(1), alphabet: Some(alphabet), ..RuleSpec::default() })
    });
    let symbols = symbols.transpose()?;
    for secret in rules.secrets().map(|code| rules.spell(&code)) {
        let repeats = secret.char_indices().any(|(at, symbol)| secret[..at].contains(symbol));
        let is_outside =
            |all: &Rules| secret.chars().any(|own| all.secret(&own.to_string()).is_err());
        for (flag, is_broken) in [
            ("--length", flags.length.is_some_and(|length| length != rules.length())),
            ("--alphabet", symbols.as_ref().is_some_and(is_outside)),
            ("--repeats", limits(flags.repeats) && repeats),
            ("--leading-zero", limits(flags.leading_zero) && secret.starts_with('0')),
        ] {
            let remedy = "take such codes out of the list, or leave that setting out";
            require!(
                !is_broken,
                format!("{flag} rules out the listed secret `{{}}`; {remedy}"),
                secret
            );
        }
    }
    Ok(())
}
