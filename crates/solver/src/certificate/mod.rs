//! Evidence for what a solution claims, which `numball-check` confirms with no code of ours.
//!
//! It is worked out in a second pass, so the search itself pays nothing for it.
//! `docs/certificates.md` defines the format.

mod file;
mod lemma;
mod lemmas;

use numball_core::{Objective, Proof, ReplyTable, Rules, Status, Summary, Tree};

pub use self::file::Claim;
use self::lemmas::{Lemmas, prove};
use crate::anytime::{Aim, Root};
use crate::engine::{Cost, INFEASIBLE, Prices};
use crate::error::{Error, QuestionError};
use crate::instance::Instance;
use crate::monitor::{GRACE, Monitor, Timed};
use crate::question::Question;
use crate::solution::Solution;
use crate::solver::Solver;

/// A claim, a tree, and the evidence that no other tree is better than the claim allows.
pub struct Certificate {
    instance: Instance,
    summary: Summary,
    tree: Option<Tree>,
    /// The proofs of `worst_bound` and of `bound`.
    worst: Lemmas,
    value: Lemmas,
}

impl Certificate {
    /// The share of a time limit to give a search, so that its evidence can be worked out in the rest.
    pub const SEARCH_SHARE: f64 = 0.6;

    /// Refuses a game that the format cannot state.
    ///
    /// # Errors
    /// When a table has a reply `hit` that is no hit.
    pub fn admit(rules: &Rules) -> Result<(), QuestionError> {
        let mut replies = rules.table().into_iter().flat_map(ReplyTable::replies);
        if replies.any(|own| own.as_str() == "hit") {
            Err(QuestionError::ReplyCalledHit)
        } else {
            Ok(())
        }
    }

    /// The claim. It is the solution's, unless time or memory ran out: then its bounds are those
    /// that the evidence has reached, and its status follows from them.
    pub fn summary(&self) -> &Summary {
        &self.summary
    }
}

impl Solver {
    /// Works out the evidence for a solution of this position. That is quickest for the solver that
    /// found it, but any other will do. A search that was stopped still deserves its evidence, so if
    /// the monitor asks to stop from the start, the work takes a [`GRACE`] all the same.
    ///
    /// ```
    /// use numball_core::{Preset, Rules};
    /// use numball_solver::Solver;
    ///
    /// let solver = Solver::new(&Rules::from(Preset::Baseball), &[], &Default::default())?;
    /// let solution = solver.solve(&Default::default(), &())?;
    /// let mut file = Vec::new();
    /// solver.certify(&solution, &())?.write(&mut file)?;
    ///
    /// let verdict = numball_check::check(&mut &file[..], &Default::default(), &|_| true)?;
    /// assert_eq!((verdict.status.as_str(), verdict.value), ("optimal", Some(2337)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// When the solution is a heuristic's, which claims no bound, when the game is not
    /// [admitted](Certificate::admit), or when a bound proves false.
    pub fn certify(
        &self,
        solution: &Solution,
        monitor: &dyn Monitor,
    ) -> Result<Certificate, Error> {
        Certificate::admit(self.rules())?;
        let mut summary = solution.summary.clone();
        let mut proof = summary.proof.take().ok_or(QuestionError::NothingToCertify)?;
        let opening = summary.fixed_guesses().iter().map(|guess| self.rules().guess(guess));
        let opening: Vec<_> = opening.collect::<Result<_, _>>().map_err(|_| Error::UnknownGuess)?;
        let question = Question {
            objective: proof.objective,
            max_guesses: summary.max_guesses,
            rival: proof.rival.clone(),
            ties: proof.ties,
            opening,
            ..Question::default()
        };
        let after_stop = &Timed::new(monitor, Some(GRACE)).heeding_stop(false);
        let monitor = if monitor.should_stop() { after_stop } else { monitor };
        let is_hurried = monitor.deadline().is_some();
        let aim = Aim::new(&self.instance.game, &question)?;
        let (worst, value) = self.with_root(&question.opening, monitor, |root| {
            let mut prover =
                Prover { root, memory: (self.shared.spare_memory / 4).max(1 << 20) as i64 };
            let worst = prover.worst(&mut proof)?;
            prover.memory -= worst.bytes;
            let depth = summary.worst.or(aim.cap).unwrap_or(0);
            Ok((worst, prover.value(&mut proof, &aim, depth, is_hurried)?))
        })?;
        summary.status = match summary.status {
            Status::Optimal if proof.bound != proof.value => Status::Bounded,
            Status::Optimal if aim.is_depth_first() && proof.worst_bound != summary.worst => {
                Status::Bounded
            }
            Status::Infeasible if proof.worst_bound <= summary.max_guesses => Status::Unknown,
            Status::Bounded if solution.tree.is_none() => Status::Unknown,
            status => status,
        };
        summary.proof = Some(proof);
        let (instance, tree) = (self.instance.clone(), solution.tree.clone());
        Ok(Certificate { instance, summary, tree, worst, value })
    }
}

/// Proves as much of a claim as time and memory allow, and lowers the claim to that.
struct Prover<'a> {
    root: Root<'a>,
    /// The bytes that the lemmas may still take.
    memory: i64,
}

impl Prover<'_> {
    fn worst(&self, proof: &mut Proof) -> Result<Lemmas, Error> {
        let (claimed, mut best) = (proof.worst_bound.unwrap_or(0), (0, Lemmas::default()));
        for least in 1..=claimed {
            let Some(lemmas) = self.attempt(&Prices::free(least - 1), 1, &best.1)? else { break };
            best = (least, lemmas);
        }
        proof.worst_bound = proof.worst_bound.and(Some(best.0));
        Ok(best.1)
    }

    /// A bound gets steeply harder to prove as it rises. So if time may run out, lower ones come
    /// first, for little more work in all.
    fn value(
        &self,
        proof: &mut Proof,
        aim: &Aim,
        depth: u32,
        is_hurried: bool,
    ) -> Result<Lemmas, Error> {
        if proof.objective == Objective::Depth {
            proof.bound = proof.bound.min(proof.worst_bound.map(u64::from));
            return Ok(Lemmas::default());
        }
        let Some(claimed) = proof.bound.map(|bound| aim.cost(bound)) else {
            return Ok(Lemmas::default());
        };
        let prices = aim.prices(depth);
        let counted = self.root.counted(&prices).min(claimed);
        let gaps = if is_hurried { &[1, 2, 4, 8, INFEASIBLE][..] } else { &[1, INFEASIBLE] };
        let mut targets =
            Vec::from_iter(gaps.iter().map(|gap| claimed - (claimed - counted) / gap));
        targets.dedup();
        let mut best = (0, Lemmas::default());
        for target in targets {
            let Some(lemmas) = self.attempt(&prices, target, &best.1)? else { break };
            best = (target, lemmas);
        }
        proof.bound = Some(aim.value(best.0, depth));
        Ok(best.1)
    }

    /// `None` if time or memory runs out. A counting bound takes neither. The `best` lemmas so far are
    /// held meanwhile.
    fn attempt(
        &self,
        prices: &Prices,
        bound: Cost,
        best: &Lemmas,
    ) -> Result<Option<Lemmas>, Error> {
        Error::unless_stopped(prove(self.root, prices, bound, self.memory - best.bytes))
    }
}
