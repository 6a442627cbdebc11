//! The files that `--table` reads.

use crate::runner::{Folder, Run};

/// The rows that `score --all` writes of a table.
fn rewritten(table: &str) -> Run {
    Folder::new().write("t.csv", table).run("score --all --table t.csv")
}

#[test]
fn a_table_is_read_however_it_was_saved() {
    let expected = "secret,guess,reply\na,a,hit\na,q,\"1,0\"\nb,a,\"0,0\"\nb,q,\"1.0,2\"\n";
    for (text, warning) in [
        (expected, ""),
        (
            "\u{FEFF}sep=;\r\nSecret;Guess;Reply\r\na;a;\r\n;;\r\na;q;1,0\r\nb;a;0,0\r\nb;q;1.0,2",
            "",
        ),
        (",balls,guess,strikes,secret\n0,0,a,9,a\n1,0,q,1,a\n2,0,a,0,b\n3,2,q,1.0,b", ""),
        ("a, a, hit, hit\na, q, 1, 0\nb, a, 0, 0\nb, q, 1.0, 2", "no header"),
        ("code|try|x|y\na|a||\na|q|1|0\nb|a|0|0\nb|q|1.0|2", "taken for a header"),
        ("secret;guess;reply;by\na;a\na;q;1,0;me\nb;a;0,0\nb;q;1.0,2", "`by` is no part"),
        ("\ta\tq\na\t\t1,0\n\nb\t0,0\t1.0,2\n", ""),
        (";secret;a;q\n0;a;anything;1,0\n1;b;0,0;1.0,2", ""),
        ("My game;;;;\n;;a;q;\n;a;;1,0;\n;b;0,0;1.0,2;", "title"),
    ] {
        let run = rewritten(text).exits(0).complains(warning);
        assert_eq!((&*run.stdout, run.stderr.is_empty()), (expected, warning.is_empty()), "{text}");
    }
}

#[test]
fn names_are_any_text() {
    let table = "secret,guess,reply\n\"a, \"\"b\"\"\",'=x,<i>\n#2 c,'=x,\"two\nlines\"\n";
    assert_eq!(rewritten(table).exits(0).stdout, table);
    let folder = Folder::new();
    folder.write("t.csv", table).write("w.csv", "code,weight\n\"a, \"\"b\"\"\",3\n#2 c 4\n");
    assert_eq!(folder.run("solve --json --table t.csv --weights w.csv").json()["total"], 7);
}

#[test]
fn what_score_writes_is_the_same_game() {
    for flags in
        ["", "--feedback positional", "--feedback shared-only", "--reply '-(sum(secret) % 3)'"]
    {
        let (folder, game) = (Folder::new(), format!("--length 2 --alphabet 0-3 {flags}"));
        folder.write("t.csv", folder.run(&format!("score --all {game}")).stdout);
        let total = |game: &str| folder.run(&format!("solve --json {game}")).exits(0).json();
        assert_eq!(total("--table t.csv")["total"], total(&game)["total"], "{flags}");
        assert_eq!(folder.run("score --check t.csv --table t.csv").exits(0).stderr, "");
    }
}

#[test]
fn a_bad_table_is_refused_with_its_line() {
    for (text, says) in [
        ("secret,guess,reply\na,p,1\na,q,1\n\nb,p,2", "line 5: no row gives the reply for the"),
        ("secret,guess,reply\n\na,p,1\nb,p,2\na,p,3", "is `3` here, but `1` in line 3"),
        ("secret,guess,reply\na,p,1,2", "line 2: this row has 4 cells"),
        ("secret,guess\na,p", "line 1: the header has no column `reply`"),
        (",p,q\na,1,2\nb,1", "line 3: the reply for the secret `b` and the guess `q` is missing"),
        (",p,q\na,1,2\nb,1,2", "line 3: no guess tells the secrets `a` and `b` apart"),
        (",a,b\na,,hit\nb,1,", "line 2: the guess `b` gets the reply `hit`"),
        (",p,q\na,1,\"2\nb,1,3\n", "line 2: a quote opens here"),
        ("a,p,1\nb,p,2\nc,p,3", "line 1: this could be a matrix, or rows"),
        (",0,1,2\n0,a,p,1\n1,a,q,1\n2,b,p,2\n3,b,q,1", "line 1: this could be a matrix, or rows"),
        ("guess,a,b\np,1,2", "a matrix has a row for each secret"),
        ("guess\\secret,a,b\np,1,2", "transpose it"),
        (",animal,barks?,flies?\n0,cat,no,no\n1,dog,yes,no\n3,owl,no,yes", "the column `animal`"),
        ("secret;guess;x;y\na;p;1,2;3\nb;p;1;2,3", "line 2: the value \"1,2\" has a comma"),
        ("secret,guess,reply", "at least one secret"),
        ("", "there is no table in it"),
    ] {
        rewritten(text).exits(2).complains("t.csv: ").complains(says);
    }
}

#[test]
fn likely_slips_are_warned_of() {
    rewritten(",01,02\n1,x,y\n2,y,x").complains("the guess `01` does not hit the secret `1`");
    rewritten(",p,Notes\na,1,old\nb,2,new").complains("the column `Notes` is read as a guess");
    rewritten(",p,q\na,1,1.0\nb,2,1").complains("`1` and `1.0` count as different replies");
    rewritten("secret,guess,result,weight\na,p,x,1\nb,p,y,2")
        .complains("`result`, `weight` are joined");
    let timed = rewritten("secret,guess,reply,reply_time\na,p,x,1\nb,p,y,2");
    timed.complains("`reply_time` is no part").prints("a,p,x\n");
    rewritten(",0,1\n0,x,y\n1,z,y\n2,z,x").complains("line 3: the guess `1` hits the secret `1`");
}

#[test]
fn messages_suit_a_table() {
    let folder = Folder::new();
    for table in
        ["secret,hint,q\ncat,no,no\ndog,yes,no", "secret,guess,reply\ncat,hint,no\ndog,hint,yes"]
    {
        folder.write("t.csv", table);
        for command in ["count t.csv", "count --rules t.csv", "sweep t.csv"] {
            folder.run(command).exits(2).complains("for a table of replies, use --table FILE");
        }
    }
    folder.run("play --table t.csv").prints("type /hint, undo,");
    let run = folder.run("solve --table t.csv --memory 1KiB").exits(2);
    run.complains("use a larger --memory or a smaller --table\n");
}
