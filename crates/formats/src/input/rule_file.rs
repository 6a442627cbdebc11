//! Rule files: TOML whose keys are the flags.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use numball_core::remedy::Setting;
use numball_core::{
    Alphabet, Description, RuleSpec, Rules, RulesError, UnknownWord, composed, phrase, say,
};
use toml::{Spanned, Value};

use super::table::remedy_if_table;
use super::taught::Taught;
use super::text::fault_at;
use super::{Encoding, Given, InputError, Settings, Source, decode, read_bytes};

/// The latest version of the format, which a file may state under `format`. Version 2 added
/// `name`, `reply`, `where` and `table`, and version 3 `encoding`. Version 4 refuses unclear alphabets
/// and formulas, keeps a game's guesses beside a list, and added `description` and
/// `description-ko`. Version 5 added `cost`, `costs`, `boards`, `false-tiles` and `several-replies`.
const FORMAT: usize = 5;

/// The last version that takes an unclear alphabet or formula as it stands.
const LAST_LENIENT: usize = 3;

const KEYS: &[&str] = &[
    "rules",
    "length",
    "alphabet",
    "guess-alphabet",
    "repeats",
    "leading-zero",
    "feedback",
    "guesses",
    "goal",
    "secrets",
    "guess-list",
    "weights",
    "reply",
    "where",
    "table",
    "cost",
    "costs",
    "boards",
    "false-tiles",
    "several-replies",
    "notation",
    "name",
    "description",
    "description-ko",
    "encoding",
    "format",
];

/// The keys that make sense beside `table`.
const BESIDE_TABLE: &[&str] = &[
    "table",
    "guesses",
    "goal",
    "weights",
    "costs",
    "boards",
    "several-replies",
    "name",
    "description",
    "description-ko",
    "encoding",
    "format",
    "pattern",
];

/// The keys whose text is not composed here: a path must stay as it is, and the rules see to their own.
const AS_WRITTEN: &[&str] = &[
    "secrets",
    "guess-list",
    "weights",
    "costs",
    "table",
    "alphabet",
    "guess-alphabet",
    "reply",
    "where",
    "cost",
];

/// What a rule file says beyond its settings.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Origin {
    /// The game's name, and the settings that it is the name of.
    pub title: Option<(String, Box<Settings>)>,
    /// The same for its description.
    pub description: Option<(Description, Box<Settings>)>,
    pub formulas: Vec<WrittenFormula>,
    /// Each file that it names, if it states their encoding.
    pub encodings: Vec<(PathBuf, Encoding)>,
}

/// A formula, and where it stands.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct WrittenFormula {
    pub setting: Setting,
    pub text: String,
    pub file: PathBuf,
    pub line: usize,
}

pub(super) fn read(
    path: &Path,
    encoding: Option<Encoding>,
    source: &dyn Source,
) -> Result<Settings, InputError> {
    let bytes = read_bytes(source, path)?;
    let encoding = encoding.or_else(|| own_encoding(&bytes));
    let parse = |text: String| parse(&text, path, &|name| source.beside(path, name));
    decode(bytes, encoding).and_then(parse).map_err(|error| error.in_file(path))
}

/// The key `encoding`, which is found before the rest of the file can be read.
fn own_encoding(bytes: &[u8]) -> Option<Encoding> {
    String::from_utf8_lossy(bytes).lines().find_map(|line| {
        toml::from_str::<toml::Table>(line.split('#').next()?)
            .ok()?
            .get("encoding")?
            .as_str()?
            .parse()
            .ok()
    })
}

/// A value with all its text composed.
fn with_composed_text(value: Value) -> Value {
    let entry = |(key, value): (String, _)| (composed(&key).into(), with_composed_text(value));
    match value {
        Value::String(text) => Value::String(composed(&text).into()),
        Value::Array(values) => Value::Array(values.into_iter().map(with_composed_text).collect()),
        Value::Table(entries) => Value::Table(entries.into_iter().map(entry).collect()),
        other => other,
    }
}

/// Reads the text of the rule file `path`. `locate` gives the path of a file that it names.
pub(super) fn parse(
    text: &str,
    path: &Path,
    locate: &dyn Fn(&str) -> PathBuf,
) -> Result<Settings, InputError> {
    // Text copied from a web page has spaces that TOML does not take for spaces.
    let text = &text.replace(['\u{A0}', '\u{3000}'], " ");
    let table: BTreeMap<Spanned<String>, Value> = toml::from_str(text).map_err(|error| {
        if let Some(remedy) = remedy_if_table(text) {
            let cause =
                phrase!("this is CSV and no rule file, which would name it as `table = \"FILE\"`");
            return InputError::new(cause).with_remedy(Some(remedy));
        }
        let cause =
            say!("{message}; a setting reads like `alphabet = \"0-9\"`", message = error.message());
        fault_at(text, error.span().map_or(0, |span| span.start), cause)
    })?;
    let mut entries = Vec::from_iter(table);
    // A newer format explains its unknown keys, so it is reported before them.
    entries.sort_by_key(|(key, _)| (key.get_ref() != "format", key.span().start));
    let mut settings = Settings::default();
    let mut lines = BTreeMap::new();
    let has_table = entries.iter().any(|(key, _)| key.get_ref().eq_ignore_ascii_case("table"));
    for (key, value) in entries {
        let refuse = |cause| fault_at(text, key.span().start, cause);
        let name = key.get_ref().to_lowercase().replace('_', "-");
        let line = text[..key.span().start].matches('\n').count() + 1;
        if lines.insert(name.clone(), line).is_some() {
            return Err(refuse(say!("`{name}` is set twice", name)));
        }
        let value =
            if AS_WRITTEN.contains(&name.as_str()) { value } else { with_composed_text(value) };
        set(&mut settings, &name, &value, locate).map_err(refuse)?;
        settings.check_costs().map_err(|clash| refuse(clash.to_string()))?;
        if has_table && !BESIDE_TABLE.contains(&name.as_str()) {
            return Err(refuse(say!(
                "a table states the whole game, so it takes no `{name}`",
                name
            )));
        }
    }
    let RuleSpec { reply, condition, cost, .. } = &settings.spec;
    let formulas = [(Setting::Reply, reply), (Setting::Where, condition), (Setting::Cost, cost)];
    let formulas = Vec::from_iter(formulas.into_iter().filter_map(|(setting, text)| {
        let (text, line) = (text.clone()?, *lines.get(setting.name())?);
        Some(WrittenFormula { setting, text, file: path.to_owned(), line })
    }));
    let encoding = settings.encoding.take();
    let encodings = settings.files().filter_map(|file| Some((file.into(), encoding?))).collect();
    let description = Some(std::mem::take(&mut settings.description)).filter(|own| !own.is_empty());
    let description = description.map(|own| (own, Box::new(settings.clone())));
    let title = settings.name.take().map(|name| (name, Box::new(settings.clone())));
    Ok(Settings { origin: Origin { title, description, formulas, encodings }, ..settings })
}

