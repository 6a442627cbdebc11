//! What to write instead, for the habits of other languages that a formula does not take.

use crate::phrase;

pub(super) fn double_slash() -> &'static str {
    phrase!(
        "`//` would start a comment; write `/`, which divides whole \
    numbers and rounds toward zero, or put a comment between `/*` and `*/`"
    )
}

/// The fix for a syntax error that comes after `offset` characters of `formula`, if one is known.
pub(super) fn fix(formula: &str, offset: usize) -> Option<&'static str> {
    if formula.contains("//") {
        return Some(double_slash());
    }
    let (before, rest) = formula.split_at(formula.char_indices().nth(offset)?.0);
    let word = rest.split(|c: char| !c.is_alphanumeric() && c != '_').next()?.to_lowercase();
    let is_fraction = before.ends_with('.') && word.starts_with(|c: char| c.is_ascii_digit());
    Some(match (rest.chars().next()?, word.as_str()) {
        (',', _) => phrase!("several values go in square brackets: `[strikes, balls]`"),
        ('=', _) => phrase!("comparisons are written `==`, `!=`, `<=` and `>=`"),
        ('#', _) => phrase!("a comment goes between `/*` and `*/`"),
        ('?', _) => phrase!("for `a ? b : c`, write `if a { b } else { c }`"),
        ('\'', _) => phrase!("a string goes in double quotes: `\"hot\"`"),
        (_, "and" | "or" | "not") => phrase!("for `and`, `or` and `not`, write `&&`, `||` and `!`"),
        _ if is_fraction => phrase!("there are only whole numbers, so write `2` for `2.0`"),
        _ => return None,
    })
}
