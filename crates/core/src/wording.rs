//! Messages in the reader's language.
//!
//! A message is written in English, as a template with named holes: see [`say!`](crate::say). While
//! a [`Catalogue`] is [in use](with_catalogue) on a thread, it supplies another language's
//! template, and the same values fill its holes. Text that is already made is never translated.

use std::cell::Cell;
use std::fmt::{Display, Write};

/// The templates of one language.
pub trait Catalogue: Sync {
    /// What stands for an English template, if anything does.
    fn translate(&self, template: &str) -> Option<&str>;

    /// Picks one of a word's `forms`, for a hole such as `{이/가}` that depends on the text `before`
    /// it.
    fn inflect<'a>(&self, before: &str, forms: (&'a str, &'a str)) -> &'a str;
}

thread_local! {
    static IN_USE: Cell<Option<&'static dyn Catalogue>> = const { Cell::new(None) };
}

/// Words all that `work` says on this thread by this catalogue, or in English if there is none.
pub fn with_catalogue<T>(catalogue: Option<&'static dyn Catalogue>, work: impl FnOnce() -> T) -> T {
    struct Restore(Option<&'static dyn Catalogue>);
    impl Drop for Restore {
        fn drop(&mut self) {
            IN_USE.set(self.0);
        }
    }
    let _restore = Restore(IN_USE.replace(catalogue));
    work()
}

/// Whether this thread has a catalogue in use.
pub fn is_translating() -> bool {
    IN_USE.get().is_some()
}

/// The template that the catalogue in use has for this one.
pub fn translation(template: &str) -> Option<&'static str> {
    IN_USE.get()?.translate(template)
}

/// As [`translation`], but the English stands in for a missing one.
pub fn translated(template: &str) -> &str {
    translation(template).unwrap_or(template)
}

/// Puts values into the holes of a template. Braces that are no hole stay as they are.
pub fn fill(template: &str, values: &[(&str, &dyn Display)]) -> String {
    let mut pieces = template.split('{');
    let mut text = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let (hole, rest) = piece.split_once('}').unwrap_or_default();
        if let Some((_, value)) = values.iter().find(|(name, _)| *name == hole) {
            _ = write!(text, "{value}{rest}");
        } else if let Some((forms, catalogue)) = hole.split_once('/').zip(IN_USE.get()) {
            text.extend([catalogue.inflect(&text, forms), rest]);
        } else {
            text.extend(["{", piece]);
        }
    }
    text
}

/// As `format!`, in the reader's [language](crate::wording). Each hole has a name and no format,
/// and is listed after the template.
///
/// ```
/// let left = 5;
/// assert_eq!(numball_core::say!("{left} of {all} fit", left, all = 9 * 8 * 7), "5 of 504 fit");
/// ```
#[macro_export]
macro_rules! say {
    (@value $name:ident) => { $name };
    (@value $name:ident $value:expr) => { $value };
    ($template:literal $(, $name:ident $(= $value:expr)?)* $(,)?) => {
        match ($(&$crate::say!(@value $name $($value)?),)* $crate::wording::translation($template),) {
            ($($name,)* Some(own),) => $crate::wording::fill(own, &[$((stringify!($name), $name)),*]),
            // Through `concat!`, a hole that is not listed fails to compile.
            ($($name,)* None,) => format!(concat!($template) $(, $name = $name)*),
        }
    };
}

/// Words with no holes, in the reader's [language](crate::wording).
#[macro_export]
macro_rules! phrase {
    ($words:literal) => {
        $crate::wording::translated($words)
    };
}
