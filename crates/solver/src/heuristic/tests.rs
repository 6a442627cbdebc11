//! Contests, on each instruction set, against a split by every guess.

use numball_core::{RuleSpec, Rules, Scope};

use super::greedy::Greedy;
use crate::engine::partition::{Mask, Processor, Rank, Simd};
use crate::engine::{Control, Id, NumberedGame, Position};
use crate::instance::{Instance, Means};

/// Each length of the kernel, bags from one guess to more than a block, and bags that lack orders.
const GAMES: &[(usize, usize, Scope, bool)] = &[
    (3, 6, Scope::All, true),
    (5, 7, Scope::All, true),
    (5, 9, Scope::None, true),
    (6, 5, Scope::All, false),
    (6, 7, Scope::None, false),
    (7, 4, Scope::All, true),
    (8, 3, Scope::All, true),
];

const HEURISTICS: [Greedy; 4] =
    [Greedy::Minimax, Greedy::Entropy, Greedy::ExpectedSize, Greedy::MostParts];

/// The candidates after random guesses, once there are at most so many. Such sets have symmetries,
/// and many guesses tie.
fn random_set(game: &NumberedGame, most: usize, random: &mut fastrand::Rng) -> Vec<Id> {
    let mut at = game.start.clone();
    while at.set.len() > most {
        let guess = random.u32(..game.backend.guesses() as Id);
        let parts = game.parts(at.position(), guess).into_iter();
        at = random.choice(Vec::from_iter(parts.filter(|part| part.set.len() > 1))).unwrap_or(at);
    }
    at.set
}

/// The ranks of all `guesses`, the best first.
fn plain_ranks(greedy: Greedy, game: &NumberedGame, at: Position, guesses: &Mask) -> Vec<Rank> {
    let mut ranks = Vec::new();
    greedy.each_rank(game, at, guesses, &Control::default(), &mut |rank| ranks.push(rank)).unwrap();
    ranks.sort_unstable();
    ranks
}

#[test]
fn a_contest_finds_the_best_guesses() {
    let (control, mut random) = (Control::default(), fastrand::Rng::with_seed(1));
    for &(length, symbols, repeats, leading_zero) in GAMES {
        let mut spec = RuleSpec { length: Some(length), ..RuleSpec::default() };
        spec.alphabet = Some(('0'..).take(symbols).collect());
        spec.repeats = Some(repeats);
        spec.leading_zero = Some(if leading_zero { Scope::All } else { Scope::None });
        let rules = Rules::new(spec).unwrap();
        let game = |&simd: &Simd| {
            let means = Means { processor: Processor::up_to(simd), slices: true };
            (simd, Instance::new(&rules, &[], means, &control, &|_| {}).unwrap().game)
        };
        let games =
            Vec::from_iter(Simd::ALL.iter().filter(|&&own| own <= Simd::detect()).map(game));
        let plain = &games[0].1;
        for most in [4, 10, 20, 40, 80, 250, 1000] {
            for greedy in HEURISTICS {
                let set = random_set(plain, most, &mut random);
                let at = Position { set: &set, depth: 0, allowed: None };
                let all = plain_ranks(greedy, plain, at, plain.backend.all());
                let some = plain.backend.mask(plain.backend.all().iter().filter(|_| random.bool()));
                let of_some =
                    Vec::from_iter(all.iter().copied().filter(|own| some.contains(own.2)));
                let tasks = [(None, 1, &all), (None, 7, &all), (Some(&some), 3, &of_some)];
                for (simd, game) in &games {
                    let label = format!("{length} x {symbols}, {simd}, {set:?}");
                    let cost = greedy.by_sizes(game).unwrap();
                    let contest = game.backend.contest(&set, &control).unwrap().unwrap();
                    for (guesses, top, expected) in tasks {
                        let mut ranks = Vec::new();
                        contest.run(cost, guesses, top, &mut |rank| ranks.push(rank)).unwrap();
                        assert_eq!(ranks, expected[..top], "{label}");
                    }
                    assert_eq!(greedy.choose(game, at, &control).unwrap(), all[0].2, "{label}");
                    assert_eq!(greedy.rank(game, at, 1, &control).0, [all[0].2], "{label}");
                }
            }
        }
    }
}
