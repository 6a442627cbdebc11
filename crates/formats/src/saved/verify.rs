//! Checks a saved tree, and every claim about it that a replay can check.

use std::fmt::Debug;

use numball_core::{
    Clue, Code, Costs, Fault, Objective, Proof, Reply, Stats, Status, Stop, Summary, Tree,
    WorkError,
};

use super::{Saved, split};

/// Other writers may round the average.
const AVERAGE_TOLERANCE: f64 = 1e-6;

impl Saved {
    /// Replays the tree against every secret and every placing of its lies, and compares the summary with the result. It
    /// cannot tell whether some other tree is better.
    ///
    /// # Errors
    /// At the first secret that fails, else at a branch that no secret reaches, else at a claim
    /// that is not true of the tree.
    pub fn verify(&self, stop: Stop) -> Result<Stats, WorkError> {
        let stats = self.tree.replay(&self.rules, &self.clues, self.lies, stop)?;
        let fault = |cause: String| Fault::new(None, cause);
        // In any other game, the replay has checked the branches.
        if self.lies == 0 && self.rules.beyond_plain().is_none() {
            self.check_branches(
                &self.tree,
                &self.rules.candidates(&self.clues, 0, stop)?,
                &mut Vec::new(),
                stop,
            )?;
        }
        if let Some(claimed) = &self.summary {
            self.check_figures(claimed, &stats).map_err(fault)?;
            self.check_opening(&self.tree, &claimed.opening).map_err(fault)?;
            check_question(claimed, &stats).map_err(fault)?;
        }
        Ok(stats)
    }

    fn check_branches(
        &self,
        node: &Tree,
        candidates: &[Code],
        path: &mut Vec<Clue>,
        stop: Stop,
    ) -> Result<(), WorkError> {
        let Some(guess) = node.guess().filter(|_| !node.replies().is_empty()) else {
            return Ok(());
        };
        let mut parts = split(&self.rules, candidates, &guess, stop)?;
        parts.remove(&Reply::Hit);
        for &(reply, ref next) in node.replies() {
            path.push(Clue { guess, reply });
            let Some(part) = parts.remove(&reply) else {
                let place = self.rules.spell_path(path);
                let cause = format!("{place}, the tree has a branch that no secret reaches");
                return Err(Fault::new(None, cause).into());
            };
            self.check_branches(next, &part, path, stop)?;
            path.pop();
        }
        Ok(())
    }

    fn check_opening(&self, node: &Tree, opening: &[String]) -> Result<(), String> {
        let (Some(guess), [due, rest @ ..]) = (node.guess(), opening) else { return Ok(()) };
        same("opening", Some(due), &self.rules.spell(&guess))?;
        node.replies().iter().try_for_each(|(_, next)| self.check_opening(next, rest))
    }

    fn has_objective(&self, objective: Objective) -> bool {
        match objective {
            Objective::Depth => true,
            _ if self.lies > 0 || self.rules.is_uncertain() => false,
            Objective::Average => true,
            Objective::Worst => !self.rules.has_costs(),
            _ => self.rules.beyond_plain().is_none(),
        }
    }

    fn check_figures(&self, claimed: &Summary, stats: &Stats) -> Result<(), String> {
        let first = stats.first_guess.map(|guess| self.rules.spell(&guess));
        same("secrets", Some(claimed.secrets), stats.secrets)?;
        same("lies", claimed.lies, self.lies)?;
        let objective = claimed.proof.as_ref().map(|own| own.objective);
        if let Some(own) = objective.filter(|&own| !self.has_objective(own)) {
            return Err(format!(
                "the summary says that `objective` is `{own}`, which this game lacks"
            ));
        }
        // Where no costs are stated, each guess costs 1.
        let costs =
            stats.costs.unwrap_or(Costs { total: stats.total, worst: stats.worst().into() });
        same("total_cost", claimed.total_cost, costs.total)?;
        same("worst_cost", claimed.worst_cost, costs.worst)?;
        same("total", claimed.total, stats.total)?;
        same("worst", claimed.worst, stats.worst())?;
        same("histogram", claimed.histogram.as_ref(), &stats.histogram)?;
        let is_off = |average: &f64| (average - stats.average()).abs() > AVERAGE_TOLERANCE;
        same("average", claimed.average.filter(is_off), stats.average())?;
        same("first_guess", claimed.first_guess.as_deref(), first.as_deref().unwrap_or("none"))?;
        // When the game is already over, a fixed guess is not played.
        first.map_or(Ok(()), |first| same("fixed_first", claimed.fixed_first.as_ref(), &first))
    }
}

/// Whether the tree answers the question that the summary says it answers.
fn check_question(claimed: &Summary, stats: &Stats) -> Result<(), String> {
    if matches!(claimed.status, Status::Infeasible | Status::Unknown) {
        return Err(format!("the summary says `{}`, yet there is a tree", claimed.status));
    }
    let is_cap = claimed.proof.as_ref().is_none_or(|proof| proof.objective != Objective::Within);
    if let Some(cap) = claimed.max_guesses.filter(|&cap| is_cap && cap < stats.worst()) {
        return Err(differs("max_guesses", cap, stats.worst()));
    }
    if let Some(proof) = &claimed.proof {
        check_proof(claimed, proof, stats)?;
    }
    if claimed.status == Status::Optimal { check_optimal(claimed, stats) } else { Ok(()) }
}

/// `optimal` needs bounds that leave no room for a better tree.
fn check_optimal(claimed: &Summary, stats: &Stats) -> Result<(), String> {
    let lacks = |key| format!("the summary says `optimal`, but gives no `{key}`");
    let proof = claimed.proof.as_ref().ok_or_else(|| lacks("objective"))?;
    same("bound", Some(proof.bound.ok_or_else(|| lacks("bound"))?), value(claimed, proof, stats)?)?;
    // With costs, the best tree need not be the shortest.
    let seeks_depth =
        matches!(proof.objective, Objective::Worst | Objective::Depth | Objective::Last);
    if seeks_depth && stats.costs.is_none() {
        let least = proof.worst_bound.ok_or_else(|| lacks("worst_bound"))?;
        same("worst_bound", Some(least), stats.worst())?;
    }
    Ok(())
}

fn value(claimed: &Summary, proof: &Proof, stats: &Stats) -> Result<u64, String> {
    let objective = proof.objective;
    objective.value(stats, claimed.max_guesses, &proof.rival, proof.ties).ok_or_else(|| {
        format!("the summary does not give enough to work out the value of `{objective}`")
    })
}

/// No bound may rule out the tree itself.
fn check_proof(claimed: &Summary, proof: &Proof, stats: &Stats) -> Result<(), String> {
    let value = value(claimed, proof, stats)?;
    same("value", proof.value, value)?;
    let more_is_better = matches!(proof.objective, Objective::Within | Objective::Race);
    let rules_out = |bound: &u64| if more_is_better { *bound < value } else { *bound > value };
    same("bound", proof.bound.filter(rules_out), value)?;
    same("worst_bound", proof.worst_bound.filter(|&bound| bound > stats.worst()), stats.worst())
}

fn same<T: PartialEq + Debug>(key: &str, claimed: Option<T>, found: T) -> Result<(), String> {
    match claimed {
        Some(claimed) if claimed != found => Err(differs(key, claimed, found)),
        _ => Ok(()),
    }
}

fn differs<T: Debug>(key: &str, claimed: T, found: T) -> String {
    format!("the summary says that `{key}` is {claimed:?}, but the tree gives {found:?}")
}
