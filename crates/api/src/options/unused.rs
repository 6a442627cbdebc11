//! The flags whose place a list, a table or a formula has taken.

use numball_core::Rules;
use numball_formats::input::Settings;

use crate::session::Session;

/// Warns of each flag that has no effect.
pub fn warn(flags: &Settings, rules: &Rules, session: &Session) {
    let (spec, is_table) = (&flags.spec, rules.table().is_some());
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
        ("--length", is_table && spec.length.is_some(), codes),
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
}
