//! What each word of a log means: the marks of every notation, what people say around them, and
//! what the game's rule file adds.

use std::collections::HashMap;
use std::sync::LazyLock;

use numball_core::{Feedback, Rules, Tile};

use crate::input::notation::{Mark, Notation, ROWS};
use crate::input::settings::Game;
use crate::input::taught::Meaning;

/// What a word, a phrase or a sign means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Word {
    Number(usize),
    Mark(Mark, Option<Notation>),
    /// No strike and no ball.
    Nothing(Option<Notation>),
    /// The guess was the secret.
    Won,
    /// `correct`. Alone it tells a win, and after a number it says that symbols are in the secret.
    Right,
    /// As in `two are correct, but only one is well placed`.
    Only,
    /// Names a guess, in a header or a prompt.
    Guess,
    /// Names a reply.
    Reply,
    /// Names the secret, in a table of scores.
    Secret,
    /// A small number beside it counts rounds or the like, and not marks.
    Round,
    /// Any number beside it counts what is left.
    Left,
    /// Takes back or doubts what stands beside it.
    Doubt,
    Filler,
    /// A tile, a symbol's name, or a sign that looks like a peg. It is never passed over.
    Piece,
    /// Any other sign that is no punctuation.
    Sign,
    Unknown,
}

/// Spaces separate the entries, and `_` stands for a space within a phrase.
const AROUND: &[(Word, &str)] = &[
    (Word::Won, "win wins won solved bingo homerun home congratulations congrats guessed_it"),
    (
        Word::Won,
        "got_it found_it cracked_it that's_it that_is_it well_done correct_guess correct_answer",
    ),
    (Word::Won, "guessed_the_number guessed_my_number guessed_the_word guessed_the_code"),
    (Word::Won, "guessed_correctly guessed_right found_the_number found_the_word found_the_code"),
    (Word::Won, "cracked_the_code broke_the_code guessed_the_secret found_the_secret"),
    (
        Word::Won,
        "홈런 정답 성공 삼진 승리 축하합니다 맞혔습니다 맞히셨습니다 맞췄습니다 맞추셨습니다 正解",
    ),
    (Word::Right, "correct right"),
    (Word::Only, "only just"),
    (Word::Guess, "guess number numbers digits code word input query question"),
    (Word::Guess, "숫자 추측 입력 질문 단어 予想"),
    (Word::Reply, "reply result response feedback answer hint score tiles pattern clue marks"),
    (Word::Reply, "결과 판정 답 응답 대답 힌트 結果 结果"),
    (Word::Secret, "secret target solution 비밀"),
    (Word::Round, "round rounds turn turns try tries attempt attempts move moves step steps row"),
    (
        Word::Round,
        "game games id index guesses chances level length colours colors seconds seed streak",
    ),
    (Word::Round, "회 회차 차 번 번째 번호 라운드 턴 이닝 시도 기회 게임 판 자리 回目"),
    (Word::Left, "left remain remains remaining candidates possibilities possible words 남은 후보"),
    (Word::Doubt, "not or maybe perhaps wrong isn't wasn't didn't don't can't haven't never if"),
    (Word::Doubt, "almost nearly partly half some 아니 아님 아니고 아니야 또는 아마 못 거의"),
    (Word::Filler, "and & but you you've your got get have has is it it's its that that's with"),
    (Word::Filler, "there are i how many run peg pegs in the of out_of more both digit enter и"),
    (Word::Filler, "today daily next new another nice good hit_and_blow"),
    (
        Word::Filler,
        "입니다 이에요 예요 이야 야 요 이고 이다 네요 은 는 이 가 을 를 의 과 와 에 개 수 값 です",
    ),
    (Word::Number(0), "no zero 노"),
    // Other languages' numbers are known, so that a mark in their words is never passed over.
    (Word::Number(1), "one the_other 원 일 한 하나 一 eins une uno una один одна"),
    (Word::Number(2), "two 투 두 둘 二 两 兩 zwei deux dos dois duas два две"),
    (Word::Number(3), "three 쓰리 삼 세 셋 三 drei trois tres três три"),
    (Word::Number(4), "four 포 넷 四 vier quatre cuatro quatro четыре"),
    (Word::Number(5), "five 五 fünf cinq cinco пять"),
];

static WORDS: LazyLock<HashMap<String, Word>> = LazyLock::new(|| {
    let marks = ROWS.iter().flat_map(|row| {
        let mark = |mark| Word::Mark(mark, Some(row.notation));
        [
            (mark(Mark::Strike), row.strikes),
            (mark(Mark::Ball), row.balls),
            (mark(Mark::Out), row.outs),
            (Word::Nothing(Some(row.notation)), row.nothing),
        ]
    });
    let all = marks.chain(AROUND.iter().copied()).chain([(Word::Mark(Mark::B, None), "b")]);
    all.flat_map(|(word, texts)| texts.split_whitespace().map(move |text| (text, word)))
        .map(|(text, word)| (text.replace('_', " "), word))
        .collect()
});

/// Each tile's characters, and its names. Orange and blue are for high contrast.
const TILES: [(Tile, &str, &[&str]); 3] = [
    (Tile::Green, "g2🟩🟧🟢", &["green"]),
    (Tile::Yellow, "y1🟨🟦🟡", &["yellow"]),
    (Tile::Black, "b0⬛⬜x-_", &["black", "gray", "grey"]),
];

/// Colours, and the symbols that each may stand for.
const COLOURS: [(&str, &str); 13] = [
    ("red", "R🔴🟥"),
    ("green", "G🟢🟩"),
    ("blue", "B🔵🟦"),
    ("yellow", "Y🟡🟨"),
    ("orange", "O🟠🟧"),
    ("purple", "P🟣🟪"),
    ("pink", "P"),
    ("violet", "V"),
    ("cyan", "C"),
    ("magenta", "M"),
    ("brown", "NB🟤🟫"),
    ("white", "W⚪⬜"),
    ("black", "K⚫⬛"),
];

