//! Reads one code, and says what other rules would accept it when these do not.

use super::Rules;
use super::error::{CodeError, CodeErrorKind};
use crate::alphabet::is_selector;
use crate::code::Code;
use crate::code_set::{CodeSet, Pattern};
use crate::remedy::{Remedy, Setting, Value};
use crate::{phrase, say};

/// How much of a long text an error repeats.
const SHOWN: usize = 40;

/// Whether a code is read as a secret or as a guess.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Secret,
    Guess,
}

impl Rules {
    pub(super) fn read(&self, text: &str, role: Role) -> Result<Code, CodeError> {
        let text = &*self.normalised(text);
        self.read_code(text, role).map_err(|kind| {
            let mut shown: String = text.trim().chars().take(SHOWN).collect();
            if shown.len() < text.trim().len() {
                shown.push('…');
            }
            let (explanation, remedy) = match self.with_leading_zeros(text) {
                Some(padded) => {
                    let hint =
                        say!("; perhaps {padded}, as spreadsheets drop a leading zero", padded);
                    (self.explain(kind, role) + &hint, None)
                }
                None => (self.explain(kind, role), self.remedy(kind, role)),
            };
            CodeError { text: shown, kind, explanation, remedy }
        })
    }

    pub(super) fn codes(&self, role: Role) -> &CodeSet {
        match role {
            Role::Secret => &self.secrets,
            Role::Guess => &self.guesses,
        }
    }

    pub(super) fn read_code(&self, text: &str, role: Role) -> Result<Code, CodeErrorKind> {
        let set = self.codes(role);
        if let Some(table) = self.table() {
            return table
                .find(text)
                .filter(|code| set.contains(code))
                .ok_or(CodeErrorKind::NotInTable);
        }
        let length = typed(text).count();
        if length != self.length {
            return Err(CodeErrorKind::Length(length));
        }
        let symbols: Vec<u8> = typed(text)
            .map(|own| self.alphabet.recognise(own).ok_or(CodeErrorKind::UnknownSymbol(own)))
            .collect::<Result<_, _>>()?;
        let code = Code::new(&symbols);
        match set {
            _ if set.contains(&code) => Ok(code),
            CodeSet::Generated(pattern) => Err(self.broken_rule(pattern, &code)),
            CodeSet::Listed(_) if role == Role::Secret && self.spec.condition.is_some() => {
                self.read_code(text, Role::Guess).and(Err(CodeErrorKind::Excluded))
            }
            CodeSet::Listed(_) => Err(CodeErrorKind::NotListed),
        }
    }

    /// Why a code of the right length, made of known symbols, does not fit the pattern.
    fn broken_rule(&self, pattern: &Pattern, code: &Code) -> CodeErrorKind {
        let spell = |symbol: u8| self.alphabet.symbols()[usize::from(symbol)];
        if let Some(&symbol) = code.symbols().iter().find(|own| !pattern.symbols.contains(own)) {
            CodeErrorKind::GuessOnlySymbol(spell(symbol))
        } else if let Some(symbol) = code.repeated().filter(|_| !pattern.repeats) {
            CodeErrorKind::Repeats(spell(symbol))
        } else {
            CodeErrorKind::LeadingZero
        }
    }

    /// The guess that a short number becomes with zeros in front, if there is one.
    fn with_leading_zeros(&self, text: &str) -> Option<String> {
        let (digits, length) = (String::from_iter(typed(text)), self.length);
        let is_short_number =
            (1..length).contains(&digits.len()) && digits.bytes().all(|own| own.is_ascii_digit());
        Some(format!("{digits:0>length$}"))
            .filter(|padded| is_short_number && self.read_code(padded, Role::Guess).is_ok())
    }

    /// The words that follow the code in the message.
    fn explain(&self, kind: CodeErrorKind, role: Role) -> String {
        match kind {
            CodeErrorKind::Length(1) => {
                say!("has 1 symbol, but the length of a code is {length}", length = self.length)
            }
            CodeErrorKind::Length(own) => say!(
                "has {own} symbols, but the length of a code is {length}",
                own,
                length = self.length
            ),
            CodeErrorKind::UnknownSymbol(symbol) => {
                let symbol = symbol.escape_debug();
                say!(
                    "has `{symbol}`, which is not in the alphabet {alphabet}",
                    symbol,
                    alphabet = self.alphabet
                )
            }
            CodeErrorKind::GuessOnlySymbol(symbol) => {
                say!("has `{symbol}`, which only guesses may hold", symbol)
            }
            CodeErrorKind::Repeats(symbol) => {
                say!("repeats `{symbol}`, and repeats are off", symbol)
            }
            CodeErrorKind::LeadingZero => phrase!("begins with 0").into(),
            CodeErrorKind::NotListed => match role {
                Role::Secret => phrase!("is not in the list of secrets").into(),
                Role::Guess => phrase!("is in neither list of codes").into(),
            },
            CodeErrorKind::Excluded => {
                phrase!("is none of the secrets that the `where` formula leaves").into()
            }
            CodeErrorKind::NotInTable => match role {
                Role::Secret => phrase!("is no secret of the table").into(),
                Role::Guess => phrase!("is no guess of the table").into(),
            },
        }
    }

    fn remedy(&self, kind: CodeErrorKind, role: Role) -> Option<Remedy> {
        let scopes: &[_] = if role == Role::Secret { &["all"] } else { &["guesses", "all"] };
        let with_zero = |preset| {
            Remedy::one_of(Setting::Rules, &[preset]).or([(Setting::Alphabet, Value::Text("0-9"))])
        };
        let remedy = match kind {
            CodeErrorKind::NotListed if role == Role::Guess => {
                let remedy = Remedy::set([(Setting::GuessList, Value::Unknown)]);
                return Some(remedy.when(phrase!("to add guesses")));
            }
            // Lists set the length and the alphabet, so no other setting helps.
            _ if self.is_listed() => return None,
            CodeErrorKind::Length(own @ 1..=Self::MAX_LENGTH) => {
                Remedy::set([(Setting::Length, Value::Number(own))])
            }
            CodeErrorKind::UnknownSymbol('0') if self.length == 3 => with_zero("baseball-zero"),
            CodeErrorKind::UnknownSymbol('0') if self.length == 4 => with_zero("baseball-4"),
            CodeErrorKind::UnknownSymbol(_) => Remedy::set([(Setting::Alphabet, Value::Unknown)]),
            CodeErrorKind::Repeats(_) => Remedy::one_of(Setting::Repeats, scopes),
            CodeErrorKind::LeadingZero => Remedy::one_of(Setting::LeadingZero, scopes),
            CodeErrorKind::Length(_)
            | CodeErrorKind::GuessOnlySymbol(_)
            | CodeErrorKind::Excluded
            | CodeErrorKind::NotInTable
            | CodeErrorKind::NotListed => return None,
        };
        Some(remedy.when(phrase!("for such a game")))
    }
}

/// The characters of a text that stand for symbols.
pub(super) fn typed(text: &str) -> impl Iterator<Item = char> {
    text.chars().filter(|&own| !own.is_whitespace() && !is_selector(own))
}
