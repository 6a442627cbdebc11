//! One position, prepared once for any number of questions.

use std::sync::Arc;

use numball_core::{Clue, Code, Rules, Tree};

use crate::anytime::{Aim, DRAFT_SIZE, Driver, Notebook, Outcome, Root};
use crate::engine::{Context, Memo, Technique, Techniques};
use crate::error::Error;
use crate::heuristic::{Greedy, Haste, Heuristic};
use crate::host::{self, Threads};
use crate::instance::{Instance, Means, memory};
use crate::monitor::{Monitor, Timed};
use crate::question::{Question, Resources, Strategy};
use crate::solution::Solution;
use crate::split::Split;

/// A game from some clues on.
///
/// It remembers what it has proved, so a second question is often quicker than the first. A clone
/// is cheap, and shares that memory, the tables and the threads.
#[derive(Clone)]
pub struct Solver {
    pub(crate) instance: Instance,
    pub(crate) shared: Arc<Shared>,
}

/// What a position shares with those that follow from it.
pub(crate) struct Shared {
    pub threads: Threads,
    /// The bytes left for what a search remembers.
    pub spare_memory: u64,
    pub memo: Memo,
    techniques: Techniques,
    pub resources: Resources,
    /// How many clues there were when the codes were numbered.
    numbered_at: usize,
}

impl Solver {
    /// The bytes needed before any search, from the counts alone, for up to four threads. A search
    /// uses more if it may.
    pub fn memory_needed(rules: &Rules) -> u128 {
        memory::needed(rules, Means::default(), rules.guess_count(), rules.secret_count())
    }

    /// Prepares the position after `clues`.
    ///
    /// # Errors
    /// When the game is too large for the memory, which is known before it is allocated, when no
    /// secret fits the clues, when the game's formula fails, or when the game is not
    /// [plain](Rules::beyond_plain).
    pub fn new(rules: &Rules, clues: &[Clue], resources: &Resources) -> Result<Self, Error> {
        Self::prepare(rules, clues, resources, &())
    }

    /// As [`new`](Self::new), with a monitor. That matters for a game of millions of codes, and for
    /// a formula, which is worked out here for every secret and guess.
    ///
    /// # Errors
    /// Those of `new`, and [`Error::Stopped`] if the monitor stops such work, or a
    /// [`GRACE`](crate::GRACE) after its deadline.
    pub fn prepare(
        rules: &Rules,
        clues: &[Clue],
        resources: &Resources,
        monitor: &dyn Monitor,
    ) -> Result<Self, Error> {
        Error::unless_plain(rules)?;
        Self::prepare_any(rules, clues, resources, monitor)
    }

    /// The same for any rules. It leaves out their costs, their further boards and the setter's choice.
    pub(crate) fn prepare_any(
        rules: &Rules,
        clues: &[Clue],
        resources: &Resources,
        monitor: &dyn Monitor,
    ) -> Result<Self, Error> {
        let without = resources.without.iter().copied();
        let techniques = without.fold(Techniques::default(), Techniques::without);
        let slices = techniques.uses(Technique::Slices);
        let means = Means { processor: host::processor(resources.simd)?, slices };
        let budget = resources.memory_budget();
        let per_guess = if means.tabulates(rules) { rules.secret_count() } else { 1 };
        let monitor =
            &Timed::finishing(monitor, rules, rules.guess_count().saturating_mul(per_guess));
        let allowance = Threads::default().run(monitor, |_, control| {
            memory::allot(rules, clues, means, budget, resources.threads, control)
        })?;
        let (threads, spare_memory) = (Threads::start(allowance.threads)?, allowance.spare);
        let instance = threads.run(monitor, |supervisor, control| {
            let on_share = |share| supervisor.progress().tabulated = Some(share);
            Instance::new(rules, clues, means, control, &on_share)
        })?;
        let (memo, resources, numbered_at) =
            (memo_within(spare_memory), resources.clone(), clues.len());
        let shared = Shared { threads, spare_memory, memo, techniques, resources, numbered_at };
        Ok(Self { instance, shared: Arc::new(shared) })
    }