/// A larger alphabet is one of letters, and not of colours.
const MAX_COLOURS: usize = 12;

/// The words of one log.
pub(super) struct Lexicon<'a> {
    pub rules: &'a Rules,
    /// The taught words for replies, the longest first.
    pub taught: Vec<(&'a str, Word)>,
    taught_tiles: Vec<(&'a str, Tile)>,
    /// The names of symbols.
    names: Vec<(&'a str, char)>,
}

impl<'a> Lexicon<'a> {
    pub fn new(game: &'a Game, texts: &[&str]) -> Self {
        let (mut taught, mut taught_tiles, mut names) = (Vec::new(), Vec::new(), Vec::new());
        for (text, meaning) in game.taught.entries() {
            match meaning {
                Meaning::Strike => taught.push((text, Word::Mark(Mark::Strike, None))),
                Meaning::Ball => taught.push((text, Word::Mark(Mark::Ball, None))),
                Meaning::Out => taught.push((text, Word::Mark(Mark::Out, None))),
                Meaning::Nothing => taught.push((text, Word::Nothing(None))),
                Meaning::Hit => taught.push((text, Word::Won)),
                Meaning::Tile(tile) => taught_tiles.push((text, tile)),
                Meaning::Symbol(symbol) => names.push((text, symbol)),
            }
        }
        if names.is_empty() {
            names = colours(&game.rules, texts);
        }
        Self { rules: &game.rules, taught, taught_tiles, names }
    }

    pub fn has_tiles(&self) -> bool {
        self.rules.feedback() == Feedback::Positional
    }

    /// What a whole word or phrase means.
    pub fn meaning(&self, text: &str) -> Word {
        let text = text.to_lowercase();
        let taught = self.taught.iter().find(|(own, _)| *own == text).map(|(_, word)| word);
        match taught.or_else(|| WORDS.get(&text)) {
            Some(word) => *word,
            // "Four balls", the walk of baseball, means nothing where there cannot be four.
            None if text == "포볼" && self.rules.length() < 4 => {
                Word::Nothing(Some(Notation::Korean))
            }
            None if self.symbol(&text).is_some() => Word::Piece,
            None if self.has_tiles() && text.len() > 2 && self.tiles(&text).is_some() => {
                Word::Piece
            }
            None => Word::Unknown,
        }
    }

    /// The words for marks.
    pub fn marks(&self) -> impl Iterator<Item = &str> {
        let usual = WORDS.iter().map(|(text, word)| (text.as_str(), *word));
        let all = usual.chain(self.taught.iter().copied());
        all.filter(|(_, word)| matches!(word, Word::Mark(..))).map(|(text, _)| text)
    }

    /// The symbol that has this name.
    pub fn symbol(&self, name: &str) -> Option<char> {
        let is_it = |own: &str| own.chars().eq(name.chars().flat_map(char::to_lowercase));
        self.names.iter().find(|(own, _)| is_it(own)).map(|(_, symbol)| *symbol)
    }

    /// Whether a rule file has made a tile of this character.
    pub fn is_taught_tile(&self, c: char) -> bool {
        self.taught_tiles.iter().any(|(own, _)| own.contains(c))
    }

    /// The tiles of a word that holds nothing else.
    pub fn tiles(&self, word: &str) -> Option<Vec<Tile>> {
        let word = word.to_lowercase();
        let (mut rest, mut tiles) = (word.as_str(), Vec::new());
        while let Some(first) = rest.chars().next() {
            let taught = self.taught_tiles.iter().copied().find(|(own, _)| rest.starts_with(own));
            let named = || TILES.iter().find(|(.., names)| names.contains(&word.as_str()));
            let drawn = || TILES.iter().find(|(_, forms, _)| forms.contains(first));
            let (length, tile) = (taught.map(|(own, tile)| (own.len(), tile)))
                .or_else(|| named().map(|(tile, ..)| (rest.len(), *tile)))
                .or_else(|| drawn().map(|(tile, ..)| (first.len_utf8(), *tile)))?;
            tiles.push(tile);
            rest = &rest[length..];
        }
        Some(tiles)
    }
}

/// The colours that the texts name and the alphabet has. Two that would share a symbol, as pink and
/// purple would, are both left out.
fn colours(rules: &Rules, texts: &[&str]) -> Vec<(&'static str, char)> {
    let alphabet = rules.alphabet();
    let symbol = |symbols: &str| symbols.chars().find(|&own| alphabet.recognise(own).is_some());
    let names = COLOURS.iter().flat_map(|&(name, own)| {
        // Black and white circles are pegs.
        let circle = own.matches(['🔴', '🔵', '🟠', '🟡', '🟢', '🟣', '🟤']);
        circle.chain([name]).filter_map(move |name| Some((name, symbol(own)?)))
    });
    let mut known =
        Vec::from_iter(names.filter(|(name, symbol)| name.is_ascii() || !name.contains(*symbol)));
    if known.is_empty() || rules.is_listed() || alphabet.symbols().len() > MAX_COLOURS {
        return Vec::new();
    }
    let text = texts.join("\n").to_lowercase();
    known.retain(|(name, _)| text.contains(name));
    let is_rival = |own: &(&str, char), other: &(&str, char)| {
        own != other && own.1 == other.1 && own.0.is_ascii() && other.0.is_ascii()
    };
    known.iter().copied().filter(|own| !known.iter().any(|other| is_rival(own, other))).collect()
}
