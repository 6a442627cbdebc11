//! Reading what people write: text in any encoding, rule files, code lists and clue logs.
