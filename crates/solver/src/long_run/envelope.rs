//! The outside of a stored file: a line with its kind, format version and checksum, a line of
//! JSON, and then any bytes.

use serde::Serialize;
use serde::de::DeserializeOwned;
use sha2::{Digest, Sha256};

use crate::error::Error;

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
}

fn checksum(body: &[u8]) -> String {
    Sha256::digest(body).iter().map(|byte| format!("{byte:02x}")).collect()
}

pub(crate) fn seal(kind: &str, contents: &impl Serialize, tail: &[u8]) -> Vec<u8> {
    let heading = |body: &[u8]| format!("numball {kind} {VERSION} {}\n", checksum(body));
    // A heading of the right length holds the place, so that a large body is never copied.
    let mut file = heading(&[]).into_bytes();
    let start = file.len();
    serde_json::to_writer(&mut file, contents).expect("plain data has a JSON form");
    file.push(b'\n');
    file.extend(tail);
    let heading = heading(&file[start..]);
    file[..start].copy_from_slice(heading.as_bytes());
    file
}

/// The checksum in the heading of a file that [`seal`] has made.
pub(crate) fn checksum_of(file: &[u8]) -> String {
    let heading = String::from_utf8_lossy(first_line(file).0);
    heading.rsplit(' ').next().unwrap_or_default().to_owned()
}

pub(crate) fn open<'a, T: DeserializeOwned>(
    kind: &str,
    file: &'a [u8],
) -> Result<Opened<'a, T>, Error> {
    let (heading, body) = first_line(file);
    let heading = String::from_utf8_lossy(heading);
    let ["numball", found, version, sum] = heading.split(' ').collect::<Vec<_>>()[..] else {
        let hint = if file.is_empty() { "it is empty" } else { "it does not begin as one" };
        return Err(Error::unrecognised(kind, hint));
    };
    if version.parse().is_ok_and(|version: u32| version > VERSION) {
        return Err(Error::too_new(kind, version, VERSION));
    }
    if !(1..=VERSION).any(|known| known.to_string() == version) || sum != checksum(body) {
        return Err(Error::damaged(
            kind,
            "its checksum does not match; it was cut short, edited or copied as text",
        ));
    }
    if found != kind {
        return Err(Error::other_kind(kind, found));
    }
    let (json, tail) = first_line(body);
    let contents = serde_json::from_slice(json).map_err(|cause| Error::damaged(kind, cause))?;
    Ok(Opened { contents, tail, checksum: sum.to_owned() })
}

fn first_line(bytes: &[u8]) -> (&[u8], &[u8]) {
    let mut lines = bytes.splitn(2, |&byte| byte == b'\n');
    (lines.next().unwrap_or_default(), lines.next().unwrap_or_default())
}
