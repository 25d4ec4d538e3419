//! The tactics of a combination. A shape on the board counts only if the line gains by it.

use super::material::{lead, plural, the};
use super::pins;
use super::step::{
    Step, attackers, capture_of, endangers, is_slider, is_taken_at_a_loss, is_undefended, reach,
    role_on,
};
use crate::chess::board::{Bitboard, MoveKind, Role, Square, attacks};
use crate::cpu::Baseline;
use crate::view::{Motif, Phrase, phrase};

pub(super) struct Tactic {
    pub motif: Motif,
    /// The ply of the move that makes it.
    pub ply: usize,
    /// What that move does, unless the result says it all.
    pub deed: Option<Phrase>,
}

/// Looks at the first of some moves, which run to the end of the combination, and says what it does.
type Detector = fn(&[Step]) -> Option<Phrase>;

const DETECTORS: [(Motif, Detector); 8] = [
    (Motif::Fork, fork),
    (Motif::Skewer, skewer),
    (Motif::DoubleCheck, double_check),
    (Motif::DiscoveredAttack, discovered_attack),
    (Motif::Pin, pins::pin),
    (Motif::TrappedPiece, trapped_piece),
    (Motif::CapturingDefender, capturing_defender),
    (Motif::Deflection, deflection),
];

/// The tactics of the side that starts `steps`, up to its move at `last_ply`.
pub(super) fn find(steps: &[Step], last_ply: usize, earlier: Option<&Step>) -> Vec<Tactic> {
    let (steps, mut found) = (&steps[..=last_ply], Vec::new());
    let is_mate = steps[last_ply].is_mate();
    let mut add = |motif, ply, deed| found.push(Tactic { motif, ply, deed });
    if takes_hanging_piece(steps, earlier) {
        add(Motif::HangingPiece, 0, None);
    }
    for ply in (0..=last_ply).step_by(2) {
        for (motif, detect) in DETECTORS {
            // What a mating attack takes on its way is beside the point.
            let is_idle =
                is_mate && matches!(motif, Motif::Fork | Motif::Skewer | Motif::TrappedPiece);
            if let Some(deed) = detect(&steps[ply..]).filter(|_| !is_idle) {
                add(motif, ply, Some(deed));
            }
        }
        if let Some(deed) = sacrifice(steps, ply) {
            add(Motif::Sacrifice, ply, Some(deed));
        }
        if let Some(role) = steps[ply].played.promotion() {
            add(Motif::Promotion, ply, None);
            if role != Role::Queen {
                add(Motif::UnderPromotion, ply, None);
            }
        }
    }
    found
}

/// The first move takes an undefended piece, and not just in return for one.
fn takes_hanging_piece(steps: &[Step], earlier: Option<&Step>) -> bool {
    let first = &steps[0];
    let Some(victim) = first.victim().filter(|&role| role != Role::Pawn) else { return false };
    let given = earlier.filter(|earlier| earlier.to() == first.to()).and_then(Step::victim);
    let lead_after = |step: &Step| lead(&step.after, first.mover());
    is_undefended(&first.before, first.to())
        && given.is_none_or(|given| given.points() < victim.points())
        && steps.get(2).is_none_or(|next| lead_after(next) >= lead_after(first))
}

/// The enemy's pieces other than pawns.
fn enemy_pieces(step: &Step) -> Bitboard {
    step.after.color(!step.mover()) & !step.after.role(Role::Pawn)
}

/// Whether the piece on `square` after the first move is taken within the mover's next two.
fn falls(steps: &[Step], square: Square) -> bool {
    capture_of(&steps[1..], square).is_some_and(|ply| ply <= 3)
}

fn fork(steps: &[Step]) -> Option<Phrase> {
    let (step, reply) = (&steps[0], steps.get(1)?);
    let (position, forker) = (&step.after, step.to());
    let attacked = (reach(position, forker) & enemy_pieces(step)).into_iter();
    let mut targets: Vec<_> =
        attacked.filter(|&target| endangers(position, forker, target)).collect();
    targets.sort_by_key(|&target| -role_on(position, target).points());
    // To take the forking piece is no answer if that costs more than it is worth.
    let is_taken = reply.captures_on(forker);
    let is_king = |square| role_on(position, square) == Role::King;
    let lost = *targets
        .iter()
        .find(|&&target| if is_taken { !is_king(target) } else { falls(steps, target) })?;
    let other = *targets.iter().find(|&&target| target != lost)?;
    if step.role() == Role::King || is_taken && !is_taken_at_a_loss(steps) {
        return None;
    }
    let mut roles = [other, lost].map(|target| role_on(position, target));
    roles.sort_by_key(|&role| -role.points());
    Some(match roles {
        [one, other] if one == other => {
            phrase!("forks two {pieces}", pieces = plural(one))
        }
        [one, other] => phrase!("forks {one} and {other}", one = the(one), other = the(other)),
    })
}

