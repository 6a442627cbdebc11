//! The JSON file of a duel. Its trees are written as in a tree file.

use std::io::{self, Write};

use numball_core::duel::Duel;
use numball_core::{RuleSpec, Status, Ties};
use serde::Deserialize;

use super::mix::{
    MixFile, SpelledFraction, SpelledTree, check_head, check_status, read_mix, write_mix,
};
use super::read::{has_named_replies, labelled, look, parse, read_notation, read_plain_rules};
use super::write::{entry, write_game};
use crate::input::{Notation, Source};
use crate::saved::error::ReadError;
use crate::saved::{check_size, without_fence};

const FORMAT: &str = "duel";

#[derive(Deserialize)]
struct Signature {
    format: String,
}

#[derive(Deserialize)]
struct File<const NAMED: bool> {
    name: Option<serde_json::Value>,
    description: Option<serde_json::Value>,
    #[serde(rename = "description-ko")]
    korean: Option<serde_json::Value>,
    notation: Option<serde_json::Value>,
    rules: RuleSpec,
    ties: Ties,
    status: Status,
    lower: SpelledFraction,
    upper: SpelledFraction,
    first: Vec<SpelledTree<NAMED>>,
    second: Vec<SpelledTree<NAMED>>,
}

impl MixFile for Duel {
    fn read(
        text: &str,
        source: &dyn Source,
    ) -> Result<Option<(Self, Option<Notation>)>, ReadError> {
        let text = without_fence(text.trim_start_matches('\u{feff}'));
        let is_marked = look(text, source)?.is_some_and(|own: Signature| own.format == FORMAT);
        is_marked.then(|| read_file(text, source)).transpose()
    }

    fn write_json(&self, out: &mut dyn Write, notation: Option<Notation>) -> io::Result<()> {
        writeln!(out, "{{")?;
        entry(out, "format", &FORMAT)?;
        write_game(out, &self.rules, notation)?;
        entry(out, "ties", &self.ties)?;
        entry(out, "status", &self.status())?;
        entry(out, "lower", &self.lower.to_string())?;
        entry(out, "upper", &self.upper.to_string())?;
        write_mix(out, "first", &self.rules, &self.mixes[0])?;
        writeln!(out, ",")?;
        write_mix(out, "second", &self.rules, &self.mixes[1])?;
        writeln!(out, "\n}}")
    }
}

fn read_file(text: &str, source: &dyn Source) -> Result<(Duel, Option<Notation>), ReadError> {
    check_head(text, FORMAT, source)?;
    match has_named_replies(text, source)?.unwrap_or(false) {
        true => parse::<File<true>>(text, FORMAT, source)?.into_duel(source),
        false => parse::<File<false>>(text, FORMAT, source)?.into_duel(source),
    }
}

impl<const NAMED: bool> File<NAMED> {
    fn into_duel(self, source: &dyn Source) -> Result<(Duel, Option<Notation>), ReadError> {
        let labels = [self.name, self.description, self.korean];
        let rules = labelled(read_plain_rules(self.rules, source)?, labels);
        check_size(&rules)?;
        check_status(self.status, &self.lower.0, &self.upper.0)?;
        let read = |mix, player| {
            read_mix(mix, &rules, source, |fault, number| fault.in_mix(player, number))
        };
        let mixes = [read(self.first, Duel::PLAYERS[0])?, read(self.second, Duel::PLAYERS[1])?];
        let duel = Duel { rules, ties: self.ties, mixes, lower: self.lower.0, upper: self.upper.0 };
        Ok((duel, read_notation(self.notation)))
    }
}
