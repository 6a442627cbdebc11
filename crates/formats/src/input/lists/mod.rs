//! Files of codes, and of codes with their weights or costs.
//!
//! `records` cuts a sheet or JSON into cells. For a list, `entries` finds the codes among them, and
//! `codes` makes the two lists agree. For weights and costs, `separator` settles where a line is cut,
//! `pairs` finds each code and its number, and `weights` or `costs` turns those into the game's.

mod codes;
mod conflicts;
mod costs;
mod entries;
mod heads;
mod numbers;
mod pairs;
mod records;
mod separator;
#[cfg(test)]
mod tests;
mod weights;

pub(super) use codes::{CodeList, tidy};
pub(super) use conflicts::check_settings;
pub(super) use costs::costs;
pub(super) use weights::weights;

/// Whether more than half of the items pass a test.
fn most<T>(items: impl IntoIterator<Item = T>, test: impl Fn(T) -> bool) -> bool {
    items.into_iter().map(|item| if test(item) { 1 } else { -1 }).sum::<i64>() > 0
}

fn length(text: &str) -> usize {
    text.chars().count()
}

fn has_letter(text: &str) -> bool {
    text.contains(char::is_alphabetic)
}

fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Whether a text has letters where the codes have none, or the reverse, or a capital above codes in
/// lower case.
fn stands_out<'a>(text: &str, codes: impl IntoIterator<Item = &'a str>) -> bool {
    let has_capital = |text: &str| text.contains(char::is_uppercase);
    codes
        .into_iter()
        .all(|code| has_letter(code) != has_letter(text) || has_capital(text) && !has_capital(code))
}
