//! The formula language: Rhai expressions, with limits and with no way to reach anything outside.
//!
//! Saved files hold formulas, so their meaning must never change. The tests beside this file pin it.

use std::fmt::Write;

use rhai::packages::{
    ArithmeticPackage, BasicArrayPackage, BasicMathPackage, BasicStringPackage, LogicPackage,
    MoreStringPackage, Package,
};
use rhai::{AST, Array, Dynamic, Engine, EvalAltResult, ParseErrorType, Position, Scope};

use super::error::Mistake;
use super::numerals::{Numerals, Symbols, Turn};
use super::{clarity, hints, operators};
use crate::code::Code;
use crate::label::Label;
use crate::{Rules, phrase, say};

const MAX_CHARACTERS: usize = 10_000;
const MAX_NESTING: usize = 128;
const MAX_OPERATIONS: u64 = 20_000;

/// The most characters in a string, and the most values in an array.
const MAX_SIZE: usize = 1000;

/// A formula that is ready to run on one thread.
pub(super) struct Program {
    text: String,
    numerals: Numerals,
    engine: Engine,
    expression: AST,
    /// The same under the [expected](Numerals::expected) numbers, and how those differ. It must give
    /// the same values.
    as_expected: Option<(Box<Self>, String)>,
}

impl Program {
    /// The formula may use just these `variables`.
    pub fn new(text: &str, symbols: &Symbols, variables: &[&str]) -> Result<Self, Mistake> {
        let mut program = Self::compile(text, Numerals::new(&symbols.alphabet), variables)?;
        if symbols.is_stored {
            return Ok(program);
        }
        let sample = |part: &str| program.sample(part, symbols.length);
        let (between_numbers, formula) = (clarity::check(text, &sample)?, text.to_owned());
        operators::register_strict(&mut program.engine, text, move |position| {
            offset(&formula, position).is_some_and(|at| between_numbers.contains(&at))
        });
        if let Some((numerals, how)) = program.numerals.expected(symbols) {
            program.as_expected = Some((Box::new(Self::compile(text, numerals, variables)?), how));
        }
        Ok(program)
    }

    fn compile(text: &str, numerals: Numerals, variables: &[&str]) -> Result<Self, Mistake> {
        if text.chars().count() > MAX_CHARACTERS {
            let cause = say!(
                "it has more than {max_characters} characters, which is the limit",
                max_characters = MAX_CHARACTERS
            );
            return Err(Mistake::new(cause));
        }
        let mut scope = Scope::new();
        variables.iter().for_each(|&name| _ = scope.push(name, ()));
        let mut engine = engine(numerals.base);
        operators::register(&mut engine, text);
        let expression = engine.compile_expression_with_scope(&scope, text).map_err(|error| {
            let offset = offset(text, error.position());
            let cause = match error.err_type() {
                ParseErrorType::VariableUndefined(name) => {
                    say!(
                        "`{name}` is unknown; this formula may use: {variables}",
                        name,
                        variables = variables.join(", ")
                    )
                }
                ParseErrorType::ExprTooDeep => say!(
                    "it has too many brackets within brackets, or operators in a row; the limit \
                     is {max_nesting} levels, of which a parenthesis takes 2, a square bracket \
                     3, and an operator 1",
                    max_nesting = MAX_NESTING
                ),
                other => other.to_string(),
            };
            match offset.and_then(|at| hints::fix(text, at)) {
                Some(fix) => Mistake { cause: format!("{cause}; {fix}"), offset },
                None => Mistake { cause, offset },
            }
        })?;
        Ok(Self { text: text.to_owned(), numerals, engine, expression, as_expected: None })
    }

    /// The value of a part of the formula for some codes, which shows what kind of value it has.
    fn sample(&self, part: &str, length: usize) -> Option<Dynamic> {
        let code = |first: i64| Array::from_iter((first..).take(length).map(Dynamic::from_int));
        let mut scope = Scope::new();
        scope.push("secret", code(2)).push("guess", code(1));
        scope.push("strikes", 0i64).push("balls", 0i64);
        self.engine.eval_expression_with_scope(&mut scope, part).ok()
    }

    pub fn holds_for(&self, secret: &Code) -> Result<bool, Mistake> {
        let value = self.value(&|own, scope| _ = scope.push("secret", own.array(secret)))?;
        value.as_bool().map_err(|_| {
            Mistake::new(say!("it gives {shown}, and not true or false", shown = show(&value)))
        })
    }

    pub fn cost_of(&self, guess: &Code) -> Result<u32, Mistake> {
        let value = self.value(&|own, scope| _ = scope.push("guess", own.array(guess)))?;
        let cost = value.as_int().ok().and_then(|own| u32::try_from(own).ok());
        cost.filter(|&own| u64::from(own) <= Rules::MAX_COST).ok_or_else(|| {
            Mistake::new(say!(
                "it gives {shown}, and not a whole number from 0 to {limit}",
                shown = show(&value),
                limit = Rules::MAX_COST
            ))
        })
    }

