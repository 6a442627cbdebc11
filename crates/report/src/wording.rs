//! Games and results in plain words, as short as a line or a caption needs them.

use numball_core::wording::translation;
use numball_core::{
    Feedback, Goal, Guesses, Objective, Rules, Scope, Status, Summary, phrase, say,
};

/// A number with its noun, as `1 guess` or `2 guesses`. Its translation stands under `# guess`.
pub fn counted(number: impl Into<u128>, noun: &str) -> String {
    let number = number.into();
    if let Some(template) = translation(&format!("# {noun}")) {
        return template.replace('#', &number.to_string());
    }
    match number {
        1 => format!("1 {noun}"),
        number if noun.ends_with('s') => format!("{number} {noun}es"),
        number => format!("{number} {noun}s"),
    }
}

/// So many secrets, or with several boards so many ways to choose them: `144 pairs of secrets`.
pub fn secrets(rules: &Rules, count: impl Into<u128>) -> String {
    match rules.boards() {
        1 => counted(count, "secret"),
        2 => say!("{pairs} of secrets", pairs = counted(count, "pair")),
        boards => say!("{sets} of {boards} secrets", sets = counted(count, "set"), boards),
    }
}

/// The head of a column that counts [`secrets`].
pub fn secrets_head(rules: &Rules) -> &'static str {
    match rules.boards() {
        1 => phrase!("secrets"),
        2 => phrase!("pairs"),
        _ => phrase!("sets"),
    }
}

/// What a replay plays a tree against, if no lie is told.
pub fn every_game(rules: &Rules) -> &'static str {
    match rules.boards() {
        1 if rules.is_uncertain() => phrase!("every secret and every reply that it may give"),
        1 => phrase!("every secret"),
        _ => phrase!("every way to choose the secrets"),
    }
}

/// How many codes may be guessed. Korean counts those in another way than turns.
pub fn guess_count(rules: &Rules) -> String {
    match rules.guess_count() {
        1 => phrase!("1 guess").into(),
        count => say!("{count} guesses", count),
    }
}

/// The word for a status.
pub fn status(status: Status) -> &'static str {
    match status {
        Status::Optimal => phrase!("optimal"),
        Status::Bounded => phrase!("bounded"),
        Status::Heuristic => phrase!("heuristic"),
        Status::Infeasible => phrase!("infeasible"),
        Status::Unknown => phrase!("unknown"),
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
    let more = (items.len() > shown).then(|| say!("and {count} more", count = items.len() - shown));
    Vec::from_iter(items.take(shown).chain(more)).join(link)
}

/// The rules apart from a code's length and alphabet.
pub fn house_rules(rules: &Rules, with_formulas: bool) -> String {
    let spec = rules.spec();
    let shown =
        |formula: &Option<String>| formula.as_deref().filter(|_| with_formulas).map(brief_formula);
    let repeats = spec.repeats.map(|scope| match scope {
        Scope::None => phrase!("no repeats").into(),
        Scope::Guesses => phrase!("repeats in guesses only").into(),
        Scope::All => phrase!("with repeats").into(),
    });
    let leading_zero = spec.leading_zero.and_then(|scope| match scope {
        Scope::None => Some(phrase!("no leading zero").into()),
        Scope::Guesses => Some(phrase!("a leading zero in guesses only").into()),
        Scope::All => None,
    });
    let goal = match rules.goal() {
        Goal::Hit => None,
        Goal::Identify => Some(phrase!("knowing the secret is enough").into()),
    };
    let uncertain = match rules.false_tiles() as u64 {
        0 => rules.is_uncertain().then(|| phrase!("uncertain replies").into()),
        wrong => Some(say!("{tiles} in each row", tiles = counted(wrong, "false tile"))),
    };
    let cost = shown(&spec.cost).map(|formula| say!("cost `{formula}`", formula));
    let (feedback, guesses) = (rules.feedback(), rules.guess_rule());
    let parts = [
        repeats,
        leading_zero,
        shown(&spec.condition).map(|formula| say!("secrets where `{formula}`", formula)),
        spec.guess_alphabet.as_ref().map(|alphabet| say!("guesses from {alphabet}", alphabet)),
        spec.guess_list.as_ref().map(|_| guess_count(rules)),
        rules.is_limited_to_list().then(|| phrase!("only listed codes may be guessed").into()),
        (feedback != Feedback::Multiset).then(|| say!("{feedback} feedback", feedback)),
        shown(&spec.reply).map(|formula| say!("reply `{formula}`", formula)),
        match guesses {
            Guesses::Any => None,
            Guesses::Consistent => Some(phrase!("consistent guesses").into()),
            Guesses::Hard => Some(phrase!("hard guesses").into()),
        },
        uncertain,
        (rules.boards() > 1).then(|| counted(rules.boards() as u64, "board")),
        cost.or_else(|| rules.has_costs().then(|| phrase!("with costs").into())),
        goal,
        rules.is_weighted().then(|| phrase!("weighted").into()),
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
        (Objective::Last, 1) => Some((value, phrase!("needs the last guess"))),
        (Objective::Race, 1) => Some((value, phrase!("point"))),
        _ => Some((value, name)),
    }
}

/// The unit of [`score`], in the plural.
pub fn score_name(objective: Objective) -> Option<&'static str> {
    match objective {
        Objective::Last => Some(phrase!("need the last guess")),
        Objective::Within => Some(phrase!("found in time")),
        Objective::Race => Some(phrase!("points")),
        Objective::Worst | Objective::Depth | Objective::Average => None,
    }
}

