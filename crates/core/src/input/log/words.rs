//! The words of a log: the marks of every notation, and what people say around them.

use std::collections::HashMap;
use std::sync::LazyLock;

use crate::input::notation::{Mark, Notation, ROWS};

/// What a word means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Word {
    Number(usize),
    Mark(Mark, Option<Notation>),
    /// No strike and no ball.
    Nothing(Notation),
    /// The guess was the secret.
    Won,
    /// Names a guess, in a header or a prompt.
    Guess,
    /// Names a reply.
    Reply,
    /// Names the secret, in a table of scores.
    Secret,
    /// A number beside it counts rounds or candidates, and not marks.
    Counter,
    /// Takes back or doubts what stands beside it.
    Doubt,
    Filler,
    Unknown,
}

const AROUND: &[(Word, &str)] = &[
    (Word::Won, "correct win won solved bingo homerun home 홈런 정답 성공 삼진 正解"),
    (Word::Guess, "guess number numbers digits code word input query question"),
    (Word::Guess, "숫자 추측 입력 질문 단어 予想"),
    (Word::Reply, "reply result response feedback answer hint score tiles pattern clue marks"),
    (Word::Reply, "결과 판정 답 응답 대답 힌트 結果 结果"),
    (Word::Secret, "secret target solution 비밀"),
    (Word::Counter, "round turn try tries attempt attempts move step game id index guesses"),
    (
        Word::Counter,
        "left remaining candidates 회 회차 차 번 번째 번호 라운드 턴 이닝 시도 남은 기회 후보",
    ),
    (Word::Doubt, "not or maybe perhaps but wrong isn wasn 아니 아님 아니고 아니야 또는 아마"),
    (
        Word::Filler,
        "and & you got get have has is it its that with there are i how many run peg pegs и",
    ),
    (
        Word::Filler,
        "입니다 이에요 예요 이야 야 요 이고 이다 네요 은 는 이 가 과 와 에 개 수 값 です",
    ),
    (Word::Number(0), "no zero 노"),
    (Word::Number(1), "one 원"),
    (Word::Number(2), "two 투"),
    (Word::Number(3), "three 쓰리"),
    (Word::Number(4), "four 포"),
    (Word::Number(5), "five"),
];

static WORDS: LazyLock<HashMap<&str, Word>> = LazyLock::new(|| {
    let marks = ROWS.iter().flat_map(|row| {
        let mark = |mark| Word::Mark(mark, Some(row.notation));
        [
            (mark(Mark::Strike), row.strikes),
            (mark(Mark::Ball), row.balls),
            (mark(Mark::Out), row.outs),
            (Word::Nothing(row.notation), row.nothing),
        ]
    });
    (marks.chain(AROUND.iter().copied()))
        .chain([(Word::Mark(Mark::B, None), "b")])
        .flat_map(|(word, spellings)| spellings.split_whitespace().map(move |text| (text, word)))
        .collect()
});

/// Marks that run together with other words, the longest first.
const KOREAN_MARKS: [&str; 5] = ["스트라이크", "스트", "볼", "뽈", "아웃"];

/// No word of the table, and no run of them, is longer in bytes.
const LONGEST: usize = 64;

/// A word or a number, and where it stands.
#[derive(Clone, Copy, Debug)]
pub(super) struct Token<'a> {
    pub word: Word,
    pub text: &'a str,
    /// The text after it.
    pub after: &'a str,
}

impl Token<'_> {
    pub fn number(&self) -> Option<usize> {
        match self.word {
            Word::Number(number) => Some(number),
            _ => None,
        }
    }

    pub fn is_mark(&self) -> bool {
        matches!(self.word, Word::Mark(..))
    }

    /// Whether a value is to follow, as in `strikes: 1`.
    pub fn is_label(&self) -> bool {
        self.after.trim_start_matches([' ', '"', '\'']).starts_with([':', '=', '?'])
    }

    /// Whether an unknown word may be a slip for a mark: `lB`, `Pcio`.
    pub fn is_near_a_mark(&self) -> bool {
        let text = self.text.to_lowercase();
        let is_near =
            |known: &str| known.chars().count() > 2 && strsim::osa_distance(known, &text) <= 1;
        text.len() <= 2
            || KOREAN_MARKS.iter().any(|mark| text.contains(mark))
            || text.len() <= LONGEST
                && WORDS
                    .iter()
                    .any(|(known, word)| matches!(word, Word::Mark(..)) && is_near(known))
    }
}

pub(super) fn meaning(text: &str) -> Word {
    WORDS.get(text.to_lowercase().as_str()).copied().unwrap_or(Word::Unknown)
}

