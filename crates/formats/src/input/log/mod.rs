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
//! | `boards` | reads clues with a reply for each of several boards |
//! | `turns` | pairs guesses with replies, and checks that all are of one game |
//! | `reply` | turns written replies into those of the game |
//! | `advice` | words a refusal |
//!
//! From a guess to the end of its reply nothing is passed over. Elsewhere only a known kind of label,
//! heading or remark is. All else is refused, because a silent misreading is worse.

mod advice;
mod boards;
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
use numball_core::{Cause, Clue, Code, Feedback, Reply, Rules, RulesError, phrase, say};

pub(super) use self::grammar::pattern_fields;
pub use self::named::quoted;

use self::grammar::{Field, Program};
use self::lexicon::Lexicon;
use self::lines::Reader;
use self::reply::Written;
use self::turns::{Layout, Turn, Turns, fault};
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
    /// Reads rows such as `328,123,1,1`, under a header or none. Each is for one board.
    ///
    /// # Errors
    /// As for [`Log::read`], except that a reply may have too many marks.
    pub fn read(text: &str, game: &Game, source: &dyn Source) -> Result<Self, InputError> {
        let game = &Game { rules: game.rules.clone().one_board(), ..game.clone() };
        let (turns, reader) = read(&[text], game, source, Some(Vec::new()))?;
        let secrets = reader.secrets.clone().unwrap_or_default();
        Ok(Self { secrets, log: reader.log(&turns, &[text])? })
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
        Self::read_after(&[], texts, game, source)
    }

    /// The same for a game that has had the `earlier` clues, which tell the boards that are done.
    ///
    /// # Errors
    /// Those of [`read_all`](Self::read_all).
    pub fn read_after(
        earlier: &[Clue],
        texts: &[&str],
        game: &Game,
        source: &dyn Source,
    ) -> Result<Self, InputError> {
        let log = read(texts, game, source, None).and_then(|(turns, own)| own.log(&turns, texts));
        let mut log = log.map_err(|error| {
            let of_table = texts.iter().copied().find_map(super::table::remedy_if_table);
            let remedy = of_table.or_else(|| boards::remedy(error.line()?, texts, game, source));
            error.with_remedy(remedy)
        })?;
        game.rules
            .check_done(earlier, &mut log.clues)
            .map_err(|(at, cause)| locate(cause.into(), log.lines[at], texts))?;
        Ok(log)
    }

    /// Checks [typed replies](Self::from_replies) against the `earlier` clues of their game.
    ///
    /// # Errors
    /// When `-` stands for a board that is not yet hit, a board that is done says what it cannot, or
    /// all boards were done.
    pub fn following(mut self, earlier: &[Clue], rules: &Rules) -> Result<Self, InputError> {
        rules.check_done(earlier, &mut self.clues).map_err(|(_, cause)| cause)?;
        Ok(self)
    }

    /// Reads one reply to `guess`, as a player types it. With several boards that is a row such as
    /// `1S 1B | hit | -`.
    ///
    /// # Errors
    /// When the text is ambiguous, or is no reply to this guess.
    pub fn read_reply(text: &str, guess: &Code, game: &Game) -> Result<Reply, InputError> {
        Ok(Self::from_replies(&[(*guess, text)], game, &())?.clues[0].reply)
    }

    /// Reads the replies to some guesses, as a player types them. Each may repeat its guess first.
    /// They may come from the middle of a game, so check rows of boards with [`following`](Self::following).
    ///
    /// # Errors
    /// As for [`read_reply`](Self::read_reply), and when `source` says to stop.
    pub fn from_replies(
        replies: &[(Code, &str)],
        game: &Game,
        source: &dyn Source,
    ) -> Result<Self, InputError> {
        let texts = Vec::from_iter(replies.iter().map(|(_, text)| *text));
        let mut reader = Reader::new(&texts, game, source);
        for (guess, text) in replies {
            let reply = reader.answer(guess, normalised(text, &game.rules).trim());
            reader.check_failure()?;
            reader.turn(*guess, reply?, Layout::Beside)?;
            reader.line += 1;
        }
        let turns = std::mem::take(&mut reader.turns.done);
        reader.log(&turns, &texts).map_err(InputError::without_place)
    }

    /// The other ways in which a log of bare digits is often meant, to try when no secret fits it.
    pub fn other_readings(texts: &[&str], game: &Game, source: &dyn Source) -> Vec<OtherReading> {
        if game.rules.built_in_feedback() != Some(Feedback::Positional) {
            return Vec::from_iter(matches_first(texts, game, source));
        }
        let Ok(own) = Self::read_all(texts, game, source) else { return Vec::new() };
        let reading = |digits: [u8; 3]| {
            let ([green, yellow, black], mut game) = (digits, game.clone());
            let value = format!("{green},{yellow},{black}");
            game.taught.set_tiles(&value).ok()?;
            let clues = Self::read_all(texts, &game, source).ok()?.clues;
            let description = say!(
                "with {green} as green, {yellow} as yellow and {black} as black",
                green,
                yellow,
                black
            );
            (clues != own.clues).then_some(OtherReading {
                description,
                setting: Setting::Tiles,
                value,
                clues,
            })
        };
        [[2, 1, 0], [0, 1, 2], [1, 2, 0], [0, 2, 1], [1, 0, 2], [2, 0, 1]]
            .into_iter()
            .filter_map(reading)
            .collect()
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

impl<'a> Reader<'a> {
    fn new(texts: &[&str], game: &'a Game, source: &'a dyn Source) -> Self {
        let rules = &game.rules;
        Self {
            game,
            source,
            lexicon: Lexicon::new(rules, &game.taught, texts),
            patterns: Vec::new(),
            replies: rules
                .built_in_feedback()
                .is_none()
                .then(|| named::Replies::new(rules, source)),
            secrets: None,
            turns: Turns::default(),
            passed_over: Vec::new(),
            line: 1,
            header: None,
        }
    }

    /// A stop, or a failure of the formula, counts for more than any fault of a line.
    fn check_failure(&self) -> Result<(), InputError> {
        self.source.poll()?;
        let failure = self.replies.as_ref().and_then(|own| own.failure.clone());
        failure.map_or(Ok(()), |cause| Err(cause.into()))
    }

    /// The reply that a player gives to `guess`, perhaps after the guess itself.
    fn answer(&mut self, guess: &Code, text: &str) -> Result<Written, Cause> {
        let cause = match self.reply_cell(guess, text) {
            Err(cause) => cause,
            reply => return reply,
        };
        if self.game.rules.boards() > 1 {
            let clue = self.clue_of_boards(text).ok().filter(|clue| clue.0 == *guess);
            return clue.map(|(_, row)| row).ok_or(cause);
        } else if let Some(replies) = &mut self.replies {
            let clue = replies.clue(text).ok().flatten().filter(|clue| clue.guess == *guess);
            return clue.map(|clue| Written::exactly(clue.reply)).ok_or(cause);
        }
        let is_own = |text| self.lexicon.read(text, false) == Ok(*guess);
        let found =
            self.lexicon.find("clue", text).filter(|own| own.text == text && own.has_reply());
        let found = found.filter(|own| own.all(Field::Guess).all(is_own));
        Written::new(&found.ok_or(cause)?, &self.lexicon)
    }

    fn log(self, turns: &[Turn], texts: &[&str]) -> Result<Log, InputError> {
        let (game, rules, mut seen) = (self.game, &self.game.rules, HashSet::new());
        let settled = match rules.boards() {
            1 => reply::settle(turns, game, self.secrets.is_some()),
            _ => boards::settle(turns, game),
        };
        let clues = settled.map_err(|(turn, cause)| {
            let is_unclear = !turn.reply.bare.is_empty() || turn.reply.get(Mark::Total).is_some();
            let line = normalised(line_of(texts, turn.line), rules);
            let is_open = is_unclear && cause.remedy.is_none() && self.patterns.is_empty();
            let remedy = is_open.then(|| self.lexicon.pattern_for(&line)).flatten();
            locate(fault(turn.line, cause).with_remedy(remedy), turn.line, texts)
        })?;
        let unlisted =
            turns.iter().filter(|own| !rules.is_guess(&own.guess) && seen.insert(own.guess));
        let warnings = unlisted.take(MAX_UNLISTED).map(|turn| {
            let cause =
                phrase!("is in neither list of codes, so it may be a typo; its clue is used");
            let cause = say!(
                "`{text}` {explanation}",
                text = rules.spell(&turn.guess),
                explanation = cause
            );
            InputError::at(turn.line, line_of(texts, turn.line), cause)
        });
        let own = turns.iter().find_map(|turn| turn.reply.notation);
        Ok(Log {
            clues,
            lines: turns.iter().map(|turn| turn.line).collect(),
            notation: own.filter(|_| !game.notation_is_chosen).unwrap_or(game.notation),
            warnings: warnings.collect(),
            passed_over: self.passed_over,
        })
    }
}

/// The turns of some texts, as they are written.
fn read<'a>(
    texts: &[&str],
    game: &'a Game,
    source: &'a dyn Source,
    secrets: Option<Vec<Code>>,
) -> Result<(Vec<Turn>, Reader<'a>), InputError> {
    let mut reader = Reader { secrets, ..Reader::new(texts, game, source) };
    let patterns = &game.taught.patterns;
    if game.rules.boards() > 1 && !patterns.is_empty() {
        return Err(InputError::new(RulesError::Clash(Setting::Pattern, Setting::Boards)));
    }
    for pattern in patterns {
        let fields = pattern_fields(pattern).map_err(InputError::new)?;
        let cause = if fields.contains(&"secret") != reader.secrets.is_some() {
            "needs {secret} for a table of scores, and must lack it for a log"
        } else if reader.replies.is_some() && !fields.contains(&"reply") {
            phrase!("needs {reply}, since a formula or a table gives the replies")
        } else {
            continue;
        };
        return Err(InputError::new(say!(
            "the pattern `{pattern}` {cause}",
            pattern = excerpt(pattern),
            cause
        )));
    }
    reader.patterns = patterns.iter().map(|own| Program::for_pattern(own, patterns)).collect();
    let (mut turns, mut first_line) = (Vec::new(), 1);
    for text in texts {
        (reader.line, reader.header) = (first_line, None);
        let read = reader.text(&normalised(text, &game.rules));
        reader.check_failure()?;
        let own = read.and_then(|()| std::mem::take(&mut reader.turns).finish());
        turns.extend(own.map_err(|error| locate(error, reader.line, texts))?);
        first_line += text.lines().count();
    }
    Ok((turns, reader))
}

