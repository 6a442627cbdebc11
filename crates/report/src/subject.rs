//! The game and the clues that a result is about.

use numball_core::wording::translated;
use numball_core::{
    BoardReplies, Clue, Code, Feedback, NEVER, Objective, Preset, Referee, Reply, Rules, Summary,
    phrase, say,
};
use numball_formats::input::Notation;
use serde_json::{Value, json};

use crate::nouns::Nouns;
use crate::wording::{self, counted, first_few, joined, or_empty};
use crate::{Document, percent, plain, prose};

/// A game, the clues so far, and the notation in which replies are shown.
#[derive(Clone, Copy, Debug)]
pub struct Subject<'a> {
    pub(crate) rules: &'a Rules,
    pub(crate) clues: &'a [Clue],
    pub(crate) notation: Notation,
}

impl<'a> Subject<'a> {
    /// The position after `clues`, which are empty at the start of a game.
    pub fn new(rules: &'a Rules, clues: &'a [Clue], notation: Notation) -> Self {
        Self { rules, clues, notation }
    }

    /// A document about this subject, which so far only names it. `title` follows the game's name.
    pub fn document(&self, title: &str) -> Document {
        let mut document = Document::new(self.titled(title));
        document.header.captions.push(self.subtitle());
        document.short_only(|short| {
            short.fact(phrase!("Game"), self.in_a_line());
            if !self.clues.is_empty() {
                short.fact(phrase!("Clues"), self.first_clues(|own| own.reply));
            }
        });
        document
    }

    /// The game's name, if it has one, and its rules in brief.
    pub(crate) fn in_a_line(&self) -> String {
        let game = self.game(Nouns::Symbols, true);
        self.rules.name().map_or(game.clone(), |_| self.titled(&game))
    }

    /// A line for the rules, and one for the clues if there are any.
    pub fn describe(&self) -> String {
        self.document("").text(&plain)
    }

    /// `text` after the game's own name, or else after that of a well-known game of its kind.
    fn titled(&self, text: &str) -> String {
        let name = match (self.rules.name(), prose::relative(self.rules, self.notation)) {
            (Some(name), _) if Preset::ALL.iter().any(|own| own.title() == name) => {
                translated(name).into()
            }
            (Some(name), _) => name.into(),
            (None, Some(relative)) => say!("A game like {relative}", relative),
            (None, None) => phrase!("A guessing game").to_owned(),
        };
        format!("{name}: {text}")
    }

    /// For a picture that stands alone: the name, then `game`, and what its words and letters mean.
    pub(crate) fn explained(&self, game: &str) -> String {
        let letters = (self.has_tiles() && !self.clues.is_empty()).then(|| prose::letters().into());
        let game = say!("Game: {game}.", game = self.titled(game));
        joined(
            [Some(game), prose::description(self.rules), prose::demand(self.rules), letters],
            " ",
        )
    }

    /// Whether a reply is a row of tiles.
    pub(crate) fn has_tiles(&self) -> bool {
        self.rules.built_in_feedback() == Some(Feedback::Positional)
    }

    /// The rules and the clues in one line, to stand below a title that has the name.
    pub(crate) fn subtitle(&self) -> String {
        // A description says in words what the formulas do.
        let game = self.game(Nouns::of(self.rules), self.rules.description().is_empty());
        match self.clues {
            [] => game,
            _ => say!("{game}, after {clues}", game, clues = self.clues_as_played()),
        }
    }

    /// The [`subtitle`](Self::subtitle), and then how many secrets fit and what they weigh.
    pub(crate) fn sized(&self, secrets: impl Into<u128>) -> String {
        let weight = self.weight(0).map(|weight| say!(" of total weight {weight}", weight));
        let left = if self.clues.is_empty() { "" } else { phrase!(" left") };
        let more = format!("{left}{}", weight.unwrap_or_default());
        // The description of a list or a table has the count already.
        let is_counted = self.rules.table().is_some() || self.rules.spec().alphabet.is_none();
        match is_counted && more.is_empty() {
            true => self.subtitle(),
            false => format!("{}; {}{more}", self.subtitle(), counted(secrets, "secret")),
        }
    }

