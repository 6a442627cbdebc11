//! Settings that users write as one of a few words.

use crate::say;
use crate::wording::translated;

/// A word that is not among those a setting accepts.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", say!(
    "unknown {setting} `{word}`; {advice}",
    setting = translated(setting),
    word,
    advice
))]
pub struct UnknownWord {
    setting: &'static str,
    word: String,
    advice: String,
}

impl UnknownWord {
    /// The one of `all` whose name is `word`, in either case.
    pub fn look_up<T: Copy>(
        setting: &'static str,
        word: &str,
        all: &[T],
        name: fn(T) -> &'static str,
    ) -> Result<T, Self> {
        let names: Vec<&str> = all.iter().copied().map(name).collect();
        let known = names.iter().position(|name| name.eq_ignore_ascii_case(word));
        known.map(|index| all[index]).ok_or_else(|| Self::new(setting, word, &names))
    }

    /// Refuses `word` as a `setting`, naming the nearest of `known` and then all of them.
    pub fn new(setting: &'static str, word: &str, known: &[&str]) -> Self {
        let lower = word.to_lowercase();
        let nearest = known
            .iter()
            .map(|name| (strsim::jaro_winkler(&lower, name), name))
            .filter(|&(likeness, _)| likeness > 0.75)
            .max_by(|a, b| a.0.total_cmp(&b.0));
        let all = known.join(", ");
        let advice = match nearest {
            Some((_, name)) => say!("did you mean `{name}`? The choices are: {all}", name, all),
            None => say!("the choices are: {all}", all),
        };
        Self { setting, word: word.to_owned(), advice }
    }
}

/// Declares an enum whose variants are each spelled one way in flags, rule files and JSON.
#[macro_export]
macro_rules! keywords {
    (
        $(#[$meta:meta])*
        $name:ident $setting:literal { $($(#[$doc:meta])* $variant:ident = $word:literal,)+ }
    ) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
        #[serde(try_from = "String")]
        pub enum $name {
            $($(#[$doc])* #[serde(rename = $word)] $variant,)+
        }

        impl $name {
            /// Every value.
            pub const ALL: &[Self] = &[$(Self::$variant),+];

            /// The word for this value in flags and files.
            pub fn name(self) -> &'static str {
                match self { $(Self::$variant => $word,)+ }
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(self.name())
            }
        }

        impl std::str::FromStr for $name {
            type Err = $crate::UnknownWord;

            fn from_str(word: &str) -> Result<Self, Self::Err> {
                $crate::UnknownWord::look_up($setting, word, Self::ALL, Self::name)
            }
        }

        impl TryFrom<String> for $name {
            type Error = $crate::UnknownWord;

            fn try_from(word: String) -> Result<Self, Self::Error> {
                word.parse()
            }
        }
    };
}
