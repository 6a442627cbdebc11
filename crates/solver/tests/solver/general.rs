//! Costs, several boards and uncertain replies, beside a search that lists every choice of secrets
//! and tries every guess.

use std::collections::{BTreeMap, HashMap};

use numball_core::{
    Clue, Code, Feedback, Goal, NEVER, Objective, Reply, ReplyTable, RuleSpec, Rules, Status,
    TableError,
};
use numball_solver::{Error, GeneralSolver, Question, Resources, Solution, Strategy, Technique};
use proptest::prelude::*;
use proptest::sample::{Index, select, subsequence};
use proptest::strategy::Strategy as _;

use crate::config;
use crate::games::{Game, Shapes, games};
use crate::own_rules::tiny_games;

const SHAPES: Shapes = &[(1, "0-5"), (2, "0-2"), (2, "0-3"), (3, "01"), (3, "0-2")];

/// A secret for each board, or `None` once it is hit; and their weight.
type World = (Vec<Option<Code>>, u64);

/// The worlds that are possible, and the guesses that are allowed.
type Position = (Vec<World>, Vec<Code>);

struct Naive<'a> {
    rules: &'a Rules,
    is_total: bool,
    known: HashMap<(Position, Option<u32>), Option<u64>>,
}

impl Naive<'_> {
    fn start(&self, clues: &[Clue]) -> Position {
        let (rules, mut worlds) = (self.rules, vec![(Vec::new(), 1)]);
        for clues in rules.on_each_board(clues) {
            let is_hit = clues.iter().any(|clue| clue.reply == Reply::Hit);
            let secrets = rules.candidates(&clues, 0, NEVER).unwrap();
            let longer = |(world, weight): &World, secret: &Code| match is_hit {
                true => ([&world[..], &[None]].concat(), *weight),
                false => ([&world[..], &[Some(*secret)]].concat(), weight * rules.weight(secret)),
            };
            worlds = worlds.iter().flat_map(|own| secrets.iter().map(|s| longer(own, s))).collect();
        }
        (worlds, rules.guesses().filter(|own| rules.allows(own, clues).unwrap()).collect())
    }

    fn after(&self, (worlds, guesses): &Position, guess: Code) -> Vec<Position> {
        let (rules, mut parts) = (self.rules, BTreeMap::<_, Vec<World>>::new());
        for (world, weight) in worlds {
            let rows = match world[..] {
                [Some(secret)] => {
                    rules.replies(&secret, &guess).unwrap().map(|own| vec![Some(own)]).collect()
                }
                _ => vec![
                    world
                        .iter()
                        .map(|own| own.map(|own| rules.score(&own, &guess).unwrap()))
                        .collect(),
                ],
            };
            let left = Vec::from_iter(world.iter().map(|own| own.filter(|&own| own != guess)));
            rows.into_iter()
                .for_each(|row| parts.entry(row).or_default().push((left.clone(), *weight)));
        }
        let position = |(row, part): (Vec<_>, _)| {
            let clue = [Clue { guess, reply: Reply::of_boards(&row) }];
            let allowed = guesses.iter().copied().filter(|own| rules.allows(own, &clue).unwrap());
            (part, allowed.collect())
        };
        parts.into_iter().map(position).collect()
    }

    /// `None` if no tree keeps the cap.
    fn value(&mut self, at: &Position, opening: &[Code], left: Option<u32>) -> Option<u64> {
        let is_known = at.0.len() == 1 && self.rules.goal() == Goal::Identify;
        if is_known || at.0[0].0.iter().all(Option::is_none) {
            return Some(0);
        } else if left == Some(0) {
            return None;
        } else if let [due, rest @ ..] = opening {
            return self.play(at, *due, Some(rest), left);
        } else if let Some(&known) = self.known.get(&(at.clone(), left)) {
            return known;
        }
        let mut best = None;
        for &guess in &at.1 {
            best = best.into_iter().chain(self.play(at, guess, None, left)).min();
        }
        self.known.insert((at.clone(), left), best);
        best
    }

    fn play(
        &mut self,
        at: &Position,
        guess: Code,
        opening: Option<&[Code]>,
        left: Option<u32>,
    ) -> Option<u64> {
        let parts = self.after(at, guess);
        // A guess that may tell nothing is played only if an opening has it.
        let opening = opening.or(parts.iter().all(|next| next.0 != at.0).then_some(&[]))?;
        let values = parts.iter().map(|next| self.value(next, opening, left.map(|own| own - 1)));
        let (values, cost) = (values.collect::<Option<Vec<_>>>()?, self.rules.cost(&guess));
        Some(match self.is_total {
            true => cost * at.0.iter().map(|own| own.1).sum::<u64>() + values.iter().sum::<u64>(),
            false => cost + values.iter().max().unwrap(),
        })
    }
}

