//! Reads one code, and says what other rules would accept it when these do not.

use super::Rules;
use super::error::CodeError;
use crate::alphabet::is_selector;
use crate::code::Code;
use crate::code_set::{CodeSet, Pattern};

/// How much of a long text an error repeats.
const SHOWN: usize = 40;

/// The part that a code plays.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Secret,
    Guess,
}

impl Rules {
    pub(super) fn read(&self, text: &str, role: Role) -> Result<Code, CodeError> {
        self.read_or_explain(text, role).map_err(|cause| {
            let mut shown: String = text.trim().chars().take(SHOWN).collect();
            if shown.len() < text.trim().len() {
                shown.push('…');
            }
            CodeError { text: shown, cause }
        })
    }

    fn read_or_explain(&self, text: &str, role: Role) -> Result<Code, String> {
        let set = match role {
            Role::Secret => &self.secrets,
            Role::Guess => &self.guesses,
        };
        let typed = || text.chars().filter(|&own| !own.is_whitespace() && !is_selector(own));
        if typed().count() != self.length {
            return Err(self.wrong_length(&String::from_iter(typed())));
        }
        let symbols: Vec<u8> = typed()
            .map(|symbol| self.alphabet.recognise(symbol).ok_or_else(|| self.foreign(symbol)))
            .collect::<Result<_, _>>()?;
        let code = Code::new(&symbols);
        match (set, role) {
            _ if set.contains(&code) => Ok(code),
            (CodeSet::Generated(pattern), _) => Err(self.breaks(pattern, &code, role)),
            (CodeSet::Listed(_), Role::Secret) => Err("is not in the list of secrets".into()),
            (CodeSet::Listed(_), Role::Guess) => {
                Err("is in neither list of codes; --guess-list adds guesses".into())
            }
        }
    }

    fn wrong_length(&self, typed: &str) -> String {
        let (own, length) = (typed.chars().count(), self.length);
        let plural = if own == 1 { "" } else { "s" };
        let mut cause = format!("has {own} symbol{plural}, but the length of a code is {length}");
        let digits = own > 0 && typed.chars().all(|symbol| symbol.is_ascii_digit());
        let padded = format!("{typed:0>length$}");
        if digits && own < length && self.guess(&padded).is_ok() {
            cause += &format!("; perhaps {padded}, as spreadsheets drop a leading zero");
        } else if !self.is_listed() && (1..=Self::MAX_LENGTH).contains(&own) {
            cause += &format!("; for such a game use --length {own}");
        }
        cause
    }

    fn foreign(&self, symbol: char) -> String {
        let cause = format!(
            "has `{}`, which is not in the alphabet {}",
            symbol.escape_debug(),
            self.alphabet
        );
        let advice = match (symbol, self.length) {
            _ if self.is_listed() => return cause,
            ('0', 3) => "use --rules baseball-zero or --alphabet 0-9",
            ('0', 4) => "use --rules baseball-4 or --alphabet 0-9",
            _ => "set the symbols with --alphabet",
        };
        format!("{cause}; for such a game {advice}")
    }

    /// Why a code of the right length, made of known symbols, is not of the pattern.
    fn breaks(&self, pattern: &Pattern, code: &Code, role: Role) -> String {
        let spell = |symbol: u8| self.alphabet.symbols()[usize::from(symbol)];
        let scope = if role == Role::Secret { "all" } else { "guesses or all" };
        if let Some(&symbol) =
            code.symbols().iter().find(|symbol| !pattern.symbols.contains(symbol))
        {
            format!("has `{}`, which only guesses may hold", spell(symbol))
        } else if let Some(symbol) = code.repeated().filter(|_| !pattern.repeats) {
            format!(
                "repeats `{}`, and repeats are off; allow them with --repeats {scope}, \
                 and check --feedback, since the balls then depend on it",
                spell(symbol)
            )
        } else {
            format!("begins with 0; allow that with --leading-zero {scope}")
        }
    }
}
