//! A game from some clues on, with a number for each of its codes.

use std::sync::Arc;

use numball_core::{Clue, Code, Goal, Guesses, Reply, Rules, Tree};

use super::backend::{Means, OnShare};
use super::hard_mode::HardMode;
use super::symmetry;
use super::words::words_of;
use crate::engine::{Branch, Control, GuessRule, Id, NumberedGame, Weights};
use crate::error::Error;
use crate::host::heeding;

/// The rules, the clues, and the engine's game for them. A clone shares the large parts.
#[derive(Clone)]
pub(crate) struct Instance {
    pub rules: Arc<Rules>,
    pub clues: Vec<Clue>,
    pub game: NumberedGame,
    /// The code of each number, in rising order.
    codes: Arc<[Code]>,
    hard_mode: Option<Arc<HardMode>>,
}

impl Instance {
    /// Numbers the guesses that the clues allow, and then any candidates that are no guesses.
    pub fn new(
        rules: &Rules,
        clues: &[Clue],
        means: Means,
        control: &Control,
        on_share: OnShare,
    ) -> Result<Self, Error> {
        let (stop, goes_on) = (&|| control.should_stop(), || control.check(usize::MAX));
        let mut codes = Vec::new();
        for code in heeding(stop, rules.guesses()) {
            let code = code?;
            codes.extend(rules.allows(&code, clues)?.then_some(code));
        }
        let guesses = codes.len();
        if rules.table().is_some() {
            let candidates = rules.candidates(clues, 0, stop)?;
            codes.extend(candidates.into_iter().filter(|secret| !rules.is_guess(secret)));
        }
        let (codes, mut set) = (Arc::<[Code]>::from(codes), Vec::new());
        for (id, code) in (0..).zip(heeding(stop, codes.iter())) {
            let code = code?;
            set.extend((rules.is_secret(code) && rules.fits(code, clues)?).then_some(id));
        }
        if set.is_empty() {
            return Err(Error::NoCandidates);
        }
        let (rules, words) = (Arc::new(rules.clone()), words_of(rules, &codes).map(Arc::new));
        let mut hard_mode = None;
        let guess_rule = match rules.guess_rule() {
            Guesses::Any => GuessRule::Any,
            Guesses::Consistent => GuessRule::Candidates,
            Guesses::Hard => {
                let words = words.as_ref().expect("rules with hard mode have places");
                let own = HardMode::new(Arc::clone(&rules), Arc::clone(&codes), words);
                GuessRule::Narrowing(hard_mode.insert(Arc::new(own)).clone())
            }
        };
        goes_on()?;
        let backend =
            means.backend(&rules, (&codes, guesses), words.as_ref(), &set, control, on_share)?;
        let means = (means.processor, control);
        let group =
            words.and_then(|own| symmetry::group((&rules, clues), own, (&backend, &set), means));
        goes_on()?;
        let game = NumberedGame {
            backend: Arc::new(backend),
            group: group.map(Arc::new),
            weights: weights(&rules, &codes),
            must_hit: rules.goal() == Goal::Hit,
            guess_rule,
            start: Branch { set, depth: 0, allowed: None },
        };
        Ok(Self { rules, clues: clues.to_vec(), game, codes, hard_mode })
    }

    /// The same game one clue later, with the same numbers.
    pub fn after(&self, clue: Clue) -> Result<Self, Error> {
        let mut set = Vec::new();
        for &secret in self.game.secrets() {
            set.extend(self.rules.fits(self.code(secret), &[clue])?.then_some(secret));
        }
        if set.is_empty() {
            return Err(Error::NoCandidates);
        }
        let guesses = || self.game.guesses(self.game.root());
        let allowed = self.hard_mode.as_ref().map(|rule| rule.heeding(&clue, &guesses()));
        Ok(self.at(clue, Branch { set, depth: 0, allowed }))
    }

