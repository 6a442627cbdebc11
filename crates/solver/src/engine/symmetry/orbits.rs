//! One guess for each orbit: each class of guesses that a position cannot tell apart.

use rustc_hash::{FxHashMap, FxHashSet};

use super::finder::Finder;
use super::group::{Group, Renaming};
use crate::engine::partition::{Id, Mask, Planes};
use crate::engine::weights::Weights;

/// A word of any length, with zeros after its end.
type Word = [u8; 16];

/// The symmetries of one position, and the guesses that have been seen there.
pub(crate) struct Orbits<'a> {
    group: &'a Group,
    swaps: Swaps,
    /// With the swaps, these generate all the symmetries that were found.
    generators: Vec<Renaming>,
    /// The normal forms of the guesses seen, and of their images.
    seen: FxHashSet<Word>,
}

/// The swaps of symbols that keep the position. They give each word a normal form at once.
enum Swaps {
    /// In all places alike.
    Alike {
        /// Classes of symbols in which any two may be swapped, each in rising order.
        classes: Vec<Vec<u8>>,
        /// For each symbol, its class.
        class_of: Vec<usize>,
        /// For each class, whether its first symbol stands for all, even twice in a guess.
        is_merged: Vec<bool>,
    },
    /// In each place alone. The renaming gives each symbol the name of the first of its class.
    Apart(Renaming),
}

impl<'a> Orbits<'a> {
    /// `None` when the position has no symmetry.
    pub fn new(group: &'a Group, weights: &Weights, set: &[Id]) -> Option<Self> {
        let finder = Finder::new(group, weights, set);
        let (classes, mut generators) = (finder.classes(), finder.generators());
        generators.extend(finder.reversal());
        let swaps = if let Some(leaders) = finder.leaders_within_places() {
            let pairs = classes.iter().flat_map(|class| class.windows(2));
            generators.extend(pairs.map(|pair| finder.swap(pair[0], pair[1])));
            Swaps::Apart(leaders)
        } else if classes.len() == group.words.symbols() && generators.is_empty() {
            return None;
        } else {
            let mut class_of = vec![0; group.words.symbols()];
            for (class, symbols) in classes.iter().enumerate() {
                symbols.iter().for_each(|&symbol| class_of[usize::from(symbol)] = class);
            }
            let merges = |class: &Vec<u8>| group.merges_absent && finder.is_absent(class[0]);
            Swaps::Alike { is_merged: classes.iter().map(merges).collect(), classes, class_of }
        };
        Some(Self { group, swaps, generators, seen: FxHashSet::default() })
    }

    /// Drops each guess that swaps of symbols turn into a lower one.
    pub fn drop_swapped(&self, guesses: &mut Mask) {
        let (words, planes) = (&self.group.words, self.group.planes());
        match &self.swaps {
            Swaps::Alike { classes, is_merged, .. } => {
                for (class, &is_merged) in classes.iter().zip(is_merged) {
                    for pair in class.windows(2) {
                        match is_merged {
                            true => planes.drop_if(planes.has_more_than(pair[1], 0), guesses),
                            false => planes.keep_ordered(pair[0], pair[1], guesses),
                        }
                    }
                }
            }
            Swaps::Apart(leaders) => {
                for (place, symbol) in (0..words.length())
                    .flat_map(|place| (0..words.symbols() as u8).map(move |own| (place, own)))
                {
                    if leaders.name(place, symbol) != symbol {
                        planes.drop_if(planes.holds(place, symbol), guesses);
                    }
                }
            }
        }
    }

    /// Drops bags of guesses that swaps of symbols turn into other bags, and keeps one of each orbit.
    pub fn drop_swapped_bags(&self, planes: &Planes, bags: &mut Mask) {
        let Swaps::Alike { classes, is_merged, .. } = &self.swaps else { return };
        for (class, &is_merged) in classes.iter().zip(is_merged) {
            for pair in class.windows(2) {
                match is_merged {
                    true => planes.drop_if(planes.has_more_than(pair[1], 0), bags),
                    false => planes.keep_rarer(pair[0], pair[1], bags),
                }
            }
        }
    }

    /// The same, but guesses are alike only if a renaming turns one into the other.
    pub fn by_renamings_alone(mut self) -> Self {
        if let Swaps::Alike { is_merged, .. } = &mut self.swaps {
            is_merged.fill(false);
        }
        self
    }

