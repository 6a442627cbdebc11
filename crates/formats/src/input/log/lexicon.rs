//! What the words, codes and tiles of one game look like.

use numball_core::remedy::{Remedy, Setting};
use numball_core::{Cause, Code, Feedback, Rules, phrase, say};
use serde::Deserialize;

use super::grammar::{GRAMMAR, Starts, Tag};
use super::matcher::Mode;
use super::named;
use crate::input::taught::{Meaning, Taught, plain};

/// A larger alphabet is one of letters, and not of colours.
const MAX_COLOURS: usize = 12;

/// The most characters that are taken for one word.
const MAX_WORD: usize = 40;

/// What the grammar can name beside its rules and its words.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Shape {
    /// Text that is written like a code, be it a legal one or not.
    Code,
    /// The same with its symbols apart or named: `1 2 3`, `red, red, blue`.
    SpacedCode,
    /// A guess in a game with a formula or a table.
    TableName,
    /// A tile for each place.
    Row,
    /// A whole number that is small enough to count marks.
    Numeral,
    /// The number of places.
    Length,
    Digits,
    Digit,
    /// A word that does not bear on a reply.
    Name,
    /// A name that is in no class, and is not written like a code.
    Unknown,
    /// A name that ends in `s`.
    Plural,
    Face,
    Char,
    /// All up to the line's end.
    Rest,
    /// Any spaces or none.
    Spaces,
    /// One space or more, which may have been taken already.
    Gap,
    OneSpace,
    Tab,
    Newline,
    // These take no text.
    /// Not inside a word, a number or a code.
    Edge,
    End,
    NoCode,
    IfTiles,
    IfCounts,
    IfOneNumber,
    IfNamed,
    IfUnderFour,
}

impl Shape {
    /// What a text may start with that matches this shape and then `next`.
    pub fn starts(self, next: Starts) -> Starts {
        let any_of = |all: &str| Starts::of_all(all.split_inclusive(|_| true));
        match self {
            Self::Numeral | Self::Length | Self::Digits | Self::Digit => any_of("0123456789"),
            Self::Name | Self::Unknown | Self::Plural => {
                any_of("abcdefghijklmnopqrstuvwxyz").or(Starts::NOT_ASCII)
            }
            Self::Face => Starts::NOT_ASCII,
            Self::Spaces | Self::Gap => any_of(" \t").or(next),
            Self::OneSpace | Self::Tab => any_of(" \t"),
            Self::End => any_of("\n"),
            _ if self as u8 >= Self::Edge as u8 => next,
            _ => Starts::ALL,
        }
    }
}

/// Some texts, each with the character that it stands for; the longest first.
type Signs = Vec<(String, char)>;

pub(super) struct Lexicon<'a> {
    pub rules: &'a Rules,
    /// The taught words, each with its class.
    taught: Vec<(usize, &'a str)>,
    pub taught_starts: Starts,
    /// The words that have lost their usual meaning.
    dropped: Vec<&'a str>,
    symbol_names: Signs,
    /// The signs for `G`, `Y` and `B`.
    palettes: Vec<Signs>,
    is_ascii_symbol: [bool; 128],
}

impl<'a> Lexicon<'a> {
    /// The lexicon for a log of these texts, since some words depend on what else it holds.
    pub fn new(rules: &'a Rules, taught: &'a Taught, texts: &[&str]) -> Self {
        let log = texts.concat().to_lowercase();
        let rivals = GRAMMAR.rivals.iter().filter(|(_, rival)| log.contains(*rival));
        let mut dropped = Vec::from_iter(rivals.map(|(word, _)| word.as_str()));
        let (mut words, mut tiles, mut names) = (Vec::new(), Signs::new(), Signs::new());
        for (text, meaning) in &taught.words {
            match *meaning {
                Meaning::Class(ref class) => {
                    // Only a taught out may stand with no number.
                    let classes = [GRAMMAR.class(class), GRAMMAR.class(&format!("{class}-peg"))];
                    let classes = classes.into_iter().flatten();
                    words.extend(classes.map(|class| (class, text.as_str())));
                }
                Meaning::Tile(tile) => tiles.push((text.clone(), tile)),
                Meaning::Symbol(symbol) => names.push((text.clone(), symbol)),
            }
        }
        let palettes = palettes(&tiles, taught.tiles.as_ref(), &dropped);
        let is_mark = |(_, meaning): &&(String, Meaning)| matches!(meaning, Meaning::Class(_));
        dropped.extend(taught.words.iter().filter(is_mark).map(|(text, _)| text.as_str()));
        Self {
            rules,
            taught_starts: Starts::of_all(words.iter().map(|own| own.1)),
            taught: words,
            dropped,
            symbol_names: if names.is_empty() { colours(rules, &log) } else { names },
            palettes,
            is_ascii_symbol: std::array::from_fn(|c| may_be_symbol(rules, char::from(c as u8))),
        }
    }

