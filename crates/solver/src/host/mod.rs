//! All that the solver takes from the machine that it runs on.

mod free_memory;
pub(crate) mod grace;
mod machine;
mod supervisor;

pub(crate) use free_memory::memory_budget;
pub(crate) use machine::{Deadline, cores, processor, thread_pool, timed};
pub(crate) use supervisor::{SMALL, Supervisor};
