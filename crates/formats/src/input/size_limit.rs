//! The limit on the size of an input. A file is refused by its size, before any of it is read.

use std::fs::File;
use std::io::{self, BufRead, BufReader, ErrorKind, Read};
use std::path::Path;

use super::InputError;

/// The longest input, which keeps an endless stream from taking all the memory.
const MAX_BYTES: u64 = 1 << 30;

/// How a checkpoint, a plan, a job and a result begin.
const START: &[u8] = b"numball ";

fn admit(bytes: u64) -> io::Result<()> {
    if bytes > MAX_BYTES {
        let cause = "it is longer than 1 GiB, which is the limit";
        return Err(io::Error::new(ErrorKind::FileTooLarge, cause));
    }
    Ok(())
}

/// Refuses a file that is over the limit. A pipe or a device has no size, and passes.
pub fn admit_file(file: &File) -> io::Result<()> {
    admit(file.metadata().ok().filter(|own| own.is_file()).map_or(0, |own| own.len()))
}

/// The contents of a file that is within the limit.
pub fn read_file(path: &Path) -> io::Result<Vec<u8>> {
    let file = File::open(path)?;
    admit_file(&file)?;
    read_stream(file)
}

/// The rest of a stream, if that is within the limit.
pub fn read_stream(stream: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    stream.take(MAX_BYTES + 1).read_to_end(&mut bytes)?;
    admit(bytes.len() as u64).map(|()| bytes)
}

/// The contents of a checkpoint, a plan, a job or a result. One that holds a large table may pass
/// the limit, so that applies only if the file does not begin as they do.
pub fn read_stored(path: &Path) -> io::Result<Vec<u8>> {
    let file = File::open(path)?;
    read_own(&file, || admit_file(&file))
}

/// As [`read_stored`], from a stream.
pub fn read_stored_stream(stream: impl Read) -> io::Result<Vec<u8>> {
    read_own(stream, || Ok(()))
}

/// The lines of such a file, read only as they are needed. `None` for any other file.
pub fn stored_lines(path: &Path) -> Option<impl Iterator<Item = io::Result<String>>> {
    let mut file = BufReader::new(File::open(path).ok()?);
    file.fill_buf().ok()?.starts_with(START).then(|| file.lines())
}

fn read_own(
    mut stream: impl Read,
    admit_other: impl FnOnce() -> io::Result<()>,
) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    stream.by_ref().take(START.len() as u64).read_to_end(&mut bytes)?;
    if bytes != START {
        admit_other()?;
        return read_stream(bytes.as_slice().chain(stream));
    }
    stream.read_to_end(&mut bytes).map(|_| bytes)
}

/// An error of these functions, as one of input.
pub fn unreadable(error: io::Error) -> InputError {
    match error.kind() {
        ErrorKind::FileTooLarge => InputError::new(error.to_string()),
        _ => InputError::new(format!("cannot read it: {error}")),
    }
}
