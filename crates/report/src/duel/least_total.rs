//! What a player loses by playing the tree of least total instead of the mix.

use num_traits::{One, ToPrimitive};
use numball_core::equilibrium::Fraction;
use numball_core::{phrase, say};
use numball_solver::PlainPlay;
use serde_json::{Value, json};

use super::{DuelReport, SEATS, player};
use crate::percent::nearest;
use crate::{Document, Table};

fn why() -> &'static str {
    phrase!(
        "A tree of least total takes the fewest guesses on average. But a duel asks only \
    who is quicker, and not by how much, so another tree can win more often."
    )
}

/// A player's chance with the tree against one opponent, and how much less that is than the mix's.
struct Outcome {
    chance: Fraction,
    loss: Fraction,
}

/// Against the other's mix, and against the best answer. The second needs proofs of both chances.
fn outcomes(report: &DuelReport, plain: &PlainPlay, seat: usize) -> [Option<Outcome>; 2] {
    let outcome = |chance: &Fraction, first: &Fraction| {
        let own = if seat == 0 { first.clone() } else { Fraction::one() - first };
        Outcome { chance: chance.clone(), loss: own - chance }
    };
    let best = plain.against_best[seat].as_ref().zip(report.duel.value());
    [
        Some(outcome(&plain.against_mix[seat], &report.replay.chance)),
        best.map(|(chance, value)| outcome(chance, value)),
    ]
}

pub fn add(document: &mut Document, report: &DuelReport, plain: &PlainPlay) {
    let percent = |share: &Fraction| format!("{}%", nearest(share.to_f64().unwrap_or_default(), 4));
    let mut table =
        Table::new([phrase!("player"), phrase!("against"), phrase!("chance"), phrase!("loss")])
            .numeric(2..4);
    // A loss against mixes that may still improve says nothing: they are often this very tree.
    let is_proved = report.duel.value().is_some();
    for seat in 0..SEATS.len() {
        let opponents = [phrase!("the other's mix"), phrase!("the best answer to this tree")];
        for (against, outcome) in opponents.into_iter().zip(outcomes(report, plain, seat)) {
            if let Some(Outcome { chance, loss }) = outcome {
                let loss = if is_proved { percent(&loss) } else { phrase!("not known").into() };
                table.row([player(seat).into(), against.into(), percent(&chance), loss]);
            }
        }
    }
    let (so_far, total) =
        (if plain.is_least { "" } else { phrase!(" found so far") }, plain.stats.total);
    let title = say!(
        "A player who plays a tree of the least total{so_far} ({total}) instead of the mix:",
        so_far,
        total
    );
    document
        .section(phrase!("Why not just be quickest on average?"), [why().into()])
        .table(table.titled(title));
    document.terms([
        (
            phrase!("against"),
            phrase!("The opponent keeps to the mix above, or knows the tree and answers it best."),
        ),
        (phrase!("chance"), phrase!("How often the player wins with that tree.")),
        (
            phrase!("loss"),
            phrase!(
                "The share of all duels given away by it. It is known once the mixes are proved."
            ),
        ),
    ]);
}

pub fn json(report: &DuelReport, plain: &PlainPlay) -> Value {
    let mut result = report.figures(&plain.stats);
    result["is_least"] = plain.is_least.into();
    for (seat, key) in SEATS.into_iter().enumerate() {
        let [mix, best] = outcomes(report, plain, seat).map(|outcome| {
            outcome.map(
                |own| json!({ "chance": own.chance.to_string(), "loss": own.loss.to_string() }),
            )
        });
        result[key] = json!({ "against_mix": mix, "against_best": best });
    }
    result
}
