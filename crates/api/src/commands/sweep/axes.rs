//! The axes of a sweep, and the games where they meet.

use std::collections::BTreeSet;

use numball_core::{Preset, Rules, RulesError, Scope};
use numball_formats::input::{Axes, Settings, Variant};
use numball_report::SweepReport;

use super::vary::Vary;
use crate::error::{Place, Result};
use crate::options::RuleOptions;
use crate::position::Position;
use crate::session::Session;

/// An alphabet of N symbols is the first N of these.
const SYMBOLS: &str = "1234567890abcdefghijklmnopqrstuvwxyz";

/// The fewest symbols that include `0`.
const WITH_ZERO: usize = 10;

#[derive(clap::Args)]
#[command(about = None, long_about = None)]
pub struct AxisOptions {
    /// Presets or rule files to set side by side; a rule flag overrides each of them
    #[arg(value_name = "GAME", conflicts_with = "rules")]
    games: Vec<String>,
    /// Try each value of a rule key, such as repeats=none,all, or of max-guesses, objective, first
    /// or lies; may repeat. A comma inside brackets or quotes belongs to its value, and an empty
    /// value leaves the key as it was
    #[arg(long, value_name = "KEY=A,B,...", value_parser = Vary::parse)]
    pub vary: Vec<Vary>,
    /// Lengths of a code, such as 2..4 (both ends included) or 2,4 [default: that of the rules]
    #[arg(long, value_name = "RANGE", conflicts_with = "length")]
    #[arg(value_parser = |text: &str| numbers(text, Rules::MAX_LENGTH))]
    lengths: Option<BTreeSet<usize>>,
    /// Numbers of symbols, taken in order from 1-9, 0, a-z [default: the alphabet of the rules]
    #[arg(long, value_name = "RANGE", conflicts_with = "alphabet")]
    #[arg(value_parser = |text: &str| numbers(text, SYMBOLS.len()))]
    symbols: Option<BTreeSet<usize>>,
}

impl AxisOptions {
    /// Whether the games differ only in their length and their number of symbols.
    pub fn is_grid(&self, session: &Session) -> bool {
        let has_sizes = self.lengths.is_some() || self.symbols.is_some();
        has_sizes
            && self.games.is_empty()
            && self.vary.is_empty()
            && session.attached.games.is_empty()
    }

    /// The games that are attached, or else every combination. A grid leaves out those with no code.
    pub fn variants(&self, rules: &RuleOptions, session: &Session) -> Result<Vec<Variant>> {
        if !session.attached.games.is_empty() {
            return (1..).zip(&session.attached.games).map(attached).collect();
        }
        let (shared, is_grid) = (rules.settings(session)?, self.is_grid(session));
        require!(
            is_grid || !self.games.is_empty() || !self.vary.is_empty(),
            "a sweep needs games to set side by side: name them, or give --vary, --lengths or --symbols"
        );
        require!(
            !is_grid || shared.files().next().is_none(),
            "--secrets, --guess-list, --weights and --table name the codes of one game, and a grid \
             makes its own codes for each cell; use --vary, `solve` or `compare` for them"
        );
        let mut variants = self.axes(shared, rules, session)?.variants(session)?;
        if is_grid {
            variants = variants.into_iter().filter_map(grid_cell).collect::<Result<_>>()?;
        }
        let mut seen = BTreeSet::new();
        let warnings = variants.iter().flat_map(|own| &own.warnings);
        warnings
            .filter(|own| seen.insert(own.to_string()))
            .for_each(|own| session.warn(own.clone()));
        self.check_zero(&variants)?;
        Ok(variants)
    }

    fn axes(&self, shared: Settings, rules: &RuleOptions, session: &Session) -> Result<Axes> {
        let mut axes = Axes::new(shared);
        if !self.games.is_empty() {
            axes.vary("rules", &self.games, session)?;
        }
        if let Some(lengths) = &self.lengths {
            axes.vary("length", lengths.iter().map(usize::to_string), session)?;
        }
        if let Some(counts) = &self.symbols {
            axes.vary("alphabet", counts.iter().map(|&count| &SYMBOLS[..count]), session)?;
        }
        for Vary { key, values } in self.vary.iter().filter(|own| own.key_of_question().is_none()) {
            require!(
                rules.rules.is_none() || !key.eq_ignore_ascii_case("rules"),
                "--rules cannot be used with --vary rules; add its game to the values"
            );
            axes.vary(key, values, session).within(words!("--vary {}", key))?;
        }
        Ok(axes)
    }

    /// A rule on leading zeros does nothing to the secrets of an alphabet that lacks `0`.
    fn check_zero(&self, variants: &[Variant]) -> Result<()> {
        let lacks_zero = self.symbols.as_ref().is_some_and(|own| own.first() < Some(&WITH_ZERO));
        let limits_zero =
            |own: &Variant| own.settings.spec.leading_zero.is_some_and(|scope| scope != Scope::All);
        require!(
            !lacks_zero || !variants.iter().any(limits_zero),
            "`0` only arrives as the tenth of --symbols, so with fewer --leading-zero would rule out \
             no secret; for alphabets that all have it, use --vary {}",
            "alphabet=0-7,0-8,0-9"
        );
        Ok(())
    }
}

fn attached((number, game): (usize, &Position)) -> Result<Variant> {
    require!(game.clues().is_empty(), "a sweep takes games with no clues");
    let mut variant = Variant::from(game.rules().clone());
    if variant.name.is_empty() {
        variant.name = format!("game {number}");
    }
    Ok(variant)
}

/// A variant under its name in a grid. `None` if it has no code; any other fault is an error.
fn grid_cell(mut variant: Variant) -> Option<Result<Variant>> {
    let Err(cause) = &variant.rules else {
        variant.name = SweepReport::label(variant.rules.as_ref().ok()?);
        return Some(Ok(variant));
    };
    let Settings { spec, preset, .. } = &variant.settings;
    let spec = spec.clone().or(preset.unwrap_or(Preset::Baseball).spec());
    match Rules::new(spec) {
        Err(RulesError::TooFewSymbols { .. } | RulesError::NoSecrets { .. }) => None,
        _ => Some(Err(cause.clone()).within(words!("{}", variant.name))),
    }
}

/// Reads numbers from 1 to `most`, and ranges of them, with commas between.
fn numbers(text: &str, most: usize) -> Result<BTreeSet<usize>, String> {
    let number = |text: &str| match text.trim().parse() {
        Ok(number) if (1..=most).contains(&number) => Ok(number),
        _ => Err(format!("expected numbers from 1 to {most}, such as 3, 2..4 or 2,4")),
    };
    let mut all = BTreeSet::new();
    for item in text.split(',') {
        let ends = ["..=", "..", "-"].into_iter().find_map(|mark| item.split_once(mark));
        let (first, last) = ends.unwrap_or((item, item));
        let (first, last) = (number(first)?, number(last)?);
        if first > last {
            return Err(format!("the range runs backwards; write {last}..{first}"));
        }
        all.extend(first..=last);
    }
    Ok(all)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ranges_include_both_ends() {
        for text in ["2..4", "2..=4", "2-4", "4, 2..3", "2,3,3,4"] {
            assert_eq!(numbers(text, 9), Ok([2, 3, 4].into()), "{text}");
        }
        for text in ["", "4..2", "0..3", "2..10", "2..", "-2", "two"] {
            assert!(numbers(text, 9).is_err(), "{text}");
        }
    }
}
