//! numball keeps the secret, and the player guesses.

use numball_api::Result;
use numball_core::{Clue, Code, Reply, Rules};

use super::board::Board;
use super::{Side, refuse};

pub enum Setter {
    /// Holds a secret for each board, and lies only if the game has lies.
    Fixed { secrets: Vec<Code>, seed: u64 },
    /// Has no secret, and gives the reply that makes the game longest.
    Adversary,
}

impl Setter {
    pub fn with_secrets(board: &Board, seed: Option<u64>) -> Result<Self> {
        board.draw_secrets(seed).map(|(secrets, seed)| Self::Fixed { secrets, seed })
    }
}

impl Side for Setter {
    fn greeting(&self, board: &Board) -> String {
        let (secret, it) = board.by_boards(("secret", "it"), ("secret on each board", "them"));
        let is_truthful = board.lies == 0 && board.rules().false_tiles() == 0;
        let way = match self {
            Self::Fixed { seed, .. } => format!("To replay this game, use --seed {seed}"),
            Self::Adversary if is_truthful => {
                format!("I may change {it}, but every reply stays true")
            }
            Self::Adversary => format!("I may change {it}"),
        };
        format!("Guess my {secret}. {way}.{}", board.notice("I"))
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
            Self::Fixed { secrets, seed } => board.reply(&guess, secrets, *seed)?,
            Self::Adversary => board.hardest_reply(guess)?,
        };
        board.push(Clue { guess, reply })
    }

    fn fix(&mut self, _: &mut Board, _: &str) -> Result<()> {
        refuse("The replies are mine in this game; `undo` takes back a guess.")
    }

    fn hint(&self, board: &mut Board) -> Result<String> {
        let (guess, strategy) = board.best_guess()?;
        let parts = board.parts(&guess)?.into_iter().flatten();
        let parts = parts.filter(|&(reply, _)| reply != Reply::Hit || board.lies > 0);
        let place = board.by_boards("", " on a board");
        let outlook = match parts.map(|(_, size)| size).max() {
            Some(largest) => format!("it leaves at most {largest}{place}"),
            None => "nothing else fits".into(),
        };
        let cost = board.cost_of(&guess).map(|own| format!(", {own}")).unwrap_or_default();
        Ok(format!("Try {} ({strategy}{cost}): {outlook}.", board.rules().spell(&guess)))
    }

    fn farewell(&self, board: &Board) -> Result<String> {
        let secrets = match self {
            Self::Fixed { secrets, .. } => secrets.clone(),
            Self::Adversary => board.lowest_secrets()?,
        };
        let (secret, was) = board.by_boards(("secret", "was"), ("secrets", "were"));
        let name = board.secrets(&secrets);
        let farewell = match self {
            _ if board.is_over() => format!("You found {name} in {}.", board.length()),
            Self::Fixed { .. } => format!("The {secret} {was} {name}."),
            Self::Adversary => format!("The {secret} could have been {name}."),
        };
        Ok(farewell + &board.reckoning("I", &secrets)?)
    }
}

/// A name may be in quotes, as `left` and `log` show it.
fn read_guess(rules: &Rules, text: &str) -> Result<Code> {
    let unquoted = serde_json::from_str::<String>(text).ok().and_then(|own| rules.guess(&own).ok());
    Ok(unquoted.map_or_else(|| rules.guess(text), Ok)?)
}
