//! Skill levels. A level always plays the best move that it sees, but it sees as a learner does: it
//! builds solid chains, answers next to the last stone, and notices only small connections.

use fastrand::Rng;

use super::worker::gumbel;
use crate::game::{Level, OptionKind, OptionSpec};
use crate::hex::cells::CellSet;
use crate::hex::count::{Crossing, Joins};
use crate::hex::knowledge::Analysis;
use crate::hex::policy_value::Situation;

pub(super) const SKILL_LEVEL: &str = "Skill Level";
const FULL_SKILL: i32 = 20;
const FRIENDLY_SKILL: i32 = 2;
/// The simulations for a move at each level below full strength.
const SIMULATIONS: [u16; FULL_SKILL as usize] =
    [1, 1, 1, 1, 1, 1, 1, 1, 1, 2, 4, 6, 10, 16, 26, 42, 70, 120, 200, 360];
/// Moves that the network puts further than this behind its best, in logits, all look alike.
const HOPELESS: f32 = 8.0;

pub(super) fn option() -> OptionSpec {
    OptionSpec::new(SKILL_LEVEL, OptionKind::Spin(FULL_SKILL, 0..=FULL_SKILL))
}

/// The levels that people are offered.
pub(super) fn levels() -> Vec<Level> {
    let skills = [0, FRIENDLY_SKILL, 4, 6, 8, 11, 14, 17, 19, FULL_SKILL];
    let levels = Level::names().into_iter().zip(skills).map(|(name, skill)| Level {
        name,
        rating: None,
        options: vec![(SKILL_LEVEL, skill.to_string())],
        is_friendly: skill == FRIENDLY_SKILL,
    });
    levels.collect()
}

/// What keeps a level from playing its best.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Handicap {
    pub simulations: u64,
    /// The weight of the network's opinion of a move, from 0 to 1.
    insight: f32,
    /// The weight of a beginner's rules of thumb.
    habit: f32,
    /// The size of the random error in its opinion of each move, in logits.
    noise: f32,
    /// The most empty cells in a winning connection that it notices.
    sight: u32,
}

impl Handicap {
    /// There is none at full strength.
    pub fn of(skill: i32) -> Option<Self> {
        let simulations = (*SIMULATIONS.get(usize::try_from(skill).ok()?)?).into();
        let (level, sight) = (skill as f32, 1 + (skill * skill / 12) as u32);
        Some(Self {
            simulations,
            insight: (0.05 + 0.06 * level).min(1.0),
            habit: (1.0 - level / 18.0).max(0.0),
            noise: 0.7 - 0.02 * level,
            sight,
        })
    }

    /// Turns the network's `logits` for some `cells` into the level's own.
    pub fn misjudge(
        &self,
        situation: &Situation,
        cells: CellSet,
        logits: &mut [f32],
        random: &mut Rng,
    ) {
        let (position, mover) = (&situation.position(), situation.to_move);
        let shortest_ways = |seat| Crossing { position, seat, joins: Joins::Solid }.useful_cells();
        let last = situation.last.map(CellSet::from).unwrap_or_default();
        let rules_of_thumb = [
            (shortest_ways(mover), 1.6),
            (situation.stones[mover].with_neighbours(), 0.8),
            (shortest_ways(!mover), 0.7),
            (last.with_neighbours(), 0.8),
        ];
        let best = logits.iter().copied().fold(f32::MIN, f32::max);
        for (logit, cell) in logits.iter_mut().zip(cells.points()) {
            let rules = rules_of_thumb.iter().filter(|(cells, _)| cells.contains(cell));
            *logit = self.insight * (*logit - best).max(-HOPELESS)
                + self.habit * rules.map(|(_, appeal)| appeal).sum::<f32>()
                + self.noise * gumbel(random);
        }
    }

    /// What it makes of an analysis. Every level takes a win in one, and blocks the opponent's.
    pub fn noticed(&self, analysis: Analysis, situation: &Situation) -> Analysis {
        if let Analysis::Won { proof, .. } | Analysis::Lost { proof } = analysis
            && proof.len() <= self.sight
        {
            return analysis;
        }
        let threats = situation.position().winning_cells(!situation.to_move);
        let candidates = if threats.is_empty() { situation.empty() } else { threats };
        Analysis::Open { candidates, filled: Default::default() }
    }
}
