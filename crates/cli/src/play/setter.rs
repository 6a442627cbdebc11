//! numball keeps the secret, and the player guesses.

use numball_api::Result;
use numball_core::{Clue, Code, Reply, Rules};

use super::board::Board;
use super::{Side, refuse};

pub enum Setter {
    /// Holds a secret, and lies only if the game has lies.
    Fixed { secret: Code, seed: u64 },
    /// Has no secret, and gives the reply that makes the game longest.
    Adversary,
}

impl Setter {
    pub fn with_secret(board: &Board, seed: Option<u64>) -> Result<Self> {
        board.draw_secret(seed).map(|(secret, seed)| Self::Fixed { secret, seed })
    }
}

impl Side for Setter {
    fn greeting(&self, board: &Board) -> String {
        let greeting = match self {
            Self::Fixed { seed, .. } => {
                format!("Guess my secret. To replay this game, use --seed {seed}.")
            }
            Self::Adversary if board.lies > 0 => "Guess my secret. I may change it.".into(),
            Self::Adversary => {
                "Guess my secret. I may change it, but every reply stays true.".into()
            }
        };
        greeting + &board.lie_notice("I")
    }

    fn prompt(&mut self, board: &mut Board) -> Result<String> {
        Ok(format!("{}. Your guess: ", board.clues().len() + 1))
    }

    fn is_move(&self, board: &Board, text: &str) -> bool {
        read_guess(board.rules(), text).is_ok()
    }

    fn take(&mut self, board: &mut Board, text: &str) -> Result<()> {
        let guess = read_guess(board.rules(), text)?;
        board.position().check_allowed(&guess)?;
        let reply = match self {
            Self::Fixed { secret, seed } => board.reply(&guess, secret, *seed)?,
            Self::Adversary => board.hardest_reply(guess)?,
        };
        board.push(Clue { guess, reply })
    }

    fn fix(&mut self, _: &mut Board, _: &str) -> Result<()> {
        refuse("The replies are mine in this game; `undo` takes back a guess.")
    }

    fn hint(&self, board: &mut Board) -> Result<String> {
        let (guess, strategy) = board.best_guess()?;
        let parts = board
            .parts(&guess)?
            .into_iter()
            .filter(|&(reply, _)| reply != Reply::Hit || board.lies > 0);
        let outlook = match parts.map(|(_, size)| size).max() {
            Some(largest) => format!("it leaves at most {largest}"),
            None => "nothing else fits".into(),
        };
        Ok(format!("Try {} ({strategy}): {outlook}.", board.rules().spell(&guess)))
    }

    fn farewell(&self, board: &Board) -> Result<String> {
        let secret = match self {
            Self::Fixed { secret, .. } => *secret,
            Self::Adversary => board.a_candidate()?,
        };
        let name = board.rules().spell(&secret);
        let farewell = match self {
            _ if board.is_over() => format!("You found {name} in {}.", board.length()),
            Self::Fixed { .. } => format!("The secret was {name}."),
            Self::Adversary => format!("The secret could have been {name}."),
        };
        Ok(farewell + &board.lies_told("I", &secret)?)
    }
}

/// A name may be in quotes, as `left` and `log` show it.
fn read_guess(rules: &Rules, text: &str) -> Result<Code> {
    let unquoted = serde_json::from_str::<String>(text).ok().and_then(|own| rules.guess(&own).ok());
    Ok(unquoted.map_or_else(|| rules.guess(text), Ok)?)
}
