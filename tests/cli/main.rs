//! End-to-end tests of the `numball` binary: a module for each topic, and one runner.

mod runner;
mod usage;
