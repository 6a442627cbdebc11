//! A duel: the first player's chance, both mixes, and what the tree of least total loses.

mod chart;
mod contrast;
mod least_total;

use std::io::{self, Write};

use num_traits::{One, ToPrimitive};
use numball_core::duel::{Duel, Replay};
use numball_core::equilibrium::{Fraction, MixedTree};
use numball_core::{Stats, Ties, phrase, say};
use numball_formats::input::Notation;
use numball_formats::saved::MixFile;
use numball_solver::{DuelSolution, PlainPlay};
use serde_json::{Value, json};

use crate::document::Badge;
use crate::mix::{self, brief, brief_with_decimals, chance, percent, tree_name, with_decimals};
use crate::render::svg;
use crate::wording::{self, joined};
use crate::{Document, Emphasis, Format, Report, Save, Subject, Table, Text, glossary, prose};

/// The two players, as keys of the JSON.
const SEATS: [&str; 2] = ["first", "second"];

/// What a player is called.
fn player(seat: usize) -> &'static str {
    [phrase!("first"), phrase!("second")][seat]
}

/// What the model leaves out.
fn blind() -> &'static str {
    phrase!("Neither player adapts to the other's progress")
}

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
            Format::Svg | Format::BareSvg => svg::write(&chart::chart(self), format, out),
            Format::Html => self.write_page(out),
            _ => self.document().write(format, out),
        }
    }
}

