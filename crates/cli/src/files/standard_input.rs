//! Standard input, which is often a file that the shell has opened.

use std::fs::File;
use std::io;

/// A second handle to it, by which a file's size shows.
pub fn as_file() -> Option<File> {
    #[cfg(unix)]
    let handle = std::os::fd::AsFd::as_fd(&io::stdin()).try_clone_to_owned();
    #[cfg(windows)]
    let handle = std::os::windows::io::AsHandle::as_handle(&io::stdin()).try_clone_to_owned();
    handle.ok().map(File::from)
}
