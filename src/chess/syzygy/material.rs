//! The pieces that an ending has, which is what names its files.

use std::fmt;

use crate::chess::board::{Color, Piece, Position, Role};

/// The largest tables that exist have this many pieces, kings included.
pub(crate) const MOST_PIECES: usize = 7;

/// How many pieces each colour has of each role.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Material([[u8; 6]; 2]);

impl Material {
    pub fn of(position: &Position) -> Self {
        Self(
            Color::ALL
                .map(|color| Role::ALL.map(|role| position.pieces(color, role).count() as u8)),
        )
    }

    /// Reads a name such as `KRPvKR`, whose first side is White.
    pub fn from_name(name: &str) -> Option<Self> {
        let (white, black) =
            name.split_once(['v', 'V']).filter(|_| name.len() <= MOST_PIECES + 1)?;
        let mut material = Self::default();
        for (color, letters) in [(Color::White, white), (Color::Black, black)] {
            for letter in letters.chars() {
                material.0[color][Role::from_letter(letter)?] += 1;
            }
        }
        let has_kings = material.0.iter().all(|side| side[Role::King] == 1);
        (has_kings && material.total() > 2 && material == material.as_filed()).then_some(material)
    }

    pub fn count(self, piece: Piece) -> usize {
        self.0[piece.color()][piece.role()].into()
    }

    pub fn total(self) -> usize {
        self.0.iter().flatten().map(|&count| usize::from(count)).sum()
    }

    /// The same ending with the colours exchanged.
    pub fn flipped(self) -> Self {
        Self([self.0[1], self.0[0]])
    }

    pub fn is_symmetric(self) -> bool {
        self == self.flipped()
    }

    /// How many sides have a pawn.
    pub fn sides_with_pawns(self) -> usize {
        self.0.iter().filter(|side| side[Role::Pawn] > 0).count()
    }

    /// Whether any piece but the kings is the only one of its kind.
    pub fn has_lone_piece(self) -> bool {
        self.0.iter().flatten().filter(|&&count| count == 1).count() > 2
    }

    /// The endings that a capture or a promotion leads to, but for those in which nobody can mate.
    pub fn successors(self) -> Vec<Self> {
        let mut successors = Vec::new();
        for color in Color::ALL {
            for role in Role::ALL.into_iter().filter(|&role| role != Role::King) {
                let mut rest = self;
                let Some(fewer) = rest.0[color][role].checked_sub(1) else { continue };
                rest.0[color][role] = fewer;
                successors.push(rest);
                if role == Role::Pawn {
                    successors.extend([Role::Knight, Role::Bishop, Role::Rook, Role::Queen].map(
                        |new| {
                            let mut promoted = rest;
                            promoted.0[color][new] += 1;
                            promoted
                        },
                    ));
                }
            }
        }
        successors.retain(|material| material.allows_mate());
        successors
    }

    fn allows_mate(self) -> bool {
        let has = |role: Role| self.0.iter().any(|side| side[role] > 0);
        self.total() > 3 || [Role::Pawn, Role::Rook, Role::Queen].into_iter().any(has)
    }

    /// The colours as files have them: the side with more pieces, or else with better ones, first.
    pub fn as_filed(self) -> Self {
        let strength = |mut side: [u8; 6]| {
            side.reverse();
            (side.iter().sum::<u8>(), side)
        };
        if strength(self.0[0]) < strength(self.0[1]) { self.flipped() } else { self }
    }
}

impl fmt::Display for Material {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [white, black] = self.0.map(|side| {
            let letters = |role: Role| role.letter().to_string().repeat(side[role].into());
            Role::ALL.into_iter().rev().map(letters).collect::<String>().to_uppercase()
        });
        write!(formatter, "{white}v{black}")
    }
}
