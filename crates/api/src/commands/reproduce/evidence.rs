//! `reproduce --certify`: a certificate for an optimum, made and checked in memory.

use numball_core::Status;
use numball_solver::{Monitor, Resources, Solution, Solver};
use serde::Serialize;
use unit_prefix::NumberPrefix;

use crate::commands::check;
use crate::error::Result;
use crate::session::Session;
use crate::words::in_units;

/// The certificate of a result. In JSON, a result that has none has `null`.
#[derive(Serialize)]
#[serde(untagged)]
pub enum Evidence {
    /// The result is no optimum of the exact search.
    None,
    Checked {
        confirmed: bool,
        bytes: u64,
        certify_seconds: f64,
        check_seconds: f64,
        #[serde(skip_serializing_if = "Option::is_none")]
        error: Option<String>,
    },
}

impl Evidence {
    pub const COLUMNS: [&str; 4] = ["certificate", "size", "to certify", "to check"];

    /// Takes the solver, so that its memory is free again for the check.
    pub fn of(
        solver: Solver,
        solution: &Solution,
        resources: &Resources,
        session: &Session,
    ) -> Result<Self> {
        if solution.summary.status != Status::Optimal {
            return Ok(Self::None);
        }
        let (start, mut file) = (session.now(), Vec::new());
        solver.certify(solution, session)?.write(&mut file)?;
        let (bytes, certify_seconds) = (file.len() as u64, (session.now() - start).as_secs_f64());
        drop(solver);

        let start = session.now();
        let error = match check::confirm(&file[..], &check::limits(resources), session) {
            Ok(verdict) if verdict.status == "optimal" => None,
            Ok(verdict) => Some(format!("the memory ran out. Confirmed: {}", verdict.result)),
            Err(error) => Some(error.to_string()),
        };
        let (confirmed, check_seconds) = (error.is_none(), (session.now() - start).as_secs_f64());
        Ok(Self::Checked { confirmed, bytes, certify_seconds, check_seconds, error })
    }

    /// Why the optimum is not confirmed, if it has a certificate.
    pub fn error(&self) -> Option<&str> {
        match self {
            Self::None => None,
            Self::Checked { error, .. } => error.as_deref(),
        }
    }

    pub fn cells(&self) -> [String; 4] {
        match *self {
            Self::None => ["none", "", "", ""].map(String::from),
            Self::Checked { confirmed, bytes, certify_seconds, check_seconds, .. } => [
                if confirmed { "confirmed" } else { "NOT CONFIRMED" }.into(),
                in_units(NumberPrefix::decimal(bytes as f64)),
                format!("{certify_seconds:.2} s"),
                format!("{check_seconds:.2} s"),
            ],
        }
    }
}
