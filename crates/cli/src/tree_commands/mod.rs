//! The commands that build trees, choose guesses and check results.

mod checkpoint;
mod equilibrium;
mod next;
mod reproduce;
mod solve;
mod verify;

use crate::exit::Exit;

#[derive(clap::Subcommand)]
pub enum Command {
    Solve(solve::Args),
    Next(next::Args),
    Equilibrium(equilibrium::Args),
    Verify(verify::Args),
    Reproduce(reproduce::Args),
}

impl Command {
    pub fn run(self) -> anyhow::Result<Exit> {
        match self {
            Self::Solve(args) => args.run(),
            Self::Next(args) => args.run(),
            Self::Equilibrium(args) => args.run(),
            Self::Verify(args) => args.run(),
            Self::Reproduce(args) => args.run(),
        }
    }
}
