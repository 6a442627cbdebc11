//! What all commands share.

use std::io;

use crate::runner::{Folder, numball};

#[test]
fn completions_come_from_the_binary() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        numball(&format!("completions {shell}")).exits(0).prints("numball");
    }
}

#[test]
fn a_mistyped_command_is_refused_with_the_near_one() {
    numball("completion bash").exits(2).complains("completions");
}

#[test]
fn a_closed_pipe_is_no_error() {
    let (reader, writer) = io::pipe().unwrap();
    drop(reader);
    let folder = Folder::new();
    let output = folder.command("completions bash").stdout(writer).output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
}
