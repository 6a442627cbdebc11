//! The wording of messages. Each front end spells a setting in its own way.

use std::fmt::{self, Write};

use numball_core::remedy::{Remedy, Setting, Value};
use numball_core::say;
use numball_core::wording::translated;
use unit_prefix::NumberPrefix;

/// How a user gives a setting.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spelling {
    /// As in `--leading-zero none`.
    Flags,
    /// As in `leading_zero="none"`.
    Keywords,
}

/// A message. Its template writes a setting as `--key` or `--key=value`, a command as
/// `numball solve` in backticks, and has `{}` where a value goes. Only the template is respelled, so a user's text stays as it is.
#[derive(Clone, Debug)]
pub(crate) struct Words {
    pub template: String,
    pub values: Vec<String>,
}

/// Makes [`Words`], as `format!` makes a string.
macro_rules! words {
    ($template:expr $(, $value:expr)* $(,)?) => {
        $crate::words::Words::new(&$template, vec![$($value.to_string()),*])
    };
}

/// Refuses the request in these words, unless the condition holds.
macro_rules! require {
    ($condition:expr, $($words:tt)+) => {
        if !$condition {
            return Err(words!($($words)+).into());
        }
    };
}

impl Words {
    /// The template is translated if the catalogue has it. One that only a shell can meet is not.
    pub fn new(template: &str, values: Vec<String>) -> Self {
        Self { template: translated(template).into(), values }
    }
}

impl fmt::Display for Words {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&Spelling::Flags.spell(self))
    }
}

impl std::error::Error for Words {}

impl Spelling {
    pub(crate) fn spell(self, words: &Words) -> String {
        let template = self.respell(&words.template);
        let values = words.values.iter().map(String::as_str).chain(std::iter::repeat(""));
        template.split("{}").zip(values).flat_map(<[&str; 2]>::from).collect()
    }

    fn respell(self, template: &str) -> String {
        fn word(text: &str) -> (&str, &str) {
            let is_part = |own: char| own.is_ascii_alphanumeric() || "-{}".contains(own);
            text.split_at(text.find(|own| !is_part(own)).unwrap_or(text.len()))
        }
        let template =
            if self == Self::Flags { template } else { &template.replace("`numball ", "`") };
        let mut pieces = template.split("--");
        let mut spelled = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            let (key, mut rest) = word(piece);
            spelled += &match rest.strip_prefix('=').map(word) {
                Some((value, after)) => {
                    rest = after;
                    self.set(key, value)
                }
                None => self.name(key),
            };
            spelled += rest;
        }
        spelled
    }

    /// For a message that names settings in backticks, as a rule file spells them.
    pub(crate) fn respell_keys(self, message: String) -> String {
        let keys = Setting::ALL.iter().map(|own| own.name()).filter(|_| self == Self::Keywords);
        keys.fold(message, |text, key| {
            text.replace(&format!("`{key}`"), &format!("`{}`", self.name(key)))
        })
    }

    pub(crate) fn name(self, key: &str) -> String {
        match self {
            Self::Flags => format!("--{key}"),
            Self::Keywords => key.replace('-', "_"),
        }
    }

    /// A number or a placeholder such as `FILE` needs no quotes.
    fn set(self, key: &str, value: &str) -> String {
        let is_bare = value.chars().all(|own| own.is_ascii_digit() || own.is_ascii_uppercase());
        match self {
            Self::Flags => format!("--{key} {value}"),
            Self::Keywords if is_bare => format!("{}={value}", self.name(key)),
            Self::Keywords => format!("{}={value:?}", self.name(key)),
        }
    }

    /// The advice that follows the cause in a message.
    pub(crate) fn advise(self, remedy: &Remedy) -> String {
        let link = if self == Self::Flags { " " } else { " with " };
        let choice = |changes: &Vec<_>| {
            Vec::from_iter(changes.iter().map(|own| self.change(own))).join(link)
        };
        let choices = Vec::from_iter(remedy.choices.iter().map(choice));
        let choices = match choices.split_last() {
            Some((last, others)) if !others.is_empty() => {
                say!("{shown} or {last}", shown = others.join(", "), last)
            }
            _ => choices.concat(),
        };
        let changes = |setting| remedy.choices.iter().flatten().any(|change| change.0 == setting);
        let note = if changes(Setting::Repeats) {
            " (with repeats, check --feedback too, since the balls then depend on it)"
        } else if changes(Setting::Memory) && changes(Setting::Guesses) {
            " (--guesses helps once there are clues, and `count` needs no memory)"
        } else {
            ""
        };
        let advice = match remedy.condition {
            Some(condition) => say!("{condition}, use {choices}", condition, choices),
            None => say!("use {choices}", choices),
        };
        advice + &self.respell(translated(note))
    }

    fn change(self, (setting, value): &(Setting, Value)) -> String {
        let key = setting.name();
        match (value, setting) {
            (Value::Number(number), _) => self.set(key, &number.to_string()),
            (Value::Text(text), _) => self.set(key, text),
            (Value::Example(text), _) if self == Self::Keywords => {
                format!("{}={text:?}", self.name(key))
            }
            (Value::Example(text), _) => {
                format!("--{key} {}", shlex::try_quote(text).unwrap_or_default())
            }
            (Value::Smaller, _) => say!("a smaller {key}", key = self.name(key)),
            (Value::Larger, _) => say!("a larger {key}", key = self.name(key)),
            (_, Setting::Secrets | Setting::GuessList | Setting::Table | Setting::Costs) => {
                self.set(key, "FILE")
            }
            (_, Setting::Encoding | Setting::Notation) => self.set(key, "NAME"),
            (_, Setting::SeveralReplies) if self == Self::Keywords => {
                format!("{}=True", self.name(key))
            }
            (_, Setting::MaxGuesses) => self.set(key, "N"),
            (_, Setting::Rules) => say!("other {key}", key = self.name(key)),
            (_, Setting::Alphabet) => say!("another {key}", key = self.name(key)),
            _ => self.name(key),
        }
    }
}

/// `text` with its control characters spelled out, but for line ends and tabs, so that it cannot
/// command a terminal. They are spelled as in JSON, so JSON keeps its meaning.
pub fn escaped(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for own in text.chars() {
        if own.is_control() && own != '\n' && own != '\t' {
            _ = write!(shown, "\\u{:04x}", u32::from(own));
        } else {
            shown.push(own);
        }
    }
    shown
}

/// A number of bytes, as `1.50 MB` or `1.43 MiB`.
pub(crate) fn in_units(bytes: NumberPrefix<f64>) -> String {
    match bytes {
        NumberPrefix::Standalone(number) => format!("{number:.0} B"),
        NumberPrefix::Prefixed(prefix, number) => format!("{number:.2} {prefix}B"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_template_is_respelled() {
        let words = words!("--max-guesses needs --goal=hit, or --lies=1; not {}", "--out={}");
        assert_eq!(words.to_string(), "--max-guesses needs --goal hit, or --lies 1; not --out={}");
        assert_eq!(
            Spelling::Keywords.spell(&words),
            "max_guesses needs goal=\"hit\", or lies=1; not --out={}"
        );
    }
}
