//! One tree of a saved equilibrium or duel, named as `mix.json#2` or `duel.json#second-1`.

use std::io::ErrorKind;
use std::path::Path;

use numball_core::duel::Duel;
use numball_core::equilibrium::Equilibrium;
use numball_formats::input::{Encoding, InputError, read_text};
use numball_formats::saved::{MixFile, Saved};

use super::tree_in::understood;
use crate::error::Result;
use crate::session::Session;

/// The tree that `path` picks, as the text of a file of its own. `unread` is why no file has that
/// very name, and it stands if the name picks nothing.
pub fn text(
    path: &Path,
    unread: InputError,
    encoding: Option<Encoding>,
    session: &Session,
) -> Result<String> {
    let is_missing = unread.io_error().is_some_and(|own| own.kind() == ErrorKind::NotFound);
    let parts = path.to_str().and_then(|name| name.rsplit_once('#')).filter(|_| is_missing);
    let Some((file, key)) = parts.map(|(file, key)| (Path::new(file), key)) else {
        return Err(unread.into());
    };
    let text = read_text(session, file, encoding)?;
    let (rules, notation, mixes) =
        if let Some((found, notation)) = understood(Equilibrium::read(&text, session), file)? {
            (found.rules, notation, vec![("", found.guesser)])
        } else if let Some((Duel { rules, mixes, .. }, notation)) =
            understood(Duel::read(&text, session), file)?
        {
            (rules, notation, ["first-", "second-"].into_iter().zip(mixes).collect())
        } else {
            let cause = "{} is no saved equilibrium or duel, so it has no tree #{}";
            return Err(words!(cause, file.display(), key).into());
        };
    let ranges =
        Vec::from_iter(mixes.iter().map(|(seat, mix)| format!("#{seat}1 to #{seat}{}", mix.len())));
    let picked = mixes.into_iter().find_map(|(seat, mix)| {
        let number: usize = key.strip_prefix(seat)?.parse().ok()?;
        mix.into_iter().nth(number.checked_sub(1)?)
    });
    let cause = "{} has no tree #{}; it has {}";
    let picked = picked.ok_or_else(|| words!(cause, file.display(), key, ranges.join(", and ")))?;
    let mut json = Vec::new();
    Saved { notation, ..Saved::new(rules, Vec::new(), picked.tree, None) }.write_json(&mut json)?;
    Ok(String::from_utf8(json)?)
}
