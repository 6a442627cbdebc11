//! The flags that say how much of the machine a search may take.

use std::time::Duration;

use numball_solver::Resources;

use crate::host::Host;

/// More than any machine has cores, yet too few threads to exhaust one.
const MAX_THREADS: i64 = 1024;

/// How much of the machine a search may take.
#[derive(clap::Args, Clone, Debug, Default)]
#[command(next_help_heading = "Resources", about = None, long_about = None)]
pub struct ResourceOptions {
    /// Threads to work on [default: all cores]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=MAX_THREADS))]
    threads: Option<u16>,
    /// The most memory to use, such as 4GiB or 500MB [default: half of what is free]
    #[arg(long, value_name = "SIZE", value_parser = bytes)]
    memory: Option<u64>,
}

impl ResourceOptions {
    /// What the flags allow, and else what the host does.
    pub fn resources(&self, host: &dyn Host) -> Resources {
        let usual = host.resources();
        let threads = self.threads.map(usize::from).or(usual.threads);
        Resources { threads, memory: self.memory.or(usual.memory), ..usual }
    }

    /// The flags again, to be passed on to another command.
    pub(crate) fn flags(&self) -> impl Iterator<Item = String> {
        let threads = self.threads.map(|threads| format!("--threads={threads}"));
        threads.into_iter().chain(self.memory.map(|bytes| format!("--memory={bytes}")))
    }
}

/// Reads a size. `GiB` and a bare `G` count in 1024s, and `GB` in 1000s.
fn bytes(text: &str) -> Result<u64, String> {
    let text = text.trim().to_ascii_lowercase();
    let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    let multiple = |(power, prefix)| match unit.strip_prefix(prefix)? {
        "" | "i" | "ib" => Some(1024f64.powi(power)),
        "b" => Some(1000f64.powi(power)),
        _ => None,
    };
    let unit = (0..).zip(["", "k", "m", "g", "t"]).find_map(multiple);
    match (number.trim().parse::<f64>(), unit) {
        (Ok(number), Some(unit)) if number * unit >= 1024.0 => Ok((number * unit) as u64),
        _ => {
            Err("expected a size with its unit, of 1KiB or more, such as 4GiB, 1.5G or 500MB"
                .into())
        }
    }
}

/// Reads a number of seconds, which may have a fraction.
pub fn seconds(text: &str) -> Result<Duration, String> {
    /// A longer limit is as good as none, and could overflow the clock.
    const CENTURY: f64 = 100.0 * 365.0 * 86_400.0;
    match text.trim().trim_end_matches('s').parse::<f64>() {
        Ok(seconds) if seconds.is_finite() && seconds >= 0.0 => {
            Ok(Duration::from_secs_f64(seconds.abs().min(CENTURY)))
        }
        _ => Err("expected a number of seconds, such as 60 or 0.5".into()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes() {
        for (text, expected) in [
            ("4GiB", Some(4 << 30)),
            ("1.5 g", Some(3 << 29)),
            ("500MB", Some(500_000_000)),
            ("4096", Some(4096)),
            ("0", None),
            ("4", None),
            ("-1G", None),
            ("GiB", None),
            ("4 gigs", None),
        ] {
            assert_eq!(bytes(text).ok(), expected, "{text}");
        }
    }

    #[test]
    fn times() {
        assert_eq!(seconds("0.25"), Ok(Duration::from_millis(250)));
        assert!(seconds("1e300").is_ok());
        assert!(["-1", "nan", "inf", "soon", ""].iter().all(|text| seconds(text).is_err()));
    }
}
