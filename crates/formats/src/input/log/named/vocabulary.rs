//! Which guess or reply of the game a piece of text names.
//!
//! A piece comes as its *meanings*: the texts that it may stand for, the likeliest first.

use std::collections::{BTreeSet, HashMap};

use numball_core::{Cause, Code, Reply, ReplyTable, Rules, narrow};

use super::quoting::quoted;
use crate::input::error::excerpt;

/// How many replies a message lists.
const SHOWN: usize = 20;

pub(super) struct Vocabulary<'a> {
    pub rules: &'a Rules,
    replies: HashMap<Code, PossibleReplies<'a>>,
}

/// The replies that one guess can get, worked out only as far as they are needed.
struct PossibleReplies<'a> {
    found: BTreeSet<Reply>,
    unscored: Box<dyn Iterator<Item = Code> + 'a>,
}

impl<'a> Vocabulary<'a> {
    pub fn new(rules: &'a Rules) -> Self {
        Self { rules, replies: HashMap::new() }
    }

    pub fn guess(&self, meanings: &[String]) -> Result<Code, Cause> {
        let read = |text: &str| self.rules.guess(text).map_err(Cause::from);
        let played = |text: &str| self.rules.played(text).map_err(Cause::from);
        code(self.rules, meanings, read)
            .or_else(|cause| code(self.rules, meanings, played).or(Err(cause)))
            .map_err(|cause| Cause::prefixed("the guess", cause))
    }

    /// The reply with this very text, or else the only one with the same values.
    pub fn reply(&mut self, guess: &Code, meanings: &[String]) -> Result<Reply, Cause> {
        let rules = self.rules;
        for reply in meanings.iter().filter_map(|text| rules.reply_from_key(guess, text)) {
            if self.can_get(guess, reply)? {
                return Ok(reply);
            }
        }
        // Each reply is known by now, since the search for the text went through all secrets.
        let possible = &self.possible(guess).found;
        // A reply that the table gives to other guesses is no misspelling.
        let of_table = rules.table().map_or(&[][..], ReplyTable::replies);
        let is_exact = of_table.iter().any(|own| meanings.iter().any(|text| text == own.as_str()));
        let typed = meanings.iter().flat_map(|text| [text.as_str(), without_brackets(text)]);
        let typed = Vec::from_iter(typed.filter(|_| !is_exact).map(values));
        let alike = possible.iter().filter(|reply| typed.contains(&values(&reply.to_string())));
        let (text, name) = (excerpt(&meanings[0]), excerpt(&quoted(&rules.spell(guess))));
        Err(match Vec::from_iter(alike)[..] {
            [&reply] => return Ok(reply),
            [] if text.is_empty() => {
                format!("the guess {name} has no reply; it can get {}", list(possible.iter()))
            }
            [] => format!(
                "the guess {name} never gets the reply `{text}`; it can get {}",
                list(possible.iter())
            ),
            ref several => {
                let several = list(several.iter().copied());
                format!("the reply `{text}` could be {several}; write it exactly so")
            }
        }
        .into())
    }

    fn can_get(&mut self, guess: &Code, wanted: Reply) -> Result<bool, Cause> {
        let (rules, most) = (self.rules, ReplyTable::MAX_PAIRS);
        if rules.secret_count() > most {
            let count = rules.secret_count();
            let cause = format!("this game has {count} secrets, and a formula's limit is {most}");
            return Err(cause.into());
        }
        if wanted == Reply::Hit && rules.is_secret(guess) {
            return Ok(true);
        }
        let PossibleReplies { found, unscored } = self.possible(guess);
        while !found.contains(&wanted) {
            let Some(secret) = unscored.next() else { return Ok(false) };
            found.insert(rules.score(&secret, guess)?);
        }
        Ok(true)
    }

    fn possible(&mut self, guess: &Code) -> &mut PossibleReplies<'a> {
        let rules = self.rules;
        self.replies.entry(*guess).or_insert_with(|| PossibleReplies {
            found: BTreeSet::new(),
            unscored: Box::new(rules.secrets()),
        })
    }
}

/// The code that `read` finds for a meaning, with preference for one that is spelled exactly.
pub(super) fn code(
    rules: &Rules,
    meanings: &[String],
    read: impl Fn(&str) -> Result<Code, Cause>,
) -> Result<Code, Cause> {
    let (mut loose, mut fault) = (None, None);
    for text in meanings {
        match read(text).map(|code| (code, rules.spell(&code))) {
            Ok((code, name)) if name == *text => return Ok(code),
            // `1 50` is no way to write the name `150`.
            Ok((_, name)) if rules.table().is_some() && !numbers(&name).eq(numbers(text)) => {}
            Ok((code, _)) => loose = loose.or(Some(code)),
            Err(cause) => fault = fault.or(Some(cause)),
        }
    }
    let unknown = || format!("`{}` is no name in the table", excerpt(&meanings[0])).into();
    loose.ok_or_else(|| fault.unwrap_or_else(unknown))
}

fn numbers(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_ascii_digit()).filter(|run| !run.is_empty())
}

fn without_brackets(text: &str) -> &str {
    let inside = |open, close| text.strip_prefix(open)?.strip_suffix(close);
    inside('[', ']').or(inside('(', ')')).unwrap_or(text)
}

/// The values between a reply's commas and spaces, each in one spelling.
fn values(text: &str) -> Vec<String> {
    let plain = text.chars().map(|c| if c == '−' { '-' } else { narrow(c) });
    let text = String::from_iter(plain).to_lowercase();
    let value = |word: &str| {
        let inside = |mark| word.strip_prefix(mark)?.strip_suffix(mark);
        let unsigned = word.strip_prefix('+').filter(|own| own.parse::<u64>().is_ok());
        inside('"').or(inside('\'')).or(unsigned).unwrap_or(word).to_owned()
    };
    let words = |cell: &str| match cell.trim() {
        "" => vec![String::new()],
        cell => cell.split_whitespace().map(value).collect(),
    };
    text.split(',').flat_map(words).collect()
}

fn list<'a>(replies: impl ExactSizeIterator<Item = &'a Reply>) -> String {
    let more = replies.len().saturating_sub(SHOWN);
    let spell = |reply: &Reply| format!("`{}`", excerpt(&quoted(&reply.to_string())));
    let mut shown = Vec::from_iter(replies.take(SHOWN).map(spell));
    let last = if more > 0 { Some(format!("{more} more")) } else { shown.pop() };
    let last = last.unwrap_or_default();
    if shown.is_empty() { last } else { format!("{} or {last}", shown.join(", ")) }
}
