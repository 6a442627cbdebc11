//! What a check has confirmed, in figures and in words.

use std::fmt;

use serde::Serialize;
use serde_json::Value;

use crate::claim::{Claim, Clue, Objective, Status, Summary, Ties};
use crate::kernel::Game;
use crate::rules::{GuessRule, Rules, Scope};
use crate::score::Feedback;

/// What a claim asks of its game.
#[derive(Clone, Debug, Serialize)]
pub struct Asked {
    /// The clues that lead to the position. The claim is about the whole game if there are none.
    pub clues: Vec<Clue>,
    /// `worst`, `depth`, `average`, `last`, `within` or `race`.
    pub objective: String,
    /// No game may take more guesses. Under `within`, the guesses that count.
    pub max_guesses: Option<u64>,
    /// The guesses that every game must begin with.
    pub opening: Vec<String>,
    /// In a race, how many of the rival's games take 1, 2, ... guesses.
    pub rival: Option<Vec<u64>>,
    /// In a race, who wins a tie: `first`, `second` or `split`.
    pub ties: Option<String>,
}

impl Asked {
    pub(crate) fn new(Claim { clues, summary, .. }: &Claim) -> Self {
        let is_race = summary.objective == Objective::Race;
        Self {
            clues: clues.clone(),
            objective: keyword(summary.objective),
            max_guesses: summary.max_guesses,
            opening: summary.opening().to_vec(),
            rival: is_race.then(|| summary.rival().to_vec()),
            ties: is_race.then(|| keyword(summary.ties.unwrap_or(Ties::Split))),
        }
    }
}

pub(crate) fn keyword(variant: impl fmt::Debug) -> String {
    format!("{variant:?}").to_lowercase()
}

/// A confirmed claim. It displays as three lines: the game, the question and the result.
#[derive(Clone, Debug, Serialize)]
pub struct Verdict {
    /// `optimal`, `bounded`, `infeasible` or `unknown`.
    pub status: String,
    /// What the tree scores, if there is one.
    pub value: Option<u64>,
    /// No strategy has a better value.
    pub bound: Option<u64>,
    /// Every strategy needs so many guesses for some secret.
    pub worst_bound: Option<u64>,
    /// How many lemmas the evidence has.
    pub lemmas: usize,
    /// The game, in words.
    pub game: String,
    /// The question, in words.
    pub question: String,
    /// The result, in words.
    pub result: String,
    /// The rules, with their defaults filled in. `secrets`, `guess-list`, `weights` and `table` are
    /// each `{"sha256":…}`, the digest of that value as JSON with no spaces between its parts.
    pub rules: Value,
    /// The position and the question.
    #[serde(flatten)]
    pub asked: Asked,
}

impl Verdict {
    pub(crate) fn new(claim: &Claim, game: &Game, lemmas: usize) -> Self {
        let Summary { status, value, bound, worst_bound, .. } = claim.summary;
        let (status, game) = (keyword(status), game_words(claim, game));
        let (question, result) = (question_words(&claim.summary), result_words(&claim.summary));
        let (rules, asked) = (claim.rules.with_digests(), Asked::new(claim));
        Self { status, value, bound, worst_bound, lemmas, game, question, result, rules, asked }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Game: {}\nQuestion: {}\nConfirmed: {}", self.game, self.question, self.result)
    }
}

fn game_words(claim @ Claim { rules, clues, .. }: &Claim, game: &Game) -> String {
    let mut words = vec![code_words(rules)];
    words.extend(rules.guess_list.iter().map(|_| "further guesses that it lists".into()));
    words.extend(rules.condition.iter().map(|text| format!("only secrets where {text:?}")));
    let marks = match rules.feedback.unwrap_or_default() {
        Feedback::Multiset => "strikes and balls",
        Feedback::PerGuess => "strikes, and balls counted in the guess",
        Feedback::PerSecret => "strikes, and balls counted in the secret",
        Feedback::AllPairs => "strikes, and balls counted in all pairs",
        Feedback::ExactOnly => "strikes alone",
        Feedback::SharedOnly => "the number of shared symbols",
        Feedback::Positional => "a tile for each place",
    };
    let formula = rules.reply.as_ref().map(|text| format!("{text:?}, from ")).unwrap_or_default();
    words.extend(rules.table.is_none().then(|| format!("the reply is {formula}{marks}")));
    words.push(String::from(match rules.guesses {
        GuessRule::Any => "any guess may be played",
        GuessRule::Consistent => "only a possible secret may be guessed",
        GuessRule::Hard => "hard mode",
    }));
    words.push(String::from(match (claim.is_hit(), game.must_hit) {
        (true, _) => "the secret has been hit",
        (false, true) => "the secret must be hit",
        (false, false) => "the secret must be known",
    }));
    words.extend(clues.iter().map(|clue| format!("{:?} got {:?}", clue.guess, clue.reply)));
    let (set, guesses) = (&game.start.set, game.start.allowed.len());
    let weight = rules.weights.as_ref().map(|_| format!(", of weight {}", game.weight(set)));
    let (words, weight) = (words.join("; "), weight.unwrap_or_default());
    format!("{words}. Possible secrets: {}{weight}. Guesses: {guesses}.", set.len())
}

