//! Words a refusal so that it shows the line to add to a rule file.

use super::lexicon::{Lexicon, Word};
use super::tokens::Token;
use crate::input::error::excerpt;

/// Advice for a reply that could not be read, to follow the cause. It is empty if the reply has no
/// word or sign to teach.
pub(super) fn for_reply(text: &str, lexicon: &Lexicon) -> String {
    let (length, tokens) = (lexicon.rules.length(), lexicon.tokens(text));
    let unknown = unknown(&tokens, lexicon);
    let (example, meaning, key, others) = if lexicon.has_tiles() {
        let row =
            text.split([' ', '\t', ',', ':', '=']).find(|word| word.chars().count() == length);
        let letters = row.into_iter().flat_map(|row| row.split_inclusive(|_| true));
        let mut tiles = letters.filter(|tile| lexicon.tiles(tile).is_none());
        let tile = tiles.next().or_else(|| unknown.first().map(|token| token.text));
        (tile, "a green tile", "green", "yellow-words and black-words")
    } else {
        // In `2 correct, 1 misplaced`, the first word may be meant for the strikes.
        let counts = tokens.iter().filter(|token| token.is_digits()).count();
        let right = tokens.iter().find(|token| token.word == Word::Right && counts > 1);
        let word = unknown.first().or(right).map(|first| phrase(first, &tokens));
        let is_row = |word: &&str| word.len() <= length && word.chars().all(char::is_uppercase);
        let letter = word.filter(is_row).and_then(|row| row.get(..1));
        (letter.or(word), "a strike", "strike", "ball-words, nothing-words and hit-words")
    };
    example.map_or_else(String::new, |example| {
        let example = excerpt(example);
        format!(
            "; if `{example}` is {meaning}, add the line `{key}-words = [{example:?}]` to a rule \
             file ({others} work alike)"
        )
    })
}

/// Advice for a record that starts with as many words as a code has symbols.
pub(super) fn for_names(text: &str, lexicon: &Lexicon) -> Option<String> {
    let (tokens, rules) = (lexicon.tokens(text), lexicon.rules);
    let is_name =
        |token: &&Token| matches!(token.word, Word::Unknown | Word::Piece | Word::Mark(..));
    let names = Vec::from_iter(tokens.iter().take_while(is_name).take(rules.length()));
    let has_reply =
        tokens[names.len()..].iter().any(|own| own.is_digits() || own.word == Word::Piece);
    if names.len() < rules.length().max(2) || rules.is_listed() || !has_reply {
        return None;
    }
    let mut distinct = Vec::from_iter(names.iter().map(|name| excerpt(name.text).to_lowercase()));
    distinct.sort();
    distinct.dedup();
    let symbols = rules.alphabet().symbols().iter().map(|symbol| symbol.to_string());
    let pairs = symbols.zip(distinct).map(|(symbol, name)| format!("{symbol:?} = {name:?}"));
    Some(format!(
        "; if the first words name the symbols of a guess, add a line such as \
         `symbol-names = {{ {} }}` to a rule file, with each name at its symbol",
        Vec::from_iter(pairs).join(", ")
    ))
}

fn unknown<'t>(tokens: &[Token<'t>], lexicon: &Lexicon) -> Vec<Token<'t>> {
    let is_unknown = |token: &&Token| match token.word {
        Word::Unknown | Word::Sign | Word::Piece => {
            !lexicon.has_tiles() || lexicon.tiles(token.text).is_none()
        }
        _ => false,
    };
    tokens.iter().filter(is_unknown).copied().collect()
}

/// The words from `first` up to the next number or punctuation, if the reply has numbers.
fn phrase<'t>(first: &Token<'t>, tokens: &[Token]) -> &'t str {
    let rest = first.after.trim_start_matches(|c: char| c.is_alphabetic() || c == ' ');
    let more = first.after[..first.after.len() - rest.len()].trim_end();
    match first.word == Word::Unknown && tokens.iter().any(Token::is_digits) {
        true => &first.from[..first.text.len() + more.len()],
        false => first.text,
    }
}
