//! The page of one tree: to explore, to play along with, and to print.

use std::io::{self, Write};

use askama::Template;

use super::branches::Branches;
use super::nodes::Nodes;
use super::verdict::Verdict;
use super::{TreeReport, game, headline};
use crate::chart::Chart;
use crate::glossary::{self, Term};
use crate::page::{Assets, Heading};

#[derive(Template)]
#[template(path = "tree.html")]
struct Page<'a> {
    assets: Assets,
    heading: Heading,
    verdict: Verdict,
    chart: Chart,
    /// What a reader must know in order to play.
    rules: Vec<String>,
    /// How guesses are counted and scored.
    counting: Vec<String>,
    terms: Vec<Term>,
    nodes: Nodes<'a>,
}

pub fn write(tree: &TreeReport, branches: &Branches, out: &mut dyn Write) -> io::Result<()> {
    let weight = tree.saved.rules.is_weighted().then_some(glossary::WEIGHT);
    let rule = tree.saved.summary.as_ref().and_then(|own| glossary::heuristic(&own.strategy));
    let page = Page {
        assets: Assets::of_tree(),
        heading: headline::heading(tree, &branches.root()),
        verdict: Verdict::of(tree),
        chart: tree.chart(branches),
        rules: game::rules(tree),
        counting: game::counting(tree),
        terms: [glossary::WORST, glossary::AVERAGE, glossary::total(weight.is_some())]
            .into_iter()
            .chain(weight)
            .chain(rule)
            .collect(),
        nodes: Nodes { tree, branches },
    };
    page.write_into(out)
}
