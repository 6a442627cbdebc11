//! The ways of printing a reply. The words that are read are in `log/words.toml`.

use numball_core::{Reply, Rules, Scope, keywords};

use super::{Game, Taught};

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

/// What a number or a word in a reply counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize)]
pub(super) enum Mark {
    Strike,
    Ball,
    /// A place that is neither.
    Out,
    /// The letter `B`, which is a strike in some notations and a ball in others.
    Either,
    /// `2 correct`, which may be the strikes, or the strikes and the balls.
    Total,
    /// The strikes and the balls together.
    Shared,
}

impl Mark {
    pub const ALL: [Self; 6] =
        [Self::Strike, Self::Ball, Self::Out, Self::Either, Self::Total, Self::Shared];
}

impl Notation {
    /// A reply as this notation writes it. Tiles, single counts and `hit` are the same in all.
    pub fn spell(self, reply: Reply) -> String {
        let (strikes, balls) = match reply {
            Reply::Pegs { strikes, balls } => (strikes, balls),
            Reply::Boards(replies) => return replies.spell(|own| self.spell(own)),
            _ => return reply.to_string(),
        };
        match self {
            Self::StrikesBalls => format!("{strikes}S {balls}B"),
            Self::Korean => format!("{strikes}스트라이크 {balls}볼"),
            Self::Ab => format!("{strikes}A{balls}B"),
            Self::HitBlow => format!("{strikes}H{balls}B"),
            Self::EatBite => format!("{strikes}EAT-{balls}BITE"),
            Self::BullsCows => format!("{strikes}B {balls}C"),
            Self::Bagels if (strikes, balls) == (0, 0) => "Bagels".into(),
            Self::Bagels => {
                [vec!["Fermi"; strikes.into()], vec!["Pico"; balls.into()]].concat().join(" ")
            }
            Self::Russian => format!("{strikes}Б {balls}К"),
            Self::PlusMinus => format!("+{strikes} -{balls}"),
            Self::BlackWhite => format!("{strikes}b {balls}w"),
            Self::Numbers => format!("{strikes} {balls}"),
        }
    }

    /// What the letter `B` is in this notation, if the notation decides that.
    pub(super) fn meaning_of_b(self) -> Option<Mark> {
        match self {
            Self::StrikesBalls | Self::Korean | Self::Ab | Self::HitBlow | Self::EatBite => {
                Some(Mark::Ball)
            }
            Self::BullsCows | Self::Russian | Self::BlackWhite => Some(Mark::Strike),
            Self::Bagels | Self::PlusMinus | Self::Numbers => None,
        }
    }
}

impl Game {
    /// A game of these rules, with nothing taught. It prints in the stated notation, or else in `sb`.
    pub fn new(rules: Rules, stated_notation: Option<Notation>) -> Self {
        Self {
            rules,
            notation: stated_notation.unwrap_or(Notation::StrikesBalls),
            warnings: Vec::new(),
            ignored_columns: Vec::new(),
            encoding: None,
            stated_notation,
            preset_notation: None,
            notation_is_chosen: stated_notation.is_some(),
            taught: Taught::default(),
        }
    }

    /// What a bare `B` means where the log does not show it: what the stated notation or the named
    /// preset says, and a ball in the default game.
    pub(super) fn meaning_of_b(&self) -> Option<Mark> {
        let rules = &self.rules;
        let is_default = (rules.length(), rules.spec().repeats) == (3, Some(Scope::None))
            && rules.alphabet().symbols().iter().copied().eq('1'..='9')
            && !rules.is_listed();
        let stated = [self.stated_notation, self.preset_notation].into_iter().flatten();
        stated.filter_map(Notation::meaning_of_b).next().or(is_default.then_some(Mark::Ball))
    }
}
