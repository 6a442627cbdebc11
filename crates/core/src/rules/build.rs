//! Checks a [`RuleSpec`], and builds [`Rules`] from it.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::error::{MAX_FILTERED, MAX_JOINED, MAX_WEIGHT, RulesError};
use super::replies::Replies;
use super::spec::{Goal, Guesses, RuleSpec, Scope};
use super::{Description, Rules};
use crate::alphabet::Alphabet;
use crate::code::{Code, MAX_LENGTH};
use crate::code_set::{CodeSet, Pattern};
use crate::feedback::Feedback;
use crate::formula::{Condition, CostFormula, ReplyFormula, Symbols};
use crate::remedy::Setting;
use crate::table::ReplyTable;
use crate::work::{Pace, Stop};
use crate::{phrase, say};

/// The codes of a game, and the settings that describe just them.
struct Codes {
    spec: RuleSpec,
    length: usize,
    alphabet: Alphabet,
    /// The alphabet in the order in which the user wrote it. Lists sort theirs.
    stated: Alphabet,
    secrets: CodeSet,
    guesses: CodeSet,
}

pub(super) fn build(spec: RuleSpec, stop: Stop) -> Result<Rules, RulesError> {
    let feedback = spec.feedback.filter(|_| spec.table.is_none()).unwrap_or(Feedback::Multiset);
    let guess_rule = spec.guesses.unwrap_or(Guesses::Any);
    if guess_rule == Guesses::Hard && (spec.table.is_some() || spec.reply.is_some()) {
        return Err(RulesError::HardWithOwnReplies);
    }
    if guess_rule == Guesses::Hard && feedback != Feedback::Positional {
        return Err(RulesError::HardWithoutTiles(feedback));
    }
    let pace = &Pace::quick(stop);
    let mut codes = match (&spec.table, &spec.secrets, &spec.guess_list) {
        (Some(table), ..) => named(table, &spec)?,
        (None, Some(secrets), Some(more)) => listed(secrets, more, pace)?,
        (None, Some(secrets), None) => match within_game(secrets, &spec, pace)? {
            Some(codes) => codes,
            None => listed(secrets, &[], pace)?,
        },
        (None, None, Some(more)) => {
            let game = generated(&spec, spec.length)?;
            let secrets = game.spelled(&game.secrets, RulesError::TooManyToList, pace)?;
            Codes { stated: game.alphabet, ..listed(&secrets, more, pace)? }
        }
        (None, None, None) => generated(&spec, spec.length)?,
    };
    if let Some(condition) = &spec.condition {
        codes.keep_secrets(condition, spec.is_stored(), &Pace::slow(stop))?;
    }
    let goal = codes.spec.goal.or(spec.goal).unwrap_or(Goal::Hit);
    let boards = spec.boards.filter(|&boards| boards != 1);
    let symbols = || codes.symbols(spec.is_stored());
    let cost = spec.cost.as_deref().map(|text| CostFormula::new(text, symbols())).transpose()?;
    let replies = match (&spec.table, &spec.reply) {
        (Some(table), _) => Replies::Table(table.clone()),
        (None, Some(text)) => Replies::Formula(Arc::new(ReplyFormula::new(
            text,
            symbols(),
            feedback,
            boards.is_some(),
        )?)),
        (None, None) => Replies::BuiltIn,
    };
    let mut rules = Rules {
        name: None,
        description: Description::default(),
        spec: RuleSpec {
            feedback: spec.table.is_none().then_some(feedback),
            guesses: Some(guess_rule),
            goal: Some(goal),
            reply: spec.reply.clone(),
            condition: spec.condition.clone(),
            boards,
            false_tiles: spec.false_tiles.filter(|&wrong| wrong > 0),
            reading: spec.reading,
            ..codes.spec
        },
        length: codes.length,
        alphabet: codes.alphabet,
        secrets: codes.secrets,
        guesses: codes.guesses,
        feedback,
        replies,
        guess_rule,
        goal,
        weights: BTreeMap::new(),
        costs: Arc::default(),
    };
    rules.check_boards_and_replies()?;
    rules = rules.costing(&spec, cost, &Pace::slow(stop))?;
    rules.spec.reading.keeps_decomposed = rules.is_decomposed();
    // Most mistakes in a formula show on any pair, and are best reported before any work.
    for (secret, guess) in rules
        .secrets()
        .take(1)
        .flat_map(|own| rules.guesses().take(2).map(move |guess| (own, guess)))
    {
        rules.score(&secret, &guess)?;
    }
    weigh(rules, spec.weights.as_deref().unwrap_or_default())
}

