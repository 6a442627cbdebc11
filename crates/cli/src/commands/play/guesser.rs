//! The player keeps the secret, and numball guesses.

use anyhow::{Context, Result, anyhow, bail};
use numball_core::{Clue, Code, NEVER};
use numball_formats::input::{InputError, Log};
use numball_formats::saved::Saved;
use numball_report::{Table, counted};

use super::Side;
use super::board::Board;
use crate::terminal::explain::Explanation;
use crate::terminal::{self, paint};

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
    pub fn new(board: &mut Board, tree: Option<Saved>) -> Self {
        let mut turns = Vec::new();
        for &clue in tree.iter().flat_map(|tree| &tree.clues) {
            turns.push((clue.guess, board.log().notation.spell(clue.reply)));
            board.push(clue);
        }
        Self { turns, tree, ..Self::default() }
    }

    fn choose(&self, board: &mut Board) -> Result<Code> {
        match self.tree.as_ref().map(|tree| tree.after(board.clues())) {
            Some(Ok(node)) => {
                return node.and_then(|node| node.guess()).context("the game is over");
            }
            Some(Err(cause)) => {
                terminal::note(format_args!("   I choose this guess myself, since {cause}."));
            }
            None => {}
        }
        Ok(board.best_guess()?.0)
    }

    fn guess(&self) -> Result<Code> {
        self.asked.as_ref().map(|&(guess, _)| guess).context("nothing was asked")
    }

    /// Puts `turns` on the board, if some secret fits them.
    fn settle(&mut self, board: &mut Board, turns: Vec<Turn>) -> Result<()> {
        let log = read(board, &turns)?;
        let is_allowed = board
            .rules()
            .candidates(&log.clues, board.lies, NEVER)
            .unwrap()
            .into_iter()
            .next()
            .is_some();
        if board.lies > 0 && !is_allowed {
            bail!(
                "No secret fits with at most {}.\nType this reply again, or change an earlier one \
                 with `fix N REPLY` or `undo`.",
                counted(board.lies as u64, "lie")
            );
        }
        if let Some(explanation) =
            (!is_allowed).then(|| Explanation::new(board.rules(), &log)).flatten()
        {
            bail!(
                "{}\nType this reply again, or change an earlier one with `fix N REPLY` or `undo`.",
                explanation.by_turn()
            );
        }
        board.set(log);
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
        format!("Think of a secret, and reply to each guess {how}.{}", board.leave_to_lie("You"))
    }

    fn is_move(&self, board: &Board, text: &str) -> bool {
        match board.rules().built_in_feedback() {
            Some(_) => board.rules().guess(text).is_ok(),
            None => self.guess().is_ok_and(|own| Log::read_reply(text, &own, &board.game).is_ok()),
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
        let turn = turn(board, self.guess()?, text);
        let turns = Vec::from_iter(self.turns.iter().cloned().chain([turn.clone()]));
        read(board, &turns)?;
        self.held = Some(turn);
        self.settle(board, turns)
    }

    fn fix(&mut self, board: &mut Board, text: &str) -> Result<()> {
        let usage = "Give the turn and its right reply, such as `fix 2 1S 1B`.";
        let (number, reply) = text.split_once(char::is_whitespace).context(usage)?;
        let number: usize = number.trim_end_matches(['.', ':']).parse().ok().context(usage)?;
        if number == self.turns.len() + 1 {
            return self.take(board, reply);
        }
        let mut turns = self.turns.clone();
        let fixed = number.checked_sub(1).and_then(|at| turns.get_mut(at));
        let fixed = fixed.with_context(|| format!("There is no turn {number} to fix."))?;
        *fixed = turn(board, fixed.0, reply);
        let with_held = turns.iter().cloned().chain(self.held.clone()).collect();
        self.settle(board, with_held).or_else(|_| self.settle(board, turns))
    }

    fn hint(&self, board: &mut Board) -> Result<String> {
        let mut table = Table::new(["possible reply", "leaves"]).numeric([1]);
        for (reply, size) in board.parts(&self.guess()?) {
            table.row([board.log().notation.spell(reply), size.to_string()]);
        }
        Ok(table.text(&paint))
    }

    fn farewell(&self, board: &Board) -> String {
        if board.is_over() {
            let (secret, lies) = (board.a_candidate(), board.lies_told("You", None));
            format!("Your secret is {secret}. I took {}.{lies}", board.length())
        } else {
            board.candidates()
        }
    }
}

/// The player may repeat the guess before the reply.
fn turn(board: &Board, guess: Code, text: &str) -> Turn {
    let rest = text.strip_prefix(&board.rules().spell(&guess));
    let is_whole_clue = || Log::read(text, &board.game).is_ok_and(|log| log.clues.len() == 1);
    let rules = board.rules();
    let is_repeated = rules.built_in_feedback().is_some() && rules.length() > 1 && is_whole_clue();
    (guess, rest.filter(|_| is_repeated).unwrap_or(text).to_owned())
}

fn read(board: &Board, turns: &[Turn]) -> Result<Log> {
    let not_a_reply = "I cannot read that as a reply; `hint` shows the possible ones.";
    let refusal = |error: InputError| {
        anyhow!("I cannot take that: {}.", crate::remedy::explain_cause(&error))
    };
    if board.rules().built_in_feedback().is_none() {
        let clue = |&(guess, ref text): &Turn| {
            Log::read_reply(text, &guess, &board.game).map(|reply| Clue { guess, reply })
        };
        let mut log = board.log().clone();
        log.clues = turns.iter().map(clue).collect::<Result<_, _>>().map_err(refusal)?;
        log.lines = (1..=turns.len()).collect();
        return Ok(log);
    }
    let line = |(guess, reply): &Turn| format!("{} {reply}", board.rules().spell(guess));
    let lines = Vec::from_iter(turns.iter().map(line));
    let log = Log::read_all(&Vec::from_iter(lines.iter().map(String::as_str)), &board.game)
        .map_err(|error| match error.cause() {
            cause if cause.contains("no reply") || cause.contains("no clue") => {
                anyhow!(not_a_reply)
            }
            _ => refusal(error),
        })?;
    if !log.clues.iter().map(|clue| clue.guess).eq(turns.iter().map(|turn| turn.0)) {
        bail!(not_a_reply);
    }
    Ok(log)
}
