//! How long each player of a duel takes, as a chart.

use numball_core::{phrase, say};

use super::{DuelReport, blind, player};
use crate::chart::{Chart, Panel};

pub fn chart(report: &DuelReport) -> Chart {
    let (duel, subject) = (report.duel, report.subject());

    let headed = |(seat, panel): (usize, Panel)| {
        let caption = match duel.mixes[seat].len() {
            1 => phrase!("always follows one plan").into(),
            trees => {
                say!("draws one of {trees} plans by lot; the bars are the average of them", trees)
            }
        };
        panel.headed(say!("The {player} player", player = player(seat)), caption)
    };
    let game = subject.explained(&subject.sized(duel.rules.secret_count()));
    let [question, answer] = report.answer();
    Chart {
        title: format!(
            "{}{}",
            Chart::histogram_title(),
            duel.value().map_or(phrase!(" (not final)"), |_| "")
        ),
        captions: vec![game, format!("{question} {}.", blind()), answer],
        key: vec![Chart::histogram_key(&[subject])],
        terms: Vec::new(),
        panels: Panel::histograms(&[0, 1].map(|seat| report.histogram(seat)))
            .into_iter()
            .enumerate()
            .map(headed)
            .collect(),
    }
}
