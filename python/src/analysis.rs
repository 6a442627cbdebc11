//! The questions other than `solve`.

use anyhow::Context;
use numball_core::Ties;
use numball_formats::input::{Axes, Variant};
use numball_formats::saved::Saved;
use numball_report::{
    ComparisonReport, DuelReport, EquilibriumReport, RankingReport, ReviewReport, Spelling,
    StaticReport, SweepReport,
};
use numball_solver::{Compare, Player, Review, Solver, Strategy, Sweep};
use pyo3::prelude::*;

use crate::answer::Answer;
use crate::error::{Result, ensure};
use crate::keywords::Keywords;
use crate::position::Position;
use crate::question::Request;
use crate::stating::settings;
use crate::supervisor::supervise;

#[pyfunction]
pub fn next(position: Position, keywords: Keywords) -> Result<Answer> {
    let (mut request, top) = (Request::new(&keywords)?, keywords.number("top")?.unwrap_or(5));
    ensure!(top > 0, "top must be 1 or more");
    request.question.open_with(position.read_guesses(&keywords, "guess")?);
    supervise(&keywords, move |watch| {
        let lies = request.lies.unwrap_or(0);
        let ranking = if lies > 0 {
            if !request.is_specific {
                request.question.strategy = Solver::default_strategy_with_lies();
            }
            let (rules, clues) = (position.rules(), &position.log.clues);
            let Request { question, resources, .. } = &request;
            Solver::rank_with_lies(rules, clues, lies, question, top, resources, watch)
                .map_err(|error| position.explain(error))?
        } else {
            let solver = request.solver(&position, watch)?;
            if !request.is_specific {
                request.question.strategy = solver.default_strategy();
            }
            solver.rank(&request.question, top, watch)?
        };
        let report = RankingReport::new(position.subject(), &request.question, &ranking);
        Ok(Answer::new(&report.with_lies(lies)))
    })
}

/// `trees` has a name and a saved tree for each further row.
#[pyfunction]
pub fn compare(
    position: Position,
    trees: Vec<(String, String)>,
    keywords: Keywords,
) -> Result<Answer> {
    let (mut request, mut compare) = (Request::new(&keywords)?, Compare::default());
    compare.seed = keywords.number("seed")?.unwrap_or(0);
    supervise(&keywords, move |watch| {
        let (rules, clues, mut players) = (position.rules(), &position.log.clues, Vec::new());
        for (name, text) in &trees {
            let saved = Saved::read(text, rules, clues).context(name.clone())?;
            players.push(Player::saved(name, &saved, rules, clues).context(name.clone())?);
        }
        let solver = request.solver(&position, watch)?;
        compare.time_limit = request.question.time_limit;
        let mut comparison = compare.run(&solver, watch, |name| watch.stage(name))?;
        comparison.players.extend(players);
        Answer::with_files(&ComparisonReport::new(position.subject(), &comparison))
    })
}

/// The variants are `games`, or else all combinations of the `axes` with the rule keywords.
#[pyfunction]
pub fn sweep(
    games: Vec<Position>,
    axes: Vec<(String, Vec<String>)>,
    keywords: Keywords,
) -> Result<Answer> {
    let (request, mut sweep) = (Request::new(&keywords)?, Sweep::default());
    ensure!(
        !request.has_random_rival,
        "a sweep takes one rival for all games, and \"random\" is none"
    );
    ensure!(games.iter().all(|own| own.log.clues.is_empty()), "a sweep takes games with no clues");
    (sweep.question, sweep.resources) = (request.question, request.resources);
    for name in keywords.texts("strategies")?.unwrap_or_default() {
        sweep.strategies.push(name.parse::<Strategy>().context("strategy")?);
    }
    let mut grid = Axes::new(settings(&keywords)?);
    for (key, values) in axes {
        grid.vary(&key, values).context(key)?;
    }
    supervise(&keywords, move |watch| {
        let variant = |(number, game): (usize, &Position)| {
            let mut variant = Variant::from(game.rules().clone());
            if variant.name.is_empty() {
                variant.name = format!("game {number}");
            }
            variant
        };
        let variants = match games.is_empty() {
            true => grid.variants()?,
            false => (1..).zip(&games).map(variant).collect(),
        };
        let results = sweep.run(&variants, watch, |game, strategy| {
            watch.stage(&format!("{} {strategy}", game.name));
        })?;
        let warnings = variants.iter().flat_map(|own| &own.warnings);
        let warnings = warnings.map(|own| Spelling::Keywords.explain(own)).collect();
        Ok(Answer { warnings, ..Answer::with_files(&SweepReport::new(&results))? })
    })
}

#[pyfunction]
pub fn equilibrium(position: Position, keywords: Keywords) -> Result<Answer> {
    let (resources, limit) = (keywords.resources()?, keywords.time_limit()?);
    ensure!(
        position.log.clues.is_empty(),
        "an equilibrium is for the whole game, and takes no clues"
    );
    supervise(&keywords, move |watch| {
        let (found, payoffs) =
            numball_solver::equilibrium(position.rules(), &resources, limit, watch)?;
        Answer::with_files(&EquilibriumReport::new(&found, &payoffs, position.log.notation))
    })
}

#[pyfunction]
pub fn duel(position: Position, keywords: Keywords) -> Result<Answer> {
    let (resources, limit) = (keywords.resources()?, keywords.time_limit()?);
    let ties = keywords.word("ties")?.unwrap_or(Ties::First);
    ensure!(position.log.clues.is_empty(), "a duel is for the whole game, and takes no clues");
    supervise(&keywords, move |watch| {
        let found = numball_solver::duel(position.rules(), ties, &resources, limit, watch)?;
        Answer::with_files(&DuelReport::new(&found, position.log.notation))
    })
}

#[pyfunction]
pub fn static_play(position: Position, keywords: Keywords) -> Result<Answer> {
    let (mut request, size) = (Request::new(&keywords)?, keywords.number("size")?);
    let guesses = position.read_guesses(&keywords, "guess")?;
    ensure!(size.is_none() || guesses.is_empty(), "give size or guess, and not both");
    ensure!(size != Some(0), "size must be 1 or more");
    supervise(&keywords, move |watch| {
        let (solver, limit) = (request.solver(&position, watch)?, request.question.time_limit);
        let set = match size {
            Some(size) => solver.static_of_size(size, limit, watch)?,
            None if guesses.is_empty() => solver.static_fewest(limit, watch)?,
            None => solver.static_score(&guesses)?,
        };
        Ok(Answer::new(&StaticReport::new(position.subject(), &set)))
    })
}

#[pyfunction]
pub fn review(position: Position, keywords: Keywords) -> Result<Answer> {
    let mut review = Review::default();
    review.always_exact = keywords.get("exact", "True or False")?.unwrap_or(false);
    review.resources = keywords.resources()?;
    position.check_size()?;
    supervise(&keywords, move |watch| {
        let moves = review.moves(position.rules(), &position.log.clues, watch);
        let moves = moves.map_err(|error| position.explain(error))?;
        Ok(Answer::new(&ReviewReport::new(position.rules(), &position.log, &moves)))
    })
}
