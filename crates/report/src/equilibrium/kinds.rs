//! Kinds of secret and symmetries in plain words.

use std::collections::BTreeMap;

use numball_core::equilibrium::{Equilibrium, Kind};

const NUMBERS: [&str; 16] = [
    "no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven",
    "twelve", "thirteen", "fourteen", "fifteen",
];

/// Such as `two pairs, like 1122`. The example tells apart kinds whose words are the same.
pub fn name(found: &Equilibrium, kind: &Kind) -> String {
    let example = found.rules.spell(&kind.example);
    if kind.secrets == 1 {
        return example;
    }
    if found.setter.len() == 1 {
        return format!("any secret, like {example}");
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
        let plural = if count(lone) > 1 { "s" } else { "" };
        words.push(format!("with {} {symbol}{plural}", NUMBERS[count(lone)]));
    }
    let is_first_fixed = !found.symmetries.places.iter().flatten().any(|&place| place == 0);
    if is_first_fixed && symbols.iter().any(|&symbol| count(symbol) != count(symbols[0])) {
        words.push(match count(symbols[0]) {
            1 => "the first symbol once".into(),
            2 => "the first symbol twice".into(),
            times => format!("the first symbol {} times", NUMBERS[times]),
        });
    }
    format!("{}, like {example}", words.join(", "))
}

/// Such as `tar or rat`. Where there are few symmetries, a pattern would fit other kinds too.
fn members(found: &Equilibrium, kind: &Kind) -> String {
    const MEMBERS_SHOWN: usize = 4;
    let members = found.members(kind);
    let shown = if members.len() > MEMBERS_SHOWN { MEMBERS_SHOWN - 1 } else { members.len() - 1 };
    let names = Vec::from_iter(members[..shown].iter().map(|code| found.rules.spell(code)));
    let last = match &members[shown..] {
        [last] => found.rules.spell(last),
        rest => format!("{} more", rest.len()),
    };
    format!("{} or {last}", names.join(", "))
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
        _ if size == length => "all the same".into(),
        (2, 1) => "one pair".into(),
        (2, sets) => format!("{} pairs", NUMBERS[sets]),
        (_, 1) => format!("{} of a kind", NUMBERS[size]),
        (_, sets) => format!("{} sets of {}", NUMBERS[sets], NUMBERS[size]),
    };
    let names: Vec<String> = places.iter().rev().map(name).collect();
    if names.is_empty() { "all different".into() } else { names.join(" and ") }
}

/// What the guesser shuffles, such as `the symbols 123456, and the places 1, 2, 3, 4`.
pub fn shuffled(found: &Equilibrium) -> Option<String> {
    let alphabet = found.rules.alphabet().symbols();
    let symbols = found.symmetries.symbols.iter().map(|group| {
        let spelled: String = group.iter().map(|&symbol| alphabet[usize::from(symbol)]).collect();
        format!("the symbols {spelled}")
    });
    let places = found.symmetries.places.iter().map(|group| {
        let numbers: Vec<String> = group.iter().map(|place| (place + 1).to_string()).collect();
        format!("the places {}", numbers.join(", "))
    });
    Some(symbols.chain(places).collect::<Vec<_>>().join(", and ")).filter(|all| !all.is_empty())
}
