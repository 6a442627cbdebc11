//! A strategy as one path a line: the guesses that are played for one secret, which is the last.
//! The Wordle leaderboards take trees in this form.

use std::cmp::Reverse;
use std::collections::HashMap;

use numball_core::{Cause, Clue, Code, Rules, Tree};

use super::cells::{as_typed, count, steps};
use super::error::{Place, ReadError, quoted};
use super::illegal::{no_code, read_guess};
use super::tree_builder::TreeBuilder;
use crate::input::Source;
use crate::input::sheet::is_footer;
use crate::input::source::{Pace, polling};

/// A line that has something on it.
struct Line {
    place: Place,
    words: Vec<Word>,
}

struct Word {
    text: String,
    guess: Option<Code>,
}

/// What a file may have beside each path.
#[derive(Clone, Copy)]
enum Extra {
    RowNumber,
    SecretFirst,
    CountFirst,
    CountLast,
    SecretLast,
}

pub(super) fn read(
    text: &str,
    rules: &Rules,
    clues: &[Clue],
    source: &dyn Source,
) -> Result<Tree, ReadError> {
    let (mut lines, mut pace) = (Vec::new(), Pace::new(source));
    for (number, text) in (1..).zip(text.lines()) {
        pace.step(text.len())?;
        lines.extend(Some(Line::new(rules, number, text)).filter(|line| !line.words.is_empty()));
    }
    let opening = opening(&lines).ok_or_else(no_tree)?;
    lines.drain(..lines.iter().take_while(|line| line.is_title(opening)).count());
    while lines.pop_if(|line| line.is_footer(opening)).is_some() {}

    let mut false_claim = None;
    for extra in Extra::ALL {
        false_claim = false_claim.or(extra.take_from(&mut lines));
    }
    // Other text is no wrong tree, but no tree: a list of words, a log, or an indented outline.
    let is_list = lines.iter().all(|line| line.words.len() == 1);
    let begin_alike = lines.iter().filter(|line| line.words[0].guess == Some(opening)).count();
    let secrets = polling(source, |stop| rules.count(clues, 0, stop))??;
    let are_games = 2 * begin_alike >= lines.len() || are_played_apart(&lines, rules, secrets);
    if !are_games || (is_list && secrets > 1) {
        return Err(no_tree());
    }
    let paths: Vec<_> = lines.iter().map(|line| line.path(rules)).collect::<Result<_, _>>()?;
    false_claim.map_or(Ok(()), Err)?;
    join(TreeBuilder::new(rules, clues, source), rules, &lines, paths).map_err(|error| {
        // A short number was taken for a code that has lost its zeros, but it may be a reply.
        let is_short = |word: &Word| word.text.chars().count() < rules.length();
        match lines.iter().find(|line| line.words.iter().any(is_short)) {
            Some(line) if error.io_error().is_none() => line.place.malformed(format!(
                "expected guesses of {} symbols; with zeros put in front of the shorter ones, \
                 the paths make no tree ({error})",
                rules.length()
            )),
            _ => error,
        }
    })
}

/// Whether lines that open in different ways are games all the same, as those of a bot that plays at
/// random are. A list with several codes on each line has even lines, and few secrets end one.
fn are_played_apart(lines: &[Line], rules: &Rules, secrets: u128) -> bool {
    let is_code = |word: &Word| {
        word.guess.is_some()
            && (rules.table().is_some() || word.text.chars().count() == rules.length())
    };
    let is_uneven = lines.iter().rev().skip(1).any(|line| line.words.len() != lines[0].words.len());
    2 * lines.iter().filter(|line| line.words.iter().all(is_code)).count() > lines.len()
        && (is_uneven || 2 * lines.len() as u128 > secrets)
}

fn join(
    mut games: TreeBuilder,
    rules: &Rules,
    lines: &[Line],
    paths: Vec<Vec<Code>>,
) -> Result<Tree, ReadError> {
    for (line, path) in lines.iter().zip(paths) {
        let secret = rules
            .secret(&rules.spell(&path[path.len() - 1]))
            .map_err(|cause| line.place.wrong(None, Cause::prefixed("the last guess", cause)))?;
        games.add(line.place, secret, &path)?;
    }
    games.finish()
}

fn no_tree() -> ReadError {
    Place::line(1).malformed(
        "found no tree for these rules: expected JSON, CSV with the header `secret,guesses,path`, \
         a line for each secret with the guesses that find it, Knuth's notation or Selby's format",
    )
}

/// The guess that most lines have, and of several the first. Every path begins with it.
fn opening(lines: &[Line]) -> Option<Code> {
    let mut lines_with = HashMap::<Code, (usize, usize)>::new();
    for (index, line) in lines.iter().enumerate() {
        for guess in line.guesses() {
            let (count, last_line) = lines_with.entry(guess).or_insert((1, index));
            *count += usize::from(std::mem::replace(last_line, index) != index);
        }
    }
    let guesses = lines.iter().flat_map(Line::guesses);
    guesses.min_by_key(|guess| Reverse(lines_with[guess].0))
}

