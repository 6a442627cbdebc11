//! The flags that save a tree.

use std::path::PathBuf;

#[derive(clap::Args)]
#[command(about = None, long_about = None)]
pub struct TreeOutArgs {
    /// Save the tree as .json, .csv, .txt, .html (a page) or .dot, or its chart as .svg; may repeat
    #[arg(id = "out", long, value_name = "FILE")]
    pub paths: Vec<PathBuf>,
    /// Write .csv files for Excel, so that it keeps leading zeros and any language
    #[arg(long, requires = "out")]
    pub excel: bool,
    /// Levels of replies in a .dot file [default: as many as fit 100 boxes, and at least 1]
    #[arg(long, value_name = "N", requires = "out")]
    pub dot_levels: Option<usize>,
}
