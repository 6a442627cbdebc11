//! The names that headers give to columns, and whether the top of a list is such a name.

use super::rows::{has_letter, is_digits, length, most};
use super::wording::Entry;
use crate::input::InputError;
use crate::input::error::excerpt;

const CODES: &[&str] = &[
    "code",
    "codes",
    "word",
    "words",
    "secret",
    "secrets",
    "guess",
    "guesses",
    "answer",
    "answers",
    "solution",
    "solutions",
    "pin",
    "pins",
    "password",
    "passwords",
    "passcode",
    "combination",
    "combinations",
    "combo",
    "candidate",
    "candidates",
    "lemma",
    "headword",
    "wordlist",
    "token",
    "term",
    "unigram",
    "mot",
    "mots",
    "wort",
    "wörter",
    "palabra",
    "palabras",
    "palavra",
    "parola",
    "woord",
    "слово",
    "слова",
    "код",
    "단어",
    "낱말",
    "정답",
    "코드",
    "비밀번호",
    "単語",
    "单词",
    "词语",
    "成语",
];
/// Names that the codes have only if no column has a name of [`CODES`].
const VAGUE: &[&str] =
    &["number", "numbers", "num", "digits", "name", "text", "value", "list", "key", "숫자", "数字"];
const WEIGHTS: &[&str] = &["weight", "weights", "count", "frequency", "가중치", "빈도"];
/// Parts of other names for weights, such as `FREQcount` and `word_prob`.
const WEIGHT_STEMS: &[&str] = &[
    "weight",
    "count",
    "freq",
    "fréq",
    "frec",
    "prob",
    "prior",
    "occur",
    "percent",
    "share",
    "%",
    "häufig",
    "anzahl",
    "частот",
    "가중치",
    "빈도",
    "횟수",
    "확률",
    "頻度",
    "频",
];
const PLACES: &[&str] =
    &["rank", "ranking", "rang", "index", "idx", "id", "no", "unnamed", "순위", "번호"];
const LOGARITHMS: &[&str] = &["log", "lg", "ln", "logprob", "logfreq", "zipf", "cumulative", "cum"];

/// How many codes must be in order before that is taken for more than chance.
const SORTED: usize = 6;

fn is_among(names: &[&str], head: &str) -> bool {
    names.contains(&head.to_lowercase().trim_end_matches(':'))
}

fn has_word_among(names: &[&str], head: &str) -> bool {
    head.split(|c: char| !c.is_alphabetic()).any(|word| is_among(names, word))
}

pub(super) fn names_codes(head: &str) -> bool {
    is_among(CODES, head) || is_vague(head)
}

pub(super) fn is_vague(head: &str) -> bool {
    is_among(VAGUE, head)
}

/// Whether a column holds ranks or row numbers.
pub(super) fn names_places(head: &str) -> bool {
    has_word_among(PLACES, head)
}

/// Whether a column's numbers go with frequency, but are not in proportion to it.
pub(super) fn names_other_scale(head: &str) -> bool {
    names_places(head) || has_word_among(LOGARITHMS, head)
}

/// Whether a head is the usual name of weights, and more than a word that has a stem of one.
pub(super) fn is_plain_weight(head: &str) -> bool {
    is_among(WEIGHTS, head)
}

pub(super) fn names_weights(head: &str) -> bool {
    let lower = head.to_lowercase();
    let has_stem = WEIGHT_STEMS.iter().any(|stem| lower.contains(stem));
    (has_stem || lower == "n" || lower == "p") && !names_other_scale(head)
}

/// The columns that pass the first test that any passes.
fn best(header: &[String], tests: [&dyn Fn(&str) -> bool; 2]) -> Vec<usize> {
    let passing =
        tests.map(|test| Vec::from_iter((0..header.len()).filter(|&at| test(&header[at]))));
    passing.into_iter().find(|columns| !columns.is_empty()).unwrap_or_default()
}

pub(super) fn code_columns(header: &[String]) -> Vec<usize> {
    best(header, [&|head| is_among(CODES, head), &is_vague])
}

pub(super) fn weight_columns(header: &[String]) -> Vec<usize> {
    best(header, [&is_plain_weight, &names_weights])
}

/// What the first entry of a list is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Top {
    Code,
    /// A code, unless it is a header: `words` above `batch`.
    Doubtful,
    /// A header, a title, or the number of entries.
    Header,
}

/// Judges the first entry by those under it. `guess` is a word like any other, so a header must
/// also stand out from them.
pub(super) fn judge(top: &str, rest: &[&str]) -> Top {
    let Some(&next) = rest.first() else { return Top::Code };
    let shape =
        |code: &str| Vec::from_iter(code.chars().map(|c| (c.is_alphabetic(), c.is_uppercase())));
    let are_uniform = rest.iter().all(|code| length(code) == length(next));
    let is_other_length = are_uniform && length(top) != length(next);
    let stands_alone = |test: fn(char) -> bool| {
        rest.len() > 1 && top.contains(test) && !rest.iter().any(|code| code.contains(test))
    };
    if names_codes(top) {
        let is_sorted = rest.len() >= SORTED && rest.is_sorted();
        return match (shape(top) == shape(next), is_sorted) {
            (true, true) if top < next => Top::Doubtful,
            (true, false) => Top::Doubtful,
            _ => Top::Header,
        };
    }
    // pandas calls a column with no name `0`, and some lists begin with their own size.
    let is_size = top.parse() == Ok(rest.len());
    let is_figure_above_words = is_digits(top)
        && most(rest, |code| code.chars().all(char::is_alphabetic))
        && (!are_uniform || is_other_length || is_size);
    let is_word_above_figures = stands_alone(char::is_alphabetic)
        && (is_other_length || top.chars().all(char::is_alphabetic))
        && !top.chars().all(|c| c.is_ascii_hexdigit());
    let is_styled = has_letter(top)
        && (stands_alone(char::is_uppercase) || stands_alone(|c| matches!(c, '_' | ':')));
    if is_figure_above_words
        || is_word_above_figures
        || is_other_length && (top == "0" || is_size || is_styled)
    {
        Top::Header
    } else if are_uniform
        && (is_styled || stands_alone(char::is_alphabetic) || is_size && rest.len() > 9)
    {
        Top::Doubtful
    } else {
        Top::Code
    }
}

/// Leaves out the first entry if it is a header. A warning says so unless it can be nothing else.
pub(super) fn drop_header(
    entries: &mut Vec<Entry>,
    wanted: Option<usize>,
    warnings: &mut Vec<InputError>,
) {
    let [(line, top), rest @ ..] = &entries[..] else { return };
    let rest = Vec::from_iter(rest.iter().map(|(_, code)| code.as_str()));
    let fits = wanted == Some(length(top)) || rest.iter().any(|code| length(code) == length(top));
    let mut warn =
        |cause| warnings.push(InputError::at(*line, "", format!("`{}` {cause}", excerpt(top))));
    match judge(top, &rest) {
        Top::Code => {}
        Top::Doubtful => warn("is read as a code; if it is a header, put `#` before it"),
        Top::Header => {
            if fits {
                warn("is taken for a header, and left out; if it is a code, move it down");
            } else if !names_codes(top) {
                warn("is taken for a header, and left out");
            }
            entries.remove(0);
        }
    }
}
