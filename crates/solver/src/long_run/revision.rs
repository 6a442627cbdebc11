//! Which revisions of the engine proved the bounds in a file.
//!
//! A stored tree is replayed, but a stored bound is taken on trust. So if a release turns out to
//! prove wrong bounds, a later one must be able to tell which bounds to set aside.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::error::Error;
use crate::monitor::Monitor;

/// The revision of all releases whose files record none.
const UNRECORDED: u32 = 1;

/// Raise this in each release that changes how a bound is proved.
const CURRENT: u32 = 3;

/// The revisions that are known to prove wrong bounds. Whoever mends one raises [`CURRENT`].
const FAULTY: &[u32] = &[];

/// Names further faulty revisions, with commas between them.
const VARIABLE: &str = "NUMBALL_FAULTY_REVISIONS";

/// The revisions in [`VARIABLE`]. The current one may not be among them, or no proof could end.
fn named() -> Result<Vec<u32>, Error> {
    let text = std::env::var_os(VARIABLE).unwrap_or_default();
    let read = |word: &str| {
        let unknown = || Error::UnknownRevision { word: word.into(), current: CURRENT };
        word.parse().ok().filter(|&own| own < CURRENT).ok_or_else(unknown)
    };
    text.to_string_lossy()
        .split(',')
        .map(str::trim)
        .filter(|word| !word.is_empty())
        .map(read)
        .collect()
}

/// The revisions on which some bounds rest. A bound builds on earlier ones, so there may be several.
#[derive(Clone, Serialize, Deserialize)]
#[serde(transparent)]
pub(super) struct Revisions(BTreeSet<u32>);

impl Revisions {
    pub fn current() -> Self {
        Self([CURRENT].into())
    }

    pub fn unrecorded() -> Self {
        Self([UNRECORDED].into())
    }

    /// One of them that is faulty.
    pub fn faulty(&self) -> Option<u32> {
        let named = named().unwrap_or_default();
        self.0.iter().copied().find(|own| FAULTY.contains(own) || named.contains(own))
    }

    /// Says whether bounds that rest on `other` can be built on, and if so, records that they are.
    pub fn admit(&mut self, other: &Self) -> bool {
        let is_sound = other.faulty().is_none();
        if is_sound {
            self.0.extend(&other.0);
        }
        is_sound
    }

    /// Tells the monitor if the bounds in `files` are set aside. It fails if it is unclear which are.
    pub fn warn(&self, files: &str, monitor: &dyn Monitor) -> Result<(), Error> {
        named()?;
        if let Some(revision) = self.faulty() {
            monitor.warning(&format!(
                "the bounds in {files} rest on revision {revision} of the engine, which is faulty; \
                 they will be proved again, and the best tree is kept"
            ));
        }
        Ok(())
    }
}
