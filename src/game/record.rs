//! A game from its start.

use super::Game;

/// A starting position, the moves played from it, and where they lead.
///
/// ```
/// use matchbox::chess::Chess;
/// use matchbox::game::{Game, Record, Seat, Settings};
///
/// let mut record = Record::new(Chess::start(&Settings::default())?);
/// record.play(record.current().parse_move("e2e4")?);
/// assert_eq!(record.moves().len(), 1);
/// assert_eq!(record.start().seat_to_move(), Seat::First);
/// assert_eq!(record.current().seat_to_move(), Seat::Second);
/// # Ok::<(), matchbox::game::GameError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Record<G: Game> {
    start: G,
    moves: Vec<G::Move>,
    current: G,
}

impl<G: Game> Record<G> {
    /// A game with no move played yet.
    pub fn new(start: G) -> Self {
        Self { current: start.clone(), start, moves: Vec::new() }
    }

    /// The position before the first move.
    pub fn start(&self) -> &G {
        &self.start
    }

    /// The moves so far.
    pub fn moves(&self) -> &[G::Move] {
        &self.moves
    }

    /// The position after the last move.
    pub fn current(&self) -> &G {
        &self.current
    }

    /// Adds a move, which must be legal.
    pub fn play(&mut self, legal_move: G::Move) {
        self.current.play(legal_move);
        self.moves.push(legal_move);
    }

    /// Keeps the first `plies` moves.
    pub(crate) fn truncate(&mut self, plies: usize) {
        self.moves.truncate(plies);
        self.current = self.start.clone();
        for &played in &self.moves {
            self.current.play(played);
        }
    }
}
