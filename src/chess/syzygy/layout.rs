//! Turning a position into its index in a list of values.
//!
//! The pieces fall into groups. Each group's placement has a number, and those are the digits of
//! the index. A file chooses the order of its pieces and of its digits, for the best compression.

use std::ops::Range;

use super::material::{MOST_PIECES, Material};
use super::numbering::{self, combinations, set_number};
use super::reader::Damage;
use crate::chess::board::{Bitboard, Color, Piece, Position, Role};

/// A position with the colours that its file has.
#[derive(Clone, Copy)]
pub(super) struct View<'a> {
    pub position: &'a Position,
    pub is_flipped: bool,
}

impl View<'_> {
    pub fn side_to_move(self) -> Color {
        self.color(self.position.side_to_move())
    }

    /// How far from the edge the leading one of these pawns is. Each distance has its own lists.
    pub fn leading_file(self, pawn: Piece) -> usize {
        let distances =
            self.squares(pawn).into_iter().map(|square| numbering::edge_distance(square as u8));
        distances.min().unwrap_or(0).into()
    }

    fn color(self, color: Color) -> Color {
        if self.is_flipped { !color } else { color }
    }

    fn squares(self, piece: Piece) -> Bitboard {
        let squares = self.position.pieces(self.color(piece.color()), piece.role());
        squares.relative_to(self.color(Color::White))
    }
}

/// The first group, which settles how the board is mirrored.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Lead {
    /// All the pawns of one colour.
    Pawns,
    /// Three pieces that each are alone of their kind.
    Triple,
    Kings,
}

/// The pieces of the lead, or else all those of one kind.
struct Group {
    members: Range<usize>,
    /// What its digit is multiplied by.
    weight: u64,
}

pub(super) struct Layout {
    /// Each kind of piece once, in the file's order.
    kinds: Vec<Piece>,
    lead: Lead,
    groups: Vec<Group>,
    /// The second group is the other colour's pawns.
    has_second_pawns: bool,
    /// How many indexes there are.
    pub size: u64,
}

impl Layout {
    /// `digits` says which digit, from the lowest, the lead has, and which any second pawns have.
    /// `file` is that of the leading pawn.
    pub fn new(
        material: Material,
        pieces: &[Piece],
        digits: &[u8],
        file: u8,
    ) -> Result<Self, Damage> {
        let runs: Vec<_> = pieces.chunk_by(|one, other| one == other).collect();
        let (lead, leading_runs) = match material.sides_with_pawns() {
            1.. => (Lead::Pawns, 1),
            0 if material.has_lone_piece() => (Lead::Triple, 3),
            0 => (Lead::Kings, 2),
        };
        let kinds: Vec<_> = runs.iter().map(|run| run[0]).collect();
        let is_whole = |(index, run): (usize, &&[Piece])| {
            run.len() == material.count(run[0]) && !kinds[..index].contains(&run[0])
        };
        let starts_with = |count, role| kinds.iter().take(count).all(|kind| kind.role() == role);
        let is_sound = runs.iter().enumerate().all(is_whole)
            && match lead {
                Lead::Pawns => starts_with(material.sides_with_pawns(), Role::Pawn),
                Lead::Triple => runs.iter().take(3).all(|run| run.len() == 1),
                Lead::Kings => starts_with(2, Role::King),
            };
        if !is_sound {
            return Err(Damage::Header);
        }

        let mut end = 0;
        let mut groups = Vec::new();
        for (run, number) in runs.iter().zip(1..) {
            end += run.len();
            if number >= leading_runs {
                let start = groups.last().map_or(0, |last: &Group| last.members.end);
                groups.push(Group { members: start..end, weight: 0 });
            }
        }
        let has_second_pawns = material.sides_with_pawns() == 2;
        let mut layout = Self { kinds, lead, groups, has_second_pawns, size: 1 };
        layout.weigh(digits, file)?;
        Ok(layout)
    }

    /// The groups that have no digit named take the free ones in turn.
    fn weigh(&mut self, digits: &[u8], file: u8) -> Result<(), Damage> {
        let mut others = digits.len()..self.groups.len();
        for digit in 0..self.groups.len() as u8 {
            let named = digits.iter().position(|&named| named == digit);
            let group = named.or_else(|| others.next()).ok_or(Damage::Header)?;
            self.groups[group].weight = self.size;
            self.size *= self.placements(group, file);
        }
        Ok(())
    }

    fn placements(&self, group: usize, file: u8) -> u64 {
        let members = &self.groups[group].members;
        match (group, self.lead) {
            (0, Lead::Pawns) => numbering::pawn_placements_below(56 + file, members.len()),
            (0, Lead::Triple) => numbering::TRIPLES,
            (0, Lead::Kings) => numbering::KING_PAIRS,
            _ => {
                let squares = 64 - 2 * self.first_square(group);
                combinations(squares - members.start as u64, members.len())
            }
        }
    }

    /// Pawns stand on neither the first rank nor the last.
    fn first_square(&self, group: usize) -> u64 {
        if group == 1 && self.has_second_pawns { 8 } else { 0 }
    }

    pub fn leading_pawn(&self) -> Option<Piece> {
        (self.lead == Lead::Pawns).then_some(self.kinds[0])
    }

    /// The view must have this layout's material.
    pub fn index(&self, view: View<'_>) -> u64 {
        let mut squares = [0; MOST_PIECES];
        let found = self.kinds.iter().flat_map(|&kind| view.squares(kind));
        let count =
            squares.iter_mut().zip(found).map(|(slot, square)| *slot = square as u8).count();
        let squares = &mut squares[..count];

        let mut index = self.mirror_and_number_lead(squares) * self.groups[0].weight;
        for (number, group) in self.groups.iter().enumerate().skip(1) {
            let (earlier, members) = squares[..group.members.end].split_at_mut(group.members.start);
            members.sort_unstable();
            // Each counts only the squares that the earlier groups left free.
            let free_squares_below = members.iter().map(|&square| {
                let taken = earlier.iter().filter(|&&other| other < square).count();
                u64::from(square) - taken as u64 - self.first_square(number)
            });
            index += set_number(free_squares_below) * group.weight;
        }
        index
    }

    fn mirror_and_number_lead(&self, squares: &mut [u8]) -> u64 {
        let count = self.groups[0].members.len();
        match self.lead {
            Lead::Pawns => {
                squares[..count].sort_unstable_by_key(|&square| numbering::pawn_number(square));
                squares[..count].rotate_right(1);
                numbering::mirror_to_queenside(squares);
                // The mirror turns round a pair of followers on one rank.
                squares[1..count].sort_unstable_by_key(|&square| numbering::pawn_number(square));
                let followers =
                    squares[1..count].iter().map(|&square| numbering::pawn_number(square));
                numbering::pawn_placements_below(squares[0], count) + set_number(followers)
            }
            Lead::Triple => {
                numbering::mirror_to_triangle(squares, count);
                numbering::triple_number([squares[0], squares[1], squares[2]])
            }
            Lead::Kings => {
                numbering::mirror_to_triangle(squares, count);
                numbering::king_pair_number(squares[0], squares[1])
            }
        }
    }
}
