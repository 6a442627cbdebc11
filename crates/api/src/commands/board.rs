//! `board`: all that a screen shows of a game in play. It is the app's, so `--help` leaves it out.

use numball_core::{Clue, Code, Feedback, Reply, Rules, Scope, WorkError};
use numball_report::description;
use numball_solver::{GeneralSolver, Monitor, Opponent};
use serde_json::{Value, json};

use crate::contradiction::Contradiction;
use crate::error::Result;
use crate::falsehood::Falsehood;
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
    /// Give the replies that this guess can get; or, with --answer, --seed or --adversary, play it
    #[arg(long, value_name = "CODE")]
    guess: Option<String>,
    /// The key of the reply that it got, once for each board that is not done
    #[arg(long, value_name = "KEY", requires = "guess", conflicts_with = "setter")]
    answer: Vec<String>,
    /// numball holds the secrets of this seed, as in `play`
    #[arg(long, value_name = "S", group = "setter")]
    seed: Option<u64>,
    /// numball picks each reply to make the game long, as in `play`
    #[arg(long, group = "setter")]
    adversary: bool,
    /// Tell the secrets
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
        let lies = Some(self.lies).filter(|&lies| lies > 0);
        let mut position = self.clues.load(start, session)?.with_lies(lies)?;
        let resources = session.host.resources();
        let mut opponent = Opponent::new(position.rules(), &resources).with_lies(self.lies)?;
        let secrets = self.seed.map(|seed| opponent.draw_secrets(seed, session)).transpose()?;
        let setter = secrets.as_deref().zip(self.seed);
        let mut board = game(&position, self.lies);
        let (rules, clues) = (position.rules(), position.clues());
        let clue = match &self.guess {
            Some(guess) if self.adversary || setter.is_some() => {
                let guess = rules.guess(guess)?;
                position.check_allowed(&guess)?;
                let reply = match setter {
                    Some((secrets, seed)) => opponent.reply(clues, &guess, secrets, seed, session),
                    None => opponent.hardest_reply(clues, guess, session),
                };
                Some(Clue { guess, reply: reply? })
            }
            Some(guess) if self.answer.is_empty() => {
                board["offer"] = self.offer(&position, rules.played(guess)?, &opponent, session)?;
                None
            }
            Some(guess) => Some(self.answered(&position, rules.played(guess)?)?),
            None => None,
        };
        if let Some(clue) = clue {
            position = position.with_clues([clues, &[clue]].concat());
        }
        extend(&mut board, self.state(&position, secrets, session)?);
        Ok(Response::new(board, document))
    }

    /// For each open board, every reply that some secret gives, even one that is ruled out: an
    /// earlier turn may be the wrong one.
    fn offer(
        &self,
        position: &Position,
        guess: Code,
        opponent: &Opponent,
        session: &Session,
    ) -> Result<Value> {
        let rules = position.rules();
        let all = rules.possible_replies(&guess, &|| session.must_end())?;
        let (clues, mut boards) = (rules.on_each_board(position.clues()), Vec::new());
        for board in open_boards(position) {
            let parts = opponent.replies(&clues[board], &guess, session)?;
            let replies = all.iter().map(|&reply| {
                let left = parts.get(&reply).copied().unwrap_or(0);
                let mut offered = row(position, Clue { guess, reply }, left.into());
                offered["key"] = reply.to_string().into();
                offered
            });
            boards.push(json!({ "index": board, "replies": Vec::from_iter(replies) }));
        }
        let cost = rules.has_costs().then(|| rules.cost(&guess));
        Ok(json!({ "guess": rules.spell(&guess), "cost": cost, "boards": boards }))
    }

    /// The clue that the answers make.
    fn answered(&self, position: &Position, guess: Code) -> Result<Clue> {
        let (rules, open) = (position.rules(), open_boards(position));
        require!(self.answer.len() == open.len(), "give an --answer for each board that is open");
        let (one, mut row) = (rules.clone().one_board(), vec![None; rules.boards()]);
        for (board, key) in open.into_iter().zip(&self.answer) {
            let reply = one.reply_from_key(&guess, key);
            let reply = reply.ok_or_else(|| words!("this game has no reply `{}`", key))?;
            let is_hit = reply == one.marks(&guess, Reply::Hit);
            row[board] = Some(if is_hit { Reply::Hit } else { reply });
        }
        Ok(Clue { guess, reply: Reply::of_boards(&row) })
    }

    /// The turns, what they leave of each board, and how the game has ended.
    fn state(
        &self,
        position: &Position,
        held: Option<Vec<Code>>,
        session: &Session,
    ) -> Result<Value> {
        let (rules, stop) = (position.rules(), || session.must_end());
        let (counts, clues) =
            (position.counts(self.lies, session)?, rules.on_each_board(position.clues()));
        let lowest = |clues: &Vec<Clue>| -> Result<Vec<Code>, WorkError> {
            rules.each_candidate(clues, self.lies, &stop).take(CANDIDATES).collect()
        };
        let fitting = clues.iter().map(lowest).collect::<Result<Vec<_>, _>>()?;
        for (secret, clues) in held.iter().flatten().zip(&clues) {
            let fits = clues.chunks(1).map(|clue| rules.fits(secret, clue));
            let wrong = fits.collect::<Result<Vec<_>, _>>()?.into_iter().filter(|fits| !fits);
            require!(
                wrong.count() <= self.lies,
                "these replies are not those of the game with this --seed"
            );
        }
        let empty = counts.left.iter().position(|&count| count == 0);
        let is_over = empty.is_none() && position.is_over(self.lies, counts.games());
        let told = held.or_else(|| fitting.iter().map(|own| own.first().copied()).collect());
        let told = told.filter(|_| is_over || self.give_up);
        let numbered = position.with_clues(position.clues().to_vec());
        let contradiction = empty.map(|_| Contradiction::find(&numbered, session));
        let contradiction = contradiction.transpose()?.flatten();
        let (open, mut boards) = (open_boards(position), Vec::new());
        for (board, clues) in clues.iter().enumerate() {
            let suspects = contradiction.as_ref().filter(|_| empty == Some(board));
            let mut rows = Vec::new();
            for (at, &clue) in clues.iter().enumerate() {
                let mut row = row(position, clue, counts.steps[board][at]);
                let suspects = suspects.iter().flat_map(|own| own.suspects());
                let fixes = suspects.filter(|own| own.clue == at).flat_map(|own| &own.corrections);
                row["fixes"] = fixes
                    .filter_map(|&(reply, left)| fix(position, Clue { reply, ..clue }, board, left))
                    .collect();
                let secret = told.as_ref().map(|all| &all[board]);
                let falsehood = secret.map(|own| Falsehood::of(rules, own, clue)).transpose()?;
                let tiles = falsehood.flatten().map(|own| own.tiles);
                row["lie"] = tiles.as_ref().is_some_and(Vec::is_empty).into();
                row["false_tiles"] = tiles.unwrap_or_default().into();
                rows.push(row);
            }
            boards.push(json!({
                "rows": rows,
                "done": !open.contains(&board),
                "count": counts.left[board] as u64,
                "candidates": spelled(rules, &fitting[board]),
            }));
        }
        Ok(json!({
            "turns": Vec::from_iter(position.clues().iter().map(|&clue| turn(position, clue))),
            "cost": rules.has_costs().then(|| position.spent()),
            "boards": boards,
            "over": is_over,
            "secrets": told.map(|all| spelled(rules, &all)),
            "diagnosis": contradiction.map(|own| own.text("turn")),
        }))
    }
}

