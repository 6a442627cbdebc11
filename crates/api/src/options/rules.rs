//! The flags that state the rules.

use std::path::{Path, PathBuf};

use clap::{Args, FromArgMatches};
use numball_core::{Description, Feedback, Goal, Guesses, RuleSpec, Scope, composed};
use numball_formats::input::{Encoding, Given, Notation, Settings};
use numball_formats::saved::Saved;
use serde_json::{Map, Value};

use super::unused;
use crate::error::Result;
use crate::files::tree_in;
use crate::host::Host;
use crate::keys;
use crate::position::Position;
use crate::request::{Attached, Common};
use crate::session::Session;

/// The rules of the game. A flag overrides the preset or the rule file.
#[derive(clap::Args, Clone, Debug, Default)]
#[command(next_help_heading = "Rules", about = None, long_about = None)]
pub struct RuleOptions {
    /// A preset (`numball rules` lists them) or a TOML rule file [default: baseball]
    #[arg(long, value_name = "NAME|FILE")]
    pub(crate) rules: Option<PathBuf>,
    /// The number of symbols in a code [default: 3]
    #[arg(long, value_name = "N")]
    length: Option<usize>,
    /// The symbols that codes are made of, such as 0-9a-f or RGBYOP [default: 1-9]
    #[arg(long, value_name = "SYMBOLS")]
    alphabet: Option<String>,
    /// A wider alphabet for guesses
    #[arg(long, value_name = "SYMBOLS")]
    guess_alphabet: Option<String>,
    /// Where a symbol may repeat: none, guesses or all [default: none]
    #[arg(long, value_name = "WHERE")]
    repeats: Option<Scope>,
    /// Where a code may begin with 0: all, guesses or none [default: all]
    #[arg(long, value_name = "WHERE")]
    leading_zero: Option<Scope>,
    /// How a guess is answered: multiset, per-guess, per-secret, all-pairs, exact-only,
    /// shared-only or positional [default: multiset]
    #[arg(long, value_name = "RULE")]
    feedback: Option<Feedback>,
    /// What may be guessed: any, consistent (a possible secret) or hard (Wordle's) [default: any]
    #[arg(long, value_name = "RULE")]
    guesses: Option<Guesses>,
    /// When a game is over: hit (the secret is guessed) or identify (it is known) [default: hit]
    #[arg(long)]
    goal: Option<Goal>,
    /// A file of secrets, one on each line; they set the length and the alphabet. If their lengths
    /// differ, --length picks one
    #[arg(long, value_name = "FILE")]
    secrets: Option<PathBuf>,
    /// A file of codes that may be guessed besides the secrets, one on each line
    #[arg(long, value_name = "FILE")]
    guess_list: Option<PathBuf>,
    /// How often each secret counts in totals, as lines of `code weight` or a JSON map [default:
    /// once]
    #[arg(long, value_name = "FILE")]
    weights: Option<PathBuf>,
    /// A formula whose value is the reply, such as '[strikes, sign(sum(secret) - sum(guess))]'
    #[arg(long, value_name = "FORMULA", allow_hyphen_values = true)]
    reply: Option<String>,
    /// Keep only the secrets for which a formula is true, such as 'sum(secret) == 15'; the guesses
    /// stay as they were
    #[arg(long = "where", id = "where", value_name = "FORMULA", allow_hyphen_values = true)]
    condition: Option<String>,
    /// The whole game as CSV: rows of secret,guess,reply, or a matrix with a row for each secret
    /// and a column for each guess
    #[arg(long, value_name = "FILE")]
    table: Option<PathBuf>,
    /// A formula for what it costs to play `guess`, such as 'sum(guess)'
    #[arg(long, value_name = "FORMULA", allow_hyphen_values = true)]
    cost: Option<String>,
    /// What each guess costs, as lines of `guess cost` or a JSON map [default: 1]
    #[arg(long, value_name = "FILE")]
    costs: Option<PathBuf>,
    /// Find N secrets at once, as in Dordle: each guess is answered on every board that is not yet hit
    #[arg(long, value_name = "N")]
    boards: Option<usize>,
    /// Just K tiles of every row show a wrong colour, as in Fibble
    #[arg(long, value_name = "K")]
    false_tiles: Option<usize>,
    /// The table may have several rows for a secret and a guess; the setter gives any one of them
    #[arg(long)]
    several_replies: bool,
    /// What the game is called on pages and in reports
    #[arg(long = "name", value_name = "TEXT")]
    game_name: Option<String>,
    /// How the game is played, in words, for the readers of its pages
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    description: Option<String>,
    /// The same, for those who read the pages in Korean
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    description_ko: Option<String>,
    /// How replies are printed, and what a bare `2B` means: sb, korean, ab, hit-blow, eat-bite,
    /// bulls-cows, bagels, russian, plus-minus, black-white or numbers
    #[arg(long, value_name = "NAME")]
    notation: Option<Notation>,
    /// The form of each clue in a log, such as '{guess}: {matches} found, {strikes} placed'; may
    /// repeat
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    pattern: Vec<String>,
    /// What stands for a green, a yellow and a black tile in a log, such as 2,1,0
    #[arg(long, value_name = "G,Y,B", allow_hyphen_values = true)]
    tiles: Option<String>,
    /// The encoding of every input that is not Unicode, such as cp949, windows-1252 or gbk
    #[arg(long, value_name = "NAME")]
    encoding: Option<Encoding>,
    /// Count a separate accent, or each letter of a decomposed Hangul syllable, as a symbol
    #[arg(long)]
    keep_decomposed: bool,
}

