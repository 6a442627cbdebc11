//! All that the solver takes from the machine that it runs on.

#[cfg(not(target_family = "wasm"))]
mod free_memory;
mod machine;
mod supervisor;

pub(crate) use machine::{Threads, memory_budget, processor, usable_cores};
pub(crate) use supervisor::{Supervisor, heeding, scan};