/// What a screen needs to take a guess and to show one, and what it may offer for this game.
fn game(position: &Position, lies: usize) -> Value {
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
        "objectives": GeneralSolver::objectives(rules, lies),
        "plain": lies == 0 && rules.beyond_plain().is_none(),
        "provable": lies == 0,
    })
}

/// The boards that take a further reply. A lone one always does, since its hit may be false.
fn open_boards(position: &Position) -> Vec<usize> {
    let hits = position.rules().boards_hit(position.clues());
    (0..hits.len()).filter(|&board| hits.len() == 1 || !hits[board]).collect()
}

/// A whole turn, with a `--clue` that reads back.
fn turn(position: &Position, clue: Clue) -> Value {
    let rules = position.rules();
    json!({
        "guess": rules.spell(&clue.guess),
        "clue": position.log().notation.spell_clue(rules, &clue),
        "cost": rules.has_costs().then(|| rules.cost(&clue.guess)),
    })
}

/// The clue of one board as a player gives it, and how many candidates it leaves there.
fn row(position: &Position, clue: Clue, left: u128) -> Value {
    let (rules, notation) = (position.rules(), position.log().notation);
    json!({
        "guess": rules.spell(&clue.guess),
        "reply": notation.spell(rules.marks(&clue.guess, clue.reply)),
        "hit": clue.reply == Reply::Hit,
        "left": left as u64,
    })
}

/// A turn that would end the contradiction on `board`, with its row there.
fn fix(position: &Position, clue: Clue, board: usize, left: impl Into<u128>) -> Option<Value> {
    let mut fix = row(position, clue.on_board(board)?, left.into());
    extend(&mut fix, turn(position, clue));
    Some(fix)
}

fn spelled(rules: &Rules, codes: &[Code]) -> Vec<String> {
    codes.iter().map(|code| rules.spell(code)).collect()
}
