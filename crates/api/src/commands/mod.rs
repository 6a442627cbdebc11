//! A module for each command: its flags, and how it is answered.

mod board;
mod check;
mod compare;
mod count;
mod duel;
mod equilibrium;
mod judge;
mod merge;
mod next;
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

use crate::error::Result;
use crate::response::Response;
use crate::session::Session;

// In the order that `--help` lists them.
#[derive(clap::Subcommand)]
#[allow(clippy::large_enum_variant, reason = "one value is made for each request")]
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
    Review(review::Args),
    Judge(judge::Args),
    Split(split::Args),
    Work(work::Args),
    Merge(merge::Args),
    Board(board::Args),
}

impl Command {
    /// Whether `--time-limit` is for the whole command. That of `sweep` is for each cell.
    pub fn is_timed_as_a_whole(&self) -> bool {
        !matches!(self, Self::Sweep(_))
    }

    /// Whether it takes costs, several boards and uncertain replies. Any other command is refused
    /// such a game, wherever its rules come from.
    pub fn takes_any_game(&self) -> bool {
        use Command::{Board, Count, Next, Reproduce, Rules, Score, Solve, Verify};
        matches!(
            self,
            Solve(_)
                | Next(_)
                | Verify(_)
                | Reproduce(_)
                | Count(_)
                | Score(_)
                | Rules(_)
                | Board(_)
        )
    }

    pub fn run(self, session: &Session) -> Result<Response> {
        match self {
            Self::Solve(args) => args.run(session),
            Self::Next(args) => args.run(session),
            Self::Duel(args) => args.run(session),
            Self::Equilibrium(args) => args.run(session),
            Self::Static(args) => args.run(session),
            Self::Verify(args) => args.run(session),
            Self::Check(args) => args.run(session),
            Self::Reproduce(args) => args.run(session),
            Self::Compare(args) => args.run(session),
            Self::Sweep(args) => args.run(session),
            Self::Count(args) => args.run(session),
            Self::Score(args) => args.run(session),
            Self::Rules(args) => args.run(session),
            Self::Puzzle(args) => args.run(session),
            Self::Review(args) => args.run(session),
            Self::Judge(args) => args.run(session),
            Self::Split(args) => args.run(session),
            Self::Work(args) => args.run(session),
            Self::Merge(args) => args.run(session),
            Self::Board(args) => args.run(session),
        }
    }
}
