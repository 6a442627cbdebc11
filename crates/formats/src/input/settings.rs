//! A game as flags and rule files state it, with its lists still in their files.

use std::borrow::Cow;
use std::path::{Path, PathBuf};

use numball_core::remedy::{Remedy, Setting, Value};
use numball_core::{
    Alphabet, Cause, Feedback, Goal, Guesses, Preset, RuleSpec, Rules, RulesError, Scope, composed,
};

use super::lists::{self, CodeList};
use super::notation::Mark;
use super::rule_file::{self, Origin, WrittenFormula};
use super::taught::Taught;
use super::{Encoding, InputError, Notation, Text, table};

/// The settings of a game, each optional.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Settings {
    /// The game that fills in whatever is not set; by default `baseball`.
    pub preset: Option<Preset>,
    /// The rules that differ from the preset's.
    pub spec: RuleSpec,
    /// How replies are printed, and what a bare `B` means in a log that does not show it.
    pub notation: Option<Notation>,
    /// A file with one secret on each line.
    pub secrets: Option<PathBuf>,
    /// A file with one further guess on each line.
    pub guess_list: Option<PathBuf>,
    /// A file of `code weight` lines.
    pub weights: Option<PathBuf>,
    /// A CSV file with the whole game: rows of `secret,guess,reply`, or a matrix.
    pub table: Option<PathBuf>,
    /// What the game is called; a blank name means none. If this is not set, the game has the name
    /// that its rule file or its preset gives it, as long as no other setting changes that game.
    pub name: Option<String>,
    /// The encoding of the files that are not Unicode. If it is not set, it is the one that a rule
    /// file states for the files that it names, and otherwise it is guessed.
    pub encoding: Option<Encoding>,
    pub(super) taught: Taught,
    pub(super) origin: Origin,
}

/// Checked rules, and how their players write replies.
#[derive(Clone, Debug)]
pub struct Game {
    /// The rules.
    pub rules: Rules,
    /// The notation that was asked for, or else the preset's.
    pub notation: Notation,
    /// What was odd in the lists, but did not stop them from being read.
    pub warnings: Vec<InputError>,
    /// The encoding that was asked for, in which to read logs and trees too.
    pub encoding: Option<Encoding>,
    /// What a bare `B` means under the preset.
    pub(super) preset_b: Option<Mark>,
    pub(super) notation_is_chosen: bool,
    pub(super) taught: Taught,
}

impl Settings {
    /// The preset of this name, or else the rule file at this path.
    ///
    /// # Errors
    /// When it is neither, or the file is at fault.
    pub fn named(name: impl AsRef<Path>) -> Result<Self, InputError> {
        Self::named_in(name, None)
    }

    /// As [`named`](Self::named), with the encoding of a rule file that is not Unicode. It is for
    /// numball's own front ends: no part of the API, and it may change.
    #[doc(hidden)]
    pub fn named_in(
        name: impl AsRef<Path>,
        encoding: Option<Encoding>,
    ) -> Result<Self, InputError> {
        let path = name.as_ref();
        let is_path = path.exists() || path.extension().is_some() || path.iter().count() > 1;
        match path.to_string_lossy().parse() {
            Ok(preset) => Ok(Self { preset: Some(preset), ..Self::default() }),
            Err(_) if is_path => rule_file::read(path, encoding),
            Err(_) if path.as_os_str().eq_ignore_ascii_case("wordle") => Err(no_wordle_preset()),
            Err(unknown) => Err(InputError::new(format!("{unknown}, or the path of a rule file"))),
        }
    }

    /// These settings, with those of `base` where they are missing. A table among them replaces
    /// the lists and the formulas of `base`.
    #[must_use]
    pub fn or(self, mut base: Self) -> Self {
        if self.table.is_some() || self.spec.table.is_some() {
            (base.secrets, base.guess_list, base.table) = (None, None, None);
            let RuleSpec { guesses, goal, weights, .. } = base.spec;
            base.spec = RuleSpec { guesses, goal, weights, ..RuleSpec::default() };
        }
        Self {
            preset: self.preset.or(base.preset),
            spec: self.spec.or(base.spec),
            notation: self.notation.or(base.notation),
            secrets: self.secrets.or(base.secrets),
            guess_list: self.guess_list.or(base.guess_list),
            weights: self.weights.or(base.weights),
            table: self.table.or(base.table),
            name: self.name.or(base.name),
            encoding: self.encoding.or(base.encoding),
            taught: self.taught.or(base.taught),
            origin: Origin {
                title: self.origin.title.or(base.origin.title),
                formulas: [self.origin.formulas, base.origin.formulas].concat(),
                encodings: [self.origin.encodings, base.origin.encodings].concat(),
                warnings: [self.origin.warnings, base.origin.warnings].concat(),
            },
        }
    }

