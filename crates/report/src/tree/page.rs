//! The page of one tree: to explore, to play along with, and to print.

use std::io::{self, Write};

use askama::Template;
use numball_core::Status;

use super::TreeReport;
use super::branches::{Branch, Branches};
use super::nodes::Nodes;
use crate::chart::Chart;
use crate::page::{Assets, Heading};
use crate::prose;
use crate::wording::{self, counted};

#[derive(Template)]
#[template(path = "tree.html")]
struct Page<'a> {
    assets: Assets,
    heading: Heading,
    chart: Chart,
    rules: Vec<String>,
    result: Vec<String>,
    nodes: Nodes<'a>,
}

pub fn write(tree: &TreeReport, branches: &Branches, out: &mut dyn Write) -> io::Result<()> {
    let page = Page {
        assets: Assets::of_tree(),
        heading: heading(tree, &branches.root()),
        chart: tree.chart(branches),
        rules: [prose::rules(&tree.saved.rules, tree.notation), lies(tree)].concat(),
        result: result(tree),
        nodes: Nodes { tree, branches },
    };
    page.write_into(out)
}

/// The paragraph on lies, if the game has any.
fn lies(tree: &TreeReport) -> Vec<String> {
    let paragraph = |lies| {
        format!(
            "The setter may tell up to {}. A lie is any other reply that the guess can get, even a \
             hit. The worst case counts every placing of the lies. Totals, averages, the chart and \
             a secret’s path are for games in which no further lie is told.",
            counted(lies as u64, "lie")
        )
    };
    (tree.saved.lies > 0).then(|| paragraph(tree.saved.lies)).into_iter().collect()
}

fn heading(tree: &TreeReport, root: &Branch) -> Heading {
    let noun = if tree.saved.clues.is_empty() { "guess" } else { "more guess" };
    let guesses = counted(root.worst as u64, noun);
    let title = match root.secrets {
        _ if root.worst == 0 => format!("The secret is {}", tree.saved.rules.spell(&root.code)),
        1 => format!("The one secret left, in {guesses}"),
        secrets => format!("Any of {secrets} secrets in {guesses}"),
    };
    let summary = tree.saved.summary.as_ref();
    let score = summary.and_then(wording::score).map(|(value, name)| (value.to_string(), name));
    let (average, total) = match tree.saved.lies {
        0 => ("on average", "in total"),
        _ => ("on average with no lie", "in total with no lie"),
    };
    let figures = score.into_iter().chain([
        (root.worst.to_string(), "guesses at worst"),
        (format!("{:.4}", root.average().unwrap_or(0.0)), average),
        (root.total.to_string(), total),
    ]);
    Heading {
        title: tree.position().titled(&title),
        caption: tree.position().subtitle(),
        status: summary.map(|summary| summary.status).filter(|_| !tree.is_imported),
        aim: tree.aim(),
        figures: figures.collect(),
    }
}

/// What was found, and what is proved and what is not.
fn result(tree: &TreeReport) -> Vec<String> {
    let lies = if tree.saved.lies > 0 { " and every placing of the lies" } else { "" };
    let mut lines =
        vec![format!("The tree was played against every secret{lies}, and finishes each game.")];
    let Some(summary) = &tree.saved.summary else { return lines };
    lines.extend(tree.position().figures(summary).map(|figures| format!("It takes {figures}.")));
    let (status, claim) = (summary.status, wording::claim(summary));
    lines.push(match status {
        Status::Heuristic => format!("It is not proved to be the best: {claim}."),
        _ if tree.is_imported => format!(
            "Its file calls it {status} ({claim}). A replay cannot check that, and the search was \
             not repeated for this page."
        ),
        Status::Optimal => {
            let aim = tree.aim().unwrap_or_default();
            format!(
                "It is proved that no tree does better at its aim: {aim}. By another aim, another \
                 tree may win."
            )
        }
        _ => "It is not proved to be the best: the search was stopped early, and a better tree \
              may exist."
            .into(),
    });
    let is_open = status == Status::Bounded && !tree.is_imported;
    let bounds = summary.proof.as_ref().filter(|_| is_open).and_then(wording::bounds);
    lines.extend(bounds.map(|bounds| format!("It is proved that {bounds}.")));
    lines
}
