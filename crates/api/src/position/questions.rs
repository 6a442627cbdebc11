//! The small questions that a program asks of a position, too often to make a request of each.

use std::borrow::Cow;
use std::collections::BTreeMap;

use numball_core::{BoardReplies, Code, Goal, Guesses, Reply};
use numball_formats::input::{Game, InputError, Log};
use numball_solver::Opponent;

use super::{MAX_COUNTED, Position, check_size, require_plain};
use crate::contradiction::Contradiction;
use crate::error::{Place, Result};
use crate::host::Host;
use crate::session::Session;

/// The most codes that are put in a list in memory.
const MAX_LISTED: usize = 10_000_000;

impl Position {
    /// The position after one more guess and its reply.
    ///
    /// # Errors
    /// When either is not of this game.
    pub fn after(&self, guess: &str, reply: &str, host: &dyn Host) -> Result<Self> {
        let code = self.rules().played(guess)?;
        let read = |game: &Game, session: &Session| {
            Log::from_replies(&[(code, reply)], game, session)?.following(self.clues(), &game.rules)
        };
        let mut next = self.followed_by(&format!("{guess} {reply}"), &read, host)?;
        let last = next.clues().last().copied();
        next.solver = self.solver.as_ref().zip(last).and_then(|(own, clue)| own.after(clue).ok());
        Ok(next)
    }

    /// The position after the further clues of a log.
    ///
    /// # Errors
    /// When the log is not understood.
    pub fn after_log(&self, text: &str, host: &dyn Host) -> Result<Self> {
        self.followed_by(
            text,
            &|game, session| Log::read_after(self.clues(), &[text], game, session),
            host,
        )
    }

    /// Adds the clues that `read` finds in `text`. As in one log, a bare `B` means what the earlier
    /// replies have shown it to mean.
    fn followed_by(
        &self,
        text: &str,
        read: &dyn Fn(&Game, &Session) -> Result<Log, InputError>,
        host: &dyn Host,
    ) -> Result<Self> {
        let (mut game, shown) = (Cow::Borrowed(self.game()), self.log.notation);
        if shown != game.notation {
            (game.to_mut().notation, game.to_mut().stated_notation) = (shown, Some(shown));
        }
        let mut log = Session::run(host, |session| {
            let log = read(&game, session)?;
            log.warnings.iter().for_each(|warning| session.warn(warning.clone()));
            Ok(log)
        })?;
        let last = self.log.lines.last().copied().unwrap_or(0);
        log.lines =
            self.log.lines.iter().copied().chain(log.lines.iter().map(|own| last + own)).collect();
        log.clues.splice(..0, self.clues().iter().copied());
        Ok(self.with_log(log, [&self.texts[..], &[text.into()]].concat()))
    }

    /// How many secrets fit, if up to `lies` replies may be false. With several boards it is the
    /// product of their counts. If it is 0, the host is warned with the reason.
    ///
    /// # Errors
    /// Like the other questions here: when the game is too large, a formula fails, or the host stops
    /// the work.
    pub fn count(&self, lies: usize, host: &dyn Host) -> Result<u128> {
        if let Some(solver) = self.solver.as_ref().filter(|_| lies == 0) {
            return Ok(solver.candidates() as u128);
        }
        Session::run(host, |session| {
            let count = self.counts(lies, session)?.games();
            self.warn_if_empty(count == 0, session).map(|()| count)
        })
    }

    /// The secrets that [`count`](Self::count) counts. With several boards, ask each of the
    /// [`boards`](Self::boards).
    pub fn candidates(&self, lies: usize, host: &dyn Host) -> Result<Vec<String>> {
        self.require_one_board()?;
        if lies > 0 {
            require_plain(self.rules(), "--lies")?;
        }
        if let Some(solver) = self.solver.as_ref().filter(|_| lies == 0) {
            return self.list(solver.candidate_codes().into_iter().map(Ok));
        }
        check_size(self.rules().secret_count(), "secrets", MAX_COUNTED)?;
        Session::run(host, |session| {
            let stop = || session.is_overdue();
            let codes = self.rules().each_candidate(self.clues(), lies, &stop);
            let list = self.list(codes.map(|code| Ok(code?)))?;
            self.warn_if_empty(list.is_empty(), session).map(|()| list)
        })
    }

    /// The guesses that may be played now.
    pub fn guesses(&self, host: &dyn Host) -> Result<Vec<String>> {
        check_size(self.rules().guess_count(), "guesses", MAX_COUNTED)?;
        Session::run(host, |session| {
            let allowed = |(number, guess): (usize, Code)| -> Result<_> {
                if number % 1024 == 0 && session.is_overdue() {
                    return Err(numball_solver::Error::Stopped.into());
                }
                Ok(self.rules().allows(&guess, self.clues())?.then_some(guess))
            };
            self.list(self.rules().guesses().enumerate().filter_map(|own| allowed(own).transpose()))
        })
    }

