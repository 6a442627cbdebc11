//! The results of numball as text, JSON, tables, charts and pages. Nothing here prints or opens a
//! file: each front end decides where the output goes.
//!
//! ```
//! use numball_formats::input::Notation;
//! use numball_formats::saved::Saved;
//! use numball_core::{Preset, Rules};
//! use numball_report::{Format, Subject, Report, Save, SolutionReport, TreeReport, plain};
//! use numball_solver::{Question, Resources, Solver};
//!
//! let rules = Rules::from(Preset::Baseball);
//! let solver = Solver::new(&rules, &[], &Resources::default())?;
//! let solution = solver.solve(&Question::default(), &())?;
//!
//! let subject = Subject::new(&rules, &[], Notation::Numbers);
//! let text = SolutionReport::new(subject, &solution.summary).text(&plain);
//! assert!(text.contains("6 guesses at worst, 2337 in total"));
//!
//! let saved = Saved::new(rules, Vec::new(), solution.tree.unwrap(), Some(solution.summary));
//! let mut page = Vec::new();
//! TreeReport::new(&saved, Notation::Numbers).write(Format::Html, &mut page)?;
//! assert!(String::from_utf8(page)?.contains("any of 504 secrets in at most 6 guesses"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Each kind of result has a type that borrows it. [`Report`] gives it as JSON, or as a [`Document`]
//! for a terminal, a notebook, Markdown or a page. [`Save`] gives the contents of a file.

mod chart;
mod comparison;
mod document;
mod duel;
mod equilibrium;
mod glossary;
mod judgement;
mod language;
mod missing_secret;
mod mix;
mod nouns;
mod percent;
mod prose;
mod ranking;
mod render;
mod report;
mod review;
mod save;
mod short_paths;
mod solution;
mod static_play;
mod subject;
mod sweep;
mod tree;
mod tree_review;
mod verified;
mod wording;

pub use comparison::ComparisonReport;
pub use document::{Document, Emphasis, Paint, Table, Text, plain};
pub use duel::DuelReport;
pub use equilibrium::EquilibriumReport;
pub use judgement::{Failure, JudgementReport};
pub use language::Language;
pub use missing_secret::missing_secret_hint;
pub use prose::description;
pub use ranking::RankingReport;
pub use report::Report;
pub use review::ReviewReport;
pub use save::{Format, Save};
pub use solution::SolutionReport;
pub use static_play::StaticReport;
pub use subject::Subject;
pub use sweep::SweepReport;
pub use tree::TreeReport;
pub use tree_review::{Loss, TreeReviewReport};
pub use verified::VerifiedTree;
pub use wording::counted;
