//! Decides what text may be passed over. Such an *aside* holds no code, number, mark or tile,
//! unless something shows it to be no part of a clue: `Round 2`, `36 left`, `Player 1:`.

use numball_core::Cause;

use super::codes::Span;
use super::lexicon::Word;
use super::scene::{Scene, Stage};
use super::tokens::{NAME_ENDS, Token};
use crate::input::error::excerpt;

/// Where an aside stands.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Place {
    /// It is the whole record.
    Alone,
    /// Before a guess.
    Lead,
    /// Before a reply.
    Speaker,
    /// After a guess or a reply.
    Remark,
}

/// Fails at the first thing in `text` that is not accounted for.
pub(super) fn check(text: &str, place: Place, scene: Scene) -> Result<(), Cause> {
    let tokens = scene.lexicon.tokens(text);
    if tokens.is_empty() && !text.contains(|c| scene.lexicon.rules.alphabet().position(c).is_some())
    {
        return Ok(());
    }
    let aside = Aside { text, tokens: &tokens, place, scene };
    let stray = (0..tokens.len()).find(|&at| !aside.accounts_for(at)).map(|at| tokens[at]);
    let cause = match stray {
        Some(token) if token.number().is_some() => {
            format!("cannot tell what `{}` counts", excerpt(token.text))
        }
        Some(token) => format!("`{}` is no part of a reply that can be read", excerpt(token.text)),
        None => match scene.lexicon.spans(text).iter().find(|span| !aside.is_no_guess(span)) {
            Some(span) => {
                let code = excerpt(&text[span.range.clone()]);
                format!("`{code}` may be a guess, but has no reply that can be read")
            }
            None => return Ok(()),
        },
    };
    Err(cause.into())
}

/// Whether the word beside the number at `at` shows that it counts rounds or candidates. This also
/// holds within a reply.
pub(super) fn is_tally(tokens: &[Token], at: usize, scene: Scene) -> bool {
    let own = tokens[at];
    let is_small =
        own.text.len() < 3 && !scene.lexicon.is_code_shaped(own.text) || scene.is_round(own.text);
    let is_word = |&near: &usize| tokens[near].word != Word::Filler;
    let next = (at + 1..tokens.len()).take(3).find(is_word);
    let before = (0..at).rev().take(3).find(is_word);
    let are_close = |first: usize, last: usize| {
        tokens[first..=last].windows(2).all(|pair| !pair[0].gap(&pair[1]).contains([',', ';', '(']))
    };
    let by_next = next.filter(|&next| are_close(at, next)).is_some_and(|next| {
        !tokens[next].is_label()
            && (tokens[next].word == Word::Left || tokens[next].word == Word::Round && is_small)
    });
    let by_before = before.filter(|&before| are_close(before, at)).is_some_and(|before| {
        let word = tokens[before];
        match word.word {
            Word::Left => is_small || word.is_label(),
            Word::Round => is_small || !own.is_digits() || word.text == "seed",
            _ => false,
        }
    });
    by_next || by_before
}

struct Aside<'a> {
    text: &'a str,
    tokens: &'a [Token<'a>],
    place: Place,
    scene: Scene<'a>,
}

