//! A tree as the JSON that `assets/scripts/tree.js` reads. It is flat, so depth costs no stack.

use std::collections::BTreeSet;
use std::fmt::{self, Display};

use numball_core::{Feedback, Reply};
use serde_json::{Value, json};

use super::TreeReport;
use super::branches::{Branch, Branches};

/// It displays as JSON that may stand inside a `<script>` element, a node at a time.
pub struct Nodes<'a> {
    pub tree: &'a TreeReport<'a>,
    pub branches: &'a Branches<'a>,
}

impl Display for Nodes<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { tree, branches } = self;
        let rules = &tree.saved.rules;
        let has_tiles = rules.built_in_feedback() == Some(Feedback::Positional);
        let mut replies = BTreeSet::new();
        replies.extend(branches.iter().filter_map(|own| Some(own.from?.1)));
        let replies = Vec::from_iter(replies);
        let row = |branch: Branch| {
            let reply = branch.from.and_then(|(_, reply)| replies.binary_search(&reply).ok());
            let code = rules.spell(&branch.code);
            let average = branch.average().map(|average| (100.0 * average).round() / 100.0);
            let Branch { depth, role, secrets, worst, .. } = branch;
            // Most nodes are leaves, whose figures follow from their depth.
            if branch.is_leaf() {
                json!([code, depth, reply, role])
            } else {
                json!([code, depth, reply, role, secrets, worst, average])
            }
        };
        let spell = |&reply: &Reply| match (reply, tree.saved.tree.guess()) {
            (Reply::Hit, Some(guess)) if has_tiles => rules.marks(&guess, reply).to_string(),
            _ => tree.notation.spell(reply),
        };
        write!(f, r#"{{"tiles":{has_tiles},"names":{}"#, rules.table().is_some())?;
        write_list(f, "replies", replies.iter().map(spell))?;
        write_list(f, "nodes", branches.iter().map(row))?;
        if tree.saved.lies > 0 {
            let endings = branches.iter().enumerate().filter(|(_, branch)| branch.is_ending);
            write_list(f, "endings", endings.map(|(index, _)| index))?;
        }
        f.write_str("}")
    }
}

/// Writes a further key of an object, with no `<` that could end a script.
fn write_list(
    f: &mut fmt::Formatter<'_>,
    key: &str,
    items: impl Iterator<Item = impl Into<Value>>,
) -> fmt::Result {
    write!(f, r#","{key}":["#)?;
    for (index, item) in items.enumerate() {
        let comma = if index == 0 { "" } else { "," };
        write!(f, "{comma}{}", item.into().to_string().replace('<', r"\u003c"))?;
    }
    f.write_str("]")
}
