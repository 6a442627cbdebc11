//! The lemmas of one proof, from the start down, one depth at a time.
//!
//! A position is proved once all that lean on it have said which bound they need. So it gets just
//! one lemma, which also serves its renamings. But a depth that would outgrow the memory is proved in
//! several shares, and a position may then get a lemma in each.

use std::collections::BTreeMap;
use std::collections::hash_map::Entry;
use std::sync::atomic::{AtomicI64, Ordering::Relaxed};

use rustc_hash::{FxHashMap, FxHashSet};

use super::lemma::{Speller, Wanted};
use crate::anytime::Root;
use crate::engine::symmetry::{Keys, Renaming};
use crate::engine::{Cost, Digest, Evidence, Need, Prices, Search};
use crate::error::Error;

/// At most so many positions are worked on before their needs are gathered.
const BATCH: usize = 256;

/// The lines of a proof.
#[derive(Default)]
pub(super) struct Lemmas {
    /// In pieces, each under the number of its first lemma.
    pub text: BTreeMap<usize, Box<[u8]>>,
    /// How many numbers are given out.
    pub count: usize,
    pub bytes: i64,
}

/// Lemmas of one depth, whose numbers follow each other.
#[derive(Default)]
struct Level {
    /// The number of the first.
    start: usize,
    wanted: Vec<Wanted>,
    by_key: FxHashMap<Digest, usize>,
    bytes: i64,
}

impl Level {
    /// Notes a need of lemma `parent`. If an earlier lemma meets it, this gives that lemma's number
    /// and the renaming that it takes.
    fn add(
        &mut self,
        parent: usize,
        need: Need,
        (key, form): (Digest, Option<Renaming>),
    ) -> Option<(usize, Option<Renaming>)> {
        let (bytes, Need { guess, part, is_subset, bound }) = (need.bytes(), need);
        match self.by_key.entry(key) {
            Entry::Occupied(entry) => {
                let known = &mut self.wanted[*entry.get()];
                known.bound = known.bound.max(bound);
                let forms =
                    known.form.as_ref().zip(form).filter(|_| known.position.set != part.set);
                let renaming = forms.map(|(known, own)| known.then_undo(&own));
                let is_own = known.after.is_some_and(|(lemma, _)| lemma == parent);
                (renaming.is_some() || !is_own).then_some((self.start + entry.get(), renaming))
            }
            Entry::Vacant(entry) => {
                entry.insert(self.wanted.len());
                self.bytes += bytes;
                let after = Some((parent, guess));
                self.wanted.push(Wanted { position: part, bound, after, is_subset, form });
                None
            }
        }
    }
}

/// Proves that no tree costs less than `bound`. It stops if that takes more than `memory` bytes, which a
/// counting bound never does.
pub(super) fn prove(
    root: Root,
    prices: &Prices,
    bound: Cost,
    memory: i64,
) -> Result<Lemmas, Error> {
    let position = root.context.game.start.clone();
    let start = Wanted { position, bound, after: None, is_subset: false, form: None };
    let level = Level { wanted: Vec::from_iter((bound > 0).then_some(start)), ..Level::default() };
    let mut lemmas = Lemmas::default();
    prove_down(root, prices, level, memory, &mut lemmas)?;
    Ok(lemmas)
}

/// Adds a level to the lemmas, and all that it leans on. They and their text may take `memory` bytes.
fn prove_down(
    root: Root,
    prices: &Prices,
    mut level: Level,
    memory: i64,
    lemmas: &mut Lemmas,
) -> Result<(), Error> {
    let (game, speller) = (root.context.game, Speller::new(root.instance));
    while !level.wanted.is_empty() {
        lemmas.count += level.wanted.len();
        level.by_key = FxHashMap::default();
        let (mut next, mut done) = (Level { start: lemmas.count, ..Level::default() }, 0);
        while done < level.wanted.len() {
            let free = memory - lemmas.bytes - level.bytes - next.bytes;
            if next.bytes > free.max(0) {
                prove_down(root, prices, next, memory - level.bytes, lemmas)?;
                next = Level { start: lemmas.count, ..Level::default() };
                continue;
            }
            // A need is held twice while it is gathered. The batch ends in time to leave the lemmas
            // that are under way most of the room.
            let (room, rest) = (AtomicI64::new(free / 2), &level.wanted[done..]);
            let has_room = |&(done, _): &(usize, _)| done == 0 || room.load(Relaxed) > free / 8 * 3;
            let batch = rest.iter().enumerate().take(BATCH).take_while(has_room);
            let found = root.context.control.map(batch, |(_, wanted)| {
                let Evidence { needs, symmetries } = evidence(root, prices, wanted, &room)?;
                let mut keys = Keys::default();
                let forms = needs.iter().map(|need| match need.part.position() {
                    // The checker confirms a lemma about a small set sooner than a renaming of it.
                    at if at.set.len() <= 2 * root.width => (game.plain_key(at), None),
                    // A renaming would not keep the guesses that are still due.
                    at if game.due(at, root.opening).is_some() => (game.plain_key(at), None),
                    at => game.shared_form(&mut keys, at),
                });
                Ok::<_, Error>((Vec::from_iter(forms), needs, symmetries))
            })?;
            let (mut text, first) = (Vec::new(), level.start + done);
            for (wanted, (forms, needs, symmetries)) in rest.iter().zip(found) {
                let (needs, mut seen) = (needs.into_iter().zip(forms), FxHashSet::default());
                let uses =
                    needs.filter_map(|(need, form)| next.add(level.start + done, need, form));
                let uses = Vec::from_iter(uses.filter(|own| seen.insert(own.clone())));
                speller.write_lemma(&mut text, wanted, &symmetries, &uses);
                done += 1;
            }
            lemmas.bytes += text.len() as i64;
            lemmas.text.insert(first, text.into());
        }
        level = next;
    }
    Ok(())
}

fn evidence(
    root: Root,
    prices: &Prices,
    wanted: &Wanted,
    room: &AtomicI64,
) -> Result<Evidence, Error> {
    let (at, bound) = (wanted.position.position(), wanted.bound);
    let found = Search::new(root.context, prices).evidence(at, root.opening, bound, room)?;
    let (secrets, depth) = (at.set.len(), at.depth);
    let is_false =
        || format!("{secrets} secrets after {depth} guesses cost less than {bound}, their bound");
    found.ok_or_else(|| Error::Unsound(is_false()))
}
