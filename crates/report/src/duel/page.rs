//! A duel as a page: how long each player takes, both mixes, and what the figures mean.

use num_traits::{One, ToPrimitive};
use numball_core::equilibrium::Fraction;

use super::{BLIND, DuelReport, SEATS, least_total};
use crate::chart::{Chart, Panel};
use crate::mix::{self, percent};
use crate::page::{Badge, Heading, Page, Section};
use crate::{glossary, prose};

pub fn page(report: &DuelReport) -> Page {
    let lead = vec![
        Section::text("The answer", vec![question(report), answer(report)]),
        Section::text("The duel", model(report)),
    ];
    let mut sections = vec![mix(report, 0), mix(report, 1)];
    sections.extend(report.least_total.map(|plain| {
        let why = "A tree of least total takes the fewest guesses on average. But a duel asks only \
            who is quicker, and not by how much, so another tree can win more often.";
        let (what, table) = least_total::table(report, plain);
        let loss = match report.duel.value() {
            Some(_) => "The share of all duels that the player gives away by it.",
            None => {
                "The share of duels given away. It is known only once the best mixes are proved."
            }
        };
        let against = "The opponent keeps to the mix above, or knows the tree and answers it best.";
        let chance = "How often the player wins with that tree.";
        Section::table("Why not just be quickest on average?", vec![why.into(), what], table)
            .defining([("against", against), ("chance", chance), ("loss", loss)])
    }));
    sections.push(Section::text("What is proved", proved(report)));
    sections.push(Section::text("The rules", prose::rules(&report.duel.rules, report.notation)));
    let status = report.duel.status();
    let badge = Some(if report.is_imported() { Badge::Unchecked } else { Badge::of(status) });
    let caption = sized(report, &report.position().subtitle());
    Page { heading: heading(report), badge, caption, lead, chart: chart(report), sections }
}

fn heading(report: &DuelReport) -> Heading {
    let (duel, [lower, upper]) = (report.duel, range(report));
    let figures = match duel.value() {
        Some(value) => vec![
            (percent(value), "of duels go to the first player"),
            (percent(&(Fraction::one() - value)), "to the second"),
        ],
        None => vec![(lower, "at least go to the first player"), (upper, "at most")],
    };
    Heading { title: report.position().titled("Who wins a duel?"), figures }
}

fn sized(report: &DuelReport, game: &str) -> String {
    report.position().sized(game, report.duel.rules.secret_count())
}

fn range(report: &DuelReport) -> [String; 2] {
    mix::widened(&report.duel.lower, &report.duel.upper).each_ref().map(percent)
}

fn question(report: &DuelReport) -> String {
    format!(
        "Two players try to find each other's secret. The one who needs fewer guesses wins, and {}.",
        report.ties()
    )
}

/// The first player's chance, and how far it is proved.
fn answer(report: &DuelReport) -> String {
    let source = if report.is_imported() { "A saved file claims" } else { "It is proved" };
    let wins = format!("{source} that, with both at their best, the first player wins");
    let [lower, upper] = range(report);
    match report.duel.value() {
        Some(value) => format!("{wins} {} of duels.", percent(value)),
        None => format!(
            "{wins} between {lower} and {upper} of duels. The plans shown are not final: they are \
             the best found so far, and a longer search may change them."
        ),
    }
}

fn proved(report: &DuelReport) -> Vec<String> {
    if report.is_imported() {
        return vec![
            format!("The file claims that {}.", report.value()),
            report.checked().join(" "),
        ];
    }
    vec![
        format!("With both players at their best, {}.", report.value()),
        format!("It is proved that {}.", report.bounds().join(", and ")),
    ]
}

fn mix(report: &DuelReport, seat: usize) -> Section {
    let (how, table) = report.mix(seat);
    let title = ["The first player's mix", "The second player's mix"][seat];
    let terms = [
        ("chance", "The chance that this tree is drawn."),
        mix::EXACTLY,
        glossary::WORST,
        glossary::total(report.duel.rules.is_weighted()),
        ("secrets by guesses", glossary::HISTOGRAM.1),
    ];
    let weight = report.duel.rules.is_weighted().then_some(glossary::WEIGHT);
    // The second table has the same columns.
    let terms = terms.into_iter().chain(weight).filter(|_| seat == 0);
    Section::table(title, vec![how], table).defining(terms)
}

fn model(report: &DuelReport) -> Vec<String> {
    let draw = if report.duel.rules.is_weighted() { "at random by weight" } else { "at random" };
    vec![
        format!("Each player's secret is drawn {draw}: nobody picks a hard one."),
        "A tree is a whole plan: it says what to guess after each reply. A mix is a set of trees, \
         each with a chance of being drawn before the duel. Drawing lots keeps the other player from \
         preparing for one plan."
            .into(),
        format!(
            "{BLIND}: each follows one tree to the end. A real player who sees that the other is \
             about to win can take a risk, and these figures leave that out."
        ),
    ]
}

pub fn chart(report: &DuelReport) -> Chart {
    let expected = |seat| {
        let mut counts = Vec::<f64>::new();
        for (mixed, stats) in report.trees(seat) {
            let share = mixed.probability.to_f64().unwrap_or_default();
            counts.resize(counts.len().max(stats.histogram.len()), 0.0);
            counts
                .iter_mut()
                .zip(&stats.histogram)
                .for_each(|(sum, &own)| *sum += share * own as f64);
        }
        counts
    };
    let panels =
        Panel::histograms(&[0, 1].map(expected)).into_iter().zip(SEATS.into_iter().enumerate());
    let headed = |(panel, (seat, player)): (Panel, (usize, _))| {
        let caption = match report.duel.mixes[seat].len() {
            1 => "always follows one plan".into(),
            trees => format!("draws one of {trees} plans by lot; the bars are the average of them"),
        };
        panel.headed(format!("The {player} player"), caption)
    };
    let (position, is_final) = (report.position(), report.duel.value().is_some());
    Chart {
        title: format!("{}{}", Chart::HISTOGRAM_TITLE, if is_final { "" } else { " (not final)" }),
        captions: vec![
            position.explained(&sized(report, &position.caption())),
            format!("{} {BLIND}.", question(report)),
            answer(report),
        ],
        key: Chart::histogram_key(&[position]),
        panels: panels.map(headed).collect(),
    }
}
