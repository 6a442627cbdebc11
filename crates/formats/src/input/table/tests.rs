//! Tables as people save them.

use numball_core::{Goal, ReplyTable, TableError};

use crate::input::{Given, Settings};
use crate::saved::CsvWriter;

/// Each pair as `secret/guess/reply`, or the error.
fn outcome(table: Given<ReplyTable>, goal: Option<Goal>) -> String {
    let mut settings = Settings { table: Some(table), ..Settings::default() };
    settings.spec.goal = goal;
    let rules = match settings.load(&()) {
        Ok(game) => game.rules,
        Err(error) => return error.to_string(),
    };
    let pairs = rules.secrets().flat_map(|secret| rules.guesses().map(move |own| (secret, own)));
    let spell = |(secret, guess)| {
        format!(
            "{}/{}/{}",
            rules.spell(&secret),
            rules.spell(&guess),
            rules.score(&secret, &guess).unwrap()
        )
    };
    Vec::from_iter(pairs.map(spell)).join(" ")
}

fn read(text: &str) -> String {
    outcome(Given::Text(text.into()), None)
}

#[test]
fn a_table_is_read_however_it_was_saved() {
    for text in [
        "secret,guess,reply\na,a,hit\na,q,\"1,0\"\nb,a,\"0,0\"\nb,q,\"1,2\"\n",
        "\u{FEFF}sep=;\r\nSecret;Guess;Reply\r\na;a;\r\n;;\r\na;q;1,0\r\nb;a;0,0\r\nb;q;1,2",
        "Draft, 2\nby me, today\nsecret;guess;reply\na;a;\na;q;1,0\nb;a;0,0\nb;q;1,2",
        "secret; guess; reply\na; a; hit\na; q; \"1,0\"\nb; a; 0,0\nb; q; 1,2",
        ",balls,guess,strikes,secret\n0,0,a,9,a\n1,0,q,1,a\n2,0,a,0,b\n3,2,q,1,b",
        "secret|guess|reply1|reply 2|note\na|a||\na|q|1|0|old\nb|a|0|0\nb|q|1|2",
        "| secret | guess | result |\n|---|---|---|\n|a|a|-|\n|a|q|1,0|\n|b|a|0,0|\n|b|q|1,2|",
        "secret;guess;reply;trial\na;a\na;q;1,0;1\nb;a;0,0;2\nb;q;1,2;3",
        "a;a;hit\na;q;1,0\nb;a;0,0\nb;q;1,2",
        "secret;question;answer\na;a;hit\na;q;1,0\nb;a;0,0\nb;q;1,2",
        "\ta\tq\na\t\t1,0\n\nb\t0,0\t1,2\n",
        ";secret;a;q\n0;a;anything;1,0\n1;b;0,0;1,2",
        "secret;a;q;Notes\na;;1,0;old\nb;0,0;1,2",
        "a;q;secret\n;1,0;a\n0,0;1,2;b",
        ";a;Secret;q\n0;;a;1,0\n1;0,0;b;1,2",
        "My game;;;;\n;;a;q;\n;a;;1,0;\n;b;0,0;1,2;",
        "My game;2024\nsecret;a;q\na;;1,0\n# checked\nb;0,0;1,2",
    ] {
        assert_eq!(read(text), "a/a/hit a/q/1,0 b/a/0,0 b/q/1,2", "{text}");
    }
    assert_eq!(read("animal,p,q,r\na,1,2,3\nb,2,2,2"), "a/p/1 a/q/2 a/r/3 b/p/2 b/q/2 b/r/2");
    assert_eq!(read(",p,q\na,0,0.0\nb,No,no"), "a/p/0 a/q/0.0 b/p/No b/q/no");
    assert_eq!(read("secret\\guess,note\na,1\nb,2"), "a/note/1 b/note/2");
}

