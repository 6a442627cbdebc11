//! Quotation marks, which keep a name or a reply in one piece.

use std::borrow::Cow;

/// A name or a reply as a log can hold it: as it is if that is plain, and else as a JSON string.
///
/// ```
/// use numball_formats::input::quoted;
///
/// assert_eq!(quoted("a<b?"), "a<b?");
/// assert_eq!(quoted("too high"), "\"too high\"");
/// ```
#[doc(hidden)]
pub fn quoted(text: &str) -> Cow<'_, str> {
    let is_plain = !text.contains(|c: char| c.is_whitespace() || c.is_control() || c == '"')
        && !text.contains('\u{FEFF}')
        && !text.starts_with(['\'', '“', '#', '/', '[', '{']);
    if is_plain { text.into() } else { in_quotes(text).into() }
}

pub(super) fn in_quotes(text: &str) -> String {
    // JSON leaves these bare, but decoding a file changes them.
    let escape = |text: String, c: char| text.replace(c, &format!("\\u{:04x}", u32::from(c)));
    let json = serde_json::Value::from(text).to_string();
    ['\u{85}', '\u{2028}', '\u{2029}', '\u{FEFF}'].into_iter().fold(json, escape)
}

/// What a piece of a line may stand for, the likeliest first. The last is the text itself.
pub(super) fn typed(text: &str) -> Vec<String> {
    let inside = |open, close| text.strip_prefix(open)?.strip_suffix(close);
    let as_csv = inside('"', '"').filter(|own| !own.replace("\"\"", "").contains('"'));
    let meanings = [
        serde_json::from_str(text).ok(),
        as_csv.map(|own| own.replace("\"\"", "\"")),
        inside('\'', '\'').or(inside('“', '”')).map(String::from),
        Some(text.to_owned()),
    ];
    meanings.into_iter().flatten().collect()
}

/// What a cell may stand for, the likeliest first. A spreadsheet's cell may have an apostrophe in
/// front, so that `-1` is not taken for a formula, and pandas may write 1 as `1.0`.
pub(super) fn cell(text: &str) -> Vec<String> {
    let trimmed = text.trim();
    let whole_number = trimmed.strip_suffix(".0").filter(|own| own.parse::<i64>().is_ok());
    let meanings = [Some(text), Some(trimmed), trimmed.strip_prefix('\''), whole_number];
    meanings.into_iter().flatten().map(String::from).chain(typed(trimmed)).collect()
}
