//! Signs that a log holds more than one game. They only give a warning, since several people may
//! share one game.

use super::tokens::{NAME_ENDS, Token};

#[derive(Default)]
pub(super) struct Turns {
    /// Who made the last guess, who gave the last reply, and whose the last row of a table was.
    guesser: Option<String>,
    replier: Option<String>,
    owner: Option<String>,
    /// The first line that seems to belong to another game, and why.
    pub sign: Option<(usize, &'static str)>,
}

impl Turns {
    /// Takes a line with a guess and no reply.
    pub fn guess(&mut self, line: usize, text: &str) {
        let speaker = speaker(text);
        if speaker.is_some() && speaker == self.replier && speaker != self.guesser {
            self.sign.get_or_insert((line, "the player who replied now guesses"));
        }
        self.guesser = speaker;
    }

    /// Takes a line with a reply and no guess.
    pub fn reply(&mut self, text: &str) {
        self.replier = speaker(text);
    }

    /// Takes a row of a table that names its player or game.
    pub fn row(&mut self, line: usize, owner: &str) {
        if self.owner.replace(owner.to_owned()).is_some_and(|earlier| earlier != owner) {
            self.sign.get_or_insert((line, "this row names another player or game"));
        }
    }

    /// Takes a line of prose that follows a clue.
    pub fn prose(&mut self, line: usize, tokens: &[Token]) {
        let names_a_game =
            |text: &str| ["game", "게임", "판"].contains(&text.to_lowercase().as_str());
        if let [one, other] = tokens
            && (one.number().is_some() || other.number().is_some())
            && (names_a_game(one.text) || names_a_game(other.text))
        {
            self.sign.get_or_insert((line, "this looks like the title of another game"));
        }
    }
}

fn speaker(text: &str) -> Option<String> {
    let (name, _) = text.split_once(NAME_ENDS)?;
    name.contains(char::is_alphabetic).then(|| name.matches(char::is_alphanumeric).collect())
}
