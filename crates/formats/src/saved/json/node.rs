//! A node of the JSON file, as it is written.

use std::collections::BTreeMap;
use std::fmt;

use numball_core::{Label, Reply};
use serde::Deserialize;
use serde::de::{self, Deserializer, MapAccess, Visitor};
use serde_json::Value;

use crate::saved::error::quoted;

/// The shape that is read, for messages.
pub(super) const NODE: &str = r#"a node is {"guess": CODE, "replies": {REPLY: node, ...}}"#;

/// A node before the rules have given its codes a meaning. With `NAMED`, a reply is any text.
#[derive(Deserialize)]
#[serde(try_from = "NodeKeys<NAMED>")]
pub(super) enum Node<const NAMED: bool> {
    Guess(String, Replies<NAMED>, OtherKeys),
    Known(String, OtherKeys),
}

/// What a node has beside the keys that are read.
pub(super) type OtherKeys = BTreeMap<String, Value>;

#[derive(Deserialize)]
#[serde(expecting = "a node: an object with a `guess` and its `replies`")]
struct NodeKeys<const NAMED: bool> {
    guess: Option<String>,
    secret: Option<String>,
    replies: Option<Replies<NAMED>>,
    #[serde(flatten)]
    others: OtherKeys,
}

#[derive(Default)]
pub(super) struct Replies<const NAMED: bool>(pub Vec<(Reply, Node<NAMED>)>);

pub(super) fn no_reply(key: &str) -> String {
    format!("{} is not a reply such as `1,1`, `2` or `GYB`", quoted(key))
}

impl<const NAMED: bool> TryFrom<NodeKeys<NAMED>> for Node<NAMED> {
    type Error = &'static str;

    fn try_from(keys: NodeKeys<NAMED>) -> Result<Self, Self::Error> {
        match (keys.guess, keys.secret, keys.replies) {
            (Some(guess), None, replies) => {
                Ok(Self::Guess(guess, replies.unwrap_or_default(), keys.others))
            }
            (None, Some(secret), None) => Ok(Self::Known(secret, keys.others)),
            _ => Err("a node must have either a `guess` and its `replies`, or a `secret`"),
        }
    }
}

impl<'de, const NAMED: bool> Deserialize<'de> for Replies<NAMED> {
    fn deserialize<D: Deserializer<'de>>(parser: D) -> Result<Self, D::Error> {
        parser.deserialize_map(Self::default())
    }
}

/// A map would keep the last of two equal keys, where another reader might play the first.
impl<'de, const NAMED: bool> Visitor<'de> for Replies<NAMED> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object with a node for each reply")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Self, A::Error> {
        let mut replies = BTreeMap::new();
        while let Some(key) = entries.next_key::<String>()? {
            let reply =
                if NAMED { Some(Reply::Named(Label::new(&key))) } else { Reply::from_key(&key) };
            let reply = reply.ok_or_else(|| de::Error::custom(no_reply(&key)))?;
            if replies.contains_key(&reply) {
                return Err(de::Error::custom(format!("duplicate reply `{reply}`")));
            }
            replies.insert(reply, entries.next_value()?);
        }
        Ok(Self(replies.into_iter().collect()))
    }
}
