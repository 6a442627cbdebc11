//! The notation in which Knuth printed his strategy: `n`, `n(guess)` or `n(guess: children)`
//! for a position with n candidates. Every n is checked, which is how misprints show.

mod syntax;

use std::collections::BTreeMap;

use numball_core::remedy::{Remedy, Setting, Value};
use numball_core::{Cause, Clue, Code, Feedback, Goal, Preset, Reply, Rules, Stop, Tree};
use syntax::{Move, Node, Plan};

use super::error::{Place, ReadError, quoted};
use super::illegal::read_guess;
use super::{check_built_in, line_starts, split, too_deep};
use crate::input::Source;
use crate::input::source::polling;

/// Whether `text` opens with a number and a bracket.
pub(super) fn starts(text: &str) -> bool {
    let text = text.trim_start();
    let rest = text.trim_start_matches(|symbol: char| symbol.is_ascii_digit());
    rest.len() < text.len() && rest.trim_start().starts_with('(')
}

pub(super) fn read(
    text: &str,
    rules: &Rules,
    clues: &[Clue],
    source: &dyn Source,
) -> Result<Tree, ReadError> {
    check_built_in(rules, "Knuth's notation")?;
    if !matches!(rules.feedback(), Feedback::Multiset | Feedback::PerGuess | Feedback::PerSecret) {
        let text = format!(
            "this is Knuth's notation, which has no place for the replies of {} feedback",
            rules.feedback()
        );
        let remedy = Remedy::one_of(Setting::Feedback, &["multiset", "per-guess", "per-secret"]);
        return Err(ReadError::malformed(Cause::new(text, remedy)));
    }
    let start = line_starts(text).find(|(_, rest)| starts(rest)).map_or(0, |(start, _)| start);
    let file = syntax::parse(text, start)?;
    let secrets = polling(source, |stop| rules.count(clues, 0, stop))?? as usize;
    if file.root.count != secrets {
        return Err(Place::at(text, file.root.at).malformed(other_game(file.root.count, secrets)));
    }
    polling(source, |stop| {
        let candidates = rules.candidates(clues, 0, stop)?;
        Reader { text, rules, named: &file.named, stop }.position(&file.root, &candidates, 0)
    })?
}

fn other_game(written: usize, secrets: usize) -> Cause {
    let fits = |preset: &&Preset| Rules::from(**preset).secret_count() == written as u128;
    let preset =
        Preset::ALL.iter().find(fits).map_or(Value::Unknown, |own| Value::Text(own.name()));
    let text = format!(
        "the tree is for {written} secrets, but the game has {secrets}, \
         and Knuth's notation has no rules of its own"
    );
    Cause::new(text, Remedy::set([(Setting::Rules, preset)]))
}

struct Reader<'a> {
    text: &'a str,
    rules: &'a Rules,
    named: &'a BTreeMap<String, Move>,
    stop: Stop<'a>,
}

