//! A renaming of the codes turns a position into one of the same cost, if it keeps the weights and
//! the way in which each allowed guess splits the candidates. That is confirmed reply by reply.
//!
//! Under [`Allowed::Heeding`] it must also carry `heeds` over. That alone is the caller's to ensure.

use std::sync::Arc;

use super::game::{Allowed, Game, Id, Position, sorted};
use super::{Fault, ensure};

/// The image of a code, if it has one.
type Rename = dyn Fn(Id) -> Option<Id> + Send + Sync;

/// A renaming that is confirmed for the start, which it turns into itself. So it holds for every
/// position, and so does any product of such renamings.
#[derive(Clone)]
pub(crate) struct Automorphism(Arc<[Id]>);

impl Automorphism {
    pub fn confirm(game: &Game, rename: &Rename) -> Option<Self> {
        confirm(game, &game.start, rename).ok().map(|image| Self(image.into()))
    }
}

pub(crate) enum Renaming {
    /// One after the other.
    Product(Box<[Automorphism]>),
    /// It is confirmed anew for each position that it is applied to.
    Other(Box<Rename>),
}

impl Renaming {
    fn image(&self, code: Id) -> Option<Id> {
        match self {
            Self::Product(factors) => Some(factors.iter().fold(code, |code, own| own.0[code])),
            Self::Other(rename) => rename(code),
        }
    }

    /// The image of each code. Only those mean anything that matter where it is confirmed.
    pub(super) fn images(&self, game: &Game) -> Vec<Id> {
        let mut images = Vec::from_iter(0..game.rows.len());
        match self {
            Self::Product(factors) => {
                factors
                    .iter()
                    .for_each(|own| images.iter_mut().for_each(|code| *code = own.0[*code]));
            }
            Self::Other(rename) => {
                images.iter_mut().for_each(|code| *code = rename(*code).unwrap_or(*code))
            }
        }
        images
    }

    pub(super) fn apply(&self, game: &Game, at: &Position) -> Result<Position, Fault> {
        if let Self::Other(rename) = self {
            confirm(game, at, rename)?;
        }
        let image = |&code: &Id| self.image(code);
        let allowed = match game.allowed {
            Allowed::All => Arc::clone(&at.allowed),
            _ => sorted(at.allowed.iter().filter_map(image)).into(),
        };
        Ok(Position { set: at.set.iter().filter_map(image).collect(), allowed, depth: at.depth })
    }
}

/// Confirms a renaming for one position, and gives the image of each code that matters there.
fn confirm(game: &Game, at: &Position, rename: &Rename) -> Result<Vec<Id>, Fault> {
    let (mut image, mut is_taken) = (vec![Id::MAX; game.rows.len()], vec![false; game.rows.len()]);
    for &code in at.set.iter().chain(at.allowed.iter()) {
        if image[code] == Id::MAX {
            image[code] = rename(code).filter(|&new| !is_taken[new]).ok_or(Fault::NoImage(code))?;
            is_taken[image[code]] = true;
        }
    }
    for &old in &at.set {
        let is_secret = game.rows[image[old]].len() == game.start.allowed.len();
        let is_kept = is_secret && game.weights[image[old]] == game.weights[old];
        ensure(is_kept, Fault::OtherWeight(old))?;
    }
    at.allowed
        .iter()
        .try_for_each(|&old| ensure(game.is_guess(image[old]), Fault::OtherParts(old)))?;
    // Mostly the replies even stay the same, which is quicker to see.
    if !keeps_replies(game, at, &image) {
        confirm_splits(game, at, &image)?;
    }
    Ok(image)
}

/// Whether each candidate gives each allowed guess the reply that their images do.
fn keeps_replies(game: &Game, at: &Position, image: &[Id]) -> bool {
    let rows = |secret: Id| (&game.rows[secret], &game.rows[image[secret]]);
    let guesses = game.start.allowed.len();
    if at.allowed.len() < guesses || guesses > 1 << 16 {
        let mut rows = at.set.iter().copied().map(rows);
        return rows.all(|(old, new)| at.allowed.iter().all(|&own| old[own] == new[image[own]]));
    }
    // If the codes of the whole game change places in pairs, both rows of a pair ask for the same.
    let only_swaps = at.depth == 0 && (0..image.len()).all(|code| image[image[code]] == code);
    let secrets = at.set.iter().copied().filter(|&own| !only_swaps || own <= image[own]);
    // No index of 16 bits can miss this array, so the loop needs no test of that.
    let columns = Vec::from_iter(image[..guesses].iter().map(|&own| own as u16));
    let mut copy = [0; 1 << 16];
    secrets.map(rows).all(|(old, new)| {
        copy[..guesses].copy_from_slice(new);
        let changes = old.iter().zip(&columns).map(|(old, &own)| old ^ copy[usize::from(own)]);
        changes.fold(0, |all, own| all | own) == 0
    })
}

/// Confirms that two secrets give a guess the same reply just when their images do so for its image.
fn confirm_splits(game: &Game, at: &Position, image: &[Id]) -> Result<(), Fault> {
    let rows = |&secret: &Id| (&game.rows[secret][..], &game.rows[image[secret]][..]);
    let rows = Vec::from_iter(at.set.iter().map(rows));
    // For each old reply, the last guess that got it and the new reply then; and for each new reply,
    // the last guess that got it.
    let (mut forth, mut back) = (vec![(Id::MAX, 0); game.replies], vec![Id::MAX; game.replies]);
    for &guess in at.allowed.iter() {
        let is_alike = rows.iter().all(|(old, new)| {
            let (old, new) = (usize::from(old[guess]), usize::from(new[image[guess]]));
            if forth[old].0 != guess && back[new] != guess {
                (forth[old], back[new]) = ((guess, new), guess);
            }
            forth[old] == (guess, new)
        });
        ensure(is_alike, Fault::OtherParts(guess))?;
    }
    Ok(())
}
