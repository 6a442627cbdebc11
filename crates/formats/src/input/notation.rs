//! The ways of writing a reply, and the words of each. A new language is a new row.

use numball_core::{Reply, keywords};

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

/// What a word in a reply counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Mark {
    Strike,
    Ball,
    /// A place that is neither.
    Out,
    /// The letter `B`, which is a strike in some notations and a ball in others.
    B,
}

/// One notation. Its words are in lower case, with spaces between them, and `_` for a space within
/// a phrase.
pub(super) struct Row {
    pub notation: Notation,
    /// A reply, with `{s}` and `{b}` for the numbers; empty if a word is said once for each mark.
    template: &'static str,
    pub strikes: &'static str,
    pub balls: &'static str,
    pub outs: &'static str,
    /// Words for no strike and no ball.
    pub nothing: &'static str,
    /// What the letter `B` means beside this notation's words.
    b: Option<Mark>,
}

const PLAIN: Row = Row {
    notation: Notation::Numbers,
    template: "{s} {b}",
    strikes: "",
    balls: "",
    outs: "",
    nothing: "",
    b: None,
};

pub(super) const ROWS: &[Row] = &[
    Row {
        notation: Notation::StrikesBalls,
        template: "{s}S {b}B",
        strikes: "s strike strikes ストライク",
        balls: "ball balls ボール",
        outs: "o out outs アウト",
        b: Some(Mark::Ball),
        ..PLAIN
    },
    Row {
        notation: Notation::Korean,
        template: "{s}스트라이크 {b}볼",
        strikes: "스트라이크 스트라익 스트라잌 스트 스",
        balls: "볼 뽈",
        outs: "아웃",
        nothing: "낫싱 낫씽 낫띵 나씽 나싱 꽝",
        b: Some(Mark::Ball),
    },
    Row {
        notation: Notation::Ab,
        template: "{s}A{b}B",
        strikes: "a",
        b: Some(Mark::Ball),
        ..PLAIN
    },
    Row {
        notation: Notation::HitBlow,
        template: "{s}H{b}B",
        strikes: "h hit hits ヒット",
        balls: "blow blows ブロー",
        b: Some(Mark::Ball),
        ..PLAIN
    },
    Row {
        notation: Notation::EatBite,
        template: "{s}EAT-{b}BITE",
        strikes: "e eat eats イート",
        balls: "bite bites バイト",
        b: Some(Mark::Ball),
        ..PLAIN
    },
    Row {
        notation: Notation::BullsCows,
        template: "{s}B {b}C",
        strikes: "bull bulls",
        balls: "c cow cows",
        b: Some(Mark::Strike),
        ..PLAIN
    },
    Row {
        notation: Notation::Bagels,
        template: "",
        strikes: "fermi fermis",
        balls: "pico picos",
        nothing: "bagels bagel",
        ..PLAIN
    },
    Row {
        notation: Notation::Russian,
        template: "{s}Б {b}К",
        strikes: "б бык быка быков быки",
        balls: "к корова коровы коров корову",
        b: Some(Mark::Strike),
        ..PLAIN
    },
    Row { notation: Notation::PlusMinus, template: "+{s} -{b}", ..PLAIN },
    Row {
        notation: Notation::BlackWhite,
        template: "{s}b {b}w",
        strikes: "black blacks red reds ● ⚫",
        balls: "w white whites ○ ⚪",
        b: Some(Mark::Strike),
        ..PLAIN
    },
    Row {
        strikes: "exact well_placed correctly_placed rightly_placed properly_placed in_place \
            in_position its_place their_place their_places right_place right_places \
            right_position right_positions right_spot right_spots correct_place correct_places \
            correct_position correct_positions correct_spot correct_spots correct_location \
            placed_correctly well_positioned correctly_positioned",
        balls: "misplaced partial elsewhere wrongly_placed wrong_placed badly_placed \
            incorrectly_placed out_of_place out_of_position wrong_place wrong_places \
            wrong_position wrong_positions wrong_spot wrong_spots wrong_location placed_wrongly \
            placed_incorrectly incorrect_place incorrect_position not_well_placed \
            not_correctly_placed not_in_the_right_place not_in_the_correct_place not_in_its_place \
            different_place different_places different_position different_positions different_spot \
            bad_place bad_position wrongly_positioned incorrectly_positioned wrong_order \
            not_in_the_right_position not_in_the_right_spot not_in_the_correct_position \
            isn't_in_the_right_place isn't_in_the_right_spot neither_is_well_placed",
        nothing: "nothing none miss all_wrong all_are_wrong all_digits_are_wrong \
            all_numbers_are_wrong all_incorrect",
        ..PLAIN
    },
];

impl Notation {
    /// A reply as this notation writes it. Tiles, single counts and `hit` are the same in all.
    pub fn spell(self, reply: Reply) -> String {
        let Reply::Pegs { strikes, balls } = reply else { return reply.to_string() };
        let row = self.row();
        if !row.template.is_empty() {
            return row
                .template
                .replace("{s}", &strikes.to_string())
                .replace("{b}", &balls.to_string());
        }
        let said = |words: &str, times: u8| {
            let word = words.split(' ').next().unwrap_or_default();
            vec![word[..1].to_uppercase() + &word[1..]; times.into()]
        };
        let nothing = u8::from(strikes == 0 && balls == 0);
        [said(row.strikes, strikes), said(row.balls, balls), said(row.nothing, nothing)]
            .concat()
            .join(" ")
    }

    /// What the letter `B` is in this notation, if the notation decides that.
    pub(super) fn meaning_of_b(self) -> Option<Mark> {
        self.row().b
    }

    fn row(self) -> &'static Row {
        ROWS.iter().find(|row| row.notation == self).unwrap_or(&PLAIN)
    }
}
