//! Checks a certificate that `numball solve --certificate` wrote. It shares no code with the solver.
//!
//! ```
//! let certificate = r#"{"version":1,"rules":{"length":1,"alphabet":"12"},"clues":[],"summary":{"secrets":2,"total":3,"worst":2,"average":1.5,"histogram":[1,1],"first_guess":"1","strategy":"optimal","status":"optimal","objective":"average","value":3,"bound":3}}
//! {"move":{"guess":"1"}}
//! {"move":{"parent":0,"reply":"0,0","guess":"2"}}
//! {"proof":"value"}
//! {"lemma":{"bound":3}}
//! {"end":6}
//! "#;
//! let verdict = numball_check::check(&mut certificate.as_bytes(), &Default::default(), &|_| true)?;
//! assert_eq!((verdict.status.as_str(), verdict.value), ("optimal", Some(3)));
//! # Ok::<(), numball_check::Error>(())
//! ```
//!
//! `docs/certificates.md` in the repository defines the format, and says why each rule is sound.

#![forbid(unsafe_code)]

// A good order to read in. Each module uses only those above it. The kernel draws every conclusion,
// and the rest turns the file into its numbers.
mod kernel;

mod limits;

mod lines;

mod threads;

mod score;

mod rules;

mod claim;

mod codes;

#[cfg_attr(not(feature = "formulas"), path = "no_formula.rs")]
mod formula;

mod replies;

mod names;

mod numbering;

mod question;

mod written;

mod swaps;

mod evidence;

mod verdict;

use std::io::BufRead;
use std::sync::atomic::{AtomicUsize, Ordering};

pub use claim::Clue;
use claim::{Claim, Status};
use evidence::{Evidence, Lemmas};
use kernel::{Allowed, Bits, Game, Proof};
use limits::{Budget, go_on, require};
pub use limits::{Error, Limits};
use lines::Lines;
use names::Names;
use question::{Question, Target};
use threads::Threads;
pub use verdict::{Asked, Verdict};

/// Confirms the claim on the first line of `file`, by the evidence after it.
///
/// `watch` is told often which share of the lemmas is done, from 0 to 1. It says whether to go on.
/// It runs on the caller's thread alone, and with one thread it runs at every small step.
///
/// # Errors
/// When the evidence does not bear out the claim, or the file cannot be checked at all.
pub fn check(
    file: &mut dyn BufRead,
    limits: &Limits,
    watch: &(dyn Fn(f64) -> bool + Sync),
) -> Result<Verdict, Error> {
    Certificate::open(file, limits)?.check(watch)
}

/// A file of which only the claim is read. So a caller can see whether it is the claim that is wanted,
/// before the long work. Nothing is confirmed yet.
pub struct Certificate<'a> {
    claim: Claim,
    lines: Lines<'a>,
    limits: Limits,
}

impl<'a> Certificate<'a> {
    /// Reads the first line.
    ///
    /// # Errors
    /// When that is no claim.
    pub fn open(file: &'a mut dyn BufRead, limits: &Limits) -> Result<Self, Error> {
        let mut lines = Lines::new(file, limits);
        Ok(Self { claim: Claim::read(&lines.text()?)?, lines, limits: limits.clone() })
    }

    /// The rules, with their defaults filled in and their lists whole.
    pub fn rules(&self) -> serde_json::Value {
        self.claim.rules.to_json()
    }

    /// The position and the question.
    pub fn asked(&self) -> Asked {
        Asked::new(&self.claim)
    }

    /// Makes sure that the status which is claimed is `optimal`.
    ///
    /// # Errors
    /// [`Error::Refused`], if it is another.
    pub fn require_optimal(&self) -> Result<(), Error> {
        let status = self.claim.summary.status;
        require!(
            status == Status::Optimal,
            "its status is {}, not optimal",
            verdict::keyword(status)
        );
        Ok(())
    }

    /// Confirms the claim, as [`check`] does.
    ///
    /// # Errors
    /// Those of [`check`].
    pub fn check(self, watch: &(dyn Fn(f64) -> bool + Sync)) -> Result<Verdict, Error> {
        let Self { claim, lines, limits } = self;
        let (threads, mut budget) = (Threads::new(&limits, watch), Budget::new(&limits));
        let (mut game, names) = numbering::number(&claim, &mut budget, threads)?;
        let question = Question::new(&game, &names, &claim.summary)?;
        let evidence = Evidence::read(lines, &game, &names, &mut budget, threads)?;

        let lengths = kernel::replay(&game, &question.opening, &evidence.moves);
        let lengths = lengths.map_err(|fault| names.explain(fault))?;
        question.confirm_figures(&game, &names, &claim.summary, lengths.as_ref())?;
        let targets = question.targets(&claim.summary)?;

        let lemmas = evidence
            .proofs
            .values()
            .flat_map(|own| own.all.iter().map(|one| one.memory(&game, &own.all)));
        budget.take(lemmas.max().unwrap_or(0) * threads.count as u128, "the work on a lemma")?;
        add_bits(&mut game, &mut budget, threads)?;
        confirm_bounds(&game, &names, &question, &targets, &evidence, threads)?;
        Ok(Verdict::new(&claim, &game, evidence.lemmas()))
    }
}

/// Keeps the replies a second time, in the form that is quickest to count, if there is room left.
fn add_bits(game: &mut Game, budget: &mut Budget, threads: Threads) -> Result<(), Error> {
    let bytes = Bits::bytes(game.start.set.len(), game.start.allowed.len(), game.replies);
    let pays = matches!(game.allowed, Allowed::All);
    if pays && bytes.is_some_and(|bytes| budget.take(bytes, "the replies as bits").is_ok()) {
        let rows = threads.map(game.rows.len(), &|codes, watch| {
            codes.each(|code| go_on(watch).map(|()| Bits::row(&game.rows[code], game.replies)));
        })?;
        game.bits = Some(Bits::new(rows, game.replies));
    }
    Ok(())
}

fn confirm_bounds(
    game: &Game,
    names: &Names,
    Question { opening, .. }: &Question,
    targets: &[Target],
    evidence: &Evidence,
    threads: Threads,
) -> Result<(), Error> {
    let (done, all, none) = (AtomicUsize::new(0), evidence.lemmas() as f64, Lemmas::default());
    let watch = &|_| (threads.watch)(done.load(Ordering::Relaxed) as f64 / all);
    let threads = Threads { watch, ..threads };
    for Target { subject, prices, cost, words } in targets.iter().filter(|target| target.cost > 0) {
        let lemmas = evidence.proofs.get(subject).unwrap_or(&none);
        let given = lemmas.all.first().map_or(0, |root| root.bound);
        require!(given >= *cost, "the evidence at the start falls short of the claim that {words}");
        threads.map(lemmas.all.len(), &|numbers, watch| {
            let proof =
                Proof { game, prices, opening, lemmas: &lemmas.all, goes_on: &|| watch(0.0) };
            numbers.each(|number| {
                done.fetch_add(1, Ordering::Relaxed);
                proof.confirm(&lemmas.all[number]).map_err(|fault| {
                    let place = names.spell_path(&lemmas.path(number));
                    names
                        .explain(fault)
                        .within(&format!("no proof that {words}: lemma {number}, {place}"))
                })
            });
        })?;
    }
    Ok(())
}
