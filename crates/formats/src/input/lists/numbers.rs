//! Counts and frequencies as they are published: `40`, `2.1e-06`, `12%`, `0,25`, `1,234,567`, `1/3`.

use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::Zero;
use numball_core::{phrase, say};

use super::is_digits;
use crate::input::error::excerpt;

/// The most digits, and the greatest exponent. No floating-point number needs more.
const MAX_DIGITS: usize = 400;

/// What stands between thousands in every country, unlike `.` and `,`.
const GAPS: [char; 7] = [' ', '\u{A0}', '\u{2009}', '\u{202F}', '_', '\'', '’'];

/// A number in its parts, with no sign.
struct Written<'a> {
    whole: String,
    decimals: &'a str,
    exponent: i32,
    divisor: &'a str,
}

/// Reads a number whose decimals follow `mark`, which is `.` or `,`. The other may mark thousands.
fn written(text: &str, mark: char) -> Option<Written<'_>> {
    let text = text.strip_prefix('+').unwrap_or(text);
    let (text, percent) = text.strip_suffix('%').map_or((text, 0), |rest| (rest.trim_end(), 2));
    let (text, divisor) = text.split_once('/').unwrap_or((text, "1"));
    let (digits, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let (whole, decimals) = digits.split_once(mark).unwrap_or((digits, ""));
    let groups = Vec::from_iter(whole.split(|c| matches!(c, '.' | ',') || GAPS.contains(&c)));
    let are_thousands = matches!(&groups[..], [first, rest @ ..] if digits == text
        && (1..=3).contains(&first.len())
        && !first.starts_with('0')
        && rest.iter().all(|group| group.len() == 3));
    let whole = groups.concat();
    let is_valid = (groups.len() == 1 || are_thousands)
        && is_digits(&format!("{whole}{decimals}"))
        && is_digits(divisor);
    let exponent = exponent.parse::<i32>().ok()?.saturating_sub(percent);
    is_valid.then_some(Written { whole, decimals, exponent, divisor })
}

/// Whether a text is a number in any style.
pub(super) fn is_number(text: &str) -> bool {
    let text = text.strip_prefix(['-', '−']).unwrap_or(text);
    is_digits(text)
        || text.starts_with(|c: char| c.is_ascii_digit() || "+.,".contains(c))
            && ['.', ','].into_iter().any(|mark| written(text, mark).is_some())
}

/// How one file writes its numbers.
pub(super) struct Style {
    /// What stands before the decimals, if the file shows it.
    mark: Option<char>,
}

impl Style {
    /// As programs write them.
    pub const POINT: Self = Self { mark: Some('.') };

    /// `are_counts` says that a header calls the numbers counts, which have no decimals.
    pub fn of<'a>(numbers: impl Iterator<Item = &'a str>, are_counts: bool) -> Self {
        let (mut points, mut commas, mut doubtful) = (false, false, Vec::new());
        for text in numbers {
            match ['.', ','].map(|mark| written(text, mark).is_some()) {
                [true, true] if text.contains(['.', ',']) => doubtful.push(text),
                [true, true] => {}
                [point, comma] => (points, commas) = (points || point, commas || comma),
            }
        }
        let all_have = |mark| doubtful.iter().all(|text| text.contains(mark));
        let mark = match (points, commas) {
            (true, false) => Some('.'),
            (false, true) => Some(','),
            (false, false) if are_counts && all_have(',') => Some('.'),
            _ => None,
        };
        Self { mark }
    }

    pub fn read(&self, text: &str) -> Result<BigRational, String> {
        let refuse =
            |fault: &str| Err(say!("the weight {text} is {fault}", text = excerpt(text), fault));
        let number = match (['.', ','].map(|mark| written(text, mark)), self.mark) {
            ([Some(_), Some(_)], None) if text.contains(['.', ',']) => {
                return refuse(phrase!(
                    "ambiguous, as its mark may stand before thousands or decimals; write one whole number, or give it other than three decimals"
                ));
            }
            ([Some(_), Some(number)], Some(','))
            | ([Some(number), _] | [None, Some(number)], _) => number,
            _ if text.is_empty() => return Err(phrase!("the weight is missing").into()),
            _ if is_number(text) => {
                return refuse(phrase!(
                    "negative; weights are counts or frequencies, and not their logarithms"
                ));
            }
            _ => return refuse(phrase!("not a number")),
        };
        let Written { whole, decimals, exponent, divisor } = number;
        let size = [whole.len(), decimals.len(), divisor.len(), exponent.unsigned_abs() as usize];
        if size.into_iter().any(|size| size > MAX_DIGITS) {
            return refuse(phrase!("too large, or has too many digits"));
        }
        let integer = |digits: &str| digits.parse::<BigInt>().unwrap_or_default();
        if integer(divisor).is_zero() {
            return refuse(phrase!("not a number"));
        }
        let digits = BigRational::new(integer(&(whole + decimals)), integer(divisor));
        Ok(digits * power_of_ten(exponent - decimals.len() as i32))
    }
}

pub(super) fn power_of_ten(exponent: i32) -> BigRational {
    BigRational::from_integer(10.into()).pow(exponent)
}