    /// Each word of a class that `text` starts with, as its length and its tag; the likeliest last.
    pub fn words(&self, class: usize, text: &str) -> impl Iterator<Item = (usize, Tag)> {
        let (all, first) = (&GRAMMAR.classes[class].1, text.chars().next().map(fold));
        let from = all.partition_point(|(word, _)| word.chars().next() < first);
        let usual = all[from..].iter().map(|(word, tag)| (word.as_str(), *tag));
        let usual = usual.take_while(move |(word, _)| word.chars().next() == first);
        let taught = self.taught.iter().rev().filter(move |(own, _)| *own == class);
        (usual.filter(|(word, _)| !self.dropped.contains(word)))
            .chain(taught.map(|(_, word)| (*word, Tag::default())))
            .filter_map(|(word, tag)| Some((length_of(word, text)?, tag)))
    }

    /// Where a shape that starts at `at` ends.
    pub fn shape(&self, shape: Shape, text: &str, at: usize, mode: Mode) -> Option<usize> {
        use Feedback::{ExactOnly, Positional, SharedOnly};
        let (before, rest) = text.split_at(at);
        let (feedback, is_loose) = (self.rules.built_in_feedback(), mode == Mode::Loose);
        let run = |test: fn(char) -> bool| rest.len() - rest.trim_start_matches(test).len();
        let one = |test: fn(char) -> bool| rest.chars().next().filter(|&c| test(c));
        let digits = || (!before.ends_with(is_digit)).then(|| run(is_digit)).filter(|&own| own > 0);
        let only_if = |holds: bool| holds.then_some(0);
        let taken = match shape {
            Shape::Code | Shape::SpacedCode if feedback.is_none() => None,
            Shape::Code if is_loose => self.loose_code(rest),
            Shape::Code => self.code(rest),
            Shape::SpacedCode => self.spaced_code(text, at).map(|(taken, _)| taken),
            Shape::TableName => None,
            // In `crane-GY--` the first dash is no tile.
            Shape::Row if rest.starts_with('-') && before.ends_with(is_letter) => None,
            Shape::Row => self.row(rest, mode).map(|(taken, _)| taken),
            Shape::Numeral => digits().filter(|&own| own == 1 || own == 2 && &rest[..1] != "0"),
            Shape::Length => digits().filter(|&own| rest[..own].parse() == Ok(self.rules.length())),
            Shape::Digits => digits(),
            Shape::Digit => rest.starts_with(is_digit).then_some(1),
            Shape::Name | Shape::Unknown | Shape::Plural if in_word(text, at) => None,
            Shape::Name => self.name(rest),
            Shape::Unknown if self.is_at_code(rest) => None,
            Shape::Unknown => self.name(rest).filter(|&own| !is_known(&rest[..own])),
            Shape::Plural => self.name(rest).filter(|&own| rest[..own].ends_with(['s', 'S'])),
            Shape::Face => one(|c| matches!(c, '😀'..='🙏')).map(char::len_utf8),
            Shape::Char => one(|c| c != '\n').map(char::len_utf8),
            Shape::Rest => Some(run(|c| c != '\n')),
            Shape::Spaces => Some(run(is_space)),
            Shape::Gap => Some(run(is_space)).filter(|&own| own > 0 || before.ends_with(is_space)),
            Shape::OneSpace => one(is_space).map(char::len_utf8),
            Shape::Tab => rest.starts_with('\t').then_some(1),
            Shape::Newline => rest.starts_with('\n').then_some(1),
            Shape::Edge => only_if(self.is_edge(text, at)),
            Shape::End => only_if(rest.is_empty() || rest.starts_with('\n')),
            Shape::NoCode => only_if(!self.is_at_code(rest)),
            Shape::IfTiles => only_if(is_loose || feedback == Some(Positional)),
            Shape::IfCounts => only_if(!matches!(feedback, None | Some(Positional))),
            Shape::IfOneNumber => only_if(matches!(feedback, Some(ExactOnly | SharedOnly))),
            Shape::IfNamed => only_if(feedback.is_none()),
            Shape::IfUnderFour => only_if(self.rules.length() < 4),
        };
        Some(at + taken?)
    }