    /// Appends the reply to `text`: its values, with commas between them.
    pub fn write_reply(&self, turn: Turn, text: &mut String) -> Result<(), Mistake> {
        let reply = self.value(&|own, scope| {
            scope.push("secret", own.array(turn.secret)).push("guess", own.array(turn.guess));
            scope.push("strikes", i64::from(turn.strikes)).push("balls", i64::from(turn.balls));
        })?;
        let array = reply.as_array_ref();
        let values = array.as_deref().map_or(std::slice::from_ref(&reply), |all| all);
        for (index, value) in values.iter().enumerate() {
            if !(value.is_int() || value.is_bool() || value.is_string() || value.is_char()) {
                let cause = say!(
                    "it gives {shown}, but a reply is a whole number, a truth value, a string, \
                     or an array of those",
                    shown = show(&reply)
                );
                return Err(Mistake::new(cause));
            }
            let comma = if index == 0 { "" } else { "," };
            let start = text.len() + comma.len();
            write!(text, "{comma}{value}").expect("a string takes any text");
            if values.len() > 1 && text[start..].contains(',') {
                return Err(Mistake::new(Label::comma_in(&text[start..])));
            }
        }
        Ok(())
    }

    fn array(&self, code: &Code) -> Array {
        self.numerals.of(code).map(Dynamic::from_int).collect()
    }

    /// The formula's value for the variables that `set` pushes.
    fn value(&self, set: &dyn Fn(&Self, &mut Scope)) -> Result<Dynamic, Mistake> {
        let value = self.run(set);
        if let Some((expected, how)) = &self.as_expected
            && expected.run(set).ok().as_ref().map(show) != value.as_ref().ok().map(show)
        {
            return Err(Mistake::new(how));
        }
        value
    }

    fn run(&self, set: &dyn Fn(&Self, &mut Scope)) -> Result<Dynamic, Mistake> {
        let mut scope = Scope::with_capacity(4);
        set(self, &mut scope);
        self.engine.eval_ast_with_scope(&mut scope, &self.expression).map_err(|mut error| {
            let offset = offset(&self.text, error.take_position());
            let cause = match *error {
                EvalAltResult::ErrorTooManyOperations(_) => {
                    say!(
                        "it takes more than {max_operations} steps, the limit",
                        max_operations = MAX_OPERATIONS
                    )
                }
                EvalAltResult::ErrorDataTooLarge(..) => {
                    say!(
                        "a string or an array grows past {max_size}, the limit",
                        max_size = MAX_SIZE
                    )
                }
                EvalAltResult::ErrorRuntime(cause, _) => cause.to_string(),
                other => other.to_string(),
            };
            Mistake { cause, offset }
        })
    }
}

/// An engine with nothing but arithmetic, logic, arrays and strings.
fn engine(base: i64) -> Engine {
    let mut engine = Engine::new_raw();
    ArithmeticPackage::new().register_into_engine(&mut engine);
    LogicPackage::new().register_into_engine(&mut engine);
    BasicMathPackage::new().register_into_engine(&mut engine);
    BasicArrayPackage::new().register_into_engine(&mut engine);
    BasicStringPackage::new().register_into_engine(&mut engine);
    MoreStringPackage::new().register_into_engine(&mut engine);
    engine.register_fn("number", move |code: &mut Array| fold("number", code, base));
    engine.register_fn("sum", |code: &mut Array| fold("sum", code, 1));
    for word in ["eval", "print", "debug", "Fn", "call", "curry"] {
        engine.disable_symbol(word);
    }
    engine.set_strict_variables(true).set_fail_on_invalid_map_property(true);
    engine.set_max_expr_depths(MAX_NESTING).set_max_operations(MAX_OPERATIONS);
    engine.set_max_string_size(MAX_SIZE).set_max_array_size(MAX_SIZE).set_max_map_size(MAX_SIZE);
    engine
}

/// Reads whole numbers as the digits of one number in `base`. In base 1 that is their sum.
fn fold(function: &str, digits: &Array, base: i64) -> Result<i64, Box<EvalAltResult>> {
    digits.iter().try_fold(0i64, |number, digit| {
        let digit = digit.as_int().map_err(|_| {
            say!("`{function}` takes whole numbers, and not {shown}", function, shown = show(digit))
        })?;
        let number = number.checked_mul(base).and_then(|number| number.checked_add(digit));
        Ok(number
            .ok_or_else(|| say!("the result of `{function}` does not fit in 64 bits", function))?)
    })
}

fn show(value: &Dynamic) -> String {
    if value.is_unit() {
        phrase!("nothing (an `if` needs an `else`)").into()
    } else {
        format!("{value:?}")
    }
}

/// How many characters of `text` come before a position.
fn offset(text: &str, position: Position) -> Option<usize> {
    let earlier = text.split('\n').take(position.line()? - 1).map(|line| line.chars().count() + 1);
    let offset = earlier.sum::<usize>() + position.position().map_or(0, |column| column - 1);
    Some(offset.min(text.chars().count()))
}
