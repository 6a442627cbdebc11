//! A whole game as CSV. `layout` finds the secrets, the guesses and the replies in the sheet, `grid`
//! collects them, and this file refuses names that may differ only by a slip.

mod grid;
mod layout;
#[cfg(test)]
mod tests;

use std::collections::{HashMap, HashSet};

use numball_core::remedy::{Remedy, Setting, Value};
use numball_core::{Goal, ReplyTable};

use self::layout::Layout;
use super::error::excerpt;
use super::given::Content;
use super::sheet::loosely;
use super::{InputError, Source};

/// `goal` is the one that the user states, if any.
pub(super) fn read(
    content: Content<ReplyTable>,
    goal: Option<Goal>,
    source: &dyn Source,
) -> Result<ReplyTable, InputError> {
    match content {
        Content::Text(text) => grid::read(&Layout::of(&text, source)?, goal),
        Content::Values(table) => {
            let mut replies = Spellings::default();
            let slip = table.replies().iter().find_map(|reply| replies.add(reply.as_str()));
            let slip = slip.or_else(|| Some(missed_hit(table)?.1));
            slip.map_or_else(|| Ok(table.clone()), |cause| Err(InputError::new(cause)))
        }
    }
}

/// The remedy for text that was given as something else, if it is clearly a whole game's table.
pub(super) fn remedy_if_table(text: &str) -> Option<Remedy> {
    let layout = Layout::of(text, &()).ok().filter(|layout| layout.is_labelled)?;
    let table = grid::read(&layout, None).ok()?;
    let remedy = Remedy::set([(Setting::Table, Value::Unknown)]).when("for a table of replies");
    (table.secrets().len() > 1).then_some(remedy)
}

/// The first spelling of each reply.
#[derive(Default)]
struct Spellings(HashMap<String, String>);

impl Spellings {
    /// Takes a new reply, and says why it is refused if it may be an earlier one, spelled otherwise.
    fn add(&mut self, reply: &str) -> Option<String> {
        let first = self.0.entry(loosely(reply)).or_insert_with(|| reply.to_owned());
        (first != reply).then(|| {
            let (first, reply) = (excerpt(first), excerpt(reply));
            format!(
                "the replies `{first}` and `{reply}` may be one reply or two; spell them alike, or \
                 give one another name"
            )
        })
    }
}

/// A secret that no guess hits, though one has nearly its name, and why that is refused.
fn missed_hit(table: &ReplyTable) -> Option<(&str, String)> {
    let exact = HashSet::<&str>::from_iter(table.guesses());
    let alike = HashMap::<_, _>::from_iter(table.guesses().map(|guess| (loosely(guess), guess)));
    table.secrets().filter(|secret| !exact.contains(secret)).find_map(|secret| {
        let (guess, name) = (excerpt(alike.get(&loosely(secret))?), excerpt(secret));
        let cause = format!(
            "the guess `{guess}` may or may not be meant to hit the secret `{name}`; spell them \
             alike, or give one another name"
        );
        Some((secret, cause))
    })
}
