//! A result as the contents of a file, whose extension picks the format.

use std::io::{self, ErrorKind, Write};
use std::path::Path;

/// A kind of file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// JSON that numball can read again.
    Json,
    /// A tree as Python source.
    Python,
    /// A tree as JavaScript source.
    JavaScript,
    /// A tree as C++ source.
    Cpp,
    /// A table for a spreadsheet.
    Csv,
    /// The same for Excel, which then keeps leading zeros and any language. No extension picks it,
    /// and every result that has [`Csv`](Self::Csv) has this too.
    Excel,
    /// Plain text.
    Text,
    /// The words and the tables of a page.
    Markdown,
    /// A page, as one file that works offline.
    Html,
    /// A chart.
    Svg,
    /// The top of a tree, for Graphviz.
    Dot,
    /// A table for a paper.
    Latex,
    /// A chart with no title, caption or key. Every result that has [`Svg`](Self::Svg) has this too.
    BareSvg,
}

impl Format {
    /// Every format.
    pub const ALL: &'static [Self] = {
        use Format::*;
        &[Json, Csv, Excel, Text, Markdown, Html, Svg, Dot, Latex, Python, JavaScript, Cpp]
    };

    /// The extension of such a file, without its dot.
    pub fn extension(self) -> &'static str {
        match self {
            Self::Json => "json",
            Self::Python => "py",
            Self::JavaScript => "js",
            Self::Cpp => "cpp",
            Self::Csv | Self::Excel => "csv",
            Self::Text => "txt",
            Self::Markdown => "md",
            Self::Html => "html",
            Self::Svg => "svg",
            Self::Dot => "dot",
            Self::Latex => "tex",
            Self::BareSvg => "bare.svg",
        }
    }

    /// The one of `formats` that the extension of `path` names, in either letter case.
    ///
    /// # Errors
    /// When it names none of them. The message lists their extensions.
    pub fn of_path(path: &Path, formats: &[Self]) -> io::Result<Self> {
        let extension = path.extension().unwrap_or_default();
        let named = formats.iter().find(|own| extension.eq_ignore_ascii_case(own.extension()));
        let inner = path.file_stem().and_then(|stem| Path::new(stem).extension());
        let is_bare = inner.is_some_and(|own| own.eq_ignore_ascii_case("bare"));
        let exact = |&own| if own == Self::Svg && is_bare { Self::BareSvg } else { own };
        named.map(exact).ok_or_else(|| {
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
    /// When the result cannot be put in this format, or `out` fails.
    fn write(&self, format: Format, out: &mut dyn Write) -> io::Result<()>;
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_extension_picks_the_format() {
        let format = |path| Format::of_path(Path::new(path), &[Format::Markdown, Format::Csv]);
        assert_eq!(format("t.CSV").unwrap(), Format::Csv);
        let refusal = format("t.dot").unwrap_err();
        assert!(refusal.to_string().ends_with("one of .md, .csv"), "{refusal}");
    }
}
