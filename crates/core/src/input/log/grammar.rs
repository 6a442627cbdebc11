//! The grammar of a record.
//!
//! ```text
//! record = lead guess [reply] | lead (guess reply)+ | reply | prose
//! lead   = rounds, prompts and names, with no code and no reply among them
//! ```

use super::codes::{self, Span};
use super::said::{self, Said};
use super::words::{self, Word};
use crate::code::Code;
use crate::rules::Rules;

/// How many places in a record are tried as its guess, which keeps a long line linear.
const MAX_TRIES: usize = 12;

/// What a record holds.
pub(super) enum Item {
    /// One clue, or several on a line.
    Clues(Vec<(Code, Said)>),
    Guess(Code),
    Reply(Said),
    Prose,
}

/// What the records so far lead one to expect.
#[derive(Clone, Copy)]
pub(super) struct Context<'a> {
    pub rules: &'a Rules,
    /// The number of the round being played, from 1.
    pub round: usize,
    /// Whether a guess has had no reply yet.
    pub awaits_reply: bool,
}

impl Context<'_> {
    pub fn parse(self, text: &str) -> Result<Item, String> {
        if self.awaits_reply
            && let Ok(Some(said)) = said::hear(text, self.rules)
            && !matches!(&said, Said::Numbers(numbers) if numbers.len() > 3)
        {
            return Ok(Item::Reply(said));
        }
        let fields = codes::fields(text, self.rules);
        let mut spans: Vec<Span> = codes::spans(text, &fields, self.rules).collect();
        if let [first, second, ..] = &spans[..]
            && self.is_round(&first.code)
            && self.rules.length() > 1
            && !text[first.range.end..second.range.start.max(first.range.end)]
                .contains(char::is_numeric)
        {
            spans.remove(0);
        }
        match self.with_guess(text, &spans) {
            Err(cause) => self.several(text, &spans).ok_or(cause)?,
            Ok(Some(item)) => Ok(item),
            Ok(None) => self.without_guess(text, &fields),
        }
    }

    pub fn guess(self, text: &str) -> Result<Code, String> {
        self.rules.guess(text).map_err(|cause| format!("the guess {cause}"))
    }

    /// Rounds may be counted from 0.
    fn is_round(self, text: &str) -> bool {
        text.parse::<usize>().is_ok_and(|number| {
            (self.round - 1..=self.round).contains(&number) && !text.starts_with('0')
        })
    }

    fn with_guess(self, text: &str, spans: &[Span]) -> Result<Option<Item>, String> {
        let mut outcome = Ok(None);
        for span in spans.iter().take(MAX_TRIES) {
            let (lead, rest) = (&text[..span.range.start], &text[span.range.end..]);
            let is_word = span.code.chars().all(char::is_alphabetic);
            let heard = match keyed(lead) {
                Some(before) if words::counts_marks(before) => {
                    said::hear(&format!("{before} {rest}"), self.rules)
                }
                _ if words::counts_marks(lead) => Err("the reply must follow its guess".into()),
                _ => said::hear(rest, self.rules),
            };
            // In a game of letters, any word of the right length looks like a guess.
            let is_lead = is_word
                && (rest.contains([':', ']', '>']) || words::meaning(&span.code) != Word::Unknown);
            match heard {
                Ok(Some(said)) => {
                    return Ok(Some(Item::Clues(vec![(self.guess(&span.code)?, said)])));
                }
                Ok(None) if is_word && !stands_alone(lead, rest) => {}
                Ok(None)
                    if !is_word && spans.iter().any(|next| next.range.start >= span.range.end) =>
                {
                    return Err("there are two codes, and no reply between them".into());
                }
                Ok(None) => return self.guess(&span.code).map(|guess| Some(Item::Guess(guess))),
                Err(cause) if is_lead => outcome = outcome.and(Err(cause)),
                Err(cause) => return self.guess(&span.code).and(Err(cause)),
            }
            if !is_lead
                && matches!(
                    said::hear(&text[spans.last().map_or(0, |last| last.range.end)..], self.rules),
                    Ok(Some(_))
                )
            {
                return Err("there are two codes, and no reply between them".into());
            }
        }
        outcome
    }

    /// Clues that follow each other on one line: `123 1S, 356 2B`.
    fn several(self, text: &str, spans: &[Span]) -> Option<Result<Item, String>> {
        let spans: Vec<&Span> =
            spans.iter().filter(|span| span.range.len() == span.code.len()).collect();
        if spans.len() < 2 || words::counts_marks(&text[..spans[0].range.start]) {
            return None;
        }
        let ends = spans[1..].iter().map(|next| next.range.start).chain([text.len()]);
        let replies = spans.iter().zip(ends).map(|(span, end)| {
            Some((span, said::hear(&text[span.range.end..end], self.rules).ok()??))
        });
        let clues = replies.collect::<Option<Vec<_>>>()?.into_iter();
        let clues = clues.map(|(span, said)| Ok((self.guess(&span.code)?, said)));
        Some(clues.collect::<Result<_, _>>().map(Item::Clues))
    }

    /// A reply, prose, or a guess so far from the rules that it has not even a code's shape.
    fn without_guess(self, text: &str, fields: &[std::ops::Range<usize>]) -> Result<Item, String> {
        for (index, field) in fields.iter().enumerate().take(MAX_TRIES) {
            let (lead, own, rest) =
                (&text[..field.start], &text[field.clone()], &text[field.end..]);
            let digits = own.bytes().filter(u8::is_ascii_digit).count();
            let is_number = digits > 1 && (digits == own.len() || !words::counts_marks(own));
            let is_first =
                words::tokens(lead).all(|token| token.number().is_some() || token.is_label());
            let is_word = is_first
                && words::reply_tokens(own).iter().any(|token| token.word == Word::Unknown)
                && !rest.trim_start().starts_with([':', ']', '>']);
            let is_prompted =
                index > 0 && index + 1 == fields.len() && lead.trim_end().ends_with([':', '>']);
            let is_guess = match said::hear(rest, self.rules) {
                Ok(Some(Said::Numbers(numbers))) if is_word && !is_number => {
                    numbers.len() == 2 && !rest.contains('/')
                }
                Ok(Some(_)) => {
                    is_word
                        || is_number && !rest.trim_start().starts_with([':', ']', '>'])
                        || digits == own.len() && digits > 2
                }
                Ok(None) => {
                    is_number
                        && (fields.len() == 1 || is_prompted && !words::has(lead, Word::Counter))
                }
                Err(_) => digits > 2 && is_first,
            };
            if is_guess {
                self.guess(own)?;
                return Err("cannot tell the guess from what stands before it".into());
            }
        }
        Ok(match said::hear(text, self.rules)? {
            Some(said) => Item::Reply(said),
            None => Item::Prose,
        })
    }
}

/// The text before the key, when the lead ends like `"guess": "`.
fn keyed(lead: &str) -> Option<&str> {
    let key = words::tokens(lead).last().filter(|key| key.word == Word::Guess && key.is_label())?;
    Some(&lead[..lead.len() - key.after.len() - key.text.len()])
}

/// Whether a word is all that was said, apart from a prompt, a name or a round.
fn stands_alone(lead: &str, rest: &str) -> bool {
    let said = lead.rsplit([':', ']', '>']).next().unwrap_or_default();
    words::tokens(said)
        .all(|token| matches!(token.word, Word::Number(_) | Word::Guess | Word::Counter))
        && !rest.contains(|c: char| c.is_alphanumeric() || c == ':')
}
