//! What the second player of a duel does otherwise than the first, and to what end.

use numball_core::{Ties, phrase, say};

use super::DuelReport;
use crate::equilibrium::differences;
use crate::mix::tree_name;
use crate::percent;
use crate::wording::{counted, joined};

/// More than the error of a sum of expected counts.
const ROUNDING: f64 = 1e-9;

pub fn paragraphs(report: &DuelReport) -> Vec<String> {
    let need = match report.duel.ties {
        Ties::First => phrase!(
            "The second player loses a tie, and so wins only by being a whole guess quicker."
        ),
        Ties::Second => {
            phrase!("The second player wins a tie, and so only has to keep up with the first.")
        }
        Ties::Split => {
            phrase!("A tie is shared, so the second player has the same task as the first.")
        }
    };
    vec![need.into(), pace(report), first_difference(report)]
}

/// Where the second player is furthest ahead, and where furthest behind.
fn pace(report: &DuelReport) -> String {
    let (counts, all) =
        ([0, 1].map(|seat| report.histogram(seat)), report.duel.rules.secret_count());
    let found =
        |guesses| counts.each_ref().map(|own| own.iter().take(guesses).sum::<f64>() / all as f64);
    let widest = |sign: f64| {
        let lead = |guesses: usize| sign * (found(guesses)[1] - found(guesses)[0]);
        let lengths = (1..counts[0].len().max(counts[1].len())).filter(|&own| lead(own) > ROUNDING);
        let widest = lengths.max_by(|&one, &other| lead(one).total_cmp(&lead(other)))?;
        let [first, second] = found(widest).map(|share| percent::nearest(share, 1));
        Some(say!(
            "Within {guesses}, the second player finds {second}% of the secrets, and the first \
             {first}%.",
            guesses = counted(widest as u64, "guess"),
            second,
            first
        ))
    };
    match [1.0, -1.0].map(widest) {
        [None, None] => {
            phrase!("Both players find as many secrets with each number of guesses.").into()
        }
        sentences => joined(sentences, " "),
    }
}

/// Where the likeliest trees of the two players part.
fn first_difference(report: &DuelReport) -> String {
    let likeliest = |seat: usize| {
        let mix = report.duel.mixes[seat].iter().enumerate().rev();
        mix.max_by_key(|(_, own)| &own.probability)
            .map(|(index, own)| (tree_name(index), &own.tree))
    };
    let difference = likeliest(0).zip(likeliest(1)).and_then(|((one, first), (other, second))| {
        let (moves, [usual, guess]) = differences::first(report.subject(), first, second)?;
        Some(match moves.is_empty() {
            true => say!(
                "The second player’s {other} opens with {guess}, and the first player’s {one} \
                 with {usual}.",
                other,
                guess,
                one,
                usual
            ),
            false => say!(
                "For example, after {moves}, the second player’s {other} guesses {guess}, where \
                 the first player’s {one} guesses {usual}.",
                moves,
                other,
                guess,
                one,
                usual
            ),
        })
    });
    difference.unwrap_or(phrase!("The likeliest tree of each player is the same one.").into())
}
