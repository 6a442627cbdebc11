//! `numball rules`: the presets, or the size of one game.

use std::collections::HashSet;
use std::path::PathBuf;

use numball_core::{Guesses, Preset, Rules, Scope, phrase, say};
use numball_formats::input::Game;
use numball_report::{Document, Table, Text};
use numball_solver::{ReplyCount, Solver};
use serde::Serialize;
use serde_json::json;
use unit_prefix::NumberPrefix;

use crate::error::Result;
use crate::options::RuleOptions;
use crate::response::Response;
use crate::session::Session;
use crate::words::in_units;

const EXAMPLES: &str = "\
Examples:
  numball rules
  numball rules mastermind
  numball rules --length 5 --alphabet 0-9a-f
  numball rules --where 'sum(secret) == 15'";

/// The most pairs of a secret and a guess whose false rows are counted.
const MAX_SAMPLED: usize = 10_000;

/// List the presets, or describe one set of rules
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The preset or rule file to describe
    #[arg(conflicts_with = "rules")]
    name: Option<PathBuf>,
    #[command(flatten)]
    flags: RuleOptions,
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
    #[serde(skip_serializing_if = "Option::is_none")]
    cost: Option<String>,
    /// The least and the greatest cost of a guess.
    #[serde(skip_serializing_if = "Option::is_none")]
    cost_range: Option<[u64; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    boards: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    false_tiles: Option<usize>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    several_replies: bool,
}

impl Args {
    pub fn run(mut self, session: &Session) -> Result<Response> {
        self.flags.rules = self.name.or(self.flags.rules);
        if !self.flags.is_given(session) {
            return Ok(list());
        }
        describe(self.flags.open(session)?.game(), session)
    }
}

fn sizes(name: Option<String>, rules: &Rules) -> Sizes {
    let (secrets, guesses) = (rules.secret_count(), rules.guess_count());
    Sizes { name, length: rules.length(), alphabet: rules.alphabet().to_string(), secrets, guesses }
}

fn list() -> Response {
    let mut table = Table::new([
        phrase!("preset"),
        phrase!("length"),
        phrase!("alphabet"),
        phrase!("repeats"),
        phrase!("secrets"),
    ])
    .numeric([1, 4]);
    let mut all = Vec::new();
    for &preset in Preset::ALL {
        let rules = Rules::from(preset);
        let own = sizes(Some(preset.to_string()), &rules);
        let (length, secrets) = (own.length.to_string(), own.secrets.to_string());
        table.row([preset.to_string(), length, own.alphabet.clone(), repeats(&rules), secrets]);
        all.push(own);
    }
    let mut document = Document::new(phrase!("Presets"));
    document.table(table);
    Response::new(json!(all), document)
}

fn repeats(rules: &Rules) -> String {
    rules.spec().repeats.map_or(phrase!("as listed"), Scope::name).to_owned()
}

fn describe(game: &Game, session: &Session) -> Result<Response> {
    let rules = &game.rules;
    let board = &rules.clone().one_board();
    let ReplyCount { found: replies, is_exact: replies_exact } = match rules.is_uncertain() {
        true => uncertain_replies(rules)?,
        false => ReplyCount::of(board, session)?,
    };
    // Costs and a setter's choices may break a symmetry of the replies.
    let symmetries = match board.beyond_plain() {
        Some(_) => None,
        None => numball_solver::symmetries(board, &session.host.resources(), session)?,
    };
    let fitting = symmetries.as_ref().map(|count| u128::try_from(count).ok());
    let description = Description {
        sizes: sizes(rules.name().map(String::from), rules),
        replies,
        replies_exact,
        symmetries: fitting.map_or(1, |fitting| fitting.unwrap_or(u128::MAX)),
        symmetries_exact: fitting.flatten().is_some(),
        symmetries_digits: symmetries.map(|count| count.to_string()),
        memory: Solver::memory_needed(rules),
        reply: rules.spec().reply.clone(),
        condition: rules.spec().condition.clone(),
        cost: rules.spec().cost.clone(),
        cost_range: rules.cost_range(),
        boards: rules.spec().boards,
        false_tiles: rules.spec().false_tiles,
        several_replies: rules.table().is_some_and(|own| own.has_several_replies()),
    };
    let response = Response::default().with_json(&description, session)?;
    Ok(Response { document: description.document(game), ..response })
}

