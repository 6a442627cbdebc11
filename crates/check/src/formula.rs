//! A formula of `reply` or `where`: one Rhai expression, which can reach nothing outside.

use rhai::packages::{
    ArithmeticPackage, BasicArrayPackage, BasicMathPackage, BasicStringPackage, LogicPackage,
    MoreStringPackage, Package,
};
use rhai::{AST, Array, Dynamic, Engine, EvalAltResult, Scope};

use crate::Error;
use crate::codes::Word;
use crate::rules::bad_rules;

/// It runs on one thread.
pub(crate) struct Formula {
    engine: Engine,
    expression: AST,
    alphabet: Word,
    /// Whether a symbol stands for its value as a digit, and not for its index.
    has_digits: bool,
}

impl Formula {
    pub fn new(text: &str, alphabet: &[char]) -> Result<Self, Error> {
        let (mut engine, base) = (Engine::new_raw(), alphabet.len().max(10) as i64);
        ArithmeticPackage::new().register_into_engine(&mut engine);
        LogicPackage::new().register_into_engine(&mut engine);
        BasicMathPackage::new().register_into_engine(&mut engine);
        BasicArrayPackage::new().register_into_engine(&mut engine);
        BasicStringPackage::new().register_into_engine(&mut engine);
        MoreStringPackage::new().register_into_engine(&mut engine);
        engine.register_fn("number", move |digits: Array| in_base(&digits, base));
        engine.register_fn("sum", |digits: Array| in_base(&digits, 1));
        for word in ["eval", "print", "debug", "Fn", "call", "curry"] {
            engine.disable_symbol(word);
        }
        engine.set_max_expr_depths(128).set_max_operations(20_000);
        engine.set_max_string_size(1000).set_max_array_size(1000).set_max_map_size(1000);
        let expression = engine.compile_expression(text).map_err(bad_rules)?;
        let has_digits = alphabet.iter().all(char::is_ascii_digit);
        Ok(Self { engine, expression, alphabet: alphabet.to_vec(), has_digits })
    }

    pub fn holds_for(&self, secret: &[char]) -> Result<bool, Error> {
        let value = self.value(Scope::new().push("secret", self.array(secret)))?;
        value.as_bool().map_err(|_| bad_rules("`where` is neither true nor false"))
    }

    /// The values with commas between them, and no spaces around the whole.
    pub fn reply(
        &self,
        secret: &[char],
        guess: &[char],
        (strikes, balls): (u8, u8),
    ) -> Result<String, Error> {
        let mut scope = Scope::new();
        scope.push("secret", self.array(secret)).push("guess", self.array(guess));
        let reply =
            self.value(scope.push("strikes", i64::from(strikes)).push("balls", i64::from(balls)))?;
        let values = reply.try_cast_result::<Array>().unwrap_or_else(|single| vec![single]);
        Ok(Vec::from_iter(values.iter().map(Dynamic::to_string)).join(",").trim().to_owned())
    }

    fn value(&self, scope: &mut Scope) -> Result<Dynamic, Error> {
        self.engine.eval_ast_with_scope(scope, &self.expression).map_err(bad_rules)
    }

    fn array(&self, code: &[char]) -> Array {
        let number = |symbol: &char| match symbol.to_digit(10) {
            Some(digit) if self.has_digits => i64::from(digit),
            _ => self.alphabet.iter().take_while(|&own| own != symbol).count() as i64,
        };
        code.iter().map(number).map(Dynamic::from_int).collect()
    }
}

fn in_base(digits: &Array, base: i64) -> Result<i64, Box<EvalAltResult>> {
    let append =
        |number: i64, digit: &Dynamic| number.checked_mul(base)?.checked_add(digit.as_int().ok()?);
    Ok(digits.iter().try_fold(0, append).ok_or("that is no whole number of 64 bits")?)
}
