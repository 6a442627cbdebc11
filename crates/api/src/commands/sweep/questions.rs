//! The questions of a sweep: its flags, and the axes that vary them.

use std::str::FromStr;

use numball_core::Objective;

use super::vary::Vary;
use crate::error::{Place, Result};
use crate::keys::why_unread;
use crate::options::AimOptions;

/// The keys of `--vary` that belong to the question, and not to the rules.
pub const KEYS: [&str; 4] = ["max-guesses", "objective", "first", "lies"];

/// The most combinations of a game and a question.
pub const MAX_CELLS: usize = 100_000;

/// What is asked of each game.
#[derive(clap::Args, Clone)]
#[command(next_help_heading = "Search", about = None, long_about = None)]
pub struct Asked {
    #[command(flatten)]
    pub aim: AimOptions,
    /// Open with this guess; may repeat, for guesses that are played whatever the replies are
    #[arg(long, value_name = "CODE", help_heading = "Search")]
    pub first: Vec<String>,
    /// Up to N replies may be false. It implies --goal identify and --objective depth
    #[arg(long, value_name = "N", help_heading = "Search")]
    pub lies: Option<usize>,
    /// Each key that is varied, and its value here.
    #[arg(skip)]
    pub varied: Vec<(String, String)>,
}

impl Asked {
    /// A question for every combination of the axes. The last one changes fastest.
    pub fn combinations(&self, axes: &[Vary]) -> Result<Vec<Self>> {
        let mut all = vec![self.clone()];
        for Vary { key, values } in merged(axes) {
            let place = || words!("--vary {}", key);
            require!(values.iter().any(|own| !own.is_empty()), "{}: it is given no value", place());
            require!(
                all.len().saturating_mul(values.len()) <= MAX_CELLS,
                "the axes make more than {} questions, which is the limit",
                MAX_CELLS
            );
            let pairs = all.iter().flat_map(|asked| values.iter().map(move |own| (asked, own)));
            let longer = pairs.map(|(asked, value)| asked.clone().with(&key, value));
            all = longer.collect::<Result<_>>().within(place())?;
        }
        // A rival is for the races among them. With none, it stays to be refused.
        if all.iter().any(|own| own.aim.objective == Some(Objective::Race)) {
            all.iter_mut().for_each(|own| own.aim = own.aim.aiming(own.aim.objective));
        }
        Ok(all)
    }

    /// An empty value leaves the key as it was.
    fn with(mut self, key: &str, value: &str) -> Result<Self> {
        self.varied.push((key.into(), value.into()));
        match key {
            _ if value.is_empty() => {}
            "max-guesses" => self.aim.max_guesses = Some(parsed(value)?),
            "objective" => self.aim.objective = Some(parsed(value)?),
            "lies" => self.lies = Some(parsed(value)?),
            _ => self.first = vec![value.into()],
        }
        Ok(self)
    }
}

/// The axes of the question. The same key again adds values.
fn merged(axes: &[Vary]) -> Vec<Vary> {
    let mut merged = Vec::<Vary>::new();
    for axis in axes {
        let Some(key) = axis.key_of_question() else { continue };
        let place = merged.iter().position(|own| own.key == key).unwrap_or(merged.len());
        if place == merged.len() {
            merged.push(Vary { key: key.into(), values: Vec::new() });
        }
        for value in &axis.values {
            if !merged[place].values.contains(value) {
                merged[place].values.push(value.clone());
            }
        }
    }
    merged
}

fn parsed<T: FromStr<Err: std::error::Error + 'static>>(value: &str) -> Result<T> {
    value
        .parse::<T>()
        .map_err(|cause| words!("it cannot be `{}`: {}", value, why_unread(&cause)).into())
}
