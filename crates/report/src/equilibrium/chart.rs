//! The setter's mix as a chart.

use num_traits::ToPrimitive;
use numball_core::{Status, phrase, say};

use super::{EquilibriumReport, kinds};
use crate::chart::{Chart, Panel};

/// The most kinds of secret that the chart shows.
const BARS: usize = 16;

fn question() -> &'static str {
    phrase!(
        "How should the secret be picked, so that the best guesser needs the most \
    guesses on average?"
    )
}

pub fn chart(report: &EquilibriumReport) -> Chart {
    let (found, subject) = (report.found, report.subject());
    let rows = report.likeliest().into_iter().take(BARS).map(|(kind, _)| {
        let even = kind.secrets as f64 / found.rules.secret_count() as f64;
        (kinds::name(found, kind), kind.probability.to_f64().unwrap_or_default(), even)
    });
    let so_far = if found.status() == Status::Optimal { "" } else { phrase!(" (not final)") };
    let (drawn, within) = match report.has_kinds() {
        true => (phrase!("kind of secret"), phrase!(" Within a kind, pick any secret at random.")),
        false => (phrase!("secret"), ""),
    };
    let mut key = vec![
        say!("Strong bar: the chance to pick this {drawn}.{within}", drawn, within),
        phrase!("Faint bar, “if even”: its chance if all secrets were equally likely.").into(),
    ];
    if found.setter.len() > BARS {
        key.push(say!(
            "Only the {bars} likeliest of {count} are shown.",
            bars = BARS,
            count = found.setter.len()
        ));
    }
    Chart {
        title: say!("How often to pick each {drawn}{so_far}", drawn, so_far),
        captions: vec![subject.explained(&subject.subtitle()), question().into(), report.answer()],
        key,
        terms: Vec::new(),
        panels: Panel::shares(&Vec::from_iter(rows)),
    }
}
