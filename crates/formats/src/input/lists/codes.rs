//! The list of secrets and the list of guesses, brought to one length and one letter case.

use std::collections::{BTreeSet, HashSet};
use std::path::{Path, PathBuf};

use numball_core::remedy::{Remedy, Setting, Value};
use numball_core::{Cause, RuleSpec, phrase, say};

use super::entries::{Entry, entries, one_a_line};
use super::records::{Place, Records, first_few};
use super::{is_digits, length, most};
use crate::input::InputError;
use crate::input::given::Content;

/// The codes of one list, each with its place.
pub(in crate::input) struct CodeList {
    name: PathBuf,
    entries: Vec<Entry>,
    /// Whether the codes were given as values, whose letter case is meant.
    is_exact: bool,
    /// Whether the codes were picked from words of many lengths.
    is_dictionary: bool,
}

impl CodeList {
    /// Reads the codes of every length. Messages call the list `name`.
    pub fn read(
        content: Content<Vec<String>>,
        name: &Path,
        spec: &RuleSpec,
        warnings: &mut Vec<InputError>,
    ) -> Result<Self, InputError> {
        let is_exact = matches!(content, Content::Values(_));
        let entries = match content {
            Content::Values(codes) => (1..).map(Place::Entry).zip(codes.iter().cloned()).collect(),
            Content::Text(text) => {
                let records = Records::read(&text, spec.keeps_decomposed(), Records::of_list)?;
                entries(records, spec.length, warnings)?
            }
        };
        if entries.is_empty() && !is_exact {
            return Err(InputError::new(phrase!("the list is empty; it needs a code a line")));
        }
        Ok(Self { name: name.to_owned(), entries, is_exact, is_dictionary: false })
    }

    pub fn codes(&self) -> Vec<String> {
        self.entries.iter().map(|(_, code)| code.clone()).collect()
    }

    /// A fault in the entry at `index`.
    pub fn fault(&self, index: usize, cause: &str) -> InputError {
        let pick = Remedy::set([(Setting::Length, Value::Unknown)])
            .when(phrase!("to pick the codes of one length"));
        let remedy = (self.lengths().len() > 1).then_some(pick);
        let cause = match self.may_have_lost_zeros() {
            true => say!("{cause} (a spreadsheet may have dropped leading zeros)", cause),
            false => cause.to_owned(),
        };
        self.entries[index].0.fault("", Cause::new(cause, remedy)).in_file(&self.name)
    }

    fn lengths(&self) -> BTreeSet<usize> {
        self.entries.iter().map(|(_, code)| length(code)).collect()
    }

    fn may_have_lost_zeros(&self) -> bool {
        let is_number =
            |(_, code): &Entry| is_digits(code) && (code == "0" || !code.starts_with('0'));
        self.lengths().len() > 1 && self.entries.iter().all(is_number)
    }

    /// Keeps the codes of one length, and says what it left out. Of a dictionary, it keeps only those
    /// that are all letters.
    fn pick(&mut self, wanted: usize) -> Result<InputError, InputError> {
        let (lengths, all) = (self.lengths(), self.entries.len());
        let short = self.entries.iter().find(|(_, code)| length(code) < wanted);
        if let Some((place, code)) = short.filter(|_| self.may_have_lost_zeros()) {
            let cause = say!(
                "`{code}` may be a code of another length, or `{padded}` without its leading \
                 zeros; put those back, or take the shorter codes out",
                code,
                padded = format!("{code:0>wanted$}")
            );
            return Err(place.fault("", cause));
        }
        let is_word =
            |code: &str| !code.contains(|c: char| c.is_ascii() && !c.is_alphabetic() || c == '’');
        let codes = || self.entries.iter().map(|(_, code)| code.as_str());
        self.is_dictionary = most(codes(), |code| !code.contains(|c: char| c.is_ascii_digit()))
            && codes().filter(|code| is_word(code)).count() * 3 > all;
        self.entries.retain(|(_, code)| {
            length(code) == wanted && !code.contains(' ') && (!self.is_dictionary || is_word(code))
        });

        if self.entries.is_empty() {
            let lengths = Vec::from_iter(lengths.iter().map(usize::to_string)).join(", ");
            let cause = match self.is_dictionary {
                true => say!(
                    "no plain word has length {wanted}; the list's lengths are {lengths}",
                    wanted,
                    lengths
                ),
                false => say!(
                    "no code has length {wanted}; the list's lengths are {lengths}",
                    wanted,
                    lengths
                ),
            };
            return Err(InputError::new(cause));
        }
        let kept = self.entries.len();
        Ok(InputError::new(match self.is_dictionary {
            true => say!(
                "kept {kept} of {all} entries: the plain words of length {wanted}",
                kept,
                all,
                wanted
            ),
            false => say!(
                "kept {kept} of {all} entries: the codes of length {wanted}",
                kept,
                all,
                wanted
            ),
        }))
    }

