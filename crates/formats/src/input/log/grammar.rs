//! Loads `words.toml` and `grammar.toml`, and compiles their rows and a user's patterns to programs
//! for the matcher.

use std::collections::BTreeMap;
use std::sync::{LazyLock, OnceLock};

use numball_core::{phrase, say};
use rustc_hash::FxHashMap;
use serde::Deserialize;

use super::lexicon::{Shape, fold};
use crate::input::notation::{Mark, Notation};

pub(super) static GRAMMAR: LazyLock<Grammar> = LazyLock::new(Grammar::load);

/// The fields of a user's pattern that are numbers, and the others.
const COUNTS: [&str; 4] = ["strikes", "balls", "outs", "matches"];
const OTHER_FIELDS: [&str; 4] = ["guess", "secret", "tiles", "reply"];

/// A part of a line that the matcher hands back.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub(super) enum Field {
    Secret,
    Guess,
    Reply,
    Tiles,
    Count,
    /// Says that a total includes the strikes, as in `2 correct, but only 1 in place`.
    Only,
    Nothing,
    Hit,
    /// `out` after counts, which ends a game as `3 strikes, out` and is else nothing.
    Call,
    Round,
    Index,
    Speaker,
    /// The end of the match. What follows it is only looked at.
    Stop,
    #[serde(untagged)]
    Mark(Mark),
}

/// The number or the notation that a word has.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Tag {
    pub number: Option<u8>,
    pub notation: Option<Notation>,
}

/// Words and phrases in lower case. They are sorted, so each comes after those that it begins with.
pub(super) type Words = Vec<(String, Tag)>;

#[derive(Clone, Debug)]
pub(super) enum Step {
    Text(String),
    /// A word of the class with this number.
    Word(usize, Option<Field>),
    Shape(Shape),
    Open(Field),
    Close(Field),
    /// Goes on at the first step, and if that fails, at the second.
    Fork(usize, usize),
    Jump(usize),
    /// A jump back, to repeat something.
    Again(usize),
    /// `{_}`
    Any,
}

/// Steps, which match once the last has been passed.
#[derive(Default)]
pub(super) struct Program {
    pub steps: Vec<Step>,
    /// What a text must start with to match from each step on. It saves trying most rows.
    pub starts: Vec<Starts>,
}

/// A set of characters in either letter case, in which many that are not ASCII share a bit.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Starts(u128, u128);

impl Starts {
    pub const ALL: Self = Self(u128::MAX, u128::MAX);
    pub const NOT_ASCII: Self = Self(0, u128::MAX);

    /// The first character of a text. The text's end counts as a line's end.
    pub fn of(text: &str) -> Self {
        match fold(text.chars().next().unwrap_or('\n')) as u32 {
            ascii @ ..128 => Self(1 << ascii, 0),
            other => Self(0, 1 << (other % 127)),
        }
    }

    /// The first character of each text.
    pub fn of_all<'t>(texts: impl IntoIterator<Item = &'t str>) -> Self {
        texts.into_iter().map(Self::of).fold(Self::default(), Self::or)
    }

    pub fn or(self, other: Self) -> Self {
        Self(self.0 | other.0, self.1 | other.1)
    }

    pub fn meets(self, other: Self) -> bool {
        self.0 & other.0 | self.1 & other.1 != 0
    }
}

pub(super) struct Grammar {
    pub classes: Vec<(String, Words)>,
    /// Each word, and whether it bears on a reply.
    pub is_telling: FxHashMap<String, bool>,
    pub palettes: Vec<[String; 3]>,
    pub rivals: BTreeMap<String, String>,
    pub colours: BTreeMap<String, String>,
    rules: BTreeMap<String, Vec<String>>,
    kinds: BTreeMap<String, (Vec<String>, OnceLock<Program>)>,
}

