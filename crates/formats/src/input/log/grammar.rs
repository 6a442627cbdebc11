//! The grammar of a record. Each rule takes in the whole record, so nothing is dropped unseen.
//!
//! ```text
//! record = aside (guess reply)+ | aside guess aside | tiles guess | guess+ | reply | aside
//! ```

use numball_core::{Cause, Code};

use super::aside::{self, Place};
use super::codes::Span;
use super::hearing::hear;
use super::lexicon::Word;
use super::said::{Heard, Said};
use super::scene::{Scene, Stage};
use super::teaching;
use super::tokens::NAME_ENDS;

/// How many places in a record are tried as its first guess, which keeps a long line linear.
const MAX_TRIES: usize = 12;

/// What a record holds.
pub(super) enum Item {
    /// One clue, or several on a line.
    Clues(Vec<(Code, Said)>),
    /// A guess, or the several that go with a grid of tiles.
    Guesses(Vec<Code>),
    Reply(Said),
    Prose,
}

/// What a record holds, and what was passed over in it.
pub(super) struct Parsed {
    pub item: Item,
    pub asides: Vec<String>,
    /// For a guess: the advice to give if no reply follows.
    pub advice: String,
}

impl Parsed {
    pub fn new<'t>(item: Item, asides: impl IntoIterator<Item = &'t str>) -> Self {
        let has_text = |text: &&str| text.contains(|c: char| c.is_alphanumeric() || !c.is_ascii());
        let asides = asides.into_iter().filter(has_text).map(|text| text.trim().to_owned());
        Self { item, asides: asides.collect(), advice: String::new() }
    }

    fn reply(heard: Heard) -> Self {
        Self::new(Item::Reply(heard.said), heard.asides)
    }
}

pub(super) fn parse(text: &str, scene: Scene) -> Result<Parsed, Cause> {
    let line = Line { text, scene };
    // A reply may look like a code, as `BBWW` does.
    if scene.stage == Stage::Waiting
        && let Ok(Some(heard)) = line.reply_in(text, Place::Alone)
        && !matches!(&heard.said, Said::Numbers(numbers) if numbers.len() > 3)
    {
        return Ok(Parsed::reply(heard));
    }
    let spans = line.spans();
    let mut refusal = None;
    for &at in &line.likeliest(&spans) {
        match line.clues(&spans[at..]) {
            Ok(Some(parsed)) => return parsed,
            Ok(None) => {}
            Err(cause) => refusal = refusal.or(Some(cause)),
        }
    }
    line.without_clue(&spans, refusal)
}

#[derive(Clone, Copy)]
struct Line<'a> {
    text: &'a str,
    scene: Scene<'a>,
}

impl<'a> Line<'a> {
    /// What may be a guess. The number of a round and the number of candidates left are none.
    fn spans(self) -> Vec<Span> {
        let (text, lexicon) = (self.text, self.scene.lexicon);
        let mut spans = lexicon.spans(text);
        if let [first, second, ..] = &spans[..]
            && self.scene.is_round(&first.code)
            && lexicon.rules.length() > 1
            && !text[first.range.end..second.range.start.max(first.range.end)]
                .contains(char::is_numeric)
        {
            spans.remove(0);
        }
        spans.retain(|span| {
            let next = text[span.range.end..].strip_prefix(' ').unwrap_or_default();
            let next = next.split(|c: char| !c.is_alphabetic()).next().unwrap_or_default();
            span.code.parse::<u64>().is_err() || lexicon.meaning(next) != Word::Left
        });
        spans
    }

    /// The order in which to try the spans as the first guess. Words such as `round` and `guess`
    /// come last, and from the right, as the earlier ones are more likely prompts.
    fn likeliest(self, spans: &[Span]) -> Vec<usize> {
        let is_plain = |&at: &usize| {
            matches!(self.scene.lexicon.meaning(&spans[at].code), Word::Unknown | Word::Piece)
        };
        let (plain, known): (Vec<_>, Vec<_>) = (0..spans.len().min(MAX_TRIES)).partition(is_plain);
        plain.into_iter().chain(known.into_iter().rev()).collect()
    }

    fn around(self, span: &Span) -> (&'a str, &'a str) {
        (&self.text[..span.range.start], &self.text[span.range.end..])
    }

