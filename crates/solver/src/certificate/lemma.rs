//! One lemma, and its line in the file.

use std::io::Write;

use serde_json::{Map, Value, json};

use crate::engine::symmetry::Renaming;
use crate::engine::{Branch, Cost, Id};
use crate::instance::{Instance, letters_of};

/// A lemma that is needed, and not yet proved.
pub(super) struct Wanted {
    pub position: Branch,
    pub bound: Cost,
    /// The lemma and the guess that lead to it. The start has none.
    pub after: Option<(usize, Id)>,
    /// Whether it has only some of the candidates that they leave.
    pub is_subset: bool,
    /// The renaming that makes it the same as all positions with its key.
    pub form: Option<Renaming>,
}

/// Turns the engine's numbers into the codes, replies and letters of a lemma's line.
pub(super) struct Speller<'a> {
    instance: &'a Instance,
    letters: Vec<char>,
    /// The letters in a code. It matters only in a game with symmetries, where all have as many.
    length: usize,
}

impl<'a> Speller<'a> {
    pub fn new(instance: &'a Instance) -> Self {
        let length = instance.rules.spell(instance.code(0)).chars().count();
        Self { instance, letters: letters_of(&instance.rules, instance.codes()), length }
    }

    pub fn write_lemma(
        &self,
        text: &mut Vec<u8>,
        wanted: &Wanted,
        symmetries: &[Renaming],
        uses: &[(usize, Option<Renaming>)],
    ) {
        let (set, mut lemma) = (&wanted.position.set, Map::new());
        if let Some((parent, guess)) = wanted.after {
            let reply = self.instance.reply(set[0], guess).to_string();
            lemma.insert("after".into(), json!([parent, self.code(guess), reply]));
        }
        if wanted.is_subset {
            lemma.insert("only".into(), set.iter().map(|&secret| self.code(secret)).collect());
        }
        lemma.insert("bound".into(), wanted.bound.into());
        if !symmetries.is_empty() {
            lemma.insert(
                "symmetries".into(),
                symmetries.iter().map(|own| self.renaming(own)).collect(),
            );
        }
        let used = |(number, renaming): &(usize, Option<Renaming>)| match renaming {
            Some(renaming) => json!({ "lemma": number, "renaming": self.renaming(renaming) }),
            None => json!({ "lemma": number }),
        };
        if !uses.is_empty() {
            lemma.insert("uses".into(), uses.iter().map(used).collect());
        }
        writeln!(text, "{{\"lemma\":{}}}", Value::Object(lemma)).expect("a vector takes any bytes");
    }

    fn code(&self, code: Id) -> String {
        self.instance.rules.spell(self.instance.code(code))
    }

    fn renaming(&self, renaming: &Renaming) -> Value {
        let pairs = |names: &[u8]| {
            let pairs = self
                .letters
                .iter()
                .zip(names)
                .map(|(&old, &new)| [old, self.letters[usize::from(new)]]);
            String::from_iter(pairs.filter(|[old, new]| old != new).flatten())
        };
        let symbols = Vec::from_iter(renaming.symbols.chunks(self.letters.len()).map(pairs));
        json!({ "places": renaming.places[..self.length], "symbols": symbols })
    }
}
