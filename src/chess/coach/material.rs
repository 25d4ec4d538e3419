//! Material that changes hands, named by piece.

use super::step::Step;
use crate::chess::board::{Color, Position, Role};
use crate::view::{Phrase, phrase};

/// From the most valuable down, as players list them.
const ROLES: [Role; 5] = [Role::Queen, Role::Rook, Role::Bishop, Role::Knight, Role::Pawn];

/// How many points `color` is ahead.
pub(super) fn lead(position: &Position, color: Color) -> i32 {
    ROLES.iter().map(|&role| role.points() * surplus(position, color, role)).sum()
}

fn surplus(position: &Position, color: Color, role: Role) -> i32 {
    position.pieces(color, role).count() as i32 - position.pieces(!color, role).count() as i32
}

/// What one side has won and given along some moves, with even trades left out.
#[derive(Clone, Copy)]
pub(super) struct Haul {
    /// Pieces won, or if negative given. A promotion is not among them.
    net: [i32; 6],
    /// What one of its pawns has become, and still is.
    promoted: Option<Role>,
}

impl Haul {
    pub fn new(start: &Position, steps: &[Step], color: Color) -> Self {
        let end = steps.last().map_or(start, |last| &last.after);
        let mut net = Role::ALL.map(|role| surplus(end, color, role) - surplus(start, color, role));
        let own = steps.iter().filter(|step| step.mover() == color);
        let promoted = own.filter_map(|step| step.played.promotion()).find(|&role| net[role] > 0);
        if let Some(role) = promoted {
            net[role] -= 1;
            net[Role::Pawn] += 1;
        }
        // A bishop for a knight is an even trade too.
        while net[Role::Bishop] * net[Role::Knight] < 0 {
            net[Role::Bishop] -= net[Role::Bishop].signum();
            net[Role::Knight] -= net[Role::Knight].signum();
        }
        Self { net, promoted }
    }

    /// The deed, such as "wins the rook for a knight".
    pub fn deed(&self) -> Phrase {
        let promotion = self.promoted.map(|role| match role {
            Role::Queen => phrase!("queens a pawn"),
            _ => phrase!("promotes a pawn to {piece}", piece = a(role)),
        });
        let value: i32 = ROLES.iter().map(|&role| role.points() * self.net[role]).sum();
        match promotion {
            None => phrase!("wins {material}", material = self.words()),
            Some(promotion) if value >= 2 => {
                phrase!("wins {material} and {promotion}", material = self.words(), promotion)
            }
            Some(promotion) if value <= -2 => {
                let cost = self.list(-1, a).unwrap_or_else(|| phrase!("material"));
                phrase!("{promotion} at the cost of {cost}", promotion, cost)
            }
            Some(promotion) => promotion,
        }
    }

    pub fn promotes(&self) -> bool {
        self.promoted.is_some()
    }

    /// What is won, and for what: "the rook for a knight", "the exchange", "two pawns".
    pub fn words(&self) -> Phrase {
        let [pawns, knights, bishops, rooks, queens, _] = self.net;
        if (queens, rooks, knights + bishops) == (0, 1, -1) && pawns >= 0 {
            return phrase!("the exchange");
        }
        let is_clear_piece = self.net.iter().all(|&count| count >= 0) && self.net[1..] != [0; 5];
        let mut shown = *self;
        if is_clear_piece {
            shown.net[Role::Pawn] = 0;
        }
        let won = shown.list(1, |role| if role == Role::Pawn { a(role) } else { the(role) });
        match (won, shown.list(-1, a)) {
            (Some(won), Some(given)) => phrase!("{won} for {given}", won, given),
            (won, _) => won.unwrap_or_else(|| phrase!("material")),
        }
    }

    /// The pieces whose count has this sign.
    fn list(&self, sign: i32, single: fn(Role) -> Phrase) -> Option<Phrase> {
        let items = ROLES.into_iter().filter_map(|role| match sign * self.net[role] {
            ..=0 => None,
            1 => Some(single(role)),
            2 => Some(phrase!("two {pieces}", pieces = plural(role))),
            3 => Some(phrase!("three {pieces}", pieces = plural(role))),
            count => Some(phrase!("{count} {pieces}", count, pieces = plural(role))),
        });
        let mut items: Vec<_> = items.collect();
        let last = items.pop()?;
        let others = items.into_iter().reduce(|one, other| phrase!("{one}, {other}", one, other));
        Some(match others {
            Some(one) => phrase!("{one} and {other}", one, other = last),
            None => last,
        })
    }
}

pub(super) fn the(role: Role) -> Phrase {
    Phrase::new(["the pawn", "the knight", "the bishop", "the rook", "the queen", "the king"][role])
}

pub(super) fn a(role: Role) -> Phrase {
    Phrase::new(["a pawn", "a knight", "a bishop", "a rook", "a queen", "the king"][role])
}

pub(super) fn plural(role: Role) -> Phrase {
    Phrase::new(["pawns", "knights", "bishops", "rooks", "queens", "the king"][role])
}
