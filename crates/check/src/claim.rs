//! The first line of a certificate, which is the whole claim.
//!
//! An unknown key is an error, since it might change the game or the question.

use std::collections::BTreeMap;

use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};

use crate::Error;
use crate::limits::require;
use crate::rules::{Rules, not_null};

const VERSION: u64 = 1;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Claim {
    #[serde(rename = "version")]
    _version: u64,
    /// A name proves nothing, so it is never shown.
    #[serde(rename = "name")]
    _name: Option<String>,
    pub rules: Rules,
    pub clues: Vec<Clue>,
    pub summary: Summary,
}

impl Claim {
    pub fn read(line: &str) -> Result<Self, Error> {
        #[derive(Deserialize)]
        struct Head {
            version: u64,
        }
        let line = line.trim_start_matches('\u{feff}');
        let damaged =
            |cause| Error::Unreadable(format!("line 1 is not the claim of a certificate: {cause}"));
        let Head { version } = serde_json::from_str(line).map_err(damaged)?;
        if version != VERSION {
            return Err(Error::Unreadable(format!(
                "the certificate has format version {version}, and this program reads version {VERSION}"
            )));
        }
        // serde would also take a list for a struct, in which a reader finds no keys.
        #[derive(Deserialize)]
        struct Keyed {
            #[serde(rename = "rules")]
            _rules: BTreeMap<String, IgnoredAny>,
            #[serde(rename = "summary")]
            _summary: BTreeMap<String, IgnoredAny>,
        }
        serde_json::from_str::<Keyed>(line).map_err(damaged)?;
        let mut claim: Self = serde_json::from_str(line).map_err(damaged)?;
        claim.rules.complete()?;
        let Summary { rival, opening, fixed_first, .. } = &claim.summary;
        if rival.as_ref().is_some_and(Vec::is_empty) || opening.as_ref().is_some_and(Vec::is_empty)
        {
            return Err(Error::Unreadable("line 1 has an empty `rival` or `opening`".into()));
        }
        let begins = opening.as_ref().is_none_or(|own| own.first() == fixed_first.as_ref());
        require!(begins, "`opening` must begin with `fixed_first`");
        Ok(claim)
    }

    /// Whether one of the clues is a hit.
    pub fn is_hit(&self) -> bool {
        self.clues.iter().any(|clue| clue.reply == "hit")
    }
}

/// A guess that was played before the start, and its reply.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Clue {
    /// As files spell it.
    pub guess: String,
    /// As files spell it.
    pub reply: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Summary {
    pub secrets: u64,
    pub total: Option<u64>,
    pub worst: Option<u64>,
    pub average: Option<f64>,
    pub histogram: Option<Vec<u64>>,
    pub first_guess: Option<String>,
    #[serde(rename = "strategy")]
    _strategy: String,
    pub status: Status,
    pub objective: Objective,
    pub value: Option<u64>,
    pub bound: Option<u64>,
    pub worst_bound: Option<u64>,
    #[serde(default, deserialize_with = "not_null")]
    rival: Option<Vec<u64>>,
    pub ties: Option<Ties>,
    pub max_guesses: Option<u64>,
    fixed_first: Option<String>,
    #[serde(default, deserialize_with = "not_null")]
    opening: Option<Vec<String>>,
}

impl Summary {
    /// The guesses that every game must begin with.
    pub fn opening(&self) -> &[String] {
        self.opening.as_deref().unwrap_or(self.fixed_first.as_slice())
    }

    pub fn rival(&self) -> &[u64] {
        self.rival.as_deref().unwrap_or_default()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Status {
    Optimal,
    Bounded,
    Infeasible,
    Unknown,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Objective {
    Worst,
    Depth,
    Average,
    Last,
    Within,
    Race,
}

/// Who wins a race in which both take as many guesses. The tree is the first player.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Ties {
    First,
    Second,
    Split,
}
