//! Clue logs, in every notation and layout.
//!
//! The words and the layouts are data, in `words.toml` and `grammar.toml`, so a new wording is a new
//! row there. A user's pattern is one more row.
//!
//! | module | job |
//! |---|---|
//! | `grammar` | compiles the rows to programs |
//! | `matcher` | runs a program on some text |
//! | `lexicon` | knows the words, codes and tiles of the game at hand |
//! | `lines`, `records` | read lines, and sheets and JSON |
//! | `named` | reads clues where a formula or a table gives the replies |
//! | `turns` | pairs guesses with replies, and checks the log as a whole |
//! | `reply` | turns a written reply into one of the game |
//! | `advice` | words a refusal |
//!
//! From a guess to the end of its reply nothing is passed over. Elsewhere only a known kind of label,
//! heading or remark is. All else is refused, because a silent misreading is worse.

mod advice;
mod grammar;
mod lexicon;
mod lines;
mod matcher;
mod named;
mod records;
mod reply;
mod turns;

use std::collections::HashSet;

use numball_core::remedy::{Remedy, Setting, Value};
use numball_core::{Cause, Clue, Code, Feedback, Reply, Rules};

pub(super) use self::grammar::pattern_fields;
pub use self::named::quoted;

use self::lexicon::Lexicon;
use self::lines::Reader;
use self::reply::Written;
use self::turns::{Turn, fault};
use super::error::excerpt;
use super::notation::Mark;
use super::taught::plain;
use super::{Game, InputError, Notation, Source};

/// How many played words that are in no list get a warning each.
const MAX_UNLISTED: usize = 10;

/// The clues of one game, in the order played.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Log {
    /// The clues. In a game of listed words, a guess may be in neither list. Its letters outside the
    /// alphabet are then the symbol 255, so spell it with [`Rules::spell`].
    pub clues: Vec<Clue>,
    /// The line of each clue's reply, from 1.
    pub lines: Vec<usize>,
    /// The notation in which to answer: the one asked for, else the log's own, else the preset's.
    pub notation: Notation,
    /// The played words that are in neither list.
    pub warnings: Vec<InputError>,
    /// The text that is no part of a clue, such as titles, prompts and comments, with its line.
    pub passed_over: Vec<(usize, String)>,
}

/// What a log would say under another setting.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OtherReading {
    /// Words that can follow "read": `as matches, then strikes`.
    pub description: String,
    /// The setting that selects this reading.
    pub setting: Setting,
    /// Its value.
    pub value: String,
    /// The clues.
    pub clues: Vec<Clue>,
}

impl OtherReading {
    /// The setting and its value.
    pub fn remedy(&self) -> Remedy {
        Remedy::set([(self.setting, Value::Example(self.value.clone()))])
    }
}

/// Some other scorer's replies: a log with the secret before each guess.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ScoreTable {
    /// The secret of each clue.
    pub secrets: Vec<Code>,
    /// The guesses and the replies.
    pub log: Log,
}

impl ScoreTable {
    /// Reads rows such as `328,123,1,1`, under a header or none.
    ///
    /// # Errors
    /// As for [`Log::read`], except that a reply may have too many marks.
    pub fn read(text: &str, game: &Game, source: &dyn Source) -> Result<Self, InputError> {
        read(&[text], game, source, true, |log, turns, _| Self { secrets: turns.iter().filter_map(|turn| turn.secret).collect(), log })
    }
}

impl Log {
    /// Reads a log.
    ///
    /// # Errors
    /// At a line that is not understood, that is ambiguous, or that the rules do not allow.
    pub fn read(text: &str, game: &Game) -> Result<Self, InputError> {
        Self::read_all(&[text], game, &())
    }

    /// Reads texts that make one log, such as a file and some clues typed after it. Each has its
    /// own header and count line; the notation and the numbering of lines run through them all.
    ///
    /// # Errors
    /// As for [`read`](Self::read), and when `source` says to stop.
    pub fn read_all(texts: &[&str], game: &Game, source: &dyn Source) -> Result<Self, InputError> {
        let remedy = || texts.iter().copied().find_map(super::table::remedy_if_table);
        read(texts, game, source, false, |log, _, _| log).map_err(|error| error.with_remedy(remedy()))
    }

    /// Reads one reply to `guess`, as a player types it.
    ///
    /// # Errors
    /// When the text is ambiguous, or is no reply to this guess.
    pub fn read_reply(text: &str, guess: &Code, game: &Game) -> Result<Reply, InputError> {
        Ok(Self::from_replies(&[(*guess, text)], game, &())?.clues[0].reply)
    }

