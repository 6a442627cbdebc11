//! The short form of a document as one LaTeX `table`, which needs no package.

use numball_formats::saved::one_line;

use crate::document::{Block, Form};
use crate::{Document, Table, Text};

/// Text that LaTeX prints as it is, even at the start of a row.
fn escape(text: &str) -> String {
    let mut escaped = String::new();
    for symbol in one_line(text).chars() {
        escaped += &match symbol {
            '{' | '}' | '$' | '&' | '#' | '%' | '_' => format!("\\{symbol}"),
            // The first two would be taken for arguments of a row's end, and the others join up.
            '[' | '*' | ']' | '`' => format!("{{{symbol}}}"),
            '-' | '\'' if escaped.ends_with(symbol) => format!("{{}}{symbol}"),
            '\\' => r"\textbackslash{}".into(),
            '~' => r"\textasciitilde{}".into(),
            '^' => r"\textasciicircum{}".into(),
            '<' => r"\textless{}".into(),
            '>' => r"\textgreater{}".into(),
            '|' => r"\textbar{}".into(),
            '"' => r"\texttt{\char34}".into(),
            '≤' => r"$\le$".into(),
            '≥' => r"$\ge$".into(),
            _ => symbol.into(),
        };
    }
    escaped
}

pub fn document(document: &Document) -> String {
    let blocks = document.blocks(Form::Short);
    let mut parts = Vec::from_iter(blocks.iter().flat_map(|own| paragraphs(own)));
    parts.retain(|part| !part.is_empty());
    format!(
        "\\begin{{table}}\n\\centering\\small\\setlength{{\\tabcolsep}}{{3pt}}\n\\caption{{{}}}\n\n{}\n\\end{{table}}\n",
        escape(&document.header.title),
        parts.join("\n\n")
    )
}

fn paragraphs(block: &Block) -> Vec<String> {
    let lines = |text: &Text| text.render(escape, &|_, words| format!("\\textbf{{{words}}}"));
    let fact = |(label, value): &(String, Text)| {
        format!("\\textbf{{{}:}} {}", escape(label), lines(value).join(" "))
    };
    match block {
        Block::Heading(text) => vec![format!("\\textbf{{{}}}", escape(text))],
        Block::Paragraph(text) | Block::Note(text) => lines(text),
        Block::List(items) => items.iter().flat_map(lines).collect(),
        Block::Facts(facts) => facts.iter().map(fact).collect(),
        Block::Table(own) => own.title.iter().map(|own| escape(own)).chain([table(own)]).collect(),
        Block::Preformatted(text) => text.lines().map(escape).collect(),
        Block::Terms(_) | Block::Chart(_) => Vec::new(),
    }
}

fn table(table: &Table) -> String {
    let line = |row: &Vec<String>| {
        Vec::from_iter(row.iter().map(|cell| escape(cell))).join(" & ") + " \\\\\n"
    };
    let columns = table.columns.iter().map(|own| if own.is_numeric { 'r' } else { 'l' });
    format!(
        "\\medskip\n\\begin{{tabular}}{{{}}}\n\\hline\n{}\\hline\n{}\\hline\n\\end{{tabular}}\n\\medskip",
        String::from_iter(columns),
        line(&table.header()),
        String::from_iter(table.rows.iter().map(line))
    )
}
