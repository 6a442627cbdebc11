//! Gives each guess its reply. They take turns, except that a grid of tiles may stand before or
//! after all of its words.

use std::collections::VecDeque;

use numball_core::{Code, Rules};

use super::entry::Entry;
use super::reading::LineError;
use super::said::{Named, Said};

const NO_GUESS: &str = "this reply has no guess before it";

/// A guess that has had no reply yet.
pub(super) struct Waiting {
    pub guess: Code,
    pub line: usize,
    /// What to add to the refusal if no reply comes.
    pub advice: String,
}

pub(super) struct Pairing<'a> {
    rules: &'a Rules,
    pub entries: Vec<Entry>,
    guesses: VecDeque<Waiting>,
    /// Rows of tiles that have had no guess yet, with their lines.
    rows: VecDeque<(Said, usize)>,
    /// Whether some, but not all, of the waiting guesses or rows have been paired.
    is_half_paired: bool,
    /// The first line that was taken for the second half of a reply.
    joined: Option<usize>,
    /// Whether some reply has both kinds of mark on one line.
    has_whole_reply: bool,
}

impl<'a> Pairing<'a> {
    pub fn new(rules: &'a Rules) -> Self {
        Self {
            rules,
            entries: Vec::new(),
            guesses: VecDeque::new(),
            rows: VecDeque::new(),
            is_half_paired: false,
            joined: None,
            has_whole_reply: false,
        }
    }

    /// The guess that the next reply answers.
    pub fn waiting(&mut self) -> Option<&mut Waiting> {
        self.guesses.front_mut()
    }

    pub fn next_guess(&self) -> Option<Code> {
        self.guesses.front().map(|waiting| waiting.guess)
    }

    pub fn guess(&mut self, own: Waiting, has_grids: bool) -> Result<(), LineError> {
        if let Some((said, line)) = self.rows.pop_front() {
            self.push(own, said, line);
            return Ok(());
        }
        self.drop_echo(own.guess);
        if self.is_half_paired || !has_grids {
            self.close()?;
        }
        self.guesses.push_back(own);
        Ok(())
    }

    pub fn reply(&mut self, said: Said, line: usize) -> Result<(), LineError> {
        let is_row = matches!(said, Said::Tiles(..));
        if self.guesses.len() > 1 && !is_row || self.is_half_paired && self.guesses.is_empty() {
            self.close()?;
        }
        match self.guesses.pop_front() {
            Some(waiting) => self.push(waiting, said, line),
            None if is_row => self.rows.push_back((said, line)),
            None => return Err((line, NO_GUESS.into())),
        }
        Ok(())
    }

    pub fn clue(&mut self, guess: Code, said: Said, line: usize) -> Result<(), LineError> {
        self.drop_echo(guess);
        self.close()?;
        self.push(Waiting { guess, line, advice: String::new() }, said, line);
        Ok(())
    }

    /// Adds `1 ball` to a `1 strike` on the line above. Where the guess is on that line too, a
    /// missing guess is as likely, so the reply must show that it `goes_on`.
    pub fn continue_reply(
        &mut self,
        more: Named,
        [above, line]: [usize; 2],
        goes_on: bool,
    ) -> Option<()> {
        let last = self.entries.last_mut()?;
        let Said::Named(earlier) = &mut last.said else { return None };
        if last.lines.1 != above || last.lines.0 == last.lines.1 && !goes_on {
            return None;
        }
        *earlier = earlier.join(more)?;
        last.lines.1 = line;
        self.joined = self.joined.or((!goes_on).then_some(line));
        Some(())
    }

    /// Makes sure that no guess and no row is left over.
    pub fn close(&self) -> Result<(), LineError> {
        if let Some(Waiting { guess, line, advice }) = self.guesses.front() {
            let guess = self.rules.spell(guess);
            let advice =
                if advice.is_empty() { "; if it is no guess, put # before it" } else { advice };
            let cause = format!("the guess {guess} has no reply in a known notation{advice}");
            return Err((*line, cause.into()));
        } else if let Some((_, line)) = self.rows.front() {
            return Err((
                *line,
                "this row of tiles has no guess; a grid needs a word for each row".into(),
            ));
        }
        // Where other replies take one line, a second line has more likely lost its guess.
        let joined = self.joined.filter(|_| self.has_whole_reply);
        joined.map_or(Ok(()), |line| Err((line, NO_GUESS.into())))
    }

    /// A program may repeat the guess with its reply.
    fn drop_echo(&mut self, guess: Code) {
        if self.guesses.len() == 1 && self.next_guess() == Some(guess) {
            self.guesses.clear();
        }
    }

    fn push(&mut self, Waiting { guess, line: guessed_at, .. }: Waiting, said: Said, line: usize) {
        self.is_half_paired = !(self.guesses.is_empty() && self.rows.is_empty());
        self.has_whole_reply |= matches!(&said, Said::Named(named) if named.counts().count() > 1);
        self.entries.push(Entry { guess, said, lines: (guessed_at, line) });
    }
}
