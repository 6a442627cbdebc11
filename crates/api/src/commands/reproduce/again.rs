//! Works out the results of a record again.

use std::time::Duration;

use numball_core::equilibrium::Fraction;
use numball_core::{Clue, Objective, Rules, Summary};
use numball_solver::{Error as SolverError, Monitor, Question, Resources, Solver, Timed};
use serde::Serialize;

use super::agreement::{self, Agreement};
use crate::error::Result;
use crate::files::record::{Entry, Figures, Record};
use crate::search::Search;
use crate::session::Session;

/// A search that was stopped may never end, so with no time limit it gets this long.
const TIME_FOR_STOPPED: Duration = Duration::from_secs(10);

/// A saved result, and what numball makes of it now.
#[derive(Serialize)]
pub struct Row {
    pub name: String,
    pub expected: String,
    pub found: String,
    pub ok: bool,
    pub verdict: Agreement,
}

impl Row {
    pub fn new(name: String, figures: [impl Into<String>; 2], verdict: Agreement) -> Self {
        let [expected, found] = figures.map(Into::into);
        Self { name, expected, found, ok: verdict <= Agreement::Consistent, verdict }
    }

    fn not_checked(name: String, reason: &str) -> Self {
        Self::new(name, [reason, ""], Agreement::NotChecked)
    }
}

/// A row for each result.
pub fn rows(record: &Record, resources: &Resources, session: &Session) -> Result<Vec<Row>> {
    let mut rows = Vec::new();
    for (number, entry) in (1..).zip(&record.results) {
        session.host.begin(&format!("{number}/{}", record.results.len()));
        let Some(Entry { game, clues, figures }) = entry else {
            rows.push(Row::not_checked(number.to_string(), "no result of numball's own"));
            continue;
        };
        let game = record.games.get(*game).ok_or_else(|| words!("its record is damaged"))?;
        if !game.lacks().is_empty() {
            let name = format!("{number}: {}", question_in_words(figures));
            rows.push(Row::not_checked(name, &format!("lacks its {}", game.lacks().join(", "))));
            continue;
        }
        let rules = &Rules::build(game.spec.clone(), &|| session.is_overdue())?;
        let clue = |[guess, reply]: &[String; 2]| -> Result<Clue> {
            let guess = rules.played(guess)?;
            let reply = rules.reply_from_key(&guess, reply);
            Ok(Clue { guess, reply: reply.ok_or_else(|| words!("its record is damaged"))? })
        };
        let clues = &clues.iter().map(clue).collect::<Result<Vec<_>>>()?;
        let limit =
            (is_stopped(figures) && session.deadline().is_none()).then_some(TIME_FOR_STOPPED);
        let work = Work { rules, clues, resources, monitor: &Timed::new(session, limit) };
        let name =
            format!("{number}: {} secrets, {}", rules.secret_count(), question_in_words(figures));
        match work.compare(figures) {
            Ok(None) => rows.push(Row::not_checked(name, "lacks its strategy or question")),
            Ok(Some((figures, verdict))) => rows.push(Row::new(name, figures, verdict)),
            Err(error) if matches!(error.cause(), Some(SolverError::Stopped)) => {
                rows.push(Row::new(name, ["", "no time"], Agreement::Unfinished));
            }
            Err(error) => return Err(error.within(words!("{}", name))),
        }
    }
    Ok(rows)
}

fn is_stopped(figures: &Figures) -> bool {
    match figures {
        Figures::Tree(summary) => !agreement::is_finished(summary),
        Figures::Equilibrium { bounds } | Figures::Duel { bounds, .. } => bounds[0] != bounds[1],
        Figures::Random { .. } => false,
    }
}

fn question_in_words(figures: &Figures) -> String {
    let summary = match figures {
        Figures::Tree(summary) => summary,
        Figures::Equilibrium { .. } => return "equilibrium".into(),
        Figures::Duel { ties, .. } => return format!("duel, ties={ties}"),
        Figures::Random { .. } => return "random".into(),
    };
    let mut words = vec![summary.strategy.clone()];
    words.extend(summary.proof.as_ref().map(|own| format!("objective={}", own.objective)));
    words.extend(summary.max_guesses.map(|own| format!("max-guesses={own}")));
    words.extend(summary.fixed_guesses().iter().map(|own| format!("first={own}")));
    words.extend(summary.lies.map(|own| format!("lies={own}")));
    words.join(", ")
}

struct Work<'a> {
    rules: &'a Rules,
    clues: &'a [Clue],
    resources: &'a Resources,
    monitor: &'a dyn Monitor,
}

impl Work<'_> {
    /// The saved and the new figures in words. `None` if the question is not known.
    fn compare(&self, saved: &Figures) -> Result<Option<([String; 2], Agreement)>> {
        let Self { rules, clues, resources, monitor } = *self;
        if monitor.should_stop() {
            return Err(SolverError::Stopped.into());
        }
        let (saved, found) = match saved {
            Figures::Tree(saved) => {
                return Ok(self.solve(saved)?.map(|found| {
                    let figures = [&**saved, &found].map(agreement::in_words);
                    (figures, agreement::of_summaries(saved, &found))
                }));
            }
            &Figures::Random { seed, rounds, total } => {
                let solver = Solver::prepare(rules, clues, resources, monitor)?;
                let play = solver.play_randomly(seed, monitor);
                let verdict = match play.sample.map(|own| own.rounds) == rounds {
                    true if (play.total - total).abs() <= 1e-9 * total => Agreement::Same,
                    true => Agreement::Differs,
                    false if monitor.must_end() => Agreement::Unfinished,
                    false => Agreement::Consistent,
                };
                return Ok(Some((
                    [total, play.total].map(|own| format!("total={own:.1}")),
                    verdict,
                )));
            }
            Figures::Equilibrium { bounds } => {
                let found = numball_solver::equilibrium(rules, resources, monitor)?.0;
                (bounds, [found.lower, found.upper])
            }
            Figures::Duel { ties, bounds } => {
                let found = numball_solver::duel(rules, *ties, resources, monitor)?.duel;
                (bounds, [found.lower, found.upper])
            }
        };
        let fraction =
            |text: &String| text.parse::<Fraction>().map_err(|_| words!("its record is damaged"));
        let saved = [fraction(&saved[0])?, fraction(&saved[1])?];
        let in_words = |[lower, upper]: &[Fraction; 2]| match lower == upper {
            true => format!("value={lower}"),
            false => format!("lower={lower} upper={upper}"),
        };
        Ok(Some(([&saved, &found].map(in_words), agreement::of_bounds(&saved, &found))))
    }

    /// Asks the question that a summary answers.
    fn solve(&self, saved: &Summary) -> Result<Option<Summary>> {
        let Self { rules, clues, resources, monitor } = *self;
        let Ok(strategy) = saved.strategy.parse() else { return Ok(None) };
        let opening = saved.fixed_guesses().iter().map(|guess| rules.guess(guess));
        let (opening, max_guesses) = (opening.collect::<Result<_, _>>()?, saved.max_guesses);
        let mut question = Question { strategy, max_guesses, opening, ..Question::default() };
        if let Some(proof) = saved.proof.clone() {
            (question.objective, question.rival, question.ties) =
                (proof.objective, proof.rival, proof.ties);
        }
        // A CSV file may lack these columns.
        match question.objective {
            Objective::Race if question.rival.is_empty() => return Ok(None),
            Objective::Within if max_guesses.is_none() => return Ok(None),
            _ => {}
        }
        let search = Search::prepare(rules, clues, saved.lies, resources, monitor)?;
        Ok(Some(search.solve(&question, None, monitor)?.summary))
    }
}
