//! The known results of `solve` and `equilibrium`, which are rows of a data file.

use serde::Deserialize;

use super::Check;
use super::evidence::Evidence;
use crate::commands::Command;
use crate::error::{Place, Result};
use crate::options::ResourceOptions;
use crate::request::Request;
use crate::session::Session;

/// The end-to-end tests run these rows too, and also those that nobody has published.
const KNOWN_RESULTS: &str = include_str!("../../../data/known-results.csv");

#[derive(Deserialize)]
pub struct Known {
    topic: String,
    /// A command line.
    pub arguments: String,
    /// Keys of the summary, as `total=5801 worst=5`.
    expected: String,
    pub source: String,
}

/// The default game's result and the published ones.
pub fn results(with_slow: bool) -> Result<Vec<Known>> {
    let rows = csv::Reader::from_reader(KNOWN_RESULTS.as_bytes()).into_deserialize();
    let mut results = rows.collect::<Result<Vec<Known>, _>>()?;
    results.retain(|known| known.source != "recomputed" || known.arguments == "solve");
    results.retain(|known| with_slow || known.topic != "slow");
    Ok(results)
}

impl Known {
    /// What the command line prints with `--json`, and its certificate if one is wanted and possible.
    fn run(
        &self,
        certify: bool,
        resources: &ResourceOptions,
        session: &Session,
    ) -> Result<(serde_json::Value, Option<Evidence>)> {
        let words = shlex::split(&self.arguments).into_iter().flatten().chain(resources.flags());
        let grammar = Request::grammar(clap::Command::new("numball").no_binary_name(true));
        let solve = match Request::from_matches(&grammar.try_get_matches_from(words)?)?.command {
            Command::Solve(solve) => solve,
            other => return Ok((other.run(session)?.json, None)),
        };
        let resources = resources.resources(session.host);
        let found = solve.find(&resources, session)?;
        let solver = found.solver.filter(|_| certify);
        let evidence =
            solver.map(|solver| Evidence::of(solver, &found.solution, &resources, session));
        Ok((serde_json::json!(found.solution.summary), evidence.transpose()?))
    }

    pub fn check(
        &self,
        certify: bool,
        resources: &ResourceOptions,
        session: &Session,
    ) -> Result<Check> {
        let (summary, certificate) =
            self.run(certify, resources, session).within(words!("{}", self.arguments))?;
        let keys = self.expected.split(' ').filter_map(|pair| Some(pair.split_once('=')?.0));
        let found: Vec<String> =
            keys.map(|key| format!("{key}={}", summary[key]).replace('"', "")).collect();
        let check = Check::new(&self.arguments, &self.source, &self.expected, found.join(" "));
        let ok = check.ok && certificate.as_ref().and_then(Evidence::error).is_none();
        Ok(Check { ok, certificate, ..check })
    }
}