    /// The same, when the position that the clue leads to is known.
    pub fn at(&self, clue: Clue, position: Branch) -> Self {
        Self {
            rules: Arc::clone(&self.rules),
            clues: [&self.clues[..], &[clue]].concat(),
            game: self.game.starting_at(position),
            codes: Arc::clone(&self.codes),
            hard_mode: self.hard_mode.clone(),
        }
    }

    /// The same game under `rules`, which differ only in their weights.
    pub fn reweighted(&self, rules: Rules) -> Self {
        let game = NumberedGame { weights: weights(&rules, &self.codes), ..self.game.clone() };
        Self { rules: Arc::new(rules), game, ..self.clone() }
    }

    pub fn codes(&self) -> &[Code] {
        &self.codes
    }

    #[inline]
    pub fn code(&self, id: Id) -> &Code {
        &self.codes[id as usize]
    }

    pub fn id(&self, code: &Code) -> Option<Id> {
        self.codes.binary_search(code).ok().map(|index| index as Id)
    }

    /// The number of a guess that may be played now.
    pub fn legal_guess(&self, guess: &Code) -> Result<Id, Error> {
        let rules = &self.rules;
        let guesses = self.game.guesses(self.game.root());
        let is_legal =
            |&id: &Id| (id as usize) < self.game.backend.guesses() && guesses.contains(id);
        self.id(guess).filter(is_legal).ok_or_else(|| match rules.is_guess(guess) {
            true => Error::ForbiddenGuess { guess: rules.spell(guess), rule: rules.guess_rule() },
            false => Error::UnknownGuess,
        })
    }

    /// The numbers of guesses that may be played one after the other, whatever the replies are.
    pub fn legal_opening(&self, opening: &[Code]) -> Result<Vec<Id>, Error> {
        let (rules, rule) = (&self.rules, self.rules.guess_rule());
        let ids =
            opening.iter().map(|guess| self.legal_guess(guess)).collect::<Result<Vec<_>, _>>()?;
        if opening.len() > Tree::MAX_DEPTH {
            return Err(Error::TOO_DEEP);
        } else if rule == Guesses::Any || opening.len() < 2 {
            return Ok(ids);
        }
        let mut open = vec![(self.game.start.clone(), Vec::new())];
        while let Some((at, clues)) = open.pop() {
            let Some(guess) = self.game.due(at.position(), &ids) else { continue };
            let code = *self.code(guess);
            if !rules.allows(&code, &clues)? {
                let clue = |own: &Clue| format!("{} ({})", rules.spell(&own.guess), own.reply);
                let path = Vec::from_iter(clues.iter().map(clue)).join(", ");
                let guess = format!("after {path}, {}", rules.spell(&code));
                return Err(Error::ForbiddenGuess { guess, rule });
            }
            for part in self.game.parts(at.position(), guess) {
                let clue = Clue { guess: code, reply: self.reply(part.set[0], guess) };
                open.push((part, [&clues[..], &[clue]].concat()));
            }
        }
        Ok(ids)
    }

    /// A candidate's reply to a guess, by the plain scorer.
    pub fn reply(&self, secret: Id, guess: Id) -> Reply {
        self.rules
            .score(self.code(secret), self.code(guess))
            .expect("a formula has given this reply for the table")
    }

    /// Whether the secret has been hit, or under `identify` is known.
    pub fn is_over(&self) -> bool {
        let is_hit = self.clues.iter().any(|clue| clue.reply == Reply::Hit);
        is_hit || self.game.is_over(self.game.secrets())
    }

    /// About how many parts a good guess makes: the most among a sample of candidates.
    pub fn width(&self) -> usize {
        let secrets = self.game.secrets();
        let (guesses, mut splitter) =
            (self.game.obvious_guesses(secrets), self.game.backend.splitter(secrets));
        let sample = guesses.iter().step_by(guesses.len().div_ceil(17).max(1));
        sample.map(|&guess| splitter.split(guess).len() + 1).max().unwrap_or(1)
    }
}

fn weights(rules: &Rules, codes: &[Code]) -> Weights {
    let weights = || Weights::new(codes.iter().map(|code| rules.weight(code)));
    rules.is_weighted().then(weights).unwrap_or_default()
}
