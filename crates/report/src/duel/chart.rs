//! How long each player of a duel takes, as a chart.

use num_traits::ToPrimitive;

use super::{BLIND, DuelReport, SEATS};
use crate::chart::{Chart, Panel};

pub fn chart(report: &DuelReport) -> Chart {
    let (duel, subject) = (report.duel, report.subject());
    let expected = |seat| {
        let mut counts = Vec::<f64>::new();
        for (mixed, stats) in report.trees(seat) {
            let share = mixed.probability.to_f64().unwrap_or_default();
            counts.resize(counts.len().max(stats.histogram.len()), 0.0);
            counts.iter_mut().zip(&stats.histogram).for_each(|(sum, &n)| *sum += share * n as f64);
        }
        counts
    };
    let headed = |(seat, panel): (usize, Panel)| {
        let caption = match duel.mixes[seat].len() {
            1 => "always follows one plan".into(),
            trees => format!("draws one of {trees} plans by lot; the bars are the average of them"),
        };
        panel.headed(format!("The {} player", SEATS[seat]), caption)
    };
    let game = subject.explained(&subject.sized(duel.rules.secret_count()));
    let [question, answer] = report.answer();
    Chart {
        title: format!("{}{}", Chart::HISTOGRAM_TITLE, duel.value().map_or(" (not final)", |_| "")),
        captions: vec![game, format!("{question} {BLIND}."), answer],
        key: vec![Chart::histogram_key(&[subject])],
        terms: Vec::new(),
        panels: Panel::histograms(&[0, 1].map(expected))
            .into_iter()
            .enumerate()
            .map(headed)
            .collect(),
    }
}
