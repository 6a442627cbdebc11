//! Requests against a host with a clock of its own, so that no test depends on the machine's speed.

use std::sync::Mutex;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::time::Duration;

use numball_api::{
    Disk, ErrorKind, Files, Host, Monitor, Outcome, Request, Response, Result, Spelling,
};
use numball_solver::Resources;
use serde_json::{Value, json};

/// Ten milliseconds pass each time that the clock is read.
#[derive(Default)]
struct Ticking {
    ticks: AtomicU32,
    /// How often it is asked before it says to stop.
    patience: Option<AtomicU32>,
    warnings: Mutex<Vec<String>>,
}

impl Monitor for Ticking {
    fn now(&self) -> Duration {
        Duration::from_millis(10) * self.ticks.fetch_add(1, Relaxed)
    }

    fn should_stop(&self) -> bool {
        let spend =
            |left: &AtomicU32| left.fetch_update(Relaxed, Relaxed, |own| own.checked_sub(1));
        self.patience.as_ref().is_some_and(|left| spend(left).is_err())
    }

    fn warning(&self, text: &str) {
        self.warnings.lock().unwrap().push(text.to_owned());
    }
}

impl Host for Ticking {
    fn files(&self) -> &dyn Files {
        &Disk::WITHOUT_STANDARD_INPUT
    }

    fn resources(&self) -> Resources {
        Resources { threads: Some(1), memory: Some(1 << 30), ..Resources::default() }
    }
}

fn run(request: Value, host: &Ticking) -> Result<Response> {
    numball_api::run(serde_json::from_value(request).unwrap(), host)
}

/// Requests that would take minutes or years.
fn long_requests() -> Vec<Value> {
    let huge =
        json!({ "length": 10, "alphabet": "0-9", "repeats": "all", "clue": "0123456789 1 1" });
    let large = json!({ "rules": "super-mastermind" });
    let formula =
        json!({ "length": 7, "alphabet": "0-9", "repeats": "all", "where": "sum(secret) == 9" });
    let asked = [
        ("count", &huge),
        ("rules", &formula),
        ("puzzle", &formula),
        ("solve", &large),
        ("equilibrium", &large),
        ("duel", &large),
        ("static", &large),
        ("compare", &large),
    ];
    let request = |(command, game): (&str, &Value)| {
        let mut request = game.clone();
        request["do"] = command.into();
        request
    };
    asked.map(request).into()
}

#[test]
fn every_piece_of_work_keeps_the_hosts_time() {
    for mut request in long_requests() {
        request["time-limit"] = 0.5.into();
        match run(request.clone(), &Ticking::default()) {
            Ok(response) => assert_ne!(response.json["status"], "optimal", "{request}"),
            Err(error) => assert_eq!(error.kind(), ErrorKind::OutOfTime, "{request}"),
        }
    }
}

#[test]
fn every_piece_of_work_stops_when_the_host_asks() {
    for request in long_requests() {
        let host = Ticking { patience: Some(5.into()), ..Ticking::default() };
        let outcome =
            run(request.clone(), &host).map_or_else(|own| own.outcome(), |own| own.outcome);
        assert_eq!(outcome, Outcome::Interrupted, "{request}");
    }
}

#[test]
fn a_checkpoint_serves_one_run_at_a_time() {
    let (folder, host) = (tempfile::tempdir().unwrap(), Ticking::default());
    let path = folder.path().join("proof.checkpoint");
    let request = json!({ "do": "solve", "alphabet": "1-4", "checkpoint": path });
    let lock = host.files().lock(&path).unwrap();
    let refusal = run(request.clone(), &host).err().unwrap();
    assert!(refusal.explain(host.spelling()).contains("another run is using it"));
    drop(lock);
    assert_eq!(run(request, &host).unwrap().json["status"], "optimal");
    assert_eq!(host.files().list(folder.path()).unwrap(), ["proof.checkpoint"]);
}

