//! What a written move says, before any position is consulted.

use crate::chess::board::{File, Rank, Role, Square};

/// Far more than any move needs.
const MOST_LETTERS: usize = 16;
/// Annotation glyphs, as Unicode has them and as ChessBase's font leaves them in plain text.
const GLYPHS: &str = "‼⁇⁉⁈†‡±∓⩲⩱∞~□⊙⨀○⟳→↑⇆⇄↹∆Δ∇⌓≤≥²³µ÷ƒ";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Pattern {
    Castling { is_short: bool },
    Piece(PieceMove),
}

/// The parts of a move that were written down. `ed` has only its two files.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct PieceMove {
    /// `None` for whatever stands on the origin, which is then given in full.
    pub role: Option<Role>,
    pub from_file: Option<File>,
    pub from_rank: Option<Rank>,
    pub to_file: File,
    pub to_rank: Option<Rank>,
    pub promotion: Option<Role>,
}

impl PieceMove {
    pub fn from(&self) -> Option<Square> {
        Some(Square::new(self.from_file?, self.from_rank?))
    }

    pub fn to(&self) -> Option<Square> {
        Some(Square::new(self.to_file, self.to_rank?))
    }
}

/// The ways to read `text`, the likelier first. There are two where `b` may be a file or a bishop.
pub(super) fn readings(text: &str) -> impl Iterator<Item = Pattern> {
    let mut buffer = [0; MOST_LETTERS];
    let letters = significant_letters(text, &mut buffer).unwrap_or_default();
    let is_all_capitals = !letters.iter().any(u8::is_ascii_lowercase);
    let first = letters.first().copied();
    letters.make_ascii_lowercase();
    let letters = &*letters;
    let letters = letters.strip_suffix(b"ep").unwrap_or(letters);

    let plain = || piece_move(None, letters).map(Pattern::Piece);
    let by_piece = || {
        let (&letter, rest) = letters.split_first()?;
        piece_move(Some(Role::from_letter(letter.into())?), rest).map(Pattern::Piece)
    };
    let both = match (letters, first) {
        (b"oo" | b"00", _) => [Some(Pattern::Castling { is_short: true }), None],
        (b"ooo" | b"000", _) => [Some(Pattern::Castling { is_short: false }), None],
        (_, Some(b'B')) => [by_piece(), plain().filter(|_| is_all_capitals)],
        ([b'b', b'1'..=b'8', ..], _) => [plain(), None],
        _ => [plain(), by_piece()],
    };
    both.into_iter().flatten()
}

/// The letters and digits that matter, without signs for captures, checks and judgements.
fn significant_letters<'a>(text: &str, buffer: &'a mut [u8; MOST_LETTERS]) -> Option<&'a mut [u8]> {
    let mut length = 0;
    for character in text.chars() {
        let letter = match character {
            'x' | 'X' | ':' | '×' | '-' | '\u{2010}'..='\u{2015}' | '−' => continue,
            '=' | '(' | ')' | '/' | '.' | '+' | '#' | '!' | '?' => continue,
            'a'..='z' | 'A'..='Z' | '0'..='9' => character as u8,
            '♔'..='♟' => b"KQRBNP"[(character as usize - '♔' as usize) % 6],
            _ if character.is_whitespace() || GLYPHS.contains(character) => continue,
            _ => return None,
        };
        *buffer.get_mut(length)? = letter;
        length += 1;
    }
    Some(&mut buffer[..length])
}

/// Reads what follows the piece's letter, from the end.
fn piece_move(role: Option<Role>, mut letters: &[u8]) -> Option<PieceMove> {
    let follows_rank = matches!(letters, [.., b'1'..=b'8', _]);
    let promotion = take_last(&mut letters, |letter| {
        let can_promote = |role: &Role| follows_rank && !matches!(role, Role::Pawn | Role::King);
        Role::from_letter(letter).filter(can_promote)
    });
    let to_rank = take_last(&mut letters, Rank::from_digit);
    let to_file = take_last(&mut letters, File::from_letter)?;
    let from_rank = take_last(&mut letters, Rank::from_digit);
    let from_file = take_last(&mut letters, File::from_letter);

    let names_origin = from_file.is_some() && from_rank.is_some();
    let role = role.or((!names_origin).then_some(Role::Pawn));
    let is_whole = match role {
        Some(Role::Pawn) if !names_origin => {
            let takes_sideways = from_file.is_some_and(|file| file != to_file);
            from_rank.is_none() && (takes_sideways || from_file.is_none() && to_rank.is_some())
        }
        _ => to_rank.is_some(),
    };
    let written = PieceMove { role, from_file, from_rank, to_file, to_rank, promotion };
    (is_whole && letters.is_empty()).then_some(written)
}

fn take_last<T>(letters: &mut &[u8], read: impl Fn(char) -> Option<T>) -> Option<T> {
    let (&last, rest) = letters.split_last()?;
    let value = read(last.into())?;
    *letters = rest;
    Some(value)
}
