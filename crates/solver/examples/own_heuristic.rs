//! A heuristic of your own: `cargo run --release --example own_heuristic`.

use numball_core::{Preset, Rules};
use numball_solver::{Error, Heuristic, Question, Resources, Solver};

/// The smallest largest part; among those, the smallest second largest, and then the third.
struct ThreeLargest;

impl Heuristic for ThreeLargest {
    fn name(&self) -> &str {
        "three-largest"
    }

    fn cost(&self, parts: &[u64]) -> u128 {
        let size = |rank: usize| u128::from(parts.get(rank).copied().unwrap_or(0));
        size(0) << 80 | size(1) << 40 | size(2)
    }
}

fn main() -> Result<(), Error> {
    let rules = Rules::from(Preset::Baseball);
    let solver = Solver::new(&rules, &[], &Resources::default())?;
    let solution = solver.follow(&ThreeLargest, &Question::default(), &())?;

    if let (Some(tree), Some(stats)) = (&solution.tree, &solution.stats) {
        println!("{}: total {}, worst {}", solution.summary.strategy, stats.total, stats.worst());
        for (reply, subtree) in tree.replies() {
            let next = subtree.guess().map(|guess| rules.spell(&guess));
            println!("after {reply}, guess {}", next.unwrap_or_default());
        }
    }
    Ok(())
}