/// The replies that a setter with a choice can give.
fn uncertain_replies(rules: &Rules) -> Result<ReplyCount> {
    if let Some(table) = rules.table() {
        let can_hit = rules.secrets().any(|secret| rules.is_guess(&secret));
        return Ok(ReplyCount {
            found: table.replies().len() + usize::from(can_hit),
            is_exact: true,
        });
    }
    let mut pairs = rules.guesses().flat_map(|guess| rules.secrets().map(move |own| (own, guess)));
    let mut found = HashSet::new();
    for (secret, guess) in pairs.by_ref().take(MAX_SAMPLED) {
        found.extend(rules.replies(&secret, &guess)?);
    }
    let is_every_row = found.len() == 3usize.pow(rules.length() as u32);
    Ok(ReplyCount { found: found.len(), is_exact: is_every_row || pairs.next().is_none() })
}

impl Description {
    fn document(self, game: &Game) -> Document {
        let (rules, Sizes { name, length, alphabet, secrets, guesses }) = (&game.rules, self.sizes);
        let is_table = rules.table().is_some();
        let of_places = |text: String| (!is_table).then_some(text);
        let legal = match rules.guess_rule() {
            Guesses::Any => phrase!("each allowed at every turn").to_owned(),
            Guesses::Consistent => {
                phrase!("each allowed only while it could be the secret").to_owned()
            }
            other => say!("as far as {other} mode allows them", other),
        };
        let can_hit = !is_table || rules.secrets().any(|secret| rules.is_guess(&secret));
        let replies = say!(
            "{least}{replies} different ones{hit}",
            least = if self.replies_exact { "" } else { phrase!("at least ") },
            replies = self.replies,
            hit = if can_hit { phrase!(", counting the one for a correct guess") } else { "" }
        );
        let symmetries = (self.symmetries_digits).unwrap_or_else(|| {
            phrase!("not counted here; a search finds them when it starts").to_owned()
        });
        let memory = u64::try_from(self.memory).map_or(
            phrase!("more than any machine has").into(),
            |bytes| {
                say!(
                    "{size} before any search",
                    size = in_units(NumberPrefix::binary(bytes as f64))
                )
            },
        );
        let lines = [
            (phrase!("Name"), name),
            (
                phrase!("Table"),
                is_table.then(|| say!("{secrets} secrets by {guesses} guesses", secrets, guesses)),
            ),
            (phrase!("Length"), of_places(length.to_string())),
            (phrase!("Alphabet"), of_places(alphabet)),
            (phrase!("Repeats"), of_places(repeats(rules))),
            (phrase!("Where"), self.condition),
            (phrase!("Feedback"), of_places(rules.feedback().to_string())),
            (phrase!("Reply"), self.reply),
            (phrase!("False tiles"), self.false_tiles.map(|own| own.to_string())),
            (
                phrase!("Several replies"),
                self.several_replies
                    .then(|| phrase!("the setter gives any one of those in the table").into()),
            ),
            (phrase!("Cost formula"), self.cost),
            (
                phrase!("Cost of a guess"),
                self.cost_range.map(|[least, most]| say!("from {least} to {most}", least, most)),
            ),
            (phrase!("Boards"), self.boards.map(|own| own.to_string())),
            (phrase!("Goal"), Some(rules.goal().to_string())),
            (phrase!("Secrets"), Some(secrets.to_string())),
            (phrase!("Guesses"), Some(format!("{guesses}, {legal}"))),
            (phrase!("Replies"), Some(replies)),
            (phrase!("Notation"), rules.built_in_feedback().map(|_| game.notation.to_string())),
            (phrase!("Symmetries"), Some(symmetries)),
            (phrase!("Memory"), Some(memory)),
        ];
        let mut document = Document::new(phrase!("The rules"));
        for (label, text) in lines.into_iter().filter_map(|(label, text)| Some((label, text?))) {
            document.fact(label, Text::lines(text.trim()));
        }
        document
    }
}
