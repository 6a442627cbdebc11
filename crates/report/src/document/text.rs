//! Words, some of which stand out.

/// Marks up words that should stand out, for example with a terminal's colours. The words have no
/// control characters.
pub type Paint<'a> = &'a dyn Fn(Emphasis, &str) -> String;

/// Why some words should stand out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Emphasis {
    /// They are a heading, or the answer.
    Strong,
    /// They say that a check has passed.
    Good,
    /// They warn.
    Doubtful,
    /// They say that something has failed.
    Bad,
}

/// Marks nothing: `&plain` is a [`Paint`].
pub fn plain(_: Emphasis, text: &str) -> String {
    text.to_owned()
}

/// Lines of words. A line end within the words is spelled out, like any control character.
#[derive(Clone, Debug, Default)]
pub struct Text(Vec<Span>);

#[derive(Clone, Debug)]
enum Span {
    Words(Option<Emphasis>, String),
    LineEnd,
}

impl<T: Into<String>> From<T> for Text {
    fn from(words: T) -> Self {
        Self(vec![Span::Words(None, words.into())])
    }
}

impl Text {
    /// Words that stand out.
    pub fn marked(emphasis: Emphasis, words: impl Into<String>) -> Self {
        Self(vec![Span::Words(Some(emphasis), words.into())])
    }

    /// A line for each line of `text`.
    pub fn lines(text: &str) -> Self {
        text.lines().map(Self::from).reduce(Self::line).unwrap_or_default()
    }

    /// Goes on in the same line.
    #[must_use]
    pub fn and(mut self, more: impl Into<Self>) -> Self {
        self.0.extend(more.into().0);
        self
    }

    /// Goes on in a new line.
    #[must_use]
    pub fn line(mut self, more: impl Into<Self>) -> Self {
        self.0.push(Span::LineEnd);
        self.and(more)
    }

    /// The lines for a renderer, which says how words are escaped and then how they are marked.
    pub(crate) fn render(&self, escape: fn(&str) -> String, paint: Paint) -> Vec<String> {
        let span = |span: &Span| match span {
            Span::Words(Some(emphasis), words) => paint(*emphasis, &escape(words)),
            Span::Words(None, words) => escape(words),
            Span::LineEnd => String::new(),
        };
        let lines = self.0.split(|span| matches!(span, Span::LineEnd));
        lines.map(|line| line.iter().map(span).collect()).collect()
    }
}
