//! A game as flags and rule files state it, with its lists still in their files.

use std::ffi::OsStr;
use std::io::{self, ErrorKind};
use std::path::Path;

use numball_core::remedy::{Remedy, Setting, Value};
use numball_core::{
    Alphabet, Cause, Description, Feedback, Goal, Guesses, Preset, ReplyTable, RuleSpec, Rules,
    RulesError, Scope, composed, phrase, say,
};

use super::given::Content;
use super::lists::{self, CodeList};
use super::rule_file::{self, Origin, WrittenFormula};
use super::source::polling;
use super::taught::Taught;
use super::{Encoding, Figure, Given, InputError, Notation, Source, table};

/// The settings of a game, each optional.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Settings {
    /// The game that fills in whatever is not set; by default `baseball`.
    pub preset: Option<Preset>,
    /// The rules that differ from the preset's.
    pub spec: RuleSpec,
    /// How replies are printed, and what a bare `B` means in a log that does not show it.
    pub notation: Option<Notation>,
    /// The secrets; in a file, one on each line.
    pub secrets: Option<Given<Vec<String>>>,
    /// Further guesses; in a file, one on each line.
    pub guess_list: Option<Given<Vec<String>>>,
    /// Secrets with their weights, such as `40`, `0.25` or `1/3`; in a file, lines of `code weight`.
    pub weights: Option<Given<Vec<(String, String)>>>,
    /// Guesses with their costs, which are whole numbers; in a file, lines of `code cost`.
    pub costs: Option<Given<Vec<(String, String)>>>,
    /// The whole game; in a file, CSV with rows of `secret,guess,reply`, or a matrix.
    pub table: Option<Given<ReplyTable>>,
    /// Whether the table's file may have several rows for a pair, of which the setter gives any one.
    pub several_replies: bool,
    /// What the game is called; a blank name means none. If this is not set, the game has the name
    /// that its rule file or its preset gives it, as long as no other setting changes that game.
    pub name: Option<String>,
    /// How the game is played, in words. If this is empty, the game has the description of its rule
    /// file, as long as no other setting changes its codes or its replies.
    pub description: Description,
    /// The encoding of the files that are not Unicode. If it is not set, it is the one that a rule
    /// file states for the files that it names.
    pub encoding: Option<Encoding>,
    /// The words, tiles and patterns of the user's logs.
    pub taught: Taught,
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
    /// The columns of a table that are headed as costs or weights, which a table does not hold.
    pub ignored_columns: Vec<(String, Figure)>,
    /// The encoding that was asked for, in which to read logs and trees too.
    pub encoding: Option<Encoding>,
    /// The notation that a setting or a named preset states, which says what a bare `B` means.
    pub stated_notation: Option<Notation>,
    pub(super) preset_notation: Option<Notation>,
    pub(super) notation_is_chosen: bool,
    /// The words, tiles and patterns of the user's logs.
    pub taught: Taught,
}

impl Settings {
    /// The preset of this name, or else the rule file at this path.
    ///
    /// # Errors
    /// When it is neither, or the file is at fault.
    pub fn named(
        name: impl AsRef<Path>,
        encoding: Option<Encoding>,
        source: &dyn Source,
    ) -> Result<Self, InputError> {
        let path = name.as_ref();
        let unknown = match path.to_string_lossy().parse() {
            Ok(preset) => return Ok(Self { preset: Some(preset), ..Self::default() }),
            Err(unknown) => unknown,
        };
        rule_file::read(path, encoding, source).map_err(|error| {
            let is_missing = error.io_error().map(io::Error::kind) == Some(ErrorKind::NotFound);
            if !is_missing || path.extension().is_some() || path.iter().count() > 1 {
                error
            } else if path.as_os_str().eq_ignore_ascii_case("wordle") {
                no_wordle_preset()
            } else {
                InputError::new(say!("{unknown}, or the path of a rule file", unknown))
            }
        })
    }

    /// The settings that the text of a rule file states. Its paths are used as they are.
    ///
    /// # Errors
    /// When the text is at fault.
    pub fn from_toml(text: &str) -> Result<Self, InputError> {
        rule_file::parse(text, Path::new("rules"), &|name| name.into())
    }

