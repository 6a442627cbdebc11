//! One game between a program and one secret.

use std::collections::VecDeque;
use std::time::Duration;

use numball_core::{Clue, Code, Goal, Reply};
use numball_report::{Failure, counted};

use super::tournament::Clock;
use crate::error::{Error, Place, Result};
use crate::host::{Heard, Program, Programs};
use crate::position::Position;
use crate::words::{Spelling, Words};

/// The most bytes that a program may write in one game, to both streams together.
const MAX_OUTPUT: usize = 8 << 20;
/// The most bytes in a line of standard output.
const MAX_LINE: usize = 1 << 16;
/// How much of standard error a failure shows, in lines and in bytes.
const SHOWN: (usize, usize) = (6, 1000);
/// The time between two looks at the clock.
const MOMENT: Duration = Duration::from_millis(20);

pub const TIMEOUT: &str = "timeout";

#[derive(Clone, Copy)]
pub struct Limits {
    pub turn: Duration,
    pub game: Duration,
    pub guesses: usize,
}

/// All that the games have in common.
pub struct Referee<'a> {
    pub programs: &'a dyn Programs,
    pub command: &'a [String],
    pub position: &'a Position,
    pub secrets: &'a [Code],
    pub limits: Limits,
    pub spelling: Spelling,
}

pub enum Played {
    Finished { secret: Code, clues: Vec<Clue> },
    Failed(Failure),
}

/// Why a game ends early.
enum Halt {
    /// The program is at fault: the kind of failure, and its words.
    Fault(&'static str, Words),
    Stopped,
    Error(Error),
}

impl<E: Into<Error>> From<E> for Halt {
    fn from(error: E) -> Self {
        Self::Error(error.into())
    }
}

impl Referee<'_> {
    /// `None` if the clock is stopped before the game's end.
    pub fn play(&self, secret: Code, clock: &Clock) -> Result<Option<Played>> {
        let (name, arguments) = (&self.command[0], &self.command[1..]);
        let program = self.programs.start(name, arguments);
        let failure =
            "cannot start `{}` (give a command word by word, such as `python3` `player.py`)";
        let mut game = Game {
            referee: self,
            program: program.within(words!(failure, name))?,
            clock,
            begun: clock.now(),
            clues: self.position.clues().to_vec(),
            turn: 0,
            output: VecDeque::new(),
            complaints: VecDeque::new(),
            written: 0,
        };
        let outcome = game.play(&secret).and_then(|()| game.await_end());
        let clues = game.clues.split_off(self.position.clues().len());
        match outcome {
            Ok(()) => Ok(Some(Played::Finished { secret, clues })),
            Err(Halt::Fault(kind, words)) => {
                let (error, stderr) = (self.spelling.spell(&words), game.last_complaints());
                let failure = Failure { secret, clues, turn: game.turn, kind, error, stderr };
                Ok(Some(Played::Failed(failure)))
            }
            Err(Halt::Stopped) => Ok(None),
            Err(Halt::Error(error)) => Err(error),
        }
    }
}

/// Refuses a guess or a reply that is no single line.
pub fn check_line(text: &str) -> Result<()> {
    let cause = "a program plays line by line, and {} has a line end in it";
    require!(!text.contains(['\n', '\r']), cause, format!("{text:?}"));
    Ok(())
}

struct Game<'a> {
    referee: &'a Referee<'a>,
    program: Box<dyn Program>,
    clock: &'a Clock,
    begun: Duration,
    /// Those of the position, and then the program's.
    clues: Vec<Clue>,
    turn: usize,
    /// What was heard and is not read yet.
    output: VecDeque<u8>,
    /// The end of standard error.
    complaints: VecDeque<u8>,
    written: usize,
}