/// Replaces the weights.
pub(super) fn weigh(mut rules: Rules, entries: &[(String, u64)]) -> Result<Rules, RulesError> {
    rules.weights = weights(&rules, entries)?;
    let spelled = rules.weights.iter().map(|(code, &weight)| (rules.spell(code), weight));
    rules.spec.weights = rules.is_weighted().then(|| spelled.collect());
    Ok(rules)
}

impl Codes {
    /// Drops the secrets of which the formula is false.
    fn keep_secrets(
        &mut self,
        formula: &str,
        is_stored: bool,
        pace: &Pace,
    ) -> Result<(), RulesError> {
        let condition = Condition::new(formula, self.symbols(is_stored))?;
        if self.secrets.count() > MAX_FILTERED {
            return Err(RulesError::TooManyToFilter(self.secrets.count()));
        }
        let mut kept = Vec::new();
        for secret in self.secrets.iter() {
            pace.step()?;
            kept.extend(condition.holds_for(&secret)?.then_some(secret));
        }
        if kept.is_empty() {
            return Err(RulesError::NoSecrets(phrase!(
                "the `where` formula is false of every code"
            )));
        }
        self.secrets = CodeSet::Listed(kept.into());
        Ok(())
    }

    fn symbols(&self, is_stored: bool) -> Symbols {
        let is_digit = |&symbol: &u8| self.alphabet.symbols()[usize::from(symbol)].is_numeric();
        let has_digit_secrets = match &self.secrets {
            CodeSet::Generated(pattern) => pattern.symbols.iter().all(is_digit),
            CodeSet::Listed(codes) => codes.iter().flat_map(Code::symbols).all(is_digit),
        };
        let (alphabet, stated) = (self.alphabet.clone(), self.stated.clone());
        Symbols { alphabet, stated, length: self.length, has_digit_secrets, is_stored }
    }

    /// The secrets or the guesses as a list, unless they are `too_many`.
    fn spelled(
        &self,
        codes: &CodeSet,
        too_many: fn(u128) -> RulesError,
        pace: &Pace,
    ) -> Result<Vec<String>, RulesError> {
        if codes.count() > MAX_JOINED {
            return Err(too_many(codes.count()));
        }
        codes.iter().map(|code| Ok(pace.step().map(|()| self.alphabet.spell(&code))?)).collect()
    }
}

/// The listed secrets with all guesses of the game that an alphabet names, if the list is within
/// that game. The guesses become a list too, so the settings mean the same once they are stored.
fn within_game(list: &[String], spec: &RuleSpec, pace: &Pace) -> Result<Option<Codes>, RulesError> {
    if spec.is_stored() || (spec.alphabet.is_none() && spec.guess_alphabet.is_none()) {
        return Ok(None);
    }
    let length = spec.length.or(list.first().map(|first| first.chars().count()));
    let game = match generated(spec, length) {
        Ok(game) => game,
        Err(error @ (RulesError::Alphabet(..) | RulesError::NarrowGuessAlphabet(_))) => {
            return Err(error);
        }
        // No code has the list's length.
        Err(_) => return Ok(None),
    };
    let mut secrets = Vec::new();
    for word in list {
        pace.step()?;
        let symbols = word.chars().map(|own| game.alphabet.recognise(own));
        let symbols = symbols.collect::<Option<Vec<u8>>>().filter(|own| own.len() == game.length);
        match symbols.map(|own| Code::new(&own)).filter(|code| game.guesses.contains(code)) {
            Some(code) => secrets.push(game.alphabet.spell(&code)),
            None => return Ok(None),
        }
    }
    let more = match spec.guesses {
        Some(Guesses::Consistent) => Vec::new(),
        _ => game.spelled(&game.guesses, RulesError::TooManyGuessesToList, pace)?,
    };
    Ok(Some(Codes { stated: game.alphabet, ..listed(&secrets, &more, pace)? }))
}

