//! Kinds of secret and symmetries in plain words.

use std::collections::BTreeMap;

use numball_core::equilibrium::{Equilibrium, Kind};
use numball_core::{phrase, say};

use crate::Language;

const NUMBERS: [&str; 16] = [
    "no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven",
    "twelve", "thirteen", "fourteen", "fifteen",
];

/// A small number, which English writes out.
fn number(count: usize) -> String {
    if Language::current() == Language::English { NUMBERS[count].into() } else { count.to_string() }
}

/// Such as `two pairs, like 1122`. The example tells apart kinds whose words are the same.
pub fn name(found: &Equilibrium, kind: &Kind) -> String {
    let example = found.rules.spell(&kind.example);
    if kind.secrets == 1 {
        return example;
    }
    if found.setter.len() == 1 {
        return say!("any secret, like {example}", example);
    }
    let spec = found.rules.spec();
    let is_listed = found.rules.is_listed() || spec.guess_list.is_some();
    let minds_symbols = spec.reply.is_some() && lone_symbols(found).len() > 1;
    if is_listed || spec.condition.is_some() || minds_symbols {
        return members(found, kind);
    }
    let symbols = kind.example.symbols();
    let count = |symbol: u8| symbols.iter().filter(|&&own| own == symbol).count();
    let mut words = vec![repeats(symbols.iter().map(|&symbol| count(symbol)))];
    if let [lone] = lone_symbols(found)[..] {
        let symbol = found.rules.alphabet().symbols()[usize::from(lone)];
        words.push(match count(lone) {
            0 => say!("with no {symbol}", symbol),
            1 => say!("with one {symbol}", symbol),
            count => say!("with {count} {symbol}s", count = number(count), symbol),
        });
    }
    let is_first_fixed = !found.symmetries.places.iter().flatten().any(|&place| place == 0);
    if is_first_fixed && symbols.iter().any(|&symbol| count(symbol) != count(symbols[0])) {
        words.push(match count(symbols[0]) {
            1 => phrase!("the first symbol once").into(),
            2 => phrase!("the first symbol twice").into(),
            times => say!("the first symbol {times} times", times = number(times)),
        });
    }
    say!("{words}, like {example}", words = words.join(", "), example)
}

/// Such as `tar or rat`. Where there are few symmetries, a pattern would fit other kinds too.
fn members(found: &Equilibrium, kind: &Kind) -> String {
    const MEMBERS_SHOWN: usize = 4;
    let members = found.members(kind);
    let shown = if members.len() > MEMBERS_SHOWN { MEMBERS_SHOWN - 1 } else { members.len() - 1 };
    let names = Vec::from_iter(members[..shown].iter().map(|code| found.rules.spell(code)));
    let last = match &members[shown..] {
        [last] => found.rules.spell(last),
        rest => say!("{count} more", count = rest.len()),
    };
    say!("{names} or {last}", names = names.join(", "), last)
}

/// The symbols of secrets that no symmetry renames, such as 0 when no code may begin with it.
fn lone_symbols(found: &Equilibrium) -> Vec<u8> {
    let used = found.setter.iter().flat_map(|kind| kind.example.symbols()).copied();
    let is_lone = |symbol: &u8| !found.symmetries.symbols.iter().any(|own| own.contains(symbol));
    let mut lone: Vec<u8> = used.filter(is_lone).collect();
    lone.sort_unstable();
    lone.dedup();
    lone
}

/// Names a code's repeats as poker does. `counts` tells how often each place's symbol occurs.
fn repeats(counts: impl ExactSizeIterator<Item = usize>) -> String {
    let (length, mut places) = (counts.len(), BTreeMap::new());
    counts.filter(|&count| count > 1).for_each(|count| *places.entry(count).or_insert(0) += 1);
    let name = |(&size, &places): (&usize, &usize)| match (size, places / size) {
        _ if size == length => phrase!("all the same").into(),
        (2, 1) => phrase!("one pair").into(),
        (2, sets) => say!("{sets} pairs", sets = number(sets)),
        (_, 1) => say!("{size} of a kind", size = number(size)),
        (_, sets) => say!("{sets} sets of {size}", sets = number(sets), size = number(size)),
    };
    let names = places.iter().rev().map(name);
    names
        .reduce(|one, other| say!("{one} and {other}", one, other))
        .unwrap_or(phrase!("all different").into())
}

/// What the guesser shuffles, such as `the symbols 123456, and the places 1, 2, 3, 4`.
pub fn shuffled(found: &Equilibrium) -> Option<String> {
    let alphabet = found.rules.alphabet().symbols();
    let symbols = found.symmetries.symbols.iter().map(|group| {
        let spelled: String = group.iter().map(|&symbol| alphabet[usize::from(symbol)]).collect();
        say!("the symbols {spelled}", spelled)
    });
    let places = found.symmetries.places.iter().map(|group| {
        let numbers: Vec<String> = group.iter().map(|place| (place + 1).to_string()).collect();
        say!("the places {numbers}", numbers = numbers.join(", "))
    });
    Some(symbols.chain(places).collect::<Vec<_>>().join(phrase!(", and ")))
        .filter(|all| !all.is_empty())
}
