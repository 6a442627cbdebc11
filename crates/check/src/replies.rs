//! One secret's replies, whichever way the rules state them: built in, by formula or by table.

use std::sync::{Mutex, PoisonError};

use rustc_hash::FxHashMap as HashMap;

use crate::Error;
use crate::codes::{Codes, Word};
use crate::formula::Formula;
use crate::kernel::{HIT, Reply};
use crate::limits::{Watch, go_on};
use crate::rules::{Rules, bad_rules};
use crate::score::{Columns, Feedback, tiles};

/// The replies that were met, numbered from 1 as they came. The threads share it.
#[derive(Default)]
pub(crate) struct Labels(Mutex<HashMap<String, Reply>>);

impl Labels {
    fn number(&self, label: &str) -> Result<Reply, Error> {
        if label == "hit" {
            return Err(bad_rules("a reply that is no hit is called `hit`"));
        }
        let mut numbers = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let reply = numbers.get(label).copied().or(Reply::try_from(numbers.len() + 1).ok());
        let reply = reply.ok_or_else(|| bad_rules("it has more than 65535 different replies"))?;
        numbers.insert(label.into(), reply);
        Ok(reply)
    }

    /// The text of each reply, with the hit.
    pub fn into_texts(self) -> Vec<String> {
        let numbers = self.0.into_inner().unwrap_or_else(PoisonError::into_inner);
        let mut texts = vec!["hit".to_owned(); numbers.len() + 1];
        numbers.into_iter().for_each(|(text, reply)| texts[usize::from(reply)] = text);
        texts
    }
}

/// Some guesses, laid out so that a secret is scored against all of them at once.
pub(crate) struct Guesses<'a> {
    rules: &'a Rules,
    codes: &'a Codes,
    words: &'a [Word],
    numbers: HashMap<&'a Word, usize>,
    /// In a table, the column of each guess.
    columns: Vec<usize>,
    /// Elsewhere, their symbols.
    symbols: Columns,
}

impl<'a> Guesses<'a> {
    /// No word is there twice.
    pub fn new(rules: &'a Rules, codes: &'a Codes, words: &'a [Word]) -> Result<Self, Error> {
        let numbers: HashMap<_, _> = words.iter().zip(0..).collect();
        let (mut columns, mut symbols) = (vec![usize::MAX; words.len()], Columns::default());
        if rules.table.is_some() {
            for (column, guess) in codes.guesses.iter().enumerate() {
                numbers.get(guess).into_iter().for_each(|&number| columns[number] = column);
            }
            if columns.contains(&usize::MAX) {
                return Err(bad_rules("a clue's guess is not in the table"));
            }
        } else {
            let length = codes.secrets[0].len();
            if words.iter().any(|word| word.len() != length) {
                return Err(bad_rules("a clue's guess has a wrong length"));
            }
            let at = |place: usize| words.iter().map(move |word| codes.number(word[place]));
            let places = (0..length).map(at).map(Vec::from_iter);
            symbols = Columns::new(places.collect(), codes.alphabet.len() as u8);
        }
        Ok(Self { rules, codes, words, numbers, columns, symbols })
    }

    pub fn contains(&self, word: &Word) -> bool {
        self.numbers.contains_key(word)
    }
}

/// It runs on one thread.
pub(crate) struct Scorer<'a> {
    guesses: &'a Guesses<'a>,
    labels: &'a Labels,
    formula: Option<Formula>,
    /// The replies that this thread has met: by a table's index or by strikes and balls, and by text.
    /// [`HIT`] stands for one that it has not.
    by_key: Vec<Reply>,
    by_text: HashMap<String, Reply>,
}

impl<'a> Scorer<'a> {
    pub fn new(guesses: &'a Guesses, labels: &'a Labels) -> Result<Self, Error> {
        let Guesses { rules, codes, .. } = guesses;
        let formula = rules.reply.as_ref().map(|text| Formula::new(text, &codes.alphabet));
        let (by_key, by_text) = (vec![HIT; 1 << 16], HashMap::default());
        Ok(Self { guesses, labels, formula: formula.transpose()?, by_key, by_text })
    }

    /// For each guess, the reply of the secret with this number.
    pub fn row(&mut self, number: usize, watch: Watch) -> Result<Vec<Reply>, Error> {
        go_on(watch)?;
        let Guesses { rules, codes, words, ref numbers, ref columns, ref symbols } = *self.guesses;
        let (secret, feedback) = (&codes.secrets[number], rules.feedback.unwrap_or_default());
        let hit = numbers.get(secret).copied();
        if let Some(table) = &rules.table {
            let keys = columns.iter().map(|&column| codes.cells[number][column]);
            return self
                .by_keys(keys.collect(), hit, |key| table.replies[usize::from(key)].clone());
        }
        let own = Vec::from_iter(secret.iter().map(|&symbol| codes.number(symbol)));
        let [strikes, balls] = feedback.strikes_and_balls(&own, symbols);
        if self.formula.is_none() && feedback != Feedback::Positional {
            let keys = strikes.into_iter().zip(balls).map(|own| u16::from_be_bytes(own.into()));
            return self.by_keys(keys.collect(), hit, |key| feedback.spell(key.to_be_bytes()));
        }
        let (mut row, mut text) = (vec![HIT; words.len()], String::new());
        for (guess, word) in words.iter().enumerate().filter(|&(guess, _)| Some(guess) != hit) {
            text.clear();
            match &self.formula {
                Some(formula) => {
                    text = formula.reply(secret, word, (strikes[guess], balls[guess]))?
                }
                None => text.extend(tiles(secret, word)),
            }
            row[guess] = match self.by_text.get(&text) {
                Some(&reply) => reply,
                None => *self.by_text.entry(text.clone()).or_insert(self.labels.number(&text)?),
            };
            if guess % 256 == 255 {
                go_on(watch)?;
            }
        }
        Ok(row)
    }

    /// Turns a key for each guess into its reply. `spell` gives a key's text.
    fn by_keys(
        &mut self,
        mut row: Vec<u16>,
        hit: Option<usize>,
        spell: impl Fn(u16) -> String,
    ) -> Result<Vec<Reply>, Error> {
        let (before, after) = row.split_at_mut(hit.unwrap_or(0));
        for cells in [before, &mut after[usize::from(hit.is_some())..]] {
            for cell in cells {
                let reply = &mut self.by_key[usize::from(*cell)];
                if *reply == HIT {
                    *reply = self.labels.number(&spell(*cell))?;
                }
                *cell = *reply;
            }
        }
        hit.into_iter().for_each(|guess| row[guess] = HIT);
        Ok(row)
    }
}
