//! Both players' mixed strategies, and the value of the game.

mod advice;
mod chart;
pub mod differences;
mod kinds;

use std::cmp::Reverse;
use std::io::{self, Write};

use num_traits::ToPrimitive;
use numball_core::equilibrium::{Equilibrium, Fraction, Kind, Payoffs};
use numball_core::{Status, phrase, say};
use numball_formats::input::Notation;
use numball_formats::saved::MixFile;
use serde_json::{Value, json};

use crate::document::Badge;
use crate::mix::{self, brief, chance, decimals, tree_name, with_decimals};
use crate::render::svg;
use crate::wording::{self, or_empty};
use crate::{
    Document, Emphasis, Format, Language, Report, Save, Subject, Table, Text, glossary, prose,
};

fn players() -> &'static str {
    phrase!(
        "The setter picks the secret and wants a long game. The guesser wants a \
    short one. Neither should be predictable, so both draw lots."
    )
}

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
            Format::Svg | Format::BareSvg => svg::write(&chart::chart(self), format, out),
            Format::Html => self.write_page(out),
            _ => self.document().write(format, out),
        }
    }
}

impl Report for EquilibriumReport<'_> {
    fn document(&self) -> Document {
        let (found, subject, [lower, upper]) = (self.found, self.subject(), self.range());
        let mut document = subject.document(phrase!("How to pick a secret that is hard to find"));
        document.header.badge = Some(Badge::of(found.status(), self.is_from_file));
        document.header.figures = match found.status() {
            Status::Optimal => {
                vec![(
                    decimals(&found.upper),
                    phrase!("guesses on average, if both play their best"),
                )]
            }
            _ => {
                vec![(lower, phrase!("guesses on average, at least")), (upper, phrase!("at most"))]
            }
        };
        let advice =
            [players().into(), self.answer(), advice::setter(found), advice::guesser(found)];
        document.section(phrase!("What to do"), advice).chart(chart::chart(self));
        self.add_claim(document.section(phrase!("What is proved"), []));
        self.add_setter(document.section(phrase!("The setter’s mix"), []));
        self.add_guesser(document.section(phrase!("The guesser’s mix"), []));
        document.section(phrase!("The rules"), prose::rules(subject));
        document
    }

    fn json(&self) -> Value {
        let Self { found, payoffs, .. } = self;
        let setter = found.setter.iter().zip(&payoffs.of_kinds).map(|(kind, takes)| {
            json!({
                "kind": Language::English.speak(|| kinds::name(found, kind)),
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

    fn write_page(&self, out: &mut dyn Write) -> io::Result<()> {
        let mix = || self.found.guesser.iter().enumerate();
        let words = || {
            let names = mix().map(|(index, own)| {
                format!("{} ({})", tree_name(index), mix::percent(&own.probability))
            });
            let hint =
                phrase!("Draw a tree before each game.").to_owned() + &advice::shuffle(self.found);
            (self.document(), names.collect(), hint)
        };
        let trees = Vec::from_iter(mix().map(|(index, own)| ((index + 1).to_string(), &own.tree)));
        mix::write_page(self.subject(), &trees, &words, out)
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
        match (self.found.status(), self.is_from_file) {
            (Status::Optimal, false) => say!(
                "It is proved that the chances below are the best: a game then takes {value} \
                 guesses on average, and neither player can do better.",
                value
            ),
            (Status::Optimal, true) => say!(
                "A saved file claims that the chances below are the best: a game then takes \
                 {value} guesses on average, and neither player can do better.",
                value
            ),
            (_, false) => say!(
                "Not final: the chances below are the best found so far, and a longer search may \
                 change them. It is proved that, with both players at their best, a game takes \
                 between {lower} and {upper} guesses on average.",
                lower,
                upper
            ),
            (_, true) => say!(
                "Not final: the chances below are the best found so far, and a longer search may \
                 change them. A saved file claims that, with both players at their best, a game \
                 takes between {lower} and {upper} guesses on average.",
                lower,
                upper
            ),
        }
    }

    /// The value, and what each player's mix guarantees.
    fn add_claim(&self, document: &mut Document) {
        let (Equilibrium { lower, upper, .. }, status) = (self.found, self.found.status());
        let value = match status {
            Status::Optimal => with_decimals(upper),
            _ => say!(
                "between {least} and {most}",
                least = with_decimals(lower),
                most = with_decimals(upper)
            ),
        };
        document.fact(phrase!("Value"), say!("{average} guesses on average", average = value));
        let (lower, upper) = (brief(lower), brief(upper));
        if self.is_from_file {
            let lines = say!(
                ": every tree was played against every secret,\nthe symmetries are true ones, \
                 and no secret takes more than {upper}.\nThe setter's side, that no tree at all \
                 takes less than {lower}, is the file's claim.\nIt holds for these trees, and \
                 only a new search can prove it for all.",
                upper,
                lower
            );
            let right = Text::marked(Emphasis::Good, phrase!("the guesser's side is right"));
            document.fact(phrase!("Checked"), right.and(Text::lines(&lines)));
        } else {
            let status = wording::status(status);
            let lines = say!(
                "{status}: it is proved that no tree takes less than {lower} against the \
                 setter's mix,\nand no secret takes more than {upper} against the guesser's",
                status,
                lower,
                upper
            );
            document.fact(phrase!("Status"), Text::lines(&lines));
        }
    }

    fn add_setter(&self, document: &mut Document) {
        let has_kinds = self.has_kinds();
        let (drawn, how) = match has_kinds {
            true => (
                phrase!("kind"),
                phrase!(
                    "The setter draws a kind, then picks at random among the secrets of that kind."
                ),
            ),
            false => (phrase!("secret"), phrase!("The setter draws a secret.")),
        };
        let mut table = Table::new([
            drawn,
            phrase!("chance"),
            phrase!("exactly"),
            phrase!("secrets"),
            phrase!("average"),
        ])
        .numeric(1..5);
        for (kind, takes) in self.likeliest() {
            let [chance, exactly] = chance(&kind.probability);
            let secrets = or_empty(has_kinds.then_some(kind.secrets));
            table.row([kinds::name(self.found, kind), chance, exactly, secrets, decimals(takes)]);
        }
        mix::add_table(document, table.without_unused().titled(how));
        let of_kinds = [
            (
                phrase!("kind"),
                phrase!("Secrets that are equally hard to find, once the guesser shuffles."),
            ),
            (
                phrase!("chance"),
                phrase!("The chance of the whole kind, which its secrets share equally."),
            ),
            (phrase!("secrets"), phrase!("How many secrets are of this kind.")),
        ];
        let average =
            phrase!("The guesses that such a secret takes on average, against the guesser’s mix.");
        let terms = [mix::mix(), mix::exactly(), (phrase!("average"), average)];
        document.terms(of_kinds.into_iter().filter(|_| has_kinds).chain(terms));
    }

    fn add_guesser(&self, document: &mut Document) {
        let Self { found, payoffs, .. } = self;
        let header = [
            phrase!("tree"),
            phrase!("chance"),
            phrase!("exactly"),
            phrase!("worst"),
            phrase!("average"),
            phrase!("first guess"),
        ];
        let mut table = Table::new(header).numeric(1..5);
        for (index, mixed) in found.guesser.iter().enumerate() {
            let [chance, exactly] = chance(&mixed.probability);
            let first = mixed
                .tree
                .guess()
                .map_or(phrase!("none").into(), |guess| found.rules.spell(&guess));
            let (worst, takes) = (payoffs.worst[index].to_string(), &payoffs.of_trees[index]);
            table.row([tree_name(index), chance, exactly, worst, decimals(takes), first]);
        }
        let how = match kinds::shuffled(found) {
            Some(groups) => say!("The guesser draws a tree, and shuffles {groups}.", groups),
            None => phrase!("The guesser draws a tree.").into(),
        };
        mix::add_table(document, table.titled(how));

        let moves = differences::all(self.subject(), &found.guesser);
        let arrow = phrase!(
            "Joins a guess to its reply. These moves tell apart trees with the same first guess."
        );
        let arrow = moves.first().map(|_| ("→", arrow));

        document.short_only(|short| _ = short.lines(moves.iter().take(mix::ROWS_SHOWN).cloned()));
        document.long_only(|long| _ = long.list(moves).note(mix::where_to_find("1")));
        let average =
            phrase!("The guesses that this tree takes on average, against the setter’s mix.");
        let terms = [glossary::tree(), glossary::worst(), (phrase!("average"), average)];
        document.terms(terms.into_iter().chain(arrow));
    }
}
