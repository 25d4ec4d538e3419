//! Chess as a [`Game`]: a position, and the past that repetition depends on.

use super::board::{Color, FIFTY_MOVE_PLIES, Key, Move, Position, Role, Setup, Square};
use super::view;
use crate::cpu::Baseline;
use crate::game::{Game, GameError, Outcome, Seat, Settings};
use crate::view::{BoardView, MoveView, Phrase};

/// A game of chess or Chess960.
///
/// ```
/// use matchbox::chess::Chess;
/// use matchbox::game::{Game, Outcome, Seat, Settings};
///
/// let mut game = Chess::start(&Settings::default())?;
/// for text in ["f2f3", "e7e5", "g2g4", "d8h4"] {
///     game.play(game.parse_move(text)?);
/// }
/// assert_eq!(game.outcome(), Some(Outcome::Win(Seat::Second)));
/// # Ok::<(), matchbox::game::GameError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Chess {
    position: Position,
    /// The keys of the earlier positions that could still recur, oldest first.
    earlier: Vec<Key>,
    /// A pawn that has just made a double step, whether or not it can be taken en passant.
    double_step: Option<Square>,
    chess960: bool,
}

/// The ways in which the rules end a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ending {
    Checkmate,
    Stalemate,
    InsufficientMaterial,
    FiftyMoves,
    Repetition,
}

impl Ending {
    fn phrase(self) -> Phrase {
        Phrase::new(match self {
            Self::Checkmate => "checkmate",
            Self::Stalemate => "stalemate",
            Self::InsufficientMaterial => "insufficient material",
            Self::FiftyMoves => "the fifty-move rule",
            Self::Repetition => "threefold repetition",
        })
    }
}

impl Chess {
    /// A game that starts from `position`. `chess960` changes only how castling is written.
    pub(crate) fn new(position: Position, chess960: bool) -> Self {
        Self { position, earlier: Vec::new(), double_step: None, chess960 }
    }

    pub(crate) fn from_setup(setup: Setup, chess960: bool) -> Result<Self, GameError> {
        let (target, position) = (setup.en_passant, setup.check()?);
        let double_step = (target.filter(|&target| position.was_just_passed(target)))
            .map(|target| target.offset(-position.side_to_move().forward()));
        Ok(Self { double_step, ..Self::new(position, chess960) })
    }

    /// The game after a pass, which a side in check cannot make.
    pub(crate) fn after_null_move(&self) -> Option<Self> {
        let mut position = Some(self.position).filter(|position| !position.in_check())?;
        position.pass(Baseline);
        Some(Self::new(position, self.chess960))
    }

    pub(crate) fn double_step(&self) -> Option<Square> {
        self.double_step
    }

    /// The pieces and rights as they stand.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The keys of the earlier positions that could still recur, oldest first.
    pub(crate) fn earlier_keys(&self) -> &[Key] {
        &self.earlier
    }

    /// Why the game is over, if it is. Mate comes first, even on the hundredth half-move.
    pub(crate) fn ending(&self) -> Option<Ending> {
        let position = &self.position;
        if position.legal_moves().is_empty() {
            Some(if position.in_check() { Ending::Checkmate } else { Ending::Stalemate })
        } else if position.has_insufficient_material() {
            Some(Ending::InsufficientMaterial)
        } else if position.halfmove_clock() >= FIFTY_MOVE_PLIES {
            Some(Ending::FiftyMoves)
        } else {
            let earlier_visits = self.earlier.iter().filter(|&&key| key == position.key()).count();
            (earlier_visits >= 2).then_some(Ending::Repetition)
        }
    }
}

impl Game for Chess {
    type Move = Move;

    const NAME: &'static str = "chess";

    fn start(settings: &Settings) -> Result<Self, GameError> {
        Ok(Self::new(Position::start(), settings.chess960))
    }

    fn from_position_text(text: &str, settings: &Settings) -> Result<Self, GameError> {
        Self::from_setup(Setup::from_fen_or_epd(text, settings.chess960)?, settings.chess960)
    }

    fn position_text(&self) -> String {
        let names_rooks = self.chess960 || !self.position.has_standard_castling();
        if names_rooks { self.position.shredder_fen() } else { self.position.to_string() }
    }

    fn settings(&self) -> Settings {
        Settings { chess960: self.chess960, ..Settings::default() }
    }

    fn seat_to_move(&self) -> Seat {
        match self.position.side_to_move() {
            Color::White => Seat::First,
            Color::Black => Seat::Second,
        }
    }

    fn extend_with_moves(&self, moves: &mut Vec<Move>) {
        moves.extend_from_slice(&self.position.legal_moves());
    }