    /// The figures of a tree for this position. `None` if the summary has no tree.
    pub(crate) fn figures(&self, summary: &Summary) -> Option<String> {
        let (worst, total, average) = (summary.worst?, summary.total?, summary.average?);
        let (worst, secrets) =
            (counted(worst, "guess"), wording::secrets(self.rules, summary.secrets));
        let lies = wording::lies(summary);

        let weight = self.weight(lies.unwrap_or(0));
        // Secrets that weigh nothing have no average.
        let average = or_empty(
            (weight != Some(0))
                .then(|| say!(", {average} on average", average = format!("{average:.4}"))),
        );
        let weight = or_empty(weight.map(|own| say!(" of total weight {own}", own)));
        let mut figures = match (summary.worst_cost.zip(summary.total_cost), lies) {
            (Some((dearest, total)), _) => {
                let mean = self.average_cost(summary).map(|mean| format!("{mean:.4}"));
                let mean = or_empty(mean.map(|mean| say!("{mean} on average and ", mean)));
                say!(
                    "a cost of {mean}{dearest} at worst, {total} in total over {secrets}{weight}; \
                     {worst} at worst{average}",
                    mean,
                    dearest,
                    total,
                    secrets,
                    weight,
                    worst,
                    average
                )
            }
            (None, None) => say!(
                "{worst} at worst, {total} in total over {secrets}{weight}{average}",
                worst,
                total,
                secrets,
                weight,
                average
            ),
            (None, Some(_)) => say!(
                "{worst} at worst; if no lie is told, {total} in total over \
                 {secrets}{weight}{average}",
                worst,
                total,
                secrets,
                weight,
                average
            ),
        };
        if self.rules.is_uncertain() {
            figures += phrase!(", if each secret gives its worst replies");
        }
        let Some((value, name)) = wording::score(summary) else { return Some(figures) };
        let score = match self.all_points(summary) {
            Some(all) => say!(
                "{value} {name} of {all} ({share})",
                value,
                name,
                all,
                share = share(value, all)
            ),
            None if self.rules.is_weighted() => say!("{value} {name}, by weight", value, name),
            None => format!("{value} {name}"),
        };
        Some(format!("{figures}; {score}"))
    }

    /// As [`wording::score`], but the points of a race are a share of all points.
    pub(crate) fn score(&self, summary: &Summary) -> Option<(String, &'static str)> {
        let (value, name) = wording::score(summary)?;
        let name = self.all_points(summary).map_or(name, |_| phrase!("of the points"));
        Some((self.scaled(summary, value), name))
    }

    /// A value of the summary's objective, in the unit of [`score`](Self::score).
    pub(crate) fn scaled(&self, summary: &Summary, value: u64) -> String {
        self.all_points(summary).map_or(value.to_string(), |all| share(value, all))
    }

    /// The share of all points in a race, or else of all games, that the objective's value is.
    pub(crate) fn percent_won(&self, summary: &Summary) -> Option<f64> {
        let games = || self.weight(0).unwrap_or(summary.secrets).max(1).into();
        let all = self.all_points(summary).unwrap_or_else(games);
        Some(100.0 * summary.proof.as_ref()?.value? as f64 / all as f64)
    }

    /// In a race, the largest share of all points that is not ruled out.
    pub(crate) fn race_bound(&self, summary: &Summary) -> Option<String> {
        let bound = summary.proof.as_ref()?.bound.filter(|&bound| bound > 0)?;
        Some(format!("{}%", percent::at_most(bound, self.all_points(summary)?)))
    }

