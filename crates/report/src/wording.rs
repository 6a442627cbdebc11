//! Games and results in plain words, as short as a line or a caption needs them.

use numball_core::{Feedback, Goal, Guesses, Objective, Rules, Scope, Status, Summary};

/// A number with its noun, as `1 guess` or `2 guesses`.
pub fn counted(number: impl Into<u128>, noun: &str) -> String {
    match number.into() {
        1 => format!("1 {noun}"),
        number if noun.ends_with('s') => format!("{number} {noun}es"),
        number => format!("{number} {noun}s"),
    }
}

/// A figure or some words, or nothing if there is none.
pub fn or_empty(figure: Option<impl ToString>) -> String {
    figure.map(|figure| figure.to_string()).unwrap_or_default()
}

/// Those parts that are there, with `link` between them.
pub fn joined(parts: impl IntoIterator<Item = Option<String>>, link: &str) -> String {
    Vec::from_iter(parts.into_iter().flatten()).join(link)
}

/// The first `shown` of the items, and how many more there are.
pub fn first_few(items: impl ExactSizeIterator<Item = String>, shown: usize, link: &str) -> String {
    let more = (items.len() > shown).then(|| format!("and {} more", items.len() - shown));
    Vec::from_iter(items.take(shown).chain(more)).join(link)
}

/// The rules apart from a code's length and alphabet.
pub fn house_rules(rules: &Rules) -> String {
    let spec = rules.spec();
    let repeats = spec.repeats.map(|scope| match scope {
        Scope::None => "no repeats".into(),
        Scope::Guesses => "repeats in guesses only".into(),
        Scope::All => "with repeats".into(),
    });
    let leading_zero = spec.leading_zero.and_then(|scope| match scope {
        Scope::None => Some("no leading zero".into()),
        Scope::Guesses => Some("a leading zero in guesses only".into()),
        Scope::All => None,
    });
    let goal = match rules.goal() {
        Goal::Hit => None,
        Goal::Identify => Some("knowing the secret is enough".into()),
    };
    let (feedback, guesses) = (rules.feedback(), rules.guess_rule());
    let parts = [
        repeats,
        leading_zero,
        spec.condition.as_ref().map(|own| format!("secrets where `{}`", brief_formula(own))),
        spec.guess_alphabet.as_ref().map(|alphabet| format!("guesses from {alphabet}")),
        spec.guess_list.as_ref().map(|_| counted(rules.guess_count(), "guess")),
        rules.is_limited_to_list().then(|| "only listed codes may be guessed".into()),
        (feedback != Feedback::Multiset).then(|| format!("{feedback} feedback")),
        spec.reply.as_ref().map(|own| format!("reply `{}`", brief_formula(own))),
        (guesses != Guesses::Any).then(|| format!("{guesses} guesses")),
        goal,
        rules.is_weighted().then(|| "weighted".into()),
    ];
    joined(parts, ", ")
}

/// A formula in one line.
pub fn formula(text: &str) -> String {
    Vec::from_iter(text.trim().lines().map(str::trim)).join(" ")
}

/// A formula in one line, cut to a length that suits a caption.
fn brief_formula(text: &str) -> String {
    const SHOWN: usize = 100;
    let whole = formula(text);
    whole
        .char_indices()
        .nth(SHOWN)
        .map_or_else(|| whole.clone(), |(end, _)| format!("{}…", &whole[..end]))
}

/// The value of the objective, with its unit. `None` if it is just the worst case or the total.
pub fn score(summary: &Summary) -> Option<(u64, &'static str)> {
    let proof = summary.proof.as_ref()?;
    let (name, value) = (score_name(proof.objective)?, proof.value?);
    match (proof.objective, value) {
        (Objective::Last, 1) => Some((value, "needs the last guess")),
        (Objective::Race, 1) => Some((value, "point")),
        _ => Some((value, name)),
    }
}

/// The unit of [`score`], in the plural.
pub fn score_name(objective: Objective) -> Option<&'static str> {
    match objective {
        Objective::Last => Some("need the last guess"),
        Objective::Within => Some("found in time"),
        Objective::Race => Some("points"),
        Objective::Worst | Objective::Depth | Objective::Average => None,
    }
}

