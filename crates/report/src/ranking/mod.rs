//! A ranking of guesses, with how the best one splits the candidates.

mod json;
mod tables;

use numball_core::wording::translated;
use numball_core::{Code, Counts, NEVER, Status, phrase, say};
use numball_formats::input::quoted;
use numball_solver::{Question, Ranked, Ranking, Split};
use serde_json::Value;

use crate::{Document, Emphasis, Report, Subject, Text, glossary, wording};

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
        self.result(&self.counts())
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

    /// What is unusual about the figures of a game that is not plain.
    fn notes(&self) -> impl Iterator<Item = String> {
        let (rules, strategy) = (self.subject.rules, self.question.strategy);
        let overlap = rules.is_uncertain().then(|| {
            phrase!("A candidate may give several replies, and counts in the part of each.").into()
        });
        let order =
            glossary::gain_for_the_price(rules, strategy).filter(|_| !self.is_of_tree).map(|_| {
                say!(
                    "rows: ordered by the strategy {strategy}, the most gain for the price first",
                    strategy
                )
            });
        overlap.into_iter().chain(order)
    }

    /// How many candidates each board has. The ranking has met the same replies, so no formula fails.
    fn counts(&self) -> Counts {
        let Subject { rules, clues, .. } = self.subject;
        match rules.boards() {
            1 => Counts { left: vec![self.ranking.candidates as u128], ..Counts::default() },
            _ => rules.counts(clues, 0, NEVER, &|_| ()).unwrap_or_default(),
        }
    }

    fn add_candidates(&self, document: &mut Document) {
        let Subject { rules, clues, .. } = self.subject;
        if rules.boards() == 1 {
            document.fact(phrase!("Left"), self.candidates(self.subject, self.ranking.candidates));
            return;
        }
        let counts = self.counts();
        document.fact(phrase!("Left"), wording::secrets(rules, counts.games()));
        let boards = rules.on_each_board(clues).into_iter().zip(counts.left);
        for (board, ((clues, count), is_hit)) in (1..).zip(boards.zip(rules.boards_hit(clues))) {
            let subject = Subject { clues: &clues, ..self.subject };
            let left = match is_hit {
                true => say!("done: {secret}", secret = self.names(subject.candidates(0))),
                false => self.candidates(subject, count as usize),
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
