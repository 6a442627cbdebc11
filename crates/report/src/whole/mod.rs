//! Files that are written whole or not at all: as a draft, which is synced and then renamed.

mod draft;

use std::fs::{self, File};
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{self, Path, PathBuf};

pub use self::draft::clear_old_drafts;

fn require(holds: bool, otherwise: &str) -> io::Result<()> {
    if holds { Ok(()) } else { Err(io::Error::new(ErrorKind::InvalidInput, otherwise)) }
}

/// The file to replace for `path`, with symbolic links followed. It may be none of the `inputs`.
pub fn target(path: &Path, inputs: &[PathBuf]) -> io::Result<PathBuf> {
    require(!path.to_string_lossy().ends_with(path::is_separator), "it names a folder")?;
    let target = match fs::canonicalize(path) {
        Ok(existing) => may_replace(existing, inputs)?,
        Err(error) if error.kind() == ErrorKind::NotFound => end_of_links(path::absolute(path)?),
        Err(error) => return Err(error),
    };
    require(folder(&target).is_dir(), "its folder does not exist")?;
    Ok(target)
}

/// Where a new file belongs. The links cannot loop: that gives another error than "not found".
fn end_of_links(mut path: PathBuf) -> PathBuf {
    while let Ok(next) = fs::read_link(&path) {
        path = folder(&path).join(next);
    }
    path
}

/// Whether two targets are one file, which need not exist yet.
pub fn is_same(one: &Path, other: &Path) -> bool {
    let home = |target| fs::canonicalize(folder(target)).ok();
    one.file_name() == other.file_name() && home(one) == home(other)
}

fn may_replace(existing: PathBuf, inputs: &[PathBuf]) -> io::Result<PathBuf> {
    let metadata = fs::metadata(&existing)?;
    require(metadata.is_file(), "it is a folder or a device, not a file")?;
    require(!metadata.permissions().readonly(), "the file is read-only")?;
    let is_input = inputs.iter().flat_map(fs::canonicalize).any(|input| input == existing);
    require(!is_input, "that would overwrite an input of this command; choose another name")?;
    Ok(existing)
}

fn folder(target: &Path) -> &Path {
    target.parent().unwrap_or(target)
}

/// Tries whether a file can be made beside `target`, and clears the drafts that killed runs have
/// left there.
pub fn probe(target: &Path) -> io::Result<()> {
    draft::clear_abandoned(folder(target));
    draft::new(folder(target)).map(drop)
}

/// [`replace`], for bytes that are at hand.
pub fn write(target: &Path, bytes: &[u8]) -> io::Result<()> {
    replace(target, |out| out.write_all(bytes))
}

/// Gives `target` new contents. If that fails, or the process dies, it keeps the old ones.
pub fn replace(
    target: &Path,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let draft = draft::new(folder(target))?;
    if let Ok(old) = fs::metadata(target) {
        draft.as_file().set_permissions(old.permissions())?;
    }
    let mut out = BufWriter::new(draft.as_file());
    write(&mut out)?;
    out.into_inner()?.sync_all()?;
    draft.persist(target)?;
    sync_folder(folder(target))
}

/// Makes a new name outlast a power cut. Windows cannot open a folder for that, nor can a user who
/// may only write to it, and some file systems cannot sync one.
fn sync_folder(folder: &Path) -> io::Result<()> {
    use ErrorKind::{InvalidInput, PermissionDenied, Unsupported};
    let folder = if folder.as_os_str().is_empty() { Path::new(".") } else { folder };
    match File::open(folder).and_then(|folder| folder.sync_all()) {
        Err(error) if matches!(error.kind(), InvalidInput | PermissionDenied | Unsupported) => {
            Ok(())
        }
        outcome => outcome,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_write_that_fails_leaves_the_old_file_and_no_other() {
        let folder = tempfile::tempdir().unwrap();
        let target = folder.path().join("tree.json");
        fs::write(&target, "old").unwrap();
        let half = |out: &mut dyn Write| write!(out, "new").and(Err(ErrorKind::StorageFull.into()));
        assert!(replace(&target, half).is_err());
        assert_eq!(fs::read_to_string(&target).unwrap(), "old");
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    }
}
