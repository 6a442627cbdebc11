//! The rules in whole sentences, for a reader who has not met the game.

use numball_core::wording::translated;
use numball_core::{
    Description, Feedback, Goal, Guesses, Proof, Reply, ReplyTable, Rules, Scope, phrase, say,
};
use numball_formats::input::Notation;

use crate::nouns::Nouns;
use crate::wording::{counted, first_few, formula, guess_count, joined};
use crate::{Language, Subject, percent};

/// How many secrets and guesses are searched for an example.
const CODES_TRIED: usize = 100;

/// The key to a reply such as `GYB`.
pub fn letters() -> &'static str {
    phrase!("In a written reply, G is green, Y is yellow and B is grey.")
}

/// A well-known game of the same kind, if there is one.
pub fn relative(rules: &Rules, notation: Notation) -> Option<&'static str> {
    Some(match (rules.built_in_feedback()?, notation) {
        (Feedback::ExactOnly | Feedback::SharedOnly, _) => return None,
        (Feedback::Positional, _) => phrase!("Wordle"),
        _ if rules.spec().repeats == Some(Scope::All) => phrase!("Mastermind"),
        (_, Notation::StrikesBalls | Notation::Korean) => phrase!("number baseball"),
        _ => phrase!("Bulls and Cows"),
    })
}

/// The game in its author's words, if it has any: in the reader's language, or else in the other.
pub fn description(rules: &Rules) -> Option<String> {
    let Description { text, korean } = rules.description();
    let [own, other] =
        if Language::current() == Language::Korean { [korean, text] } else { [text, korean] };
    Some(Vec::from_iter(own.as_ref().or(other.as_ref())?.split_whitespace()).join(" "))
}

/// The description, and a short paragraph each for the codes, the replies and the end of a game.
pub fn rules(Subject { rules, notation, .. }: Subject) -> Vec<String> {
    description(rules)
        .into_iter()
        .chain([codes(rules), replies(rules, notation)])
        .chain(twists(rules))
        .chain([ending(rules)])
        .collect()
}

/// What makes the game more than a plain one: its boards, its uncertain replies and its costs.
pub fn twists(rules: &Rules) -> impl Iterator<Item = String> + use<> {
    let boards = (rules.boards() > 1).then(|| {
        say!(
            "There are {boards} boards, each with a secret of its own, and two secrets may be \
             equal. A guess gets a reply on every board whose secret has not been guessed yet.",
            boards = rules.boards()
        )
    });
    let uncertain = match rules.false_tiles() as u64 {
        0 => rules.is_uncertain().then(|| {
            phrase!(
                "The table may have several replies for a secret and a guess, and any one of them \
                 may be given."
            )
            .into()
        }),
        wrong => Some(say!(
            "Each row has exactly {tiles}, with a wrong colour. But a row is all green just when \
             the guess is the secret.",
            tiles = counted(wrong, "false tile")
        )),
    };
    [boards, uncertain, costs(rules)].into_iter().flatten()
}

fn costs(rules: &Rules) -> Option<String> {
    if let Some(text) = &rules.spec().cost {
        return Some(say!(
            "A guess costs the value of the formula “{formula}”.",
            formula = formula(text)
        ));
    }
    Some(match rules.cost_range()? {
        [least, most] if least == most => say!("Each guess costs {least}.", least),
        [least, most] => {
            say!("Each guess has a cost of its own, from {least} to {most}.", least, most)
        }
    })
}

/// When a game ends, and how it is counted.
pub fn ending(rules: &Rules) -> String {
    let end = match rules.goal() {
        Goal::Identify => {
            phrase!("The game ends once the secret is known, with no need to guess it.")
        }
        Goal::Hit if rules.boards() > 1 => {
            phrase!("The game ends when the last secret is guessed, and that guess counts.")
        }
        Goal::Hit => phrase!("The game ends when the secret is guessed, and that guess counts."),
    };
    let weights = match rules.boards() {
        _ if !rules.is_weighted() => "",
        1 => phrase!(" In totals and averages, a secret counts as often as it weighs."),
        _ => phrase!(" In totals and averages, a game weighs the product of its secrets’ weights."),
    };
    format!("{end}{weights}")
}

