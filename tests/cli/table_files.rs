//! The files that `--table` reads.

use crate::runner::{Folder, Run};

/// The rows that `score --all` writes of a table.
fn rewritten(table: &str) -> Run {
    Folder::new().write("t.csv", table).run("score --all --table t.csv")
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
    for flags in [
        "--alphabet 0-3",
        "--alphabet 0-3 --feedback positional",
        "--alphabet 0-3 --feedback shared-only",
        "--alphabet 0-3 --reply '-(sum(secret) % 3)'",
        r#"--alphabet 0-3 --reply 'if strikes > 0 { "A" } else { "a" }'"#,
        r#"--alphabet "='\";" --repeats all"#,
        r#"--alphabet "='\";" --repeats all --excel"#,
    ] {
        let (folder, game) =
            (Folder::new(), format!("--length 2 {}", flags.replace("--excel", "")));
        folder.write("t.csv", folder.run(&format!("score --all --length 2 {flags}")).stdout);
        folder.run(&format!("score --check t.csv {game}")).exits(0);
        let total = |game: &str| folder.run(&format!("solve --json {game}")).exits(0).json();
        assert_eq!(total("--table t.csv")["total"], total(&game)["total"], "{flags}");
        assert_eq!(folder.run("score --check t.csv --table t.csv").exits(0).stderr, "");
    }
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
