//! The long form of a document as Markdown, which has no room for its chart.

use numball_formats::saved::one_line;

use crate::document::{Block, Form, Header};
use crate::{Document, Emphasis, Table, Text};

/// Text that Markdown shows as it is, anywhere but at the start of a line.
fn escape(text: &str) -> String {
    let mut escaped = String::new();
    for symbol in one_line(text).chars() {
        if "\\`*_[]<>|&~$#".contains(symbol) {
            escaped.push('\\');
        }
        escaped.push(symbol);
    }
    escaped
}

/// Keeps an escaped line from beginning a list, a rule or a block of code.
fn escape_start(line: &str) -> String {
    let line = line.trim_start();
    let rest = line.trim_start_matches(|own: char| own.is_ascii_digit());
    let number = &line[..line.len() - rest.len()];
    let is_markup = match number {
        "" => rest.starts_with(['-', '+', '=', ':']),
        _ => matches!(rest.split(' ').next(), Some("." | ")")),
    };
    format!("{number}{}{rest}", if is_markup { "\\" } else { "" })
}

pub fn document(document: &Document) -> String {
    let Header { title, badge, captions, figures } = &document.header;
    let mut parts = vec![format!("# {}", escape(title))];
    parts.extend(captions.iter().map(|caption| text(&caption.into())));
    let badge = badge.map(|badge| format!("**{}**", badge.label()));
    let figures = figures.iter().map(|(figure, name)| format!("**{}** {name}", escape(figure)));
    parts.push(Vec::from_iter(figures.chain(badge)).join(" · "));
    parts.extend(document.blocks(Form::Long).iter().map(|own| block(own)));
    parts.retain(|part| !part.is_empty());
    parts.join("\n\n") + "\n"
}

fn block(block: &Block) -> String {
    let list = |items: Vec<Text>| {
        Vec::from_iter(items.iter().map(|own| format!("- {}", text(own).replace('\n', "\n  "))))
            .join("\n")
    };
    let entry = |label: &str| Text::marked(Emphasis::Strong, format!("{label}:")).and(" ");
    match block {
        Block::Heading(heading) => format!("## {}", escape(heading)),
        Block::Paragraph(own) | Block::Note(own) => text(own),
        Block::List(items) => list(items.clone()),
        Block::Facts(all) => list(all.iter().map(|own| entry(&own.0).and(own.1.clone())).collect()),
        Block::Terms(all) => list(all.iter().map(|own| entry(own.0).and(own.1)).collect()),
        Block::Table(own) => table(own),
        Block::Preformatted(lines) => {
            let longest_run = lines.split(|own| own != '`').map(str::len).max().unwrap_or(0);
            let fence = "`".repeat(longest_run + 3);
            format!("{fence}\n{}\n{fence}", Vec::from_iter(lines.lines().map(one_line)).join("\n"))
        }
        Block::Chart(_) => String::new(),
    }
}

fn text(text: &Text) -> String {
    let lines = text.render(escape, &|_, words| format!("**{words}**"));
    Vec::from_iter(lines.iter().map(|line| escape_start(line))).join("  \n")
}

pub fn table(table: &Table) -> String {
    let line = |row: &Vec<String>| {
        format!("| {} |", Vec::from_iter(row.iter().map(|cell| escape(cell))).join(" | "))
    };
    let rules = table.columns.iter().map(|own| if own.is_numeric { "--:|" } else { "---|" });
    let title = table.title.iter().map(|title| text(&title.into()) + "\n");
    let top = title.chain([line(&table.header()), format!("|{}", String::from_iter(rules))]);
    Vec::from_iter(top.chain(table.rows.iter().map(line))).join("\n")
}
