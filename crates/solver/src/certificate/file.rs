//! A certificate as text: a JSON object on each line.

use std::io::{self, Write};

use numball_core::{Clue, Tree};
use serde_json::{Value, json};

use super::Certificate;
use crate::instance::Instance;

/// The newest format. `numball-check` reads each, and has a sample of each in its tests.
const VERSION: u32 = 1;

impl Certificate {
    /// Writes the file. Give it a buffered `out`.
    ///
    /// # Errors
    /// When `out` fails.
    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let Instance { rules, clues, .. } = &self.instance;
        let clue = |own: &Clue| json!({ "guess": rules.spell(&own.guess), "reply": own.reply.to_string() });
        let name =
            rules.name().map(|name| format!("\"name\":{},", json!(name))).unwrap_or_default();
        write!(out, "{{\"version\":{VERSION},{name}\"rules\":")?;
        serde_json::to_writer(&mut *out, rules.spec())?;
        let (clues, summary) = (Value::from_iter(clues.iter().map(clue)), json!(self.summary));
        writeln!(out, ",\"clues\":{clues},\"summary\":{summary}}}")?;

        let mut lines = 1;
        let mut open = Vec::from_iter(self.tree.iter().map(|tree| (tree, None)));
        while let Some((tree, after)) = open.pop() {
            let Tree::Guess { guess, replies } = tree else { continue };
            let guess = rules.spell(guess);
            let node = match after {
                Some((parent, reply)) => {
                    json!({ "parent": parent, "reply": reply, "guess": guess })
                }
                None => json!({ "guess": guess }),
            };
            writeln!(out, "{}", json!({ "move": node }))?;
            let next = replies
                .iter()
                .rev()
                .map(|(reply, next)| (next, Some((lines - 1, reply.to_string()))));
            open.extend(next);
            lines += 1;
        }
        for (name, lemmas) in [("worst", &self.worst), ("value", &self.value)] {
            if lemmas.count > 0 {
                writeln!(out, "{}", json!({ "proof": name }))?;
                out.write_all(&lemmas.text)?;
                lines += 1 + lemmas.count;
            }
        }
        writeln!(out, "{}", json!({ "end": lines + 1 }))
    }
}
