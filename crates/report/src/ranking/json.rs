//! A ranking as JSON.

use numball_core::{Counts, Status};
use numball_solver::{Ranked, Ranking, Split};
use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};
use serde_json::{Map, Value, json};

use super::{AllBest, RankingReport, entropy};

impl RankingReport<'_> {
    pub(super) fn result(&self, counts: &Counts) -> Value {
        let Ranking { guesses, was_stopped, .. } = self.ranking;
        let count = counts.games();
        let mut result = json!({
            "guess": guesses.first().map(|best| self.spell(best)),
            "count": u64::try_from(count).map_or(json!(count as f64), Value::from),
            "strategy": if self.is_of_tree { "tree" } else { self.question.strategy.name() },
            "ranking": guesses.iter().map(|ranked| self.entry(ranked)).collect::<Value>(),
        });
        if counts.left.len() > 1 {
            result["boards"] = json!(counts.left);
        }
        match self.all_best {
            AllBest::NotAsked => {}
            AllBest::Stopped => result["all_best"] = Value::Null,
            AllBest::Proved(all) => {
                result["all_best"] = all.iter().map(|own| self.subject.rules.spell(own)).collect();
            }
        }
        if (*was_stopped || matches!(self.all_best, AllBest::Stopped)) && !guesses.is_empty() {
            result["status"] = json!(Status::Bounded);
        }
        if guesses.is_empty() {
            result["secret"] = json!(self.secret());
            if self.ranking.secret.is_none() {
                let status = if *was_stopped { Status::Unknown } else { Status::Infeasible };
                (result["status"], result["error"]) = (json!(status), json!(self.why_no_guess()));
            }
        }
        result
    }

    fn entry(&self, ranked: &Ranked) -> Value {
        let (rules, mut entry) = (self.subject.rules, json!({"guess": self.spell(ranked)}));
        if ranked.boards.is_empty() {
            add_split(&mut entry, &ranked.split, Some(ranked.class_size));
        } else {
            let board = |split: &Split| {
                let mut board = Value::Null;
                if !split.parts.is_empty() {
                    add_split(&mut board, split, None);
                }
                board
            };
            entry["entropy"] = entropy(ranked).into();
            entry["candidate"] = ranked.split.is_candidate.into();
            entry["class_size"] = ranked.class_size.into();
            entry["boards"] = ranked.boards.iter().map(board).collect();
        }
        if rules.has_costs() {
            entry["cost"] = rules.cost(&ranked.split.guess).into();
        }
        if let Some(summary) = &ranked.summary {
            entry["total"] = json!(summary.total);
            entry["worst"] = json!(summary.worst);
            entry["value"] = json!(summary.proof.as_ref().and_then(|proof| proof.value));
            entry["status"] = json!(summary.status);
            if let Some((total, worst)) = summary.total_cost.zip(summary.worst_cost) {
                (entry["total_cost"], entry["worst_cost"]) = (total.into(), worst.into());
            }
        }
        entry
    }
}

/// As its [JSON](crate::Report::json), but with a `count` of any size.
impl Serialize for RankingReport<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let counts = self.counts();
        let (json, mut map) = (self.result(&counts), serializer.serialize_map(None)?);
        for (key, value) in json.as_object().into_iter().flatten() {
            match key.as_str() {
                "count" => map.serialize_entry(key, &counts.games())?,
                _ => map.serialize_entry(key, value)?,
            }
        }
        map.end()
    }
}

fn add_split(entry: &mut Value, split: &Split, class_size: Option<u64>) {
    let sizes = split.parts.iter().map(|(reply, size)| (reply.to_string(), json!(size)));
    entry["parts"] = split.parts.len().into();
    entry["largest"] = split.largest().into();
    entry["expected_size"] = split.expected_size().into();
    entry["entropy"] = split.entropy().into();
    entry["candidate"] = split.is_candidate.into();
    if let Some(class_size) = class_size {
        entry["class_size"] = class_size.into();
    }
    entry["split"] = sizes.collect::<Map<_, _>>().into();
}
