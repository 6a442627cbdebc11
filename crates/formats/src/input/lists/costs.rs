//! The costs of a game's guesses. They are taken as they stand, and never scaled or rounded.

use std::collections::BTreeMap;

use num_traits::ToPrimitive;
use numball_core::{Cause, Code, Rules, phrase, say};

use super::numbers::{Style, is_number};
use super::pairs::{Kind, OTHERS};
use super::records::Record;
use crate::input::InputError;
use crate::input::error::excerpt;
use crate::input::given::Content;

/// The most guesses that are each given the cost of the others.
const MAX_FILLED: u128 = 1_000_000;

pub(in crate::input) fn costs(
    content: Content<Vec<(String, String)>>,
    rules: &Rules,
    warnings: &mut Vec<InputError>,
) -> Result<Vec<(String, u64)>, InputError> {
    let (file, [code, column]) = Kind::Costs.read(content, rules)?;
    let style = if file.is_exact { Style::POINT } else { Style::of(file.column(column), false) };
    let last = if file.heads.is_empty() { file.width().max(2) } else { file.heads.len() };
    // The key `None` is for all others.
    let mut listed = BTreeMap::<Option<Code>, (u64, &Record)>::new();
    for row in &file.rows {
        let guess = guess(row.cell(code), rules).map_err(|cause| row.fault(cause))?;
        if column + 1 == last && is_number(row.cell(last)) {
            let cause = phrase!("expected one number after the code, with no separator in it");
            return Err(row.fault(cause));
        }
        let cost = cost(row.cell(column), &style).map_err(|cause| row.fault(cause))?;
        let (earlier, first) = *listed.entry(guess).or_insert((cost, row));
        if earlier != cost {
            let (text, place) = (excerpt(row.cell(code)), first.place);
            return Err(row.fault(say!(
                "`{text}` already costs {earlier}, by {place}",
                text,
                earlier,
                place
            )));
        }
    }
    let others = listed.remove(&None);
    let unlisted = rules.guess_count().saturating_sub(listed.len() as u128);
    if others.is_none() && unlisted > 0 {
        warnings.push(InputError::new(say!(
            "a guess that is left out costs 1 ({unlisted} of them); an entry such as `{others} 1` \
             says what each costs",
            unlisted,
            others = OTHERS
        )));
    }
    if let Some((others, row)) = others.filter(|own| own.0 != 1) {
        if rules.guess_count() > MAX_FILLED {
            return Err(row.fault(say!(
                "in a game of more than {limit} guesses, those that are left out can only cost 1",
                limit = MAX_FILLED
            )));
        }
        rules.guesses().for_each(|guess| _ = listed.entry(Some(guess)).or_insert((others, row)));
    }
    Ok(listed.into_iter().filter_map(|(guess, own)| Some((rules.spell(&guess?), own.0))).collect())
}

/// The guess in a cell, or none if it stands for the others. Any other name is refused, since the
/// guess that was meant would silently cost 1.
fn guess(cell: &str, rules: &Rules) -> Result<Option<Code>, Cause> {
    let guess = (!Kind::Costs.is_others(cell, rules)).then(|| Kind::Costs.code(cell, rules));
    guess.transpose().map_err(|error| Cause::prefixed(phrase!("the guess"), error))
}

fn cost(cell: &str, style: &Style) -> Result<u64, String> {
    let number = style.read(cell).ok().filter(|_| !cell.ends_with('%'));
    let is_fraction = number.as_ref().is_some_and(|own| !own.is_integer());
    let whole = number.filter(|_| !is_fraction).and_then(|own| own.to_u64());
    whole.filter(|&own| own <= Rules::MAX_COST).ok_or_else(|| {
        let cause = say!(
            "expected a cost as a whole number from 0 to {limit} in plain digits, found `{text}`",
            limit = Rules::MAX_COST,
            text = excerpt(cell)
        );
        let advice = phrase!("give all costs in a smaller unit, such as cents");
        if is_fraction { say!("{cause}; {advice}", cause, advice) } else { cause }
    })
}
