//! The weights that a file gives to the secrets of a game.

use std::collections::{BTreeMap, HashSet};
use std::path::Path;

use num_rational::BigRational;
use num_traits::Zero;
use numball_core::{Cause, Code, CodeErrorKind, Rules};

use super::heads;
use super::numbers::Style;
use super::pairs::{self, Pair};
use super::rows::{are_symbols, is_digits};
use super::scale::Scaled;
use super::wording::{self, Entry, first_few};
use crate::input::InputError;
use crate::input::error::excerpt;

/// The most secrets that are each given a weight because the file leaves them out.
const MAX_FILLED: u128 = 1_000_000;

pub(in crate::input) fn read_weights(
    text: &str,
    path: &Path,
    rules: &Rules,
    warnings: &mut Vec<InputError>,
) -> Result<Vec<(String, u64)>, InputError> {
    let mut own = Vec::new();
    let weights = parse(text, rules, &mut own).map_err(|error| error.in_file(path))?;
    warnings.extend(own.into_iter().map(|warning| warning.in_file(path)));
    Ok(weights.iter().map(|(secret, &weight)| (rules.spell(secret), weight)).collect())
}

fn parse(
    text: &str,
    rules: &Rules,
    warnings: &mut Vec<InputError>,
) -> Result<BTreeMap<Code, u64>, InputError> {
    let (pairs, head) = pairs::pairs(text, rules, warnings)?;
    let are_counts = head.to_lowercase().contains("count");
    let style = Style::of(pairs.iter().map(|pair| pair.number.as_str()), are_counts);
    let (mut listed, mut strangers) = (BTreeMap::<_, Vec<_>>::new(), Vec::new());
    for pair in &pairs {
        match secret(pair, rules)? {
            Some(secret) => {
                let number = style.read(&pair.number).map_err(|cause| pair.row.fault(cause))?;
                listed.entry(secret).or_default().push((pair, number));
            }
            None => strangers.push((pair.row.line, pair.code.clone())),
        }
    }
    if listed.is_empty() {
        return Err(match strangers.first() {
            Some((line, _)) => InputError::at(
                *line,
                "",
                format!("none of the codes in this file is a secret: {}", first_few(&strangers)),
            ),
            None => {
                let (line, text) = (1..)
                    .zip(text.lines())
                    .find(|(_, text)| !text.trim().is_empty())
                    .unwrap_or((1, ""));
                InputError::at(
                    line,
                    text,
                    "there are no weights in this file; it needs lines such as `123 40`",
                )
            }
        });
    }
    if listed.values().flatten().all(|(_, number)| number.is_zero()) {
        warnings.push(InputError::new("every weight in this file is 0"));
    }
    if heads::names_other_scale(&head) {
        let cause = format!(
            "the column `{}` is read as it stands, though ranks and logarithms are no weights: a secret of weight 2 is twice as likely as one of weight 1",
            excerpt(&head)
        );
        warnings.push(InputError::new(cause));
    }
    let scaled = Scaled::new(&merged(&listed, warnings)?);
    let mut weights = BTreeMap::from_iter(listed.into_keys().zip(scaled.weights.iter().copied()));
    let unlisted = rules.secret_count() - weights.len() as u128;
    let unit = scaled.unit().filter(|_| unlisted <= MAX_FILLED).unwrap_or(1);
    if unit > 1 {
        rules.secrets().for_each(|secret| _ = weights.entry(secret).or_insert(unit));
    }
    let ignored = (!strangers.is_empty()).then(|| {
        format!(
            "codes that are no secrets are ignored, {} in all: {}",
            strangers.len(),
            first_few(&strangers)
        )
    });
    let mut told = Vec::from_iter(ignored.into_iter().chain(scaled.account()));
    if let Some(last) = told.last_mut().filter(|_| unlisted > 0) {
        *last += &format!("; a secret that the file leaves out weighs {unit} ({unlisted} of them)");
    }
    warnings.extend(told.into_iter().map(InputError::new));
    Ok(weights)
}

/// The secret of a pair, or none if it has another word or code, as a published list does. What
/// looks like a mistyped secret is an error.
fn secret(pair: &Pair, rules: &Rules) -> Result<Option<Code>, InputError> {
    let has_list = rules.spec().secrets.is_some();
    let words = Vec::from_iter(pair.code.split_whitespace());
    if has_list && words.len() > 1 && !are_symbols(&words) {
        return Ok(None);
    }
    let error = match pairs::secret(&pair.code, rules) {
        Ok(secret) => return Ok(Some(secret)),
        Err(error) => error,
    };
    let is_misspelt =
        matches!(error.kind(), CodeErrorKind::Length(_) | CodeErrorKind::UnknownSymbol(_));
    let has_lost_zeros = is_digits(&pair.code)
        && rules.secret(&format!("{:0>1$}", pair.code, rules.length())).is_ok();
    match is_misspelt && !has_list || has_lost_zeros {
        true => Err(pair.row.fault(Cause::prefixed("unknown code:", error))),
        false => Ok(None),
    }
}

/// One number for each secret. A corpus counts `March` apart from `march`, so if any such spellings
/// differ in their numbers, they are added up.
fn merged(
    listed: &BTreeMap<Code, Vec<(&Pair, BigRational)>>,
    warnings: &mut Vec<InputError>,
) -> Result<Vec<BigRational>, InputError> {
    let adds = listed.values().any(|own| own.iter().any(|(_, number)| *number != own[0].1));
    let (mut sums, mut repeats, mut added) = (Vec::new(), Vec::<Entry>::new(), Vec::new());
    for lines in listed.values() {
        let (first, mut sum) = lines[0].clone();
        let mut seen = HashSet::from([&first.code]);
        for (pair, number) in &lines[1..] {
            let entry = (pair.row.line, pair.code.clone());
            let is_other_case = pair.code.to_lowercase() == first.code.to_lowercase();
            if adds && is_other_case && seen.insert(&pair.code) {
                sum += number;
                added.push(entry);
                continue;
            }
            let (earlier, its_number) = lines
                .iter()
                .find(|(own, _)| is_other_case && own.code == pair.code && adds)
                .unwrap_or(&lines[0]);
            if number != its_number {
                let (code, weight) = (excerpt(&pair.code), excerpt(&earlier.number));
                return Err(pair.row.fault(format!(
                    "`{code}` already weighs {weight}, by line {}",
                    earlier.row.line
                )));
            }
            repeats.push(entry);
        }
        sums.push(sum);
    }
    repeats.sort();
    warnings.extend(wording::repeats(&repeats));
    if !added.is_empty() {
        warnings.push(InputError::new(format!(
            "the weights of a word in several letter cases are added up: {}",
            first_few(&added)
        )));
    }
    Ok(sums)
}