/// What a secret and a guess may be.
pub fn codes(rules: &Rules) -> String {
    let (spec, nouns) = (rules.spec(), Nouns::of(rules));
    let (length, symbol, code) = (nouns.symbols(rules.length()), nouns.symbol(), nouns.code());
    let (secrets, guesses) = (rules.secret_count(), rules.guess_count());
    let secret = match (rules.table(), &spec.alphabet) {
        (Some(_), _) => say!(
            "The game is a table of {secrets} and {guesses}.",
            secrets = counted(secrets, "secret"),
            guesses = guess_count(rules)
        ),
        (None, Some(alphabet)) => {
            say!("The secret has {length} from {alphabet}.", length, alphabet)
        }
        (None, None) => say!(
            "The secret is a {code} of {length}, from a list of {secrets}.",
            code,
            length,
            secrets
        ),
    };
    let repeats = spec.repeats.map(|scope| match scope {
        Scope::None => say!("No {symbol} repeats.", symbol),
        Scope::Guesses => say!("Only a guess may repeat a {symbol}.", symbol),
        Scope::All => say!("A {symbol} may repeat.", symbol),
    });
    let leading_zero = spec.leading_zero.and_then(|scope| match scope {
        Scope::None => Some(phrase!("No code begins with 0.").into()),
        Scope::Guesses => Some(phrase!("Only a guess may begin with 0.").into()),
        Scope::All => None,
    });
    let condition = spec.condition.as_ref().map(|own| {
        say!(
            "The formula “{formula}” is true of the secret, which leaves {secrets}.",
            formula = formula(own),
            secrets
        )
    });
    let wider = spec.guess_alphabet.as_ref().map(|own| say!("A guess may use {own}.", own));
    let listed = match rules.is_limited_to_list() {
        true => Some(say!("Only listed {code}s may be guessed.", code)),
        false => {
            spec.guess_list.as_ref().map(|_| say!("A guess is from a list of {guesses}.", guesses))
        }
    };
    joined([Some(secret), repeats, leading_zero, condition, wider, listed, demand(rules)], " ")
}

/// What the rule for guesses asks, unless any guess is allowed.
pub fn demand(rules: &Rules) -> Option<String> {
    let nouns = Nouns::of(rules);
    match rules.guess_rule() {
        Guesses::Any => None,
        Guesses::Consistent => Some(say!(
            "Each guess must be a {code} that could still be the secret.",
            code = nouns.code()
        )),
        Guesses::Hard => Some(say!(
            "Each guess keeps the greens in place, and uses every {symbol} shown.",
            symbol = nouns.symbol()
        )),
    }
}

/// What a notation calls a strike and a ball.
fn mark_names(notation: Notation) -> (&'static str, &'static str) {
    match notation {
        Notation::Ab => ("A", "B"),
        Notation::HitBlow => ("hit", "blow"),
        Notation::EatBite => ("eat", "bite"),
        Notation::BullsCows | Notation::Russian => ("bull", "cow"),
        Notation::Bagels => ("Fermi", "Pico"),
        Notation::PlusMinus => ("plus", "minus"),
        Notation::BlackWhite => ("black peg", "white peg"),
        _ => ("strike", "ball"),
    }
}

/// A reply to use as an example: the nearest to 1 strike and 2 balls that the game's first codes
/// give. The two numbers differ if they can, so that the reader sees which is which.
fn example_reply(rules: &Rules) -> Option<(u8, u8)> {
    let guesses = Vec::from_iter(rules.guesses().take(CODES_TRIED));
    let replies = rules.secrets().take(CODES_TRIED).flat_map(|secret| {
        guesses.iter().filter_map(move |guess| match rules.score(&secret, guess) {
            Ok(Reply::Pegs { strikes, balls }) => Some((strikes, balls)),
            _ => None,
        })
    });
    replies
        .min_by_key(|&(strikes, balls)| (strikes == balls, strikes.abs_diff(1) + balls.abs_diff(2)))
}

/// How many guesses the rival of a race takes on average. `None` if there is no rival.
pub fn rival_average(proof: &Proof) -> Option<String> {
    let counts = proof.rival.iter().map(|&games| games as f64);
    let games: f64 = counts.clone().sum();
    let total: f64 = counts.zip(1..).map(|(games, guesses)| games * f64::from(guesses)).sum();
    (games > 0.0).then(|| format!("{:.4}", total / games))
}

/// How long the games of a race's rival are.
pub fn rival(proof: &Proof) -> Option<String> {
    let (average, all) =
        (rival_average(proof)?, proof.rival.iter().map(|&own| own as f64).sum::<f64>());
    let shares =
        (1_u64..).zip(&proof.rival).filter(|(_, games)| **games > 0).map(|(guesses, &games)| {
            say!(
                "{guesses} in {percent}%",
                guesses = counted(guesses, "guess"),
                percent = percent::nearest(games as f64 / all, 2)
            )
        });
    Some(say!(
        "The rival takes {average} guesses on average: {shares} of its games.",
        average,
        shares = Vec::from_iter(shares).join(", ")
    ))
}

