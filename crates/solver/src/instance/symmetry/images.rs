//! Which word a change turns each word into.

use rustc_hash::FxHashMap;

use super::proposals::Change;
use crate::engine::Id;
use crate::engine::partition::Words;

/// Some words, and the number of each.
pub(crate) struct Index<'a> {
    words: Vec<&'a [u8]>,
    numbers: FxHashMap<&'a [u8], Id>,
}

impl<'a> Index<'a> {
    pub fn new(words: impl Iterator<Item = &'a [u8]>) -> Self {
        let words = Vec::from_iter(words);
        Self { numbers: words.iter().copied().zip(0..).collect(), words }
    }

    /// The number of a word's image. `None` if that is no word.
    pub fn image(&self, change: Change, id: Id) -> Option<Id> {
        let (word, mut room) = (self.words[id as usize], [0; Words::MAX_LENGTH]);
        let image = &mut room[..word.len()];
        image.copy_from_slice(word);
        change.apply(image);
        if image == word { Some(id) } else { self.numbers.get(&*image).copied() }
    }

    /// The same for each word.
    pub fn images(&self, change: Change) -> Option<Vec<Id>> {
        (0..self.words.len() as Id).map(|id| self.image(change, id)).collect()
    }

    /// The [`images`](Self::images), unless no word changes.
    pub fn moves(&self, change: Change) -> Option<Vec<Id>> {
        self.images(change).filter(|images| !images.is_sorted())
    }
}
