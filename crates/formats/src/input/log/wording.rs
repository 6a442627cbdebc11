//! Replies in words and numbers.
//!
//! ```text
//! numbers = number+                              1 2
//! counted = (number mark)+ | (mark number)+      1S 2B      bulls: 1, cows: 2
//! listed  = mark+                                BWW        Fermi Pico      You win!
//! ```

use super::aside::is_tally;
use super::lexicon::Word;
use super::said::{Heard, Hearing, Named, Said};
use super::scene::Scene;
use super::signs;
use super::tokens::Token;
use crate::input::error::excerpt;
use crate::input::notation::Mark;

/// A token that bears on the reply, and whether it is a number that counts rounds or candidates.
type Term<'a> = (Token<'a>, bool);

pub(super) fn read<'t>(text: &'t str, scene: Scene) -> Hearing<'t> {
    let mut tokens = scene.lexicon.tokens(text);
    // `IS` may be a slip for `1S`.
    tokens.iter_mut().filter(|token| token.text == "IS").for_each(|own| own.word = Word::Unknown);
    read_articles(&mut tokens);
    let is_tally = |at: usize| tokens[at].number().is_some() && is_tally(&tokens, at, scene);
    let terms = (0..tokens.len()).map(|at| (tokens[at], is_tally(at)));
    let is_idle = |word| matches!(word, Word::Filler | Word::Reply | Word::Guess | Word::Secret);
    let terms = Vec::from_iter(terms.filter(|(token, _)| !is_idle(token.word)));
    let has = |test: fn(&Token) -> bool| terms.iter().any(|(token, _)| test(token));
    let has_counts = terms.iter().any(|(token, is_tally)| token.number().is_some() && !is_tally)
        || tokens.windows(2).any(|pair| pair[0].counts(&pair[1]));
    if !has_counts {
        return Ok(listed(&terms, &tokens).map(|named| Heard::new(Said::Named(named))));
    } else if signs::has_negative(text) && !has(|token| token.word == Word::Unknown) {
        return Err("the reply has a negative number".into());
    } else if has(|token| token.is_mark() || token.word == Word::Right) {
        return counted(&terms, scene).map(Some);
    }
    let is_prompt = tokens.iter().any(|token| matches!(token.word, Word::Guess | Word::Secret));
    if is_prompt { Ok(None) } else { numbers(&terms) }
}

/// Before a word, `a` is the article and not the strike of `1a 2b`. In `a cow` it is one.
fn read_articles(tokens: &mut [Token]) {
    for at in 1..tokens.len() {
        let (own, next) = (tokens[at - 1], tokens[at]);
        let is_counted = at > 1 && tokens[at - 2].is_digits();
        let is_word =
            next.text.len() > 1 && next.text.starts_with(|c: char| c.is_ascii_lowercase());
        if own.text == "a" && own.gap(&next) == " " && is_word && !is_counted {
            let is_one = next.is_mark() && !next.text.contains(' ');
            tokens[at - 1].word = if is_one { Word::Number(1) } else { Word::Filler };
        }
    }
}

fn numbers<'t>(terms: &[Term]) -> Hearing<'t> {
    let digits = match terms {
        [(first, _), (plus, _), (second, _)] if plus.text == "+" => vec![first, second],
        _ => terms.iter().map(|(token, _)| token).collect(),
    };
    if !digits.iter().all(|token| token.is_digits()) {
        return Ok(None);
    }
    let is_code = |text: &str| text.len() > 2 || text.len() == 2 && text.starts_with('0');
    match digits.iter().find(|token| is_code(token.text)) {
        Some(token) => Err(format!("`{}` is no count of strikes or balls", excerpt(token.text))),
        None => {
            let numbers = digits.iter().filter_map(|token| token.number());
            Ok(Some(Heard::new(Said::Numbers(numbers.collect()))))
        }
    }
}

