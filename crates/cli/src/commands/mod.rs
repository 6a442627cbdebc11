//! A module for each command. Each one reads its arguments, calls the libraries, and prints.

mod check;
mod compare;
mod completions;
mod count;
mod duel;
mod equilibrium;
mod merge;
mod next;
mod play;
mod puzzle;
mod reproduce;
mod review;
mod rules;
mod score;
mod solve;
mod split;
mod static_play;
mod sweep;
mod verify;
mod work;

use crate::exit::Exit;

// In the order that `--help` lists them.
#[derive(clap::Subcommand)]
#[allow(clippy::large_enum_variant, reason = "one value is made, once")]
pub enum Command {
    Solve(solve::Args),
    Next(next::Args),
    Duel(duel::Args),
    Equilibrium(equilibrium::Args),
    Static(static_play::Args),
    Verify(verify::Args),
    Check(check::Args),
    Reproduce(reproduce::Args),
    Compare(compare::Args),
    Sweep(sweep::Args),
    Count(count::Args),
    Score(score::Args),
    Rules(rules::Args),
    Puzzle(puzzle::Args),
    Play(play::Args),
    Review(review::Args),
    Split(split::Args),
    Work(work::Args),
    Merge(merge::Args),
    Completions(completions::Args),
}

impl Command {
    /// Whether `--time-limit` is for the whole command. That of `sweep` is for each cell.
    pub fn is_timed_as_a_whole(&self) -> bool {
        !matches!(self, Self::Sweep(_))
    }

    pub fn run(self) -> anyhow::Result<Exit> {
        match self {
            Self::Solve(args) => args.run(),
            Self::Next(args) => args.run(),
            Self::Duel(args) => args.run(),
            Self::Equilibrium(args) => args.run(),
            Self::Static(args) => args.run(),
            Self::Verify(args) => args.run(),
            Self::Check(args) => args.run(),
            Self::Reproduce(args) => args.run(),
            Self::Compare(args) => args.run(),
            Self::Sweep(args) => args.run(),
            Self::Count(args) => args.run(),
            Self::Score(args) => args.run(),
            Self::Rules(args) => args.run(),
            Self::Puzzle(args) => args.run(),
            Self::Play(args) => args.run(),
            Self::Review(args) => args.run(),
            Self::Split(args) => args.run(),
            Self::Work(args) => args.run(),
            Self::Merge(args) => args.run(),
            Self::Completions(args) => args.run(),
        }
    }
}
