//! The grammar of Knuth's notation, in which spaces and line breaks mean nothing.
//!
//! ```text
//! file     = position { name "=" move }
//! position = count [ move | name ]
//! move     = "(" guess [ ":" group { ";" group } ] ")"
//! group    = position { "," position }
//! ```

use std::collections::BTreeMap;

use numball_core::Tree;

use crate::saved::error::{Place, ReadError, quoted};
use crate::saved::too_deep;

/// Each `at` is an offset in the text.
pub struct Node {
    pub at: usize,
    pub count: usize,
    pub plan: Plan,
}

pub enum Plan {
    Unstated,
    Named(String),
    Stated(Move),
}

pub struct Move {
    pub at: usize,
    /// With its remark, if it has one.
    pub guess: String,
    /// A group for each number of strikes; none when the children are not written.
    pub groups: Vec<Vec<Node>>,
}

pub struct File {
    pub root: Node,
    pub named: BTreeMap<String, Move>,
}

/// Reads from the offset `start` to the end.
pub fn parse(text: &str, start: usize) -> Result<File, ReadError> {
    let mut parser = Parser { text, at: start };
    let root = parser.position(0)?;
    let mut named = BTreeMap::new();
    loop {
        while parser.eat('.') || parser.eat(';') || parser.eat(',') {}
        if parser.peek().is_none() {
            return Ok(File { root, named });
        }
        let at = parser.at;
        let name = parser.name().ok_or_else(|| parser.expected("a definition, as `A = (...)`"))?;
        parser.expect('=', "`=`")?;
        if named.insert(name.clone(), parser.play(0)?).is_some() {
            return Err(Place::at(text, at).malformed(format!("{name} is defined twice")));
        }
    }
}

struct Parser<'a> {
    text: &'a str,
    at: usize,
}

impl Parser<'_> {
    fn position(&mut self, depth: usize) -> Result<Node, ReadError> {
        self.peek();
        let at = self.at;
        let Ok(count) = self.take_while(|symbol| symbol.is_ascii_digit()).parse() else {
            self.at = at;
            return Err(self.expected("a number of candidates"));
        };
        let plan = match self.peek() {
            Some('(') => Plan::Stated(self.play(depth)?),
            _ => self.name().map_or(Plan::Unstated, Plan::Named),
        };
        while self.eat('x') || self.eat('*') {}
        Ok(Node { at, count, plan })
    }

    fn play(&mut self, depth: usize) -> Result<Move, ReadError> {
        if depth == Tree::MAX_DEPTH {
            return Err(too_deep(Place::at(self.text, self.at)));
        }
        self.expect('(', "`(`")?;
        self.peek();
        let at = self.at;
        let guess = self.take_while(|symbol| !"():,;".contains(symbol));
        let mut groups = Vec::new();
        let mut another = self.eat(':');
        while another {
            let mut group = vec![self.position(depth + 1)?];
            while self.eat(',') {
                group.push(self.position(depth + 1)?);
            }
            groups.push(group);
            another = self.eat(';');
        }
        self.expect(')', if groups.is_empty() { "`:` or `)`" } else { "`,`, `;` or `)`" })?;
        Ok(Move { at, guess, groups })
    }

    /// Letters, and perhaps digits after them. A lone `x` is a remark.
    fn name(&mut self) -> Option<String> {
        self.peek().filter(|symbol| symbol.is_alphabetic())?;
        let name = self.text[self.at..].split(|symbol: char| !symbol.is_alphanumeric()).next();
        let name = name.filter(|name| *name != "x")?;
        self.at += name.len();
        Some(name.to_uppercase())
    }

    /// Moves past spaces and lines of `#` remarks, to the symbol that it returns.
    fn peek(&mut self) -> Option<char> {
        loop {
            let rest = self.text[self.at..].trim_start();
            self.at = self.text.len() - rest.len();
            if !rest.starts_with('#') || !self.text[..self.at].ends_with('\n') {
                return rest.chars().next();
            }
            self.at += rest.find('\n').unwrap_or(rest.len());
        }
    }

    fn take_while(&mut self, wanted: impl Fn(char) -> bool) -> String {
        let mut taken = String::new();
        while let Some(symbol) = self.peek().filter(|&symbol| wanted(symbol)) {
            taken.push(symbol);
            self.at += symbol.len_utf8();
        }
        taken
    }

    fn eat(&mut self, mark: char) -> bool {
        let found = self.peek() == Some(mark);
        self.at += if found { mark.len_utf8() } else { 0 };
        found
    }

    fn expect(&mut self, mark: char, wanted: &str) -> Result<(), ReadError> {
        if self.eat(mark) { Ok(()) } else { Err(self.expected(wanted)) }
    }

    fn expected(&self, wanted: &str) -> ReadError {
        let found =
            self.text[self.at..].lines().next().map_or("the end of the file".into(), quoted);
        Place::at(self.text, self.at).malformed(format!("expected {wanted}, found {found}"))
    }
}