    /// Reads the lists or the table, and checks the rules.
    ///
    /// # Errors
    /// When a file is at fault, or the settings make no game.
    pub fn load(&self) -> Result<Game, InputError> {
        let preset = self.preset.unwrap_or(Preset::Baseball);
        let mut warnings = self.origin.warnings.clone();
        let mut rules = self.unweighted(&mut warnings)?;
        if let Some(path) = &self.weights {
            let text = self.text_of(path, &mut warnings)?;
            let weights = Some(lists::read_weights(&text, path, &rules, &mut warnings)?);
            let spec = RuleSpec { weights, ..rules.spec().clone() };
            rules = Rules::new(spec).map_err(InputError::new)?;
        }
        let formula = self.spec.reply.as_deref();
        if let Some(own) = formula.and_then(|text| self.written(Setting::Reply, text)) {
            rules.set_reply_origin(format!("{}: line {}", own.file.display(), own.line));
        }
        let (usual, preset_b) = match preset {
            Preset::Baseball | Preset::BaseballZero | Preset::Baseball4 => {
                (Notation::StrikesBalls, Some(Mark::Ball))
            }
            // Its players write both `1B 2C` and `1A2B`.
            Preset::BullsAndCows => (Notation::BullsCows, None),
            Preset::Mastermind | Preset::SuperMastermind => {
                (Notation::BlackWhite, Some(Mark::Strike))
            }
        };
        let notation = self.notation.unwrap_or(usual);
        Ok(Game {
            rules: rules.named(self.title()),
            notation,
            warnings,
            encoding: self.encoding,
            preset_b,
            notation_is_chosen: self.notation.is_some(),
            taught: self.taught.clone(),
        })
    }

    /// The text of a list or a table, composed unless the settings keep it as written.
    fn text_of(&self, path: &Path, warnings: &mut Vec<InputError>) -> Result<String, InputError> {
        let stated = self.origin.encodings.iter().find(|(own, _)| own == path).map(|own| own.1);
        let Text { text, warning, .. } = Text::from_file(path, self.encoding.or(stated))?;
        warnings.extend(warning);
        if self.spec.keeps_decomposed() {
            return Ok(text);
        }
        // A table may be very long, so it is copied only when it changes.
        let changed = Some(composed(&lists::unescaped(&text)))
            .filter(|changed| *changed != text)
            .map(Cow::into_owned);
        Ok(changed.unwrap_or(text))
    }

    fn title(&self) -> Option<String> {
        let preset = self.preset.unwrap_or(Preset::Baseball);
        let of_preset = Self { preset: Some(preset), ..Self::default() };
        let of_file = self.origin.title.iter().map(|(name, game)| (name.as_str(), &**game));
        let mut titles = of_file.chain([(preset.title(), &of_preset)]);
        let inherited = titles.find(|(_, game)| game.stated() == self.stated());
        let name = self.name.as_deref().or(inherited.map(|(name, _)| name))?.trim();
        (!name.is_empty()).then(|| name.to_owned())
    }

    /// All that decides the game, with the defaults filled in. It is equal for two ways of saying
    /// the same, without a file being read.
    fn stated(&self) -> (RuleSpec, [&Option<PathBuf>; 4]) {
        let defaults = RuleSpec {
            leading_zero: Some(Scope::All),
            feedback: Some(Feedback::Multiset),
            guesses: Some(Guesses::Any),
            goal: self.table.is_none().then_some(Goal::Hit),
            ..self.preset.unwrap_or(Preset::Baseball).spec()
        };
        let mut spec = self.spec.clone().or(defaults);
        for text in [&mut spec.alphabet, &mut spec.guess_alphabet].into_iter().flatten() {
            if let Ok(alphabet) = text.parse::<Alphabet>() {
                *text = alphabet.to_string();
            }
        }
        (spec, [&self.secrets, &self.guess_list, &self.weights, &self.table])
    }

    /// Where a rule file has this formula, if one does.
    fn written(&self, setting: Setting, text: &str) -> Option<&WrittenFormula> {
        self.origin
            .formulas
            .iter()
            .find(|own| own.setting == setting && composed(&own.text) == composed(text))
    }

    fn unweighted(&self, warnings: &mut Vec<InputError>) -> Result<Rules, InputError> {
        let length = self.spec.length;
        let mut list = |path| CodeList::read(&self.text_of(path, warnings)?, path, length);
        let mut secrets = self.secrets.as_deref().map(&mut list).transpose()?;
        let mut guesses = self.guess_list.as_deref().map(list).transpose()?;
        lists::tidy(secrets.iter_mut().chain(&mut guesses).collect(), length, warnings)?;
        let listed = RuleSpec {
            secrets: secrets.as_ref().map(CodeList::codes),
            guess_list: guesses.as_ref().map(CodeList::codes),
            table: self
                .table
                .as_deref()
                .map(|path| table::read(&self.text_of(path, warnings)?, path, warnings))
                .transpose()?,
            ..RuleSpec::default()
        };
        Rules::new(
            listed.or(self.spec.clone()).or(self.preset.map(Preset::spec).unwrap_or_default()),
        )
        .map_err(|error| match (&error, &secrets, &guesses) {
            (RulesError::Entry { list: "secrets", index, cause }, Some(list), _)
            | (RulesError::Entry { list: "guess-list", index, cause }, _, Some(list)) => {
                list.fault(*index, cause)
            }
            (RulesError::Formula(mistake), ..) => {
                match self.written(mistake.setting, &mistake.formula) {
                    Some(own) => InputError::at(own.line, &own.text, error).in_file(&own.file),
                    None => InputError::new(error),
                }
            }
            _ => InputError::new(error),
        })
    }
}

fn no_wordle_preset() -> InputError {
    let remedy = Remedy::set([
        (Setting::Secrets, Value::Unknown),
        (Setting::GuessList, Value::Unknown),
        (Setting::Feedback, Value::Text("positional")),
    ]);
    let remedy = remedy.or([(Setting::Rules, Value::Text("configs/wordle.toml"))]);
    InputError::new(Cause::new("there is no preset `wordle`, as it needs word lists", remedy))
}
