//! Shuffles of symbols and places: whether they leave a game unchanged, and which secrets they
//! turn into each other.

use std::collections::{HashMap, HashSet, VecDeque};

use crate::work::Pace;
use crate::{Code, Fault, Guesses, Reply, Rules, WorkError};

/// Groups of symbols and groups of places. A symmetry shuffles each group within itself.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Symmetries {
    /// Symbols by their positions in the alphabet. One that is in no group keeps its name.
    pub symbols: Vec<Vec<u8>>,
    /// Places counted from 0. One that is in no group stays where it is.
    pub places: Vec<Vec<u8>>,
}

#[derive(Clone, Copy)]
enum Swap {
    Symbols(u8, u8),
    Places(u8, u8),
}

impl Symmetries {
    /// Swaps of neighbours in each group, of which all shuffles are made.
    fn swaps(&self) -> impl Iterator<Item = Swap> {
        let symbols = self.symbols.iter().flat_map(|group| group.windows(2));
        let places = self.places.iter().flat_map(|group| group.windows(2));
        let symbols = symbols.map(|pair| Swap::Symbols(pair[0], pair[1]));
        symbols.chain(places.map(|pair| Swap::Places(pair[0], pair[1])))
    }

    /// Checks that every shuffle keeps the secrets and the guesses. That is enough for a built-in
    /// rule, because a shuffle changes no feedback rule and no guess rule, as the test below shows
    /// for each. A formula is checked on every reply.
    pub(super) fn check(&self, rules: &Rules, pace: &Pace) -> Result<(), WorkError> {
        check_groups("symbols", &self.symbols, rules.alphabet().symbols().len())?;
        check_groups("places", &self.places, rules.length())?;
        for swap in self.swaps() {
            let lost = match pace.find(rules.secrets(), |own| !rules.is_secret(&swap.apply(own)))? {
                Some(secret) => Some(("secret", secret)),
                None => pace
                    .find(rules.guesses(), |own| !rules.is_guess(&swap.apply(own)))?
                    .map(|guess| ("guess", guess)),
            };
            if let Some((role, code)) = lost {
                let (from, to) = (rules.spell(&code), rules.spell(&swap.apply(&code)));
                return refuse(format!(
                    "swapping {} is no symmetry: it turns the {role} {from} into {to}, which is \
                     no {role}",
                    swap.describe(rules)
                ));
            }
        }
        let is_known = rules.built_in_feedback().is_some() || self.swaps().next().is_none();
        if is_known { Ok(()) } else { self.check_replies(rules, pace) }
    }

    /// Checks that secrets which get one reply to a guess also get one reply after each swap. A swap
    /// undoes itself, so it then keeps every split. Each reply is worked out once, and only those of
    /// one orbit of guesses are held at a time.
    fn check_replies(&self, rules: &Rules, pace: &Pace) -> Result<(), WorkError> {
        let secrets: Vec<Code> = rules.secrets().collect();
        let numbers: HashMap<Code, usize> = secrets.iter().copied().zip(0..).collect();
        let images = |swap: Swap| secrets.iter().map(|own| numbers[&swap.apply(own)]).collect();
        let swaps: Vec<(Swap, Vec<usize>)> = self.swaps().map(|own| (own, images(own))).collect();
        let is_playable =
            |guess: &Code| rules.guess_rule() != Guesses::Consistent || rules.is_secret(guess);
        let mut checked = HashSet::new();
        for first in rules.guesses().filter(is_playable) {
            if checked.contains(&first) {
                continue;
            }
            let orbit = Vec::from_iter(self.orbit(first));
            let splits =
                orbit.iter().map(|guess| Ok((*guess, split(rules, &secrets, guess, pace)?)));
            let splits: HashMap<Code, Vec<u32>> = splits.collect::<Result<_, WorkError>>()?;
            for guess in &orbit {
                for (swap, images) in &swaps {
                    let (before, after) = (&splits[guess], &splits[&swap.apply(guess)]);
                    let is_parted =
                        |&own: &usize| after[images[own]] != after[images[before[own] as usize]];
                    if let Some(own) = pace.find(0..secrets.len(), is_parted)? {
                        let [one, other, guess] =
                            [&secrets[before[own] as usize], &secrets[own], guess]
                                .map(|code| rules.spell(code));
                        return refuse(format!(
                            "swapping {} is no symmetry: the secrets {one} and {other} give one reply \
                             to {guess}, and different replies after the swap",
                            swap.describe(rules)
                        ));
                    }
                }
            }
            checked.extend(orbit);
        }
        Ok(())
    }

