//! The two tables of a ranking.

use std::collections::BTreeMap;

use numball_core::{BoardReplies, Objective, phrase, say};
use numball_solver::{Ranked, Split};

use super::{RankingReport, entropy, open};
use crate::{Table, wording};

impl RankingReport<'_> {
    /// How many candidates give each reply to the best guess.
    pub(super) fn parts(&self, best: &Ranked) -> Table {
        let reply = if self.lies > 0 { phrase!("true reply") } else { phrase!("reply") };
        let columns = match best.boards.is_empty() {
            true => vec![(self.unit().into(), &best.split)],
            false => open(best).map(|(board, own)| (say!("board {board}", board), own)).collect(),
        };
        let mut rows = BTreeMap::new();
        for (column, (_, split)) in columns.iter().enumerate() {
            for &(reply, size) in &split.parts {
                rows.entry(reply).or_insert_with(|| vec![String::new(); columns.len()])[column] =
                    size.to_string();
            }
        }
        let heads = [reply].into_iter().chain(columns.iter().map(|(head, _)| head.as_str()));
        let mut table = Table::new(heads).numeric(1..=columns.len());
        for (reply, sizes) in rows {
            table.row([self.subject.notation.spell(reply)].into_iter().chain(sizes));
        }
        table
    }

    /// What the size of a part counts.
    fn unit(&self) -> &'static str {
        if self.subject.rules.is_weighted() { phrase!("weight") } else { phrase!("candidates") }
    }

    /// A row of figures for each guess.
    pub(super) fn table(&self) -> Table {
        let rows = Vec::from_iter(self.ranking.guesses.iter().map(|ranked| self.row(ranked)));
        let heads = rows.iter().max_by_key(|row| row.len()).into_iter().flatten().map(|own| own.0);
        let heads = Vec::from_iter(heads);
        let figures = 2..heads.len() - usize::from(self.is_searched());
        let mut table = Table::new(heads).numeric(figures);
        for row in rows {
            table.row(row.into_iter().map(|(_, cell)| cell));
        }
        table
    }

    /// Each cell, with the head of its column.
    fn row(&self, ranked: &Ranked) -> Vec<(&'static str, String)> {
        let (Ranked { split, summary, class_size, boards }, rules) = (ranked, self.subject.rules);
        let may_hit = if split.is_candidate { phrase!("yes") } else { phrase!("no") };
        let mut row =
            vec![(phrase!("guess"), self.spell(ranked)), (phrase!("may hit"), may_hit.into())];
        row.extend(
            rules.has_costs().then(|| (phrase!("cost"), rules.cost(&split.guess).to_string())),
        );
        row.push((phrase!("class size"), class_size.to_string()));
        if boards.is_empty() {
            row.extend([
                (phrase!("parts"), split.parts.len().to_string()),
                (phrase!("largest"), split.largest().to_string()),
                (phrase!("expected size"), format!("{:.2}", split.expected_size())),
            ]);
        } else {
            let largest = |own: &Split| match own.parts.is_empty() {
                true => BoardReplies::DONE.into(),
                false => own.largest().to_string(),
            };
            row.push((phrase!("largest"), BoardReplies::join(boards.iter().map(largest))));
        }
        row.push((phrase!("entropy"), format!("{:.3}", entropy(ranked))));
        if let Some(summary) = summary {
            let value = summary.proof.as_ref().and_then(|proof| proof.value);
            let figures = [
                (phrase!("worst"), summary.worst.map(|worst| worst.to_string())),
                (phrase!("total"), summary.total.map(|total| total.to_string())),
                (phrase!("value"), value.map(|value| self.subject.scaled(summary, value))),
            ];
            row.extend(figures.map(|(head, own)| (head, own.unwrap_or("-".into()))));
            row.push((phrase!("status"), wording::status(summary.status).into()));
        }
        row
    }

    /// What the columns of the ranking mean.
    pub(super) fn key(&self) -> String {
        let left = self.unit();
        let value = match self.question.objective {
            Objective::Depth if self.subject.rules.has_costs() => {
                phrase!("cost of the dearest game")
            }
            _ if self.subject.rules.has_costs() => phrase!("total cost"),
            Objective::Race => phrase!("the share of all points that is won"),
            _ => phrase!("the aim's figure"),
        };
        let searched = match self.is_searched() {
            true => say!("; total: guesses summed over the candidates; value: {value}", value),
            false => String::new(),
        };
        if self.subject.rules.boards() > 1 {
            return say!(
                "may hit: could be a secret; largest: most {left} left on each board; entropy: of \
                 all boards together{searched}",
                left,
                searched
            );
        }
        say!(
            "may hit: could be the secret; parts: possible replies; largest: most {left} \
             left{searched}",
            left,
            searched
        )
    }
}
