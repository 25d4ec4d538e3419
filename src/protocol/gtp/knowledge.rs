//! The commands that show what is proved without a search: virtual connections, and inferior cells.

use super::arguments::colour_name;
use super::{Arguments, Engine, Reply, spaced};
use crate::game::{Game, PlayerError, Seat};
use crate::grid::Point;
use crate::hex::{DIAGRAM, Move, Survey, VirtualConnection};

impl Engine {
    fn survey(&self, arguments: Arguments<'_>) -> Result<(Seat, Survey), PlayerError> {
        let seat = self.side(arguments)?;
        self.board.check_unfinished()?;
        Ok((seat, self.board.record_for(seat, false).current().survey()))
    }

    /// One to a line, in the form that HexGui reads: the colour, the ends, the kind, the rule that
    /// found it, the carrier, and a list of stones that may be empty.
    pub(super) fn connections(&mut self, arguments: Arguments<'_>) -> Reply {
        let seat = self.side(arguments)?;
        let line = |VirtualConnection { ends: [one, other], carrier }| {
            format!("\n{} {one} {other} full vc [ {} ] [ ]", colour_name(seat), spaced(carrier))
        };
        Ok(self.board.position().virtual_connections(seat).into_iter().map(line).collect())
    }

    pub(super) fn candidates(&mut self, arguments: Arguments<'_>) -> Reply {
        Ok(spaced(worth_playing(&self.survey(arguments)?.1)))
    }

    /// Every other empty cell, with HexGui's code for why it is not worth playing.
    pub(super) fn inferior_cells(&mut self, arguments: Arguments<'_>) -> Reply {
        let (_, survey) = self.survey(arguments)?;
        let pair = |cell: Point| match &survey {
            Survey::Open { filled, .. } if filled.first.contains(&cell) => format!("{cell} fcb"),
            Survey::Open { filled, .. } if filled.second.contains(&cell) => format!("{cell} fcw"),
            _ => format!("{cell} x"),
        };
        let empty = self.board.position().legal_moves().into_iter().filter_map(Move::cell);
        Ok(spaced(empty.filter(|cell| !worth_playing(&survey).contains(cell)).map(pair)))
    }

    /// The cells that a proved win relies on in blue, and the winning move in green.
    pub(super) fn proof(&mut self, arguments: Arguments<'_>) -> Reply {
        let (seat, survey) = self.survey(arguments)?;
        let (mover, opponent) = (DIAGRAM.sides[seat], DIAGRAM.sides[!seat]);
        let (cells, text) = match &survey {
            Survey::Won { by, proof } => (&proof[..], format!("{mover} wins by {by}")),
            Survey::Lost { proof } => {
                (&proof[..], format!("{opponent} wins whatever {mover} does"))
            }
            Survey::Open { .. } => (&[][..], "No win is proved without a search".to_owned()),
        };
        let pair = |cell| format!("{cell} {}", u8::from(worth_playing(&survey).contains(cell)));
        Ok(format!("INFLUENCE {}\nTEXT {text}.", spaced(cells.iter().map(pair))))
    }
}

/// If the mover can win, one of these cells wins.
fn worth_playing(survey: &Survey) -> &[Point] {
    match survey {
        Survey::Won { by, .. } => std::slice::from_ref(by),
        Survey::Lost { .. } => &[],
        Survey::Open { candidates, .. } => candidates,
    }
}