    fn play(&mut self, legal_move: Move) {
        let is_pawn = self.position.mover(legal_move).role() == Role::Pawn;
        let is_double = (legal_move.from() as u8).abs_diff(legal_move.to() as u8) == 16;
        self.double_step = (is_pawn && is_double).then_some(legal_move.to());
        self.earlier.push(self.position.key());
        self.position = self.position.after(legal_move);
        // Past the fifty-move limit the game is drawn anyway, so older keys can tell nothing.
        let relevant = self.position.halfmove_clock().min(FIFTY_MOVE_PLIES);
        self.earlier.drain(..self.earlier.len().saturating_sub(relevant.into()));
    }

    fn outcome(&self) -> Option<Outcome> {
        self.ending().map(|ending| match ending {
            Ending::Checkmate => Outcome::Win(!self.seat_to_move()),
            _ => Outcome::Draw,
        })
    }

    fn move_text(&self, legal_move: Move) -> String {
        legal_move.text(self.chess960)
    }

    fn parse_move(&self, text: &str) -> Result<Move, GameError> {
        self.position.parse_move(text)
    }

    fn view(&self) -> BoardView {
        view::board(&self.position, self.ending().map(Ending::phrase))
    }

    fn move_view(&self, legal_move: Move) -> MoveView {
        view::chess_move(legal_move, self.chess960)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ending(fen: &str, moves: &str) -> Option<Ending> {
        let mut game = Chess::new(fen.parse().unwrap(), false);
        for text in moves.split_whitespace() {
            assert_eq!(game.ending(), None, "before {text}");
            game.play(game.parse_move(text).unwrap());
        }
        game.ending()
    }

    #[test]
    fn mate_on_the_hundredth_half_move_is_mate() {
        let fen = "7k/8/6K1/8/8/8/8/R7 w - - 99 80";
        assert_eq!(ending(fen, "a1a8"), Some(Ending::Checkmate));
        assert_eq!(ending(fen, "a1a7"), Some(Ending::FiftyMoves));
    }

    #[test]
    fn an_en_passant_right_tells_positions_apart_only_if_it_can_be_used() {
        let moves = "d7d5 e1e2 g8g7 e2e1 g7g8 e1e2 g8g7 e2e1 g7g8";
        assert_eq!(ending("4r1k1/3p4/8/4P3/8/8/8/4K3 b - -", moves), Some(Ending::Repetition));
        assert_eq!(ending("6k1/3p4/8/4P3/8/8/8/4K3 b - -", moves), None);
    }

    #[test]
    fn in_ordinary_chess_castling_needs_the_king_and_the_rook_on_their_squares() {
        for (pieces, given, ordinary, chess960) in [
            ("3k4/8/8/8/8/8/1r6/R5K1", "KQkq", "-", "A"),
            ("3rk2r/8/8/8/8/8/8/R3K1R1", "KQkq", "Qk", "GAhd"),
            ("r3k2r/8/8/8/8/8/8/R3K2R", "HAha", "KQkq", "HAha"),
            // A file's letter can only be meant, and must survive being written and read.
            ("7k/8/8/8/8/8/8/1R1K4", "B", "B", "B"),
        ] {
            for (is_chess960, rights) in [(false, ordinary), (true, chess960)] {
                let settings = Settings { chess960: is_chess960, ..Settings::default() };
                let game = Chess::from_position_text(&format!("{pieces} w {given} -"), &settings);
                assert_eq!(game.unwrap().position_text(), format!("{pieces} w {rights} - 0 1"));
            }
        }
    }

    #[test]
    fn a_position_may_be_a_line_of_epd_but_may_not_hide_moves() {
        let fen = "4k3/8/8/8/8/8/4P3/4K3 w - -";
        let read = |rest| Chess::from_position_text(&format!("{fen} {rest}"), &Settings::default());
        for rest in ["bm Kd2; id \"one\";", "bm Kd2", "c0 \"e4\"", "0 1 ;D1 6", "0 1 am e4"] {
            assert_eq!(read(rest).unwrap().position_text(), format!("{fen} 0 1"));
        }
        for rest in ["e4", "0 1 e2e5", "e2e4;", "moves e2e4", "0 1 moves e2e4;"] {
            assert!(read(rest).is_err(), "{rest}");
        }
    }

    #[test]
    fn stalemate_and_bare_kings_end_the_game() {
        assert_eq!(ending("7k/8/8/6Q1/8/8/8/K7 w", "g5g6"), Some(Ending::Stalemate));
        assert_eq!(ending("7k/8/8/8/8/8/r7/K7 w", "a1a2"), Some(Ending::InsufficientMaterial));
    }
}
