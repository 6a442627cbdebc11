//! The traits of every public type, and the words of every keyword.

use std::error::Error as StdError;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::str::FromStr;

use numball_core::equilibrium::{Equilibrium, Kind, MixedTree, Payoffs, Symmetries};
use numball_core::{
    Alphabet, AlphabetError, Clue, Code, CodeError, Diagnosis, Fault, Feedback, Goal, Guesses,
    Objective, Preset, Proof, Reply, RuleSpec, Rules, RulesError, Scope, Scoring, Stats, Status,
    Summary, Suspect, Tile, Tiles, Tree, UnknownWord,
};
use numball_formats::input::{Game, InputError, Log, Notation, ScoreTable, Settings};
use numball_formats::saved::{ReadError, Saved};
use numball_solver::{
    Error, Merged, Move, Plan, Progress, Question, RandomPlay, Ranked, Ranking, Resources, Review,
    Sample, Simd, Solution, Solver, Split, Strategy, Technique,
};
use serde::Serialize;
use serde::de::DeserializeOwned;

/// Fails to compile unless each type has the bounds.
macro_rules! implement {
    ([$($bounds:tt)+] $($type:ty),+) => {
        const _: () = {
            const fn check<T: $($bounds)+ + Send + Sync + Unpin + 'static>() {}
            $(check::<$type>();)+
        };
    };
}

trait Data: Clone + Debug + UnwindSafe + RefUnwindSafe {}
impl<T: Clone + Debug + UnwindSafe + RefUnwindSafe> Data for T {}

implement!([Sized] Solver);
implement!([UnwindSafe + RefUnwindSafe] Plan, Merged);
implement!([Data] Game, Solution, Ranked);
implement!([Data + Default] Question, Resources, Progress, Ranking, Review, Strategy);
implement!([Data + PartialEq] Summary, Saved, Equilibrium, Move, RandomPlay);
implement!([Data + PartialEq + Copy] Sample);
implement!([Data + Eq] Rules, Tree, Stats, Proof, Diagnosis, Suspect, Log, ScoreTable, Split);
implement!([Data + Eq] Kind, MixedTree, Payoffs);
implement!([Data + Eq + Default] RuleSpec, Settings, Symmetries);
implement!([Data + Eq + Copy] Scoring);
implement!([Data + Eq + Copy + Hash] Clue);
implement!([Data + Ord + Copy + Hash] Code, Reply, Tile, Tiles, Simd);
implement!([Display] Reply);
implement!([Data + Eq + Display + FromStr<Err = AlphabetError>] Alphabet);
implement!([Serialize + DeserializeOwned] RuleSpec, Summary, Proof);
implement!([From<Preset>] Rules);
implement!([Data + Eq + StdError] AlphabetError, CodeError, RulesError, UnknownWord, Fault);
implement!([Data + Eq + StdError] InputError, ReadError);
implement!([StdError + From<Fault> + UnwindSafe + RefUnwindSafe] Error, ReadError);

fn spells<T>(value: T, name: &'static str, all: &'static [T], word: &str)
where
    T: Data + Copy + Eq + Hash + Send + Sync + Display + FromStr<Err = UnknownWord>,
{
    assert_eq!((name, value.to_string().as_str()), (word, word));
    assert_eq!(word.to_uppercase().parse(), Ok(value));
    assert!(all.contains(&value));
    assert!("no-such".parse::<T>().unwrap_err().to_string().contains("no-such"));
}

fn is_stored_as<T>(value: T, word: &str)
where
    T: Debug + Eq + Serialize + DeserializeOwned + TryFrom<String, Error = UnknownWord>,
{
    assert_eq!(serde_json::to_value(&value).unwrap(), word);
    assert_eq!(serde_json::from_value::<T>(word.into()).unwrap(), value);
    assert_eq!(T::try_from(word.to_owned()), Ok(value));
}

macro_rules! words {
    (stored $type:ident: $($variant:ident $word:literal),+) => {
        words!($type: $($variant $word),+);
        $(is_stored_as($type::$variant, $word);)+
    };
    ($type:ident: $($variant:ident $word:literal),+) => {
        $(spells($type::$variant, $type::$variant.name(), $type::ALL, $word);)+
    };
}

#[test]
fn every_keyword_keeps_its_word() {
    words!(stored Feedback: Multiset "multiset", PerGuess "per-guess", PerSecret "per-secret",
        AllPairs "all-pairs", ExactOnly "exact-only", SharedOnly "shared-only",
        Positional "positional");
    words!(stored Scope: None "none", Guesses "guesses", All "all");
    words!(stored Guesses: Any "any", Consistent "consistent", Hard "hard");
    words!(stored Goal: Hit "hit", Identify "identify");
    words!(stored Preset: Baseball "baseball", BaseballZero "baseball-zero",
        Baseball4 "baseball-4", BullsAndCows "bulls-and-cows", Mastermind "mastermind",
        SuperMastermind "super-mastermind");
    words!(stored Objective: Worst "worst", Depth "depth", Average "average", Last "last",
        Within "within", Race "race");
    words!(stored Status: Optimal "optimal", Heuristic "heuristic", Bounded "bounded",
        Infeasible "infeasible", Unknown "unknown");
    words!(stored Notation: StrikesBalls "sb", Korean "korean", Ab "ab", HitBlow "hit-blow",
        EatBite "eat-bite", BullsCows "bulls-cows", Bagels "bagels", Russian "russian",
        PlusMinus "plus-minus", BlackWhite "black-white", Numbers "numbers");
    words!(Strategy: Optimal "optimal", Minimax "minimax", Entropy "entropy",
        ExpectedSize "expected-size", MostParts "most-parts", First "first");
    words!(Technique: Counting "counting", Sieve "sieve", Shortcuts "shortcuts", Memo "memo",
        Renaming "renaming", Orbits "orbits", Glance "glance", Shares "shares", Sketch "sketch");
    words!(Simd: Portable "portable", Avx2 "avx2", Avx512 "avx512");
}

#[test]
fn orders_and_defaults_stay() {
    assert!([Simd::Portable, Simd::Avx2, Simd::Avx512].is_sorted() && Simd::ALL.is_sorted());
    assert!(Simd::ALL.contains(&Simd::detect()));
    assert!([Tile::Black, Tile::Yellow, Tile::Green].is_sorted());
    assert!(["0,2", "1,0", "1", "BG", "hit"].map(Reply::from_key).is_sorted());
    assert_eq!(Strategy::default(), Strategy::Optimal);
}
