//! The files of `--out`: checked before the work, and written whole or not at all after it.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use numball_core::Rules;
use numball_formats::input::read_text;
use numball_formats::saved::Saved;
use numball_report::{Format, Report, Save, TreeReport};

use super::better;
use super::record::Record;
use crate::error::{Error, Place, Result};
use crate::host::Host;
use crate::response::{Rendered, Response};
use crate::session::Session;

/// The flags that save a result which is a table.
#[derive(clap::Args)]
#[command(about = None, long_about = None)]
pub struct TableOptions {
    /// Save the table as .md, .csv or .tex, a page as .html, or any charts as .svg (as .bare.svg,
    /// without their prose); may repeat
    #[arg(long, value_name = "FILE")]
    out: Vec<PathBuf>,
    /// Write .csv files for Excel, so that it keeps leading zeros and any language
    #[arg(long, requires = "out")]
    excel: bool,
}

impl TableOptions {
    pub fn claim(&self, formats: &[Format], session: &Session) -> Result<Outputs> {
        Outputs::claim(&self.out, formats, self.excel, session)
    }
}

#[derive(Default)]
pub struct Outputs(Vec<(PathBuf, Format)>);

impl Outputs {
    /// Makes sure that each path has one of the `formats`, can be written, and is no input.
    /// Source code and LaTeX are what people write by hand, so there it must be no work of theirs.
    pub fn claim(
        paths: &[PathBuf],
        formats: &[Format],
        for_excel: bool,
        session: &Session,
    ) -> Result<Self> {
        let mut files = Vec::new();
        for path in paths {
            let format =
                Format::of_path(path, formats).within(words!("--out {}", path.display()))?;
            session.claim("--out", path)?;
            let is_for_excel = for_excel && format == Format::Csv;
            files.push((path.clone(), if is_for_excel { Format::Excel } else { format }));
        }
        let is_used = files.iter().any(|own| own.1 == Format::Excel);
        require!(is_used || !for_excel, "--excel is for CSV, and no .csv file is named");
        let outputs = Self(files);
        for (path, format) in outputs.filled(session) {
            use Format::{Cpp, JavaScript, Latex, Python};
            let is_as_saved = |text: String| matches!(Record::find(&text), Some(Ok((_, true))));
            require!(
                !matches!(format, Latex | Python | JavaScript | Cpp)
                    || read_text(&better::Unhurried(session), path, None).is_ok_and(is_as_saved),
                "--out {}: that would overwrite text that numball did not write; choose another \
                 name, or remove the file",
                path.display()
            );
        }
        Ok(outputs)
    }

    /// Makes sure that each format can hold a tree for this game, with so many lies.
    pub fn check_game(&self, rules: &Rules, lies: usize) -> Result<()> {
        use Format::{Cpp, Csv, Excel, JavaScript, Python};
        for (path, format) in &self.0 {
            if let (Csv | Excel | Python | JavaScript | Cpp, Some(setting)) =
                (format, Saved::beyond_paths(rules))
            {
                let cause = format!(
                    "--out {{}}: this format cannot hold a tree for a game with --{setting}; save it as .json"
                );
                return Err(words!(cause, path.display()).into());
            }
            require!(
                lies == 0 || !matches!(format, Csv | Excel),
                "--out {}: CSV holds one game for each secret, and a tree with lies has many; save \
                 it as .json",
                path.display()
            );
        }
        Ok(())
    }

