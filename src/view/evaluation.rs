//! A position's score as plain data.

/// A position's score for the side to move.
///
/// ```
/// use matchbox::chess::{self, Chess};
/// use matchbox::game::{Evaluation, Game, Limits, Record, Settings};
///
/// let mate_in_two = "7k/8/5K2/8/8/8/8/R7 w - -";
/// let record = Record::new(Chess::from_position_text(mate_in_two, &Settings::default())?);
/// let mut limits = Limits::default();
/// limits.mate = Some(2);
/// let report = chess::engine().analyse(&record, limits)?;
/// assert_eq!(report.lines[0].evaluation, Evaluation::WinIn(3));
/// # Ok::<(), matchbox::game::PlayerError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Evaluation {
    /// An estimate, in hundredths of a pawn or the game's nearest thing.
    Centipawns(i32),
    /// A forced win in this many plies.
    WinIn(u32),
    /// A forced loss in this many plies.
    LossIn(u32),
}

/// Centipawns as pawns, with their sign.
pub(crate) fn pawns(centipawns: impl Into<i64>) -> String {
    format!("{:+.2}", centipawns.into() as f64 / 100.0)
}
