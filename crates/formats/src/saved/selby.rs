//! The format of Alex Selby's Wordle solver: a line for each secret, in steps such as
//! `salet BBBBB1`. What a line shares with the one above is left blank.
//!
//! The steps' numbers tell how much is shared, so the columns need not have survived an editor.

use numball_core::remedy::{Remedy, Setting, Value};
use numball_core::{Cause, Clue, Code, Feedback, Reply, Rules, Tree};

use super::error::{Place, ReadError, quoted};
use super::illegal::read_guess;
use super::tree_builder::TreeBuilder;
use super::{check_built_in, line_starts};
use crate::input::Source;

/// Whether `text` opens with a guess and the tiles of step 1.
pub(super) fn starts(text: &str) -> bool {
    let mut words = words(1, text.lines().next().unwrap_or_default());
    let lengths = |guess: &Word, tiles: &Word| (guess.text.chars().count() + 1, tiles.text.len());
    words.next().zip(words.next()).is_some_and(|(guess, tiles)| {
        let (wanted, found) = lengths(&guess, &tiles);
        wanted == found && tiles.tiles().is_some_and(|(_, number)| number == 1)
    })
}

pub(super) fn read(
    text: &str,
    rules: &Rules,
    clues: &[Clue],
    source: &dyn Source,
) -> Result<Tree, ReadError> {
    check_built_in(rules, "Selby's format")?;
    if rules.feedback() != Feedback::Positional {
        let text = "this is Selby's format, which has tiles and no rules of its own";
        let remedy = Remedy::set([
            (Setting::Feedback, Value::Text("positional")),
            (Setting::Secrets, Value::Unknown),
            (Setting::GuessList, Value::Unknown),
        ]);
        return Err(ReadError::malformed(Cause::new(text, remedy)));
    }
    let titles = line_starts(text).take_while(|(_, rest)| !starts(rest)).count();
    let mut games = TreeBuilder::new(rules, clues, source);
    let mut game: Vec<Word> = Vec::new();
    for (line, written) in (1..).zip(text.lines()).skip(titles) {
        let own: Vec<Word> = words(line, written).collect();
        let is_remark = |word: &Word| word.text.starts_with('#') && rules.guess(word.text).is_err();
        if own.first().is_none_or(is_remark) {
            continue;
        }
        game.truncate(shared(&own, game.len())?);
        game.extend(own);
        let (secret, guesses) = play(rules, &game)?;
        games.add(Place::line(line), secret, &guesses)?;
    }
    games.finish()
}

/// A guess, or tiles with their number.
struct Word<'a> {
    text: &'a str,
    place: Place,
}

fn words(line: usize, written: &str) -> impl Iterator<Item = Word<'_>> {
    let mut column = 1;
    written.split(char::is_whitespace).filter_map(move |text| {
        let place = Place { line, column: Some(column) };
        column += text.chars().count() + 1;
        (!text.is_empty()).then_some(Word { text, place })
    })
}

impl Word<'_> {
    fn tiles(&self) -> Option<(Reply, usize)> {
        let (letters, number) = self.text.split_at(self.text.find(|c: char| c.is_ascii_digit())?);
        let reply = Reply::from_key(letters).filter(|reply| matches!(reply, Reply::Tiles(_)))?;
        Some((reply, number.parse().ok().filter(|&number| number > 0)?))
    }

    fn not_tiles(&self, wanted: &str) -> ReadError {
        let found = quoted(self.text);
        self.place.malformed(format!("expected tiles of B, Y and G and {wanted}, found {found}"))
    }
}

/// How many words a line takes over from the one above, which has `above`. A line ends in tiles,
/// so it starts with a guess just when it has an even number of words.
fn shared(own: &[Word], above: usize) -> Result<usize, ReadError> {
    let skipped = own.len() % 2;
    let Some(word) = own.get(1 - skipped) else { return Ok(0) };
    let (_, number) = word.tiles().ok_or_else(|| word.not_tiles("a step's number"))?;
    if number > (above / 2).max(1) {
        return Err(word.place.malformed(format!("the line above has no step {number}")));
    }
    Ok(2 * (number - 1) + skipped)
}

/// The secret and the guesses of a whole line, whose tiles must be those that the secret gives.
fn play(rules: &Rules, game: &[Word]) -> Result<(Code, Vec<Code>), ReadError> {
    let last = &game[game.len().saturating_sub(2)];
    let secret = rules.secret(last.text);
    let mut guesses = Vec::new();
    let mut replies = Vec::new();
    for (number, step) in (1..).zip(game.chunks(2)) {
        let [guess, tiles] = step else {
            return Err(step[0].place.malformed("this guess has no tiles after it"));
        };
        let read = tiles.tiles().filter(|(_, own)| *own == number);
        replies
            .push((read.ok_or_else(|| tiles.not_tiles(&format!("the number {number}")))?.0, tiles));
        guesses.push(read_guess(rules, guess.text, || guess.place, || secret.clone().ok())?);
    }
    let secret =
        secret.map_err(|cause| last.place.wrong(None, Cause::prefixed("the last guess", cause)))?;
    for (guess, (written, word)) in guesses.iter().zip(replies) {
        let due = rules.marks(guess, rules.score(&secret, guess)?);
        if written != due {
            let cause = format!("{} gets {due}, not {written}", rules.spell(guess));
            return Err(word.place.wrong(Some(rules.spell(&secret)), cause));
        }
    }
    Ok((secret, guesses))
}
