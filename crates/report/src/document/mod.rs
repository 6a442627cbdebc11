//! What a result says, apart from how it is shown. Its text is never escaped: the renderers do that.

mod table;
mod text;

use std::borrow::Cow;
use std::io::{self, Write};

use numball_core::{Status, phrase};

pub use self::table::Table;
pub use self::text::{Emphasis, Paint, Text, plain};
use crate::chart::Chart;
use crate::glossary::{self, Term};
use crate::render::{html, latex, markdown, page, terminal};
use crate::{Format, Save};

/// A result for a person to read, as a row of blocks.
///
/// It has two forms, which share most blocks. A terminal and a notebook show the short one. A page
/// and Markdown show the long one, which has a title and explains itself.
///
/// ```
/// use numball_report::{Document, plain};
///
/// let mut document = Document::new("Who is left?");
/// document.fact("Left", "2 candidates").list(["324", "328"]);
/// document.long_only(|more| _ = more.paragraph("A candidate fits every clue."));
/// assert_eq!(document.text(&plain), "Left:     2 candidates\n  324\n  328");
/// ```
#[derive(Clone, Debug, Default)]
pub struct Document {
    pub(crate) header: Header,
    /// Each block, and the one form that has it, unless both do.
    blocks: Vec<(Block, Option<Form>)>,
}

/// The top of the long form.
#[derive(Clone, Debug, Default)]
pub struct Header {
    pub title: String,
    /// It stands before the first caption. A page of several results has none.
    pub badge: Option<Badge>,
    pub captions: Vec<String>,
    /// The figures that matter most, each with its name.
    pub figures: Vec<(String, &'static str)>,
}

/// Whether the figures of a result are proved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Badge {
    Proved,
    NotProved,
    /// A file claims the figures, and a replay cannot confirm them.
    Unchecked,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    Short,
    Long,
}

#[derive(Clone, Debug)]
pub enum Block {
    Heading(String),
    Paragraph(Text),
    Note(Text),
    List(Vec<Text>),
    /// Values, each with its label.
    Facts(Vec<(String, Text)>),
    Terms(Vec<Term>),
    Table(Table),
    Preformatted(String),
    Chart(Chart),
}

impl Badge {
    pub fn of(status: Status, is_from_file: bool) -> Self {
        match (status, is_from_file) {
            (Status::Optimal, false) => Self::Proved,
            (Status::Optimal, true) => Self::Unchecked,
            _ => Self::NotProved,
        }
    }

    pub fn label(self) -> &'static str {
        match self {
            Self::Proved => phrase!("proved"),
            Self::NotProved => phrase!("not proved"),
            Self::Unchecked => phrase!("proof not checked"),
        }
    }
}

impl Document {
    /// An empty document. Only its long form shows the title.
    pub fn new(title: impl Into<String>) -> Self {
        Self { header: Header { title: title.into(), ..Header::default() }, blocks: Vec::new() }
    }

    /// Begins a section.
    pub fn heading(&mut self, text: impl Into<String>) -> &mut Self {
        self.add(Block::Heading(text.into()))
    }

    /// Adds a paragraph.
    pub fn paragraph(&mut self, text: impl Into<Text>) -> &mut Self {
        self.add(Block::Paragraph(text.into()))
    }

    /// Adds a remark directly below the last block.
    pub fn note(&mut self, text: impl Into<Text>) -> &mut Self {
        self.add(Block::Note(text.into()))
    }

    /// Adds a list directly below the last block, unless it has no item.
    pub fn list(&mut self, items: impl IntoIterator<Item = impl Into<Text>>) -> &mut Self {
        let items = Vec::from_iter(items.into_iter().map(Into::into));
        if items.is_empty() { self } else { self.add(Block::List(items)) }
    }

    /// Adds a value with its label. Facts that follow each other are lined up.
    pub fn fact(&mut self, label: &str, value: impl Into<Text>) -> &mut Self {
        self.add(Block::Facts(vec![(label.into(), value.into())]))
    }

    /// Adds a table.
    pub fn table(&mut self, table: Table) -> &mut Self {
        self.add(Block::Table(table))
    }

    /// Adds lines for a fixed-width font.
    pub fn preformatted(&mut self, lines: impl Into<String>) -> &mut Self {
        self.add(Block::Preformatted(lines.into()))
    }

