//! The figures of a comparison, and the notes on them.

use numball_core::{Tree, phrase, say};
use numball_solver::{Comparison, LeastTotal, Player, RandomPlay};

use super::player::{self, absent_label, is_stopped, label, random};
use crate::wording::{self, or_empty};
use crate::{Table, percent};

/// The most columns of shares that a person is shown.
const SHARES_SHOWN: usize = 12;

/// What an excess is measured from.
pub fn baseline(least: LeastTotal) -> &'static str {
    if least.is_optimum { "optimum" } else { "bound" }
}

pub fn totals(comparison: &Comparison) -> Table {
    let least = comparison.least_total();
    let over = if least.is_some_and(|own| own.is_optimum) {
        phrase!("over optimum")
    } else {
        phrase!("over bound")
    };
    let header = [
        phrase!("strategy"),
        phrase!("status"),
        phrase!("opening"),
        phrase!("worst"),
        phrase!("total"),
        phrase!("average"),
        over,
        phrase!("% over"),
    ];
    let mut table = Table::new(header).numeric(3..8);
    // A phone shows only so many columns, so the distance from the best comes early.
    table.leading = &[0, 5, 7, 3, 4, 6];
    for own in &comparison.players {
        let decimals = usize::from(random(own).is_some());
        let excess = least.and_then(|least| player::excess(own, least));
        let percent_over = excess.zip(least).map(|(excess, least)| {
            let hundredths = 1e4 * excess / least.bound.max(1) as f64;
            // The distance from a bound is an upper bound, which stays true if it is rounded up.
            format!("{:.2}", if least.is_optimum { hundredths } else { hundredths.ceil() } / 100.0)
        });
        let total = or_empty(own.summary().and_then(|summary| summary.total));
        table.row([
            label(own).into(),
            player::status(own).0.into(),
            or_empty(own.summary().and_then(|summary| summary.first_guess.as_ref())),
            own.within.len().to_string(),
            random(own).map_or(total, |play| format!("{:.1}", play.total)),
            player::average(own),
            or_empty(excess.map(|excess| format!("{excess:.decimals$}"))),
            or_empty(percent_over),
        ]);
    }
    table
}

/// All figures for a program, with the names and the methods that the JSON has.
pub fn csv(comparison: &Comparison) -> Table {
    let (totals, lengths) = (totals(comparison), 1..=longest(comparison));
    let shares = lengths.clone().map(|guesses| format!("% within {guesses}"));
    let mut table = Table::new(totals.header().into_iter().chain(shares));
    for (mut row, own) in totals.rows.into_iter().zip(&comparison.players) {
        row[0].clone_from(&own.name);
        row[1] = random(own).map_or(player::status(own).0, player::method).into();
        table.row(row.into_iter().chain(lengths.clone().map(|guesses| percent(own, guesses))));
    }
    table
}

/// The games that end within so many guesses. `None` if no game needs a guess.
pub fn shares(comparison: &Comparison) -> Option<Table> {
    let longest = Some(longest(comparison)).filter(|&longest| longest > 0)?;
    // Skip columns only as far as the common lengths need it, not for a random player's rare long
    // games.
    let is_open =
        |&guesses: &usize| comparison.players.iter().any(|own| share(own, guesses) < 0.999);
    let common = (1..).take_while(is_open).count();
    let step = longest.div_ceil(SHARES_SHOWN).min(common / SHARES_SHOWN + 1);
    let columns = 1..=longest.div_ceil(step).min(SHARES_SHOWN);
    let heads = columns.clone().map(|column| (column * step).to_string());
    let mut table = Table::new([phrase!("strategy").into()].into_iter().chain(heads));
    for own in &comparison.players {
        let shares = columns.clone().map(|column| percent(own, column * step));
        table.row([label(own).into()].into_iter().chain(shares));
    }
    Some(table.numeric(columns))
}

/// The longest game of any player.
fn longest(comparison: &Comparison) -> usize {
    comparison.players.iter().map(|player| player.within.len()).max().unwrap_or(0)
}

/// The share of games that end within `guesses`, which is at least 1.
fn share(player: &Player, guesses: usize) -> f64 {
    player.within.get(guesses - 1).copied().unwrap_or(1.0)
}

fn percent(player: &Player, guesses: usize) -> String {
    percent::nearest(share(player, guesses), 1)
}

pub fn notes(comparison: &Comparison) -> Vec<String> {
    let note = |own: &Player| {
        let claim = own.summary().filter(|_| is_stopped(own)).map(|own| wording::claim(own, false));
        Some(format!("{}: {}.", label(own), random(own).map(basis).or(claim)?))
    };
    let mut notes = Vec::from_iter(comparison.players.iter().filter_map(note));
    notes.extend(left_out(comparison));
    if let Some(LeastTotal { bound, is_optimum: false, .. }) = comparison.least_total() {
        notes.push(say!(
            "The least total is not proved. It is at least {bound}, and each distance is measured \
             from that, so a strategy may be closer to the optimum than it looks.",
            bound
        ));
    }
    notes
}

/// The players that have no row, and why.
pub fn left_out(comparison: &Comparison) -> Vec<String> {
    let mut notes = Vec::from_iter(comparison.too_deep.iter().map(|strategy| {
        say!(
            "{strategy}: left out, as a game would take more than {max_depth} guesses.",
            strategy,
            max_depth = Tree::MAX_DEPTH
        )
    }));
    if !comparison.out_of_time.is_empty() {
        let names = Vec::from_iter(comparison.out_of_time.iter().map(|name| absent_label(name)));
        notes.push(say!("Left out, as the work was stopped: {names}.", names = names.join(", ")));
    }
    notes
}

fn basis(play: &RandomPlay) -> String {
    let how = phrase!("guesses at random among the secrets that still fit");
    let Some(sample) = play.sample else {
        return say!("{how}; its figures are averages over all possible games", how);
    };
    let (games, seed) = (wording::counted(sample.rounds, "game"), sample.seed);
    let error = sample
        .standard_error
        .map(|own| say!(", the average's standard error {own}", own = format!("{own:.4}")));
    say!(
        "{how}; estimated from {games} for each secret (seed {seed}{error})",
        how,
        games,
        seed,
        error = or_empty(error)
    )
}
