//! The flags that state the rules.

use std::path::{Path, PathBuf};

use anyhow::Result;
use numball_core::{Feedback, Goal, Guesses, Preset, RuleSpec, Rules, Scope, composed};
use numball_formats::input::{Encoding, Game, Given, Notation, Settings, read_bytes};
use numball_formats::saved::Saved;

use crate::terminal;

/// The rules of the game. A flag overrides the preset or the rule file.
#[derive(clap::Args, Clone, Debug, Default)]
#[command(next_help_heading = "Rules", about = None, long_about = None)]
pub struct RuleArgs {
    /// A preset (`numball rules` lists them) or a TOML rule file [default: baseball]
    #[arg(long, value_name = "NAME|FILE")]
    pub rules: Option<PathBuf>,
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
    /// What the game is called on pages and in reports
    #[arg(long = "name", value_name = "TEXT")]
    game_name: Option<String>,
    /// How replies are printed, and what a bare `2B` means: sb, korean, ab, hit-blow, eat-bite,
    /// bulls-cows, bagels, russian, plus-minus, black-white or numbers
    #[arg(long, value_name = "NAME")]
    notation: Option<Notation>,
    /// The encoding of every input that is not Unicode, such as cp949, windows-1252 or gbk
    /// [default: guessed]
    #[arg(long, value_name = "NAME")]
    pub encoding: Option<Encoding>,
    /// Count a separate accent, or each letter of a decomposed Hangul syllable, as a symbol
    #[arg(long)]
    keep_decomposed: bool,
}

impl RuleArgs {
    /// Makes sure that no flag goes against the goal that `--lies` implies.
    pub fn check_lies(&self) -> Result<()> {
        anyhow::ensure!(
            self.goal != Some(Goal::Hit),
            "--lies implies --goal identify: a hit may be a lie, so a game ends when one candidate \
             is left"
        );
        Ok(())
    }

    /// Reads the files that the flags name, prints their warnings, and checks the rules.
    pub fn load(&self) -> Result<Game> {
        let settings = self.settings()?;
        let game = settings.load(&crate::disk::Disk)?;
        self.warn_of_unused_flags(&settings, &game.rules);
        warn_of_narrowed_guesses(&settings, &game.rules);
        for warning in &game.warnings {
            terminal::warn(warning);
        }
        Ok(game)
    }

    /// Whether any flag states a rule. `--notation`, `--name` and `--encoding` do not.
    pub fn is_given(&self) -> bool {
        let mut flags = self.flags();
        (flags.notation, flags.name, flags.encoding) = (None, None, None);
        self.rules.is_some() || flags != Settings::default()
    }

    /// The settings, unchecked, so that a caller can change `.spec` and then `.load()` them.
    pub fn settings(&self) -> Result<Settings> {
        let base = self
            .rules
            .as_ref()
            .map(|name| Settings::named(name, self.encoding, &crate::disk::Disk))
            .transpose()?;
        Ok(self.flags().or(base.unwrap_or_default()))
    }

    /// Keeps decomposed text as written if the checkpoint or plan at `path` has done so.
    pub fn follow_proof(&mut self, path: &Path) {
        let question = || {
            Some(
                String::from_utf8(crate::disk::read_stored(path).ok()?)
                    .ok()?
                    .lines()
                    .nth(1)?
                    .to_owned(),
            )
        };
        if path.is_file() && question().is_some_and(|line| composed(&line) != line) {
            self.keep_decomposed_for(path);
        }
    }

    /// The same for a tree with no rules of its own, if it is right under that reading.
    pub fn follow_tree(&mut self, path: &Path) {
        let text = path.is_file().then(|| read_bytes(&crate::disk::Disk, path).ok()).flatten();
        let text = text.and_then(|bytes| String::from_utf8(bytes).ok());
        let Some(text) = text.filter(|text| composed(text) != *text) else { return };
        let settings = Self { keep_decomposed: true, ..self.clone() }.settings();
        let Some(game) = settings.ok().and_then(|own| own.load(&crate::disk::Disk).ok()) else {
            return;
        };
        let is_its_game = |saved: Saved| saved.rules == game.rules && saved.verify(numball_core::NEVER).is_ok();
        if Saved::read(&text, &game.rules, &[], &()).is_ok_and(is_its_game)
            && game.rules.normalised(&text) == text
        {
            self.keep_decomposed_for(path);
        }
    }