    /// Adds the blocks of another document.
    pub fn append(&mut self, other: Self) -> &mut Self {
        self.blocks.extend(other.blocks);
        self
    }

    /// Keeps the blocks that `add` adds out of the short form.
    pub fn long_only(&mut self, add: impl FnOnce(&mut Self)) -> &mut Self {
        self.only(Form::Long, add)
    }

    /// Keeps the blocks that `add` adds out of the long form.
    pub fn short_only(&mut self, add: impl FnOnce(&mut Self)) -> &mut Self {
        self.only(Form::Short, add)
    }

    /// The short form as lines for a fixed-width font, with no last line end.
    pub fn text(&self, paint: Paint) -> String {
        terminal::text(self, paint)
    }

    /// The short form as HTML to put into another page, such as a notebook.
    pub fn fragment(&self) -> String {
        html::fragment(self)
    }

    /// The document whose long form has only the title, the captions and the short form's blocks.
    pub(crate) fn shortened(&self) -> Self {
        let blocks = self.blocks(Form::Short).into_iter().map(|own| (own.into_owned(), None));
        Self {
            header: Header { figures: Vec::new(), ..self.header.clone() },
            blocks: blocks.collect(),
        }
    }

    /// Begins a section of the long form, and gives it paragraphs that only this form has.
    pub(crate) fn section(
        &mut self,
        heading: &str,
        paragraphs: impl IntoIterator<Item = String>,
    ) -> &mut Self {
        self.long_only(|long| {
            paragraphs.into_iter().fold(long.heading(heading), Self::paragraph);
        })
    }

    pub(crate) fn notes(&mut self, notes: impl IntoIterator<Item = String>) -> &mut Self {
        notes.into_iter().fold(self, Self::note)
    }

    /// Adds a paragraph with a line for each, unless there is none.
    pub(crate) fn lines(&mut self, lines: impl IntoIterator<Item = String>) -> &mut Self {
        lines.into_iter().map(Text::from).reduce(Text::line).into_iter().fold(self, Self::paragraph)
    }

    /// Explains words in the long form.
    pub(crate) fn terms(&mut self, terms: impl IntoIterator<Item = Term>) -> &mut Self {
        self.long_only(|long| _ = long.add(Block::Terms(glossary::distinct(terms))))
    }

    /// Adds a chart to the long form, as a section of its own.
    pub(crate) fn chart(&mut self, chart: Chart) -> &mut Self {
        self.long_only(|long| _ = long.add(Block::Chart(chart)))
    }

    /// The blocks of one form, with facts that follow each other as one block.
    pub(crate) fn blocks(&self, form: Form) -> Vec<Cow<'_, Block>> {
        let mut shown = Vec::<Cow<Block>>::new();
        for (block, _) in self.blocks.iter().filter(|own| own.1.is_none_or(|only| only == form)) {
            match (shown.last_mut(), block) {
                (Some(Cow::Owned(Block::Facts(facts))), Block::Facts(more)) => {
                    facts.extend_from_slice(more);
                }
                (_, Block::Facts(_)) => shown.push(Cow::Owned(block.clone())),
                _ => shown.push(Cow::Borrowed(block)),
            }
        }
        shown
    }

    fn add(&mut self, block: Block) -> &mut Self {
        self.blocks.push((block, None));
        self
    }

    fn only(&mut self, form: Form, add: impl FnOnce(&mut Self)) -> &mut Self {
        let start = self.blocks.len();
        add(self);
        self.blocks[start..].iter_mut().for_each(|(_, only)| _ = only.get_or_insert(form));
        self
    }
}

impl Save for Document {
    const FORMATS: &'static [Format] = &[Format::Text, Format::Markdown, Format::Html];

    fn write(&self, format: Format, out: &mut dyn Write) -> io::Result<()> {
        match format {
            Format::Text => writeln!(out, "{}", self.text(&plain)),
            Format::Markdown => out.write_all(markdown::document(self).as_bytes()),
            Format::Latex => out.write_all(latex::document(self).as_bytes()),
            Format::Html => page::write_as_worded(self, out),
            other => Err(other.unsupported()),
        }
    }
}
