//! An equilibrium as a page: what to do, the setter's mix as a chart, and both mixes in full.

use std::cmp::Reverse;

use num_traits::ToPrimitive;
use numball_core::Status;
use numball_core::equilibrium::{Fraction, Kind};

use super::{EquilibriumReport, advice, differences, kinds};
use crate::chart::{Chart, Panel};
use crate::mix::{self, brief_with_decimals, decimals};
use crate::page::{Badge, Heading, Page, Section};
use crate::{glossary, prose};

/// The most kinds of secret that the chart shows.
const BARS: usize = 16;

const PLAYERS: &str = "The setter picks the secret and wants a long game. The guesser wants a \
    short one. Neither should be predictable, so both draw lots.";

pub fn page(results: &EquilibriumReport) -> Page {
    let found = results.found;
    let mut advice = vec![PLAYERS.into(), advice::setter(found), advice::guesser(found)];
    // A warning must come before the advice that it is about.
    let is_final = found.status() == Status::Optimal && !results.is_imported;
    advice.insert(if is_final { advice.len() } else { 1 }, status(results));
    let sections = vec![
        setter(results),
        guesser(results),
        Section::text("What is proved", proved(results)),
        Section::text("The rules", prose::rules(&found.rules, results.notation)),
    ];
    let lead = vec![Section::text("What to do", advice)];
    let badge =
        Some(if results.is_imported { Badge::Unchecked } else { Badge::of(found.status()) });
    let caption = results.position().subtitle();
    Page { heading: heading(results), badge, caption, lead, chart: chart(results), sections }
}

fn setter(results: &EquilibriumReport) -> Section {
    let (how, table) = results.setter();
    let of_kinds = [
        ("kind", "Secrets that are equally hard to find, once the guesser shuffles."),
        ("chance", "The chance of the whole kind, which its secrets share equally."),
        ("secrets", "How many secrets are of this kind."),
    ];
    let of_kinds = of_kinds.into_iter().filter(|_| results.has_kinds());
    let average =
        ("average", "The guesses that such a secret takes on average, against the guesser’s mix.");
    Section::table("The setter’s mix", vec![how], table)
        .defining([mix::MIX].into_iter().chain(of_kinds).chain([mix::EXACTLY, average]))
}

fn guesser(results: &EquilibriumReport) -> Section {
    let (how, table) = results.guesser();
    let moves = Vec::from_iter(differences::all(results.position(), &results.found.guesser));
    let arrow = (!moves.is_empty()).then_some((
        "→",
        "Joins a guess to its reply. These moves tell apart trees with the same first guess.",
    ));
    let average =
        ("average", "The guesses that this tree takes on average, against the setter’s mix.");
    let saved = "The trees are too long to show here. “numball equilibrium --out mix.json” saves \
        them, in this order.";
    Section::table("The guesser’s mix", vec![how], table)
        .listing(moves)
        .noting(vec![saved.into()])
        .defining([glossary::TREE, glossary::WORST, average].into_iter().chain(arrow))
}

fn heading(results: &EquilibriumReport) -> Heading {
    let found = results.found;
    let [lower, upper] = range(results);
    Heading {
        title: results.position().titled("How to pick a secret that is hard to find"),
        figures: match found.status() {
            Status::Optimal => {
                vec![(decimals(&found.upper), "guesses on average, if both play their best")]
            }
            _ => vec![(lower, "guesses on average, at least"), (upper, "at most")],
        },
    }
}

fn range(results: &EquilibriumReport) -> [String; 2] {
    let spell = |bound: Fraction| format!("{:.4}", bound.to_f64().unwrap_or_default());
    mix::widened(&results.found.lower, &results.found.upper).map(spell)
}

/// Whether the chances are final, and how long a game then is.
fn status(results: &EquilibriumReport) -> String {
    let ([lower, upper], value) = (range(results), brief_with_decimals(&results.found.upper));
    match (results.found.status(), results.is_imported) {
        (Status::Optimal, false) => format!(
            "The chances below are proved to be the best: a game then takes {value} guesses on \
             average, and neither player can do better."
        ),
        (Status::Optimal, true) => format!(
            "A saved file claims that the chances below are the best, and that a game then takes \
             {value} guesses on average. Only the guesser’s side of that is checked."
        ),
        (_, is_imported) => format!(
            "Not final: the chances below are the best found so far, and a longer search may change \
             them. With both players at their best, a game takes between {lower} and {upper} \
             guesses on average{}.",
            if is_imported { ", as a saved file claims" } else { "" }
        ),
    }
}

fn proved(results: &EquilibriumReport) -> Vec<String> {
    if results.is_imported {
        let [_, guesser] = results.bounds();
        return vec![format!("It is checked that {guesser}. {}", results.unchecked().join(" "))];
    }
    let bounds = results.bounds().join(", and ");
    vec![format!("It is proved that {bounds}. Both figures are guesses on average.")]
}

pub fn chart(results: &EquilibriumReport) -> Chart {
    let found = results.found;
    let mut likeliest = Vec::from_iter(&found.setter);
    likeliest.sort_by_key(|kind| Reverse(&kind.probability));
    let row = |kind: &&Kind| {
        let even = kind.secrets as f64 / found.rules.secret_count() as f64;
        (kinds::name(found, kind), kind.probability.to_f64().unwrap_or_default(), even)
    };
    let rows = Vec::from_iter(likeliest.iter().take(BARS).map(row));
    let so_far = if found.status() == Status::Optimal { "" } else { " (not final)" };
    let (drawn, within) = match results.has_kinds() {
        true => ("kind of secret", " Within a kind, pick any secret at random."),
        false => ("secret", ""),
    };
    let mut key = vec![
        format!("Strong bar: the chance to pick this {drawn}.{within}"),
        "Faint bar, “if even”: its chance if all secrets were equally likely.".into(),
    ];
    if likeliest.len() > BARS {
        key.push(format!("Only the {BARS} likeliest of {} are shown.", likeliest.len()));
    }
    Chart {
        title: format!("How often to pick each {drawn}{so_far}"),
        captions: vec![
            results.position().explained(&results.position().caption()),
            "Question: how should the secret be picked, so that the best guesser needs the most \
             guesses on average?"
                .into(),
            status(results),
        ],
        key,
        panels: Panel::shares(&rows),
    }
}