impl Game<'_> {
    fn play(&mut self, secret: &Code) -> Result<(), Halt> {
        let Referee { position, secrets, limits, .. } = self.referee;
        let (rules, notation) = (position.rules(), position.log().notation);
        let mut candidates = (rules.goal() == Goal::Identify).then(|| secrets.to_vec());
        while self.turn < limits.guesses {
            self.turn += 1;
            let guess = self.read_guess()?;
            let clue = Clue { guess, reply: rules.score(secret, &guess)? };
            self.clues.push(clue);
            let reply = notation.spell(rules.marks(&guess, clue.reply));
            check_line(&reply)?;
            self.program.tell(reply + "\n");
            if let Some(left) = &mut candidates {
                // If the formula fails on some secret, it does so in that secret's own game too.
                left.retain(|own| rules.fits(own, &[clue]).unwrap_or(true));
            }
            if clue.reply == Reply::Hit || candidates.as_ref().is_some_and(|own| own.len() == 1) {
                return Ok(());
            }
        }
        let cause = "it has not found the secret in {}, the limit of --max-guesses";
        Err(Halt::Fault("guesses", words!(cause, counted(limits.guesses as u64, "guess"))))
    }

    fn read_guess(&mut self) -> Result<Code, Halt> {
        let (line, rules) = (self.read_line()?, self.referee.position.rules());
        let illegal = |words| Halt::Fault("illegal", words);
        let guess = rules.guess(&line).map_err(|cause| {
            let hint = "{}. Standard output is for guesses alone, and all else may go to standard \
                        error";
            illegal(words!(hint, cause))
        })?;
        if !rules.allows(&guess, &self.clues)? {
            let cause = "{} is not allowed here, since the rules ask for {} guesses";
            return Err(illegal(words!(cause, rules.spell(&guess), rules.guess_rule())));
        }
        Ok(guess)
    }

    /// The next line that is not blank.
    fn read_line(&mut self) -> Result<String, Halt> {
        let (limits, asked) = (self.referee.limits, self.clock.now());
        loop {
            while let Some(end) = self.output.iter().position(|&byte| byte == b'\n') {
                let line = Vec::from_iter(self.output.drain(..=end));
                let line = String::from_utf8_lossy(&line);
                let line = line.trim_start_matches('\u{feff}').trim_end_matches(['\r', '\n']);
                if !line.trim().is_empty() {
                    return Ok(line.to_owned());
                }
            }
            if self.output.len() > MAX_LINE {
                let cause = words!("it printed more than {} bytes with no line end", MAX_LINE);
                return Err(Halt::Fault("flood", cause));
            }
            if self.clock.now() - asked > limits.turn {
                return Err(self.silence("--turn-limit", limits.turn));
            }
            if self.clock.now() - self.begun > limits.game {
                return Err(self.silence("--game-limit", limits.game));
            }
            match self.listen()? {
                Some(how) if self.output.is_empty() => {
                    let cause = words!("it ended ({}) before it had found the secret", how);
                    return Err(Halt::Fault("exit", cause));
                }
                Some(_) => self.output.push_back(b'\n'),
                None => {}
            }
        }
    }

    fn silence(&self, flag: &str, limit: Duration) -> Halt {
        let hint = match self.output.is_empty() {
            true => {
                "If it printed one, it must flush its output: print(guess, flush=True), \
                 fflush(stdout) or std::endl"
            }
            false => "It printed some text, but no line end",
        };
        let cause = format!("no guess came within the {flag} of {{}} s. {hint}");
        Halt::Fault(TIMEOUT, words!(cause, limit.as_secs_f64()))
    }

    /// The game is won, so neither what the program prints now nor its exit code counts.
    fn await_end(&mut self) -> Result<(), Halt> {
        self.program.close_input();
        let (limit, closed) = (self.referee.limits.turn, self.clock.now());
        while self.listen()?.is_none() {
            if self.clock.now() - closed > limit {
                let cause = "it found the secret, but did not end within the --turn-limit of {} s \
                             after its input was closed";
                return Err(Halt::Fault(TIMEOUT, words!(cause, limit.as_secs_f64())));
            }
        }
        Ok(())
    }

    /// Waits a moment for the program. If it has ended, says how.
    fn listen(&mut self) -> Result<Option<String>, Halt> {
        if self.clock.is_stopped() {
            return Err(Halt::Stopped);
        }
        let (stream, bytes) = match self.program.listen(MOMENT) {
            None => return Ok(None),
            Some(Heard::End(how)) => return Ok(Some(how)),
            Some(Heard::Output(bytes)) => (&mut self.output, bytes),
            Some(Heard::Complaint(bytes)) => (&mut self.complaints, bytes),
        };
        stream.extend(&bytes);
        self.complaints.drain(..self.complaints.len().saturating_sub(SHOWN.1));
        self.written += bytes.len();
        if self.written > MAX_OUTPUT {
            let cause = words!("it printed more than {} MiB in one game", MAX_OUTPUT >> 20);
            return Err(Halt::Fault("flood", cause));
        }
        Ok(None)
    }

    fn last_complaints(&mut self) -> String {
        let text = String::from_utf8_lossy(self.complaints.make_contiguous());
        let lines = Vec::from_iter(text.trim_end().lines());
        lines[lines.len().saturating_sub(SHOWN.0)..].join("\n")
    }
}
