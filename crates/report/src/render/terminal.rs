//! The short form of a document as lines for a fixed-width font.

use std::iter;

use numball_formats::saved::one_line;
use unicode_width::UnicodeWidthStr;

use crate::document::{Block, Form};
use crate::{Document, Emphasis, Paint, Table, Text};

/// The values of facts begin here, unless a label needs more room.
const VALUE_COLUMN: usize = 10;

/// Text that cannot command a terminal.
fn escape(text: &str) -> String {
    one_line(text).into()
}

pub fn text(document: &Document, paint: Paint) -> String {
    let (mut all, mut is_below_heading) = (String::new(), false);
    for block in document.blocks(Form::Short) {
        if !all.is_empty() {
            let is_close = is_below_heading || matches!(*block, Block::Note(_) | Block::List(_));
            all += if is_close { "\n" } else { "\n\n" };
        }
        all += &lines(&block, paint).join("\n");
        is_below_heading = matches!(*block, Block::Heading(_));
    }
    all
}

fn lines(block: &Block, paint: Paint) -> Vec<String> {
    let hanging = |label: String, indent: usize, text: &Text| {
        let lines = text.render(escape, paint).join(&format!("\n{}", " ".repeat(indent)));
        format!("{label}{}{lines}", " ".repeat(indent - label.width()))
    };
    match block {
        Block::Heading(text) => vec![paint(Emphasis::Strong, &escape(text))],
        Block::Paragraph(text) | Block::Note(text) => text.render(escape, paint),
        Block::List(items) => items.iter().map(|item| hanging(String::new(), 2, item)).collect(),
        Block::Facts(facts) => {
            let labels = facts.iter().map(|(label, _)| escape(label) + ": ");
            let indent = labels.clone().map(|own| own.width()).fold(VALUE_COLUMN, usize::max);
            labels.zip(facts).map(|(label, (_, value))| hanging(label, indent, value)).collect()
        }
        Block::Table(own) => vec![table(own, paint)],
        Block::Preformatted(text) => text.lines().map(escape).collect(),
        Block::Terms(_) | Block::Chart(_) => Vec::new(),
    }
}

pub fn table(table: &Table, paint: Paint) -> String {
    let header = table.header();
    let mut widths = vec![0; header.len()];
    for row in iter::once(&header).chain(&table.rows) {
        widths.iter_mut().zip(row).for_each(|(most, own)| *most = escape(own).width().max(*most));
    }
    let line = |row: &Vec<String>| {
        let mut line = String::new();
        for ((cell, column), width) in row.iter().zip(&table.columns).zip(&widths) {
            let cell = escape(cell);
            let gap = " ".repeat(width - cell.width());
            line.extend(if column.is_numeric {
                [&*gap, &cell, "  "]
            } else {
                [&cell, &*gap, "  "]
            });
        }
        line.trim_end().to_owned()
    };
    let top = table.title.as_deref().map(escape).into_iter();
    let top = top.chain([paint(Emphasis::Strong, &line(&header))]);
    Vec::from_iter(top.chain(table.rows.iter().map(line))).join("\n")
}
