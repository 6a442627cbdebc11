//! Output files: checked before the work, and written whole or not at all after it.

use std::fs;
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{self, Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use tempfile::NamedTempFile;

use crate::output;

/// The formats in which one kind of result can be saved.
pub trait Format: Copy + 'static {
    const BY_EXTENSION: &[(&str, Self)];
}

/// The files to write, each with its format.
pub struct Destinations<F>(Vec<Destination<F>>);

struct Destination<F> {
    /// As the user wrote it.
    path: PathBuf,
    /// With symbolic links followed, so that a link stays a link.
    target: PathBuf,
    format: F,
}

impl<F: Format> Destinations<F> {
    /// Makes sure that each path can be written, and is none of the command's `inputs`.
    pub fn check(paths: &[PathBuf], inputs: &[PathBuf]) -> Result<Self> {
        let check = |path: &PathBuf| {
            Destination::check(path, inputs).with_context(|| format!("--out {}", path.display()))
        };
        paths.iter().map(check).collect::<Result<_>>().map(Self)
    }

    /// Writes every file that it can: one that fails does not cost the others.
    pub fn write(&self, write: impl Fn(F, &mut dyn Write) -> io::Result<()>) -> Result<()> {
        let mut failures = Vec::new();
        for Destination { path, target, format } in &self.0 {
            match replace(target, |out| write(*format, out)) {
                Ok(()) => output::note(format_args!("wrote {}", path.display())),
                Err(cause) => failures.push(format!("cannot write {}: {cause}", path.display())),
            }
        }
        ensure!(failures.is_empty(), failures.join("; "));
        Ok(())
    }
}

impl<F: Format> Destination<F> {
    fn check(path: &Path, inputs: &[PathBuf]) -> Result<Self> {
        let extension = path.extension().unwrap_or_default();
        let known = F::BY_EXTENSION.iter().find(|(own, _)| extension.eq_ignore_ascii_case(own));
        let Some(&(_, format)) = known else {
            let all: Vec<&str> = F::BY_EXTENSION.iter().map(|(own, _)| *own).collect();
            bail!("the extension picks the format, and must be one of .{}", all.join(", ."));
        };
        ensure!(!path.to_string_lossy().ends_with(path::is_separator), "it names a folder");
        let target = match fs::canonicalize(path) {
            Ok(existing) => may_replace(existing, inputs)?,
            Err(error) if error.kind() == ErrorKind::NotFound => path::absolute(path)?,
            Err(error) => return Err(error.into()),
        };
        ensure!(folder(&target).is_dir(), "its folder does not exist");
        draft(&target).context("cannot write in its folder")?;
        Ok(Self { path: path.to_owned(), target, format })
    }
}

fn may_replace(existing: PathBuf, inputs: &[PathBuf]) -> Result<PathBuf> {
    let metadata = fs::metadata(&existing)?;
    ensure!(metadata.is_file(), "it is a folder or a device, not a file");
    ensure!(!metadata.permissions().readonly(), "the file is read-only");
    let is_input = inputs.iter().flat_map(fs::canonicalize).any(|input| input == existing);
    ensure!(!is_input, "that would overwrite an input of this command; choose another name");
    Ok(existing)
}

fn folder(target: &Path) -> &Path {
    target.parent().unwrap_or(target)
}

/// A temporary file beside `target`, as readable as any new file.
fn draft(target: &Path) -> io::Result<NamedTempFile> {
    let create = |path: &Path| fs::File::create_new(path);
    tempfile::Builder::new().prefix(".numball").make_in(folder(target), create)
}

fn replace(target: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let draft = draft(target)?;
    if let Ok(old) = fs::metadata(target) {
        draft.as_file().set_permissions(old.permissions())?;
    }
    let mut out = BufWriter::new(draft.as_file());
    write(&mut out)?;
    out.into_inner()?.sync_all()?;
    draft.persist(target)?;
    Ok(())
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
