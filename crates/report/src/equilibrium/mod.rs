//! Both players' mixed strategies, and the value of the game.

mod advice;
mod differences;
mod kinds;
mod page;

use std::cmp::Reverse;
use std::io::{self, Write};

use numball_core::Status;
use numball_core::equilibrium::{Equilibrium, Payoffs};
use numball_formats::input::Notation;
use numball_formats::saved::MixFile;
use numball_formats::saved::one_line;
use serde_json::{Value, json};

use crate::mix::{ROWS_SHOWN, brief, chance, decimals, section, tree_name, with_decimals};
use crate::table::{Table, cell};
use crate::{Emphasis, Format, Paint, Report, Save, Subject};

/// An [`Equilibrium`] as text, as a file to verify, as a page or as a chart.
#[derive(Clone, Copy, Debug)]
pub struct EquilibriumReport<'a> {
    found: &'a Equilibrium,
    payoffs: &'a Payoffs,
    notation: Notation,
    /// Whether it comes from a file, so that only the guesser's side is confirmed.
    is_imported: bool,
}

impl Save for EquilibriumReport<'_> {
    const FORMATS: &'static [Format] = &[Format::Json, Format::Html, Format::Svg];

    fn write(&self, format: Format, out: &mut dyn Write) -> io::Result<()> {
        match format {
            Format::Json => self.found.write_json(out, None),
            Format::Html => page::page(self).write(out),
            Format::Svg => page::chart(self).write_svg(out),
            other => Err(other.unsupported()),
        }
    }
}

impl Report for EquilibriumReport<'_> {
    fn text(&self, paint: Paint) -> String {
        let claim =
            if self.is_imported { self.what_is_checked(paint) } else { self.what_is_proved() };
        let (game, value) = (self.position().describe(), self.value());
        let [setter, guesser] = [self.setter(), self.guesser()].map(|mix| section(mix, paint));
        let moves = differences::all(self.position(), &self.found.guesser).take(ROWS_SHOWN);
        let moves = Vec::from_iter(moves.map(|(tree, own)| format!("{tree} {}", one_line(&own))));
        let head = format!("{game}\nValue:    {value} guesses on average\n{claim}");
        let parts = [head, setter, guesser, moves.join("\n")];
        Vec::from_iter(parts.into_iter().filter(|part| !part.is_empty())).join("\n\n")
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
        if self.is_imported {
            result["checked"] = "guesser".into();
        }
        result
    }
}

impl<'a> EquilibriumReport<'a> {
    /// For what [`numball_solver::equilibrium`] returns, which has both sides proved.
    pub fn new(found: &'a Equilibrium, payoffs: &'a Payoffs, notation: Notation) -> Self {
        Self { found, payoffs, notation, is_imported: false }
    }

    /// For an equilibrium from a file, with the payoffs that [`Equilibrium::verify`] gives. That
    /// confirms the guesser's side only, and the report says so.
    pub fn verified(found: &'a Equilibrium, payoffs: &'a Payoffs, notation: Notation) -> Self {
        Self { found, payoffs, notation, is_imported: true }
    }

    fn position(&self) -> Subject<'a> {
        Subject::new(&self.found.rules, &[], self.notation)
    }

    fn what_is_proved(&self) -> String {
        let ([setter, guesser], status) = (self.bounds(), self.found.status());
        format!("Status:   {status}: it is proved that {setter},\n          and {guesser}")
    }

    /// What each player's mix guarantees.
    fn bounds(&self) -> [String; 2] {
        [
            format!(
                "no tree takes less than {} against the setter's mix",
                brief(&self.found.lower)
            ),
            format!("no secret takes more than {} against the guesser's", brief(&self.found.upper)),
        ]
    }

    fn what_is_checked(&self, paint: Paint) -> String {
        let (right, upper) =
            (paint(Emphasis::Good, "the guesser's side is right"), brief(&self.found.upper));
        format!(
            "Checked:  {right}: every tree was played against every secret,\n          \
             the symmetries are true ones, and no secret takes more than {upper}.\n          {}",
            self.unchecked().join("\n          ")
        )
    }

    /// What a replay leaves open, in two sentences.
    fn unchecked(&self) -> [String; 2] {
        let lower = brief(&self.found.lower);
        [
            format!(
                "The setter's side, that no tree at all takes less than {lower}, is the file's \
                 claim."
            ),
            "It holds for these trees, and only a new search can prove it for all.".into(),
        ]
    }

    fn value(&self) -> String {
        let Equilibrium { lower, upper, .. } = self.found;
        match self.found.status() {
            Status::Optimal => with_decimals(upper),
            _ => format!("between {} and {}", with_decimals(lower), with_decimals(upper)),
        }
    }

    /// Whether some kind has several secrets. If none has, a reader need not hear of kinds.
    fn has_kinds(&self) -> bool {
        self.found.setter.iter().any(|kind| kind.secrets > 1)
    }

    /// How the setter draws, and from what.
    fn setter(&self) -> (String, Table) {
        let mut rows: Vec<_> = self.found.setter.iter().zip(&self.payoffs.of_kinds).collect();
        rows.sort_by_key(|(kind, _)| Reverse(&kind.probability));
        let has_kinds = self.has_kinds();
        let (drawn, how) = match has_kinds {
            true => ("kind", "a kind, then picks at random among the secrets of that kind"),
            false => ("secret", "a secret"),
        };
        let mut table = Table::new([drawn, "chance", "exactly", "secrets", "average"]);
        for (kind, takes) in rows {
            let [chance, exactly] = chance(&kind.probability);
            let secrets = cell(has_kinds.then_some(kind.secrets));
            table.row([kinds::name(self.found, kind), chance, exactly, secrets, decimals(takes)]);
        }
        (format!("The setter draws {how}."), table.numeric(1..5).without_unused())
    }

    /// How the guesser draws, and from what.
    fn guesser(&self) -> (String, Table) {
        let Self { found, payoffs, .. } = self;
        let mut table =
            Table::new(["tree", "chance", "exactly", "worst", "average", "first guess"]);
        for (index, mixed) in found.guesser.iter().enumerate() {
            let [chance, exactly] = chance(&mixed.probability);
            let first = mixed.tree.guess().map_or("none".into(), |guess| found.rules.spell(&guess));
            let (worst, takes) = (payoffs.worst[index], &payoffs.of_trees[index]);
            table.row([
                tree_name(index),
                chance,
                exactly,
                worst.to_string(),
                decimals(takes),
                first,
            ]);
        }
        let title = match kinds::shuffled(found) {
            Some(groups) => format!("The guesser draws a tree, and shuffles {groups}."),
            None => "The guesser draws a tree.".into(),
        };
        (title, table.numeric(1..5))
    }
}