/// What a reply tells.
pub fn replies(rules: &Rules, notation: Notation) -> String {
    match (rules.table(), &rules.spec().reply) {
        (Some(table), _) => table_replies(rules, table),
        (None, Some(text)) => formula_replies(rules, text),
        (None, None) => built_in_replies(rules, notation),
    }
}

fn table_replies(rules: &Rules, table: &ReplyTable) -> String {
    let shown =
        first_few(table.replies().iter().map(|reply| format!("“{}”", reply.as_str())), 8, ", ");
    let replies = (!shown.is_empty())
        .then(|| say!("The table gives the reply to each guess: {shown}.", shown));
    let can_hit = rules.secrets().any(|secret| rules.is_guess(&secret));
    let hit = can_hit.then(|| phrase!("A guess with the secret’s name is a hit.").into());
    joined([replies, hit], " ") + &worked_example(rules).unwrap_or_default()
}

fn formula_replies(rules: &Rules, text: &str) -> String {
    let marks = match rules.feedback() {
        _ if !text.contains("strikes") && !text.contains("balls") => String::new(),
        Feedback::Multiset => phrase!(
            " Strikes are right symbols in the right place, and balls are right \
            symbols in a wrong place."
        )
        .into(),
        other => say!(" Strikes and balls are counted by the rule “{other}”.", other),
    };
    say!(
        "The reply is the value of the formula “{formula}”, unless the guess is the secret.{marks}",
        formula = formula(text),
        marks
    ) + &worked_example(rules).unwrap_or_default()
}

/// A secret, a guess and its reply. The guess is one that could be the secret, if there is any.
fn worked_example(rules: &Rules) -> Option<String> {
    let guesses = || rules.guesses().take(CODES_TRIED);
    let guess = guesses().find(|own| rules.is_secret(own)).or_else(|| guesses().next())?;
    let reply = |secret| Some((secret, Vec::from_iter(rules.replies(&secret, &guess).ok()?)));
    let replies = rules.secrets().take(CODES_TRIED).filter_map(reply);
    let misses = replies.filter(|(_, replies)| *replies != [Reply::Hit]);
    let (secret, replies) = misses.max_by_key(|(_, replies)| replies.len() > 1)?;
    let [secret, guess] = [secret, guess].map(|code| rules.spell(&code));
    let [reply] = replies[..] else {
        let replies = first_few(replies.iter().map(|reply| format!("“{reply}”")), 8, ", ");
        return Some(say!(
            " For example, if the secret is {secret}, the guess {guess} gets one of {replies}.",
            secret,
            guess,
            replies
        ));
    };
    Some(say!(
        " For example, if the secret is {secret}, the guess {guess} gets the reply “{reply}”.",
        secret,
        guess,
        reply
    ))
}

fn built_in_replies(rules: &Rules, notation: Notation) -> String {
    let ((strike, ball), symbol) = (mark_names(notation), Nouns::of(rules).symbol());
    let pegs = |meaning: String| {
        let example = example_reply(rules).map(|(strikes, balls)| {
            let spelled = notation.spell(Reply::Pegs { strikes, balls });
            let (strikes, balls) = (counted(strikes, strike), counted(balls, ball));
            say!(
                "A reply such as “{spelled}” tells of {strikes} and {balls}.",
                spelled,
                strikes,
                balls
            )
        });
        let (strike, ball) = (translated(strike), translated(ball));
        let marks = say!(
            "Each {strike} is a right {symbol} in the right place, and each {ball} is {meaning}.",
            strike,
            symbol,
            ball,
            meaning
        );
        joined([example, Some(marks)], " ")
    };
    match rules.feedback() {
        Feedback::Multiset => {
            pegs(say!("a right {symbol} in a wrong place, each matched once", symbol))
        }
        Feedback::PerGuess => {
            pegs(say!("any other place of the guess whose {symbol} is in the secret", symbol))
        }
        Feedback::PerSecret => {
            pegs(say!("any other place of the secret whose {symbol} is in the guess", symbol))
        }
        Feedback::AllPairs => {
            pegs(say!("a pair of different places, one in each code, with one {symbol}", symbol))
        }
        Feedback::ExactOnly => {
            say!("A reply is the number of right {symbol}s in the right place.", symbol)
        }
        Feedback::SharedOnly => say!(
            "A reply is the number of {symbol}s that guess and secret share, in any place.",
            symbol
        ),
        Feedback::Positional => say!(
            "A reply is a tile for each place: a green square if the {symbol} is right, a yellow \
             circle if the secret has it elsewhere, and grey if it has no further copy. {letters}",
            symbol,
            letters = letters()
        ),
    }
}
