//! Takes the records of a log in order, and keeps what each tells about the next.

use numball_core::{Cause, Code, Reply};

use super::count_line::CountLine;
use super::entry::{self, Entry};
use super::grammar::{self, Item, Parsed};
use super::header::{Cells, Header};
use super::hearing::hear;
use super::lexicon::Lexicon;
use super::meaning::Interpreter;
use super::pairing::{Pairing, Waiting};
use super::reading::{LineError, Reading};
use super::records::{Cutter, Record};
use super::said::Said;
use super::scene::{Scene, Stage};
use super::teaching;
use super::turns::Turns;
use crate::input::notation::Notation;
use crate::input::settings::Game;

const EMPTY_CELL: &str = "a cell of the reply is empty; write 0 for none";
const UNCLEAR_HEADER: &str =
    "the header does not tell the strikes from the balls; name those columns `strikes` and `balls`";

pub(super) struct Reader<'a> {
    game: &'a Game,
    lexicon: &'a Lexicon<'a>,
    pairing: Pairing<'a>,
    /// The secret of each clue, when the text is a table of scores.
    pub secrets: Option<Vec<Code>>,
    layout: Layout,
    turns: Turns,
    asides: Vec<(usize, String)>,
}

/// What holds for one text of a log.
#[derive(Default)]
struct Layout {
    /// How many clues the earlier texts had.
    earlier_clues: usize,
    header: Option<Header>,
    count_line: Option<CountLine>,
    first_prose: Option<usize>,
    /// For replies of one, two and three bare numbers: the first line that has such a reply.
    widths: [Option<usize>; 3],
    /// The line of the last record, and whether it ended like a sentence that goes on.
    above: (usize, bool),
}

impl<'a> Reader<'a> {
    pub fn new(game: &'a Game, lexicon: &'a Lexicon, secrets: Option<Vec<Code>>) -> Self {
        let (layout, turns, asides) = Default::default();
        Self { game, lexicon, pairing: Pairing::new(&game.rules), secrets, layout, turns, asides }
    }

    /// Reads one whole text, whose lines are numbered from `first_line`.
    pub fn read(&mut self, text: &str, first_line: usize) -> Result<(), LineError> {
        self.layout = Layout { earlier_clues: self.pairing.entries.len(), ..Layout::default() };
        let mut cutter = Cutter::default();
        for (text, line) in text.lines().zip(first_line..) {
            for record in cutter.feed(line, text, self.lexicon) {
                self.take(&record)?;
            }
        }
        cutter.cut().map_or(Ok(()), |record| self.take(&record))?;
        self.asides.append(&mut cutter.asides);
        self.pairing.close()?;
        if let Some(line) = cutter.unclosed() {
            return Err((line, "the array is never closed; was the file cut short?".into()));
        }
        self.check_layout()
    }

    /// Settles the notation, and checks each reply.
    pub fn finish(&mut self) -> Result<Reading, LineError> {
        let entries = std::mem::take(&mut self.pairing.entries);
        let mut reading = entry::settle(entries, self.game, self.interpreter())?;
        reading.asides = std::mem::take(&mut self.asides);
        reading.warnings.extend(self.turns.sign.map(|(line, sign)| {
            (line, format!("{sign}, but all clues are taken to be about one secret").into())
        }));
        Ok(reading)
    }

    fn check_layout(&self) -> Result<(), LineError> {
        let Layout { header, count_line, first_prose, widths, .. } = &self.layout;
        match *widths {
            [Some(line), Some(_), _] | [Some(line), _, Some(_)] => {
                let cause = "the reply is one number, where others have two; write `0 0`";
                return Err((line, cause.into()));
            }
            [_, Some(_), Some(line)] => {
                return Err((line, "the reply is three numbers, where others have two".into()));
            }
            _ => {}
        }
        match (count_line, first_prose) {
            (Some(count_line), _) => count_line.check(self.found(), &self.game.rules),
            (None, Some(line)) if self.found() == 0 && header.is_none() => Err((
                *line,
                "found no clue; expected a guess and its reply, such as `123 1 1`".into(),
            )),
            _ => Ok(()),
        }
    }

    /// How many clues this text has had.
    fn found(&self) -> usize {
        self.pairing.entries.len() - self.layout.earlier_clues
    }

