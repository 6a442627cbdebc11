//! Replies in plus and minus signs.

use super::lexicon::Lexicon;
use super::said::{Named, Said};
use crate::input::notation::{Mark, Notation};

/// `+1 -2`, `1+ 2-` or `+--`. A dash that stands apart before them only separates them from the guess.
pub(super) fn read(text: &str, lexicon: &Lexicon) -> Result<Option<Said>, String> {
    if !text.contains(['+', '-']) || lexicon.has_tiles() {
        return Ok(None);
    }
    let (tokens, rules) = (lexicon.tokens(text), lexicon.rules);
    if !tokens.iter().all(|token| token.is_digits() || token.text == "+") {
        return Ok(None);
    }
    let is_glued = text.starts_with('-') && !text.contains('+') && text.contains(char::is_numeric);
    let text = text.replace("-->", " ").replace("->", " ");
    let mut groups: Vec<&str> =
        text.split(|c: char| !c.is_ascii_digit() && c != '+' && c != '-').collect();
    groups.retain(|group| !group.is_empty());
    match groups[..] {
        ["-", ref rest @ ..] if rest.iter().any(|group| group.len() > 1) => drop(groups.remove(0)),
        ["-", "-" | "+", ..] if groups.len() <= rules.length() + 1 => {
            return Err(
                "the first `-` may be a mark or a separator; join the signs, as in `+-`".into()
            );
        }
        _ if is_glued => return Ok(None),
        _ => {}
    }
    let joined = groups.concat();
    // In `123 - 1 - 1` the dashes stand apart from the numbers, and are separators.
    if groups.contains(&"-") && !joined.contains('+') && joined.contains(char::is_numeric) {
        return Ok(None);
    }
    let mut named = Named::default();
    named.notation = Some(Notation::PlusMinus);
    let mark = |sign| if sign == "+" { Mark::Strike } else { Mark::Ball };
    let signs: Vec<&str> = joined.matches(['+', '-']).collect();
    if signs.len() == joined.len() {
        // A longer row is a ruled line.
        if signs.is_empty() || signs.len() > rules.length() + 1 {
            return Ok(None);
        }
        // In `+..` the dots fill the other places, but `+?` may be two kinds of mark.
        if text.contains(['?', '!', '~', '=']) && !text.trim_start().starts_with('=') {
            return Ok(None);
        }
        named.is_dashes = !joined.contains('+');
        named.set(Mark::Strike, joined.matches('+').count())?;
        named.set(Mark::Ball, joined.matches('-').count())?;
        return Ok(Some(Said::Named(named)));
    }
    let numbers: Vec<usize> = tokens.iter().filter_map(|token| token.number()).collect();
    if numbers.len() != signs.len()
        || joined.split(['+', '-']).filter(|run| run.is_empty()).count() != 1
    {
        return Ok(None);
    }
    for (sign, count) in signs.into_iter().zip(numbers) {
        named.set(mark(sign), count)?;
    }
    Ok(Some(Said::Named(named)))
}

/// Whether a minus sign stands before a number and apart from what comes before it.
pub(super) fn has_negative(text: &str) -> bool {
    text.as_bytes()
        .windows(3)
        .any(|run| b" ,;\t[(".contains(&run[0]) && run[1] == b'-' && run[2].is_ascii_digit())
}
