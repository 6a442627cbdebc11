//! What to tell a user whose line was refused. It never proposes a meaning that it does not know.

use numball_core::remedy::{Remedy, Setting, Value};
use numball_core::{Cause, Feedback};

use super::grammar::GRAMMAR;
use super::lexicon::{Lexicon, Shape};
use super::matcher::{MAX_CLUE, Matcher, Mode};
use crate::input::error::excerpt;

/// Refuses a line that was understood up to the position `at`.
pub(super) fn not_understood(line: &str, at: usize, lexicon: &Lexicon) -> Cause {
    if at > MAX_CLUE {
        return format!("a clue with its label and its remark may take {MAX_CLUE} bytes").into();
    }
    let read = line.get(..at).unwrap_or(line);
    let read = if at < line.len() { read } else { read.trim_end() };
    let start = read.trim_end_matches(|c: char| !c.is_whitespace()).len();
    let text = format!("`{}` is not understood (put `#` before a line that is no clue)", excerpt(&line[start..]));
    let outline = outline(line, lexicon);
    if lexicon.rules.feedback() != Feedback::Positional || outline.contains("{tiles}") {
        return Cause::new(text, pattern(outline));
    }
    let remedy = Remedy::set([(Setting::Tiles, Value::Example("GREEN,YELLOW,BLACK".into()))]);
    let remedy = remedy.or([(Setting::Pattern, Value::Example("{guess} {tiles}".into()))]);
    Cause::new(text, remedy.when("to say what stands for each tile, or how a clue is written"))
}

pub(super) fn pattern(outline: String) -> Remedy {
    let condition = match outline.contains("{?}") {
        true => "with {strikes}, {balls}, {matches} or {_} for each {?}",
        false => "adapted to how your clues are written",
    };
    let has_reply = outline.contains("{?}") || outline.contains("{tiles}");
    let outline = if has_reply { outline } else { "{guess} {reply}".into() };
    Remedy::set([(Setting::Pattern, Value::Example(outline))]).when(condition)
}

/// A line as a pattern, with `{?}` for each number after its guess.
pub(super) fn outline(line: &str, lexicon: &Lexicon) -> String {
    let (line, mut matcher) = (&excerpt(line), Matcher::new(lexicon));
    let shape = |shape, at| {
        let start = lexicon.shape(Shape::Edge, line, at, Mode::Usual)?;
        lexicon.shape(Shape::Edge, line, lexicon.shape(shape, line, start, Mode::Usual)?, Mode::Usual)
    };
    let code = |(at, _)| Some((at, shape(Shape::Code, at).or_else(|| shape(Shape::SpacedCode, at))?));
    // In a game of words, `guess` is seldom the guess.
    let is_word = |&(start, end): &(usize, usize)| GRAMMAR.is_telling.contains_key(&line[start..end].to_lowercase());
    let guess = line.char_indices().filter_map(code).find(|own| !is_word(own));
    let (mut outline, mut at) = (String::from(if guess.is_some() { "" } else { "{guess} " }), 0);
    while let Some(c) = line[at..].chars().next() {
        let has_tiles = lexicon.rules.feedback() == Feedback::Positional;
        let is_inside = lexicon.shape(Shape::Edge, line, at, Mode::Usual).is_none();
        let number = matcher.run(GRAMMAR.kind("number"), &line[at..], Mode::Usual).filter(|_| !is_inside);
        let (field, end) = match (guess, shape(Shape::Row, at).filter(|_| has_tiles), number) {
            (Some((start, end)), ..) if start == at => ("{guess}".into(), end),
            (_, Some(end), _) => ("{tiles}".into(), end),
            (Some((start, _)), _, Some(number)) if at < start || has_tiles => ("{_}".into(), at + number.end),
            (.., Some(number)) => ("{?}".into(), at + number.end),
            _ => (c.to_string(), at + c.len_utf8()),
        };
        outline += &field;
        at = end;
    }
    outline
}
