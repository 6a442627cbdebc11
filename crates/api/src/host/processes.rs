//! The programs of this machine.

use std::io::{self, ErrorKind, Read, Write};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use super::{Heard, Program, Programs};

/// How long the pipes of a program that has ended may stay open. Only a child that has left its
/// process group holds them for so long.
const LAST_WORDS: Duration = Duration::from_secs(1);

/// The time between two looks at a program that has closed its output.
const MOMENT: Duration = Duration::from_micros(500);

/// The programs of this machine. Each gets a process group, which is stopped with it.
#[derive(Clone, Copy, Debug)]
pub struct Processes;

impl Programs for Processes {
    fn start(&self, name: &str, arguments: &[String]) -> io::Result<Box<dyn Program>> {
        let mut command = Command::new(name);
        command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        // The channel has a bound, so a flood waits in its pipe and takes no memory.
        let ((input, texts), (ear, heard)) = (mpsc::channel(), mpsc::sync_channel(4));
        let mut process = Process { child: command.spawn()?, input: Some(input), heard, end: None };
        let Child { stdin, stdout, stderr, .. } = &mut process.child;
        let mut stdin = stdin.take().expect("it is piped");
        relay(stdout.take().expect("it is piped"), Heard::Output, ear.clone())?;
        relay(stderr.take().expect("it is piped"), Heard::Complaint, ear)?;
        thread::Builder::new()
            .spawn(move || texts.iter().try_for_each(|own| stdin.write_all(own.as_bytes())))?;
        Ok(Box::new(process))
    }
}

/// Passes on all that comes from a pipe, until either side is gone.
fn relay(
    mut pipe: impl Read + Send + 'static,
    heard: fn(Vec<u8>) -> Heard,
    ear: SyncSender<Heard>,
) -> io::Result<()> {
    let pass_on = move || {
        let mut bytes = [0; 1 << 13];
        loop {
            match pipe.read(&mut bytes) {
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Ok(size @ 1..) if ear.send(heard(bytes[..size].to_vec())).is_ok() => {}
                _ => break,
            }
        }
    };
    thread::Builder::new().spawn(pass_on).map(drop)
}

struct Process {
    child: Child,
    input: Option<Sender<String>>,
    heard: Receiver<Heard>,
    /// How and when it ended.
    end: Option<(ExitStatus, Instant)>,
}

impl Program for Process {
    fn tell(&mut self, text: String) {
        // A program that no longer reads shows that by its silence or its end.
        _ = self.input.as_ref().map(|input| input.send(text));
    }

    fn close_input(&mut self) {
        self.input = None;
    }

    fn listen(&mut self, patience: Duration) -> Option<Heard> {
        let is_closed = match self.heard.recv_timeout(patience) {
            Ok(heard) => return Some(heard),
            Err(silence) => silence == RecvTimeoutError::Disconnected,
        };
        if self.end.is_none()
            && let Ok(Some(status)) = self.child.try_wait()
        {
            self.stop_group();
            self.end = Some((status, Instant::now()));
        }
        let end = self.end.filter(|(_, when)| is_closed || when.elapsed() > LAST_WORDS);
        if is_closed && end.is_none() {
            thread::sleep(MOMENT);
        }
        end.map(|(status, _)| Heard::End(status.to_string()))
    }
}

impl Process {
    #[cfg(unix)]
    fn stop_group(&mut self) {
        use rustix::process::{Pid, Signal, kill_process_group};
        _ = kill_process_group(Pid::from_child(&self.child), Signal::KILL);
    }

    /// Windows finds the children only of a program that still runs.
    #[cfg(not(unix))]
    fn stop_group(&mut self) {
        if let Ok(None) = self.child.try_wait() {
            let id = self.child.id().to_string();
            _ = Command::new("taskkill").args(["/F", "/T", "/PID", &id]).output();
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        if self.end.is_none() {
            self.stop_group();
            _ = self.child.kill();
            _ = self.child.wait();
        }
    }
}
