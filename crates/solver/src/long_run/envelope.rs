//! The outside of a stored file: a line with its kind, format version and checksum, a line of
//! JSON, and then any bytes.

use numball_core::Rules;
use serde::de::{DeserializeOwned, IgnoredAny};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::statement::Statement;
use crate::error::{Error, FileError};

/// The newest format. Every file is written in it, as an older numball would lose the record of
/// the engine's revisions. Raise numball's own version with it: `numball-cluster` admits a worker
/// by that.
const VERSION: u32 = 4;

/// A file that has passed its checks.
pub(crate) struct Opened<'a, T> {
    pub contents: T,
    pub tail: &'a [u8],
    /// Names this very file.
    pub checksum: String,
    kind: &'static str,
    json: &'a [u8],
}

impl<T> Opened<'_, T> {
    /// The question that the file holds beside its contents.
    pub fn statement(&self) -> Result<Statement, Error> {
        #[derive(Deserialize)]
        struct Head {
            question: Statement,
        }
        let head = serde_json::from_slice::<Head>(self.json);
        head.map(|head| head.question).map_err(|cause| Error::damaged(self.kind, cause))
    }
}

/// Makes files whose JSON begins with one question. That may hold a large table, so it is written
/// out and hashed just once.
pub(crate) struct Sealer {
    start: Vec<u8>,
    hash: Sha256,
}

impl Sealer {
    pub fn new(question: Option<&Statement>) -> Self {
        let start = match question {
            Some(question) => [b"{\"question\":", &json(question)[..], b","].concat(),
            None => b"{".into(),
        };
        Self { hash: Sha256::new_with_prefix(&start), start }
    }

    /// `contents` are the further keys of the JSON.
    pub fn seal(&self, kind: &str, contents: &impl Serialize, tail: &[u8]) -> Vec<u8> {
        let keys = &json(contents)[1..];
        let hash = self.hash.clone().chain_update(keys).chain_update(b"\n").chain_update(tail);
        let heading = format!("numball {kind} {VERSION} {}\n", checksum(hash));
        [heading.as_bytes(), &self.start, keys, b"\n", tail].concat()
    }
}

fn json(data: &impl Serialize) -> Vec<u8> {
    serde_json::to_vec(data).expect("plain data has a JSON form")
}

fn checksum(hash: Sha256) -> String {
    hash.finalize().iter().map(|byte| format!("{byte:02x}")).collect()
}

/// The checksum in the heading of a file that a [`Sealer`] has made.
pub(crate) fn checksum_of(file: &[u8]) -> String {
    let heading = String::from_utf8_lossy(first_line(file).0);
    heading.rsplit(' ').next().unwrap_or_default().to_owned()
}

pub(crate) fn open<'a, T: DeserializeOwned>(
    kind: &'static str,
    file: &'a [u8],
) -> Result<Opened<'a, T>, Error> {
    let (heading, body) = first_line(file);
    let heading = String::from_utf8_lossy(heading);
    let ["numball", found, version, sum] = heading.split(' ').collect::<Vec<_>>()[..] else {
        let hint = if file.is_empty() { "it is empty" } else { "it does not begin as one" };
        return Err(FileError::Unrecognised(kind, hint).into());
    };
    if let Some(newer) = version.parse().ok().filter(|&own| own > VERSION) {
        return Err(FileError::TooNew(kind, newer, VERSION).into());
    }
    if !(1..=VERSION).any(|known| known.to_string() == version)
        || sum != checksum(Sha256::new_with_prefix(body))
    {
        return Err(Error::damaged(
            kind,
            "its checksum does not match; it was cut short, edited or copied as text",
        ));
    }
    if found != kind {
        return Err(FileError::OtherKind(kind, found.into()).into());
    }
    let (json, tail) = first_line(body);
    let contents = serde_json::from_slice(json).map_err(|cause| Error::damaged(kind, cause))?;
    Ok(Opened { contents, tail, checksum: sum.to_owned(), kind, json })
}

/// The rules that a checkpoint or a plan holds. `None` if the file is neither, or is damaged.
pub fn stored_rules(file: &[u8]) -> Option<Rules> {
    let opened =
        ["checkpoint", "plan"].into_iter().find_map(|kind| open::<IgnoredAny>(kind, file).ok())?;
    Some(opened.statement().ok()?.restate()?.0)
}

fn first_line(bytes: &[u8]) -> (&[u8], &[u8]) {
    let mut lines = bytes.splitn(2, |&byte| byte == b'\n');
    (lines.next().unwrap_or_default(), lines.next().unwrap_or_default())
}
