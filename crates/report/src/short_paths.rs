//! How people are shown a file that names a row. A page is passed on, so it does not tell the
//! folders of its maker.

use std::collections::{BTreeMap, BTreeSet};
use std::path::is_separator;

/// Each path, and the shortest end of it that none of the others has.
pub fn short_paths<'a>(paths: impl IntoIterator<Item = &'a str>) -> BTreeMap<&'a str, &'a str> {
    let ends = |path: &'a str| {
        path.rmatch_indices(is_separator).map(move |(at, _)| &path[at + 1..]).chain([path])
    };
    let (paths, mut counts) = (BTreeSet::from_iter(paths), BTreeMap::<&str, usize>::new());
    for end in paths.iter().copied().flat_map(ends) {
        *counts.entry(end).or_default() += 1;
    }
    let short = |path| ends(path).find(|end| !end.is_empty() && counts[end] == 1).unwrap_or(path);
    paths.into_iter().map(|path| (path, short(path))).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_folder_stays_only_to_tell_files_apart() {
        let paths = ["/me/a/t.json", "/me/b/t.json", "/me/b/u.json", "/me/b/u.json", "t.json"];
        let short = Vec::from_iter(super::short_paths(paths).into_values());
        assert_eq!(short, ["a/t.json", "b/t.json", "u.json", "t.json"]);
    }
}
