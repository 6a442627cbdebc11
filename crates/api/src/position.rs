//! A game and the clues so far. It can be kept, and attached to many requests.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use numball_core::{Clue, Code, Reply, Rules};
use numball_formats::input::{Game, Log, Notation};
use numball_report::Subject;
use numball_solver::{Opponent, Resources, Solver};

use crate::contradiction::Contradiction;
use crate::error::{Error, Place, Result};
use crate::host::Host;
use crate::session::Session;

/// The most codes that are gone through once. So many take minutes.
pub(crate) const MAX_COUNTED: u128 = 10_000_000_000;
/// The most secrets for work that goes through them at every turn.
const MAX_PLAYED: u128 = 200_000_000;
/// The most codes that are put in a list in memory.
const MAX_LISTED: usize = 10_000_000;

/// A game and the clues so far. A clone is cheap.
#[derive(Clone)]
pub struct Position {
    game: Arc<Game>,
    log: Log,
    /// What the clues were read from, to be read in other ways if no secret fits.
    pub(crate) texts: Vec<Arc<str>>,
    inputs: Arc<[PathBuf]>,
    /// The search's own view of the position, if it is at hand.
    solver: Option<Solver>,
}

impl Position {
    /// The start of a game.
    ///
    /// # Errors
    /// When the game's way of writing clues makes no sense.
    pub fn new(game: Game) -> Result<Self> {
        let log = Log::read("", &game)?;
        Ok(Self { game: Arc::new(game), log, texts: Vec::new(), inputs: [].into(), solver: None })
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
        Self { game, log, texts, inputs, solver: None }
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

    /// The position after one more guess and its reply.
    ///
    /// # Errors
    /// When either is not of this game.
    pub fn after(&self, guess: &str, reply: &str, host: &dyn Host) -> Result<Self> {
        let code = self.rules().played(guess)?;
        if !self.rules().is_guess(&code) {
            let word = self.rules().spell(&code);
            host.warning(&format!(
                "`{word}` is in neither list of codes, so it may be a typo; its clue is used"
            ));
        }
        let clue = Clue { guess: code, reply: Log::read_reply(reply, &code, &self.game)? };
        let mut next = self.with_clues([self.clues(), &[clue]].concat());
        next.texts = [&self.texts[..], &[format!("{guess} {reply}").into()]].concat();
        next.solver = self.solver.as_ref().and_then(|solver| solver.after(clue).ok());
        Ok(next)
    }

    /// The position after the further clues of a log.
    ///
    /// # Errors
    /// When the log is not understood.
    pub fn after_log(&self, text: &str, host: &dyn Host) -> Result<Self> {
        let mut log = Log::read(text, &self.game)?;
        for warning in &log.warnings {
            host.warning(&crate::error::explain(warning, host.spelling()));
        }
        let last = self.log.lines.last().copied().unwrap_or(0);
        log.lines =
            self.log.lines.iter().copied().chain(log.lines.iter().map(|n| last + n)).collect();
        log.clues.splice(..0, self.clues().iter().copied());
        Ok(self.with_log(log, [&self.texts[..], &[text.into()]].concat()))
    }

    /// How many secrets fit, if up to `lies` replies may be false. If none does, the host is warned
    /// with the reason.
    ///
    /// # Errors
    /// Like the other questions here: when the game is too large, a formula fails, or the host stops
    /// the work.
    pub fn count(&self, lies: usize, host: &dyn Host) -> Result<u128> {
        if let Some(solver) = self.solver.as_ref().filter(|_| lies == 0) {
            return Ok(solver.candidates() as u128);
        }
        Session::run(host, |session| {
            let count = self.steps(lies, session)?.pop().unwrap_or(self.rules().secret_count());
            self.warn_if_empty(count == 0, session).map(|()| count)
        })
    }

    /// The secrets that [`count`](Self::count) counts.
    pub fn candidates(&self, lies: usize, host: &dyn Host) -> Result<Vec<String>> {
        if let Some(solver) = self.solver.as_ref().filter(|_| lies == 0) {
            return self.list(solver.candidate_codes().into_iter().map(Ok));
        }
        check_size(self.rules().secret_count(), "secrets", MAX_COUNTED)?;
        Session::run(host, |session| {
            let stop = || session.is_overdue();
            let codes = self.rules().each_candidate(self.clues(), lies, &stop);
            let list = self.list(codes.map(|code| Ok(code?)))?;
            self.warn_if_empty(list.is_empty(), session).map(|()| list)
        })
    }

    /// The guesses that may be played now.
    pub fn guesses(&self, host: &dyn Host) -> Result<Vec<String>> {
        check_size(self.rules().guess_count(), "guesses", MAX_COUNTED)?;
        Session::run(host, |session| {
            let allowed = |(number, guess): (usize, Code)| -> Result<_> {
                if number % 1024 == 0 && session.is_overdue() {
                    return Err(numball_solver::Error::Stopped.into());
                }
                Ok(self.rules().allows(&guess, self.clues())?.then_some(guess))
            };
            self.list(self.rules().guesses().enumerate().filter_map(|own| allowed(own).transpose()))
        })
    }

    /// Each reply that a guess can get, and how many candidates give it.
    pub fn split(&self, guess: &str, host: &dyn Host) -> Result<BTreeMap<Reply, u64>> {
        let (rules, guess) = (self.rules(), self.rules().guess(guess)?);
        let solver = self.solver.as_ref().filter(|_| !rules.is_weighted());
        if let Some(split) = solver.and_then(|solver| solver.split(&guess, host).ok()) {
            return Ok(split.parts.into_iter().collect());
        }
        check_size(rules.secret_count(), "secrets", MAX_COUNTED)?;
        let opponent = Opponent::new(rules, &host.resources());
        Session::run(host, |session| Ok(opponent.replies(self.clues(), &guess, session)?))
    }

    /// Refuses a game that is too large to be gone through at every turn.
    pub fn check_playable(&self) -> Result<()> {
        check_size(self.rules().secret_count(), "secrets", MAX_PLAYED)
    }

    fn list(&self, codes: impl Iterator<Item = Result<Code>>) -> Result<Vec<String>> {
        let codes = codes.take(MAX_LISTED + 1).collect::<Result<Vec<_>>>()?;
        require!(codes.len() <= MAX_LISTED, "there are more than {} codes to list", MAX_LISTED);
        Ok(codes.iter().map(|code| self.rules().spell(code)).collect())
    }

    fn warn_if_empty(&self, is_empty: bool, session: &Session) -> Result<()> {
        if is_empty && let Some(contradiction) = Contradiction::find(self, session)? {
            session.host.warning(&contradiction.text("line"));
        }
        Ok(())
    }

    /// How many secrets are left after each clue.
    pub(crate) fn steps(&self, lies: usize, session: &Session) -> Result<Vec<u128>> {
        if !self.clues().is_empty() {
            check_size(self.rules().secret_count(), "secrets", MAX_COUNTED)?;
        }
        let show = |share| session.host.share_done("counting", share);
        Ok(self.rules().steps(self.clues(), lies, &|| session.is_overdue(), &show)?)
    }

    /// Reads the guesses that `flag` gives.
    pub(crate) fn read_guesses(&self, flag: &str, texts: &[String]) -> Result<Vec<Code>> {
        let guesses = texts.iter().map(|text| self.rules().guess(text));
        guesses.collect::<Result<_, _>>().within(words!(flag))
    }

    /// Prepares a search.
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

/// Refuses a game with more `things` than the work can go through.
pub(crate) fn check_size(size: u128, things: &str, limit: u128) -> Result<()> {
    require!(
        size <= limit,
        "this game is too large: it has {} {}, and this command's limit is {}; use a shorter \
         --length or a smaller --alphabet",
        size,
        things,
        limit
    );
    Ok(())
}
