//! Turns what was said into a reply of the game, or says why the game has no such reply.

use numball_core::remedy::{Remedy, Setting};
use numball_core::{Cause, Code, Feedback, Reply, Rules, Tile, Tiles};

use super::said::{Named, Said};
use crate::input::notation::Mark;

/// How replies are to be understood.
#[derive(Clone, Copy)]
pub(super) struct Interpreter<'a> {
    pub rules: &'a Rules,
    /// Whether to accept any numbers of strikes and balls, as from a scorer that is under test.
    pub lenient: bool,
}

impl Interpreter<'_> {
    /// Gives names to bare strikes and balls, in the `order` of a header if there is one.
    pub fn name(self, said: Said, order: &[Mark]) -> Result<Said, Cause> {
        let Said::Numbers(numbers) = &said else { return Ok(said) };
        if !self.rules.feedback().has_pegs() {
            return Ok(said);
        }
        let usual = [Mark::Strike, Mark::Ball, Mark::Out];
        let order = if order.len() < 2 { &usual } else { order };
        let mut named = Named::default();
        let counts_both =
            order.iter().take(numbers.len()).filter(|&&mark| mark != Mark::Out).count() == 2;
        match numbers[..] {
            [0] => named.nothing = true,
            [_] => {
                let text = "the reply is one number, not strikes and balls";
                let remedy = feedback_of(&["exact-only", "shared-only"]);
                return Err(Cause::new(text, remedy.when("if the game tells only one")));
            }
            _ if numbers.len() > order.len() || !counts_both => {
                let count = numbers.len();
                let text = format!("the reply has {count} numbers; expected strikes and balls");
                return Err(text.into());
            }
            _ => {
                order.iter().zip(numbers).try_for_each(|(&mark, &count)| named.set(mark, count))?
            }
        }
        Ok(Said::Named(named))
    }

    /// The reply to `guess`. Any `B` has been settled.
    pub fn reply(self, guess: &Code, said: &Said) -> Result<Reply, Cause> {
        let feedback = self.rules.feedback();
        match (said, feedback) {
            (Said::Tiles(tiles, written), Feedback::Positional) => {
                self.tiles(guess, tiles, written)
            }
            (Said::Tiles(..), _) => {
                Err(Cause::new("the reply is a row of tiles", feedback_of(&["positional"])))
            }
            (Said::Named(named), _) if named.won => {
                match named.nothing || named.out || named.marks() > 0 {
                    true => Err("the reply is a hit, and something else too".into()),
                    false => Ok(Reply::Hit),
                }
            }
            (_, Feedback::Positional) => Err("under positional feedback a reply is a tile \
                for each place, such as GYB or 210"
                .into()),
            (Said::Named(named), _) if feedback.has_pegs() => self.pegs(guess, named),
            (Said::Numbers(numbers), _) if numbers.len() == 1 => self.count(numbers[0]),
            (Said::Named(named), _) if named.marks() == 0 => self.count(0),
            (Said::Named(named), Feedback::ExactOnly)
                if Some(named.marks()) == named.get(Mark::Strike) =>
            {
                self.count(named.marks())
            }
            _ => Err(Cause::new(
                format!("under {feedback} feedback a reply is one number"),
                feedback_of(&["multiset"]).when("for strikes and balls"),
            )),
        }
    }

    fn tiles(self, guess: &Code, tiles: &[Tile], written: &str) -> Result<Reply, Cause> {
        // Some people write the letters that were found, with blanks between them.
        let (guess, is_blank) = (self.rules.spell(guess), |c| "._-".contains(c));
        let is_echo =
            |(own, letter): (char, char)| is_blank(own) || own.eq_ignore_ascii_case(&letter);
        if written.contains(is_blank)
            && written.contains(|c| !is_blank(c) && c != 'G')
            && written.chars().zip(guess.chars()).all(is_echo)
        {
            return Err(format!(
                "`{written}` may be tiles, or letters of {guess}; write G, Y or B for each place"
            )
            .into());
        }
        let mut row = [Tile::Black; Rules::MAX_LENGTH];
        row[..tiles.len()].copy_from_slice(tiles);
        let is_hit = tiles.iter().all(|&tile| tile == Tile::Green);
        Ok(if is_hit { Reply::Hit } else { Reply::Tiles(Tiles::new(row, tiles.len())) })
    }

    fn count(self, count: usize) -> Result<Reply, Cause> {
        match self.rules.length() {
            length if count > length => Err(self.too_many(count).into()),
            length if count == length && self.rules.feedback() == Feedback::ExactOnly => {
                Ok(Reply::Hit)
            }
            _ => Ok(Reply::Count(count as u8)),
        }
    }

    fn pegs(self, guess: &Code, named: &Named) -> Result<Reply, Cause> {
        let length = self.rules.length();
        let [strikes, balls] = [Mark::Strike, Mark::Ball].map(|mark| named.get(mark).unwrap_or(0));
        let marks = named.marks();
        // `3 strikes, out!` is a hit.
        if marks > 0 && (named.nothing || named.out && strikes != length) {
            return Err("the reply says that nothing matches, and also counts marks".into());
        }
        match named.get(Mark::Out).map(|outs| outs.saturating_add(marks)) {
            Some(all) if all > length => return Err(self.too_many(all).into()),
            Some(all) if all < length => {
                let text = format!("strikes, balls and outs add up to {all}, for {length} places");
                return Err(text.into());
            }
            _ => {}
        }
        let pairs_allowed = self.lenient || self.rules.feedback() == Feedback::AllPairs;
        let could_be_pairs = strikes <= length && marks <= length * length;
        if marks > length && !(pairs_allowed && could_be_pairs) {
            let repeats = could_be_pairs && guess.repeated().is_some();
            let remedy = feedback_of(&["all-pairs"]).when("if every pair counts");
            return Err(Cause::new(self.too_many(marks), repeats.then_some(remedy)));
        }
        let reply = Reply::Pegs { strikes: strikes as u8, balls: balls as u8 };
        let is_hit =
            strikes == length && (balls == 0 || reply == self.rules.marks(guess, Reply::Hit));
        Ok(if is_hit { Reply::Hit } else { reply })
    }

    fn too_many(self, marks: usize) -> String {
        format!("too many marks: the reply has {marks} marks for {} places", self.rules.length())
    }
}

fn feedback_of(rules: &[&'static str]) -> Remedy {
    Remedy::one_of(Setting::Feedback, rules)
}
