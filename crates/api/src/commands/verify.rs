//! `numball verify`: plays a saved tree against every secret.

use std::path::PathBuf;

use numball_core::Rules;
use numball_core::duel::Duel;
use numball_core::equilibrium::Equilibrium;
use numball_formats::saved::{MixFile, Saved};
use numball_report::{DuelReport, EquilibriumReport, VerifiedTree};

use crate::error::Result;
use crate::files::Outputs;
use crate::files::tree_in::{self, played, understood};
use crate::files::tree_out::TreeOptions;
use crate::options::{ClueOptions, RuleOptions};
use crate::position::Position;
use crate::response::Response;
use crate::session::Session;

const EXAMPLES: &str = "\
A JSON file has its own rules and clues. For the other formats, give them here.
Rules or clues that differ from the file's own are refused.

Examples:
  numball verify tree.json
  numball verify theirs.csv --rules mastermind
  numball verify knuth.txt --rules mastermind --out knuth.json";

/// Play a saved tree against every secret, and check what it claims
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// JSON, CSV, one path a line, Knuth's notation or Selby's format, or a saved equilibrium or
    /// duel, or one of its trees as FILE#2 or FILE#second-1; `-` is standard input
    tree: PathBuf,
    #[command(flatten)]
    out: TreeOptions,
    #[command(flatten)]
    clues: ClueOptions,
    #[command(flatten)]
    rules: RuleOptions,
}

impl Args {
    pub fn run(self, session: &Session) -> Result<Response> {
        let text = tree_in::text_in(self.rules.encoding(session), &self.tree, session)?;
        let given = self.rules.open_beside(&text, session)?;
        let (path, stop) = (&self.tree, || session.is_overdue());
        let (what, checked) = if let Some(read) = Equilibrium::read(&text, session).transpose() {
            let checked = understood(read, path).and_then(|(found, notation)| {
                let own = given.under(&found.rules, notation);
                let outputs =
                    self.check_mixes(("an equilibrium", "1"), &found.rules, &given, session)?;
                let payoffs = played(found.verify(&stop), path)?;
                let report = EquilibriumReport::verified(&found, &payoffs, own.game().notation);
                outputs.deliver(&report.stating(own.game().stated_notation), session)
            });
            ("equilibrium", checked)
        } else if let Some(read) = Duel::read(&text, session).transpose() {
            let checked = understood(read, path).and_then(|(found, notation)| {
                let own = given.under(&found.rules, notation);
                let outputs =
                    self.check_mixes(("a duel", "first-1"), &found.rules, &given, session)?;
                let replay = played(found.verify(&stop), path)?;
                let report = DuelReport::verified(&found, &replay, own.game().notation);
                outputs.deliver(&report.stating(own.game().stated_notation), session)
            });
            ("duel", checked)
        } else {
            ("tree", self.check_tree(&text, given, session))
        };
        checked
            .or_else(|error| Response::of_fault(error, &format!("The {what} is wrong:"), session))
    }

    /// Makes sure that the flags fit a file of mixes, which is `what`. It is saved nowhere.
    fn check_mixes(
        &self,
        (what, first_key): (&str, &str),
        own: &Rules,
        given: &Position,
        session: &Session,
    ) -> Result<Outputs> {
        require!(
            self.out.out.is_empty(),
            "--out converts a single tree, and this is {}; to take one of its trees, name it as in \
             {}#{}",
            what,
            self.tree.display(),
            first_key
        );
        let has_clues = self.clues.is_given() || !given.clues().is_empty();
        require!(!has_clues, "{} is for the whole game, and takes no clues", what);
        if self.rules.is_given(session) {
            tree_in::check_game(&self.tree, own, given.rules(), session)?;
        }
        self.out.claim(own, 0, session)
    }

    fn check_tree(&self, text: &str, given: Position, session: &Session) -> Result<Response> {
        let (path, is_stated) = (&self.tree, self.rules.is_given(session));
        let read =
            |at: &Position| understood(Saved::read(text, at.rules(), at.clues(), session), path);
        // Clues are written in the terms of the file's own game, if it has one.
        let (mut saved, given) = if Saved::has_rules(text) {
            let saved = read(&given)?;
            if is_stated {
                let stated = given.rules().clone();
                let stated = if saved.lies > 0 { stated.identifying() } else { stated };
                tree_in::check_game(path, &saved.rules, &stated, session)?;
            }
            let given = self.clues.load(given.under(&saved.rules, saved.notation), session)?;
            (saved, given)
        } else {
            let given = self.clues.load(given, session)?;
            (read(&given)?, given)
        };
        let own = given.with_clues(saved.clues.clone());
        require!(
            given.clues().is_empty() || given.clues() == own.clues(),
            "{} is for other clues than those given. Give the file's clues, or none\n{}",
            path.display(),
            own.subject().describe()
        );
        let outputs = self.out.claim(&saved.rules, saved.lies, session)?;
        saved.notation = own.game().stated_notation;
        let tree = session.attached.wants_rendered.then(|| saved.clone());
        let verified = VerifiedTree::new(saved, own.log().notation, &|| session.is_overdue());
        let verified = played(verified, path)?;
        let mut response = Response::of(&verified);
        response.failures = self.out.write(&outputs, verified.tree(), session);
        response.tree = tree.map(|tree| (tree, own));
        Ok(response)
    }
}