    /// Where a guess may end that `text` starts with, in a game with a formula or a table.
    pub fn name_ends(&self, text: &str) -> Vec<usize> {
        let line = text.char_indices().take(4 * MAX_WORD).take_while(|&(_, c)| c != '\n');
        let ends = line.filter(|(_, c)| !c.is_whitespace()).map(|(at, c)| at + c.len_utf8());
        let is_guess = |&end: &usize| named::guess(self.rules, &text[..end]).is_ok();
        ends.filter(|&end| self.is_edge(text, end)).filter(is_guess).collect()
    }

    /// The code that some text is as a guess, or as a secret.
    pub fn read(&self, text: &str, is_secret: bool) -> Result<Code, Cause> {
        let spaced = self.spaced_code(text, 0).filter(|(taken, _)| *taken == text.len());
        let text = spaced.as_ref().map_or(text, |(_, symbols)| symbols);
        match (is_secret, self.rules.built_in_feedback()) {
            (true, _) => {
                self.rules.secret(text).map_err(|own| Cause::prefixed(phrase!("the secret"), own))
            }
            (_, None) => Ok(named::guess(self.rules, text)?.0),
            _ => self.rules.played(text).map_err(|own| Cause::prefixed(phrase!("the guess"), own)),
        }
    }

    /// The tiles that were matched, as `G`, `Y` and `B`.
    pub fn tiles(&self, text: &str) -> Result<String, Cause> {
        let row = self.row(text, Mode::Usual).or_else(|| self.row(text, Mode::Loose));
        let (tiles, length) = (row.unwrap_or_default().1, self.rules.length());
        if self.rules.feedback() != Feedback::Positional {
            let remedy = Remedy::one_of(Setting::Feedback, &["positional"]);
            Err(Cause::new(phrase!("the reply is a row of tiles"), remedy))
        } else if tiles.len() != length {
            Err(say!(
                "the reply has {count} tiles for {length} places",
                count = tiles.len(),
                length
            )
            .into())
        } else {
            Ok(tiles)
        }
    }

    pub fn is_at_code(&self, text: &str) -> bool {
        self.code(text).is_some_and(|end| self.is_edge(text, end))
    }

    fn is_symbol(&self, c: char) -> bool {
        self.is_ascii_symbol
            .get(c as usize)
            .copied()
            .unwrap_or_else(|| may_be_symbol(self.rules, c))
    }

    pub fn is_edge(&self, text: &str, at: usize) -> bool {
        let both = text[..at].chars().next_back().zip(text[at..].chars().next());
        !both.is_some_and(|(last, next)| {
            last.is_ascii_digit() && next.is_ascii_digit()
                || is_letter(last) && is_letter(next)
                || self.is_symbol(last) && self.is_symbol(next)
        })
    }

    fn code(&self, text: &str) -> Option<usize> {
        let symbols = text.char_indices().take_while(|&(_, c)| self.is_symbol(c));
        let (at, last) =
            symbols.take(self.rules.length()).nth(self.rules.length().checked_sub(1)?)?;
        let code = &text[..at + last.len_utf8()];
        // Any word may be played in a game of listed words, but a row of tiles is no word.
        let is_row = self.rules.is_listed() && self.is_row(code) && self.rules.guess(code).is_err();
        (!is_row).then_some(code.len())
    }

    /// A word that has the length of a code, or its symbols.
    fn loose_code(&self, text: &str) -> Option<usize> {
        let word = text.split(|c: char| !c.is_alphanumeric() && !self.is_symbol(c)).next()?;
        let is_of_symbols = word.len() > 1 && word.chars().all(|c| self.is_symbol(c));
        (is_of_symbols || word.chars().count() == self.rules.length()).then_some(word.len())
    }

