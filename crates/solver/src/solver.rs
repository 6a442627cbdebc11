//! One position, prepared once for any number of questions.

use numball_core::{Clue, Code, Guesses, Reply, Rules};

use crate::error::Error;
use crate::game::{Game, Id};
use crate::kernel::{Processor, Simd};
use crate::memory;
use crate::question::Resources;
use crate::search::Techniques;
use crate::split::Split;
use crate::symmetry::Group;

/// With more codes than this, even finding those that the clues allow takes too long.
const MAX_SCANNED: u128 = 200_000_000;

const MAX_THREADS: usize = 1024;

/// Room for the deepest tree. Only the pages that are touched take memory.
const STACK_SIZE: usize = 64 << 20;

/// A game from some clues on.
pub struct Solver {
    pub(crate) game: Game,
    pub(crate) pool: rayon::ThreadPool,
    pub(crate) techniques: Techniques,
    /// The bytes left for what a search remembers.
    pub(crate) spare_memory: u64,
}

impl Solver {
    /// The bytes needed before any search, from the counts alone. A search uses more if it may.
    pub fn memory_needed(rules: &Rules) -> u128 {
        memory::needed(rules, rules.guess_count(), rules.secret_count())
    }

    /// How many renamings of symbols and places keep the guesses, or `u128::MAX` if more. The
    /// solver looks for none in lists of codes.
    pub fn symmetries(rules: &Rules) -> u128 {
        Group::of(rules, &[]).order()
    }

    /// Prepares the position after `clues`.
    ///
    /// # Errors
    /// When the game is too large for the memory, which is known before it is allocated, or no
    /// secret fits the clues.
    pub fn new(rules: &Rules, clues: &[Clue], resources: &Resources) -> Result<Self, Error> {
        let processor = Processor::up_to(widest_simd(resources)?);
        let allowed = resources.memory.unwrap_or_else(memory::safe_share);
        let (codes, needed) = guesses_within(rules, clues, allowed)?;
        let threads = resources.threads.filter(|&threads| threads > 0);
        let threads = threads.or(std::thread::available_parallelism().ok().map(usize::from));
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(threads.unwrap_or(1).min(MAX_THREADS))
            .stack_size(STACK_SIZE)
            .build()
            .map_err(|cause| Error::Threads(cause.to_string()))?;
        Ok(Self {
            game: Game::new(rules, clues, codes, processor).ok_or(Error::NoCandidates)?,
            pool,
            techniques: resources
                .without
                .iter()
                .copied()
                .fold(Techniques::default(), Techniques::without),
            spare_memory: allowed - needed,
        })
    }

    /// How many secrets fit the clues.
    pub fn candidates(&self) -> usize {
        self.game.secrets.len()
    }

    /// Whether an exact answer is likely to take a second or so, judged by size alone. A later
    /// release may judge otherwise.
    pub fn is_quick(&self) -> bool {
        let (secrets, width) = (self.candidates() as f64, self.width().max(2) as f64);
        let guesses = self.game.guesses(self.game.root()).count() as f64;
        // Fitted to measured proofs: each level of the tree multiplies the work by about 12.
        let levels = (secrets.ln() / width.ln()).max(1.0);
        let slowness = if self.game.deck.has_tally() { 1.0 } else { 32.0 };
        secrets <= 3.0 || secrets * guesses * 12f64.powf(levels) * slowness <= 2e9
    }

    /// About how many parts a good guess makes: the most among a sample of candidates.
    pub(crate) fn width(&self) -> usize {
        let secrets = &self.game.secrets;
        let mut splitter = crate::kernel::Splitter::new(&self.game.deck, secrets);
        let sample = secrets.iter().step_by(secrets.len().div_ceil(17));
        sample.map(|&guess| splitter.split(guess).len() + 1).max().unwrap_or(1)
    }

    /// How `guess` splits the candidates.
    ///
    /// # Errors
    /// When the guess may not be played here.
    pub fn split(&self, guess: &Code) -> Result<Split, Error> {
        Ok(Split::new(&self.game, self.id(guess)?))
    }

    pub(crate) fn id(&self, guess: &Code) -> Result<Id, Error> {
        let rules = &self.game.rules;
        self.game.id(guess).ok_or_else(|| {
            Error::IllegalGuess(if rules.is_guess(guess) {
                let (guess, rule) = (rules.spell(guess), rules.guess_rule());
                format!("{guess} may not be played here under --guesses {rule}")
            } else {
                "the guess is no code of these rules".to_owned()
            })
        })
    }

    /// Whether the secret has been hit, or under `identify` is known.
    pub(crate) fn is_over(&self) -> bool {
        let is_hit = self.game.clues.iter().any(|clue| clue.reply == Reply::Hit);
        is_hit || (self.candidates() == 1 && !self.game.must_hit())
    }
}

fn widest_simd(resources: &Resources) -> Result<Simd, Error> {
    let named = std::env::var_os("NUMBALL_SIMD").filter(|name| !name.is_empty());
    match (resources.simd, named) {
        (Some(simd), _) => Ok(simd),
        (None, Some(name)) => name.to_string_lossy().parse().map_err(Error::Simd),
        (None, None) => Ok(Simd::detect()),
    }
}

/// The guesses that the clues allow, and the bytes that they need, if that is within `allowed`.
fn guesses_within(rules: &Rules, clues: &[Clue], allowed: u64) -> Result<(Vec<Code>, u64), Error> {
    let (mut guesses, mut secrets) = (rules.guess_count(), rules.secret_count());
    let allows = |code: &Code| rules.allows(code, clues);
    let fits = |guesses, secrets| memory::needed(rules, guesses, secrets) <= allowed.into();
    if !fits(guesses, secrets) && !clues.is_empty() && guesses <= MAX_SCANNED {
        if rules.guess_rule() != Guesses::Any {
            guesses = rules.guesses().filter(allows).count() as u128;
        }
        if fits(guesses, 0) {
            secrets = rules.candidates(clues).count() as u128;
        }
    }
    let needed = memory::needed(rules, guesses, secrets);
    if needed > allowed.into() || guesses > u128::from(Id::MAX / 2) {
        return Err(Error::TooLarge { guesses, needed, allowed });
    }
    Ok((rules.guesses().filter(allows).collect(), needed as u64))
}
