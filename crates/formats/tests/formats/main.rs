//! The tests of the readers and writers, in one binary.

mod board_logs;
mod input;
mod logs;
mod named_logs;
mod remedies;
mod saved;
mod saved_own_rules;
mod scores;
mod sources;
