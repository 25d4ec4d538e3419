//! Material scaling: a lead is worth less as pieces are traded, since endings are more often drawn.

use super::tunables;
use crate::chess::board::{Position, Role};

const FRACTION_BITS: u32 = 20;

/// Scales evaluations by their material beside the root's, so that the root's score stays on the
/// evaluator's own scale.
#[derive(Clone, Copy)]
pub(super) struct MaterialScale {
    base: i64,
    per_point: i64,
}

impl MaterialScale {
    pub const NONE: Self = Self { base: 1 << FRACTION_BITS, per_point: 0 };

    pub fn new(root: &Position) -> Self {
        let (base, at_root) = (i64::from(tunables::material_scale_base()), points(root));
        let per_point = (1 << FRACTION_BITS) / (base + at_root);
        Self { base: (1 << FRACTION_BITS) - per_point * at_root, per_point }
    }

    #[inline(always)]
    pub fn apply(self, centipawns: i32, position: &Position) -> i32 {
        let factor = self.base + self.per_point * points(position);
        (i64::from(centipawns) * factor / (1 << FRACTION_BITS)) as i32
    }
}

/// Both sides' pieces, without pawns. Promotions count for no more than a game starts with.
#[inline(always)]
fn points(position: &Position) -> i64 {
    let minors = (position.role(Role::Knight) | position.role(Role::Bishop)).count();
    let (rooks, queens) = (position.role(Role::Rook).count(), position.role(Role::Queen).count());
    (3 * minors + 5 * rooks + 10 * queens).min(64).into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_root_keeps_its_evaluation_and_trades_shrink_a_lead() {
        let (start, ending) = (Position::start(), "4k3/8/8/8/8/8/4P3/4K3 w".parse().unwrap());
        let scale = MaterialScale::new(&start);
        assert_eq!([301, -301].map(|lead| scale.apply(lead, &start)), [301, -301]);
        assert_eq!([301, -301].map(|lead| scale.apply(lead, &ending)), [191, -191]);
        assert_eq!(MaterialScale::NONE.apply(301, &ending), 301);
    }
}
