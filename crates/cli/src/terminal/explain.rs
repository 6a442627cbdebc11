//! Tells why no secret fits a log.

use std::fmt;

use numball_core::{Diagnosis, NEVER, Rules, Scoring, Suspect};
use numball_formats::input::Log;
use numball_report::outside_secrets;
use serde_json::{Value, json};

/// How many wrong lines, or replies for one line, are spelled out.
const SHOWN: usize = 10;

/// Why the clues contradict each other. It displays as a few lines of advice.
pub struct Explanation<'a> {
    rules: &'a Rules,
    log: &'a Log,
    diagnosis: Diagnosis,
    /// What a clue's number is called: `line` or `turn`.
    unit: &'static str,
}

impl<'a> Explanation<'a> {
    /// `None` when some secret fits.
    pub fn new(rules: &'a Rules, log: &'a Log) -> Option<Self> {
        Some(Self {
            rules,
            log,
            diagnosis: rules.diagnose(&log.clues, NEVER).unwrap()?,
            unit: "line",
        })
    }

    /// Speaks of turns, for a log that was typed during a game.
    pub fn by_turn(self) -> Self {
        Self { unit: "turn", ..self }
    }

    /// The keys that a command adds to its JSON.
    pub fn json(&self) -> Value {
        let (diagnosis, lines) = (&self.diagnosis, &self.log.lines);
        let suspect = |suspect: &Suspect| {
            let replies = suspect.corrections.iter().map(|(reply, _)| reply.to_string());
            json!({
                "line": lines[suspect.clue],
                "guess": self.rules.spell(&self.log.clues[suspect.clue].guess),
                "replies": Vec::from_iter(replies),
            })
        };
        let fitting = diagnosis.fitting_guesses.iter().map(|code| self.rules.spell(code));
        json!({
            "suspects": Vec::from_iter(diagnosis.suspects.iter().map(suspect)),
            "emptied_at": lines[diagnosis.last_clue],
            "fewest_wrong": Vec::from_iter(diagnosis.fewest_wrong.iter().map(|&at| lines[at])),
            "fits_under": scorings_json(&diagnosis.scorings),
            "fitting_guesses": Vec::from_iter(fitting),
        })
    }

    /// A clue as it was read, with its line.
    fn clue(&self, at: usize) -> String {
        let (clue, line) = (self.log.clues[at], self.log.lines[at]);
        format!("{} {line} ({})", self.unit, self.log.notation.spell_clue(self.rules, &clue))
    }

    fn write_wrong_replies(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.diagnosis.suspects.is_empty() {
            true => self.write_fewest(f),
            false => self.write_suspects(f),
        }
    }

    fn write_suspects(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\nIf only one reply is wrong:")?;
        for suspect in &self.diagnosis.suspects {
            let replies = suspect.corrections.iter().take(SHOWN).map(|&(reply, left)| {
                format!("{} (leaves {left})", self.log.notation.spell(reply))
            });
            let replies = Vec::from_iter(replies).join(" or ");
            let more = and_more(suspect.corrections.len());
            write!(f, "\n  {} should have said {replies}{more}", self.clue(suspect.clue))?;
        }
        Ok(())
    }

    fn write_fewest(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Diagnosis { fewest_wrong: wrong, nearest, .. } = &self.diagnosis;
        let (count, secret) = (wrong.len(), self.rules.spell(nearest));
        write!(f, "\nAt least {count} replies are wrong. If the secret is {secret}:")?;
        for &at in wrong.iter().take(SHOWN) {
            let reply = self
                .log
                .notation
                .spell(self.rules.score(nearest, &self.log.clues[at].guess).unwrap());
            write!(f, "\n  {} should have said {reply}", self.clue(at))?;
        }
        write!(
            f,
            "{}\n`numball count --lies {count} --list` gives every such secret.",
            and_more(count)
        )
    }
}

impl fmt::Display for Explanation<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let diagnosis = &self.diagnosis;
        let (clue, left) = (self.clue(diagnosis.last_clue), diagnosis.last_candidates);
        write!(f, "No secret fits: {clue} took the candidates from {left} to 0.")?;
        let outside = outside_secrets(self.rules, diagnosis).map(|text| format!("\n{text}"));
        let outside = outside.unwrap_or_default();
        if diagnosis.fitting_guesses.is_empty() {
            self.write_wrong_replies(f)?;
            f.write_str(&outside)?;
        } else if self.rules.spec().secrets.is_some() {
            // Lists often lack a secret, so the replies are likely to be true.
            let lies = diagnosis.fewest_wrong.len();
            write!(
                f,
                "{outside}\nIf a reply is wrong instead, try `numball count --lies {lies} --list`."
            )?;
        } else {
            write!(f, "{outside} If they do not, some reply is wrong.")?;
            self.write_wrong_replies(f)?;
        }
        diagnosis.scorings.iter().try_for_each(|&own| write!(f, "\n{}", advice(self.rules, own)))
    }
}

fn and_more(all: usize) -> String {
    if all > SHOWN { format!(", and {} more", all - SHOWN) } else { String::new() }
}

/// Says that the replies fit another way of scoring.
pub fn advice(rules: &Rules, scoring: Scoring) -> String {
    let feedback = scoring.feedback;
    let ways = [
        (feedback != rules.feedback()).then(|| format!("under --feedback {feedback}")),
        scoring.swapped.then(|| "with strikes and balls swapped".to_owned()),
    ];
    format!("Every reply fits {}.", Vec::from_iter(ways.into_iter().flatten()).join(" "))
}

pub fn scorings_json(scorings: &[Scoring]) -> Value {
    scorings.iter().map(|own| json!({ "feedback": own.feedback, "swapped": own.swapped })).collect()
}
