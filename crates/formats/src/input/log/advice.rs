//! What to tell a user whose line was refused. It never proposes a meaning that it does not know.

use std::ops::Range;

use numball_core::remedy::{Remedy, Setting, Value};
use numball_core::{Cause, Feedback};

use super::grammar::{Field, Program};
use super::lexicon::{Lexicon, Shape, is_known};
use super::matcher::{MAX_CLUE, Mode};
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
        fault.or_else(|| self.tiles(found.get(Field::Tiles)?).err())
    }

    /// Refuses a line, and shows it from its guess on.
    pub fn not_understood(&self, line: &str) -> Cause {
        let shown = excerpt(line);
        let rest = self.guess_in(&shown).map(|guess| shown[guess.end..].trim());
        let rest =
            rest.filter(|rest| !rest.is_empty() && shown.starts_with(|c: char| !c.is_alphabetic()));
        let hint = match line.len() > MAX_CLUE {
            true => format!("a clue may take at most {MAX_CLUE} bytes"),
            false => "a rule file can teach words and `symbol-names`; `#` begins a comment".into(),
        };
        let text = format!("`{}` is not understood ({hint})", rest.unwrap_or(&shown));
        let outline = self.outline(line);
        if self.rules.feedback() != Feedback::Positional || outline.contains("{tiles}") {
            return Cause::new(text, pattern(&outline));
        }
        let remedy = Remedy::set([(Setting::Tiles, Value::Example("GREEN,YELLOW,BLACK".into()))]);
        let remedy = remedy.or([(Setting::Pattern, Value::Example("{guess} {tiles}".into()))]);
        Cause::new(text, remedy.when("to say what stands for each tile, or how a clue is written"))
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
        line.char_indices().filter_map(|(at, _)| code(at)).find(|own| !is_known(&line[own.clone()]))
    }

    fn whole(&self, shape: Shape, line: &str, at: usize) -> Option<Range<usize>> {
        let end = self.shape(shape, line, at, Mode::Usual)?;
        (self.is_edge(line, at) && self.is_edge(line, end)).then_some(at..end)
    }
}

/// Offers an outline as a pattern, if it has a place for the reply.
pub(super) fn pattern(outline: &str) -> Remedy {
    let (pattern, condition) = match (outline.contains("{?}"), outline.contains("{tiles}")) {
        (true, _) => (outline, "with {strikes}, {balls}, {matches} or {_} for each {?}"),
        (_, true) => (outline, "if your clues are written like this"),
        _ => ("{guess} {reply}", "with the text that stands around your clues added to it"),
    };
    Remedy::set([(Setting::Pattern, Value::Example(pattern.into()))]).when(condition)
}