    /// In a race, the points for beating every game of the rival's with every secret.
    fn all_points(&self, summary: &Summary) -> Option<u128> {
        let proof = summary.proof.as_ref().filter(|own| own.objective == Objective::Race)?;
        let games: u128 = proof.rival.iter().map(|&own| u128::from(own)).sum();
        let weight = self.weight(0).unwrap_or(summary.secrets);
        (2 * games).checked_mul(weight.into()).filter(|&all| all > 0)
    }

    /// The weight of all candidates, if the game has weights. A total divided by it is the average.
    pub(crate) fn weight(&self, lies: usize) -> Option<u64> {
        let Self { rules, clues, .. } = *self;
        let weigh = || match rules.boards() {
            1 => self.candidates(lies).map(|own| rules.weight(&own)).sum(),
            _ => {
                let weight = Referee::new(rules, 0, NEVER).start(clues).map(|at| at.weight(rules));
                weight.map_or(0, |own| own.try_into().unwrap_or(u64::MAX))
            }
        };
        rules.is_weighted().then(weigh)
    }

    /// The total cost divided by the weight of the secrets, unless they weigh nothing.
    pub(crate) fn average_cost(&self, summary: &Summary) -> Option<f64> {
        let (total, weight) = (summary.total_cost?, self.weight(0).unwrap_or(summary.secrets));
        (weight > 0).then(|| total as f64 / weight as f64)
    }

    /// The secrets of the boards that the clues have hit, as `12 | 34`.
    pub(crate) fn secrets_hit(&self) -> String {
        let boards = self.rules.on_each_board(self.clues);
        let hits =
            boards.iter().filter_map(|clues| clues.iter().find(|own| own.reply == Reply::Hit));
        BoardReplies::join(hits.map(|own| self.rules.spell(&own.guess)))
    }

    /// The secrets of one board that fit all but `lies` of the clues. The result was found from these
    /// same replies, so no formula fails on them.
    pub(crate) fn candidates(&self, lies: usize) -> impl Iterator<Item = Code> {
        self.rules.each_candidate(self.clues, lies, NEVER).flatten()
    }

    /// The clues in one line, with replies as a player gives them: `3S 0B` rather than `hit`.
    pub(crate) fn clues_as_played(&self) -> String {
        self.first_clues(|own| self.rules.marks(&own.guess, own.reply))
    }

    /// The clues in one line, cut short if they are many.
    fn first_clues(&self, reply: impl Fn(&Clue) -> Reply) -> String {
        let Self { rules, clues, notation } = self;
        let spell = |own: &Clue| notation.spell_clue(rules, &Clue { reply: reply(own), ..*own });
        first_few(clues.iter().map(spell), 12, "; ")
    }

    /// The codes, and each rule that is not the usual one.
    fn game(&self, nouns: Nouns, with_formulas: bool) -> String {
        let rules = self.rules;
        let secrets = || counted(rules.secret_count(), "secret");
        let codes = match (rules.table(), &rules.spec().alphabet) {
            (Some(_), _) => {
                say!(
                    "a table of {secrets} and {guesses}",
                    secrets = secrets(),
                    guesses = wording::guess_count(rules)
                )
            }
            (None, Some(alphabet)) => {
                say!("{symbols} from {alphabet}", symbols = nouns.symbols(rules.length()), alphabet)
            }
            (None, None) if nouns == Nouns::Words => {
                say!("a list of {words}", words = counted(rules.secret_count(), "word"))
            }
            (None, None) => say!("a list of {secrets}", secrets = secrets()),
        };
        match wording::house_rules(rules, with_formulas).as_str() {
            "" => codes,
            rest => format!("{codes}, {rest}"),
        }
    }

    /// Any clues of this game, each with its `guess` and its `reply`.
    pub(crate) fn clues_as_json(&self, clues: &[Clue]) -> Value {
        let clue = |own: &Clue| json!({"guess": self.rules.spell(&own.guess), "reply": own.reply.to_string()});
        clues.iter().map(clue).collect()
    }
}

fn share(points: u64, all: u128) -> String {
    format!("{}%", percent::nearest(points as f64 / all as f64, 2))
}
