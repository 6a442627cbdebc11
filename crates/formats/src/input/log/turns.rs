//! Pairs guesses with replies, and makes sure that all are of one game and in one notation.

use std::collections::VecDeque;

use numball_core::remedy::{Remedy, Setting};
use numball_core::{Cause, Clue, Code};

use super::advice;
use super::lexicon::Lexicon;
use super::reply::Written;
use crate::input::notation::{Mark, Notation};
use crate::input::{Game, InputError};

/// A clue whose reply is not yet checked.
pub(super) struct Turn<'t> {
    pub secret: Option<Code>,
    pub guess: Code,
    pub reply: Written,
    /// The line of the reply.
    pub line: usize,
    /// The clue as it is written, where a pattern could read it in another way.
    pub text: Option<&'t str>,
    pub layout: Layout,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Layout {
    /// The reply stands beside its guess.
    Beside,
    /// It has a line of its own.
    Below,
    /// It ends in a comma.
    Unfinished,
    /// It has several lines, and nothing joins them.
    Spread,
}

/// A guess that waits for its reply.
pub(super) struct Waiting<'t> {
    pub guess: Code,
    pub line: usize,
    pub speaker: Option<&'t str>,
}

/// The turns of one text, as far as it has been read.
#[derive(Default)]
pub(super) struct Turns<'t> {
    pub done: Vec<Turn<'t>>,
    pub guesses: VecDeque<Waiting<'t>>,
    /// The rows of a grid that stands before its words, with their lines.
    pub rows: VecDeque<(Written, usize)>,
    /// Whether a grid and its words have begun to be paired.
    is_in_grid: bool,
    /// The first line that could be a heading of columns.
    pub columns: Option<usize>,
    /// The first line of prose since the first guess.
    pub prose: Option<usize>,
    player: Option<String>,
    /// The numbers of the first round and of the latest.
    rounds: Option<(usize, usize)>,
}

pub(super) fn fault(line: usize, cause: impl Into<Cause>) -> InputError {
    InputError::at(line, "", cause)
}

const ONE_SECRET: &str = "a log is about one secret";

impl<'t> Turns<'t> {
    pub fn is_empty(&self) -> bool {
        self.done.is_empty() && self.guesses.is_empty() && self.rows.is_empty()
    }

    /// Takes a guess with its reply. A console may have shown the guess before.
    pub fn clue(&mut self, turn: Turn<'t>) -> Result<(), InputError> {
        if self.guesses.len() == 1 && self.guesses[0].guess == turn.guess {
            self.guesses.clear();
        }
        self.finish()?;
        self.push(turn)
    }

    pub fn guess(&mut self, own: Waiting<'t>) -> Result<(), InputError> {
        if let Some((reply, line)) = self.rows.pop_front() {
            self.is_in_grid = !self.rows.is_empty();
            return self.push(Turn { secret: None, guess: own.guess, reply, line, text: None, layout: Layout::Beside });
        } else if self.is_in_grid {
            self.finish()?;
        }
        self.guesses.push_back(own);
        Ok(())
    }

    /// Takes a reply that has the line `text` to itself.
    pub fn reply(&mut self, reply: Written, line: usize, text: &'t str) -> Result<(), InputError> {
        let is_row = reply.exact.is_some();
        let layout = if text.trim_end().ends_with(',') { Layout::Unfinished } else { Layout::Below };
        if self.guesses.len() > 1 && !is_row || self.is_in_grid && self.guesses.is_empty() {
            return self.finish();
        } else if let Some(Waiting { guess, .. }) = self.guesses.pop_front() {
            self.is_in_grid = !self.guesses.is_empty();
            return self.push(Turn { secret: None, guess, reply, line, text: Some(text), layout });
        } else if is_row {
            self.rows.push_back((reply, line));
            return Ok(());
        }
        let last = self.done.last_mut().filter(|last| last.layout != Layout::Beside && last.line + 1 == line);
        let last = last.and_then(|last| last.reply.extend(&reply).then_some(last));
        let last = last.ok_or_else(|| fault(line, "this reply has no guess"))?;
        last.layout = if last.layout == Layout::Unfinished { layout } else { Layout::Spread };
        last.line = line;
        Ok(())
    }

    fn push(&mut self, turn: Turn<'t>) -> Result<(), InputError> {
        if let Some(line) = self.prose {
            let cause = format!("this line is no clue, and may begin another game; {ONE_SECRET}, so split the file, or put `#` before the line");
            return Err(fault(line, cause));
        }
        if let Some(line) = self.columns.filter(|_| turn.reply.bare.len() > 1) {
            let text = format!("the header in line {line} does not say which number is the strikes and which the balls; name them there, or put `#` before it");
            return Err(fault(turn.line, Cause::new(text, advice::pattern("{guess} {?} {?}".into()))));
        }
        self.done.push(turn);
        Ok(())
    }

