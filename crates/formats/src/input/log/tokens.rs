//! Cuts text into numbers, words and signs. Only spaces and punctuation fall between them.

use super::lexicon::{Lexicon, Word};

/// What ends a prompt or a speaker's name.
pub(super) const NAME_ENDS: [char; 3] = [':', ']', '>'];

/// The signs that only separate. A minus sign counts as one unless the whole reply is signs.
const PUNCTUATION: &str = ",;:.!?'\"`()[]{}<>=|/\\_-#~·•…→⇒➡▶►»«¡¿、。「」【】";

/// Marks that run together with other words, the longest first.
const KOREAN_MARKS: [&str; 5] = ["스트라이크", "스트", "볼", "뽈", "아웃"];

/// No known word, and no run of them, is longer in bytes.
const LONGEST: usize = 64;

/// No known phrase has more words.
const LONGEST_PHRASE: usize = 5;

/// A number, a word, a phrase or a sign, and where it stands.
#[derive(Clone, Copy, Debug)]
pub(super) struct Token<'a> {
    pub word: Word,
    pub text: &'a str,
    /// The text after it.
    pub after: &'a str,
    /// The text from its start on.
    pub from: &'a str,
    /// Whether it runs together with other words, as each letter of `BWW` does.
    pub is_part: bool,
}

impl<'a> Token<'a> {
    /// The first `length` bytes of `text`.
    fn cut(word: Word, text: &'a str, length: usize) -> Self {
        Self { word, text: &text[..length], after: &text[length..], from: text, is_part: false }
    }

    pub fn number(&self) -> Option<usize> {
        match self.word {
            Word::Number(number) => Some(number),
            _ => None,
        }
    }

    pub fn is_digits(&self) -> bool {
        self.text.starts_with(|c: char| c.is_ascii_digit())
    }

    pub fn is_mark(&self) -> bool {
        matches!(self.word, Word::Mark(..))
    }

    /// Whether it is a sign that may stand for a mark, as a face or a thumb does not.
    pub fn may_be_a_peg(&self) -> bool {
        let is_mood = |c| matches!(c, '😀'..='🙏' | '🤐'..='🤯' | '🥰'..='🥺' | '👍'..='👏' | '🎉');
        self.word == Word::Sign && !self.text.contains(is_mood)
    }

    /// Whether a value is to follow, as in `strikes: 1`.
    pub fn is_label(&self) -> bool {
        self.after.trim_start_matches([' ', '"', '\'']).starts_with([':', '=', '?'])
    }

    /// Whether it ends a prompt or a speaker's name.
    pub fn ends_a_name(&self) -> bool {
        self.after.trim_start().starts_with(NAME_ENDS)
    }

    /// The spaces and punctuation between it and the token after it.
    pub fn gap(&self, next: &Self) -> &'a str {
        &self.after[..self.after.len() - next.from.len()]
    }

    /// Whether it is a number that the next token, a mark, could take as its count. In `2: Strike`
    /// the number is a round.
    pub fn counts(&self, next: &Self) -> bool {
        self.number().is_some() && next.is_mark() && !self.gap(next).contains([':', ')', ']'])
    }
}

