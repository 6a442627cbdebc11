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

// A good order to read in. Each module uses only those above it.
mod limits;

mod threads;

mod score;

mod claim;

mod codes;

#[cfg_attr(not(feature = "formulas"), path = "no_formula.rs")]
mod formula;

mod replies;

mod game;

mod question;

mod tree;

mod counting;

mod renaming;

mod evidence;

mod lemma;

mod verdict;

use std::io::BufRead;
use std::sync::atomic::{AtomicUsize, Ordering};

use evidence::{Evidence, Lines};
use game::ClaimedGame;
use limits::{Budget, require};
pub use limits::{Error, Limits};
use question::{Question, Target};
use threads::Threads;
pub use verdict::Verdict;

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
    let (threads, mut budget) = (Threads::new(limits, watch), Budget::new(limits));
    let mut lines = Lines::new(file, limits);
    let claim = claim::Claim::read(&lines.text()?)?;
    let game = ClaimedGame::new(&claim, &mut budget, threads)?;
    let question = Question::new(&game, &claim.summary)?;
    let evidence = Evidence::read(lines, &game, &mut budget, watch)?;

    let lengths = tree::replay(&game, &question, &evidence.moves)?;
    question.confirm_figures(&game, &claim.summary, lengths.as_ref())?;
    let targets = question.targets(&claim.summary)?;
    confirm_bounds(&game, &question, &targets, &evidence, &mut budget, threads)?;
    Ok(Verdict::new(&claim, &game, evidence.lemmas()))
}

/// Each lemma leans only on deeper ones, so they can be confirmed in any order.
fn confirm_bounds(
    game: &ClaimedGame,
    question: &Question,
    targets: &[Target],
    evidence: &Evidence,
    budget: &mut Budget,
    threads: Threads,
) -> Result<(), Error> {
    let (done, all) = (AtomicUsize::new(0), evidence.lemmas() as f64);
    let watch = &|_| (threads.watch)(done.load(Ordering::Relaxed) as f64 / all);
    let threads = Threads { watch, ..threads };
    for Target { proof, prices, cost, words } in targets.iter().filter(|target| target.cost > 0) {
        let lemmas = evidence.proofs.get(proof).map_or(&[][..], Vec::as_slice);
        let given = lemmas.first().map_or(0, |root| root.bound);
        require!(given >= *cost, "the evidence at the start falls short of the claim that {words}");
        let context = lemma::Context { game, question, prices, lemmas, watch };
        let largest = lemmas.iter().map(|lemma| context.memory(lemma)).max().unwrap_or(0);
        budget.take(largest * threads.count as u128, "the work on a lemma")?;
        let confirmed = threads.map(lemmas.len(), &|numbers, watch| {
            let context = lemma::Context { watch, ..context };
            let confirm =
                |number| context.confirm(number).map(|()| _ = done.fetch_add(1, Ordering::Relaxed));
            numbers.each(confirm);
        });
        confirmed.map_err(|error| error.within(&format!("no proof that {words}")))?;
    }
    Ok(())
}
