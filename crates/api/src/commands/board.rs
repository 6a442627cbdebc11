//! `board`: all that a screen shows of a game in play. It is the app's, so `--help` leaves it out.

use numball_core::{Clue, Code, Feedback, Reply, Scope};
use numball_report::description;
use numball_solver::{Monitor, Opponent};
use serde_json::{Value, json};

use crate::contradiction::Contradiction;
use crate::error::Result;
use crate::options::{ClueOptions, RuleOptions};
use crate::position::Position;
use crate::response::{Response, extend};
use crate::session::Session;

/// The most candidates that are spelled out.
const CANDIDATES: usize = 300;

/// The most guesses of a table that are offered by name.
const NAMES: usize = 2000;

/// The form of the clues that a board writes.
const OWN_PATTERN: &str = "{guess} {reply}";

/// Describe a game in play, for a screen
#[derive(clap::Args)]
#[command(hide = true)]
pub struct Args {
    /// Give the replies that this guess can get; or, with --seed or --adversary, play it
    #[arg(long, value_name = "CODE")]
    guess: Option<String>,
    /// numball holds the secret of this seed, as in `play`
    #[arg(long, value_name = "S", group = "setter")]
    seed: Option<u64>,
    /// numball picks each reply to make the game long, as in `play`
    #[arg(long, group = "setter")]
    adversary: bool,
    /// Tell the secret
    #[arg(long, requires = "setter")]
    give_up: bool,
    /// Allow up to N wrong replies
    #[arg(long, value_name = "N", default_value_t = 0)]
    lies: usize,
    #[command(flatten)]
    clues: ClueOptions,
    #[command(flatten)]
    rules: RuleOptions,
}

impl Args {
    pub fn run(self, session: &Session) -> Result<Response> {
        let start = self.rules.open(session)?;
        start.check_playable()?;
        let document = start.subject().document("");
        let mut position = self.clues.load(start, session)?;
        if self.lies > 0 {
            position.check_lies()?;
            position = position.under(&position.rules().clone().identifying(), None);
        }
        let resources = session.host.resources();
        let mut opponent = Opponent::new(position.rules(), &resources).with_lies(self.lies)?;
        let secret = self.seed.map(|seed| opponent.draw_secrets(seed, session)).transpose()?;
        let secret = secret.map(|all| all[0]);
        let setter = secret.zip(self.seed);
        let mut board = game(&position);
        match &self.guess {
            Some(guess) if self.adversary || setter.is_some() => {
                let (guess, clues) = (position.rules().guess(guess)?, position.clues());
                position.check_allowed(&guess)?;
                let reply = match setter {
                    Some((secret, seed)) => {
                        opponent.reply(clues, &guess, &[secret], seed, session)?
                    }
                    None => opponent.hardest_reply(clues, guess, session)?,
                };
                position = position.with_clues([clues, &[Clue { guess, reply }]].concat());
            }
            Some(guess) => {
                let guess = position.rules().played(guess)?;
                board["replies"] = replies(&position, guess, &opponent, session)?;
            }
            None => {}
        }
        extend(&mut board, self.state(&position, secret, session)?);
        Ok(Response::new(board, document))
    }

    /// The turns, what they leave, and how the game has ended.
    fn state(&self, position: &Position, secret: Option<Code>, session: &Session) -> Result<Value> {
        let (rules, clues, stop) = (position.rules(), position.clues(), || session.must_end());
        let steps = position.steps(self.lies, session)?;
        let count = steps.last().copied().unwrap_or(rules.secret_count());
        let fitting = rules.each_candidate(clues, self.lies, &stop).take(CANDIDATES);
        let fitting = fitting.collect::<Result<Vec<_>, _>>()?;
        let lies_of = |secret: &Code| -> Result<Vec<bool>> {
            clues.iter().map(|own| Ok(rules.score(secret, &own.guess)? != own.reply)).collect()
        };
        if let Some(secret) = &secret {
            require!(
                lies_of(secret)?.into_iter().filter(|&is_lie| is_lie).count() <= self.lies,
                "these replies are not those of the game with this --seed"
            );
        }
        let is_over = count > 0 && position.is_over(self.lies, count);
        let told = secret.or(fitting.first().copied()).filter(|_| is_over || self.give_up);
        let lies = told.as_ref().map(lies_of).transpose()?.unwrap_or_default();
        let contradiction = match count {
            0 => Contradiction::find(&position.with_clues(clues.to_vec()), session)?
                .map(|own| (own.text("turn"), own.suspects().to_vec())),
            _ => None,
        };
        let (diagnosis, suspects) = contradiction.unzip();
        let turn = |(at, &clue): (usize, &Clue)| {
            let suspect = suspects.iter().flatten().filter(|own| own.clue == at);
            let fixes = suspect.flat_map(|own| &own.corrections);
            let fixes = fixes.map(|&(reply, left)| turn(position, Clue { reply, ..clue }, left));
            let mut turn = turn(position, clue, steps[at]);
            extend(&mut turn, json!({ "fixes": Vec::from_iter(fixes), "lie": lies.get(at) }));
            turn
        };
        Ok(json!({
            "turns": Vec::from_iter(clues.iter().enumerate().map(turn)),
            "count": count as u64,
            "candidates": Vec::from_iter(fitting.iter().map(|code| rules.spell(code))),
            "over": is_over,
            "secret": told.map(|code| rules.spell(&code)),
            "diagnosis": diagnosis,
        }))
    }
}

/// What a screen needs to take a guess, and to show one.
fn game(position: &Position) -> Value {
    let rules = position.rules();
    let names = rules.table().map(|_| rules.guesses().take(NAMES).map(|code| rules.spell(&code)));
    // Once a game has patterns, only patterns read its clues.
    let mut patterns = position.game().taught.patterns().to_vec();
    if !patterns.is_empty() && !patterns.iter().any(|own| own == OWN_PATTERN) {
        patterns.push(OWN_PATTERN.into());
    }
    json!({
        "description": description(rules),
        "length": rules.length(),
        "symbols": rules.alphabet().symbols(),
        "listed": rules.spec().secrets.is_some(),
        "repeats": rules.spec().repeats != Some(Scope::None),
        "tiles": rules.built_in_feedback() == Some(Feedback::Positional),
        "names": names.map(Vec::from_iter),
        "patterns": patterns,
    })
}

/// Every reply that some secret gives, even one that is ruled out: an earlier turn may be the wrong one.
fn replies(
    position: &Position,
    guess: Code,
    opponent: &Opponent,
    session: &Session,
) -> Result<Value> {
    let parts = opponent.replies(position.clues(), &guess, session)?;
    let all = position.rules().possible_replies(&guess, &|| session.must_end())?;
    let left = |reply| parts.get(&reply).copied().unwrap_or(0);
    Ok(all.into_iter().map(|reply| turn(position, Clue { guess, reply }, left(reply))).collect())
}

/// A clue as a player gives it, and as a `--clue` that reads back.
fn turn(position: &Position, clue: Clue, left: impl Into<u128>) -> Value {
    let (rules, notation) = (position.rules(), position.log().notation);
    json!({
        "guess": rules.spell(&clue.guess),
        "reply": notation.spell(rules.marks(&clue.guess, clue.reply)),
        "hit": clue.reply == Reply::Hit,
        "clue": notation.spell_clue(rules, &clue),
        "left": left.into() as u64,
    })
}
