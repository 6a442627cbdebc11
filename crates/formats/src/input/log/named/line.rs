//! One clue on a line.
//!
//! ```text
//! line = [turn] guess separator reply [comment] | comment
//! ```

use numball_core::{Cause, Clue, Code, Rules};

use super::quoting::{self, in_quotes, quoted};
use super::vocabulary::Vocabulary;
use crate::input::error::excerpt;

/// What may stand between a guess and its reply, apart from spaces.
const SEPARATORS: [&str; 8] = ["->", "=>", "→", ":", "=", ",", ";", "|"];
const COMMENT_MARKS: [&str; 2] = ["#", "//"];

/// How many places in a line are tried as the end of its guess, or the start of its comment. That
/// keeps a long line linear. A guess in quotes may hold any number of them.
const MAX_TRIES: usize = 64;

/// A clue as a line that reads back as just that clue.
pub(in crate::input::log) fn spell(rules: &Rules, clue: &Clue) -> String {
    let (guess, reply) = (rules.spell(&clue.guess), clue.reply.to_string());
    let line = format!("{} {}", quoted(&guess), quoted(&reply));
    let is_guess = |&(text, _): &(&str, &str)| match rules.table() {
        Some(table) => table.guesses().any(|name| name == text),
        None => rules.guess(text).is_ok(),
    };
    let all = cuts(&line);
    let is_clear = line.starts_with('"') || all.into_iter().filter(is_guess).count() == 1;
    match is_clear && !SEPARATORS.iter().any(|mark| reply.starts_with(mark)) {
        true => line,
        false => format!("{} {}", in_quotes(&guess), in_quotes(&reply)),
    }
}

/// Reads a trimmed line. `None` if it is empty or a comment.
pub(super) fn read(line: &str, vocabulary: &mut Vocabulary) -> Result<Option<Clue>, Cause> {
    let rules = vocabulary.rules;
    let commented = COMMENT_MARKS.iter().find_map(|mark| line.strip_prefix(mark));
    let starts = guesses(line, vocabulary);
    if starts.is_empty() {
        let is_skipped = line.is_empty() || commented.is_some();
        return if is_skipped { Ok(None) } else { Err(no_guess(line, vocabulary)) };
    }
    let (mut readings, mut fault) = (Vec::new(), None);
    for Start { guess, spelling, rest } in starts {
        for text in without_comments(rest) {
            match vocabulary.reply(&guess, &quoting::typed(text)) {
                Ok(reply) => readings.push((spelling, Clue { guess, reply })),
                Err(cause) => fault = Some(cause),
            }
        }
    }
    let Some(&(best, clue)) = readings.iter().min_by_key(|(spelling, _)| *spelling) else {
        return Err(fault.expect("each guess gave a reading or a fault"));
    };
    let in_full = |clue: &Clue| {
        let [guess, reply] = [rules.spell(&clue.guess), clue.reply.to_string()];
        format!("`{} {}`", excerpt(&in_quotes(&guess)), excerpt(&in_quotes(&reply)))
    };
    let other = match readings.iter().find(|&&(spelling, own)| spelling == best && own != clue) {
        Some((_, other)) => in_full(other),
        None if commented.is_some_and(|rest| has_guess(rest.trim(), vocabulary)) => {
            "a comment, which may start with `##`".into()
        }
        None => return Ok(Some(clue)),
    };
    let own = in_full(&clue);
    Err(format!("this can be read in two ways; with quotes it is either {own} or {other}").into())
}

/// Whether the line starts with a guess of the game.
pub(super) fn has_guess(line: &str, vocabulary: &Vocabulary) -> bool {
    !guesses(line, vocabulary).is_empty()
}

/// How a guess is written. A reading gives way to one whose guess is written more clearly.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Spelling {
    Quoted,
    Exact,
    /// In another letter case, or with other spaces.
    Loose,
}

/// A guess that a line may start with, and the text after its separator.
struct Start<'a> {
    guess: Code,
    spelling: Spelling,
    rest: &'a str,
}