    /// The replies that a guess may get, which are several only if the setter has a choice. There is
    /// a secret for each board, and one text may hold them all, with `|` between them.
    pub fn score(&self, secrets: &[&str], guess: &str) -> Result<Vec<Reply>> {
        let rules = self.rules();
        let secrets = self.read_secrets(secrets).within(words!("bad secret"))?;
        let guess = rules.guess(guess).within(words!("bad guess"))?;
        if let [only] = &secrets[..] {
            return Ok(rules.replies(only, &guess)?.collect());
        }
        let row = secrets.iter().map(|secret| rules.score(secret, &guess).map(Some));
        Ok(vec![Reply::of_boards(&row.collect::<Result<Vec<_>, _>>()?)])
    }

    fn read_secrets(&self, texts: &[&str]) -> Result<Vec<Code>> {
        let (rules, boards) = (self.rules(), self.rules().boards());
        let each = match texts {
            [all] if boards > 1 => all.split(BoardReplies::SEPARATOR).map(str::trim).collect(),
            _ => texts.to_vec(),
        };
        require!(
            each.len() == boards,
            "give a secret for each of the {} boards, with `|` between them, and not {}",
            boards,
            each.len()
        );
        each.into_iter().map(|own| Ok(rules.secret(own)?)).collect()
    }

    /// Refuses a guess that the clues forbid, and names the turn that does.
    pub fn check_allowed(&self, guess: &Code) -> Result<()> {
        let (rules, rule) = (self.rules(), self.rules().guess_rule());
        if rules.allows(guess, self.clues())? {
            return Ok(());
        }
        let forbids = |clue| rules.allows(guess, clue) == Ok(false);
        let turn = self.clues().chunks(1).position(forbids).unwrap_or(0) + 1;
        let name = rules.spell(guess);
        Err(match rule {
            Guesses::Hard => words!(
                "Under --guesses={}, {} must keep the greens of turn {}, and use its yellows.",
                rule,
                name,
                turn
            ),
            _ if rules.is_secret(guess) => {
                words!(
                    "Under --guesses={}, {} does not fit the reply of turn {}.",
                    rule,
                    name,
                    turn
                )
            }
            _ => words!("Under --guesses={}, {} cannot be the secret.", rule, name),
        }
        .into())
    }

    /// Whether a game with up to so many `lies` has ended, where `left` secrets fit.
    pub fn is_over(&self, lies: usize, left: u128) -> bool {
        (lies == 0 && self.rules().boards_hit(self.clues()).into_iter().all(|is_hit| is_hit))
            || (self.rules().goal() == Goal::Identify && left == 1)
    }

    /// Each reply that a guess can get, and how many candidates may give it. With several boards, ask
    /// each of the [`boards`](Self::boards).
    pub fn split(&self, guess: &str, host: &dyn Host) -> Result<BTreeMap<Reply, u64>> {
        self.require_one_board()?;
        let (rules, guess) = (self.rules(), self.rules().guess(guess)?);
        let solver = self.solver.as_ref().filter(|_| !rules.is_weighted());
        if let Some(split) = solver.and_then(|solver| solver.split(&guess, host).ok()) {
            return Ok(split.parts.into_iter().collect());
        }
        check_size(rules.secret_count(), "secrets", MAX_COUNTED)?;
        let opponent = Opponent::new(rules, &host.resources());
        Session::run(host, |session| Ok(opponent.replies(self.clues(), &guess, session)?))
    }

    fn require_one_board(&self) -> Result<()> {
        require!(
            self.rules().boards() == 1,
            "this game has several boards; ask each of its `boards`"
        );
        Ok(())
    }

    fn list(&self, codes: impl Iterator<Item = Result<Code>>) -> Result<Vec<String>> {
        let codes = codes.take(MAX_LISTED + 1).collect::<Result<Vec<_>>>()?;
        require!(codes.len() <= MAX_LISTED, "there are more than {} codes to list", MAX_LISTED);
        Ok(codes.iter().map(|code| self.rules().spell(code)).collect())
    }

    fn warn_if_empty(&self, is_empty: bool, session: &Session) -> Result<()> {
        if is_empty && let Some(contradiction) = Contradiction::find(self, session)? {
            session.host.warning(&contradiction.text("line"));
        }
        Ok(())
    }
}