#[test]
fn a_bad_or_unclear_table_is_refused_with_its_line() {
    for (text, says) in [
        ("secret,guess,reply\na,p,1\na,q,1\n\nb,p,2", "line 5: no row gives the reply for the"),
        ("secret,guess,reply\n\na,p,1\nb,p,2\na,p,3", "line 5: the reply for the secret `a`"),
        ("secret,guess,reply\na,p,1,2", "line 2: this row has 4 cells"),
        ("secret,guess\na,p", "line 1: the header has no column `reply`"),
        (",p,q\na,1,2\nb,1", "line 3: the reply for the secret `b` and the guess `q` is missing"),
        (",p,q\na,1,2\nb,1,2", "line 3: no guess tells the secrets `a` and `b` apart"),
        (",a,b\na,,hit\nb,1,", "line 2: the guess `b` gets the reply `hit`"),
        (",p,q\na,1,\"2\nb,1,3\n", "line 2: a quote opens here"),
        ("secret;guess;reply1;reply2\na;p;1,2;3", "line 2: the value \"1,2\" has a comma"),
        ("secret,guess,reply", "at least one secret"),
        ("", "there is no table in it"),
        // The shape.
        ("a,p,1\nb,p,2\nc,p,3", "line 1: this could be a matrix, or rows"),
        ("secret,question,reply\na,p,1\nb,p,2", "line 1: this could be a matrix, or rows"),
        ("secret,question,answer\na,p,1\nb,p,2", "line 1: this could be a matrix, or rows"),
        ("cat,yes,no,maybe\ndog,no,yes,no\nowl,maybe,no,no", "this could be a matrix, or rows"),
        (",0,1,2\n0,a,p,1\n1,a,q,1\n2,b,p,2\n3,b,q,1", "line 1: this could be a matrix, or rows"),
        ("question,animal,answer\np,a,1\np,b,2\nq,a,1\nq,b,1", "no header says what the columns"),
        ("a,p,1,1\na,q,1,2\nb,p,2,3\nb,q,1,4", "no header says what the columns are"),
        ("guess,a,b\np,1,2", "a matrix has a row for each secret"),
        ("guess\\secret,a,b\np,1,2", "transpose it"),
        (",animal,barks?,flies?\n0,cat,no,no\n1,dog,yes,no\n3,owl,no,yes", "the column `animal`"),
        // Columns that would give the secret away.
        ("secret,guess,result,trial\na,p,x,1\nb,p,y,2", "line 1: the column `trial` may or may"),
        ("secret,guess,trial\na,p,1\nb,p,2", "the column `trial`"),
        ("secret,guess,strikes,balls,trial\na,p,0,1,1\nb,p,1,0,2", "the column `trial`"),
        (",p,note\na,1,2\nb,2,2", "line 1: the column `note` may or may not be a guess"),
        (",p,q\na,1,2\nb,2,2\nTotal,3,4", "the row `Total` may be a secret"),
        ("secret,p,id\na,1,7\nb,2,8", "the column `id` may or may not be a guess"),
        // One name in two spellings.
        (
            ",p\na,no\nb,No",
            "line 3: the replies `no` and `No` to the guess `p` may be one reply or two",
        ),
        (",p\na,0\nb,0.0", "line 3: the replies `0` and `0.0`"),
        (",p\na,\"1,0\"\nb,\"1, 0\"", "the replies `1,0` and `1, 0`"),
        (",owl,q\nOwl,x,y\ncat,y,x", "line 2: the guess `owl` may or may not be meant to hit"),
        (",01,02\n1,x,y\n2,y,x", "the guess `01` may or may not be meant to hit the secret `1`"),
        ("secret,guess,reply\nowl,p,1\nOwl,q,1", "`owl` and `Owl` count as two names"),
        (",0,1\n0,x,y\n1,z,y\n2,z,x", "line 3: the guess `1` has the name of the secret"),
    ] {
        let found = read(text);
        assert!(found.starts_with("table: ") && found.contains(says), "{text}\n{found}");
    }
}

#[test]
fn the_goal_says_that_a_guess_with_a_secrets_name_hits_it() {
    let table = || Given::Text(",1,2,3\n1,no,no,no\n2,yes,no,no\n3,yes,yes,no".into());
    assert!(outcome(table(), None).contains("has the name of the secret"));
    assert!(outcome(table(), Some(Goal::Hit)).starts_with("1/1/hit 1/2/no"));
}

#[test]
fn values_are_checked_as_a_file_is() {
    let read = |secret: &str, replies: [&str; 2]| {
        let names = |first: &str, last: &str| vec![first.to_owned(), last.into()];
        let reply = |secret: usize, _| Ok::<_, TableError>(replies[secret]);
        outcome(
            Given::Values(
                ReplyTable::try_new(names(secret, "cat"), names("owl", "q"), reply).unwrap(),
            ),
            None,
        )
    };
    assert_eq!(read("owl", ["no", "yes"]), "owl/owl/hit owl/q/no cat/owl/yes cat/q/yes");
    assert!(read("owl", ["no", "No"]).contains("may be one reply or two"));
    assert!(read("Owl", ["no", "yes"]).contains("may or may not be meant to hit"));
}

#[test]
fn what_is_written_reads_back() {
    let rows = [
        ["=a", "'=q", "Aa"],
        ["'=a", "'=q", "aa"],
        ["a;=PI()", "'=q", "-1"],
        ["\"", "'=q", "-1.0"],
    ];
    for for_excel in [false, true] {
        let mut bytes = Vec::new();
        let mut writer = CsvWriter::new(&mut bytes, for_excel).unwrap();
        [["secret", "guess", "reply"]].iter().chain(&rows).for_each(|row| writer.row(row).unwrap());
        writer.finish().unwrap();
        assert_eq!(read(str::from_utf8(&bytes).unwrap()), rows.map(|row| row.join("/")).join(" "));
    }
}
