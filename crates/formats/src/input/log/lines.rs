//! Reads a text line by line: by the user's patterns if there are any, and else by the grammar.

use numball_core::{Cause, Code, Reply};

use super::advice;
use super::grammar::{Field, GRAMMAR, Program, pattern_fields};
use super::lexicon::Lexicon;
use super::matcher::{Capture, Found, MAX_CLUE, Matcher, Mode};
use super::named::{self, Replies};
use super::records::Header;
use super::reply::Written;
use super::turns::{self, Layout, Turn, Turns, Waiting, fault};
use crate::input::error::excerpt;
use crate::input::source::Pace;
use crate::input::{Game, InputError, Source};

/// Reads one text. Its errors have lines that count from the start of that text.
pub(super) struct Reader<'a, 't> {
    pub game: &'a Game,
    pub matcher: Matcher<'a>,
    /// In a game with a formula or a table.
    pub replies: Option<Replies<'a>>,
    /// Whether each clue has its secret before it.
    pub has_secrets: bool,
    pub source: &'a dyn Source,
    pub turns: Turns<'t>,
    pub passed_over: Vec<(usize, String)>,
    pub line: usize,
    /// A line that is known to be the count of clues.
    pub count_line: Option<usize>,
    pub patterns: &'a [String],
    /// The columns, where spaces part them.
    header: Option<Header>,
    /// The first clue that is numbered as `#1`, and how many are.
    hashed: Option<(usize, usize)>,
}

impl<'a, 't> Reader<'a, 't> {
    pub fn new(game: &'a Game, lexicon: &'a Lexicon, source: &'a dyn Source) -> Self {
        Self {
            game,
            matcher: Matcher::new(lexicon),
            replies: game.rules.built_in_feedback().is_none().then(|| Replies::new(&game.rules, source)),
            has_secrets: false,
            source,
            turns: Turns::default(),
            passed_over: Vec::new(),
            line: 1,
            count_line: None,
            patterns: &game.taught.patterns,
            header: None,
            hashed: None,
        }
    }

    pub fn lines(&mut self, text: &'t str) -> Result<(), InputError> {
        let programs = self.programs()?;
        let (mut rest, mut pace, mut may_be_json) = (text, Pace::new(self.source), programs.is_empty());
        while !rest.is_empty() {
            let (line, mut after) = rest.split_once('\n').unwrap_or((rest, ""));
            let (line, start) = (line.trim(), rest.trim_start_matches(|c: char| c != '\n' && c.is_whitespace()));
            pace.step(rest.len() - after.len())?;
            let is_bracketed = line.starts_with(['[', '{']);
            if line.is_empty() || Some(self.line) == self.count_line || line.starts_with("```") {
                // There is nothing to read.
            } else if !programs.is_empty() {
                after = self.by_patterns(&programs, start, line)?.unwrap_or(after);
            } else if is_bracketed && std::mem::take(&mut may_be_json) && self.json(start)? {
                break;
            } else {
                self.one_line(line)?;
            }
            (rest, self.line) = (after, self.line + 1);
        }
        match self.hashed {
            Some((line, count)) if count < self.turns.done.len() => {
                Err(fault(line, "this may be a numbered clue or a comment; take out the `#`, or write `##`"))
            }
            _ => self.turns.finish(),
        }
    }

    /// A text of nothing but titles is likely to be the wrong file.
    pub fn check_has_clues(&self, text: &str) -> Result<(), InputError> {
        let is_title = |(text, line): &(&str, usize)| {
            let is_empty = text.chars().all(|c| c.is_whitespace() || "[]".contains(c));
            !is_empty && !starts_comment(text.trim()) && Some(*line) != self.count_line
        };
        let has_none = self.turns.is_empty() && self.header.is_none() && !text.trim_start().starts_with('{');
        match has_none.then(|| text.lines().zip(1..).find(is_title)).flatten() {
            Some((_, line)) => Err(fault(line, "there is no clue here; a clue is a guess and its reply, such as `123 1 1`")),
            None => Ok(()),
        }
    }

    /// Reads a trimmed line without patterns.
    pub fn one_line(&mut self, line: &'t str) -> Result<(), InputError> {
        let is_named = self.replies.is_some();
        if self.turns.is_empty() && !(is_named && named::has_guess(&self.game.rules, line)) {
            let columns = line.trim_start_matches("# ").split_whitespace();
            if let Some(header) = Header::spaced(columns, &mut self.matcher) {
                self.header = Some(header).filter(|header| header.width > 2 && !is_named);
                self.pass_over(line);
                return Ok(());
            }
        }
        if let Some(replies) = &mut self.replies {
            let clue = replies.clue(line).map_err(|cause| fault(self.line, cause))?;
            return match clue {
                Some(clue) => self.turn(None, clue.guess, Written::exactly(clue.reply), None),
                None => Ok(self.pass_over(line)),
            };
        } else if self.is_comment(line) {
            return Ok(self.pass_over(line));
        }
        let read = match self.header.clone() {
            Some(header) => self.record(&header, &Vec::from_iter(line.split_whitespace())[..], " "),
            None => self.by_grammar(line),
        };
        read.or_else(|error| if self.is_after_a_hit(line) { Ok(self.pass_over(line)) } else { Err(error) })
    }

