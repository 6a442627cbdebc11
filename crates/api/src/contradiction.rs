//! Tells why no secret fits a log.

use numball_core::wording::translated;
use numball_core::{Clue, Diagnosis, Reply, Rules, Scoring, Suspect, phrase, say};
use numball_formats::input::{Log, OtherReading};
use numball_report::missing_secret_hint;
use serde_json::{Value, json};

use crate::error::{Error, ErrorKind, Result};
use crate::host::Host;
use crate::position::Position;
use crate::session::Session;
use crate::words::{Spelling, Words};

/// How many wrong lines, or replies for one line, are spelled out.
const SHOWN: usize = 10;

/// Why the clues contradict each other.
pub struct Contradiction<'a> {
    position: &'a Position,
    /// The first board that has no candidate, if there are several.
    board: Option<usize>,
    /// That of one board, but with the clues and the replies of the whole log.
    diagnosis: Diagnosis,
    /// For each of the fewest wrong clues, the right replies if the secret is the nearest one.
    corrections: Vec<Vec<Reply>>,
    /// The other ways to read the log under which some secret fits.
    readings: Vec<OtherReading>,
    spelling: Spelling,
}

impl<'a> Contradiction<'a> {
    /// `None` when some secret fits.
    ///
    /// # Errors
    /// When a formula fails, or the host stops the work.
    pub fn of(position: &'a Position, host: &dyn Host) -> Result<Option<Self>> {
        Session::run(host, |session| Self::find(position, session))
    }

    pub(crate) fn find(position: &'a Position, session: &Session) -> Result<Option<Self>> {
        let (rules, clues, stop) = (position.rules(), position.clues(), || session.is_overdue());
        let diagnose = |(board, own): (usize, Vec<Clue>)| {
            Some(rules.diagnose(&own, &stop).transpose()?.map(|found| (board, found)))
        };
        let found = rules.on_each_board(clues).into_iter().enumerate().find_map(diagnose);
        let Some((board, diagnosis)) = found.transpose()? else { return Ok(None) };
        let diagnosis = in_whole_log(diagnosis, board, position);
        let correct = |&at: &usize| -> Result<Vec<Reply>> {
            let right = rules.replies(&diagnosis.nearest, &clues[at].guess)?;
            Ok(right.map(|own| corrected(&clues[at], board, own, rules)).collect())
        };
        let corrections = diagnosis.fewest_wrong.iter().take(SHOWN).map(correct);
        let corrections = corrections.collect::<Result<_>>()?;
        let texts = Vec::from_iter(position.texts.iter().map(|text| &**text));
        let mut readings = Vec::new();
        for reading in Log::other_readings(&texts, position.game(), session) {
            let mut fits = reading.clues.len() == clues.len();
            for own in rules.on_each_board(&reading.clues) {
                fits &= rules.each_candidate(&own, 0, &stop).next().transpose()?.is_some();
            }
            readings.extend(fits.then_some(reading));
        }
        Ok(Some(Self {
            position,
            board: (rules.boards() > 1).then_some(board),
            diagnosis,
            corrections,
            readings,
            spelling: session.host.spelling(),
        }))
    }

    pub(crate) fn into_error(self) -> Error {
        let mut keys = self.json();
        keys["error"] = numball_solver::Error::NoCandidates.to_string().into();
        keys["count"] = 0.into();
        Error::new(self.text(phrase!("line"))).of_kind(ErrorKind::Contradiction, keys)
    }

    /// Each clue that could be the only wrong one.
    pub(crate) fn suspects(&self) -> &[Suspect] {
        &self.diagnosis.suspects
    }

    /// The keys that a command adds to its JSON.
    pub(crate) fn json(&self) -> Value {
        let (diagnosis, rules) = (&self.diagnosis, self.position.rules());
        let Log { clues, lines, .. } = self.position.log();
        let suspect = |suspect: &Suspect| {
            let replies = suspect.corrections.iter().map(|(reply, _)| reply.to_string());
            json!({
                "line": lines[suspect.clue],
                "guess": rules.spell(&clues[suspect.clue].guess),
                "replies": Vec::from_iter(replies),
            })
        };
        let fitting = diagnosis.fitting_guesses.iter().map(|code| rules.spell(code));
        let mut keys = json!({
            "suspects": Vec::from_iter(diagnosis.suspects.iter().map(suspect)),
            "emptied_at": lines[diagnosis.last_clue],
            "fewest_wrong": Vec::from_iter(diagnosis.fewest_wrong.iter().map(|&at| lines[at])),
            "fits_under": scorings_json(&diagnosis.scorings),
            "fitting_guesses": Vec::from_iter(fitting),
        });
        self.board.iter().for_each(|board| keys["board"] = (board + 1).into());
        keys
    }

