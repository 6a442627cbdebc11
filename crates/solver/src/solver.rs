//! One position, prepared once for any number of questions.

use std::sync::Arc;
use std::time::Duration;

use numball_core::{Clue, Code, Rules, Tree};

use crate::anytime::{Aim, DRAFT_SIZE, Driver, Notebook, Outcome, Root};
use crate::engine::{Context, Memo, Technique, Techniques};
use crate::error::Error;
use crate::heuristic::{Greedy, Haste, Heuristic};
use crate::host::{self, Supervisor, grace};
use crate::instance::{Instance, Means, memory, shuffles_of};
use crate::monitor::Monitor;
use crate::question::{Question, Resources};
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
    pub pool: Arc<rayon::ThreadPool>,
    /// The bytes left for what a search remembers.
    pub spare_memory: u64,
    pub memo: Memo,
    techniques: Techniques,
    resources: Resources,
    /// How many clues there were when the codes were numbered.
    numbered_at: usize,
}

impl Solver {
    /// The bytes needed before any search, from the counts alone, for up to four threads. A search
    /// uses more if it may.
    pub fn memory_needed(rules: &Rules) -> u128 {
        memory::needed(rules, Means::default(), rules.guess_count(), rules.secret_count())
    }

    /// How many renamings of symbols and places keep the game, or `u128::MAX` if more. Those of a
    /// formula or a table are known only from its replies, so this gives 1 for them; see
    /// [`symmetries_found`](Self::symmetries_found).
    pub fn symmetries(rules: &Rules) -> u128 {
        shuffles_of(rules).map_or(1, |shuffles| shuffles.order())
    }

    /// [`symmetries`](Self::symmetries) in decimal, however many they are. It is for numball's own
    /// front ends: no part of the API, and it may change.
    #[doc(hidden)]
    pub fn symmetries_in_full(rules: &Rules) -> String {
        shuffles_of(rules).map_or("1".into(), |shuffles| shuffles.full_order().to_string())
    }

    /// How many symmetries the search uses for this game, or `u128::MAX` if more.
    pub fn symmetries_found(&self) -> u128 {
        self.instance.game.group.as_ref().map_or(1, |group| group.shuffles().order())
    }

    /// The same, as [`symmetries_in_full`](Self::symmetries_in_full) gives them.
    #[doc(hidden)]
    pub fn symmetries_found_in_full(&self) -> String {
        let group = self.instance.game.group.as_ref();
        group.map_or("1".into(), |group| group.shuffles().full_order().to_string())
    }

    /// Prepares the position after `clues`.
    ///
    /// # Errors
    /// When the game is too large for the memory, which is known before it is allocated, when no
    /// secret fits the clues, or when the game's formula fails.
    pub fn new(rules: &Rules, clues: &[Clue], resources: &Resources) -> Result<Self, Error> {
        Self::prepare(rules, clues, resources, &())
    }

    /// As [`new`](Self::new), with a monitor. That matters for a game of millions of codes, and for
    /// a formula, which is worked out here for every secret and guess.
    ///
    /// # Errors
    /// Those of `new`, and [`Error::Stopped`] if the monitor stops such work.
    pub fn prepare(
        rules: &Rules,
        clues: &[Clue],
        resources: &Resources,
        monitor: &dyn Monitor,
    ) -> Result<Self, Error> {
        Self::prepare_within(rules, clues, resources, None, monitor)
    }

