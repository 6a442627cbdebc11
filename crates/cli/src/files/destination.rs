//! Output files: checked before the work, and written whole or not at all after it.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use numball_report::{Format, Save, whole};

use crate::terminal;

/// The files that `--out` names.
pub struct Destinations(Vec<Destination>);

struct Destination {
    /// As the user wrote it.
    path: PathBuf,
    /// With symbolic links followed, so that a link stays a link.
    target: PathBuf,
    format: Format,
    is_for_excel: bool,
}

impl Destinations {
    /// Makes sure that each path has a format of `R`, can be written, and is none of the `inputs`.
    pub fn check<R: Save>(paths: &[PathBuf], inputs: &[PathBuf]) -> Result<Self> {
        let check = |path: &PathBuf| {
            Destination::check(path, R::FORMATS, inputs)
                .with_context(|| format!("--out {}", path.display()))
        };
        paths.iter().map(check).collect::<Result<_>>().map(Self)
    }

    /// Has the CSV files written for Excel, if that is `asked`.
    pub fn for_excel(mut self, asked: bool) -> Result<Self> {
        for own in &mut self.0 {
            own.is_for_excel = asked && own.format == Format::Csv;
        }
        let is_used = self.0.iter().any(|own| own.is_for_excel);
        ensure!(is_used || !asked, "--excel is for CSV, and no --out names a .csv file");
        Ok(self)
    }

    /// Makes sure that each format can hold a tree for a game with so many lies.
    pub fn check_lies(&self, lies: usize) -> Result<()> {
        for Destination { path, format, .. } in &self.0 {
            ensure!(
                lies == 0 || *format != Format::Csv,
                "--out {}: CSV holds one game for each secret, and a tree with lies has many; save \
                 it as .json",
                path.display()
            );
        }
        Ok(())
    }

    /// Whether one of the files is `target`.
    pub fn include(&self, target: &Path) -> bool {
        self.0.iter().any(|own| whole::is_same(&own.target, target))
    }

    /// Tells the user that no file is written, and why.
    pub fn forgo(&self, reason: &str) {
        for Destination { path, .. } in &self.0 {
            terminal::note(format_args!("did not write {}: {reason}", path.display()));
        }
    }

    /// Writes every file that it can: if one fails, the others are still written.
    pub fn write(&self, result: &impl Save) -> Result<()> {
        let mut failures = Vec::new();
        for Destination { path, target, format, .. } in &self.0 {
            let write = |out: &mut dyn Write| result.write(*format, out);
            match whole::replace(target, write) {
                Ok(()) => terminal::note(format_args!("wrote {}", path.display())),
                Err(cause) => failures.push(format!("cannot write {}: {cause}", path.display())),
            }
        }
        ensure!(failures.is_empty(), failures.join("; "));
        Ok(())
    }
}

impl Destination {
    fn check(path: &Path, formats: &[Format], inputs: &[PathBuf]) -> Result<Self> {
        let format = Format::of_path(path, formats)?;
        let target = whole::target(path, inputs)?;
        whole::probe(&target).context("cannot write in its folder")?;
        Ok(Self { path: path.to_owned(), target, format, is_for_excel: false })
    }
}