impl RuleOptions {
    /// The names of these flags.
    pub fn keys() -> Vec<String> {
        let grammar = Self::augment_args(clap::Command::new("rules"));
        grammar.get_arguments().filter_map(|own| own.get_long().map(String::from)).collect()
    }

    /// Reads these flags from keys, as [`Request::from_keys`](crate::Request::from_keys) does.
    ///
    /// # Errors
    /// When a key or its value is unknown.
    pub fn from_keys(keys: &Map<String, Value>) -> Result<Self> {
        let grammar = Self::augment_args(clap::Command::new("rules").no_binary_name(true));
        let flags = keys::flags(&grammar, keys)?;
        let matches = grammar.try_get_matches_from(flags);
        matches.and_then(|own| Self::from_arg_matches(&own)).map_err(keys::refusal)
    }

    /// The start of the game, to be kept for many requests. `values` are its lists, weights, costs
    /// or table, where no file holds them.
    ///
    /// # Errors
    /// When a file is at fault, or the flags make no game.
    pub fn start(&self, values: Settings, host: &dyn Host) -> Result<Position> {
        let attached = Attached { settings: values, ..Attached::default() };
        let session = Session::new(host, Common::default(), attached);
        self.open(&session).map_err(|error| session.settle(error))
    }

    /// A saved tree to play by, and the start of its game.
    ///
    /// # Errors
    /// When the tree is wrong, or is for another game than the flags state.
    pub fn start_with_tree(&self, path: &Path, host: &dyn Host) -> Result<(Position, Saved)> {
        Session::run(host, |session| tree_in::to_follow(path, self, session))
    }

    /// Whether the request states any rule. How clues are written, and the game's name, are none.
    pub(crate) fn is_given(&self, session: &Session) -> bool {
        let flags = self.flags(session);
        let lists = [&flags.secrets, &flags.guess_list];
        session.attached.position.is_some()
            || self.rules.is_some()
            || flags.spec != RuleSpec::default()
            || lists.iter().any(|list| list.is_some())
            || flags.weights.is_some()
            || flags.costs.is_some()
            || flags.table.is_some()
            || flags.several_replies
    }

    /// The position that is attached, or else the start of the game that the flags state.
    pub(crate) fn open(&self, session: &Session) -> Result<Position> {
        if let Some(position) = &session.attached.position {
            return session.admit(position.rules()).map(|()| position.clone());
        }
        let game = self.settings(session)?.load(session)?;
        session.admit(&game.rules)?;
        unused::check(&self.flags(session), &game, session)?;
        game.warnings.iter().for_each(|warning| session.warn(warning.clone()));
        let mut position = Position::new(game).read_from(session.inputs());
        position.is_hit_stated = self.goal == Some(Goal::Hit);
        Ok(position)
    }

