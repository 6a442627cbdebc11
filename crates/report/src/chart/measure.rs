//! Measures and wraps text, which SVG does not do itself. The reader's fonts are not known, so
//! each width is a generous guess.

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

/// The height of a line of text.
pub const LINE: f64 = 16.0;

/// The width of a letter in a sentence, where narrow ones and spaces make up for the wide.
const LETTER: f64 = 6.6;

/// The width of a short label.
pub fn text_width(text: &str) -> f64 {
    7.5 * text.width() as f64
}

/// Lines that fit `width`. A word is cut only if it is longer than a line.
pub fn wrap(text: &str, width: f64) -> Vec<String> {
    let (room, mut lines, mut line) = ((width / LETTER) as usize, Vec::new(), String::new());
    for word in text.split_inclusive(' ') {
        if !line.is_empty() && line.width() + word.trim_end().width() > room {
            lines.push(std::mem::take(&mut line));
        }
        for letter in word.chars() {
            if letter != ' ' && line.width() + letter.width().unwrap_or(0) > room {
                lines.push(std::mem::take(&mut line));
            }
            line.push(letter);
        }
    }
    lines.extend((!line.is_empty()).then_some(line));
    lines
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_break_between_words_where_they_can() {
        for (text, lines) in [
            ("", &[][..]),
            ("a total of 206", &["a total ", "of 206"]),
            ("in a/long/path.json", &["in ", "a/long/p", "ath.json"]),
            ("숫자 야구", &["숫자 ", "야구"]),
        ] {
            assert_eq!(wrap(text, 8.5 * LETTER), lines);
        }
    }
}
