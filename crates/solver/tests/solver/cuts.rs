//! The cuts that act only in larger games, against a plain search. The counters show that each did
//! act.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::time::Duration;

use rustc_hash::FxHashMap;

use crate::monitors::Clock;
use fastrand::Rng;
use numball_core::{
    Clue, Code, Feedback, Goal, NEVER, Objective, Reply, RuleSpec, Rules, Scope, Status,
};
use numball_solver::{Compare, Question, Strategy, Technique, Timed};

use crate::games::Game;
use crate::{solve, solver};

/// Tries every different split at every position, with no bound but the best so far. Sets are bits.
struct Plain {
    /// For each guess, its parts of all candidates, without the hit.
    splits: Vec<Vec<u64>>,
    must_hit: bool,
    known: FxHashMap<(u64, u32), Option<u64>>,
}

impl Plain {
    fn new(Game { rules, clues }: &Game) -> Self {
        let secrets: Vec<Code> = rules.candidates(clues, 0, NEVER).unwrap();
        let split = |guess| {
            let mut parts: BTreeMap<Reply, u64> = BTreeMap::new();
            for (index, secret) in secrets.iter().enumerate() {
                *parts.entry(rules.score(secret, &guess).unwrap()).or_default() |= 1 << index;
            }
            parts.remove(&Reply::Hit);
            parts.into_values().collect()
        };
        let splits = BTreeSet::from_iter(rules.guesses().map(split)).into_iter().collect();
        Self { splits, must_hit: rules.goal() == Goal::Hit, known: FxHashMap::default() }
    }

    /// The least total within so many guesses.
    fn total(&mut self, set: u64, guesses: u32) -> Option<u64> {
        let size = u64::from(set.count_ones());
        if size == 0 || (size == 1 && !self.must_hit) {
            return Some(0);
        } else if guesses == 0 || size == 1 {
            return (guesses > 0).then_some(1);
        } else if let Some(&known) = self.known.get(&(set, guesses)) {
            return known;
        }
        let mut best = u64::MAX;
        for guess in 0..self.splits.len() {
            let mut total = size;
            for part in 0..self.splits[guess].len() {
                let part = self.splits[guess][part] & set;
                if part != 0 && total < best {
                    let own = if part == set { None } else { self.total(part, guesses - 1) };
                    total = own.map_or(u64::MAX, |own| total + own);
                }
            }
            best = best.min(total);
        }
        let best = Some(best).filter(|&best| best < u64::MAX);
        self.known.insert((set, guesses), best);
        best
    }
}

/// A game of this kind with from 16 to `most` candidates: those that a clue leaves, or some of them.
fn game(random: &mut Rng, (length, alphabet, repeats, feedback): Kind, most: usize) -> Game {
    let mut spec = RuleSpec::default();
    (spec.length, spec.alphabet) = (Some(length), Some(alphabet.into()));
    (spec.repeats, spec.feedback) = (Some(repeats), Some(feedback));
    spec.goal = (random.u8(..5) == 0).then_some(Goal::Identify);
    let rules = Rules::new(spec.clone()).unwrap();
    let codes: Vec<Code> = rules.guesses().collect();
    loop {
        let [secret, guess] = [(); 2].map(|()| *random.choice(&codes).unwrap());
        let clues = vec![Clue { guess, reply: rules.score(&secret, &guess).unwrap() }];
        let mut secrets: Vec<Code> = rules.candidates(&clues, 0, NEVER).unwrap();
        if secrets.len() > most {
            random.shuffle(&mut secrets);
            let spell = |codes: &[Code]| Some(codes.iter().map(|code| rules.spell(code)).collect());
            (spec.secrets, spec.guess_list) = (spell(&secrets[..most]), spell(&codes));
            return Game { rules: Rules::new(spec).unwrap(), clues };
        } else if secrets.len() >= 16 {
            return Game { rules, clues };
        }
    }
}

type Kind = (usize, &'static str, Scope, Feedback);

/// Checks least depths and least totals, and returns the sum of each counter.
fn agree_with_the_plain_search(
    kinds: &[Kind],
    most: usize,
    cut: Technique,
) -> HashMap<&'static str, u64> {
    let (mut random, mut sums) = (Rng::with_seed(12), HashMap::new());
    for &kind in kinds.iter().cycle().take(24) {
        let game = game(&mut random, kind, most);
        let (mut plain, all) =
            (Plain::new(&game), (1 << game.rules.count(&game.clues, 0, NEVER).unwrap()) - 1);
        let least = (1..).find(|&cap| plain.total(all, cap).is_some()).unwrap();
        for (objective, cap, expected) in [
            (Objective::Depth, None, Some(least.into())),
            (Objective::Average, Some(least - 1), None),
            (Objective::Average, Some(least), plain.total(all, least)),
            (Objective::Average, Some(least + 2), plain.total(all, least + 2)),
        ] {
            let mut question = Question::default();
            (question.objective, question.max_guesses) = (objective, cap);
            for without in [vec![], vec![cut], vec![Technique::Sketch]] {
                let solution = solve(&game, &question, |resources| resources.without = without);
                assert_eq!(
                    solution.summary.proof.unwrap().value,
                    expected,
                    "{game:?} {question:?}"
                );
                for counter in solution.counters {
                    *sums.entry(counter.name).or_default() += counter.by_size.iter().sum::<u64>();
                }
            }
        }
    }
    sums
}