    fn by_grammar(&mut self, line: &'t str) -> Result<(), InputError> {
        let is_waiting = !self.turns.guesses.is_empty();
        if is_waiting && let Some(found) = self.reply_line(line) {
            return self.reply(&found);
        }
        let clue = if self.has_secrets { "scored" } else { "clue" };
        let mut rest = line;
        while let Some(found) = self.find(clue, rest) {
            self.clue(&found)?;
            rest = rest[found.end..].trim_start();
            if rest.is_empty() || starts_comment(rest) {
                return Ok(self.pass_over(rest));
            }
        }
        let mut furthest = self.matcher.furthest;
        if rest.len() == line.len() {
            let (has_rows, is_first) = (!self.turns.rows.is_empty(), self.turns.is_empty());
            if let Some(found) = self.find("prompt", line) {
                return self.labels(&found);
            } else if let Some(found) = self.find("guess", line).or_else(|| self.find("guesses", line).filter(|_| has_rows)) {
                return self.guesses(&found);
            } else if let Some(found) = self.find("heading", line) {
                return self.labels(&found);
            } else if is_first && self.find("columns", line).is_some() {
                self.turns.columns.get_or_insert(self.line);
                return Ok(self.pass_over(line));
            } else if is_first && self.find("title", line).is_some() {
                return Ok(self.pass_over(line));
            } else if let Some(found) = self.reply_line(line) {
                return self.reply(&found);
            }
            furthest = if is_waiting { furthest.max(self.matcher.furthest) } else { furthest };
            if !is_waiting && self.find("prose", line).is_some() {
                self.turns.prose = self.turns.prose.or((!is_first).then_some(self.line));
                return Ok(self.pass_over(line));
            }
        }
        let kinds = [clue, "guess", "reply"].map(|kind| GRAMMAR.kind(kind));
        let cause = self.of_another_game(&kinds[..2 + usize::from(is_waiting)], rest);
        Err(fault(self.line, cause.unwrap_or_else(|| advice::not_understood(rest, furthest, self.matcher.lexicon))))
    }

    /// Why a line is refused, if it would be a clue under other rules.
    fn of_another_game(&mut self, programs: &[&Program], text: &str) -> Option<Cause> {
        let (lexicon, rules) = (self.matcher.lexicon, &self.game.rules);
        let found = programs.iter().find_map(|own| self.matcher.run(own, text, Mode::Loose))?;
        let has_reply = found.captures.iter().any(|own| !matches!(own.field, Field::Guess) && is_of_clue(own));
        let is_likely = |guess: &str| {
            let has_code = found.all(Field::Index).any(|own| lexicon.is_at_code(own));
            !has_code && (has_reply || guess.bytes().all(|byte| byte.is_ascii_digit()))
        };
        let guess = match found.get(Field::Guess) {
            Some(guess) if !is_likely(guess) => return None,
            Some(guess) => lexicon.read(guess, false),
            None => Ok(self.turns.guesses.front()?.guess),
        };
        guess.and_then(|guess| Written::new(&found, lexicon)?.reply(&guess, rules, None, false)).err()
    }

    fn programs(&self) -> Result<Vec<Program>, InputError> {
        let check = |pattern: &String| {
            let cause = match pattern_fields(pattern) {
                Err(cause) => cause,
                Ok(fields) if fields.contains(&"secret") != self.has_secrets => {
                    "needs {secret} for a table of scores, and must lack it for a log".into()
                }
                Ok(fields) if self.replies.is_some() && !fields.contains(&"reply") => {
                    "needs {reply}, since a formula or a table gives the replies".into()
                }
                Ok(_) => return Ok(()),
            };
            Err(InputError::new(format!("the pattern `{}` {cause}", excerpt(pattern))))
        };
        self.patterns.iter().try_for_each(check)?;
        Ok(self.patterns.iter().map(|own| Program::for_pattern(own, self.patterns)).collect())
    }