/// The codes of a table. Their spec has a goal if the table leaves no choice.
fn named(table: &ReplyTable, spec: &RuleSpec) -> Result<Codes, RulesError> {
    let others = [
        (Setting::Reply, spec.reply.is_some()),
        (Setting::Where, spec.condition.is_some()),
        (Setting::Cost, spec.cost.is_some()),
        (Setting::FalseTiles, spec.false_tiles.is_some_and(|wrong| wrong > 0)),
        (Setting::Secrets, spec.secrets.is_some()),
        (Setting::GuessList, spec.guess_list.is_some()),
    ];
    if let Some((setting, _)) = others.into_iter().find(|(_, is_set)| *is_set) {
        return Err(RulesError::BesideTable(setting));
    }
    let [secrets, guesses] = table.codes().map(|codes| CodeSet::Listed(codes.into()));
    let unguessable = secrets.iter().find(|secret| !guesses.contains(secret));
    if let Some(secret) = unguessable.and_then(|secret| table.name(&secret)) {
        let refuse = |setting| Err(RulesError::NoGuessHits { secret: secret.to_owned(), setting });
        if spec.goal == Some(Goal::Hit) {
            return refuse(Setting::Goal);
        } else if spec.guesses == Some(Guesses::Consistent) {
            return refuse(Setting::Guesses);
        }
    }
    let goal = unguessable.map(|_| Goal::Identify);
    let spec = RuleSpec { table: Some(table.clone()), goal, ..RuleSpec::default() };
    Ok(Codes {
        spec,
        length: 0,
        alphabet: Alphabet::empty(),
        stated: Alphabet::empty(),
        secrets,
        guesses,
    })
}

fn generated(spec: &RuleSpec, length: Option<usize>) -> Result<Codes, RulesError> {
    let length = length.unwrap_or(3);
    if !(1..=MAX_LENGTH).contains(&length) {
        return Err(RulesError::Length(length));
    }
    let repeats = spec.repeats.unwrap_or(Scope::None);
    let leading_zero = spec.leading_zero.unwrap_or(Scope::All);
    let written = spec.alphabet.as_deref().unwrap_or("1-9");
    let parse = |setting, text: &str| {
        Alphabet::read(text, spec.is_stored()).map_err(|cause| RulesError::Alphabet(setting, cause))
    };
    let of_secrets: Alphabet = parse(phrase!("alphabet"), written)?;
    let alphabet =
        parse(phrase!("guess alphabet"), spec.guess_alphabet.as_deref().unwrap_or(written))?;

    let mut symbols = Vec::new();
    for &symbol in of_secrets.symbols() {
        symbols.push(alphabet.position(symbol).ok_or(RulesError::NarrowGuessAlphabet(symbol))?);
    }
    symbols.sort_unstable();
    if repeats != Scope::All && symbols.len() < length {
        return Err(RulesError::TooFewSymbols { length, symbols: symbols.len() });
    }
    let pattern = |symbols: Vec<u8>, repeats: bool, zero_may_lead: bool| {
        let never_first =
            alphabet.position('0').filter(|zero| !zero_may_lead && symbols.contains(zero));
        CodeSet::Generated(Pattern { length, symbols, repeats, never_first })
    };
    let secrets = pattern(symbols, repeats == Scope::All, leading_zero == Scope::All);
    let all_symbols = (0..alphabet.symbols().len() as u8).collect();
    let guesses = pattern(all_symbols, repeats != Scope::None, leading_zero != Scope::None);
    if secrets.count() == 0 {
        return Err(RulesError::NoSecrets(phrase!(
            "the only symbol is 0, and it may not come first"
        )));
    }
    let spec = RuleSpec {
        length: Some(length),
        alphabet: Some(written.to_owned()),
        guess_alphabet: spec.guess_alphabet.clone(),
        repeats: Some(repeats),
        leading_zero: Some(leading_zero),
        ..RuleSpec::default()
    };
    Ok(Codes { spec, length, stated: alphabet.clone(), alphabet, secrets, guesses })
}

