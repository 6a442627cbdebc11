//! What to tell a user whose line was refused. It never proposes a meaning that it does not know.

use std::ops::Range;

use numball_core::remedy::{Remedy, Setting, Value};
use numball_core::{Cause, Feedback, phrase, say};

use super::grammar::{Field, Program};
use super::lexicon::{Lexicon, Shape};
use super::matcher::{MAX_CLUE, Mode, offset};
use crate::input::error::excerpt;

impl Lexicon<'_> {
    /// Why a text is refused, if one of the programs would match it under other rules.
    pub fn of_another_game(&self, programs: &[&Program], text: &str) -> Option<Cause> {
        let found = programs.iter().find_map(|own| self.run(own, text, Mode::Loose))?;
        let is_word =
            |guess: &str| found.captures.len() == 1 && guess.contains(char::is_alphabetic);
        let has_code = found.all(Field::Index).any(|own| self.is_at_code(own));
        let guess = found.get(Field::Guess).filter(|guess| !is_word(guess) && !has_code);
        let fault = guess.and_then(|guess| self.read(guess, false).err());
        // In `1 2 1 1 3` the row is not short: its last tile is unknown.
        let is_whole = |row: &&str| {
            !text[offset(row, text) + row.len()..].contains(|c: char| c.is_ascii_digit())
        };
        fault.or_else(|| self.tiles(found.get(Field::Tiles).filter(is_whole)?).err())
    }

    /// Refuses a line, and shows it from its guess on. With no guess in it, it is a reply only if a
    /// guess `is_waiting`.
    pub fn not_understood(&self, line: &str, is_waiting: bool) -> Cause {
        let shown = excerpt(line);
        let guess = self.guess_in(&shown);
        let rest = guess.as_ref().map(|guess| shown[guess.end..].trim());
        let rest =
            rest.filter(|rest| !rest.is_empty() && shown.starts_with(|c: char| !c.is_alphabetic()));
        let text = say!("`{text}` is not understood", text = rest.unwrap_or(&shown));
        let comment = phrase!("if the line is no clue, put `#` before it");
        if line.len() > MAX_CLUE {
            say!("{text}: a clue may take at most {max_clue} bytes", text, max_clue = MAX_CLUE)
                .into()
        } else if guess.is_none() && !is_waiting {
            say!("{text}; {comment}, or else give a rule file with `symbol-names`", text, comment)
                .into()
        } else if let Some(remedy) = self.pattern_for(line) {
            Cause::new(text, remedy)
        } else if self.rules.feedback() == Feedback::Positional {
            let tiles =
                Remedy::set([(Setting::Tiles, Value::Example("GREEN,YELLOW,BLACK".into()))]);
            Cause::new(
                say!("{cause}; {advice}", cause = text, advice = comment),
                tiles.when(phrase!("to say what stands for each tile")),
            )
        } else {
            let lines = r#"`strike-words = ["…"]` and `ball-words = ["…"]`"#;
            say!(
                "{text}; {comment}, or else teach its marks in a rule file: {lines}",
                text,
                comment,
                lines
            )
            .into()
        }
    }

    /// A line as a pattern, if that has a field for the whole reply.
    pub fn pattern_for(&self, line: &str) -> Option<Remedy> {
        let outline = self.outline(line);
        let clue =
            &outline[outline.find("{guess}")?.min(outline.find("{tiles}").unwrap_or(usize::MAX))..];
        let is_whole = match self.rules.feedback() {
            // A number, or other text of the length of a row, may tell more than the tiles do.
            Feedback::Positional => {
                let is_row =
                    |text: &str| !text.contains('{') && text.chars().count() == self.rules.length();
                let mut texts = clue.split([' ', '\t', ',', ':', ';', '(', ')']);
                clue.matches("{tiles}").count() == 1 && !clue.contains("{_}") && !texts.any(is_row)
            }
            feedback => clue.matches("{?}").count() > usize::from(feedback.has_pegs()),
        };
        (is_whole && excerpt(line) == line).then(|| pattern(&outline))
    }

    /// A line as a pattern, with `{?}` for each number after its guess.
    pub fn outline(&self, line: &str) -> String {
        let (line, has_tiles) = (&excerpt(line), self.rules.feedback() == Feedback::Positional);
        let (guess, mut at) = (self.guess_in(line), 0);
        let mut outline = String::from(if guess.is_some() { "" } else { "{guess} " });
        while let Some(c) = line[at..].chars().next() {
            let number = self.find("number", &line[at..]).filter(|_| self.is_edge(line, at));
            let is_label = has_tiles || guess.as_ref().is_some_and(|guess| at < guess.start);
            let (field, end) = match (&guess, self.whole(Shape::Row, line, at), number) {
                (Some(guess), ..) if guess.start == at => ("{guess}", guess.end),
                (_, Some(row), _) if has_tiles => ("{tiles}", row.end),
                (.., Some(own)) => (if is_label { "{_}" } else { "{?}" }, at + own.text.len()),
                _ => (&line[at..at + c.len_utf8()], at + c.len_utf8()),
            };
            outline += field;
            at = end;
        }
        outline
    }

    /// The first code in a line. In a game of words, `guess` is seldom the guess.
    fn guess_in(&self, line: &str) -> Option<Range<usize>> {
        let code =
            |at| self.whole(Shape::Code, line, at).or(self.whole(Shape::SpacedCode, line, at));
        line.char_indices()
            .filter_map(|(at, _)| code(at))
            .find(|own| self.find("label-word", &line[own.clone()]).is_none())
    }

    fn whole(&self, shape: Shape, line: &str, at: usize) -> Option<Range<usize>> {
        let end = self.shape(shape, line, at, Mode::Usual)?;
        (self.is_edge(line, at) && self.is_edge(line, end)).then_some(at..end)
    }
}

/// Offers a pattern, in which the user must name each `{?}`.
pub(super) fn pattern(outline: &str) -> Remedy {
    Remedy::set([(Setting::Pattern, Value::Example(outline.into()))]).when(
        match outline.contains("{?}") {
            true => {
                phrase!(
                    "with {strikes}, {balls}, {matches} or {_} for each {?}, and `#` before any \
                     header"
                )
            }
            false => phrase!("if your clues are written like this"),
        },
    )
}
