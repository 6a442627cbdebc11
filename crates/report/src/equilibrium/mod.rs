//! Both players' mixed strategies, and the value of the game.

mod advice;
mod chart;
mod differences;
mod kinds;

use std::cmp::Reverse;
use std::io::{self, Write};

use num_traits::ToPrimitive;
use numball_core::Status;
use numball_core::equilibrium::{Equilibrium, Fraction, Kind, Payoffs};
use numball_formats::input::Notation;
use numball_formats::saved::MixFile;
use serde_json::{Value, json};

use crate::document::Badge;
use crate::mix::{self, brief, chance, decimals, tree_name, with_decimals};
use crate::render::svg;
use crate::wording::or_empty;
use crate::{Document, Emphasis, Format, Report, Save, Subject, Table, Text, glossary, prose};

const PLAYERS: &str = "The setter picks the secret and wants a long game. The guesser wants a \
    short one. Neither should be predictable, so both draw lots.";

/// An [`Equilibrium`] as a document, as a file to verify, or as a chart.
#[derive(Clone, Copy, Debug)]
pub struct EquilibriumReport<'a> {
    found: &'a Equilibrium,
    payoffs: &'a Payoffs,
    notation: Notation,
    /// The notation to save.
    stated: Option<Notation>,
    /// If so, only the guesser's side is confirmed.
    is_from_file: bool,
}

impl Save for EquilibriumReport<'_> {
    const FORMATS: &'static [Format] = &[Format::Json, Format::Html, Format::Svg, Format::Markdown];

    fn write(&self, format: Format, out: &mut dyn Write) -> io::Result<()> {
        match format {
            Format::Json => self.found.write_json(out, self.stated),
            Format::Svg => svg::write(&chart::chart(self), out),
            _ => self.document().write(format, out),
        }
    }
}

impl Report for EquilibriumReport<'_> {
    fn document(&self) -> Document {
        let (found, subject, [lower, upper]) = (self.found, self.subject(), self.range());
        let mut document = subject.document("How to pick a secret that is hard to find");
        document.header.badge = Some(Badge::of(found.status(), self.is_from_file));
        document.header.figures = match found.status() {
            Status::Optimal => {
                vec![(decimals(&found.upper), "guesses on average, if both play their best")]
            }
            _ => vec![(lower, "guesses on average, at least"), (upper, "at most")],
        };
        let advice = [PLAYERS.into(), self.answer(), advice::setter(found), advice::guesser(found)];
        document.section("What to do", advice).chart(chart::chart(self));
        self.add_claim(document.section("What is proved", []));
        self.add_setter(document.section("The setter’s mix", []));
        self.add_guesser(document.section("The guesser’s mix", []));
        document.section("The rules", prose::rules(subject));
        document
    }

    fn json(&self) -> Value {
        let Self { found, payoffs, .. } = self;
        let setter = found.setter.iter().zip(&payoffs.of_kinds).map(|(kind, takes)| {
            json!({
                "kind": kinds::name(found, kind),
                "example": found.rules.spell(&kind.example),
                "secrets": kind.secrets,
                "probability": kind.probability.to_string(),
                "average": takes.to_string(),
            })
        });
        let guesser = found.guesser.iter().enumerate().map(|(index, mixed)| {
            json!({
                "first_guess": mixed.tree.guess().map(|guess| found.rules.spell(&guess)),
                "worst": payoffs.worst[index],
                "probability": mixed.probability.to_string(),
                "average": payoffs.of_trees[index].to_string(),
            })
        });
        let mut result = json!({
            "value": found.upper.to_string(),
            "bound": found.lower.to_string(),
            "status": found.status(),
            "setter": setter.collect::<Value>(),
            "guesser": guesser.collect::<Value>(),
        });
        if self.is_from_file {
            result["checked"] = "guesser".into();
        }
        result
    }
}

impl<'a> EquilibriumReport<'a> {
    /// For what [`numball_solver::equilibrium`] returns, which has both sides proved.
    pub fn new(found: &'a Equilibrium, payoffs: &'a Payoffs, notation: Notation) -> Self {
        Self { found, payoffs, notation, stated: None, is_from_file: false }
    }

    /// For an equilibrium from a file, with the payoffs that [`Equilibrium::verify`] gives. That
    /// confirms the guesser's side only, and the report says so.
    pub fn verified(found: &'a Equilibrium, payoffs: &'a Payoffs, notation: Notation) -> Self {
        Self { is_from_file: true, ..Self::new(found, payoffs, notation) }
    }

    /// Sets the notation that the saved file holds: the one that the user has named, if any.
    #[must_use]
    pub fn stating(self, stated: Option<Notation>) -> Self {
        Self { stated, ..self }
    }

