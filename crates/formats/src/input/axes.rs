//! Many games at once: every combination of some games and of some values for each rule key.

use numball_core::{Preset, Rules};
use toml::Value;

use super::{Encoding, InputError, Settings, Source, rule_file};

/// The most combinations. All of them are loaded before the first is solved.
const MAX_VARIANTS: usize = 100_000;

/// The key whose values are whole games.
const GAMES: &str = "rules";

/// The ways in which the games of a sweep differ.
///
/// ```
/// use numball_formats::input::{Axes, Settings};
///
/// let mut axes = Axes::new(Settings::default());
/// axes.vary("length", ["2", "3"], &())?.vary("alphabet", ["1-2", "1-9"], &())?;
/// let variants = axes.variants(&())?;
/// assert_eq!(variants[3].name, "length=3, alphabet=1-9");
/// assert_eq!(variants[3].rules.as_ref().unwrap().secret_count(), 504);
/// assert!(variants[2].rules.is_err(), "no code has 3 different symbols out of 2");
/// # Ok::<(), numball_formats::input::InputError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Axes {
    shared: Settings,
    axes: Vec<Axis>,
}

#[derive(Clone, Debug)]
struct Axis {
    key: String,
    /// Each value as it was given, and what it sets.
    values: Vec<(String, Settings)>,
}

/// One combination of the [`Axes`].
#[derive(Clone, Debug)]
pub struct Variant {
    /// What sets it apart, such as `Mastermind, length=3`.
    pub name: String,
    /// Each key that is varied, and its value here.
    pub varied: Vec<(String, String)>,
    /// The settings that the rules were loaded from.
    pub settings: Settings,
    /// The game, or why the combination is none.
    pub rules: Result<Rules, InputError>,
    /// What was odd, but did not stop the game from being loaded.
    pub warnings: Vec<InputError>,
}

impl Axes {
    /// No axis yet. Every variant has the `shared` settings, unless a varied key overrides one.
    pub fn new(shared: Settings) -> Self {
        Self { shared, axes: Vec::new() }
    }

    /// Adds an axis for a key of a rule file, or more values to the axis that the key has.
    ///
    /// An empty value leaves the key as it would be without the axis. The values of `rules` are presets and rule files, and
    /// every other setting overrides theirs.
    ///
    /// # Errors
    /// When the key is unknown, or takes no such value. A rule file is read at once.
    pub fn vary(
        &mut self,
        key: &str,
        values: impl IntoIterator<Item = impl AsRef<str>>,
        source: &dyn Source,
    ) -> Result<&mut Self, InputError> {
        let key = key.trim().to_lowercase().replace('_', "-");
        let read =
            |text: &str| Ok((text.to_owned(), setting(&key, text, self.shared.encoding, source)?));
        let values = values.into_iter().map(|text| read(text.as_ref()));
        let values = values.collect::<Result<Vec<_>, InputError>>()?;
        if values.iter().all(|(text, _)| text.is_empty()) && self.place(&key).is_none() {
            return Err(InputError::new(format!("`{key}` is given no value")));
        }
        let place = self.place(&key).unwrap_or(self.axes.len());
        if place == self.axes.len() {
            self.axes.push(Axis { key, values: Vec::new() });
        }
        let known = &mut self.axes[place].values;
        for value in values {
            if known.iter().all(|(text, _)| *text != value.0) {
                known.push(value);
            }
        }
        Ok(self)
    }

    /// Loads every combination. The last axis changes fastest.
    ///
    /// # Errors
    /// When there are too many, or `source` stops the loading. A combination that is no game is not an error: its variant says why.
    pub fn variants(&self, source: &dyn Source) -> Result<Vec<Variant>, InputError> {
        let count = self.axes.iter().fold(1, |all, own| own.values.len().saturating_mul(all));
        if count > MAX_VARIANTS {
            let cause = format!("the axes make {count} games, and the limit is {MAX_VARIANTS}");
            return Err(InputError::new(cause));
        }
        let variants = (0..count).map(|index| {
            let variant = self.variant(index, source);
            Ok(source.poll().map(|()| variant)?)
        });
        let mut variants = variants.collect::<Result<Vec<_>, InputError>>()?;
        let idle = Vec::from_iter(self.idle_keys(&variants).map(|key| {
            InputError::new(format!(
                "varying `{key}` has no effect: its values give the same rules"
            ))
        }));
        variants[0].warnings.extend(idle);
        Ok(variants)
    }