fn code_words(rules: &Rules) -> String {
    if rules.table.is_some() {
        return "the table of replies in the certificate".into();
    } else if rules.secrets.is_some() {
        return "the codes that the certificate lists".into();
    }
    let (length, alphabet) =
        (rules.length.unwrap_or_default(), rules.alphabet.as_deref().unwrap_or_default());
    let wider = rules.guess_alphabet.as_ref().map(|own| format!(" (guesses from {own:?})"));
    let repeats = match rules.repeats {
        None | Some(Scope::None) => "with no repeats",
        Some(Scope::Guesses) => "with repeats only in guesses",
        Some(Scope::All) => "with repeats",
    };
    let zero = match rules.leading_zero {
        None | Some(Scope::All) => "",
        Some(Scope::Guesses) => ", and a leading 0 only in guesses",
        Some(Scope::None) => ", and no leading 0",
    };
    format!(
        "codes of length {length} from {alphabet:?}{}, {repeats}{zero}",
        wider.unwrap_or_default()
    )
}

fn question_words(summary: &Summary) -> String {
    let (depth, cap) = ("the fewest guesses in the worst case", summary.max_guesses);
    let mut words = match summary.objective {
        Objective::Depth => depth.into(),
        Objective::Worst => format!("{depth}, and then the least total over all secrets"),
        Objective::Last => format!("{depth}, and then the fewest secrets that need so many"),
        Objective::Average => "the least total of guesses over all secrets".into(),
        Objective::Within => format!("the most secrets found by guess {}", cap.unwrap_or(0)),
        Objective::Race => format!("the most points against the histogram {:?}", summary.rival()),
    };
    words += match summary.ties {
        Some(Ties::First) => ", where a tie is a win",
        Some(Ties::Second) => ", where a tie is a loss",
        Some(Ties::Split) | None => "",
    };
    let cap = cap.filter(|_| summary.objective != Objective::Within);
    words.extend(cap.map(|cap| format!(", if every game ends by guess {cap}")));
    for (index, guess) in summary.opening().iter().enumerate() {
        words += &format!(", {} {guess:?}", if index == 0 { "opening with" } else { "then" });
    }
    words + "."
}

fn result_words(summary: &Summary) -> String {
    let Summary { objective, value, worst, bound, worst_bound, max_guesses, .. } = *summary;
    let mut words = vec![String::from(match summary.status {
        Status::Optimal => "optimal.",
        Status::Infeasible => "infeasible: no strategy keeps that limit.",
        Status::Bounded => "bounded: a better tree may exist.",
        Status::Unknown => "unknown: there is no tree, but one may exist.",
    })];
    let (measure, better) = match objective {
        Objective::Worst | Objective::Average => ("total", "lower"),
        Objective::Last => ("count at the last guess", "lower"),
        Objective::Within | Objective::Race => ("score", "higher"),
        Objective::Depth => ("worst case", "lower"),
    };
    let opens = if summary.opening().is_empty() { "" } else { " with that opening" };
    words.extend(value.map(|value| format!("The tree's {measure} is {value}.")));
    if objective != Objective::Depth {
        words.extend(worst.map(|worst| format!("Its worst case is {worst}.")));
        let cap = match objective {
            Objective::Worst | Objective::Last => worst.or(max_guesses),
            Objective::Within => None,
            _ => max_guesses,
        };
        let among = cap.map(|cap| format!(" that ends by guess {cap}")).unwrap_or_default();
        words.extend(bound.map(|bound| {
            format!("No strategy{opens}{among} has a {measure} {better} than {bound}.")
        }));
    }
    let least = worst_bound.filter(|&least| least > 1);
    words.extend(least.map(|least| {
        format!("Every strategy{opens} needs at least {least} guesses for some secret.")
    }));
    words.join(" ")
}
