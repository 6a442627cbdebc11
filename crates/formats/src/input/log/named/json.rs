//! Logs in JSON: arrays of clues, one clue after another, or an object with `clues`.

use numball_core::{Cause, Clue};
use serde_json::{Deserializer, Value};

use super::vocabulary::Vocabulary;
use super::{Entry, columns, line};
use crate::input::log::reading::LineError;

const SHAPES: &str = r#"expected a clue as ["guess", "reply"] or {"guess": ..., "reply": ...}"#;

pub(super) fn clues(
    text: &str,
    first_line: usize,
    vocabulary: &mut Vocabulary,
) -> Result<Vec<Entry>, LineError> {
    let line_ends = Vec::from_iter(text.match_indices('\n').map(|(at, _)| at));
    let line_of = |rest: &str| {
        let offset = text.len() - rest.trim_start().len();
        first_line + line_ends.partition_point(|&end| end < offset)
    };
    let (mut values, mut entries) = (Deserializer::from_str(text).into_iter::<Value>(), Vec::new());
    loop {
        let source = text[values.byte_offset()..].trim_start();
        let Some(value) = values.next() else { return Ok(entries) };
        let value = value.map_err(|error| {
            let last = text.lines().count().max(1);
            let cause = error.to_string();
            let cause = cause.rsplit_once(" at line ").map_or(&*cause, |(cause, _)| cause);
            (first_line + error.line().clamp(1, last) - 1, format!("bad JSON: {cause}").into())
        })?;
        let (elements, mut rest) = match (&value, value.get("clues")) {
            (_, Some(Value::Array(all))) => (&all[..], inside(source, "\"clues\"")),
            (Value::Array(all), _) if !is_clue(all, vocabulary) => (&all[..], inside(source, "")),
            _ => (std::slice::from_ref(&value), source),
        };
        for element in elements {
            let number = line_of(rest);
            entries.push((clue(element, vocabulary).map_err(|cause| (number, cause))?, number));
            rest = after_element(rest);
        }
    }
}

/// The text after the first `[` that follows `key`.
fn inside<'a>(source: &'a str, key: &str) -> &'a str {
    let rest = source.split_once(key).and_then(|(_, rest)| rest.split_once('['));
    rest.map_or(source, |(_, rest)| rest)
}

fn after_element(source: &str) -> &str {
    let mut values = Deserializer::from_str(source).into_iter::<serde::de::IgnoredAny>();
    values.next();
    let rest = source[values.byte_offset()..].trim_start();
    rest.strip_prefix(',').unwrap_or(rest)
}

/// Whether an array is one clue, and not a list of them.
fn is_clue(array: &[Value], vocabulary: &Vocabulary) -> bool {
    match array.first() {
        Some(Value::String(text)) => {
            vocabulary.guess(std::slice::from_ref(text)).is_ok()
                || !line::has_guess(text, vocabulary)
        }
        first => first.is_some_and(|own| !own.is_array() && !own.is_object()),
    }
}

fn clue(element: &Value, vocabulary: &mut Vocabulary) -> Result<Clue, Cause> {
    let (guess, reply) = match element {
        Value::String(text) => return Ok(line::read(text.trim(), vocabulary)?.ok_or(SHAPES)?),
        Value::Array(all) => all.split_first().ok_or(SHAPES)?,
        Value::Object(keys) => {
            let under = |names| {
                let mut found = keys.iter().filter(|(key, _)| columns::is_one_of(key, names));
                found.next().filter(|_| found.next().is_none()).map(|(_, value)| value)
            };
            let (guess, reply) = under(columns::GUESS).zip(under(columns::REPLY)).ok_or(SHAPES)?;
            (guess, std::slice::from_ref(reply))
        }
        _ => return Err(SHAPES.into()),
    };
    let guess = vocabulary.guess(&[text(std::slice::from_ref(guess))?])?;
    Ok(Clue { guess, reply: vocabulary.reply(&guess, &[text(reply)?])? })
}

/// Values as a formula's reply spells them.
fn text(values: &[Value]) -> Result<String, Cause> {
    let spell = |value: &Value| match value {
        Value::String(text) => Ok(text.clone()),
        Value::Number(_) | Value::Bool(_) => Ok(value.to_string()),
        Value::Array(all) => text(all),
        Value::Null | Value::Object(_) => Err(SHAPES.into()),
    };
    Ok(values.iter().map(spell).collect::<Result<Vec<_>, _>>()?.join(","))
}