    /// Renamings that generate all the symmetries that were found.
    pub fn renamings(&self) -> Vec<Renaming> {
        let words = &self.group.words;
        let (identity, classes): (_, Vec<Vec<usize>>) = match &self.swaps {
            Swaps::Alike { classes, .. } => {
                let entries = |class: &Vec<u8>| class.iter().map(|&own| own.into()).collect();
                (Renaming::alike(words), classes.iter().map(entries).collect())
            }
            Swaps::Apart(leaders) => {
                let class_of = |&entry: &usize| (entry / words.symbols(), leaders.symbols[entry]);
                let mut entries = Vec::from_iter(0..leaders.symbols.len());
                entries.sort_by_cached_key(class_of);
                let classes = entries.chunk_by(|a, b| class_of(a) == class_of(b));
                (Renaming::apart(words), classes.map(<[_]>::to_vec).collect())
            }
        };
        // One swap and one rotation give every order of a class.
        let mut renamings = self.generators.clone();
        for class in classes.iter().filter(|class| class.len() > 1) {
            for cycle in [&class[..2], class].into_iter().take(class.len() - 1) {
                let mut renaming = identity.clone();
                cycle.windows(2).for_each(|pair| renaming.symbols.swap(pair[0], pair[1]));
                renamings.push(renaming);
            }
        }
        renamings
    }

    /// Whether [`is_new`](Self::is_new) may still refuse a guess that those swaps leave.
    pub fn has_more_than_swaps(&self) -> bool {
        !self.generators.is_empty()
    }

    /// For each of `guesses`, the first of them that is known to be in its orbit.
    pub fn leaders(mut self, guesses: impl Iterator<Item = Id>) -> Vec<Id> {
        let mut leaders = FxHashMap::default();
        let leader = |guess| {
            let normal = self.swaps.normal(self.group.words.get(guess));
            if !leaders.contains_key(&normal) {
                self.is_new(guess);
                leaders.extend(self.seen.drain().map(|word| (word, guess)));
            }
            leaders[&normal]
        };
        guesses.map(leader).collect()
    }

    /// How many guesses are in the orbit of this one. It forgets the guesses that it has seen.
    pub fn size(&mut self, guess: Id) -> u64 {
        self.seen.clear();
        self.is_new(guess);
        let length = self.group.words.length();
        self.seen.drain().map(|normal| self.swaps.words_with(&normal[..length])).sum()
    }

    /// Whether no equivalent guess has been asked about before.
    pub fn is_new(&mut self, guess: Id) -> bool {
        let length = self.group.words.length();
        let mut next = Some(self.swaps.normal(self.group.words.get(guess)));
        if next.is_some_and(|normal| !self.seen.insert(normal)) {
            return false;
        }
        let mut open = Vec::new();
        while let Some(word) = next {
            for renaming in &self.generators {
                let mut image = [0; 16];
                for (place, &symbol) in word[..length].iter().enumerate() {
                    image[usize::from(renaming.places[place])] = renaming.name(place, symbol);
                }
                let image = self.swaps.normal(&image[..length]);
                if self.seen.insert(image) {
                    open.push(image);
                }
            }
            next = open.pop();
        }
        true
    }
}

impl Swaps {
    /// How many words have this normal form.
    fn words_with(&self, normal: &[u8]) -> u64 {
        let choices = |(place, &symbol): (usize, &u8)| match self {
            Self::Apart(leaders) => {
                let row = leaders.row(place);
                row.iter().filter(|&&leader| leader == symbol).count()
            }
            Self::Alike { classes, class_of, is_merged } => {
                let (class, earlier) = (class_of[usize::from(symbol)], &normal[..place]);
                match is_merged[class] {
                    true => classes[class].len(),
                    false if earlier.contains(&symbol) => 1,
                    false => classes[class].iter().filter(|own| !earlier.contains(own)).count(),
                }
            }
        };
        normal.iter().enumerate().map(|own| choices(own) as u64).product()
    }

    /// The lowest word that the swaps make of this one.
    fn normal(&self, word: &[u8]) -> Word {
        let mut normal = [0; 16];
        for (place, &symbol) in word.iter().enumerate() {
            normal[place] = match self {
                Self::Apart(leaders) => leaders.name(place, symbol),
                Self::Alike { classes, class_of, is_merged } => {
                    let class = class_of[usize::from(symbol)];
                    let members = &classes[class];
                    if members.len() == 1 || is_merged[class] {
                        members[0]
                    } else if let Some(earlier) =
                        word[..place].iter().position(|&own| own == symbol)
                    {
                        normal[earlier]
                    } else {
                        let unused =
                            members.iter().find(|member| !normal[..place].contains(member));
                        *unused.expect("a word holds no more symbols of a class than the class has")
                    }
                }
            };
        }
        normal
    }
}
