//! The replay for lies, costs, several boards and uncertain replies. It plays all games at once,
//! since those with the same replies reach the same node.

use std::collections::HashMap;

use super::{Fault, illegal_guess};
use crate::stats::Costs;
use crate::{
    BoardReplies, Clue, Code, Guesses, Knowledge, Referee, Rules, Stats, Stop, Tree, WorkError,
};

/// The most ways to choose the secrets, which is more than a tree in any memory has leaves.
const MAX_GAMES: u128 = 1 << 32;

pub(super) fn replay(
    tree: &Tree,
    rules: &Rules,
    clues: &[Clue],
    lies: usize,
    stop: Stop,
) -> Result<Stats, WorkError> {
    let referee = Referee::new(rules, lies, stop);
    let refuse = |cause: &str| Err(Fault::new(None, cause).into());
    if lies > 0 && rules.guess_rule() != Guesses::Any {
        return refuse("a tree with lies needs the guess rule `any`");
    } else if let Some(setting) = rules.beyond_plain().filter(|_| lies > 0) {
        return refuse(&format!("a tree with lies cannot be for a game with `{setting}`"));
    }
    let start = referee.start(clues)?;
    let too_heavy = "the weights and costs are too large to sum";
    if start.count() == 0 {
        return refuse("no secret fits the clues");
    } else if start.count() > MAX_GAMES {
        return refuse("no tree has a leaf for so many ways to choose the secrets");
    } else if start.weight(rules) > u128::from(u64::MAX) / (Tree::MAX_DEPTH as u128 + 1) {
        return refuse(too_heavy);
    }
    let (first, stats) = (&start.boards[0].candidates, Stats::new(tree.guess()));
    let mut replay = Replay {
        rules,
        referee,
        clues: clues.to_vec(),
        given: clues.len(),
        secrets: first.iter().map(|&(secret, lies)| (secret, (lies, Game::default()))).collect(),
        worst: Game::default(),
        stats,
        total_cost: 0,
    };
    replay.node(tree, &start, 0)?;
    for (secret, _) in first.iter().filter(|_| rules.boards() == 1) {
        replay.record(replay.secrets[secret].1, rules.weight(secret));
    }
    let Ok(total) = replay.total_cost.try_into() else { return refuse(too_heavy) };
    replay.stats.costs = rules.has_costs().then_some(Costs { total, worst: replay.worst.cost });
    Ok(replay.stats.with_lies(replay.worst.guesses as u32))
}

/// What one game takes, or the most that any of several do.
#[derive(Clone, Copy, Default)]
struct Game {
    guesses: usize,
    cost: u64,
}

impl Game {
    fn raise(&mut self, other: Self) {
        *self = Self { guesses: self.guesses.max(other.guesses), cost: self.cost.max(other.cost) };
    }
}

struct Replay<'a> {
    rules: &'a Rules,
    referee: Referee<'a>,
    /// The clues that were given, and then those on the way to the node.
    clues: Vec<Clue>,
    given: usize,
    /// On one board, a secret may end several games. For each, its lies at the start, and the most
    /// that a game with no further lie takes.
    secrets: HashMap<Code, (usize, Game)>,
    worst: Game,
    stats: Stats,
    total_cost: u128,
}

impl Replay<'_> {
    /// Plays the games that reach `node`, having cost so much.
    fn node(&mut self, node: &Tree, at: &Knowledge, cost: u64) -> Result<(), WorkError> {
        let rules = self.rules;
        let guess = match node {
            Tree::Guess { guess, .. } => *guess,
            Tree::Known(known) => return self.known(known, at, cost),
        };
        if at.is_all_hit() {
            return Err(self.fault(Some(at), "the tree plays on after the last hit"));
        } else if !rules.allows(&guess, &self.clues)? {
            return Err(self.fault(Some(at), illegal_guess(rules, &guess)));
        }
        let (outcomes, cost) = (self.referee.outcomes(at, &guess)?, cost + rules.cost(&guess));
        let mut reached = Vec::new();
        for reply in outcomes.replies() {
            let next = outcomes.after(reply);
            self.clues.push(Clue { guess, reply });
            if next.is_all_hit() {
                self.end(&next, cost);
            } else {
                let missing = || self.fault(Some(&next), "the tree has no next move");
                self.node(node.after(reply).ok_or_else(missing)?, &next, cost)?;
                reached.push(reply);
            }
            self.clues.pop();
        }
        let mut branches = node.replies().iter().map(|&(reply, _)| reply);
        if let Some(reply) = branches.find(|own| reached.binary_search(own).is_err()) {
            self.clues.push(Clue { guess, reply });
            return Err(self.fault(None, "the tree has a branch that no secret reaches"));
        }
        Ok(())
    }

    /// A leaf names the secret of the first board.
    fn known(&mut self, known: &Code, at: &Knowledge, cost: u64) -> Result<(), WorkError> {
        let spell = |code| self.rules.spell(code);
        if let Some((other, _)) = at.boards[0].candidates.iter().find(|own| own.0 != *known) {
            let (place, known) = (self.place(), spell(known));
            let cause = format!("{place} the tree takes the secret to be {known}");
            return Err(Fault::new(Some(spell(other)), cause).into());
        } else if !self.referee.is_over(at) {
            return Err(self.fault(Some(at), "the tree stops without guessing the secret"));
        }
        self.end(at, cost);
        Ok(())
    }

    fn end(&mut self, at: &Knowledge, cost: u64) {
        let game = Game { guesses: self.clues.len() - self.given, cost };
        self.worst.raise(game);
        let [board] = &at.boards[..] else {
            return self.record(game, at.weight(self.rules) as u64);
        };
        let (secret, lies) = board.candidates[0];
        if let Some((_, longest)) = self.secrets.get_mut(&secret).filter(|own| own.0 == lies) {
            longest.raise(game);
        }
    }

    fn record(&mut self, game: Game, weight: u64) {
        self.stats.record(game.guesses, weight);
        self.total_cost += u128::from(weight) * u128::from(game.cost);
    }

    fn place(&self) -> String {
        format!("{},", self.rules.spell_path(&self.clues[self.given..]))
    }

    /// It names the first secrets that are possible `at` the node.
    fn fault(&self, at: Option<&Knowledge>, cause: impl Into<crate::Cause>) -> WorkError {
        let secrets = at.map(|at| {
            let each = at.boards.iter().map(|board| self.rules.spell(&board.candidates[0].0));
            BoardReplies::join(each)
        });
        Fault::new(secrets, crate::Cause::prefixed(self.place(), cause)).into()
    }
}
