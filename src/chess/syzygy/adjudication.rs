//! The tables' verdict on a game in progress.

use super::{Tablebases, Wdl};
use crate::chess::Chess;
use crate::chess::board::FIFTY_MOVE_PLIES;
use crate::game::{Game, Notice, Outcome, Tablebase};

pub(crate) fn open_for_referee(folders: &str) -> (Box<dyn Tablebase<Chess>>, Vec<Notice>) {
    let mut tablebases = Tablebases::open(folders);
    let notices = tablebases.take_notices();
    (Box::new(tablebases), notices)
}

impl Tablebase<Chess> for Tablebases {
    fn most_pieces(&self) -> u32 {
        self.most_pieces
    }

    fn outcome(&self, game: &Chess, most_pieces: u32, heeds_fifty_moves: bool) -> Option<Outcome> {
        let (position, mover) = (game.position(), game.seat_to_move());
        if position.occupied().count() > most_pieces.min(self.most_pieces) {
            return None;
        }
        let wdl = self.wdl(position)?;
        let win = Outcome::Win(if wdl > Wdl::Draw { mover } else { !mover });
        match wdl {
            Wdl::Draw => Some(Outcome::Draw),
            _ if !heeds_fifty_moves => Some(win),
            Wdl::CursedWin | Wdl::BlessedLoss => Some(Outcome::Draw),
            _ if position.halfmove_clock() == 0 => Some(win),
            // The count is running, so the distance decides. It may be one ply too short.
            _ => {
                let plies = self.dtz(position)?.0.abs() + i32::from(position.halfmove_clock());
                let spare = i32::from(FIFTY_MOVE_PLIES) - plies;
                (spare != 0).then_some(if spare > 0 { win } else { Outcome::Draw })
            }
        }
    }
}