impl Lexicon<'_> {
    /// The tokens of some text. Words may run together: `BWW`, `FermiPico`, `원볼입니다`.
    pub fn tokens<'t>(&self, mut rest: &'t str) -> Vec<Token<'t>> {
        let mut all: Vec<Token> = Vec::new();
        while let Some(first) = rest.chars().next() {
            let Some(token) = self.taught_at(rest).or_else(|| self.usual_at(first, rest)) else {
                rest = &rest[first.len_utf8()..];
                continue;
            };
            let is_counted = all.last().is_some_and(|last| last.number().is_some());
            let split = || {
                let ending = || self.with_ending(rest, token.text).filter(|_| is_counted);
                self.parts(rest, token.text).or_else(ending)
            };
            match (token.word == Word::Unknown).then(split).flatten() {
                Some(parts) => all.extend(parts.iter().map(|&own| Token { is_part: true, ..own })),
                None => all.push(token),
            }
            rest = token.after;
        }
        all
    }

    /// The tokens of a heading, in which a mark may be part of a name: `ballCount`, `numCows`.
    pub fn heading_tokens<'t>(&self, text: &'t str) -> Vec<Token<'t>> {
        let mut tokens = self.tokens(text);
        tokens.retain(|token| !(token.is_part && token.text.is_ascii()));
        let is_open =
            |token: &&mut Token| token.word == Word::Unknown && token.text.len() <= LONGEST;
        for token in tokens.iter_mut().filter(is_open) {
            let text = token.text;
            let hump = text.rfind(char::is_uppercase).map(|at| &text[at..]);
            let starts = (1..text.len()).filter(|&end| !text.is_ascii() || end > 3);
            let parts = starts.filter_map(|end| text.get(..end)).chain(hump);
            let mut meanings = parts.filter(|part| part.len() > 2).map(|part| self.meaning(part));
            token.word = meanings.find(|word| matches!(word, Word::Mark(..))).unwrap_or(token.word);
        }
        tokens
    }

    pub fn has(&self, text: &str, word: Word) -> bool {
        self.tokens(text).iter().any(|token| token.word == word)
    }

    /// Whether the text holds a word or a sign that a rule file teaches.
    pub fn has_taught(&self, text: &str) -> bool {
        let is_taught = |token: &Token| self.taught_at(token.text).is_some();
        !self.taught.is_empty() && self.tokens(text).iter().any(is_taught)
    }

    /// Whether some mark has a number: `1S`, `2 balls`, `cows: 1`.
    pub fn counts_marks(&self, text: &str) -> bool {
        self.tokens(text).windows(2).any(|pair| {
            let ([first, second], gap) = ([pair[0], pair[1]], pair[0].gap(&pair[1]));
            let is_word = |token: Token| token.is_mark() && token.text.len() > 1;
            first.counts(&second) && (gap.is_empty() || gap == " " && is_word(second))
                || is_word(first) && first.is_label() && second.number().is_some()
        })
    }

    /// Whether an unknown word may be a slip for a mark: `lB`, `Pcio`, `twoS`.
    pub fn is_near_a_mark(&self, text: &str) -> bool {
        let ends_in_one =
            text.len().checked_sub(1).and_then(|last| text.get(last..)).is_some_and(|last| {
                last.contains(char::is_uppercase) && matches!(self.meaning(last), Word::Mark(..))
            });
        let text = text.to_lowercase();
        let is_near =
            |known: &str| known.chars().count() > 2 && strsim::osa_distance(known, &text) <= 1;
        text.len() <= 2
            || ends_in_one
            || KOREAN_MARKS.iter().any(|mark| text.contains(mark))
            || text.len() <= LONGEST && self.marks().any(is_near)
    }

    fn taught_at<'t>(&self, text: &'t str) -> Option<Token<'t>> {
        self.taught.iter().find_map(|&(own, word)| {
            let (start, after) = text.split_at_checked(own.len())?;
            let goes_on =
                start.ends_with(char::is_alphabetic) && after.starts_with(char::is_alphabetic);
            (start.to_lowercase() == own && !goes_on).then(|| Token::cut(word, text, own.len()))
        })
    }

    fn usual_at<'t>(&self, first: char, text: &'t str) -> Option<Token<'t>> {
        if first.is_ascii_digit() {
            let length = text.bytes().take_while(u8::is_ascii_digit).count();
            let number = text[..length].parse().unwrap_or(usize::MAX);
            return Some(Token::cut(Word::Number(number), text, length));
        } else if first.is_alphabetic() {
            return Some(self.phrase_at(text));
        } else if first.is_whitespace() || first.is_control() || PUNCTUATION.contains(first) {
            return None;
        }
        let word = match self.meaning(&text[..first.len_utf8()]) {
            Word::Unknown if is_peg(first) || first.is_numeric() => Word::Piece,
            Word::Unknown => Word::Sign,
            word => word,
        };
        Some(Token::cut(word, text, first.len_utf8()))
    }

    /// The longest known phrase that the text starts with, or else its first word.
    fn phrase_at<'t>(&self, text: &'t str) -> Token<'t> {
        let next_end = |&end: &usize| {
            let rest = text[end..].strip_prefix([' ', '_', '-'])?;
            rest.starts_with(char::is_alphabetic).then(|| end + 1 + word_length(rest))
        };
        let ends = std::iter::successors(Some(word_length(text)), next_end).take(LONGEST_PHRASE);
        let phrases = ends
            .map(|end| Token::cut(self.meaning(&text[..end].replace(['_', '-'], " ")), text, end));
        let longest =
            phrases.reduce(|best, own| if own.word == Word::Unknown { best } else { own });
        longest.expect("there is a first word")
    }

    /// The known words that make up `whole`, with which `text` starts.
    fn parts<'t>(&self, mut text: &'t str, mut whole: &str) -> Option<Vec<Token<'t>>> {
        let is_ascii = Some(whole).filter(|whole| whole.len() <= LONGEST)?.is_ascii();
        let mut parts = Vec::new();
        while !whole.is_empty() {
            let starts = (1..=whole.len()).rev().filter_map(|end| whole.get(..end));
            let mut tokens = starts.map(|start| Token::cut(self.meaning(start), text, start.len()));
            let part = tokens.find(|token| token.word != Word::Unknown)?;
            (text, whole) = (part.after, &whole[part.text.len()..]);
            parts.push(part);
        }
        // `이` is a particle after a word, and "two" before a mark.
        if let [first, second, ..] = &mut parts[..]
            && first.text == "이"
            && second.is_mark()
        {
            first.word = Word::Number(2);
        }
        // Many English words can be spelled in marks, but few in those of one notation.
        let notations = || {
            parts.iter().filter_map(|part| match part.word {
                Word::Mark(_, notation) => notation,
                _ => None,
            })
        };
        // Letters that are marks have one case, which `Bob` has not.
        let cases = || parts.iter().filter(|part| part.text.len() == 1).map(|part| part.text < "a");
        let are_marks = parts.iter().all(Token::is_mark)
            && cases().all(|case| Some(case) == cases().next())
            && notations().all(|notation| Some(notation) == notations().next());
        (are_marks || !is_ascii).then_some(parts)
    }

    /// A Korean mark and its ending. The copula (`볼이었어`) and laughter say nothing more; any other
    /// ending might.
    fn with_ending<'t>(&self, text: &'t str, whole: &str) -> Option<Vec<Token<'t>>> {
        let mark = KOREAN_MARKS.iter().find(|mark| whole.starts_with(**mark))?;
        let ending = &whole[mark.len()..];
        let is_copula =
            ending.starts_with(['이', '입', '임', '였', '네', '예', '요', '야', '다', 'ㅋ', 'ㅎ']);
        let mut others = ["아니", "아닌", "아님", "아냐"].iter().chain(&KOREAN_MARKS);
        let says_more = others.any(|word| ending.contains(word));
        let word = if is_copula && !says_more { Word::Filler } else { Word::Doubt };
        let mark = Token::cut(self.meaning(mark), text, mark.len());
        Some(vec![mark, Token::cut(word, mark.after, ending.len())])
    }
}

/// The length of the first word, with any apostrophe inside it.
fn word_length(text: &str) -> usize {
    let is_inside = |&(at, c): &(usize, char)| {
        c.is_alphabetic() || c == '\'' && text[at + 1..].starts_with(char::is_alphabetic)
    };
    text.char_indices().find(|own| !is_inside(own)).map_or(text.len(), |(at, _)| at)
}

/// Circles, squares and the like.
fn is_peg(sign: char) -> bool {
    matches!(sign, '■'..='◿' | '⚪' | '⚫' | '⬛' | '⬜' | '⭕' | '🔴' | '🔵' | '🟠'..='🟫')
}
