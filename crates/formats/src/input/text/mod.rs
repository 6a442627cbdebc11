//! Bytes to text, whichever editor saved them.
//!
//! Unicode is known by its bytes. Any other encoding is the one that the user names, or else `guess`
//! finds it, with the help of `spelling`.

mod encoding;
mod guess;
mod spelling;
#[cfg(test)]
mod tests;

use std::io::Read;
use std::path::Path;

use encoding_rs::{ISO_2022_JP, UTF_8, UTF_16BE, UTF_16LE};
use numball_core::Cause;
use numball_core::remedy::{Remedy, Setting, Value};

pub use self::encoding::Encoding;
use super::InputError;
use super::error::excerpt;
use super::size_limit::{self, unreadable};
use crate::saved::without_excel_cells;

/// The contents of a file, and what was assumed to read them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Text {
    /// Every line ends in `\n` alone.
    pub text: String,
    /// The encoding, if it had to be guessed.
    pub guessed: Option<Encoding>,
    /// Tells of that guess.
    pub warning: Option<InputError>,
}

impl Text {
    /// Decodes UTF-8 or UTF-16, each with or without a byte order mark. Other bytes are read in
    /// `encoding`, which is guessed if it is not given.
    ///
    /// # Errors
    /// When the bytes are no text, or their encoding is in doubt.
    pub fn decode(bytes: &[u8], encoding: Option<Encoding>) -> Result<Self, InputError> {
        if bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xD0\xCF\x11\xE0") {
            return Err(InputError::new(
                "this is a workbook or an archive; save it as CSV or text",
            ));
        }
        let (known, body) = match encoding_rs::Encoding::for_bom(bytes) {
            Some((marked, mark)) => (Some(marked), &bytes[mark..]),
            None => (unmarked_encoding(bytes, encoding.map(|own| own.0)), bytes),
        };
        let used = known.map_or_else(|| guess::guess(body), Ok);
        let used = Encoding(used.map_err(|likely| doubt(body, &likely))?);
        let (text, is_damaged) = used.0.decode_without_bom_handling(body);
        let text = tidy(&text);
        let is_bad = |c| c == '\0' || (is_damaged && c == char::REPLACEMENT_CHARACTER);
        if let Some(offset) = text.find(is_bad) {
            let cause =
                format!("this line is not text in {used}; mend it, or save the file as UTF-8");
            return Err(fault_at(&text, offset, cause));
        }
        let guessed = known.is_none().then_some(used);
        let warning = guessed.map(|guessed| {
            let (number, line) = first_beyond_ascii(&text);
            InputError::new(format!(
                "the text is not Unicode, and is taken to be {guessed}, in which line {number} \
                 reads `{line}`; if that is wrong, name its encoding"
            ))
        });
        Ok(Self { text, guessed, warning })
    }

    /// Reads a stream to its end, and [decodes](Self::decode) it.
    ///
    /// # Errors
    /// When it cannot be read or decoded, or is longer than 1 GiB.
    pub fn read(stream: impl Read, encoding: Option<Encoding>) -> Result<Self, InputError> {
        Self::decode(&size_limit::read_stream(stream).map_err(unreadable)?, encoding)
    }

    /// Reads a file as [`read`](Self::read) reads a stream. The warning has the file's name.
    ///
    /// # Errors
    /// Those of [`read`](Self::read), with the file's name.
    pub fn from_file(path: &Path, encoding: Option<Encoding>) -> Result<Self, InputError> {
        Self::from_file_by(path, |_| encoding)
    }

    /// As [`from_file`](Self::from_file), for a file that may itself name its encoding.
    pub(super) fn from_file_by(
        path: &Path,
        encoding: impl FnOnce(&[u8]) -> Option<Encoding>,
    ) -> Result<Self, InputError> {
        let bytes = size_limit::read_file(path).map_err(unreadable);
        let read = bytes.and_then(|bytes| Self::decode(&bytes, encoding(&bytes)));
        let read = read.map_err(|error| error.in_file(path))?;
        Ok(Self { warning: read.warning.map(|warning| warning.in_file(path)), ..read })
    }
}

/// The text that [`Text::decode`] finds with no encoding given.
///
/// # Errors
/// When the bytes are no text, or their encoding is in doubt.
pub fn decode(bytes: &[u8]) -> Result<String, InputError> {
    Ok(Text::decode(bytes, None)?.text)
}

/// Reads a stream to its end, and [decodes](decode) it.
///
/// # Errors
/// When it cannot be read, is longer than 1 GiB or is not text.
pub fn read_text(stream: impl Read) -> Result<String, InputError> {
    Ok(Text::read(stream, None)?.text)
}

