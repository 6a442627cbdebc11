//! A result as a file. The file's extension picks the format.

use std::io::{self, ErrorKind, Write};
use std::path::Path;

use numball_formats::saved::one_line;

use crate::whole;

/// A kind of file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// JSON that numball can read again.
    Json,
    /// A table for a spreadsheet.
    Csv,
    /// An outline for a person to read.
    Text,
    /// A table in Markdown.
    Markdown,
    /// A page, as one file that works offline.
    Html,
    /// A chart.
    Svg,
    /// The top of a tree, for Graphviz.
    Dot,
}

impl Format {
    /// The extension of such a file, without its dot.
    pub fn extension(self) -> &'static str {
        match self {
            Self::Json => "json",
            Self::Csv => "csv",
            Self::Text => "txt",
            Self::Markdown => "md",
            Self::Html => "html",
            Self::Svg => "svg",
            Self::Dot => "dot",
        }
    }

    /// The one of `formats` that the extension of `path` names, in either letter case.
    ///
    /// # Errors
    /// When it names none of them. The message lists their extensions.
    pub fn of_path(path: &Path, formats: &[Self]) -> io::Result<Self> {
        let extension = path.extension().unwrap_or_default();
        let named = formats.iter().find(|own| extension.eq_ignore_ascii_case(own.extension()));
        named.copied().ok_or_else(|| {
            let all = Vec::from_iter(formats.iter().map(|own| own.extension())).join(", .");
            let cause = format!("the extension picks the format, and must be one of .{all}");
            io::Error::new(ErrorKind::InvalidInput, cause)
        })
    }

    /// The error of a result that does not have this format.
    pub(crate) fn unsupported(self) -> io::Error {
        let cause = format!("this result cannot be saved as .{}", self.extension());
        io::Error::new(ErrorKind::Unsupported, cause)
    }
}

/// A result that can be written to a file.
pub trait Save {
    /// The formats that it has.
    const FORMATS: &'static [Format];

    /// Writes the contents of a file.
    ///
    /// # Errors
    /// When `format` is not one of [`FORMATS`](Self::FORMATS), or `out` fails.
    fn write(&self, format: Format, out: &mut dyn Write) -> io::Result<()>;

    /// Writes the file `path`, in the format that its extension names. If that fails, an earlier
    /// file of that name is left as it was.
    ///
    /// # Errors
    /// When the extension names none of the formats, or the file cannot be written.
    fn save(&self, path: &Path) -> io::Result<()> {
        let format = Format::of_path(path, Self::FORMATS)?;
        let target = whole::target(path, &[])?;
        whole::probe(&target)?;
        whole::replace(&target, |out| self.write(format, out))
    }
}

/// Replaces the characters that XML forbids even when they are escaped.
pub(crate) fn printable(line: &str) -> String {
    one_line(line).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::table::Table;

    #[test]
    fn the_extension_picks_the_format() {
        let (folder, table) = (tempfile::tempdir().unwrap(), Table::new(["a", "b"]));
        table.save(&folder.path().join("t.CSV")).unwrap();
        assert_eq!(std::fs::read_to_string(folder.path().join("t.CSV")).unwrap(), "a,b\n");
        let refusal = table.save(&folder.path().join("t.dot")).unwrap_err();
        assert!(refusal.to_string().ends_with("one of .md, .csv"), "{refusal}");
        assert_eq!(std::fs::read_dir(&folder).unwrap().count(), 1);
    }
}
