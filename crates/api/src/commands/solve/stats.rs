//! `solve --stats`: the counters of the exact search.

use numball_report::{Document, Report, Table};
use numball_solver::Counter;
use serde_json::{Value, json};

/// The counters that counted something.
pub struct Stats(Vec<Counter>);

impl Stats {
    pub fn new(counters: &[Counter]) -> Self {
        let is_used = |counter: &&Counter| counter.by_size.iter().any(|&count| count > 0);
        Self(counters.iter().filter(is_used).cloned().collect())
    }

    /// The classes of set size in which something was counted, with their names.
    fn classes(&self) -> Vec<(usize, String)> {
        let classes = self.0.first().map_or(0, |counter| counter.by_size.len());
        let is_used = |&class: &usize| self.0.iter().any(|counter| counter.by_size[class] > 0);
        let name = |class: usize| match 1u64 << class {
            least if class + 1 == classes => format!("{least}+"),
            1 => "1".to_owned(),
            least => format!("{least}-{}", 2 * least - 1),
        };
        (0..classes).filter(is_used).map(|class| (class, name(class))).collect()
    }
}

impl Report for Stats {
    fn document(&self) -> Document {
        let mut document = Document::default();
        if self.0.is_empty() {
            document.paragraph("There are no counters, since the exact search had nothing to do.");
            return document;
        }
        let classes = self.classes();
        let header = ["counter"].into_iter().chain(classes.iter().map(|(_, name)| name.as_str()));
        let mut table = Table::new(header).numeric(1..=classes.len());
        for counter in &self.0 {
            let counts = classes.iter().map(|&(class, _)| counter.by_size[class].to_string());
            table.row([counter.name.to_owned()].into_iter().chain(counts));
        }
        document.table(table.titled("What the search did, by the number of candidates"));
        document
    }

    fn json(&self) -> Value {
        let classes = self.classes();
        let row = |counter: &Counter| {
            let cell =
                |(class, name): &(usize, String)| (name.clone(), json!(counter.by_size[*class]));
            (counter.name, Value::from_iter(classes.iter().map(cell)))
        };
        self.0.iter().map(row).collect()
    }
}
