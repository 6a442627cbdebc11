//! Other people's solvers: where each is found, and how its total is read.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result};

use crate::common::{self, Cost};

pub struct Peer {
    pub name: &'static str,
    /// The environment variable that names the program.
    pub variable: &'static str,
    /// Files that lie beside the program, and that it reads from its working folder.
    data: &'static [&'static str],
    /// The file that it writes its total to, if not to standard output.
    results: Option<&'static str>,
    /// The total is the first number after this.
    marker: &'static str,
}

/// github.com/widmaN/mastermind-strategy
pub const MMSTRAT: Peer =
    Peer { name: "mmstrat", variable: "PEER_MMSTRAT", data: &[], results: None, marker: "" };

/// github.com/mikemag/Mastermind, whose game is chosen when it is compiled.
pub const MAGRUDER: Peer = Peer {
    name: "Magruder",
    variable: "PEER_MAGRUDER",
    data: &["valid_solutions.json", "ACReduced.json"],
    results: Some("mastermind_run_stats.json"),
    marker: "\"Total Turns\"",
};

/// github.com/alex1770/wordle
pub const SELBY: Peer = Peer {
    name: "Selby",
    variable: "PEER_SELBY",
    data: &[],
    results: None,
    marker: "Best first guess score",
};

impl Peer {
    /// Runs the program in a scratch folder, for its total.
    pub fn run(&self, program: &Path, arguments: &str, folder: &Path) -> Result<(u64, Cost)> {
        for file in self.data {
            copy(&program.with_file_name(file), folder)?;
        }
        let mut command = Command::new(program);
        command.args(arguments.split_whitespace()).current_dir(folder);
        let (mut output, cost) = common::measure(&mut command)?;
        if let Some(file) = self.results {
            output = fs::read_to_string(folder.join(file))
                .with_context(|| format!("{} wrote no {file}", self.name))?;
        }
        let total = number_after(self.marker, &output);
        Ok((total.with_context(|| format!("{} gave no total in:\n{output}", self.name))?, cost))
    }
}

fn number_after(marker: &str, text: &str) -> Option<u64> {
    let mut pieces = text.split_once(marker)?.1.split(|symbol: char| !symbol.is_ascii_digit());
    pieces.find(|piece| !piece.is_empty())?.parse().ok()
}

/// The path that an environment variable names, or why there is none.
pub fn locate(variable: &str) -> Result<PathBuf, String> {
    let value = env::var_os(variable).filter(|value| !value.is_empty());
    let value = value.ok_or_else(|| format!("{variable} is not set"))?;
    let path = common::root().join(&value);
    if path.exists() { Ok(path) } else { Err(format!("{variable} names no file: {value:?}")) }
}

/// Copies a file into a folder.
pub fn copy(file: &Path, folder: &Path) -> Result<()> {
    let copied = fs::copy(file, folder.join(file.file_name().unwrap_or_default()));
    copied.map(drop).with_context(|| format!("cannot copy {}", file.display()))
}
