//! Reads the JSON file, with its keys in any order. Keys that it does not know are ignored,
//! unless [`shape`](super::shape) finds that they may hold a part of the tree.

use std::io::BufReader;

use numball_core::{
    Cause, Clue, Code, CodeError, Description, Fault, NEVER, Reply, RuleSpec, Rules, Summary, Tree,
};
use serde::Deserialize;
use serde::de::{DeserializeOwned, IgnoredAny};
use serde_json::Value;

use super::node::{NODE, Node, Replies, no_reply};
use super::shape::Shape;
use super::{SpelledClue, VERSION};
use crate::input::source::{Pace, polling};
use crate::input::{Notation, Source};
use crate::saved::error::{Place, ReadError, quoted};
use crate::saved::{GUESS_WORK, Saved, check_size, too_deep};

/// What is read first, since another version may have changed all the rest.
#[derive(Deserialize)]
#[serde(expecting = "an object with a `tree`")]
struct Head {
    version: Option<u64>,
    /// Present when the whole file is one node.
    guess: Option<IgnoredAny>,
    /// Present in a file of mixes.
    format: Option<Value>,
    tree: Option<IgnoredAny>,
}

/// Whether a file has rules, and what gives their replies.
#[derive(Deserialize)]
struct Outlook {
    rules: Option<OwnReplies>,
}

#[derive(Deserialize)]
struct OwnReplies {
    reply: Option<IgnoredAny>,
    table: Option<IgnoredAny>,
    boards: Option<Value>,
}

#[derive(Deserialize)]
struct File<const NAMED: bool> {
    name: Option<Value>,
    description: Option<Value>,
    #[serde(rename = "description-ko")]
    korean: Option<Value>,
    notation: Option<Value>,
    rules: Option<RuleSpec>,
    clues: Option<Vec<SpelledClue>>,
    lies: Option<usize>,
    summary: Option<Summary>,
    tree: Node<NAMED>,
}

pub(in crate::saved) fn read(
    text: &str,
    rules: &Rules,
    clues: &[Clue],
    source: &dyn Source,
) -> Result<Saved, ReadError> {
    check_nesting(text)?;
    if text.trim_start().starts_with('[') {
        let place = Place::at(text, text.len() - text.trim_start().len());
        return Err(place.malformed(format!("expected a tree, found a JSON array; {NODE}")));
    }
    let head: Head = parse(text, "tree", source)?;
    check_version(head.version)?;
    let is_node = head.guess.is_some();
    let format = head.format.filter(|_| !is_node && head.tree.is_none());
    if format.is_some_and(|own| own == "duel" || own == "equilibrium") {
        return Err(ReadError::malformed(
            "this file holds the mixes of a duel or an equilibrium, and not one tree; name \
             one of them as in FILE#1, or for a duel FILE#first-1",
        ));
    }
    let own = has_named_replies(text, source)?.filter(|_| !is_node);
    match own.unwrap_or(rules.built_in_feedback().is_none() || rules.boards() > 1) {
        true => interpret(parse_file::<true>(text, is_node, source)?, rules, clues, source),
        false => interpret(parse_file::<false>(text, is_node, source)?, rules, clues, source),
    }
}

/// Whether only the rules can read a reply: a formula or a table gives it, or several boards do.
/// `None` if the file has no rules to tell by.
pub(in crate::saved) fn has_named_replies(
    text: &str,
    source: &dyn Source,
) -> Result<Option<bool>, ReadError> {
    let rules = look::<Outlook>(text, source)?.and_then(|own| own.rules);
    Ok(rules.map(|OwnReplies { reply, table, boards }| {
        reply.is_some() || table.is_some() || boards.is_some_and(|own| own != 1)
    }))
}

/// Some keys of the text, if it is JSON of that shape. It fails only when it is stopped.
pub(super) fn look<T: DeserializeOwned>(
    text: &str,
    source: &dyn Source,
) -> Result<Option<T>, ReadError> {
    match parse(text, "file", source) {
        Err(stopped @ ReadError::Stopped(_)) => Err(stopped),
        parsed => Ok(parsed.ok()),
    }
}

/// The rules with a file's name and descriptions. Other writers may use those keys for something
/// that is no text.
pub(super) fn labelled(rules: Rules, labels: [Option<Value>; 3]) -> Rules {
    let [name, text, korean] = labels.map(|own| own?.as_str().map(String::from));
    rules.named(name).described(Description { text, korean })
}

