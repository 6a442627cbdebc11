//! Trees against a liar, beside a search that tries every guess and every reply.

use std::collections::{BTreeSet, HashMap};

use numball_core::{Clue, Code, Guesses, Objective, Reply, Rules, Status, Tree};
use numball_solver::{Question, Resources, Solution, Solver, Strategy, Technique};
use proptest::prelude::*;
use proptest::sample::{Index, select, subsequence};
use proptest::strategy::Strategy as _;

use crate::config;
use crate::games::games;
use crate::own_rules::tiny_games;

/// For each secret, how many more replies have to contradict it to rule it out.
type Lives = Vec<usize>;

struct Naive {
    /// For each guess, the reply of each secret.
    rows: Vec<Vec<Reply>>,
    known: HashMap<(Lives, u32), bool>,
}

fn row(rules: &Rules, guess: &Code) -> Vec<Reply> {
    rules.secrets().map(|secret| rules.score(&secret, guess).unwrap()).collect()
}

fn after(lives: &Lives, row: &[Reply], reply: Reply) -> Lives {
    lives.iter().zip(row).map(|(own, &truth)| own.saturating_sub((truth != reply).into())).collect()
}

fn left(lives: &Lives) -> usize {
    lives.iter().filter(|&&own| own > 0).count()
}

impl Naive {
    fn fits(&mut self, lives: &Lives, opening: &[Vec<Reply>], guesses: u32) -> bool {
        if left(lives) <= 1 || guesses == 0 {
            return left(lives) <= 1;
        }
        let key = (lives.clone(), guesses);
        if let Some(&answer) = self.known.get(&key) {
            return answer;
        }
        let (rows, rest) = match opening {
            [first, rest @ ..] => (vec![first.clone()], rest),
            [] => (self.rows.clone(), opening),
        };
        let answer = rows.iter().any(|row| {
            let mut replies = BTreeSet::from_iter(row).into_iter();
            replies.all(|&reply| self.fits(&after(lives, row, reply), rest, guesses - 1))
        });
        self.known.insert(key, answer);
        answer
    }
}

#[derive(Debug)]
struct Case {
    rules: Rules,
    clues: Vec<Clue>,
    lies: usize,
    opening: Vec<Code>,
}

impl Case {
    fn lives(&self) -> Lives {
        let start = vec![self.lies + 1; self.rules.secrets().count()];
        let heed = |lives, clue: &Clue| after(&lives, &row(&self.rules, &clue.guess), clue.reply);
        self.clues.iter().fold(start, heed)
    }

    fn least_depth(&self) -> u32 {
        let rows = BTreeSet::from_iter(self.rules.guesses().map(|own| row(&self.rules, &own)));
        let opening = Vec::from_iter(self.opening.iter().map(|own| row(&self.rules, own)));
        let naive = || Naive { rows: Vec::from_iter(rows.clone()), known: HashMap::new() };
        (0..).find(|&guesses| naive().fits(&self.lives(), &opening, guesses)).unwrap()
    }

    fn solve(&self, resources: &Resources, change: impl FnOnce(&mut Question)) -> Solution {
        let mut question = Question { objective: Objective::Depth, ..Question::default() };
        question.opening = self.opening.clone();
        change(&mut question);
        Solver::solve_with_lies(&self.rules, &self.clues, self.lies, &question, resources, &())
            .unwrap()
    }
}

