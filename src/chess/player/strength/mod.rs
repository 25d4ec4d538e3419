//! The options that limit the strength, and the levels that people are offered.

#[cfg(test)]
mod tests;

use std::ops::RangeInclusive;

use crate::chess::Move;
use crate::chess::eval::Evaluator;
use crate::chess::search::{Ladder, LimitedSearcher, Progress, SearchResult, Task, Turn};
use crate::game::{Level, OptionError, OptionKind, OptionSpec, OptionValue};

const LIMIT_STRENGTH: &str = "UCI_LimitStrength";
const ELO: &str = "UCI_Elo";
const SKILL_LEVEL: &str = "Skill Level";

const RATINGS: RangeInclusive<i32> = 400..=2800;
const DEFAULT_RATING: i32 = 1500;
/// The skill levels below this one climb from the lowest rating in equal steps.
const FULL_SKILL: i32 = 20;
const RATING_PER_SKILL: i32 = 125;
const FRIENDLY_RATING: u32 = 700;

pub(super) fn levels() -> Vec<Level> {
    let [names @ .., full_name] = Level::names();
    let ratings = [400, FRIENDLY_RATING, 1000, 1300, 1600, 1900, 2200, 2500, 2800];
    let limited = names.into_iter().zip(ratings).map(|(name, rating)| Level {
        name,
        rating: Some(rating),
        options: vec![(LIMIT_STRENGTH, true.to_string()), (ELO, rating.to_string())],
        is_friendly: rating == FRIENDLY_RATING,
    });
    let full = Level {
        name: full_name,
        rating: None,
        options: vec![(LIMIT_STRENGTH, false.to_string()), (SKILL_LEVEL, FULL_SKILL.to_string())],
        is_friendly: false,
    };
    limited.chain([full]).collect()
}

/// How strongly a player is to play, and the means to play below its best.
pub(super) struct Strength {
    obeys_elo: bool,
    elo: i32,
    skill: i32,
    /// Made when it is first needed.
    searcher: Option<LimitedSearcher>,
}

impl Strength {
    pub fn full() -> Self {
        Self { obeys_elo: false, elo: DEFAULT_RATING, skill: FULL_SKILL, searcher: None }
    }

    pub fn options() -> [OptionSpec; 3] {
        [
            OptionSpec::new(LIMIT_STRENGTH, OptionKind::Check(false)),
            OptionSpec::new(ELO, OptionKind::Spin(DEFAULT_RATING, RATINGS)),
            OptionSpec::new(SKILL_LEVEL, OptionKind::Spin(FULL_SKILL, 0..=FULL_SKILL)),
        ]
    }

    /// Sets one of [`Strength::options`].
    pub fn set_option(&mut self, option: &OptionSpec, value: &str) -> Result<(), OptionError> {
        match (option.name.as_str(), option.parse(value)?) {
            (LIMIT_STRENGTH, OptionValue::Flag(obeys_elo)) => self.obeys_elo = obeys_elo,
            (ELO, OptionValue::Number(elo)) => self.elo = elo,
            (SKILL_LEVEL, OptionValue::Number(skill)) => self.skill = skill,
            (name, value) => unreachable!("{name} was declared to take {value:?}"),
        }
        Ok(())
    }

    /// The rating to play at, or `None` for full strength.
    pub fn rating(&self) -> Option<i32> {
        let by_skill = RATINGS.start() + RATING_PER_SKILL * self.skill;
        self.obeys_elo.then_some(self.elo).or((self.skill < FULL_SKILL).then_some(by_skill))
    }

    /// Has the next search take its evaluation anew.
    pub fn forget_evaluator(&mut self) {
        self.searcher = None;
    }

    /// Searches at the limited level, if there is one.
    pub fn search(
        &mut self,
        evaluator: &Evaluator,
        task: &Task<'_>,
        last_move: Option<Move>,
        seed: u64,
        report: &mut dyn FnMut(Progress<'_>),
    ) -> Option<SearchResult> {
        let handicap = Ladder::built_in().handicap(self.rating()?);
        let turn = Turn { handicap, seed, last_target: last_move.map(Move::to) };
        let searcher = self.searcher.get_or_insert_with(|| LimitedSearcher::new(evaluator.clone()));
        Some(searcher.run(task, turn, report))
    }
}
