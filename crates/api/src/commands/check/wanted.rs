//! The flags that say what a certificate must be about.

use std::collections::BTreeSet;

use numball_check::{Asked, Certificate};
use numball_core::{Clue, Objective, RuleSpec, Rules};
use numball_solver::{Monitor, Resources, Strategy};

use crate::error::Result;
use crate::files::tree_in;
use crate::options::{AimOptions, ClueOptions, RuleOptions};
use crate::position::Position;
use crate::session::Session;

#[derive(clap::Args)]
#[command(about = None, long_about = None)]
pub struct WantedOptions {
    /// Confirm only an optimum, and no mere bound
    #[arg(long)]
    optimal: bool,
    /// The certificate must be for the position after this clue, such as "123 1 1"; may repeat
    #[arg(long, value_name = "CLUE")]
    clue: Vec<String>,
    /// The certificate must be for trees that open with this guess; may repeat
    #[arg(long, value_name = "CODE")]
    first: Vec<String>,
    #[command(flatten)]
    aim: AimOptions,
    #[command(flatten)]
    rules: RuleOptions,
}

/// What the flags ask of each file.
pub struct Wanted<'a> {
    flags: &'a WantedOptions,
    /// The game that they state, or else the default one, which only says how clues are written.
    given: Position,
    states_game: bool,
}

impl WantedOptions {
    /// `None` if they ask nothing.
    pub fn load(&self, session: &Session) -> Result<Option<Wanted<'_>>> {
        let (given, states_game) = (self.rules.open(session)?, self.rules.is_given(session));
        let asks = states_game || !self.clue.is_empty() || self.states_question();
        Ok(asks.then_some(Wanted { flags: self, given, states_game }))
    }

    fn states_question(&self) -> bool {
        self.optimal || self.aim.is_given() || !self.first.is_empty()
    }
}

impl Wanted<'_> {
    /// The first way in which the certificate's claim is not the one that is wanted.
    pub fn difference(
        &self,
        certificate: &Certificate,
        resources: &Resources,
        session: &Session,
    ) -> Result<Option<String>> {
        let stop = &|| session.must_end();
        let own = Rules::build(serde_json::from_value::<RuleSpec>(certificate.rules())?, stop)?;
        let start =
            if self.states_game { self.given.clone() } else { self.given.under(&own, None) };
        if let Some(difference) = own.difference(start.rules(), stop)? {
            return Ok(Some(format!("it is for another game than the one given: {difference}")));
        }
        let clues = ClueOptions { file: None, clue: self.flags.clue.clone() };
        let (position, asked) = (clues.load(start, session)?, certificate.asked());
        let difference = match other_position(&own, &asked, &position, session)? {
            None if self.flags.states_question() => {
                self.other_question(&asked, &position, resources, session)?
            }
            found => found,
        };
        let status = certificate.require_optimal().err().filter(|_| self.flags.optimal);
        Ok(difference.or(status.map(|error| error.to_string())))
    }

    fn other_question(
        &self,
        asked: &Asked,
        position: &Position,
        resources: &Resources,
        session: &Session,
    ) -> Result<Option<String>> {
        let WantedOptions { aim, first, .. } = self.flags;
        let mut question = aim.load(Strategy::Optimal, position, session)?;
        if aim.has_random_rival() && asked.rival.is_some() {
            question.rival = position.solver(resources, session)?.random_rival(session).0;
        }
        let opening = position.read_guesses("--first", first)?;
        let opening = Vec::from_iter(opening.iter().map(|guess| position.rules().spell(guess)));
        let mut keys = Vec::new();
        // With a limit or a rival that is easy enough, every tree is optimal.
        if aim.objective.is_some()
            || [Objective::Within, Objective::Race].iter().any(|own| own.name() == asked.objective)
        {
            keys.push(("objective", asked.objective.clone(), question.objective.to_string()));
        }
        if aim.objective == Some(Objective::Race) {
            let own = asked.rival.as_deref().unwrap_or_default();
            keys.push(("rival", histogram(own), histogram(&question.rival)));
            keys.push(("rule for ties", listed(&asked.ties), question.ties.to_string()));
        }
        keys.push(("guess limit", listed(asked.max_guesses), listed(aim.max_guesses)));
        let quoted = |codes: &[String]| listed(codes.iter().map(|own| format!("{own:?}")));
        keys.push(("fixed opening", quoted(&asked.opening), quoted(&opening)));
        Ok(keys.into_iter().find(|(_, own, wanted)| own != wanted).map(|(key, own, wanted)| {
            format!(
                "it answers another question than the one given: its {key} is {own}, not {wanted}"
            )
        }))
    }
}

/// `own` are the certificate's rules, which state the position's game, perhaps in another way.
fn other_position(
    own: &Rules,
    asked: &Asked,
    position: &Position,
    session: &Session,
) -> Result<Option<String>> {
    let (rules, clues) = (position.rules(), position.clues());
    let clue = |guess: &str, reply: &str| format!("{guess:?} got {reply:?}");
    let found = BTreeSet::from_iter(asked.clues.iter().map(|own| clue(&own.guess, &own.reply)));
    let wanted = clues.iter().map(|own| clue(&rules.spell(&own.guess), &own.reply.to_string()));
    let (wanted, cause) =
        (BTreeSet::from_iter(wanted), "it is for another position than the one given");
    if found != wanted {
        return Ok(Some(format!(
            "{cause}: its clues are {}, not {}",
            listed(found),
            listed(wanted)
        )));
    }
    // The two agree on every guess of the game, but a clue may have another.
    if clues.iter().all(|clue| rules.is_secret(&clue.guess)) {
        return Ok(None);
    }
    let candidates = |rules: &Rules, clues: &[Clue]| -> Result<BTreeSet<String>> {
        let candidates = rules.candidates(clues, 0, &|| session.must_end())?;
        Ok(candidates.iter().map(|secret| rules.spell(secret)).collect())
    };
    let restated = clues.iter().map(|&clue| tree_in::restated(clue, rules, own));
    let is_same = match restated.collect::<Result<Vec<_>>>() {
        Ok(restated) => candidates(own, &restated)? == candidates(rules, clues)?,
        Err(_) => false,
    };
    Ok((!is_same).then(|| format!("{cause}: under its rules, the clues leave other secrets")))
}

/// Zeros at its end mean nothing.
fn histogram(counts: &[u64]) -> String {
    listed(&counts[..counts.iter().rposition(|&own| own > 0).map_or(0, |last| last + 1)])
}

fn listed(items: impl IntoIterator<Item: ToString>) -> String {
    let items = Vec::from_iter(items.into_iter().map(|own| own.to_string()));
    if items.is_empty() { "none".into() } else { items.join(", ") }
}
