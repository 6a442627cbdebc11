//! A duel: the first player's chance, both mixes, and what the tree of least total loses.

mod chart;
mod least_total;

use std::io::{self, Write};

use num_traits::One;
use numball_core::duel::{Duel, Replay};
use numball_core::equilibrium::{Fraction, MixedTree};
use numball_core::{Stats, Ties};
use numball_formats::input::Notation;
use numball_formats::saved::MixFile;
use numball_solver::{DuelSolution, PlainPlay};
use serde_json::{Value, json};

use crate::document::Badge;
use crate::mix::{self, brief, brief_with_decimals, chance, percent, tree_name, with_decimals};
use crate::render::svg;
use crate::{Document, Emphasis, Format, Report, Save, Subject, Table, Text, glossary, prose};

/// The two players, as keys of the JSON and as words.
const SEATS: [&str; 2] = ["first", "second"];

/// What the model leaves out.
const BLIND: &str = "Neither player adapts to the other's progress";

/// A [`Duel`] as a document, as a file to verify, or as a chart.
#[derive(Clone, Copy, Debug)]
pub struct DuelReport<'a> {
    duel: &'a Duel,
    replay: &'a Replay,
    /// `None` for a duel from a file, whose bounds are only claims.
    least_total: Option<&'a PlainPlay>,
    notation: Notation,
    /// The notation to save.
    stated: Option<Notation>,
}

impl Save for DuelReport<'_> {
    const FORMATS: &'static [Format] = &[Format::Json, Format::Html, Format::Svg, Format::Markdown];

    fn write(&self, format: Format, out: &mut dyn Write) -> io::Result<()> {
        match format {
            Format::Json => self.duel.write_json(out, self.stated),
            Format::Svg => svg::write(&chart::chart(self), out),
            _ => self.document().write(format, out),
        }
    }
}

impl Report for DuelReport<'_> {
    fn document(&self) -> Document {
        let (duel, subject, [lower, upper]) = (self.duel, self.subject(), self.range());
        let mut document = subject.document("Who wins a duel?");
        document.header.badge = Some(Badge::of(duel.status(), self.is_from_file()));
        document.header.captions = vec![subject.sized(duel.rules.secret_count())];
        document.header.figures = match duel.value() {
            Some(value) => vec![
                (percent(value), "of duels go to the first player"),
                (percent(&(Fraction::one() - value)), "to the second"),
            ],
            None => vec![(lower, "at least go to the first player"), (upper, "at most")],
        };
        let model = format!("the first to finish wins, and {}.\n{BLIND}.", self.ties());
        document.short_only(|short| _ = short.fact("Duel", Text::lines(&model)));
        document.section("The answer", self.answer()).section("The duel", self.model());
        self.add_claim(document.chart(chart::chart(self)).section("What is proved", []));

        let terms = [
            ("chance", "The chance that this tree is drawn."),
            mix::EXACTLY,
            glossary::WORST,
            ("secrets by guesses", glossary::HISTOGRAM.1),
        ];
        mix::add_table(document.section("The first player’s mix", []), self.mix(0));
        document.terms(terms.into_iter().chain(glossary::total(duel.rules.is_weighted())));
        mix::add_table(document.section("The second player’s mix", []), self.mix(1));
        if let Some(plain) = self.least_total {
            least_total::add(&mut document, self, plain);
        }
        document.section("The rules", prose::rules(subject));
        document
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
        Self { least_total, ..Self::verified(&found.duel, &found.replay, notation) }
    }

    /// For a duel from a file, with the replay that [`Duel::verify`] gives. That proves neither
    /// bound, and the report says so.
    pub fn verified(duel: &'a Duel, replay: &'a Replay, notation: Notation) -> Self {
        Self { duel, replay, least_total: None, notation, stated: None }
    }

    /// Sets the notation that the saved file holds: the one that the user has named, if any.
    #[must_use]
    pub fn stating(self, stated: Option<Notation>) -> Self {
        Self { stated, ..self }
    }

    fn is_from_file(&self) -> bool {
        self.least_total.is_none()
    }

    fn subject(&self) -> Subject<'a> {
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

    fn range(&self) -> [String; 2] {
        mix::widened(&self.duel.lower, &self.duel.upper).each_ref().map(percent)
    }

    /// The question, and then the first player's chance and how far it is proved.
    fn answer(&self) -> [String; 2] {
        let question = format!(
            "Two players try to find each other’s secret. The one who needs fewer guesses wins, and \
             {}.",
            self.ties()
        );
        let source = if self.is_from_file() { "A saved file claims" } else { "It is proved" };
        let wins = format!("{source} that, with both at their best, the first player wins");
        let [lower, upper] = self.range();
        let answer = match self.duel.value() {
            Some(value) => format!("{wins} {} of duels.", percent(value)),
            None => format!(
                "{wins} between {lower} and {upper} of duels. The plans shown are not final: they \
                 are the best found so far, and a longer search may change them."
            ),
        };
        [question, answer]
    }

    fn model(&self) -> [String; 3] {
        let weights = if self.duel.rules.is_weighted() { " by weight" } else { "" };
        [
            format!("Each player’s secret is drawn at random{weights}: nobody picks a hard one."),
            "A tree is a whole plan: it says what to guess after each reply. A mix is a set of \
             trees, each with a chance of being drawn before the duel. Drawing lots keeps the other \
             player from preparing for one plan."
                .into(),
            format!(
                "{BLIND}: each follows one tree to the end. A real player who sees that the other \
                 is about to win can take a risk, and these figures leave that out."
            ),
        ]
    }

    /// The value, and what each player's mix guarantees or what a replay confirms.
    fn add_claim(&self, document: &mut Document) {
        let (Duel { lower, upper, .. }, status) = (self.duel, self.duel.status());
        let [least, most] = [lower, upper].map(brief_with_decimals);
        let value = self.duel.value().map_or(format!("between {least} and {most}"), with_decimals);
        let value = format!("the first player's chance is {value}");
        let [lower, upper, chance] = [lower, upper, &self.replay.chance].map(brief);
        if self.is_from_file() {
            let lines = format!(
                ".\nEvery tree was played against every secret, and none of them breaks the claim.\n\
                 When the two mixes meet, the first player's chance is {chance}.\n\
                 A replay cannot show that no other tree does better against either mix.\n\
                 Only a new search can prove that."
            );
            let sound = Text::marked(Emphasis::Good, "the mixes are sound");
            document.fact("Claim", value).fact("Checked", sound.and(Text::lines(&lines)));
        } else {
            let lines = format!(
                "{status}: it is proved that the first mix wins at least {lower} against any tree,\n\
                 and no tree wins more than {upper} against the second mix"
            );
            document.fact("Value", value).fact("Status", Text::lines(&lines));
        }
    }

    /// How a player draws, and from what.
    fn mix(&self, seat: usize) -> Table {
        let header =
            ["tree", "chance", "exactly", "worst", "total", "first guess", "secrets by guesses"];
        let mut table = Table::new(header).numeric(1..5);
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
        table.titled(format!("{lead} {} player {how}.", SEATS[seat]))
    }
}
