//! The long form of a document as a page: one file that asks nothing of the network.

use std::fmt::Display;
use std::io::{self, Write};

use numball_core::phrase;
use numball_core::wording::{fill, translated};

use super::assets::Assets;
use super::html::{self, each, escape};
use crate::document::{Badge, Block, Form, Header};
use crate::{Document, Language};

/// What a page shows in one language.
pub struct View {
    pub document: Document,
    pub explorer: Option<Explorer>,
}

/// What a page with trees has beside its document: playing along, and the branches.
pub enum Explorer {
    /// One tree.
    Tree {
        /// If it can be printed as a crib sheet, what that says of the game and the result.
        legend: Option<String>,
        has_tiles: bool,
        labels: Labels,
    },
    /// The trees of mixes, of which the reader picks one.
    Mix {
        /// The key and the name of each tree.
        trees: Vec<(String, String)>,
        /// What to mind when playing along.
        hint: String,
    },
}

/// The words around the list of branches that depend on the game.
pub struct Labels {
    /// What the search asks for.
    pub search: &'static str,
    pub heads: [&'static str; 3],
    /// What is unusual about the rows.
    pub rows: &'static str,
    /// What the last two columns count.
    pub figures: &'static str,
    /// Whether the figures need more room than numbers of guesses do.
    pub is_wide: bool,
}

impl Default for Labels {
    fn default() -> Self {
        Self {
            search: phrase!("Find a secret’s path"),
            heads: [phrase!("secrets"), phrase!("worst"), phrase!("average")],
            rows: "",
            figures: phrase!("Worst and average count every guess of the game."),
            is_wide: false,
        }
    }
}

/// A tree's key, and its nodes as JSON that may stand inside a `<script>` element. They are
/// borrowed, since a tree may be too large to hold twice.
pub type KeyedNodes<'a> = (&'a str, &'a dyn Display);

/// A page of words that are already made, and so have one language.
pub fn write_as_worded(document: &Document, out: &mut dyn Write) -> io::Result<()> {
    let view = View { document: document.clone(), explorer: None };
    write_top(&view, &Assets::of_still_page(), out)?;
    writeln!(out, "</body>\n</html>")
}

/// A page in every language, with no tree.
pub fn write_report(document: &dyn Fn() -> Document, out: &mut dyn Write) -> io::Result<()> {
    write(&|| View { document: document(), explorer: None }, &[], out)
}

/// A page in every language. The current one shows until the script has asked the browser.
pub fn write(view: &dyn Fn() -> View, trees: &[KeyedNodes], out: &mut dyn Write) -> io::Result<()> {
    let assets = if trees.is_empty() { Assets::of_report() } else { Assets::of_tree() };
    write_top(&view(), &assets, out)?;
    for language in Language::ALL.iter().filter(|&&own| own != Language::current()) {
        let markup = language.speak(|| markup(&view()));
        writeln!(out, "<template lang=\"{language}\">\n{markup}</template>")?;
    }
    for (key, nodes) in trees {
        writeln!(out, "<script type=\"application/json\" data-tree=\"{key}\">{nodes}</script>")?;
    }
    let script = each(assets.script, |script| format!("<script type=\"module\">{script}</script>"));
    writeln!(out, "{script}</body>\n</html>")
}

fn write_top(view: &View, assets: &Assets, out: &mut dyn Write) -> io::Result<()> {
    write!(
        out,
        include_str!("../../templates/top.html"),
        language = Language::current(),
        policy = assets.policy(),
        style = assets.style,
        title = escape(&view.document.header.title),
    )?;
    out.write_all(markup(view).as_bytes())
}

/// Translates each `[[phrase]]` of a template, and puts markup into its holes.
fn filled(template: &str, holes: &[(&str, &dyn Display)]) -> String {
    let pieces = template.split("[[").flat_map(|piece| match piece.split_once("]]") {
        Some((words, rest)) => [translated(words), rest],
        None => [piece, ""],
    });
    fill(&String::from_iter(pieces), holes)
}

fn markup(View { document, explorer }: &View) -> String {
    let Header { title, figures, .. } = &document.header;
    let (title, cards) = (escape(title), cards(document));
    let main = match explorer {
        None => cards,
        Some(Explorer::Tree { legend: None, labels, .. }) => {
            [play(""), cards, outline("", labels)].concat()
        }
        Some(Explorer::Tree { legend: Some(legend), has_tiles, labels }) => {
            let print = phrase!("Print a crib sheet");
            let print = format!("<button type=\"button\" id=\"print\">{print}</button>");
            [play(""), cards, outline(&print, labels), crib(&title, legend, *has_tiles)].concat()
        }
        Some(Explorer::Mix { trees, hint }) => {
            [cards, play(&choice(trees, hint)), outline("", &Labels::default())].concat()
        }
    };
    let figure =
        |(figure, name): &(String, _)| format!("<li><b>{}</b> {name}</li>", escape(figure));
    let (captions, figures) = (captions(&document.header), each(figures, figure));
    filled(
        include_str!("../../templates/view.html"),
        &[("title", &title), ("captions", &captions), ("figures", &figures), ("main", &main)],
    )
}

fn play(choice: &str) -> String {
    filled(include_str!("../../templates/play.html"), &[("choice", &choice)])
}

fn choice(trees: &[(String, String)], hint: &str) -> String {
    let option =
        |(key, name): &(_, String)| format!("<option value=\"{key}\">{}</option>", escape(name));
    format!(
        "<label for=\"which\">{}</label>\n<select id=\"which\">\n{}</select>\n<p \
         class=\"hint\">{}</p>",
        phrase!("The tree that you drew"),
        each(trees, option),
        escape(hint)
    )
}

fn outline(print: &str, Labels { search, heads, rows, figures, is_wide }: &Labels) -> String {
    let heads = heads.map(|head| format!("<span>{head}</span>")).concat();
    let class = if *is_wide { "card wide" } else { "card" };
    filled(
        include_str!("../../templates/outline.html"),
        &[
            ("class", &class),
            ("print", &print),
            ("search", search),
            ("heads", &heads),
            ("rows", rows),
            ("figures", figures),
        ],
    )
}

fn crib(title: &str, legend: &str, has_tiles: bool) -> String {
    let (class, signs) = match has_tiles {
        true => ("signs", phrase!("In a reply, ■ is green, ○ is yellow and · is grey.")),
        false => ("", ""),
    };
    filled(
        include_str!("../../templates/crib.html"),
        &[("class", &class), ("title", &title), ("legend", &escape(legend)), ("signs", &signs)],
    )
}

fn captions(header: &Header) -> String {
    let badge = header.badge.map(|badge| {
        let class = if badge == Badge::Proved { "status optimal" } else { phrase!("status") };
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