#[test]
fn a_stopped_run_replaces_only_what_is_worse_or_for_another_question() {
    let folder = tempfile::tempdir().unwrap();
    let (tree, page) = (folder.path().join("tree.json"), folder.path().join("tree.html"));
    for (earlier, is_kept) in [
        (json!({}), true),
        (json!({ "objective": "average" }), true),
        (json!({ "strategy": "first" }), false),
        (json!({ "alphabet": "1-5" }), false),
        (json!({ "clue": "123 1 1" }), false),
    ] {
        let mut request = earlier.clone();
        (request["do"], request["out"]) = ("solve".into(), json!([tree, page]));
        run(request, &Ticking::default()).unwrap();
        let contents = || [&tree, &page].map(|path| std::fs::read(path).unwrap());
        let (before, host) = (contents(), Ticking::default());
        run(json!({ "do": "solve", "time-limit": 0, "out": [tree, page] }), &host).unwrap();
        assert_eq!(contents() == before, is_kept, "{earlier}");
        assert_eq!(host.warnings.lock().unwrap().len(), if is_kept { 2 } else { 0 }, "{earlier}");
    }
}

#[test]
fn interim_results_improve_and_each_is_a_whole_tree_with_a_true_bound() {
    for keys in [
        json!({ "do": "solve", "rules": "mastermind", "objective": "average" }),
        json!({ "do": "solve", "alphabet": "1-5", "lies": 1 }),
    ] {
        let (sender, shown) = std::sync::mpsc::channel();
        let mut request = serde_json::from_value::<Request>(keys.clone()).unwrap();
        request.attached.on_interim = Some(Box::new(move |own, _| sender.send(own).unwrap()));
        let last = numball_api::run(request, &Ticking::default()).unwrap();
        assert_eq!(last.json, run(keys.clone(), &Ticking::default()).unwrap().json);
        let mut figures = Vec::new();
        for Response { json, tree, .. } in shown.try_iter().chain([last]) {
            assert_eq!(json.get("lies"), keys.get("lies"));
            tree.unwrap().0.verify(&|| false).unwrap();
            figures.push([&json["bound"], &json["value"]].map(|own| own.as_u64().unwrap()));
        }
        assert!(figures.len() > 1, "{keys}");
        let improves = |old: &[u64; 2], new: &[u64; 2]| old[0] <= new[0] && old[1] >= new[1];
        assert!(figures.is_sorted_by(improves), "{figures:?}");
    }
}

#[test]
fn a_board_tells_what_a_screen_shows() {
    let contradictory = ["123 1 1", "356 0 1", "327 2 0", "489 0 1"];
    for (mut request, place, expected) in [
        (json!({ "clue": ["123 1 1", "356 1 0"] }), "/boards/0/rows/1/left", json!(5)),
        (json!({ "clue": "123 3 0" }), "/secrets", json!(["123"])),
        (json!({ "clue": "123 1 1" }), "/secrets", json!(null)),
        (json!({ "clue": "123 1 1", "guess": "123" }), "/offer/boards/0/replies/0/left", json!(0)),
        (
            json!({ "clue": "123 1 1", "guess": "123" }),
            "/offer/boards/0/replies/8/reply",
            json!("3S 0B"),
        ),
        (json!({ "clue": contradictory }), "/boards/0/rows/1/fixes/0/clue", json!("356 1S 0B")),
        (json!({ "clue": contradictory, "lies": 1 }), "/diagnosis", json!(null)),
        (json!({ "adversary": true, "guess": "123" }), "/boards/0/rows/0/hit", json!(false)),
        (json!({ "seed": 7, "guess": "123" }), "/secrets", json!(null)),
        (json!({ "pattern": "{guess}={strikes}{balls}" }), "/patterns/1", json!("{guess} {reply}")),
    ] {
        request["do"] = "board".into();
        let board = run(request.clone(), &Ticking::default()).unwrap().json;
        assert_eq!(board.pointer(place), Some(&expected), "{request}");
    }
}

#[test]
fn a_board_refuses_replies_that_its_setter_did_not_give() {
    let host = Ticking::default();
    let told = run(json!({ "do": "board", "seed": 7, "give-up": true }), &host).unwrap().json;
    let clue = format!("{} 0 0", told["secrets"][0].as_str().unwrap());
    let refusal = run(json!({ "do": "board", "seed": 7, "clue": clue }), &host).err().unwrap();
    assert!(refusal.explain(host.spelling()).contains("not those of the game"));
}

#[test]
fn a_refusal_names_a_setting_as_the_front_end_does() {
    for (key, value) in [("boards", "2"), ("objective", "average")] {
        let request = json!({ "do": "solve", "length": 2, "feedback": "positional", "false-tiles": 1, key: value });
        let error = run(request, &Ticking::default()).err().unwrap();
        assert!(error.explain(Spelling::Flags).contains("`false-tiles`"), "{key}");
        assert!(error.explain(Spelling::Keywords).contains("`false_tiles`"), "{key}");
    }
}
