//! Replies as they are written, and the replies of the game that they stand for. A *mark* is a strike,
//! a ball or an out.

use numball_core::remedy::{Remedy, Setting};
use numball_core::{Cause, Clue, Code, Feedback, Reply, Rules, phrase, say};

use super::grammar::Field;
use super::lexicon::Lexicon;
use super::matcher::{Capture, Found};
use super::turns::{Layout, Turn};
use crate::input::Game;
use crate::input::notation::{Mark, Notation};

/// A reply as it is written. What it means may depend on the rest of the log.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Written {
    /// With several boards, the reply of each that is not done. Nothing else is set but the notation.
    pub boards: Vec<Option<Written>>,
    /// Tiles, or the reply of a formula or a table.
    pub exact: Option<Reply>,
    /// Tiles as they were typed, if they may also be the letters that were found.
    letters: Option<Box<str>>,
    /// The numbers that no word explains.
    pub bare: Vec<u8>,
    /// How many there are of each [`Mark`].
    counts: [Option<u8>; 6],
    /// Whether each mark stands for itself, with no number.
    pub is_listed: bool,
    /// Whether a mark that is left out is unknown, as in a sheet. Elsewhere it is zero.
    pub needs_both: bool,
    pub notation: Option<Notation>,
    pub total_has_strikes: bool,
    is_nothing: bool,
    is_called_out: bool,
    is_hit: bool,
}

impl Written {
    pub fn new(found: &Found, lexicon: &Lexicon) -> Result<Self, Cause> {
        let mut own = Self::default();
        let counts = found.captures.iter().filter(|capture| capture.field == Field::Count);
        let mut counts =
            counts.map(|own| own.tag.number.or(own.text.parse().ok()).unwrap_or(u8::MAX));
        for &Capture { field, text, tag } in &found.captures {
            own.notation = own.notation.or(tag.notation);
            match field {
                Field::Mark(mark) => {
                    let count = counts.next();
                    own.is_listed = count.is_none();
                    own.add(mark, count.unwrap_or(1))?;
                }
                Field::Tiles => {
                    let has_letters = text.contains(|c: char| c.is_ascii_alphabetic() && c != 'G');
                    own.letters = (has_letters && text.contains(is_blank)).then(|| text.into());
                    own.exact = Reply::from_key(&lexicon.tiles(text)?);
                }
                Field::Only => own.total_has_strikes = true,
                Field::Nothing => own.is_nothing = true,
                Field::Call => own.is_called_out = true,
                Field::Hit => own.is_hit = true,
                _ => {}
            }
        }
        own.bare = counts.collect();
        Ok(own)
    }

    pub fn exactly(reply: Reply) -> Self {
        Self { exact: Some(reply), ..Self::default() }
    }

    pub fn of_boards(boards: Vec<Option<Self>>) -> Self {
        let notation = boards.iter().flatten().find_map(|own| own.notation);
        Self { boards, notation, ..Self::default() }
    }

    pub fn get(&self, mark: Mark) -> Option<u8> {
        self.counts[mark as usize]
    }

    /// Whether it, or one of its boards, has several numbers that no word explains.
    pub fn has_bare_pair(&self) -> bool {
        self.bare.len() > 1 || self.boards.iter().flatten().any(Self::has_bare_pair)
    }

    /// How many kinds of mark it names.
    pub fn kinds(&self) -> usize {
        self.counts.iter().flatten().count()
    }

    pub fn add(&mut self, mark: Mark, count: u8) -> Result<(), Cause> {
        let own = &mut self.counts[mark as usize];
        if own.is_some() && !self.is_listed {
            return Err(phrase!("the reply counts one kind of mark twice").into());
        }
        *own = Some(own.unwrap_or(0).saturating_add(count));
        Ok(())
    }

