//! End-to-end tests of the `numball` binary: a module for each topic, and one runner.

mod clue_commands;
mod clue_logs;
mod rule_files;
mod runner;
mod usage;