    /// Refuses a line of several words or a lone `...`, and warns of repeats. A dictionary has both
    /// `Berry` and `berry`, which is no slip.
    fn check(&self) -> Result<Option<InputError>, InputError> {
        let mut phrases = self.entries.iter().filter(|own| own.1.contains(char::is_whitespace));
        if let Some((place, phrase)) = phrases.next().filter(|_| !self.is_exact) {
            return Err(place.fault(phrase, one_a_line()));
        }
        let is_plain = |code: &str| code.chars().all(char::is_alphanumeric);
        let is_gap = |code: &str| code.len() > 1 && code.chars().all(|c| ".…-_=*?".contains(c));
        let codes = || self.entries.iter().map(|(_, code)| code.as_str());
        if let Some((place, gap)) = self.entries.iter().find(|(_, code)| is_gap(code))
            && !self.is_exact
            && most(codes(), is_plain)
            && codes().all(|code| is_plain(code) || code == gap)
        {
            let cause = phrase!(
                "this is unlike every code, and may stand for some that are left out; put `#` \
                 before it, or list them"
            );
            return Err(place.fault(gap, cause));
        }
        let mut seen = HashSet::new();
        let repeats =
            Vec::from_iter(self.entries.iter().filter(|own| !seen.insert(&own.1)).cloned());
        let told = || {
            say!("a code that is listed twice counts once: {codes}", codes = first_few(&repeats))
        };
        Ok((!repeats.is_empty() && !self.is_dictionary).then(|| InputError::new(told())))
    }
}

/// Picks the codes of the `wanted` length if the lists have several, and gives them one letter case.
pub(in crate::input) fn tidy(
    mut lists: Vec<&mut CodeList>,
    wanted: Option<usize>,
    warnings: &mut Vec<InputError>,
) -> Result<(), InputError> {
    let lengths = BTreeSet::from_iter(lists.iter().flat_map(|list| list.lengths()));
    if let Some(wanted) = wanted.filter(|_| lengths.len() > 1) {
        for list in lists.iter_mut().filter(|list| list.lengths().iter().any(|&own| own != wanted))
        {
            let told = list.pick(wanted).map_err(|error| error.in_file(&list.name))?;
            warnings.push(told.in_file(&list.name));
        }
    }
    if differ_in_case(&lists) {
        warnings.push(InputError::new(phrase!(
            "the listed codes differ in case, and are read in lower case"
        )));
        for (_, code) in lists.iter_mut().flat_map(|list| &mut list.entries) {
            // `İ` would become two symbols.
            *code = code.replace('İ', "i").to_lowercase();
        }
    }
    for list in lists {
        let told = list.check().map_err(|error| error.in_file(&list.name))?;
        warnings.extend(told.map(|warning| warning.in_file(&list.name)));
    }
    Ok(())
}

/// Whether both cases occur by chance. They are meant if some code is written in none of the styles
/// `crane`, `Crane` and `CRANE`, unless it is a dictionary's `McCoy`.
fn differ_in_case(lists: &[&mut CodeList]) -> bool {
    let codes = || lists.iter().flat_map(|list| list.entries.iter().map(move |own| (list, &own.1)));
    let has = |case: fn(char) -> bool| codes().any(|(_, code)| code.contains(case));
    let is_mixed = |code: &str| {
        code.contains(char::is_lowercase) && code.chars().skip(1).any(char::is_uppercase)
    };
    let is_meant = lists.iter().all(|list| list.is_exact)
        || most(codes(), |(_, code)| is_mixed(code))
        || codes().any(|(list, code)| !list.is_dictionary && is_mixed(code));
    has(char::is_lowercase) && has(char::is_uppercase) && !is_meant
}
