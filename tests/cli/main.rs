//! End-to-end tests of the `numball` binary: a module for each topic, and one runner.

mod clue_commands;
mod clue_logs;
mod equilibrium;
mod known_results;
mod next;
mod rule_files;
mod runner;
mod solve;
mod tables;
mod usage;
mod variants;
mod verify;
