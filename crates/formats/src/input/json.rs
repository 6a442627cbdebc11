//! Finds a key that a JSON object has twice, of which a map would keep only the last.

use std::collections::HashSet;
use std::fmt;

use numball_core::say;
use serde::de::{Deserialize, Deserializer, Error, MapAccess, SeqAccess, Visitor};

use super::error::excerpt;

/// The line of the first repeated key in some JSON values, and the words that refuse it.
pub(super) fn repeated_key(json: &str) -> Option<(usize, String)> {
    let mut values = serde_json::Deserializer::from_str(json).into_iter::<Checked>();
    let error = values.find_map(Result::err).filter(serde_json::Error::is_data)?;
    Some((error.line(), error.to_string().rsplit_once(" at line ")?.0.into()))
}

/// Any value with no repeated key.
struct Checked;

impl<'de> Deserialize<'de> for Checked {
    fn deserialize<D: Deserializer<'de>>(parser: D) -> Result<Self, D::Error> {
        parser.deserialize_any(Self)
    }
}

macro_rules! accept {
    ($($visit:ident($($kind:ty)?)),*) => {
        $(fn $visit<E>(self $(, _: $kind)?) -> Result<Self, E> { Ok(self) })*
    };
}

impl<'de> Visitor<'de> for Checked {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("JSON")
    }

    accept!(visit_unit(), visit_bool(bool), visit_str(&str));
    accept!(visit_i64(i64), visit_u64(u64), visit_f64(f64));

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Self, A::Error> {
        while items.next_element::<Self>()?.is_some() {}
        Ok(self)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self, A::Error> {
        let mut keys = HashSet::new();
        while let Some((key, Self)) = map.next_entry::<String, _>()? {
            if let Some(key) = keys.replace(key) {
                return Err(Error::custom(say!(
                    "an object has the key `{key}` twice",
                    key = excerpt(&key)
                )));
            }
        }
        Ok(self)
    }
}
