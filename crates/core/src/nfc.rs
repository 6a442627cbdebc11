//! One form for text that Unicode can write in two.
//!
//! `é` is one character, or `e` and an accent; `사` is one, or two letters. A symbol is a character,
//! so the two forms would be different games. All text is therefore *composed* (Unicode's NFC).

use std::borrow::Cow;

use unicode_normalization::{UnicodeNormalization, is_nfc};

/// The composed form of some text.
pub fn composed(text: &str) -> Cow<'_, str> {
    if text.is_ascii() || is_nfc(text) {
        text.into()
    } else {
        text.nfc().collect::<String>().into()
    }
}