    fn interpreter(&self) -> Interpreter<'a> {
        Interpreter { rules: &self.game.rules, lenient: self.secrets.is_some() }
    }

    fn scene(&self) -> Scene<'a> {
        let is_hit =
            |last: &&Entry| self.interpreter().reply(&last.guess, &last.said) == Ok(Reply::Hit);
        let may_be_guess = |own: &CountLine| {
            own.digits.len() > 2 && self.found() == 0 && self.lexicon.is_code_shaped(&own.digits)
        };
        let last = self.pairing.entries.last();
        let (stage, current) = match (self.pairing.next_guess(), last.filter(is_hit)) {
            (Some(guess), _) => (Stage::Waiting, Some(guess)),
            _ if self.layout.count_line.as_ref().is_some_and(may_be_guess) => {
                (Stage::Waiting, None)
            }
            (None, Some(hit)) => (Stage::Won, Some(hit.guess)),
            (None, None) if last.is_some() => (Stage::Answered, None),
            (None, None) => (Stage::Title, None),
        };
        Scene { lexicon: self.lexicon, stage, round: self.pairing.entries.len() + 1, current }
    }

    fn take(&mut self, record: &Record) -> Result<(), LineError> {
        let (line, text, scene) = (record.line, record.text.trim_matches(' '), self.scene());
        let is_first = self.found() == 0 && self.pairing.next_guess().is_none();
        if let Some(header) = self.header_in(record, is_first, scene) {
            self.layout.header = Some(header);
            return Ok(());
        } else if record.is_comment {
            self.asides.push((line, text.to_owned()));
            return Ok(());
        } else if is_first && self.layout.count_line.is_none() {
            self.layout.count_line = CountLine::read(text, line, &self.game.rules);
            if self.layout.count_line.is_some() {
                return Ok(());
            }
        }
        let parsed = self.parse(text, scene).map_err(|cause| (line, cause))?;
        self.follow_turns(&parsed.item, line, text);
        match parsed.item {
            Item::Prose => self.prose(line, text),
            Item::Guesses(guesses) => {
                for guess in guesses {
                    let waiting = Waiting { guess, line, advice: parsed.advice.clone() };
                    self.pairing.guess(waiting, self.lexicon.has_tiles())?;
                }
            }
            Item::Reply(said) => self.reply(said, record, parsed.asides.is_empty(), scene)?,
            Item::Clues(clues) => {
                for (guess, said) in clues {
                    let said = self.name(said, line, text)?;
                    self.pairing.clue(guess, said, line)?;
                }
            }
        }
        self.asides.extend(parsed.asides.into_iter().map(|aside| (line, aside)));
        self.layout.above = (line, text.ends_with([',', '&']) || text.ends_with(" and"));
        Ok(())
    }

    fn header_in(&self, record: &Record, is_first: bool, scene: Scene) -> Option<Header> {
        let text = record.text.trim_matches(' ');
        let has_digits = || text.contains(|c: char| c.is_ascii_digit());
        if self.pairing.next_guess().is_some() || !is_first && has_digits() {
            return None;
        }
        let header = Header::read(text.trim_start_matches(['#', '/']), self.lexicon)?;
        // `Fermi Pico` may name two columns, or answer the number above it.
        let is_reply = || scene.stage == Stage::Waiting && matches!(hear(text, scene), Ok(Some(_)));
        (header.names_the_guess() || is_first && !record.is_comment && !is_reply())
            .then_some(header)
    }

    fn follow_turns(&mut self, item: &Item, line: usize, text: &str) {
        match (item, self.layout.header.as_ref().and_then(|header| header.owner(text))) {
            (Item::Guesses(_), _) => self.turns.guess(line, text),
            (Item::Reply(_), _) => self.turns.reply(text),
            (Item::Clues(_), Some(owner)) if self.secrets.is_none() => self.turns.row(line, owner),
            (Item::Prose, _) if !self.pairing.entries.is_empty() => {
                self.turns.prose(line, &self.lexicon.tokens(text));
            }
            _ => {}
        }
    }

    fn parse(&mut self, text: &str, scene: Scene) -> Result<Parsed, Cause> {
        let row = self.layout.header.as_ref().and_then(|header| header.pick(text));
        let first = || self.lexicon.fields(text).into_iter().next();
        let (secret, parsed) = match row {
            Some(row) if row.is_blank() => (None, Parsed::new(Item::Prose, [text])),
            Some(row) if !row.guess.is_empty() => (row.secret, self.parse_row(&row, scene)?),
            _ => match self.secrets.as_ref().and_then(|_| first()) {
                Some(first) if self.lexicon.is_code_shaped(&text[first.clone()]) => {
                    (Some(&text[first.clone()]), grammar::parse(&text[first.end..], scene)?)
                }
                _ => (None, grammar::parse(text, scene)?),
            },
        };
        match (&mut self.secrets, secret, &parsed.item) {
            (None, ..) | (_, None, Item::Prose) => {}
            (Some(secrets), Some(secret), Item::Clues(clues)) if clues.len() == 1 => {
                let secret = self.game.rules.secret(secret);
                secrets.push(secret.map_err(|cause| Cause::prefixed("the secret", cause))?);
            }
            _ => {
                return Err(
                    "expected a secret, a guess and the reply, such as `328,123,1,1`".into()
                );
            }
        }
        Ok(parsed)
    }

    fn parse_row(&self, row: &Cells, scene: Scene) -> Result<Parsed, Cause> {
        let named = self.lexicon.spans(row.guess).into_iter().find(|span| span.is_named);
        let named = named.filter(|span| span.range.len() == row.guess.len());
        let guess = scene.guess(named.as_ref().map_or(row.guess, |span| &span.code))?;
        let others = row.others.iter().copied();
        if row.reply.concat().is_empty() {
            return Ok(Parsed::new(Item::Guesses(vec![guess]), others));
        }
        let reply = format!(" {}", row.reply.join(", "));
        let unread =
            || format!("cannot read the reply{}", teaching::for_reply(&reply, self.lexicon));
        let heard = hear(&reply, scene)?.ok_or_else(unread)?;
        if matches!(heard.said, Said::Numbers(_)) && row.reply.contains(&"") {
            return Err(EMPTY_CELL.into());
        }
        Ok(Parsed::new(Item::Clues(vec![(guess, heard.said)]), others.chain(heard.asides)))
    }

    fn prose(&mut self, line: usize, text: &str) {
        self.layout.first_prose.get_or_insert(line);
        if let Some(waiting) = self.pairing.waiting().filter(|own| own.advice.is_empty()) {
            waiting.advice = teaching::for_reply(text, self.lexicon);
        }
    }

    /// Takes a reply that has no guess on its line. It `is_bare` if it has no aside either.
    fn reply(
        &mut self,
        said: Said,
        record: &Record,
        is_bare: bool,
        scene: Scene,
    ) -> Result<(), LineError> {
        let (line, text) = (record.line, record.text.trim_matches(' '));
        let is_first = self.found() == 0 && self.pairing.next_guess().is_none();
        if let Some(CountLine { line, digits, .. }) = self.layout.count_line.take_if(|_| is_first) {
            let guess = scene.guess(&digits).map_err(|cause| (line, cause))?;
            self.pairing.guess(Waiting { guess, line, advice: String::new() }, false)?;
        } else if self.pairing.next_guess().is_none() {
            let is_ruled_line = text.len() > 2 && text.chars().all(|c| "-|: _".contains(c));
            let is_title =
                scene.stage == Stage::Title && text.eq_ignore_ascii_case(Notation::Bagels.name());
            let is_cheer = scene.stage == Stage::Won && matches!(said, Said::Named(own) if own.won);
            if is_ruled_line || is_title || is_cheer {
                self.asides.push((line, text.to_owned()));
                return Ok(());
            }
            let (above, is_open) = self.layout.above;
            let is_labelled =
                self.lexicon.tokens(text).iter().any(|own| own.is_mark() && own.is_label());
            let goes_on = is_open || is_labelled || record.text.starts_with("  ");
            if let (Said::Named(more), true) = (&said, is_bare)
                && self.pairing.continue_reply(*more, [above, line], goes_on).is_some()
            {
                return Ok(());
            }
        }
        let said = match self.pairing.next_guess() {
            Some(_) => self.name(said, line, text)?,
            None => said,
        };
        self.pairing.reply(said, line)
    }

    /// Says what the numbers of a reply count, if they are bare.
    fn name(&mut self, said: Said, line: usize, text: &str) -> Result<Said, LineError> {
        let header = self.layout.header.as_ref();
        if let (Said::Numbers(numbers), true) = (&said, self.game.rules.feedback().has_pegs()) {
            let ends_empty = text.ends_with([',', ';']) && text.matches([',', ';']).count() == 2;
            if header.is_some_and(|header| header.is_unclear(text, numbers.len())) {
                return Err((line, UNCLEAR_HEADER.into()));
            } else if numbers.len() == 1 && ends_empty {
                return Err((line, EMPTY_CELL.into()));
            } else if let Some(first) = self.layout.widths.get_mut(numbers.len() - 1) {
                first.get_or_insert(line);
            }
        }
        let order = header.map_or(&[][..], |header| &header.order);
        self.interpreter().name(said, order).map_err(|cause| (line, cause))
    }
}
