//! What a user teaches the reader of logs: words, tiles and patterns.

use std::mem::discriminant;

use numball_core::{composed, narrow, phrase, say};
use serde::{Deserialize, Serialize};
use toml::Value;

use super::error::excerpt;
use super::log::pattern_fields;

/// The longest pattern, in bytes.
const MAX_PATTERN: usize = 1000;

/// What a taught word or sign stands for.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Meaning {
    /// A word of this class of `log/words.toml`.
    Class(String),
    /// The tile `G`, `Y` or `B`.
    Tile(char),
    /// A symbol of the alphabet.
    Symbol(char),
}

/// How a user's logs are written. It changes nothing in the rules.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Taught {
    /// Words, phrases and signs in lower case, the longest first.
    pub(super) words: Vec<(String, Meaning)>,
    /// What stands for a green, a yellow and a black tile.
    pub(super) tiles: Option<[String; 3]>,
    pub(super) patterns: Vec<String>,
}

impl Taught {
    /// The keys of a rule file that [`learn`](Self::learn) takes.
    pub(super) const KEYS: &[&str] = &[
        "pattern",
        "tiles",
        "strike-words",
        "ball-words",
        "out-words",
        "nothing-words",
        "hit-words",
        "green-words",
        "yellow-words",
        "black-words",
        "symbol-names",
    ];

    /// Adds a form of clue, such as `{guess}: {matches} found, {strikes} placed`. Once there is one,
    /// only patterns read a log.
    ///
    /// # Errors
    /// When it lacks the guess or the reply, or has an unknown field.
    pub fn add_pattern(&mut self, pattern: &str) -> Result<(), String> {
        let fault = |cause: String| {
            say!("the pattern `{pattern}` {cause}", pattern = excerpt(pattern), cause)
        };
        if pattern.len() > MAX_PATTERN {
            return Err(fault(say!(
                "is longer than {max_pattern} bytes, which is the limit",
                max_pattern = MAX_PATTERN
            )));
        }
        pattern_fields(pattern).map_err(fault)?;
        self.patterns.push(in_plain_form(pattern));
        Ok(())
    }

    /// The forms of clue that were added.
    pub fn patterns(&self) -> &[String] {
        &self.patterns
    }

    /// Sets what stands for a green, a yellow and a black tile, as in `0,1,2`.
    ///
    /// # Errors
    /// Unless these are three different words or signs.
    pub fn set_tiles(&mut self, tiles: &str) -> Result<(), String> {
        let signs =
            <[String; 3]>::try_from(Vec::from_iter(tiles.split(',').map(in_plain_form))).ok();
        let are_signs = |all @ [green, yellow, black]: &[String; 3]| {
            green != yellow
                && green != black
                && yellow != black
                && all.iter().all(|own| !own.is_empty() && !own.contains(' '))
        };
        self.tiles = Some(signs.filter(are_signs).ok_or_else(|| {
            say!(
                "`{tiles}` is not three different words or signs for a green, a yellow and a \
                 black tile, as in `G,Y,B`",
                tiles = excerpt(tiles)
            )
        })?);
        Ok(())
    }

    /// These words, tiles and patterns, each with those of `base` if there are none.
    pub(super) fn or(self, base: Self) -> Self {
        Self {
            words: if self.words.is_empty() { base.words } else { self.words },
            tiles: self.tiles.or(base.tiles),
            patterns: if self.patterns.is_empty() { base.patterns } else { self.patterns },
        }
    }

    /// Takes the value of one of the [`KEYS`](Self::KEYS).
    pub(super) fn learn(&mut self, key: &str, value: &Value) -> Result<(), String> {
        let meaning = match key {
            "pattern" => {
                return texts(value)?.into_iter().try_for_each(|own| self.add_pattern(own));
            }
            "tiles" => return self.set_tiles(&texts(value)?.join(",")),
            "green-words" => Meaning::Tile('G'),
            "yellow-words" => Meaning::Tile('Y'),
            "black-words" => Meaning::Tile('B'),
            "symbol-names" => return self.add_names(value),
            _ => Meaning::Class(key.trim_end_matches("-words").into()),
        };
        self.add(value, &meaning)
    }

    fn add_names(&mut self, value: &Value) -> Result<(), String> {
        let example =
            phrase!("expected names by symbol, as in `{ 1 = \"red\", 2 = [\"blue\", \"bleu\"] }`");
        for (symbol, names) in value.as_table().ok_or(example)? {
            let symbol =
                symbol.parse().map_err(|_| say!("`{symbol}` is not one symbol", symbol))?;
            self.add(names, &Meaning::Symbol(symbol))?;
        }
        Ok(())
    }

    fn add(&mut self, value: &Value, meaning: &Meaning) -> Result<(), String> {
        for text in texts(value)? {
            let text = in_plain_form(text).to_lowercase();
            check(&text, meaning)?;
            // A word may have one meaning of each kind, as `red` may name a symbol and a strike.
            let clashes = |(own, other): &(String, Meaning)| {
                *own == text && other != meaning && discriminant(other) == discriminant(meaning)
            };
            if self.words.iter().any(clashes) {
                return Err(say!("`{text}` is given two meanings", text));
            }
            self.words.push((text, meaning.clone()));
        }
        self.words.sort_by_key(|(text, _)| std::cmp::Reverse(text.len()));
        Ok(())
    }
}

/// A text, or each of a list of them.
fn texts(value: &Value) -> Result<Vec<&str>, String> {
    let all = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
    let texts = all.iter().map(Value::as_str).collect::<Option<_>>();
    Ok(texts.ok_or(phrase!("expected words in quotes, as in `[\"toro\", \"*\"]`"))?)
}

fn in_plain_form(text: &str) -> String {
    let text = String::from_iter(composed(text).chars().filter_map(plain));
    Vec::from_iter(text.split_whitespace()).join(" ")
}

/// The one form that a character has in logs and in taught words. An invisible one has none.
pub(super) fn plain(c: char) -> Option<char> {
    match c {
        '\u{200B}'..='\u{200F}' | '\u{FE0E}' | '\u{FE0F}' | '\u{20E3}' => None,
        '−' | '–' | '—' | '‐' => Some('-'),
        '“' | '”' => Some('"'),
        '‘' | '’' => Some('\''),
        _ if c.is_whitespace() && c != '\t' => Some(' '),
        _ => Some(narrow(c)),
    }
}

fn check(text: &str, meaning: &Meaning) -> Result<(), String> {
    let is_one_word = text.chars().count() == 1 || text.chars().all(char::is_alphabetic);
    let fault = match meaning {
        _ if text.is_empty() => return Err(phrase!("a word is empty").into()),
        _ if text.contains("//") || text.contains('#') => phrase!("would start a comment"),
        Meaning::Symbol(_) if !is_one_word => {
            phrase!("is not one word or one sign, as a name must be")
        }
        Meaning::Tile(_) if text.contains(' ') => {
            phrase!("is not one word or one sign, as a tile must be")
        }
        Meaning::Symbol(_) | Meaning::Tile(_) => return Ok(()),
        _ if text.contains(|c: char| c.is_ascii_digit()) => {
            phrase!("has a digit, which would be a count")
        }
        _ => return Ok(()),
    };
    Err(say!("`{text}` {explanation}", text, explanation = fault))
}