    fn keep_decomposed_for(&mut self, path: &Path) {
        if !std::mem::replace(&mut self.keep_decomposed, true) {
            terminal::warn(format_args!(
                "{} counts the parts of decomposed characters as symbols, so --keep-decomposed is \
                 implied",
                path.display()
            ));
        }
    }

    /// A list or a table takes the place of what some flags would say.
    fn warn_of_unused_flags(&self, settings: &Settings, rules: &Rules) {
        let is_table = rules.table().is_some();
        let is_given = is_table || settings.secrets.is_some();
        let codes = match is_table {
            true => "the table states the whole game",
            false => "the codes are those of --secrets and --guess-list",
        };
        let counts_pegs =
            |formula: &String| formula.contains("strikes") || formula.contains("balls");
        let (needs_no_pegs, replies) = match &rules.spec().reply {
            Some(formula) => (!counts_pegs(formula), "the formula has no `strikes` or `balls`"),
            None => (is_table, codes),
        };
        for (flag, is_unused, reason) in [
            ("--length", self.length.is_some_and(|length| length != rules.length()), codes),
            ("--alphabet", is_given && self.alphabet.is_some(), codes),
            ("--repeats", is_given && self.repeats.is_some(), codes),
            ("--leading-zero", is_given && self.leading_zero.is_some(), codes),
            ("--guess-alphabet", rules.is_listed() && self.guess_alphabet.is_some(), codes),
            ("--feedback", needs_no_pegs && self.feedback.is_some(), replies),
            ("--notation", is_table && self.notation.is_some(), codes),
        ] {
            if is_unused {
                terminal::warn(format_args!("{flag} is ignored, since {reason}"));
            }
        }
    }

    fn flags(&self) -> Settings {
        let mut spec = RuleSpec::default();
        spec.length = self.length;
        spec.alphabet.clone_from(&self.alphabet);
        spec.guess_alphabet.clone_from(&self.guess_alphabet);
        spec.repeats = self.repeats;
        spec.leading_zero = self.leading_zero;
        spec.feedback = self.feedback;
        spec.guesses = self.guesses;
        spec.goal = self.goal;
        spec.reply.clone_from(&self.reply);
        spec.condition.clone_from(&self.condition);
        if self.keep_decomposed {
            spec.keep_decomposed();
        }
        let mut settings = Settings::default();
        settings.encoding = self.encoding;
        settings.table = self.table.clone().map(Given::File);
        settings.name.clone_from(&self.game_name);
        settings.spec = spec;
        settings.notation = self.notation;
        settings.secrets = self.secrets.clone().map(Given::File);
        settings.guess_list = self.guess_list.clone().map(Given::File);
        settings.weights = self.weights.clone().map(Given::File);
        settings
    }
}

/// A list of secrets is also the list of guesses. That surprises someone who lists some codes of a
/// generated game, but not someone who lists words.
fn warn_of_narrowed_guesses(settings: &Settings, rules: &Rules) {
    let is_narrowed = settings.secrets.is_some() && settings.guess_list.is_none();
    if !is_narrowed || rules.guess_rule() == Guesses::Consistent {
        return;
    }
    let mut spec = settings.spec.clone().or(settings.preset.unwrap_or(Preset::Baseball).spec());
    (spec.reply, spec.condition, spec.guesses) = (None, None, None);
    let Ok(whole) = Rules::new(spec) else { return };
    let mut are_codes = rules.guesses().map(|guess| whole.guess(&rules.spell(&guess)).is_ok());
    let is_part = match settings.preset {
        Some(_) => are_codes.any(|is_code| is_code),
        None => are_codes.all(|is_code| is_code),
    };
    if is_part && rules.guess_count() < whole.guess_count() {
        terminal::warn(format_args!(
            "--secrets also narrows the guesses, from {} codes to the {} listed; to keep every \
             guess, pick the secrets with --where instead, or list the guesses in --guess-list",
            whole.guess_count(),
            rules.guess_count()
        ));
    }
}
