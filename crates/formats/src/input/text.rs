//! Bytes to text: UTF-8, a byte order mark, or the encoding that the user names. Nothing is guessed.

use std::path::Path;

use encoding_rs::UTF_8;
use numball_core::remedy::{Remedy, Setting};
use numball_core::{Cause, phrase, say};

use super::{Encoding, InputError, Source, read_bytes};

/// How the workbooks of Excel begin, new and old.
const WORKBOOKS: [&[u8]; 2] = [b"PK\x03\x04", b"\xD0\xCF\x11\xE0"];

/// Reads a file and [decodes](decode) it.
///
/// # Errors
/// When it cannot be read, is longer than 1 GiB or is not text. The error names the file.
pub fn read_text(
    source: &dyn Source,
    name: &Path,
    encoding: Option<Encoding>,
) -> Result<String, InputError> {
    decode(read_bytes(source, name)?, encoding).map_err(|error| error.in_file(name))
}

/// The text of some bytes, with every line ending in `\n` alone. `encoding` is for bytes that are
/// not UTF-8 and have no byte order mark, so one setting serves a mix of old and new files.
///
/// # Errors
/// At the first line that is not text.
pub fn decode(bytes: impl Into<Vec<u8>>, encoding: Option<Encoding>) -> Result<String, InputError> {
    let named = encoding.map_or(UTF_8, |own| own.0);
    // UTF-16 and ISO-2022-JP can pass for UTF-8, by bytes that no text has.
    let is_plain = |text: &str| !text.contains('\0') && (named == UTF_8 || !text.contains('\x1B'));
    let bytes = match String::from_utf8(bytes.into()) {
        Ok(text) if is_plain(&text) => return Ok(tidy(text)),
        Ok(text) => text.into_bytes(),
        Err(error) => error.into_bytes(),
    };
    if WORKBOOKS.iter().any(|start| bytes.starts_with(start)) {
        return Err(InputError::new(phrase!(
            "this is a workbook or an archive; save it as CSV or text"
        )));
    }
    let (text, used, is_damaged) = named.decode(&bytes);
    let text = tidy(text.into_owned());
    let is_bad = |c| c == '\0' || (is_damaged && c == char::REPLACEMENT_CHARACTER);
    let Some(offset) = text.find(is_bad) else { return Ok(text) };
    let cause = say!("this line is not text in {encoding}", encoding = Encoding(used));
    let remedy = Remedy::one_of(Setting::Encoding, &["cp949"])
        .when(phrase!("if it is in another encoding, such as that of Korean Windows"));
    let is_marked = encoding_rs::Encoding::for_bom(&bytes).is_some();
    Err(fault_at(&text, offset, Cause::new(cause, (!is_marked).then_some(remedy))))
}

/// A fault in the line of `text` that holds the byte at `offset`.
pub(super) fn fault_at(text: &str, offset: usize, cause: impl Into<Cause>) -> InputError {
    let before = text.bytes().take(offset).filter(|&byte| byte == b'\n').count();
    InputError::at(before + 1, text.lines().nth(before).unwrap_or_default(), cause)
}

/// Gives every line the same end, and drops what editors add but is no text: byte order marks, which
/// files keep when they are joined, and a closing Ctrl-Z.
fn tidy(mut text: String) -> String {
    text.truncate(text.trim_end_matches('\x1A').len());
    text.drain(..text.len() - text.trim_start_matches('\u{FEFF}').len());
    for end in ["\r\r\n", "\r\n", "\r", "\n\u{FEFF}"] {
        // A table may be very long, so it is copied only when it changes.
        if text.contains(end) {
            text = text.replace(end, "\n");
        }
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bytes_are_decoded_as_stated_or_refused_at_their_line() {
        type Case = (&'static [u8], &'static str, Result<&'static str, usize>);
        let cases: &[Case] = &[
            (b"a\r\nb\rc\r\r\n\x1A", "", Ok("a\nb\nc\n")),
            (b"\xEF\xBB\xBFa\n\xEF\xBB\xBFb", "", Ok("a\nb")),
            (b"\xFF\xFEa\0\xFC\xBC", "", Ok("a볼")),
            (b"\xFE\xFF\0a\xBC\xFC", "cp949", Ok("a볼")),
            (b"1\0\n\0", "utf-16le", Ok("1\n")),
            (b"1\xBA\xBC", "cp949", Ok("1볼")),
            (b"\x8C\x63", "CP949", Ok("똠")),
            (b"\x1B$B$\"\x1B(B", "iso-2022-jp", Ok("あ")),
            (b"da\xF0", "windows-1254", Ok("dağ")),
            ("1볼".as_bytes(), "windows-1251", Ok("1볼")),
            (b"123\n1\xBA\xBC", "", Err(2)),
            (b"1\0\n\0", "", Err(1)),
            (b"a\nb\n\xBA", "cp949", Err(3)),
        ];
        for &(bytes, encoding, expected) in cases {
            let found = decode(bytes, encoding.parse().ok());
            let found = found.as_deref().map_err(|error| error.line().unwrap());
            assert_eq!(found, expected, "{bytes:?} in {encoding:?}");
        }
    }
}
