//! The game in which a player has only the trees found so far, as an exact linear program.
//!
//! The opponent picks a *kind*: a kind of secret in an equilibrium, and a tree in a duel. Against
//! kind k, tree t loses `total[k][t] / size[k]`, and the player wants the largest loss to be small.
//!
//! Add the size to each total, so that none is 0. Then make the sum of x as large as possible,
//! while for each kind the sum of `total[k][t] * x[t]` stays within its size. The player's mix is x
//! scaled to sum to 1, and the value is 1 / (the sum of x) - 1. The dual solution, times the sizes,
//! is the opponent's mix.
//!
//! The simplex method runs on whole numbers over one denominator, where every division is exact
//! (Edmonds, 1967). It takes new trees without starting again, and has a true mix after each step,
//! so it can be stopped at any time.

use num_bigint::BigInt;
use num_traits::{One, Signed, Zero};
use numball_core::equilibrium::Fraction;
use numball_core::{NEVER, Stop};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Variable {
    Tree(usize),
    /// What a kind has to spare.
    Slack(usize),
}

/// An entry for each basic variable, and last the objective's.
type Column = Vec<BigInt>;

pub(super) struct Tableau {
    sizes: Vec<BigInt>,
    basic: Vec<Variable>,
    /// The variables that are 0.
    columns: Vec<(Variable, Column)>,
    values: Column,
    denominator: BigInt,
}

impl Tableau {
    /// For kinds of these sizes, with a first tree.
    pub fn new<T: Clone + Into<BigInt>>(sizes: &[T], totals: &[T]) -> Self {
        let sizes: Vec<BigInt> = sizes.iter().cloned().map(T::into).collect();
        let mut tableau = Self {
            basic: (0..sizes.len()).map(Variable::Slack).collect(),
            columns: Vec::new(),
            values: sizes.iter().cloned().chain([BigInt::zero()]).collect(),
            denominator: BigInt::one(),
            sizes,
        };
        tableau.add(totals);
        tableau.optimise(NEVER);
        tableau
    }

    /// Adds a tree, by its total for each kind. Trees are numbered from 0 as they come.
    pub fn add<T: Clone + Into<BigInt>>(&mut self, totals: &[T]) {
        let entry = |kind: usize| totals[kind].clone().into() + &self.sizes[kind];
        let own = self.basic.iter().map(|variable| match *variable {
            Variable::Slack(kind) => &self.denominator * entry(kind),
            Variable::Tree(_) => BigInt::zero(),
        });
        let mut column: Column = own.chain([-&self.denominator]).collect();
        for (kind, slack) in self.tight_kinds() {
            let entry = entry(kind);
            column.iter_mut().zip(slack).for_each(|(sum, part)| *sum += part * &entry);
        }
        self.columns.push((Variable::Tree(self.columns.len()), column));
    }

    /// Takes steps until the mix is the best of these trees, or `should_stop` says so.
    pub fn optimise(&mut self, should_stop: Stop) {
        let mut is_stalled = false;
        while let Some(column) = self.entering(is_stalled).filter(|_| !should_stop()) {
            let row = self.leaving(column);
            is_stalled = self.values[row].is_zero();
            self.pivot(row, column);
        }
    }

    /// What the player's mix loses against the hardest kind.
    pub fn value(&self) -> Fraction {
        Fraction::new(self.denominator.clone(), self.objective(&self.values).clone())
            - BigInt::one()
    }

    /// The numbers of the trees in the player's mix, each with its probability.
    pub fn mix(&self) -> impl Iterator<Item = (usize, Fraction)> {
        self.basic.iter().zip(&self.values).filter_map(|(variable, share)| match *variable {
            Variable::Tree(number) if share.is_positive() => {
                Some((number, Fraction::new(share.clone(), self.objective(&self.values).clone())))
            }
            _ => None,
        })
    }

    /// Once it is optimised: for each kind, its weight in a best mix for the opponent, divided by
    /// its size.
    pub fn weights(&self) -> Vec<BigInt> {
        let mut weights = vec![BigInt::zero(); self.sizes.len()];
        for (kind, column) in self.tight_kinds() {
            weights[kind].clone_from(self.objective(column));
        }
        weights
    }

    fn tight_kinds(&self) -> impl Iterator<Item = (usize, &Column)> {
        self.columns.iter().filter_map(|(variable, column)| match *variable {
            Variable::Slack(kind) => Some((kind, column)),
            Variable::Tree(_) => None,
        })
    }

    fn objective<'a>(&self, column: &'a Column) -> &'a BigInt {
        &column[self.basic.len()]
    }

    /// The steepest column; after a step that gained nothing the lowest, which cannot cycle
    /// (Bland, 1977).
    fn entering(&self, is_stalled: bool) -> Option<usize> {
        let gain = |index: &usize| self.objective(&self.columns[*index].1);
        let gainful = (0..self.columns.len()).filter(|index| gain(index).is_negative());
        if is_stalled {
            gainful.min_by_key(|&index| self.columns[index].0)
        } else {
            gainful.min_by_key(gain)
        }
    }

    /// The row whose variable reaches 0 first.
    fn leaving(&self, column: usize) -> usize {
        let (column, values) = (&self.columns[column].1, &self.values);
        let rows = (0..self.basic.len()).filter(|&row| column[row].is_positive());
        let first = rows.min_by(|&a, &b| {
            let by_ratio = (&values[a] * &column[b]).cmp(&(&values[b] * &column[a]));
            by_ratio.then(self.basic[a].cmp(&self.basic[b]))
        });
        first.expect("every total is positive, so the program is bounded")
    }

    fn pivot(&mut self, row: usize, column: usize) {
        let entering = std::mem::take(&mut self.columns[column].1);
        let others = self.columns.iter_mut().map(|(_, other)| other);
        for other in others.filter(|other| !other.is_empty()).chain([&mut self.values]) {
            let kept = other[row].clone();
            for (entry, factor) in other.iter_mut().zip(&entering) {
                *entry = (&*entry * &entering[row] - factor * &kept) / &self.denominator;
            }
            other[row] = kept;
        }
        let mut leaving: Column = entering.iter().map(|entry| -entry).collect();
        leaving[row] = std::mem::replace(&mut self.denominator, entering[row].clone());
        let variable = std::mem::replace(&mut self.basic[row], self.columns[column].0);
        self.columns[column] = (variable, leaving);
    }
}