/// The same goes for this key, which had no meaning before version 4.
pub(super) fn read_notation(notation: Option<Value>) -> Option<Notation> {
    notation?.as_str()?.parse().ok()
}

fn interpret<const NAMED: bool>(
    mut file: File<NAMED>,
    rules: &Rules,
    clues: &[Clue],
    source: &dyn Source,
) -> Result<Saved, ReadError> {
    let is_bare = file.rules.is_none();
    let notation = read_notation(file.notation).filter(|_| !is_bare);
    let own_rules = file.rules.map(|spec| read_rules(spec, source)).transpose()?;
    let mut clues = match (&file.clues, &own_rules) {
        (None, None) => clues.to_vec(),
        (spelled, own) => {
            let read = |clue| read_clue(own.as_ref().unwrap_or(rules), clue);
            spelled.iter().flatten().map(read).collect::<Result<_, _>>()?
        }
    };
    let labels = [file.name, file.description, file.korean];
    let rules = own_rules.map_or_else(|| rules.clone(), |own| labelled(own, labels));
    check_size(&rules)?;
    rules.check_done(&[], &mut clues).map_err(|(_, cause)| {
        ReadError::malformed(Cause::prefixed("in the file's clues:", cause))
    })?;
    if file.summary.as_ref().is_some_and(|own| own.strategy == "optimal" && own.proof.is_none()) {
        return Err(ReadError::malformed(
            "in the summary: cannot read `objective`, `value`, `bound` and `worst_bound`",
        ));
    }
    let lies = file.lies.unwrap_or(0);
    let rules = if lies > 0 { rules.identifying() } else { rules };
    let tree = polling(source, |stop| {
        let shape = Shape { rules: &rules, clues: &clues, has_lies: lies > 0, is_bare, stop };
        shape.check(&mut file.tree)?;
        let tree =
            Walk { has_hits: lies > 0, ..Walk::new(&rules, &clues, source) }.tree(file.tree)?;
        shape.check_pegs(&tree).map(|()| tree)
    })??;
    Ok(Saved { lies, notation, ..Saved::new(rules, clues, tree, file.summary) })
}

fn parse_file<const NAMED: bool>(
    text: &str,
    is_node: bool,
    source: &dyn Source,
) -> Result<File<NAMED>, ReadError> {
    if !is_node {
        return parse(text, "tree", source);
    }
    Ok(File {
        name: None,
        description: None,
        korean: None,
        notation: None,
        rules: None,
        clues: None,
        lies: None,
        summary: None,
        tree: parse(text, "tree", source)?,
    })
}

pub(super) fn check_version(version: Option<u64>) -> Result<(), ReadError> {
    match version {
        Some(version) if !(1..=VERSION).contains(&version) => Err(ReadError::malformed(format!(
            "the file has format version {version}, and the newest that this numball reads is \
             {VERSION}; a later file needs a later numball"
        ))),
        _ => Ok(()),
    }
}

pub(super) fn parse<T: DeserializeOwned>(
    text: &str,
    what: &str,
    source: &dyn Source,
) -> Result<T, ReadError> {
    let mut parser =
        serde_json::Deserializer::from_reader(BufReader::new(Pace::new(source).over(text)));
    parser.disable_recursion_limit();
    let parsed = T::deserialize(&mut parser).and_then(|value| parser.end().map(|()| value));
    parsed.map_err(|error| {
        if error.is_io() {
            return std::io::Error::from(error).into();
        }
        let expected =
            if error.is_data() && what == "tree" { format!("; {NODE}") } else { String::new() };
        ReadError::malformed(format!("not a JSON {what}: {error}{expected}"))
    })
}

/// Replaces the parser's own limit on nesting, which would stop at 64 guesses in a row.
pub(super) fn check_nesting(text: &str) -> Result<(), ReadError> {
    // The file, a node and its replies for each guess, and a known secret.
    const MAX_NESTING: usize = 2 * Tree::MAX_DEPTH + 2;
    let (mut nesting, mut in_string) = (0usize, false);
    let mut bytes = text.bytes().enumerate();
    while let Some((offset, byte)) = bytes.next() {
        match (byte, in_string) {
            (b'"', _) => in_string = !in_string,
            (b'\\', true) => drop(bytes.next()),
            (b'{' | b'[', false) if nesting == MAX_NESTING => {
                return Err(too_deep(Place::at(text, offset)));
            }
            (b'{' | b'[', false) => nesting += 1,
            (b'}' | b']', false) => nesting = nesting.saturating_sub(1),
            _ => {}
        }
    }
    Ok(())
}