impl Grammar {
    fn load() -> Self {
        #[derive(Deserialize)]
        #[serde(untagged)]
        enum Class {
            Plain(String),
            Tagged(BTreeMap<String, String>),
        }
        #[derive(Deserialize)]
        struct File {
            kinds: BTreeMap<String, Vec<String>>,
            rules: BTreeMap<String, Vec<String>>,
            telling: BTreeMap<String, Class>,
            idle: BTreeMap<String, Class>,
            tiles: BTreeMap<String, Vec<[String; 3]>>,
            rivals: BTreeMap<String, String>,
            colours: BTreeMap<String, String>,
        }
        let text = concat!(include_str!("words.toml"), include_str!("grammar.toml"));
        let File { kinds, rules, telling, idle, tiles, rivals, colours } =
            toml::from_str(text).expect("the grammar is TOML");
        let (mut classes, mut is_telling) = (Vec::new(), FxHashMap::default());
        let idle = idle.into_iter().map(|class| (class, false));
        for ((name, lists), tells) in idle.chain(telling.into_iter().map(|class| (class, true))) {
            let lists = match lists {
                Class::Plain(list) => BTreeMap::from([(String::new(), list)]),
                Class::Tagged(lists) => lists,
            };
            let mut words = Words::new();
            for (tag, list) in lists {
                let notation = Notation::ALL.iter().copied().find(|own| own.name() == tag);
                let tag = Tag { number: tag.parse().ok(), notation };
                words.extend(list.split_whitespace().map(|text| (text.replace('_', " "), tag)));
            }
            words.sort_by(|one, other| one.0.cmp(&other.0));
            is_telling.extend(words.iter().map(|(text, _)| (text.clone(), tells)));
            classes.push((name, words));
        }
        let kinds = kinds.into_iter().map(|(name, rows)| (name, (rows, OnceLock::new()))).collect();
        let palettes = tiles.into_values().flatten().collect();
        Self { classes, is_telling, palettes, rivals, colours, rules, kinds }
    }

    pub fn class(&self, name: &str) -> Option<usize> {
        self.classes.iter().position(|(own, _)| own.eq_ignore_ascii_case(name))
    }

    /// The program for one of the grammar's `[kinds]`.
    pub fn kind(&self, name: &str) -> &Program {
        let (rows, program) = &self.kinds[name];
        program.get_or_init(|| {
            let mut program = Program::default();
            program.add_rows(rows);
            program.with_starts()
        })
    }
}

impl Program {
    /// The program for a user's pattern, which has passed [`pattern_fields`]. It matches one clue,
    /// which the line's end or a further clue must follow.
    pub fn for_pattern(pattern: &str, all: &[String]) -> Self {
        let mut program = Self::default();
        program.add_pattern(pattern);
        program.add_choice(all.len() + 1, |program, index| match index.checked_sub(1) {
            None => program.add_row("{line-end}"),
            Some(next) => {
                program.add_row("{edge}{Stop} ");
                program.add_pattern(&all[next]);
            }
        });
        program.with_starts()
    }

    fn with_starts(self) -> Self {
        let classes = GRAMMAR.classes.iter().map(|(_, words)| words.iter().map(|own| &*own.0));
        let classes = Vec::from_iter(classes.map(Starts::of_all));
        let (mut starts, mut before) = (vec![Starts::default(); self.steps.len()], Vec::new());
        starts.push(Starts::ALL);
        while starts != before {
            before.clone_from(&starts);
            for (at, step) in self.steps.iter().enumerate().rev() {
                starts[at] = match *step {
                    Step::Text(ref text) => Starts::of(text),
                    Step::Word(class, _) => classes[class],
                    Step::Shape(shape) => shape.starts(starts[at + 1]),
                    Step::Open(_) | Step::Close(_) => starts[at + 1],
                    Step::Fork(first, second) => starts[first].or(starts[second]),
                    Step::Jump(target) | Step::Again(target) => starts[target],
                    Step::Any => Starts::ALL,
                };
            }
        }
        Self { starts, ..self }
    }

    fn add_pattern(&mut self, pattern: &str) {
        let pieces = pieces(pattern);
        let is_field = |at| matches!(pieces.get(at), Some(Piece::Name(name)) if *name != "_");
        for (at, piece) in pieces.iter().enumerate() {
            let [follows, leads] = [at.wrapping_sub(1), at + 1].map(is_field);
            match *piece {
                Piece::Text(text) => self.steps.push(Step::Text(text.into())),
                Piece::Space => self.add_named("blank"),
                // It takes no part of a neighbouring code or number.
                Piece::Name("_") => {
                    self.steps.extend(follows.then_some(Step::Shape(Shape::Edge)));
                    self.steps.push(Step::Any);
                    self.steps.extend(leads.then_some(Step::Shape(Shape::Edge)));
                }
                Piece::Name(name) => {
                    if COUNTS.contains(&name) {
                        self.add_named(if leads { "Count-digit" } else { "any-count" });
                    }
                    self.add_named(&format!("field-{name}"));
                }
            }
        }
    }

    fn add_rows(&mut self, rows: &[String]) {
        self.add_choice(rows.len(), |program, index| program.add_row(&rows[index]));
    }

    fn add_choice(&mut self, count: usize, add: impl Fn(&mut Self, usize)) {
        let mut jumps = Vec::new();
        for index in 0..count - 1 {
            let fork = self.reserve();
            add(self, index);
            jumps.push(self.reserve());
            self.steps[fork] = Step::Fork(fork + 1, self.steps.len());
        }
        add(self, count - 1);
        let end = self.steps.len();
        jumps.into_iter().for_each(|jump| self.steps[jump] = Step::Jump(end));
    }