    fn place(&self, key: &str) -> Option<usize> {
        self.axes.iter().position(|axis| axis.key == key)
    }

    /// How many variants follow each other with one value of the axis at `place`.
    fn stride(&self, place: usize) -> usize {
        self.axes[place + 1..].iter().map(|axis| axis.values.len()).product()
    }

    fn variant(&self, index: usize, source: &dyn Source) -> Variant {
        let (mut settings, mut varied, mut words) = (self.shared.clone(), Vec::new(), Vec::new());
        let mut title = None;
        for (place, Axis { key, values }) in self.axes.iter().enumerate() {
            let (text, own) = &values[index / self.stride(place) % values.len()];
            varied.push((key.clone(), text.clone()));
            if key == GAMES {
                title = Some(game_title(text, own, values));
                settings = settings.or(own.clone());
            } else {
                words.extend((!text.is_empty() && key != "name").then(|| format!("{key}={text}")));
                settings = own.clone().or(settings);
            }
        }
        let given = varied.iter().find(|(key, text)| key == "name" && !text.is_empty());
        let titles = [given.map(|own| own.1.clone()).or(self.shared.name.clone()), title];
        let words = Vec::from_iter(titles.into_iter().flatten().chain(words));
        let name = if words.is_empty() { "unchanged".into() } else { words.join(", ") };
        let (rules, warnings) = match settings.load(source) {
            Ok(game) => (Ok(game.rules), game.warnings),
            Err(cause) => (Err(cause), Vec::new()),
        };
        Variant { name, varied, settings, rules, warnings }
    }

    /// The keys that never change the rules, as `length` does not beside a list of secrets.
    fn idle_keys<'a>(&'a self, variants: &'a [Variant]) -> impl Iterator<Item = &'a str> {
        let is_idle = |&(place, axis): &(usize, &Axis)| {
            let (stride, size) = (self.stride(place), axis.values.len());
            let mut later = (0..variants.len()).filter(|index| index / stride % size > 0);
            let is_same = |index: usize| variants[index].rules == variants[index - stride].rules;
            size > 1 && ![GAMES, "name"].contains(&axis.key.as_str()) && later.all(is_same)
        };
        let has_game = variants.iter().any(|variant| variant.rules.is_ok());
        let axes = self.axes.iter().enumerate().filter(move |_| has_game);
        axes.filter(is_idle).map(|(_, axis)| axis.key.as_str())
    }
}

/// What a rule file with just this key would set.
fn setting(
    key: &str,
    text: &str,
    encoding: Option<Encoding>,
    source: &dyn Source,
) -> Result<Settings, InputError> {
    let mut settings = Settings::default();
    if key == GAMES && !text.is_empty() {
        return Settings::named(text, encoding, source);
    } else if !text.is_empty() {
        let mut set = |value| rule_file::set(&mut settings, key, &value, &|name| name.into());
        // Text is not in quotes here, so `true` is a truth value only where it is no valid text.
        let as_text = set(Value::from(text));
        let is_truth =
            as_text.is_err() && text.parse().is_ok_and(|own| set(Value::Boolean(own)).is_ok());
        as_text.or_else(|cause| if is_truth { Ok(()) } else { Err(InputError::new(cause)) })?;
    }
    Ok(settings)
}

/// The name of a preset or a rule file; or `text`, which gave it, if it has no name of its own among
/// `all`.
fn game_title(text: &str, game: &Settings, all: &[(String, Settings)]) -> String {
    let title = |text: &str, game: &Settings| match (text.parse::<Preset>(), text) {
        (Ok(preset), _) => Some(preset.title().to_owned()),
        (_, "") => Some(Preset::Baseball.title().to_owned()),
        _ => game.origin.title.as_ref().map(|(name, _)| name.clone()),
    };
    let own = title(text, game);
    let namesakes = all.iter().filter(|(text, game)| title(text, game) == own).count();
    own.filter(|_| namesakes == 1).unwrap_or_else(|| text.to_owned())
}

impl From<Rules> for Variant {
    /// A game that was not made from axes, under its own name if it has one.
    fn from(rules: Rules) -> Self {
        Self {
            name: rules.name().unwrap_or_default().to_owned(),
            varied: Vec::new(),
            settings: Settings { spec: rules.spec().clone(), ..Settings::default() },
            rules: Ok(rules),
            warnings: Vec::new(),
        }
    }
}
