//! The branches of a tree for a game with lies, where a secret is a candidate in many of them.

use std::collections::HashMap;

use numball_core::{Code, Knowledge, NEVER, Referee, Rules, Tree};
use numball_formats::saved::Saved;

use super::branches::{Figures, Role};

const REPLAYED: &str = "the replay has worked out the same replies";

/// Adds those of each node, before those of its subtrees. A branch's total is for the games of its
/// candidates in which no further lie is told.
pub fn add_figures(saved: &Saved, figures: &mut Vec<Figures>) {
    let Saved { rules, clues, tree, lies, .. } = saved;
    let referee = Referee::new(rules, *lies, NEVER);
    let start = referee.start(clues).expect(REPLAYED);
    Walk { rules, referee, figures }.visit(tree, 0, &start, &vec![true; start.count() as usize]);
}

struct Walk<'a> {
    rules: &'a Rules,
    referee: Referee<'a>,
    figures: &'a mut Vec<Figures>,
}

impl Walk<'_> {
    /// `truthful` tells which candidates reach the node with no lie. It returns, for each candidate,
    /// the length of its game if no further lie is told.
    fn visit(&mut self, node: &Tree, depth: u16, at: &Knowledge, truthful: &[bool]) -> Vec<u16> {
        let (rules, candidates, index) = (self.rules, &at.boards[0].candidates, self.figures.len());
        let secrets = || candidates.iter().map(|(secret, _)| secret);
        let (code, role) = match node.guess() {
            None => (candidates[0].0, Role::Known),
            Some(guess) if secrets().any(|own| *own == guess) => (guess, Role::Candidate),
            Some(guess) => (guess, Role::Probe),
        };
        self.figures.push(Figures {
            role,
            is_ending: role == Role::Known && truthful.contains(&true),
            secrets: candidates.len() as u32,
            worst: depth,
            total: 0,
            weight: secrets().map(|secret| rules.weight(secret)).sum(),
        });

        let outcomes = self.referee.outcomes(at, &code).expect(REPLAYED);
        let places: HashMap<&Code, usize> = secrets().zip(0..).collect();
        let mut lengths = vec![depth; candidates.len()];
        for &(reply, ref next) in node.replies() {
            let (after, child) = (outcomes.after(reply), self.figures.len());
            // For each candidate below, its place here, if the reply is true of it.
            let told = after.boards[0].candidates.iter().map(|(secret, lies)| {
                Some(places[secret]).filter(|&place| candidates[place].1 == *lies)
            });
            let still = Vec::from_iter(told.clone().map(|own| own.is_some_and(|at| truthful[at])));
            for (place, length) in told.zip(self.visit(next, depth + 1, &after, &still)) {
                if let Some(place) = place {
                    lengths[place] = length;
                }
            }
            self.figures[index].worst = self.figures[index].worst.max(self.figures[child].worst);
        }
        let weighed = |(secret, &length): (&Code, &u16)| rules.weight(secret) * u64::from(length);
        self.figures[index].total = secrets().zip(&lengths).map(weighed).sum();
        lengths
    }
}