fn line_of<'t>(texts: &[&'t str], line: usize) -> &'t str {
    texts.iter().flat_map(|text| text.lines()).nth(line - 1).unwrap_or_default()
}

/// An error with the text of its line, which is `line` unless it names another.
fn locate(error: InputError, line: usize, texts: &[&str]) -> InputError {
    let line = error.line().unwrap_or(line);
    InputError::at(line, line_of(texts, line), Cause::new(error.cause(), error.remedy()))
}

/// The reading in which the first of two bare numbers counts the strikes and the balls together.
fn matches_first(texts: &[&str], game: &Game, source: &dyn Source) -> Option<OtherReading> {
    let (mut turns, reader) = read(texts, game, source, None).ok()?;
    let first = turns.iter().find(|turn| turn.reply.bare.len() == 2)?;
    let outline = reader.lexicon.outline(&normalised(line_of(texts, first.line), &game.rules));
    for Turn { reply, .. } in &mut turns {
        if let [matches, strikes] = reply.bare[..] {
            reply.bare = vec![strikes, matches.checked_sub(strikes)?];
        }
    }
    let value = outline.replacen("{?}", "{matches}", 1).replacen("{?}", "{strikes}", 1);
    Some(OtherReading {
        description: phrase!("as matches, then strikes").into(),
        setting: Setting::Pattern,
        value: value.replace("{?}", "{_}"),
        clues: reply::settle(&turns, game, false).ok()?,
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
    let pieces = pieces.map(|(at, own)| {
        own.trim_start_matches(is_colour).strip_prefix('m').filter(|_| at > 0).unwrap_or(own)
    });
    let is_kept = |c: char| matches!(c, '\n' | ' '..='~') || rules.alphabet().position(c).is_some();
    pieces
        .flat_map(str::chars)
        .filter_map(|c| if is_kept(c) { Some(c) } else { plain(c) })
        .collect()
}
