//! `--tree`: a saved tree to play by.

use std::path::Path;

use anyhow::{Context, Result};
use numball_formats::input::Game;
use numball_formats::saved::Saved;

use super::rules::RuleArgs;
use super::tree_file;
use crate::terminal;

/// Reads and replays the tree. The game is the file's own, if it has one.
pub fn load(path: &Path, rules: &RuleArgs) -> Result<(Game, Saved)> {
    let mut rules = rules.clone();
    rules.follow_tree(path);
    let mut game = rules.load()?;
    let read = tree_file::read(path, &game.rules, &[], game.encoding)?;
    let saved =
        read.map_err(numball_core::WorkError::from).and_then(|saved| saved.verify(numball_core::NEVER).map(|_| saved));
    let saved = saved.with_context(|| format!("the tree in {} is wrong", path.display()))?;
    if rules.is_given() && saved.rules != game.rules {
        terminal::warn(tree_file::OWN_RULES);
    }
    game.rules = saved.rules.clone();
    Ok((game, saved))
}