/// What the strategy seeks, and under which conditions.
pub fn aim(summary: &Summary) -> String {
    let objective = summary.proof.as_ref().map(|proof| proof.objective);
    let mut aim = match objective {
        None => format!("follow the strategy “{}”", summary.strategy),
        Some(Objective::Worst) => "fewest guesses in the worst case, then on average".into(),
        Some(Objective::Depth) => "fewest guesses in the worst case".into(),
        Some(Objective::Average) => "fewest guesses on average".into(),
        Some(Objective::Last) => {
            "fewest guesses in the worst case, then fewest secrets that need that many".into()
        }
        Some(Objective::Within) => "the most secrets found".into(),
        Some(Objective::Race) => "the most points against the rival".into(),
    };
    aim += match summary.proof.as_ref().map(|proof| proof.ties.points()) {
        Some(2) => ", who loses ties",
        Some(0) => ", who wins ties",
        _ => "",
    };
    if let Some(lies) = lies(summary) {
        aim += &format!(", against up to {}", counted(lies as u64, "lie"));
    }
    if let Some(limit) = summary.max_guesses {
        let link = if objective == Some(Objective::Within) { "" } else { ", always" };
        aim += &format!("{link} within {}", counted(limit, "guess"));
    }
    for (index, guess) in summary.fixed_guesses().iter().enumerate() {
        aim += &format!(", {} {guess}", if index == 0 { "opening with" } else { "then" });
    }
    aim
}

/// How many replies may be false, if any may.
pub fn lies(summary: &Summary) -> Option<usize> {
    summary.lies.filter(|&lies| lies > 0)
}

/// The limit on guesses, if a strategy that breaks it might have a better value. That is not so
/// where the worst case comes first, and for `within` the limit is only what counts.
pub fn binding_limit(summary: &Summary) -> Option<u32> {
    let objective = summary.proof.as_ref()?.objective;
    summary.max_guesses.filter(|_| matches!(objective, Objective::Average | Objective::Race))
}

/// How much of the result is proved.
pub fn claim(summary: &Summary) -> String {
    match (summary.status, &summary.proof) {
        (Status::Optimal, _) => "it is proved that no tree does better at this aim".into(),
        (Status::Infeasible, _) => "it is proved that no such strategy exists".into(),
        (Status::Bounded, _) if summary.worst.is_none() => {
            "no such tree has been found yet, and none is ruled out".into()
        }
        (Status::Bounded, Some(_)) => match bounds(summary) {
            Some(bounds) => format!("the best tree so far; it is proved that {bounds}"),
            None => "the best tree so far".into(),
        },
        (Status::Bounded, None) => {
            "the strategy was stopped early, and a quicker one finished the tree".into()
        }
        (Status::Unknown, _) => "no such tree was found, and none is ruled out".into(),
        (Status::Heuristic, _) => "a better tree may exist".into(),
    }
}

/// What the file of a tree says is proved of it, if anything.
pub fn claim_of_file(summary: &Summary) -> Option<String> {
    let (status, claim) = (summary.status, claim(summary));
    (status != Status::Heuristic)
        .then(|| format!("Its file calls it {status} ({claim}). A replay cannot check that."))
}

/// What a search had proved by the time it was stopped.
fn bounds(summary: &Summary) -> Option<String> {
    let proof = summary.proof.as_ref()?;
    let depth = proof
        .worst_bound
        .filter(|&least| least > 0)
        .map(|least| format!("the worst case is at least {least}"));
    let value = proof.bound.and_then(|bound| match proof.objective {
        Objective::Depth => None,
        _ if bound == 0 => None,
        Objective::Worst => Some(format!(
            "every tree with this tree's worst case takes at least {} in total",
            counted(bound, "guess")
        )),
        Objective::Last => Some(format!(
            "every tree with this tree's worst case needs its last guess for at least {}",
            counted(bound, "secret")
        )),
        Objective::Within => {
            Some(format!("at most {} can be found in time", counted(bound, "secret")))
        }
        Objective::Race => Some(format!("at most {} can be won", counted(bound, "point"))),
        Objective::Average => Some(format!("the total is at least {bound}")),
    });
    let value = value.map(|value| match binding_limit(summary) {
        Some(limit) => format!("{value} if no game takes more than {}", counted(limit, "guess")),
        None => value,
    });
    Some(joined([depth, value], ", and ")).filter(|proved| !proved.is_empty())
}
