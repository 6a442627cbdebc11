//! The one line on standard error that shows a command to be at work. It is drawn only on a
//! terminal, and only when the command has printed and asked nothing for a moment.

use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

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
}

struct Line {
    work: Work,
    begun: Instant,
    /// The line, while it is on the screen.
    drawn: Option<ProgressBar>,
    /// How many others are using the terminal, and when the line may next be drawn.
    pauses: usize,
    due: Instant,
}

fn line() -> MutexGuard<'static, Line> {
    static LINE: LazyLock<Mutex<Line>> = LazyLock::new(|| {
        let (work, now) = (Work::default(), Instant::now());
        Mutex::new(Line { work, begun: now, drawn: None, pauses: 0, due: now + QUIET })
    });
    LINE.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Changes what the line says.
pub fn show(change: impl FnOnce(&mut Work)) {
    change(&mut line().work);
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
    let Line { work, begun, drawn, pauses, due } = &mut *line();
    if *pauses > 0 || Instant::now() < *due {
        return;
    }
    *due = Instant::now() + FRAME;
    let bar =
        drawn.get_or_insert_with(|| ProgressBar::new(BAR_STEPS).with_elapsed(begun.elapsed()));
    if bar.is_hidden() {
        return;
    }
    let rest = if work.share.is_some() { "{msg} {wide_bar} {percent:>3}%" } else { "{wide_msg}" };
    let template = format!("{{spinner}} {{elapsed_precise}} {rest}");
    bar.set_style(ProgressStyle::with_template(&template).expect("the template is valid"));
    let message = if work.message.is_empty() { "working" } else { &work.message };
    bar.set_message(format!("{}  {message}", work.label).trim_start().to_owned());
    bar.set_position((work.share.unwrap_or(0.0) * BAR_STEPS as f64) as u64);
    bar.tick();
}
