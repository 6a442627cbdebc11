//! A game as a table of numbers, and its positions.

use std::sync::Arc;

use super::bits::{Bits, FEW};

/// The number of a code. The guesses come first, and then the secrets that are no guesses.
pub(crate) type Id = usize;

/// The number of a reply.
pub(crate) type Reply = u16;

/// The reply that a secret gives to itself, and to no other guess.
pub(crate) const HIT: Reply = 0;

/// A point in a game.
#[derive(Clone)]
pub(crate) struct Position {
    /// The candidates: the secrets that are still possible, the heaviest first. There is one or more.
    pub set: Vec<Id>,
    /// The guesses that may be played, in rising order.
    pub allowed: Arc<[Id]>,
    /// How many guesses were played since the start.
    pub depth: usize,
}

/// Which guesses stay allowed after a reply.
pub(crate) enum Allowed {
    All,
    Candidates,
    /// Each `next` for which `heeds(next, guess, reply)` holds.
    Heeding(Box<dyn Fn(Id, Id, Reply) -> bool + Send + Sync>),
}

pub(crate) struct Game {
    /// It allows every guess.
    pub start: Position,
    pub allowed: Allowed,
    /// Whether the last candidate still has to be guessed.
    pub must_hit: bool,
    /// One for each code.
    pub weights: Vec<u64>,
    /// How many replies there are, with the hit.
    pub replies: usize,
    /// For each candidate of the start, its reply to each guess. The rows of other codes are empty.
    pub rows: Vec<Vec<Reply>>,
    /// The same rows again, or else nothing. They only save time.
    pub bits: Option<Bits>,
}

/// The parts that a guess makes of a set: the secrets that give each reply, in their old order.
pub(crate) struct Split {
    secrets: Vec<Id>,
    /// Where each reply's secrets begin, and where the last ones end.
    starts: Vec<usize>,
}

impl Game {
    #[inline]
    pub fn reply(&self, secret: Id, guess: Id) -> Reply {
        self.rows[secret][guess]
    }

    pub fn is_guess(&self, code: Id) -> bool {
        code < self.start.allowed.len()
    }

    /// Whether a game with so many candidates takes no further guess.
    #[inline]
    pub fn is_over(&self, candidates: usize) -> bool {
        candidates == 1 && !self.must_hit
    }

    pub fn weight(&self, set: &[Id]) -> u64 {
        set.iter().map(|&secret| self.weights[secret]).sum()
    }

    pub fn split(&self, set: &[Id], guess: Id) -> Split {
        let replies = Vec::from_iter(set.iter().map(|&own| usize::from(self.reply(own, guess))));
        let (mut secrets, mut starts) = (set.to_vec(), vec![0; self.replies + 1]);
        replies.iter().for_each(|&reply| starts[reply] += 1);
        (0..self.replies).for_each(|reply| starts[reply + 1] += starts[reply]);
        for (&secret, &reply) in set.iter().zip(&replies).rev() {
            starts[reply] -= 1;
            secrets[starts[reply]] = secret;
        }
        Split { secrets, starts }
    }

    /// The position after a guess and its reply, in which `set` are the candidates.
    pub fn after(&self, at: &Position, guess: Id, reply: Reply, set: Vec<Id>) -> Position {
        let allowed = match &self.allowed {
            Allowed::All => Arc::clone(&at.allowed),
            Allowed::Candidates => sorted(set.iter().copied()).into(),
            Allowed::Heeding(heeds) => {
                at.allowed.iter().copied().filter(|&next| heeds(next, guess, reply)).collect()
            }
        };
        Position { set, allowed, depth: at.depth + 1 }
    }

    /// For each of these different guesses, how many parts it makes of the set.
    pub(super) fn parts(&self, set: &[Id], guesses: &[Id]) -> Vec<u16> {
        let rows = Vec::from_iter(set.iter().map(|&secret| &self.rows[secret][..]));
        if self.replies <= FEW {
            let met = |&guess: &Id| rows.iter().fold(1u32 << HIT, |met, row| met | 1 << row[guess]);
            return guesses.iter().map(|guess| met(guess).count_ones() as u16 - 1).collect();
        }
        let mut last_met_by = vec![Id::MAX; self.replies];
        let of_guess = |&guess: &Id| {
            last_met_by[usize::from(HIT)] = guess;
            let is_new = |row: &&[Reply]| {
                std::mem::replace(&mut last_met_by[usize::from(row[guess])], guess) != guess
            };
            rows.iter().map(is_new).map(u16::from).sum::<u16>()
        };
        guesses.iter().map(of_guess).collect()
    }
}

impl Position {
    /// The bytes that it holds and shares with no other position.
    pub fn bytes(&self, game: &Game) -> usize {
        let allowed = if matches!(game.allowed, Allowed::All) { 0 } else { self.allowed.len() };
        (self.set.capacity() + allowed) * size_of::<Id>()
    }
}

impl Split {
    pub fn part(&self, reply: Reply) -> &[Id] {
        &self.secrets[self.starts[usize::from(reply)]..self.starts[usize::from(reply) + 1]]
    }

    /// Each reply but the hit that some secret gives, with its part.
    pub fn parts(&self) -> impl Iterator<Item = (Reply, &[Id])> {
        let replies = (1..self.starts.len() - 1).map(|reply| reply as Reply);
        replies.map(|reply| (reply, self.part(reply))).filter(|(_, part)| !part.is_empty())
    }
}

pub(crate) fn sorted(ids: impl Iterator<Item = Id>) -> Vec<Id> {
    let mut ids = Vec::from_iter(ids);
    ids.sort_unstable();
    ids
}
