//! Runs the table of cases in `tests/cases` through the command. Python's tests run the same table.

use std::collections::BTreeMap;
use std::fs;

use serde::Deserialize;
use serde_json::{Map, Value};

use crate::runner::{Folder, repository};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Cases {
    case: Vec<Case>,
}

/// `tests/cases/README.md` explains the keys.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Case {
    why: String,
    #[serde(default)]
    files: BTreeMap<String, String>,
    #[serde(default)]
    before: Vec<String>,
    run: String,
    #[serde(default)]
    expected: Map<String, Value>,
    warning: Option<String>,
    error: Option<String>,
    exit: Option<i32>,
}

impl Case {
    /// What is wrong with the command's answer, if anything.
    fn fault(&self) -> Option<String> {
        let folder = Folder::new();
        for (name, text) in &self.files {
            folder.write(name, text);
        }
        for arguments in &self.before {
            folder.run(arguments).exits(0);
        }
        let run = folder.run(&format!("{} --json", self.run));
        let exit = self.exit.unwrap_or(if self.error.is_some() { 2 } else { 0 });
        let is_right = run.code == Some(exit)
            && [&self.warning, &self.error].into_iter().flatten().all(|x| run.stderr.contains(x))
            && self.expected.iter().all(|(key, value)| run.json()[key] == *value)
            && self.files.iter().all(|(name, text)| folder.read(name) == *text);
        (!is_right).then(|| format!("{}: {run:#?}", self.why))
    }
}

#[test]
fn every_case_gets_its_answer() {
    let mut faults = Vec::new();
    for entry in fs::read_dir(repository("tests/cases")).unwrap() {
        let path = entry.unwrap().path();
        if path.extension().is_some_and(|extension| extension == "toml") {
            let cases: Cases = toml::from_str(&fs::read_to_string(path).unwrap()).unwrap();
            faults.extend(cases.case.iter().filter_map(Case::fault));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}