/// The numbers and words of some text, each word taken whole.
pub(super) fn tokens(mut rest: &str) -> impl Iterator<Item = Token<'_>> {
    std::iter::from_fn(move || {
        rest = rest.trim_start_matches(|c: char| !c.is_alphanumeric() && !"&●○⚫⚪".contains(c));
        let first = rest.chars().next()?;
        let goes_on = |c: char| match first {
            '0'..='9' => c.is_ascii_digit(),
            _ => first.is_alphabetic() && c.is_alphabetic(),
        };
        let length = rest.len() - rest[first.len_utf8()..].trim_start_matches(goes_on).len();
        let (text, after) = rest.split_at(length);
        rest = after;
        let word = match first {
            '0'..='9' => Word::Number(text.parse().unwrap_or(usize::MAX)),
            _ => meaning(text),
        };
        Some(Token { word, text, after })
    })
}

/// The tokens of a reply, in which words may run together: `BWW`, `FermiPico`, `원볼입니다`.
pub(super) fn reply_tokens(text: &str) -> Vec<Token<'_>> {
    let mut all = Vec::new();
    for token in tokens(text) {
        let is_counted = all.last().is_some_and(|last: &Token| last.number().is_some());
        let split = || parts(token).or_else(|| with_ending(token).filter(|_| is_counted));
        match (token.word == Word::Unknown).then(split).flatten() {
            Some(parts) => all.extend(parts),
            None => all.push(token),
        }
    }
    all
}

/// A Korean mark and its ending. The copula (`볼이었어`) and laughter say nothing more; any other
/// ending might.
fn with_ending(whole: Token<'_>) -> Option<Vec<Token<'_>>> {
    let mark = KOREAN_MARKS.iter().find(|mark| whole.text.starts_with(**mark))?;
    let (text, ending) = whole.text.split_at(mark.len());
    let is_copula =
        ending.starts_with(['이', '입', '임', '였', '네', '예', '요', '야', '다', 'ㅋ', 'ㅎ']);
    let says_more = ["아니", "아닌", "아님", "아냐"]
        .iter()
        .chain(&KOREAN_MARKS)
        .any(|word| ending.contains(word));
    let word = if is_copula && !says_more { Word::Filler } else { Word::Doubt };
    Some(vec![Token { word: meaning(text), text, ..whole }, Token { word, text: ending, ..whole }])
}

fn parts(whole: Token<'_>) -> Option<Vec<Token<'_>>> {
    let mut rest = Some(whole.text).filter(|text| text.len() <= LONGEST)?;
    let mut parts = Vec::new();
    while !rest.is_empty() {
        let mut starts = (1..=rest.len()).rev().filter_map(|end| rest.get(..end));
        let text = starts.find(|text| meaning(text) != Word::Unknown)?;
        rest = &rest[text.len()..];
        parts.push(Token { word: meaning(text), text, after: whole.after });
    }
    // Many English words can be spelled in marks, but few in those of one notation.
    let notations = || {
        parts.iter().filter_map(|part| match part.word {
            Word::Mark(_, notation) => notation,
            _ => None,
        })
    };
    let are_marks = parts.iter().all(Token::is_mark)
        && notations().all(|notation| Some(notation) == notations().next());
    (are_marks || !whole.text.is_ascii()).then_some(parts)
}

/// The tokens of a heading, in which a mark may be part of a name: `ballCount`, `numCows`, `볼수`.
pub(super) fn heading_tokens(text: &str) -> impl Iterator<Item = Token<'_>> {
    tokens(text).map(|token| {
        if token.word != Word::Unknown || token.text.len() > LONGEST {
            return token;
        }
        let text = token.text;
        let hump = text.rfind(char::is_uppercase).map(|at| &text[at..]);
        let starts = (1..text.len()).filter(|&end| !text.is_ascii() || end > 3);
        let parts = starts.filter_map(|end| text.get(..end)).chain(hump);
        let mut meanings = parts.filter(|part| part.len() > 2).map(meaning);
        Token {
            word: meanings.find(|word| matches!(word, Word::Mark(..))).unwrap_or(token.word),
            ..token
        }
    })
}

/// Whether some mark has a number: `1S`, `2 balls`, `cows: 1`.
pub(super) fn counts_marks(text: &str) -> bool {
    reply_tokens(text).windows(2).any(|pair| {
        let [first, second] = [pair[0], pair[1]];
        let is_word = |token: Token| token.text.len() > 1;
        let gap = &first.after[..first.after.find(char::is_alphanumeric).unwrap_or(0)];
        let counted = first.number().is_some()
            && second.is_mark()
            && (gap.is_empty() || gap == " " && is_word(second));
        counted
            || first.is_mark() && is_word(first) && first.is_label() && second.number().is_some()
    })
}

pub(super) fn has(text: &str, word: Word) -> bool {
    tokens(text).any(|token| token.word == word)
}
