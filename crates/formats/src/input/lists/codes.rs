//! The list of secrets and the list of guesses, brought to one length and one letter case.

use std::collections::{BTreeSet, HashSet};
use std::path::{Path, PathBuf};

use numball_core::Cause;
use numball_core::remedy::{Remedy, Setting, Value};

use super::entries::entries;
use super::rows::{is_digits, length, most};
use super::wording::{self, Entry, first_few};
use crate::input::InputError;

/// The codes of one file, each with its line.
pub(in crate::input) struct CodeList {
    path: PathBuf,
    entries: Vec<Entry>,
    /// Whether the codes were picked from words of many lengths.
    is_dictionary: bool,
    warnings: Vec<InputError>,
}

impl CodeList {
    /// Reads the codes of every length. `wanted` is the length that the user states, if any.
    pub fn read(text: &str, path: &Path, wanted: Option<usize>) -> Result<Self, InputError> {
        let mut warnings = Vec::new();
        let entries = entries(text, wanted, &mut warnings).map_err(|error| error.in_file(path))?;
        if entries.is_empty() {
            return Err(InputError::new("the list is empty; it needs a code a line").in_file(path));
        }
        Ok(Self { path: path.to_owned(), entries, is_dictionary: false, warnings })
    }

    pub fn codes(&self) -> Vec<String> {
        self.entries.iter().map(|(_, code)| code.clone()).collect()
    }

    /// A fault in the entry at `index`.
    pub fn fault(&self, index: usize, cause: &str) -> InputError {
        let pick = Remedy::set([(Setting::Length, Value::Unknown)])
            .when("to pick the codes of one length");
        let remedy = (self.lengths().len() > 1).then_some(pick);
        let cause = Cause::new(format!("{cause}{}", self.hint()), remedy);
        InputError::at(self.entries[index].0, "", cause).in_file(&self.path)
    }

    fn lengths(&self) -> BTreeSet<usize> {
        self.entries.iter().map(|(_, code)| length(code)).collect()
    }

    /// Why numbers may differ in length.
    fn hint(&self) -> &'static str {
        let is_number =
            |(_, code): &Entry| is_digits(code) && (code == "0" || !code.starts_with('0'));
        match self.lengths().len() > 1 && self.entries.iter().all(is_number) {
            true => " (a spreadsheet may have dropped leading zeros)",
            false => "",
        }
    }

    /// Keeps the codes of one length. Of a dictionary, it keeps only those that are all letters.
    fn pick(&mut self, wanted: usize) -> Result<(), InputError> {
        let (lengths, hint, all) = (self.lengths(), self.hint(), self.entries.len());
        if lengths == BTreeSet::from([wanted]) {
            return Ok(());
        }
        let is_word = |(_, code): &Entry| {
            !code.contains(|c: char| c.is_ascii() && !c.is_alphabetic() || c == '’')
        };
        self.is_dictionary =
            most(&self.entries, |(_, code)| !code.contains(|c: char| c.is_ascii_digit()))
                && self.entries.iter().filter(|entry| is_word(entry)).count() * 3 > all;
        self.entries.retain(|(_, code)| length(code) == wanted);
        let others = all - self.entries.len();
        let is_odd =
            |entry: &mut Entry| entry.1.contains(' ') || self.is_dictionary && !is_word(entry);
        let odd = Vec::from_iter(self.entries.extract_if(.., is_odd));
        if self.entries.is_empty() {
            let lengths = Vec::from_iter(lengths.iter().map(usize::to_string)).join(", ");
            let cause = match odd.is_empty() {
                true => format!("no code has length {wanted}; the list's lengths are {lengths}"),
                false => {
                    format!("no entry of length {wanted} is a plain word: {}", first_few(&odd))
                }
            };
            return Err(InputError::new(cause).in_file(&self.path));
        }
        let mut told = format!(
            "kept {} of {all} entries, and left out {others} whose length is not {wanted}{hint}",
            self.entries.len()
        );
        if !odd.is_empty() {
            told += &format!(", and {} with more than letters: {}", odd.len(), first_few(&odd));
        }
        self.warnings.push(InputError::new(told));
        Ok(())
    }

    /// A dictionary has both `Berry` and `berry`, which is no slip.
    fn warn_of_repeats(&mut self) {
        let mut seen = HashSet::new();
        let repeats =
            self.entries.iter().filter(|(_, code)| !self.is_dictionary && !seen.insert(code));
        let repeats = Vec::from_iter(repeats.cloned());
        self.warnings.extend(wording::repeats(&repeats));
    }
}

/// Picks the codes of the `wanted` length if the lists have several, gives them one letter case, and
/// collects their warnings.
pub(in crate::input) fn tidy(
    mut lists: Vec<&mut CodeList>,
    wanted: Option<usize>,
    warnings: &mut Vec<InputError>,
) -> Result<(), InputError> {
    let lengths = BTreeSet::from_iter(lists.iter().flat_map(|list| list.lengths()));
    if let Some(wanted) = wanted.filter(|_| lengths.len() > 1) {
        lists.iter_mut().try_for_each(|list| list.pick(wanted))?;
    }
    if differ_in_case(&lists) {
        warnings
            .push(InputError::new("the listed codes differ in case, and are read in lower case"));
        for (_, code) in lists.iter_mut().flat_map(|list| &mut list.entries) {
            // `İ` would become two symbols.
            *code = code.replace('İ', "i").to_lowercase();
        }
    }
    for list in lists {
        list.warn_of_repeats();
        warnings.extend(list.warnings.drain(..).map(|warning| warning.in_file(&list.path)));
    }
    Ok(())
}

/// Whether both cases occur by chance. They are meant if some code is written in none of the styles
/// `crane`, `Crane` and `CRANE`, unless it is a dictionary's `McCoy`.
fn differ_in_case(lists: &[&mut CodeList]) -> bool {
    let codes = || {
        lists
            .iter()
            .flat_map(|list| list.entries.iter().map(|(_, code)| (list.is_dictionary, code)))
    };
    let has = |case: fn(char) -> bool| codes().any(|(_, code)| code.contains(case));
    let is_mixed = |code: &str| {
        code.contains(char::is_lowercase) && code.chars().skip(1).any(char::is_uppercase)
    };
    let is_meant = most(codes(), |(_, code)| is_mixed(code))
        || codes().any(|(is_dictionary, code)| !is_dictionary && is_mixed(code));
    has(char::is_lowercase) && has(char::is_uppercase) && !is_meant
}
