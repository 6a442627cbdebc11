//! The weights of a game's secrets, as whole numbers in the proportions that were given.

use std::collections::BTreeMap;

use num_rational::BigRational;
use num_traits::{One, ToPrimitive, Zero};
use numball_core::{Cause, Code, CodeErrorKind, Rules, phrase, say};

use super::entries::Entry;
use super::is_digits;
use super::numbers::{Style, is_number, power_of_ten};
use super::pairs::{Kind, OTHERS};
use super::records::{Record, Records, first_few};
use crate::input::InputError;
use crate::input::error::excerpt;
use crate::input::given::Content;

/// The most secrets that are each given a weight because the file leaves them out.
const MAX_FILLED: u128 = 1_000_000;

/// The numbers as they were given.
#[derive(Default)]
struct Listed {
    secrets: BTreeMap<Code, BigRational>,
    others: Option<BigRational>,
    /// The codes that are no secrets.
    strangers: Vec<Entry>,
    are_percent: bool,
}

pub(in crate::input) fn weights(
    content: Content<Vec<(String, String)>>,
    rules: &Rules,
    warnings: &mut Vec<InputError>,
) -> Result<Vec<(String, u64)>, InputError> {
    let (file, columns) = Kind::Weights.read(content, rules)?;
    let listed = Listed::read(&file, columns, rules, warnings)?;
    let unlisted = rules.secret_count() - listed.secrets.len() as u128;
    let others = if unlisted > 0 { listed.weight_of_others(unlisted, rules)? } else { None };
    let factor = factor(listed.secrets.values().chain(&others), warnings);
    // A positive number never becomes 0.
    let scaled = |number: &BigRational| {
        let weight = (number * &factor).round().to_u64().unwrap_or(Rules::MAX_WEIGHT);
        weight.max((!number.is_zero()).into())
    };
    let mut weights = BTreeMap::from_iter(listed.secrets.iter().map(|own| (*own.0, scaled(own.1))));
    let unit = others.as_ref().map_or(1, scaled);
    if unit != 1 && unlisted > MAX_FILLED {
        return Err(InputError::new(say!(
            "it leaves out {unlisted} secrets, and more than {max_filled} can only weigh 1 each; \
             give whole numbers on that scale",
            unlisted,
            max_filled = MAX_FILLED
        )));
    } else if unit != 1 {
        rules.secrets().for_each(|secret| _ = weights.entry(secret).or_insert(unit));
    }
    if !listed.strangers.is_empty() {
        let (count, few) = (listed.strangers.len(), first_few(&listed.strangers));
        let told = say!("codes that are no secrets are ignored, {count} in all: {few}", count, few);
        warnings.push(InputError::new(told));
    }
    if unlisted > 0 && listed.others.is_none() && (!factor.is_one() || !listed.strangers.is_empty())
    {
        let told =
            say!("a secret that is left out weighs {unit} ({unlisted} of them)", unit, unlisted);
        warnings.push(InputError::new(told));
    }
    Ok(weights.iter().map(|(secret, &weight)| (rules.spell(secret), weight)).collect())
}

impl Listed {
    fn read(
        file: &Records,
        [code, weight]: [usize; 2],
        rules: &Rules,
        warnings: &mut Vec<InputError>,
    ) -> Result<Self, InputError> {
        let (head, width) = (file.head(weight).to_lowercase(), file.width());
        let style = match file.is_exact {
            true => Style::POINT,
            false => Style::of(file.column(weight), head.contains("count")),
        };
        let is_percent = head.contains('%') || head.contains("percent");
        let mut listed = Self { are_percent: is_percent, ..Self::default() };
        // For each secret, or for all others, the spellings of its code with their numbers.
        let mut spellings = BTreeMap::<Option<Code>, Vec<(&Record, BigRational)>>::new();
        let last = if file.heads.is_empty() { width.max(2) } else { file.heads.len() };
        for row in &file.rows {
            let is_phrase =
                file.is_spaced && row.cells.len() > last && !is_number(row.cell(weight));
            let secret = match row.cell(code) {
                OTHERS => None,
                cell => match secret(cell, rules).map_err(|cause| row.fault(cause))? {
                    Some(secret) if !(is_phrase && rules.is_listed()) => Some(secret),
                    _ => {
                        listed.strangers.push((row.place, cell.to_owned()));
                        continue;
                    }
                },
            };
            if weight + 1 == last && is_number(row.cell(last)) {
                return Err(row.fault(phrase!(
                    "expected one number after the code, with no separator in it"
                )));
            }
            let number = style.read(row.cell(weight)).map_err(|cause| row.fault(cause))?;
            let has_sign = row.cell(weight).ends_with('%');
            let number = if is_percent && !has_sign { number * power_of_ten(-2) } else { number };
            listed.are_percent |= has_sign;
            // A corpus counts `March` apart from `march`.
            let (known, text) = (spellings.entry(secret).or_default(), row.cell(code));
            let is_other_case =
                |own: &str| own != text && own.to_lowercase() == text.to_lowercase();
            match known.iter().find(|(own, _)| !is_other_case(own.cell(code))) {
                None => known.push((row, number)),
                Some((_, earlier)) if *earlier == number => {}
                Some((earlier, _)) => {
                    let (text, number) = (excerpt(text), excerpt(earlier.cell(weight)));
                    let cause = say!(
                        "`{text}` already weighs {number}, by {place}",
                        text,
                        number,
                        place = earlier.place
                    );
                    return Err(row.fault(cause));
                }
            }
        }
        let adds = spellings.values().any(|all| all.iter().any(|own| own.1 != all[0].1));
        if adds {
            warnings.push(InputError::new(phrase!(
                "the weights of a word in several letter cases are added up"
            )));
        }
        for (secret, all) in spellings {
            let sum =
                all.into_iter().take(if adds { usize::MAX } else { 1 }).map(|own| own.1).sum();
            match secret {
                Some(secret) => _ = listed.secrets.insert(secret, sum),
                None => listed.others = Some(sum),
            }
        }
        match listed.strangers.first().filter(|_| listed.secrets.is_empty()) {
            Some((place, _)) => {
                let few = first_few(&listed.strangers);
                Err(place.fault("", say!("none of the codes in this file is a secret: {few}", few)))
            }
            None => Ok(listed),
        }
    }