/// Marks with their numbers. In `one is correct but misplaced`, the number counts the mark after
/// `correct`. With no mark there, it is the total of the strikes and the balls.
fn counted<'t>(all: &[Term<'t>], scene: Scene) -> Result<Heard<'t>, String> {
    let is_link = |word| matches!(word, Word::Right | Word::Only);
    let terms = Vec::from_iter(all.iter().filter(|(token, _)| !is_link(token.word)));
    let token_at = |at: usize| terms.get(at).map(|(token, _)| token);
    let counts_next = |at: usize| {
        token_at(at).zip(token_at(at.wrapping_add(1))).is_some_and(|(own, next)| own.counts(next))
    };
    let first = terms.iter().position(|(token, _)| token.is_mark());
    let names_lead =
        first.is_some_and(|at| terms[at].0.is_label() || !counts_next(at.wrapping_sub(1)));
    let count_of = |at: usize| match names_lead {
        true => token_at(at + 1)?.number(),
        false => token_at(at.checked_sub(1).filter(|&before| counts_next(before))?)?.number(),
    };
    let is_count = |at: usize| match names_lead {
        true => token_at(at.wrapping_sub(1)).is_some_and(Token::is_mark),
        false => counts_next(at),
    };
    let (mut named, mut total, mut asides) = (Named::default(), None, Vec::new());
    for (at, (token, is_tally)) in terms.iter().enumerate() {
        let fault = |what: &str| Err(format!("`{}` {what}", excerpt(token.text)));
        match (token.word, count_of(at)) {
            (Word::Mark(mark, notation), Some(count)) => {
                named.set(mark, count)?;
                named.notation = named.notation.or(notation);
            }
            (Word::Mark(Mark::Out, _), None) => named.out = true,
            (Word::Mark(..), None) => return fault("has no number"),
            (Word::Number(_), _) if is_count(at) => {}
            (Word::Number(count), _) if at == 0 && all.get(1).is_some_and(is_right) => {
                total = Some(count);
            }
            (Word::Number(_), _) if !is_tally => {
                return Err(format!("cannot tell what `{}` counts", excerpt(token.text)));
            }
            (Word::Nothing(_), _) => named.nothing = true,
            (Word::Doubt, _) => return fault("leaves the reply in doubt"),
            (Word::Piece, _) => return fault("is not a word or a sign of any notation"),
            (Word::Unknown, _)
                if scene.lexicon.is_near_a_mark(token.text)
                    || scene.lexicon.is_code_shaped(token.text) =>
            {
                return fault("is not a word of any notation");
            }
            // Beside counts, only they tell whether it is a win.
            _ => asides.push(token.text),
        }
    }
    if let Some((peg, _)) = all.iter().find(|(token, _)| token.may_be_a_peg())
        && named.counts().count() < 2
        && named.marks() < scene.lexicon.rules.length()
    {
        return Err(format!("`{}` may be the rest of the reply", peg.text));
    }
    let has_only = all.iter().any(|(token, _)| token.word == Word::Only);
    let said = match total {
        Some(total) => with_total(named, total, has_only, scene)?,
        None if named.counts().chain(named.get(Mark::Out)).next().is_none() => {
            return Err("the reply counts no strikes and no balls".into());
        }
        None => Said::Named(named),
    };
    Ok(Heard { said, asides })
}

fn is_right((token, _): &Term) -> bool {
    token.word == Word::Right
}

/// `2 correct, 1 misplaced` may mean two strikes or one, so a total must be borne out by the rest.
fn with_total(
    mut named: Named,
    total: usize,
    has_only: bool,
    scene: Scene,
) -> Result<Said, String> {
    match (named.counts().count(), named.get(Mark::Strike)) {
        (0, _) if !scene.lexicon.rules.feedback().has_pegs() => {
            return Ok(Said::Numbers(vec![total]));
        }
        (1, Some(strikes)) if has_only && strikes < total => {
            named.set(Mark::Ball, total - strikes)?
        }
        (said, _) if named.marks() == total && (said == 2 || total == 0) => {}
        _ => return Err(format!("cannot tell how many of the {total} correct are well placed")),
    }
    named.nothing |= total == 0;
    Ok(Said::Named(named))
}

/// Marks with no numbers, each standing for one. `Bulls and Cows` is a title, not such a reply.
fn listed(terms: &[Term], tokens: &[Token]) -> Option<Named> {
    let has = |word| tokens.iter().any(|own| own.word == word && own.text.is_ascii());
    let is_alone = terms.iter().filter(|(token, _)| token.is_mark()).count() == 1;
    let (mut named, mut is_right) = (Named::default(), false);
    for (token, _) in terms {
        let is_plural = token.text.len() > 3 && token.text.ends_with(['s', 'S']);
        match token.word {
            Word::Won => named.won = true,
            Word::Right => is_right = true,
            Word::Mark(_, Some(_)) if is_alone && token.text.eq_ignore_ascii_case("hit") => {
                named.won = true;
            }
            Word::Nothing(notation) => (named.nothing, named.notation) = (true, notation),
            Word::Mark(Mark::Out, notation) if is_alone && notation.is_some() => {
                (named.out, named.notation) = (true, notation);
            }
            Word::Mark(mark, notation) if !is_plural && !has(Word::Filler) && !has(Word::Guess) => {
                named.add(mark);
                named.notation = named.notation.or(notation);
            }
            // `You won in 4 guesses`
            Word::Number(_) | Word::Round if named.won || is_right => {}
            _ => return None,
        }
    }
    if is_right && !named.nothing {
        // `Digits correct` may have lost its number.
        named.won = true;
        return (!has(Word::Guess)).then_some(named);
    }
    (!terms.is_empty()).then_some(named)
}
