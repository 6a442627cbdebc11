//! The games of the report, and the time that each is given.

pub struct Game {
    /// `proof/` for a game that is within reach, and `open/` for one that may stay bounded.
    pub name: &'static str,
    length: usize,
    symbols: usize,
    repeats: bool,
    pub seconds: u64,
}

const fn game(
    name: &'static str,
    length: usize,
    symbols: usize,
    repeats: bool,
    seconds: u64,
) -> Game {
    Game { name, length, symbols, repeats, seconds }
}

pub const GAMES: &[Game] = &[
    game("proof/4x9-repeats", 4, 9, true, 600),
    game("proof/4x10-repeats", 4, 10, true, 600),
    game("proof/5x5-repeats", 5, 5, true, 600),
    game("proof/5x6-repeats", 5, 6, true, 600),
    game("proof/4x11-distinct", 4, 11, false, 600),
    game("proof/5x6-distinct", 5, 6, false, 600),
    game("proof/5x7-distinct", 5, 7, false, 600),
    game("proof/5x8-distinct", 5, 8, false, 600),
    game("open/6x4-repeats", 6, 4, true, 1800),
    game("open/4x11-repeats", 4, 11, true, 1800),
    game("open/5x7-repeats", 5, 7, true, 1800),
    game("open/5x9-distinct", 5, 9, false, 1800),
    game("open/5x8-repeats", 5, 8, true, 300),
    game("open/5x10-distinct", 5, 10, false, 300),
];

impl Game {
    pub fn is_open(&self) -> bool {
        self.name.starts_with("open/")
    }

    /// The name in the report.
    pub fn title(&self) -> &'static str {
        self.name.rsplit('/').next().unwrap_or(self.name)
    }

    pub fn alphabet(&self) -> Vec<char> {
        ('1'..='9').chain(['0']).chain('a'..='z').take(self.symbols).collect()
    }

    /// The arguments of `numball solve` that give the rules, with the symbols in this order.
    pub fn rules(&self, alphabet: impl IntoIterator<Item = char>) -> String {
        let alphabet = String::from_iter(alphabet);
        let repeats = if self.repeats { "all" } else { "none" };
        format!("--length {} --alphabet {alphabet} --repeats {repeats}", self.length)
    }
}