    /// Reads the replies to some guesses, as a player types them. Each may repeat its guess first.
    ///
    /// # Errors
    /// As for [`read_reply`](Self::read_reply), and when `source` says to stop.
    pub fn from_replies(replies: &[(Code, &str)], game: &Game, source: &dyn Source) -> Result<Self, InputError> {
        let texts = Vec::from_iter(replies.iter().map(|(_, text)| normalised(text.trim(), &game.rules)));
        let texts = Vec::from_iter(texts.iter().map(String::as_str));
        let lexicon = Lexicon::new(&game.rules, &game.taught, &texts);
        let mut reader = Reader::new(game, &lexicon, source);
        reader.patterns = &[];
        let turns = replies.iter().zip(&texts).try_for_each(|((guess, _), text)| reader.answer(guess, text));
        let log = turns.and_then(|()| Self::new(&reader.turns.done, Vec::new(), game, &lexicon));
        source.poll()?;
        log.map(|log| Self { warnings: Vec::new(), ..log }).map_err(InputError::without_place)
    }

    /// The other ways in which a log of bare digits is often meant, to try when no secret fits it.
    pub fn other_readings(texts: &[&str], game: &Game, source: &dyn Source) -> Vec<OtherReading> {
        if game.rules.built_in_feedback() != Some(Feedback::Positional) {
            let reading = read(texts, game, source, false, |_, turns, lexicon| matches_first(turns, lexicon));
            return Vec::from_iter(reading.ok().flatten());
        }
        let Ok(own) = Self::read_all(texts, game, source) else { return Vec::new() };
        let reading = |digits: [u8; 3]| {
            let ([green, yellow, black], mut game) = (digits, game.clone());
            let value = format!("{green},{yellow},{black}");
            game.taught.set_tiles(&value).ok()?;
            let clues = Self::read_all(texts, &game, source).ok()?.clues;
            let description = format!("with {green} as green, {yellow} as yellow and {black} as black");
            (clues != own.clues).then_some(OtherReading { description, setting: Setting::Tiles, value, clues })
        };
        [[2, 1, 0], [0, 1, 2], [1, 2, 0], [0, 2, 1], [1, 0, 2], [2, 0, 1]].into_iter().filter_map(reading).collect()
    }

    fn new(turns: &[Turn], passed_over: Vec<(usize, String)>, game: &Game, lexicon: &Lexicon) -> Result<Self, InputError> {
        let (clues, rules, mut seen) = (turns::settle(turns, game, lexicon)?, &game.rules, HashSet::new());
        let unlisted = turns.iter().filter(|turn| !rules.is_guess(&turn.guess) && seen.insert(turn.guess));
        let warnings = unlisted.take(MAX_UNLISTED).map(|turn| {
            let word = rules.spell(&turn.guess);
            fault(turn.line, format!("`{word}` is in neither list of codes, so it may be a typo; its clue is used"))
        });
        let own = turns.iter().find_map(|turn| turn.reply.notation).filter(|_| !game.notation_is_chosen);
        let (lines, warnings) = (turns.iter().map(|turn| turn.line).collect(), warnings.collect());
        Ok(Self { clues, lines, notation: own.unwrap_or(game.notation), warnings, passed_over })
    }
}

impl Notation {
    /// A clue as a line of a log. Names and replies get quotes where they need them to read back.
    pub fn spell_clue(self, rules: &Rules, clue: &Clue) -> String {
        match rules.built_in_feedback() {
            Some(_) => format!("{} {}", rules.spell(&clue.guess), self.spell(clue.reply)),
            None => named::spell(rules, clue),
        }
    }
}

/// Reads texts as one log, and gives `take` that log and its turns as they were written.
fn read<T>(texts: &[&str], game: &Game, source: &dyn Source, has_secrets: bool, take: impl FnOnce(Log, &[Turn], &Lexicon) -> T) -> Result<T, InputError> {
    let locate = |error: InputError, lines_before: usize| match error.line() {
        Some(line) => {
            let text = texts.iter().flat_map(|text| text.lines()).nth(lines_before + line - 1);
            InputError::at(lines_before + line, text.unwrap_or_default(), Cause::new(error.cause(), error.remedy()))
        }
        None => error,
    };
    let texts = Vec::from_iter(texts.iter().map(|text| normalised(text, &game.rules)));
    let texts = Vec::from_iter(texts.iter().map(String::as_str));
    let lexicon = Lexicon::new(&game.rules, &game.taught, &texts);
    let (mut turns, mut passed_over, mut before) = (Vec::new(), Vec::new(), 0);
    for text in texts {
        let reader = read_text(text, |count_line| {
            let mut reader = Reader::new(game, &lexicon, source);
            (reader.has_secrets, reader.count_line) = (has_secrets, count_line);
            reader
        });
        // A stop may have come up as the fault of a line.
        source.poll()?;
        let reader = reader.map_err(|error| locate(error, before))?;
        turns.extend(reader.turns.done.into_iter().map(|turn| Turn { line: before + turn.line, ..turn }));
        passed_over.extend(reader.passed_over.into_iter().map(|(line, text)| (before + line, text)));
        before += text.lines().count();
    }
    let mut log = Log::new(&turns, passed_over, game, &lexicon).map_err(|error| locate(error, 0))?;
    log.warnings = log.warnings.into_iter().map(|warning| locate(warning, 0)).collect();
    Ok(take(log, &turns, &lexicon))
}