    /// The files that have something in them already.
    pub fn filled<'a>(&'a self, session: &'a Session) -> impl Iterator<Item = (&'a Path, Format)> {
        let filled = self.0.iter().filter(|own| session.files().size(&own.0) > Some(0));
        filled.map(|(path, format)| (path.as_path(), *format))
    }

    /// Tells the user that no file is written, and why.
    pub fn forgo(&self, reason: &str, session: &Session) {
        for (path, _) in &self.0 {
            session.note(words!("did not write {}: {}", path.display(), reason));
        }
    }

    /// For the result of work that was stopped: leaves out the files whose contents are better, as
    /// `is_better` tells from their text. A page or an outline cannot be read back, so it shares the
    /// fate of those that can. If there are none, it stays, and the result goes beside it.
    pub fn sparing(&self, is_better: &dyn Fn(&str) -> bool, session: &Session) -> Self {
        let is_data = |format| matches!(format, Format::Json | Format::Csv | Format::Excel);
        let (data, views): (Vec<_>, Vec<_>) = self.filled(session).partition(|own| is_data(own.1));
        let holds_better = |path: &&Path| {
            read_text(&better::Unhurried(session), path, None).is_ok_and(|text| is_better(&text))
        };
        let better = Vec::from_iter(data.iter().map(|own| own.0).filter(holds_better));
        let mut files = Vec::new();
        for (path, format) in self.0.iter().cloned() {
            let is_view = views.iter().any(|own| own.0 == path);
            if better.contains(&&*path) || (is_view && !better.is_empty()) {
                better::tell_kept(&path, session);
            } else if is_view && data.is_empty() {
                let cause =
                    "kept {} as it is, since it may show a better result than this stopped run's";
                session.warn(words!(cause, path.display()));
                files
                    .push((path.with_extension(format!("stopped.{}", format.extension())), format));
            } else {
                files.push((path, format));
            }
        }
        Self(files)
    }

    /// Writes every file that it can, and returns what failed.
    pub fn write(
        &self,
        write: &dyn Fn(Format, &mut dyn Write) -> io::Result<()>,
        session: &Session,
    ) -> Vec<Error> {
        let save = |(path, format): &(PathBuf, Format)| {
            let saved = session.files().save(path, &|out| write(*format, out));
            saved.within(words!("cannot write {}", path.display()))?;
            session.note(words!("wrote {}", path.display()));
            Ok(())
        };
        self.0.iter().filter_map(|own| save(own).err()).collect()
    }

    /// Saves a result, and makes its response. A search may have taken hours, so a file that fails
    /// does not cost the result.
    pub fn deliver<R: Report + Save>(&self, report: &R, session: &Session) -> Result<Response> {
        let mut response = Response::of(report);
        response.failures = self.write(&|format, out| report.write(format, out), session);
        let excel = R::FORMATS.contains(&Format::Csv).then_some(&Format::Excel);
        let bare = R::FORMATS.contains(&Format::Svg).then_some(&Format::BareSvg);
        let formats = R::FORMATS.iter().chain(excel).chain(bare);
        for &format in formats.filter(|_| session.attached.wants_rendered) {
            report.write(format, response.rendered.entry(key(format).into()).or_default())?;
        }
        Ok(response)
    }

    /// As [`deliver`](Self::deliver), for an equilibrium or a duel.
    pub fn deliver_mixes<R: Report + Save>(
        &self,
        report: &R,
        session: &Session,
    ) -> Result<Response> {
        let mut file = Vec::new();
        if self.filled(session).next().is_some() {
            report.write(Format::Json, &mut file)?;
        }
        self.sparing_mixes(&file, session).deliver(report, session)
    }

    fn sparing_mixes(&self, new: &[u8], session: &Session) -> Self {
        let new = String::from_utf8_lossy(new);
        match better::are_unfinished_mixes(&new) {
            true => self.sparing(&|old| better::mixes(old, &new), session),
            false => Self(self.0.clone()),
        }
    }
}

fn key(format: Format) -> &'static str {
    if format == Format::Excel { "excel" } else { format.extension() }
}

/// Saves a result that a response has [`rendered`](Response::rendered), as `--out` would have.
///
/// # Errors
/// When the result has no such format, or the file is one of the `inputs` or cannot be written.
pub fn save_rendered(
    rendered: &Rendered,
    path: &Path,
    for_excel: bool,
    inputs: &[PathBuf],
    host: &dyn Host,
) -> Result<()> {
    Session::run(host, |session| {
        inputs.iter().for_each(|input| session.protect(input));
        let has = |format: &Format| rendered.contains_key(key(*format));
        let formats = Vec::from_iter(Format::ALL.iter().copied().filter(has));
        let mut outputs = Outputs::claim(&[path.to_owned()], &formats, for_excel, session)?;
        if let Some(mixes) = rendered.get(key(Format::Json)) {
            outputs = outputs.sparing_mixes(mixes, session);
        }
        let write = |format, out: &mut dyn Write| {
            out.write_all(rendered.get(key(format)).ok_or(io::ErrorKind::Unsupported)?)
        };
        outputs.write(&write, session).pop().map_or(Ok(()), Err)
    })
}

/// The formats that can hold this tree.
pub fn tree_formats(saved: &Saved) -> impl Iterator<Item = Format> {
    let alone = |format| Outputs(vec![(PathBuf::new(), format)]);
    let formats = TreeReport::FORMATS.iter().copied();
    formats.filter(move |&format| alone(format).check_game(&saved.rules, saved.lies).is_ok())
}