    /// Adds the rest of the reply, from a further line. False if that cannot be its rest.
    pub fn extend(&mut self, rest: &Self) -> bool {
        let (mut whole, counts) = (self.clone(), Mark::ALL.into_iter().zip(rest.counts));
        let mut counts = counts.filter_map(|(mark, count)| Some((mark, count?)));
        let fits = self.kinds() > 0 && rest.kinds() > 0 && self.is_listed == rest.is_listed;
        let fits = fits && counts.all(|(mark, count)| whole.add(mark, count).is_ok());
        if fits {
            let (notation, is_hit) = (self.notation.or(rest.notation), self.is_hit || rest.is_hit);
            *self = Self { notation, is_hit, ..whole };
        }
        fits
    }

    /// The reply to `guess`. `b` is what a `B` means unless the reply shows that itself. A scorer that
    /// is `under_test` may give too many marks.
    pub fn reply(
        &self,
        guess: &Code,
        rules: &Rules,
        b: Option<Mark>,
        under_test: bool,
    ) -> Result<Reply, Cause> {
        let reply = match (self.exact, rules.feedback()) {
            (Some(reply), _) if rules.built_in_feedback().is_none() => return Ok(reply),
            (Some(tiles), _) => self.check_letters(guess, rules).map(|()| tiles)?,
            _ if self.is_hit && self.kinds() == 0 && self.bare.is_empty() => Reply::Hit,
            (_, Feedback::Positional) => {
                return Err(phrase!(
                    "under positional feedback a reply is a tile for each place, such as GYB or 210"
                )
                .into());
            }
            (_, feedback) if feedback.has_pegs() => {
                self.settled(b)?.pegs(guess, rules, under_test)?
            }
            _ => self.count(rules)?,
        };
        let all_strikes = Reply::Pegs { strikes: rules.length() as u8, balls: 0 };
        let is_hit = [Reply::Hit, all_strikes, rules.marks(guess, Reply::Hit)].contains(&reply);
        let is_nothing = matches!(reply, Reply::Pegs { strikes: 0, balls: 0 } | Reply::Count(0));
        if self.is_hit && !is_hit {
            Err(phrase!("the reply is a hit, and something else too").into())
        } else if (self.is_nothing || self.is_called_out && !is_hit) && !is_nothing {
            Err(phrase!("the reply says that nothing matches, and also counts marks").into())
        } else {
            Ok(if is_hit { Reply::Hit } else { reply })
        }
    }

    /// Some people write the letters that were found, with blanks between them.
    fn check_letters(&self, guess: &Code, rules: &Rules) -> Result<(), Cause> {
        let Some(letters) = &self.letters else { return Ok(()) };
        let guess = rules.spell(guess);
        let is_echo =
            |(own, letter): (char, char)| is_blank(own) || own.eq_ignore_ascii_case(&letter);
        match letters.chars().zip(guess.chars()).all(is_echo) {
            true => Err(say!(
                "`{letters}` may be tiles, or letters of {guess}; write G, Y or B for each place",
                letters,
                guess
            )
            .into()),
            false => Ok(()),
        }
    }

    /// The same reply with names for its bare numbers and its `B`.
    fn settled(&self, b: Option<Mark>) -> Result<Self, Cause> {
        let mut own = Self { boards: Vec::new(), bare: Vec::new(), letters: None, ..*self };
        match self.bare[..] {
            [0] => own.is_nothing = true,
            [_] => {
                let remedy = Remedy::one_of(Setting::Feedback, &["exact-only", "shared-only"]);
                let text = phrase!("the reply is one number, not strikes and balls");
                return Err(Cause::new(text, remedy.when(phrase!("if the game tells only one"))));
            }
            _ => Mark::ALL
                .into_iter()
                .zip(&self.bare)
                .try_for_each(|(mark, &count)| own.add(mark, count))?,
        }
        if let Some(count) = own.counts[Mark::Either as usize].take() {
            // Beside a strike it is a ball, and the other way round.
            let beside = [(Mark::Strike, Mark::Ball), (Mark::Ball, Mark::Strike)];
            let beside = beside.into_iter().find(|(other, _)| self.get(*other).is_some());
            let meaning = beside.map(|(_, meaning)| meaning).filter(|_| self.notation.is_none());
            let meaning = self.notation.and_then(Notation::meaning_of_b).or(meaning).or(b);
            let meaning = meaning.or((count == 0).then_some(Mark::Ball)).ok_or_else(|| {
                let text = say!(
                    "`{count}B` is ambiguous: {count} in the right place (bulls, black) or \
                     {count} misplaced (balls)",
                    count
                );
                Cause::new(
                    text,
                    Remedy::one_of(Setting::Notation, &["bulls-cows", "black-white", "sb"]),
                )
            })?;
            own.add(meaning, count)?;
            own.notation.get_or_insert(Notation::Numbers);
        }
        Ok(own)
    }

