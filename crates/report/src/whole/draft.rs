//! Drafts, and how to tell one that a killed run has left from one that is being written.
//!
//! A writer holds a lock on its draft, which ends with its process. But a network file system may
//! not show one machine's locks to another. So a draft's name tells its machine, and the draft of
//! another is cleared only once it has also lain unchanged for long.

use std::fs::{self, DirEntry, File, TryLockError};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::io;
use std::path::Path;
use std::sync::LazyLock;
use std::time::Duration;

use tempfile::NamedTempFile;

/// How the name of every draft begins. Eight hex digits, a dash and some random characters follow.
const PREFIX: &str = ".numball-";
const RANDOM_CHARACTERS: usize = 6;

/// No writer pauses for so long.
const OLD: Duration = Duration::from_secs(3600);

/// How the drafts of this machine begin. Linux tells machines of one name apart by their boot.
static OWN_PREFIX: LazyLock<String> = LazyLock::new(|| {
    let machine = (sysinfo::System::host_name(), fs::read("/proc/sys/kernel/random/boot_id").ok());
    let hash = BuildHasherDefault::<DefaultHasher>::new().hash_one(machine);
    format!("{PREFIX}{:08x}-", hash as u32)
});

/// A temporary file in `folder`, as readable as any new file, and locked while it is open.
pub fn new(folder: &Path) -> io::Result<NamedTempFile> {
    let create = |path: &Path| loop {
        let file = File::create_new(path)?;
        // Where there are no locks, nobody else gets one either.
        _ = file.lock();
        // Another run may have cleared it before the lock.
        if path.try_exists()? {
            return Ok(file);
        }
    };
    let mut builder = tempfile::Builder::new();
    builder.prefix(OWN_PREFIX.as_str()).rand_bytes(RANDOM_CHARACTERS).make_in(folder, create)
}

/// Removes the drafts that killed runs have left in any folder. It goes by the whole form of a
/// name, since a file of the user's may begin like a draft.
pub fn clear_abandoned(folder: &Path) {
    clear(folder, |name| {
        name.split_once('-').is_some_and(|(machine, random)| {
            (machine.len(), random.len()) == (8, RANDOM_CHARACTERS)
                && machine.bytes().all(|own| own.is_ascii_hexdigit())
                && random.bytes().all(|own| own.is_ascii_alphanumeric())
        })
    });
}

/// The same in the folder of a proof, where other programs name their drafts as they like.
pub fn clear_old_drafts(folder: &Path) {
    clear(folder, |_| true);
}

/// `is_draft` is given what follows the prefix.
fn clear(folder: &Path, is_draft: fn(&str) -> bool) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        if entry.file_name().to_string_lossy().strip_prefix(PREFIX).is_some_and(is_draft) {
            // A draft that stays does no harm.
            _ = remove_if_abandoned(&entry);
        }
    }
}

fn remove_if_abandoned(entry: &DirEntry) -> io::Result<()> {
    let metadata = entry.metadata()?;
    if !metadata.is_file() {
        return Ok(());
    }
    let is_old = metadata.modified()?.elapsed().is_ok_and(|age| age >= OLD);
    let is_own = entry.file_name().to_string_lossy().starts_with(OWN_PREFIX.as_str());
    let file = File::open(entry.path())?;
    let is_abandoned = match file.try_lock_shared() {
        Ok(()) => is_own || is_old,
        Err(TryLockError::WouldBlock) => false,
        Err(TryLockError::Error(_)) => is_old,
    };
    if is_abandoned { fs::remove_file(entry.path()) } else { Ok(()) }
}

#[cfg(test)]
mod tests {
    use std::time::SystemTime;

    use super::*;

    #[test]
    fn only_the_drafts_of_dead_runs_are_cleared() {
        let folder = tempfile::tempdir().unwrap();
        let long_ago = SystemTime::now() - 2 * OLD;
        let live = new(folder.path()).unwrap();
        live.as_file().set_modified(long_ago).unwrap();
        let killed = new(folder.path()).unwrap().keep().unwrap().1;
        let files = [
            (".numball-0123abcd-Remote", SystemTime::now(), true),
            (".numball-0123abcd-Killed", long_ago, false),
            (".numball-notes", long_ago, true),
        ];
        for (name, time, _) in files {
            File::create(folder.path().join(name)).unwrap().set_modified(time).unwrap();
        }
        clear_abandoned(folder.path());
        assert_eq!((live.path().exists(), killed.exists()), (true, false));
        for (name, _, stays) in files {
            assert_eq!(folder.path().join(name).exists(), stays, "{name}");
        }
    }
}
