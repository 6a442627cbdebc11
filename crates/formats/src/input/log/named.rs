//! Clues of games whose replies a formula or a table gives.
//!
//! Such a reply may be any text, and so may a table's guess, so nothing is known by its shape. A line
//! is cut in each way, the game says which pieces mean something, and two readings are refused.
//!
//! ```text
//! line = [turn] guess separator reply [comment] | comment
//! ```

use std::borrow::Cow;
use std::collections::{BTreeSet, HashMap};

use numball_core::{Cause, Clue, Code, Reply, ReplyTable, Rules, phrase, say};

use super::lines::starts_comment;
use crate::input::Source;
use crate::input::error::excerpt;
use crate::input::sheet::loosely;

/// What may stand between a guess and its reply, apart from spaces.
const SEPARATORS: [&str; 8] = ["->", "=>", "→", ":", "=", ",", ";", "|"];

/// How many places in a line are tried as the end of its guess, or the start of its comment. That
/// keeps a long line linear. A guess in quotes may hold any number of them.
const MAX_TRIES: usize = 64;

/// How many replies a message lists.
const SHOWN: usize = 20;

/// A name or a reply as a log can hold it: as it is if that is plain, and else as a JSON string.
///
/// ```
/// use numball_formats::input::quoted;
///
/// assert_eq!(quoted("a<b?"), "a<b?");
/// assert_eq!(quoted("too high"), "\"too high\"");
/// ```
pub fn quoted(text: &str) -> Cow<'_, str> {
    let is_odd = |c: char| c.is_whitespace() || c.is_control() || "\"\u{FEFF}".contains(c);
    let is_plain =
        !text.contains(is_odd) && !text.starts_with(['\'', '“', '#', '/', '[', '{', '`']);
    if is_plain { text.into() } else { in_quotes(text).into() }
}

fn in_quotes(text: &str) -> String {
    // JSON leaves these bare, but an editor may change them.
    let escape = |text: String, c: char| text.replace(c, &format!("\\u{:04x}", u32::from(c)));
    let json = serde_json::Value::from(text).to_string();
    ['\u{85}', '\u{2028}', '\u{2029}', '\u{FEFF}'].into_iter().fold(json, escape)
}

/// What a piece of a line may stand for, the likeliest first. The last is the text itself.
fn meanings(text: &str) -> Vec<String> {
    let inside = |open, close| text.strip_prefix(open)?.strip_suffix(close);
    let as_csv = inside('"', '"').filter(|own| !own.replace("\"\"", "").contains('"'));
    let meanings = [
        serde_json::from_str(text).ok(),
        as_csv.map(|own| own.replace("\"\"", "\"")),
        inside('\'', '\'').or(inside('“', '”')).map(String::from),
        Some(text.to_owned()),
    ];
    meanings.into_iter().flatten().collect()
}

/// A clue as a line that reads back as just that clue.
pub(super) fn spell(rules: &Rules, clue: &Clue) -> String {
    let (name, reply) = (rules.spell(&clue.guess), clue.reply.to_string());
    let spell = |quote: fn(&str) -> String| match clue.reply {
        Reply::Boards(row) => {
            format!("{} {}", quote(&name), row.spell(|own| quote(&own.to_string())))
        }
        _ => format!("{} {}", quote(&name), quote(&reply)),
    };
    let line = spell(|text| quoted(text).into());
    let is_exact =
        |(text, _): &(&str, &str)| guess(rules, text).is_ok_and(|own| own.1 <= Spelling::Exact);
    let is_clear = line.starts_with('"') || cuts(&line).into_iter().filter(is_exact).count() == 1;
    match is_clear && !SEPARATORS.iter().any(|mark| reply.starts_with(mark)) {
        true => line,
        false => spell(in_quotes),
    }
}

/// How a guess is written. A reading gives way to one whose guess is written more clearly.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Spelling {
    Quoted,
    Exact,
    /// In another letter case, or with other spaces.
    Loose,
    /// As a number, without the zeros in front.
    Short,
}

/// The guess that some text names.
pub(super) fn guess(rules: &Rules, text: &str) -> Result<(Code, Spelling), Cause> {
    let readings = meanings(text).into_iter().map(|meaning| {
        let (code, spelling) = guess_as_written(rules, &meaning)?;
        let is_quoted = spelling == Spelling::Exact && meaning != text;
        Ok((code, if is_quoted { Spelling::Quoted } else { spelling }))
    });
    let best = readings.min_by_key(|own| own.as_ref().map_or(u8::MAX, |own| own.1 as u8));
    best.expect("a text stands at least for itself")
}

