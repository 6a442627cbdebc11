//! A renaming of places and symbols. It turns a position into one of the same cost, if it keeps
//! the weights and the way in which each allowed guess splits the candidates. That is confirmed
//! each time, reply by reply.

use rustc_hash::FxHashMap;
use serde::Deserialize;

use crate::Error;
use crate::claim::GuessRule;
use crate::codes::Word;
use crate::game::{ClaimedGame, Id, Reply, Subgame, sorted};
use crate::limits::require;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Renaming {
    /// Where the symbol of each place moves to.
    places: Vec<usize>,
    /// Pairs of an old and a new symbol: one text for all places, or one for each old place.
    symbols: Vec<String>,
}

impl Renaming {
    /// The renamed position, and the new number of each code that matters there.
    pub fn apply(&self, game: &ClaimedGame, at: &Subgame) -> Result<(Subgame, Vec<Id>), Error> {
        let image = self.images(game, at)?;
        for &secret in &at.set {
            let (old, new) = (secret, image[secret]);
            let is_kept = !game.rows[new].is_empty() && game.weights[new] == game.weights[old];
            require!(is_kept, "a renaming turns {} into no secret of its weight", game.spell(old));
        }
        let rows = |&secret: &Id| (&game.rows[secret][..], &game.rows[image[secret]][..]);
        let rows = Vec::from_iter(at.set.iter().map(rows));
        // Mostly the replies even stay the same, which is quicker to see.
        let stays = |&(old, new): &(&[Reply], &[Reply])| {
            at.allowed.iter().all(|&guess| new.get(image[guess]) == Some(&old[guess]))
        };
        if !rows.iter().all(stays) {
            confirm_splits(game, &at.allowed, &rows, &image)?;
        }
        let set = at.set.iter().map(|&secret| image[secret]).collect();
        let allowed = match game.guess_rule {
            GuessRule::Any => at.allowed.clone(),
            GuessRule::Consistent | GuessRule::Hard => {
                sorted(at.allowed.iter().map(|&guess| image[guess])).into()
            }
        };
        Ok((Subgame { set, allowed, depth: at.depth }, image))
    }

    /// Different codes get different images, since places and symbols are only permuted.
    fn images(&self, game: &ClaimedGame, at: &Subgame) -> Result<Vec<Id>, Error> {
        let (length, texts) = (self.places.len(), self.symbols.len());
        let pairs = Vec::from_iter(self.symbols.iter().map(|text| Word::from_iter(text.chars())));
        let permutes = |pairs: &Word| {
            let side = |skip| sorted(pairs.iter().skip(skip).step_by(2).map(|&own| own as usize));
            pairs.len() <= 510 && side(0) == side(1) && side(0).is_sorted_by(|a, b| a < b)
        };
        // Hard mode compares symbols across places, so they must be renamed alike.
        let has_shape = texts == 1 || (texts == length && game.guess_rule != GuessRule::Hard);
        require!(
            has_shape
                && length <= 16
                && pairs.iter().all(permutes)
                && sorted(self.places.iter().copied()).into_iter().eq(0..length),
            "a renaming is no permutation of places and symbols"
        );
        let names = |place: usize| pairs[place % texts].chunks(2).map(|pair| (pair[0], pair[1]));
        let names = Vec::from_iter((0..length).map(names).map(FxHashMap::from_iter));
        let (mut image, mut new) = (vec![Id::MAX; game.words.len()], vec![' '; length]);
        for &code in at.set.iter().chain(at.allowed.iter()) {
            let old = &game.words[code];
            for (place, (&symbol, &to)) in old.iter().zip(&self.places).enumerate() {
                new[to] = names[place].get(&symbol).copied().unwrap_or(symbol);
            }
            let found = game.ids.get(&new).filter(|_| old.len() == length);
            let lost = || format!("a renaming takes {} out of the game", game.spell(code));
            image[code] = *found.ok_or_else(|| Error::Refused(lost()))?;
        }
        Ok(image)
    }
}

/// Confirms that two secrets give a guess the same reply just when their images do so for its image.
/// `rows` has the replies of each secret, and those of its image.
fn confirm_splits(
    game: &ClaimedGame,
    guesses: &[Id],
    rows: &[(&[Reply], &[Reply])],
    image: &[Id],
) -> Result<(), Error> {
    // For each old reply, the last guess that got it and the new reply then; and for each new reply,
    // the last guess that got it.
    let mut forth = vec![(Id::MAX, 0); game.labels.len()];
    let mut back = vec![Id::MAX; game.labels.len()];
    for &guess in guesses {
        let is_alike = game.is_guess(image[guess])
            && rows.iter().all(|(old, new)| {
                let (old, new) = (usize::from(old[guess]), usize::from(new[image[guess]]));
                if forth[old].0 != guess && back[new] != guess {
                    (forth[old], back[new]) = ((guess, new), guess);
                }
                forth[old] == (guess, new)
            });
        require!(is_alike, "a renaming changes what the guess {} tells", game.spell(guess));
    }
    Ok(())
}
