//! Refuses a formula whose text a Python or C programmer would read otherwise than Rhai does.
//!
//! Rhai's own tree has lost the brackets, the comments and the spelling of numbers, so this walks
//! the text. Rhai has accepted it by then, so it is well formed and not too deep. Rhai's syntax that
//! neither language has, such as a map, is refused too.

use std::ops::Range;

use rhai::Dynamic;

use crate::{phrase, say};

use super::error::Mistake;
use super::grouping::{self, PREFIX};
use super::{hints, operators};

/// Gives the value of a part of the formula for some codes, unless it fails on them.
type Sample<'a> = &'a dyn Fn(&str) -> Option<Dynamic>;

/// Checks `text`. It returns how many characters come before each operator whose operands are both
/// written as numbers.
pub(super) fn check(text: &str, sample: Sample) -> Result<Vec<usize>, Mistake> {
    let mut walk = Walk { text, sample, at: 0, end: 0, between_numbers: Vec::new() };
    walk.advance(0)?;
    walk.expression(None)?;
    if walk.rest().is_empty() { Ok(walk.between_numbers) } else { Err(walk.unknown()) }
}

/// A part of the formula, by its bytes.
struct Term {
    span: Range<usize>,
    /// Its outermost operator, unless it is in brackets.
    operator: Option<Operator>,
}

#[derive(Clone, Copy)]
struct Operator {
    sign: &'static str,
    at: usize,
    /// Where its left operand ends, and where its right one starts.
    left_end: usize,
    right_start: usize,
}

struct Walk<'a> {
    text: &'a str,
    sample: Sample<'a>,
    /// Where the next token starts, and where the last one ended.
    at: usize,
    end: usize,
    between_numbers: Vec<usize>,
}

impl<'a> Walk<'a> {
    /// Reads the right operand of the operator `after`, or else a whole expression.
    fn expression(&mut self, after: Option<&str>) -> Result<Term, Mistake> {
        let mut left = self.prefixed()?;
        while let Some(sign) = grouping::operator_at(self.rest())
            && !after.is_some_and(|after| grouping::is_left_tighter(after, sign))
        {
            let at = self.at;
            self.advance(sign.len())?;
            let right = self.expression(Some(sign))?;
            let own = Operator { sign, at, left_end: left.span.end, right_start: right.span.start };
            let span = left.span.start..right.span.end;
            if let Some(inner) = left.operator {
                self.check_grouping(inner, own, &span)?;
            }
            if let Some(inner) = right.operator.filter(|inner| inner.sign != PREFIX) {
                self.check_grouping(own, inner, &span)?;
            }
            if [left, right].into_iter().all(|term| self.text[term.span].parse::<i64>().is_ok()) {
                self.between_numbers.push(self.offset(at));
            }
            left = Term { span, operator: Some(own) };
        }
        Ok(left)
    }

    /// Checks that everyone gives the operand between two operators to the same one.
    fn check_grouping(
        &self,
        left: Operator,
        right: Operator,
        span: &Range<usize>,
    ) -> Result<(), Mistake> {
        let part = |start: usize, end: usize| &self.text[start..end];
        let (head, middle) =
            (part(span.start, left.right_start), part(left.right_start, right.left_end));
        let tail = part(right.left_end, span.end);
        let cause = if grouping::is_chain(left.sign, right.sign) {
            say!(
                "Python chains these comparisons, and C does not; write \
                 `{head}{middle} && {middle}{tail}`, or `({head}{middle}){tail}`",
                head,
                middle,
                tail
            )
        } else if let Some(reader) = grouping::dissenter(left.sign, right.sign) {
            say!(
                "{reader} groups these operators otherwise than a formula would; write \
                 `({head}{middle}){tail}` or `{head}({middle}{tail})`",
                reader,
                head,
                middle,
                tail
            )
        } else {
            return Ok(());
        };
        let has_caret = [left.sign, right.sign].contains(&"^");
        let power =
            if has_caret { phrase!("; `^` is exclusive or, and a power is `**`") } else { "" };
        Err(self.refuse(right.at, cause + power))
    }

    /// An operand, with the signs before it and the indices and methods after it.
    fn prefixed(&mut self) -> Result<Term, Mistake> {
        let start = self.at;
        if self.eat("-")? || self.eat("+")? || self.eat("!")? {
            let span = self.prefixed()?.span;
            let own =
                Operator { sign: PREFIX, at: start, left_end: start, right_start: span.start };
            return Ok(Term { span: start..span.end, operator: Some(own) });
        }
        self.operand()?;
        loop {
            let (operand, at) = (&self.text[start..self.end], self.at);
            if self.eat("[")? {
                if (self.sample)(operand).is_some_and(|value| value.is_int()) {
                    let cause = phrase!(
                        "an index into a number would give one of its bits; `secret[0]` is \
                                 the first symbol, and `number(secret) % 10` the last digit"
                    );
                    return Err(self.refuse(at, cause));
                }
                self.list("]")?;
            } else if !self.rest().starts_with("..") && self.eat(".")? {
                self.operand()?;
            } else {
                return Ok(Term { span: start..self.end, operator: None });
            }
        }
    }

