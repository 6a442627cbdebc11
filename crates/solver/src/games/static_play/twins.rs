//! Which sets of guesses a symmetry of the position turns into each other.

use rustc_hash::FxHashSet;

use crate::engine::symmetry::{Group, Keys, Orbits};
use crate::engine::{Context, Digest, Id, NumberedGame, Technique, Weights};

/// Such sets are twins. They make equally many classes, and so do the best sets that hold them.
pub(super) struct Twins<'a> {
    game: &'a NumberedGame,
    for_orbits: Option<&'a Group>,
    for_keys: Option<&'a Group>,
    keys: Keys,
    seen: FxHashSet<Digest>,
    /// How many sets may be remembered.
    room: usize,
}

impl<'a> Twins<'a> {
    pub fn new(context: &Context<'a>, memory: u64) -> Self {
        // A key, the empty slots beside it, and its copy while the table grows.
        const FOR_EACH_KEY: u64 = 64;
        let Context { game, techniques, .. } = *context;
        let group = |technique| game.group.as_deref().filter(|_| techniques.uses(technique));
        Self {
            game,
            for_orbits: group(Technique::Orbits),
            for_keys: group(Technique::Renaming),
            keys: Keys::default(),
            seen: FxHashSet::default(),
            room: (memory / FOR_EACH_KEY).min(1 << 22) as usize,
        }
    }

    /// A list that a symmetry of the game keeps only if it keeps both the candidates and the
    /// chosen guesses: it has each candidate once, and each of those guesses twice more.
    fn marked(&self, chosen: &[Id]) -> Vec<Id> {
        let (secrets, backend) = (self.game.secrets(), &self.game.backend);
        // Every symmetry keeps the guesses as a whole.
        let are_the_guesses =
            secrets.len() == backend.guesses() && backend.playable(secrets).len() == secrets.len();
        if are_the_guesses && !chosen.is_empty() {
            return chosen.to_vec();
        }
        [secrets, chosen, chosen].concat()
    }

    /// For each guess, the leader of its orbit: of the guesses that make twins when added to `chosen`.
    pub fn leaders(&self, chosen: &[Id]) -> Vec<Id> {
        let guesses = 0..self.game.backend.guesses() as Id;
        let orbits = |group| Orbits::new(group, &Weights::default(), &self.marked(chosen));
        match self.for_orbits.and_then(orbits) {
            Some(orbits) => orbits.by_renamings_alone().leaders(guesses),
            None => guesses.collect(),
        }
    }

    /// False only if this set or a twin has been asked about before.
    pub fn is_new(&mut self, chosen: &[Id]) -> bool {
        let Some(group) = self.for_keys else { return true };
        let marked = self.marked(chosen);
        let key = self.keys.of(group, &Weights::default(), &marked);
        if self.seen.len() < self.room { self.seen.insert(key) } else { !self.seen.contains(&key) }
    }
}