    /// As [`prepare`](Self::prepare), and it also stops soon after the time limit. It is for
    /// numball's own front ends: no part of the API, and it may change.
    #[doc(hidden)]
    pub fn prepare_within(
        rules: &Rules,
        clues: &[Clue],
        resources: &Resources,
        time_limit: Option<Duration>,
        monitor: &dyn Monitor,
    ) -> Result<Self, Error> {
        let without = resources.without.iter().copied();
        let techniques = without.fold(Techniques::default(), Techniques::without);
        let slices = techniques.uses(Technique::Slices);
        let means = Means { processor: host::processor(resources.simd)?, slices };
        let budget = resources.memory_budget();
        let allowance = memory::allot(rules, clues, means, budget, resources.threads)?;
        let (pool, spare_memory) = (host::thread_pool(allowance.threads)?, allowance.spare);
        let is_large = rules.guess_count() > host::SMALL as u128;
        let monitor = if is_large || means.tabulates(rules) { monitor } else { &() };
        let pairs = rules.guess_count().saturating_mul(rules.secret_count());
        let may_be_slow = is_large || means.tabulates(rules) && pairs > host::SMALL as u128;
        let time_limit =
            time_limit.filter(|_| may_be_slow).map(|own| own.saturating_add(grace::SET_UP));
        let instance = Supervisor::run(&pool, time_limit, monitor, |supervisor| {
            Instance::new(rules, clues, means, supervisor)
        })?;
        let (pool, memo) = (Arc::new(pool), memo_within(spare_memory));
        let (resources, numbered_at) = (resources.clone(), clues.len());
        let shared = Shared { pool, spare_memory, memo, techniques, resources, numbered_at };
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

    /// How `guess` splits the candidates.
    ///
    /// # Errors
    /// When the guess may not be played here.
    pub fn split(&self, guess: &Code) -> Result<Split, Error> {
        Ok(Split::new(&self.instance, self.instance.legal_guess(guess)?))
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
        self.with_root(question, monitor, |root| {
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
        let instance = &self.instance;
        let (played, is_complete) = self.with_root(question, monitor, |root| {
            if let Some(played) = root.finished_game()? {
                return Ok((played, true));
            }
            root.play_by(greedy, haste)
        })?;
        let name = match greedy {
            Greedy::Custom(own) => own.name(),
            _ => question.strategy.name(),
        };
        Ok(Solution::unproved(instance, question, name, played, is_complete))
    }

    /// Runs `job` on the solver's threads, under the question's time limit.
    pub(crate) fn with_root<T: Send>(
        &self,
        question: &Question,
        monitor: &dyn Monitor,
        job: impl FnOnce(Root) -> Result<T, Error> + Send,
    ) -> Result<T, Error> {
        let (instance, Shared { pool, memo, techniques, .. }) = (&self.instance, &*self.shared);
        let opening = &instance.legal_opening(&question.opening())?;
        let drafts = (self.shared.spare_memory / 16 / DRAFT_SIZE).max(1 << 10) as usize;
        Supervisor::run(pool, question.time_limit, monitor, |supervisor| {
            let (game, control) = (&instance.game, &supervisor.control);
            let context = Context { game, memo, control, techniques: *techniques };
            job(Root { instance, context, supervisor, opening, width: instance.width(), drafts })
        })
    }

    /// The same position under `rules`, which differ only in their weights. It shares the tables
    /// and the threads, and has a memo of its own.
    pub(crate) fn reweighted(&self, rules: Rules) -> Self {
        let Shared { pool, spare_memory, resources, .. } = &*self.shared;
        let (pool, memo, resources) =
            (Arc::clone(pool), memo_within(*spare_memory), resources.clone());
        let shared = Arc::new(Shared { pool, memo, resources, ..*self.shared });
        Self { instance: self.instance.reweighted(rules), shared }
    }

    /// This position, numbered as [`new`](Self::new) numbers it, and with an empty memo. Stored files
    /// need those numbers, and no bounds of other questions.
    pub(crate) fn numbered_afresh(&self) -> Result<Self, Error> {
        self.shared.memo.clear();
        if self.clues().len() == self.shared.numbered_at {
            return Ok(self.clone());
        }
        Self::new(self.rules(), self.clues(), &self.shared.resources)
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
        None => Driver::new(root, &aim, notebook, question.time_limit)?.starting_from(known)?.run(),
    }
}
