//! A whole game as CSV. `layout` finds the secrets, the guesses and the replies in the sheet, `grid`
//! collects them, and this file refuses names that may differ only by a slip.

mod grid;
mod layout;
#[cfg(test)]
mod tests;

use std::collections::{HashMap, HashSet};

use numball_core::remedy::{Remedy, Setting, Value};
use numball_core::{Goal, Reply, ReplyTable, RuleSpec, Rules, phrase, say};

pub use self::layout::Figure;
use self::layout::Layout;
use super::error::excerpt;
use super::given::Content;
use super::sheet::loosely;
use super::{InputError, Source};

/// What the user states beside a table.
#[derive(Clone, Copy, Default)]
pub(super) struct Stated {
    pub goal: Option<Goal>,
    /// Whether a pair may have several replies.
    pub several: bool,
}

/// The table, and the columns of costs or weights that are no part of it.
pub(super) fn read(
    content: Content<ReplyTable>,
    stated: Stated,
    source: &dyn Source,
) -> Result<(ReplyTable, Vec<(String, Figure)>), InputError> {
    match content {
        Content::Text(text) => {
            let layout = Layout::of(&text, source)?;
            let table = grid::read(&layout, stated, source)?;
            if stated.several && !table.has_several_replies() {
                return Err(InputError::new(phrase!(
                    "`several-replies` is set, but no secret and guess have several rows that \
                     differ. A cell holds one reply, so write a row for each that the setter may \
                     give; in a matrix, repeat the secret's row"
                )));
            }
            Ok((table, layout.ignored_columns()))
        }
        Content::Values(table) => match slip(table, &HashSet::new(), source)? {
            Some((_, cause)) => Err(InputError::new(cause)),
            None => Ok((table.clone(), Vec::new())),
        },
    }
}

/// The remedy for costs that were given in another way than as a list.
pub(super) fn costs_remedy() -> Remedy {
    Remedy::set([(Setting::Costs, Value::Unknown)]).when(phrase!("for a list of costs"))
}

/// The remedy for text that was given as something else, if it is clearly a whole game's table.
pub(super) fn remedy_if_table(text: &str) -> Option<Remedy> {
    let layout = Layout::of(text, &()).ok().filter(|layout| layout.is_labelled)?;
    let table = grid::read(&layout, Stated { goal: None, several: true }, &()).ok()?;
    let remedy =
        Remedy::set([(Setting::Table, Value::Unknown)]).when(phrase!("for a table of replies"));
    (table.secrets().len() > 1).then_some(remedy)
}

/// A secret whose row has a name or a reply that may be another, spelled otherwise, and why that is
/// refused. The replies in `exact` are known to be meant.
fn slip(
    table: &ReplyTable,
    exact: &HashSet<String>,
    source: &dyn Source,
) -> Result<Option<(String, String)>, InputError> {
    let mut spellings = HashMap::<_, Vec<_>>::new();
    for &reply in table.replies().iter().filter(|reply| !exact.contains(reply.as_str())) {
        spellings.entry(loosely(reply.as_str())).or_default().push(Reply::Named(reply));
    }
    let twins = spellings.values().filter(|own| own.len() > 1).enumerate();
    let kinds = HashMap::<_, _>::from_iter(
        twins.flat_map(|(kind, own)| own.iter().map(move |reply| (reply, kind))),
    );
    if kinds.is_empty() {
        return Ok(missed_hit(table));
    }
    // Replies to different guesses are never compared, so their spelling changes nothing.
    let spec = RuleSpec { table: Some(table.clone()), ..RuleSpec::default() };
    let rules = Rules::new(spec).map_err(InputError::new)?;
    for guess in rules.guesses() {
        source.poll()?;
        let mut firsts = HashMap::new();
        for secret in rules.secrets() {
            let twin = |reply: Reply| {
                let first = *firsts.entry(kinds.get(&reply)?).or_insert(reply);
                (first != reply).then_some((first, reply))
            };
            let mut replies = rules.replies(&secret, &guess).map_err(InputError::new)?;
            if let Some((first, reply)) = replies.find_map(twin) {
                let [first, reply, guess] =
                    [first.to_string(), reply.to_string(), rules.spell(&guess)]
                        .map(|own| excerpt(&own));
                let cause = say!(
                    "the replies `{first}` and `{reply}` to the guess `{guess}` may be one reply \
                     or two; spell them alike, or give one another name",
                    first,
                    reply,
                    guess
                );
                return Ok(Some((rules.spell(&secret), cause)));
            }
        }
    }
    Ok(missed_hit(table))
}

/// A secret that no guess hits, though one has nearly its name, and why that is refused.
fn missed_hit(table: &ReplyTable) -> Option<(String, String)> {
    let exact = HashSet::<&str>::from_iter(table.guesses());
    let alike = HashMap::<_, _>::from_iter(table.guesses().map(|guess| (loosely(guess), guess)));
    table.secrets().filter(|secret| !exact.contains(secret)).find_map(|secret| {
        let (guess, name) = (excerpt(alike.get(&loosely(secret))?), excerpt(secret));
        let cause = say!(
            "the guess `{guess}` may or may not be meant to hit the secret `{name}`; spell them \
             alike, or give one another name",
            guess,
            name
        );
        Some((secret.to_owned(), cause))
    })
}
