//! Operators that fail where Rhai's own would give a surprising value in silence.

use std::cmp::Ordering;

use rhai::{Array, Dynamic, Engine, EvalAltResult, NativeCallContext, Position};

use crate::{phrase, say};

type Outcome<T> = Result<T, Box<EvalAltResult>>;
type Test = fn(Ordering) -> bool;

const COMPARISONS: [(&str, Test); 6] = [
    ("==", Ordering::is_eq),
    ("!=", Ordering::is_ne),
    ("<", Ordering::is_lt),
    ("<=", Ordering::is_le),
    (">", Ordering::is_gt),
    (">=", Ordering::is_ge),
];

/// Replaces the comparisons of an engine that is to run `formula` by those that refuse unlike types.
/// Rhai's own `in`, `index_of` and equality of arrays use them for each value.
pub(super) fn register(engine: &mut Engine, formula: &str) {
    // Fast operators pass over registered functions, so only a formula with none of these has them.
    engine.set_fast_operators(!COMPARISONS.iter().any(|(operator, _)| formula.contains(operator)));
    for (operator, holds) in COMPARISONS {
        // Exact types are found sooner, and nearly every comparison is of two numbers.
        engine.register_fn(operator, move |a: i64, b: i64| holds(a.cmp(&b)));
        engine.register_fn(operator, move |a: Dynamic, b: Dynamic| -> Outcome<bool> {
            Ok(holds(compare(&a, &b)?))
        });
    }
}

/// Replaces further operators, for a formula that is not stored. `is_written_out` tells whether the
/// operator at a position stands between two numbers, as in `-7 % 3`, whose signs are no surprise.
pub(super) fn register_strict(
    engine: &mut Engine,
    formula: &str,
    is_written_out: impl Fn(Position) -> bool + Clone + Send + Sync + 'static,
) {
    if ["%", "<<", ">>"].iter().any(|operator| formula.contains(operator)) {
        engine.set_fast_operators(false);
    }
    for (operator, when_equal) in [("==", true), ("!=", false)] {
        engine.register_fn(operator, move |a: &mut Array, b: Array| -> Outcome<bool> {
            Ok(are_equal_arrays(a, &b)? == when_equal)
        });
    }
    engine.register_fn("<<", |a: i64, b: i64| -> Outcome<i64> {
        let shifted = i64::try_from(i128::from(a) << places(b)?);
        Ok(shifted.map_err(|_| say!("{a} << {b} does not fit in 64 bits", a, b))?)
    });
    engine.register_fn(">>", |a: i64, b: i64| places(b).map(|places| a >> places));
    engine.register_fn("%", move |call: NativeCallContext, a: i64, b: i64| -> Outcome<i64> {
        if b == 0 {
            return Err(say!("Division by zero: {a} % {b}", a, b).into());
        }
        let rest = a.wrapping_rem(b);
        if rest == 0 || (a < 0) == (b < 0) || is_written_out(call.call_position()) {
            return Ok(rest);
        }
        let cause = say!(
            "{a} % {b} is {floored} in Python and {rest} in C; keep the numbers from being \
             negative, as in `(a - b + 10) % 10` or `abs(a - b) % 10`",
            a,
            b,
            floored = rest + b,
            rest
        );
        Err(cause.into())
    });
}

fn places(shift: i64) -> Outcome<i64> {
    match shift {
        0..64 => Ok(shift),
        _ => Err(say!(
            "numbers have 64 bits, so a shift is by 0 to 63 places, and not by {shift}",
            shift
        )
        .into()),
    }
}

/// Fails if the two could never be equal, whatever numbers they hold.
pub(super) fn are_equal(a: &Dynamic, b: &Dynamic) -> Result<bool, String> {
    match (a.as_array_ref(), b.as_array_ref(), a.as_int(), b.as_int()) {
        (Ok(a), Ok(b), ..) => are_equal_arrays(&a, &b),
        (.., Ok(a), Ok(b)) => Ok(a == b),
        _ => compare(a, b).map(Ordering::is_eq),
    }
}

fn are_equal_arrays(a: &Array, b: &Array) -> Result<bool, String> {
    if a.len() != b.len() {
        return Err(say!(
            "it compares arrays of {count} and {other_count} values; a code has one for each \
             place, so write `secret == [3, 2, 8]` or `number(secret) == 328`",
            count = a.len(),
            other_count = b.len()
        ));
    }
    a.iter().zip(b).try_fold(true, |so_far, (a, b)| Ok(are_equal(a, b)? && so_far))
}

#[derive(Clone, Copy, PartialEq)]
enum Type {
    Number,
    Truth,
    Text,
    Array,
    Other,
}

fn type_of(value: &Dynamic) -> (Type, &'static str) {
    match value {
        _ if value.is_int() => (Type::Number, phrase!("a number")),
        _ if value.is_bool() => (Type::Truth, phrase!("a truth value")),
        _ if value.is_string() => (Type::Text, phrase!("a string")),
        _ if value.is_char() => (Type::Text, phrase!("a character")),
        _ if value.is_array() => (Type::Array, phrase!("an array")),
        _ if value.is_unit() => (Type::Other, "nothing"),
        _ => (Type::Other, phrase!("a range or a map")),
    }
}

fn compare(a: &Dynamic, b: &Dynamic) -> Result<Ordering, String> {
    let ((one, one_name), (other, other_name)) = (type_of(a), type_of(b));
    let has = |wanted| one == wanted || other == wanted;
    let advice = match (one, other) {
        (Type::Truth, Type::Truth) => return Ok(a.as_bool().cmp(&b.as_bool())),
        (Type::Text, Type::Text) => return Ok(a.to_string().cmp(&b.to_string())),
        (Type::Array, Type::Array) => {
            phrase!("; arrays have no order, so write `number(secret) > number(guess)`")
        }
        _ if has(Type::Array) => {
            phrase!(
                "; `number(secret)` is a code as one number, and `secret[0]` is its first symbol"
            )
        }
        _ if has(Type::Number) && has(Type::Text) => {
            phrase!("; symbols are numbers, so write them without quotes: `secret[0] == 1`")
        }
        _ if has(Type::Number) && has(Type::Truth) => {
            phrase!("; a truth value is `true` or `false`, and never 1 or 0")
        }
        _ => "",
    };
    Err(say!("it compares {one_name} with {other_name}{advice}", one_name, other_name, advice))
}
