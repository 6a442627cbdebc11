//! Writes a file whole or not at all: as a draft, which is synced and then renamed.

use std::fs::{self, File};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::Path;
use std::time::Duration;

use tempfile::NamedTempFile;

/// How the name of a draft begins and ends.
const DRAFT: (&str, &str) = (".numball-", ".draft");

/// No writer pauses for so long, so such a draft was left by a run that was killed.
const OLD: Duration = Duration::from_secs(3600);

/// Tries whether `target` may be replaced.
pub fn check(target: &Path) -> io::Result<()> {
    let refuse = |cause| Err(io::Error::other(cause));
    match fs::metadata(target) {
        Ok(old) if !old.is_file() => return refuse("it is a folder or a device, not a file"),
        Ok(old) if old.permissions().readonly() => return refuse("the file is read-only"),
        Err(error) if error.kind() != ErrorKind::NotFound => return Err(error),
        _ if !folder(target).is_dir() => return refuse("its folder does not exist"),
        _ => clear_drafts(folder(target), Some(&prefix(target))),
    }
    let unwritable = |error: io::Error| {
        io::Error::new(error.kind(), format!("cannot write in its folder: {}", error.kind()))
    };
    draft(target).map(drop).map_err(unwritable)
}

pub fn replace(target: &Path, write: &dyn Fn(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let draft = draft(target)?;
    if let Ok(old) = fs::metadata(target) {
        // Some file systems have no permissions to set.
        _ = draft.as_file().set_permissions(old.permissions());
    }
    let mut out = BufWriter::new(draft.as_file());
    write(&mut out)?;
    out.into_inner()?.sync_all().or_else(pass_if_unsupported)?;
    draft.persist(target)?;
    // This makes the new name outlast a power cut. The file is in place even if it fails.
    _ = File::open(folder(target)).and_then(|folder| folder.sync_all());
    Ok(())
}

/// Some network file systems cannot sync. Any other failure may mean that the data is lost.
fn pass_if_unsupported(error: io::Error) -> io::Result<()> {
    #[cfg(unix)]
    {
        use rustix::io::Errno;
        if let Some(Errno::NOTSUP | Errno::NOTTY) = Errno::from_io_error(&error) {
            return Ok(());
        }
    }
    match error.kind() {
        ErrorKind::Unsupported | ErrorKind::InvalidInput => Ok(()),
        _ => Err(error),
    }
}

fn folder(target: &Path) -> &Path {
    target.parent().unwrap_or(target)
}

/// How the names of the drafts of `target` begin.
fn prefix(target: &Path) -> String {
    let hash = BuildHasherDefault::<DefaultHasher>::new().hash_one(target.file_name());
    format!("{}{:08x}-", DRAFT.0, hash as u32)
}

/// A temporary file beside `target`, as readable as any new file, and locked while it is open.
fn draft(target: &Path) -> io::Result<NamedTempFile> {
    let create = |path: &Path| File::create_new(path).inspect(|file| _ = file.lock());
    tempfile::Builder::new().prefix(&prefix(target)).suffix(DRAFT.1).make_in(folder(target), create)
}

/// Removes the drafts that killed runs have left. Another machine's locks may not show here, so a
/// free lock counts only for the drafts of the file that this run writes, which begin with `own`.
pub fn clear_drafts(folder: &Path, own: Option<&str>) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let (name, path) = (entry.file_name().to_string_lossy().into_owned(), entry.path());
        let age = || entry.metadata().ok()?.modified().ok()?.elapsed().ok();
        let is_free = || File::open(&path).is_ok_and(|file| file.try_lock_shared().is_ok());
        let is_left =
            || age() >= Some(OLD) || (own.is_some_and(|own| name.starts_with(own)) && is_free());
        if name.starts_with(DRAFT.0) && name.ends_with(DRAFT.1) && is_left() {
            // A draft that stays does no harm.
            _ = fs::remove_file(&path);
        }
    }
}

#[cfg(test)]
mod tests {
    use std::time::SystemTime;

    use super::*;

    #[test]
    fn a_write_that_fails_leaves_the_old_file_and_no_other() {
        let folder = tempfile::tempdir().unwrap();
        let target = folder.path().join("tree.json");
        fs::write(&target, "old").unwrap();
        let half = |out: &mut dyn Write| write!(out, "new").and(Err(ErrorKind::StorageFull.into()));
        assert!(replace(&target, &half).is_err());
        assert_eq!(fs::read_to_string(&target).unwrap(), "old");
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    }

    #[test]
    fn only_the_drafts_of_dead_runs_are_cleared() {
        let (folder, now) = (tempfile::tempdir().unwrap(), SystemTime::now());
        let files = [
            (".numball-Recent.draft", now, true),
            (".numball-Killed.draft", now - 2 * OLD, false),
            (".numball-notes", now - 2 * OLD, true),
        ];
        for (name, time, _) in files {
            File::create(folder.path().join(name)).unwrap().set_modified(time).unwrap();
        }
        let target = folder.path().join("tree.json");
        let (live, killed) = (draft(&target).unwrap(), draft(&target).unwrap().keep().unwrap().1);
        check(&target).unwrap();
        assert_eq!((live.path().exists(), killed.exists()), (true, false));
        for (name, _, stays) in files {
            assert_eq!(folder.path().join(name).exists(), stays, "{name}");
        }
    }

    #[cfg(unix)]
    #[test]
    fn a_sync_that_is_not_supported_is_no_failure() {
        use rustix::io::Errno;
        for (code, passes) in [
            (Errno::NOTSUP, true),
            (Errno::OPNOTSUPP, true),
            (Errno::INVAL, true),
            (Errno::NOSYS, true),
            (Errno::IO, false),
            (Errno::NOSPC, false),
        ] {
            assert_eq!(pass_if_unsupported(code.into()).is_ok(), passes, "{code}");
        }
    }
}
