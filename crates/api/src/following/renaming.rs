//! A renaming of symbols and places, and the confirmation that it is a symmetry.

use std::collections::{BTreeMap, BTreeSet};

use numball_core::{Clue, Code, Rules, Stop, Tree, WorkError};

/// A new place for each place, and a new name for each symbol.
pub struct Renaming {
    pub places: Vec<usize>,
    pub symbols: Vec<usize>,
}

impl Renaming {
    /// What a code turns into, unless that is no guess of the game.
    pub fn image(&self, rules: &Rules, code: &Code) -> Option<Code> {
        let mut image = vec![' '; self.places.len()];
        for (&place, &symbol) in self.places.iter().zip(code.symbols()) {
            image[place] = rules.alphabet().symbols()[self.symbols[usize::from(symbol)]];
        }
        rules.guess(&String::from_iter(image)).ok()
    }

    /// Whether guesses stay guesses, and secrets stay secrets of the same weight.
    pub fn keeps_codes(&self, rules: &Rules, stop: Stop) -> Result<bool, WorkError> {
        let role = |code: &Code| (rules.is_secret(code), rules.weight(code));
        for code in heeding(stop, rules.guesses()) {
            let code = code?;
            if self.image(rules, &code).is_none_or(|image| role(&image) != role(&code)) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Whether the renamed tree is legal after `clues`, and splits the images of the secrets as the
    /// tree splits the secrets. Each secret comes with its image.
    pub fn keeps_games(
        &self,
        rules: &Rules,
        node: &Tree,
        secrets: &[(Code, Code)],
        clues: &[Clue],
        stop: Stop,
    ) -> Result<bool, WorkError> {
        let Some(own) = node.guess() else { return Ok(true) };
        let Some(guess) = self.image(rules, &own) else { return Ok(false) };
        let mut parts = BTreeMap::<_, Vec<_>>::new();
        for pair in heeding(stop, secrets.iter()) {
            let &(secret, image) = pair?;
            let replies = (rules.score(&secret, &own)?, rules.score(&image, &guess)?);
            parts.entry(replies).or_default().push((secret, image));
        }
        let (before, after): (BTreeSet<_>, BTreeSet<_>) = parts.keys().copied().unzip();
        if [before.len(), after.len()] != [parts.len(); 2] || !rules.allows(&guess, clues)? {
            return Ok(false);
        }
        for ((own, reply), part) in parts {
            let clues = [clues, &[Clue { guess, reply }]].concat();
            if let Some(next) = node.after(own)
                && !self.keeps_games(rules, next, &part, &clues, stop)?
            {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

/// The items, with a look at `stop` now and then.
pub fn heeding<T>(
    stop: Stop,
    items: impl Iterator<Item = T>,
) -> impl Iterator<Item = Result<T, WorkError>> {
    let heed = move |(done, item)| match done % 1024 == 1023 && stop() {
        true => Err(WorkError::Stopped),
        false => Ok(item),
    };
    (0usize..).zip(items).map(heed)
}