/// What the strategy seeks, and under which conditions.
pub fn aim(summary: &Summary, has_costs: bool) -> String {
    let objective = summary.proof.as_ref().map(|proof| proof.objective);
    let mut aim = match objective {
        None => say!("follow the strategy “{strategy}”", strategy = summary.strategy),
        Some(Objective::Depth) if has_costs => phrase!("least cost in the worst case").into(),
        Some(Objective::Average) if has_costs => phrase!("least cost on average").into(),
        Some(Objective::Worst) => {
            phrase!("fewest guesses in the worst case, then on average").into()
        }
        Some(Objective::Depth) => phrase!("fewest guesses in the worst case").into(),
        Some(Objective::Average) => phrase!("fewest guesses on average").into(),
        Some(Objective::Last) => {
            phrase!("fewest guesses in the worst case, then fewest secrets that need that many")
                .into()
        }
        Some(Objective::Within) => phrase!("the most secrets found").into(),
        Some(Objective::Race) => phrase!("the most points against the rival").into(),
    };
    aim += match summary.proof.as_ref().map(|proof| proof.ties.points()) {
        Some(2) => phrase!(", who loses ties"),
        Some(0) => phrase!(", who wins ties"),
        _ => "",
    };
    if let Some(lies) = lies(summary) {
        aim += &say!(", against up to {lies}", lies = counted(lies as u64, "lie"));
    }
    if let Some(limit) = summary.max_guesses {
        let limit = counted(limit, "guess");
        aim += &match objective {
            Some(Objective::Within) => say!(" within {limit}", limit),
            _ => say!(", always within {limit}", limit),
        };
    }
    for (index, guess) in summary.fixed_guesses().iter().enumerate() {
        aim += &if index == 0 {
            say!(", opening with {guess}", guess)
        } else {
            say!(", then {guess}", guess)
        };
    }
    aim
}

/// How many replies may be false, if any may.
pub fn lies(summary: &Summary) -> Option<usize> {
    summary.lies.filter(|&lies| lies > 0)
}

/// The limit on guesses, if a strategy that breaks it might have a better value. That is not so
/// where the most guesses come first, and for `within` the limit is only what counts.
pub fn binding_limit(summary: &Summary, has_costs: bool) -> Option<u32> {
    let objective = summary.proof.as_ref()?.objective;
    summary
        .max_guesses
        .filter(|_| has_costs || matches!(objective, Objective::Average | Objective::Race))
}

/// How much of the result is proved.
pub fn claim(summary: &Summary, has_costs: bool) -> String {
    match (summary.status, &summary.proof) {
        (Status::Optimal, _) => phrase!("it is proved that no tree does better at this aim").into(),
        (Status::Infeasible, _) => phrase!("it is proved that no such strategy exists").into(),
        (Status::Bounded, _) if summary.worst.is_none() => {
            phrase!("no such tree has been found yet, and none is ruled out").into()
        }
        (Status::Bounded, Some(_)) => match bounds(summary, has_costs) {
            Some(bounds) => say!("the best tree so far; it is proved that {bounds}", bounds),
            None => phrase!("the best tree so far").into(),
        },
        (Status::Bounded, None) => {
            phrase!("the strategy was stopped early, and a quicker one finished the tree").into()
        }
        (Status::Unknown, _) => phrase!("no such tree was found, and none is ruled out").into(),
        (Status::Heuristic, _) => phrase!("a better tree may exist").into(),
    }
}

/// What the file of a tree says is proved of it, if anything.
pub fn claim_of_file(summary: &Summary, has_costs: bool) -> Option<String> {
    let (status, claim) = (status(summary.status), claim(summary, has_costs));
    (summary.status != Status::Heuristic).then(|| {
        say!("Its file calls it {status} ({claim}). A replay cannot check that.", status, claim)
    })
}

/// What a search had proved by the time it was stopped.
fn bounds(summary: &Summary, has_costs: bool) -> Option<String> {
    let proof = summary.proof.as_ref()?;
    // It counts guesses, which are not the aim of a game with costs.
    let depth = proof
        .worst_bound
        .filter(|&least| least > 0 && !has_costs)
        .map(|least| say!("the worst case is at least {least}", least));
    let value = proof.bound.and_then(|bound| match proof.objective {
        _ if bound == 0 => None,
        Objective::Depth => {
            has_costs.then(|| say!("the dearest game costs at least {bound}", bound))
        }
        Objective::Average if has_costs => Some(say!("the total cost is at least {bound}", bound)),
        Objective::Worst => Some(say!(
            "every tree with this tree's worst case takes at least {guesses} in total",
            guesses = counted(bound, "guess")
        )),
        Objective::Last => Some(say!(
            "every tree with this tree's worst case needs its last guess for at least {secrets}",
            secrets = counted(bound, "secret")
        )),
        Objective::Within => {
            Some(say!("at most {secrets} can be found in time", secrets = counted(bound, "secret")))
        }
        Objective::Race => {
            Some(say!("at most {points} can be won", points = counted(bound, "point")))
        }
        Objective::Average => Some(say!("the total is at least {bound}", bound)),
    });
    let value = value.map(|value| match binding_limit(summary, has_costs) {
        Some(limit) => say!(
            "{value} if no game takes more than {guesses}",
            value,
            guesses = counted(limit, "guess")
        ),
        None => value,
    });
    Some(joined([depth, value], phrase!(", and "))).filter(|proved| !proved.is_empty())
}