    /// The reply in `text`; `None` if all of it may be passed over.
    fn reply_in<'t>(self, text: &'t str, place: Place) -> Result<Option<Heard<'t>>, Cause> {
        let passes = || aside::check(text, place, self.scene);
        let may_be_a_row = self.scene.lexicon.has_tiles() || !text.contains(char::is_alphanumeric);
        let cause = match hear(text, self.scene) {
            // `Attempts left: 9`
            Ok(Some(heard)) if matches!(heard.said, Said::Numbers(_)) && passes().is_ok() => None,
            Ok(Some(heard)) => return Ok(Some(heard)),
            Ok(None) => passes().err(),
            Err(cause) if place == Place::Remark && may_be_a_row => Some(cause.into()),
            Err(cause) => passes().err().map(|_| cause.into()),
        };
        cause.map_or(Ok(None), Err)
    }

    /// The clues of a record whose first guess is the first of `spans`. `None` if it has no reply.
    /// The inner error is for a record that is understood, but has a guess that is not allowed.
    fn clues(self, spans: &[Span]) -> Result<Option<Result<Parsed, Cause>>, Cause> {
        let (first, lexicon) = (&spans[0], self.scene.lexicon);
        let (lead, rest) = self.around(first);
        let both_sides;
        let (lead, replies) = match (aside::check(lead, Place::Lead, self.scene), self.before(lead))
        {
            (Ok(()), _) => {
                let replies = match self.reply_in(rest, Place::Remark) {
                    Ok(None) => return Ok(None),
                    Ok(Some(heard)) => vec![(first, heard)],
                    Err(cause) => self.several(spans).ok_or_else(|| {
                        let advised = cause.text + &teaching::for_reply(rest, lexicon);
                        self.scene.guess(&first.code).err().unwrap_or(advised.into())
                    })?,
                };
                (lead, replies)
            }
            (Err(cause), Some((round, reply))) => {
                both_sides = format!("{reply} {rest}");
                (round, vec![(first, hear(&both_sides, self.scene)?.ok_or(cause)?)])
            }
            (Err(_), None) if lexicon.counts_marks(lead) => {
                return Err("the reply must follow its guess".into());
            }
            (Err(cause), None) => return Err(cause),
        };
        let asides = replies.iter().flat_map(|(_, heard)| heard.asides.iter().copied());
        let asides = Vec::from_iter([lead].into_iter().chain(asides));
        let clue = |(span, heard): (&Span, Heard)| Ok((self.scene.guess(&span.code)?, heard.said));
        let clues: Result<_, Cause> = replies.into_iter().map(clue).collect();
        Ok(Some(clues.map(|clues| Parsed::new(Item::Clues(clues), asides))))
    }

    /// A reply may stand before its guess if it is a row of tiles, or if keys name both, as in
    /// `"balls": 1, "guess": "123"`. Gives the round's number, if any, and that part of the reply.
    fn before(self, lead: &'a str) -> Option<(&'a str, &'a str)> {
        let tokens = self.scene.lexicon.tokens(lead);
        if let Some(key) = tokens.last().filter(|key| key.word == Word::Guess && key.is_label()) {
            return Some(("", &lead[..lead.len() - key.from.len()]));
        }
        let round = tokens.first().filter(|first| self.scene.is_round(first.text));
        let row = round.map_or(lead, |round| round.after.trim_start_matches(['.', ')']));
        let is_tiles =
            matches!(hear(row, self.scene), Ok(Some(Heard { said: Said::Tiles(..), .. })));
        is_tiles.then(|| (&lead[..lead.len() - row.len()], row))
    }

    /// Clues that follow each other on one line: `123 1S, 356 2B`.
    fn several<'s>(self, spans: &'s [Span]) -> Option<Vec<(&'s Span, Heard<'a>)>> {
        let later = Vec::from_iter(spans[1..].iter().filter(|own| own.is_whole || own.is_named));
        let (mut guess, mut later, mut clues) = (&spans[0], &later[..], Vec::new());
        loop {
            let scene = Scene { round: self.scene.round + clues.len() + 1, ..self.scene };
            let reply = |end: usize| hear(self.text.get(guess.range.end..end)?, scene).ok()?;
            // The reply itself may look like a code, and so may a word within it.
            let mut nearest = later.iter().take(3).enumerate();
            match nearest.find_map(|(at, next)| Some((at, reply(next.range.start)?))) {
                Some((at, heard)) => {
                    clues.push((guess, heard));
                    (guess, later) = (later[at], &later[at + 1..]);
                }
                None if clues.is_empty() => return None,
                None => {
                    clues.push((guess, reply(self.text.len())?));
                    return Some(clues);
                }
            }
        }
    }

    /// Reads a record with no clue. `refusal` says why its likeliest guess has none.
    fn without_clue(self, spans: &[Span], refusal: Option<Cause>) -> Result<Parsed, Cause> {
        let (text, scene) = (self.text, self.scene);
        let has_asides = |span: &&Span| {
            let (lead, rest) = self.around(span);
            aside::check(lead, Place::Lead, scene).is_ok()
                && aside::check(rest, Place::Remark, scene).is_ok()
                && self.reply_in(rest, Place::Remark).is_ok()
        };
        let guesses = Vec::from_iter(spans.iter().take(MAX_TRIES).filter(has_asides));
        if let Some(alone) = guesses.iter().find(|span| self.stands_alone(span)) {
            return self.guess(alone);
        }
        let misfit = if spans.is_empty() { self.misfit() } else { None };
        match (self.reply_in(text, Place::Alone), guesses.first()) {
            (Ok(None), _) if misfit.is_none() => Ok(Parsed::new(Item::Prose, [text])),
            (Ok(Some(heard)), None)
                if misfit.is_none() && (spans.is_empty() || is_tiles(&heard)) =>
            {
                Ok(Parsed::reply(heard))
            }
            (_, Some(span)) => self.guess(span),
            (outcome, None) => self.words_of_a_grid(spans).ok_or_else(|| {
                let names = teaching::for_names(text, scene.lexicon).filter(|_| spans.is_empty());
                let advice = names.unwrap_or_else(|| match scene.stage {
                    Stage::Waiting => teaching::for_reply(text, scene.lexicon),
                    _ => "; if the line is no part of a clue, put # before it".into(),
                });
                let own = outcome.err().map(|cause| Cause::from(cause.text + &advice));
                refusal.or(misfit).or(own).unwrap_or("this reply has no guess before it".into())
            }),
        }
    }

    fn guess(self, span: &Span) -> Result<Parsed, Cause> {
        let (lead, rest) = self.around(span);
        let parsed = Parsed::new(Item::Guesses(vec![self.scene.guess(&span.code)?]), [lead, rest]);
        Ok(Parsed { advice: teaching::for_reply(rest, self.scene.lexicon), ..parsed })
    }

    /// Whether a code is all that was said, apart from a prompt, a name or a round.
    fn stands_alone(self, span: &Span) -> bool {
        let (lead, rest) = self.around(span);
        let said = self.scene.lexicon.tokens(lead.rsplit(NAME_ENDS).next().unwrap_or_default());
        let is_prompt = |word| matches!(word, Word::Number(_) | Word::Guess);
        said.iter().all(|token| is_prompt(token.word))
            && !rest.contains(|c: char| c.is_alphanumeric() || c == ':')
            && !(self.scene.stage == Stage::Won
                && self.scene.is_current(&span.code)
                && !lead.is_empty())
    }

    /// `ghost, mound`: the words that go with the rows of a grid.
    fn words_of_a_grid(self, spans: &[Span]) -> Option<Parsed> {
        let (scene, first) = (self.scene, spans.iter().position(|own| !self.is_known(own))?);
        let (lead, words) = (self.around(&spans[first]).0, &spans[first..]);
        let starts = words[1..].iter().map(|next| next.range.start).chain([self.text.len()]);
        let is_gap = |(word, next): (&Span, usize)| {
            self.text
                .get(word.range.end..next)
                .is_some_and(|gap| scene.lexicon.tokens(gap).is_empty())
        };
        let is_list = scene.lexicon.has_tiles()
            && aside::check(lead, Place::Lead, scene).is_ok()
            && words.iter().zip(starts).all(is_gap);
        let guesses = words.iter().map(|word| scene.guess(&word.code).ok());
        let guesses = guesses.collect::<Option<_>>().filter(|_| is_list)?;
        let advice = teaching::for_reply(self.around(&words[0]).1, scene.lexicon);
        Some(Parsed { advice, ..Parsed::new(Item::Guesses(guesses), [lead]) })
    }

    /// Whether a span is a label, such as `Words:`.
    fn is_known(self, span: &Span) -> bool {
        self.around(span).1.starts_with(':')
    }

    /// Why the field that stands where a guess would is none, in a record with nothing shaped like
    /// a code.
    fn misfit(self) -> Option<Cause> {
        let (text, scene, lexicon) = (self.text, self.scene, self.scene.lexicon);
        let is_aside = || aside::check(text, Place::Alone, scene).is_ok();
        let fields = lexicon.fields(text);
        let field = fields.iter().take(MAX_TRIES).enumerate().find(|(place, field)| {
            let (own, rest) = (&text[(*field).clone()], &text[field.end..]);
            let digits = own.bytes().filter(u8::is_ascii_digit).count();
            let has_reply = || !matches!(hear(rest, scene), Ok(None)) && !rest.trim().is_empty();
            let is_near = own.chars().count().abs_diff(lexicon.rules.length()) <= 1;
            if rest.trim_start().starts_with(NAME_ENDS) && digits < own.len() {
                return false;
            } else if digits > 1 {
                return (digits == own.len()
                    || !lexicon.counts_marks(own)
                    || *place == 0 && is_near && has_reply())
                    && !is_aside();
            }
            let is_word = lexicon.tokens(own).iter().all(|token| token.word == Word::Unknown);
            let is_answered = || match hear(rest, scene) {
                Ok(Some(heard)) => !matches!(heard.said, Said::Numbers(_)) || !is_aside(),
                _ => lexicon.has_tiles() && lexicon.has(rest, Word::Piece),
            };
            *place == 0 && is_near && is_word && is_answered()
        });
        scene.guess(&text[field?.1.clone()]).err()
    }
}

fn is_tiles(heard: &Heard) -> bool {
    matches!(heard.said, Said::Tiles(..))
}