    /// Reads the clues that `text` starts with, whose first line is `line`. Gives what follows the
    /// line on which they end, unless that is this one.
    fn by_patterns(&mut self, programs: &[Program], text: &'t str, line: &'t str) -> Result<Option<&'t str>, InputError> {
        let is_of_pattern = self.patterns.iter().any(|own| starts_comment(own));
        let is_of_pattern = is_of_pattern && programs.iter().any(|own| self.matcher.run(own, text, Mode::Usual).is_some());
        if !is_of_pattern && self.is_comment(line) {
            self.pass_over(line);
            return Ok(None);
        }
        let mut rest = text;
        loop {
            let mut runs = programs.iter().filter_map(|own| Some((own, self.matcher.run(own, rest, Mode::Usual)?)));
            let Some((program, found)) = runs.next() else {
                let line = rest.lines().next().unwrap_or_default();
                let cause = self.replies.is_none().then(|| self.of_another_game(&Vec::from_iter(programs), rest));
                let no_match = || match self.matcher.furthest > MAX_CLUE {
                    true => advice::not_understood(line, usize::MAX, self.matcher.lexicon),
                    false => format!("no pattern matches `{}`", excerpt(line)).into(),
                };
                return Err(fault(self.line, cause.flatten().unwrap_or_else(no_match)));
            };
            let span = |own: &Capture| (own.field, own.start, own.end);
            let is_same = |own: &Capture| own.field == Field::Reply && self.replies.is_none() || found.captures.iter().any(|first| span(first) == span(own));
            if let Some(other) = self.matcher.run(program, &rest[..found.end], Mode::Greedy)
                && !other.captures.iter().all(is_same)
            {
                return Err(fault(self.line, "the pattern matches this in two ways; put more of the text in it"));
            }
            self.line += rest[..found.end].trim_end().matches('\n').count();
            self.clue(&found)?;
            rest = rest[rest[..found.end].trim_end().len()..].trim_start_matches(|c: char| c != '\n' && c.is_whitespace());
            if rest.is_empty() || rest.starts_with('\n') || starts_comment(rest) {
                let (comment, after) = rest.split_once('\n').unwrap_or((rest, ""));
                self.pass_over(comment);
                return Ok(Some(after));
            }
        }
    }

    pub fn find<'s>(&mut self, kind: &str, text: &'s str) -> Option<Found<'a, 's>> {
        self.matcher.run(GRAMMAR.kind(kind), text, Mode::Usual)
    }

    fn is_comment(&mut self, line: &str) -> bool {
        if !starts_comment(line) || self.matcher.lexicon.is_at_code(line) {
            return false;
        }
        let is_numbered = self.find("numbered", line).is_some();
        if is_numbered {
            self.hashed.get_or_insert((self.line, 0)).1 += 1;
        }
        !is_numbered
    }

    /// Once the secret is known, a line can only matter by telling another.
    fn is_after_a_hit(&self, line: &str) -> bool {
        let (rules, done) = (&self.game.rules, &self.turns.done);
        let Some(last) = done.last().filter(|_| self.turns.finish().is_ok()) else { return false };
        let b = turns::meaning_of_b(&done[done.len().saturating_sub(20)..], self.game);
        let is_other = |word: &str| rules.secret(word).is_ok_and(|code| code != last.guess);
        last.reply.reply(&last.guess, rules, b, false) == Ok(Reply::Hit)
            && self.find_free(line)
            && !line.split(|c: char| !c.is_alphanumeric()).any(is_other)
    }

    /// Whether a line holds no clue.
    fn find_free(&self, line: &str) -> bool {
        !self.has_secrets && Matcher::new(self.matcher.lexicon).run(GRAMMAR.kind("clue"), line, Mode::Usual).is_none()
    }

    /// A line that holds a reply alone. Outside a chat, what stands before a colon is no speaker if
    /// it could be a guess or a mark, or could say what a lone number counts.
    fn reply_line(&mut self, line: &'t str) -> Option<Found<'a, 't>> {
        let found = self.find("reply", line)?;
        let Some(speaker) = found.get(Field::Speaker) else { return Some(found) };
        let is_chat = self.turns.guesses.front().is_some_and(|own| own.speaker.is_some());
        let is_lone = Written::new(&found, self.matcher.lexicon).is_ok_and(|own| own.bare.len() == 1);
        let is_doubtful = speaker.len() == 1 || self.matcher.lexicon.is_at_code(speaker) || is_lone;
        (is_chat || !is_doubtful).then_some(found)
    }

    fn reply(&mut self, found: &Found<'a, 't>) -> Result<(), InputError> {
        let reply = Written::new(found, self.matcher.lexicon).map_err(|cause| fault(self.line, cause))?;
        let guesser = self.turns.guesses.front().and_then(|own| own.speaker);
        if let Some(player) = found.get(Field::Speaker).or(guesser) {
            self.turns.player(player, self.line)?;
        }
        self.turns.reply(reply, self.line, found.text)?;
        self.labels(found)
    }

    fn guesses(&mut self, found: &Found<'a, 't>) -> Result<(), InputError> {
        let guesses = found.all(Field::Guess).map(|text| self.code(text, false));
        let guesses: Vec<Code> = guesses.collect::<Result<_, _>>()?;
        self.labels(found)?;
        let (line, speaker) = (self.line, found.get(Field::Speaker));
        guesses.into_iter().try_for_each(|guess| self.turns.guess(Waiting { guess, line, speaker }))
    }

    fn clue(&mut self, found: &Found<'a, 't>) -> Result<(), InputError> {
        let (line, written) = (self.line, found.get(Field::Guess).unwrap_or_default());
        let secret = found.get(Field::Secret).map(|text| self.code(text, true)).transpose()?;
        let guess = self.code(written, false)?;
        let reply = match &mut self.replies {
            Some(replies) => replies.typed(&guess, found.get(Field::Reply).unwrap_or_default()).map(Written::exactly),
            None => Written::new(found, self.matcher.lexicon),
        };
        let mut reply = reply.map_err(|cause| fault(line, cause))?;
        // Of several patterns, one may be for the replies that leave out a zero.
        reply.needs_both = self.patterns.len() == 1 && found.get(Field::Reply).is_none();
        if let [number] = reply.bare[..]
            && self.patterns.is_empty()
            && usize::from(number) == self.turns.done.len() + 1
            && self.find("heading", &format!("{written} #1")).is_some_and(|own| own.get(Field::Round).is_some())
        {
            let cause = format!("`{written} {number}` may be a clue, or the number of a round");
            return Err(fault(line, Cause::new(cause, advice::pattern(String::new()))));
        }
        self.labels(found)?;
        if let Some(player) = found.get(Field::Speaker) {
            self.turns.player(player, line)?;
        }
        self.turn(secret, guess, reply, self.patterns.is_empty().then(|| &found.text[..found.end]))
    }

    pub fn turn(&mut self, secret: Option<Code>, guess: Code, reply: Written, text: Option<&'t str>) -> Result<(), InputError> {
        let layout = if text.is_some_and(|own| own.ends_with(',')) { Layout::Unfinished } else { Layout::Beside };
        self.turns.clue(Turn { secret, guess, reply, line: self.line, text, layout })
    }

    fn code(&self, text: &str, is_secret: bool) -> Result<Code, InputError> {
        let code = match &self.replies {
            Some(_) => named::guess(&self.game.rules, text).map(|(code, _)| code),
            None => self.matcher.lexicon.read(text, is_secret),
        };
        code.map_err(|cause| fault(self.line, cause))
    }

    /// Checks the numbers of rounds in a match, and passes over what stands around its clue.
    fn labels(&mut self, found: &Found) -> Result<(), InputError> {
        let rules = &self.game.rules;
        for capture in found.captures.iter().filter(|own| matches!(own.field, Field::Round | Field::Index)) {
            let digits = &found.text[capture.start..capture.end];
            let number = digits.parse().unwrap_or(usize::MAX);
            let may_be_code = number > 1 && digits.len() >= rules.length() && rules.is_like_a_symbol('1');
            let needs_place = capture.field == Field::Index && !self.turns.is_empty();
            if (may_be_code || needs_place) && !self.turns.expects(number) {
                let cause = format!("`{}` is neither the number of this round, nor a guess with a reply", excerpt(digits));
                let as_guess = self.code(digits, false).err().filter(|_| may_be_code);
                return Err(as_guess.unwrap_or_else(|| fault(self.line, cause)));
            }
            self.turns.round(number, self.line)?;
        }
        let parts = || found.captures.iter().filter(|own| is_of_clue(own));
        let (start, end) = (parts().map(|own| own.start).min(), parts().map(|own| own.end).max());
        self.pass_over(&found.text[..start.unwrap_or(0)]);
        self.pass_over(&found.text[end.unwrap_or(0).min(found.end)..found.end]);
        Ok(())
    }

    pub fn pass_over(&mut self, text: &str) {
        if text.contains(|c: char| c.is_alphanumeric() || !c.is_ascii()) {
            match self.passed_over.last_mut() {
                Some((line, earlier)) if *line == self.line => *earlier += &format!(" {}", text.trim()),
                _ => self.passed_over.push((self.line, text.trim().into())),
            }
        }
    }
}

fn is_of_clue(capture: &Capture) -> bool {
    !matches!(capture.field, Field::Round | Field::Index | Field::Speaker)
}

pub(super) fn starts_comment(text: &str) -> bool {
    text.starts_with('#') || text.starts_with("//")
}
