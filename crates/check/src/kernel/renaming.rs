//! A renaming of the codes turns a position into one of the same cost, if it keeps the weights and
//! the way in which each allowed guess splits the candidates. That is confirmed reply by reply.
//!
//! Under [`Allowed::Heeding`] it must also carry `heeds` over. That alone is the caller's to ensure.

use std::sync::Arc;

use super::game::{Allowed, Game, Id, Position, Reply, sorted};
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
    let rows = |&secret: &Id| (&game.rows[secret][..], &game.rows[image[secret]][..]);
    let rows = Vec::from_iter(at.set.iter().map(rows));
    // Mostly the replies even stay the same, which is quicker to see. If the codes of the whole game only
    // change places in pairs, then the two rows of a pair ask for the same comparisons.
    let only_swaps = at.depth == 0 && (0..image.len()).all(|code| image[image[code]] == code);
    let stays = |(&secret, &(old, new)): (&Id, &(&[Reply], &[Reply]))| match game.allowed {
        _ if only_swaps && image[secret] < secret => true,
        Allowed::All => agrees(old, new, &image),
        _ => at.allowed.iter().all(|&guess| new[image[guess]] == old[guess]),
    };
    if !at.set.iter().zip(&rows).all(stays) {
        confirm_splits(game, &at.allowed, &rows, &image)?;
    }
    Ok(image)
}

/// Whether the new row has each reply of the old one, at the image of its guess.
fn agrees(old: &[Reply], new: &[Reply], image: &[Id]) -> bool {
    // A fresh copy is quicker to read out of order.
    let new = new.to_vec();
    old.iter().zip(image).fold(0, |changes, (old, &guess)| changes | (old ^ new[guess])) == 0
}

/// Confirms that two secrets give a guess the same reply just when their images do so for its image.
/// `rows` has the replies of each secret, and those of its image.
fn confirm_splits(
    game: &Game,
    guesses: &[Id],
    rows: &[(&[Reply], &[Reply])],
    image: &[Id],
) -> Result<(), Fault> {
    // For each old reply, the last guess that got it and the new reply then; and for each new reply,
    // the last guess that got it.
    let (mut forth, mut back) = (vec![(Id::MAX, 0); game.replies], vec![Id::MAX; game.replies]);
    for &guess in guesses {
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