    /// As [`open`](Self::open). But the command that began a stored `proof` keeps the meaning that it
    /// had then, so that the proof can go on.
    pub(crate) fn open_for(&self, proof: Option<&[u8]>, session: &Session) -> Result<Position> {
        let typed = self.open(session);
        let stored = proof
            .filter(|_| session.attached.position.is_none())
            .and_then(numball_solver::stored_rules);
        let Some(stored) = stored.filter(|own| !typed.as_ref().is_ok_and(|at| at.rules() == own))
        else {
            return typed;
        };
        let as_then = |keep_decomposed| {
            let mut settings = Self { keep_decomposed, ..self.clone() }.settings(session).ok()?;
            settings.spec.read_as_stored();
            settings.load(session).ok().filter(|game| game.rules == stored)
        };
        let Some(game) = [false, true].into_iter().find_map(as_then) else { return typed };
        let position = Position::new(game);
        session.warn(words!(
            "an earlier numball began this proof, and read these settings in another way, which \
             holds for it:\n{}",
            position.subject().describe()
        ));
        Ok(position)
    }

    /// As [`open`](Self::open). But a saved tree with no rules of its own may count the parts of
    /// decomposed characters as symbols, which shows in its `text` being right under that reading.
    pub(crate) fn open_beside(&self, text: &str, session: &Session) -> Result<Position> {
        let as_written = || {
            let settings = Self { keep_decomposed: true, ..self.clone() }.settings(session).ok()?;
            let game = settings.load(session).ok()?;
            let saved = Saved::read(text, &game.rules, &[], session).ok()?;
            let is_right = saved.verify(&|| session.is_overdue()).is_ok();
            (is_right && saved.rules == game.rules && game.rules.normalised(text) == text)
                .then_some(game)
        };
        let may_differ = session.attached.position.is_none() && !self.keep_decomposed;
        match (may_differ && composed(text) != text).then(as_written).flatten() {
            Some(game) => {
                session.admit(&game.rules)?;
                session.warn(words!(
                    "the tree counts the parts of decomposed characters as symbols, so \
                     --keep-decomposed is implied"
                ));
                Ok(Position::new(game))
            }
            None => self.open(session),
        }
    }

    /// The encoding that was asked for.
    pub(crate) fn encoding(&self, session: &Session) -> Option<Encoding> {
        self.encoding.or(session.attached.position.as_ref().and_then(|own| own.game().encoding))
    }

    /// The settings, with those of the preset or the rule file. Their lists are not read yet.
    pub(crate) fn settings(&self, session: &Session) -> Result<Settings> {
        let base = self.rules.as_ref().map(|name| Settings::named(name, self.encoding, session));
        let mut flags = self.flags(session);
        for pattern in &self.pattern {
            flags.taught.add_pattern(pattern).map_err(|cause| words!("--pattern: {}", cause))?;
        }
        if let Some(tiles) = &self.tiles {
            flags.taught.set_tiles(tiles).map_err(|cause| words!("--tiles: {}", cause))?;
        }
        Ok(flags.or(base.transpose()?.unwrap_or_default()))
    }

    fn flags(&self, session: &Session) -> Settings {
        let own = self.clone();
        let mut settings = Settings::default();
        settings.spec = RuleSpec {
            length: own.length,
            alphabet: own.alphabet,
            guess_alphabet: own.guess_alphabet,
            repeats: own.repeats,
            leading_zero: own.leading_zero,
            feedback: own.feedback,
            guesses: own.guesses,
            goal: own.goal,
            reply: own.reply,
            condition: own.condition,
            boards: own.boards,
            false_tiles: own.false_tiles,
            ..RuleSpec::default()
        };
        if own.keep_decomposed {
            settings.spec.keep_decomposed();
        }
        settings.secrets = own.secrets.map(Given::File);
        settings.guess_list = own.guess_list.map(Given::File);
        settings.weights = own.weights.map(Given::File);
        settings.table = own.table.map(Given::File);
        settings.several_replies = own.several_replies;
        (settings.name, settings.notation) = (own.game_name, own.notation);
        settings.description = Description { text: own.description, korean: own.description_ko };
        settings.encoding = own.encoding;
        let mut all = session.attached.settings.clone().or(settings);
        // These two are kept side by side, so that both together are refused.
        all.spec.cost = all.spec.cost.or(own.cost);
        all.costs = all.costs.or(own.costs.map(Given::File));
        all
    }
}