/// The piece in front steps aside, and the lesser one behind it is taken.
fn skewer(steps: &[Step]) -> Option<Phrase> {
    let [step, reply, capture, ..] = steps else { return None };
    let (front, behind) = (reply.role(), capture.victim()?);
    let is_skewer = capture.from() == step.to()
        && is_slider(capture.role())
        && attacks::between(capture.from(), capture.to()).contains(reply.from())
        && reply.to() != capture.to()
        && behind != Role::Pawn
        && front.points() > behind.points()
        && (steps.len() == 3 || endangers(&capture.before, capture.from(), capture.to()));
    is_skewer.then(|| phrase!("skewers {one} and {other}", one = the(front), other = the(behind)))
}

fn double_check(steps: &[Step]) -> Option<Phrase> {
    steps[0].checkers().has_several().then(|| phrase!("gives double check"))
}

fn discovered_attack(steps: &[Step]) -> Option<Phrase> {
    let step = &steps[0];
    if step.played.kind() == MoveKind::Castling || step.checkers().has_several() {
        return None;
    }
    if step.is_check() && !step.checkers().contains(step.to()) {
        return Some(phrase!("gives a discovered check"));
    }
    let [_, reply, capture, ..] = steps else { return None };
    let victim = capture.victim().filter(|&role| role != Role::Pawn)?;
    let is_uncovered = attacks::between(capture.from(), capture.to()).contains(step.from())
        && capture.from() != step.to()
        && reach(&step.after, capture.from()).contains(capture.to())
        && reply.to() != capture.to();
    is_uncovered.then(|| phrase!("uncovers an attack on {piece}", piece = the(victim)))
}

/// An attacked piece loses material wherever it goes.
fn trapped_piece(steps: &[Step]) -> Option<Phrase> {
    let step = steps.first().filter(|step| !step.is_check())?;
    let (position, replies) = (&step.after, step.after.legal_moves());
    let is_trapped = |&square: &Square| {
        let mut hunters = attackers(position, step.mover(), square).into_iter();
        let mut escapes = replies.iter().filter(|reply| reply.from() == square);
        hunters.any(|hunter| endangers(position, hunter, square))
            && pins::pinner(position, square).is_none()
            && escapes.all(|&escape| !position.see_at_least(Baseline, escape, 0))
            && falls(steps, square)
    };
    let trapped = (enemy_pieces(step) & !position.role(Role::King)).into_iter().find(is_trapped)?;
    Some(phrase!("traps {piece}", piece = the(role_on(position, trapped))))
}

/// The square of the mover's next move, if that mates, promotes or takes what stood there already.
fn prize(steps: &[Step]) -> Option<Square> {
    let [step, reply, next, ..] = steps else { return None };
    let is_prize = next.changes_material() || next.is_mate();
    (is_prize && next.to() != step.to() && next.to() != reply.to()).then(|| next.to())
}

fn capturing_defender(steps: &[Step]) -> Option<Phrase> {
    let (step, square) = (&steps[0], prize(steps)?);
    let is_removed = step.victim().is_some()
        && reach(&step.before, step.to()).contains(square)
        && steps[1].captures_on(step.to())
        && attackers(&steps[2].after, !step.mover(), square).is_empty();
    is_removed.then(|| phrase!("removes the defender of {square}", square))
}

/// A defender has to take or to answer a check, and leaves its post.
fn deflection(steps: &[Step]) -> Option<Phrase> {
    let (step, square) = (&steps[0], prize(steps)?);
    let reply = &steps[1];
    let is_deflected = (reply.captures_on(step.to()) || step.is_check())
        && reach(&reply.before, reply.from()).contains(square)
        && !reach(&steps[2].after, reply.to()).contains(square)
        // A king that is hunted from square to square is defending nothing.
        && (reply.role() != Role::King || steps[2].changes_material());
    is_deflected
        .then(|| phrase!("draws {piece} away from {square}", piece = the(reply.role()), square))
}

/// The piece that moves at `ply` is taken, and the next move does not make up for it.
fn sacrifice(steps: &[Step], ply: usize) -> Option<Phrase> {
    let [step, reply, next, ..] = &steps[ply..] else { return None };
    let deficit =
        |last: &Step| lead(&steps[0].before, step.mover()) - lead(&last.after, step.mover());
    let is_given = reply.captures_on(step.to())
        && deficit(reply) >= 2
        && (deficit(next) >= 2 || next.is_mate())
        && step.victim().map_or(0, Role::points) + 2 <= step.role().points();
    is_given.then(|| phrase!("sacrifices {material}", material = the(step.role())))
}
