//! The comparisons that the benchmark runs.

use numball_solver::Simd;

use crate::peer::{MAGRUDER, MMSTRAT, Peer, SELBY};

pub struct Row {
    pub name: &'static str,
    /// The arguments of `numball solve`.
    pub work: &'static str,
    pub ours: Setup,
    pub rival: Rival,
    /// The known total. Without one, the two sides must agree.
    pub total: Option<u64>,
}

/// How numball is run.
#[derive(Clone, Copy)]
pub struct Setup {
    pub threads: usize,
    /// By default, the widest that the processor has.
    pub simd: Option<Simd>,
}

pub enum Rival {
    /// A peer, with its arguments.
    Peer(Peer, &'static str),
    /// The same work, run another way.
    Numball(Setup),
    /// The arguments that state the same game by built-in rules, which are played on bit slices.
    BuiltIn(&'static str),
    /// An older numball, run the same way.
    Older { is_long_proof: bool },
}

impl Row {
    /// Long proofs run once for each side, and the geometric mean of their ratios is printed.
    pub fn is_long_proof(&self) -> bool {
        matches!(self.rival, Rival::Older { is_long_proof: true })
    }
}

const ONE_THREAD: Setup = Setup { threads: 1, simd: None };
const TWO_THREADS: Setup = Setup { threads: 2, simd: None };

const MASTERMIND: &str = "--rules mastermind --objective average";
const MASTERMIND_4X10: &str = "--length 4 --alphabet 0-9 --repeats all --objective average";

const BULLS_AND_COWS: Row = Row {
    name: "bulls-and-cows",
    work: "--rules bulls-and-cows --objective average",
    ours: TWO_THREADS,
    rival: Rival::Peer(MMSTRAT, "-S -q -r p4c10n -s optimal"),
    total: Some(26274),
};

const MASTERMIND_4X7: Row = Row {
    name: "mastermind-4x7",
    work: "--length 4 --alphabet 1-7 --repeats all --objective average",
    ours: TWO_THREADS,
    rival: Rival::Peer(MMSTRAT, "-S -q -r p4c7r -s optimal"),
    total: Some(11228),
};

const MINIMAX_5X8: Row = Row {
    name: "minimax-5x8",
    work: "--rules super-mastermind --strategy minimax --first 11223",
    ours: ONE_THREAD,
    rival: Rival::Peer(MAGRUDER, ""),
    total: Some(183_775),
};

const WORDLE_NORMAL: Row = Row {
    name: "wordle-normal",
    work: "--secrets secrets.txt --guess-list guesses.txt --feedback positional \
           --first salet --objective average",
    ours: TWO_THREADS,
    rival: Rival::Peer(SELBY, "-h secrets.txt -a guesses.txt -w salet"),
    total: Some(7920),
};

const WORDLE_HARD: Row = Row {
    name: "wordle-hard",
    work: "--secrets secrets.txt --guess-list guesses.txt --feedback positional \
           --first salet --objective average --guesses hard --max-guesses 6",
    ours: TWO_THREADS,
    rival: Rival::Peer(SELBY, "-h secrets.txt -a guesses.txt -w salet -H -g6"),
    total: Some(8122),
};

const fn kernel_row(name: &'static str, simd: Simd, wider: Simd) -> Row {
    let ours = Setup { simd: Some(simd), ..ONE_THREAD };
    let rival = Rival::Numball(Setup { simd: Some(wider), ..ONE_THREAD });
    Row { name, ours, rival, ..BULLS_AND_COWS }
}

/// The work of another row, beside an older numball.
const fn older_row(name: &'static str, row: Row) -> Row {
    Row { name, rival: Rival::Older { is_long_proof: false }, ..row }
}

const fn long_proof(name: &'static str, work: &'static str, total: u64) -> Row {
    let rival = Rival::Older { is_long_proof: true };
    Row { name, work, ours: TWO_THREADS, rival, total: Some(total) }
}

const fn large_tree(name: &'static str, work: &'static str, total: Option<u64>) -> Row {
    Row { name, work, ours: TWO_THREADS, rival: Rival::Older { is_long_proof: false }, total }
}

/// A game that is stated as a user would state rules of their own, beside the built-in game.
const fn own_row(
    name: &'static str,
    work: &'static str,
    built_in: &'static str,
    total: u64,
) -> Row {
    Row { name, work, ours: TWO_THREADS, rival: Rival::BuiltIn(built_in), total: Some(total) }
}

pub const ROWS: &[Row] = &[
    BULLS_AND_COWS,
    MASTERMIND_4X7,
    MINIMAX_5X8,
    Row {
        name: "threads-4x10",
        work: MASTERMIND_4X10,
        ours: TWO_THREADS,
        rival: Rival::Numball(ONE_THREAD),
        total: None,
    },
    kernel_row("kernels-avx2", Simd::Avx2, Simd::Avx512),
    kernel_row("kernels-portable", Simd::Portable, Simd::Avx512),
    // For a processor without AVX-512.
    kernel_row("kernels-narrow", Simd::Portable, Simd::Avx2),
    WORDLE_NORMAL,
    WORDLE_HARD,
    older_row("older-bulls-and-cows", BULLS_AND_COWS),
    older_row("older-mastermind-4x7", MASTERMIND_4X7),
    older_row("older-minimax-5x8", MINIMAX_5X8),
    older_row("older-wordle-normal", WORDLE_NORMAL),
    older_row("older-wordle-hard", WORDLE_HARD),
    long_proof("long-4x10", MASTERMIND_4X10, 55632),
    long_proof("long-5x6", "--length 5 --alphabet 1-6 --repeats all --objective average", 36721),
    long_proof("long-5x8-no-repeats", "--length 5 --alphabet 1-8 --objective average", 34444),
    large_tree(
        "large-minimax",
        "--length 7 --alphabet 1-7 --repeats all --first 1122334 --strategy minimax",
        Some(5_124_234),
    ),
    large_tree(
        "large-entropy",
        "--length 7 --alphabet 1-7 --repeats all --first 1122334 --strategy entropy",
        None,
    ),
    own_row("own-list", "--secrets codes-4x7.txt --objective average", MASTERMIND_4X7.work, 11228),
    own_row(
        "own-formula",
        "--rules mastermind --reply [strikes,balls] --objective average",
        MASTERMIND,
        5625,
    ),
    own_row("own-table", "--table mastermind.csv --objective average", MASTERMIND, 5625),
    own_row(
        "own-without-slices",
        "--rules bulls-and-cows --objective average --without slices",
        BULLS_AND_COWS.work,
        26274,
    ),
];
