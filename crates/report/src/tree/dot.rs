//! The top of a tree for Graphviz.

use std::io::{self, Write};

use askama::Template;

use super::TreeReport;
use super::branches::{Branch, Branches};
use super::figures::Role;
use crate::prose;
use crate::save::printable;
use crate::wording::counted;

/// About as many boxes as can be read on a poster.
const READABLE_BOXES: usize = 100;

#[derive(Template)]
#[template(path = "tree.dot", escape = "none")]
struct Graph<'a> {
    caption: String,
    tree: &'a TreeReport<'a>,
    branches: &'a Branches<'a>,
    levels: usize,
}

struct Node {
    id: usize,
    label: String,
    /// The node above, and the label of the edge from it.
    from: Option<(usize, String)>,
    is_leaf: bool,
    /// Whether the depth limit hides what follows.
    is_cut: bool,
}

impl Graph<'_> {
    /// The boxes, each made when it is written.
    fn nodes(&self) -> impl Iterator<Item = Node> {
        let Self { tree, branches, levels, .. } = *self;
        let shown = branches.iter().enumerate().filter(move |(_, branch)| branch.depth <= levels);
        shown.map(move |(id, branch)| {
            let edge = |(above, reply)| (above, quote(&[tree.notation.spell(reply)]));
            let (label, is_cut) = (quote(&lines(tree, &branch)), is_cut(&branch, levels));
            Node { id, label, from: branch.from.map(edge), is_leaf: branch.is_leaf(), is_cut }
        })
    }
}

pub fn write(tree: &TreeReport, branches: &Branches, out: &mut dyn Write) -> io::Result<()> {
    let levels = tree.dot_levels.unwrap_or_else(|| readable_levels(branches));
    let mut caption = tree.captions(branches);
    // With clues, the first line has this key already.
    if tree.position().has_tiles() && tree.saved.clues.is_empty() {
        caption.push(prose::LETTERS.into());
    }
    if branches.iter().any(|branch| is_cut(&branch, levels)) {
        caption.push("The tree goes on after each dashed box.".into());
    }
    Graph { caption: quote(&caption), tree, branches, levels }.write_into(out)
}

fn is_cut(branch: &Branch, levels: usize) -> bool {
    !branch.is_leaf() && branch.depth == levels
}

/// The most levels of replies that stay readable, and at least one.
fn readable_levels(branches: &Branches) -> usize {
    let boxes = |levels| branches.iter().filter(|branch| branch.depth <= levels).count();
    let deeper = 2..=branches.root().worst;
    deeper.take_while(|&more| boxes(more) <= READABLE_BOXES).last().unwrap_or(1)
}

fn lines(tree: &TreeReport, branch: &Branch) -> Vec<String> {
    let code = tree.saved.rules.spell(&branch.code);
    match (branch.role, branch.secrets) {
        (Role::Known, _) => vec![format!("it is {code}")],
        (Role::Candidate, 1) => vec![code],
        (_, left) => vec![code, format!("{}, worst {}", counted(left, "secret"), branch.worst)],
    }
}

/// A DOT string of these lines. Graphviz reads backslashes and HTML entities in a label.
fn quote(lines: &[String]) -> String {
    let escape = |line: &String| {
        printable(line).replace('\\', r"\\").replace('"', "\\\"").replace('&', "&amp;")
    };
    format!("\"{}\"", lines.iter().map(escape).collect::<Vec<_>>().join(r"\n"))
}
