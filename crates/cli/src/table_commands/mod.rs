//! The commands that answer many questions at once. Each keeps its figures (`figures`) apart from
//! how they are shown (`view`).

mod compare;
mod sweep;

use crate::exit::Exit;

#[derive(clap::Subcommand)]
pub enum Command {
    Compare(compare::Args),
    Sweep(sweep::Args),
}

impl Command {
    pub fn run(self) -> anyhow::Result<Exit> {
        match self {
            Self::Compare(args) => args.run(),
            Self::Sweep(args) => args.run(),
        }
    }
}

/// A figure as a cell of a table, which is empty if there is none.
fn cell(figure: Option<impl ToString>) -> String {
    figure.map(|figure| figure.to_string()).unwrap_or_default()
}
