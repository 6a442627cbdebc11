//! `reproduce FILE`: the results that a file holds, and how they compare with new ones.

use std::collections::BTreeMap;
use std::path::Path;

use numball_core::duel::Duel;
use numball_core::equilibrium::Equilibrium;
use numball_core::{Preset, RuleSpec, Summary};
use numball_formats::saved::{MixFile, Saved};
use numball_report::{Emphasis, Save, Table, Text};
use numball_solver::Monitor;
use serde_json::{Map, Value, json};

use super::again::{self, Row};
use super::agreement::Agreement;
use crate::error::{Place, Result};
use crate::files::TableOptions;
use crate::files::record::{Figures, Record};
use crate::files::tree_in::{self, played, understood};
use crate::options::ResourceOptions;
use crate::response::{Outcome, Response};
use crate::session::Session;

/// How the CSV of a sweep begins.
const SWEEP_COLUMNS: &str = "length,symbols,secrets,strategy,objective,status,";

pub fn reproduce(
    path: &Path,
    out: &TableOptions,
    resources: &ResourceOptions,
    session: &Session,
) -> Result<Response> {
    let text = tree_in::text_in(None, path, session)?;
    let (record, is_intact) = match read(path, text.trim_start_matches('\u{feff}'), session) {
        Ok(read) => read,
        Err(error) => return Response::of_fault(error, "The file is wrong:", session),
    };
    let outputs = out.claim(Table::FORMATS, session)?;
    let mut rows =
        again::rows(&record, &resources.resources(session.host), session).in_file(path)?;
    let left_out = record.left_out + record.results.len() - rows.len();
    require!(
        !rows.is_empty(),
        "{}: it holds no result of numball's own strategies, so there is none to work out again; \
         `numball verify` replays a tree",
        path.display()
    );
    if !is_intact {
        rows.push(Row::new("the file's text".into(), ["as saved", "edited"], Agreement::Differs));
    }
    if left_out > 0 {
        let cause = "{} of the rows cannot be worked out again: they have no figures, or the file \
                     lacks their strategy or their rules";
        session.warn(words!(cause, left_out));
    }
    let mut table = Table::new(["verdict", "saved", "found", "result"]);
    rows.iter()
        .for_each(|own| table.row([own.verdict.name(), &own.expected, &own.found, &own.name]));
    let (emphasis, outcome) = match rows.iter().map(|own| own.verdict).max() {
        Some(Agreement::Differs) => (Emphasis::Bad, Outcome::No),
        Some(Agreement::Unfinished) => (Emphasis::Doubtful, Outcome::NoAnswer),
        _ => (Emphasis::Good, Outcome::Done),
    };
    let mut response = Response { json: json!(rows), outcome, ..Response::default() };
    if !session.should_stop() {
        response.failures = outputs.write(&|format, out| table.write(format, out), session);
    }
    let agreeing = rows.iter().filter(|own| own.ok).count();
    let tally = Text::marked(emphasis, format!("{agreeing} of {} results agree.", rows.len()));
    let origin = match record.numball.as_str() {
        "" => "The file records no version and no request, so each question is taken from its figures."
            .into(),
        version => format!("Made by numball {version}, for the request {}", record.request),
    };
    response.document.paragraph(origin).table(table).paragraph(tally);
    Ok(response)
}

/// The results in a file, and whether its text is as it was saved. Any tree in it is replayed.
fn read(path: &Path, text: &str, session: &Session) -> Result<(Record, bool)> {
    let stop = &|| session.is_overdue();
    let mut record = if text.starts_with(SWEEP_COLUMNS) {
        session.note(words!(
            "CSV has no place for a request. A row differs if a flag such as --max-guesses gave \
             it a condition that its name does not show; .md, .tex and .html record all of them"
        ));
        of_rows(rows_of_csv(text).in_file(path)?)
    } else if let Ok(rows) = serde_json::from_str::<Vec<Value>>(text) {
        of_rows(rows)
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
                     replays a saved tree, and `numball judge` plays source code";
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
fn of_rows(rows: Vec<Value>) -> Record {
    let mut record = Record::new(Value::Null);
    for mut row in rows {
        let rules = row.get_mut("rules").map(Value::take).filter(|_| row.get("error").is_none());
        let rules = rules.and_then(|own| serde_json::from_value::<RuleSpec>(own).ok());
        match rules.zip(serde_json::from_value::<Summary>(row).ok()) {
            Some((rules, own)) => record.add_spelled(&rules, Vec::new(), Figures::Tree(own.into())),
            None => record.left_out += 1,
        }
    }
    record
}

/// The same rows from CSV, whose names hold the keys of the question that were varied.
fn rows_of_csv(text: &str) -> Result<Vec<Value>> {
    let row = |cells: BTreeMap<String, String>| {
        let name = cells.get("name").into_iter().flat_map(|name| name.split(", "));
        let varied = name.filter_map(|own| own.split_once('='));
        let varied = varied.filter(|own| ["max-guesses", "first", "lies"].contains(&own.0));
        let cells = cells.iter().map(|(key, text)| (key.as_str(), text.as_str()));
        let entry = |(key, text): (&str, &str)| match key {
            "first" => ("fixed_first".into(), text.into()),
            "first_guess" => (key.into(), text.into()),
            "histogram" => {
                (key.into(), serde_json::from_str(&format!("[{text}]")).unwrap_or_default())
            }
            _ => {
                (key.replace('-', "_"), serde_json::from_str(text).unwrap_or_else(|_| text.into()))
            }
        };
        Value::from(Map::from_iter(cells.chain(varied).filter(|own| !own.1.is_empty()).map(entry)))
    };
    let rows = csv::Reader::from_reader(text.as_bytes()).into_deserialize();
    Ok(rows.map(|cells| cells.map(row)).collect::<Result<_, _>>()?)
}
