//! A JSON file as rows: an array of codes, of arrays or of records, or a map from codes to numbers.

use std::borrow::Cow;
use std::cell::Cell;
use std::sync::LazyLock;
use std::{fmt, io};

use regex::{Captures, Regex};
use serde::de::{DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};

use super::heads;
use super::rows::{Row, has_letter, is_digits, narrowed};
use crate::input::InputError;

/// A value with its line. Unlike [`serde_json::Value`], it keeps a key that occurs twice.
#[derive(Default)]
struct Node {
    line: usize,
    key: Option<String>,
    /// The value, unless it is an array or a map.
    text: Option<String>,
    items: Vec<Node>,
}

/// What a program's source assigns, as in `const words = [...];`, or else the whole text.
pub(super) fn assigned(text: &str) -> &str {
    let Some((name, value)) = text.split_once('=') else { return text };
    let value = value.trim_start_matches(' ').trim_end().trim_end_matches(';');
    let is_name = has_letter(name) && !name.contains(['\n', '"', '#']);
    if is_name && value.starts_with(['[', '{']) && value.ends_with([']', '}']) {
        value
    } else {
        text
    }
}

/// JSON with its escaped letters written out, so that they can be composed. Other text is unchanged.
pub(in crate::input) fn unescaped(text: &str) -> Cow<'_, str> {
    static ESCAPE: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"\\\\|\\u([0-9a-fA-F]{4})").expect("the pattern is valid"));
    if !assigned(text).trim_start().starts_with(['[', '{']) {
        return text.into();
    }
    ESCAPE.replace_all(text, |found: &Captures| {
        let code = found.get(1).and_then(|hex| u32::from_str_radix(hex.as_str(), 16).ok());
        let letter = code.and_then(char::from_u32).filter(|&letter| letter >= 'À');
        letter.map_or_else(|| found[0].to_owned(), String::from)
    })
}

/// The rows of a text that is JSON, or as Python prints it. Records get their keys as a header.
pub(super) fn rows(text: &str) -> Result<Option<Vec<Row<'static>>>, InputError> {
    let is_remark = |line: &str| ["#", "//", "```"].iter().any(|start| line.starts_with(start));
    let lines = || text.lines().map(|line| if is_remark(line) { "" } else { line });
    if !lines()
        .map(str::trim)
        .find(|line| !line.is_empty())
        .is_some_and(|own| own.starts_with(['[', '{']))
    {
        return Ok(None);
    }
    let text = &*Vec::from_iter(lines()).join("\n");
    let of_python = || text.replace('\'', "\"").replace('(', "[").replace(')', "]");
    let mut root = match parse(text).or_else(|error| parse(&of_python()).or(Err(error))) {
        Ok(root) => root,
        Err(error) if text.contains("\":") => {
            let line = error.line().clamp(1, text.lines().count());
            return Err(InputError::at(line, "", format!("this is not valid JSON: {error}")));
        }
        // Brackets may be symbols, and an array may be typed loosely.
        Err(_) => return Ok(None),
    };
    // A file may wrap its list, as in `{"words": [...]}`.
    while matches!(&root.items[..], [only] if only.key.is_some() && only.text.is_none()) {
        root = root.items.remove(0);
    }
    let rows = of_columns(&root.items).map_or_else(|| rows_of(&root.items), Ok)?;
    Ok(Some(rows).filter(|rows| !rows.is_empty()))
}

/// The rows of a map from names to whole columns, as pandas writes it.
fn of_columns(columns: &[Node]) -> Option<Vec<Row<'static>>> {
    let heads = columns.iter().map(|column| column.key.clone()).collect::<Option<Vec<_>>>()?;
    let codes = &columns[*heads::code_columns(&heads).first()?].items;
    let is_cell = |(own, code): (&Node, &Node)| {
        own.text.is_some() && own.key == code.key && own.key.as_deref().is_none_or(is_digits)
    };
    let is_column =
        |own: &Node| own.items.len() == codes.len() && own.items.iter().zip(codes).all(is_cell);
    let row = |(at, code): (usize, &Node)| {
        Row::exact(code.line, columns.iter().filter_map(|own| own.items[at].text.clone()).collect())
    };
    let header = Row { is_header: true, ..Row::exact(columns[0].line, heads) };
    (!codes.is_empty() && columns.iter().all(is_column))
        .then(|| [header].into_iter().chain(codes.iter().enumerate().map(row)).collect())
}

