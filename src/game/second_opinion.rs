//! "Why not this move?": any move's value, set against the best one's.

use std::cmp::Ordering;
use std::slice;

use super::{Game, GameEntry, Limits, Line, Player, PlayerError, Record, Request};
use crate::view::{Candidate, Explanation, Unit, phrase};

/// A move that costs fewer expected points than this is as good as the best.
const SMALLEST_ERROR: f32 = 0.05;

/// The move that a search prefers, with the figures that its player shows for it.
pub(crate) struct Finding<M> {
    line: Line<M>,
    candidate: Candidate,
}

impl<M: Copy + PartialEq> Finding<M> {
    /// Searches `only_moves`, or with none every move.
    pub fn search<G: Game<Move = M>>(
        player: &mut dyn Player<G>,
        record: &Record<G>,
        limits: Limits,
        only_moves: &[M],
    ) -> Result<Self, PlayerError> {
        let request = Request { only_moves, is_analysis: true, ..Request::new(record, limits) };
        let mut line = None;
        player.choose(&request, &mut |report| line = report.lines.first().cloned())?;
        let explanation = player.explain().unwrap_or_default();
        Self::new(line, &explanation).ok_or_else(|| "the player gave the move no value".into())
    }

    /// From a search's best line, and the reasons that its player gave.
    pub fn new(line: Option<Line<M>>, explanation: &Explanation) -> Option<Self> {
        Some(Self { line: line?, candidate: explanation.candidates.first()?.clone() })
    }

    /// Judges `asked` beside this, the best move. Its candidates are `asked` and then the best.
    pub fn compare<G: Game<Move = M>>(
        &self,
        asked: M,
        entry: &GameEntry<G>,
        player: &mut dyn Player<G>,
        record: &Record<G>,
        limits: Limits,
    ) -> Result<Explanation, PlayerError> {
        let (mut coach, better) = (entry.coach(), self.candidate.label.clone());
        if asked == self.line.moves[0] {
            let reason = coach.point(record, &self.line, None);
            let summary = vec![phrase!("{better} is the best move.", better), reason.sentence];
            let candidates = vec![self.candidate.clone()];
            return Ok(Explanation {
                summary,
                candidates,
                motifs: reason.motifs,
                ..<_>::default()
            });
        }
        let other = Self::search(player, record, limits, slice::from_ref(&asked))?;
        let (reason, verdict) = match is_error(entry, &other.candidate, &self.candidate) {
            true => (coach.fault(record, &other.line, &self.line), None),
            false => {
                let verdict = phrase!("It gives about the same chances as {better}.", better);
                (coach.point(record, &other.line, None), Some(verdict))
            }
        };
        Ok(Explanation {
            summary: [reason.sentence].into_iter().chain(verdict).collect(),
            candidates: vec![other.candidate, self.candidate.clone()],
            motifs: reason.motifs,
            ..Explanation::default()
        })
    }
}

fn is_error<G: Game>(entry: &GameEntry<G>, asked: &Candidate, best: &Candidate) -> bool {
    let proved = |it: &Candidate| if it.unit == Unit::PliesToEnd { it.value.signum() } else { 0 };
    let chances = expected_points(entry, best).zip(expected_points(entry, asked));
    proved(asked) < proved(best) || chances.is_some_and(|(best, own)| best - own >= SMALLEST_ERROR)
}

/// The mover's expected points after a candidate, unless its value is no estimate of the result.
pub(crate) fn expected_points<G: Game>(entry: &GameEntry<G>, candidate: &Candidate) -> Option<f32> {
    candidate.chance.or(match (candidate.unit, candidate.value.cmp(&0)) {
        (Unit::PliesToEnd, Ordering::Greater) => Some(1.0),
        (Unit::PliesToEnd, Ordering::Equal) => Some(0.5),
        (Unit::PliesToEnd, Ordering::Less) => Some(0.0),
        (Unit::Centipawns | Unit::Estimate, _) => {
            Some((entry.analysis.chance)(candidate.value as i32) as f32)
        }
        _ => None,
    })
}
