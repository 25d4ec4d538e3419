//! Threats, found by a null move: what a side would win if it could move twice.

use super::combination::{Combination, Gain};
use super::material::the;
use super::probe::Prober;
use super::step::{Step, attackers};
use crate::chess::Chess;
use crate::cpu::Baseline;
use crate::game::{Evaluation, after};
use crate::view::{Phrase, phrase};

/// A threat must raise its maker's score by this much over what the real line gives.
const SMALLEST_SWING: i32 = 70;
/// A slower mate is not one that a player would call a threat.
const LONGEST_MATE_PLIES: u32 = 5;
/// Nor is material that falls after this ply.
const LAST_PLY: usize = 2;

pub(super) struct Threat {
    pub deed: Phrase,
    /// It is about more than a pawn.
    pub is_serious: bool,
    pub is_mate: bool,
}

/// The move that would carry out a threat, and what comes of it.
struct Plan {
    step: Step,
    combination: Combination,
}

impl Plan {
    /// What the side that has just moved in `game` would win. As things are, its score is `score`.
    fn find(prober: &mut Prober, game: &Chess, score: i32) -> Option<Self> {
        let passed = game.after_null_move()?;
        let line = prober.search(&passed)?;
        let step = Step::new(passed.position(), line.moves[0]);
        let is_real = match line.evaluation {
            Evaluation::WinIn(plies) => plies <= LONGEST_MATE_PLIES,
            Evaluation::Centipawns(better) => step.is_forcing() && better >= score + SMALLEST_SWING,
            Evaluation::LossIn(_) => false,
        };
        let steps = is_real.then(|| prober.follow(&passed, &line))?;
        let combination = Combination::find(&steps, None, line.evaluation)?;
        let is_near = |gain: Gain| gain.ply <= LAST_PLY;
        (combination.mate_in.is_some() || combination.gain.is_some_and(is_near))
            .then_some(Self { step, combination })
    }

    fn told(&self, deed: Phrase) -> Threat {
        Threat {
            deed,
            is_serious: self.combination.is_clear(),
            is_mate: self.combination.mate_in.is_some(),
        }
    }
}

/// The threat that a move makes, whose line scores `score`.
pub(super) fn made(prober: &mut Prober, game: &Chess, step: &Step, score: i32) -> Option<Threat> {
    let plan = Plan::find(prober, &after(game, step.played), score)?;
    let threat = plan.step.san();
    Some(plan.told(match (plan.combination.mate_in, plan.combination.gain) {
        (Some(1), _) => phrase!("threatens {threat}", threat),
        (Some(_), _) => phrase!("threatens a mate that starts with {threat}", threat),
        // To move a piece away again with its booty is no threat of this move's making.
        _ if step.victim().is_some() && plan.step.from() == step.to() => return None,
        (_, Some(Gain { ply: 0, .. }))
            if plan.step.from() == step.to() && plan.step.played.promotion().is_none() =>
        {
            let (piece, square) = (the(plan.step.victim()?), plan.step.to());
            phrase!("attacks {piece} on {square}", piece, square)
        }
        (_, Some(gain)) if !gain.haul.promotes() => {
            phrase!(
                "threatens to win {material} with {threat}",
                material = gain.haul.words(),
                threat
            )
        }
        _ => phrase!("threatens {threat}", threat),
    }))
}

/// The threat that a move stops. A check or a counterattack only puts one off.
pub(super) fn stopped(
    prober: &mut Prober,
    game: &Chess,
    step: &Step,
    score: i32,
) -> Option<Threat> {
    if step.is_check() {
        return None;
    }
    let plan = Plan::find(prober, game, -score)?;
    let (threat, square) = (plan.step.san(), plan.step.to());
    let gain = match (plan.combination.mate_in, plan.combination.gain) {
        (Some(1), _) => return Some(plan.told(phrase!("stops {threat}", threat))),
        (Some(_), _) => {
            return Some(plan.told(phrase!("stops a mate that starts with {threat}", threat)));
        }
        (None, gain) => gain?,
    };
    let (next, attack) = (&step.after, plan.step.played);
    let is_legal = next.legal_moves().contains(&attack);
    if is_legal && next.is_noisy(attack) && next.see_at_least(Baseline, attack, 1) {
        return None;
    }
    let defenders = |position| attackers(position, step.mover(), square).count();
    Some(plan.told(match plan.step.victim().filter(|_| gain.ply == 0) {
        Some(role) if square == step.from() => {
            phrase!("saves {piece} from {threat}", piece = the(role), threat)
        }
        Some(role) if is_legal && defenders(next) > defenders(&step.before) => {
            phrase!("defends {piece} on {square}", piece = the(role), square)
        }
        _ if gain.haul.promotes() => phrase!("stops {threat}", threat),
        _ => {
            let material = gain.haul.words();
            phrase!("stops the threat to win {material} with {threat}", material, threat)
        }
    }))
}
