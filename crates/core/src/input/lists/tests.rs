//! Lists and weights as people save them.

use crate::input::Settings;

#[test]
fn weights_are_read_however_they_were_saved() {
    for text in [
        "123 40\n124 0",
        "Friday weights\r\n\r\ncode;weight\r\n123;40\r\n;\r\n124;0\r\n",
        "weight,code,note\n40.0,123.0,often\n0,124,never",
        "1 2 3\t40 # often\n124: 0\n123 40",
    ] {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, text).unwrap();
        let mut settings = Settings::default();
        settings.weights = Some(file.path().to_owned());
        let expected = vec![("123".to_owned(), 40), ("124".to_owned(), 0)];
        assert_eq!(settings.load().unwrap().rules.spec().weights, Some(expected), "{text}");
    }
}

#[test]
fn only_quotes_in_pairs_are_dropped_from_a_list() {
    for (text, expected) in [
        ("'tis\nits'\nit's", ["'tis", "it's", "its'"]),
        ("\"ab\nab\"\n\"a'", ["\"a'", "\"ab", "ab\""]),
        ("\"'tis\"\n'abcd'\n=\"0123\"", ["'tis", "0123", "abcd"]),
        ("[\"ab\", 'cd', \"e'\"]", ["ab", "cd", "e'"]),
        ("\"1 2\"\n\"2 1\"\n\"\"\n3 1", ["12", "21", "31"]),
    ] {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, text).unwrap();
        let mut settings = Settings::default();
        settings.secrets = Some(file.path().to_owned());
        let rules = settings.load().unwrap().rules;
        assert_eq!(Vec::from_iter(rules.secrets().map(|code| rules.spell(&code))), expected);
    }
}
