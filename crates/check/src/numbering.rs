//! From the claim to the kernel's game: the position after the clues, with a number for each code
//! and a table of all replies.

use std::sync::Arc;

use rustc_hash::{FxHashMap as HashMap, FxHashSet as HashSet};

use crate::Error;
use crate::claim::{Claim, Clue};
use crate::codes::{Codes, Word};
use crate::formula::Formula;
use crate::kernel::{Allowed, Game, Position};
use crate::limits::{Budget, Watch, go_on, require};
use crate::names::Names;
use crate::replies::{Guesses, Labels, Scorer};
use crate::rules::{Goal, GuessRule, Rules, bad_rules};
use crate::score::heeds;
use crate::threads::Threads;

pub(crate) fn number(
    claim: &Claim,
    budget: &mut Budget,
    threads: Threads,
) -> Result<(Game, Arc<Names>), Error> {
    let Claim { rules, clues, .. } = claim;
    let codes = Codes::new(rules, budget)?;
    let mut fitting = meeting_condition(rules, &codes, threads.watch)?;
    let weights = weights(rules, fitting.iter().map(|&number| &codes.secrets[number]))?;
    for clue in clues {
        fitting = fitting_clue(rules, &codes, fitting, clue, threads.watch)?;
    }
    let candidates = || fitting.iter().map(|&number| &codes.secrets[number]);

    let mut words = match rules.guesses {
        GuessRule::Consistent => candidates().cloned().collect(),
        GuessRule::Any | GuessRule::Hard => codes.guesses.clone(),
    };
    for clue in clues.iter().filter(|_| rules.guesses == GuessRule::Hard && !claim.is_hit()) {
        let guess = Word::from_iter(clue.guess.chars());
        words.retain(|next| heeds(next, &guess, &clue.reply));
    }
    // Each guess has a cell for each candidate, a count for each symbol, and a few on each thread.
    let column = 2 * fitting.len() + codes.alphabet.len() + 8 * threads.count;
    budget.take(column as u128 * words.len() as u128, "the table of replies")?;
    let (guesses, labels) = (Guesses::new(rules, &codes, &words)?, Labels::default());
    let found = threads.map(fitting.len(), &|tasks, watch| {
        let mut scorer = Scorer::new(&guesses, &labels);
        tasks.each(|task| scorer.as_mut().map_err(|own| own.clone())?.row(fitting[task], watch));
    })?;

    let others = Vec::from_iter(candidates().filter(|own| !guesses.contains(own)).cloned());
    let count = words.len();
    words.extend(others);
    let names = Arc::new(Names::new(words, count, labels.into_texts()));
    let (mut set, mut rows) = (Vec::new(), vec![Vec::new(); names.words.len()]);
    for (secret, row) in candidates().zip(found) {
        set.push(names.ids[secret]);
        rows[names.ids[secret]] = row;
    }
    let weights = Vec::from_iter(names.words.iter().map(|word| *weights.get(word).unwrap_or(&1)));
    set.sort_by_key(|&secret| std::cmp::Reverse(weights[secret]));
    let game = Game {
        start: Position { set, allowed: (0..count).collect(), depth: 0 },
        allowed: allowed(rules.guesses, Arc::clone(&names)),
        must_hit: rules.goal == Some(Goal::Hit) && !claim.is_hit(),
        weights,
        replies: names.labels.len(),
        rows,
        bits: None,
    };
    Ok((game, names))
}

fn allowed(rule: GuessRule, names: Arc<Names>) -> Allowed {
    match rule {
        GuessRule::Any => Allowed::All,
        GuessRule::Consistent => Allowed::Candidates,
        GuessRule::Hard => Allowed::Heeding(Box::new(move |next, guess, reply| {
            heeds(&names.words[next], &names.words[guess], &names.labels[usize::from(reply)])
        })),
    }
}

/// The numbers of the secrets of which `where` is true. There is one or more.
fn meeting_condition(rules: &Rules, codes: &Codes, watch: Watch) -> Result<Vec<usize>, Error> {
    let condition = rules.condition.as_ref().map(|text| Formula::new(text, &codes.alphabet));
    let (condition, mut kept) = (condition.transpose()?, Vec::new());
    for (number, secret) in codes.secrets.iter().enumerate() {
        go_on(watch)?;
        let holds = condition.as_ref().map_or(Ok(true), |own| own.holds_for(secret))?;
        kept.extend(holds.then_some(number));
    }
    require!(!kept.is_empty(), "no secret fits the rules");
    Ok(kept)
}

/// Those of the secrets with these numbers that fit the clue. There is one or more.
fn fitting_clue(
    rules: &Rules,
    codes: &Codes,
    mut secrets: Vec<usize>,
    clue: &Clue,
    watch: Watch,
) -> Result<Vec<usize>, Error> {
    let (played, labels) = ([Word::from_iter(clue.guess.chars())], Labels::default());
    let guesses = Guesses::new(rules, codes, &played)?;
    let mut scorer = Scorer::new(&guesses, &labels)?;
    let replies = secrets.iter().map(|&secret| Ok(scorer.row(secret, watch)?[0]));
    let mut replies = replies.collect::<Result<Vec<_>, Error>>()?.into_iter();
    let wanted = labels.into_texts().iter().position(|text| *text == clue.reply);
    secrets.retain(|_| replies.next().map(usize::from) == wanted);
    require!(!secrets.is_empty(), "no secret fits the rules and the clues");
    Ok(secrets)
}

fn weights<'a>(
    rules: &Rules,
    secrets: impl Iterator<Item = &'a Word>,
) -> Result<HashMap<Word, u64>, Error> {
    let (secrets, mut weights) = (HashSet::from_iter(secrets), HashMap::default());
    for (secret, weight) in rules.weights.iter().flatten() {
        let word = Word::from_iter(secret.chars());
        if !secrets.contains(&word) || *weight > 1_000_000_000 {
            return Err(bad_rules(format!("{secret:?} is no secret, or weighs more than 10^9")));
        } else if weights.insert(word, *weight).is_some() {
            return Err(bad_rules(format!("{secret:?} has two weights")));
        }
    }
    Ok(weights)
}
