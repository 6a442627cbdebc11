//! `numball play`: a game at the terminal, or through a pipe.

mod board;
mod console;
mod guesser;
mod request;
mod setter;

use std::path::PathBuf;

use anyhow::{Result, ensure};
use numball_formats::input::Log;
use numball_report::Subject;
use numball_solver::{Error, Strategy};

use self::board::Board;
use self::console::{Console, Typed};
use self::guesser::Guesser;
use self::request::Request;
use self::setter::Setter;
use super::review;
use crate::exit::Exit;
use crate::options::followed;
use crate::options::resources::ResourceArgs;
use crate::options::rules::RuleArgs;
use crate::options::size::{MAX_SCANNED, check_size};
use crate::terminal::{self, Style};

const EXAMPLES: &str = "\
During a game, type hint, undo, left, log, help or quit.

Examples:
  numball play --seed 7                       guess numball's secret
  numball play --reverse                      numball guesses yours
  numball play --adversary --rules mastermind --review
  numball play --lies 1                       one of numball's replies may be false";

/// Play a game: guess numball's secret, or let it guess yours
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The same seed gives the same secret [default: a random one, which is shown]
    #[arg(long, value_name = "S", group = "way")]
    seed: Option<u64>,
    /// You think of the secret and type the replies, and numball guesses
    #[arg(long, group = "way")]
    reverse: bool,
    /// With --reverse: numball plays by this saved tree, from the clues that it was made for
    #[arg(long, value_name = "FILE", requires = "reverse", conflicts_with_all = ["strategy", "seed", "adversary"])]
    tree: Option<PathBuf>,
    /// numball has no fixed secret, and picks each reply to make you take longest
    #[arg(long, group = "way")]
    adversary: bool,
    /// How numball picks its guesses and hints: optimal, minimax, entropy, expected-size,
    /// most-parts or first [default: optimal where that is quick, else entropy]
    #[arg(long, value_name = "NAME")]
    strategy: Option<Strategy>,
    /// The setter may give up to N false replies, and the game ends when one candidate is left. The
    /// default strategy is then expected-size
    #[arg(long, value_name = "N", default_value_t = 0)]
    lies: usize,
    /// Review the guesses when the game ends
    #[arg(long)]
    review: bool,
    #[command(flatten)]
    rules: RuleArgs,
    #[command(flatten)]
    resources: ResourceArgs,
}

/// numball's side of a game. An error from `take`, `fix` or `hint` is told to the player, and
/// leaves the game as it was, unless it is the formula's.
trait Side {
    /// What the player is to do.
    fn greeting(&self, board: &Board) -> String;

    /// The prompt for the player's next line.
    fn prompt(&mut self, board: &mut Board) -> Result<String>;

    /// Whether the text is to be played, whatever command it may also spell.
    fn is_move(&self, board: &Board, text: &str) -> bool;

    /// Plays the guess or the reply that the player typed.
    fn take(&mut self, board: &mut Board, text: &str) -> Result<()>;

    /// Changes an earlier reply.
    fn fix(&mut self, board: &mut Board, text: &str) -> Result<()>;

    fn hint(&self, board: &mut Board) -> Result<String>;

    /// The last words, whether the game is finished or given up.
    fn farewell(&self, board: &Board) -> String;
}

impl Args {
    pub fn run(self) -> Result<Exit> {
        if self.lies > 0 {
            self.rules.check_lies()?;
            ensure!(
                !self.review,
                "--review takes every reply as true, so it cannot go with --lies"
            );
            ensure!(self.tree.is_none(), "--tree is for true replies, so it cannot go with --lies");
        }
        let (game, tree) = match &self.tree {
            Some(path) => {
                followed::load(path, &self.rules).map(|(game, tree)| (game, Some(tree)))?
            }
            None => (self.rules.load()?, None),
        };
        check_size(game.rules.secret_count(), "secrets", MAX_SCANNED)?;
        let (log, encoding) = (Log::read("", &game)?, game.encoding);
        let mut board =
            Board::new(game, log, self.lies, self.strategy, self.resources.resources())?;
        let mut side: Box<dyn Side> = match (self.reverse, self.adversary) {
            (true, _) => Box::new(Guesser::new(&mut board, tree)),
            (_, true) => Box::new(Setter::Adversary),
            _ => Box::new(Setter::with_secret(&board, self.seed)),
        };

        let mut console = Console::open(encoding)?;
        terminal::line(
            Subject::new(board.rules(), board.clues(), board.log().notation).describe(),
        )?;
        let reminder = request::reminder(|word| side.is_move(&board, word));
        terminal::line(format_args!("{}\n{reminder}\n", side.greeting(&board)))?;
        let exit = converse(&mut console, &mut *side, &mut board)?;
        let style = if board.is_over() { Style::Good } else { Style::Strong };
        let farewell = side.farewell(&board);
        terminal::line(style.paint(farewell))?;
        if self.review && exit == Exit::Done {
            let (rules, log, moves) = board.review()?;
            terminal::line("")?;
            review::print(&rules, &log, &moves, false)?;
        }
        Ok(exit)
    }
}

/// Answers the player's lines until the game ends or the player leaves.
fn converse(console: &mut Console, side: &mut dyn Side, board: &mut Board) -> Result<Exit> {
    while !board.is_over() {
        let line = match console.ask(&side.prompt(board)?)? {
            Typed::Line(line) => board.rules().normalised(&line).into_owned(),
            Typed::End => break,
            Typed::Interrupt => return Ok(Exit::Interrupted),
        };
        let answer = match Request::read(&line, |text| side.is_move(board, text)) {
            Request::Nothing => continue,
            Request::Quit => break,
            Request::Play(text) => side.take(board, text).map(|()| board.last_turn()),
            Request::Fix(text) => side.fix(board, text).map(|()| board.turns()),
            Request::Hint => side.hint(board),
            Request::Undo => board.undo(),
            Request::Left => Ok(board.candidates()),
            Request::Log => Ok(board.turns()),
            Request::Help => Ok(format!("{}\n{}", side.greeting(board), request::HELP)),
        };
        match answer {
            Ok(answer) => terminal::line(indented(&answer))?,
            Err(error) if matches!(error.downcast_ref(), Some(Error::Formula(_))) => {
                return Err(error);
            }
            Err(error) => terminal::note(indented(&crate::remedy::explain(error.as_ref()))),
        }
    }
    Ok(Exit::Done)
}

fn indented(text: &str) -> String {
    format!("   {}", text.replace('\n', "\n   "))
}