pub(super) fn set(
    settings: &mut Settings,
    key: &str,
    value: &Value,
    locate: &dyn Fn(&str) -> PathBuf,
) -> Result<(), String> {
    let spec = &mut settings.spec;
    let path = || string(value).map(locate);
    match key {
        "format" if (1..=LAST_LENIENT).contains(&number(value)?) => spec.read_as_stored(),
        "format" if (1..=FORMAT).contains(&number(value)?) => {}
        "format" => {
            return Err(say!(
                "this numball reads rule files up to format {format}",
                format = FORMAT
            ));
        }
        "rules" => settings.preset = Some(word(value)?),
        "length" => spec.length = Some(length(value)?),
        "alphabet" => spec.alphabet = Some(alphabet(value, spec.is_stored())?),
        "guess-alphabet" => spec.guess_alphabet = Some(alphabet(value, spec.is_stored())?),
        "repeats" => spec.repeats = Some(word(&scope(value))?),
        "leading-zero" => spec.leading_zero = Some(word(&scope(value))?),
        "feedback" => spec.feedback = Some(word(value)?),
        "guesses" => spec.guesses = Some(word(value)?),
        "goal" => spec.goal = Some(word(value)?),
        "notation" => settings.notation = Some(word(value)?),
        "secrets" => settings.secrets = Some(Given::File(path()?)),
        "guess-list" => settings.guess_list = Some(Given::File(path()?)),
        "weights" => settings.weights = Some(Given::File(path()?)),
        "table" => settings.table = Some(Given::File(path()?)),
        "reply" => spec.reply = Some(string(value)?.to_owned()),
        "where" => spec.condition = Some(string(value)?.to_owned()),
        "cost" => spec.cost = Some(string(value)?.to_owned()),
        "costs" => settings.costs = Some(Given::File(path()?)),
        "boards" => spec.boards = Some(number(value)?),
        "false-tiles" => spec.false_tiles = Some(number(value)?),
        "several-replies" => settings.several_replies = switch(value)?,
        "name" => settings.name = Some(string(value)?.to_owned()),
        "description" => settings.description.text = Some(string(value)?.to_owned()),
        "description-ko" => settings.description.korean = Some(string(value)?.to_owned()),
        "encoding" => {
            let encoding =
                string(value)?.parse().map_err(|unknown: InputError| unknown.to_string());
            settings.encoding = Some(encoding?);
        }
        _ if Taught::KEYS.contains(&key) => settings.taught.learn(key, value)?,
        _ => return Err(UnknownWord::new("key", key, &[KEYS, Taught::KEYS].concat()).to_string()),
    }
    Ok(())
}

fn string(value: &Value) -> Result<&str, String> {
    value
        .as_str()
        .ok_or_else(|| say!("expected text in quotes, found {kind}", kind = value.type_str()))
}

fn word<T: FromStr<Err = UnknownWord>>(value: &Value) -> Result<T, String> {
    string(value)?.trim().parse().map_err(|unknown: UnknownWord| unknown.to_string())
}

/// `true` and `false` stand for `all` and `none`.
fn scope(value: &Value) -> Value {
    value.as_bool().map_or_else(|| value.clone(), |all| if all { "all" } else { "none" }.into())
}

fn number(value: &Value) -> Result<usize, String> {
    let bare = value.as_integer().and_then(|number| number.try_into().ok());
    bare.or_else(|| value.as_str()?.trim().parse().ok())
        .ok_or_else(|| say!("expected a whole number, found {value}", value))
}

fn switch(value: &Value) -> Result<bool, String> {
    (value.as_bool().or_else(|| value.as_str()?.trim().parse().ok()))
        .ok_or_else(|| say!("expected `true` or `false`, found {value}", value))
}

fn length(value: &Value) -> Result<usize, String> {
    match number(value)? {
        length @ 1..=Rules::MAX_LENGTH => Ok(length),
        length => Err(RulesError::Length(length).to_string()),
    }
}

fn alphabet(value: &Value, is_stored: bool) -> Result<String, String> {
    let text = string(value)?;
    if !is_stored {
        text.parse::<Alphabet>().map_err(|cause| say!("bad alphabet: {cause}", cause))?;
    }
    Ok(text.to_owned())
}
