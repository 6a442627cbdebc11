//! How formulas group their operators, and how their readers do.

/// Stands for `-`, `+` or `!` before an operand.
pub(super) const PREFIX: &str = "prefix";

/// Operators from the loosest to the tightest. Those in one text are equally tight.
type Levels = &'static [&'static str];

const RHAI: Levels = &[
    "|| | ^",
    "&& &",
    "== !=",
    "in !in",
    "< <= > >=",
    ".. ..=",
    "+ -",
    "* / %",
    "**",
    "<< >>",
    PREFIX,
];

/// In Python, `a < b < c` is `a < b && b < c`.
const CHAINED: &str = "== != < <= > >= in !in";

/// A reader has no view of an operator that it lacks.
const READERS: [(&str, Levels); 3] = [
    ("Python", &["||", "&&", CHAINED, "|", "^", "&", "<< >>", "+ -", "* / %", PREFIX, "**"]),
    ("C", &["||", "&&", "|", "^", "&", "== !=", "< <= > >=", "<< >>", "+ -", "* / %", PREFIX]),
    ("mathematics", &["+ -", "* /", "^"]),
];

fn level(levels: Levels, operator: &str) -> Option<usize> {
    levels.iter().position(|level| level.split(' ').any(|own| own == operator))
}

/// The binary operator that `text` begins with.
pub(super) fn operator_at(text: &str) -> Option<&'static str> {
    let all = RHAI.iter().flat_map(|level| level.split(' '));
    all.filter(|&own| own != PREFIX && text.starts_with(own)).max_by_key(|own| own.len())
}

/// In `a left b right c`, whether `b` goes to the left operator. `None` if the levels do not say.
fn groups_left(levels: Levels, left: &str, right: &str) -> Option<bool> {
    let (own, other) = (level(levels, left)?, level(levels, right)?);
    Some(own > other || (own == other && left != "**"))
}

/// In `a left b right c`, whether a formula gives `b` to the left operator.
pub(super) fn is_left_tighter(left: &str, right: &str) -> bool {
    groups_left(RHAI, left, right) == Some(true)
}

/// Whether Python would read `a left b right c` as two comparisons.
pub(super) fn is_chain(left: &str, right: &str) -> bool {
    [left, right].iter().all(|operator| level(&[CHAINED], operator).is_some())
}

/// The first reader who would group `a left b right c` otherwise than a formula does.
pub(super) fn dissenter(left: &str, right: &str) -> Option<&'static str> {
    let other = Some(!is_left_tighter(left, right));
    READERS.iter().find(|(_, levels)| groups_left(levels, left, right) == other).map(|own| own.0)
}