impl Report for DuelReport<'_> {
    fn document(&self) -> Document {
        let (duel, subject, [lower, upper]) = (self.duel, self.subject(), self.range());
        let mut document = subject.document(phrase!("Who wins a duel?"));
        document.header.badge = Some(Badge::of(duel.status(), self.is_from_file()));
        document.header.captions = vec![subject.sized(duel.rules.secret_count())];
        document.header.figures = match duel.value() {
            Some(value) => vec![
                (percent(value), phrase!("of duels go to the first player")),
                (percent(&(Fraction::one() - value)), phrase!("to the second")),
            ],
            None => vec![
                (lower, phrase!("at least go to the first player")),
                (upper, phrase!("at most")),
            ],
        };
        let model = say!(
            "the first to finish wins, and {ties}.\n{blind}.",
            ties = self.ties(),
            blind = blind()
        );
        document.short_only(|short| _ = short.fact(phrase!("Duel"), Text::lines(&model)));
        document
            .section(phrase!("The answer"), self.answer())
            .section(phrase!("The duel"), self.model());
        document.section(
            phrase!("What the second player does differently"),
            contrast::paragraphs(self),
        );
        self.add_claim(document.chart(chart::chart(self)).section(phrase!("What is proved"), []));

        let terms = [
            (phrase!("chance"), phrase!("The chance that this tree is drawn.")),
            mix::exactly(),
            glossary::worst(),
            (phrase!("secrets by guesses"), glossary::histogram().1),
        ];
        mix::add_table(document.section(phrase!("The first player’s mix"), []), self.mix(0));
        document.terms(terms.into_iter().chain(glossary::total(duel.rules.is_weighted())));
        mix::add_table(document.section(phrase!("The second player’s mix"), []), self.mix(1));
        document.long_only(|long| _ = long.note(mix::where_to_find("second-1")));
        if let Some(plain) = self.least_total {
            least_total::add(&mut document, self, plain);
        }
        document.section(phrase!("The rules"), prose::rules(subject));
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

    fn write_page(&self, out: &mut dyn Write) -> io::Result<()> {
        let all = || {
            let mix = |seat: usize| {
                self.duel.mixes[seat].iter().enumerate().map(move |(index, own)| (seat, index, own))
            };
            (0..SEATS.len()).flat_map(mix)
        };
        let words = || {
            let names = all().map(|(seat, index, own)| {
                let (player, tree, chance) =
                    (player(seat), tree_name(index), percent(&own.probability));
                say!("{player} player, {tree} ({chance})", player, tree, chance)
            });
            let hint =
                phrase!("Draw one of your own trees before the duel, and follow it to the end.");
            (self.document(), names.collect(), hint.into())
        };
        let trees =
            all().map(|(seat, index, own)| (format!("{}-{}", SEATS[seat], index + 1), &own.tree));
        mix::write_page(self.subject(), &Vec::from_iter(trees), &words, out)
    }

    /// How many secrets take a player 1, 2, ... guesses, averaged over the mix.
    fn histogram(&self, seat: usize) -> Vec<f64> {
        let mut counts = Vec::<f64>::new();
        for (mixed, stats) in self.trees(seat) {
            let share = mixed.probability.to_f64().unwrap_or_default();
            counts.resize(counts.len().max(stats.histogram.len()), 0.0);
            counts.iter_mut().zip(&stats.histogram).for_each(|(sum, &n)| *sum += share * n as f64);
        }
        counts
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
            Ties::Split => phrase!("a tie is half a win for each").into(),
            Ties::First => phrase!("a tie goes to the first player").into(),
            Ties::Second => phrase!("a tie goes to the second player").into(),
        }
    }

    fn range(&self) -> [String; 2] {
        mix::widened(&self.duel.lower, &self.duel.upper).each_ref().map(percent)
    }

    /// The question, and then the first player's chance and how far it is proved.
    fn answer(&self) -> [String; 2] {
        let question = say!(
            "Two players take turns to guess each other’s secret, one guess at a time, and the \
             first player begins. The one who needs fewer guesses wins, and {ties}.",
            ties = self.ties()
        );
        let [least, most] = self.range();
        let share = self
            .duel
            .value()
            .map_or_else(|| say!("between {least} and {most}", least, most), percent);
        let answer = match self.is_from_file() {
            true => say!(
                "A saved file claims that, with both at their best, the first player wins \
                 {share} of duels.",
                share
            ),
            false => say!(
                "It is proved that, with both at their best, the first player wins {share} of \
                 duels.",
                share
            ),
        };
        let so_far = self.duel.value().is_none().then(|| {
            phrase!(
                "The plans shown are not final: they are the best found so far, and a longer \
                 search may change them."
            )
            .into()
        });
        [question, joined([Some(answer), so_far], " ")]
    }

    fn model(&self) -> [String; 3] {
        let weights = if self.duel.rules.is_weighted() { phrase!(" by weight") } else { "" };
        [
            say!(
                "Each player’s secret is drawn at random{weights}: nobody picks a hard one.",
                weights
            ),
            phrase!(
                "A tree is a whole plan: it says what to guess after each reply. A mix is a set \
                 of trees, each with a chance of being drawn before the duel. Drawing lots keeps \
                 the other player from preparing for one plan."
            )
            .into(),
            say!(
                "{blind}: each follows one tree to the end. A real player who sees that the \
                 other is about to win can take a risk, and these figures leave that out.",
                blind = blind()
            ),
        ]
    }

    /// The value, and what each player's mix guarantees or what a replay confirms.
    fn add_claim(&self, document: &mut Document) {
        let (Duel { lower, upper, .. }, status) = (self.duel, self.duel.status());
        let [least, most] = [lower, upper].map(brief_with_decimals);
        let value = self
            .duel
            .value()
            .map_or(say!("between {least} and {most}", least, most), with_decimals);
        let value = say!("the first player's chance is {value}", value);
        let [lower, upper, chance] = [lower, upper, &self.replay.chance].map(brief);
        if self.is_from_file() {
            let lines = say!(
                ".\nEvery tree was played against every secret, and none of them breaks the \
                 claim.\nWhen the two mixes meet, the first player's chance is {chance}.\nA \
                 replay cannot show that no other tree does better against either mix.\nOnly a \
                 new search can prove that.",
                chance
            );
            let sound = Text::marked(Emphasis::Good, phrase!("the mixes are sound"));
            document
                .fact(phrase!("Claim"), value)
                .fact(phrase!("Checked"), sound.and(Text::lines(&lines)));
        } else {
            let status = wording::status(status);
            let lines = say!(
                "{status}: it is proved that the first mix wins at least {lower} against any \
                 tree,\nand no tree wins more than {upper} against the second mix",
                status,
                lower,
                upper
            );
            document.fact(phrase!("Value"), value).fact(phrase!("Status"), Text::lines(&lines));
        }
    }

    /// How a player draws, and from what.
    fn mix(&self, seat: usize) -> Table {
        let header = [
            phrase!("tree"),
            phrase!("chance"),
            phrase!("exactly"),
            phrase!("worst"),
            phrase!("total"),
            phrase!("first guess"),
            phrase!("secrets by guesses"),
        ];
        let mut table = Table::new(header).numeric(1..5);
        for (index, (mixed, stats)) in self.trees(seat).enumerate() {
            let [chance, exactly] = chance(&mixed.probability);
            let (worst, total) = (stats.worst().to_string(), stats.total.to_string());
            let first = self.first_guess(stats).unwrap_or(phrase!("none").into());
            let counts = Vec::from_iter(stats.histogram.iter().map(u64::to_string)).join(", ");
            table.row([tree_name(index), chance, exactly, worst, total, first, counts]);
        }
        let how = match table.rows.len() {
            1 => phrase!("always plays this tree"),
            _ => phrase!("draws one of these trees before each duel"),
        };
        let player = player(seat);
        table.titled(match self.duel.value() {
            Some(_) => say!("The {player} player {how}.", player, how),
            None => say!("In the best mix so far, the {player} player {how}.", player, how),
        })
    }
}
