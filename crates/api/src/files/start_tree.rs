//! `--start-from`: a saved tree as the best so far, for `solve` and `split`.

use std::path::{Path, PathBuf};

use numball_core::{Clue, Objective, Proof, Rules, Stats, Status, Summary, Tree};
use numball_formats::saved::Saved;
use numball_report::Format;
use numball_solver::{Question, Solution, Strategy};

use super::tree_in;
use crate::error::{Error, Place, Result};
use crate::position::Position;
use crate::request::{Attached, Common};
use crate::session::Session;

#[derive(clap::Args)]
#[command(next_help_heading = "Search", about = None, long_about = None)]
pub struct StartOptions {
    /// Begin with this saved tree as the best so far, so that a stopped search is never worse
    #[arg(long, value_name = "FILE")]
    pub start_from: Option<PathBuf>,
}

/// A tree that is legal in the game and the question at hand.
pub struct StartTree {
    pub tree: Tree,
    stats: Stats,
}

impl StartOptions {
    /// Reads and replays the tree, if one is named. The time limit does not cut that short.
    pub fn load(
        &self,
        position: &Position,
        question: &Question,
        lies: usize,
        session: &Session,
    ) -> Result<Option<StartTree>> {
        let Some(path) = &self.start_from else { return Ok(None) };
        let cause = "--start-from is for --strategy=optimal, not {}";
        require!(question.strategy == Strategy::Optimal, cause, question.strategy);
        let attached = Attached { files: session.attached.files.clone(), ..Attached::default() };
        let unhurried = Session::new(session.host, Common::default(), attached).until(None);
        let start = read(path, position, lies, &unhurried).map_err(|own| unhurried.settle(own))?;
        start
            .check(question, position.rules())
            .within(words!("--start-from {}", path.display()))?;

        // A tree that is no worse may take this one's place, in a format that can be read again.
        let is_data = Format::of_path(path, &[Format::Json, Format::Csv]).is_ok();
        let replaceable = is_data.then(|| session.files().resolve(path));
        let inputs = unhurried.inputs().into_iter().filter(|own| Some(own) != replaceable.as_ref());
        inputs.for_each(|input| session.protect(&input));
        if unhurried.has_unnamed_input() {
            session.note_unnamed_input();
        }
        Ok(Some(start))
    }
}

/// What the file claims does not count, and its own rules only explain why it is not legal here.
fn read(path: &Path, position: &Position, lies: usize, session: &Session) -> Result<StartTree> {
    let (rules, clues, stop) = (position.rules(), position.clues(), &|| session.is_overdue());
    let text = tree_in::text(path, position, session)?;
    let saved = Saved::read(&text, rules, clues, session).in_file(path)?;
    let replay = || -> Result<StartTree> {
        let tree = restated(&saved.tree, &saved.rules, rules)?;
        let own = Saved { lies, ..Saved::new(rules.clone(), clues.to_vec(), tree, None) };
        Ok(StartTree { stats: own.verify(stop)?, tree: own.tree })
    };
    replay().or_else(|fault: Error| {
        let (own, asked) = (saved.rules.spell_path(&saved.clues), rules.spell_path(clues));
        let cause = match saved.rules.difference(rules, stop)? {
            _ if saved.lies != lies => {
                words!("the tree is for --lies={}, not {}", saved.lies, lies)
            }
            Some(how) => words!("the tree is for another game than the one given: {}", how),
            None if own != asked => words!("the tree is for other clues: it begins {}", own),
            None => words!("the tree is not legal in this game"),
        };
        Err(fault.within(cause).within(words!("--start-from {}", path.display())))
    })
}

/// The tree that is spelled the same under other rules.
fn restated(tree: &Tree, from: &Rules, to: &Rules) -> Result<Tree> {
    let (guess, branches) = match tree {
        _ if from == to => return Ok(tree.clone()),
        Tree::Known(secret) => return Ok(Tree::Known(to.secret(&from.spell(secret))?)),
        Tree::Guess { guess, replies } => (*guess, replies),
    };
    let mut replies = Vec::new();
    for &(reply, ref next) in branches {
        let reply = tree_in::restated(Clue { guess, reply }, from, to)?.reply;
        replies.push((reply, restated(next, from, to)?));
    }
    replies.sort_by_key(|own| own.0);
    Ok(Tree::Guess { guess: to.guess(&from.spell(&guess))?, replies })
}

impl StartTree {
    fn check(&self, question: &Question, rules: &Rules) -> Result<()> {
        let cap = question.max_guesses.filter(|_| question.objective != Objective::Within);
        if let Some(cap) = cap.filter(|&cap| self.stats.worst() > cap) {
            let cause = "the tree takes up to {} guesses, which breaks --max-guesses={}";
            return Err(words!(cause, self.stats.worst(), cap).into());
        }
        let Some((played, guess)) = question.departure(&self.tree) else { return Ok(()) };
        let [own, due] = [guess, question.opening[played]].map(|code| rules.spell(&code));
        let cause = "the tree plays {} as guess {}, where --first asks for {}";
        Err(words!(cause, own, played + 1, due).into())
    }

    /// The tree itself as the answer of a search that had no time to begin, and so has no bound.
    pub fn unimproved(self, rules: &Rules, question: &Question, lies: Option<usize>) -> Solution {
        let Question { objective, max_guesses, rival, ties, .. } = question.clone();
        let value = objective.value(&self.stats, max_guesses, &rival, ties);
        let opening = Vec::from_iter(question.opening.iter().map(|guess| rules.spell(guess)));
        let summary = Summary {
            proof: Some(Proof { value, rival, ties, ..Proof::new(objective) }),
            max_guesses,
            lies,
            fixed_first: opening.first().cloned(),
            opening: if opening.len() > 1 { opening } else { Vec::new() },
            ..Summary::new(rules, &self.stats, Strategy::Optimal.name(), Status::Bounded)
        };
        Solution { tree: Some(self.tree), stats: Some(self.stats), summary, counters: Vec::new() }
    }
}
