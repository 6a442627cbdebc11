//! What the files of an equilibrium and of a duel share: fractions, bounds and mixes of trees.

use std::io::{self, Write};

use numball_core::equilibrium::{Fraction, MixedTree};
use numball_core::{Fault, Rules, Status};
use serde::{Deserialize, Serialize};

use super::node::Node;
use super::read::{Walk, check_nesting, check_version, parse};
use super::write::write_node;
use crate::input::{Notation, Source};
use crate::saved::error::{ReadError, quoted};

/// A result whose file holds mixes of trees: an equilibrium or a duel.
pub trait MixFile: Sized {
    /// Reads the JSON file, with its notation if it states one. `None` when the text does not say
    /// that it holds such a result. Only a replay tells whether it is right.
    ///
    /// # Errors
    /// When it says so and cannot be understood, or describes no valid strategy.
    fn read(text: &str, source: &dyn Source)
    -> Result<Option<(Self, Option<Notation>)>, ReadError>;

    /// Writes the JSON file. Give it a buffered `out`.
    ///
    /// # Errors
    /// When `out` fails.
    fn write_json(&self, out: &mut dyn Write, notation: Option<Notation>) -> io::Result<()>;
}

/// Sums of longer fractions would take minutes.
const MAX_DIGITS: usize = 20_000;

#[derive(Deserialize)]
struct Head {
    version: Option<u64>,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub(super) struct SpelledFraction(pub Fraction);

#[derive(Deserialize)]
pub(super) struct SpelledTree<const NAMED: bool> {
    probability: SpelledFraction,
    tree: Node<NAMED>,
}

/// Refuses a file that is nested too deeply, or is of a later version.
pub(super) fn check_head(text: &str, format: &str, source: &dyn Source) -> Result<(), ReadError> {
    check_nesting(text)?;
    check_version(parse::<Head>(text, format, source)?.version)
}

pub(super) fn check_status(
    status: Status,
    lower: &Fraction,
    upper: &Fraction,
) -> Result<(), Fault> {
    if status == if lower == upper { Status::Optimal } else { Status::Bounded } {
        return Ok(());
    }
    Err(Fault::new(
        None,
        format!("the status is `{status}`, but the bounds are {lower} and {upper}"),
    ))
}

/// `locate` adds a tree's number, counted from 1, to a fault in it.
pub(super) fn read_mix<const NAMED: bool>(
    mix: Vec<SpelledTree<NAMED>>,
    rules: &Rules,
    source: &dyn Source,
    locate: impl Fn(Fault, usize) -> Fault,
) -> Result<Vec<MixedTree>, ReadError> {
    let mut walk = Walk::new(rules, &[], source);
    let read = |(number, SpelledTree { probability, tree })| {
        let tree = walk.tree(tree).map_err(|error| match error {
            ReadError::Wrong(fault) => locate(fault, number).into(),
            other => other,
        })?;
        Ok(MixedTree { tree, probability: probability.0 })
    };
    (1..).zip(mix).map(read).collect()
}

/// Writes a key and its list, with nothing after the bracket.
pub(super) fn write_mix(
    out: &mut dyn Write,
    key: &str,
    rules: &Rules,
    mix: &[MixedTree],
) -> io::Result<()> {
    write!(out, " \"{key}\": [")?;
    for (index, MixedTree { tree, probability }) in mix.iter().enumerate() {
        let comma = if index == 0 { "" } else { "," };
        write!(out, "{comma}\n  {{\"probability\": \"{probability}\", \"tree\": ")?;
        write_node(out, rules, tree, 3)?;
        write!(out, "}}")?;
    }
    write!(out, "\n ]")
}

impl TryFrom<String> for SpelledFraction {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        if text.len() > MAX_DIGITS {
            return Err(format!("a fraction may have at most {MAX_DIGITS} digits"));
        }
        let fraction = text.trim().parse().map(Self);
        fraction.map_err(|_| format!("{} is not a fraction such as `3/7` or `1`", quoted(&text)))
    }
}

impl From<SpelledFraction> for String {
    fn from(fraction: SpelledFraction) -> Self {
        fraction.0.to_string()
    }
}