fn guess_as_written(rules: &Rules, text: &str) -> Result<(Code, Spelling), Cause> {
    let read = |text: &str| {
        rules.played(text).map_err(|error| Cause::prefixed(phrase!("the guess"), error))
    };
    let is_number = rules.spec().reply.as_ref().is_some_and(|own| own.contains("number(guess)"));
    if is_number && text.len() < rules.length() && text.parse::<u64>().is_ok() {
        return Ok((read(&format!("{text:0>0$}", rules.length()))?, Spelling::Short));
    }
    let (code, narrowed) = (read(text)?, narrowed(text));
    let name = rules.spell(&code);
    // `1 50` is no way to write `150`.
    let is_spaced = rules.table().is_none() && numbers(text).all(|run| run.len() == 1);
    if !is_spaced && !numbers(&name).eq(numbers(&narrowed)) && name != text {
        return Err(say!("the guess `{text}` is no name in this game", text = excerpt(text)).into());
    }
    Ok((code, if name == text { Spelling::Exact } else { Spelling::Loose }))
}

fn narrowed(text: &str) -> String {
    text.chars().map(numball_core::narrow).collect()
}

fn numbers(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_ascii_digit()).filter(|run| !run.is_empty())
}

/// Whether the line starts with a guess of the game.
pub(super) fn has_guess(rules: &Rules, line: &str) -> bool {
    cuts(line).iter().any(|(text, _)| guess(rules, text).is_ok())
}

/// Each way to cut a line into a guess and the rest, with or without a leading `2.` or `2)`.
pub(super) fn cuts(line: &str) -> Vec<(&str, &str)> {
    let after_separator = |text| {
        SEPARATORS.iter().find_map(|mark| str::strip_prefix(text, mark)).map(str::trim_start)
    };
    let mut cuts = Vec::new();
    for text in [after_turn(line), Some(line)].into_iter().flatten() {
        let is_break = |&at: &usize| {
            let (before, after) = text.split_at(at);
            !before.ends_with(char::is_whitespace)
                && (after.starts_with(char::is_whitespace) || after_separator(after).is_some())
        };
        let breaks = text.char_indices().skip(1).map(|(at, _)| at).filter(is_break).take(MAX_TRIES);
        for at in BTreeSet::from_iter(breaks.chain(end_of_quote(text).filter(is_break))) {
            let (guess, after) = text.split_at(at);
            let spaced = after.starts_with(char::is_whitespace).then(|| after.trim_start());
            let rests = [spaced, after_separator(after.trim_start())];
            cuts.extend(rests.into_iter().flatten().map(|rest| (guess, rest)));
        }
    }
    cuts
}

fn after_turn(line: &str) -> Option<&str> {
    let (turn, rest) = line.split_once(char::is_whitespace)?;
    turn.strip_suffix(['.', ')'])?.parse::<u32>().ok().map(|_| rest.trim_start())
}

/// Where the JSON string ends that the text starts with.
fn end_of_quote(text: &str) -> Option<usize> {
    let mut strings = serde_json::Deserializer::from_str(text).into_iter::<String>();
    strings.next()?.ok().map(|_| strings.byte_offset())
}

/// The replies that each guess can get, worked out only as far as they are needed.
pub(super) struct Replies<'a> {
    rules: &'a Rules,
    one_board: Cow<'a, Rules>,
    source: &'a dyn Source,
    /// For each guess, the replies so far and the secrets that are not yet scored.
    known: HashMap<Code, (BTreeSet<Reply>, Secrets<'a>)>,
    /// Why the formula failed. After that, no other reading can be trusted.
    pub failure: Option<Cause>,
}

type Secrets<'a> = Box<dyn Iterator<Item = Code> + 'a>;

impl<'a> Replies<'a> {
    pub fn new(rules: &'a Rules, source: &'a dyn Source) -> Self {
        let one_board = match rules.boards() {
            1 => Cow::Borrowed(rules),
            _ => Cow::Owned(rules.clone().one_board()),
        };
        Self { rules, one_board, source, known: HashMap::new(), failure: None }
    }

    /// Reads a trimmed line. `None` if it is a comment.
    pub fn clue(&mut self, line: &str) -> Result<Option<Clue>, Cause> {
        let start = |(text, rest)| Some((guess(self.rules, text).ok()?, rest));
        let mut starts = Vec::from_iter(cuts(line).into_iter().filter_map(start));
        starts.extend(starts.is_empty().then(|| start((line, ""))).flatten());
        if starts.is_empty() {
            return if starts_comment(line) { Ok(None) } else { Err(self.no_guess(line)) };
        }
        starts.sort_by_key(|((_, spelling), _)| *spelling);
        let mut readings: Vec<Result<_, Cause>> = Vec::new();
        for ((guess, spelling), rest) in starts {
            let replies = without_comments(rest).map(|text| self.reply(&guess, text));
            readings.extend(replies.map(|reply| Ok((spelling, Clue { guess, reply: reply? }))));
        }
        let mut valid = readings.iter().flatten();
        let Some(&(best, clue)) = valid.next() else { return readings.remove(0).map(|_| None) };
        let in_full = |clue: &Clue| {
            let both = [self.rules.spell(&clue.guess), clue.reply.to_string()];
            format!("`{}`", both.map(|own| excerpt(&in_quotes(&own))).join(" "))
        };
        let commented = line.strip_prefix('#').or(line.strip_prefix("//"));
        let other = match valid.find(|&&(spelling, own)| spelling == best && own != clue) {
            Some((_, other)) => in_full(other),
            None if commented.is_some_and(|rest| has_guess(self.rules, rest.trim())) => {
                phrase!("a comment, which may start with `##`").into()
            }
            None => return Ok(Some(clue)),
        };
        let both = say!("either {one} or {other}", one = in_full(&clue), other);
        Err(say!("this can be read in two ways; with quotes it is {both}", both).into())
    }