    /// A few lines of advice. `unit` is what a clue's number is called: `line` or `turn`.
    pub fn text(&self, unit: &str) -> String {
        let (diagnosis, rules) = (&self.diagnosis, self.position.rules());
        let (clue, left) = (self.clue(diagnosis.last_clue, unit), diagnosis.last_candidates);
        let mut lines = vec![match self.board {
            None => {
                say!("No secret fits: {clue} took the candidates from {left} to 0.", clue, left)
            }
            Some(board) => say!(
                "No secret fits board {number}: {clue} took its candidates from {left} to 0.",
                number = board + 1,
                clue,
                left
            ),
        }];
        let hint = missing_secret_hint(rules, diagnosis);
        if diagnosis.fitting_guesses.is_empty() {
            lines.extend(self.wrong_replies(unit).into_iter().chain(hint));
        } else if let Some(listing) = self.listing().filter(|_| rules.spec().secrets.is_some()) {
            // Lists often lack a secret, so the replies are likely to be true.
            lines.extend(hint);
            lines.push(say!("If a reply is wrong instead, {listing}", listing));
        } else {
            lines.extend(hint.map(|hint| hint + phrase!(" If they do not, some reply is wrong.")));
            lines.extend(self.wrong_replies(unit));
        }
        let scorings = diagnosis.scorings.iter().map(|&own| other_scoring(rules, own));
        lines.extend(scorings.map(|words| self.spelling.spell(&words)));
        lines.extend(self.readings.iter().map(|own| {
            let advice = self.spelling.advise(&own.remedy());
            say!(
                "Every reply fits if it is read {description}; {advice}",
                description = own.description,
                advice
            )
        }));
        lines.join("\n")
    }

    /// A clue as it was read, with its number.
    fn clue(&self, at: usize, unit: &str) -> String {
        let Log { clues, lines, notation, .. } = self.position.log();
        let (number, clue) = (lines[at], notation.spell_clue(self.position.rules(), &clues[at]));
        say!("{unit} {number} ({clue})", unit = translated(unit), number, clue)
    }

    fn wrong_replies(&self, unit: &str) -> Vec<String> {
        let Diagnosis { suspects, fewest_wrong, nearest, .. } = &self.diagnosis;
        let notation = self.position.log().notation;
        let line = |at, replies: String| {
            say!("  {clue} should have said {replies}", clue = self.clue(at, unit), replies)
        };
        if !suspects.is_empty() {
            let suspect = |Suspect { clue, corrections }: &Suspect| {
                let replies = corrections.iter().take(SHOWN);
                let replies = replies.map(|&(own, left)| {
                    say!("{reply} (leaves {left})", reply = notation.spell(own), left)
                });
                line(
                    *clue,
                    Vec::from_iter(replies).join(phrase!(" or ")) + &and_more(corrections.len()),
                )
            };
            let head = phrase!("If only one reply is wrong:").to_owned();
            return [head].into_iter().chain(suspects.iter().map(suspect)).collect();
        }
        let (count, secret) = (fewest_wrong.len(), self.position.rules().spell(nearest));
        let wrong = fewest_wrong.iter().zip(&self.corrections);
        let wrong = Vec::from_iter(wrong.map(|(&at, replies)| {
            let shown = Vec::from_iter(replies.iter().take(SHOWN).map(|&own| notation.spell(own)));
            line(at, shown.join(phrase!(" or ")) + &and_more(replies.len()))
        }));
        let listing =
            self.listing().map(|listing| say!("For every such secret, {listing}", listing));
        [
            say!("At least {count} replies are wrong. If the secret is {secret}:", count, secret),
            wrong.join("\n") + &and_more(count),
        ]
        .into_iter()
        .chain(listing)
        .collect()
    }

    /// How to list the secrets that fit all but the fewest wrong replies. Only a plain game can.
    fn listing(&self) -> Option<String> {
        let lies = self.diagnosis.fewest_wrong.len();
        self.position.rules().beyond_plain().is_none().then(|| match self.spelling {
            Spelling::Flags => say!("try `numball count --lies {lies} --list`.", lies),
            Spelling::Keywords => say!("try `candidates(lies={lies})`.", lies),
        })
    }
}

/// The diagnosis of one board, with each clue by its place in the log and each reply in its row.
fn in_whole_log(mut diagnosis: Diagnosis, board: usize, position: &Position) -> Diagnosis {
    let (rules, clues) = (position.rules(), position.clues());
    let places = Vec::from_iter((0..clues.len()).filter(|&at| clues[at].on_board(board).is_some()));
    diagnosis.last_clue = places[diagnosis.last_clue];
    diagnosis.fewest_wrong.iter_mut().for_each(|at| *at = places[*at]);
    for Suspect { clue, corrections } in &mut diagnosis.suspects {
        *clue = places[*clue];
        corrections
            .iter_mut()
            .for_each(|own| own.0 = corrected(&clues[*clue], board, own.0, rules));
    }
    diagnosis
}

/// The clue's reply, had one board said `reply`.
fn corrected(clue: &Clue, board: usize, reply: Reply, rules: &Rules) -> Reply {
    let mut row = Vec::from_iter((0..rules.boards()).map(|own| clue.reply.on_board(own)));
    row[board] = Some(reply);
    Reply::of_boards(&row)
}

fn and_more(all: usize) -> String {
    if all > SHOWN { say!(", and {count} more", count = all - SHOWN) } else { String::new() }
}

/// Says that the replies fit another way of scoring.
pub(crate) fn other_scoring(rules: &Rules, scoring: Scoring) -> Words {
    let feedback = scoring.feedback;
    match (feedback != rules.feedback(), scoring.swapped) {
        (true, false) => words!("Every reply fits under --feedback={}.", feedback),
        (true, true) => {
            words!("Every reply fits under --feedback={} with strikes and balls swapped.", feedback)
        }
        (false, _) => words!("Every reply fits with strikes and balls swapped."),
    }
}

pub(crate) fn scorings_json(scorings: &[Scoring]) -> Value {
    scorings.iter().map(|own| json!({ "feedback": own.feedback, "swapped": own.swapped })).collect()
}
