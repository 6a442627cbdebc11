//! `numball play`: a game at the terminal, or through a pipe.

mod board;
mod console;
mod entry;
mod guesser;
mod setter;
mod telling;

use std::path::PathBuf;

use numball_api::{
    Error, Host, Outcome, ResourceOptions, Result, RuleOptions, Spelling, require_plain,
};
use numball_core::{FormulaError, WorkError};
use numball_report::Emphasis;
use numball_solver::Strategy;

use self::board::Board;
use self::console::{Console, Typed};
use self::entry::Entry;
use self::guesser::Guesser;
use self::setter::Setter;
use crate::terminal;

const EXAMPLES: &str = "\
During a game, type hint, undo, left, log, help or quit.

Examples:
  numball play --seed 7                       guess numball's secret
  numball play --reverse                      numball guesses yours
  numball play --adversary --rules mastermind --review
  numball play --lies 1                       one of numball's replies may be false
  numball play --boards 2                     find two secrets at once";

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
    rules: RuleOptions,
    #[command(flatten)]
    resources: ResourceOptions,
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
    fn farewell(&self, board: &Board) -> Result<String>;
}

impl Args {
    pub fn run(self, host: &dyn Host) -> Result<Outcome> {
        if self.lies > 0 && (self.review || self.tree.is_some()) {
            let flag = if self.review { "--review" } else { "--tree" };
            return refuse(format!("{flag} is for true replies, so it cannot go with --lies"));
        }
        let (start, tree) = match &self.tree {
            Some(path) => self.rules.start_with_tree(path, host).map(|own| (own.0, Some(own.1)))?,
            None => (self.rules.start(Default::default(), host)?, None),
        };
        start.check_playable()?;
        if self.review {
            require_plain(start.rules(), "--review")?;
        }
        let mut console = Console::open(start.game().encoding)?;
        let resources = self.resources.resources(host);
        let mut board = Board::new(&start, self.lies, self.strategy, &resources, host)?;
        let mut side: Box<dyn Side> = match (self.reverse, self.adversary) {
            (true, _) => Box::new(Guesser::new(&mut board, tree)?),
            (_, true) => Box::new(Setter::Adversary),
            _ => Box::new(Setter::with_secrets(&board, self.seed)?),
        };

        let (game, greeting) = (board.position().subject().describe(), side.greeting(&board));
        let reminder = entry::reminder(|word| side.is_move(&board, word));
        terminal::line(&format!("{game}\n{greeting}\n{reminder}\n"), None)?;
        let outcome = converse(&mut console, &mut *side, &mut board)?;
        let emphasis = if board.is_over() { Emphasis::Good } else { Emphasis::Strong };
        terminal::line(&side.farewell(&board)?, Some(emphasis))?;
        if self.review && outcome == Outcome::Done {
            let review = board.review()?;
            terminal::line("", None)?;
            terminal::show(&review)?;
        }
        Ok(outcome)
    }
}

/// Answers the player's lines until the game ends or the player leaves.
fn converse(console: &mut Console, side: &mut dyn Side, board: &mut Board) -> Result<Outcome> {
    while !board.is_over() {
        let line = match console.ask(&side.prompt(board)?)? {
            Typed::Line(line) => board.rules().normalised(&line).into_owned(),
            Typed::End => break,
            Typed::Interrupt => return Ok(Outcome::Interrupted),
        };
        let answer = match Entry::read(&line, |text| side.is_move(board, text)) {
            Entry::Nothing => continue,
            Entry::Quit => break,
            Entry::Play(text) => side.take(board, text).map(|()| board.last_turn()),
            Entry::Fix(text) => side.fix(board, text).map(|()| board.turns()),
            Entry::Hint => side.hint(board),
            Entry::Undo => board.undo().map(|clue| board.taken_back(&clue)),
            Entry::Left => board.candidates(),
            Entry::Log => Ok(board.turns()),
            Entry::Help => Ok(format!("{}\n{}", side.greeting(board), entry::HELP)),
        };
        match answer {
            Ok(answer) => terminal::line(&indented(&answer), None)?,
            Err(error) if is_of_the_formula(&error) => return Err(error),
            Err(error) => terminal::note(&indented(&error.explain(Spelling::Flags))),
        }
    }
    Ok(Outcome::Done)
}

fn is_of_the_formula(error: &Error) -> bool {
    error.cause::<Box<FormulaError>>().is_some()
        || matches!(error.cause(), Some(WorkError::Formula(_)))
        || matches!(error.cause(), Some(numball_solver::Error::Formula(_)))
}

fn refuse<T>(cause: impl std::fmt::Display) -> Result<T> {
    Err(Error::new(cause))
}

fn indented(text: &str) -> String {
    format!("   {}", text.replace('\n', "\n   "))
}
