//! Positions as text: FEN, with the castling letters of X-FEN and Shredder-FEN.

use std::fmt::{self, Write};
use std::str::FromStr;

use fastrand::Rng;

use super::{Bitboard, Color, File, Piece, Position, Rank, Role, Setup, Square};
use crate::game::GameError;
use crate::view::{Phrase, excerpt, phrase};

pub(crate) const START_FEN: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";

fn bad_field(text: &str, expected: Phrase) -> Phrase {
    phrase!("'{quoted}' is not {expected}", quoted = excerpt(text), expected)
}

impl Position {
    /// The position in which ordinary chess starts.
    pub fn start() -> Self {
        START_FEN.parse().expect("the starting position is valid")
    }

    /// Any of the 960 starts of Chess960, with equal chance. It shuffles the back rank until the
    /// bishops differ in shade and the king is between the rooks.
    pub(crate) fn random_chess960(rng: &mut Rng) -> Self {
        let mut pieces: Vec<char> = "rnbqkbnr".chars().collect();
        loop {
            rng.shuffle(&mut pieces);
            let rank = String::from_iter(&pieces);
            let even_bishops = rank.match_indices('b').filter(|(file, _)| file % 2 == 0).count();
            if even_bishops == 1 && rank.replace(['n', 'b', 'q'], "") == "rkr" {
                let fen =
                    format!("{rank}/pppppppp/8/8/8/8/PPPPPPPP/{} w KQkq", rank.to_uppercase());
                return fen.parse().expect("every such back rank gives a legal position");
            }
        }
    }

    /// Whether every castling right is one that ordinary chess could have.
    pub(crate) fn has_standard_castling(&self) -> bool {
        Color::ALL.into_iter().all(|color| {
            let mut rooks = (self.castling_rooks & self.color(color)).into_iter();
            let is_king_at_home = self.king(color).file() == File::E;
            rooks.all(|rook| is_king_at_home && matches!(rook.file(), File::A | File::H))
        })
    }

    /// FEN that names each castling rook by its file, as Chess960 programs expect.
    pub(crate) fn shredder_fen(&self) -> String {
        Fen { position: self, name_files: true }.to_string()
    }
}

/// Reads FEN, with the castling rights of X-FEN. The fields after the side to move may be left off.
impl FromStr for Position {
    type Err = GameError;

    fn from_str(text: &str) -> Result<Self, GameError> {
        Setup::from_fen(text, true)?.check()
    }
}

impl Setup {
    /// In ordinary chess, `KQkq` holds only for a king and a rook on their usual squares.
    pub(super) fn from_fen(text: &str, chess960: bool) -> Result<Self, GameError> {
        // Word processors turn a lone hyphen into a dash.
        read(&text.replace(['–', '—'], "-"), chess960).map_err(GameError::Position)
    }
}

fn read(text: &str, chess960: bool) -> Result<Setup, Phrase> {
    let too_short = || phrase!("a FEN needs at least the board and the side to move");
    let mut fields = text.split_whitespace();
    let board = read_board(fields.next().ok_or_else(too_short)?)?;
    let side_to_move = match fields.next().ok_or_else(too_short)? {
        "w" | "W" => Color::White,
        "b" | "B" => Color::Black,
        other => return Err(bad_field(other, phrase!("a side to move (w or b)"))),
    };
    let castling_rooks = read_castling(fields.next().unwrap_or("-"), &board, chess960)?;
    let en_passant = match fields.next().unwrap_or("-") {
        "-" => None,
        name => Some(
            Square::from_name(name)
                .ok_or_else(|| bad_field(name, phrase!("an en passant square")))?,
        ),
    };
    let halfmove_clock = fields.next().map_or(Ok(0), |text| {
        text.parse().map_err(|_| bad_field(text, phrase!("a half-move clock (0 to 65535)")))
    })?;
    let fullmove_number = fields.next().map_or(Ok(1), |text| {
        text.parse().map_err(|_| bad_field(text, phrase!("a move number (0 to 4294967295)")))
    })?;
    if let Some(extra) = fields.next() {
        return Err(phrase!("'{quoted}' follows the six fields of a FEN", quoted = excerpt(extra)));
    }
    Ok(Setup { board, side_to_move, castling_rooks, en_passant, halfmove_clock, fullmove_number })
}

