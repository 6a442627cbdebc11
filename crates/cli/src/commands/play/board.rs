//! The turns so far, and what follows from them.

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use numball_core::{Clue, Code, Goal, NEVER, Reply, Rules};
use numball_formats::input::{Game, Log, quoted};
use numball_report::counted;
use numball_solver::{Move, Opponent, Resources, Strategy};

use crate::terminal::watch::Watch;

/// How many candidates are spelled out.
const SHOWN: usize = 40;

pub struct Board {
    pub game: Game,
    /// The turns so far, which some secret always fits. Its line numbers are turn numbers.
    log: Log,
    /// How many secrets fit.
    left: u128,
    /// How many replies may be false.
    pub lies: usize,
    strategy: Option<Strategy>,
    opponent: Opponent,
}

impl Board {
    /// `log` has no clues.
    pub fn new(
        mut game: Game,
        log: Log,
        lies: usize,
        strategy: Option<Strategy>,
        resources: Resources,
    ) -> Result<Self> {
        let opponent = Opponent::new(&game.rules, &resources).with_lies(lies)?;
        if lies > 0 {
            game.rules = game.rules.identifying();
        }
        Ok(Self { left: game.rules.secret_count(), game, log, lies, strategy, opponent })
    }

    pub fn rules(&self) -> &Rules {
        &self.game.rules
    }

    pub fn log(&self) -> &Log {
        &self.log
    }

    pub fn clues(&self) -> &[Clue] {
        &self.log.clues
    }

    /// The rules, the turns, and what each guess cost.
    pub fn review(self) -> Result<(Rules, Log, Vec<Move>)> {
        let moves = self.opponent.review(&self.log.clues, &Watch::without_signals())?;
        Ok((self.game.rules, self.log, moves))
    }

    /// Some secret must fit `log`.
    pub fn set(&mut self, log: Log) {
        self.log = log;
        self.recount();
    }

    pub fn push(&mut self, clue: Clue) {
        self.log.clues.push(clue);
        self.recount();
    }

    pub fn undo(&mut self) -> Result<String> {
        let clue = self.log.clues.pop().context("There is nothing to undo.")?;
        self.recount();
        Ok(format!("Took back {}: {}", self.spell(&clue), self.count()))
    }

    fn recount(&mut self) {
        self.log.lines = (1..=self.log.clues.len()).collect();
        self.left = self.fitting().count() as u128;
    }

    fn fitting(&self) -> impl Iterator<Item = Code> {
        self.rules().candidates(self.clues(), self.lies, NEVER).unwrap().into_iter()
    }

    pub fn is_over(&self) -> bool {
        (self.lies == 0 && self.clues().iter().any(|clue| clue.reply == Reply::Hit))
            || (self.rules().goal() == Goal::Identify && self.left == 1)
    }

    /// The lowest secret that fits.
    pub fn a_candidate(&self) -> String {
        let first = self.fitting().next();
        first.map(|code| self.rules().spell(&code)).unwrap_or_default()
    }

    /// Lines that tell where `who` lied if the secret is `secret`, or else the lowest that fits. They
    /// are empty in a game without lies.
    pub fn lies_told(&self, who: &str, secret: Option<Code>) -> String {
        let secret = secret.or_else(|| self.fitting().next()).filter(|_| self.lies > 0);
        let Some(secret) = secret else { return String::new() };
        let lie = |(clue, turn): (&Clue, &usize)| {
            let truth = self.rules().score(&secret, &clue.guess).unwrap();
            let (said, spelled) = (self.spell(clue), self.log.notation.spell(truth));
            (truth != clue.reply).then(|| {
                format!("\n{who} lied at turn {turn} ({said}): the true reply was {spelled}.")
            })
        };
        let told: String = self.clues().iter().zip(&self.log.lines).filter_map(lie).collect();
        if told.is_empty() { format!("\n{who} told no lie.") } else { told }
    }

    /// A further line on how often `who` may lie. It is empty in a game without lies.
    pub fn leave_to_lie(&self, who: &str) -> String {
        match self.lies {
            0 => String::new(),
            lies => format!(
                "\n{who} may tell up to {}, and a hit may be one. The game ends when one candidate is left.",
                counted(lies as u64, "lie")
            ),
        }
    }

    /// The reply of a setter with this secret, who lies where the seed says.
    pub fn reply(&self, guess: &Code, secret: &Code, seed: u64) -> Reply {
        self.opponent.reply(self.clues(), guess, secret, seed).unwrap()
    }

    /// How many candidates each reply to `guess` leaves.
    pub fn parts(&self, guess: &Code) -> BTreeMap<Reply, u64> {
        self.opponent.replies(self.clues(), guess).unwrap()
    }

    pub fn draw_secret(&self, seed: u64) -> Code {
        self.opponent.draw_secret(seed)
    }

    /// The guess that numball would play, and by which strategy.
    pub fn best_guess(&mut self) -> Result<(Code, Strategy)> {
        let watch = Watch::without_signals();
        self.opponent
            .best_guess(&self.log.clues, self.strategy, &watch)?
            .context("the game is over")
    }

    /// The adversary's reply.
    pub fn hardest_reply(&mut self, guess: Code) -> Result<Reply> {
        Ok(self.opponent.hardest_reply(&self.log.clues, guess, &Watch::without_signals())?)
    }

    pub fn last_turn(&self) -> String {
        match self.clues().last().map(|clue| clue.reply) {
            None => "hit".into(),
            Some(Reply::Hit) if self.lies == 0 => "hit".into(),
            Some(reply) => format!("{}   ({})", self.log.notation.spell(reply), self.count()),
        }
    }

    pub fn turns(&self) -> String {
        let turn = |(clue, turn)| format!("{turn}. {}\n", self.spell(clue));
        self.clues().iter().zip(&self.log.lines).map(turn).chain([self.count()]).collect()
    }

    pub fn candidates(&self) -> String {
        let first = self.fitting().take(SHOWN);
        let first = Vec::from_iter(first.map(|code| self.name(&code)));
        let rows = Vec::from_iter(first.chunks(10).map(|row| row.join(" ")));
        let more = if self.left > SHOWN as u128 { " ..." } else { "" };
        format!("{}:\n{}{more}", self.count(), rows.join("\n"))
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
        self.log.notation.spell_clue(self.rules(), clue)
    }
}
