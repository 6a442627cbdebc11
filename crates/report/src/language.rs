//! The languages in which numball speaks. `languages/ko/` has the Korean for each English template.

use std::collections::HashMap;
use std::sync::LazyLock;

use numball_core::keywords;
use numball_core::wording::{self, Catalogue};

keywords! {
    /// A language for documents and errors.
    ///
    /// ```
    /// use numball_core::{Preset, Rules};
    /// use numball_report::Language;
    ///
    /// let rules = Rules::from(Preset::Baseball);
    /// let refusal = Language::Korean.speak(|| rules.guess("1234").unwrap_err().to_string());
    /// assert_eq!(refusal, "`1234`는 4자리인데, 이 게임은 3자리입니다");
    /// ```
    #[derive(Default)]
    Language "language" {
        /// English.
        #[default]
        English = "en",
        /// Korean.
        Korean = "ko",
    }
}

impl Language {
    /// Does `work` with all that it words on this thread in this language. Some errors are worded
    /// when they arise and some when they are shown, so do both within it.
    pub fn speak<T>(self, work: impl FnOnce() -> T) -> T {
        wording::with_catalogue((self == Self::Korean).then_some(&Korean), work)
    }

    /// The language that this thread [speaks](Self::speak).
    pub fn current() -> Self {
        if wording::is_translating() { Self::Korean } else { Self::English }
    }
}

struct Korean;

static KOREAN: LazyLock<HashMap<String, String>> = LazyLock::new(|| {
    let files = [
        include_str!("../languages/ko/documents.toml"),
        include_str!("../languages/ko/messages.toml"),
    ];
    toml::from_str(&files.concat()).expect("a test reads the catalogue")
});

impl Catalogue for Korean {
    fn translate(&self, template: &str) -> Option<&str> {
        KOREAN.get(template).map(String::as_str)
    }

    /// A particle has its first form after a consonant. But `로` follows ㄹ too.
    fn inflect<'a>(&self, before: &str, (closed, open): (&'a str, &'a str)) -> &'a str {
        const RIEUL: u32 = 8;
        const OTHER: u32 = 1;
        let last = before.chars().rfind(|own| own.is_alphanumeric()).unwrap_or_default();
        // Digits and Latin letters end as their Korean readings do.
        let consonant = match last.to_ascii_lowercase() {
            '가'..='힣' => (u32::from(last) - u32::from('가')) % 28,
            '1' | '7' | '8' | 'l' => RIEUL,
            '0' | '3' | '6' | 'm' | 'n' => OTHER,
            _ => 0,
        };
        if consonant == 0 || (consonant == RIEUL && open == "로") { open } else { closed }
    }
}
