//! The top of a tree for Graphviz.

use std::io::{self, Write};

use numball_core::{phrase, say};
use numball_formats::saved::one_line;

use super::TreeReport;
use super::branches::{Branch, Branches, Role};
use crate::{prose, wording};

pub fn write(tree: &TreeReport, branches: &Branches, out: &mut dyn Write) -> io::Result<()> {
    let levels = tree.dot_levels.unwrap_or_else(|| branches.readable_levels());
    let is_cut = |branch: &Branch| !branch.figures.is_leaf() && branch.depth == levels;
    let mut caption = tree.captions(branches);
    // With clues, the first line has this key already.
    if tree.subject().has_tiles() && tree.saved.clues.is_empty() {
        caption.push(prose::letters().into());
    }
    if branches.iter().any(|branch| is_cut(&branch)) {
        caption.push(phrase!("The tree goes on after each dashed box.").into());
    }
    write!(out, include_str!("../../templates/top.dot"), caption = quote(&caption))?;
    for (id, branch) in branches.iter().enumerate().filter(|(_, branch)| branch.depth <= levels) {
        let look = match branch.figures.is_leaf() {
            true => r##", color="#1d7a46", fillcolor="#e3f3e9""##,
            false if is_cut(&branch) => r#", style="rounded,dashed""#,
            false => "",
        };
        writeln!(out, "  n{id} [label={}{look}];", quote(&lines(tree, &branch)))?;
        if let Some((above, reply)) = branch.from {
            writeln!(out, "  n{above} -> n{id} [label={}];", quote(&[tree.notation.spell(reply)]))?;
        }
    }
    writeln!(out, "}}")
}

fn lines(tree: &TreeReport, Branch { code, figures, costs, .. }: &Branch) -> Vec<String> {
    let rules = &tree.saved.rules;
    let (cost, code) = (rules.cost(code), rules.spell(code));
    if figures.role == Role::Known {
        return vec![say!("it is {code}", code)];
    }
    let secrets = wording::secrets(rules, figures.secrets);
    let outlook = match costs {
        None => say!("{secrets}, worst {worst}", secrets, worst = figures.worst),
        Some(own) => say!("{secrets}, dearest game {cost}", secrets, cost = own.worst),
    };
    let cost = costs.map(|_| say!("costs {cost}", cost));
    [Some(code), cost, (!figures.is_leaf()).then_some(outlook)].into_iter().flatten().collect()
}

/// A DOT string of these lines. Graphviz reads backslashes and HTML entities in a label, and may
/// draw it as XML, which forbids some characters.
fn quote(lines: &[String]) -> String {
    let escape = |line: &String| {
        let line = one_line(line).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}");
        line.replace('\\', r"\\").replace('"', "\\\"").replace('&', "&amp;")
    };
    format!("\"{}\"", Vec::from_iter(lines.iter().map(escape)).join(r"\n"))
}
