//! All that a request takes from its surroundings.

#[cfg(not(target_family = "wasm"))]
mod disk;
#[cfg(not(target_family = "wasm"))]
mod processes;
mod programs;
#[cfg(not(target_family = "wasm"))]
mod saving;

use std::any::Any;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use numball_formats::input::Opened;
use numball_solver::{Monitor, Resources};

#[cfg(not(target_family = "wasm"))]
pub use self::disk::Disk;
#[cfg(not(target_family = "wasm"))]
pub use self::processes::Processes;
pub use self::programs::{Heard, Program, Programs};
use crate::words::Spelling;

/// A front end, as a request sees it. As a [`Monitor`] it is the clock, says when to stop, and is
/// told of progress and of warnings. Every method is called on the thread that made the request.
pub trait Host: Monitor {
    /// Where files are read and saved.
    fn files(&self) -> &dyn Files;

    /// Where `judge` starts programs. By default, a request can start none.
    fn programs(&self) -> Option<&dyn Programs> {
        None
    }

    /// The threads and the memory for a request that names none.
    fn resources(&self) -> Resources {
        Resources::default()
    }

    /// How the user gives a setting.
    fn spelling(&self) -> Spelling {
        Spelling::Flags
    }

    /// A seed for a request that names none.
    fn random_seed(&self) -> u64 {
        self.now().subsec_nanos().into()
    }

    /// A piece of work begins, which can be stopped with a result. `name` may be empty.
    fn begin(&self, _name: &str) {}

    /// Which `share` of some `work` is done, from 0 to 1.
    fn share_done(&self, _work: &str, _share: f64) {}

    /// Something that is neither the result nor a warning, such as which file was written.
    fn note(&self, _text: &str) {}

    /// The user is to type what this text asks for, on standard input.
    fn prompt(&self, _text: &str) {}
}

/// What the file `-` is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StandardInput {
    /// The host has none.
    Absent,
    /// Somebody would have to type.
    Terminal,
    /// A pipe or a file was put there.
    Redirected,
    /// Something else, such as a device.
    Other,
}

/// A lock, which lasts until it is dropped.
pub type Lock = Box<dyn Any + Send + Sync>;

/// A place that holds files.
pub trait Files: Sync {
    /// Opens a file. If a read would have to wait for long, it fails with `WouldBlock` after a
    /// moment, and is tried again.
    fn open(&self, name: &Path) -> io::Result<Opened<'_>>;

    /// The size of a plain file. `None` if there is none of that name.
    fn size(&self, name: &Path) -> Option<u64>;

    /// What the file `-` is.
    fn standard_input(&self) -> StandardInput;

    /// The one name that all names of a file lead to. The file need not exist.
    fn resolve(&self, name: &Path) -> PathBuf;

    /// Finds out now whether [`save`](Self::save) would be refused.
    fn check_writable(&self, name: &Path) -> io::Result<()>;

    /// Gives a file new contents. If that fails, or the process dies, it keeps the old ones.
    fn save(&self, name: &Path, write: &dyn Fn(&mut dyn Write) -> io::Result<()>)
    -> io::Result<()>;

    /// The names in a folder.
    fn list(&self, folder: &Path) -> io::Result<Vec<String>>;

    /// Makes a folder, unless it exists.
    fn create_folder(&self, folder: &Path) -> io::Result<()>;

    /// Keeps other runs from a file or a folder. `None` if, after a moment, one still holds it.
    fn lock(&self, name: &Path) -> Option<Lock>;
}
