//! Upright bars: how many secrets take 1, 2, ... guesses.

use numball_core::{phrase, say};

use super::measure::text_width;
use super::{Chart, Label, PANEL_WIDTH, Panel, Rectangle};
use crate::Subject;
use crate::wording::counted;

/// The height of the tallest bar.
const PLOT: f64 = 140.0;
/// The room below the bars, for the numbers of guesses and the name of that axis.
const FOOT: f64 = 38.0;
/// The room that a line of text takes across its direction.
const THICKNESS: f64 = 12.0;
/// The most numbers along the foot, and the most steps up the side.
const TICKS: usize = 14;
const LEVELS: u64 = 4;
/// More than the error of a sum of expected counts.
const ROUNDING: f64 = 1e-6;
/// The most bars of a short histogram. Longer ones have a scale of their own.
const SHORT_BARS: usize = 24;

impl Chart {
    pub fn histogram_title() -> &'static str {
        phrase!("Secrets by number of guesses")
    }

    /// What the bars count for these subjects.
    pub fn histogram_key(subjects: &[Subject]) -> String {
        let has_clues = subjects.iter().any(|own| !own.clues.is_empty());
        if subjects.iter().any(|own| own.rules.boards() > 1) {
            let after = if has_clues { phrase!(" after the clues") } else { "" };
            return say!(
                "A bar counts the ways to choose the secrets that take exactly so many \
                 guesses{after}, each once.",
                after
            );
        }
        let bars: String = match has_clues {
            true => phrase!(
                "A bar counts the secrets that take exactly so many guesses after the clues."
            ),
            false => phrase!("A bar counts the secrets that take exactly so many guesses."),
        }
        .into();
        let weights = phrase!(
            "It counts each secret once, whatever its weight. Totals and averages count a \
            secret as often as it weighs."
        );
        let is_weighted = subjects.iter().any(|own| own.rules.is_weighted());
        if is_weighted { format!("{bars} {weights}") } else { bars }
    }
}

impl Panel {
    /// A panel for each list of counts. An expected count may be a fraction.
    ///
    /// Bars of one height are the same share of their panels' secrets. Very long histograms have a
    /// scale of their own, so that they don't squeeze the others.
    pub fn histograms(all: &[Vec<f64>]) -> Vec<Self> {
        Self::histograms_of(phrase!("secrets"), all)
    }

    /// The same, with a name for what is counted.
    pub fn histograms_of(side: &'static str, all: &[Vec<f64>]) -> Vec<Self> {
        let is_long = |counts: &[f64]| counts.len() > SHORT_BARS;
        let (long, short): (Vec<_>, Vec<_>) =
            all.iter().map(Vec::as_slice).partition(|counts| is_long(counts));
        let long_foot = if short.is_empty() {
            phrase!("guesses")
        } else {
            phrase!("guesses, on a longer scale")
        };
        let (long, short) = (Scale::of(&long, long_foot), Scale::of(&short, phrase!("guesses")));
        all.iter()
            .map(|counts| if is_long(counts) { &long } else { &short }.draw(side, counts))
            .collect()
    }
}

/// How a count is written above its bar.
#[derive(Clone, Copy)]
enum Counts {
    Level,
    Turned,
    /// The bars are too thin, and only the axis tells their height.
    Omitted,
}

/// What the panels of one chart share.
struct Scale {
    bars: usize,
    /// The share of a panel's secrets that fills its height.
    tallest: f64,
    /// The name of the horizontal axis.
    foot: &'static str,
    left: f64,
    baseline: f64,
    /// The width of a bar and its gap.
    step: f64,
    counts: Counts,
}

impl Scale {
    fn of(all: &[&[f64]], foot: &'static str) -> Self {
        let bars = all.iter().map(|counts| counts.len()).max().unwrap_or(0);
        let peak = |counts: &&[f64]| counts.iter().copied().fold(0.0, f64::max) / secrets(counts);
        let tallest = all.iter().map(peak).fold(0.0, f64::max);
        let most = all.iter().map(|counts| tallest * secrets(counts)).fold(1.0, f64::max);
        let left = THICKNESS + 12.0 + text_width(&format!("{most:.0}"));
        let step = (PANEL_WIDTH - left) / bars.max(1) as f64;
        let widths = all.iter().copied().flatten().map(|&own| text_width(&number(own)));
        let widest = widths.fold(0.0, f64::max);
        let (counts, headroom) = match step {
            _ if widest <= step + 2.0 => (Counts::Level, THICKNESS),
            THICKNESS.. => (Counts::Turned, widest),
            _ => (Counts::Omitted, 0.0),
        };
        Self { bars, tallest, foot, left, baseline: headroom + 8.0 + PLOT, step, counts }
    }

