//! Which encoding a file is in, when it is not Unicode and nobody has said.
//!
//! A detector is reliable on a page of text, but not on two words. So its answer counts only if
//! the text then looks like words, and for a short text only if no other usual encoding gives words.

use std::collections::HashSet;
use std::sync::LazyLock;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{BIG5, EUC_KR, Encoding, GBK, SHIFT_JIS, UTF_8, WINDOWS_1251, WINDOWS_1252};
use regex::Regex;

use super::spelling::{is_plausible, sound_share};

/// The encodings that are weighed beside the detector's answer.
const USUAL: [&Encoding; 6] = [EUC_KR, WINDOWS_1252, WINDOWS_1251, GBK, SHIFT_JIS, BIG5];

/// How many bytes are looked at.
const SAMPLE: usize = 1 << 16;

/// From so many bytes beyond ASCII on, the detector decides between plausible readings.
const LONG: usize = 24;

/// The same for Korean. All of its syllables are also Chinese characters in GBK, so it always has
/// a rival; but the reverse holds for only half of the characters.
const LONG_KOREAN: usize = 8;

/// Korean words of logs, lists and `play`. One syllable counts only after a number, as in `1볼`.
static KOREAN: LazyLock<Regex> = LazyLock::new(|| {
    let words = "스트|아웃|낫싱|낫씽|나싱|홈런|정답|숫자|추측|결과|입력|시도|질문|단어|야구|게임|힌트|그만|종료|\
                 취소|도움말|수정|기록|후보|낫띵|삼진|성공|[원투포노일한]볼|쓰리|[0-9] *[볼뽈스회번차턴개꽝]";
    Regex::new(words).expect("the pattern is valid")
});

/// A code of digits, and a number of its reply.
static CLUE: LazyLock<regex::bytes::Regex> = LazyLock::new(|| {
    regex::bytes::Regex::new(r"(?-u)[0-9]{3}[^0-9.\r\n]+[0-9]([^0-9]|$)")
        .expect("the pattern is valid")
});

/// The encoding of `bytes`, or else the likeliest ones, of which there may be none.
pub(super) fn guess(bytes: &[u8]) -> Result<&'static Encoding, Vec<&'static Encoding>> {
    let sample = sample(bytes);
    if is_korean_log(&EUC_KR.decode_without_bom_handling(&sample).0, bytes) {
        return Ok(EUC_KR);
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&sample, true);
    let detected = detector.guess(None, Utf8Detection::Deny);

    let (mut texts, mut plausible) = (Vec::new(), Vec::new());
    for encoding in [detected].into_iter().chain(USUAL) {
        let text = encoding.decode_without_bom_handling_and_without_replacement(&sample);
        if let Some(text) = text.filter(|text| !texts.contains(text)) {
            plausible.extend(is_plausible(&text, encoding).then_some(encoding));
            texts.push(text);
        }
    }
    let evidence = sample.iter().filter(|byte| !byte.is_ascii()).count();
    let enough = if detected == EUC_KR { LONG_KOREAN } else { LONG };
    // A byte or two in one place may as well be damage.
    let is_stray = evidence < 3 && runs(&sample).count() == 1 && plausible != [EUC_KR];
    match plausible[..] {
        [first, ..] if first == detected && evidence >= enough => Ok(first),
        [only] if !is_stray && (only == detected || USUAL.contains(&detected)) => Ok(only),
        [] if evidence >= LONG => Err(vec![detected]),
        _ => Err(plausible),
    }
}

/// Whether text that is not valid UTF-8 is still mostly so.
pub(super) fn is_damaged_utf8(bytes: &[u8]) -> bool {
    let (mut good, mut bad) = (0, 0);
    for chunk in bytes.utf8_chunks() {
        good += chunk.valid().chars().filter(|c| !c.is_ascii()).count();
        bad += usize::from(!chunk.invalid().is_empty());
    }
    let is_sound = |line: &&[u8]| str::from_utf8(line).is_ok_and(|own| is_plausible(own, UTF_8));
    let (sound, others): (Vec<_>, Vec<_>) = lines(bytes).take(SAMPLE).partition(is_sound);
    good > 2 * bad + 1 || (!sound.is_empty() && sound.len() >= others.len())
}

/// Whether valid UTF-8 is so only by chance, as a few words in another `encoding` can be.
pub(super) fn is_utf8_by_chance(text: &str, encoding: &'static Encoding) -> bool {
    let sample = sample(text.as_bytes());
    let other = encoding.decode_without_bom_handling_and_without_replacement(&sample);
    !is_plausible(&String::from_utf8_lossy(&sample), UTF_8)
        && other.is_some_and(|other| is_plausible(&other, encoding))
}

/// Whether `text`, a sample of `bytes` in CP949, has the game's Korean words; or else is flawless
/// Korean that stands beside clues, or only in comments.
fn is_korean_log(text: &str, bytes: &[u8]) -> bool {
    let is_plain = |line: &str| {
        let before_comment = line.split('#').next().unwrap_or_default();
        !before_comment.contains(|c: char| matches!(c, 'ㄱ'..='ㆎ' | '가'..='힣'))
    };
    let share = sound_share(text, EUC_KR);
    let is_aside =
        || text.lines().all(is_plain) || CLUE.is_match(&bytes[..bytes.len().min(SAMPLE)]);
    (share >= 0.5 && KOREAN.is_match(text)) || (share >= 1.0 && is_aside())
}

/// The lines that have a byte beyond ASCII.
fn lines(bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    bytes.split(|byte| b"\r\n".contains(byte)).filter(|line| !line.is_ascii())
}

fn runs(bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    bytes.split(u8::is_ascii).filter(|run| !run.is_empty())
}

/// The first lines that tell something new, since a word that is repeated is no more evidence.
fn sample(bytes: &[u8]) -> Vec<u8> {
    let (mut sample, mut seen) = (Vec::new(), HashSet::new());
    for line in lines(bytes) {
        // No encoding has these bytes within a character.
        let words = line.split(|&byte| byte < b'0').filter(|word| !word.is_ascii());
        if words.filter(|&word| seen.insert(word)).count() > 0 {
            sample.extend(line.iter().chain(b"\n"));
        }
        if sample.len() > SAMPLE {
            break;
        }
    }
    sample
}
