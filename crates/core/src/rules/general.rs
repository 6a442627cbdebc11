//! The settings that go beyond a plain game: costs, several boards and false tiles.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::error::{MAX_BOARDS, MAX_COST, MAX_FALSE_ROWS, MAX_JOINED, RulesError};
use super::{Goal, Guesses, RuleSpec, Rules};
use crate::formula::CostFormula;
use crate::remedy::Setting;
use crate::work::Pace;
use crate::{BoardReplies, Code, Feedback, say};

impl Rules {
    /// The greatest cost of a guess.
    pub const MAX_COST: u64 = MAX_COST;

    /// The first setting that makes this more than a *plain* game, which has one secret, one reply
    /// to each guess, and no costs.
    pub fn beyond_plain(&self) -> Option<Setting> {
        let settings = [
            (Setting::Boards, self.boards() > 1),
            (Setting::FalseTiles, self.false_tiles() > 0),
            (Setting::SeveralReplies, self.is_uncertain()),
            (Setting::Cost, self.spec.cost.is_some()),
            (Setting::Costs, self.spec.costs.is_some()),
        ];
        settings.into_iter().find(|&(_, is_set)| is_set).map(|(setting, _)| setting)
    }

    /// How many secrets there are to find.
    #[inline]
    pub fn boards(&self) -> usize {
        self.spec.boards.unwrap_or(1)
    }

    /// The same rules with just one board.
    #[must_use]
    pub fn one_board(mut self) -> Self {
        self.spec.boards = None;
        self
    }

    /// How many tiles of each row show a wrong colour.
    #[inline]
    pub fn false_tiles(&self) -> usize {
        self.spec.false_tiles.unwrap_or(0)
    }

    /// Whether costs are stated. They then take the place of the number of guesses in an objective.
    pub fn has_costs(&self) -> bool {
        self.spec.cost.is_some() || self.spec.costs.is_some()
    }

    /// What it costs to play `guess`.
    pub fn cost(&self, guess: &Code) -> u64 {
        let place = self.costs.binary_search_by_key(guess, |&(code, _)| code);
        place.map_or(1, |place| self.costs[place].1.into())
    }

    /// The least and the greatest cost of a guess, if costs are stated.
    pub fn cost_range(&self) -> Option<[u64; 2]> {
        let has_others = self.has_costs() && (self.costs.len() as u128) < self.guess_count();
        let all = self.costs.iter().map(|own| u64::from(own.1)).chain(has_others.then_some(1));
        Some([all.clone().min()?, all.max()?])
    }

    /// The same rules with these [costs](RuleSpec::costs), in place of any others.
    ///
    /// # Errors
    /// When a code is no guess or has two costs, or a cost is too large.
    pub fn with_costs(mut self, entries: &[(String, u64)]) -> Result<Self, RulesError> {
        let mut costs = BTreeMap::new();
        for (index, &(ref text, cost)) in entries.iter().enumerate() {
            let refuse = |cause| RulesError::Entry { list: "costs", index, cause };
            let guess =
                self.guess(text).map_err(|cause| refuse(say!("not a guess: {cause}", cause)))?;
            if cost > MAX_COST {
                let limit = MAX_COST;
                return Err(refuse(say!(
                    "the cost {cost} is above the limit, {limit}",
                    cost,
                    limit
                )));
            }
            if let Some(earlier) =
                costs.insert(guess, cost as u32).filter(|&own| own != cost as u32)
            {
                let cause =
                    say!("`{text}` has two costs, {earlier} and {cost}", text, earlier, cost);
                return Err(refuse(cause));
            }
        }
        self.costs = costs.into_iter().filter(|&(_, cost)| cost != 1).collect();
        let spelled = self.costs.iter().map(|(code, cost)| (self.spell(code), u64::from(*cost)));
        (self.spec.costs, self.spec.cost) = (Some(spelled.collect()), None);
        Ok(self)
    }

    /// Takes the costs of `spec`. Its `formula` is worked out here, for every guess.
    pub(super) fn costing(
        mut self,
        spec: &RuleSpec,
        formula: Option<CostFormula>,
        pace: &Pace,
    ) -> Result<Self, RulesError> {
        let formula = match (formula, &spec.costs) {
            (None, None) => return Ok(self),
            (None, Some(entries)) => return self.with_costs(entries),
            (Some(_), Some(_)) => return Err(RulesError::Clash(Setting::Cost, Setting::Costs)),
            (Some(formula), None) => formula,
        };
        if self.guess_count() > MAX_JOINED {
            return Err(RulesError::TooManyToCost(self.guess_count()));
        }
        let cost = |guess| Ok((guess, pace.step().map(|()| formula.of(&guess))??));
        self.costs = self.guesses().map(cost).collect::<Result<Arc<_>, RulesError>>()?;
        self.spec.cost.clone_from(&spec.cost);
        Ok(self)
    }

    /// Refuses boards and uncertain replies that do not fit the other rules.
    pub(super) fn check_boards_and_replies(&self) -> Result<(), RulesError> {
        let (boards, wrong, length) = (self.boards(), self.false_tiles(), self.length);
        let uncertain = if wrong > 0 { Setting::FalseTiles } else { Setting::SeveralReplies };
        let needs = |setting, needed, values| Err(RulesError::Needs { setting, needed, values });
        if wrong > 0 && self.built_in_feedback() != Some(Feedback::Positional) {
            return needs(Setting::FalseTiles, Setting::Feedback, &["positional"][..]);
        } else if wrong > length {
            return Err(RulesError::TooManyFalseTiles { wrong, length });
        } else if (1..=wrong).fold(1, |rows, at| rows * 2 * (length + 1 - at) / at) > MAX_FALSE_ROWS
        {
            return Err(RulesError::TooManyFalseRows);
        } else if self.is_uncertain() && self.guess_rule == Guesses::Hard {
            return needs(uncertain, Setting::Guesses, &["any", "consistent"]);
        }
        let mut replies = self.table().into_iter().flat_map(|table| table.replies());
        match boards {
            1 => Ok(()),
            0 => Err(RulesError::Boards(0)),
            _ if boards > MAX_BOARDS => Err(RulesError::Boards(boards)),
            _ if self.is_uncertain() => Err(RulesError::Clash(Setting::Boards, uncertain)),
            _ if self.goal != Goal::Hit => needs(Setting::Boards, Setting::Goal, &["hit"]),
            _ if self.guess_rule != Guesses::Any => {
                needs(Setting::Boards, Setting::Guesses, &["any"])
            }
            _ if self.secret_count().checked_pow(boards as u32).is_none() => {
                Err(RulesError::TooManyTuples { secrets: self.secret_count(), boards })
            }
            _ => match replies.find(|reply| BoardReplies::is_unclear(reply.as_str())) {
                Some(reply) => Err(RulesError::UnclearOnBoards(reply.to_string())),
                None => Ok(()),
            },
        }
    }
}