/// Reads one text, which may begin as the input of a programming exercise does: with the number of
/// clues, perhaps beside the length of a code and the number of symbols.
fn read_text<'a, 't>(text: &'t str, reader: impl Fn(Option<usize>) -> Reader<'a, 't>) -> Result<Reader<'a, 't>, InputError> {
    let read = |count_line| {
        let mut reader = reader(count_line);
        reader.text(text).map(|()| reader)
    };
    let rules = &reader(None).game.rules;
    let counted = text.lines().zip(1..).take(100).find_map(|(text, line)| Some((promised(text, rules)?, line)));
    let Some((count, line)) = counted else { return read(None) };
    let below = read(Some(line)).and_then(|reader| match reader.turns.done.len() {
        found if count.parse() == Ok(found) && reader.turns.done.first().is_none_or(|own| own.line > line) => Ok(reader),
        found => {
            let or = if rules.guess(count).is_ok() { "this guess has no reply, or else " } else { "" };
            Err(fault(line, format!("{or}the count line promises {} clues, but the log has {found}", excerpt(count))))
        }
    });
    below.or_else(|error| {
        // Where a reply follows at once, the number was meant as a guess.
        let is_guess = error.line() == Some(line + 1) && error.cause().contains("no guess");
        read(None).map_err(|other| if other.line() == Some(line) && !is_guess { error } else { other })
    })
}

/// The number of clues that a line promises, if it could be a count line.
fn promised<'t>(line: &'t str, rules: &Rules) -> Option<&'t str> {
    let mut numbers = Vec::from_iter(line.split([' ', '\t', ',', ';', '"']).filter(|own| !own.is_empty()).take(4));
    let is_clue = numbers.len() > 1 && numbers[0].len() == rules.length();
    for size in [rules.length(), rules.alphabet().symbols().len()].iter().take(numbers.len().checked_sub(1)?) {
        numbers.remove(numbers.iter().position(|own| own.parse() == Ok(*size))?);
    }
    let [count] = numbers[..] else { return None };
    (!is_clue && count.bytes().all(|byte| byte.is_ascii_digit())).then_some(count)
}

/// The reading in which the first of two bare numbers counts the strikes and the balls together.
fn matches_first(turns: &[Turn], lexicon: &Lexicon) -> Option<OtherReading> {
    let clue = |turn: &Turn| {
        let mut reply = turn.reply.clone();
        if let [matches, strikes] = reply.bare[..] {
            reply = Written::default();
            reply.add(Mark::Shared, matches).and(reply.add(Mark::Strike, strikes)).ok()?;
        }
        Some(Clue { guess: turn.guess, reply: reply.reply(&turn.guess, lexicon.rules, None, false).ok()? })
    };
    let first = turns.iter().find(|turn| turn.reply.bare.len() == 2)?;
    let outline = advice::outline(first.text.unwrap_or("0 0"), lexicon);
    Some(OtherReading {
        description: "as matches, then strikes".into(),
        setting: Setting::Pattern,
        value: outline.replacen("{?}", "{matches}", 1).replacen("{?}", "{strikes}", 1).replace("{?}", "{_}"),
        clues: turns.iter().map(clue).collect::<Option<_>>()?,
    })
}

/// Text with each character in its plain form, and without a terminal's colours. Symbols stay as they
/// are, and so does all text in a game with a formula or a table.
fn normalised(text: &str, rules: &Rules) -> String {
    let text = rules.normalised(text);
    if rules.built_in_feedback().is_none() {
        return text.into();
    }
    let is_colour = |c: char| c.is_ascii_digit() || c == ';';
    let pieces = text.split("\u{1B}[").enumerate();
    let pieces = pieces.map(|(at, own)| own.trim_start_matches(is_colour).strip_prefix('m').filter(|_| at > 0).unwrap_or(own));
    let is_kept = |c: char| c == '\n' || !c.is_ascii() && rules.alphabet().position(c).is_some();
    pieces.flat_map(str::chars).filter_map(|c| if is_kept(c) { Some(c) } else { plain(c) }).collect()
}
