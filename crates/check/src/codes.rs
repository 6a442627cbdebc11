//! The secrets and the guesses that some rules have, before any clue or formula.

use std::collections::{BTreeSet, HashMap, HashSet};

use crate::Error;
use crate::limits::Budget;
use crate::rules::{Rules, Scope, Table, bad_rules};

/// The symbols of a code, or the letters of a name in a table.
pub(crate) type Word = Vec<char>;

/// The bytes for a code, with its place in a map and in the lists of a check.
const CODE_SIZE: u128 = 400;

#[derive(Default)]
pub(crate) struct Codes {
    pub secrets: Vec<Word>,
    pub guesses: Vec<Word>,
    /// Every symbol, in the order by which a formula numbers them. There are at most 255.
    pub alphabet: Word,
    /// In a table: for each secret and each guess, an index into its replies, or else `u16::MAX`.
    pub cells: Vec<Vec<u16>>,
}

fn words(texts: &[String]) -> Vec<Word> {
    texts.iter().map(|text| text.chars().collect()).collect()
}

impl Codes {
    pub fn new(rules: &Rules, budget: &mut Budget) -> Result<Self, Error> {
        let lists = rules.table.iter().flat_map(|table| [&table.secrets, &table.guesses]);
        let lists = lists.chain(&rules.secrets).chain(&rules.guess_list);
        budget.take(lists.map(Vec::len).sum::<usize>() as u128 * CODE_SIZE, "all the codes")?;
        let secrets = match (&rules.table, &rules.secrets, &rules.guess_list) {
            (Some(table), ..) => return Self::named(table, budget),
            (None, Some(secrets), _) => words(secrets),
            (None, None, Some(_)) => Self::generated(rules, budget)?.secrets,
            (None, None, None) => return Self::generated(rules, budget),
        };
        let secrets = Vec::from_iter(BTreeSet::from_iter(secrets));
        let more = words(rules.guess_list.as_deref().unwrap_or_default());
        let guesses = Vec::from_iter(BTreeSet::from_iter(secrets.iter().cloned().chain(more)));
        let alphabet = Vec::from_iter(BTreeSet::from_iter(guesses.iter().flatten().copied()));
        let length = secrets.first().map_or(0, Vec::len);
        if !(1..=15).contains(&length) || guesses.iter().any(|guess| guess.len() != length) {
            return Err(bad_rules("the listed codes need one length, from 1 to 15"));
        } else if alphabet.len() > 255 {
            return Err(bad_rules("the listed codes have more than 255 symbols"));
        } else if rules.guess_list.is_some() && guesses.len() == secrets.len() {
            return Err(bad_rules("`guess-list` has no effect, as all its codes are secrets"));
        }
        Ok(Self { secrets, guesses, alphabet, ..Self::default() })
    }

    /// All symbols outside the alphabet have one number, which no secret has.
    pub fn number(&self, symbol: char) -> u8 {
        self.alphabet.iter().take_while(|&&own| own != symbol).count() as u8
    }

