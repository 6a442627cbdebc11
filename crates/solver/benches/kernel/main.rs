//! Replies a second of the kernels on one thread, beside the processor's limit, as Markdown.
//!
//! ```sh
//! cargo bench -p numball-solver --features kernel-bench --bench kernel -- [NAME...]
//! ```

mod limit;

use std::error::Error;
use std::io::{self, Write};
use std::time::{Duration, Instant};

use limit::Needs;
use numball_core::{Feedback, Preset, RuleSpec, Rules, Scope};
use numball_solver::Simd;
use numball_solver::probe::Probe;

/// A name, the rules, and the sizes of the sets of secrets.
type Game = (&'static str, fn() -> RuleSpec, &'static [usize]);

const GAMES: &[Game] = &[
    ("bulls-and-cows", || Preset::BullsAndCows.spec(), &[30, 1440]),
    ("mastermind-5x8", || Preset::SuperMastermind.spec(), &[30, 1440]),
    ("positional-5x7", positional, &[15, 150]),
];

const HEAD: &str = "\
Rates are in 10^9 a second, on one thread. The limit is the rate of logic instructions in a loop on
registers, times the guesses in a vector, over the instructions needed for a vector of replies.

| game | secrets | kernel | vectors | replies | logic rate | needed | limit | share |
|---|--:|---|---|--:|--:|--:|--:|--:|";

/// Wordle's tiles on 16,807 codes, which is about as many as it has words.
fn positional() -> RuleSpec {
    let mut spec = RuleSpec { length: Some(5), ..RuleSpec::default() };
    spec.alphabet = Some("a-g".to_owned());
    spec.repeats = Some(Scope::All);
    spec.feedback = Some(Feedback::Positional);
    spec
}

fn main() -> Result<(), Box<dyn Error>> {
    let (flags, words): (Vec<_>, Vec<_>) =
        std::env::args().skip(1).partition(|argument| argument.starts_with('-'));
    // `cargo bench` passes this flag, and `cargo test --all-targets` does not.
    if !flags.iter().any(|flag| flag == "--bench") {
        return Ok(());
    }
    let names: Vec<_> = GAMES.iter().map(|&(name, ..)| name).collect();
    if let Some(word) = words.iter().find(|&word| !names.iter().any(|name| name.contains(word))) {
        return Err(
            format!("no game is named `{word}`; the games are: {}", names.join(", ")).into()
        );
    }
    let mut out = io::stdout();
    writeln!(out, "{HEAD}")?;
    for &(name, spec, sizes) in GAMES {
        if words.is_empty() || words.iter().any(|word| name.contains(word)) {
            let rules = Rules::new(spec())?;
            sizes.iter().try_for_each(|&secrets| write_rows(&mut out, name, &rules, secrets))?;
        }
    }
    for simd in Simd::ALL.iter().filter(|&&simd| simd > Simd::detect()) {
        writeln!(out, "\nThis processor has no {simd}.")?;
    }
    Ok(())
}

fn write_rows(out: &mut impl Write, name: &str, rules: &Rules, secrets: usize) -> io::Result<()> {
    for &simd in Simd::ALL.iter().rev().filter(|&&simd| simd <= Simd::detect()) {
        let probe = Probe::new(rules, secrets, simd);
        let needs = Needs::new(rules.length(), simd);
        let (for_parts, for_sizes) = match rules.feedback() {
            // With tiles, sizes are counted a guess at a time, which vector logic does not limit.
            Feedback::Positional => (Some(needs.pairwise_parts(secrets)), None),
            _ => (Some(needs.flags()), Some(needs.counters())),
        };
        let logic = limit::logic_rate(simd);
        for (kernel, calls, needed) in [
            ("count_parts", calls_per_second(|| probe.count_parts()), for_parts),
            ("largest", calls_per_second(|| probe.largest()), for_sizes),
        ] {
            let replies = calls * probe.replies() as f64 / 1e9;
            let beside = logic.zip(needed).map_or("| | |".to_owned(), |(logic, needed)| {
                let logic = logic / 1e9;
                let limit = logic * limit::lanes(simd) / needed as f64;
                format!("{logic:.1} | {needed} | {limit:.1} | {:.0}%", 100.0 * replies / limit)
            });
            writeln!(out, "| {name} | {secrets} | {kernel} | {simd} | {replies:.2} | {beside} |")?;
        }
    }
    Ok(())
}

/// The best rate of several short spells, since noise only ever slows one down.
fn calls_per_second(work: impl Fn()) -> f64 {
    const SPELLS: usize = 15;
    const SPELL: Duration = Duration::from_millis(10);
    let spell = |_| {
        let (start, mut calls) = (Instant::now(), 0.0);
        while start.elapsed() < SPELL {
            work();
            calls += 1.0;
        }
        calls / start.elapsed().as_secs_f64()
    };
    (0..SPELLS).map(spell).fold(0.0, f64::max)
}