    /// The position after one more clue. It shares this one's tables, threads and proved bounds,
    /// and proves the same values as [`new`](Self::new) would with all the clues.
    ///
    /// ```
    /// use numball_core::{Clue, Preset, Reply, Rules};
    /// use numball_solver::Solver;
    ///
    /// let rules = Rules::from(Preset::Baseball);
    /// let start = Solver::new(&rules, &[], &Default::default())?;
    /// let clue = Clue { guess: rules.guess("123")?, reply: Reply::Pegs { strikes: 1, balls: 1 } };
    /// assert_eq!((start.after(clue)?.candidates(), start.candidates()), (36, 504));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// When no secret fits the clues.
    pub fn after(&self, clue: Clue) -> Result<Self, Error> {
        Ok(Self { instance: self.instance.after(clue)?, shared: Arc::clone(&self.shared) })
    }

    /// The rules of the game.
    pub fn rules(&self) -> &Rules {
        &self.instance.rules
    }

    /// The clues so far.
    pub fn clues(&self) -> &[Clue] {
        &self.instance.clues
    }

    /// How many secrets fit the clues.
    pub fn candidates(&self) -> usize {
        self.instance.game.secrets().len()
    }

    /// The secrets that fit the clues, in order.
    pub fn candidate_codes(&self) -> Vec<Code> {
        self.instance.game.secrets().iter().map(|&secret| *self.instance.code(secret)).collect()
    }

    /// Whether an exact answer is likely to take a second or so, judged by size alone. A later
    /// release may judge otherwise.
    pub fn is_quick(&self) -> bool {
        let game = &self.instance.game;
        let (secrets, width) = (self.candidates() as f64, self.instance.width().max(2) as f64);
        let guesses = game.guesses(game.root()).count() as f64;
        // Fitted to measured proofs: each level of the tree multiplies the work by about 12.
        let levels = (secrets.ln() / width.ln()).max(1.0);
        let slowness = if game.backend.is_fast() { 1.0 } else { 32.0 };
        secrets <= 3.0 || secrets * guesses * 12f64.powf(levels) * slowness <= 2e9
    }

    /// The default for [`rank_with_lies`](Self::rank_with_lies), which takes only heuristics.
    pub fn default_strategy_with_lies() -> Strategy {
        Strategy::ExpectedSize
    }

    /// The exact search where that is [quick](Self::is_quick), and otherwise entropy.
    ///
    /// ```
    /// use numball_core::Preset;
    /// use numball_solver::{Resources, Solver, Strategy};
    ///
    /// let opening = |preset: Preset| Solver::new(&preset.into(), &[], &Resources::default());
    /// assert_eq!(opening(Preset::Baseball)?.default_strategy(), Strategy::Optimal);
    /// assert_eq!(opening(Preset::SuperMastermind)?.default_strategy(), Strategy::Entropy);
    /// # Ok::<(), numball_solver::Error>(())
    /// ```
    pub fn default_strategy(&self) -> Strategy {
        if self.is_quick() { Strategy::Optimal } else { Strategy::Entropy }
    }

    /// How `guess` splits the candidates.
    ///
    /// # Errors
    /// When the guess may not be played here, or the monitor stops the work in a large game.
    pub fn split(&self, guess: &Code, monitor: &dyn Monitor) -> Result<Split, Error> {
        self.instance.legal_guess(guess)?;
        self.split_by_any(*guess, monitor)
    }

    /// The same for any code, even one that is no guess of the game.
    pub(crate) fn split_by_any(&self, guess: Code, monitor: &dyn Monitor) -> Result<Split, Error> {
        let size = self.candidates() as u128;
        host::scan(monitor, self.rules(), size, |stop| Split::new(&self.instance, guess, stop))
    }

    /// Builds a whole tree. When it is stopped early, the status says so.
    ///
    /// # Errors
    /// When the question makes no sense for this position; and [`Error::Stopped`] if a game of more
    /// than 100,000 secrets has no tree a moment after it is stopped.
    pub fn solve(&self, question: &Question, monitor: &dyn Monitor) -> Result<Solution, Error> {
        match Greedy::of(question.strategy) {
            Some(greedy) => self.play_by(greedy, Haste::Always, question, monitor),
            None => self.optimise_from(&[], question, monitor),
        }
    }

