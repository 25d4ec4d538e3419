//! Proves a perpetual check. A PV that repeats shows only one defence, and there may be a better one.

use super::step::Step;
use crate::chess::board::Position;

/// A proof may take this many more checks, and try this many in all.
const MOST_CHECKS: usize = 6;
const MOST_NODES: u32 = 5000;

/// Whether the line repeats by checks, and no defence to the first of them escapes a repetition.
pub(super) fn is_perpetual_check(steps: &[Step]) -> bool {
    let checks = steps.iter().step_by(2).take_while(|step| step.is_check());
    let keys: Vec<_> = checks.map(|step| step.after.key()).collect();
    (1..keys.len()).any(|index| keys[..index].contains(&keys[index])) && is_proved(&steps[0].after)
}

/// `checked` is the position after the first check.
pub(super) fn is_proved(checked: &Position) -> bool {
    let mut proof = Proof { path: Vec::new(), nodes: 0 };
    (1..=MOST_CHECKS).any(|checks| proof.holds(checked, checks))
}

struct Proof {
    /// The position after each check so far.
    path: Vec<Position>,
    nodes: u32,
}

impl Proof {
    /// Whether each way out of check meets another, until a position comes again or it is mate.
    fn holds(&mut self, checked: &Position, checks_left: usize) -> bool {
        if self.path.iter().any(|earlier| earlier.key() == checked.key()) {
            return true;
        }
        let defences = checked.legal_moves();
        self.nodes += 1;
        if checks_left == 0 || self.nodes > MOST_NODES {
            return defences.is_empty();
        }
        self.path.push(*checked);
        let holds = defences.iter().all(|&defence| {
            let position = checked.after(defence);
            let moves = position.legal_moves();
            let mut checks = moves.iter().map(|&it| position.after(it)).filter(Position::in_check);
            checks.any(|next| self.holds(&next, checks_left - 1))
        });
        self.path.pop();
        holds
    }
}
