//! Whether decoded text looks like words, as it seldom does under a wrong encoding.

use encoding_rs::{BIG5, EUC_JP, EUC_KR, Encoding, GBK, SHIFT_JIS, UTF_8};

/// The share of the words beyond ASCII that people could have written, if `text` was stored in
/// `encoding`. It is 1 if there are none.
pub(super) fn sound_share(text: &str, encoding: &'static Encoding) -> f64 {
    let is_gap = |c: char| (c.is_ascii() && !c.is_ascii_alphabetic()) || is_sign(c);
    let words = Vec::from_iter(text.split(is_gap).filter(|word| !word.is_ascii()));
    let odd = words.iter().filter(|word| !is_word(word, encoding)).count();
    1.0 - odd as f64 / words.len().max(1) as f64
}

/// Whether nearly all words are sound. A long text may have a few rare ones.
pub(super) fn is_plausible(text: &str, encoding: &'static Encoding) -> bool {
    sound_share(text, encoding) >= 0.85
}

/// Punctuation, arrows, pegs, circled digits and full-width forms.
fn is_sign(c: char) -> bool {
    "\u{A0}«»°×÷·¿¡€№".contains(c)
        || matches!(c, '\u{2010}'..='\u{201F}' | '•' | '…' | '※' | '←'..='⇿' | '①'..='⓿')
        || matches!(c, '■'..='➿' | '\u{3000}'..='〕' | '・' | '！'..='～')
}

fn is_word(word: &str, encoding: &'static Encoding) -> bool {
    if encoding.is_single_byte() {
        is_spelled(word)
    } else if encoding == UTF_8 {
        // Other encodings seldom form a sequence of three bytes by chance.
        word.chars().all(|c| c.len_utf8() != 2) || is_spelled(word)
    } else {
        let is_usual =
            |c: char| if c.is_ascii() { encoding == EUC_KR } else { is_common(c, encoding) };
        word.chars().all(is_usual)
    }
}

/// Whether an East Asian encoding has `c` in its block of everyday characters.
fn is_common(c: char, encoding: &'static Encoding) -> bool {
    let mut buffer = [0; 4];
    let [lead, trail] = *encoding.encode(c.encode_utf8(&mut buffer)).0 else { return false };
    let is_kana = matches!(c, '\u{3041}'..='\u{30FF}');
    (encoding == EUC_KR && matches!(lead, 0xA4 | 0xB0..=0xC8) && trail > 0xA0)
        || (encoding == GBK && matches!(lead, 0xB0..=0xD7) && trail > 0xA0)
        || (encoding == BIG5 && matches!(lead, 0xA4..=0xC6))
        || (encoding == SHIFT_JIS && (is_kana || matches!(lead, 0x88..=0x98)))
        || (encoding == EUC_JP && (is_kana || matches!(lead, 0xB0..=0xCF)))
}

#[derive(Clone, Copy, PartialEq)]
enum Script {
    Latin,
    Greek,
    Cyrillic,
    /// Hebrew, Arabic or Thai.
    Caseless,
}

fn script(c: char) -> Option<Script> {
    match c {
        'A'..='Z' | 'a'..='z' | 'À'..='ž' => Some(Script::Latin),
        'Ά'..='ώ' => Some(Script::Greek),
        'Ѐ'..='ґ' => Some(Script::Cyrillic),
        '\u{5D0}'..='\u{5EA}' | '\u{621}'..='\u{6D3}' | '\u{E01}'..='\u{E4E}' => {
            Some(Script::Caseless)
        }
        _ => None,
    }
}

/// Whether a word has letters of one script, in the case of `word`, `Word` or `WORD`.
fn is_spelled(word: &str) -> bool {
    let letters = Vec::from_iter(word.chars());
    let Some(own) = script(letters[0]) else { return false };
    let has_odd_case = letters[1..].iter().any(|c| c.is_uppercase())
        && letters.iter().any(|&c| c.is_lowercase() && c != 'ß');
    if has_odd_case || letters.iter().any(|&c| script(c) != Some(own)) {
        return false;
    }
    let (lower, is_short) = (word.to_lowercase(), letters.len() < 3);
    match own {
        // Accents are the exception in a word.
        Script::Latin => {
            let plain = letters.iter().filter(|c| c.is_ascii()).count();
            letters.len() == 1 || 3 * plain >= letters.len()
        }
        Script::Cyrillic => {
            let has_vowel = lower.contains(|c| "аеёиоуъыэюяєії".contains(c));
            (is_short || has_vowel) && !lower.starts_with(['ь', 'ы'])
        }
        Script::Greek => is_short || lower.contains(|c| "αεηιουωάέήίόύώ".contains(c)),
        Script::Caseless => true,
    }
}