/// Games of a few secrets, with any replies as clues. Some secret is left.
fn cases() -> impl proptest::strategy::Strategy<Value = Case> {
    let shapes = &[(1, "0-4"), (2, "0-2"), (2, "0-3"), (3, "01"), (3, "0-2")];
    let clues = prop::collection::vec(any::<(Index, Index)>(), 0..3);
    let opening = prop::option::weighted(0.25, prop::collection::vec(any::<Index>(), 1..3));
    let games = prop_oneof![3 => games(shapes, 9), 1 => tiny_games()];
    (games, 1..3usize, clues, opening).prop_filter_map(
        "too large",
        |(game, lies, clues, opening)| {
            let rules = game.rules;
            let (secrets, guesses) =
                (Vec::from_iter(rules.secrets()), Vec::from_iter(rules.guesses()));
            let clue = |(secret, guess): &(Index, Index)| {
                let guess = *guess.get(&guesses);
                Clue { guess, reply: rules.score(secret.get(&secrets), &guess).unwrap() }
            };
            let clues = clues.iter().map(clue).collect();
            let opening = opening.iter().flatten().map(|own| *own.get(&guesses)).collect();
            let lies = if secrets.len() > 6 { 1 } else { lies };
            let is_small = secrets.len() <= 12 && rules.guess_rule() == Guesses::Any;
            let case = Case { rules, clues, lies, opening };
            (is_small && left(&case.lives()) > usize::from(!case.opening.is_empty()))
                .then_some(case)
        },
    )
}

/// The longest game against `secret`, when each lie is tried at each turn.
fn longest_game(rules: &Rules, tree: &Tree, secret: &Code, lies: usize) -> u32 {
    let Some(guess) = tree.guess() else {
        assert_eq!(*tree, Tree::Known(*secret));
        return 0;
    };
    let game = |reply: Reply| {
        let lies = lies.checked_sub((reply != rules.score(secret, &guess).unwrap()).into())?;
        Some(1 + longest_game(rules, tree.after(reply).unwrap(), secret, lies))
    };
    BTreeSet::from_iter(row(rules, &guess)).into_iter().filter_map(game).max().unwrap()
}

fn resources(threads: usize, without: Vec<Technique>) -> Resources {
    let mut resources = Resources::default();
    (resources.threads, resources.memory, resources.without) =
        (Some(threads), Some(1 << 28), without);
    resources
}

proptest! {
    #![proptest_config(config(40))]

    #[test]
    fn the_least_depth_against_a_liar_is_the_naive_one(
        case in cases(),
        threads in 1..3usize,
        without in subsequence(&[Technique::Counting, Technique::Renaming, Technique::Slices], 0..2),
    ) {
        let (least, resources) = (case.least_depth(), resources(threads, without));
        let Solution { tree, summary, .. } = case.solve(&resources, |_| {});
        prop_assert_eq!((summary.status, summary.worst), (Status::Optimal, Some(least)));

        let (tree, rules) = (tree.unwrap(), case.rules.clone().identifying());
        let game = |(secret, lives): (Code, usize)| {
            Some(longest_game(&rules, &tree, &secret, lives.checked_sub(1)?))
        };
        prop_assert_eq!(rules.secrets().zip(case.lives()).filter_map(game).max(), Some(least));

        prop_assert_eq!(tree.replay_with_lies(&rules, &case.clues, case.lies).unwrap().worst(), least);

        if let Some(cap) = least.checked_sub(1) {
            let capped = case.solve(&resources, |question| question.max_guesses = Some(cap));
            prop_assert_eq!(capped.summary.status, Status::Infeasible);
        }
    }

    #[test]
    fn a_heuristic_against_a_liar_plays_as_its_advice(
        mut case in cases(),
        strategy in select(&Strategy::ALL[1..]),
        replies in any::<[Index; 4]>(),
    ) {
        case.opening.clear();
        let (resources, mut question) = (resources(1, Vec::new()), Question::default());
        question.strategy = strategy;
        let tree = case.solve(&resources, |question| question.strategy = strategy).tree.unwrap();
        let (mut node, Case { rules, mut clues, lies, .. }) = (&tree, case);
        for pick in replies {
            let Some(guess) = node.guess() else { break };
            let advice = Solver::rank_with_lies(&rules, &clues, lies, &question, 1, &resources, &());
            prop_assert_eq!(advice.unwrap().guesses[0].split.guess, guess);
            let (reply, next) = pick.get(node.replies());
            clues.push(Clue { guess, reply: *reply });
            node = next;
        }
    }
}
