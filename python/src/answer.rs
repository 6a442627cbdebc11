//! A result as plain data, which Python can keep, show and pickle.

use std::collections::BTreeMap;

use numball_formats::saved::Saved;
use numball_report::{Report, Save, plain};
use pyo3::IntoPyObject;

use crate::error::Result;

#[derive(Default, IntoPyObject)]
pub struct Answer {
    /// What the command prints with `--json`, and without.
    pub json: String,
    pub text: String,
    /// The contents of each file that `--out` could write, by extension.
    pub files: BTreeMap<&'static str, Vec<u8>>,
    /// The JSON file of the tree, if there is one.
    pub tree: Option<String>,
    pub warnings: Vec<String>,
}

impl Answer {
    pub fn new(report: &impl Report) -> Self {
        Self { json: report.json().to_string(), text: report.text(&plain), ..Self::default() }
    }

    pub fn with_files<R: Report + Save>(report: &R) -> Result<Self> {
        let mut answer = Self::new(report);
        for &format in R::FORMATS {
            report.write(format, answer.files.entry(format.extension()).or_default())?;
        }
        Ok(answer)
    }

    pub fn with_tree(self, saved: &Saved) -> Result<Self> {
        let mut file = Vec::new();
        saved.write_json(&mut file)?;
        Ok(Self { tree: Some(String::from_utf8(file)?), ..self })
    }
}
