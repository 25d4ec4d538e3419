//! Pins that a combination relies on.

use super::material::the;
use super::step::{
    Step, attackers, capture_of, endangers, is_slider, is_taken_at_a_loss, reach, role_on,
};
use crate::chess::board::{Position, Role, Square, attacks};
use crate::view::{Phrase, phrase};

/// The slider that pins the piece on `square` to its king.
pub(super) fn pinner(position: &Position, square: Square) -> Option<Square> {
    pinner_to(position, square, position.king(position.piece_on(square)?.color()))
}

/// The slider that would attack `behind` but for the piece on `square`.
fn pinner_to(position: &Position, square: Square, behind: Square) -> Option<Square> {
    let enemy = !position.piece_on(square)?.color();
    attackers(position, enemy, square).into_iter().find(|&slider| {
        is_slider(role_on(position, slider))
            && attacks::between(slider, behind) & position.occupied() == square.into()
    })
}

/// What the first of these moves does with a pin.
pub(super) fn pin(steps: &[Step]) -> Option<Phrase> {
    let detectors = [wins_pinned_piece, disarms_defender, disarms_blocker, forces_into_pin];
    detectors.into_iter().find_map(|detect| detect(steps))
}

/// The move pins a piece or attacks a pinned one, which cannot run and is taken.
fn wins_pinned_piece(steps: &[Step]) -> Option<Phrase> {
    let (step, position) = (&steps[0], &steps[0].after);
    if steps.get(1)?.captures_on(step.to()) && !is_taken_at_a_loss(steps) {
        return None;
    }
    let (king, theirs) = (position.king(!step.mover()), position.color(!step.mover()));
    let targets = reach(position, step.to())
        & theirs
        & !position.role(Role::Pawn)
        & !position.role(Role::King);
    targets.into_iter().find_map(|target| {
        capture_of(&steps[1..], target).filter(|&ply| ply <= 3)?;
        let queens = (theirs & position.role(Role::Queen)).into_iter();
        let (slider, behind) = [king].into_iter().chain(queens).find_map(|behind| {
            let slider = pinner_to(position, target, behind)?;
            (role_on(position, slider).points() < role_on(position, behind).points())
                .then_some((slider, behind))
        })?;
        let (piece, behind) = (the(role_on(position, target)), the(role_on(position, behind)));
        endangers(position, step.to(), target).then(|| match slider == step.to() {
            true => phrase!("pins {piece} to {behind}", piece, behind),
            false => phrase!("exploits the pin on {square}", square = target),
        })
    })
}

/// A check that a greater piece has to block, where it is pinned and lost.
fn forces_into_pin(steps: &[Step]) -> Option<Phrase> {
    let [step, reply, _, _, capture, ..] = steps else { return None };
    let is_pinned = |position| pinner(position, reply.to()) == Some(step.to());
    let is_lost = capture.captures_on(reply.to()) && is_pinned(&capture.before);
    let is_forced = step.is_check() && reply.role() != Role::Pawn && is_pinned(&reply.after);
    (is_forced && is_lost && !capture.is_mate())
        .then(|| phrase!("forces {piece} into a pin", piece = the(reply.role())))
}

/// A mate that a pinned piece could otherwise block.
fn disarms_blocker(steps: &[Step]) -> Option<Phrase> {
    let step = steps.first().filter(|step| step.is_mate() && !step.checkers().has_several())?;
    let (position, loser) = (&step.after, !step.mover());
    let path = attacks::between(step.checkers().lowest(), position.king(loser));
    let pieces = position.color(loser) & !position.role(Role::Pawn) & !position.role(Role::King);
    let square = pieces.into_iter().find(|&piece| (reach(position, piece) & path).any())?;
    Some(phrase!("exploits the pin on {square}", square))
}

/// The move lands where a pinned piece could otherwise take it at a profit.
fn disarms_defender(steps: &[Step]) -> Option<Phrase> {
    let (step, position) = (&steps[0], &steps[0].after);
    let defenders = attackers(position, !step.mover(), step.to()) & !position.role(Role::King);
    let is_disarmed = |&defender: &Square| {
        let is_held = pinner(position, defender).is_some_and(|slider| slider != step.to());
        // Against a mate any capture would do.
        let would_gain = steps.last().is_some_and(Step::is_mate)
            || role_on(position, defender).points() < role_on(position, step.to()).points()
            || endangers(position, defender, step.to())
            || step.victim().is_some();
        is_held && would_gain && !step.checkers().has_several()
    };
    let square = defenders.into_iter().find(is_disarmed)?;
    Some(phrase!("exploits the pin on {square}", square))
}
