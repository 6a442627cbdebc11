//! From keywords to a game.

use anyhow::Context;
use numball_core::Clue;
use numball_formats::input::Settings;
use numball_report::Spelling;
use pyo3::prelude::*;

use crate::error::Result;
use crate::keywords::Keywords;
use crate::position::Position;
use crate::supervisor::supervise;

/// The settings that the rule keywords state. `cells` is a table in the form of saved files.
pub fn settings(keywords: &Keywords) -> Result<Settings> {
    let mut own = Settings::default();
    let spec = &mut own.spec;
    spec.length = keywords.number("length")?;
    spec.alphabet = keywords.text("alphabet")?;
    spec.guess_alphabet = keywords.text("guess_alphabet")?;
    spec.repeats = keywords.word("repeats")?;
    spec.leading_zero = keywords.word("leading_zero")?;
    spec.feedback = keywords.word("feedback")?;
    spec.guesses = keywords.word("guesses")?;
    spec.goal = keywords.word("goal")?;
    spec.reply = keywords.get("reply", "a formula or a function")?;
    spec.condition = keywords.get("where", "a formula or a function")?;
    if keywords.is_true("keep_decomposed")? {
        spec.keep_decomposed();
    }
    if let Some(cells) = keywords.text("cells")? {
        let table = serde_json::from_str::<serde_json::Value>(&cells)?;
        spec.table = Some(serde_json::from_value(table)?);
    }
    (own.secrets, own.guess_list) = (keywords.file("secrets")?, keywords.file("guess_list")?);
    (own.weights, own.table) = (keywords.file("weights")?, keywords.path("table")?);
    if own.secrets.is_none() {
        spec.secrets = keywords.texts("secrets")?;
    }
    if own.guess_list.is_none() {
        spec.guess_list = keywords.texts("guess_list")?;
    }
    if own.weights.is_none() {
        spec.weights = keywords.get("weights", "a dict of secrets and whole numbers from 0 up")?;
    }
    (own.name, own.notation) = (keywords.text("name")?, keywords.word("notation")?);
    own.encoding = keywords.word("encoding")?;
    let named = |name| Settings::named_in(name, own.encoding);
    let mut base = keywords.path("rules")?.map(named).transpose()?.unwrap_or_default();
    // A list that is given here takes the place of a rule file's own.
    base.secrets.take_if(|_| spec.secrets.is_some());
    base.guess_list.take_if(|_| spec.guess_list.is_some());
    base.weights.take_if(|_| spec.weights.is_some());
    Ok(own.or(base))
}

/// The start of the game that the keywords state, and its warnings.
#[pyfunction]
pub fn new_game(keywords: Keywords) -> Result<(Position, Vec<String>)> {
    let settings = settings(&keywords)?;
    supervise(&keywords, move |_| {
        let game = settings.load()?;
        let warnings = game.warnings.iter().map(|own| Spelling::Keywords.explain(own)).collect();
        Ok((Position::new(game, &settings)?, warnings))
    })
}

/// The position that `Position.state` and `Position.clues` describe.
#[pyfunction]
pub fn restore_game(
    rules: &str,
    keywords: [Option<String>; 3],
    clues: Vec<(String, String)>,
) -> Result<Position> {
    let ([preset, notation, name], mut settings) = (keywords, Settings::default());
    settings.spec = serde_json::from_str(rules)?;
    settings.preset = preset.map(|own| own.parse()).transpose()?;
    settings.notation = notation.map(|own| own.parse()).transpose()?;
    settings.name = Some(name.unwrap_or_default());
    let start = Position::new(settings.load()?, &settings)?;
    let clue = |(guess, reply): &(String, String)| {
        let guess = start.rules().played(guess)?;
        let reply = start.rules().reply_from_key(&guess, reply).context("a clue is damaged")?;
        Ok(Clue { guess, reply })
    };
    Ok(start.with_clues(clues.iter().map(clue).collect::<Result<_>>()?))
}
