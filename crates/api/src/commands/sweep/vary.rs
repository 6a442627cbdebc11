//! Reads `--vary KEY=A,B,...`.

/// One `--vary`.
#[derive(Clone, Debug, PartialEq)]
pub struct Vary {
    pub key: String,
    pub values: Vec<String>,
}

impl Vary {
    /// The key as it is usually spelled, if it is one of the question.
    pub fn key_of_question(&self) -> Option<&'static str> {
        let key = self.key.trim().to_lowercase().replace('_', "-");
        super::questions::KEYS.into_iter().find(|own| *own == key)
    }

    pub fn parse(text: &str) -> Result<Self, String> {
        let (key, list) =
            text.split_once('=').ok_or("expected KEY=A,B,..., such as repeats=none,all")?;
        // A program gives the values as a JSON list after `:=`, so that they need no quoting.
        if let Some(key) = key.strip_suffix(':') {
            let values = serde_json::from_str(list).map_err(|cause| cause.to_string())?;
            return Ok(Self { key: key.to_owned(), values });
        }
        let values = split(list)?.into_iter().map(|value| unquoted(value.trim()).to_owned());
        Ok(Self { key: key.trim().to_owned(), values: values.collect() })
    }
}

const QUOTES: [char; 3] = ['"', '\'', '`'];

/// Splits at each comma that is outside all brackets and quotes.
fn split(list: &str) -> Result<Vec<&str>, String> {
    let unmatched = |mark| {
        format!("`{mark}` is not matched; if it is part of a value, put that value in quotes")
    };
    let (mut values, mut start, mut open) = (Vec::new(), 0, Vec::new());
    let mut symbols = list.char_indices();
    while let Some((place, symbol)) = symbols.next() {
        match (open.last().copied(), symbol) {
            (Some(quote), _) if QUOTES.contains(&quote) => match symbol {
                '\\' => _ = symbols.next(),
                _ if symbol == quote => _ = open.pop(),
                _ => {}
            },
            (_, '(' | '[' | '{' | '"' | '\'' | '`') => open.push(symbol),
            (Some('('), ')') | (Some('['), ']') | (Some('{'), '}') => _ = open.pop(),
            (_, ')' | ']' | '}') => return Err(unmatched(symbol)),
            (None, ',') => {
                values.push(&list[start..place]);
                start = place + 1;
            }
            _ => {}
        }
    }
    values.push(&list[start..]);
    open.pop().map_or(Ok(values), |mark| Err(unmatched(mark)))
}

/// A value without the quotes around it, if one pair of them holds all of it.
fn unquoted(value: &str) -> &str {
    let inside = |quote| {
        value.strip_prefix(quote)?.strip_suffix(quote).filter(|rest: &&str| !rest.contains(quote))
    };
    QUOTES.into_iter().find_map(inside).unwrap_or(value)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn commas_in_brackets_and_quotes_stay() {
        for (text, values) in [
            ("k=a, b", &["a", "b"][..]),
            (r#"k:=["a,(", ""]"#, &["a,(", ""]),
            ("k=,a==b", &["", "a==b"]),
            ("k=[a, max(b, c)],d", &["[a, max(b, c)]", "d"]),
            (r#"k=if a { "),\"" } else { 1 },b"#, &[r#"if a { "),\"" } else { 1 }"#, "b"]),
            (r#"k="it's, (",'가,나'"#, &["it's, (", "가,나"]),
            (r#"k="a" + "b""#, &[r#""a" + "b""#]),
        ] {
            assert_eq!(Vary::parse(text).unwrap().values, values, "{text}");
        }
        for text in ["k", "k=[a,b", "k=a)", "k=(a]", "k=it's"] {
            assert!(Vary::parse(text).is_err(), "{text}");
        }
    }
}