    /// What a secret weighs that is left out. `None` is the least weight there is: a published list
    /// of frequencies leaves out only words that are rarer than all of its own.
    fn weight_of_others(
        &self,
        count: u128,
        rules: &Rules,
    ) -> Result<Option<BigRational>, InputError> {
        let numbers = || self.secrets.values();
        let are_shares =
            self.are_percent || numbers().any(|own| !own.is_zero() && *own < BigRational::one());
        let are_rare = numbers().all(|own| *own < power_of_ten(-2));
        let is_published = rules.spec().secrets.is_some()
            && self.strangers.len() >= if are_rare { 1 } else { self.secrets.len() };
        if self.others.is_some() || !are_shares {
            Ok(self.others.clone().or(Some(BigRational::one())))
        } else if self.are_percent && numbers().sum::<BigRational>().is_one() {
            Ok(Some(BigRational::zero()))
        } else if is_published && !numbers().sum::<BigRational>().is_one() {
            Ok(None)
        } else {
            Err(InputError::new(say!(
                "these weights may be shares of a whole, and leave out {count} of the secrets; say \
                 what each of those weighs, with an entry such as `{others} 0`",
                count,
                others = OTHERS
            )))
        }
    }
}

/// The secret in a cell, or none if it has another word or code, as a published list does. What
/// looks like a mistyped secret is an error.
fn secret(cell: &str, rules: &Rules) -> Result<Option<Code>, Cause> {
    Kind::Weights.code(cell, rules).map(Some).or_else(|error| {
        let is_misspelt =
            matches!(error.kind(), CodeErrorKind::Length(_) | CodeErrorKind::UnknownSymbol(_));
        let has_lost_zeros =
            is_digits(cell) && rules.secret(&format!("{cell:0>0$}", rules.length())).is_ok();
        match is_misspelt && rules.spec().secrets.is_none() || has_lost_zeros {
            true => Err(Cause::prefixed(phrase!("unknown code:"), error)),
            false => Ok(None),
        }
    })
}

/// The least power of ten that makes every number whole, or else their common denominator. If both
/// make a weight too large, it is the largest power that does not.
fn factor<'a>(
    numbers: impl Iterator<Item = &'a BigRational> + Clone,
    warnings: &mut Vec<InputError>,
) -> BigRational {
    let largest = numbers.clone().max().cloned().unwrap_or_default();
    let limit = BigRational::from_integer(Rules::MAX_WEIGHT.into());
    let fits = |factor: &BigRational| &largest * factor <= limit;
    let common = numbers.into_iter().try_fold(BigRational::one(), |factor, number| {
        Some(&factor * (number * &factor).denom()).filter(fits)
    });
    let is_exact =
        |power: &BigRational| common.as_ref().is_some_and(|own| (power / own).is_integer());
    let mut exponent = 0;
    while !fits(&power_of_ten(exponent)) {
        exponent -= 1;
    }
    while !is_exact(&power_of_ten(exponent)) && fits(&power_of_ten(exponent + 1)) {
        exponent += 1;
    }
    let power = power_of_ten(exponent);
    let (factor, how) = match &common {
        Some(common) if !is_exact(&power) => (common.clone(), common.to_string()),
        Some(_) => (power, format!("10^{exponent}")),
        None => (power, say!("10^{exponent} and rounded", exponent)),
    };
    if !factor.is_one() || common.is_none() {
        let told =
            say!("weights are whole numbers up to 10^9, so these are multiplied by {how}", how);
        warnings.push(InputError::new(told));
    }
    factor
}
