//! The names of a table's secrets and guesses, each with its number.

use std::collections::HashMap;

use super::error::TableError;

/// The guesses have the first numbers. A secret has that of the guess of its name, and the other
/// secrets follow.
#[derive(Debug, Default, PartialEq, Eq)]
pub(super) struct Names {
    /// The name of each number.
    pub all: Vec<String>,
    pub guesses: usize,
    /// The number of each secret, in the order given.
    pub secrets: Vec<usize>,
    /// For each number that is a secret, its place in `secrets`.
    pub rows: Vec<Option<u32>>,
    numbers: HashMap<String, usize>,
    /// The number of each name as it is [`loosely`] spelled, unless several are spelled alike.
    loose_numbers: HashMap<String, Option<usize>>,
}

impl Names {
    pub fn new(secrets: Vec<String>, guesses: Vec<String>) -> Result<Self, TableError> {
        if secrets.is_empty() || guesses.is_empty() {
            return Err(TableError::Empty);
        }
        if secrets.iter().chain(&guesses).any(|name| name.trim().is_empty()) {
            return Err(TableError::BlankName);
        }
        let mut names = Self { guesses: guesses.len(), ..Self::default() };
        for (index, guess) in guesses.iter().enumerate() {
            if names.number_or_add(guess) != index {
                return Err(TableError::Twice(guess.trim().to_owned()));
            }
        }
        for (row, secret) in (0..).zip(&secrets) {
            let number = names.number_or_add(secret);
            if names.rows[number].replace(row).is_some() {
                return Err(TableError::Twice(secret.trim().to_owned()));
            }
            names.secrets.push(number);
        }
        Ok(names)
    }

    fn number_or_add(&mut self, name: &str) -> usize {
        let name = name.trim();
        *self.numbers.entry(name.to_owned()).or_insert_with(|| {
            let loose = self.loose_numbers.entry(loosely(name));
            loose.and_modify(|number| *number = None).or_insert(Some(self.all.len()));
            self.all.push(name.to_owned());
            self.rows.push(None);
            self.all.len() - 1
        })
    }

    /// The number of a name as a person may type it: exactly, or else in another letter case and
    /// with other spaces, if only one name then fits.
    pub fn find(&self, text: &str) -> Option<usize> {
        self.numbers
            .get(text.trim())
            .copied()
            .or_else(|| *self.loose_numbers.get(&loosely(text))?)
    }
}

fn loosely(name: &str) -> String {
    name.split_whitespace().flat_map(str::chars).flat_map(char::to_lowercase).collect()
}
