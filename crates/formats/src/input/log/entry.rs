//! Clues as they were written, and the parts of their notation that depend on the whole log.

use numball_core::remedy::{Remedy, Setting};
use numball_core::{Cause, Clue, Code};

use super::meaning::Interpreter;
use super::reading::{LineError, Reading};
use super::said::{Named, Said};
use crate::input::notation::{Mark, Notation};
use crate::input::settings::Game;

/// A clue whose reply is not yet checked.
pub(super) struct Entry {
    pub guess: Code,
    pub said: Said,
    /// The lines of the guess and of the reply.
    pub lines: (usize, usize),
}

impl Entry {
    fn named(&self) -> Option<&Named> {
        match &self.said {
            Said::Named(named) => Some(named),
            _ => None,
        }
    }
}

/// Settles each `B` and each row of dashes, and checks each reply.
pub(super) fn settle(
    entries: Vec<Entry>,
    game: &Game,
    interpreter: Interpreter,
) -> Result<Reading, LineError> {
    check_dashes(&entries, game)?;
    let notations = || {
        entries
            .iter()
            .filter_map(|entry| entry.named()?.notation)
            .filter(|&own| own != Notation::Numbers)
    };
    let bare_b = bare_b(game, notations().filter_map(Notation::meaning_of_b));
    let notation = notations().next().filter(|_| !game.notation_is_chosen).unwrap_or(game.notation);
    let mut clues = Vec::new();
    for Entry { guess, mut said, lines: (_, line) } in entries {
        if let Said::Named(named) = &mut said
            && let Some(count) = named.get(Mark::B)
        {
            let beside = named.notation.and_then(Notation::meaning_of_b);
            let meaning = beside.or(bare_b).or((count == 0).then_some(Mark::Ball));
            let meaning = meaning.ok_or_else(|| (line, ambiguous_b(count)))?;
            named.settle_b(meaning).map_err(|cause| (line, cause.into()))?;
        }
        let reply = interpreter.reply(&guess, &said).map_err(|cause| (line, cause))?;
        clues.push((Clue { guess, reply }, line));
    }
    Ok(Reading::new(clues, notation))
}

/// Dashes are balls among plus and minus signs, and elsewhere stand for no mark. They are refused
/// beside another notation, and also when they fill every place and no other line has signs.
fn check_dashes(entries: &[Entry], game: &Game) -> Result<(), LineError> {
    let others = || entries.iter().filter_map(Entry::named).filter(|named| !named.is_dashes);
    let is_signs = |named: &Named| named.notation == Some(Notation::PlusMinus);
    if game.notation == Notation::PlusMinus || others().any(is_signs) {
        return Ok(());
    }
    let has_other_notation = others().any(|named| named.counts().count() > 0);
    let is_doubtful = |named: &Named| {
        named.is_dashes
            && (has_other_notation || named.get(Mark::Ball) == Some(game.rules.length()))
    };
    let text = "a dash may be a ball, or stand for no mark; write `0 0` for none";
    let remedy = Remedy::one_of(Setting::Notation, &["plus-minus"]).when("if it is a ball");
    let doubtful = entries.iter().find(|entry| entry.named().is_some_and(is_doubtful));
    doubtful.map_or(Ok(()), |entry| Err((entry.lines.1, Cause::new(text, remedy))))
}

/// What `B` is on a line that does not show it: from the other lines, the settings or the preset.
fn bare_b(game: &Game, mut elsewhere: impl Iterator<Item = Mark>) -> Option<Mark> {
    let chosen = game.notation.meaning_of_b().filter(|_| game.notation_is_chosen);
    match elsewhere.next() {
        Some(first) if elsewhere.all(|other| other == first) => Some(first),
        Some(_) => chosen,
        None => chosen.or(game.preset_b),
    }
}

fn ambiguous_b(count: usize) -> Cause {
    let text = format!(
        "`{count}B` is ambiguous: {count} bulls (in the right place) or {count} balls (misplaced)"
    );
    Cause::new(text, Remedy::one_of(Setting::Notation, &["bulls-cows", "sb"]))
}