    fn pegs(&self, guess: &Code, rules: &Rules, under_test: bool) -> Result<Reply, Cause> {
        let length = rules.length();
        let [strikes, balls, outs, _, total, shared] = self.counts.map(|own| own.map(usize::from));
        let rest = outs.filter(|_| self.needs_both).and_then(|outs| length.checked_sub(outs));
        // `2 correct, 1 in place` may be two marks or three, so a total must be borne out.
        let is_sum = self.total_has_strikes && strikes.is_some()
            || strikes == Some(0)
            || total == Some(0) && balls.is_none();
        let sum =
            shared.or(total.filter(|_| is_sum || strikes.is_some() && balls.is_some())).or(rest);
        let (strikes, balls) = match (strikes, balls, sum) {
            (Some(strikes), Some(balls), _) => (strikes, balls),
            (Some(strikes), None, Some(sum)) => (strikes, sum.saturating_sub(strikes)),
            (None, Some(balls), Some(sum)) => (sum.saturating_sub(balls), balls),
            (None, None, Some(0)) => (0, 0),
            _ if total.or(shared).is_some() => {
                let total = total.or(shared).unwrap_or(0);
                return Err(say!(
                    "cannot tell how many of the {total} correct are well placed",
                    total
                )
                .into());
            }
            // `None is in place` leaves open how many are misplaced.
            (Some(0), None, _) | (None, Some(0), _) if self.notation.is_none() => {
                return Err(only_half());
            }
            _ if self.needs_both => return Err(only_half()),
            _ => (strikes.unwrap_or(0), balls.unwrap_or(0)),
        };
        let marks = strikes + balls;
        if let Some(sum) = [total, shared].into_iter().flatten().find(|&sum| sum != marks) {
            return Err(say!("strikes and balls do not add up to the {sum} that match", sum).into());
        }
        let all = marks + outs.unwrap_or(0);
        let could_be_pairs = outs.is_none() && strikes <= length && marks <= length * length;
        if all > length
            && !(could_be_pairs && (under_test || rules.feedback() == Feedback::AllPairs))
        {
            let remedy = Remedy::one_of(Setting::Feedback, &["all-pairs"])
                .when(phrase!("if every pair counts"));
            return Err(too_many(
                all,
                rules,
                (could_be_pairs && guess.repeated().is_some()).then_some(remedy),
            ));
        } else if outs.is_some() && all < length {
            return Err(say!(
                "strikes, balls and outs add up to {all}, for {length} places",
                all,
                length
            )
            .into());
        }
        Ok(Reply::Pegs { strikes: strikes as u8, balls: balls as u8 })
    }

    /// The reply under `exact-only` or `shared-only`.
    fn count(&self, rules: &Rules) -> Result<Reply, Cause> {
        let feedback = rules.feedback();
        let is_exact = feedback == Feedback::ExactOnly;
        let told = [Mark::Total, if is_exact { Mark::Strike } else { Mark::Shared }];
        let numbers = Vec::from_iter(
            told.into_iter().filter_map(|mark| self.get(mark)).chain(self.bare.iter().copied()),
        );
        let has_others =
            Mark::ALL.iter().any(|mark| !told.contains(mark) && self.get(*mark) > Some(0));
        match numbers[..] {
            [] if !has_others => Ok(Reply::Count(0)),
            [count] if usize::from(count) > rules.length() => {
                Err(too_many(count.into(), rules, None))
            }
            [count] if !has_others => Ok(Reply::Count(count)),
            _ => {
                let what =
                    if is_exact { phrase!("are in place") } else { phrase!("the secret has") };
                let other = match (self.kinds(), self.get(Mark::Shared)) {
                    (1, Some(_)) => "shared-only",
                    _ => "multiset",
                };
                let text = say!(
                    "under {feedback} feedback a reply is one number: how many symbols {what}",
                    feedback,
                    what
                );
                Err(Cause::new(
                    text,
                    Remedy::one_of(Setting::Feedback, &[other]).when(phrase!("for such a reply")),
                ))
            }
        }
    }
}

