//! Reads a text line by line: by the user's patterns if there are any, and else by the grammar.

use numball_core::{Cause, Code, Reply, Rules, phrase, say};

use super::advice;
use super::grammar::{Field, GRAMMAR, Program};
use super::lexicon::{Lexicon, is_space};
use super::matcher::{Capture, Found, Mode, offset};
use super::named::{self, Replies};
use super::records::Header;
use super::reply::{Written, meaning_of_b};
use super::turns::{Layout, Turn, Turns, Waiting, fault};
use crate::input::error::excerpt;
use crate::input::source::Pace;
use crate::input::{Game, InputError, Source};

pub(super) struct Reader<'a> {
    pub game: &'a Game,
    pub source: &'a dyn Source,
    pub lexicon: Lexicon<'a>,
    /// The user's patterns.
    pub patterns: Vec<Program>,
    /// In a game with a formula or a table.
    pub replies: Option<Replies<'a>>,
    /// In a table of scores, the secret of each clue.
    pub secrets: Option<Vec<Code>>,
    pub turns: Turns,
    pub passed_over: Vec<(usize, String)>,
    /// The line at hand, to which an error belongs unless it names another.
    pub line: usize,
    /// The columns, where spaces part them.
    pub header: Option<Header>,
}

impl Reader<'_> {
    pub fn lines(&mut self, mut text: &str) -> Result<(), InputError> {
        let (mut pace, mut may_be_json) = (Pace::new(self.source), self.patterns.is_empty());
        while !text.is_empty() {
            text = text.trim_start_matches(is_space);
            let line = first_line(text);
            pace.step(line.len() + 1)?;
            if line.is_empty() || line.starts_with("```") || self.count_line(text)? {
                // There is no clue to read.
            } else if !self.patterns.is_empty() {
                text = self.by_patterns(text)?;
            } else if line.starts_with(['[', '{'])
                && std::mem::take(&mut may_be_json)
                && self.json(text)?
            {
                break;
            } else {
                self.one_line(line)?;
            }
            text = text.split_once('\n').map_or("", |(_, rest)| rest);
            self.line += 1;
        }
        Ok(())
    }

    /// Takes the first line of a programming exercise: the number of clues, perhaps beside the length
    /// of a code and the number of symbols. False if this is no such line.
    fn count_line(&mut self, text: &str) -> Result<bool, InputError> {
        let is_first = self.turns.is_empty() && self.turns.promise.is_none();
        let line = if is_first { first_line(text) } else { "" };
        let Some(count) = promised(line, &self.game.rules) else {
            return Ok(false);
        };
        if self
            .matched(text)
            .is_some_and(|(_, own)| offset(own.captures[0].text, text) < line.len())
            || self.replies.as_mut().is_some_and(|own| own.clue(line).is_ok())
        {
            return Ok(false);
        }
        let is_guess = self.replies.is_none() && self.patterns.is_empty();
        match self.lexicon.read(line, false) {
            Ok(guess) if is_guess => {
                self.turns.guess(Waiting { guess, line: self.line, speaker: None })?
            }
            _ => {}
        }
        self.turns.promise = Some((self.line, excerpt(count)));
        Ok(true)
    }

    /// Reads a trimmed line without patterns.
    pub fn one_line(&mut self, line: &str) -> Result<(), InputError> {
        let is_named = self.replies.is_some();
        let may_be_header =
            self.turns.is_empty() && !(is_named && named::has_guess(&self.game.rules, line));
        if let Some(header) = may_be_header.then(|| Header::spaced(line, &self.lexicon)).flatten() {
            self.header = Some(header).filter(|header| header.width > 2 && !is_named);
            // A row of boards is not read by columns, so its bare numbers cannot take their names.
            if self.header.is_some() && self.game.rules.boards() > 1 {
                self.turns.columns.get_or_insert(self.line);
            }
        } else if self.game.rules.boards() > 1 {
            return self.line_of_boards(line);
        } else if let Some(replies) = &mut self.replies {
            if let Some(clue) = replies.clue(line)? {
                return self.turn(clue.guess, Written::exactly(clue.reply), Layout::Beside);
            }
        } else if !self.is_comment(line) {
            if let Some(header) =
                self.header.clone().filter(|_| line.contains(char::is_alphanumeric))
            {
                let cells = Vec::from_iter(line.split_whitespace());
                // A column of row numbers often has no heading.
                let number =
                    cells[0].parse::<usize>().ok().filter(|_| cells.len() == header.width + 1);
                let is_numbered = number.is_some_and(|own| own.abs_diff(self.turns.done.len()) < 2);
                return self.record(&header, &cells[usize::from(is_numbered)..], " ");
            } else if self.by_grammar(line)? {
                return Ok(());
            }
        }
        self.pass_over(line);
        Ok(())
    }

    /// Tries each kind of line. False if the whole line is to be passed over.
    fn by_grammar(&mut self, line: &str) -> Result<bool, InputError> {
        let (is_first, is_waiting) = (self.turns.is_empty(), !self.turns.guesses.is_empty());
        let clue = GRAMMAR.kind(if self.secrets.is_some() { "scored" } else { "clue" });
        // In a game of words, a reply such as `Bulls: 1` could be a clue too, so it is tried first.
        let is_clue = |reply: &Found| {
            let has_reply = |own: Found| own.has_reply();
            reply.all(Field::Round).any(|own| self.lexicon.is_at_code(own))
                || is_first && self.lexicon.run(clue, line, Mode::Usual).is_some_and(has_reply)
        };
        let reply = is_waiting.then(|| self.reply_line(line)).flatten();
        if let Some(found) = reply.filter(|own| !is_clue(own)) {
            return self.reply(&found, line).map(|()| true);
        }
        let (mut rest, mut guesses) = (line, None);
        while let Some(found) = self.lexicon.run(clue, rest, Mode::Usual) {
            if !found.has_reply() {
                guesses = Some(found);
                break;
            }
            rest = rest[found.text.len()..].trim_start();
            self.clue(&found)?;
            if rest.is_empty() || starts_comment(rest) {
                self.pass_over(rest);
                return Ok(true);
            }
            // In `123 1S 456 1B` the second code may have strayed into a reply.
            let is_half = |own: &Turn| own.reply.kinds() + own.reply.bare.len() == 1;
            if self.turns.done.last().is_some_and(is_half)
                && found.text.trim_end().ends_with(char::is_alphanumeric)
                && rest.starts_with(char::is_alphanumeric)
            {
                let is_bare = self.turns.done.last().is_some_and(|own| own.reply.kinds() == 0);
                let remedy = self.lexicon.pattern_for(line).filter(|_| is_bare);
                let text = phrase!("if this line has several clues, put a comma between them");
                return Err(Cause::new(text, remedy).into());
            }
        }
        let find = |kind| self.lexicon.find(kind, line);
        let words = || find("guesses").filter(|_| !self.turns.rows.is_empty());
        if rest.len() < line.len() {
            // Only clues may follow a clue on its line.
        } else if find("prompt").is_some() {
            return Ok(false);
        } else if self.is_after_a_hit(line) {
            self.turns.prose = self.turns.prose.or(find("heading").is_none().then_some(self.line));
            return Ok(false);
        } else if let Some(found) = guesses.or_else(words) {
            return self.guesses(&found, line).map(|()| true);
        } else if let Some(found) = find("heading") {
            return self.labels(&found).map(|()| true);
        } else if is_first && find("columns").or_else(|| find("title")).is_some() {
            self.turns.columns = self.turns.columns.or(find("columns").map(|_| self.line));
            // A number above it is then a count line, and no guess.
            return self.turns.check_paired().map(|()| false);
        } else if let Some(found) = self.reply_line(line) {
            return self.reply(&found, line).map(|()| true);
        } else if !is_waiting && find("prose").is_some() {
            // Below `Fermi`, or a comma, an unknown word may be the rest of the reply.
            let is_open = |own: &Turn| own.reply.is_listed || own.layout == Layout::Unfinished;
            if find("break").is_some() || self.turns.done.last().is_some_and(is_open) {
                self.turns.prose.get_or_insert(self.line);
            }
            return Ok(false);
        }
        let kinds = [clue, GRAMMAR.kind("reply")];
        let cause = self.lexicon.of_another_game(&kinds, rest);
        Err(cause.unwrap_or_else(|| self.lexicon.not_understood(rest, is_waiting)).into())
    }

    /// Reads the clues that `text` starts with, up to the end of some line. Gives the rest.
    fn by_patterns<'t>(&mut self, mut text: &'t str) -> Result<&'t str, InputError> {
        let may_match = self.game.taught.patterns.iter().any(|own| starts_comment(own));
        let mut is_comment =
            !(may_match && self.matched(text).is_some()) && self.is_comment(first_line(text));
        while !is_comment && text.starts_with(|c| c != '\n') {
            let Some((index, found)) = self.matched(text) else {
                let cause = self.lexicon.of_another_game(&Vec::from_iter(&self.patterns), text);
                let no_match =
                    || say!("no pattern matches `{line}`", line = excerpt(first_line(text)));
                return Err(cause.unwrap_or_else(|| no_match().into()).into());
            };
            // A part of the first reading is no second one.
            let is_same = |own: &Capture| {
                own.field == Field::Reply && self.replies.is_none()
                    || found.all(own.field).any(|first| std::ptr::eq(first, own.text))
            };
            let other = self.lexicon.run(&self.patterns[index], found.text, Mode::Greedy);
            if other.is_some_and(|other| !other.captures.iter().all(is_same)) {
                return Err(InputError::new(phrase!(
                    "the pattern matches this in two ways; put more of the text in it"
                )));
            }
            self.line += found.text.trim_end().matches('\n').count();
            self.clue(&found)?;
            text = text[found.text.trim_end().len()..].trim_start_matches(is_space);
            is_comment = starts_comment(text) && !may_match;
        }
        self.pass_over(first_line(text));
        Ok(text)
    }

    /// The first pattern that matches.
    fn matched<'t>(&self, text: &'t str) -> Option<(usize, Found<'t>)> {
        let found = self.patterns.iter().map(|own| self.lexicon.run(own, text, Mode::Usual));
        found.enumerate().find_map(|(index, found)| Some((index, found?)))
    }

    pub fn is_comment(&mut self, line: &str) -> bool {
        let is_marked = starts_comment(line) && !self.lexicon.is_at_code(line);
        let is_numbered = is_marked && self.lexicon.find("numbered", line).is_some();
        if is_numbered {
            self.turns.hashed.get_or_insert((self.line, 0)).1 += 1;
        }
        if is_marked && self.turns.is_empty() && self.lexicon.find("legend", line).is_some() {
            self.turns.columns.get_or_insert(self.line);
        }
        is_marked && !is_numbered
    }

    /// Once the secret is known, a line that is no clue can only matter by telling another.
    fn is_after_a_hit(&self, line: &str) -> bool {
        let (rules, done) = (&self.game.rules, &self.turns.done);
        let Some(last) = done.last().filter(|_| self.turns.guesses.is_empty()) else {
            return false;
        };
        let b = meaning_of_b(&done[done.len().saturating_sub(8)..], self.game);
        let is_hit =
            |own: &Written| own.reply(&last.guess, rules, b, false).map(|own| own == Reply::Hit);
        if is_hit(&last.reply) != Ok(true) || self.lexicon.read(line, false).is_ok() {
            return false;
        } else if let Some(found) = self.lexicon.find("reply", line) {
            return Written::new(&found, &self.lexicon).and_then(|own| is_hit(&own)) != Ok(false);
        }
        // In a game of words, `Great!` is no further guess.
        let is_other = |word: &str| rules.guess(word).is_ok_and(|own| own != last.guess);
        !line.split(|c: char| !c.is_alphanumeric()).any(is_other)
            || ["heading", "prose"].iter().any(|kind| self.lexicon.find(kind, line).is_some())
    }

    /// A line that holds a reply alone. Only in a chat is an unknown word before it a speaker.
    fn reply_line<'t>(&self, line: &'t str) -> Option<Found<'t>> {
        let find = |kind| self.lexicon.find(kind, line);
        match self.turns.guesses.front().map(|own| own.speaker.is_some()) {
            Some(true) => find("spoken-reply").or_else(|| find("reply")),
            Some(false) => find("reply").filter(|own| own.get(Field::Speaker).is_none()),
            None => find("reply"),
        }
    }

    fn reply(&mut self, found: &Found, line: &str) -> Result<(), InputError> {
        // What was taken for a count line is then a guess that the rules forbid.
        if let Some((line, count)) = &self.turns.promise
            && self.turns.done.is_empty()
            && self.turns.guesses.is_empty()
            && found.get(Field::Tiles).is_none()
        {
            self.lexicon.read(count, false).map_err(|cause| fault(*line, cause))?;
        }
        let guesser = self.turns.guesses.front().and_then(|own| own.speaker.clone());
        self.turns.player(found.get(Field::Speaker).or(guesser.as_deref()))?;
        self.labels(found)?;
        self.pass_over(&line[found.text.len()..]);
        let layout = if line.ends_with(',') { Layout::Unfinished } else { Layout::Below };
        self.turns.reply(Written::new(found, &self.lexicon)?, self.line, layout)
    }

    fn guesses(&mut self, found: &Found, line: &str) -> Result<(), InputError> {
        self.labels(found)?;
        self.pass_over(&line[found.text.len()..]);
        for text in found.all(Field::Guess) {
            let (guess, speaker) = (self.lexicon.read(text, false)?, found.get(Field::Speaker));
            self.turns.guess(Waiting {
                guess,
                line: self.line,
                speaker: speaker.map(String::from),
            })?;
        }
        Ok(())
    }

    fn clue(&mut self, found: &Found) -> Result<(), InputError> {
        let [written, reply] = [Field::Guess, Field::Reply].map(|own| found.get(own).unwrap_or(""));
        if let Some((secrets, text)) = self.secrets.as_mut().zip(found.get(Field::Secret)) {
            secrets.push(self.lexicon.read(text, true)?);
        }
        let guess = self.lexicon.read(written, false)?;
        let mut own = match &mut self.replies {
            Some(replies) => Written::exactly(replies.reply(&guess, reply)?),
            None => Written::new(found, &self.lexicon)?,
        };
        // Of several patterns, one may be for the replies that leave out a zero.
        own.needs_both = self.patterns.len() == 1 && reply.is_empty();
        if self.patterns.is_empty()
            && reply.parse() == Ok(self.turns.done.len() + 1)
            && self.lexicon.find("turn", written).is_some()
        {
            let cause = say!(
                "`{written} {reply}` may be a clue, or the number of a round, which needs `#` \
                 before it",
                written,
                reply
            );
            let remedy = advice::pattern("{guess} {reply}").when(phrase!("if it is a clue"));
            return Err(Cause::new(cause, remedy).into());
        }
        self.labels(found)?;
        self.turns.player(found.get(Field::Speaker))?;
        self.turn(
            guess,
            own,
            if found.text.ends_with(',') { Layout::Unfinished } else { Layout::Beside },
        )
    }

    pub fn turn(&mut self, guess: Code, reply: Written, layout: Layout) -> Result<(), InputError> {
        self.turns.clue(Turn { guess, reply, line: self.line, layout })
    }

    /// Checks the numbers of rounds in a match, and passes over what stands around its clue.
    fn labels(&mut self, found: &Found) -> Result<(), InputError> {
        let (rules, mut clue) = (&self.game.rules, None);
        for &Capture { field, text, .. } in &found.captures {
            if matches!(field, Field::Round | Field::Index) {
                let number = text.parse().unwrap_or(usize::MAX);
                let may_be_code =
                    number > 1 && text.len() >= rules.length() && rules.is_like_a_symbol('1');
                let needs_place = field == Field::Index && !self.turns.is_empty();
                if (may_be_code || needs_place) && !self.turns.expects(number) {
                    let as_guess = self.lexicon.read(text, false).err().filter(|_| may_be_code);
                    let cause =
                        phrase!("is neither the number of this round, nor a guess with a reply");
                    return Err(as_guess
                        .unwrap_or(
                            say!(
                                "`{text}` {explanation}",
                                text = excerpt(text),
                                explanation = cause
                            )
                            .into(),
                        )
                        .into());
                }
                self.turns.round(number)?;
            } else if field != Field::Speaker {
                let (start, at) = (clue.map(|(start, _)| start), offset(text, found.text));
                clue = Some((
                    start.unwrap_or(at),
                    clue.map_or(0, |(_, end)| end).max(at + text.len()),
                ));
            }
        }
        let (start, end) = clue.unwrap_or((0, 0));
        self.pass_over(&found.text[..start]);
        self.pass_over(&found.text[end..]);
        Ok(())
    }

    pub fn pass_over(&mut self, text: &str) {
        if text.contains(|c: char| c.is_alphanumeric() || !c.is_ascii()) {
            match self.passed_over.last_mut() {
                Some((line, earlier)) if *line == self.line => earlier.extend([" ", text.trim()]),
                _ => self.passed_over.push((self.line, text.trim().into())),
            }
        }
    }
}

