//! Pairs guesses with replies, and makes sure that all are of one game.

use std::collections::VecDeque;

use numball_core::{Cause, Code, phrase, say};

use super::advice;
use super::reply::Written;
use crate::input::InputError;

fn split() -> &'static str {
    phrase!("a log is about one secret, so split the file")
}

/// A clue whose reply is not yet checked.
pub(super) struct Turn {
    pub guess: Code,
    pub reply: Written,
    /// The line of the reply.
    pub line: usize,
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
pub(super) struct Waiting {
    pub guess: Code,
    pub line: usize,
    pub speaker: Option<String>,
}

/// The turns of one text, as far as it has been read.
#[derive(Default)]
pub(super) struct Turns {
    pub done: Vec<Turn>,
    pub guesses: VecDeque<Waiting>,
    /// The rows of a grid that stands before its words, with their lines.
    pub rows: VecDeque<(Written, usize)>,
    /// Whether a grid and its words have begun to be paired.
    is_in_grid: bool,
    /// The count line, and how many clues it promises. It may also wait as a guess.
    pub promise: Option<(usize, String)>,
    /// The first line that could be a heading of columns.
    pub columns: Option<usize>,
    /// The first line since the first guess that may begin another game.
    pub prose: Option<usize>,
    /// The first clue that is numbered as `#1`, and how many are.
    pub hashed: Option<(usize, usize)>,
    player: Option<String>,
    /// The numbers of the first round and of the latest.
    rounds: Option<(usize, usize)>,
}

pub(super) fn fault(line: usize, cause: impl Into<Cause>) -> InputError {
    InputError::at(line, "", cause)
}

impl Turns {
    /// Whether nothing has been read but titles and a count line.
    pub fn is_empty(&self) -> bool {
        self.done.is_empty() && self.rows.is_empty() && self.guesses.len() == self.waiting_counts()
    }

    /// 1 if the count line waits as a guess, and else 0.
    pub fn waiting_counts(&self) -> usize {
        let first = self.guesses.front().map(|own| own.line);
        usize::from(self.promise.as_ref().is_some_and(|(line, _)| Some(*line) == first))
    }

    /// Takes a guess with its reply. A console may have shown the guess before.
    pub fn clue(&mut self, turn: Turn) -> Result<(), InputError> {
        if self.guesses.len() == 1 && self.guesses[0].guess == turn.guess {
            self.take_guess();
        }
        self.check_paired()?;
        self.push(turn)
    }

    pub fn guess(&mut self, own: Waiting) -> Result<(), InputError> {
        self.guesses.drain(..self.waiting_counts());
        if let Some((reply, line)) = self.rows.pop_front() {
            self.is_in_grid = !self.rows.is_empty();
            return self.push(Turn { guess: own.guess, reply, line, layout: Layout::Beside });
        } else if self.is_in_grid {
            self.check_paired()?;
        }
        self.guesses.push_back(own);
        Ok(())
    }

    /// Takes a reply that has a line to itself.
    pub fn reply(&mut self, reply: Written, line: usize, layout: Layout) -> Result<(), InputError> {
        let is_row = reply.exact.is_some();
        if self.guesses.len() > 1 && !is_row || self.is_in_grid && self.guesses.is_empty() {
            return self.check_paired();
        } else if let Some(guess) = self.take_guess() {
            self.is_in_grid = !self.guesses.is_empty();
            return self.push(Turn { guess, reply, line, layout });
        } else if is_row {
            self.rows.push_back((reply, line));
            return Ok(());
        }
        let last = self.done.last_mut().filter(|own| own.layout != Layout::Beside);
        let last = last.filter(|own| own.line + 1 == line);
        let last = last.and_then(|own| own.reply.extend(&reply).then_some(own));
        let last = last.ok_or_else(|| fault(line, phrase!("this reply has no guess")))?;
        last.layout =
            if last.layout == Layout::Unfinished { Layout::Beside } else { Layout::Spread };
        last.line = line;
        Ok(())
    }

    /// The first guess that waits, which is then no count line.
    fn take_guess(&mut self) -> Option<Code> {
        if self.waiting_counts() > 0 {
            self.promise = None;
        }
        Some(self.guesses.pop_front()?.guess)
    }

    fn push(&mut self, turn: Turn) -> Result<(), InputError> {
        if let Some(line) = self.prose {
            let cause = phrase!("this line is no clue, and may begin another game");
            return Err(fault(
                line,
                say!("{cause}; {split}, or put `#` before the line", cause, split = split()),
            ));
        } else if let Some(line) = self.columns.filter(|_| turn.reply.has_bare_pair()) {
            let text = say!(
                "the header in line {line} does not say which number is the strikes and which the \
                 balls; name them there, or take it out",
                line
            );
            return Err(fault(turn.line, Cause::new(text, advice::pattern("{guess} {?} {?}"))));
        }
        self.done.push(turn);
        Ok(())
    }

    /// Takes the name of the player or the game that a clue belongs to, if it has one.
    pub fn player(&mut self, name: Option<&str>) -> Result<(), Cause> {
        let Some(name) = name.filter(|own| !own.is_empty()).map(str::to_lowercase) else {
            return Ok(());
        };
        // Clues that named nobody are not this player's.
        let first = || if self.done.is_empty() { name.clone() } else { String::new() };
        if *self.player.get_or_insert_with(first) == name {
            return Ok(());
        }
        let cause = phrase!("this names another player or game than the clues before it");
        Err(say!("{cause}; {split}, or take out the names", cause, split = split()).into())
    }

    /// Whether a round with this number may come next.
    pub fn expects(&self, number: usize) -> bool {
        let follows = |(_, last)| number == last || number.checked_sub(1) == Some(last);
        number == self.done.len() + 1 || self.rounds.is_some_and(follows)
    }

    pub fn round(&mut self, number: usize) -> Result<(), Cause> {
        let (first, last) = self.rounds.unwrap_or((number, number));
        self.rounds = Some((first, number));
        match number == first && last != first {
            true => Err(say!("the rounds begin again here; {split}", split = split()).into()),
            false => Ok(()),
        }
    }

    /// Makes sure that no guess and no row is left over.
    pub fn check_paired(&mut self) -> Result<(), InputError> {
        self.guesses.drain(..self.waiting_counts());
        match (self.guesses.front(), self.rows.front()) {
            (Some(own), _) => Err(fault(own.line, phrase!("this guess has no reply"))),
            (_, Some((_, line))) => Err(fault(*line, phrase!("this reply has no guess"))),
            _ => Ok(()),
        }
    }

    /// The turns, once the text has ended.
    pub fn finish(mut self) -> Result<Vec<Turn>, InputError> {
        self.check_paired()?;
        let found = self.done.len();
        if let Some((line, _)) = self.hashed.filter(|(_, count)| *count < found) {
            let cause = phrase!(
                "this may be a numbered clue or a comment; take out the `#`, or write `##`"
            );
            return Err(fault(line, cause));
        } else if let Some((line, count)) = self.promise.filter(|own| own.1.parse() != Ok(found)) {
            let or =
                if count.len() > 2 { phrase!("this guess has no reply, or else ") } else { "" };
            let cause = say!(
                "{or}the count line promises {count} clues, but the log has {found}",
                or,
                count,
                found
            );
            return Err(fault(line, cause));
        }
        Ok(self.done)
    }
}