    fn add_row(&mut self, row: &str) {
        for piece in pieces(row) {
            match piece {
                Piece::Text(text) => self.steps.push(Step::Text(text.into())),
                Piece::Space => self.steps.push(Step::Shape(Shape::Spaces)),
                Piece::Name(name) => self.add_repeated(name),
            }
        }
    }

    fn add_repeated(&mut self, written: &str) {
        let name = written.trim_end_matches(['?', '*', '+']);
        let repeat = &written[name.len()..];
        if matches!(repeat, "" | "+") {
            self.add_named(name);
        }
        if !repeat.is_empty() {
            let fork = self.reserve();
            self.add_named(name);
            self.steps.extend((repeat != "?").then_some(Step::Again(fork)));
            let (more, done) = (fork + 1, self.steps.len());
            self.steps[fork] =
                if repeat == "*?" { Step::Fork(done, more) } else { Step::Fork(more, done) };
        }
    }

    fn add_named(&mut self, name: &str) {
        let field = name.split('-').next().and_then(variant);
        if let Some(rows) = GRAMMAR.rules.get(name) {
            self.steps.extend(field.map(Step::Open));
            self.add_rows(rows);
            self.steps.extend(field.map(Step::Close));
        } else if let Some(class) = GRAMMAR.class(name) {
            self.steps.push(Step::Word(class, field));
        } else if name == "_" {
            self.steps.push(Step::Any);
        } else {
            let shape = variant(name).unwrap_or_else(|| panic!("the grammar has no `{name}`"));
            self.steps.push(Step::Shape(shape));
        }
    }

    /// Adds a step that is filled in once its target is known.
    fn reserve(&mut self) -> usize {
        self.steps.push(Step::Jump(0));
        self.steps.len() - 1
    }
}

/// The variant of an enum that has this name.
fn variant<'a, T: Deserialize<'a>>(name: &'a str) -> Option<T> {
    T::deserialize(serde::de::value::StrDeserializer::<serde::de::value::Error>::new(name)).ok()
}

enum Piece<'a> {
    Text(&'a str),
    Space,
    Name(&'a str),
}

/// Braces that hold anything but a name are text.
fn pieces(mut row: &str) -> Vec<Piece<'_>> {
    let is_name = |name: &&str| {
        !name.is_empty() && name.chars().all(|c| c.is_ascii_alphabetic() || "_-?*+".contains(c))
    };
    let mut pieces = Vec::new();
    while let Some(first) = row.chars().next() {
        let name = row.strip_prefix('{').and_then(|rest| Some(rest.split_once('}')?.0));
        let (piece, length) = if let Some(name) = name.filter(is_name) {
            (Piece::Name(name), name.len() + 2)
        } else if first.is_whitespace() {
            (Piece::Space, row.len() - row.trim_start().len())
        } else {
            let ends = |&(at, c): &(usize, char)| at > 0 && (c == '{' || c.is_whitespace());
            let length = row.char_indices().find(ends).map_or(row.len(), |(at, _)| at);
            (Piece::Text(&row[..length]), length)
        };
        pieces.push(piece);
        row = &row[length..];
    }
    pieces
}

/// The fields of a user's pattern, or why it is no pattern.
pub(in crate::input) fn pattern_fields(pattern: &str) -> Result<Vec<&str>, String> {
    let mut fields = Vec::new();
    for piece in pieces(pattern) {
        let Piece::Name(name) = piece else { continue };
        if name != "_" && fields.contains(&name) {
            return Err(say!("has {field} twice", field = format!("{{{name}}}")));
        } else if name != "_" && !COUNTS.contains(&name) && !OTHER_FIELDS.contains(&name) {
            let all = "{guess}, {strikes}, {balls}, {outs}, {matches}, {tiles}, {reply}";
            let (field, any) = (format!("{{{name}}}"), "{_}");
            return Err(say!("has {field}; write {all}, or {any} for any text", field, all, any));
        }
        fields.push(name);
    }
    let has = |name: &&str| fields.contains(name);
    match ["tiles", "reply"].into_iter().filter(has).count() + usize::from(COUNTS.iter().any(has)) {
        _ if !has(&"guess") => Err(phrase!("has no {guess}").into()),
        0 => Err(phrase!("has no reply, such as {strikes} {balls}, {tiles} or {reply}").into()),
        1 => Ok(fields),
        _ => Err(phrase!("has the reply twice").into()),
    }
}