    fn centre(&self, guesses: usize) -> f64 {
        self.left + (guesses as f64 - 0.5) * self.step
    }

    fn draw(&self, side: &str, counts: &[f64]) -> Panel {
        let mut panel =
            Panel { width: PANEL_WIDTH, height: self.baseline + FOOT, ..Panel::default() };
        let most = (self.tallest * secrets(counts) - ROUNDING).ceil().max(1.0);
        let width = if self.step < 4.0 { self.step } else { (0.76 * self.step).min(64.0) };
        for (guesses, &count) in (1..).zip(counts).filter(|(_, count)| **count > 0.0) {
            let (centre, height) = (self.centre(guesses), (PLOT * count / most).max(1.0));
            let (x, y) = (centre - width / 2.0, self.baseline - height);
            let tip = format!("{}: {}", counted(guesses as u64, "guess"), number(count));
            panel.rectangles.push(Rectangle { x, y, width, height, opacity: 1.0, tip });
            let label = |x| Label::figure(x, y - 5.0, number(count));
            panel.labels.extend(match self.counts {
                Counts::Level => Some(label(centre)),
                Counts::Turned => Some(label(centre + 4.0).anchored("start").turned()),
                Counts::Omitted => None,
            });
        }
        self.add_side(&mut panel, side, most);
        self.add_foot(&mut panel);
        panel
    }

    /// `most` secrets fill the height.
    fn add_side(&self, panel: &mut Panel, name: &str, most: f64) {
        for secrets in (0..=most as u64).step_by(round_step(most as u64, LEVELS) as usize) {
            let y = self.baseline - PLOT * secrets as f64 / most;
            panel.gridlines.push((self.left, y));
            panel.labels.push(Label::axis(self.left - 5.0, y + 4.0, secrets).anchored("end"));
        }
        panel.labels.push(Label::axis(THICKNESS, self.baseline - PLOT / 2.0, name).turned());
    }

    fn add_foot(&self, panel: &mut Panel) {
        let fitting = (PANEL_WIDTH - self.left) / (text_width(&self.bars.to_string()) + 6.0);
        let stride = round_step(self.bars as u64, TICKS.min(fitting as usize) as u64) as usize;
        for guesses in (stride..=self.bars).step_by(stride) {
            let x = self.centre(guesses).min(PANEL_WIDTH - text_width(&guesses.to_string()) / 2.0);
            panel.labels.push(Label::axis(x, self.baseline + 16.0, guesses));
        }
        let name = if self.bars == 0 { phrase!("no guess is needed") } else { self.foot };
        panel.labels.push(Label::axis((self.left + PANEL_WIDTH) / 2.0, panel.height - 4.0, name));
    }
}

/// How many secrets a histogram counts, and at least one.
fn secrets(counts: &[f64]) -> f64 {
    counts.iter().sum::<f64>().max(1.0)
}

/// The least of 1, 2, 5, 10, 20, ... that has at most `ticks` multiples up to `end`.
fn round_step(end: u64, ticks: u64) -> u64 {
    let mut steps = (0..19).flat_map(|power| [1, 2, 5].map(|lead| lead * 10u64.pow(power)));
    steps.find(|step| end / step <= ticks).unwrap_or(end)
}

fn number(count: f64) -> String {
    match count {
        _ if count.fract() == 0.0 || count >= 10.0 => format!("{count:.0}"),
        _ if count < 0.05 => "<0.1".into(),
        _ => format!("{count:.1}"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn heights(panel: &Panel) -> Vec<f64> {
        panel.rectangles.iter().map(|bar| bar.height).collect()
    }

    fn says(panel: &Panel, text: &str) -> bool {
        panel.labels.iter().any(|label| label.text == text)
    }

    #[test]
    fn a_large_game_does_not_flatten_a_small_one() {
        let panels = Panel::histograms(&[vec![1.0, 4.0], vec![5000.0, 20000.0]]);
        assert_eq!(heights(&panels[0]), [PLOT / 4.0, PLOT]);
        assert_eq!(heights(&panels[1]), [PLOT / 4.0, PLOT]);
        assert!(says(&panels[0], "3") && says(&panels[1], "15000"));
    }

    #[test]
    fn a_long_histogram_does_not_squeeze_a_short_one() {
        let panels = Panel::histograms(&[vec![37.0, 63.0], vec![1.0; 100]]);
        assert!(says(&panels[0], "37") && says(&panels[0], "guesses"));
        assert!(says(&panels[1], "guesses, on a longer scale"));
    }
}
