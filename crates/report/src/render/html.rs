//! Blocks as HTML, for a page and for a notebook alike.

use numball_core::say;
use numball_formats::saved::one_line;
use unicode_width::UnicodeWidthStr;

use super::{assets, svg};
use crate::chart::Chart;
use crate::document::{Block, Form};
use crate::{Document, Emphasis, Table, Text};

/// A cell of more letters may wrap. A shorter one never does.
const SHORT_CELL: usize = 16;

/// Text for an element or a double-quoted attribute, of HTML or XML. The latter forbids some
/// characters even as references.
pub fn escape(text: &str) -> String {
    let text = one_line(text).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}").replace('&', "&amp;");
    text.replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

/// The classes keep a notebook from reading `$...$` as a formula.
pub fn fragment(document: &Document) -> String {
    format!(
        "<div class=\"numball tex2jax_ignore mathjax_ignore\">\n<style>{}</style>\n{}</div>",
        assets::FRAGMENT_STYLE,
        each(document.blocks(Form::Short), |own| block(&own))
    )
}

/// The markup of each item, on a line of its own.
pub fn each<T>(items: impl IntoIterator<Item = T>, markup: impl Fn(T) -> String) -> String {
    items.into_iter().map(|item| markup(item) + "\n").collect()
}

pub fn block(block: &Block) -> String {
    let entry = |label, value| format!("<div><dt>{}</dt> <dd>{value}</dd></div>", escape(label));
    match block {
        Block::Heading(heading) => format!("<h2>{}</h2>", escape(heading)),
        Block::Paragraph(own) => format!("<p>{}</p>", text(own)),
        Block::Note(own) => format!("<p class=\"hint\">{}</p>", text(own)),
        Block::List(items) => {
            format!("<ul>\n{}</ul>", each(items, |item| format!("<li>{}</li>", text(item))))
        }
        Block::Facts(facts) => {
            let facts = each(facts, |(label, value)| entry(label.as_str(), text(value)));
            format!("<dl class=\"facts\">\n{facts}</dl>")
        }
        Block::Terms(terms) => {
            let terms = each(terms, |(word, meaning)| entry(word, escape(meaning)));
            format!("<dl class=\"terms hint\">\n{terms}</dl>")
        }
        Block::Table(own) => table(own),
        Block::Preformatted(lines) => format!("<pre>\n{}</pre>", each(lines.lines(), escape)),
        Block::Chart(own) => chart(own),
    }
}

fn text(text: &Text) -> String {
    let paint = |emphasis, words: &str| match emphasis {
        Emphasis::Strong => format!("<b>{words}</b>"),
        Emphasis::Good => format!("<b class=\"good\">{words}</b>"),
        Emphasis::Doubtful => format!("<b class=\"doubtful\">{words}</b>"),
        Emphasis::Bad => format!("<b class=\"bad\">{words}</b>"),
    };
    text.render(escape, &paint).join(" <br>")
}

fn table(table: &Table) -> String {
    let others = (0..table.columns.len()).filter(|index| !table.leading.contains(index));
    let order = Vec::from_iter(table.leading.iter().copied().chain(others));
    let row = |tag: &str, cells: &Vec<String>| {
        let cell = |&index: &usize| {
            if let Some(most) = table.columns[index].longest_bar.filter(|_| tag == "td") {
                let blocks = cells[index].chars().count();
                return format!(
                    "<td><meter aria-hidden=\"true\" max=\"{most}\" value=\"{blocks}\"></meter></td>"
                );
            }
            let class = match table.columns[index].is_numeric {
                true => " class=\"number\"",
                false if cells[index].width() > SHORT_CELL => " class=\"long\"",
                false => "",
            };
            format!("<{tag}{class}>{}</{tag}>", escape(&cells[index]))
        };
        format!("<tr>{}</tr>", String::from_iter(order.iter().map(cell)))
    };
    format!(
        "{}<div class=\"scroll\" tabindex=\"0\" role=\"region\" aria-label=\"{}\">\n\
         <table>\n<thead>{}</thead>\n<tbody>\n{}</tbody>\n</table>\n</div>",
        each(&table.title, |title| format!("<p>{}</p>", escape(title))),
        escape(&say!("Table: {heads}", heads = table.header().join(", "))),
        row("th", &table.header()),
        each(&table.rows, |cells| row("td", cells)),
    )
}

fn chart(chart: &Chart) -> String {
    let title = escape(&chart.title);
    let figures = each(&chart.panels, |panel| {
        let (width, height, name) = (panel.width, panel.height, escape(&panel.title));
        let caption = match name.as_str() {
            "" => String::new(),
            _ => format!("<figcaption><b>{name}</b> {}</figcaption>\n", escape(&panel.caption)),
        };
        format!(
            "<figure>\n{caption}<svg width=\"{width}\" viewBox=\"0 0 {width} {height}\" \
             role=\"group\" aria-label=\"{title} {name}\">\n{}</svg>\n</figure>",
            svg::shapes(panel),
        )
    });
    let key = each(&chart.key, |line| block(&Block::Note(line.into())));
    format!("<h2>{title}</h2>\n<div class=\"panels\">\n{figures}</div>\n{key}")
}