    /// Why a line starts with no guess. That is likeliest to end where a reply begins.
    fn no_guess(&self, line: &str) -> Cause {
        let replies = self.rules.table().map_or(&[][..], ReplyTable::replies);
        let is_reply = |text| text == "hit" || replies.iter().any(|own| own.as_str() == text);
        let cut = cuts(line).into_iter().min_by_key(|(_, rest)| !is_reply(*rest));
        let fault = guess(self.rules, cut.map_or(line, |(text, _)| text)).err();
        fault.unwrap_or_else(|| phrase!("expected a guess, a space and the reply").into())
    }

    /// The reply with this very text, or else the only one with the same values.
    pub fn reply(&mut self, guess: &Code, text: &str) -> Result<Reply, Cause> {
        let (rules, meanings) = (self.rules, meanings(text));
        let keys = meanings.iter().filter_map(|text| self.one_board.reply_from_key(guess, text));
        for reply in Vec::from_iter(keys) {
            if self.can_get(guess, reply).inspect_err(|own| self.failure = Some(own.clone()))? {
                return Ok(reply);
            }
        }
        // Each reply is known by now, since the search for the text went through all secrets.
        let possible = Vec::from_iter(self.known[guess].0.iter().copied());
        // A reply that the table gives to other guesses is no misspelling.
        let of_table = rules.table().map_or(&[][..], ReplyTable::replies);
        let is_exact = of_table.iter().any(|own| meanings.iter().any(|text| text == own.as_str()));
        let inside = |open, close| text.strip_prefix(open)?.strip_suffix(close);
        let typed = meanings.iter().map(|own| &**own).chain(inside('[', ']').or(inside('(', ')')));
        let typed = Vec::from_iter(typed.filter(|_| !is_exact).map(values));
        let mut alike = possible.clone();
        alike.retain(|own| typed.contains(&values(&own.to_string())));
        let (text, name) = (excerpt(&meanings[0]), excerpt(&quoted(&rules.spell(guess))));
        let cause = match alike[..] {
            [reply] => return Ok(reply),
            [] if text.is_empty() => say!("the guess {name} has no reply; it can get", name),
            [] => say!("the guess {name} never gets the reply `{text}`; it can get", name, text),
            _ => say!("the reply `{text}` could be", text),
        };
        Err(format!("{cause} {}", list(if alike.is_empty() { &possible } else { &alike })).into())
    }

    fn can_get(&mut self, guess: &Code, wanted: Reply) -> Result<bool, Cause> {
        let (rules, count, most) = (self.rules, self.rules.secret_count(), ReplyTable::MAX_PAIRS);
        if count > most {
            return Err(say!(
                "this game has {count} secrets; a formula's limit is {most}",
                count,
                most
            )
            .into());
        } else if wanted == Reply::Hit && rules.is_secret(guess) {
            return Ok(true);
        }
        let unknown = || (BTreeSet::new(), Box::new(rules.secrets()) as Secrets);
        let (found, unscored) = self.known.entry(*guess).or_insert_with(unknown);
        while !found.contains(&wanted) {
            let Some(secret) = unscored.next() else { return Ok(false) };
            self.source.poll().map_err(|error| error.to_string())?;
            found.extend(rules.replies(&secret, guess).map_err(|error| error.to_string())?);
        }
        Ok(true)
    }
}

/// Each start of the text that a comment follows, and then all of it.
pub(super) fn without_comments(text: &str) -> impl Iterator<Item = &str> {
    let quote_end = end_of_quote(text).unwrap_or(0);
    let spaces = text.match_indices(char::is_whitespace).filter(move |(at, _)| *at >= quote_end);
    let comments = spaces.filter(|(at, space)| starts_comment(&text[at + space.len()..]));
    comments.take(MAX_TRIES).map(|(at, _)| text[..at].trim_end()).chain([text])
}

/// The values between a reply's commas and spaces, each in one spelling.
fn values(text: &str) -> Vec<String> {
    let words = |cell: &str| match cell.trim() {
        "" => vec![String::new()],
        cell => cell.split_whitespace().map(|word| loosely(&meanings(word)[0])).collect(),
    };
    narrowed(text).replace('−', "-").split(',').flat_map(words).collect()
}

fn list(replies: &[Reply]) -> String {
    let spell = |reply: &Reply| format!("`{}`", excerpt(&quoted(&reply.to_string())));
    let mut shown = Vec::from_iter(replies.iter().take(SHOWN).map(spell));
    shown.extend(
        (replies.len() > SHOWN).then(|| say!("{count} more", count = replies.len() - SHOWN)),
    );
    let last = shown.pop().unwrap_or_default();
    if shown.is_empty() { last } else { say!("{shown} or {last}", shown = shown.join(", "), last) }
}
