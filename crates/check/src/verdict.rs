//! What a check has confirmed, in figures and in words.

use std::fmt;

use serde::Serialize;

use crate::claim::{Claim, GuessRule, Objective, Rules, Scope, Status, Summary, Ties};
use crate::game::ClaimedGame;
use crate::score::Feedback;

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
}

impl Verdict {
    pub(crate) fn new(claim: &Claim, game: &ClaimedGame, lemmas: usize) -> Self {
        let Summary { status, value, bound, worst_bound, .. } = claim.summary;
        let (status, game) = (format!("{status:?}").to_lowercase(), game_words(claim, game));
        let (question, result) = (question_words(&claim.summary), result_words(&claim.summary));
        Self { status, value, bound, worst_bound, lemmas, game, question, result }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Game: {}\nQuestion: {}\nConfirmed: {}", self.game, self.question, self.result)
    }
}

fn game_words(Claim { rules, clues, .. }: &Claim, game: &ClaimedGame) -> String {
    let mut words = vec![code_words(rules)];
    words.extend(rules.condition.iter().map(|text| format!("only secrets where {text:?}")));
    let marks = match rules.feedback {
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
    words.push(String::from(match (game.is_hit, game.must_hit) {
        (true, _) => "the secret has been hit",
        (false, true) => "the secret must be hit",
        (false, false) => "the secret must be known",
    }));
    words.extend(clues.iter().map(|clue| format!("{:?} got {:?}", clue.guess, clue.reply)));
    let (set, guesses) = (&game.start.set, game.start.allowed.len());
    let weight = (!rules.weights.is_empty()).then(|| format!(", of weight {}", game.weight(set)));
    let (words, weight) = (words.join("; "), weight.unwrap_or_default());
    format!("{words}. Possible secrets: {}{weight}. Guesses: {guesses}.", set.len())
}

fn code_words(rules: &Rules) -> String {
    if rules.table.is_some() {
        return "the table of replies in the certificate".into();
    } else if rules.secrets.is_some() || rules.guess_list.is_some() {
        return "the codes that the certificate lists".into();
    }
    let (length, alphabet) =
        (rules.length.unwrap_or(3), rules.alphabet.as_deref().unwrap_or("1-9"));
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
        Objective::Race => format!("the most points against the histogram {:?}", summary.rival),
    };
    words += match summary.ties {
        Some(Ties::First) => ", where a tie is a win",
        Some(Ties::Second) => ", where a tie is a loss",
        Some(Ties::Split) | None => "",
    };
    let cap = cap.filter(|_| summary.objective != Objective::Within);
    words.extend(cap.map(|cap| format!(", if every game ends by guess {cap}")));
    for (index, guess) in summary.opening().unwrap_or_default().iter().enumerate() {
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
    words.extend(value.map(|value| format!("The tree's {measure} is {value}.")));
    if objective != Objective::Depth {
        words.extend(worst.map(|worst| format!("Its worst case is {worst}.")));
        let is_depth_first = matches!(objective, Objective::Worst | Objective::Last);
        let cap = worst.or(max_guesses).filter(|_| is_depth_first);
        let among = cap.map(|cap| format!(" that ends by guess {cap}")).unwrap_or_default();
        words.extend(
            bound.map(|bound| format!("No strategy{among} has a {measure} {better} than {bound}.")),
        );
    }
    let least = worst_bound.filter(|&least| least > 1);
    words
        .extend(least.map(|least| {
            format!("Every strategy needs at least {least} guesses for some secret.")
        }));
    words.join(" ")
}
