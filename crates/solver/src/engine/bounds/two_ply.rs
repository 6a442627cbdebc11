//! The two-ply bound: the candidate-ply bound of every part, for many guesses at once.
//!
//! Let no guess make more than b parts. A part of m secrets that opens with a miss takes at least
//! 2m + max(0, m - b) guesses. A candidate saves one of them if it separates the part or makes b - 1
//! parts, and two if it makes b.

use super::counting::Frame;
use crate::engine::control::{Control, Stopped};
use crate::engine::game::NumberedGame;
use crate::engine::partition::{Id, Penalty};
use crate::engine::prices::{Cost, Prices};

/// Whether the secret must be hit, the next four guesses have one price, and the back end has the kernel.
pub(crate) fn applies(game: &NumberedGame, prices: &Prices, depth: u32) -> bool {
    let price = prices.price(depth).filter(|&price| price > 0);
    game.must_hit
        && game.backend.packs()
        && price.is_some()
        && (1..4).all(|later| prices.price(depth + later) == price)
}

/// A lower bound for each of `guesses`. The secrets each weigh 1, and the bound [`applies`].
pub(crate) fn bounds(
    frame: Frame,
    set: &[Id],
    guesses: &[Id],
    control: &Control,
) -> Result<impl Iterator<Item = Cost> + use<>, Stopped> {
    let (most, packed) = (frame.branching.any, frame.game.backend.pack(guesses));
    // All pay for three guesses, but a secret that the first one hits for just that.
    let (base, miss) = (3 * set.len() as u64 - 2, 2);
    let penalty = Penalty { steps: vec![(most, 1)], miss, ceiling: None };
    let penalties = packed.penalties(set, &penalty, control)?;
    let rebates = packed.rebates(set, most, control)?;
    let price = frame.prices.charge(frame.depth, 1);
    let bound = move |lane| price * (base + penalties.get(lane) - rebates.get(lane));
    Ok((0..guesses.len() as Id).map(bound))
}
