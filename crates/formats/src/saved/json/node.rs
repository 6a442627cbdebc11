//! A node of the JSON file, as it is written.

use std::collections::BTreeMap;
use std::fmt;

use numball_core::{Label, Reply};
use serde::Deserialize;
use serde::de::{Deserializer, Error, MapAccess, Visitor};
use serde_json::Value;

use crate::saved::error::quoted;

/// The shape that is read, for messages.
pub(super) const NODE: &str = r#"a node is {"guess": CODE, "replies": {REPLY: node, ...}}"#;

/// A node before the rules have given its codes a meaning. With `NAMED`, a reply is any text.
pub(super) enum Node<const NAMED: bool> {
    Guess(String, Replies<NAMED>, OtherKeys),
    Known(String, OtherKeys),
}

/// What a node has beside the keys that are read.
pub(super) type OtherKeys = BTreeMap<String, Value>;

/// The keys of a node so far. Derived code would take more stack than the deepest tree leaves.
#[derive(Default)]
struct NodeKeys<const NAMED: bool> {
    replies: Option<Replies<NAMED>>,
    others: OtherKeys,
}

#[derive(Default)]
pub(super) struct Replies<const NAMED: bool>(pub Vec<(Reply, Node<NAMED>)>);

pub(super) fn no_reply(key: &str) -> String {
    format!("{} is not a reply such as `1,1`, `2` or `GYB`", quoted(key))
}

impl<const NAMED: bool> NodeKeys<NAMED> {
    fn into_node<E: Error>(mut self) -> Result<Node<NAMED>, E> {
        let mut code = |key| self.others.remove(key).map(Option::<String>::deserialize).transpose();
        let [guess, secret] = [code("guess"), code("secret")].map(|own| own.map_err(E::custom));
        // An emptied map keeps its memory, which a tree of millions of nodes cannot afford.
        let others = self.others.into_iter().collect();
        match (guess?.flatten(), secret?.flatten(), self.replies) {
            (Some(guess), None, replies) => {
                Ok(Node::Guess(guess, replies.unwrap_or_default(), others))
            }
            (None, Some(secret), None) => Ok(Node::Known(secret, others)),
            _ => {
                Err(E::custom("a node must have either a `guess` and its `replies`, or a `secret`"))
            }
        }
    }
}

impl<'de, const NAMED: bool> Deserialize<'de> for Node<NAMED> {
    fn deserialize<D: Deserializer<'de>>(parser: D) -> Result<Self, D::Error> {
        parser.deserialize_map(NodeKeys::default())
    }
}

impl<'de, const NAMED: bool> Visitor<'de> for NodeKeys<NAMED> {
    type Value = Node<NAMED>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a node: an object with a `guess` and its `replies`")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut entries: A) -> Result<Self::Value, A::Error> {
        while let Some(key) = entries.next_key::<String>()? {
            if self.others.contains_key(&key) || key == "replies" && self.replies.is_some() {
                return Err(Error::custom(format!("duplicate field `{key}`")));
            } else if key == "replies" {
                self.replies = entries.next_value()?;
            } else {
                self.others.insert(key, entries.next_value()?);
            }
        }
        self.into_node()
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
            let reply = reply.ok_or_else(|| Error::custom(no_reply(&key)))?;
            if replies.contains_key(&reply) {
                return Err(Error::custom(format!("duplicate reply `{reply}`")));
            }
            replies.insert(reply, entries.next_value()?);
        }
        Ok(Self(replies.into_iter().collect()))
    }
}
