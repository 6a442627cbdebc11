//! The commands that spread one proof over many machines, as files.

mod folder;
mod merge;
mod name;
mod round;
mod split;
mod work;

use crate::exit::Exit;

#[derive(clap::Subcommand)]
#[allow(clippy::large_enum_variant, reason = "one value is made, once")]
pub enum Command {
    Split(split::Args),
    Work(work::Args),
    Merge(merge::Args),
}

impl Command {
    pub fn run(self) -> anyhow::Result<Exit> {
        match self {
            Self::Split(args) => args.run(),
            Self::Work(args) => args.run(),
            Self::Merge(args) => args.run(),
        }
    }
}
