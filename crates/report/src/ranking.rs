//! A ranking of guesses, with how the best one splits the candidates.

use numball_core::wording::translated;
use numball_core::{Code, Objective, Status, phrase, say};
use numball_formats::input::quoted;
use numball_solver::{Question, Ranked, Ranking};
use serde_json::{Map, Value, json};

use crate::{Document, Emphasis, Report, Subject, Table, Text, wording};

/// Up to this many candidates are listed by name.
const FEW: usize = 12;

fn hasty() -> &'static str {
    phrase!("The ranking was stopped early. These are the best of the guesses that were tried.")
}

/// The best next guess, how it splits the candidates, and the runners-up.
#[derive(Clone, Copy, Debug)]
pub struct RankingReport<'a> {
    subject: Subject<'a>,
    question: &'a Question,
    lies: usize,
    is_of_tree: bool,
    all_best: AllBest<'a>,
    ranking: &'a Ranking,
}

/// The list of every optimal guess.
#[derive(Clone, Copy, Debug)]
enum AllBest<'a> {
    NotAsked,
    Stopped,
    Proved(&'a [Code]),
}

impl Report for RankingReport<'_> {
    fn document(&self) -> Document {
        fn title() -> &'static str {
            phrase!("The next guess")
        }
        let Some(best) = self.ranking.guesses.first() else {
            return Document::new(title()).paragraph(self.why_no_guess()).clone();
        };
        let mut document = self.subject.document(title());
        document
            .fact(phrase!("Left"), self.candidates())
            .fact(phrase!("Strategy"), self.strategy(best));
        document.fact(phrase!("Guess"), Text::marked(Emphasis::Strong, self.spell(best)));
        match self.all_best {
            AllBest::NotAsked => {}
            AllBest::Stopped => {
                let why = phrase!("not known, since the search was stopped");
                document.fact(phrase!("All best"), why);
            }
            AllBest::Proved(all) => _ = document.fact(phrase!("All best"), self.listed(all)),
        }
        document.table(self.parts(best)).table(self.table()).paragraph(self.key());
        document.note(phrase!("class size: how many guesses are the same by symmetry"));
        document.notes((self.ranking.was_stopped && !self.is_searched()).then(|| hasty().into()));
        document
    }

    fn json(&self) -> Value {
        let Ranking { guesses, candidates, was_stopped, .. } = self.ranking;
        let mut result = json!({
            "guess": guesses.first().map(|best| self.spell(best)),
            "count": candidates,
            "strategy": if self.is_of_tree { "tree" } else { self.question.strategy.name() },
            "ranking": guesses.iter().map(|ranked| self.entry(ranked)).collect::<Value>(),
        });
        match self.all_best {
            AllBest::NotAsked => {}
            AllBest::Stopped => result["all_best"] = Value::Null,
            AllBest::Proved(all) => {
                result["all_best"] = all.iter().map(|own| self.subject.rules.spell(own)).collect();
            }
        }
        if (*was_stopped || matches!(self.all_best, AllBest::Stopped)) && !guesses.is_empty() {
            result["status"] = json!(Status::Bounded);
        }
        if guesses.is_empty() {
            result["secret"] = json!(self.secret());
            if self.ranking.secret.is_none() {
                let status = if *was_stopped { Status::Unknown } else { Status::Infeasible };
                (result["status"], result["error"]) = (json!(status), json!(self.why_no_guess()));
            }
        }
        result
    }
}

impl<'a> RankingReport<'a> {
    /// `ranking` answers `question` at `subject`.
    pub fn new(subject: Subject<'a>, question: &'a Question, ranking: &'a Ranking) -> Self {
        Self { subject, question, lies: 0, is_of_tree: false, all_best: AllBest::NotAsked, ranking }
    }

    /// For a ranking that allows for so many wrong replies.
    #[must_use]
    pub fn with_lies(self, lies: usize) -> Self {
        Self { lies, ..self }
    }

    /// For a guess that a saved tree has chosen, and not the question's strategy.
    #[must_use]
    pub fn of_saved_tree(self) -> Self {
        Self { is_of_tree: true, ..self }
    }

    /// Adds every optimal guess. `None` says that the search for them was stopped.
    #[must_use]
    pub fn with_all_best(self, all: Option<&'a [Code]>) -> Self {
        Self { all_best: all.map_or(AllBest::Stopped, AllBest::Proved), ..self }
    }

    /// How many guesses these are, and then all of them.
    fn listed(&self, guesses: &[Code]) -> Text {
        let lines = guesses.chunks(FEW).map(|line| self.names(line.iter().copied()));
        lines.fold(wording::counted(guesses.len() as u64, "guess").into(), Text::line)
    }

    fn names(&self, codes: impl Iterator<Item = Code>) -> String {
        let rules = self.subject.rules;
        let name = |code| match rules.table() {
            Some(_) => quoted(&rules.spell(&code)).into_owned(),
            None => rules.spell(&code),
        };
        Vec::from_iter(codes.map(name)).join(" ")
    }

    fn secret(&self) -> Option<String> {
        self.ranking.secret.map(|secret| self.subject.rules.spell(&secret))
    }

