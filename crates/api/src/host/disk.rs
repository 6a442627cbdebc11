//! The files of this machine.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind, IsTerminal, Read, Write};
use std::path::{self, Path, PathBuf};
use std::time::Duration;

use numball_formats::input::Opened;

use super::{Files, Lock, StandardInput, saving};

/// How long a read or a lock waits, before its caller may look at the clock again.
const MOMENT: Duration = Duration::from_millis(50);

/// The files of this machine.
#[derive(Clone, Copy, Debug)]
pub struct Disk {
    has_standard_input: bool,
}

impl Disk {
    /// For a command: `-` is standard input.
    pub const WITH_STANDARD_INPUT: Self = Self { has_standard_input: true };
    /// For a library: `-` is a name like any other.
    pub const WITHOUT_STANDARD_INPUT: Self = Self { has_standard_input: false };

    fn is_standard_input(self, name: &Path) -> bool {
        self.has_standard_input && name == "-"
    }
}

impl Files for Disk {
    fn open(&self, name: &Path) -> io::Result<Opened<'_>> {
        let file = if self.is_standard_input(name) { standard_input()? } else { open(name)? };
        let metadata = file.metadata().ok().filter(fs::Metadata::is_file);
        Ok(match metadata {
            Some(metadata) => Opened { reader: Box::new(file), size: Some(metadata.len()) },
            None => Opened { reader: Box::new(Stream(file)), size: None },
        })
    }

    fn size(&self, name: &Path) -> Option<u64> {
        fs::metadata(name).ok().filter(fs::Metadata::is_file).map(|own| own.len())
    }

    fn standard_input(&self) -> StandardInput {
        match standard_input().ok().filter(|_| self.has_standard_input) {
            None => StandardInput::Absent,
            Some(file) if file.is_terminal() => StandardInput::Terminal,
            Some(file) if is_file_or_pipe(&file) => StandardInput::Redirected,
            Some(_) => StandardInput::Other,
        }
    }

    fn resolve(&self, name: &Path) -> PathBuf {
        resolve(if self.is_standard_input(name) { Path::new("/dev/stdin") } else { name })
    }

    fn check_writable(&self, name: &Path) -> io::Result<()> {
        if name == "-" || name.to_string_lossy().ends_with(path::is_separator) {
            return Err(io::Error::other("it must name a file"));
        }
        saving::check(&resolve(name))
    }

    fn save(
        &self,
        name: &Path,
        write: &dyn Fn(&mut dyn Write) -> io::Result<()>,
    ) -> io::Result<()> {
        saving::replace(&resolve(name), write)
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<String>> {
        saving::clear_drafts(folder, None);
        let name = |entry: fs::DirEntry| entry.file_name().to_string_lossy().into_owned();
        fs::read_dir(folder)?.map(|entry| entry.map(name)).collect()
    }

    fn create_folder(&self, folder: &Path) -> io::Result<()> {
        fs::create_dir_all(folder)
    }

    fn lock(&self, name: &Path) -> Option<Lock> {
        let lock = lock(&resolve(name));
        if lock.is_none() {
            std::thread::sleep(MOMENT);
        }
        lock
    }
}

/// Follows symbolic links, also one to a file that is yet to be made.
fn resolve(name: &Path) -> PathBuf {
    let mut path = path::absolute(name).unwrap_or_else(|_| name.to_owned());
    // Links that loop give another error than "not found".
    while fs::metadata(&path).is_err_and(|error| error.kind() == ErrorKind::NotFound)
        && let Ok(next) = fs::read_link(&path)
    {
        path.set_file_name(next);
    }
    let beside = || Some(fs::canonicalize(path.parent()?).ok()?.join(path.file_name()?));
    fs::canonicalize(&path).ok().or_else(beside).unwrap_or(path)
}

/// Saving replaces a file, so its lock is on another file beside it. Where the file system has no
/// locks, nobody else gets one either, and the work goes on.
fn lock(target: &Path) -> Option<Lock> {
    struct Held(PathBuf, #[expect(dead_code, reason = "it holds the lock")] File);
    impl Drop for Held {
        fn drop(&mut self) {
            _ = fs::remove_file(&self.0);
        }
    }
    let name = target.file_name().unwrap_or_default().to_string_lossy();
    let path = target.with_file_name(format!(".{name}.lock"));
    let opened = if target.is_dir() { File::open(target) } else { File::create(&path) };
    let Ok(file) = opened else { return Some(Box::new(())) };
    match file.try_lock() {
        Err(TryLockError::WouldBlock) => None,
        _ if target.is_dir() => Some(Box::new(file)),
        // The last holder may have removed it in the meantime.
        _ => path.exists().then(|| Box::new(Held(path, file)) as Lock),
    }
}

/// A pipe or a device, whose next bytes may never come.
struct Stream(File);

impl Read for Stream {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        #[cfg(unix)]
        {
            use rustix::event::{PollFd, PollFlags, poll};
            let moment = MOMENT.try_into().map_err(io::Error::other)?;
            if poll(&mut [PollFd::new(&self.0, PollFlags::IN)], Some(&moment)).unwrap_or(0) == 0 {
                return Err(ErrorKind::WouldBlock.into());
            }
        }
        self.0.read(bytes)
    }
}

/// Does not wait for a named pipe's writer.
fn open(name: &Path) -> io::Result<File> {
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::custom_flags(
        &mut options,
        rustix::fs::OFlags::NONBLOCK.bits().cast_signed(),
    );
    options.read(true).open(name)
}

fn standard_input() -> io::Result<File> {
    #[cfg(unix)]
    let handle = std::os::fd::AsFd::as_fd(&io::stdin()).try_clone_to_owned();
    #[cfg(windows)]
    let handle = std::os::windows::io::AsHandle::as_handle(&io::stdin()).try_clone_to_owned();
    handle.map(File::from)
}

fn is_file_or_pipe(file: &File) -> bool {
    #[cfg(unix)]
    let is_pipe = std::os::unix::fs::FileTypeExt::is_fifo;
    #[cfg(not(unix))]
    let is_pipe = |_: &fs::FileType| true;
    file.metadata().is_ok_and(|own| own.is_file() || is_pipe(&own.file_type()))
}
