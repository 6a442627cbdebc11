//! Looks for a symmetry that turns a tree's guess into the one that was played.
//!
//! Renamings are proposed from the counts of symbols in places, and each is confirmed. One that is
//! missed only makes the tree refuse the clue.

use numball_core::{Clue, Code, Rules, Stop, Tree, WorkError};

use super::renaming::{Renaming, heeding};

/// The search gives up after so many steps, and so many more for each candidate.
const STEPS: (usize, usize) = (2_000_000, 50);

/// A move at which the player leaves the tree.
pub struct Departure<'a> {
    pub rules: &'a Rules,
    /// Where the tree stands, and its candidates there.
    pub node: &'a Tree,
    pub candidates: &'a [Code],
    /// The player's clues so far, and the next guess.
    pub before: &'a [Clue],
    pub played: Code,
    pub stop: Stop<'a>,
}

/// For each symbol and place: how many candidates have it there, and what the game's secrets weigh
/// that do.
type Profile = Vec<Vec<(u64, u128)>>;

struct Search<'a> {
    at: &'a Departure<'a>,
    guess: Code,
    /// The tree's, and the player's.
    profiles: [Profile; 2],
    /// The new places and the new names so far.
    places: Vec<usize>,
    names: Vec<Option<usize>>,
    /// Whether names are tried from the last, which finds the reversal of the alphabet.
    is_backwards: bool,
    steps_left: usize,
}

impl Departure<'_> {
    pub fn renaming(&self) -> Result<Option<Renaming>, WorkError> {
        let rules = self.rules;
        let has_symmetries = rules.table().is_none() && rules.is_guess(&self.played);
        let Some(guess) = self.node.guess().filter(|_| has_symmetries) else { return Ok(None) };
        let symbols = rules.alphabet().symbols().len();
        let cells = |code: Code| (0..rules.length()).map(move |at| (code.symbols()[at], at));
        let mut of_game: Profile = vec![vec![(0, 0); rules.length()]; symbols];
        for secret in heeding(self.stop, rules.secrets()) {
            let secret = secret?;
            for (symbol, place) in cells(secret) {
                of_game[usize::from(symbol)][place].1 += u128::from(rules.weight(&secret));
            }
        }
        let profiles =
            [self.candidates, &rules.candidates(self.before, 0, self.stop)?].map(|set| {
                let mut profile = of_game.clone();
                for (symbol, place) in set.iter().copied().flat_map(cells) {
                    profile[usize::from(symbol)][place].0 += 1;
                }
                profile
            });
        let mut search = Search {
            at: self,
            guess,
            profiles,
            places: Vec::new(),
            names: vec![None; symbols],
            is_backwards: false,
            steps_left: STEPS.0 + STEPS.1 * self.candidates.len(),
        };
        let found = search.next_place()?;
        search.is_backwards = true;
        if found.is_some() { Ok(found) } else { search.next_place() }
    }
}

impl Search<'_> {
    /// Whether so much more work may be done.
    fn spend(&mut self, steps: usize) -> Result<bool, WorkError> {
        let before = self.steps_left;
        self.steps_left = before.saturating_sub(steps);
        let is_due = before / 4096 != self.steps_left / 4096;
        if is_due && (self.at.stop)() { Err(WorkError::Stopped) } else { Ok(self.steps_left > 0) }
    }

    /// Whether a symbol may take this name, as far as the places are settled.
    fn may_name(&self, symbol: usize, name: usize) -> bool {
        let [own, other] = [&self.profiles[0][symbol], &self.profiles[1][name]];
        let is_free =
            self.names[symbol].map_or(!self.names.contains(&Some(name)), |own| own == name);
        is_free && self.places.iter().zip(own).all(|(&place, count)| other[place] == *count)
    }

    /// Moves the next place, which also names the symbol that the guess has there.
    fn next_place(&mut self) -> Result<Option<Renaming>, WorkError> {
        let (place, length) = (self.places.len(), self.at.rules.length());
        if place == length {
            return self.next_symbol(0);
        }
        let symbol = usize::from(self.guess.symbols()[place]);
        let earlier = self.names[symbol];
        for target in (place..length).chain(0..place) {
            if self.places.contains(&target) || !self.spend(1)? {
                continue;
            }
            self.places.push(target);
            let name = usize::from(self.at.played.symbols()[target]);
            if self.may_name(symbol, name) {
                self.names[symbol] = Some(name);
                if let Some(found) = self.next_place()? {
                    return Ok(Some(found));
                }
                self.names[symbol] = earlier;
            }
            self.places.pop();
        }
        Ok(None)
    }

    /// Names the symbols from this one on.
    fn next_symbol(&mut self, symbol: usize) -> Result<Option<Renaming>, WorkError> {
        match self.names.get(symbol) {
            None => return self.confirmed(),
            Some(&Some(name)) if self.may_name(symbol, name) => {
                return self.next_symbol(symbol + 1);
            }
            Some(Some(_)) => return Ok(None),
            Some(None) => {}
        }
        let mut names =
            Vec::from_iter((0..self.names.len()).filter(|&name| self.may_name(symbol, name)));
        if self.is_backwards {
            names.reverse();
        }
        // Symbols that were never played are mostly alike, and so are those that are ruled out.
        let mut is_first_idle = true;
        names.retain(|&name| {
            let is_played = |clue: &Clue| clue.guess.symbols().contains(&(name as u8));
            let is_possible = self.profiles[1][name].iter().any(|cell| cell.0 > 0);
            (is_possible && self.at.before.iter().any(is_played))
                || std::mem::take(&mut is_first_idle)
        });
        for name in names {
            self.names[symbol] = Some(name);
            if self.spend(1)?
                && let Some(found) = self.next_symbol(symbol + 1)?
            {
                return Ok(Some(found));
            }
        }
        self.names[symbol] = None;
        Ok(None)
    }

    /// The renaming, if it is a symmetry. The profiles have shown that both sides have equally many
    /// candidates.
    fn confirmed(&mut self) -> Result<Option<Renaming>, WorkError> {
        let Departure { rules, node, candidates, before, stop, .. } = *self.at;
        let symbols = self.names.iter().flatten().copied().collect();
        let (renaming, mut pairs) = (Renaming { places: self.places.clone(), symbols }, Vec::new());
        for secret in candidates {
            match renaming.image(rules, secret) {
                Some(image) if self.spend(1)? && rules.fits(&image, before)? => {
                    pairs.push((*secret, image));
                }
                _ => return Ok(None),
            }
        }
        let is_symmetry = renaming.keeps_games(rules, node, &pairs, before, stop)?
            && renaming.keeps_codes(rules, stop)?;
        Ok(is_symmetry.then_some(renaming))
    }
}
