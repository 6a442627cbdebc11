//! From keywords to a question.

use std::time::Instant;

use numball_core::Objective;
use numball_solver::{Monitor, Question, Resources, Solver, Strategy};

use crate::error::{Result, ensure};
use crate::keywords::Keywords;
use crate::position::Position;

/// A question, and what it may use.
pub struct Request {
    pub question: Question,
    pub resources: Resources,
    pub lies: Option<usize>,
    /// Whether the keywords name the strategy, or ask something of the whole tree.
    pub is_specific: bool,
    pub has_random_rival: bool,
    start: Instant,
}

impl Request {
    pub fn new(keywords: &Keywords) -> Result<Self> {
        let (strategy, objective) = (keywords.word("strategy")?, keywords.word("objective")?);
        let (mut question, lies) = (Question::default(), keywords.number("lies")?);
        question.strategy = strategy.unwrap_or(Strategy::Optimal);
        let usual = if lies.is_some() { Objective::Depth } else { question.objective };
        question.objective = objective.unwrap_or(usual);
        question.max_guesses = keywords.number("max_guesses")?;
        question.time_limit = keywords.time_limit()?;
        let (rival, ties) = (keywords.any("rival")?, keywords.word("ties")?);
        let has_random_rival = rival.as_ref().is_some_and(|own| own.to_string() == "random");
        if !has_random_rival {
            let expected = "a list of whole numbers, a solution or \"random\"";
            question.rival = keywords.get("rival", expected)?.unwrap_or_default();
        }
        question.ties = ties.unwrap_or(question.ties);
        let is_race = objective == Some(Objective::Race);
        ensure!(
            is_race || (rival.is_none() && ties.is_none()),
            "rival and ties need objective=\"race\""
        );
        let is_exact = question.strategy == Strategy::Optimal;
        ensure!(is_exact || objective.is_none(), "an objective is for strategy=\"optimal\"");
        let is_specific =
            strategy.is_some() || objective.is_some() || question.max_guesses.is_some();
        let (resources, start) = (keywords.resources()?, Instant::now());
        Ok(Self { question, resources, lies, is_specific, has_random_rival, start })
    }

    /// Sets the position up, and takes the time for that off the question's limit.
    pub fn solver(&mut self, position: &Position, monitor: &dyn Monitor) -> Result<Solver> {
        let solver = position.solver(&self.resources, self.question.time_limit, monitor)?;
        if self.has_random_rival {
            self.question.rival = solver.random_rival_within(self.question.time_limit, monitor).0;
        }
        self.charge_time();
        Ok(solver)
    }

    /// Takes the time since the last call off the question's limit.
    pub fn charge_time(&mut self) {
        let spent = std::mem::replace(&mut self.start, Instant::now()).elapsed();
        self.question.time_limit = self.question.time_limit.map(|all| all.saturating_sub(spent));
    }
}
