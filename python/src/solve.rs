//! `solve`: a whole tree.

use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use anyhow::Context;
use numball_core::Rules;
use numball_formats::saved::Saved;
use numball_report::{SolutionReport, Subject, whole};
use numball_solver::{Certificate, Question, Solution, Solver, Strategy};
use pyo3::exceptions::PyKeyboardInterrupt;
use pyo3::prelude::*;

use crate::answer::Answer;
use crate::error::{Result, ensure};
use crate::keywords::Keywords;
use crate::position::Position;
use crate::question::Request;
use crate::supervisor::{Watch, carrying, supervise};

const CHECKPOINT_EVERY: Duration = Duration::from_secs(60);

#[pyfunction]
pub fn solve(position: Position, keywords: Keywords) -> Result<Answer> {
    let mut request = Request::new(&keywords)?;
    request.question.open_with(position.read_guesses(&keywords, "first")?);
    let [certificate, checkpoint] =
        ["certificate", "checkpoint"].map(|key| writable(&keywords, key));
    let (certificate, checkpoint) = (certificate?, checkpoint?);
    ensure!(
        (certificate.is_none() && checkpoint.is_none())
            || (request.lies.is_none() && request.question.strategy == Strategy::Optimal),
        "a certificate or a checkpoint is for strategy=\"optimal\", in a game with no lies"
    );
    ensure!(
        certificate.is_none() || certificate != checkpoint,
        "the certificate and the checkpoint are one file"
    );
    supervise(&keywords, move |watch| {
        if let Some(lies) = request.lies {
            let Request { question, resources, .. } = &request;
            let (rules, clues) = (position.rules().clone().identifying(), &position.log.clues);
            let solution = Solver::solve_with_lies(&rules, clues, lies, question, resources, watch)
                .map_err(|error| position.explain(error))?;
            return answer(&position, &rules, solution);
        }
        let solver = request.solver(&position, watch)?;
        let mut question = request.question.clone();
        if certificate.is_some() {
            question.time_limit =
                question.time_limit.map(|all| all.mul_f64(Certificate::SEARCH_SHARE));
        }
        let mut warnings = Vec::new();
        let solution = match &checkpoint {
            Some(path) => solve_saving(&solver, &question, path, watch, &mut warnings)?,
            None => solver.solve(&question, watch)?,
        };
        if let Some(path) = &certificate {
            request.charge_time();
            watch.stage("certifying");
            let evidence = solver.certify(&solution, request.question.time_limit, watch)?;
            // The search may have taken hours, so its result outlasts a file that fails.
            if let Err(cause) = whole::replace(path, |out| evidence.write(out)) {
                warnings.push(format!("cannot write {}: {cause}", path.display()));
            } else if *evidence.summary() != solution.summary {
                let cause = "it was stopped, or memory ran out; check() says what it proves";
                warnings.push(format!("the certificate proves less than the search: {cause}"));
            }
        }
        Ok(Answer { warnings, ..answer(&position, position.rules(), solution)? })
    })
}

/// The tree of a strategy that is a Python function. It runs on the caller's thread.
#[pyfunction]
pub fn play_with(
    position: Position,
    name: &str,
    choose: &Bound<PyAny>,
    keywords: Keywords,
) -> Result<Answer> {
    let (py, mut request, watch) = (keywords.py(), Request::new(&keywords)?, Watch::default());
    request.question.open_with(position.read_guesses(&keywords, "first")?);
    let solver = py.detach(|| request.solver(&position, &watch))?;
    let mut interrupt = None;
    let ask = |solver: &Solver| -> Result<_> {
        let guess: String = match choose.call1((position.at(solver),)) {
            // After a stop, the rest of the tree is finished in haste.
            Err(exception) if exception.is_instance_of::<PyKeyboardInterrupt>(py) => {
                watch.stop();
                interrupt = Some(exception.clone_ref(py));
                let is_guess = |code: &_| position.rules().is_guess(code);
                return Ok(solver.candidate_codes().into_iter().find(is_guess).ok_or(exception)?);
            }
            guess => guess?.extract()?,
        };
        Ok(position.rules().guess(&guess).context("the strategy's guess")?)
    };
    let solution = solver.play_with(name, ask, &request.question, &watch)?;
    let answer = answer(&position, position.rules(), solution)?;
    match interrupt {
        Some(exception) => Err(carrying(py, exception, Some(answer)).into()),
        None => Ok(answer),
    }
}

/// The file that a keyword names, once it is known that it can be written.
fn writable(keywords: &Keywords, key: &str) -> Result<Option<PathBuf>> {
    let Some(path) = keywords.path(key)? else { return Ok(None) };
    let target =
        whole::target(&path, &[]).and_then(|target| whole::probe(&target).map(|()| target));
    Ok(Some(target.with_context(|| format!("{key}: cannot write {}", path.display()))?))
}

fn solve_saving(
    solver: &Solver,
    question: &Question,
    path: &Path,
    watch: &Watch,
    warnings: &mut Vec<String>,
) -> Result<Solution> {
    let place = || format!("checkpoint: {}", path.display());
    let saved = path
        .exists()
        .then(|| numball_formats::input::size_limit::read_stored(path))
        .transpose()
        .with_context(place)?;
    let failure = Mutex::new(None);
    let save = |bytes: &[u8]| {
        *failure.lock().unwrap_or_else(PoisonError::into_inner) = whole::write(path, bytes).err();
    };
    let solution = solver.solve_saving(question, saved.as_deref(), CHECKPOINT_EVERY, &save, watch);
    let failure = failure.into_inner().unwrap_or_else(PoisonError::into_inner);
    warnings.extend(failure.map(|cause| format!("{}: cannot save it: {cause}", place())));
    Ok(solution.with_context(place)?)
}

fn answer(position: &Position, rules: &Rules, solution: Solution) -> Result<Answer> {
    let (Solution { tree, summary, .. }, log) = (solution, &position.log);
    let answer =
        Answer::new(&SolutionReport::new(Subject::new(rules, &log.clues, log.notation), &summary));
    match tree {
        Some(tree) => {
            answer.with_tree(&Saved::new(rules.clone(), log.clues.clone(), tree, Some(summary)))
        }
        None => Ok(answer),
    }
}