/// The rules of a duel or an equilibrium, which only a plain game has.
pub(super) fn read_plain_rules(spec: RuleSpec, source: &dyn Source) -> Result<Rules, ReadError> {
    let rules = read_rules(spec, source)?;
    match rules.beyond_plain() {
        Some(key) => {
            Err(ReadError::malformed(format!("a game with `{key}` has no mixes of trees")))
        }
        None => Ok(rules),
    }
}

fn read_rules(spec: RuleSpec, source: &dyn Source) -> Result<Rules, ReadError> {
    polling(source, |stop| Rules::build(spec, stop))?
        .map_err(|cause| ReadError::malformed(format!("in the file's rules: {cause}")))
}

fn read_clue(rules: &Rules, clue: &SpelledClue) -> Result<Clue, ReadError> {
    let refuse =
        |cause: Cause| ReadError::malformed(Cause::prefixed("in the file's clues:", cause));
    let guess = rules.played(&clue.guess).map_err(|cause| refuse(cause.into()))?;
    let reply = rules.reply_from_key(&guess, &clue.reply);
    let reply = reply.ok_or_else(|| refuse(no_reply(&clue.reply).into()))?;
    let is_hit = reply == rules.marks(&guess, Reply::Hit);
    Ok(Clue { guess, reply: if is_hit { Reply::Hit } else { reply } })
}

/// Reads the codes of the nodes, and keeps the path to the current node for error messages.
pub(super) struct Walk<'a> {
    rules: &'a Rules,
    clues: &'a [Clue],
    path: Vec<Clue>,
    /// Whether a hit has a branch, as it does in a game with lies.
    has_hits: bool,
    pace: Pace<'a>,
}

impl<'a> Walk<'a> {
    pub fn new(rules: &'a Rules, clues: &'a [Clue], source: &'a dyn Source) -> Self {
        Self { rules, clues, path: Vec::new(), has_hits: false, pace: Pace::new(source) }
    }

    pub fn tree<const NAMED: bool>(&mut self, node: Node<NAMED>) -> Result<Tree, ReadError> {
        self.pace.step(GUESS_WORK)?;
        match node {
            Node::Known(secret, _) => {
                let secret = self.rules.secret(&secret);
                Ok(Tree::Known(secret.map_err(|cause| self.fault("the known secret", cause))?))
            }
            Node::Guess(guess, Replies(nodes), _) => {
                let guess = self.rules.guess(&guess);
                let guess = guess.map_err(|cause| self.fault("illegal guess:", cause))?;
                let mut replies = Vec::with_capacity(nodes.len());
                for (reply, node) in nodes {
                    let reply = self.meaning(&guess, reply)?;
                    self.path.push(Clue { guess, reply });
                    replies.push((reply, self.tree(node)?));
                    self.path.pop();
                }
                replies.sort_by_key(|&(reply, _)| reply);
                // A row of boards has several spellings.
                match replies.windows(2).find(|pair| pair[0].0 == pair[1].0) {
                    Some(pair) => Err(self.unread(format!("duplicate reply `{}`", pair[0].0))),
                    None => Ok(Tree::Guess { guess, replies }),
                }
            }
        }
    }

    /// Where replies are any text, only the guess tells whether `hit` is a hit.
    fn meaning(&self, guess: &Code, reply: Reply) -> Result<Reply, ReadError> {
        let (Reply::Named(key), boards) = (reply, self.rules.boards()) else { return Ok(reply) };
        match key.as_str() {
            key if boards > 1 => self.rules.reply_from_key(guess, key).ok_or_else(|| {
                self.unread(format!(
                    "{} is not {boards} replies with `|` between them",
                    quoted(key)
                ))
            }),
            "hit" if self.has_hits => Ok(self.rules.reply_from_key(guess, "hit").unwrap_or(reply)),
            _ => Ok(reply),
        }
    }

    fn unread(&self, cause: String) -> ReadError {
        ReadError::malformed(format!("{}, {cause}", self.rules.spell_path(&self.path)))
    }

    /// A fault at the current node. It names the first secret that reaches the node.
    fn fault(&self, what: &str, cause: CodeError) -> Fault {
        let Self { rules, clues, path, .. } = self;
        let secret = rules.each_candidate(&[clues, &path[..]].concat(), 0, NEVER).flatten().next();
        let cause = Cause::prefixed(format!("{}, {what}", rules.spell_path(path)), cause);
        Fault::new(secret.map(|secret| rules.spell(&secret)), cause)
    }
}
