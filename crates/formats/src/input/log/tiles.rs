//! Replies that are a row of tiles.

use std::ops::Range;

use numball_core::Tile;

use super::aside::{self, Place};
use super::lexicon::{Lexicon, Word};
use super::said::{Heard, Hearing, Said};
use super::scene::Scene;

/// A row of tiles, which the number of words left may follow. Under other feedback rules, only
/// unmistakable tiles count.
pub(super) fn read<'t>(text: &'t str, scene: Scene) -> Hearing<'t> {
    let (lexicon, length) = (scene.lexicon, scene.lexicon.rules.length());
    if !lexicon.has_tiles() && !text.contains(['G', 'Y', 'g', 'y', '🟩', '🟨', '⬛', '⬜']) {
        return Ok(None);
    }
    let is_idle = |word: &str| {
        matches!(lexicon.meaning(word), Word::Reply | Word::Filler)
            && !lexicon.is_code_shaped(word)
            && lexicon.tiles(word).is_none()
    };
    let is_digits = |word: &str| word.bytes().all(|byte| byte.is_ascii_digit());
    let (mut tiles, mut written, mut end) = (Vec::new(), String::new(), 0);
    for range in words(text, lexicon).skip_while(|range| is_idle(&text[range.clone()])) {
        let word = &text[range.clone()];
        let is_count = tiles.len() >= length && is_digits(word) && !is_digits(&written);
        let Some(more) = tiles_of(word, lexicon).filter(|_| !is_count) else { break };
        tiles.extend(more);
        written += word;
        end = range.end;
    }
    let rest = &text[end..];
    let is_ruled_line = written.chars().all(|c| "-_.".contains(c));
    if tiles.len() != length {
        let is_row = tiles.len() > 2 || !rest.contains(char::is_alphanumeric);
        return match is_row && !is_ruled_line && lexicon.has_tiles() {
            true => Err(format!("the reply has {} tiles for {length} places", tiles.len())),
            false => Ok(None),
        };
    }
    match aside::check(after_count(rest, lexicon), Place::Remark, scene) {
        Ok(()) if lexicon.has(rest, Word::Doubt) => {
            Err("the words after the tiles doubt them".into())
        }
        Ok(()) => Ok(Some(Heard::new(Said::Tiles(tiles, written)).beside(rest))),
        Err(cause) if lexicon.has_tiles() => Err(cause.text),
        Err(_) => Ok(None),
    }
}

/// The stretches between separators. A dash alone, or one that joins the row to its guess, is one.
fn words<'t>(text: &'t str, lexicon: &'t Lexicon) -> impl Iterator<Item = Range<usize>> + 't {
    let separates = move |c: char| {
        c.is_whitespace() || ",;:=|/<>→\"'`[](){}!".contains(c) && !lexicon.is_taught_tile(c)
    };
    let mut start = 0;
    text.split_inclusive(separates).filter_map(move |piece| {
        let at = start;
        start += piece.len();
        let word = piece.strip_suffix("->").unwrap_or(piece).trim_end_matches(separates);
        let joint = usize::from(at == 0 && word.starts_with('-'));
        let is_dash = word == "-" && !lexicon.is_taught_tile('-');
        (word.len() > joint && !is_dash).then(|| at + joint..at + word.len())
    })
}

/// Dots are black tiles in a whole row such as `..YY.`, and elsewhere end a sentence.
fn tiles_of(word: &str, lexicon: &Lexicon) -> Option<Vec<Tile>> {
    let is_dotted = lexicon.has_tiles()
        && word.len() == lexicon.rules.length()
        && word.chars().all(|c| ".GYgy".contains(c));
    lexicon.tiles(word).or_else(|| match is_dotted {
        true => lexicon.tiles(&word.replace('.', "_")),
        false => lexicon.tiles(word.strip_suffix('.')?),
    })
}

/// The text after a count such as `245` or `(1,024)`, if it starts with one.
fn after_count<'t>(text: &'t str, lexicon: &Lexicon) -> &'t str {
    let start = text.trim_start_matches(|c: char| c.is_ascii_punctuation() || c.is_whitespace());
    let mut rest = start.trim_start_matches(|c: char| c.is_ascii_digit());
    let is_group = |group: &&str| group.bytes().take_while(u8::is_ascii_digit).count() == 3;
    while let Some(group) = rest.strip_prefix(',').filter(is_group) {
        rest = &group[3..];
    }
    let count = &start[..start.len() - rest.len()];
    let is_count = !count.is_empty() && !lexicon.is_code_shaped(count) && lexicon.has_tiles();
    if is_count { rest } else { text }
}
