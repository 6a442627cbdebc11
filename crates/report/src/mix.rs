//! How mixes and their exact fractions are shown, for an equilibrium and a duel alike.

use std::fmt::{self, Display};
use std::io::{self, Write};

use num_traits::{ToPrimitive, Zero};
use numball_core::equilibrium::Fraction;
use numball_core::{Tree, phrase, say};
use numball_formats::saved::Saved;

use crate::glossary::Term;
use crate::render::page::{self, Explorer, View};
use crate::{Document, Subject, Table, TreeReport, percent};

/// There can be many: in a list with no symmetry, each secret is a kind of its own.
pub const ROWS_SHOWN: usize = 30;

/// A longer fraction tells a reader less than its decimals.
const WIDEST_FRACTION: usize = 25;

pub fn mix() -> Term {
    (phrase!("mix"), phrase!("A player’s choices, each with the chance that it is drawn by lot."))
}
pub fn exactly() -> Term {
    (phrase!("exactly"), phrase!("The same chance, as a fraction."))
}

/// Adds a table, of which the short form has only the first rows.
pub fn add_table(document: &mut Document, table: Table) {
    let (mut top, hidden) = (table.clone(), table.rows.len().saturating_sub(ROWS_SHOWN));
    top.rows.truncate(ROWS_SHOWN);
    let more = (hidden > 0).then(|| say!("and {hidden} more, which the JSON lists", hidden));
    document.short_only(|short| _ = short.table(top).notes(more));
    document.long_only(|long| _ = long.table(table));
}

/// What a tree of a mix is called. The saved file has the trees in the same order.
pub fn tree_name(index: usize) -> String {
    say!("tree {index}", index = index + 1)
}

/// Where the trees are. `key` is what picks one of them from the saved file.
pub fn where_to_find(key: &str) -> String {
    say!(
        "The page of this result shows each tree under “Play along”. If the result is saved as \
         mix.json, the name “mix.json#{key}” gives one tree to “numball verify” or to --tree.",
        key
    )
}

/// A page with each of `trees` to explore, under its key. `words` gives the document, the name of
/// each tree, and what to mind when playing along.
pub fn write_page(
    subject: Subject,
    trees: &[(String, &Tree)],
    words: &dyn Fn() -> (Document, Vec<String>, String),
    out: &mut dyn Write,
) -> io::Result<()> {
    /// Only one tree's nodes are held at a time.
    struct Nodes<'a>(Subject<'a>, &'a Tree);
    impl Display for Nodes<'_> {
        fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            let saved = Saved::new(self.0.rules.clone(), Vec::new(), self.1.clone(), None);
            f.write_str(&TreeReport::new(&saved, self.0.notation).nodes())
        }
    }
    let keys = || trees.iter().map(|(key, _)| key);
    let nodes = Vec::from_iter(trees.iter().map(|(_, tree)| Nodes(subject, tree)));
    let nodes = keys().zip(&nodes).map(|(key, nodes)| (key.as_str(), nodes as &dyn Display));
    let view = || {
        let (document, names, hint) = words();
        let trees = keys().cloned().zip(names).collect();
        View { document, explorer: Some(Explorer::Mix { trees, hint }) }
    };
    page::write(&view, &Vec::from_iter(nodes), out)
}

/// The cells for a probability: as a percentage, and exactly.
pub fn chance(probability: &Fraction) -> [String; 2] {
    let percent =
        if probability.is_zero() { phrase!("never").into() } else { percent(probability) };
    [percent, exact(probability).unwrap_or(phrase!("too long to show").into())]
}

pub fn percent(number: &Fraction) -> String {
    format!("{}%", percent::nearest(number.to_f64().unwrap_or_default(), 2))
}

fn exact(number: &Fraction) -> Option<String> {
    Some(number.to_string()).filter(|text| text.len() <= WIDEST_FRACTION)
}

pub fn decimals(number: &Fraction) -> String {
    format!("{:.6}", number.to_f64().unwrap_or_default())
}

pub fn brief(number: &Fraction) -> String {
    exact(number).unwrap_or_else(|| say!("about {number}", number = decimals(number)))
}

/// As [`with_decimals`], unless the fraction is too long to read.
pub fn brief_with_decimals(number: &Fraction) -> String {
    exact(number).map_or_else(|| brief(number), |_| with_decimals(number))
}

pub fn with_decimals(number: &Fraction) -> String {
    if number.is_integer() {
        number.to_string()
    } else {
        format!("{number} ({})", decimals(number))
    }
}

/// Two bounds to four decimals, each rounded away from the other so that it stays true.
pub fn widened(lower: &Fraction, upper: &Fraction) -> [Fraction; 2] {
    let unit = Fraction::from_integer(10_000.into());
    [(lower * &unit).floor() / &unit, (upper * &unit).ceil() / &unit]
}