    /// The files that [`load`](Self::load) opens.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        let lists = [&self.secrets, &self.guess_list].into_iter().flatten().map(Given::file);
        let pairs = [&self.weights, &self.costs].into_iter().flatten().map(Given::file);
        lists.chain(pairs).chain(self.table.iter().map(Given::file)).flatten()
    }

    /// These settings, with those of `base` where they are missing. A table among them replaces
    /// the codes and the replies of `base`, and costs in either form replace those in both.
    #[must_use]
    pub fn or(self, mut base: Self) -> Self {
        // A rule file of an earlier format says nothing of a list that is given beside it.
        if self.secrets.is_some() {
            base.spec.read_as_typed();
        }
        if self.table.is_some() || self.spec.table.is_some() {
            (base.secrets, base.guess_list, base.table) = (None, None, None);
            let RuleSpec { guesses, goal, weights, cost, costs, boards, false_tiles, .. } =
                base.spec;
            base.spec = RuleSpec {
                guesses,
                goal,
                weights,
                cost,
                costs,
                boards,
                false_tiles,
                ..RuleSpec::default()
            };
        }
        if self.costs.is_some() || self.spec.cost.is_some() || self.spec.costs.is_some() {
            (base.costs, base.spec.cost, base.spec.costs) = (None, None, None);
        }
        Self {
            preset: self.preset.or(base.preset),
            spec: self.spec.or(base.spec),
            notation: self.notation.or(base.notation),
            secrets: self.secrets.or(base.secrets),
            guess_list: self.guess_list.or(base.guess_list),
            weights: self.weights.or(base.weights),
            costs: self.costs.or(base.costs),
            table: self.table.or(base.table),
            several_replies: self.several_replies || base.several_replies,
            name: self.name.or(base.name),
            description: self.description.or(base.description),
            encoding: self.encoding.or(base.encoding),
            taught: self.taught.or(base.taught),
            origin: Origin {
                title: self.origin.title.or(base.origin.title),
                description: self.origin.description.or(base.origin.description),
                formulas: [self.origin.formulas, base.origin.formulas].concat(),
                encodings: [self.origin.encodings, base.origin.encodings].concat(),
            },
        }
    }

    /// Reads the lists or the table, and checks the rules.
    ///
    /// # Errors
    /// When a file is at fault, or the settings make no game.
    pub fn load(&self, source: &dyn Source) -> Result<Game, InputError> {
        self.check_combination()?;
        let mut warnings = Vec::new();
        let (mut rules, ignored_columns) = self.unweighted(source, &mut warnings)?;
        if self.secrets.is_some() && !self.spec.is_stored() {
            lists::check_settings(&self.spec, &rules)?;
        }
        if let Some(given) = &self.weights {
            let read = |content, told: &mut _| lists::weights(content, &rules, told);
            let weights = self.read(given, "weights", source, &mut warnings, read)?;
            rules = rules.with_weights(&weights).map_err(InputError::new)?;
        }
        if let Some(given) = &self.costs {
            let read = |content, told: &mut _| lists::costs(content, &rules, told);
            let costs = self.read(given, "costs", source, &mut warnings, read)?;
            rules = rules.with_costs(&costs).map_err(InputError::new)?;
        }
        let formula = self.spec.reply.as_deref();
        if let Some(own) = formula.and_then(|text| self.written(Setting::Reply, text)) {
            rules.set_reply_origin(say!(
                "{file}: line {line}",
                file = own.file.display(),
                line = own.line
            ));
        }
        let usual = self.usual_notation();
        // The players of Bulls and Cows write both `1B 2C` and `1A2B`.
        let preset_notation =
            self.preset.filter(|&own| own != Preset::BullsAndCows).and(Some(usual));
        let notation = self.reply_notation();
        Ok(Game {
            rules: rules.named(self.title()).described(self.inherited_description()),
            notation,
            warnings,
            ignored_columns,
            encoding: self.encoding,
            stated_notation: self.notation.or(preset_notation),
            preset_notation,
            notation_is_chosen: self.notation.is_some(),
            taught: self.taught.clone(),
        })
    }

    /// How replies are printed: as was asked for, or else as the preset's players write them.
    pub fn reply_notation(&self) -> Notation {
        self.notation.unwrap_or(self.usual_notation())
    }

    fn usual_notation(&self) -> Notation {
        match self.preset.unwrap_or(Preset::Baseball) {
            Preset::Baseball | Preset::BaseballZero | Preset::Baseball4 => Notation::StrikesBalls,
            Preset::BullsAndCows => Notation::BullsCows,
            Preset::Mastermind | Preset::SuperMastermind => Notation::BlackWhite,
        }
    }

    /// Refuses what the rules cannot, since they see no files.
    pub(super) fn check_costs(&self) -> Result<(), RulesError> {
        match self.costs.is_some() && self.spec.cost.is_some() {
            true => Err(RulesError::Clash(Setting::Cost, Setting::Costs)),
            false => Ok(()),
        }
    }

    fn check_combination(&self) -> Result<(), InputError> {
        if self.several_replies && self.table.is_none() && self.spec.table.is_none() {
            let text = phrase!("`several-replies` is for a table, and this game has none");
            let remedy = Remedy::set([(Setting::Table, Value::Unknown)]);
            return Err(Cause::new(text, remedy).into());
        }
        self.check_costs().map_err(InputError::new)
    }

    /// Parses a list, weights, costs or a table, and says where its faults and warnings are.
    fn read<'a, T, R>(
        &self,
        given: &'a Given<T>,
        key: &str,
        source: &dyn Source,
        warnings: &mut Vec<InputError>,
        parse: impl FnOnce(Content<'a, T>, &mut Vec<InputError>) -> Result<R, InputError>,
    ) -> Result<R, InputError> {
        let stated = self.origin.encodings.iter().find(|own| given.file() == Some(&own.0));
        let encoding = self.encoding.or(stated.map(|own| own.1));
        let (name, mut own) = (given.name(key), Vec::new());
        let content = given.content(source, encoding, self.spec.keeps_decomposed());
        let parsed = content.and_then(|content| parse(content, &mut own));
        warnings.extend(own.into_iter().map(|warning| warning.in_file(name)));
        parsed.map_err(|error| error.in_file(name))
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

    fn inherited_description(&self) -> Description {
        let codes_and_replies = |own: &Self| {
            let spec = RuleSpec { guesses: None, goal: None, weights: None, ..own.spec.clone() };
            let spec = RuleSpec { cost: None, costs: None, ..spec };
            Self { spec, weights: None, costs: None, ..own.clone() }
        };
        let own = codes_and_replies(self);
        let is_same = |game: &Self| game.stated() == own.stated();
        let of_file =
            self.origin.description.as_ref().filter(|of| is_same(&codes_and_replies(&of.1)));
        self.description.clone().or(of_file.map(|own| own.0.clone()).unwrap_or_default())
    }

    /// All that decides the game, with the defaults filled in. It is equal for two ways of saying
    /// the same, without a file being read.
    fn stated(&self) -> impl PartialEq {
        let defaults = RuleSpec {
            leading_zero: Some(Scope::All),
            feedback: Some(Feedback::Multiset),
            guesses: Some(Guesses::Any),
            goal: self.table.is_none().then_some(Goal::Hit),
            boards: Some(1),
            false_tiles: Some(0),
            ..self.preset.unwrap_or(Preset::Baseball).spec()
        };
        let mut spec = self.spec.clone().or(defaults);
        for text in [&mut spec.alphabet, &mut spec.guess_alphabet].into_iter().flatten() {
            if let Ok(alphabet) = text.parse::<Alphabet>() {
                *text = alphabet.to_string();
            }
        }
        (spec, &self.secrets, &self.guess_list, &self.weights, &self.costs, &self.table)
    }

    /// Where a rule file has this formula, if one does.
    fn written(&self, setting: Setting, text: &str) -> Option<&WrittenFormula> {
        self.origin
            .formulas
            .iter()
            .find(|own| own.setting == setting && composed(&own.text) == composed(text))
    }

    fn unweighted(
        &self,
        source: &dyn Source,
        warnings: &mut Vec<InputError>,
    ) -> Result<(Rules, Vec<(String, Figure)>), InputError> {
        let length = self.spec.length;
        let mut list = |given: &Given<_>, key| {
            let read =
                |content, told: &mut _| CodeList::read(content, given.name(key), &self.spec, told);
            self.read(given, key, source, warnings, read)
        };
        let mut secrets = self.secrets.as_ref().map(|own| list(own, "secrets")).transpose()?;
        let mut guesses =
            self.guess_list.as_ref().map(|own| list(own, "guess-list")).transpose()?;
        lists::tidy(secrets.iter_mut().chain(&mut guesses).collect(), length, warnings)?;
        let table = self.table.as_ref().map(|given| {
            let stated = table::Stated { goal: self.spec.goal, several: self.several_replies };
            let read = |content, _: &mut _| table::read(content, stated, source);
            self.read(given, "table", source, warnings, read)
        });
        let (table, ignored_columns) = table.transpose()?.unzip();
        let listed = RuleSpec {
            secrets: secrets.as_ref().map(CodeList::codes),
            guess_list: guesses.as_ref().map(CodeList::codes),
            table,
            ..RuleSpec::default()
        };
        // The default game is not filled in, since a list keeps the guesses only of a named one.
        let named = self.preset.map(Preset::spec).unwrap_or_default();
        let spec = listed.or(self.spec.clone()).or(named);
        let rules = polling(source, |stop| Rules::build(spec, stop))?.map_err(|error| {
            let remedy = is_meant_as_costs(&error).then(table::costs_remedy);
            match (&error, &secrets, &guesses) {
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
            }
            .with_remedy(remedy)
        })?;
        Ok((rules, ignored_columns.unwrap_or_default()))
    }
}

/// Whether `cost` was given where only a list serves, or was given the name of a file.
fn is_meant_as_costs(error: &RulesError) -> bool {
    match error {
        RulesError::BesideTable(setting) => *setting == Setting::Cost,
        RulesError::Formula(mistake) if mistake.setting == Setting::Cost => {
            let extension = Path::new(&mistake.formula).extension().and_then(OsStr::to_str);
            extension.is_some_and(|own| own.chars().all(char::is_alphabetic))
        }
        _ => false,
    }
}

fn no_wordle_preset() -> InputError {
    let remedy = Remedy::set([
        (Setting::Secrets, Value::Unknown),
        (Setting::GuessList, Value::Unknown),
        (Setting::Feedback, Value::Text("positional")),
    ]);
    let remedy = remedy.or([(Setting::Rules, Value::Text("configs/wordle.toml"))]);
    InputError::new(Cause::new(
        phrase!("there is no preset `wordle`, as it needs word lists"),
        remedy,
    ))
}
