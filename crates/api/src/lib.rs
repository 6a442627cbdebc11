//! The one way into numball. The command and the Python package only translate to it, so they give
//! the same answers, warnings and errors.
//!
//! ```
//! use numball_api::{Disk, Files, Host, Monitor, Request};
//!
//! struct Quiet;
//! impl Monitor for Quiet {}
//! impl Host for Quiet {
//!     fn files(&self) -> &dyn Files {
//!         &Disk::WITHOUT_STANDARD_INPUT
//!     }
//! }
//!
//! let keys = serde_json::json!({ "do": "count", "clue": ["123 1 1", "356 1 0"] });
//! let response = numball_api::run(serde_json::from_value::<Request>(keys)?, &Quiet).unwrap();
//! assert_eq!(response.json["count"], 5);
//! # Ok::<(), serde_json::Error>(())
//! ```
//!
//! A [`Request`] is a command with its flags. [`run`] answers it with a [`Response`], and asks the
//! [`Host`] for all that lies outside: the clock, the wish to stop, memory, threads and files.

#[macro_use]
mod words;

mod blame;
mod commands;
mod contradiction;
mod error;
mod falsehood;
mod files;
mod following;
mod host;
mod keys;
mod options;
mod own_strategy;
mod position;
mod request;
mod response;
mod search;
mod session;

pub use blame::keys_at_fault;
pub use contradiction::Contradiction;
pub use error::{Error, ErrorKind, Result};
pub use falsehood::Falsehood;
pub use files::{save_rendered, save_tree, tree_formats};
pub use following::follow;
#[cfg(not(target_family = "wasm"))]
pub use host::{Disk, Processes};
pub use host::{Files, Heard, Host, Lock, Program, Programs, StandardInput};
pub use keys::refusal;
pub use numball_report::Language;
pub use numball_solver::{Monitor, Progress};
pub use options::{ResourceOptions, RuleOptions};
pub use position::{Position, require_plain};
pub use request::{Attached, OwnStrategy, Request};
pub use response::{Data, Outcome, Rendered, Response};
pub use words::{Spelling, escaped};

/// Answers a request. Its files are saved, and its warnings are told to the host, on the way.
///
/// # Errors
/// When the input is bad, no secret fits the clues, or the work is stopped before it has a result.
pub fn run(request: Request, host: &dyn Host) -> Result<Response> {
    let Request { name, command, common, attached } = request;
    attached.check_names()?;
    let mut session = session::Session::new(host, common, attached);
    session.plain_only = (!command.takes_any_game()).then_some(name);
    if !command.is_timed_as_a_whole() {
        session = session.until(host.deadline());
    }
    let mut response = command.run(&session).map_err(|error| session.settle(error))?;
    if host.should_stop() {
        response.outcome = Outcome::Interrupted;
    }
    response.inputs = session.inputs();
    response.tree = response.tree.map(|(tree, at)| (tree, at.read_from(session.inputs())));
    Ok(response)
}

#[cfg(doctest)]
#[doc = include_str!("../../../docs/rust.md")]
struct Manual;
