//! The groups of flags that commands share, and the code that checks and loads each.

mod clues;
mod question;
mod resources;
mod rules;
mod unused;

pub(crate) use clues::ClueOptions;
pub(crate) use question::{AimOptions, QuestionOptions, TreeQuestion};
pub use resources::ResourceOptions;
pub(crate) use resources::seconds;
pub use rules::RuleOptions;
