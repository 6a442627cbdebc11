//! The limits on memory and on the size of a file.

use std::fs::File;

use crate::runner::{Folder, numball};

/// The exit code of a command, and the most memory that it took.
#[cfg(target_os = "linux")]
fn exit_and_peak(folder: &Folder, arguments: &str) -> (Option<i32>, u64) {
    use std::process::Stdio;

    use wait4::Wait4;

    let mut command = folder.command(arguments);
    let mut child = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    let ended = child.wait4().unwrap();
    (ended.status.code(), ended.rusage.maxrss)
}

#[cfg(target_os = "linux")]
#[test]
fn long_games_of_the_random_player_take_no_more_memory() {
    // Each guess rules out only itself, so a game may last 5,040 guesses.
    let peak = |symbols: usize| {
        let game = format!("--length {symbols} --alphabet 1-{symbols} --feedback shared-only");
        exit_and_peak(&Folder::new(), &format!("compare {game} --threads 1 --time-limit 0")).1
    };
    let (small, large) = (peak(3), peak(7));
    assert!(large < small + (24 << 20), "{small} and {large}");
}

#[cfg(target_os = "linux")]
#[test]
fn writing_a_tree_stays_within_the_estimate() {
    let folder = Folder::new();
    let estimate_and_peak = |game: &str, flags: &str| {
        let memory = folder.run(&format!("rules {game} --json")).json()["memory"].as_u64().unwrap();
        let arguments = format!("solve {game} --strategy first --memory {memory} {flags}");
        let (exit, peak) = exit_and_peak(&folder, &arguments);
        assert_eq!(exit, Some(0), "{game}");
        (memory, peak)
    };
    // The program's own code is far larger in a debug build, so only the growth is compared.
    let formats = "--out t.html --out t.dot --dot-levels 99 --out t.txt";
    let (least, idle) = estimate_and_peak("--length 1", formats);
    let (estimate, peak) = estimate_and_peak("--length 5 --alphabet 1-7 --repeats all", formats);
    assert!(peak <= idle + estimate - least, "{peak} - {idle} for {estimate} - {least}");
}

#[cfg(target_os = "linux")]
#[test]
fn a_certificate_stays_within_the_memory() {
    let (folder, certified) = (Folder::new(), "--certificate proof.jsonl --memory 15M --threads 2");
    let reply = "[number(secret)%17==number(guess)%17,number(secret)/17==number(guess)/17]";
    let game = format!("--length 3 --alphabet 0-6 --repeats all --reply '{reply}'");
    // The program's own code is far larger in a debug build, so only the growth is compared.
    let (_, idle) = exit_and_peak(&folder, "solve --length 1 --reply strikes --threads 2");
    let (exit, peak) = exit_and_peak(&folder, &format!("solve {game} {certified} --time-limit 3"));
    assert!(exit == Some(0) && peak < idle + 15_000_000, "{peak} and {idle}");
}

#[test]
fn threads_count_towards_the_estimate() {
    numball("solve --length 2 --memory 16MiB --threads 8").exits(0);
    let run = numball("solve --length 2 --memory 16MiB --threads 500").exits(2);
    run.complains("on 500 threads").complains("a larger --memory or a smaller --threads");
}

#[test]
fn a_file_over_the_limit_is_refused_by_its_size() {
    let folder = Folder::new();
    // It is all one hole, and takes no room.
    File::create(folder.path("big")).unwrap().set_len((1 << 30) + 1).unwrap();
    for arguments in
        ["count big", "verify big", "rules --secrets big", "work big", "solve --checkpoint big"]
    {
        folder.run(arguments).exits(2).complains("longer than 1 GiB");
    }
    folder.run("check big --memory 1GiB").exits(2).complains("a file of 1073741825 bytes");

    let mut file = File::open(folder.path("big")).unwrap();
    let output = folder.command("count -").stdin(file.try_clone().unwrap()).output().unwrap();
    let read = std::io::Seek::stream_position(&mut file).unwrap();
    assert_eq!((output.status.code(), read), (Some(2), 0));
}