impl Aside<'_> {
    fn accounts_for(&self, at: usize) -> bool {
        let token = self.tokens[at];
        match token.word {
            Word::Number(number) => self.accounts_for_number(at, number),
            Word::Mark(..) | Word::Nothing(_) | Word::Piece if self.is_bullet(at) => true,
            Word::Mark(..) | Word::Nothing(_) => self.is_plain_word(at),
            Word::Piece => false,
            Word::Sign => !self.is_row_of_pegs(),
            _ => true,
        }
    }

    fn is_title(&self) -> bool {
        self.place == Place::Alone && self.scene.stage == Stage::Title
    }

    fn has(&self, word: Word) -> bool {
        self.tokens.iter().any(|token| token.word == word)
    }

    /// A few pictures under a reply may be the rest of it.
    fn is_row_of_pegs(&self) -> bool {
        (self.place, self.scene.stage) == (Place::Alone, Stage::Answered)
            && self.tokens.len() < self.scene.lexicon.rules.length()
            && self.tokens.iter().all(|own| own.may_be_a_peg() && !own.text.is_ascii())
    }

    fn is_bullet(&self, at: usize) -> bool {
        let token = self.tokens[at];
        let is_apart = token.after.starts_with(' ');
        let is_bullet = |c| "●○■□◆◇".contains(c) || ('①'..='⑳').contains(&c);
        at == 0 && self.place == Place::Lead && is_apart && token.text.contains(is_bullet)
    }

    /// Whether a mark is here only a word: the article `a`, an initial, or a part of a title.
    fn is_plain_word(&self, at: usize) -> bool {
        let token = self.tokens[at];
        let is_letter = token.text.chars().count() == 1
            && !(token.is_part && token.text.contains(char::is_uppercase));
        token.text.contains(char::is_alphabetic) && (is_letter || self.is_title())
    }

    fn accounts_for_number(&self, at: usize, number: usize) -> bool {
        let (own, scene) = (self.tokens[at], self.scene);
        let next = self.tokens.get(at + 1);
        if next.is_some_and(|next| own.counts(next) && !next.ends_a_name()) {
            return false;
        }
        // `no`, and the Korean number words, are mostly parts of other things.
        let is_word = !own.is_digits() && (number == 0 || !own.text.is_ascii());
        // `Which one is it?`
        let is_pronoun = own.text == "one"
            && self.place == Place::Alone
            && scene.stage != Stage::Waiting
            && self.tokens[..at].iter().any(|before| before.word == Word::Unknown)
            && !self.has(Word::Right)
            && next.is_none_or(|next| next.word == Word::Filler);
        is_word
            || is_pronoun
            || self.is_in_a_prompt(at, number)
            || is_tally(self.tokens, at, scene)
            || own.text.len() > 1 && scene.is_current(own.text)
            || self.opens_a_round(at)
            || self.is_in_a_name(at)
            || self.is_in_a_range(at)
            || self.is_in_a_title(at)
            || self.is_after_the_game(at)
    }

    /// The round in `Guess 2:`, or the length in `Enter 3 digits:`.
    fn is_in_a_prompt(&self, at: usize, number: usize) -> bool {
        let before = at.checked_sub(1).map(|before| self.tokens[before]);
        let asks = || {
            self.place != Place::Alone
                || matches!(self.scene.stage, Stage::Title | Stage::Won)
                || self.text.trim_end().ends_with([':', '?', '>'])
                || self.scene.lexicon.has(self.tokens[0].text, Word::Guess)
                || ["enter", "입력"].iter().any(|word| self.text.to_lowercase().contains(word))
        };
        let is_round = number == self.scene.round
            && (self.place != Place::Alone || before.is_some_and(|word| word.word == Word::Guess));
        self.place != Place::Remark
            && !self.has(Word::Right)
            && (self.has(Word::Guess) || self.has(Word::Round))
            && !before.is_some_and(|word| word.is_label())
            && (is_round || number == self.scene.lexicon.rules.length() && asks())
    }

    /// `2.` at the start of a line, or `10` in `Try 2 of 10`.
    fn opens_a_round(&self, at: usize) -> bool {
        let own = self.tokens[at];
        let is_small = own.text.len() < 3 && !self.scene.lexicon.is_code_shaped(own.text);
        let is_round = self.scene.is_round(own.text);
        match (&self.tokens[..at], self.place) {
            ([], Place::Lead) => is_round || is_small,
            ([], Place::Alone | Place::Speaker) => {
                is_round && own.after.starts_with(['.', ')', ':'])
            }
            (_, Place::Remark) => false,
            ([.., round, of], _) if of.text.ends_with("of") => self.scene.is_round(round.text),
            ([.., round], _) => round.gap(&own).trim() == "/" && self.scene.is_round(round.text),
        }
    }

    /// `Player 1:` or `<user777>`.
    fn is_in_a_name(&self, at: usize) -> bool {
        let own = self.tokens[at];
        let rest = own.after.trim_start_matches(|c: char| c.is_alphanumeric() || c == '_');
        let follows_a_word = at.checked_sub(1).is_some_and(|before| {
            let (word, gap) = (self.tokens[before], self.tokens[before].gap(&own));
            let is_apart = [" ", " #", " # "].contains(&gap) && own.text.len() < 3;
            word.text.ends_with(char::is_alphabetic)
                && (self.place == Place::Lead || !matches!(word.word, Word::Reply | Word::Right))
                && (["", "_", "#"].contains(&gap) || is_apart)
        });
        self.place != Place::Remark && follows_a_word && rest.trim_start().starts_with(NAME_ENDS)
    }

    /// `1-9`, where a prompt gives the digits of the game.
    fn is_in_a_range(&self, at: usize) -> bool {
        let symbols = self.scene.lexicon.rules.alphabet().symbols();
        let digits = || symbols.iter().filter_map(|symbol| Some(symbol.to_digit(10)? as usize));
        let is_range = |run: &[Token]| {
            let ends = [run[0].number(), run[run.len() - 1].number()];
            ends == [digits().min(), digits().max()] && ends[0].is_some()
        };
        let mut runs =
            (2..=3).flat_map(|length| [at..at + length, (at + 1).saturating_sub(length)..at + 1]);
        self.place != Place::Remark
            && self.tokens.iter().any(|token| !token.is_digits())
            && runs
                .any(|run| self.tokens.get(run).is_some_and(|run| run.len() > 1 && is_range(run)))
    }

    /// `Game 101` or `2024 Spring Cup`: one number, among words, that could not be guessed.
    fn is_in_a_title(&self, at: usize) -> bool {
        let own = self.tokens[at];
        let is_year = own.text.len() == 4 && own.text.starts_with("20");
        let ends_it = at > 0
            && at + 1 == self.tokens.len()
            && self.tokens[at - 1].text.ends_with(char::is_alphabetic)
            && !self.tokens[at - 1].is_label();
        self.is_title()
            && (ends_it || is_year && self.tokens.len() > 2)
            && self.tokens.iter().filter(|token| token.is_digits()).count() == 1
            && !self.tokens[..at].iter().any(|token| token.word == Word::Guess)
            && self.scene.lexicon.rules.guess(own.text).is_err()
    }

    /// A score, or the answer to "play again?".
    fn is_after_the_game(&self, at: usize) -> bool {
        let own = self.tokens[at];
        let is_pair = |pair: &[Token]| {
            pair.iter().all(Token::is_digits) && !pair[0].gap(&pair[1]).contains(['/', '.', ':'])
        };
        self.scene.stage == Stage::Won
            && self.place == Place::Alone
            && !self.tokens[at.saturating_sub(1)..].windows(2).take(2).any(is_pair)
            && !self.scene.lexicon.is_code_shaped(own.text)
            && (!self.tokens[0].is_digits() || self.tokens.len() == 1 && own.text.len() == 1)
    }

    /// In a game of letters any word of the right length looks like a guess. Digits are judged as
    /// numbers.
    fn is_no_guess(&self, span: &Span) -> bool {
        let word = &self.text[span.range.clone()];
        let after = &self.text[span.range.end..];
        let is_word = span.is_whole && word.chars().all(char::is_alphabetic);
        !span.is_named && span.code.bytes().all(|byte| byte.is_ascii_digit())
            || self.scene.is_current(&span.code)
            || is_word
                && (self.is_known(word, after)
                    || self.is_speaker(word, after)
                    || self.is_in_a_sentence(word))
    }

    /// Whether a word such as `round` or `score` has its usual meaning here.
    fn is_known(&self, word: &str, after: &str) -> bool {
        let lexicon = self.scene.lexicon;
        // Nothing else in the text is understood.
        let is_played = || {
            let mut others = self.tokens.iter().filter(|own| own.text != word);
            !after.trim_start().starts_with(NAME_ENDS)
                && others.all(|own| matches!(own.word, Word::Unknown | Word::Sign))
                && lexicon.rules.guess(word).is_ok()
        };
        lexicon.meaning(word) != Word::Unknown
            && match self.place {
                Place::Alone => !self.may_be_a_reply(after) && (self.is_title() || !is_played()),
                Place::Remark => !is_played(),
                Place::Lead | Place::Speaker => true,
            }
    }

    /// Whether the text after a word looks like a reply in some unknown spelling: it has a sign, or
    /// a word that is in capitals, is repeated, or comes first and is as long as a code.
    fn may_be_a_reply(&self, after: &str) -> bool {
        let later = &self.tokens[self.tokens.partition_point(|own| own.from.len() > after.len())..];
        later.iter().take(MAX_WORDS).enumerate().any(|(place, token)| {
            let is_loud = token.text.len() > 1 && token.text.chars().all(char::is_uppercase);
            let is_repeated = || later[..place].iter().any(|other| other.text == token.text);
            let is_row =
                place == 0 && token.text.chars().count() == self.scene.lexicon.rules.length();
            token.word == Word::Sign
                || token.word == Word::Unknown && (is_loud || is_row || is_repeated())
        })
    }

    fn is_speaker(&self, word: &str, after: &str) -> bool {
        let rules = self.scene.lexicon.rules;
        let is_capitalised =
            word.starts_with(char::is_uppercase) && word.ends_with(char::is_lowercase);
        let has_case = word.contains(char::is_uppercase) || word.contains(char::is_lowercase);
        let is_name = match rules.guess(word) {
            Ok(_) => is_capitalised && !rules.is_listed(),
            Err(_) => is_capitalised || !has_case,
        };
        after.trim_start().starts_with(NAME_ENDS)
            && match self.place {
                Place::Lead => true,
                Place::Speaker => is_name,
                Place::Alone => is_name && after.contains(char::is_alphabetic),
                Place::Remark => false,
            }
    }

    /// Whether a word stands among others that are no reply. After the title, it must be no legal
    /// guess.
    fn is_in_a_sentence(&self, word: &str) -> bool {
        let Some(at) = self.tokens.iter().position(|token| token.text == word) else {
            return false;
        };
        let is_legal = self.scene.lexicon.rules.guess(word).is_ok();
        let mut words = self.tokens.iter().filter(|token| token.text.contains(char::is_alphabetic));
        words.clone().count() > 1
            && (self.is_title() || !words.all(|own| self.scene.lexicon.is_code_shaped(own.text)))
            && !self.has(Word::Guess)
            && !self.may_be_a_reply(self.tokens[at].after)
            && (!is_legal || at > 0 && self.is_title())
    }
}

/// How many words after a possible guess are looked at, which keeps a long line quick.
const MAX_WORDS: usize = 32;
