//! The questions of a sweep: its flags, the axes that vary them, and which make no sense.

use std::str::FromStr;

use numball_core::{Goal, Objective, Preset};
use numball_formats::input::{Game, Variant};
use numball_solver::{Error, QuestionError, Strategy, Sweep};

use super::Args;
use super::vary::Vary;
use crate::error::{Place, Result};
use crate::keys::why_unread;
use crate::options::AimOptions;
use crate::position::Position;
use crate::session::Session;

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
            // A list in JSON is an opening of several guesses.
            _ => self.first = serde_json::from_str(value).unwrap_or_else(|_| vec![value.into()]),
        }
        Ok(self)
    }
}

impl Args {
    /// One question for the solver. One that no game could answer is refused before any work.
    pub(super) fn sweep(
        &self,
        asked: &Asked,
        games: &[Variant],
        session: &Session,
    ) -> Result<Sweep> {
        // --objective is accepted as long as one of the strategies has a use for it.
        let has_optimal = self.strategy.contains(&Strategy::Optimal);
        let lead = self.strategy.first().filter(|_| !has_optimal).copied().unwrap_or_default();
        require!(
            !self.strategy.is_empty() || asked.aim.objective.is_none(),
            "--objective does not go with a strategy that is a function"
        );
        require!(
            session.attached.strategies.is_empty() || asked.lies.is_none(),
            "--lies does not go with a strategy that is a function"
        );
        // The first game serves to read the tree that --rival may name.
        let first = games.iter().find_map(|own| own.rules.as_ref().ok().cloned());
        let mut game = Game::new(first.unwrap_or_else(|| Preset::Baseball.into()), None);
        game.encoding = self.rules.encoding(session);
        let mut position = Position::new(game);
        let mut question = asked.aim.load(lead, &position, session)?;
        if asked.lies.is_some() {
            let states_hit = |own: &Variant| own.settings.spec.goal == Some(Goal::Hit);
            position.is_hit_stated =
                session.attached.games.is_empty() && games.iter().any(states_hit);
            asked.aim.with_lies(asked.lies, position, &mut question)?;
            require!(
                self.certificates.is_none(),
                "a result with --lies has no certificate, since the checker knows only true replies"
            );
        }
        let has_random_rival = asked.aim.has_random_rival();
        let lack = match question.objective {
            Objective::Depth => None,
            _ if asked.lies.is_some() => Some(QuestionError::LiesNeedDepth),
            Objective::Within if question.max_guesses.is_none() => {
                Some(QuestionError::WithinNeedsLimit)
            }
            Objective::Race if question.rival.is_empty() && !has_random_rival => {
                Some(QuestionError::RaceNeedsRival)
            }
            _ => None,
        };
        if let Some(lack) = lack.filter(|_| has_optimal) {
            return Err(Error::Question(lack).into());
        }
        Ok(Sweep {
            question,
            has_random_rival,
            lies: asked.lies,
            strategies: self.strategy.clone(),
            resources: self.resources.resources(session.host),
            time_for_each: session.common.time_limit,
        })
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
