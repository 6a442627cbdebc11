//! `numball rules`: the presets, or the size of one game.

use std::path::PathBuf;

use anyhow::Result;
use indicatif::HumanBytes;
use numball_core::{Guesses, Preset, Rules, Scope};
use numball_formats::input::Game;
use numball_report::Table;
use numball_solver::{ReplyCount, Resources, Solver};
use serde::Serialize;

use crate::exit::Exit;
use crate::options::rules::RuleArgs;
use crate::terminal::{self, paint};

const EXAMPLES: &str = "\
Examples:
  numball rules
  numball rules mastermind
  numball rules --length 5 --alphabet 0-9a-f
  numball rules --where 'sum(secret) == 15'";

/// The most pairs of a secret and a guess that are worked out just to find a game's symmetries.
const QUICK_PAIRS: u128 = 6_000_000;
/// The same for a formula, which takes far longer over a pair.
const QUICK_FORMULA_PAIRS: u128 = 300_000;

/// List the presets, or describe one set of rules
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The preset or rule file to describe
    #[arg(conflicts_with = "rules")]
    name: Option<PathBuf>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    flags: RuleArgs,
}

#[derive(Serialize)]
struct Sizes {
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<String>,
    length: usize,
    alphabet: String,
    secrets: u128,
    guesses: u128,
}

#[derive(Serialize)]
struct Description {
    #[serde(flatten)]
    sizes: Sizes,
    /// The different replies, the hit included; a lower bound unless `replies_exact`.
    replies: usize,
    replies_exact: bool,
    /// A lower bound unless `symmetries_exact`, and at most `u128::MAX`.
    symmetries: u128,
    symmetries_exact: bool,
    /// In decimal, however many they are, if they are counted.
    symmetries_digits: Option<String>,
    /// In bytes.
    memory: u128,
    #[serde(skip_serializing_if = "Option::is_none")]
    reply: Option<String>,
    #[serde(rename = "where", skip_serializing_if = "Option::is_none")]
    condition: Option<String>,
}

impl Args {
    pub fn run(mut self) -> Result<Exit> {
        self.flags.rules = self.name.or(self.flags.rules);
        if self.flags.is_given() {
            describe(&self.flags.load()?, self.json)
        } else {
            list(self.json)
        }?;
        Ok(Exit::Done)
    }
}

fn sizes(name: Option<String>, rules: &Rules) -> Sizes {
    let (secrets, guesses) = (rules.secret_count(), rules.guess_count());
    Sizes { name, length: rules.length(), alphabet: rules.alphabet().to_string(), secrets, guesses }
}

fn list(json: bool) -> Result<()> {
    let presets = Preset::ALL.iter().map(|&preset| (preset, Rules::from(preset)));
    if json {
        return terminal::json(&Vec::from_iter(
            presets.map(|(name, rules)| sizes(Some(name.to_string()), &rules)),
        ));
    }
    let mut table =
        Table::new(["preset", "length", "alphabet", "repeats", "secrets"]).numeric([1, 4]);
    for (name, rules) in presets {
        let Sizes { length, alphabet, secrets, .. } = sizes(None, &rules);
        table.row([
            name.to_string(),
            length.to_string(),
            alphabet,
            repeats(&rules),
            secrets.to_string(),
        ]);
    }
    terminal::line(table.text(&paint))
}

fn repeats(rules: &Rules) -> String {
    rules.spec().repeats.map_or("as listed", Scope::name).to_owned()
}

/// In decimal. `None` if they show only in the replies, and those are too many to work out in a moment.
fn symmetries(rules: &Rules) -> Option<String> {
    let spec = rules.spec();
    if !rules.is_listed() && spec.reply.is_none() && spec.condition.is_none() {
        return Some(Solver::symmetries_in_full(rules));
    }
    let most = if spec.reply.is_some() { QUICK_FORMULA_PAIRS } else { QUICK_PAIRS };
    let is_quick = rules.secret_count().saturating_mul(rules.guess_count()) <= most;
    let solver = is_quick.then(|| Solver::new(rules, &[], &Resources::default()).ok())??;
    Some(solver.symmetries_found_in_full())
}

fn describe(game: &Game, json: bool) -> Result<()> {
    let rules = &game.rules;
    let ReplyCount { found: replies, is_exact: replies_exact, .. } = ReplyCount::of(rules)?;
    let digits = symmetries(rules);
    let symmetries = digits.as_ref().map(|digits| digits.parse::<u128>().ok());
    let description = Description {
        sizes: sizes(rules.name().map(String::from), rules),
        replies,
        replies_exact,
        symmetries: symmetries.map_or(1, |fitting| fitting.unwrap_or(u128::MAX)),
        symmetries_exact: symmetries.flatten().is_some(),
        symmetries_digits: digits,
        memory: Solver::memory_needed(rules),
        reply: rules.spec().reply.clone(),
        condition: rules.spec().condition.clone(),
    };
    if json { terminal::json(&description) } else { terminal::line(description.text(game)) }
}

impl Description {
    fn text(self, game: &Game) -> String {
        let (rules, Sizes { name, length, alphabet, secrets, guesses }) = (&game.rules, self.sizes);
        let is_table = rules.table().is_some();
        let of_places = |text: String| (!is_table).then_some(text);
        let legal = match rules.guess_rule() {
            Guesses::Any => "each allowed at every turn".to_owned(),
            Guesses::Consistent => "each allowed only while it could be the secret".to_owned(),
            other => format!("as far as {other} mode allows them"),
        };
        let can_hit = !is_table || rules.secrets().any(|secret| rules.is_guess(&secret));
        let replies = format!(
            "{}{} different ones{}",
            if self.replies_exact { "" } else { "at least " },
            self.replies,
            if can_hit { ", counting the one for a correct guess" } else { "" }
        );
        let symmetries = (self.symmetries_digits)
            .unwrap_or_else(|| "not counted here; a search finds them when it starts".to_owned());
        let memory = u64::try_from(self.memory)
            .map_or("more than any machine has".into(), |bytes| {
                format!("{} before any search", HumanBytes(bytes))
            });
        let lines = [
            ("Name:", name),
            ("Table:", is_table.then(|| format!("{secrets} secrets by {guesses} guesses"))),
            ("Length:", of_places(length.to_string())),
            ("Alphabet:", of_places(alphabet)),
            ("Repeats:", of_places(repeats(rules))),
            ("Where:", self.condition),
            ("Feedback:", of_places(rules.feedback().to_string())),
            ("Reply:", self.reply),
            ("Goal:", Some(rules.goal().to_string())),
            ("Secrets:", Some(secrets.to_string())),
            ("Guesses:", Some(format!("{guesses}, {legal}"))),
            ("Replies:", Some(replies)),
            ("Notation:", rules.built_in_feedback().map(|_| game.notation.to_string())),
            ("Symmetries:", Some(symmetries)),
            ("Memory:", Some(memory)),
        ];
        let line = |(label, text): (&str, Option<String>)| {
            Some(format!("{label:12}{}", text?.trim().replace('\n', &format!("\n{:12}", ""))))
        };
        Vec::from_iter(lines.into_iter().filter_map(line)).join("\n")
    }
}
