//! The search's signature: how many positions one thread visits. It is the same on every machine
//! and with every kernel, so a refactoring must keep it, and a change of method shows in it.

use std::io::{self, Write};
use std::sync::atomic::{AtomicU64, Ordering};

use numball_core::{Objective, Preset, Rules};
use numball_solver::{Monitor, Progress, Question, Resources, Simd, Solver};

struct Positions(AtomicU64);

impl Monitor for Positions {
    fn progress(&self, progress: &Progress) {
        self.0.store(progress.positions, Ordering::Relaxed);
    }
}

#[test]
fn one_thread_takes_the_same_steps() {
    let games = [
        (Preset::Baseball, Objective::Worst),
        (Preset::BaseballZero, Objective::Last),
        (Preset::Mastermind, Objective::Average),
    ];
    let (present, absent): (Vec<_>, Vec<_>) =
        Simd::ALL.iter().partition(|&&simd| simd <= Simd::detect());
    // The test harness would hide `eprintln!`.
    writeln!(io::stderr(), "signature run on {present:?}; this processor lacks {absent:?}")
        .unwrap();
    for simd in present {
        let signature = games.map(|(preset, objective)| {
            let (mut resources, mut question) = (Resources::default(), Question::default());
            (resources.threads, resources.simd, question.objective) =
                (Some(1), Some(simd), objective);
            let solver = Solver::new(&Rules::from(preset), &[], &resources).unwrap();
            let positions = Positions(AtomicU64::new(0));
            solver.solve(&question, &positions).unwrap();
            positions.0.into_inner()
        });
        assert_eq!(signature, [828, 4056, 2085], "{simd}");
    }
}
