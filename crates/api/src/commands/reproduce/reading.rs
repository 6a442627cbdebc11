//! Finds the results in each kind of saved file.

use std::collections::BTreeMap;
use std::path::Path;

use numball_core::duel::Duel;
use numball_core::equilibrium::Equilibrium;
use numball_core::{Preset, Proof, Summary};
use numball_formats::input::cell_text;
use numball_formats::saved::{MixFile, Saved};
use serde::Deserialize;
use serde_json::{Map, Value};

use crate::error::{Place, Result};
use crate::files::record::{Entry, Figures, Game, Record};
use crate::files::tree_in::{played, understood};
use crate::session::Session;

/// How the CSV of a sweep begins.
const SWEEP_COLUMNS: &str = "length,symbols,secrets,strategy,objective,status,";

/// The results in a file, and whether its text is as it was saved. Any tree in it is replayed.
pub fn read(path: &Path, text: &str, session: &Session) -> Result<(Record, bool)> {
    let stop = &|| session.is_overdue();
    let mut record = if text.starts_with(SWEEP_COLUMNS) {
        rows_of_csv(text).and_then(of_rows).in_file(path)?
    } else if let Ok(rows) = serde_json::from_str::<Vec<Value>>(text) {
        of_rows(rows).in_file(path)?
    } else if let Some(read) = Equilibrium::read(text, session).transpose() {
        let (found, _) = understood(read, path)?;
        played(found.verify(stop), path).map(|_| Record::of_equilibrium(&found))?
    } else if let Some(read) = Duel::read(text, session).transpose() {
        let (found, _) = understood(read, path)?;
        played(found.verify(stop), path).map(|_| Record::of_duel(&found))?
    } else if Saved::has_rules(text) {
        let saved = understood(Saved::read(text, &Preset::Baseball.into(), &[], session), path)?;
        played(saved.verify(stop), path).map(|_| Record::of_tree(&saved, true))?
    } else {
        let cause = "{}: it records no request, so there is nothing to work out again. A tree, an \
                     equilibrium or a duel as .json and the .csv of a sweep need none. Other CSV, \
                     outlines, and pages of an earlier numball cannot be used; `numball verify` \
                     replays a saved tree";
        let found = Record::find(text).ok_or_else(|| words!(cause, path.display()))?;
        return found.within(words!("{}: cannot read its record", path.display()));
    };
    let line = text.lines().find_map(|line| line.strip_prefix(" \"made-by\": "));
    let made_by = line.and_then(|own| serde_json::from_str(own.trim_end_matches(',')).ok());
    let made_by: Value = made_by.unwrap_or_default();
    record.numball = made_by["numball"].as_str().unwrap_or_default().into();
    record.request = made_by["request"].clone();
    Ok((record, true))
}

/// The rows of `sweep --json`, each of which has its rules and its question.
fn of_rows(rows: Vec<Value>) -> Result<Record> {
    let mut record = Record::new(Value::Null);
    for (number, row) in (1..).zip(&rows) {
        if row.get("error").is_some() {
            record.results.push(None);
            continue;
        }
        let (game, summary) = of_row(row).within(words!("cannot read row {}", number))?;
        let figures = Figures::Tree(summary.into());
        record.results.push(Some(Entry { game: record.games.len(), clues: Vec::new(), figures }));
        record.games.push(game);
    }
    Ok(record)
}

fn of_row(row: &Value) -> Result<(Game, Summary)> {
    // A summary takes a proof that it cannot read for none.
    let proof = row.get("objective").map(|_| Proof::deserialize(row)).transpose()?;
    let summary = Summary { proof, ..Summary::deserialize(row)? };
    Ok((Game::deserialize(&row["rules"]).within(words!("its rules"))?, summary))
}

/// The same rows from CSV. A cell that is not what its column needs stays text, and is refused later.
fn rows_of_csv(text: &str) -> Result<Vec<Value>> {
    let entry = |(key, text): (String, String)| {
        let text = cell_text(&text).into_owned();
        let parsed =
            |json: &str| serde_json::from_str(json).unwrap_or_else(|_| text.clone().into());
        match key.as_str() {
            "strategy" | "first_guess" => (key, text.into()),
            "first" => ("opening".into(), parsed(&text)),
            "histogram" | "rival" => (key, parsed(&format!("[{text}]"))),
            _ => (key, parsed(&text)),
        }
    };
    let row = |cells: BTreeMap<String, String>| {
        Value::from(Map::from_iter(cells.into_iter().filter(|own| !own.1.is_empty()).map(entry)))
    };
    let rows = csv::Reader::from_reader(text.as_bytes()).into_deserialize();
    Ok(rows.map(|cells| cells.map(row)).collect::<Result<_, _>>()?)
}
