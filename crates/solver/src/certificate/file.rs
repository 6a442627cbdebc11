//! A certificate as text: a JSON object on each line.

use std::io::{self, BufRead, Write};

use numball_core::{Clue, NEVER, RuleSpec, Rules, Summary, Tree};
use serde::Deserialize;
use serde_json::{Value, json};

use super::Certificate;
use crate::instance::Instance;

/// The newest format. `numball-check` reads each, and has a sample of each in its tests.
const VERSION: u32 = 1;

/// The first line of a certificate: what it is about, and what it claims. Nothing in it is checked.
#[derive(Deserialize)]
pub struct Claim {
    version: u32,
    rules: RuleSpec,
    clues: Value,
    /// The question and the result.
    pub summary: Summary,
}

impl Claim {
    /// `None` if the file is no certificate of a version that is known here. It reads no further
    /// than the first line.
    pub fn read(file: &mut dyn BufRead) -> Option<Self> {
        const START: &[u8; 11] = b"{\"version\":";
        let mut line = vec![0; START.len()];
        file.read_exact(&mut line).ok().filter(|()| line == START)?;
        file.read_until(b'\n', &mut line).ok()?;
        let claim: Self = serde_json::from_slice(&line).ok()?;
        (claim.version == VERSION && claim.summary.proof.is_some()).then_some(claim)
    }

    /// Whether it answers the question that `summary` answers, for the same position, however
    /// the two state their game.
    pub fn is_about(&self, rules: &Rules, clues: &[Clue], summary: &Summary) -> bool {
        let question = |own: &Summary| {
            let aim =
                own.proof.as_ref().map(|proof| (proof.objective, proof.rival.clone(), proof.ties));
            (aim, own.max_guesses, own.fixed_guesses().to_vec())
        };
        question(&self.summary) == question(summary)
            && self.clues == spelled(rules, clues)
            && Rules::new(self.rules.clone())
                .is_ok_and(|own| own.difference(rules, NEVER) == Ok(None))
    }
}

fn spelled(rules: &Rules, clues: &[Clue]) -> Value {
    let clue =
        |own: &Clue| json!({ "guess": rules.spell(&own.guess), "reply": own.reply.to_string() });
    clues.iter().map(clue).collect()
}

impl Certificate {
    /// Writes the file. Give it a buffered `out`.
    ///
    /// # Errors
    /// When `out` fails.
    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let Instance { rules, clues, .. } = &self.instance;
        let name =
            rules.name().map(|name| format!("\"name\":{},", json!(name))).unwrap_or_default();
        write!(out, "{{\"version\":{VERSION},{name}\"rules\":")?;
        serde_json::to_writer(&mut *out, rules.spec())?;
        let (clues, summary) = (spelled(rules, clues), json!(self.summary));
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
                lemmas.text.values().try_for_each(|piece| out.write_all(piece))?;
                lines += 1 + lemmas.count;
            }
        }
        writeln!(out, "{}", json!({ "end": lines + 1 }))
    }
}