    fn spaced_code(&self, text: &str, at: usize) -> Option<(usize, String)> {
        let symbol = |text: &str| {
            let own = text.chars().next().filter(|&c| self.is_symbol(c));
            let own = own.map(|c| (c.len_utf8(), c)).filter(|&(end, _)| self.is_edge(text, end));
            sign(&self.symbol_names, text).or(own)
        };
        let (rest, length) = (&text[at..], self.rules.length());
        let (taken, symbols) = series(rest, length, symbol)?;
        // In `5 1 2 3` the first symbol is no label.
        let before = text[..at].strip_suffix(separator(&rest[symbol(rest)?.0..], symbol));
        let last = before.and_then(|before| before.char_indices().next_back());
        let goes_on = last.is_some_and(|(at, c)| self.is_symbol(c) && self.is_edge(text, at));
        (symbols.chars().count() == length && !goes_on).then_some((taken, symbols))
    }

    fn row(&self, text: &str, mode: Mode) -> Option<(usize, String)> {
        let length = self.rules.length();
        let has_tiles = self.rules.feedback() == Feedback::Positional;
        let row = |palette: &Signs| {
            let (taken, tiles) = series(text, MAX_WORD, |text| sign(palette, text))?;
            let written = &text[..taken];
            let is_row = match mode {
                Mode::Loose if has_tiles => tiles.len() > 1,
                Mode::Loose => {
                    tiles.len() == length && !written.contains(|c: char| c.is_ascii_digit())
                }
                _ => tiles.len() == length,
            };
            // Some write `g` for grey beside `G` for green.
            let is_mixed =
                written.len() == tiles.len() && written.contains('g') && written.contains('G');
            (is_row && (!is_mixed || is_cased(palette))).then_some((taken, tiles))
        };
        self.palettes.iter().filter_map(row).rev().max_by_key(|(taken, _)| *taken)
    }

    fn is_row(&self, word: &str) -> bool {
        self.rules.feedback() == Feedback::Positional
            && word.len() > 2
            && self.row(word, Mode::Loose).is_some_and(|(taken, _)| taken == word.len())
    }

    /// The length of a word that does not bear on a reply. In a script without spaces it ends
    /// where one that does begins.
    fn name(&self, text: &str) -> Option<usize> {
        let tells = |word: &str| {
            GRAMMAR.is_telling.get(word) == Some(&true)
                || self.taught.iter().any(|(_, own)| *own == word)
                || self.symbol_names.iter().any(|(own, _)| own == word)
        };
        let mut end = 0;
        for (at, c) in text.char_indices().take(MAX_WORD) {
            let is_inner = at > 0 && "'_".contains(c) && text[at + 1..].starts_with(is_letter);
            let starts = text[at..]
                .char_indices()
                .take(6)
                .map(|(last, c)| &text[at..at + last + c.len_utf8()]);
            if !(is_unspaced(c) || c.is_alphabetic() || is_inner)
                || is_unspaced(c) && starts.into_iter().any(tells)
            {
                break;
            }
            end = at + c.len_utf8();
        }
        let word = text[..end].to_lowercase();
        (end > 0 && !tells(&word) && !self.is_row(&word)).then_some(end)
    }
}

/// Whether `c` is a symbol, or could be one in a code that the rules forbid or the lists lack.
fn may_be_symbol(rules: &Rules, c: char) -> bool {
    let alphabet = rules.alphabet();
    if is_unspaced(c) {
        return alphabet
            .symbols()
            .iter()
            .any(|&own| own == c || rules.is_listed() && is_unspaced(own));
    }
    let is_of_codes =
        c.is_ascii_digit() || rules.is_listed() && (c.is_alphabetic() || "+*/".contains(c));
    is_of_codes && rules.is_like_a_symbol(c) || alphabet.recognise(c).is_some()
}

/// The palettes that a log may use. Taught tiles join each; a palette that is `stated` replaces
/// those with which it shares a sign.
fn palettes(taught: &Signs, stated: Option<&[String; 3]>, dropped: &[&str]) -> Vec<Signs> {
    let signs = |palette: &[String; 3]| {
        let each = palette.iter().zip("GYB".chars());
        Signs::from_iter(
            each.flat_map(|(all, tile)| all.split(' ').map(move |own| (own.into(), tile))),
        )
    };
    let has = |signs: &Signs, text: &str| signs.iter().any(|(own, _)| own.to_lowercase() == text);
    let stated = stated.map(signs).unwrap_or_default();
    let mut usual = Vec::from_iter(GRAMMAR.palettes.iter().map(signs));
    usual.retain(|palette| palette.iter().all(|(text, _)| !has(&stated, text)));
    for palette in &mut usual {
        palette.retain(|(text, _)| !has(taught, text) && !dropped.contains(&text.as_str()));
        palette.extend(taught.iter().cloned());
    }
    usual.insert(0, stated);
    usual.iter_mut().for_each(|all| all.sort_by_key(|(text, _)| std::cmp::Reverse(text.len())));
    usual
}