fn read_board(text: &str) -> Result<[Option<Piece>; 64], Phrase> {
    let rank_count = text.split('/').count();
    if rank_count != 8 {
        return Err(phrase!("the board has {count} ranks, not 8", count = rank_count));
    }
    let mut board = [None; 64];
    for (row, rank) in text.split('/').zip(Rank::ALL.into_iter().rev()) {
        let mut length = 0;
        for letter in row.chars() {
            if let Some(run @ 1..) = letter.to_digit(10) {
                length += run as usize;
                continue;
            }
            let piece = Piece::from_letter(letter).ok_or_else(|| {
                let letter = format!("{letter:?}");
                phrase!("{letter} is neither a piece nor a number of empty squares", letter)
            })?;
            if let Some(&file) = File::ALL.get(length) {
                board[Square::new(file, rank)] = Some(piece);
            }
            length += 1;
        }
        if length != 8 {
            let (rank, count) = (rank.digit(), length);
            return Err(phrase!("rank {rank} has {count} squares, not 8", rank, count));
        }
    }
    Ok(board)
}

/// A file's letter means its rook. In Chess960, `K` and `Q` mean the outermost on that side.
fn read_castling(
    text: &str,
    board: &[Option<Piece>; 64],
    chess960: bool,
) -> Result<Bitboard, Phrase> {
    let mut rooks = Bitboard::EMPTY;
    for letter in text.chars().filter(|&letter| letter != '-') {
        let color = if letter.is_ascii_uppercase() { Color::White } else { Color::Black };
        let mut home = File::ALL.map(|file| Square::new(file, Rank::First.relative_to(color)));
        let holds = |square: Square, role| board[square] == Some(Piece::new(color, role));
        let rook = match letter.to_ascii_lowercase() {
            'k' | 'q' if !chess960 && !holds(home[File::E], Role::King) => None,
            'k' if !chess960 => Some(home[File::H]),
            'q' if !chess960 => Some(home[File::A]),
            side @ ('k' | 'q') => {
                if side == 'k' {
                    home.reverse();
                }
                let mut beside_king = home.iter().take_while(|&&square| !holds(square, Role::King));
                beside_king.find(|&&square| holds(square, Role::Rook)).copied()
            }
            other => match File::from_letter(other) {
                Some(file) => Some(home[file]),
                None => {
                    return Err(bad_field(
                        text,
                        phrase!("a set of castling rights, such as KQkq or -"),
                    ));
                }
            },
        };
        rooks |= rook.map_or(Bitboard::EMPTY, Bitboard::square);
    }
    Ok(rooks)
}

struct Fen<'a> {
    position: &'a Position,
    name_files: bool,
}

impl Fen<'_> {
    fn write_rank(&self, rank: Rank, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let row = File::ALL.map(|file| self.position.piece_on(Square::new(file, rank)));
        for run in row.chunk_by(|left, right| left.is_none() && right.is_none()) {
            match run[0] {
                Some(piece) => formatter.write_char(piece.letter())?,
                None => write!(formatter, "{}", run.len())?,
            }
        }
        Ok(())
    }

    fn castling_letter(&self, color: Color, rook: Square) -> char {
        let short = rook > self.position.king(color);
        let neighbours = self.position.pieces(color, Role::Rook) & Bitboard::rank(rook.rank());
        let outermost =
            neighbours.into_iter().all(|other| other == rook || (other < rook) == short);
        let letter = match (outermost && !self.name_files, short) {
            (true, true) => 'k',
            (true, false) => 'q',
            (false, _) => rook.file().letter(),
        };
        if color == Color::White { letter.to_ascii_uppercase() } else { letter }
    }
}

impl fmt::Display for Fen<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let position = self.position;
        for rank in Rank::ALL.into_iter().rev() {
            self.write_rank(rank, formatter)?;
            formatter.write_char(if rank == Rank::First { ' ' } else { '/' })?;
        }
        formatter.write_str(["w ", "b "][position.side_to_move])?;
        for color in Color::ALL {
            let rooks: Vec<_> =
                (position.castling_rooks & position.color(color)).into_iter().collect();
            for &rook in rooks.iter().rev() {
                formatter.write_char(self.castling_letter(color, rook))?;
            }
        }
        if position.castling_rooks.is_empty() {
            formatter.write_char('-')?;
        }
        match position.en_passant() {
            Some(target) => write!(formatter, " {target}")?,
            None => formatter.write_str(" -")?,
        }
        write!(formatter, " {} {}", position.halfmove_clock, position.fullmove_number)
    }
}

/// Writes FEN. A castling rook is named by its file only where `K` or `Q` would mean another.
impl fmt::Display for Position {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        Fen { position: self, name_files: false }.fmt(formatter)
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}