    /// Takes the name of the player or the game that a clue belongs to.
    pub fn player(&mut self, name: &str, line: usize) -> Result<(), InputError> {
        let name = name.to_lowercase();
        match self.player.get_or_insert_with(|| name.clone()) {
            first if *first == name => Ok(()),
            _ => Err(fault(line, format!("this names another player or game than the clues before it; {ONE_SECRET}, so split the file, or take out the names"))),
        }
    }

    /// Whether a round with this number may come next.
    pub fn expects(&self, number: usize) -> bool {
        let played = self.done.len() + self.guesses.len();
        let follows = |(_, last)| number == last || number.checked_sub(1) == Some(last);
        number == played + 1 || self.rounds.is_some_and(follows)
    }

    pub fn round(&mut self, number: usize, line: usize) -> Result<(), InputError> {
        let (first, last) = self.rounds.unwrap_or((number, number));
        if number == first && last != first {
            return Err(fault(line, format!("the rounds begin again here; {ONE_SECRET}, so split the file")));
        }
        self.rounds = Some((first, number));
        Ok(())
    }

    /// Makes sure that no guess and no row is left over.
    pub fn finish(&self) -> Result<(), InputError> {
        match (self.guesses.front(), self.rows.front()) {
            (Some(own), _) => Err(fault(own.line, "this guess has no reply")),
            (_, Some((_, line))) => Err(fault(*line, "this reply has no guess")),
            _ => Ok(()),
        }
    }
}

/// What a `B` means in a reply that does not show it.
pub(super) fn meaning_of_b(turns: &[Turn], game: &Game) -> Option<Mark> {
    let mut shown = turns.iter().filter_map(|turn| turn.reply.notation?.meaning_of_b());
    match shown.next() {
        Some(first) if shown.all(|other| other == first) => Some(first),
        Some(_) => game.notation.meaning_of_b().filter(|_| game.notation_is_chosen),
        None => game.meaning_of_b(),
    }
}

/// The clues of a whole log.
pub(super) fn settle(turns: &[Turn], game: &Game, lexicon: &Lexicon) -> Result<Vec<Clue>, InputError> {
    let (b, length) = (meaning_of_b(turns, game), game.rules.length());
    let replies = || turns.iter().map(|turn| &turn.reply);
    let is_signs = |reply: &Written| reply.notation == Some(Notation::PlusMinus);
    let has_other_marks = replies().any(|own| !is_signs(own) && own.kinds() + own.bare.len() / 2 > 0);
    // A dash may also be a blank. A log shows that it is a ball by a row too short for blanks.
    let dash_is_ball = game.notation == Notation::PlusMinus
        || replies().filter(|own| is_signs(own)).any(|own| {
            let [plus, minus] = [Mark::Strike, Mark::Ball].map(|mark| own.get(mark).unwrap_or(0));
            let is_short = usize::from(plus) + usize::from(minus) < length;
            !own.is_listed || is_short && (plus > 0 || minus > 1 && !has_other_marks)
        });
    let mut widths = replies().map(|own| own.bare.len()).filter(|&width| width > 0);
    let (width, is_alone) = (widths.next(), widths.next().is_none());
    let has_whole_lines = turns.iter().any(|own| own.layout == Layout::Below && own.reply.kinds() > 1 && own.text.is_some_and(|text| !text.ends_with(',')));
    let clue = |turn: &Turn| {
        let (written, numbers) = (&turn.reply, turn.reply.bare.len());
        let reply = written.reply(&turn.guess, &game.rules, b, turn.secret.is_some())?;
        if numbers > 0 && Some(numbers) != width {
            Err(format!("this reply has {numbers} of the bare numbers, and an earlier one has {}", width.unwrap_or(0)).into())
        } else if numbers == 3 && is_alone {
            Err("cannot tell what the three numbers count".into())
        } else if is_signs(written) && written.get(Mark::Ball).is_some() && !dash_is_ball {
            let remedy = Remedy::one_of(Setting::Notation, &["plus-minus"]).when("if it is a ball");
            Err(Cause::new("a dash may be a ball, or stand for no mark; write `0 0` for none", remedy))
        } else if turn.layout == Layout::Spread && has_whole_lines {
            Err("this reply has no guess; if it is the rest of the line before, end that with a comma".into())
        } else {
            Ok(Clue { guess: turn.guess, reply })
        }
    };
    let advised = |turn: &Turn, mut cause: Cause| {
        let is_unclear = !turn.reply.bare.is_empty() || turn.reply.get(Mark::Total).is_some();
        if let Some(text) = turn.text.filter(|_| is_unclear && cause.remedy.is_none()) {
            cause.remedy = Some(advice::pattern(advice::outline(text, lexicon)).into());
        }
        fault(turn.line, cause)
    };
    turns.iter().map(|turn| clue(turn).map_err(|cause| advised(turn, cause))).collect()
}
