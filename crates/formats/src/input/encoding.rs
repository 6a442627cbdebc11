//! The names of encodings.

use std::fmt;
use std::str::FromStr;

use encoding_rs::{BIG5, EUC_KR, GBK, MACINTOSH, SHIFT_JIS, UTF_8, WINDOWS_874};
use numball_core::say;

use crate::input::InputError;

/// Names that Windows and Python use, and browsers do not. They are written without `-` and `_`.
const ALIASES: &[(&[&str], &encoding_rs::Encoding)] = &[
    (&["cp949", "ms949", "uhc"], EUC_KR),
    (&["cp936", "ms936"], GBK),
    (&["cp932"], SHIFT_JIS),
    (&["cp950"], BIG5),
    (&["cp874"], WINDOWS_874),
    (&["macroman"], MACINTOSH),
    (&["utf8sig"], UTF_8),
];

/// A way to store text as bytes. It is parsed from a name such as `cp949`, `windows-1251` or `gbk`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encoding(pub(super) &'static encoding_rs::Encoding);

impl fmt::Display for Encoding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // What browsers call EUC-KR is the larger encoding of Korean Windows.
        f.pad(if self.0 == EUC_KR { "CP949" } else { self.0.name() })
    }
}

impl FromStr for Encoding {
    type Err = InputError;

    fn from_str(name: &str) -> Result<Self, InputError> {
        let dashed = name.trim().to_lowercase().replace('_', "-");
        let bare = dashed.replace('-', "");
        let known = |name: &str| encoding_rs::Encoding::for_label_no_replacement(name.as_bytes());
        let alias = ALIASES.iter().find(|(names, _)| names.contains(&bare.as_str()));
        let found =
            [name, &dashed, &bare, &bare.replace("utf", "utf-")].into_iter().find_map(known);
        found.or(alias.map(|&(_, encoding)| encoding)).map(Self).ok_or_else(|| {
            InputError::new(say!(
                "unknown encoding {name}; expected a name such as utf-8, cp949, windows-1252, \
                 windows-1251, gbk, big5 or shift_jis",
                name = format!("{name:?}")
            ))
        })
    }
}
