//! Which settings of a game are at fault, for a form that shows a mistake at its field.

use serde_json::{Map, Value};

use crate::error::Result;
use crate::host::Host;
use crate::options::RuleOptions;
use crate::request::Request;
use crate::response::Response;
use crate::words::Spelling;

/// The keys of a game that its refusal comes from: those without which there is a game, or else
/// those without which the refusal is another. There are none if the game is accepted.
///
/// A refusal may arise anywhere between a flag's parser and a formula's first reply. Leaving each key
/// out in turn finds its cause wherever that is.
pub fn keys_at_fault(keys: &Map<String, Value>, host: &dyn Host) -> Vec<String> {
    let refusal = |keys: &Map<String, Value>| {
        describe(keys, host).err().map(|error| error.explain(Spelling::Flags))
    };
    let Some(whole) = refusal(keys) else { return Vec::new() };
    let without = |key: &String| {
        let mut others = keys.clone();
        others.remove(key);
        (key.clone(), refusal(&others))
    };
    let mut trials = Vec::from_iter(keys.keys().map(without));
    let is_mended = trials.iter().any(|(_, refusal)| refusal.is_none());
    trials.retain(|(_, refusal)| refusal.as_ref().is_none_or(|own| !is_mended && *own != whole));
    trials.into_iter().map(|(key, _)| key).collect()
}

/// A description scores some pairs, and so meets a formula that fails on them.
fn describe(keys: &Map<String, Value>, host: &dyn Host) -> Result<Response> {
    let mut request = Request::from_keys("rules", &Map::new())?;
    let start = RuleOptions::from_keys(keys)?.start(Default::default(), host)?;
    request.attached.position = Some(start);
    crate::run(request, host)
}
