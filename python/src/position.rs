//! A game and the clues so far.

use numball_api::RuleOptions;
use numball_core::Clue;
use numball_formats::input::Settings;
use pyo3::prelude::*;

use crate::host::{Interpreter, raised};
use crate::values::{Keywords, Values, keys};

#[pyclass(frozen, from_py_object, module = "numball._native")]
#[derive(Clone)]
pub struct Position(pub numball_api::Position);

/// The start of the game that the keywords state.
#[pyfunction]
pub fn new_game(py: Python, keywords: Keywords, values: Values) -> PyResult<Position> {
    let (options, values) = (RuleOptions::from_keys(&keys(keywords)), values.into_settings(py)?);
    Interpreter::run(py, |host| options?.start(values, host).map(Position))
}

/// The position that `Position.state` and `Position.clues` describe. A pickle holds those, so
/// `words` may only grow at its end.
#[pyfunction]
pub fn restore_game(
    py: Python,
    rules: &str,
    words: Vec<Option<String>>,
    clues: Vec<(String, String)>,
) -> PyResult<Position> {
    Interpreter::run(py, |_| {
        let [preset, stated, name, printed, taught, text, korean] =
            std::array::from_fn(|at| words.get(at).and_then(Option::as_deref));
        let mut settings = Settings::default();
        settings.spec = serde_json::from_str(rules)?;
        settings.preset = preset.map(str::parse).transpose()?;
        settings.notation = stated.map(str::parse).transpose()?;
        settings.name = Some(name.unwrap_or_default().to_owned());
        [settings.description.text, settings.description.korean] =
            [text, korean].map(|own| own.map(String::from));
        settings.taught = taught.map(serde_json::from_str).transpose()?.unwrap_or_default();
        let mut game = settings.load(&())?;
        game.notation = printed.map_or(Ok(game.notation), str::parse)?;
        with_clues(&numball_api::Position::new(game), &clues)
    })
}

/// The game of `position` after these clues alone, which are spelled as in a saved file.
fn with_clues(
    position: &numball_api::Position,
    clues: &[(String, String)],
) -> numball_api::Result<Position> {
    let clue = |(guess, reply): &(String, String)| {
        let guess = position.rules().played(guess)?;
        let reply = position.rules().reply_from_key(&guess, reply);
        Ok(Clue {
            guess,
            reply: reply.ok_or_else(|| numball_api::Error::new("a clue is damaged"))?,
        })
    };
    Ok(Position(position.with_clues(clues.iter().map(clue).collect::<numball_api::Result<_>>()?)))
}

#[pymethods]
impl Position {
    fn after(&self, py: Python, guess: &str, reply: &str) -> PyResult<Self> {
        Interpreter::run(py, |host| self.0.after(guess, reply, host).map(Self))
    }

    fn after_log(&self, py: Python, text: &str) -> PyResult<Self> {
        Interpreter::run(py, |host| self.0.after_log(text, host).map(Self))
    }

    fn with_clues(&self, clues: Vec<(String, String)>) -> PyResult<Self> {
        with_clues(&self.0, &clues).map_err(raised)
    }

    fn count(&self, py: Python, lies: usize) -> PyResult<u128> {
        Interpreter::run(py, |host| self.0.count(lies, host))
    }

    fn candidates(&self, py: Python, lies: usize) -> PyResult<Vec<String>> {
        Interpreter::run(py, |host| self.0.candidates(lies, host))
    }

    fn guesses(&self, py: Python) -> PyResult<Vec<String>> {
        Interpreter::run(py, |host| self.0.guesses(host))
    }

    fn score(&self, secrets: Vec<String>, guess: &str) -> PyResult<Vec<String>> {
        let replies = self.0.score(&Vec::from_iter(secrets.iter().map(String::as_str)), guess);
        Ok(replies.map_err(raised)?.iter().map(ToString::to_string).collect())
    }

    fn replies(&self, secret: &str, guess: &str) -> PyResult<Vec<String>> {
        let rules = self.0.rules();
        let (secret, guess) = (rules.secret(secret), rules.guess(guess));
        let replies = rules.replies(&secret.map_err(raised)?, &guess.map_err(raised)?);
        Ok(replies.map_err(raised)?.map(|reply| reply.to_string()).collect())
    }

    fn cost(&self, guess: &str) -> PyResult<u64> {
        Ok(self.0.rules().cost(&self.0.rules().guess(guess).map_err(raised)?))
    }

    fn board_count(&self) -> usize {
        self.0.rules().boards()
    }

    fn boards(&self) -> Vec<Self> {
        self.0.boards().into_iter().map(Self).collect()
    }

    fn split(&self, py: Python, guess: &str) -> PyResult<Vec<(String, u64)>> {
        let parts = Interpreter::run(py, |host| self.0.split(guess, host))?;
        Ok(parts.into_iter().map(|(reply, size)| (reply.to_string(), size)).collect())
    }

    fn clues(&self) -> Vec<(String, String)> {
        let spell = |clue: &Clue| (self.0.rules().spell(&clue.guess), clue.reply.to_string());
        self.0.clues().iter().map(spell).collect()
    }

    /// The game and the clues, as text and as HTML.
    fn describe(&self) -> (String, String) {
        let subject = self.0.subject();
        (subject.describe(), subject.document("").fragment())
    }

    /// All that `restore_game` needs beside the clues: the rules as JSON; and a preset, which only
    /// older pickles have, the stated notation, the name, the notation to print in, what is taught,
    /// and the two descriptions.
    fn state(&self) -> PyResult<(String, [Option<String>; 7])> {
        let game = self.0.game();
        let words = [
            None,
            game.stated_notation.map(|own| own.to_string()),
            game.rules.name().map(String::from),
            Some(self.0.log().notation.to_string()),
            Some(serde_json::to_string(&game.taught).map_err(raised)?),
            game.rules.description().text.clone(),
            game.rules.description().korean.clone(),
        ];
        Ok((serde_json::to_string(game.rules.spec()).map_err(raised)?, words))
    }
}
