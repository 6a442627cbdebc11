//! What the player is told of the game so far.

use numball_api::{Falsehood, Result};
use numball_core::{BoardReplies, Clue, Code, Reply};
use numball_formats::input::quoted;
use numball_report::{Table, counted, plain};

use super::board::Board;

/// How many candidates of a board are spelled out.
const SHOWN: usize = 40;

impl Board<'_> {
    /// The words for a game with one board, or those for a game with several.
    pub fn by_boards<T>(&self, one: T, several: T) -> T {
        if self.rules().boards() == 1 { one } else { several }
    }

    /// A further line on what `who` may say that is not just the truth. It is empty in most games.
    pub fn notice(&self, who: &str) -> String {
        let (lies, tiles) = (self.lies as u64, self.rules().false_tiles() as u64);
        if lies > 0 {
            format!(
                "\n{who} may tell up to {}, and a hit may be one. The game ends when one candidate is left.",
                counted(lies, "lie")
            )
        } else if tiles > 0 {
            let tiles = counted(tiles, "tile");
            format!("\n{who} give a wrong colour to just {tiles} of every row but a hit.")
        } else if self.rules().is_uncertain() {
            format!("\n{who} may give any one of the replies that the table has for a pair.")
        } else {
            String::new()
        }
    }

    /// The last reply and what it leaves. Several boards are shown whole, side by side.
    pub fn last_turn(&self) -> String {
        let Some(last) = self.clues().last() else { return self.count() };
        if self.rules().boards() > 1 {
            return self.side_by_side();
        }
        let is_hit = last.reply == Reply::Hit && self.lies == 0;
        let spent = self.position().spent();
        let cost = self.cost_of(&last.guess).map(|own| format!("{own}, {spent} so far"));
        let remarks = Vec::from_iter((!is_hit).then(|| self.count()).into_iter().chain(cost));
        let reply = self.log().notation.spell(last.reply);
        if remarks.is_empty() { reply } else { format!("{reply}   ({})", remarks.join("; ")) }
    }

    /// A column for each board and a row for each turn, above a row of what is left.
    fn side_by_side(&self) -> String {
        let (rules, boards) = (self.rules(), self.rules().boards());
        let row = |first: String, cells: Vec<String>, cost: String| {
            [first].into_iter().chain(cells).chain(rules.has_costs().then_some(cost))
        };
        let mut table = Table::new(row("guess".into(), self.board_names(), "cost".into()));
        for Clue { guess, reply } in self.clues() {
            let spell = |board| reply.on_board(board).map(|own| self.log().notation.spell(own));
            let cells = (0..boards).map(|board| spell(board).unwrap_or_default()).collect();
            table.row(row(rules.spell(guess), cells, rules.cost(guess).to_string()));
        }
        let left = |(left, is_hit)| if is_hit { "done".into() } else { format!("{left} left") };
        let cells = self.left().iter().zip(rules.boards_hit(self.clues())).map(left).collect();
        table.row(row(String::new(), cells, format!("{} so far", self.position().spent())));
        table.text(&plain).trim_end().into()
    }

    pub fn board_names(&self) -> Vec<String> {
        (1..=self.rules().boards()).map(|board| format!("board {board}")).collect()
    }

    pub fn turns(&self) -> String {
        let turn = |(clue, turn): (&Clue, _)| {
            let cost = self.cost_of(&clue.guess).map(|own| format!("   ({own})"));
            format!("{turn}. {}{}\n", self.spell(clue), cost.unwrap_or_default())
        };
        self.clues().iter().zip(&self.log().lines).map(turn).chain([self.standing()]).collect()
    }

    pub fn taken_back(&self, clue: &Clue) -> String {
        format!("Took back {}: {}", self.spell(clue), self.standing())
    }

    pub fn candidates(&self) -> Result<String> {
        let list = |((codes, &left), name): ((Vec<Code>, &u128), String)| {
            let first = Vec::from_iter(codes.iter().map(|code| self.name(code)));
            let rows = Vec::from_iter(first.chunks(10).map(|row| row.join(" ")));
            let more = if left > SHOWN as u128 { " ..." } else { "" };
            let place = self.by_boards(String::new(), format!(" on {name}"));
            format!("{} left{place}:\n{}{more}", counted(left, "candidate"), rows.join("\n"))
        };
        let boards = self.fitting(SHOWN)?.into_iter().zip(self.left()).zip(self.board_names());
        Ok(Vec::from_iter(boards.map(list)).join("\n"))
    }

    /// The secret of each board, in one line.
    pub fn secrets(&self, secrets: &[Code]) -> String {
        BoardReplies::join(secrets.iter().map(|secret| self.rules().spell(secret)))
    }

    /// The length of the game, as `4 guesses`.
    pub fn length(&self) -> String {
        counted(self.clues().len() as u64, "guess")
    }

    /// As `cost 6`, in a game with costs.
    pub fn cost_of(&self, guess: &Code) -> Option<String> {
        self.rules().has_costs().then(|| format!("cost {}", self.rules().cost(guess)))
    }

    /// Further lines for the end: what `who` said falsely of these secrets, and what the game cost.
    pub fn reckoning(&self, who: &str, secrets: &[Code]) -> Result<String> {
        let (rules, mut told) = (self.rules(), String::new());
        for (clues, secret) in rules.on_each_board(self.clues()).iter().zip(secrets) {
            for (clue, turn) in clues.iter().zip(&self.log().lines) {
                let Some(Falsehood { truth, tiles }) = Falsehood::of(rules, secret, *clue)? else {
                    continue;
                };
                let places = Vec::from_iter(tiles.iter().map(|place| (place + 1).to_string()));
                let what = match &places[..] {
                    [] => format!("{who} lied"),
                    [only] => format!("Tile {only} was false"),
                    [others @ .., last] => {
                        format!("Tiles {} and {last} were false", others.join(", "))
                    }
                };
                let (said, truth) = (self.spell(clue), self.log().notation.spell(truth));
                told += &format!("\n{what} at turn {turn} ({said}): the true reply was {truth}.");
            }
        }
        if told.is_empty() && self.lies > 0 {
            told = format!("\n{who} told no lie.");
        }
        Ok(told + &self.bill())
    }

    /// A further line on what the guesses have cost. It is empty in a game without costs.
    pub fn bill(&self) -> String {
        let bill = || format!("\nThe guesses cost {} in all.", self.position().spent());
        self.rules().has_costs().then(bill).unwrap_or_default()
    }

    /// A code for a list, where a table's name may need quotes.
    fn name(&self, code: &Code) -> String {
        let name = self.rules().spell(code);
        if self.rules().table().is_some() { quoted(&name).into_owned() } else { name }
    }

    /// What is left, and what has been spent.
    fn standing(&self) -> String {
        let spent = format!("; cost {} so far", self.position().spent());
        self.count() + if self.rules().has_costs() { &spent } else { "" }
    }

    fn count(&self) -> String {
        match self.left() {
            [only] => format!("{} left", counted(*only, "candidate")),
            each => format!("{} candidates left", BoardReplies::join(each)),
        }
    }

    fn spell(&self, clue: &Clue) -> String {
        self.log().notation.spell_clue(self.rules(), clue)
    }
}
