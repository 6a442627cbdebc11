//! A tree as the JSON that `assets/scripts/tree.js` reads. It is flat, so depth costs no stack.

use std::collections::BTreeSet;
use std::fmt::{self, Display};

use numball_core::{BoardReplies, Clue, Code, Reply};
use numball_formats::saved::Saved;
use serde_json::{Value, json};

use super::TreeReport;
use super::branches::{Branch, Branches, Figures, Role};

/// It displays as JSON that may stand inside a `<script>` element, a node at a time.
pub struct Nodes<'a> {
    pub tree: &'a TreeReport<'a>,
    pub branches: &'a Branches<'a>,
}

impl Nodes<'_> {
    /// A reply as a player gives it, who says `3S 0B` rather than `hit`.
    fn spell(&self, guess: &Code, reply: Reply) -> String {
        self.tree.notation.spell(self.tree.saved.rules.marks(guess, reply))
    }

    /// Writes the reply to a right first guess, and each guess whose hit reads otherwise. One may,
    /// under a rule that counts balls among repeated symbols.
    fn write_hits(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let usual = self.spell(&self.branches.root().code, Reply::Hit);
        let unusual = self.branches.iter().filter_map(|Branch { code, .. }| {
            let hit = self.spell(&code, Reply::Hit);
            (hit != usual).then(|| json!([self.tree.saved.rules.spell(&code), hit]))
        });
        write!(f, r#","hit":{}"#, in_script(usual.as_str()))?;
        write_list(f, "unusualHits", unusual)
    }

    /// Writes for each known secret which replies on the way to it were false, and the true ones.
    fn write_lies(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Saved { rules, clues, .. } = self.tree.saved;
        let mut path = clues.clone();
        let lies =
            self.branches.iter().filter_map(|Branch { code, from, depth, figures, .. }| {
                path.truncate(clues.len() + depth);
                if let Some(((_, reply), last)) = from.zip(path.last_mut()) {
                    last.reply = reply;
                }
                if figures.role != Role::Known {
                    // Each branch below puts in its own reply.
                    path.push(Clue { guess: code, reply: Reply::Hit });
                    return None;
                }
                let lie = |(turn, clue): (usize, &Clue)| {
                    let truth =
                        rules.score(&code, &clue.guess).ok().filter(|own| *own != clue.reply)?;
                    Some(json!([turn, self.spell(&clue.guess, truth)]))
                };
                Some(Value::from_iter((1..).zip(&path).filter_map(lie)))
            });
        write_list(f, "lies", lies)
    }

    /// Writes what each guess of the clues and of the tree costs.
    fn write_costs(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Saved { rules, clues, .. } = self.tree.saved;
        let played = self.branches.iter().filter(|own| own.figures.role != Role::Known);
        let guesses = played.map(|own| own.code).chain(clues.iter().map(|own| own.guess));
        let cost = |guess| json!([rules.spell(&guess), rules.cost(&guess)]);
        write_list(f, "costs", BTreeSet::from_iter(guesses).into_iter().map(cost))
    }

    /// A reply, or a list of each board's. How a hit reads depends on its guess, so the script fills
    /// that in.
    fn without_hits(&self, reply: Reply) -> Value {
        let of_board = |own: &Option<Reply>| {
            own.map_or(BoardReplies::DONE.into(), |own| self.without_hits(own))
        };
        match reply {
            Reply::Hit => Value::Null,
            Reply::Boards(replies) => replies.each().iter().map(of_board).collect(),
            _ => self.tree.notation.spell(reply).into(),
        }
    }
}

impl Display for Nodes<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { tree, branches } = self;
        let rules = &tree.saved.rules;
        let mut replies = BTreeSet::new();
        replies.extend(branches.iter().filter_map(|own| Some(own.from?.1)));
        let replies = Vec::from_iter(replies);
        let row = |branch: Branch| {
            let reply = branch.from.and_then(|(_, reply)| replies.binary_search(&reply).ok());
            let code = rules.spell(&branch.code);
            let average = branch.average().map(|average| (100.0 * average).round() / 100.0);
            let Branch { depth, figures: Figures { role, secrets, worst, .. }, .. } = branch;
            // Most nodes are leaves, whose figures follow from their depth.
            match branch.costs {
                _ if branch.figures.is_leaf() => json!([code, depth, reply, role as u8]),
                None => json!([code, depth, reply, role as u8, secrets, worst, average]),
                Some(costs) => {
                    json!([code, depth, reply, role as u8, secrets, worst, average, costs.worst])
                }
            }
        };
        let clue = |own: &Clue| json!([rules.spell(&own.guess), self.spell(&own.guess, own.reply)]);
        let has_names = rules.table().is_some();
        let alphabet = (!has_names && rules.spec().secrets.is_none())
            .then(|| String::from_iter(rules.alphabet().symbols()));
        write!(f, r#"{{"tiles":{},"names":{has_names}"#, tree.subject().has_tiles())?;
        write!(f, r#","alphabet":{}"#, in_script(alphabet))?;
        self.write_hits(f)?;
        write_list(f, "clues", tree.saved.clues.iter().map(clue))?;
        write_list(f, "replies", replies.iter().map(|&own| self.without_hits(own)))?;
        write_list(f, "nodes", branches.iter().map(row))?;
        if tree.saved.lies > 0 {
            let endings =
                branches.iter().enumerate().filter(|(_, branch)| branch.figures.is_ending);
            write_list(f, "endings", endings.map(|(index, _)| index))?;
            self.write_lies(f)?;
        }
        if rules.has_costs() {
            self.write_costs(f)?;
        }
        if rules.boards() > 1 {
            write_list(f, "boardsHit", rules.boards_hit(&tree.saved.clues).into_iter())?;
        }
        if rules.is_uncertain() {
            f.write_str(r#","uncertain":true"#)?;
        }
        f.write_str("}")
    }
}

/// JSON with no `<` that could end a script.
fn in_script(value: impl Into<Value>) -> String {
    value.into().to_string().replace('<', r"\u003c")
}

/// Writes a further key of an object.
fn write_list(
    f: &mut fmt::Formatter<'_>,
    key: &str,
    items: impl Iterator<Item = impl Into<Value>>,
) -> fmt::Result {
    write!(f, r#","{key}":["#)?;
    for (index, item) in items.enumerate() {
        let comma = if index == 0 { "" } else { "," };
        write!(f, "{comma}{}", in_script(item))?;
    }
    f.write_str("]")
}