/// The least worst case if the objective puts that first, and the least value.
fn naive_optimum(Game { rules, clues }: &Game, question: &Question) -> Option<(Option<u32>, u64)> {
    let least = |is_total, cap| {
        let mut naive = Naive { rules, is_total, known: HashMap::new() };
        naive.value(&naive.start(clues), &question.opening, cap)
    };
    match question.objective {
        Objective::Worst => {
            let depth = Some(least(false, question.max_guesses)? as u32);
            Some((depth, least(true, depth)?))
        }
        objective => Some((None, least(objective == Objective::Average, question.max_guesses)?)),
    }
}

fn optimum(Solution { summary, .. }: &Solution) -> Option<(Option<u32>, u64)> {
    let proof = summary.proof.as_ref().unwrap();
    let status = if proof.value.is_some() { Status::Optimal } else { Status::Infeasible };
    assert_eq!((summary.status, proof.bound), (status, proof.value));
    Some((summary.worst.filter(|_| proof.objective == Objective::Worst), proof.value?))
}

fn solver(rules: &Rules, threads: usize, without: Vec<Technique>) -> GeneralSolver {
    let resources =
        Resources { threads: Some(threads), memory: Some(1 << 28), without, simd: None };
    GeneralSolver::prepare(rules, 0, &resources, &()).unwrap()
}

/// A table in which some pairs have two replies. Every secret is a guess, or none is.
fn blurred_tables() -> impl proptest::strategy::Strategy<Value = RuleSpec> {
    (2..8usize, any::<bool>(), prop::collection::vec((0..4u8, 0..9u8), 49)).prop_filter_map(
        "no game",
        |(size, may_hit, cells)| {
            let names =
                |first| Vec::from_iter((0..size as u8).map(|own| char::from(first + own).into()));
            let replies = |secret: usize, guess: usize| {
                let (one, other) = cells[7 * secret + guess];
                Ok::<_, TableError>([one].into_iter().chain((other < 3).then_some(other)))
            };
            let guesses = names(if may_hit { b'a' } else { b'p' });
            let table = ReplyTable::with_several(names(b'a'), guesses, replies).ok()?;
            Some(RuleSpec { table: Some(table), ..RuleSpec::default() })
        },
    )
}

/// Costs by the first symbol or by the sum of the symbols keep some symmetries.
fn with_costs(rules: Rules, way: u8, costs: &[u64]) -> Rules {
    let cost = |(index, guess): (usize, Code)| {
        let symbols = guess.symbols().iter().map(|&own| usize::from(own));
        let index = [index, symbols.clone().take(1).sum(), symbols.sum()][usize::from(way)];
        (rules.spell(&guess), costs[index % costs.len()])
    };
    let entries = Vec::from_iter(rules.guesses().enumerate().map(cost));
    rules.with_costs(&entries).unwrap()
}

/// Games that are not plain, after as many clues as leave at most `most` worlds.
fn general_games(most: u128) -> impl proptest::strategy::Strategy<Value = Game> {
    let plain = || {
        prop_oneof![3 => games(SHAPES, 30), 1 => tiny_games()]
            .prop_map(|own| own.rules.spec().clone())
    };
    let boards = (plain(), 2..4usize).prop_map(|(spec, boards)| RuleSpec {
        boards: Some(boards),
        goal: None,
        guesses: None,
        ..spec
    });
    let tiles = (games(SHAPES, 30), 1..3usize).prop_map(|(game, wrong)| RuleSpec {
        false_tiles: Some(wrong),
        feedback: Some(Feedback::Positional),
        ..game.rules.spec().clone()
    });
    let specs = prop_oneof![2 => plain(), 2 => boards, 2 => tiles, 1 => blurred_tables()];
    let costs = (any::<bool>(), 0..3u8, prop::collection::vec(0..7u64, 1..9));
    let picks = (any::<[Index; 3]>(), prop::collection::vec(any::<(Index, Index)>(), 6), 0..8usize);
    (specs, costs, picks).prop_filter_map(
        "no small game",
        move |(spec, (has_costs, way, costs), picks)| {
            let mut rules = Rules::new(spec).ok().filter(|rules| rules.guess_count() <= 30)?;
            if has_costs || rules.beyond_plain().is_none() {
                rules = with_costs(rules, way, &costs);
            }
            let ((secrets, turns, chance), all) = (picks, Vec::from_iter(rules.secrets()));
            let mut clues = Vec::<Clue>::new();
            for (guess, choice) in turns {
                if rules.count(&clues, 0, NEVER).unwrap() <= most
                    && (chance > 0 || !clues.is_empty())
                {
                    break;
                }
                let allowed = rules.guesses().filter(|own| rules.allows(own, &clues).unwrap());
                let guess = *guess.get(&Vec::from_iter(allowed));
                let reply = |(secret, is_hit): (&Index, bool)| {
                    let replies = Vec::from_iter(rules.replies(secret.get(&all), &guess).unwrap());
                    (!is_hit).then(|| *choice.get(&replies))
                };
                let each = Vec::from_iter(secrets.iter().zip(rules.boards_hit(&clues)).map(reply));
                clues.push(Clue { guess, reply: Reply::of_boards(&each) });
            }
            (rules.count(&clues, 0, NEVER).unwrap() <= most).then_some(Game { rules, clues })
        },
    )
}

