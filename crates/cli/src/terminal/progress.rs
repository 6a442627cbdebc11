//! The one line on standard error that shows a command to be at work. It is drawn only on a
//! terminal, and only when the command has printed and asked nothing for a moment. Elsewhere, it
//! is written now and then if that is asked for.

use std::io::{self, Write};
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use indicatif::{FormattedDuration, HumanDuration, ProgressBar, ProgressStyle};

use super::pace::Pace;

/// Work that ends sooner than this shows no line.
const QUIET: Duration = Duration::from_millis(400);

/// The time between two drawings.
const FRAME: Duration = Duration::from_millis(50);

/// The steps of the bar that shows how much of a piece of work is done.
const BAR_STEPS: u64 = 1000;

/// What the line says of the work at hand.
#[derive(Default)]
pub struct Work {
    /// Its name, when there are several pieces.
    pub label: String,
    pub message: String,
    /// How much of it is done, from 0 to 1, if that is known.
    pub share: Option<f64>,
    /// The same for a proof, where it is a rough estimate.
    pub proved: Option<f64>,
    pace: Pace,
}

impl Work {
    fn describe(&mut self, spent: Duration) -> String {
        let message = if self.message.is_empty() { "working" } else { &self.message };
        let mut text = format!("{}  ", self.label).trim_start().to_owned();
        if let Some(share) = self.proved {
            text += &match (share * 100.0) as u8 {
                0 => "under 1% done, ".into(),
                percent => format!("about {percent}% done, "),
            };
            text.extend(
                self.pace
                    .rest(spent, share)
                    .map(|rest| format!("{:#} left, ", HumanDuration(rest))),
            );
        }
        text + message
    }
}

struct Line {
    work: Work,
    begun: Instant,
    /// The line, while it is on the screen.
    drawn: Option<ProgressBar>,
    /// How many others are using the terminal, and when the line may next be drawn.
    pauses: usize,
    due: Instant,
    /// With no terminal: when the next line is written, if any are.
    logged: Option<Duration>,
}

fn line() -> MutexGuard<'static, Line> {
    static LINE: LazyLock<Mutex<Line>> = LazyLock::new(|| {
        let (work, now) = (Work::default(), Instant::now());
        Mutex::new(Line {
            work,
            begun: now,
            drawn: None,
            pauses: 0,
            due: now + QUIET,
            logged: None,
        })
    });
    LINE.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Changes what the line says.
pub fn show(change: impl FnOnce(&mut Work)) {
    change(&mut line().work);
}

/// Has the line written to a standard error that is no terminal: after a second, then ever more
/// seldom, and at least every ten minutes.
pub fn log() {
    line().logged = Some(Duration::from_secs(1));
}

/// Forgets the work so far, and sets the line's clock to zero.
pub fn reset() {
    pause(|| {
        let mut line = line();
        (line.work, line.begun) = (Work::default(), Instant::now());
    });
}

/// Keeps the line off the screen while `act` prints, or waits for the user.
pub fn pause<T>(act: impl FnOnce() -> T) -> T {
    hide();
    let outcome = act();
    let mut line = line();
    (line.pauses, line.due) = (line.pauses - 1, Instant::now() + QUIET);
    outcome
}

/// Takes the line off the screen for good.
pub fn hide() {
    let mut line = line();
    line.pauses += 1;
    line.drawn.take().inspect(|drawn| drawn.finish_and_clear());
}

/// Draws the line, if it is due.
pub fn tick() {
    let Line { work, begun, drawn, pauses, due, logged } = &mut *line();
    if *pauses > 0 || Instant::now() < *due {
        return;
    }
    *due = Instant::now() + FRAME;
    let bar =
        drawn.get_or_insert_with(|| ProgressBar::new(BAR_STEPS).with_elapsed(begun.elapsed()));
    let spent = begun.elapsed();
    let message = work.describe(spent);
    if bar.is_hidden() {
        if logged.is_some_and(|next| next <= spent) {
            *logged = Some(spent + spent.min(Duration::from_secs(600)));
            let share = work.share.map(|own| format!(" {:.0}%", own * 100.0)).unwrap_or_default();
            _ = writeln!(io::stderr(), "{} {message}{share}", FormattedDuration(spent));
        }
        return;
    }
    let rest = if work.share.is_some() { "{msg} {wide_bar} {percent:>3}%" } else { "{wide_msg}" };
    let template = format!("{{spinner}} {{elapsed_precise}} {rest}");
    bar.set_style(ProgressStyle::with_template(&template).expect("the template is valid"));
    bar.set_message(message);
    bar.set_position((work.share.unwrap_or(0.0) * BAR_STEPS as f64) as u64);
    bar.tick();
}