/// The number of clues that a line promises, if it could be a count line.
fn promised<'t>(line: &'t str, rules: &Rules) -> Option<&'t str> {
    let cells = line.split([' ', '\t', ',', ';', '"']).filter(|own| !own.is_empty());
    let mut numbers = Vec::from_iter(cells.take(4));
    let is_clue = numbers.len() > 1 && numbers[0].len() == rules.length();
    let sizes = [rules.length(), rules.alphabet().symbols().len()];
    for size in sizes.iter().take(numbers.len().checked_sub(1)?) {
        numbers.remove(numbers.iter().position(|own| own.parse() == Ok(*size))?);
    }
    let [count] = numbers[..] else { return None };
    (!is_clue && count.bytes().all(|byte| byte.is_ascii_digit())).then_some(count)
}

pub(super) fn first_line(text: &str) -> &str {
    text.split_once('\n').map_or(text, |(line, _)| line).trim_end()
}

/// A spreadsheet's error in place of a guess is no comment.
pub(super) fn starts_comment(text: &str) -> bool {
    const ERRORS: [&str; 7] = ["N/A", "DIV/0!", "REF!", "VALUE!", "NAME?", "NUM!", "NULL!"];
    let is_error = |rest: &str| ERRORS.iter().any(|error| rest.starts_with(error));
    text.strip_prefix('#').is_some_and(|rest| !is_error(rest)) || text.starts_with("//")
}
