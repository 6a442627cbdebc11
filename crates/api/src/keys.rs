//! Turns keys into flags, and a refusal of those flags into words that fit keys too.

use std::error::Error as StdError;
use std::num::{IntErrorKind, ParseIntError};

use clap::error::{ContextKind, ContextValue, ErrorKind};
use numball_core::phrase;
use serde_json::{Map, Value};

use crate::error::{Error, Result};

/// The arguments that say to `command` what the keys say.
pub fn flags(command: &clap::Command, keys: &Map<String, Value>) -> Result<Vec<String>> {
    let (mut flags, mut positional) = (Vec::new(), Vec::new());
    for (key, value) in keys {
        let key = key.replace('_', "-");
        let is_named = |own: &&clap::Arg| own.get_long().unwrap_or(own.get_id().as_str()) == key;
        let argument = command.get_arguments().enumerate().find(|(_, own)| is_named(own));
        let Some((place, argument)) = argument else {
            return Err(words!("`{}` has no setting `{}`", command.get_name(), key).into());
        };
        for value in value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice) {
            let text = value.as_str().map_or_else(|| value.to_string(), String::from);
            match value {
                Value::Null | Value::Bool(false) => {}
                _ if argument.is_positional() => positional.push((place, text)),
                _ if argument.get_action().takes_values() => flags.push(format!("--{key}={text}")),
                _ if ["true", ""].contains(&text.as_str()) => flags.push(format!("--{key}")),
                _ => require!(text == "false", format!("--{key} is true or false, not {{}}"), text),
            }
        }
    }
    positional.sort_by_key(|&(place, _)| place);
    flags.push("--".into());
    flags.extend(positional.into_iter().map(|(_, text)| text));
    Ok(flags)
}

/// Why a value was not read, in plainer words than the standard library has for a number.
pub fn why_unread(cause: &(dyn StdError + 'static)) -> String {
    match cause.downcast_ref().map(ParseIntError::kind) {
        Some(IntErrorKind::PosOverflow) => phrase!("that number is too large").into(),
        Some(_) => phrase!("expected a whole number in digits, such as 3").into(),
        None => cause.to_string(),
    }
}

/// What the parser of the flags has refused, as an error that every front end can spell.
pub fn refusal(error: clap::Error) -> Error {
    // The parser shows a flag as `--length <N>`.
    let flag = |kind| {
        let shown = error.get(kind).map(ContextValue::to_string).unwrap_or_default();
        shown.split([' ', ',']).next().unwrap_or_default().to_owned()
    };
    let (own, other) = (flag(ContextKind::InvalidArg), flag(ContextKind::PriorArg));
    let value = error.get(ContextKind::InvalidValue).map(ContextValue::to_string);
    match (error.kind(), value) {
        (ErrorKind::ArgumentConflict, _) if own == other => words!(own + " takes one value"),
        (ErrorKind::ArgumentConflict, _) => words!(format!("{own} cannot go with {other}")),
        (ErrorKind::MissingRequiredArgument, _) => words!(own + " is needed too"),
        (_, Some(value)) => {
            let cause = error.source().map_or("it is not known".into(), why_unread);
            words!(own + phrase!(" cannot be `{}`: {}"), value, cause)
        }
        (kind, None) => words!("{}", kind),
    }
    .into()
}