    fn why_no_guess(&self) -> String {
        match self.secret() {
            Some(secret) => say!("The game is over: the secret is {secret}.", secret),
            None if self.ranking.was_stopped => {
                phrase!("Stopped before any guess was ranked.").into()
            }
            None => phrase!("No such guess always finishes within --max-guesses.").into(),
        }
    }

    fn is_searched(&self) -> bool {
        self.ranking.guesses.iter().any(|ranked| ranked.summary.is_some())
    }

    /// What the columns of the ranking mean.
    fn key(&self) -> String {
        let left = if self.subject.rules.is_weighted() {
            phrase!("weight")
        } else {
            phrase!("candidates")
        };
        let value = match self.question.objective {
            Objective::Race => phrase!("the share of all points that is won"),
            _ => phrase!("the aim's figure"),
        };
        let searched = match self.is_searched() {
            true => say!("; total: guesses summed over the candidates; value: {value}", value),
            false => String::new(),
        };
        say!(
            "may hit: could be the secret; parts: possible replies; largest: most {left} \
             left{searched}",
            left,
            searched
        )
    }

    fn entry(&self, ranked: &Ranked) -> Value {
        let split = &ranked.split;
        let sizes = split.parts.iter().map(|(reply, size)| (reply.to_string(), json!(size)));
        let mut entry = json!({
            "guess": self.spell(ranked),
            "parts": split.parts.len(),
            "largest": split.largest(),
            "expected_size": split.expected_size(),
            "entropy": split.entropy(),
            "candidate": split.is_candidate,
            "class_size": ranked.class_size,
            "split": sizes.collect::<Map<_, _>>(),
        });
        if let Some(summary) = &ranked.summary {
            entry["total"] = json!(summary.total);
            entry["worst"] = json!(summary.worst);
            entry["value"] = json!(summary.proof.as_ref().and_then(|proof| proof.value));
            entry["status"] = json!(summary.status);
        }
        entry
    }

    fn candidates(&self) -> String {
        let mut count = wording::counted(self.ranking.candidates as u64, "candidate");
        if self.lies > 0 {
            count +=
                &say!(", allowing for {lies}", lies = wording::counted(self.lies as u64, "lie"));
        }
        if self.ranking.candidates > FEW {
            return count;
        }
        format!("{count}: {}", self.names(self.subject.candidates(self.lies)))
    }

    fn strategy(&self, best: &Ranked) -> String {
        if self.is_of_tree {
            return phrase!("the saved tree").into();
        }
        let strategy = self.question.strategy;
        let Some(summary) = &best.summary else {
            return say!("{strategy}, a heuristic that looks one guess ahead", strategy);
        };
        // The solver fixed each guess to rank it, but the user did not ask for that.
        let mut asked = summary.clone();
        asked.fixed_first = self.question.opening.first().map(|_| self.spell(best));
        let mut summaries = self.ranking.guesses.iter().flat_map(|ranked| &ranked.summary);
        let is_proved = summaries.all(|own| own.status == Status::Optimal);
        let proof =
            if is_proved { phrase!("proved") } else { phrase!("stopped early, not proved") };
        say!(
            "{strategy}, for {aim} ({proof})",
            strategy = translated(strategy.name()),
            aim = wording::aim(&asked),
            proof
        )
    }

    fn parts(&self, best: &Ranked) -> Table {
        let size = if self.subject.rules.is_weighted() {
            phrase!("weight")
        } else {
            phrase!("candidates")
        };
        let reply = if self.lies > 0 { phrase!("true reply") } else { phrase!("reply") };
        let mut table = Table::new([reply, size]).numeric([1]);
        for &(reply, size) in &best.split.parts {
            table.row([self.subject.notation.spell(reply), size.to_string()]);
        }
        table
    }

    fn table(&self) -> Table {
        let mut header = vec![
            phrase!("guess"),
            phrase!("may hit"),
            phrase!("class size"),
            phrase!("parts"),
            phrase!("largest"),
            phrase!("expected size"),
            phrase!("entropy"),
        ];
        if self.is_searched() {
            header.extend([
                phrase!("worst"),
                phrase!("total"),
                phrase!("value"),
                phrase!("status"),
            ]);
        }
        let mut table = Table::new(header).numeric(2..10);
        for ranked @ Ranked { split, summary, class_size, .. } in &self.ranking.guesses {
            let mut row = vec![
                self.spell(ranked),
                if split.is_candidate { phrase!("yes") } else { phrase!("no") }.into(),
                class_size.to_string(),
                split.parts.len().to_string(),
                split.largest().to_string(),
                format!("{:.2}", split.expected_size()),
                format!("{:.3}", split.entropy()),
            ];
            if let Some(summary) = summary {
                let value = summary.proof.as_ref().and_then(|proof| proof.value);
                let figures = [
                    summary.worst.map(|worst| worst.to_string()),
                    summary.total.map(|total| total.to_string()),
                    value.map(|value| self.subject.scaled(summary, value)),
                ];
                row.extend(figures.map(|own| own.unwrap_or("-".into())));
                row.push(wording::status(summary.status).into());
            }
            table.row(row);
        }
        table
    }

    fn spell(&self, ranked: &Ranked) -> String {
        self.subject.rules.spell(&ranked.split.guess)
    }
}
