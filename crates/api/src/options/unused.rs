//! The flags whose place a list, a table or a formula has taken.

use numball_core::{phrase, say};
use numball_formats::input::{Figure, Game, Settings};

use crate::error::Result;
use crate::session::Session;

/// Refuses a flag that asks for another game than a table's, and warns of one that has no effect, and
/// of a table's column that needs a flag.
pub fn check(flags: &Settings, game: &Game, session: &Session) -> Result<()> {
    let rules = &game.rules;
    let (spec, is_table) = (&flags.spec, rules.table().is_some());
    let counts_pegs = |formula: &String| formula.contains("strikes") || formula.contains("balls");
    let has_no_pegs = rules.spec().reply.as_ref().is_some_and(|formula| !counts_pegs(formula));
    let if_listed =
        rules.is_limited_to_list().then_some(phrase!("only the listed codes are in the game"));
    for (flag, is_given, no_effect) in [
        ("--length", spec.length.is_some(), None),
        ("--alphabet", spec.alphabet.is_some(), if_listed),
        ("--guess-alphabet", spec.guess_alphabet.is_some(), if_listed),
        ("--repeats", spec.repeats.is_some(), if_listed),
        ("--leading-zero", spec.leading_zero.is_some(), if_listed),
        (
            "--feedback",
            spec.feedback.is_some(),
            has_no_pegs.then_some(phrase!("the formula has no `strikes` or `balls`")),
        ),
    ] {
        let cause = say!(
            "{flag} has no meaning beside a table, which states the whole game; leave it out",
            flag
        );
        require!(!is_given || !is_table, cause);
        if let Some(reason) = no_effect.filter(|_| is_given) {
            session.warn(words!(say!("{flag} is ignored, since {reason}", flag, reason)));
        }
    }
    if is_table && flags.notation.is_some() {
        session.warn(words!("--notation is ignored, since the table spells its replies"));
    }
    for (head, figure) in &game.ignored_columns {
        let (flag, is_given) = match figure {
            Figure::Costs => ("--costs=FILE", rules.has_costs()),
            Figure::Weights => ("--weights=FILE", rules.spec().weights.is_some()),
        };
        if !is_given {
            let flag = session.spell(&words!(flag));
            session.warn(words!(
                "the table's column `{}` is ignored; to use it, give it as {}",
                head,
                flag
            ));
        }
    }
    Ok(())
}