fn listed(secrets: &[String], more: &[String], pace: &Pace) -> Result<Codes, RulesError> {
    let first =
        secrets.first().ok_or(RulesError::NoSecrets(phrase!("the list of secrets is empty")))?;
    let length = first.chars().count();
    let mut symbols = BTreeSet::new();
    for (list, words) in [("secrets", secrets), ("guess-list", more)] {
        for (index, word) in words.iter().enumerate() {
            pace.step()?;
            let own = word.chars().count();
            let cause = if word.chars().any(|symbol| symbol.is_whitespace() || symbol.is_control())
            {
                say!("{word} has a space or a control character in it", word = format!("{word:?}"))
            } else if !(1..=MAX_LENGTH).contains(&own) {
                say!(
                    "`{word}` has {own} symbols, and a code must have from 1 to {max_length}",
                    word,
                    own,
                    max_length = MAX_LENGTH
                )
            } else if own != length {
                say!(
                    "`{word}` has length {own}, but the first secret, `{first}`, has length \
                     {length}",
                    word,
                    own,
                    first,
                    length
                )
            } else {
                symbols.extend(word.chars());
                continue;
            };
            return Err(RulesError::Entry { list, index, cause });
        }
    }
    let alphabet = Alphabet::new(symbols)
        .map_err(|cause| RulesError::Alphabet(phrase!("code list"), cause))?;
    let encode = |words: &[String]| -> Result<BTreeSet<Code>, RulesError> {
        let code = |word: &String| {
            pace.step()?;
            Ok(Code::new(&Vec::from_iter(word.chars().filter_map(|own| alphabet.position(own)))))
        };
        words.iter().map(code).collect()
    };
    let secrets = encode(secrets)?;
    let more = &encode(more)? - &secrets;
    let spell = |codes: &BTreeSet<Code>| codes.iter().map(|code| alphabet.spell(code)).collect();
    let spec = RuleSpec {
        secrets: Some(spell(&secrets)),
        guess_list: (!more.is_empty()).then(|| spell(&more)),
        ..RuleSpec::default()
    };
    let guesses = CodeSet::Listed(secrets.union(&more).copied().collect());
    let secrets = CodeSet::Listed(secrets.into_iter().collect());
    Ok(Codes { spec, length, stated: alphabet.clone(), alphabet, secrets, guesses })
}

/// The weights other than 1.
fn weights(rules: &Rules, entries: &[(String, u64)]) -> Result<BTreeMap<Code, u64>, RulesError> {
    let mut weights = BTreeMap::new();
    for (index, (text, weight)) in entries.iter().enumerate() {
        let refuse = |cause| RulesError::Entry { list: "weights", index, cause };
        let secret =
            rules.secret(text).map_err(|cause| refuse(say!("not a secret: {cause}", cause)))?;
        if *weight > MAX_WEIGHT {
            return Err(refuse(say!(
                "the weight {weight} is too large; the limit is {max_weight}",
                weight,
                max_weight = MAX_WEIGHT
            )));
        }
        if let Some(earlier) = weights.insert(secret, *weight).filter(|earlier| earlier != weight) {
            return Err(refuse(say!(
                "`{text}` has two weights, {earlier} and {weight}",
                text,
                earlier,
                weight
            )));
        }
    }
    weights.retain(|_, weight| *weight != 1);
    Ok(weights)
}