fn asked(most: u128) -> impl proptest::strategy::Strategy<Value = (Game, Question)> {
    let opening = prop::option::weighted(0.2, prop::collection::vec(any::<Index>(), 1..3));
    let choices = (any::<Index>(), prop::option::weighted(0.3, 0..6u32), opening);
    (general_games(most), choices).prop_map(|(game, (objective, max_guesses, opening))| {
        let Game { rules, clues } = &game;
        let objective = *objective.get(GeneralSolver::objectives(rules, 0));
        let is_free =
            rules.guess_rule().name() == "any" && rules.count(clues, 0, NEVER).unwrap() > 1;
        let (guesses, opening) = (Vec::from_iter(rules.guesses()), opening.filter(|_| is_free));
        let opening = opening.iter().flatten().map(|own| *own.get(&guesses)).collect();
        (game, Question { objective, max_guesses, opening, ..Question::default() })
    })
}

proptest! {
    #![proptest_config(config(200))]

    #[test]
    fn the_general_search_agrees_with_the_naive_one(
        (game, question) in asked(27),
        threads in 1..3usize,
        without in subsequence(&[Technique::Orbits, Technique::Renaming, Technique::Slices], 0..2),
    ) {
        let expected = naive_optimum(&game, &question);
        match solver(&game.rules, threads, without).solve(&game.clues, &question, &()) {
            Err(Error::Inseparable { .. }) => prop_assert_eq!(expected, None),
            solution => prop_assert_eq!(optimum(&solution.unwrap()), expected),
        }
    }
}

proptest! {
    #![proptest_config(config(60))]

    #[test]
    fn a_general_ranking_has_the_best_values_in_order((game, mut question) in asked(10)) {
        question.opening.clear();
        let Ok(ranking) = solver(&game.rules, 1, Vec::new()).rank(&game.clues, &question, 3, &()) else {
            return Err(TestCaseError::reject("inseparable"));
        };
        let (best, mut values) = (naive_optimum(&game, &question), Vec::new());
        for ranked in &ranking.guesses {
            question.opening = vec![ranked.split.guess];
            values.push(naive_optimum(&game, &question).unwrap());
            let value = ranked.summary.as_ref().unwrap().proof.as_ref().unwrap().value;
            prop_assert_eq!(value, values.last().map(|own| own.1));
        }
        prop_assert!(values.is_sorted());
        prop_assert_eq!(values.first().copied(), best.filter(|_| ranking.secret.is_none()));
    }

    #[test]
    fn a_general_heuristic_plays_as_its_advice(
        Game { rules, mut clues } in general_games(150),
        strategy in select(&Strategy::ALL[1..]),
        replies in any::<[Index; 4]>(),
    ) {
        let (solver, question) = (solver(&rules, 1, vec![Technique::Orbits]), Question { strategy, ..Question::default() });
        let Ok(solution) = solver.solve(&clues, &question, &()) else {
            return Err(TestCaseError::reject("inseparable"));
        };
        let tree = solution.tree.unwrap();
        let mut node = &tree;
        for pick in replies {
            let Some(guess) = node.guess().filter(|_| !node.replies().is_empty()) else { break };
            prop_assert_eq!(solver.rank(&clues, &question, 1, &()).unwrap().guesses[0].split.guess, guess);
            let (reply, next) = pick.get(node.replies());
            clues.push(Clue { guess, reply: *reply });
            node = next;
        }
    }
}
