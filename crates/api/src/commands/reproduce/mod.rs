//! `numball reproduce`: works out known results again, and sets them beside what is expected.

mod again;
mod agreement;
mod evidence;
mod exercises;
mod published;
mod reading;
mod saved;

use std::path::PathBuf;

use numball_report::{Emphasis, Save, Table, Text};
use numball_solver::Monitor;
use serde::Serialize;
use serde_json::json;

use self::evidence::Evidence;
use crate::error::{Error, Result};
use crate::files::TableOptions;
use crate::options::{ResourceOptions, RuleOptions};
use crate::response::{Outcome, Response};
use crate::session::Session;

const EXAMPLES: &str = "\
Examples:
  numball reproduce
  numball reproduce tree.json
  numball reproduce table.tex --secrets words.txt --weights counts.txt
  numball reproduce --only Knuth
  numball reproduce --only Goddard --certify
  numball reproduce --all --out results.md";

/// Recompute a saved result or table, or else the published results, and compare the figures
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A tree, an equilibrium, a duel, a page or a table that numball has saved
    #[arg(conflicts_with_all = ["all", "only", "certify"])]
    file: Option<PathBuf>,
    /// Add the slow results
    #[arg(long)]
    all: bool,
    /// Only the results whose name or source contains this text
    #[arg(long, value_name = "TEXT")]
    only: Option<String>,
    /// Also make a certificate for each optimum, and check it
    #[arg(long)]
    certify: bool,
    #[command(flatten)]
    out: TableOptions,
    #[command(flatten)]
    rules: RuleOptions,
    #[command(flatten)]
    resources: ResourceOptions,
}

/// A known result, and what numball makes of it.
#[derive(Serialize)]
struct Check {
    name: String,
    expected: String,
    found: String,
    ok: bool,
    source: String,
    /// Only with `--certify`.
    #[serde(skip_serializing_if = "Option::is_none")]
    certificate: Option<Evidence>,
}

impl Check {
    fn new(name: &str, source: &str, expected: &str, found: String) -> Self {
        let ok = found == expected;
        Self {
            name: name.into(),
            expected: expected.into(),
            found,
            ok,
            source: source.into(),
            certificate: None,
        }
    }
}

impl Args {
    pub fn run(self, session: &Session) -> Result<Response> {
        if let Some(file) = &self.file {
            return saved::reproduce(file, &self.out, &self.rules, &self.resources, session);
        }
        require!(
            !self.rules.is_given(session),
            "rules only supply the lists of a saved file; name one"
        );
        let outputs = self.out.claim(Table::FORMATS, session)?;
        let (checks, is_whole) = self.checks(session)?;
        let table = table(&checks, self.certify);
        let agreeing = checks.iter().filter(|check| check.ok).count();
        let (emphasis, outcome) = match agreeing == checks.len() {
            true if is_whole => (Emphasis::Good, Outcome::Done),
            true => (Emphasis::Doubtful, Outcome::NoAnswer),
            false => (Emphasis::Bad, Outcome::No),
        };
        let mut response = Response { json: json!(checks), outcome, ..Response::default() };
        if is_whole {
            response.failures = outputs.write(&|format, out| table.write(format, out), session);
        } else {
            session.note(words!(
                "interrupted: the other results were not checked, and no file is written"
            ));
        }
        for Check { name, certificate, .. } in &checks {
            if let Some(error) = certificate.as_ref().and_then(Evidence::error) {
                session.warn(Error::new(format!("{name}: the optimum is not confirmed: {error}")));
            }
        }
        let tally = format!("{agreeing} of {} results agree.", checks.len());
        response.document.table(table).paragraph(Text::marked(emphasis, tally));
        Ok(response)
    }

    /// The checks that are made, and whether those are all that were wanted.
    fn checks(&self, session: &Session) -> Result<(Vec<Check>, bool)> {
        let mut checks = exercises::checks()?;
        checks.retain(|check| self.wants(&check.name, &check.source));
        let mut known = published::results(self.all)?;
        known.retain(|known| self.wants(&known.arguments, &known.source));
        let wanted = checks.len() + known.len();
        require!(wanted > 0, "--only matches no result; --all adds slow ones");
        for (number, result) in (1..).zip(&known) {
            session.host.begin(&format!("{number}/{}", known.len()));
            let check = result.check(self.certify, &self.resources, session);
            if session.must_end() {
                break;
            }
            checks.push(check?);
        }
        for check in checks.iter_mut().filter(|_| self.certify) {
            check.certificate.get_or_insert(Evidence::None);
        }
        let is_whole = checks.len() == wanted;
        Ok((checks, is_whole))
    }

    fn wants(&self, name: &str, source: &str) -> bool {
        let wanted = self.only.as_deref().unwrap_or_default().to_lowercase();
        [name, source].iter().any(|text| text.to_lowercase().contains(&wanted))
    }
}

fn table(checks: &[Check], certified: bool) -> Table {
    let evidence = Evidence::COLUMNS.into_iter().filter(|_| certified);
    let columns = ["ok", "expected", "found"].into_iter().chain(evidence);
    let mut table = Table::new(columns.chain(["source", "result"]));
    for Check { name, expected, found, ok, source, certificate } in checks {
        let mut cells =
            vec![if *ok { "yes" } else { "NO" }.into(), expected.clone(), found.clone()];
        cells.extend(certificate.iter().flat_map(Evidence::cells));
        cells.extend([source.clone(), name.clone()]);
        table.row(cells);
    }
    table
}