    /// Every code that the shuffles turn `code` into, itself first. They must have passed `check`.
    pub(super) fn orbit(&self, code: Code) -> impl Iterator<Item = Code> {
        let (mut waiting, mut seen) = (VecDeque::from([code]), HashSet::from([code]));
        std::iter::from_fn(move || {
            let code = waiting.pop_front()?;
            let images = self.swaps().map(|swap| swap.apply(&code));
            waiting.extend(images.filter(|&image| seen.insert(image)));
            Some(code)
        })
    }
}

fn refuse(cause: String) -> Result<(), WorkError> {
    Err(Fault::new(None, cause).into())
}

/// For each secret, the number of the first one that gives `guess` the same reply.
fn split(
    rules: &Rules,
    secrets: &[Code],
    guess: &Code,
    pace: &Pace,
) -> Result<Vec<u32>, WorkError> {
    let mut firsts = HashMap::<Reply, u32>::new();
    let first = |(secret, number)| {
        pace.step()?;
        Ok(*firsts.entry(rules.score(secret, guess)?).or_insert(number))
    };
    secrets.iter().zip(0..).map(first).collect()
}

fn check_groups(name: &str, groups: &[Vec<u8>], count: usize) -> Result<(), WorkError> {
    let mut seen = HashSet::new();
    if groups.iter().flatten().all(|&member| usize::from(member) < count && seen.insert(member)) {
        return Ok(());
    }
    refuse(format!("the symmetries name one of the {name} twice, or one that the game lacks"))
}

impl Swap {
    fn apply(self, code: &Code) -> Code {
        let mut image = *code;
        match self {
            Self::Places(a, b) => image.symbols_mut().swap(a.into(), b.into()),
            Self::Symbols(a, b) => {
                for symbol in image.symbols_mut().iter_mut().filter(|own| [a, b].contains(own)) {
                    *symbol = if *symbol == a { b } else { a };
                }
            }
        }
        image
    }

    fn describe(self, rules: &Rules) -> String {
        let spell = |symbol: u8| rules.alphabet().symbols()[usize::from(symbol)];
        match self {
            Self::Symbols(a, b) => format!("the symbols {} and {}", spell(a), spell(b)),
            Self::Places(a, b) => format!("the places {} and {}", a + 1, b + 1),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Clue, Feedback, RuleSpec, Scope};

    /// Tiles move with their places, so replies may differ, but they must rule out the same codes.
    #[test]
    fn a_shuffle_changes_no_feedback_rule_and_no_guess_rule() {
        let all = Symmetries { symbols: vec![vec![0, 1, 2]], places: vec![vec![0, 1, 2]] };
        let games = Feedback::ALL.iter().map(|&feedback| (feedback, Guesses::Consistent));
        for (feedback, guesses) in games.chain([(Feedback::Positional, Guesses::Hard)]) {
            let rules = Rules::new(RuleSpec {
                alphabet: Some("abc".into()),
                repeats: Some(Scope::All),
                feedback: Some(feedback),
                guesses: Some(guesses),
                ..RuleSpec::default()
            });
            let rules = &rules.unwrap();
            let told = |[secret, guess, other]: [Code; 3]| {
                let clues = [Clue { guess, reply: rules.score(&secret, &guess).unwrap() }];
                (rules.fits(&other, &clues), rules.allows(&other, &clues))
            };
            let pairs = rules.secrets().flat_map(|a| rules.secrets().map(move |b| (a, b)));
            for codes in pairs.flat_map(|(a, b)| rules.secrets().map(move |c| [a, b, c])) {
                for swap in all.swaps() {
                    assert_eq!(told(codes), told(codes.map(|c| swap.apply(&c))), "{feedback}");
                }
            }
        }
    }
}
