//! The strategies as they are defined: every guess is tried at every position, with the plain
//! scorer, and with no bound, shortcut or symmetry.

use std::collections::BTreeMap;

use numball_core::{Clue, Code, Goal, NEVER, Objective, Reply, Rules, Ties, Tree};
use numball_solver::{Question, Strategy};
use rustc_hash::FxHashMap;

pub fn split(rules: &Rules, set: &[Code], guess: &Code) -> BTreeMap<Reply, Vec<Code>> {
    let mut parts: BTreeMap<Reply, Vec<Code>> = BTreeMap::new();
    set.iter().for_each(|secret| {
        parts.entry(rules.score(secret, guess).unwrap()).or_default().push(*secret)
    });
    parts
}

pub fn allowed(rules: &Rules, clues: &[Clue]) -> Vec<Code> {
    rules.guesses().filter(|guess| rules.allows(guess, clues).unwrap()).collect()
}

/// The first player's points in a race of these two lengths.
pub fn points(ours: u32, theirs: u32, ties: Ties) -> i64 {
    i64::from(ours < theirs || (ours == theirs && ties != Ties::Second))
        + i64::from(ours < theirs || (ours == theirs && ties == Ties::First))
}

/// The greatest sum, over the secrets, of weight times `score` of the game's length.
struct Search<'a> {
    rules: &'a Rules,
    opening: &'a [Code],
    cap: u32,
    score: &'a dyn Fn(u32) -> i64,
    known: FxHashMap<(Vec<Code>, Vec<Code>, u32), Option<i64>>,
}

impl Search<'_> {
    /// `guesses` were allowed before the `clues`.
    fn best(&mut self, set: &[Code], guesses: &[Code], clues: &[Clue], depth: u32) -> Option<i64> {
        if set.len() == 1 && self.rules.goal() == Goal::Identify {
            return Some(self.finish(&set[0], depth));
        }
        let rules = self.rules;
        let is_allowed = |guess: &Code| rules.allows(guess, clues).unwrap();
        let allowed = || Vec::from_iter(guesses.iter().copied().filter(is_allowed));
        match (self.opening.get(depth as usize), set) {
            (Some(guess), _) => return self.after(set, &allowed(), depth, guess),
            (None, [secret]) => return self.after(set, &[], depth, secret),
            (None, _) => {}
        }
        let key = (set.to_vec(), allowed(), depth);
        if let Some(&known) = self.known.get(&key) {
            return known;
        }
        // A guess that tells nothing would make the search endless.
        let tells = |guess: &&Code| set.contains(guess) || split(rules, set, guess).len() > 1;
        let best =
            key.1.iter().filter(tells).filter_map(|g| self.after(set, &key.1, depth, g)).max();
        self.known.insert(key, best);
        best
    }

    fn after(&mut self, set: &[Code], guesses: &[Code], depth: u32, guess: &Code) -> Option<i64> {
        if depth >= self.cap {
            return None;
        }
        let parts = split(self.rules, set, guess);
        let value = |(reply, part): (Reply, Vec<Code>)| match reply {
            Reply::Hit => Some(self.finish(guess, depth + 1)),
            _ => self.best(&part, guesses, &[Clue { guess: *guess, reply }], depth + 1),
        };
        parts.into_iter().map(value).sum()
    }

    fn finish(&self, secret: &Code, guesses: u32) -> i64 {
        self.rules.weight(secret) as i64 * (self.score)(guesses)
    }
}

/// The least depth where the objective asks for it, and the value. `None` if no tree keeps the cap.
pub fn optimum(rules: &Rules, clues: &[Clue], question: &Question) -> Option<(Option<u32>, u64)> {
    let set: Vec<Code> = rules.candidates(clues, 0, NEVER).unwrap();
    let opening = &question.opening;
    let best = |cap: u32, score: &dyn Fn(u32) -> i64| {
        let mut search = Search { rules, opening, cap, score, known: FxHashMap::default() };
        search.best(&set, &Vec::from_iter(rules.guesses()), clues, 0).map(i64::unsigned_abs)
    };
    let cap = question.max_guesses.unwrap_or(u32::MAX);
    let total = |cap| best(cap, &|length| -i64::from(length));
    let race = |ours: u32| {
        let each = |theirs: u32| points(ours, theirs, question.ties);
        (1..).zip(&question.rival).map(|(theirs, &games)| games as i64 * each(theirs)).sum()
    };
    match question.objective {
        Objective::Average => return Some((None, total(cap)?)),
        Objective::Race => return Some((None, best(cap, &race)?)),
        Objective::Within => {
            return Some((None, best(u32::MAX, &|length| (length <= cap).into())?));
        }
        _ => {}
    }
    let depth = (0..=cap).find(|&depth| total(depth).is_some())?;
    let value = match question.objective {
        Objective::Worst => total(depth)?,
        Objective::Last => best(depth, &|length| -i64::from(length == depth && depth > 0))?,
        _ => depth.into(),
    };
    Some((Some(depth), value))
}

/// A heuristic's tree.
pub fn heuristic(rules: &Rules, clues: &[Clue], strategy: Strategy) -> Tree {
    let set: Vec<Code> = rules.candidates(clues, 0, NEVER).unwrap();
    if set.len() == 1 && rules.goal() == Goal::Identify {
        return Tree::Known(set[0]);
    }
    let cost = |guess: &Code| {
        let parts = split(rules, &set, guess).into_values();
        let sizes = parts.map(|part| part.iter().map(|s| rules.weight(s)).sum::<u64>() as f64);
        let cost = match strategy {
            Strategy::Minimax => sizes.fold(0.0, f64::max),
            Strategy::Entropy => sizes.map(|k| k * k.max(1.0).log2()).sum(),
            Strategy::ExpectedSize => sizes.map(|k| k * k).sum(),
            Strategy::MostParts => -(sizes.count() as f64),
            _ => 0.0,
        };
        ((cost * 1e6).round() as i64, !set.contains(guess), *guess)
    };
    let tells = |guess: &&Code| set.contains(guess) || split(rules, &set, guess).len() > 1;
    let guess = allowed(rules, clues).iter().filter(tells).map(cost).min().unwrap().2;
    let replies = split(rules, &set, &guess).into_keys().filter(|&reply| reply != Reply::Hit);
    let subtree = |reply| heuristic(rules, &[clues, &[Clue { guess, reply }]].concat(), strategy);
    Tree::Guess { guess, replies: replies.map(|reply| (reply, subtree(reply))).collect() }
}
