//! A ranking of guesses, with how the best one splits the candidates.

use std::collections::BTreeMap;

use numball_core::wording::translated;
use numball_core::{BoardReplies, Code, Objective, Status, phrase, say};
use numball_formats::input::quoted;
use numball_solver::{Question, Ranked, Ranking, Split};
use serde::{Serialize, Serializer};
use serde_json::{Map, Value, json};

use crate::{Document, Emphasis, Report, Subject, Table, Text, glossary, wording};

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
        self.add_candidates(&mut document);
        document.fact(phrase!("Strategy"), self.strategy(best));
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
        document.notes(self.notes());
        document.notes((self.ranking.was_stopped && !self.is_searched()).then(|| hasty().into()));
        document
    }

    /// A `count` beyond 64 bits is rounded here. Serialize the report for the exact one.
    fn json(&self) -> Value {
        let Ranking { guesses, was_stopped, .. } = self.ranking;
        let (counts, count) = (self.counts(), self.count());
        let mut result = json!({
            "guess": guesses.first().map(|best| self.spell(best)),
            "count": u64::try_from(count).map_or(json!(count as f64), Value::from),
            "strategy": if self.is_of_tree { "tree" } else { self.question.strategy.name() },
            "ranking": guesses.iter().map(|ranked| self.entry(ranked)).collect::<Value>(),
        });
        if counts.len() > 1 {
            result["boards"] = counts.into();
        }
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

/// As its [JSON](Report::json), but with a `count` of any size.
impl Serialize for RankingReport<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        use serde::ser::SerializeMap;
        let (json, mut map) = (self.json(), serializer.serialize_map(None)?);
        for (key, value) in json.as_object().into_iter().flatten() {
            match key.as_str() {
                "count" => map.serialize_entry(key, &self.count())?,
                _ => map.serialize_entry(key, value)?,
            }
        }
        map.end()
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
        self.ranking.secret.map(|secret| match self.subject.rules.boards() {
            1 => self.subject.rules.spell(&secret),
            _ => self.subject.secrets_hit(),
        })
    }

    fn why_no_guess(&self) -> String {
        match self.secret() {
            Some(secrets) if self.subject.rules.boards() > 1 => {
                say!("The game is over: the secrets are {secrets}.", secrets)
            }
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
            Objective::Depth if self.subject.rules.has_costs() => {
                phrase!("cost of the dearest game")
            }
            _ if self.subject.rules.has_costs() => phrase!("total cost"),
            Objective::Race => phrase!("the share of all points that is won"),
            _ => phrase!("the aim's figure"),
        };
        let searched = match self.is_searched() {
            true => say!("; total: guesses summed over the candidates; value: {value}", value),
            false => String::new(),
        };
        if self.subject.rules.boards() > 1 {
            return say!(
                "may hit: could be a secret; largest: most {left} left on each board; entropy: of \
                 all boards together{searched}",
                left,
                searched
            );
        }
        say!(
            "may hit: could be the secret; parts: possible replies; largest: most {left} \
             left{searched}",
            left,
            searched
        )
    }

    /// What is unusual about the figures of a game that is not plain.
    fn notes(&self) -> impl Iterator<Item = String> {
        let (rules, strategy) = (self.subject.rules, self.question.strategy);
        let overlap = rules.is_uncertain().then(|| {
            phrase!("A candidate may give several replies, and counts in the part of each.").into()
        });
        let rule = glossary::gain_for_the_price(rules, strategy).filter(|_| !self.is_of_tree);
        overlap.into_iter().chain(rule.map(|rule| glossary::line((strategy.name(), rule))))
    }

    fn entry(&self, ranked: &Ranked) -> Value {
        let (rules, mut entry) = (self.subject.rules, json!({"guess": self.spell(ranked)}));
        if ranked.boards.is_empty() {
            add_split(&mut entry, &ranked.split, Some(ranked.class_size));
        } else {
            let board = |split: &Split| {
                let mut board = Value::Null;
                if !split.parts.is_empty() {
                    add_split(&mut board, split, None);
                }
                board
            };
            entry["entropy"] = entropy(ranked).into();
            entry["candidate"] = ranked.split.is_candidate.into();
            entry["class_size"] = ranked.class_size.into();
            entry["boards"] = ranked.boards.iter().map(board).collect();
        }
        if rules.has_costs() {
            entry["cost"] = rules.cost(&ranked.split.guess).into();
        }
        if let Some(summary) = &ranked.summary {
            entry["total"] = json!(summary.total);
            entry["worst"] = json!(summary.worst);
            entry["value"] = json!(summary.proof.as_ref().and_then(|proof| proof.value));
            entry["status"] = json!(summary.status);
            if let Some((total, worst)) = summary.total_cost.zip(summary.worst_cost) {
                (entry["total_cost"], entry["worst_cost"]) = (total.into(), worst.into());
            }
        }
        entry
    }

    /// How many candidates each board has.
    fn counts(&self) -> Vec<usize> {
        match self.subject.rules.on_each_board(self.subject.clues).as_slice() {
            [_] => vec![self.ranking.candidates],
            boards => {
                let count = |clues| Subject { clues, ..self.subject }.candidates(0).count();
                boards.iter().map(Vec::as_slice).map(count).collect()
            }
        }
    }

    /// In how many ways the secrets may still be chosen.
    fn count(&self) -> u128 {
        self.counts().into_iter().map(|own| own as u128).product()
    }

    fn add_candidates(&self, document: &mut Document) {
        let Subject { rules, clues, .. } = self.subject;
        if rules.boards() == 1 {
            document.fact(phrase!("Left"), self.candidates(self.subject, self.ranking.candidates));
            return;
        }
        document.fact(phrase!("Left"), wording::secrets(rules, self.count()));
        let boards = rules.on_each_board(clues).into_iter().zip(self.counts());
        for (board, ((clues, count), is_hit)) in (1..).zip(boards.zip(rules.boards_hit(clues))) {
            let subject = Subject { clues: &clues, ..self.subject };
            let left = match is_hit {
                true => say!("done: {secret}", secret = self.names(subject.candidates(0))),
                false => self.candidates(subject, count),
            };
            document.fact(&say!("Board {board}", board), left);
        }
    }

    /// The `count` candidates of one board, by name if they are few.
    fn candidates(&self, board: Subject, count: usize) -> String {
        let mut words = wording::counted(count as u64, "candidate");
        if self.lies > 0 {
            words +=
                &say!(", allowing for {lies}", lies = wording::counted(self.lies as u64, "lie"));
        }
        if count > FEW {
            return words;
        }
        format!("{words}: {}", self.names(board.candidates(self.lies)))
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
            aim = wording::aim(&asked, self.subject.rules.has_costs()),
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
        let columns = match best.boards.is_empty() {
            true => vec![(size.into(), &best.split)],
            false => open(best).map(|(board, own)| (say!("board {board}", board), own)).collect(),
        };
        let mut rows = BTreeMap::new();
        for (column, (_, split)) in columns.iter().enumerate() {
            for &(reply, size) in &split.parts {
                rows.entry(reply).or_insert_with(|| vec![String::new(); columns.len()])[column] =
                    size.to_string();
            }
        }
        let heads = [reply].into_iter().chain(columns.iter().map(|(head, _)| head.as_str()));
        let mut table = Table::new(heads).numeric(1..=columns.len());
        for (reply, sizes) in rows {
            table.row([self.subject.notation.spell(reply)].into_iter().chain(sizes));
        }
        table
    }

    fn table(&self) -> Table {
        let rows = Vec::from_iter(self.ranking.guesses.iter().map(|ranked| self.row(ranked)));
        let heads = rows.iter().max_by_key(|row| row.len()).into_iter().flatten().map(|own| own.0);
        let heads = Vec::from_iter(heads);
        let figures = 2..heads.len() - usize::from(self.is_searched());
        let mut table = Table::new(heads).numeric(figures);
        for row in rows {
            table.row(row.into_iter().map(|(_, cell)| cell));
        }
        table
    }

    /// Each cell, with the head of its column.
    fn row(&self, ranked: &Ranked) -> Vec<(&'static str, String)> {
        let (Ranked { split, summary, class_size, boards }, rules) = (ranked, self.subject.rules);
        let may_hit = if split.is_candidate { phrase!("yes") } else { phrase!("no") };
        let mut row =
            vec![(phrase!("guess"), self.spell(ranked)), (phrase!("may hit"), may_hit.into())];
        row.extend(
            rules.has_costs().then(|| (phrase!("cost"), rules.cost(&split.guess).to_string())),
        );
        row.push((phrase!("class size"), class_size.to_string()));
        if boards.is_empty() {
            row.extend([
                (phrase!("parts"), split.parts.len().to_string()),
                (phrase!("largest"), split.largest().to_string()),
                (phrase!("expected size"), format!("{:.2}", split.expected_size())),
            ]);
        } else {
            let largest = |own: &Split| match own.parts.is_empty() {
                true => BoardReplies::DONE.into(),
                false => own.largest().to_string(),
            };
            row.push((phrase!("largest"), Vec::from_iter(boards.iter().map(largest)).join(" | ")));
        }
        row.push((phrase!("entropy"), format!("{:.3}", entropy(ranked))));
        if let Some(summary) = summary {
            let value = summary.proof.as_ref().and_then(|proof| proof.value);
            let figures = [
                (phrase!("worst"), summary.worst.map(|worst| worst.to_string())),
                (phrase!("total"), summary.total.map(|total| total.to_string())),
                (phrase!("value"), value.map(|value| self.subject.scaled(summary, value))),
            ];
            row.extend(figures.map(|(head, own)| (head, own.unwrap_or("-".into()))));
            row.push((phrase!("status"), wording::status(summary.status).into()));
        }
        row
    }

    fn spell(&self, ranked: &Ranked) -> String {
        self.subject.rules.spell(&ranked.split.guess)
    }
}

/// The split of each of several boards that is not yet hit, with its number.
fn open(ranked: &Ranked) -> impl Iterator<Item = (usize, &Split)> {
    (1..).zip(&ranked.boards).filter(|(_, split)| !split.parts.is_empty())
}

/// Boards are independent, so what their replies tell adds up.
fn entropy(ranked: &Ranked) -> f64 {
    open(ranked).fold(ranked.split.entropy(), |sum, (_, split)| sum + split.entropy())
}

fn add_split(entry: &mut Value, split: &Split, class_size: Option<u64>) {
    let sizes = split.parts.iter().map(|(reply, size)| (reply.to_string(), json!(size)));
    entry["parts"] = split.parts.len().into();
    entry["largest"] = split.largest().into();
    entry["expected_size"] = split.expected_size().into();
    entry["entropy"] = split.entropy().into();
    entry["candidate"] = split.is_candidate.into();
    if let Some(class_size) = class_size {
        entry["class_size"] = class_size.into();
    }
    entry["split"] = sizes.collect::<Map<_, _>>().into();
}
