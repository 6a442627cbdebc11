//! Numbers a table's answers as they come. An *answer* is the set of replies of one pair.

use std::collections::HashMap;
use std::fmt::{Display, Write};

use super::error::TableError;
use super::names::Names;
use crate::label::Label;

#[derive(Default)]
pub(super) struct Answers {
    pub replies: Vec<Label>,
    /// For each answer, its label and the places of its members in `replies`.
    pub all: Vec<(Label, Vec<u16>)>,
    /// For the label of each answer with several members, those in order.
    pub choices: HashMap<Label, Vec<Label>>,
    /// For each reply, its number as an answer, and its text before outer spaces were dropped.
    numbers: HashMap<&'static str, (u16, String)>,
    /// The number of each answer with several members, by their numbers.
    sets: HashMap<Vec<u16>, u16>,
    text: String,
}

impl Answers {
    pub fn number(
        &mut self,
        replies: impl IntoIterator<Item: Display>,
        names: &Names,
        secret: usize,
        guess: usize,
    ) -> Result<u16, TableError> {
        let mut each = replies.into_iter().map(|own| self.of_reply(own, names, secret, guess));
        let (first, second) = (each.next().transpose()?, each.next().transpose()?);
        let mut members = match (first, second) {
            (None, _) => return Err(blank(names, secret, guess)),
            (Some(only), None) => return Ok(only),
            (Some(first), Some(second)) => {
                [Ok(first), Ok(second)].into_iter().chain(each).collect::<Result<Vec<_>, _>>()?
            }
        };
        members.sort_unstable();
        members.dedup();
        if let [only] = members[..] {
            return Ok(only);
        } else if let Some(&known) = self.sets.get(&members) {
            return Ok(known);
        }
        let (mut labels, places): (Vec<Label>, _) = members
            .iter()
            .map(|&own| &self.all[usize::from(own)])
            .map(|own| (own.0, own.1[0]))
            .unzip();
        labels.sort_unstable();
        // No reply begins with a space, so no reply has this label.
        let label = Label::new(&format!(" {labels:?}"));
        let number = self.add(label, places)?;
        self.choices.insert(label, labels);
        self.sets.insert(members, number);
        Ok(number)
    }

    fn of_reply(
        &mut self,
        reply: impl Display,
        names: &Names,
        secret: usize,
        guess: usize,
    ) -> Result<u16, TableError> {
        self.text.clear();
        // A reply that fails to display is refused as blank.
        let has_failed = write!(self.text, "{reply}").is_err();
        let text = self.text.trim();
        if has_failed || text.is_empty() {
            return Err(blank(names, secret, guess));
        } else if names.rows[guess].is_some() && text.eq_ignore_ascii_case("hit") {
            let (secret, guess) = (names.all[secret].clone(), names.all[guess].clone());
            return Err(TableError::FalseHit { secret, guess });
        }
        if let Some((number, earlier)) = self.numbers.get(text) {
            return match *earlier == self.text {
                true => Ok(*number),
                false => Err(TableError::OnlySpacesDiffer(earlier.clone(), self.text.clone())),
            };
        }
        let label = Label::new(text);
        let number = self.add(label, vec![self.replies.len() as u16])?;
        self.replies.push(label);
        self.numbers.insert(label.as_str(), (number, self.text.clone()));
        Ok(number)
    }

    fn add(&mut self, label: Label, places: Vec<u16>) -> Result<u16, TableError> {
        if self.all.len() == Label::MAX_PER_GAME {
            return Err(TableError::TooManyReplies);
        }
        self.all.push((label, places));
        Ok(self.all.len() as u16 - 1)
    }
}

fn blank(names: &Names, secret: usize, guess: usize) -> TableError {
    TableError::BlankReply { secret: names.all[secret].clone(), guess: names.all[guess].clone() }
}
