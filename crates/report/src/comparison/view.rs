//! A comparison as tables and words.

use std::iter;

use numball_core::{Status, Tree};
use numball_solver::{Comparison, Figures, LeastTotal, Player, RandomPlay};

use super::{absent_label, average, baseline, excess, label, longest, method, random, status};
use crate::table::{Table, cell};
use crate::{Paint, Subject, percent, wording};

/// The most columns of shares that a terminal gets.
const SHARES_SHOWN: usize = 12;

/// All the figures in one table, for a file.
pub fn table(comparison: &Comparison) -> Table {
    let mut table = totals(comparison);
    for guesses in 1..=longest(comparison) {
        table.numeric.push(table.header.len());
        table.header.push(format!("% within {guesses}"));
        for (row, player) in table.rows.iter_mut().zip(&comparison.players) {
            row.push(percent(player, guesses));
        }
    }
    table
}

/// The table for programs, which names the players and their methods as the JSON does.
pub fn csv(comparison: &Comparison) -> Table {
    let mut table = table(comparison);
    for (row, player) in table.rows.iter_mut().zip(&comparison.players) {
        row[0].clone_from(&player.name);
        row[1] = random(player).map_or(status(player), method).to_owned();
    }
    table
}

/// Two tables that fit a terminal, and notes on them.
pub fn text(comparison: &Comparison, position: Subject, paint: Paint) -> String {
    let mut parts = vec![totals(comparison).text(paint)];
    if longest(comparison) > 0 {
        let shares = shares(comparison).text(paint);
        parts.push(format!("Games won within so many guesses, in %\n{shares}"));
    }
    let weight = position.weight(0).map(|weight| {
        format!("The total weight is {weight}. Every figure but `worst` counts secrets by weight.")
    });
    parts.push(Vec::from_iter(weight.into_iter().chain(notes(comparison))).join("\n"));
    parts.join("\n\n")
}

pub fn notes(comparison: &Comparison) -> Vec<String> {
    let mut notes: Vec<String> = comparison.players.iter().filter_map(note).collect();
    notes.extend(left_out(comparison));
    if let Some(LeastTotal { bound, is_optimum: false, .. }) = comparison.least_total() {
        notes.push(format!(
            "The least total is not proved. It is at least {bound}, and each distance is measured \
             from that, so a strategy may be closer to the optimum than it looks."
        ));
    }
    notes
}

/// The players that have no row, and why.
pub fn left_out(comparison: &Comparison) -> Vec<String> {
    let mut notes = Vec::from_iter(comparison.too_deep.iter().map(|strategy| {
        format!("{strategy}: left out, as a game would take more than {} guesses.", Tree::MAX_DEPTH)
    }));
    if !comparison.out_of_time.is_empty() {
        let names = Vec::from_iter(comparison.out_of_time.iter().map(|name| absent_label(name)));
        notes.push(format!("Left out, as the work was stopped: {}.", names.join(", ")));
    }
    notes
}

fn totals(comparison: &Comparison) -> Table {
    let least = comparison.least_total();
    let over = format!("over {}", least.map_or("bound", baseline));
    let header = ["strategy", "status", "opening", "worst", "total", "average", &over, "% over"];
    let mut table = Table::new(header).numeric(3..8);
    for player in &comparison.players {
        let Cells { opening, worst, total, average, over, percent_over } = cells(player, least);
        let (label, status) = (label(player).into(), status(player).into());
        table.row([label, status, opening, worst, total, average, over, percent_over]);
    }
    table
}

/// A player's figures, as a table shows them.
pub struct Cells {
    pub opening: String,
    pub worst: String,
    pub total: String,
    pub average: String,
    pub over: String,
    pub percent_over: String,
}

pub fn cells(player: &Player, least: Option<LeastTotal>) -> Cells {
    let decimals = usize::from(random(player).is_some());
    let excess = least.and_then(|least| excess(player, least));
    let percent_over = excess.zip(least).map(|(excess, least)| {
        let hundredths = 1e4 * excess / least.bound.max(1) as f64;
        // The distance from a bound is an upper bound, which stays true if it is rounded up.
        format!("{:.2}", if least.is_optimum { hundredths } else { hundredths.ceil() } / 100.0)
    });
    let total = cell(player.summary().and_then(|own| own.total));
    Cells {
        opening: cell(player.summary().and_then(|own| own.first_guess.as_ref())),
        worst: player.within.len().to_string(),
        total: random(player).map_or(total, |play| format!("{:.1}", play.total)),
        average: cell(average(player).map(|average| format!("{average:.4}"))),
        over: cell(excess.map(|excess| format!("{excess:.decimals$}"))),
        percent_over: cell(percent_over),
    }
}

pub fn shares(comparison: &Comparison) -> Table {
    let step = longest(comparison).div_ceil(SHARES_SHOWN);
    // Skip columns only as far as the common lengths need it, not for a random player's rare long
    // games.
    let is_open =
        |&guesses: &usize| comparison.players.iter().any(|own| share(own, guesses) < 0.999);
    let step = step.min((1..).take_while(is_open).count() / SHARES_SHOWN + 1);
    let last = longest(comparison).div_ceil(step).min(SHARES_SHOWN);
    let lengths = || (1..=last).map(|column| column * step);
    let header = iter::once("strategy".to_owned()).chain(lengths().map(|own| own.to_string()));
    let mut table = Table::new(header).numeric(1..=last);
    for player in &comparison.players {
        table
            .row(iter::once(label(player).to_owned()).chain(lengths().map(|n| percent(player, n))));
    }
    table
}

/// The share of games that end within `guesses`, which is at least 1.
fn share(player: &Player, guesses: usize) -> f64 {
    player.within.get(guesses - 1).copied().unwrap_or(1.0)
}

fn percent(player: &Player, guesses: usize) -> String {
    percent::nearest(share(player, guesses), 1)
}

fn note(player: &Player) -> Option<String> {
    let remark = match &player.figures {
        Figures::Random(play) => {
            format!("guesses at random among the secrets that still fit; {}", basis(play))
        }
        Figures::Tree(summary) if summary.status == Status::Bounded => wording::claim(summary),
        _ => return None,
    };
    Some(format!("{}: {remark}.", label(player)))
}

fn basis(play: &RandomPlay) -> String {
    let Some(sample) = play.sample else {
        return "its figures are averages over all possible games".into();
    };
    let games = wording::counted(sample.rounds, "game");
    let error = sample.standard_error.map(|own| format!(", the average's standard error {own:.4}"));
    format!("estimated from {games} for each secret (seed {}{})", sample.seed, cell(error))
}
