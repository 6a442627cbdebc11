//! The rules in a record. Nobody sees a comment, so it must not pass on private weights or a
//! licensed list: each list is written as `{"sha256": ...}`, and a reader has to bring it along.

use std::collections::BTreeMap;

use numball_core::RuleSpec;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};
use sha2::{Digest, Sha256};

/// The keys of the rules that are withheld. Each is also the flag that gives one.
const LISTS: [&str; 5] = ["secrets", "guess-list", "weights", "costs", "table"];

#[derive(Clone, Serialize, Deserialize)]
#[serde(into = "Value", try_from = "Map<String, Value>")]
pub struct Game {
    /// The rules, less the lists that are lacking.
    pub spec: RuleSpec,
    /// The digest of each list that is lacking, by its key.
    lacking: BTreeMap<&'static str, Value>,
}

impl Game {
    /// The keys of the lists that must be supplied before the game can be played.
    pub fn lacks(&self) -> Vec<&'static str> {
        self.lacking.keys().copied().collect()
    }

    /// Takes from other rules each list that is lacking and has the right digest.
    pub fn supply(&mut self, other: &RuleSpec) -> serde_json::Result<()> {
        if self.lacking.is_empty() {
            return Ok(());
        }
        let (mut rules, mut other) = (json!(self.spec), json!(other));
        self.lacking.retain(|&key, wanted| {
            let is_right = digest(&other[key]) == *wanted;
            if is_right {
                rules[key] = other[key].take();
            }
            !is_right
        });
        self.spec = serde_json::from_value(rules)?;
        Ok(())
    }
}

/// As the rows of a sweep have it for a list that is too long.
fn digest(list: &Value) -> Value {
    format!("{:x}", Sha256::digest(list.to_string())).into()
}

impl From<RuleSpec> for Game {
    fn from(spec: RuleSpec) -> Self {
        Self { spec, lacking: BTreeMap::new() }
    }
}

impl From<Game> for Value {
    fn from(Game { spec, mut lacking }: Game) -> Self {
        let mut rules = json!(spec);
        for key in LISTS {
            if let Some(digest) = lacking.remove(key).or_else(|| rules.get(key).map(digest)) {
                rules[key] = json!({ "sha256": digest });
            }
        }
        rules
    }
}

impl TryFrom<Map<String, Value>> for Game {
    type Error = serde_json::Error;

    fn try_from(mut rules: Map<String, Value>) -> serde_json::Result<Self> {
        let stated = |key| Some((key, rules.get(key)?.get("sha256")?.clone()));
        let lacking = BTreeMap::from_iter(LISTS.into_iter().filter_map(stated));
        rules.retain(|key, _| !lacking.contains_key(key.as_str()));
        Ok(Self { spec: serde_json::from_value(rules.into())?, lacking })
    }
}