impl Reader<'_> {
    /// The tree of a position whose count has been checked.
    fn position(&self, own: &Node, left: &[Code], depth: usize) -> Result<Tree, ReadError> {
        match &own.plan {
            _ if depth >= Tree::MAX_DEPTH => Err(too_deep(self.place(own.at))),
            Plan::Unstated => self.ending(left).ok_or_else(|| {
                self.wrong(own.at, left, format!("{} candidates need a guess", left.len()))
            }),
            Plan::Stated(play) => self.play(play, left, depth),
            Plan::Named(name) => match self.named.get(name) {
                Some(play) => self.play(play, left, depth),
                None => {
                    Err(self.place(own.at).malformed(format!("{} is not defined", quoted(name))))
                }
            },
        }
    }

    fn play(&self, play: &Move, left: &[Code], depth: usize) -> Result<Tree, ReadError> {
        let text = self.without_remark(&play.guess);
        let guess = read_guess(self.rules, text, || self.place(play.at), || left.first().copied())?;
        let mut parts = split(self.rules, left, &guess, self.stop)?;
        let children = self.children(play)?;
        for (reply, child) in &children {
            let part = parts.get(reply).map_or(&[][..], Vec::as_slice);
            if part.len() != child.count && depth == 0 && Self::has_rising_balls(&children, &parts)
            {
                let cause =
                    "expected each group in order from the most balls down to 0, found the reverse";
                return Err(self.place(child.at).malformed(cause));
            } else if part.len() != child.count {
                let cause = format!("{}, not {}", self.leaves(&guess, *reply, part), child.count);
                return Err(self.wrong(child.at, part, cause));
            }
        }
        parts.remove(&Reply::Hit);
        let mut replies = Vec::new();
        for (reply, part) in parts {
            let next = match children.iter().find(|(own, _)| *own == reply) {
                Some((_, child)) => self.position(child, &part, depth + 1)?,
                None => self.ending(&part).ok_or_else(|| {
                    let cause =
                        format!("{}, with no guess for them", self.leaves(&guess, reply, &part));
                    self.wrong(play.at, &part, cause)
                })?,
            };
            replies.push((reply, next));
        }
        Ok(Tree::Guess { guess, replies })
    }

    /// Whether every count would be right if each group were read backwards.
    fn has_rising_balls(children: &[(Reply, &Node)], parts: &BTreeMap<Reply, Vec<Code>>) -> bool {
        let strikes = |&(reply, _): &(Reply, &Node)| match reply {
            Reply::Pegs { strikes, .. } => Some(strikes),
            _ => None,
        };
        children.chunk_by(|a, b| strikes(a) == strikes(b)).all(|group| {
            let sizes = group.iter().map(|(reply, _)| parts.get(reply).map_or(0, Vec::len));
            sizes.eq(group.iter().rev().map(|(_, child)| child.count))
        })
    }

    /// Gives each child its reply: strikes rise from group to group, and balls fall within one.
    fn children<'m>(&self, play: &'m Move) -> Result<Vec<(Reply, &'m Node)>, ReadError> {
        let length = self.rules.length();
        let mut children = Vec::new();
        for (strikes, group) in play.groups.iter().enumerate().take(length + 1) {
            let due = length - strikes + 1;
            // One ball beside all the other strikes is impossible, and some writers leave it out.
            if group.len() != due && (due, group.len()) != (2, 1) {
                return Err(self.place(group[0].at).malformed(format!(
                    "the group for {strikes} strikes has {} entries, and should have {due}",
                    group.len()
                )));
            }
            for (balls, child) in group.iter().rev().enumerate().rev() {
                let pegs = Reply::Pegs { strikes: strikes as u8, balls: balls as u8 };
                children.push((if strikes == length { Reply::Hit } else { pegs }, child));
            }
        }
        match play.groups.len() {
            groups if groups == 0 || groups == length + 1 => Ok(children),
            groups => Err(self.place(play.at).malformed(format!(
                "this guess has {groups} groups of replies, and should have {}",
                length + 1
            ))),
        }
    }

    /// The moves that the notation leaves out: with one or two candidates, guess the first.
    fn ending(&self, left: &[Code]) -> Option<Tree> {
        match *left {
            [secret] if self.rules.goal() == Goal::Identify => Some(Tree::Known(secret)),
            [guess] => Some(Tree::Guess { guess, replies: Vec::new() }),
            [guess, other] => {
                let replies =
                    vec![(self.rules.score(&other, &guess).ok()?, self.ending(&[other])?)];
                Some(Tree::Guess { guess, replies })
            }
            _ => None,
        }
    }

    fn without_remark<'g>(&self, mut guess: &'g str) -> &'g str {
        while guess.chars().nth(self.rules.length()).is_some()
            && let Some(shorter) = guess.strip_suffix(['x', 'X', '*'])
        {
            guess = shorter;
        }
        guess
    }

    fn leaves(&self, guess: &Code, reply: Reply, part: &[Code]) -> String {
        let guess = self.rules.spell(guess);
        format!("the reply {reply} to {guess} leaves {} of the candidates", part.len())
    }

    fn place(&self, at: usize) -> Place {
        Place::at(self.text, at)
    }

    fn wrong(&self, at: usize, secrets: &[Code], cause: impl Into<Cause>) -> ReadError {
        self.place(at).wrong(secrets.first().map(|secret| self.rules.spell(secret)), cause)
    }
}
