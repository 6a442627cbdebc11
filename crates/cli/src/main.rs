//! The `numball` command.

fn main() {}
