//! Files come from a source, which can stop the reading.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};

use numball_core::Preset;
use numball_formats::input::{Given, Opened, Settings, Source, read_bytes, read_stored};
use numball_formats::saved::Saved;

/// An endless file that begins with some text and claims a size. It stops after so many polls.
struct Impatient(&'static str, Option<u64>, Cell<usize>);

impl Source for Impatient {
    fn open(&self, _: &Path) -> io::Result<Opened<'_>> {
        Ok(Opened { reader: Box::new(self.0.as_bytes().chain(io::repeat(b' '))), size: self.1 })
    }

    fn poll(&self) -> io::Result<()> {
        let left = self.2.get().checked_sub(1).ok_or(ErrorKind::TimedOut)?;
        self.2.set(left);
        Ok(())
    }
}

#[test]
fn a_source_stops_a_long_file_table_or_tree_with_its_own_error() {
    let source = || Impatient("", None, 2.into());
    let is_stop = |error: Option<&io::Error>| error.unwrap().kind() == ErrorKind::TimedOut;
    assert!(is_stop(read_bytes(&source(), Path::new("f")).unwrap_err().io_error()));
    let mut settings = Settings::default();
    settings.table =
        Some(Given::Text("secret,guess,reply\n".to_owned() + &"a,p,1\n".repeat(50_000)));
    assert!(is_stop(settings.load(&source()).unwrap_err().io_error()));
    for (start, row) in [("{", " "), ("secret,guesses,path\n", "# remark\n"), ("", "123,456\n")] {
        let text = start.to_owned() + &row.repeat(300_000 / row.len());
        let read = Saved::read(&text, &Preset::Baseball.into(), &[], &source());
        assert!(is_stop(read.unwrap_err().io_error()), "{start}{row}");
    }
}

#[test]
fn only_numballs_own_files_may_pass_the_limit() {
    let read = |start| read_stored(&Impatient(start, Some(1 << 31), 2.into()), Path::new("f"));
    assert!(read("123").unwrap_err().to_string().starts_with("f: it is longer than 1 GiB"));
    assert!(read("numball job").unwrap_err().io_error().is_some());
}

#[test]
fn a_rule_file_names_files_beside_it_and_values_replace_them() {
    let files = BTreeMap::from([
        (PathBuf::from("games/g.toml"), b"secrets = 'w.txt'\nencoding = 'latin1'".to_vec()),
        (PathBuf::from("games/w.txt"), b"caf\xE9\nthym\nmiel".to_vec()),
    ]);
    let count = |settings: Settings| settings.load(&files).map(|game| game.rules.secret_count());
    let of_file = Settings::named("games/g.toml", None, &files).unwrap();
    assert!(of_file.files().eq([Path::new("games/w.txt")]));
    assert_eq!(count(of_file.clone()), Ok(3));
    let mut own = Settings::default();
    own.secrets = Some(Given::Values(vec!["ab".into(), "ba".into()]));
    assert_eq!(count(own.or(of_file)), Ok(2));
    let refused = count(Settings::from_toml("secrets = 'games/w.txt'").unwrap()).unwrap_err();
    assert!(refused.to_string().starts_with("games/w.txt: line 1: this line is not text in UTF-8"));
}
