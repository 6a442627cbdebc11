//! The player keeps the secret, and numball guesses.

use std::collections::{BTreeMap, BTreeSet};

use numball_api::{Error, Result, Spelling, follow};
use numball_core::{Clue, Code, NEVER};
use numball_formats::input::Log;
use numball_formats::saved::Saved;
use numball_report::{Table, plain};

use super::board::Board;
use super::{Side, refuse};
use crate::terminal;

/// A guess, and its reply as the player typed it. Each reply is read in the light of the others,
/// as in a log, so that a bare `2B` means what `B` has meant so far.
type Turn = (Code, String);

#[derive(Default)]
pub struct Guesser {
    /// The turns on the board, and after them any that were undone.
    turns: Vec<Turn>,
    /// The guess that awaits its reply, and the clues that it was chosen for.
    asked: Option<(Code, Vec<Clue>)>,
    /// A reply to that guess which contradicted the earlier ones. It is played once one is fixed.
    held: Option<Turn>,
    /// The tree to play by, as long as the turns are a game of it.
    tree: Option<Saved>,
}

impl Guesser {
    /// Puts the clues that the tree was made for on the board.
    pub fn new(board: &mut Board, tree: Option<Saved>) -> Result<Self> {
        let mut turns = Vec::new();
        for &clue in tree.iter().flat_map(|tree| &tree.clues) {
            turns.push((clue.guess, board.log().notation.spell(clue.reply)));
            board.push(clue)?;
        }
        Ok(Self { turns, tree, ..Self::default() })
    }

    fn choose(&self, board: &mut Board) -> Result<Code> {
        match self.tree.as_ref().map(|tree| follow(tree, board.clues(), NEVER)) {
            Some(Ok(guess)) => return guess.ok_or_else(|| Error::new("the game is over")),
            Some(Err(cause)) => {
                terminal::note(&format!("   I choose this guess myself, since {cause}."));
            }
            None => {}
        }
        Ok(board.best_guess()?.0)
    }

    fn guess(&self) -> Result<Code> {
        self.asked.as_ref().map(|&(guess, _)| guess).ok_or_else(|| Error::new("nothing was asked"))
    }

    /// Puts `turns` on the board, if some secret fits them.
    fn settle(&mut self, board: &mut Board, turns: Vec<Turn>) -> Result<()> {
        board.set(read(board, &turns)?)?;
        self.turns = turns;
        Ok(())
    }
}

impl Side for Guesser {
    fn greeting(&self, board: &Board) -> String {
        let how = match board.rules().built_in_feedback() {
            Some(_) => "in any notation, or with `hit`",
            None => "as the rules say; `hint` shows the possible replies",
        };
        let row = "\nPut `|` between the boards' replies, and `-` for a board that is done.";
        let (place, row) = board.by_boards(("", ""), (" for each board", row));
        let notice = board.notice("You");
        format!("Think of a secret{place}, and reply to each guess {how}.{row}{notice}")
    }

    fn is_move(&self, board: &Board, text: &str) -> bool {
        match board.rules().built_in_feedback() {
            Some(_) => board.rules().guess(text).is_ok(),
            None => self.guess().is_ok_and(|own| Log::read_reply(text, &own, board.game()).is_ok()),
        }
    }

    fn prompt(&mut self, board: &mut Board) -> Result<String> {
        if self.asked.as_ref().is_none_or(|(_, clues)| clues != board.clues()) {
            self.turns.truncate(board.clues().len());
            self.asked = Some((self.choose(board)?, board.clues().to_vec()));
            self.held = None;
        }
        Ok(format!("{}. I guess {}: ", self.turns.len() + 1, board.rules().spell(&self.guess()?)))
    }

    fn take(&mut self, board: &mut Board, text: &str) -> Result<()> {
        let turn = (self.guess()?, text.to_owned());
        let turns = Vec::from_iter(self.turns.iter().cloned().chain([turn.clone()]));
        read(board, &turns)?;
        self.held = Some(turn);
        self.settle(board, turns)
    }

    fn fix(&mut self, board: &mut Board, text: &str) -> Result<()> {
        let usage = "Give the turn and its right reply, such as `fix 2 1S 1B`.";
        let parts = text.split_once(char::is_whitespace);
        let number = parts.and_then(|own| own.0.trim_end_matches(['.', ':']).parse::<usize>().ok());
        let (Some(number), Some((_, reply))) = (number, parts) else { return refuse(usage) };
        if number == self.turns.len() + 1 {
            return self.take(board, reply);
        }
        let mut turns = self.turns.clone();
        let fixed = number.checked_sub(1).and_then(|at| turns.get_mut(at));
        let Some(fixed) = fixed else {
            return refuse(format!("There is no turn {number} to fix."));
        };
        reply.clone_into(&mut fixed.1);
        let with_held = turns.iter().cloned().chain(self.held.clone()).collect();
        self.settle(board, with_held).or_else(|_| self.settle(board, turns))
    }

    fn hint(&self, board: &mut Board) -> Result<String> {
        let parts = board.parts(&self.guess()?)?;
        let heads = board.by_boards(vec!["leaves".into()], board.board_names());
        let heads = ["possible reply".into()].into_iter().chain(heads);
        let mut table = Table::new(heads).numeric(1..=parts.len());
        for reply in BTreeSet::from_iter(parts.iter().flat_map(BTreeMap::keys)) {
            let sizes =
                parts.iter().map(|own| own.get(reply).map_or(String::new(), u64::to_string));
            table.row([board.log().notation.spell(*reply)].into_iter().chain(sizes));
        }
        Ok(table.text(&plain))
    }

    fn farewell(&self, board: &Board) -> Result<String> {
        if !board.is_over() {
            return Ok(board.candidates()? + &board.bill());
        }
        let (secrets, lead) =
            (board.lowest_secrets()?, board.by_boards("secret is", "secrets are"));
        let (name, reckoning) = (board.secrets(&secrets), board.reckoning("You", &secrets)?);
        Ok(format!("Your {lead} {name}. I took {}.{reckoning}", board.length()))
    }
}

fn read(board: &Board, turns: &[Turn]) -> Result<Log> {
    let turns = Vec::from_iter(turns.iter().map(|(guess, reply)| (*guess, reply.as_str())));
    let log = Log::from_replies(&turns, board.game(), &());
    log.and_then(|log| log.following(&[], board.rules())).or_else(|error| {
        let cause = Error::from(error.without_place()).explain(Spelling::Flags);
        refuse(format!("I cannot take that: {cause}. `hint` shows the possible replies."))
    })
}
