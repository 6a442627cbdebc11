//! numball as a WebAssembly module. It turns a [`Call`] into a request of `numball-api`, and the
//! response into JSON. `app/worker.ts` is the other side, and `app/protocol.ts` has the shapes.

// Its imports exist only in a browser, but the workspace's lints can read it anywhere.
#![cfg(any(target_family = "wasm", clippy))]

mod host;
mod worker;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use numball_api::{Error, Host, Language, Position, Request, Response, Result, RuleOptions};
use numball_core::{Feedback, Goal, Guesses, Objective, Preset, Scope};
use numball_formats::input::{Game, Notation};
use numball_formats::saved::Saved;
use numball_solver::Strategy;
use serde::Deserialize;
use serde_json::{Map, Value, json};

use self::host::{Browser, Folder};

type Keys = Map<String, Value>;

/// The name under which a tree goes to the page, and comes back to be saved.
const TREE: &str = "tree.json";

#[derive(Deserialize)]
struct Call {
    #[serde(flatten)]
    task: Task,
    /// The names of the files that come with it.
    files: Vec<PathBuf>,
    language: String,
    memory: u64,
    seed: u64,
}

#[derive(Deserialize)]
#[serde(tag = "task", rename_all = "lowercase")]
enum Task {
    /// Answers a command. The keys of its `game` are apart, so that a game is read only once.
    Run { command: String, game: Option<Keys>, keys: Keys },
    /// Describes a game, or tells which of its keys are at fault.
    Describe { game: Keys },
    /// Saves the tree of an earlier answer as the file `out`.
    Save { out: PathBuf, excel: bool, notation: String, imported: bool },
    /// Lists the keys of a game, and the values that a form may offer.
    Vocabulary,
}

/// Answers the call that the worker holds.
fn answer() {
    let call: Call = serde_json::from_slice(&worker::input(0)).expect("the page sends a call");
    call.language.parse::<Language>().unwrap_or_default().speak(|| answer_call(call));
}

fn answer_call(call: Call) {
    let files = call.files.into_iter().zip((1..).map(worker::input)).collect();
    let host = Browser::new(files, call.memory, call.seed);
    let answer = perform(&call.task, &host).and_then(|response| present(response, &host));
    let mut answer = answer.unwrap_or_else(|error| {
        let message = error.explain(host.spelling());
        json!({ "error": message, "outcome": error.outcome() as u8 })
    });
    answer["warnings"] = host.take_warnings().into();
    if let (Task::Describe { game }, Some(_)) = (&call.task, answer.get("error")) {
        answer["fields"] = numball_api::keys_at_fault(game, &host).into();
    }
    worker::tell("answer", &answer);
}

fn perform(task: &Task, host: &Browser) -> Result<Response> {
    match task {
        Task::Run { command, game, keys } => {
            let mut request = Request::from_keys(command, keys)?;
            request.attached.position = game.as_ref().map(|own| start(own, host)).transpose()?;
            request.attached.wants_rendered = true;
            request.attached.on_interim = Some(Box::new(|response, host| {
                present(response, host).iter().for_each(|own| worker::tell("interim", own));
            }));
            numball_api::run(request, host)
        }
        Task::Describe { game } => {
            let mut request = Request::from_keys("rules", &Keys::new())?;
            request.attached.position = Some(start(game, host)?);
            numball_api::run(request, host)
        }
        Task::Save { out, excel, notation, imported } => {
            let text = String::from_utf8_lossy(&host.folder[Path::new(TREE)]);
            let saved = Saved::read(&text, &Preset::Baseball.into(), &[], &())?;
            let game = Game::new(saved.rules.clone(), Some(notation.parse::<Notation>()?));
            let tree = (saved, &Position::new(game));
            numball_api::save_tree(tree, *imported, out, (*excel, None), &[], host)?;
            Ok(Response::default())
        }
        Task::Vocabulary => Ok(Response { json: vocabulary(), ..Response::default() }),
    }
}

fn vocabulary() -> Value {
    fn names(all: &[impl ToString]) -> Value {
        all.iter().map(ToString::to_string).collect()
    }
    json!({
        "game": RuleOptions::keys(),
        "choices": {
            "rules": names(Preset::ALL),
            "repeats": names(Scope::ALL),
            "leading-zero": names(Scope::ALL),
            "feedback": names(Feedback::ALL),
            "guesses": names(Guesses::ALL),
            "goal": names(Goal::ALL),
            "notation": names(Notation::ALL),
            "objective": names(Objective::ALL),
            "strategy": names(Strategy::ALL),
        },
    })
}

/// The start of a game. The last one is kept, since lists and tables take long to read.
fn start(game: &Keys, host: &Browser) -> Result<Position> {
    static LAST: Mutex<Option<(Keys, Folder, Position)>> = Mutex::new(None);
    let mut last = LAST.lock().map_err(Error::new)?;
    if let Some((.., start)) = last.as_ref().filter(|own| own.0 == *game && own.1 == host.folder) {
        start.game().warnings.iter().for_each(|own| host.warn(own.clone().into()));
        return Ok(start.clone());
    }
    let start = RuleOptions::from_keys(game)?.start(Default::default(), host)?;
    *last = Some((game.clone(), host.folder.clone(), start.clone()));
    Ok(start)
}

/// Sends the files of a response, and returns the rest of it.
fn present(response: Response, host: &dyn Host) -> Result<Value> {
    let Response { outcome, json, document, data, failures, tree, rendered, .. } = response;
    failures.iter().for_each(|failure| host.warning(&failure.explain(host.spelling())));
    let mut files =
        BTreeMap::from_iter(rendered.into_iter().map(|(format, bytes)| match &*format {
            "excel" => ("result.excel.csv".to_owned(), bytes),
            extension => (format!("result.{extension}"), bytes),
        }));
    if let Some(write) = data {
        write(files.entry("output.txt".into()).or_default(), host)?;
    }
    let mut answer = json!({ "outcome": outcome as u8, "json": json, "html": document.fragment() });
    if let Some((saved, position)) = tree {
        saved.write_json(files.entry(TREE.into()).or_default())?;
        answer["notation"] = position.log().notation.to_string().into();
        answer["formats"] = numball_api::tree_formats(&saved).map(|own| own.extension()).collect();
    }
    files.iter().for_each(|(name, bytes)| worker::give(name, bytes));
    Ok(answer)
}
