//! `numball check`: confirms a certificate, with no help from the solver.

mod wanted;

use std::io::{BufReader, Read};
use std::path::{Path, PathBuf};

use numball_check::{Certificate, Error as CheckError, Limits, Verdict};
use numball_core::{phrase, say};
use numball_formats::input::{Opened, Source};
use numball_report::{Emphasis, Text};
use numball_solver::{Monitor, Resources};
use serde_json::json;

use self::wanted::{Wanted, WantedOptions};
use crate::error::{Error, ErrorKind, Place, Result};
use crate::files::tree_in;
use crate::options::ResourceOptions;
use crate::response::{Outcome, Response, extend};
use crate::session::Session;

const EXAMPLES: &str = "\
With rules or clues, a file is confirmed only if it is about just that game and position. With
--optimal or a flag of the question, it may also have no opening, guess limit or rival that the
flags do not name. If no --objective is given, any of worst, depth, average and last will do.

Examples:
  numball solve --rules mastermind --certificate proof.cert
  numball check proof.cert
  numball check proof.cert --rules mastermind --objective worst --optimal
  numball check proofs/*.cert";

/// How much of a file is kept, to tell what it is if it is no certificate.
const HEAD: u64 = 1 << 20;

/// Confirm what a certificate claims, with no help from the solver
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Files that `solve --certificate` or `sweep --certificates` wrote; `-` is standard input
    #[arg(required = true)]
    file: Vec<PathBuf>,
    #[command(flatten)]
    wanted: WantedOptions,
    #[command(flatten)]
    resources: ResourceOptions,
}

impl Args {
    pub fn run(self, session: &Session) -> Result<Response> {
        let wanted = self.wanted.load(session)?;
        let [file] = &self.file[..] else { return Ok(self.each(wanted.as_ref(), session)) };
        session.host.begin("");
        match self.check(file, wanted.as_ref(), session) {
            Ok(verdict) => Ok(confirmed(&verdict)),
            Err(error) => Response::of_fault(error, phrase!("Not confirmed:"), session),
        }
    }

    /// A verdict for each file. A false one decides the outcome, and else the first that has none.
    fn each(&self, wanted: Option<&Wanted>, session: &Session) -> Response {
        let (mut response, mut rows, mut good) = (Response::default(), Vec::new(), 0);
        for file in &self.file {
            let name = file.display().to_string();
            session.host.begin(&name);
            response.document.heading(&name);
            let mut row = json!({ "file": name });
            match self.check(file, wanted, session) {
                Ok(verdict) => {
                    response.document.paragraph(in_words(&verdict));
                    extend(&mut row, json!(verdict));
                    good += 1;
                }
                Err(error) => {
                    let cause = error.explain(session.host.spelling());
                    let verdict = Text::marked(Emphasis::Bad, phrase!("Not confirmed:"));
                    response.document.paragraph(verdict.and(" ").and(&cause));
                    row["error"] = cause.into();
                    if response.outcome == Outcome::Done || error.outcome() == Outcome::No {
                        response.outcome = error.outcome();
                    }
                }
            }
            rows.push(row);
        }
        let all = rows.len();
        response.document.paragraph(say!("{good} of {all} certificates are confirmed.", good, all));
        Response { json: rows.into(), ..response }
    }

    fn check(&self, file: &Path, wanted: Option<&Wanted>, session: &Session) -> Result<Verdict> {
        let reject = |error| Self::reject(file, error, session);
        let unreadable = |cause: std::io::Error| {
            reject(CheckError::Unreadable(say!("cannot read it: {cause}", cause)))
        };
        let resources = self.resources.resources(session.host);
        let limits = limits(&resources);
        let Opened { mut reader, size } = session.open(file).map_err(unreadable)?;
        limits.admit(size.unwrap_or(0)).map_err(reject)?;
        let mut head = Vec::new();
        reader.by_ref().take(HEAD).read_to_end(&mut head).map_err(unreadable)?;
        let mut whole = BufReader::new(head.as_slice().chain(reader));
        let certificate = Certificate::open(&mut whole, &limits).map_err(|error| match error {
            CheckError::Unreadable(cause) => reject(CheckError::Unreadable(name_the_file(
                cause,
                &String::from_utf8_lossy(&head),
            ))),
            other => reject(other),
        })?;
        if let Some(wanted) = wanted
            && let Some(cause) = wanted
                .difference(&certificate, &resources, session)
                .within(words!("{}", file.display()))?
        {
            return Err(reject(CheckError::Refused(cause)));
        }
        certificate.check(&watch(session)).map_err(reject)
    }

    fn reject(file: &Path, error: CheckError, session: &Session) -> Error {
        let file = file.display();
        let (kind, words) = match error {
            CheckError::Refused(cause) => (ErrorKind::Wrong, words!("{}", cause)),
            _ if session.should_stop() => (
                ErrorKind::Interrupted,
                words!("the check was interrupted, so nothing is confirmed"),
            ),
            _ if session.must_end() => {
                (ErrorKind::OutOfTime, words!("the time ran out, so nothing is confirmed"))
            }
            CheckError::TooLarge(cause) => {
                (ErrorKind::Refused, words!("{}: {}; a larger --memory may do", file, cause))
            }
            other => (ErrorKind::Refused, words!("{}: {}", file, other)),
        };
        Error::from(words).of_kind(kind, json!({}))
    }
}

/// The checker shares no code with the rest, so its own words are English. Their frame is not.
fn in_words(Verdict { game, question, result, .. }: &Verdict) -> Text {
    let lines =
        say!("Game: {game}\nQuestion: {question}\nConfirmed: {result}", game, question, result);
    Text::lines(&lines)
}

fn confirmed(verdict: &Verdict) -> Response {
    let mut response = Response::saying(json!(verdict), in_words(verdict));
    let meaning = match verdict.status.as_str() {
        "optimal" => phrase!("The certificate is right: no strategy does better than its tree."),
        "infeasible" => {
            phrase!("The certificate is right: no strategy stays within the guess limit.")
        }
        _ => phrase!(
            "The certificate is right, but it proves only a bound, and a better strategy may exist."
        ),
    };
    response.document.long_only(|long| _ = long.paragraph(meaning));
    response
}

pub fn limits(resources: &Resources) -> Limits {
    Limits { memory: resources.memory_budget(), threads: resources.threads }
}

pub fn confirm(file: impl Read, limits: &Limits, session: &Session) -> Result<Verdict, CheckError> {
    numball_check::check(&mut BufReader::new(file), limits, &watch(session))
}

fn watch(session: &Session) -> impl Fn(f64) -> bool + Sync {
    |share| {
        session.host.share_done("checking", share);
        !session.must_end()
    }
}

/// Points to `verify` if the file that begins with `head` is, or may be, a saved tree.
fn name_the_file(cause: String, head: &str) -> String {
    let head = head.trim_start_matches('\u{feff}').trim_start();
    if head.is_empty() || tree_in::is_certificate(head) {
        cause
    } else if !head.starts_with('{') {
        say!("{cause}; if it is a saved tree, use `numball verify`", cause)
    } else if head.contains("\"tree\":") {
        phrase!(
            "this is a saved tree or equilibrium, not a certificate; use `numball verify` for \
             it, or make a certificate with `numball solve --certificate FILE`"
        )
        .into()
    } else {
        cause
    }
}
