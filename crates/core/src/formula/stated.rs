//! A game's formulas, which any thread may work out.

use std::cell::RefCell;
use std::collections::HashMap;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use super::error::{FormulaError, Mistake};
use super::language::Program;
use super::numerals::{Symbols, Turn};
use crate::code::Code;
use crate::feedback::Feedback;
use crate::label::Label;
use crate::remedy::Setting;
use crate::table::TableError;
use crate::{BoardReplies, RulesError, phrase, say};

/// A formula's text, and what its errors need.
#[derive(Debug)]
struct Source {
    setting: Setting,
    text: String,
    symbols: Symbols,
    origin: OnceLock<String>,
}

impl Source {
    fn new(setting: Setting, text: &str, symbols: Symbols) -> Self {
        Self { setting, text: text.into(), symbols, origin: OnceLock::new() }
    }

    fn compile(&self) -> Result<Program, Box<FormulaError>> {
        let variables: &[_] = match self.setting {
            Setting::Where => &["secret"],
            Setting::Cost => &["guess"],
            _ => &["secret", "guess", "strikes", "balls"],
        };
        Program::new(&self.text, &self.symbols, variables)
            .map_err(|mistake| self.error(mistake, None, None))
    }

    fn error(
        &self,
        mistake: Mistake,
        secret: Option<&Code>,
        guess: Option<&Code>,
    ) -> Box<FormulaError> {
        let Mistake { cause, offset } = mistake;
        let [secret, guess] =
            [secret, guess].map(|code| code.map(|own| self.symbols.alphabet.spell(own)));
        let (setting, formula) = (self.setting, self.text.clone());
        let origin = self.origin.get().cloned();
        Box::new(FormulaError { setting, formula, offset, secret, guess, cause, origin })
    }
}

/// Says which codes are secrets.
pub(crate) struct Condition(Source, Program);

impl Condition {
    pub fn new(text: &str, symbols: Symbols) -> Result<Self, Box<FormulaError>> {
        let source = Source::new(Setting::Where, text, symbols);
        source.compile().map(|program| Self(source, program))
    }

    pub fn holds_for(&self, secret: &Code) -> Result<bool, Box<FormulaError>> {
        self.1.holds_for(secret).map_err(|mistake| self.0.error(mistake, Some(secret), None))
    }
}

/// Says what a guess costs.
pub(crate) struct CostFormula(Source, Program);

impl CostFormula {
    pub fn new(text: &str, symbols: Symbols) -> Result<Self, Box<FormulaError>> {
        let source = Source::new(Setting::Cost, text, symbols);
        source.compile().map(|program| Self(source, program))
    }

    pub fn of(&self, guess: &Code) -> Result<u32, Box<FormulaError>> {
        self.1.cost_of(guess).map_err(|mistake| self.0.error(mistake, None, Some(guess)))
    }
}

/// Gives the reply to a guess that is no hit.
#[derive(Debug)]
pub(crate) struct ReplyFormula {
    source: Source,
    feedback: Feedback,
    has_boards: bool,
    /// The different replies that it has given, each with its text before outer spaces were dropped.
    replies: Mutex<HashMap<Label, String>>,
}

/// One thread's own copy of a formula, so that threads never wait for each other.
struct Worker {
    formula: Arc<ReplyFormula>,
    program: Program,
    labels: HashMap<String, Label>,
    text: String,
    /// The reply for each number of strikes and of balls. It is empty if the formula reads the codes.
    by_pegs: Vec<Option<Label>>,
}

thread_local! {
    /// For the formula that this thread worked out last.
    static WORKER: RefCell<Option<Worker>> = const { RefCell::new(None) };
}

impl ReplyFormula {
    pub fn new(
        text: &str,
        symbols: Symbols,
        feedback: Feedback,
        has_boards: bool,
    ) -> Result<Self, Box<FormulaError>> {
        let source = Source::new(Setting::Reply, text, symbols);
        source.compile()?;
        Ok(Self { source, feedback, has_boards, replies: Mutex::default() })
    }

    pub fn reply(
        self: &Arc<Self>,
        secret: &Code,
        guess: &Code,
    ) -> Result<Label, Box<FormulaError>> {
        WORKER.with_borrow_mut(|worker| {
            let worker = match worker {
                Some(worker) if Arc::ptr_eq(&worker.formula, self) => worker,
                _ => worker.insert(Worker {
                    formula: Arc::clone(self),
                    program: self.source.compile()?,
                    labels: HashMap::new(),
                    text: String::new(),
                    by_pegs: vec![None; if self.reads_codes() { 0 } else { 1 << 12 }],
                }),
            };
            worker
                .reply(secret, guess)
                .map_err(|cause| self.source.error(cause, Some(secret), Some(guess)))
        })
    }

    fn reads_codes(&self) -> bool {
        ["secret", "guess"].iter().any(|name| self.source.text.contains(name))
    }

    /// Has each later error begin with the place where the formula is written.
    pub fn set_origin(&self, origin: String) {
        _ = self.source.origin.set(origin);
    }

    /// Checks a reply that a thread has not seen before.
    fn admit(&self, written: &str) -> Result<Label, Mistake> {
        let text = written.trim();
        if text.is_empty() {
            let cause = phrase!(
                "the reply is empty, so no clue could spell it; give it a word, like \"none\""
            );
            return Err(Mistake::new(cause));
        }
        if text.eq_ignore_ascii_case("hit") {
            let cause =
                phrase!("the reply `hit` means that the guess is the secret; use another word");
            return Err(Mistake::new(cause));
        }
        if self.has_boards && BoardReplies::is_unclear(text) {
            return Err(Mistake::new(RulesError::UnclearOnBoards(text.to_owned())));
        }
        let mut replies = self.replies.lock().unwrap_or_else(PoisonError::into_inner);
        let (label, most) = (Label::new(text), Label::MAX_PER_GAME);
        if replies.len() == most && !replies.contains_key(&label) {
            let cause =
                say!("it gives more than {most} different replies, which is the limit", most);
            return Err(Mistake::new(cause));
        }
        let earlier = replies.entry(label).or_insert_with(|| written.to_owned());
        if earlier != written {
            let cause = TableError::OnlySpacesDiffer(earlier.clone(), written.to_owned());
            return Err(Mistake::new(cause));
        }
        Ok(label)
    }
}

impl Worker {
    fn reply(&mut self, secret: &Code, guess: &Code) -> Result<Label, Mistake> {
        let (strikes, balls) = self.formula.feedback.strikes_and_balls(secret, guess);
        let (turn, place) = (
            Turn { secret, guess, strikes, balls },
            usize::from(strikes) << 8 | usize::from(balls),
        );
        match self.by_pegs.get(place) {
            Some(&Some(known)) => Ok(known),
            Some(None) => self.work_out(turn).inspect(|&label| self.by_pegs[place] = Some(label)),
            None => self.work_out(turn),
        }
    }

    fn work_out(&mut self, turn: Turn) -> Result<Label, Mistake> {
        self.text.clear();
        self.program.write_reply(turn, &mut self.text)?;
        if let Some(&label) = self.labels.get(&self.text) {
            return Ok(label);
        }
        let label = self.formula.admit(&self.text)?;
        self.labels.insert(self.text.clone(), label);
        Ok(label)
    }
}
