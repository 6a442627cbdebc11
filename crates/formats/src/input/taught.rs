//! The words that a rule file teaches the reader of clue logs.

use toml::Value;

use numball_core::{Tile, composed, narrow};

/// What a taught word or sign stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Meaning {
    Strike,
    Ball,
    /// One place that is neither a strike nor a ball.
    Out,
    Nothing,
    Hit,
    Tile(Tile),
    /// A symbol of the alphabet.
    Symbol(char),
}

/// Words, phrases and signs in lower case, the longest first.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Taught(Vec<(String, Meaning)>);

impl Taught {
    /// The keys of a rule file that [`learn`](Self::learn) takes.
    pub const KEYS: &[&str] = &[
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

    pub fn entries(&self) -> impl Iterator<Item = (&str, Meaning)> {
        self.0.iter().map(|(text, meaning)| (text.as_str(), *meaning))
    }

    /// These words, or those of `base` if there are none.
    pub fn or(self, base: Self) -> Self {
        if self.0.is_empty() { base } else { self }
    }

    /// Takes the value of one of the [`KEYS`](Self::KEYS).
    pub fn learn(&mut self, key: &str, value: &Value) -> Result<(), String> {
        let meaning = match key {
            "strike-words" => Meaning::Strike,
            "ball-words" => Meaning::Ball,
            "out-words" => Meaning::Out,
            "nothing-words" => Meaning::Nothing,
            "hit-words" => Meaning::Hit,
            "green-words" => Meaning::Tile(Tile::Green),
            "yellow-words" => Meaning::Tile(Tile::Yellow),
            "black-words" => Meaning::Tile(Tile::Black),
            _ => return self.add_names(value),
        };
        self.add(value, meaning)
    }

    fn add_names(&mut self, value: &Value) -> Result<(), String> {
        let example = "expected names by symbol, as in `{ 1 = \"red\", 2 = [\"blue\", \"bleu\"] }`";
        for (symbol, names) in value.as_table().ok_or(example)? {
            let symbol = symbol.parse().map_err(|_| format!("`{symbol}` is not one symbol"))?;
            self.add(names, Meaning::Symbol(symbol))?;
        }
        Ok(())
    }

    fn add(&mut self, value: &Value, meaning: Meaning) -> Result<(), String> {
        for text in value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice) {
            let text =
                text.as_str().ok_or("expected words in quotes, as in `[\"toro\", \"*\"]`")?;
            let text = String::from_iter(composed(text).chars().filter_map(plain));
            let text = Vec::from_iter(text.split_whitespace()).join(" ").to_lowercase();
            check(&text, meaning)?;
            let clashes = |(own, other): (&str, Meaning)| {
                own == text && other != meaning && role(other) == role(meaning)
            };
            if self.entries().any(clashes) {
                return Err(format!("`{text}` is given two meanings"));
            }
            self.0.push((text, meaning));
        }
        self.0.sort_by_key(|(text, _)| std::cmp::Reverse(text.len()));
        Ok(())
    }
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

/// A word may have one meaning in each role, as `red` may name both a symbol and a strike.
fn role(meaning: Meaning) -> u8 {
    match meaning {
        Meaning::Strike | Meaning::Ball | Meaning::Out | Meaning::Nothing | Meaning::Hit => 0,
        Meaning::Tile(_) => 1,
        Meaning::Symbol(_) => 2,
    }
}

fn check(text: &str, meaning: Meaning) -> Result<(), String> {
    let is_one_word = text.chars().count() == 1 || text.chars().all(char::is_alphabetic);
    let fault = match meaning {
        _ if text.is_empty() => return Err("a word is empty".into()),
        _ if text.contains("//") || text.contains('#') => "would start a comment",
        Meaning::Symbol(_) if !is_one_word => "is not one word or one sign, as a name must be",
        Meaning::Tile(_) if text.contains(' ') => "is not one word or one sign, as a tile must be",
        Meaning::Symbol(_) | Meaning::Tile(_) => return Ok(()),
        _ if text.contains(|c: char| c.is_ascii_digit()) => "has a digit, which would be a count",
        _ => return Ok(()),
    };
    Err(format!("`{text}` {fault}"))
}
