//! Puts a record into a file, and finds it there again.
//!
//! A JSON file has its rules and its figures already, and gains only the key `made-by`. A page, a
//! chart, Markdown, LaTeX and source code end with a comment that holds the record, and a checksum
//! of all that comes before it.

use std::io::{self, Write};

use numball_report::Format;
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::Record;
use crate::error::Result;

/// What begins a comment in markup, and each line of one in LaTeX, Python, JavaScript and C++.
const MARKUP: &str = "<!-- ";
const SIGNS: [&str; 4] = [MARKUP, "% ", "# ", "// "];

/// The format of the comment. A sample of each is in `tests/data/records`.
const VERSION: u64 = 1;

/// TeX cannot read lines of any length.
const TEX_LINE: usize = 1000;

#[derive(Serialize, Deserialize)]
struct Comment<R> {
    version: u64,
    record: R,
    checksum: String,
}

type Contents<'a> = &'a dyn Fn(&mut dyn Write) -> io::Result<()>;

impl Record {
    /// Writes the contents of a file, and this record if the format has a place for it.
    pub fn stamp(&self, format: Format, out: &mut dyn Write, contents: Contents) -> io::Result<()> {
        let mut in_lines = |sign: &str, width| {
            let comment = self.comment(out, contents)?;
            out.write_all(mark(sign).as_bytes())?;
            let mut lines = comment.as_bytes().chunks(width);
            lines.try_for_each(|line| out.write_all(&[sign.as_bytes(), line, b"\n"].concat()))
        };
        match format {
            Format::Json => {
                let made_by = json!({ "numball": self.numball, "request": self.request });
                let line = format!(" \"made-by\": {made_by},\n");
                contents(&mut Inserting { out, lines_before: 2, line: &line })
            }
            Format::Html | Format::Markdown | Format::Svg | Format::BareSvg => {
                let comment = self.comment(out, contents)?;
                writeln!(out, "{}{comment} -->", mark(MARKUP))
            }
            Format::Latex => in_lines("% ", TEX_LINE),
            Format::Python => in_lines("# ", usize::MAX),
            // One line, since a backslash at the end of one would mean something in C++.
            Format::JavaScript | Format::Cpp => in_lines("// ", usize::MAX),
            _ => contents(out),
        }
    }

    /// Writes the contents, and gives the JSON that is to follow them. It is ASCII with no space, and
    /// with nothing that could end a comment.
    fn comment(&self, out: &mut dyn Write, contents: Contents) -> io::Result<String> {
        let mut summing = Summing { out, sum: Checksum::default() };
        contents(&mut summing)?;
        let comment = Comment { version: VERSION, record: self, checksum: summing.sum.to_string() };
        let mut safe = String::new();
        for unit in serde_json::to_string(&comment)?.encode_utf16() {
            match u8::try_from(unit).ok().filter(u8::is_ascii_graphic).map(char::from) {
                Some('-') if safe.ends_with('-') => safe += "\\u002d",
                Some(plain) if !"<>*?".contains(plain) => safe.push(plain),
                _ => safe += &format!("\\u{unit:04x}"),
            }
        }
        Ok(safe)
    }

    /// The record in a file's comment, if it has one, and whether the rest is as it was saved.
    pub fn find(text: &str) -> Option<Result<(Self, bool)>> {
        let text = text.replace('\r', "");
        let last = |sign| Some((text.rfind(&mark(sign))?, sign));
        let (at, sign) = SIGNS.into_iter().filter_map(last).max()?;
        let rest = &text[at + mark(sign).len()..];
        let (json, after) = if sign == MARKUP {
            rest.split_once(" -->").map(|(json, after)| (json.to_owned(), after.to_owned()))?
        } else {
            let (comments, after): (Vec<_>, Vec<_>) =
                rest.lines().partition(|own| own.starts_with(sign));
            (comments.iter().map(|line| line[sign.len()..].trim()).collect(), after.concat())
        };
        let sum = Checksum::default().with(&text.as_bytes()[..at]).with(after.as_bytes());
        Some(Self::read(&json).map(|own| (own.record, own.checksum == sum.to_string())))
    }

    fn read(json: &str) -> Result<Comment<Self>> {
        let version = serde_json::from_str::<Comment<IgnoredAny>>(json)?.version;
        let cause = "it has format version {}, which needs a later numball";
        require!(version <= VERSION, cause, version);
        Ok(serde_json::from_str(json)?)
    }
}

/// What stands before the record in a comment of this kind.
fn mark(sign: &str) -> String {
    format!("\n{sign}numball-record{}", if sign == MARKUP { ' ' } else { '\n' })
}

/// FNV-1a, less white space, which editors change. It shows a slip, and not a forgery.
#[derive(Clone, Copy)]
pub struct Checksum(u64);

impl Default for Checksum {
    fn default() -> Self {
        Self(0xcbf2_9ce4_8422_2325)
    }
}

impl Checksum {
    pub fn with(self, bytes: &[u8]) -> Self {
        let bytes = bytes.iter().filter(|byte| !byte.is_ascii_whitespace());
        Self(bytes.fold(self.0, |sum, &byte| (sum ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)))
    }
}

impl std::fmt::Display for Checksum {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

struct Summing<'a> {
    out: &'a mut dyn Write,
    sum: Checksum,
}

impl Write for Summing<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.sum = self.sum.with(bytes);
        self.out.write_all(bytes).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

/// Adds a line to a file that may be too large to hold.
struct Inserting<'a> {
    out: &'a mut dyn Write,
    lines_before: usize,
    line: &'a str,
}

impl Write for Inserting<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let end = (self.lines_before > 0).then(|| bytes.iter().position(|&own| own == b'\n'));
        let Some(end) = end.flatten() else { return self.out.write(bytes) };
        self.out.write_all(&bytes[..=end])?;
        self.lines_before -= 1;
        if self.lines_before == 0 {
            self.out.write_all(self.line.as_bytes())?;
        }
        Ok(end + 1)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}
