//! The turns so far, and what follows from them.

use std::collections::BTreeMap;

use numball_api::{Contradiction, Error, Host, Position, Result};
use numball_core::{Clue, Code, Reply, Rules};
use numball_formats::input::{Game, Log, quoted};
use numball_report::{Document, Report, ReviewReport, counted};
use numball_solver::{Opponent, Resources, Strategy};

use super::refuse;

/// How many candidates are spelled out.
const SHOWN: usize = 40;

pub struct Board<'a> {
    host: &'a dyn Host,
    /// The turns so far, which some secret always fits. Its line numbers are turn numbers.
    position: Position,
    /// How many secrets fit.
    left: u128,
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
        let mut game = start.game().clone();
        let opponent = Opponent::new(&game.rules, resources).with_lies(lies)?;
        if lies > 0 {
            start.check_lies()?;
            game.rules = game.rules.identifying();
        }
        let left = game.rules.secret_count();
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

    /// What each guess cost.
    pub fn review(self) -> Result<Document> {
        let moves = self.opponent.review(self.position.clues(), self.host)?;
        Ok(ReviewReport::new(self.position.rules(), self.position.log(), &moves).document())
    }

    /// Takes these turns in place of all others, if some secret fits them.
    pub fn set(&mut self, log: Log) -> Result<()> {
        let position = self.position.with_log(log, Vec::new());
        let left = self.rules().count(position.clues(), self.lies, &|| self.host.should_stop())?;
        if left > 0 {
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

    pub fn undo(&mut self) -> Result<String> {
        let Some((&last, earlier)) = self.clues().split_last() else {
            return refuse("There is nothing to undo.");
        };
        self.set(self.position.with_clues(earlier.to_vec()).log().clone())?;
        Ok(format!("Took back {}: {}", self.spell(&last), self.count()))
    }

    /// The lowest secrets that fit.
    fn fitting(&self, most: usize) -> Result<Vec<Code>> {
        let stop = || self.host.should_stop();
        let codes = self.rules().each_candidate(self.clues(), self.lies, &stop);
        Ok(codes.take(most).collect::<Result<_, _>>()?)
    }

    pub fn is_over(&self) -> bool {
        self.position.is_over(self.lies, self.left)
    }

    /// The lowest secret that fits.
    pub fn a_candidate(&self) -> Result<Code> {
        self.fitting(1)?.pop().ok_or_else(|| Error::new("no secret fits"))
    }

    /// Lines that tell where `who` lied, given the secret. They are empty in a game without lies.
    pub fn lies_told(&self, who: &str, secret: &Code) -> Result<String> {
        let mut told = String::new();
        for (clue, turn) in self.clues().iter().zip(&self.log().lines) {
            let truth = self.rules().score(secret, &clue.guess)?;
            if truth != clue.reply {
                let (said, truth) = (self.spell(clue), self.log().notation.spell(truth));
                told +=
                    &format!("\n{who} lied at turn {turn} ({said}): the true reply was {truth}.");
            }
        }
        Ok(if told.is_empty() && self.lies > 0 { format!("\n{who} told no lie.") } else { told })
    }

    /// A further line on how often `who` may lie. It is empty in a game without lies.
    pub fn lie_notice(&self, who: &str) -> String {
        match self.lies {
            0 => String::new(),
            lies => format!(
                "\n{who} may tell up to {}, and a hit may be one. The game ends when one candidate is left.",
                counted(lies as u64, "lie")
            ),
        }
    }

    /// The reply of a setter with this secret, who lies where the seed says.
    pub fn reply(&self, guess: &Code, secret: &Code, seed: u64) -> Result<Reply> {
        Ok(self.opponent.reply(self.clues(), guess, &[*secret], seed, self.host)?)
    }

    /// How many candidates each reply to `guess` leaves.
    pub fn parts(&self, guess: &Code) -> Result<BTreeMap<Reply, u64>> {
        Ok(self.opponent.replies(self.clues(), guess, self.host)?)
    }

    /// A secret, and the seed that gave it.
    pub fn draw_secret(&self, seed: Option<u64>) -> Result<(Code, u64)> {
        let seed = seed.unwrap_or_else(|| self.host.random_seed() % 1_000_000_000);
        Ok((self.opponent.draw_secrets(seed, self.host)?[0], seed))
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

    pub fn last_turn(&self) -> String {
        match self.clues().last().map(|clue| clue.reply) {
            None => "hit".into(),
            Some(Reply::Hit) if self.lies == 0 => "hit".into(),
            Some(reply) => format!("{}   ({})", self.log().notation.spell(reply), self.count()),
        }
    }

    pub fn turns(&self) -> String {
        let turn = |(clue, turn)| format!("{turn}. {}\n", self.spell(clue));
        self.clues().iter().zip(&self.log().lines).map(turn).chain([self.count()]).collect()
    }

    pub fn candidates(&self) -> Result<String> {
        let first = Vec::from_iter(self.fitting(SHOWN)?.iter().map(|code| self.name(code)));
        let rows = Vec::from_iter(first.chunks(10).map(|row| row.join(" ")));
        let more = if self.left > SHOWN as u128 { " ..." } else { "" };
        Ok(format!("{}:\n{}{more}", self.count(), rows.join("\n")))
    }

    /// The length of the game, as `4 guesses`.
    pub fn length(&self) -> String {
        counted(self.clues().len() as u64, "guess")
    }

    /// A code for a list, where a table's name may need quotes.
    fn name(&self, code: &Code) -> String {
        let name = self.rules().spell(code);
        if self.rules().table().is_some() { quoted(&name).into_owned() } else { name }
    }

    fn count(&self) -> String {
        format!("{} left", counted(self.left, "candidate"))
    }

    fn spell(&self, clue: &Clue) -> String {
        self.log().notation.spell_clue(self.rules(), clue)
    }
}
