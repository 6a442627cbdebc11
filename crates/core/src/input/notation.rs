//! The ways of writing a reply, and the table of their words.

use crate::keyword::keywords;
use crate::reply::Reply;

keywords! {
    /// A way of writing strikes and balls.
    Notation "notation" {
        /// `1S 2B`
        StrikesBalls = "sb",
        /// `1스트라이크 2볼`
        Korean = "korean",
        /// `1A2B`
        Ab = "ab",
        /// `1H2B`
        HitBlow = "hit-blow",
        /// `1EAT-2BITE`
        EatBite = "eat-bite",
        /// `1B 2C`
        BullsCows = "bulls-cows",
        /// `Fermi Pico Pico`
        Bagels = "bagels",
        /// `1Б 2К`
        Russian = "russian",
        /// `+1 -2`
        PlusMinus = "plus-minus",
        /// `1b 2w`
        BlackWhite = "black-white",
        /// `1 2`
        Numbers = "numbers",
    }
}

impl Notation {
    /// A reply as this notation writes it. Tiles, single counts and `hit` are the same in all.
    pub fn spell(self, reply: Reply) -> String {
        let Reply::Pegs { strikes, balls } = reply else { return reply.to_string() };
        format!("{strikes}S {balls}B")
    }
}