const PEGS: &[Kind] = &[
    (3, "1-7", Scope::None, Feedback::Multiset),
    (4, "1-4", Scope::All, Feedback::Multiset),
    (4, "1-6", Scope::None, Feedback::Multiset),
    (5, "1-3", Scope::All, Feedback::Multiset),
];

#[test]
fn the_candidate_ply_bound_is_sound() {
    let kinds = [PEGS, &[(3, "1-4", Scope::All, Feedback::ExactOnly)]].concat();
    let counts = agree_with_the_plain_search(&kinds, 22, Technique::Candidates);
    assert!(counts["refuted-by-candidates"] > 300, "{counts:?}");
}

#[test]
fn bags_are_sound() {
    let counts = agree_with_the_plain_search(PEGS, 25, Technique::Bags);
    assert!(
        counts["bag-passes-for-parts"] > 100 && counts["bag-passes-for-sieve"] > 10,
        "{counts:?}"
    );
}

/// These sets are too large for the plain search, so the search without the cut is the reference.
#[test]
fn the_two_ply_bound_is_sound() {
    let kinds = [PEGS, &[(3, "0-9", Scope::All, Feedback::Multiset)]].concat();
    let (mut random, mut sums) = (Rng::with_seed(5), HashMap::<_, u64>::new());
    for (round, &kind) in kinds.iter().cycle().take(30).enumerate() {
        let mut game = game(&mut random, kind, 400);
        if round % 4 == 0 {
            let guesses = Some(numball_core::Guesses::Consistent);
            game.rules = Rules::new(RuleSpec { guesses, ..game.rules.spec().clone() }).unwrap();
        }
        let max_guesses = [None, Some(4), Some(5)][round % 3];
        let question =
            Question { objective: Objective::Average, max_guesses, ..Question::default() };
        let plain = solve(&game, &question, |own| own.without = vec![Technique::Candidates]);
        let solution = solve(&game, &question, |_| {});
        assert_eq!(solution.summary.total, plain.summary.total, "{game:?}");
        for counter in solution.counters {
            *sums.entry(counter.name).or_default() += counter.by_size.iter().sum::<u64>();
        }
    }
    assert!(sums["skipped-by-two-ply"] > 1000, "{sums:?}");
    assert!(sums["bag-passes-for-shortlist"] > 20, "{sums:?}");
}

#[test]
fn hard_parts_are_sound() {
    let kinds = [
        (2, "0-8", Scope::All, Feedback::Multiset),
        (3, "1-7", Scope::All, Feedback::Multiset),
        (2, "0-9", Scope::All, Feedback::Positional),
        (3, "0-7", Scope::All, Feedback::Positional),
    ];
    let counts = agree_with_the_plain_search(&kinds, 20, Technique::HardParts);
    assert!(counts["skipped-by-hard-parts"] > 100 && counts["hard-sets-kept"] > 10, "{counts:?}");
}

fn with_repeats(length: usize, alphabet: &str) -> Game {
    let mut spec = RuleSpec::default();
    (spec.length, spec.alphabet, spec.repeats) =
        (Some(length), Some(alphabet.into()), Some(Scope::All));
    Game { rules: Rules::new(spec).unwrap(), clues: Vec::new() }
}

#[test]
fn a_heuristic_tree_of_the_least_depth_is_the_answer() {
    let (game, mut question) = (with_repeats(4, "1-6"), Question::default());
    question.objective = Objective::Depth;
    let proved = solve(&game, &question, |_| {});
    question.strategy = Strategy::Minimax;
    assert_eq!(proved.summary.status, Status::Optimal);
    assert_eq!(proved.tree, solve(&game, &question, |_| {}).tree);
}

#[test]
fn a_stopped_proof_in_a_comparison_is_no_worse_than_the_rows_above_it() {
    let (clock, solver) =
        (Clock::new(Duration::from_millis(1)), solver(&with_repeats(4, "1-8"), |_| {}));
    let monitor = Timed::new(&clock, Some(Duration::from_secs(2)));
    let comparison = Compare::default().run(&solver, &monitor, &mut |_| {}).unwrap();
    let rows: Vec<_> = comparison.players.iter().filter_map(|player| player.summary()).collect();
    let [.., by_worst, by_total] = rows[..] else { panic!("there are two proofs") };
    assert!(rows[..rows.len() - 1].iter().all(|row| by_worst.worst <= row.worst));
    assert!(rows.iter().all(|row| by_total.total <= row.total));
}

#[test]
fn in_hard_mode_a_small_part_that_breaks_the_cap_is_found_soon() {
    let mut spec = RuleSpec::default();
    (spec.repeats, spec.feedback) = (Some(Scope::Guesses), Some(Feedback::Positional));
    spec.guesses = Some(numball_core::Guesses::Hard);
    let question = Question { objective: Objective::Depth, ..Question::default() };
    let game = Game { rules: Rules::new(spec).unwrap(), clues: Vec::new() };
    let solution = crate::solve_if_quick(&game, &question, |_| {});
    assert_eq!(solution.map(|own| own.summary.worst), Some(Some(7)));
}