    fn named(table: &Table, budget: &mut Budget) -> Result<Self, Error> {
        let Table { secrets, guesses, replies, rows } = table;
        for names in [secrets, guesses, replies] {
            let mut seen = HashSet::new();
            if let Some(name) = names.iter().find(|&name| !seen.insert(name)) {
                return Err(bad_rules(format!("the table has the name {name:?} twice")));
            } else if let Some(name) = names.iter().find(|&name| name.trim() != name) {
                return Err(bad_rules(format!("the table's name {name:?} has space around it")));
            }
        }
        if guesses.is_empty() || rows.len() != secrets.len() {
            return Err(bad_rules("a table needs a guess, and one row for each secret"));
        }
        budget.take(2 * secrets.len() as u128 * guesses.len() as u128, "the table")?;
        let mut cells = Vec::new();
        for (secret, row) in secrets.iter().zip(rows) {
            let fault = |cause: &str| bad_rules(format!("the table's row of {secret:?} {cause}"));
            let cell = |(word, guess): (&str, &String)| match word.parse::<u16>() {
                _ if guess == secret && word == "-" => Ok(u16::MAX),
                _ if guess == secret => Err(fault("needs `-` for its hit")),
                Ok(index) if index < u16::MAX && usize::from(index) < replies.len() => Ok(index),
                _ => Err(fault(&format!("lacks a reply to {guess:?}"))),
            };
            if row.split(' ').count() != guesses.len() {
                return Err(fault("needs one word for each guess"));
            }
            let mut row = row.split(' ').zip(guesses).map(cell).collect::<Result<Vec<_>, _>>()?;
            row.shrink_to_fit();
            cells.push(row);
        }
        // In any other game each secret is a guess, whose hit tells it from the rest.
        let mut seen = HashMap::new();
        for (row, secret) in cells.iter().zip(secrets) {
            if let Some(twin) = seen.insert(row, secret) {
                return Err(bad_rules(format!("no guess tells {twin:?} and {secret:?} apart")));
            }
        }
        Ok(Self { secrets: words(secrets), guesses: words(guesses), cells, ..Self::default() })
    }

    fn generated(rules: &Rules, budget: &mut Budget) -> Result<Self, Error> {
        let written = rules.alphabet.as_deref().unwrap_or_default();
        let of_secrets = symbols(written)?;
        let alphabet = symbols(rules.guess_alphabet.as_deref().unwrap_or(written))?;
        let (length, repeats, zero) =
            (rules.length.unwrap_or(0), rules.repeats, rules.leading_zero);
        if !(1..=15).contains(&length) || of_secrets.iter().any(|own| !alphabet.contains(own)) {
            return Err(bad_rules("a code has 1 to 15 symbols, all of which a guess may use"));
        }
        let choices = |place| {
            alphabet.len().saturating_sub(if repeats == Some(Scope::None) { place } else { 0 })
        };
        // With more places than symbols there is no code, but there are many beginnings.
        let count: u128 = (0..length).map(|place| choices(place).max(1) as u128).product();
        budget.take(count.saturating_mul(CODE_SIZE), "all the codes")?;
        let mut guesses = vec![Word::new()];
        for _ in 0..length {
            let longer = |start: &Word| {
                let may_follow = |own: &&char| repeats != Some(Scope::None) || !start.contains(own);
                let append = |&own: &char| [&start[..], &[own]].concat();
                Vec::from_iter(alphabet.iter().filter(may_follow).map(append))
            };
            guesses = guesses.iter().flat_map(longer).collect();
        }
        guesses.retain(|guess| zero != Some(Scope::None) || guess[0] != '0');
        let is_secret = |code: &&Word| {
            code.iter().all(|own| of_secrets.contains(own))
                && (zero == Some(Scope::All) || code[0] != '0')
                && (repeats == Some(Scope::All)
                    || (1..length).all(|at| !code[..at].contains(&code[at])))
        };
        let secrets = guesses.iter().filter(is_secret).cloned().collect();
        Ok(Self { secrets, guesses, alphabet, ..Self::default() })
    }
}

/// Reads symbols and ranges, as in `0-9a-f`. The marks that pick an emoji's look do not count.
fn symbols(text: &str) -> Result<Word, Error> {
    let written = Word::from_iter(text.trim().replace(['\u{FE0E}', '\u{FE0F}'], "").chars());
    let (mut symbols, mut rest) = (Word::new(), &written[..]);
    loop {
        let (first, last, after) = match rest {
            [first, '-', last, after @ ..] => (*first, *last, after),
            [symbol, after @ ..] => (*symbol, *symbol, after),
            [] => return Ok(symbols),
        };
        symbols.extend((first..=last).take(256));
        if first > last
            || symbols.len() > 255
            || BTreeSet::from_iter(&symbols).len() < symbols.len()
        {
            return Err(bad_rules(format!(
                "{text:?} is no alphabet of up to 255 different symbols"
            )));
        }
        rest = after;
    }
}
