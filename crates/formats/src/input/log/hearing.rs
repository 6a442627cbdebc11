//! Finds the reply in some text, and accounts for all that stands around it.
//!
//! ```text
//! reply = [speaker] (tiles | signs | words) [remark]
//! ```

use super::aside::{self, Place};
use super::lexicon::Word;
use super::said::{Heard, Hearing, Said};
use super::scene::Scene;
use super::{signs, tiles, wording};

/// How many places in a line are tried as the end of a speaker's name, or of a sentence.
const MAX_CUTS: usize = 6;

pub(super) fn hear<'t>(text: &'t str, scene: Scene) -> Hearing<'t> {
    // In `B: 2` the letter is more likely a speaker than a label.
    let has_initial = text.split_once(':').is_some_and(|(name, rest)| {
        matches!(name.trim().as_bytes(), [letter] if letter.is_ascii_alphabetic())
            && !rest.contains(':')
    });
    let mut outcome = if has_initial { Ok(None) } else { with_remark(text, scene) };
    for (at, _) in text.match_indices([':', ']', '>', ')', '.', '=']).take(MAX_CUTS) {
        let (speaker, rest) = text.split_at(at + 1);
        if matches!(outcome, Ok(Some(_))) || !is_speaker(speaker, scene) {
            continue;
        }
        let is_name = speaker.contains(char::is_alphabetic) && !speaker.ends_with('.');
        match with_remark(rest, scene) {
            Ok(Some(heard)) if !is_name && matches!(heard.said, Said::Numbers(_)) => {}
            Ok(Some(heard)) => outcome = Ok(Some(heard.beside(speaker))),
            other if is_name => outcome = other,
            _ => {}
        }
    }
    match outcome {
        Ok(Some(_)) => outcome,
        _ => win_in_a_sentence(text, scene).map_or(outcome, |heard| Ok(Some(heard))),
    }
}

fn is_speaker(text: &str, scene: Scene) -> bool {
    let is_reply = || matches!(signs::read(text, scene.lexicon), Ok(Some(_)));
    !scene.lexicon.has(text, Word::Doubt)
        && aside::check(text, Place::Speaker, scene).is_ok()
        && !(text.contains('+') && is_reply())
}

fn is_remark(text: &str, scene: Scene) -> bool {
    !scene.lexicon.has(text, Word::Doubt) && aside::check(text, Place::Remark, scene).is_ok()
}

/// A reply that may end with a remark in brackets: `(36 left)`.
fn with_remark<'t>(text: &'t str, scene: Scene) -> Hearing<'t> {
    let parts = text.trim_end().strip_suffix(')').and_then(|text| text.rsplit_once('('));
    match parts {
        Some((reply, remark))
            if remark.contains(char::is_alphabetic) && is_remark(remark, scene) =>
        {
            match alone(reply, scene) {
                Ok(Some(heard))
                    if !scene.lexicon.tokens(remark).iter().all(|own| own.is_mark()) =>
                {
                    Ok(Some(heard.beside(remark)))
                }
                _ => alone(text, scene),
            }
        }
        _ => alone(text, scene),
    }
}

fn alone<'t>(text: &'t str, scene: Scene) -> Hearing<'t> {
    // What a rule file teaches comes before what the same signs usually mean.
    if !scene.lexicon.has_taught(text) {
        if let Some(heard) = tiles::read(text, scene)? {
            return Ok(Some(heard));
        } else if let Some(said) = signs::read(text, scene.lexicon)? {
            return Ok(Some(Heard::new(said)));
        }
    }
    wording::read(text, scene)
}

/// `Well played, you got it! Play again?`: one sentence tells a win, and no other tells anything.
fn win_in_a_sentence<'t>(text: &'t str, scene: Scene) -> Option<Heard<'t>> {
    let mut start = 0;
    text.split_inclusive(['!', '.', ',', ':']).take(MAX_CUTS).find_map(|sentence| {
        let (before, after) = (&text[..start], &text[start + sentence.len()..]);
        start += sentence.len();
        let is_win = |heard: &Heard| matches!(heard.said, Said::Named(named) if named.won);
        let heard = wording::read(sentence, scene).ok()?.filter(is_win)?;
        // `Right, try again` and `That's right, no match` are no wins.
        let lexicon = scene.lexicon;
        let is_bare = matches!(lexicon.tokens(sentence)[..], [only] if only.word == Word::Right);
        let is_plain = sentence.ends_with('!')
            || !(sentence.ends_with(':') || is_bare || lexicon.has(after, Word::Number(0)));
        (is_plain && is_speaker(before, scene) && is_remark(after, scene))
            .then(|| heard.beside(before).beside(after))
    })
}
