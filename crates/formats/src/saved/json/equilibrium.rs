//! The JSON file of an equilibrium. Its trees are written as in a tree file.

use std::io::{self, Write};

use numball_core::equilibrium::{Equilibrium, Kind, Symmetries};
use numball_core::{Fault, RuleSpec, Rules, Status};
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};

use super::mix::{
    MixFile, SpelledFraction, SpelledTree, check_head, check_status, read_mix, write_mix,
};
use super::read::{has_named_replies, labelled, look, parse, read_notation, read_plain_rules};
use super::write::{entry, write_game};
use crate::input::{Notation, Source};
use crate::saved::error::ReadError;
use crate::saved::{check_size, without_fence};

const FORMAT: &str = "equilibrium";

/// Either key tells this file from a tree's, so that a damaged one gets the right message.
#[derive(Deserialize)]
struct Signature {
    format: Option<serde_json::Value>,
    guesser: Option<IgnoredAny>,
}

#[derive(Deserialize)]
struct File<const NAMED: bool> {
    name: Option<serde_json::Value>,
    description: Option<serde_json::Value>,
    #[serde(rename = "description-ko")]
    korean: Option<serde_json::Value>,
    notation: Option<serde_json::Value>,
    rules: RuleSpec,
    status: Status,
    value: SpelledFraction,
    bound: SpelledFraction,
    symmetries: SpelledSymmetries,
    setter: Vec<SpelledKind>,
    guesser: Vec<SpelledTree<NAMED>>,
}

/// Places count from 1.
#[derive(Serialize, Deserialize)]
struct SpelledSymmetries {
    symbols: Vec<String>,
    places: Vec<Vec<u8>>,
}

#[derive(Serialize, Deserialize)]
struct SpelledKind {
    example: String,
    secrets: u64,
    probability: SpelledFraction,
}

impl MixFile for Equilibrium {
    fn read(
        text: &str,
        source: &dyn Source,
    ) -> Result<Option<(Self, Option<Notation>)>, ReadError> {
        let text = without_fence(text.trim_start_matches('\u{feff}'));
        let is_marked =
            |own: Signature| own.guesser.is_some() || own.format.is_some_and(|own| own == FORMAT);
        if !look(text, source)?.is_some_and(is_marked) {
            return Ok(None);
        }
        read_file(text, source).map(Some)
    }

    fn write_json(&self, out: &mut dyn Write, notation: Option<Notation>) -> io::Result<()> {
        writeln!(out, "{{")?;
        entry(out, "format", &FORMAT)?;
        write_game(out, &self.rules, notation)?;
        entry(out, "status", &self.status())?;
        entry(out, "value", &self.upper.to_string())?;
        entry(out, "bound", &self.lower.to_string())?;
        entry(out, "symmetries", &SpelledSymmetries::new(&self.symmetries, &self.rules))?;
        let spell = |kind: &Kind| SpelledKind {
            example: self.rules.spell(&kind.example),
            secrets: kind.secrets,
            probability: SpelledFraction(kind.probability.clone()),
        };
        entry(out, "setter", &self.setter.iter().map(spell).collect::<Vec<_>>())?;
        write_mix(out, "guesser", &self.rules, &self.guesser)?;
        writeln!(out, "\n}}")
    }
}

fn read_file(
    text: &str,
    source: &dyn Source,
) -> Result<(Equilibrium, Option<Notation>), ReadError> {
    check_head(text, FORMAT, source)?;
    match has_named_replies(text, source)?.unwrap_or(false) {
        true => parse::<File<true>>(text, FORMAT, source)?.into_equilibrium(source),
        false => parse::<File<false>>(text, FORMAT, source)?.into_equilibrium(source),
    }
}

impl<const NAMED: bool> File<NAMED> {
    fn into_equilibrium(
        self,
        source: &dyn Source,
    ) -> Result<(Equilibrium, Option<Notation>), ReadError> {
        let labels = [self.name, self.description, self.korean];
        let rules = labelled(read_plain_rules(self.rules, source)?, labels);
        check_size(&rules)?;
        let symmetries = self.symmetries.read(&rules)?;
        let setter =
            self.setter.into_iter().map(|kind| kind.read(&rules)).collect::<Result<_, _>>()?;
        let guesser = read_mix(self.guesser, &rules, source, Fault::in_tree)?;
        let (lower, upper) = (self.bound.0, self.value.0);
        let read = Equilibrium { rules, symmetries, setter, guesser, lower, upper };
        check_status(self.status, &read.lower, &read.upper)?;
        Ok((read, read_notation(self.notation)))
    }
}

impl SpelledKind {
    fn read(self, rules: &Rules) -> Result<Kind, ReadError> {
        let example = rules.secret(&self.example);
        let example = example
            .map_err(|cause| ReadError::malformed(format!("in the setter's mix: {cause}")))?;
        Ok(Kind { example, secrets: self.secrets, probability: self.probability.0 })
    }
}

impl SpelledSymmetries {
    fn new(symmetries: &Symmetries, rules: &Rules) -> Self {
        let spell = |symbol: &u8| rules.alphabet().symbols()[usize::from(*symbol)];
        let from_one = |group: &Vec<u8>| group.iter().map(|place| place + 1).collect();
        Self {
            symbols: symmetries.symbols.iter().map(|own| own.iter().map(spell).collect()).collect(),
            places: symmetries.places.iter().map(from_one).collect(),
        }
    }

    fn read(&self, rules: &Rules) -> Result<Symmetries, ReadError> {
        let lacks =
            |what| ReadError::malformed(format!("in the symmetries: the game has no {what}"));
        let symbol = |symbol: char| {
            rules.alphabet().position(symbol).ok_or_else(|| lacks(format!("symbol {symbol:?}")))
        };
        let place = |&place: &u8| {
            let index = place.checked_sub(1).filter(|&index| usize::from(index) < rules.length());
            index.ok_or_else(|| lacks(format!("place {place}")))
        };
        let symbols = self.symbols.iter().map(|group| group.chars().map(symbol).collect());
        let places = self.places.iter().map(|group| group.iter().map(place).collect());
        Ok(Symmetries {
            symbols: symbols.collect::<Result<_, _>>()?,
            places: places.collect::<Result<_, _>>()?,
        })
    }
}