    fn subject(&self) -> Subject<'a> {
        Subject::new(&self.found.rules, &[], self.notation)
    }

    fn range(&self) -> [String; 2] {
        let spell = |bound: Fraction| format!("{:.4}", bound.to_f64().unwrap_or_default());
        mix::widened(&self.found.lower, &self.found.upper).map(spell)
    }

    /// Whether some kind has several secrets. If none has, a reader need not hear of kinds.
    fn has_kinds(&self) -> bool {
        self.found.setter.iter().any(|kind| kind.secrets > 1)
    }

    /// The kinds from the likeliest down, each with the guesses that it takes on average.
    fn likeliest(&self) -> Vec<(&'a Kind, &'a Fraction)> {
        let mut kinds = Vec::from_iter(self.found.setter.iter().zip(&self.payoffs.of_kinds));
        kinds.sort_by_key(|(kind, _)| Reverse(&kind.probability));
        kinds
    }

    /// Whether the chances are final, and how long a game then is.
    fn answer(&self) -> String {
        let ([lower, upper], value) = (self.range(), mix::brief_with_decimals(&self.found.upper));
        let source = if self.is_from_file { "A saved file claims" } else { "It is proved" };
        match self.found.status() {
            Status::Optimal => format!(
                "{source} that the chances below are the best: a game then takes {value} guesses on \
                 average, and neither player can do better."
            ),
            _ => format!(
                "Not final: the chances below are the best found so far, and a longer search may \
                 change them. {source} that, with both players at their best, a game takes between \
                 {lower} and {upper} guesses on average."
            ),
        }
    }

    /// The value, and what each player's mix guarantees.
    fn add_claim(&self, document: &mut Document) {
        let (Equilibrium { lower, upper, .. }, status) = (self.found, self.found.status());
        let value = match status {
            Status::Optimal => with_decimals(upper),
            _ => format!("between {} and {}", with_decimals(lower), with_decimals(upper)),
        };
        document.fact("Value", format!("{value} guesses on average"));
        let (lower, upper) = (brief(lower), brief(upper));
        if self.is_from_file {
            let lines = format!(
                ": every tree was played against every secret,\n\
                 the symmetries are true ones, and no secret takes more than {upper}.\n\
                 The setter's side, that no tree at all takes less than {lower}, is the file's claim.\n\
                 It holds for these trees, and only a new search can prove it for all."
            );
            let right = Text::marked(Emphasis::Good, "the guesser's side is right");
            document.fact("Checked", right.and(Text::lines(&lines)));
        } else {
            let lines = format!(
                "{status}: it is proved that no tree takes less than {lower} against the setter's mix,\n\
                 and no secret takes more than {upper} against the guesser's"
            );
            document.fact("Status", Text::lines(&lines));
        }
    }

    fn add_setter(&self, document: &mut Document) {
        let has_kinds = self.has_kinds();
        let (drawn, how) = match has_kinds {
            true => ("kind", "a kind, then picks at random among the secrets of that kind"),
            false => ("secret", "a secret"),
        };
        let mut table =
            Table::new([drawn, "chance", "exactly", "secrets", "average"]).numeric(1..5);
        for (kind, takes) in self.likeliest() {
            let [chance, exactly] = chance(&kind.probability);
            let secrets = or_empty(has_kinds.then_some(kind.secrets));
            table.row([kinds::name(self.found, kind), chance, exactly, secrets, decimals(takes)]);
        }
        mix::add_table(document, table.without_unused().titled(format!("The setter draws {how}.")));
        let of_kinds = [
            ("kind", "Secrets that are equally hard to find, once the guesser shuffles."),
            ("chance", "The chance of the whole kind, which its secrets share equally."),
            ("secrets", "How many secrets are of this kind."),
        ];
        let average = "The guesses that such a secret takes on average, against the guesser’s mix.";
        let terms = [mix::MIX, mix::EXACTLY, ("average", average)];
        document.terms(of_kinds.into_iter().filter(|_| has_kinds).chain(terms));
    }

    fn add_guesser(&self, document: &mut Document) {
        let Self { found, payoffs, .. } = self;
        let header = ["tree", "chance", "exactly", "worst", "average", "first guess"];
        let mut table = Table::new(header).numeric(1..5);
        for (index, mixed) in found.guesser.iter().enumerate() {
            let [chance, exactly] = chance(&mixed.probability);
            let first = mixed.tree.guess().map_or("none".into(), |guess| found.rules.spell(&guess));
            let (worst, takes) = (payoffs.worst[index].to_string(), &payoffs.of_trees[index]);
            table.row([tree_name(index), chance, exactly, worst, decimals(takes), first]);
        }
        let shuffle = or_empty(kinds::shuffled(found).map(|own| format!(", and shuffles {own}")));
        mix::add_table(document, table.titled(format!("The guesser draws a tree{shuffle}.")));

        let moves = differences::all(self.subject(), &found.guesser);
        let arrow =
            "Joins a guess to its reply. These moves tell apart trees with the same first guess.";
        let arrow = moves.first().map(|_| ("→", arrow));
        let saved = "The trees are too long to show here. “numball equilibrium --out mix.json” \
            saves them, in this order.";
        document.short_only(|short| _ = short.lines(moves.iter().take(mix::ROWS_SHOWN).cloned()));
        document.long_only(|long| _ = long.list(moves).note(saved));
        let average = "The guesses that this tree takes on average, against the setter’s mix.";
        let terms = [glossary::TREE, glossary::WORST, ("average", average)];
        document.terms(terms.into_iter().chain(arrow));
    }
}