/// What a `B` means in a reply that does not show it.
pub(super) fn meaning_of_b(turns: &[Turn], game: &Game) -> Option<Mark> {
    let mut shown = turns.iter().filter_map(|turn| turn.reply.notation?.meaning_of_b());
    match shown.next() {
        Some(first) if shown.all(|other| other == first) => Some(first),
        Some(_) => game.notation.meaning_of_b().filter(|_| game.notation_is_chosen),
        None => game.meaning_of_b(),
    }
}

/// The clues of a whole log, or the first turn that is at fault.
pub(super) fn settle<'t>(
    turns: &'t [Turn],
    game: &Game,
    under_test: bool,
) -> Result<Vec<Clue>, (&'t Turn, Cause)> {
    let (b, replies) = (meaning_of_b(turns, game), || turns.iter().map(|turn| &turn.reply));
    let is_signs = |own: &&Written| own.notation == Some(Notation::PlusMinus);
    let has_marks = replies().any(|own| !is_signs(&own) && own.kinds() + own.bare.len() / 2 > 0);
    // A dash may also be a blank. A log shows that it is a ball by a row too short for blanks.
    let shows_balls = |own: &Written| {
        let [plus, minus] = [Mark::Strike, Mark::Ball].map(|mark| own.get(mark).unwrap_or(0));
        let is_short = usize::from(plus) + usize::from(minus) < game.rules.length();
        !own.is_listed || is_short && (plus > 0 || minus > 1 && !has_marks)
    };
    let dash_is_ball =
        game.notation == Notation::PlusMinus || replies().filter(is_signs).any(shows_balls);
    let width = replies().map(|own| own.bare.len()).find(|&width| width > 0).unwrap_or(0);
    let has_whole_lines =
        turns.iter().any(|own| own.layout == Layout::Below && own.reply.kinds() > 1);
    let clue = |&Turn { guess, reply: ref own, layout, .. }: &Turn| {
        let reply = own.reply(&guess, &game.rules, b, under_test)?;
        if ![0, width].contains(&own.bare.len()) {
            Err(phrase!("this reply has more or fewer bare numbers than the first").into())
        } else if own.bare == [0]
            && layout == Layout::Unfinished
            && game.rules.feedback().has_pegs()
        {
            Err(phrase!("the cell for the balls is empty").into())
        } else if is_signs(&own) && own.get(Mark::Ball).is_some() && !dash_is_ball {
            let text = phrase!("a dash may be a ball, or stand for no mark; write `0 0` for none");
            let remedy = Remedy::one_of(Setting::Notation, &["plus-minus"]);
            Err(Cause::new(text, remedy.when(phrase!("if it is a ball"))))
        } else if layout == Layout::Spread && has_whole_lines {
            Err(phrase!(
                "this reply has no guess; to join it to the line before, end that with a comma"
            )
            .into())
        } else {
            Ok(Clue { guess, reply })
        }
    };
    turns.iter().map(|turn| clue(turn).map_err(|cause| (turn, cause))).collect()
}

fn is_blank(c: char) -> bool {
    "._-".contains(c)
}

fn only_half() -> Cause {
    phrase!("the reply does not give both the strikes and the balls").into()
}

fn too_many(marks: usize, rules: &Rules, remedy: Option<Remedy>) -> Cause {
    Cause::new(
        say!(
            "too many marks: the reply has {marks} marks for {length} places",
            marks,
            length = rules.length()
        ),
        remedy,
    )
}