impl Line {
    fn new(rules: &Rules, number: usize, text: &str) -> Self {
        let is_sign = |own: char| rules.alphabet().position(own).is_none();
        let text = text.split(|own| own == '#' && is_sign(own)).next().unwrap_or_default();
        let text = text.replace(|own| "\"'[]():=".contains(own) && is_sign(own), " ");
        let word = |text: &str| {
            let guess = rules.guess(text).or_else(|_| rules.guess(&as_typed(rules, text)));
            Word { text: text.into(), guess: guess.ok() }
        };
        // The names of a table may hold any sign but those that part cells.
        let words = match rules.table() {
            Some(_) => {
                let cells = text.split(|own: char| own.is_whitespace() || ",;".contains(own));
                cells.filter(|cell| !cell.is_empty()).map(word).collect()
            }
            None => steps(rules, &text).map(word).collect(),
        };
        Self { place: Place::line(number), words }
    }

    fn guesses(&self) -> impl Iterator<Item = Code> {
        self.words.iter().filter_map(|word| word.guess)
    }

    fn is_title(&self, opening: Code) -> bool {
        let is_prose = |word: &&Word| word.guess.is_none() && count(&word.text).is_none();
        let (prose, guesses) = (self.words.iter().filter(is_prose).count(), self.guesses().count());
        if self.guesses().any(|guess| guess == opening) {
            return prose > guesses;
        }
        // These headings are themselves in Wordle's list.
        let is_heading =
            |word: &Word| ["guess", "paths", "words"].contains(&word.text.to_lowercase().as_str());
        prose > 0 || guesses == 0 || self.words.iter().all(is_heading)
    }

    /// Whether it has figures in place of a path, as `total: 7920` or `2315 words` has.
    fn is_footer(&self, opening: Code) -> bool {
        let is_figure = |word: &Word| word.text.parse::<f64>().is_ok();
        let has_label = is_footer(&self.words[0].text)
            || self.words.iter().any(|word| word.guess.is_none() && !is_figure(word));
        self.words.iter().any(is_figure)
            && self.guesses().all(|guess| guess != opening)
            && (has_label || self.guesses().next().is_none())
    }

    fn path(&self, rules: &Rules) -> Result<Vec<Code>, ReadError> {
        let last = self.words.last().and_then(|word| word.guess);
        let secret = || last.filter(|code| rules.is_secret(code));
        let read = |Word { text, guess }: &Word| match (guess, rules.guess(text)) {
            (Some(guess), _) => Ok(*guess),
            // No header says that the file has only guesses, so this may be a reply or a remark.
            (None, Err(error)) if text.chars().count() != rules.length() => {
                Err(self.place.malformed(no_code(rules, text, &error)))
            }
            (None, _) => read_guess(rules, text, || self.place, secret),
        };
        self.words.iter().map(read).collect()
    }
}

impl Extra {
    /// In the order in which they are taken off a line.
    const ALL: [Self; 5] =
        [Self::RowNumber, Self::CountLast, Self::SecretFirst, Self::CountFirst, Self::SecretLast];

    /// Takes this column off the lines, if most of them have it right. Gives the first line that
    /// has it wrong.
    fn take_from(self, lines: &mut [Line]) -> Option<ReadError> {
        if lines.iter().any(|line| line.words.len() < 2) {
            return None;
        }
        let first_number = count(&lines.first()?.words[0].text).filter(|&number| number <= 1);
        let is_right = |(index, line): (usize, &Line)| {
            let [first, before_last, last] =
                [0, line.words.len() - 2, line.words.len() - 1].map(|at| &line.words[at]);
            let others = Some(line.words.len() - 1);
            match self {
                Self::RowNumber => {
                    first_number.is_some_and(|own| count(&first.text) == Some(own + index))
                }
                Self::CountFirst => count(&first.text) == others,
                // The secret may yet stand in front.
                Self::CountLast => {
                    let has_secret = line.words.len() > 2 && first.is(before_last);
                    count(&last.text).map(|own| own + usize::from(has_secret)) == others
                }
                Self::SecretFirst => first.is(last),
                Self::SecretLast => before_last.is(last),
            }
        };
        let verdicts = Vec::from_iter(lines.iter().enumerate().map(is_right));
        if 2 * verdicts.iter().filter(|&&is_right| is_right).count() <= lines.len() {
            return None;
        }
        let mut false_claim = None;
        for (line, is_right) in lines.iter_mut().zip(verdicts) {
            let (at, what) = match self {
                Self::RowNumber => (0, "the number of the row"),
                Self::CountFirst => (0, "the number of guesses"),
                Self::SecretFirst => (0, "the path's last guess"),
                Self::CountLast => (line.words.len() - 1, "the number of guesses"),
                Self::SecretLast => (line.words.len() - 1, "the path's last guess"),
            };
            let word = line.words.remove(at);
            if !is_right && false_claim.is_none() {
                let cause = format!("{} should be {what}", quoted(&word.text));
                let is_understood = word.guess.is_some() || count(&word.text).is_some();
                false_claim = match self {
                    // The rows may have been numbered before some were dropped.
                    Self::RowNumber if count(&word.text).is_some() => None,
                    _ if is_understood => Some(line.place.wrong(None, cause)),
                    _ => Some(line.place.malformed(cause)),
                };
            }
        }
        false_claim
    }
}

impl Word {
    fn is(&self, other: &Self) -> bool {
        self.guess.is_some() && self.guess == other.guess
    }
}
