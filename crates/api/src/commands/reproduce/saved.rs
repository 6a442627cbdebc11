//! `reproduce FILE`: how the results that a file holds compare with new ones.

use std::collections::BTreeSet;
use std::path::Path;

use numball_report::{Emphasis, Save, Table, Text};
use numball_solver::Monitor;
use serde_json::json;

use super::again::{self, Row};
use super::agreement::Agreement;
use super::reading::read;
use crate::error::{Place, Result};
use crate::files::record::Game;
use crate::files::{TableOptions, tree_in};
use crate::options::{ResourceOptions, RuleOptions};
use crate::response::{Outcome, Response};
use crate::session::Session;

pub fn reproduce(
    path: &Path,
    out: &TableOptions,
    rules: &RuleOptions,
    resources: &ResourceOptions,
    session: &Session,
) -> Result<Response> {
    let text = tree_in::text_in(None, path, session)?;
    let (mut record, is_intact) = match read(path, text.trim_start_matches('\u{feff}'), session) {
        Ok(read) => read,
        Err(error) => return Response::of_fault(error, "The file is wrong:", session),
    };
    supply(&mut record.games, rules, session)?;
    let outputs = out.claim(Table::FORMATS, session)?;
    let mut rows =
        again::rows(&record, &resources.resources(session.host), session).in_file(path)?;
    require!(
        !rows.is_empty(),
        "{}: it holds no result to work out again; `numball verify` replays a tree",
        path.display()
    );
    if !is_intact {
        rows.push(Row::new("the file's text".into(), ["as saved", "edited"], Agreement::Differs));
    }
    for key in BTreeSet::from_iter(record.games.iter().flat_map(Game::lacks)) {
        let cause = "the file holds only a digest of its --KEY, and no list that was given matches \
                     it; give the rules with the same list again";
        session.warn(words!(cause.replace("KEY", key)));
    }
    let mut table = Table::new(["verdict", "saved", "found", "result"]);
    rows.iter()
        .for_each(|own| table.row([own.verdict.name(), &own.expected, &own.found, &own.name]));
    let (emphasis, outcome) = match rows.iter().map(|own| own.verdict).max() {
        Some(Agreement::Differs) => (Emphasis::Bad, Outcome::No),
        Some(Agreement::Unfinished | Agreement::NotChecked) => {
            (Emphasis::Doubtful, Outcome::NoAnswer)
        }
        _ => (Emphasis::Good, Outcome::Done),
    };
    let mut response = Response { json: json!(rows), outcome, ..Response::default() };
    if !session.should_stop() {
        response.failures = outputs.write(&|format, out| table.write(format, out), session);
    }
    let agreeing = rows.iter().filter(|own| own.ok).count();
    let mut tally = format!("{agreeing} of {} results agree.", rows.len());
    match rows.iter().filter(|own| own.verdict == Agreement::NotChecked).count() {
        0 => {}
        count => tally += &format!(" {count} could not be checked."),
    }
    let origin = match record.numball.as_str() {
        "" => "The file records no version and no request, so each question is taken from its figures."
            .into(),
        version => format!("Made by numball {version}, for the request {}", record.request),
    };
    response.document.paragraph(origin).table(table).paragraph(Text::marked(emphasis, tally));
    Ok(response)
}

/// Gives the games of a record the lists that they lack, from the rules that the request states.
fn supply(games: &mut [Game], rules: &RuleOptions, session: &Session) -> Result<()> {
    let (attached, has_flags) = (&session.attached.games, rules.is_given(session));
    require!(
        games.iter().any(|own| !own.lacks().is_empty()) || (attached.is_empty() && !has_flags),
        "the file states its whole rules, so give none beside it"
    );
    for game in games {
        attached.iter().try_for_each(|own| game.supply(own.rules().spec()))?;
        if !has_flags || game.lacks().is_empty() {
            continue;
        }
        // The flags may state the whole game, or only its lists.
        let alone = rules.settings(session)?;
        let mut beside = alone.clone();
        beside.spec = beside.spec.or(game.spec.clone());
        match [alone, beside].map(|settings| settings.load(session)) {
            [Err(error), Err(_)] => return Err(error.into()),
            loaded => loaded.iter().flatten().try_for_each(|own| game.supply(own.rules.spec()))?,
        }
    }
    Ok(())
}