    /// Runs the exact search, which ends with a tree at least as good as the `known` ones.
    pub(crate) fn optimise_from(
        &self,
        known: &[Tree],
        question: &Question,
        monitor: &dyn Monitor,
    ) -> Result<Solution, Error> {
        self.with_root(&question.opening, monitor, |root| {
            Ok(Solution::proved(&self.instance, question, optimise(root, question, None, known)?))
        })
    }

    /// Builds the tree of your own heuristic, which takes the place of the question's strategy.
    ///
    /// # Errors
    /// When the question makes no sense for this position.
    pub fn follow(
        &self,
        heuristic: &dyn Heuristic,
        question: &Question,
        monitor: &dyn Monitor,
    ) -> Result<Solution, Error> {
        self.play_by(Greedy::Custom(heuristic), Haste::Always, question, monitor)
    }

    pub(crate) fn play_by(
        &self,
        greedy: Greedy,
        haste: Haste,
        question: &Question,
        monitor: &dyn Monitor,
    ) -> Result<Solution, Error> {
        let name = match greedy {
            Greedy::Custom(own) => own.name(),
            _ => question.strategy.name(),
        };
        let played =
            self.with_root(&question.opening, monitor, |root| match root.finished_game()? {
                Some(played) => Ok((played, true)),
                None => root.play_by(greedy, haste),
            });
        let (played, is_complete) = played.map_err(|error| error.under(name))?;
        Ok(Solution::unproved(&self.instance, question, name, played, is_complete))
    }

    /// Runs `job` on the solver's threads, for the games that begin with `opening`.
    pub(crate) fn with_root<T: Send>(
        &self,
        opening: &[Code],
        monitor: &dyn Monitor,
        job: impl FnOnce(Root) -> Result<T, Error> + Send,
    ) -> Result<T, Error> {
        self.with_root_on(&self.shared.threads, opening, monitor, job)
    }

    pub(crate) fn with_root_on<T: Send>(
        &self,
        threads: &Threads,
        opening: &[Code],
        monitor: &dyn Monitor,
        job: impl FnOnce(Root) -> Result<T, Error> + Send,
    ) -> Result<T, Error> {
        let (instance, Shared { memo, techniques, .. }) = (&self.instance, &*self.shared);
        let opening = &instance.legal_opening(opening)?;
        let drafts = (self.shared.spare_memory / 16 / DRAFT_SIZE).max(1 << 10) as usize;
        threads.run(monitor, |supervisor, control| {
            let context = Context { game: &instance.game, memo, control, techniques: *techniques };
            job(Root { instance, context, supervisor, opening, width: instance.width(), drafts })
        })
    }

    /// The same position under `rules`, which differ only in their weights. It shares the tables
    /// and the threads, and has a memo of its own.
    pub(crate) fn reweighted(&self, rules: Rules) -> Self {
        let Shared { threads, spare_memory, resources, .. } = &*self.shared;
        let (threads, memo, resources) =
            (threads.clone(), memo_within(*spare_memory), resources.clone());
        let shared = Arc::new(Shared { threads, memo, resources, ..*self.shared });
        Self { instance: self.instance.reweighted(rules), shared }
    }

    /// This position, numbered as [`new`](Self::new) numbers it, and with an empty memo. Stored files
    /// need those numbers, and no bounds of other questions.
    pub(crate) fn numbered_afresh(&self, monitor: &dyn Monitor) -> Result<Self, Error> {
        self.shared.memo.clear();
        if self.clues().len() == self.shared.numbered_at {
            return Ok(self.clone());
        }
        Self::prepare(self.rules(), self.clues(), &self.shared.resources, monitor)
    }
}

/// A quarter of the spare memory is left for two caches of drafts, and for what the allocator holds
/// back.
fn memo_within(spare_memory: u64) -> Memo {
    Memo::new(spare_memory / 4 * 3)
}

/// Runs the exact search. It goes on from the notebook, if there is one, and keeps it up to date.
pub(crate) fn optimise(
    root: Root,
    question: &Question,
    notebook: Option<&Notebook>,
    known: &[Tree],
) -> Result<Outcome, Error> {
    let aim = Aim::new(root.context.game, question)?;
    match root.finished_game()? {
        Some(played) => Ok(Outcome::proved(&aim, played, 0)),
        None => {
            Driver::new(root, &aim, notebook)?.starting_from(known)?.starting_as(question)?.run()
        }
    }
}
