//! The branches of a tree for a game with lies, where a secret is a candidate in many of them.

use numball_core::{Code, LiesLeft, NEVER, Rules, Tree};
use numball_formats::saved::Saved;

use super::figures::{Figures, Role};

/// Adds those of each node, before those of its subtrees. A branch's total is for the games of its
/// candidates in which no further lie is told.
pub fn add_figures(saved: &Saved, figures: &mut Vec<Figures>) {
    let Saved { rules, clues, tree, lies, .. } = saved;
    let start = LiesLeft::new(rules, clues, *lies, NEVER).expect("the tree has been replayed");
    let secrets = Vec::from_iter(start.candidates().iter().map(|&(secret, _)| secret));
    Walk { rules, figures }.visit(tree, 0, &start, &secrets);
}

struct Walk<'a> {
    rules: &'a Rules,
    figures: &'a mut Vec<Figures>,
}

impl Walk<'_> {
    /// `truthful` are the secrets that reach the node with no lie. It returns, for each candidate,
    /// the length of its game if no further lie is told.
    fn visit(&mut self, node: &Tree, depth: u16, at: &LiesLeft, truthful: &[Code]) -> Vec<u16> {
        let (rules, candidates, index) = (self.rules, at.candidates(), self.figures.len());
        let secrets = || candidates.iter().map(|(secret, _)| secret);
        let (code, role) = match node.guess() {
            None => (candidates[0].0, Role::Known),
            Some(guess) if secrets().any(|own| *own == guess) => (guess, Role::Candidate),
            Some(guess) => (guess, Role::Probe),
        };
        self.figures.push(Figures {
            role,
            is_ending: role == Role::Known && !truthful.is_empty(),
            secrets: candidates.len() as u32,
            worst: depth,
            total: 0,
            weight: secrets().map(|secret| rules.weight(secret)).sum(),
        });

        let (truths, mut lengths) = (
            at.truths(rules, &code, NEVER).expect("the tree has been replayed"),
            vec![depth; candidates.len()],
        );
        for &(reply, ref next) in node.replies() {
            let (after, child) = (at.after(&truths, reply), self.figures.len());
            let gives = |secret: &Code| rules.score(secret, &code) == Ok(reply);
            let truthful = Vec::from_iter(truthful.iter().copied().filter(gives));
            let below = self.visit(next, depth + 1, &after, &truthful);
            self.figures[index].worst = self.figures[index].worst.max(self.figures[child].worst);
            // The candidates below are some of those here, in the same order.
            let mut own = secrets().zip(truths.replies()).zip(&mut lengths);
            for ((secret, _), length_below) in after.candidates().iter().zip(below) {
                let found = own.find(|((own, _), _)| *own == secret);
                if let Some((_, length)) = found.filter(|((_, truth), _)| **truth == reply) {
                    *length = length_below;
                }
            }
        }
        let weighed = |(secret, &length): (&Code, &u16)| rules.weight(secret) * u64::from(length);
        self.figures[index].total = secrets().zip(&lengths).map(weighed).sum();
        lengths
    }
}
