use crate::{Document, Emphasis, Format, Save, Table, Text, plain};

fn written(result: &impl Save, format: Format) -> String {
    let mut bytes = Vec::new();
    result.write(format, &mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
}

/// Has `words` in every place that takes text.
fn filled(words: &str) -> Document {
    let mut table = Table::new([words]).titled(words);
    table.row([words]);
    let mut document = Document::new(words);
    document.heading(words).paragraph(Text::marked(Emphasis::Bad, words)).note(words);
    document.list([words]).fact(words, words).table(table).preformatted(words);
    document
}

#[test]
fn blocks_are_laid_out_for_a_terminal() {
    let mut table = Table::new(["guess", "n"]).numeric([1]).titled("Korean is two columns wide:");
    table.row(["가나다", "5"]);
    table.row(["abc", "36"]);
    let mut document = Document::new("not shown");
    document.fact("Game", Text::lines("one\ntwo")).long_only(|long| _ = long.paragraph("long"));
    document
        .fact("Symmetries", "6")
        .table(table)
        .note("note")
        .heading("Top")
        .preformatted("a\n b\n");
    let expected = "Game:       one\n            two\nSymmetries: 6\n\n\
        Korean is two columns wide:\nguess    n\n가나다   5\nabc     36\nnote\n\nTop\na\n b";
    assert_eq!(document.text(&plain), expected);
}

#[test]
fn each_form_has_its_own_blocks() {
    let mut document = Document::new("title");
    document.short_only(|own| _ = own.note("brief")).long_only(|own| _ = own.note("wordy"));
    let long = [Format::Markdown, Format::Html].map(|format| written(&document, format));
    assert!(long.iter().all(|own| own.contains("wordy") && !own.contains("brief")));
    let short = [written(&document, Format::Text), document.fragment()];
    assert!(short.iter().all(|own| own.contains("brief") && !own.contains("wordy")));
}

#[test]
fn text_stays_text_in_every_renderer() {
    let document = filled("<i>\x1b[2J\u{9b}\"");
    let html = r"&lt;i&gt;\u{1b}[2J\u{9b}&quot;";
    for (shown, expected, times) in [
        (document.text(&plain), r#"<i>\u{1b}[2J\u{9b}""#, 10),
        (written(&document, Format::Markdown), r#"\<i\>\\u{1b}\[2J\\u{9b}""#, 10),
        (written(&document, Format::Html), html, 13),
        (document.fragment(), html, 11),
    ] {
        assert_eq!(shown.matches(expected).count(), times, "{shown}");
        assert!(!shown.contains(|own: char| own.is_control() && own != '\n'), "{shown}");
    }
}

#[test]
fn text_begins_no_block_of_markdown() {
    for (words, expected) in [
        ("- a", "\n\\- a\n"),
        ("    a", "\na\n"),
        ("# a", "\n\\# a\n"),
        ("12. a", "\n12\\. a\n"),
        ("1.5 a", "\n1.5 a\n"),
        ("```", "\n``````\n```\n``````\n"),
    ] {
        let shown = written(&filled(words), Format::Markdown);
        assert!(shown.contains(expected), "{shown}");
    }
}

#[test]
fn cells_stay_text() {
    let mut table = Table::new(["code", "n"]).numeric([1]);
    table.row(["=a|<b", "2"]);
    assert_eq!(written(&table, Format::Csv), "code,n\n'=a|<b,2\n");
    assert_eq!(written(&table, Format::Markdown), "| code | n |\n|---|--:|\n| =a\\|\\<b | 2 |\n");
}

#[test]
fn a_spreadsheet_that_separates_by_semicolons_finds_no_formula() {
    let mut table = Table::new(["n", "code"]);
    table.row(["1", "a;=PI()"]);
    for format in [Format::Csv, Format::Excel] {
        let shown = written(&table, format);
        assert!(shown.contains("PI()") && !shown.contains(";="), "{shown}");
    }
}
