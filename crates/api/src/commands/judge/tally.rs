//! What the games of a program add up to: its figures and, if they agree, its tree.

use std::collections::BTreeMap;

use numball_core::{Clue, Code, Reply, Status, Summary, Tree};
use numball_report::Failure;

use super::game::Played;
use crate::error::Result;
use crate::files::record::JUDGED;
use crate::position::Position;
use crate::words::Words;

pub struct Tally<'a> {
    position: &'a Position,
    pub failures: Vec<Failure>,
    /// Each secret that was found, and in how many guesses.
    lengths: Vec<(Code, usize)>,
    /// The first guess, while all games agree on it.
    opening: Option<Code>,
    /// The tree so far, with its root first; or two games that no tree holds.
    nodes: Result<Vec<Node>, Words>,
}

struct Node {
    /// The secret of the first game that came here.
    secret: Code,
    /// `None` where the secret is known.
    guess: Option<Code>,
    replies: BTreeMap<Reply, usize>,
}

impl<'a> Tally<'a> {
    pub fn new(position: &'a Position) -> Self {
        let (failures, lengths) = (Vec::new(), Vec::new());
        Self { position, failures, lengths, opening: None, nodes: Ok(Vec::new()) }
    }

    pub fn add(&mut self, played: Played) {
        match played {
            Played::Failed(failure) => self.failures.push(failure),
            Played::Finished { secret, clues } => {
                let agrees = self.lengths.is_empty() || self.opening == Some(clues[0].guess);
                self.opening = agrees.then_some(clues[0].guess);
                self.lengths.push((secret, clues.len()));
                if let Err(difference) = self.graft(secret, &clues) {
                    self.nodes = Err(difference);
                }
            }
        }
    }

    fn graft(&mut self, secret: Code, clues: &[Clue]) -> Result<(), Words> {
        let (Ok(nodes), rules) = (&mut self.nodes, self.position.rules()) else { return Ok(()) };
        let mut at = 0;
        for (turn, clue) in clues.iter().enumerate() {
            if at == nodes.len() {
                nodes.push(Node { secret, guess: Some(clue.guess), replies: BTreeMap::new() });
            }
            if let Some(other) = nodes[at].guess.filter(|&own| own != clue.guess) {
                return Err(words!(
                    "the program is not deterministic: {}, it guessed {} in the game of secret {}, \
                     and {} in that of secret {}",
                    rules.spell_path(&clues[..turn]),
                    rules.spell(&other),
                    rules.spell(&nodes[at].secret),
                    rules.spell(&clue.guess),
                    rules.spell(&secret)
                ));
            }
            if clue.reply == Reply::Hit {
                return Ok(());
            }
            let new = nodes.len();
            at = *nodes[at].replies.entry(clue.reply).or_insert(new);
        }
        nodes.push(Node { secret, guess: None, replies: BTreeMap::new() });
        Ok(())
    }

    pub fn played(&self) -> usize {
        self.lengths.len() + self.failures.len()
    }

    pub fn is_deterministic(&self) -> bool {
        self.nodes.is_ok()
    }

    fn worst(&self) -> usize {
        self.lengths.iter().map(|own| own.1).max().unwrap_or(0)
    }

    /// It has figures only if all `secrets` were found.
    pub fn summary(&self, secrets: usize) -> Summary {
        let unfinished = Summary::without_tree(secrets as u64, JUDGED, Status::Unknown);
        if self.lengths.len() < secrets {
            return unfinished;
        }
        let rules = self.position.rules();
        let (mut histogram, mut total, mut weight) = (vec![0; self.worst()], 0, 0);
        for (secret, guesses) in &self.lengths {
            histogram[guesses - 1] += 1;
            total += rules.weight(secret) * *guesses as u64;
            weight += rules.weight(secret);
        }
        Summary {
            total: Some(total),
            worst: Some(histogram.len() as u32),
            average: Some(total as f64 / weight.max(1) as f64),
            histogram: Some(histogram),
            first_guess: self.opening.map(|own| rules.spell(&own)),
            status: Status::Heuristic,
            ..unfinished
        }
    }

    /// The tree of a program that has found every secret.
    pub fn tree(&self) -> Result<Tree> {
        fn subtree(nodes: &[Node], at: usize) -> Tree {
            let Node { secret, guess, replies } = &nodes[at];
            let replies = replies.iter().map(|(&reply, &next)| (reply, subtree(nodes, next)));
            let replies = replies.collect();
            guess.map_or(Tree::Known(*secret), |guess| Tree::Guess { guess, replies })
        }
        let nodes = self.nodes.as_ref().map_err(Words::clone)?;
        require!(
            self.worst() <= Tree::MAX_DEPTH,
            "a game took {} guesses, and a tree holds at most {} in a row",
            self.worst(),
            Tree::MAX_DEPTH
        );
        Ok(subtree(nodes, 0))
    }
}