fn guesses<'a>(line: &'a str, vocabulary: &Vocabulary) -> Vec<Start<'a>> {
    let start = |(text, rest): (&str, &'a str)| {
        let meanings = quoting::typed(text);
        let guess = vocabulary.guess(&meanings).ok()?;
        let spelling = match vocabulary.rules.spell(&guess) {
            name if name == text => Spelling::Exact,
            name if meanings.contains(&name) => Spelling::Quoted,
            _ => Spelling::Loose,
        };
        Some(Start { guess, spelling, rest })
    };
    let mut starts = Vec::from_iter(cuts(line).into_iter().filter_map(start));
    if starts.is_empty() {
        starts.extend(start((line, "")));
    }
    starts
}

/// Each way to cut a line into a guess and the rest.
fn cuts(line: &str) -> Vec<(&str, &str)> {
    let mut cuts = Vec::new();
    for text in [Some(line), after_turn(line)].into_iter().flatten() {
        let is_break = |&at: &usize| {
            let (before, after) = text.split_at(at);
            !before.ends_with(char::is_whitespace)
                && (after.starts_with(char::is_whitespace) || after_separator(after).is_some())
        };
        let breaks = text.char_indices().skip(1).map(|(at, _)| at).filter(is_break);
        let mut ends = Vec::from_iter(breaks.take(MAX_TRIES));
        let quote_end = end_of_quote(text).filter(|end| is_break(end) && !ends.contains(end));
        ends.extend(quote_end);
        for (guess, after) in ends.into_iter().map(|at| text.split_at(at)) {
            let spaced = after.starts_with(char::is_whitespace).then(|| after.trim_start());
            let rests = [spaced, after_separator(after.trim_start())];
            cuts.extend(rests.into_iter().flatten().map(|rest| (guess, rest)));
        }
    }
    cuts
}

fn after_separator(text: &str) -> Option<&str> {
    SEPARATORS.iter().find_map(|mark| text.strip_prefix(mark)).map(str::trim_start)
}

/// The line without the `2.` or `2)` that it starts with.
fn after_turn(line: &str) -> Option<&str> {
    let (turn, rest) = line.split_once(char::is_whitespace)?;
    turn.strip_suffix(['.', ')'])?.parse::<u32>().ok().map(|_| rest.trim_start())
}

/// Where the JSON string ends that the text starts with.
fn end_of_quote(text: &str) -> Option<usize> {
    let mut strings = serde_json::Deserializer::from_str(text).into_iter::<String>();
    strings.next()?.ok().map(|_| strings.byte_offset())
}

/// The text, and then each start of it that a comment follows, the shortest last.
fn without_comments(text: &str) -> Vec<&str> {
    let quote_end = end_of_quote(text).unwrap_or(0);
    let is_comment = |&(at, space): &(usize, &str)| {
        let after = &text[at + space.len()..];
        at >= quote_end && COMMENT_MARKS.iter().any(|mark| after.starts_with(mark))
    };
    let comments = text.match_indices(char::is_whitespace).filter(is_comment).take(MAX_TRIES);
    let mut starts = Vec::from_iter(comments.map(|(at, _)| text[..at].trim_end()));
    starts.push(text);
    starts.reverse();
    starts
}

/// Why a line starts with no guess.
fn no_guess(line: &str, vocabulary: &Vocabulary) -> Cause {
    let (rules, line) = (vocabulary.rules, after_turn(line).unwrap_or(line));
    let cuts = cuts(line);
    let replies = rules.table().map_or(&[][..], |table| table.replies());
    let is_reply = |text: &str| text == "hit" || replies.iter().any(|own| own.as_str() == text);
    let guess = end_of_quote(line).map(|end| &line[..end]).unwrap_or_else(|| {
        let likeliest = cuts.iter().find(|(_, rest)| is_reply(rest)).or(cuts.first());
        likeliest.map_or(line, |(guess, _)| guess)
    });
    match vocabulary.guess(&quoting::typed(guess)) {
        Ok(_) => "expected a guess, a space and the reply".into(),
        Err(cause) => cause,
    }
}
