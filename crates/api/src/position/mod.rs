//! A game and the clues so far. It can be kept, and attached to many requests.

mod questions;

use std::path::PathBuf;
use std::sync::Arc;

use numball_core::wording::translated;
use numball_core::{Clue, Code, Counts, Rules, say};
use numball_formats::input::{Game, Log, Notation};
use numball_report::Subject;
use numball_solver::{Resources, Solver};

use crate::contradiction::Contradiction;
use crate::error::{Error, Place, Result};
use crate::search::Search;
use crate::session::Session;

/// The most codes that are gone through once. So many take minutes.
pub(crate) const MAX_COUNTED: u128 = 10_000_000_000;
/// The most secrets for work that goes through them at every turn.
const MAX_PLAYED: u128 = 200_000_000;

/// A game and the clues so far. A clone is cheap.
#[derive(Clone)]
pub struct Position {
    game: Arc<Game>,
    log: Log,
    /// What the clues were read from, to be read in other ways if no secret fits.
    pub(crate) texts: Vec<Arc<str>>,
    inputs: Arc<[PathBuf]>,
    /// Whether a flag says that the game ends with a hit.
    pub(crate) is_hit_stated: bool,
    /// The search's own view of the position, if it is at hand.
    solver: Option<Solver>,
}

impl Position {
    /// The start of a game.
    pub fn new(game: Game) -> Self {
        let (clues, lines, warnings, passed_over) = Default::default();
        let log = Log { clues, lines, notation: game.notation, warnings, passed_over };
        let (game, texts, inputs) = (Arc::new(game), Vec::new(), [].into());
        Self { game, log, texts, inputs, is_hit_stated: false, solver: None }
    }

    /// The rules, and how their clues are written.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The rules.
    pub fn rules(&self) -> &Rules {
        &self.game.rules
    }

    /// The clues, with their lines and their notation.
    pub fn log(&self) -> &Log {
        &self.log
    }

    /// The clues.
    pub fn clues(&self) -> &[Clue] {
        &self.log.clues
    }

    /// What the guesses so far have cost.
    pub fn spent(&self) -> u64 {
        self.clues().iter().map(|clue| self.rules().cost(&clue.guess)).sum()
    }

