//! Runs the binary as a user would, in a folder of its own.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Child, Command};
use std::time::{Duration, Instant};

use serde_json::Value;
use tempfile::TempDir;

/// Far longer than any run needs. It turns a hang into a failure, and measures nothing.
const PATIENCE: Duration = Duration::from_secs(900);

/// Runs a command line, quoted as in a shell, with an empty standard input.
pub fn numball(arguments: &str) -> Run {
    Folder::new().run(arguments)
}

/// A file of the repository, by its path from the root.
pub fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(path)
}

/// A working directory that is removed afterwards.
pub struct Folder(TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> &Self {
        fs::write(self.path(name), contents).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// The command, for a test that starts the process itself.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_numball"));
        command.args(shlex::split(arguments).expect("balanced quotes")).current_dir(&self.0);
        command
    }

    pub fn run(&self, arguments: &str) -> Run {
        self.pipe(arguments, "")
    }

    /// Sends `signal` as soon as the command listens for it, and gives the exit code.
    #[cfg(target_os = "linux")]
    pub fn interrupt(&self, arguments: &str, signal: &str) -> Option<i32> {
        use std::process::Stdio;

        let catches_sigterm = |pid: u32| {
            let status = fs::read_to_string(format!("/proc/{pid}/status")).unwrap();
            let mask = status.lines().find_map(|line| line.strip_prefix("SigCgt:")).unwrap();
            u64::from_str_radix(mask.trim(), 16).unwrap() & (1 << 14) != 0
        };
        let mut command = self.command(arguments);
        let mut child = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
        await_child(&mut child, |child| {
            assert_eq!(child.try_wait().unwrap(), None);
            catches_sigterm(child.id())
        });
        let kill = format!("kill -{signal} {}", child.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
        await_child(&mut child, |child| child.try_wait().unwrap().is_some());
        child.wait().unwrap().code()
    }

    /// Runs with `input` as standard input.
    pub fn pipe(&self, arguments: &str, input: impl AsRef<[u8]>) -> Run {
        Self::finish(self.command(arguments), arguments, input.as_ref())
    }

    /// Runs as a release would that knows this revision of the engine to be faulty.
    pub fn distrusting(&self, revision: u32, arguments: &str) -> Run {
        let mut command = self.command(arguments);
        command.env("NUMBALL_FAULTY_REVISIONS", revision.to_string());
        Self::finish(command, arguments, b"")
    }

    fn finish(command: Command, arguments: &str, input: &[u8]) -> Run {
        let mut command = assert_cmd::Command::from_std(command);
        let output = command.write_stdin(input).timeout(PATIENCE).output().unwrap();
        Run {
            arguments: arguments.to_owned(),
            code: output.status.code(),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    }
}

/// Waits until `is_ready`. If that never comes, it kills the child and fails.
pub fn await_child(child: &mut Child, mut is_ready: impl FnMut(&mut Child) -> bool) {
    let start = Instant::now();
    while !is_ready(child) {
        if start.elapsed() > PATIENCE {
            child.kill().unwrap();
            panic!("the command hangs");
        }
        std::thread::sleep(Duration::from_millis(2));
    }
}

/// What a run left behind. Each check shows all of it when it fails.
#[derive(Debug)]
pub struct Run {
    pub arguments: String,
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Run {
    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, Some(code), "numball {}: {self:#?}", self.arguments);
        self
    }

    /// Checks that standard output has `text` in it.
    #[track_caller]
    pub fn prints(self, text: &str) -> Self {
        assert!(self.stdout.contains(text), "no {text:?} on standard output: {self:#?}");
        self
    }

    /// Checks that standard error has `text` in it.
    #[track_caller]
    pub fn complains(self, text: &str) -> Self {
        assert!(self.stderr.contains(text), "no {text:?} on standard error: {self:#?}");
        self
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|error| panic!("{error}: {self:#?}"))
    }
}
