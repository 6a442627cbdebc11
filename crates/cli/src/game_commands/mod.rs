//! The commands about one game: playing it, and looking back on it.

mod play;
mod review;

use crate::exit::Exit;

#[derive(clap::Subcommand)]
pub enum Command {
    Play(play::Args),
    Review(review::Args),
}

impl Command {
    pub fn run(self) -> anyhow::Result<Exit> {
        match self {
            Self::Play(args) => args.run(),
            Self::Review(args) => args.run(),
        }
    }
}
