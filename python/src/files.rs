//! Reading, checking and writing files.

use std::fs::File;
use std::io::{self, BufReader, ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::Context;
use numball_check::Limits;
use numball_core::duel::Duel;
use numball_core::equilibrium::Equilibrium;
use numball_formats::input::{Notation, Text};
use numball_formats::saved::{ExcelWriter, MixFile, ReadError, Saved};
use numball_report::{
    DuelReport, EquilibriumReport, Format, Report, Save, TreeReport, VerifiedTree, whole,
};
use pyo3::prelude::*;

use crate::answer::Answer;
use crate::error::Result;
use crate::keywords::Keywords;
use crate::position::Position;
use crate::supervisor::supervise;

/// Replays what a file holds. Returns the kind of its contents, what was found, and for a tree its
/// position. `given` is the position of a file that has no rules.
#[pyfunction]
pub fn verify(
    given: Position,
    keywords: Keywords,
) -> Result<(&'static str, Answer, Option<Position>)> {
    let path = keywords.path("path")?.context("path must name a file")?;
    let encoding = keywords.word("encoding")?.or(given.game.encoding);
    supervise(&keywords, move |_| {
        let Text { text, warning, .. } = Text::from_file(&path, encoding)?;
        let warnings = Vec::from_iter(warning.map(|own| own.to_string()));
        let notation = given.log.notation;
        let place = || path.display().to_string();
        if let Some(found) = understood(&path, Duel::read(&text))? {
            let replay = found.verify().with_context(place)?;
            return Ok((
                "duel",
                Answer {
                    warnings,
                    ..Answer::with_files(&DuelReport::verified(&found, &replay, notation))?
                },
                None,
            ));
        }
        if let Some(found) = understood(&path, Equilibrium::read(&text))? {
            let payoffs = found.verify().with_context(place)?;
            let report = EquilibriumReport::verified(&found, &payoffs, notation);
            return Ok(("equilibrium", Answer { warnings, ..Answer::with_files(&report)? }, None));
        }
        let saved = understood(&path, Saved::read(&text, given.rules(), &given.log.clues))?;
        let (position, tree) = (given.of_saved(&saved), Answer::default().with_tree(&saved)?.tree);
        // The figures are the replay's. The status and the bounds are as the file claims them.
        let mut json = serde_json::json!(saved.summary);
        let verified = VerifiedTree::new(saved, notation).with_context(place)?;
        verified
            .json()
            .as_object()
            .into_iter()
            .flatten()
            .for_each(|(key, own)| json[key] = own.clone());
        Ok((
            "tree",
            Answer { json: json.to_string(), tree, warnings, ..Answer::new(&verified) },
            Some(position),
        ))
    })
}

/// Tells a file that is understood and wrong from one that cannot be read.
fn understood<T>(path: &Path, read: std::result::Result<T, ReadError>) -> Result<T> {
    let error = |error| match error {
        ReadError::Wrong(fault) => anyhow::Error::new(fault),
        other => anyhow::Error::new(other),
    };
    Ok(read.map_err(error).with_context(|| path.display().to_string())?)
}

/// Writes the JSON file `tree` of a position in the format that the path's extension names.
#[pyfunction]
pub fn save_tree(
    position: Position,
    tree: String,
    is_imported: bool,
    keywords: Keywords,
) -> Result<()> {
    let path = keywords.path("path")?.context("path must name a file")?;
    let (dot_levels, notation): (_, Notation) =
        (keywords.number("dot_levels")?, position.log.notation);
    let excel = keywords.is_true("excel")?;
    supervise(&keywords, move |_| {
        let saved = Saved::read(&tree, position.rules(), &[])?;
        let save = |report: TreeReport| {
            let format = Format::of_path(&path, TreeReport::FORMATS)?;
            let report = report.with_dot_levels(dot_levels);
            write_whole(&path, excel, |out| report.write(format, out))
        };
        let written = match is_imported {
            true => save(VerifiedTree::new(saved, notation)?.tree()),
            false => save(TreeReport::new(&saved, notation)),
        };
        Ok(written.with_context(|| format!("cannot write {}", path.display()))?)
    })
}

/// Writes a file whole, or not at all.
#[pyfunction]
pub fn write_file(path: PathBuf, contents: &[u8], excel: bool) -> Result<()> {
    let written = write_whole(&path, excel, |out| out.write_all(contents));
    Ok(written.with_context(|| format!("cannot write {}", path.display()))?)
}

fn write_whole(
    path: &Path,
    excel: bool,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    if excel && Format::of_path(path, &[Format::Csv]).is_err() {
        return Err(io::Error::new(ErrorKind::InvalidInput, "excel=True is for a .csv file"));
    }
    let target = whole::target(path, &[])?;
    whole::probe(&target)?;
    whole::replace(&target, |out| ExcelWriter::wrap(excel, out, write))
}

#[pyfunction]
pub fn check(keywords: Keywords) -> Result<Answer> {
    let path = keywords.path("path")?.context("path must name a file")?;
    let (resources, mut limits) = (keywords.resources()?, Limits::default());
    (limits.memory, limits.threads) = (resources.memory_budget(), resources.threads);
    let (start, limit) = (std::time::Instant::now(), keywords.time_limit()?);
    supervise(&keywords, move |watch| {
        let file = File::open(&path).with_context(|| format!("cannot read {}", path.display()))?;
        limits.admit(&file).with_context(|| path.display().to_string())?;
        let go_on = |share| watch.done(share) && limit.is_none_or(|limit| start.elapsed() < limit);
        let verdict = numball_check::check(BufReader::new(file), &limits, &go_on);
        let verdict = verdict.with_context(|| path.display().to_string())?;
        Ok(Answer {
            json: serde_json::to_string(&verdict)?,
            text: verdict.to_string(),
            ..Answer::default()
        })
    })
}
