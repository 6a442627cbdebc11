//! Finds what may be a guess in a record.

use std::ops::Range;

use crate::rules::Rules;

/// Whether `text` is written like a code, be it a legal one or not.
pub(super) fn is_code_shaped(text: &str, rules: &Rules) -> bool {
    let alphabet = rules.alphabet();
    let is_numeric = || alphabet.symbols().iter().any(char::is_ascii_digit);
    text.chars().count() == rules.length()
        && (text.chars().all(|c| alphabet.recognise(c).is_some())
            || text.chars().all(|c| c.is_ascii_digit()) && is_numeric())
}

/// The runs of letters, digits and symbols. A Korean particle is no part of the code before it.
pub(super) fn fields(text: &str, rules: &Rules) -> Vec<Range<usize>> {
    let kind = |c: char| match c {
        _ if c.is_ascii_alphanumeric() => Some(true),
        _ if rules.alphabet().position(c).is_some() => Some(true),
        _ if c.is_alphanumeric() => Some(rules.alphabet().recognise(c).is_some()),
        _ => None,
    };
    let mut fields: Vec<Range<usize>> = Vec::new();
    let mut before = None;
    for (at, c) in text.char_indices() {
        let own = kind(c);
        match (own, fields.last_mut()) {
            (None, _) => {}
            (_, Some(field)) if own == before => field.end = at + c.len_utf8(),
            _ => fields.push(at..at + c.len_utf8()),
        }
        before = own;
    }
    fields
}

/// A stretch of a record that is written like a code.
pub(super) struct Span {
    pub range: Range<usize>,
    /// Its symbols, with nothing between them.
    pub code: String,
}

/// Each field that is a code, and each run of single symbols that starts with one: `1 2 3`.
pub(super) fn spans<'a>(
    text: &'a str,
    fields: &'a [Range<usize>],
    rules: &'a Rules,
) -> impl Iterator<Item = Span> + 'a {
    (0..fields.len()).filter_map(move |first| {
        let whole = &text[fields[first].clone()];
        if is_code_shaped(whole, rules) {
            return Some(Span { range: fields[first].clone(), code: whole.to_owned() });
        }
        let run = fields.get(first..first + rules.length()).filter(|run| run.len() > 1)?;
        let gap = |pair: &[Range<usize>]| &text[pair[0].end..pair[1].start];
        let is_single = |field: &Range<usize>| text[field.clone()].chars().count() == 1;
        let continues =
            first > 0 && is_single(&fields[first - 1]) && gap(&fields[first - 1..]) == gap(run);
        let is_even = run.windows(2).all(|pair| gap(pair) == gap(run));
        let code: String = run.iter().map(|field| &text[field.clone()]).collect();
        (is_even && !continues && is_code_shaped(&code, rules))
            .then(|| Span { range: run[0].start..run[run.len() - 1].end, code })
    })
}
