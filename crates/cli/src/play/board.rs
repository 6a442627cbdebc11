//! The turns so far, and what follows from them.

use std::collections::BTreeMap;

use numball_api::{Contradiction, Error, Host, Position, Result};
use numball_core::{Clue, Code, Reply, Rules};
use numball_formats::input::{Game, Log};
use numball_report::{Document, Report, ReviewReport, counted};
use numball_solver::{Opponent, Resources, Strategy};

use super::refuse;

/// All the boards of a game in play. Most games have one.
pub struct Board<'a> {
    host: &'a dyn Host,
    /// The turns so far, which some secret always fits. Its line numbers are turn numbers.
    position: Position,
    /// How many secrets fit each board.
    left: Vec<u128>,
    /// How many replies may be false.
    pub lies: usize,
    strategy: Option<Strategy>,
    opponent: Opponent,
}

impl<'a> Board<'a> {
    pub fn new(
        start: &Position,
        lies: usize,
        strategy: Option<Strategy>,
        resources: &Resources,
        host: &'a dyn Host,
    ) -> Result<Self> {
        let game = start.clone().with_lies((lies > 0).then_some(lies))?.game().clone();
        let opponent = Opponent::new(&game.rules, resources).with_lies(lies)?;
        let left = vec![game.rules.secret_count(); game.rules.boards()];
        Ok(Self { host, position: Position::new(game), left, lies, strategy, opponent })
    }

    pub fn position(&self) -> &Position {
        &self.position
    }

    pub fn game(&self) -> &Game {
        self.position.game()
    }

    pub fn rules(&self) -> &Rules {
        self.position.rules()
    }

    pub fn log(&self) -> &Log {
        self.position.log()
    }

    pub fn clues(&self) -> &[Clue] {
        self.position.clues()
    }

    /// How many secrets fit each board.
    pub fn left(&self) -> &[u128] {
        &self.left
    }

    /// What each guess cost.
    pub fn review(self) -> Result<Document> {
        let moves = self.opponent.review(self.position.clues(), self.host)?;
        Ok(ReviewReport::new(self.position.rules(), self.position.log(), &moves).document())
    }

    /// Takes these turns in place of all others, if some secret fits them on each board.
    pub fn set(&mut self, log: Log) -> Result<()> {
        let (position, stop) =
            (self.position.with_log(log, Vec::new()), || self.host.should_stop());
        let left = self.rules().counts(position.clues(), self.lies, &stop, &|_| ())?.left;
        if !left.contains(&0) {
            (self.position, self.left) = (position, left);
            return Ok(());
        }
        let cause = match Contradiction::of(&position, self.host)? {
            Some(contradiction) if self.lies == 0 => contradiction.text("turn"),
            _ => format!("No secret fits with at most {}.", counted(self.lies as u64, "lie")),
        };
        refuse(
            cause
                + "\nType this reply again, or change an earlier one with `fix N REPLY` or `undo`.",
        )
    }

    pub fn push(&mut self, clue: Clue) -> Result<()> {
        self.set(self.position.with_clues([self.clues(), &[clue]].concat()).log().clone())
    }

    /// Takes back the last turn, and gives it.
    pub fn undo(&mut self) -> Result<Clue> {
        let Some((&last, earlier)) = self.clues().split_last() else {
            return refuse("There is nothing to undo.");
        };
        self.set(self.position.with_clues(earlier.to_vec()).log().clone())?;
        Ok(last)
    }

    /// The lowest secrets that fit each board.
    pub fn fitting(&self, most: usize) -> Result<Vec<Vec<Code>>> {
        let stop = || self.host.should_stop();
        let lowest = |clues: &Vec<Clue>| {
            let codes = self.rules().each_candidate(clues, self.lies, &stop);
            Ok(codes.take(most).collect::<Result<_, _>>()?)
        };
        self.rules().on_each_board(self.clues()).iter().map(lowest).collect()
    }

    /// The lowest secret that fits each board.
    pub fn lowest_secrets(&self) -> Result<Vec<Code>> {
        Ok(self.fitting(1)?.concat())
    }

    pub fn is_over(&self) -> bool {
        self.position.is_over(self.lies, self.left.iter().product())
    }

    /// The reply of a setter with these secrets, who lies or picks a reply as the seed says.
    pub fn reply(&self, guess: &Code, secrets: &[Code], seed: u64) -> Result<Reply> {
        Ok(self.opponent.reply(self.clues(), guess, secrets, seed, self.host)?)
    }

    /// For each board, how many candidates each reply to `guess` leaves. One that is done has none.
    pub fn parts(&self, guess: &Code) -> Result<Vec<BTreeMap<Reply, u64>>> {
        let parts = |clues: &Vec<Clue>| Ok(self.opponent.replies(clues, guess, self.host)?);
        self.rules().on_each_board(self.clues()).iter().map(parts).collect()
    }

    /// A secret for each board, and the seed that gave them.
    pub fn draw_secrets(&self, seed: Option<u64>) -> Result<(Vec<Code>, u64)> {
        let seed = seed.unwrap_or_else(|| self.host.random_seed() % 1_000_000_000);
        Ok((self.opponent.draw_secrets(seed, self.host)?, seed))
    }

    /// The guess that numball would play, and by which strategy.
    pub fn best_guess(&mut self) -> Result<(Code, Strategy)> {
        let best = self.opponent.best_guess(self.position.clues(), self.strategy, self.host)?;
        best.ok_or_else(|| Error::new("the game is over"))
    }

    /// The adversary's reply.
    pub fn hardest_reply(&mut self, guess: Code) -> Result<Reply> {
        Ok(self.opponent.hardest_reply(self.position.clues(), guess, self.host)?)
    }
}
