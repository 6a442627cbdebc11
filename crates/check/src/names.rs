//! What the kernel's numbers stand for, and its faults in words.

use rustc_hash::FxHashMap as HashMap;

use crate::Error;
use crate::codes::Word;
use crate::kernel::{Fault, Id, Reply};
use crate::limits::require;

pub(crate) struct Names {
    pub words: Vec<Word>,
    pub ids: HashMap<Word, Id>,
    /// So many of the codes are guesses.
    guesses: usize,
    /// The text of each reply.
    pub labels: Vec<String>,
    /// The number of each reply but the hit.
    replies: HashMap<String, Reply>,
}

impl Names {
    pub fn new(words: Vec<Word>, guesses: usize, labels: Vec<String>) -> Self {
        let ids = words.iter().cloned().zip(0..).collect();
        let replies = labels.iter().cloned().zip(0..=Reply::MAX).skip(1).collect();
        Self { words, ids, guesses, labels, replies }
    }

    pub fn code(&self, text: &str) -> Result<Id, Error> {
        let id = self.ids.get(&Word::from_iter(text.chars())).copied();
        id.ok_or_else(|| Error::Refused(format!("{text:?} is no code that matters in this game")))
    }

    pub fn guess(&self, text: &str) -> Result<Id, Error> {
        let id = self.code(text)?;
        require!(id < self.guesses, "{text:?} is no guess of this game");
        Ok(id)
    }

    pub fn reply(&self, text: &str) -> Result<Reply, Error> {
        let reply = self.replies.get(text).copied();
        reply.ok_or_else(|| Error::Refused(format!("{text:?} is no reply of this game")))
    }

    /// A code for a message.
    pub fn spell(&self, code: Id) -> String {
        self.words[code].iter().flat_map(|symbol| symbol.escape_debug()).collect()
    }

    /// A position for a message, by the guesses and replies that lead to it.
    pub fn spell_path(&self, path: &[(Id, Reply)]) -> String {
        let step = |&(guess, reply): &(Id, Reply)| {
            format!("{} ({})", self.spell(guess), self.labels[usize::from(reply)].escape_debug())
        };
        match path {
            [] => "at the start".into(),
            _ => format!("after {}", Vec::from_iter(path.iter().map(step)).join(", ")),
        }
    }

    pub fn explain(&self, fault: Fault) -> Error {
        let (code, place) = (|code| self.spell(code), |path: Vec<_>| self.spell_path(&path));
        Error::Refused(match fault {
            Fault::NoMove(path) => format!("{}, the tree has no next move", place(path)),
            Fault::Forbidden(path, guess) => {
                format!(
                    "{}, the tree plays {}, which is not allowed there",
                    place(path),
                    code(guess)
                )
            }
            Fault::Unreached(number) => {
                format!("line {}: no game reaches the tree's move {number}", number + 2)
            }
            Fault::Over => "the game is over there".into(),
            Fault::TooCheap { guess, cost: 0, .. } => format!(
                "for the guess {} the evidence does not show that any game is too long",
                code(guess)
            ),
            Fault::TooCheap { guess, cost, bound } => format!(
                "for the guess {} the evidence gives a cost of {cost}, and {bound} is needed",
                code(guess)
            ),
            Fault::NotDeeper(lemma) => {
                format!("it uses lemma {lemma}, which is not one guess deeper")
            }
            Fault::OtherSecrets(lemma) => format!("lemma {lemma} is about other secrets"),
            Fault::RenamesOpening => "it renames a fixed guess".into(),
            Fault::NoImage(old) => format!("a renaming takes {} out of the game", code(old)),
            Fault::OtherWeight(old) => {
                format!("a renaming turns {} into no secret of its weight", code(old))
            }
            Fault::OtherParts(old) => {
                format!("a renaming changes what the guess {} tells", code(old))
            }
            Fault::NoSymmetry => "one of its symmetries does not keep the position".into(),
            Fault::Stopped => return Error::Stopped,
        })
    }
}
