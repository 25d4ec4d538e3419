//! Static exchange evaluation (SEE): who gains if both sides keep capturing on one square.

use super::{Move, MoveKind, Position, Role, attacks};
use crate::cpu::Cpu;

impl Role {
    /// Its SEE value, in centipawns. A king is never taken.
    #[inline(always)]
    pub(crate) fn see_value(self) -> i32 {
        [100, 320, 320, 500, 950, 0][self]
    }
}

impl Position {
    /// What a legal move captures, plus what it gains by promoting.
    #[inline(always)]
    pub(crate) fn material_gain(&self, legal_move: Move) -> i32 {
        let captured = self.victim(legal_move).map_or(0, Role::see_value);
        match legal_move.promotion() {
            Some(role) => captured + role.see_value() - Role::Pawn.see_value(),
            None => captured,
        }
    }

    /// SEE against a threshold: whether a legal move gains at least `threshold` when each side
    /// recaptures with its cheapest piece for as long as that pays. Pins are ignored.
    #[doc(alias("SEE", "see_ge"))]
    #[inline(always)]
    pub(crate) fn see_at_least(&self, cpu: impl Cpu, legal_move: Move, threshold: i32) -> bool {
        let surplus = self.material_gain(legal_move) - threshold;
        if surplus < 0 {
            return false;
        }
        let exposed = legal_move.promotion().unwrap_or(self.mover(legal_move).role());
        let shortfall = exposed.see_value() - surplus;
        // Whatever attacks the target through the mover's square attacks that square already.
        let unopposed = !self.threats.contains(legal_move.to())
            && !self.threats.contains(legal_move.from())
            && legal_move.kind() != MoveKind::EnPassant;
        shortfall <= 0
            || unopposed
            || cpu.enter(
                #[inline(always)]
                move || self.survives_recaptures(cpu, legal_move, shortfall),
            )
    }

    /// The swap loop, with x-rays. `lead` is always how far the side about to capture would be past
    /// its goal if its capture went unanswered.
    #[inline(always)]
    fn survives_recaptures(&self, cpu: impl Cpu, legal_move: Move, shortfall: i32) -> bool {
        let (us, target) = (self.side_to_move, legal_move.to());
        let mut occupied = self.occupied() ^ legal_move.from();
        if legal_move.kind() == MoveKind::EnPassant {
            occupied ^= target.offset(-us.forward());
        }
        let mut attackers = self.attackers(cpu, target, occupied) & occupied;
        let mut side = !us;
        // Reaching the threshold exactly is our success, so the opponent must pass it by one.
        let mut lead = shortfall - 1;
        loop {
            let own = attackers & self.color(side);
            if own.is_empty() {
                return side != us;
            }
            let mut role = Role::King;
            for cheaper in [Role::Queen, Role::Rook, Role::Bishop, Role::Knight, Role::Pawn] {
                if (own & self.role(cheaper)).any() {
                    role = cheaper;
                }
            }
            if role == Role::King {
                let defended = (attackers & self.color(!side)).any();
                return (side == us) != defended;
            }
            lead = role.see_value() - lead - 1;
            if lead < 0 {
                return side == us;
            }
            occupied ^= (own & self.role(role)).lowest();
            attackers |= attacks::bishop(cpu, target, occupied) & self.diagonal_sliders()
                | attacks::rook(cpu, target, occupied) & self.straight_sliders();
            attackers &= occupied;
            side = !side;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cpu::Baseline;

    #[test]
    fn exchanges_come_to_their_exact_values() {
        let cases = [
            ("a free pawn", "4k3/8/8/3p4/8/8/8/3RK3 w - -", "d1d5", 100),
            ("a guarded pawn", "4k3/8/4p3/3p4/8/8/8/3RK3 w - -", "d1d5", -400),
            ("a quiet move into a pawn's reach", "4k3/8/4p3/8/8/8/8/3RK3 w - -", "d1d5", -500),
            ("our rook behind", "3rk3/8/8/3p4/8/8/3R4/3RK3 w - -", "d2d5", 100),
            ("their queen behind", "3qk3/3r4/8/3p4/8/8/3R4/3RK3 w - -", "d2d5", -400),
            ("their rook behind the mover", "4k3/8/8/3p4/8/8/3R3K/3r4 w - -", "d2d5", -400),
            ("a king that may recapture", "8/8/4k3/3p4/8/8/8/3RK3 w - -", "d1d5", -400),
            ("a king that may not", "8/8/4k3/3p4/8/8/6B1/3RK3 w - -", "d1d5", 100),
            ("a safe promotion", "8/P7/8/8/8/8/8/k3K3 w - -", "a7a8q", 850),
            ("a promotion that is taken", "7r/P7/8/8/8/8/8/k3K3 w - -", "a7a8q", -100),
            ("en passant", "4k3/8/8/3pP3/8/8/8/4K3 w - d6", "e5d6", 100),
            ("en passant opening a file", "4k3/8/8/3pP3/8/8/7K/3r4 w - d6", "e5d6", 0),
            ("castling", "4k2r/8/8/8/8/8/8/4K2R w K -", "e1g1", 0),
        ];
        for (name, fen, text, value) in cases {
            let position: Position = fen.parse().unwrap();
            let legal_move = position.parse_move(text).unwrap();
            assert!(position.see_at_least(Baseline, legal_move, value), "{name}");
            assert!(!position.see_at_least(Baseline, legal_move, value + 1), "{name}");
        }
    }
}