fn rows_of(items: &[Node]) -> Result<Vec<Row<'static>>, InputError> {
    let Some(first) = items.first() else { return Ok(Vec::new()) };
    let keys = Vec::from_iter(first.items.iter().filter_map(|field| field.key.clone()));
    let mut rows = Vec::new();
    if !keys.is_empty() {
        let cells = first.key.iter().map(|_| "key".to_owned()).chain(keys.clone()).collect();
        rows.push(Row { is_header: true, ..Row::exact(first.line, cells) });
    }
    for item in items {
        let is_nested = item.items.iter().any(|field| field.text.is_none());
        let is_named_list = item.key.is_some() && item.text.is_none() && keys.is_empty();
        let has_keys = item.items.iter().any(|field| field.key.is_some());
        if is_nested || is_named_list || has_keys == keys.is_empty() {
            let cause = "JSON of this shape is not read; give one array of codes, of pairs or of \
                         records, or one map from codes to numbers";
            return Err(InputError::at(item.line, "", cause));
        }
        let value = |key| item.items.iter().find(|field| field.key.as_ref() == Some(key));
        let fields: Vec<Option<&Node>> = match &item.text {
            Some(_) => vec![Some(item)],
            None if has_keys => keys.iter().map(value).collect(),
            None => item.items.iter().map(Some).collect(),
        };
        let texts = fields.iter().map(|own| own.and_then(|own| own.text.clone()));
        let cells = Vec::from_iter(
            item.key.clone().into_iter().chain(texts.map(Option::unwrap_or_default)),
        );
        if cells.iter().any(|cell| !cell.is_empty()) {
            rows.push(Row::exact(item.line, cells));
        }
    }
    Ok(rows)
}

/// One value, or an array of the values if there are several, as in JSON Lines.
fn parse(text: &str) -> serde_json::Result<Node> {
    let line = Cell::new(1);
    let mut json = serde_json::Deserializer::from_reader(Lines {
        rest: text.as_bytes(),
        next: 1,
        line: &line,
    });
    let mut items = Vec::new();
    while json.end().is_err() {
        items.push(Reader(&line).deserialize(&mut json)?);
    }
    Ok(if items.len() == 1 { items.remove(0) } else { Node { items, ..Node::default() } })
}

/// Hands out a text a byte at a time, and notes the line of the last one.
struct Lines<'a> {
    rest: &'a [u8],
    next: usize,
    line: &'a Cell<usize>,
}

impl io::Read for Lines<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let (Some(slot), [byte, rest @ ..]) = (buffer.first_mut(), self.rest) else { return Ok(0) };
        self.line.set(self.next);
        self.next += usize::from(*byte == b'\n');
        (*slot, self.rest) = (*byte, rest);
        Ok(1)
    }
}

#[derive(Clone, Copy)]
struct Reader<'a>(&'a Cell<usize>);

impl Reader<'_> {
    fn node(self) -> Node {
        Node { line: self.0.get(), ..Node::default() }
    }

    fn leaf<E>(self, text: impl fmt::Display) -> Result<Node, E> {
        Ok(Node { text: Some(cell(&text.to_string())), ..self.node() })
    }
}

fn cell(text: &str) -> String {
    narrowed(text.trim())
}

impl<'de> DeserializeSeed<'de> for Reader<'_> {
    type Value = Node;

    fn deserialize<D: Deserializer<'de>>(self, json: D) -> Result<Node, D::Error> {
        json.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Reader<'_> {
    type Value = Node;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a value")
    }

    fn visit_unit<E>(self) -> Result<Node, E> {
        self.leaf("")
    }

    fn visit_bool<E>(self, value: bool) -> Result<Node, E> {
        self.leaf(value)
    }

    fn visit_i64<E>(self, value: i64) -> Result<Node, E> {
        self.leaf(value)
    }

    fn visit_u64<E>(self, value: u64) -> Result<Node, E> {
        self.leaf(value)
    }

    /// With an exponent, 1.125 cannot be taken for a number with its thousands marked.
    fn visit_f64<E>(self, value: f64) -> Result<Node, E> {
        if value.fract() == 0.0 { self.leaf(value) } else { self.leaf(format_args!("{value:e}")) }
    }

    fn visit_str<E>(self, value: &str) -> Result<Node, E> {
        self.leaf(value)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Node, A::Error> {
        let mut node = self.node();
        while let Some(item) = items.next_element_seed(self)? {
            node.items.push(item);
        }
        Ok(node)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut items: A) -> Result<Node, A::Error> {
        let mut node = self.node();
        while let Some(key) = items.next_key::<String>()? {
            node.items.push(Node { key: Some(cell(&key)), ..items.next_value_seed(self)? });
        }
        Ok(node)
    }
}
