//! The long form of a document as a page: one file that asks nothing of the network.

use std::fmt::Display;
use std::io::{self, Write};

use super::assets::Assets;
use super::html::{self, each, escape};
use crate::Document;
use crate::document::{Badge, Block, Form, Header};

/// What the page of a tree has around its document: playing along, the branches, and a crib sheet
/// to print. It borrows the tree, which may be too large to hold twice.
pub struct Explorer<'a> {
    /// JSON that may stand inside a `<script>` element.
    pub nodes: &'a dyn Display,
    /// What the crib sheet says of the game and the result.
    pub legend: String,
    pub has_tiles: bool,
    pub has_lies: bool,
}

pub fn write(
    document: &Document,
    explorer: Option<Explorer>,
    out: &mut dyn Write,
) -> io::Result<()> {
    let assets = if explorer.is_some() { Assets::of_tree() } else { Assets::of_report() };
    let Header { title, figures, .. } = &document.header;
    let (title, cards) = (escape(title), cards(document));
    let figure =
        |(figure, name): &(String, _)| format!("<li><b>{}</b> {name}</li>", escape(figure));
    write!(
        out,
        include_str!("../../templates/top.html"),
        policy = assets.policy(),
        style = assets.style,
        title = title,
        captions = captions(&document.header),
        figures = each(figures, figure),
    )?;
    match explorer {
        None => out.write_all(cards.as_bytes())?,
        Some(Explorer { nodes, legend, has_tiles, has_lies }) => write!(
            out,
            include_str!("../../templates/explorer.html"),
            cards = cards,
            title = title,
            legend = escape(&legend),
            crib_class = if has_tiles { "signs" } else { "" },
            signs = if has_tiles {
                "In a reply, ■ is green, ○ is yellow and · is grey."
            } else {
                ""
            },
            lies = if has_lies {
                "Since a reply may be a lie, a secret is in several rows."
            } else {
                ""
            },
            nodes = nodes,
        )?,
    }
    let script = each(assets.script, |script| format!("<script type=\"module\">{script}</script>"));
    write!(out, include_str!("../../templates/bottom.html"), script = script)
}

fn captions(header: &Header) -> String {
    let badge = header.badge.map(|badge| {
        let class = if badge == Badge::Proved { "status optimal" } else { "status" };
        format!("<span class=\"{class}\">{}</span> ", badge.label())
    });
    each(header.captions.iter().enumerate(), |(index, caption)| {
        let badge = badge.as_deref().filter(|_| index == 0).unwrap_or_default();
        format!("<p class=\"caption\">{badge}{}</p>", escape(caption))
    })
}

/// A heading begins a card, and a chart has one to itself.
fn cards(document: &Document) -> String {
    let mut blocks = document.blocks(Form::Long);
    blocks.retain(|block| !matches!(&**block, Block::Chart(chart) if chart.panels.is_empty()));
    let cards = blocks.chunk_by(|above, below| {
        !matches!(
            (&**above, &**below),
            (Block::Chart(_), _) | (_, Block::Heading(_) | Block::Chart(_))
        )
    });
    each(cards, |card| {
        let id = if matches!(*card[0], Block::Chart(_)) { " id=\"chart\"" } else { "" };
        format!("<section{id} class=\"card\">\n{}</section>", each(card, |own| html::block(own)))
    })
}