/// Reads a file as [`read_text`] reads a stream.
///
/// # Errors
/// Those of [`read_text`], with the file's name.
pub fn read_file(path: &Path) -> Result<String, InputError> {
    Ok(Text::from_file(path, None)?.text)
}

/// A fault in the line of `text` that holds the byte at `offset`.
pub(super) fn fault_at(text: &str, offset: usize, cause: impl Into<Cause>) -> InputError {
    let before = text.bytes().take(offset).filter(|&byte| byte == b'\n').count();
    InputError::at(before + 1, text.lines().nth(before).unwrap_or_default(), cause)
}

/// The encoding of bytes with no byte order mark, unless it has to be guessed.
fn unmarked_encoding(
    bytes: &[u8],
    named: Option<&'static encoding_rs::Encoding>,
) -> Option<&'static encoding_rs::Encoding> {
    // Only UTF-16 has zero bytes: the upper half of each digit, space and line end.
    let zeros = |from| bytes.iter().skip(from).step_by(2).filter(|&&byte| byte == 0).count();
    let (even, odd) = (zeros(0), zeros(1));
    if even + odd > 0 && named.is_some_and(|named| named == UTF_16LE || named == UTF_16BE) {
        return named;
    } else if even.max(odd) * 16 > bytes.len() && bytes.len().is_multiple_of(2) {
        return Some(if odd >= even { UTF_16LE } else { UTF_16BE });
    }
    match (str::from_utf8(bytes), named) {
        // This encoding has no byte beyond ASCII.
        (Ok(text), Some(named)) if named == ISO_2022_JP && text.is_ascii() => Some(named),
        (Ok(text), Some(named)) if guess::is_utf8_by_chance(text, named) => Some(named),
        (Ok(_), _) => Some(UTF_8),
        (Err(_), Some(named)) if even + odd == 0 && !named.decode_without_bom_handling(bytes).1 => {
            Some(named)
        }
        (Err(_), _) if even + odd > 0 || guess::is_damaged_utf8(bytes) => Some(UTF_8),
        (Err(_), named) => named,
    }
}

/// Gives every line the same end, and drops what editors and spreadsheets need but is no text.
fn tidy(text: &str) -> String {
    // Files that were joined keep their marks, and old editors end a file with Ctrl-Z.
    let mut text = text.trim_end_matches('\x1A').to_owned();
    let line_ends = ["\r\r\n", "\r\n", "\r", "\u{85}", "\u{2028}", "\u{2029}"];
    for (old, new) in [("\u{FEFF}", "")].into_iter().chain(line_ends.map(|end| (end, "\n"))) {
        // A table may be very long, so it is copied only when it changes.
        if text.contains(old) {
            text = text.replace(old, new);
        }
    }
    without_excel_cells(text)
}

/// The number and the start of the first line on which encodings differ.
fn first_beyond_ascii(text: &str) -> (usize, String) {
    let (number, line) = (1..).zip(text.lines()).find(|own| !own.1.is_ascii()).unwrap_or((1, ""));
    (number, excerpt(line))
}

/// The refusal of bytes whose encoding is not known, with their `likely` readings.
fn doubt(bytes: &[u8], likely: &[&'static encoding_rs::Encoding]) -> InputError {
    let read = |encoding: &'static encoding_rs::Encoding| {
        tidy(&encoding.decode_without_bom_handling(bytes).0)
    };
    let text = read(UTF_8);
    let differing = match likely {
        [one, other, ..] => {
            read(one).lines().zip(read(other).lines()).position(|(one, other)| one != other)
        }
        _ => None,
    };
    let damaged = || text.lines().position(|line| line.contains(char::REPLACEMENT_CHARACTER));
    let index = differing.or_else(damaged).unwrap_or(0);
    let reading = |&encoding| {
        let line = excerpt(read(encoding).lines().nth(index).unwrap_or_default());
        format!("`{line}` in {}", Encoding(encoding))
    };
    let cause = match Vec::from_iter(likely.iter().map(reading)).join(", or ") {
        none if none.is_empty() => Cause::new(
            "this line is not text in UTF-8, and makes no words in another usual encoding",
            Remedy::set([(Setting::Encoding, Value::Unknown)]).when("unless it is damaged"),
        ),
        readings => Cause::new(
            format!(
                "this line is not text in UTF-8, and its encoding is in doubt: it reads {readings}"
            ),
            Remedy::one_of(
                Setting::Encoding,
                &Vec::from_iter(likely.iter().map(|&own| Encoding(own).name())),
            )
            .when("to choose"),
        ),
    };
    InputError::at(index + 1, text.lines().nth(index).unwrap_or_default(), cause)
}