/// The colours that the log names and the alphabet has. Two that would share a symbol, as pink and
/// purple would, are both left out.
fn colours(rules: &Rules, log: &str) -> Signs {
    if rules.is_listed() || rules.alphabet().symbols().len() > MAX_COLOURS {
        return Signs::new();
    }
    let named = GRAMMAR.colours.iter().filter_map(|(name, symbols)| {
        let symbol = symbols.chars().find(|&own| rules.alphabet().recognise(own).is_some())?;
        log.contains(name).then(|| (name.clone(), symbol))
    });
    let named = Signs::from_iter(named);
    let rivals =
        |symbol| named.iter().filter(|(name, own)| *own == symbol && name.is_ascii()).count();
    named.iter().filter(|(_, symbol)| rivals(*symbol) < 2).cloned().collect()
}

/// Whether only letter case tells some signs apart.
fn is_cased(signs: &Signs) -> bool {
    let twins = |(text, _): &(String, char)| {
        signs.iter().filter(|own| own.0.eq_ignore_ascii_case(text)).count()
    };
    signs.iter().any(|own| twins(own) > 1)
}

/// The length of the sign that `text` starts with, and what it stands for.
fn sign(signs: &Signs, text: &str) -> Option<(usize, char)> {
    let exact = signs
        .iter()
        .find(|(own, _)| text.starts_with(own.as_str()))
        .map(|(own, c)| (own.len(), *c));
    let alike = || signs.iter().find_map(|(own, c)| Some((length_of(own, text)?, *c)));
    exact.into_iter().chain(alike()).rev().max_by_key(|(length, _)| *length)
}

/// Up to `most` items with the same thing between each two: their length, and what they stand for.
fn series(
    text: &str,
    most: usize,
    item: impl Fn(&str) -> Option<(usize, char)>,
) -> Option<(usize, String)> {
    let (mut end, first) = item(text)?;
    let (mut items, usual) = (String::from(first), separator(&text[end..], &item));
    for _ in 1..most {
        let between = separator(&text[end..], &item);
        let start = end + between.len();
        let Some((length, next)) = item(&text[start..]) else { break };
        let is_cut = !between.is_empty() && in_word(text, start + length);
        if between.trim() != usual.trim() || between.is_empty() != usual.is_empty() || is_cut {
            break;
        }
        items.push(next);
        end = start + length;
    }
    Some((end, items))
}

/// The spaces and signs before the next item.
fn separator(text: &str, item: impl Fn(&str) -> Option<(usize, char)>) -> &str {
    let parts =
        |&(at, byte): &(usize, u8)| b" \t,;|/-'\"".contains(&byte) && item(&text[at..]).is_none();
    &text[..text.bytes().enumerate().take(MAX_WORD).take_while(parts).count()]
}

/// How much of `text` is `word`, in either letter case, if it starts with that.
pub(super) fn length_of(word: &str, text: &str) -> Option<usize> {
    let mut rest = text.chars();
    let is_there =
        word.chars().all(|own| rest.next().is_some_and(|c| c == own || fold(c) == fold(own)));
    is_there.then(|| text.len() - rest.as_str().len())
}

/// The form in which characters are compared.
pub(super) fn fold(c: char) -> char {
    match c.is_ascii() {
        true => c.to_ascii_lowercase(),
        false if is_unspaced(c) => c,
        false => plain(c).and_then(|c| c.to_lowercase().next()).unwrap_or(c),
    }
}

fn is_known(word: &str) -> bool {
    GRAMMAR.is_telling.contains_key(&word.to_lowercase())
}

fn is_digit(c: char) -> bool {
    c.is_ascii_digit()
}

pub(super) fn is_space(c: char) -> bool {
    c != '\n' && c.is_whitespace()
}

/// Whether this is of Chinese, Japanese or Korean, whose words need no spaces between them.
fn is_unspaced(c: char) -> bool {
    matches!(c, '\u{3040}'..='\u{D7FF}')
}

fn is_letter(c: char) -> bool {
    !is_unspaced(c) && c.is_alphabetic()
}

pub(super) fn in_word(text: &str, at: usize) -> bool {
    text[..at].ends_with(is_letter) && text[at..].starts_with(is_letter)
}
