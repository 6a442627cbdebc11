//! What a check may use, and the ways in which it can fail.

/// Why a claim is not confirmed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    /// The evidence does not bear out the claim.
    #[error("{0}")]
    Refused(String),
    /// The file is no certificate, or is cut short, damaged or too new.
    #[error("{0}")]
    Unreadable(String),
    /// The check needs more memory or threads than it may have.
    #[error("{0}")]
    TooLarge(String),
    /// The caller stopped the check.
    #[error("the check was stopped")]
    Stopped,
}

impl Error {
    /// Says where a refusal arose.
    pub(crate) fn within(self, place: &str) -> Self {
        match self {
            Self::Refused(cause) => Self::Refused(format!("{place}: {cause}")),
            other => other,
        }
    }
}

/// Refuses the claim, unless the condition holds.
macro_rules! require {
    ($condition:expr, $($message:tt)+) => {
        if !$condition {
            return Err($crate::Error::Refused(format!($($message)+)));
        }
    };
}
pub(crate) use require;

/// What a check may use.
#[derive(Clone, Debug)]
pub struct Limits {
    /// In bytes. By default 4 GiB.
    pub memory: u64,
    /// By default, one for each core. With one, the caller's thread does the work and no other starts.
    pub threads: Option<usize>,
}

impl Default for Limits {
    fn default() -> Self {
        Self { memory: 4 << 30, threads: None }
    }
}

/// The memory that is still free. Whatever grows with the file is charged before it is made.
pub(crate) struct Budget {
    allowed: u64,
    used: u128,
}

impl Budget {
    pub fn new(limits: &Limits) -> Self {
        Self { allowed: limits.memory, used: 0 }
    }

    pub fn take(&mut self, bytes: u128, purpose: &str) -> Result<(), Error> {
        self.used = self.used.saturating_add(bytes);
        if self.used <= self.allowed.into() {
            return Ok(());
        }
        // Rounded apart, so that the two never read alike.
        let tenths = |bytes: f64| bytes * 10.0 / 1048576.0;
        let (needed, allowed) =
            (tenths(self.used as f64).ceil() / 10.0, tenths(self.allowed as f64).floor() / 10.0);
        Err(Error::TooLarge(format!(
            "there is no room for {purpose}: the check may use {allowed:.1} MiB of memory, and needs \
             {needed:.1} MiB or more"
        )))
    }
}

/// Is told the share of the work that is done, and says whether to go on.
pub(crate) type Watch<'a> = &'a (dyn Fn(f64) -> bool + Sync);

pub(crate) fn go_on(watch: Watch) -> Result<(), Error> {
    if watch(0.0) { Ok(()) } else { Err(Error::Stopped) }
}