    /// The position as a report takes it.
    pub fn subject(&self) -> Subject<'_> {
        Subject::new(self.rules(), self.clues(), self.log.notation)
    }

    /// The files that stated it, which no output may replace.
    pub fn inputs(&self) -> &[PathBuf] {
        &self.inputs
    }

    pub(crate) fn read_from(self, inputs: Vec<PathBuf>) -> Self {
        Self { inputs: inputs.into(), ..self }
    }

    /// The same game after these clues alone, which are numbered from 1.
    #[must_use]
    pub fn with_clues(&self, clues: Vec<Clue>) -> Self {
        let mut log = self.log.clone();
        (log.lines, log.clues) = ((1..=clues.len()).collect(), clues);
        self.with_log(log, Vec::new())
    }

    /// The same game after the clues of this log alone, which was read from `texts`.
    #[must_use]
    pub fn with_log(&self, log: Log, texts: Vec<Arc<str>>) -> Self {
        let (game, inputs) = (Arc::clone(&self.game), Arc::clone(&self.inputs));
        Self { game, log, texts, inputs, is_hit_stated: self.is_hit_stated, solver: None }
    }

    /// The same clues under the rules of a saved file. Its notation holds unless one was stated.
    pub(crate) fn under(&self, rules: &Rules, notation: Option<Notation>) -> Self {
        let (mut game, mut log) = (Game::clone(&self.game), self.log.clone());
        game.rules = rules.clone();
        if let (None, Some(notation)) = (game.stated_notation, notation) {
            (game.stated_notation, game.notation, log.notation) =
                (Some(notation), notation, notation);
        }
        Self { game: Arc::new(game), ..self.with_log(log, self.texts.clone()) }
    }

    /// The position that a solver of this game has come to.
    pub(crate) fn at(&self, solver: &Solver) -> Self {
        Self { solver: Some(solver.clone()), ..self.with_clues(solver.clues().to_vec()) }
    }

    /// Refuses a game that is too large to be gone through at every turn.
    pub fn check_playable(&self) -> Result<()> {
        check_size(self.rules().secret_count(), "secrets", MAX_PLAYED)
    }

    /// The position as it is played if so many lies are stated: its game then ends when one
    /// candidate is left.
    ///
    /// # Errors
    /// When the game is not plain, or was stated to end with a hit.
    pub fn with_lies(self, lies: Option<usize>) -> Result<Self> {
        if lies.is_none() {
            return Ok(self);
        }
        require_plain(self.rules(), "--lies")?;
        require!(
            !self.is_hit_stated,
            "--lies implies --goal=identify: a hit may be a lie, so a game ends when one candidate \
             is left"
        );
        Ok(self.under(&self.rules().clone().identifying(), None))
    }

    /// Each board as a game of its own, with the clues that it has answered.
    pub fn boards(&self) -> Vec<Self> {
        if self.rules().boards() == 1 {
            return vec![self.clone()];
        }
        let one = self.under(&self.rules().clone().one_board(), None);
        let board = |board| {
            let (mut log, all) = (self.log.clone(), self.clues().iter().zip(&self.log.lines));
            (log.clues, log.lines) =
                all.filter_map(|(clue, &line)| Some((clue.on_board(board)?, line))).unzip();
            one.with_log(log, Vec::new())
        };
        (0..self.rules().boards()).map(board).collect()
    }

    /// For each board, how many secrets are left after each clue.
    pub(crate) fn counts(&self, lies: usize, session: &Session) -> Result<Counts> {
        let (rules, clues, stop) = (self.rules(), self.clues(), || session.is_overdue());
        if lies > 0 {
            require_plain(rules, "--lies")?;
        }
        if !clues.is_empty() {
            check_size(rules.secret_count(), "secrets", MAX_COUNTED)?;
        }
        Ok(rules.counts(clues, lies, &stop, &|share| session.host.share_done("counting", share))?)
    }

    /// Reads the guesses that `flag` gives.
    pub(crate) fn read_guesses(&self, flag: &str, texts: &[String]) -> Result<Vec<Code>> {
        let guesses = texts.iter().map(|text| self.rules().guess(text));
        guesses.collect::<Result<_, _>>().within(words!(flag))
    }

    /// Prepares the search for a game of any kind, with the lies that are stated.
    pub(crate) fn search<'a>(
        &'a self,
        lies: Option<usize>,
        resources: &'a Resources,
        session: &Session,
    ) -> Result<Search<'a>> {
        session.host.begin("");
        let at_hand = self.solver.clone().filter(|_| lies.is_none()).map(Search::Plain);
        let prepare = || Search::prepare(self.rules(), self.clues(), lies, resources, session);
        self.diagnosed(at_hand.map_or_else(prepare, Ok), session)
    }

    /// Prepares the search for a plain game.
    pub(crate) fn solver(&self, resources: &Resources, session: &Session) -> Result<Solver> {
        session.host.begin("");
        let prepare = || Solver::prepare(self.rules(), self.clues(), resources, session);
        self.diagnosed(self.solver.clone().map_or_else(prepare, Ok), session)
    }

    /// Passes on what the solver has found. If it found no secret to fit, the error says why.
    pub(crate) fn diagnosed<T>(
        &self,
        found: Result<T, numball_solver::Error>,
        session: &Session,
    ) -> Result<T> {
        if matches!(found, Err(numball_solver::Error::NoCandidates))
            && let Some(contradiction) = Contradiction::find(self, session)?
        {
            return Err(contradiction.into_error());
        }
        found.map_err(Error::from)
    }
}

/// Refuses `what`, a flag or a command, for a game with costs, several boards or uncertain replies.
pub fn require_plain(rules: &Rules, what: &str) -> Result<()> {
    let Some(setting) = rules.beyond_plain() else { return Ok(()) };
    let (what, flag) = (translated(what), format!("--{setting}"));
    Err(words!(say!("{what} is not supported for a game with {flag}", what, flag)).into())
}

/// Refuses a game with more `things` than the work can go through.
pub(crate) fn check_size(size: u128, things: &str, limit: u128) -> Result<()> {
    require!(
        size <= limit,
        "this game is too large: it has {} {}, and the limit for this work is {}; use a shorter \
         --length or a smaller --alphabet",
        size,
        translated(things),
        limit
    );
    Ok(())
}
