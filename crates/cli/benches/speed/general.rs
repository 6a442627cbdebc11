//! Games with costs, several boards or uncertain replies: the time of a command, and how well the
//! heuristic plays several boards.

use std::io::Write;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use numball_core::{Clue, Feedback, RuleSpec, Rules};
use numball_solver::{Opponent, Resources, Strategy};
use serde_json::Value;

use crate::{common, inputs};

const WORDLE: &str = "--secrets secrets.txt --guess-list guesses.txt --feedback positional";

/// The games of a sample have the seeds below this.
const GAMES: u64 = 400;

pub struct Case {
    pub name: &'static str,
    work: Work,
}

enum Work {
    /// The arguments of `solve`, and the value that it must prove.
    Proof(&'static str, u64),
    /// The first guess on the Wordle lists, with these further arguments.
    Next(&'static str),
    /// Seeded games on so many boards of the Wordle lists.
    Sample(usize),
}

const EULER_328: &str = "--alphabet 0-9 --repeats all --goal identify --objective depth \
    --where number(secret)>=1&&number(secret)<=100 --reply sign(number(secret)-number(guess)) \
    --cost number(guess)";

pub const CASES: &[Case] = &[
    Case { name: "general-euler-328", work: Work::Proof(EULER_328, 400) },
    Case {
        name: "general-costs",
        work: Work::Proof("--alphabet 1-6 --cost sum(guess) --objective depth", 41),
    },
    Case {
        name: "general-boards",
        work: Work::Proof("--alphabet 1-5 --boards 2 --objective average", 15376),
    },
    Case {
        name: "general-false-tiles",
        work: Work::Proof("--alphabet 1-6 --feedback positional --false-tiles 1", 7),
    },
    Case { name: "general-next-octordle", work: Work::Next("--boards 8") },
    Case { name: "general-next-fibble", work: Work::Next("--false-tiles 1") },
    Case { name: "general-sample-2", work: Work::Sample(2) },
    Case { name: "general-sample-4", work: Work::Sample(4) },
    Case { name: "general-sample-8", work: Work::Sample(8) },
];

pub fn run(cases: &[&Case], out: &mut impl Write) -> Result<()> {
    writeln!(out, "\nOne run each. A sample is {GAMES} games, and ± is a standard error.\n")?;
    writeln!(out, "{}", common::table_head(&["row", "result", "wall", "processor", "memory"]))?;
    for case in cases {
        let mut cells = vec![case.name.to_owned()];
        cells.extend(case.work.cells().context(case.name)?);
        cells.resize(5, String::new());
        writeln!(out, "{}", common::table_row(&cells))?;
    }
    Ok(())
}

impl Work {
    fn cells(&self) -> Result<Vec<String>> {
        let scratch = tempfile::tempdir()?;
        let (arguments, key) = match self {
            Self::Proof(arguments, _) => (format!("solve {arguments}"), "bound"),
            Self::Next(arguments) => (format!("next {WORDLE} {arguments}"), "guess"),
            Self::Sample(_) => (WORDLE.to_owned(), ""),
        };
        if let Some(missing) = inputs::provide(&arguments, scratch.path())? {
            return Ok(vec![format!("not run: {missing}")]);
        } else if let Self::Sample(boards) = *self {
            return Ok(vec![sample(boards, scratch.path())?]);
        }
        let mut command = Command::new(common::numball());
        command.args(arguments.split_whitespace()).arg("--json").current_dir(scratch.path());
        let (output, cost) = common::measure(&mut command)?;
        let json: Value = serde_json::from_str(&output)?;
        if let Self::Proof(_, value) = *self {
            ensure!(json["value"] == value && json["status"] == "optimal", "it found {json}");
        }
        Ok([json[key].to_string()].into_iter().chain(cost.cells()).collect())
    }
}

/// Plays as `play --seed` does with `hint`. The usual games allow 5 guesses more than they have boards.
fn sample(boards: usize, folder: &Path) -> Result<String> {
    let words = |name| -> Result<_> {
        let text = std::fs::read_to_string(folder.join(name))?;
        Ok(Some(text.split_whitespace().map(String::from).collect()))
    };
    let rules = Rules::new(RuleSpec {
        secrets: words("secrets.txt")?,
        guess_list: words("guesses.txt")?,
        feedback: Some(Feedback::Positional),
        boards: Some(boards),
        ..RuleSpec::default()
    })?;
    let (mut opponent, strategy) =
        (Opponent::new(&rules, &Resources::default()), Some(Strategy::Entropy));
    let (first, mut lengths) = (opponent.best_guess(&[], strategy, &())?, Vec::new());
    for seed in 0..GAMES {
        let (secrets, mut clues, mut next) = (opponent.draw_secrets(seed, &())?, Vec::new(), first);
        while let Some((guess, _)) = next {
            let reply = opponent.reply(&clues, &guess, &secrets, seed, &())?;
            clues.push(Clue { guess, reply });
            next = opponent.best_guess(&clues, strategy, &())?;
        }
        lengths.push(clues.len());
    }
    let mean = lengths.iter().sum::<usize>() as f64 / GAMES as f64;
    let squares = lengths.iter().map(|&length| (length as f64 - mean).powi(2)).sum::<f64>();
    let error = (squares / (GAMES * (GAMES - 1)) as f64).sqrt();
    let lost = lengths.iter().filter(|&&length| length > boards + 5).count();
    Ok(format!("{mean:.3} ± {error:.3} guesses; {lost} games take more than {}", boards + 5))
}
