//! The JSON file of a duel. Its trees are written as in a tree file.

use std::io::{self, Write};

use numball_core::duel::Duel;
use numball_core::{RuleSpec, Status, Ties};
use serde::Deserialize;

use super::mix::{
    MixFile, SpelledFraction, SpelledTree, check_head, check_status, read_mix, write_mix,
};
use super::read::{has_named_replies, parse, read_name, read_rules};
use super::write::{entry, write_game};
use crate::saved::error::{ParseError, ReadError};
use crate::saved::{check_size, without_fence};

const FORMAT: &str = "duel";

#[derive(Deserialize)]
struct Signature {
    format: String,
}

#[derive(Deserialize)]
struct File<const NAMED: bool> {
    name: Option<serde_json::Value>,
    rules: RuleSpec,
    ties: Ties,
    status: Status,
    lower: SpelledFraction,
    upper: SpelledFraction,
    first: Vec<SpelledTree<NAMED>>,
    second: Vec<SpelledTree<NAMED>>,
}

impl MixFile for Duel {
    fn read(text: &str) -> Result<Option<Self>, ReadError> {
        let text = without_fence(text.trim_start_matches('\u{feff}'));
        let is_marked = serde_json::from_str(text).is_ok_and(|own: Signature| own.format == FORMAT);
        is_marked.then(|| read_file(text).map_err(|own| own.error)).transpose()
    }

    fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "{{")?;
        entry(out, "format", &FORMAT)?;
        write_game(out, &self.rules)?;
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

fn read_file(text: &str) -> Result<Duel, ParseError> {
    check_head(text, FORMAT)?;
    match has_named_replies(text).unwrap_or(false) {
        true => parse::<File<true>>(text, FORMAT)?.into_duel(),
        false => parse::<File<false>>(text, FORMAT)?.into_duel(),
    }
}

impl<const NAMED: bool> File<NAMED> {
    fn into_duel(self) -> Result<Duel, ParseError> {
        let rules = read_rules(self.rules)?.named(read_name(self.name));
        check_size(&rules)?;
        check_status(self.status, &self.lower.0, &self.upper.0)?;
        let read =
            |mix, player| read_mix(mix, &rules, |fault, number| fault.in_mix(player, number));
        let mixes = [read(self.first, Duel::PLAYERS[0])?, read(self.second, Duel::PLAYERS[1])?];
        Ok(Duel { rules, ties: self.ties, mixes, lower: self.lower.0, upper: self.upper.0 })
    }
}