    fn operand(&mut self) -> Result<(), Mistake> {
        let (rest, start) = (self.rest(), self.at);
        let word =
            rest.split(|own: char| !own.is_alphanumeric() && own != '_').next().unwrap_or("");
        match rest.chars().next() {
            Some(quote @ ('"' | '\'' | '`')) => return self.string(quote),
            Some('(') => return self.advance(1).and_then(|()| self.list(")")),
            Some('[') => return self.advance(1).and_then(|()| self.list("]")),
            _ if word.is_empty() => return Err(self.unknown()),
            _ => self.advance(word.len())?,
        }
        match word {
            "if" => self.branches(),
            "switch" => self.cases(),
            _ if self.eat("(")? => self.list(")"),
            _ => unclear_number(word).map_or(Ok(()), |cause| Err(self.refuse(start, cause))),
        }
    }

    /// Expressions with commas between them, up to and with `close`.
    fn list(&mut self, close: &str) -> Result<(), Mistake> {
        while !self.eat(close)? {
            self.expression(None)?;
            if !self.eat(",")? {
                return self.expect(close);
            }
        }
        Ok(())
    }

    /// What follows `if`.
    fn branches(&mut self) -> Result<(), Mistake> {
        self.expression(None)?;
        self.expect("{")?;
        self.list("}")?;
        if !self.eat("else")? {
            Ok(())
        } else if self.eat("if")? {
            self.branches()
        } else {
            self.expect("{").and_then(|()| self.list("}"))
        }
    }

    /// What follows `switch`. Each case must be of the kind that is switched on.
    fn cases(&mut self) -> Result<(), Mistake> {
        let subject = self.expression(None)?.span;
        let subject = (self.sample)(&self.text[subject]);
        self.expect("{")?;
        while !self.eat("}")? {
            loop {
                let span = self.prefixed()?.span;
                if let Some((subject, case)) =
                    subject.as_ref().zip((self.sample)(&self.text[span.clone()]))
                    && let Err(cause) = operators::are_equal(subject, &case)
                {
                    return Err(self
                        .refuse(span.start, say!("this case can never match, as {cause}", cause)));
                }
                if !(self.eat("|")? || self.eat("..=")? || self.eat("..")?) {
                    break;
                }
            }
            if self.eat("if")? {
                self.expression(None)?;
            }
            self.expect("=>")?;
            self.expression(None)?;
            self.eat(",")?;
        }
        Ok(())
    }

    /// A string or a character. Between backticks, `${...}` holds an expression.
    fn string(&mut self, quote: char) -> Result<(), Mistake> {
        self.at += 1;
        loop {
            let mut rest = self.rest().chars();
            match rest.next() {
                None => return Err(self.unknown()),
                Some(own) if own == quote => return self.advance(1),
                Some('$') if quote == '`' && rest.next() == Some('{') => {
                    self.advance(2)?;
                    self.expression(None)?;
                    if !self.rest().starts_with('}') {
                        return Err(self.unknown());
                    }
                }
                Some('\\') if quote != '`' => self.at += 1 + rest.next().map_or(0, char::len_utf8),
                Some(other) => self.at += other.len_utf8(),
            }
        }
    }

    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    /// Goes past a token of so many bytes, and the spaces and comments after it.
    fn advance(&mut self, bytes: usize) -> Result<(), Mistake> {
        self.at += bytes;
        self.end = self.at;
        loop {
            self.at = self.text.len() - self.rest().trim_start().len();
            if self.rest().starts_with("//") {
                return Err(self.refuse(self.at, hints::double_slash()));
            }
            let Some(comment) = self.rest().strip_prefix("/*") else { return Ok(()) };
            match comment.find("*/").filter(|&end| !comment[..=end].contains("/*")) {
                Some(end) => self.at += end + "/**/".len(),
                None => {
                    return Err(self.refuse(
                        self.at,
                        phrase!("end this comment with `*/` before any other `/*`"),
                    ));
                }
            }
        }
    }

    fn eat(&mut self, token: &str) -> Result<bool, Mistake> {
        if self.rest().starts_with(token) {
            self.advance(token.len()).map(|()| true)
        } else {
            Ok(false)
        }
    }

    fn expect(&mut self, token: &str) -> Result<(), Mistake> {
        if self.eat(token)? { Ok(()) } else { Err(self.unknown()) }
    }

    fn offset(&self, at: usize) -> usize {
        self.text[..at].chars().count()
    }

    fn unknown(&self) -> Mistake {
        let cause = phrase!(
            "Python and C have no such form, or mean something else by it; write it with \
                     numbers, strings, arrays, operators, functions, `if` and `switch`"
        );
        self.refuse(self.at, cause)
    }

    fn refuse(&self, at: usize, cause: impl Into<String>) -> Mistake {
        Mistake { cause: cause.into(), offset: Some(self.offset(at)) }
    }
}

/// Why a word is a number that others would read as another.
fn unclear_number(word: &str) -> Option<String> {
    let digits = word.replace('_', "").to_lowercase();
    let radix = match digits.as_bytes() {
        [b'0', b'x', ..] => 16,
        [b'0', b'o', ..] => 8,
        [b'0', b'b', ..] => 2,
        [b'0', _, ..] => {
            let value: i64 = digits.parse().ok()?;
            return Some(say!(
                "C reads a number with a leading zero as octal; write `{value}`",
                value
            ));
        }
        _ => return None,
    };
    i64::from_str_radix(&digits[2..], radix)
        .err()
        .map(|_| phrase!("the number does not fit in 64 bits").into())
}
