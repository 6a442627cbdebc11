//! The commands about trees.

use crate::exit::Exit;

#[derive(clap::Subcommand)]
pub enum Command {}

impl Command {
    pub fn run(self) -> anyhow::Result<Exit> {
        match self {}
    }
}
