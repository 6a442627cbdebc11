//! A duel: the first player's chance, both mixes, and what the tree of least total loses.

mod least_total;
mod page;

use std::io::{self, Write};

use numball_core::duel::{Duel, Replay};
use numball_core::equilibrium::MixedTree;
use numball_core::{Stats, Ties};
use numball_formats::input::Notation;
use numball_formats::saved::MixFile;
use numball_solver::{DuelSolution, PlainPlay};
use serde_json::{Value, json};

use crate::mix::{brief, brief_with_decimals, chance, section, tree_name, with_decimals};
use crate::table::Table;
use crate::{Emphasis, Format, Paint, Report, Save, Subject};

/// The two players, as keys of the JSON and as words.
const SEATS: [&str; 2] = ["first", "second"];

/// What the model leaves out.
const BLIND: &str = "Neither player adapts to the other's progress";

/// A [`Duel`] as text, as a file to verify, as a page or as a chart.
#[derive(Clone, Copy, Debug)]
pub struct DuelReport<'a> {
    duel: &'a Duel,
    replay: &'a Replay,
    /// `None` for a duel from a file, whose bounds are only claims.
    least_total: Option<&'a PlainPlay>,
    notation: Notation,
}

impl Save for DuelReport<'_> {
    const FORMATS: &'static [Format] = &[Format::Json, Format::Html, Format::Svg];

    fn write(&self, format: Format, out: &mut dyn Write) -> io::Result<()> {
        match format {
            Format::Json => self.duel.write_json(out, None),
            Format::Html => page::page(self).write(out),
            Format::Svg => page::chart(self).write_svg(out),
            other => Err(other.unsupported()),
        }
    }
}

impl Report for DuelReport<'_> {
    fn text(&self, paint: Paint) -> String {
        let (value, status) = (self.value(), self.duel.status());
        let claim = if self.is_imported() {
            let (right, lines) = (paint(Emphasis::Good, "the mixes are sound"), self.checked());
            format!(
                "Claim:    {value}\nChecked:  {right}.\n          {}",
                lines.join("\n          ")
            )
        } else {
            let bounds = self.bounds().join(",\n          and ");
            format!("Value:    {value}\nStatus:   {status}: it is proved that {bounds}")
        };
        let (game, ties) = (self.position().describe(), self.ties());
        let head = format!(
            "{game}\nDuel:     the first to finish wins, and {ties}.\n          {BLIND}.\n{claim}"
        );
        let mixes = [0, 1].map(|seat| self.mix(seat));
        let plain = self.least_total.map(|plain| least_total::table(self, plain));
        let sections = mixes.into_iter().chain(plain).map(|own| section(own, paint));
        sections.fold(head, |text, section| text + "\n\n" + &section)
    }

    fn json(&self) -> Value {
        let duel = self.duel;
        let mut result = json!({
            "value": duel.value().map(ToString::to_string),
            "status": duel.status(),
            "lower": duel.lower.to_string(),
            "upper": duel.upper.to_string(),
            "ties": duel.ties,
            "chance": self.replay.chance.to_string(),
        });
        for (seat, key) in SEATS.into_iter().enumerate() {
            let trees = self.trees(seat).map(|(mixed, stats)| {
                let mut tree = self.figures(stats);
                tree["probability"] = mixed.probability.to_string().into();
                tree
            });
            result[key] = trees.collect();
        }
        match self.least_total {
            Some(plain) => result["least_total"] = least_total::json(self, plain),
            None => result["checked"] = "replay".into(),
        }
        result
    }
}

impl<'a> DuelReport<'a> {
    /// For what [`numball_solver::duel`] returns, whose bounds are proved.
    pub fn new(found: &'a DuelSolution, notation: Notation) -> Self {
        let least_total = Some(&found.least_total);
        Self { duel: &found.duel, replay: &found.replay, least_total, notation }
    }

    /// For a duel from a file, with the replay that [`Duel::verify`] gives. That proves neither
    /// bound, and the report says so.
    pub fn verified(duel: &'a Duel, replay: &'a Replay, notation: Notation) -> Self {
        Self { duel, replay, least_total: None, notation }
    }

    fn is_imported(&self) -> bool {
        self.least_total.is_none()
    }

    fn position(&self) -> Subject<'a> {
        Subject::new(&self.duel.rules, &[], self.notation)
    }

    fn trees(&self, seat: usize) -> impl Iterator<Item = (&'a MixedTree, &'a Stats)> {
        self.duel.mixes[seat].iter().zip(&self.replay.stats[seat])
    }

    fn first_guess(&self, stats: &Stats) -> Option<String> {
        stats.first_guess.map(|guess| self.duel.rules.spell(&guess))
    }

    fn figures(&self, stats: &Stats) -> Value {
        json!({
            "first_guess": self.first_guess(stats),
            "worst": stats.worst(),
            "total": stats.total,
            "average": stats.average(),
            "histogram": stats.histogram,
        })
    }

    fn ties(&self) -> String {
        match self.duel.ties {
            Ties::Split => "a tie is half a win for each".into(),
            winner => format!("a tie goes to the {winner} player"),
        }
    }

    fn value(&self) -> String {
        let Duel { lower, upper, .. } = self.duel;
        let [lower, upper] = [lower, upper].map(brief_with_decimals);
        let between = || format!("between {lower} and {upper}");
        format!(
            "the first player's chance is {}",
            self.duel.value().map_or_else(between, with_decimals)
        )
    }

    /// What each player's mix guarantees.
    fn bounds(&self) -> [String; 2] {
        let Duel { lower, upper, .. } = self.duel;
        [
            format!("the first mix wins at least {} against any tree", brief(lower)),
            format!("no tree wins more than {} against the second mix", brief(upper)),
        ]
    }

    /// What a replay confirms, and what it leaves open.
    fn checked(&self) -> [String; 4] {
        [
            "Every tree was played against every secret, and none of them breaks the claim.".into(),
            format!(
                "When the two mixes meet, the first player's chance is {}.",
                brief(&self.replay.chance)
            ),
            "A replay cannot show that no other tree does better against either mix.".into(),
            "Only a new search can prove that.".into(),
        ]
    }

    /// How a player draws, and from what.
    fn mix(&self, seat: usize) -> (String, Table) {
        let mut table = Table::new([
            "tree",
            "chance",
            "exactly",
            "worst",
            "total",
            "first guess",
            "secrets by guesses",
        ]);
        for (index, (mixed, stats)) in self.trees(seat).enumerate() {
            let [chance, exactly] = chance(&mixed.probability);
            let (worst, total) = (stats.worst().to_string(), stats.total.to_string());
            let first = self.first_guess(stats).unwrap_or("none".into());
            let counts = Vec::from_iter(stats.histogram.iter().map(u64::to_string)).join(", ");
            table.row([tree_name(index), chance, exactly, worst, total, first, counts]);
        }
        let how = match table.rows.len() {
            1 => "always plays this tree",
            _ => "draws one of these trees before each duel",
        };
        let lead = if self.duel.value().is_some() { "The" } else { "In the best mix so far, the" };
        (format!("{lead} {} player {how}.", SEATS[seat]), table.numeric(1..5))
    }
}
