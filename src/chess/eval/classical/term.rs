//! The list of terms. Each is a small grid of weights in `tables/classical.txt`.

use std::ops::Range;

use crate::chess::board::Role;

/// Which of a side's three sums a term goes into.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TermKind {
    /// Centipawns.
    Score,
    /// Pressure on the other king, which counts for more the more of it there is.
    Attack,
    /// Percent added to a lead of this side's, or taken from it.
    Scale,
}

/// Declares terms as `Name: rows x columns`, under their [`TermKind`] and the heading that `eval` shows.
macro_rules! terms {
    ($($kind:ident $heading:literal {
        $($(#[doc = $note:literal])+ $name:ident: $rows:literal x $columns:literal,)+
    })+) => {
        /// Something about one side's position that has a worth.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Term {
            $($($(#[doc = $note])+ $name,)+)+
        }

        impl Term {
            pub const ALL: &[Self] = &[$($(Self::$name,)+)+];
            const LENGTHS: &[usize] = &[$($($rows * $columns,)+)+];

            pub const fn name(self) -> &'static str {
                match self { $($(Self::$name => stringify!($name),)+)+ }
            }

            /// The lines that describe it in the table.
            pub const fn notes(self) -> &'static [&'static str] {
                match self { $($(Self::$name => &[$($note),+],)+)+ }
            }

            pub const fn heading(self) -> &'static str {
                match self { $($(Self::$name)|+ => $heading,)+ }
            }

            #[inline(always)]
            pub const fn kind(self) -> TermKind {
                match self { $($(Self::$name)|+ => TermKind::$kind,)+ }
            }

            #[inline(always)]
            pub const fn columns(self) -> usize {
                match self { $($(Self::$name => $columns,)+)+ }
            }
        }
    };
}

terms! {
    Score "Material" {
        /// Pawn, knight, bishop, rook, queen.
        Material: 1 x 5,
        /// Knight to queen: for each pawn more than five that its side has.
        PawnsPerPiece: 1 x 4,
    }
    Score "Piece squares" {
        /// Ranks 7 to 2. All boards are mirrored so that the side's own king is on the right.
        PawnSquare: 6 x 8,
        /// Ranks 8 to 1.
        KnightSquare: 8 x 8,
        /// Ranks 8 to 1.
        BishopSquare: 8 x 8,
        /// Ranks 8 to 1.
        RookSquare: 8 x 8,
        /// Ranks 8 to 1.
        QueenSquare: 8 x 8,
        /// Ranks 8 to 1, files e to h.
        KingSquare: 8 x 4,
    }
    Score "Distance to kings" {
        /// Rows: 0 to 7 ranks from the enemy king. Columns: 0 to 7 files from it.
        KnightToEnemyKing: 8 x 8,
        /// As for the knight.
        BishopToEnemyKing: 8 x 8,
        /// As for the knight.
        RookToEnemyKing: 8 x 8,
        /// As for the knight.
        QueenToEnemyKing: 8 x 8,
        /// Rows: knight to queen. Columns: 1 to 7 steps from its own king.
        PieceToOwnKing: 4 x 7,
    }
    Score "Mobility" {
        /// By the number of useful squares that it attacks, from none.
        KnightMobility: 1 x 9,
        /// As for the knight.
        BishopMobility: 2 x 7,
        /// As for the knight.
        RookMobility: 3 x 5,
        /// As for the knight.
        QueenMobility: 4 x 7,
    }
    Score "Space" {
        /// Each safe central square behind a pawn; each square that the enemy attacks but cannot use.
        Space: 1 x 2,
    }
    Score "Bishop pair" {
        /// Bishops on both shades.
        BishopPair: 1 x 1,
    }
    Score "Long diagonals" {
        /// A bishop that no pawn cuts off from the two central squares of its long diagonal.
        LongDiagonal: 1 x 1,
    }
    Score "Bad bishops" {
        /// Each pawn on the shade of its own bishop; more if that pawn is blocked.
        BishopPawns: 1 x 2,
    }
    Score "Outposts" {
        /// Knight, bishop: far up, protected by a pawn and safe from pawns. A knight one move away.
        Outpost: 1 x 3,
        /// Knight, bishop: right behind a pawn.
        BehindPawn: 1 x 2,
    }
    Score "Rook files" {
        /// A rook on a file with no pawns; with only enemy pawns; behind its own blocked pawn.
        RookFile: 1 x 3,
    }
    Score "Doubled pawns" {
        /// A pawn behind another, by its file from the edge inwards.
        Doubled: 1 x 4,
    }
    Score "Protected pawns" {
        /// A pawn that a pawn protects, on ranks 2 to 7.
        Protected: 1 x 6,
        /// Two pawns side by side, on ranks 2 to 7.
        Phalanx: 1 x 6,
    }
    Score "Weak pawns" {
        /// A pawn with none on the files next to it, by its file from the edge inwards.
        Isolated: 1 x 4,
        /// A pawn that has been left behind and cannot safely step up.
        Backward: 1 x 1,
        /// An isolated or backward pawn with no enemy pawn ahead on its file.
        Exposed: 1 x 1,
    }
    Score "Passed pawns" {
        /// On ranks 2 to 7.
        Passed: 1 x 6,
        /// A pawn on a half-open file with the support to force its way through, on ranks 2 to 7.
        Candidate: 1 x 6,
        /// Rows: ranks 4 to 7. Columns: 0 to 7 steps from its own king to the square ahead.
        PassedToOwnKing: 4 x 8,
        /// The same for the enemy king.
        PassedToEnemyKing: 4 x 8,
        /// Rows: ranks 4 to 7. Columns: it is blocked; its next step is safe; its whole path is safe;
        /// its next step is protected; its own rook is behind it.
        PassedPath: 4 x 5,
        /// Only a king could stop it, and is too far away.
        Unstoppable: 1 x 1,
    }
    Score "Castling rights" {
        /// May castle one way; both ways.
        CastlingRights: 1 x 2,
    }
    Score "Pawn shield" {
        /// The nearest pawn ahead on each of the three files at the king. Rows: the file, from the
        /// edge inwards. Columns: no pawn, then ranks 2 to 7.
        Shield: 4 x 7,
        /// The same for enemy pawns.
        Storm: 4 x 7,
        /// In place of Storm, when a pawn of the shield blocks that pawn.
        BlockedStorm: 1 x 7,
        /// The king's file has only enemy pawns; only its own; none.
        KingFile: 1 x 3,
    }
    Score "King and pawns" {
        /// The king is 1 to 7 steps from the nearest pawn. Rows: its own pawns; the enemy's.
        KingToPawn: 2 x 7,
    }
    Attack "King attack" {
        /// Every attack starts from the first, and adds the second if the attacker has no queen.
        AttackBase: 1 x 2,
        /// Knight to queen: each that attacks the squares around the king.
        Attacker: 1 x 4,
        /// Knight to queen: each such square that it attacks.
        AttackedSquares: 1 x 4,
        /// Each square around the king that is attacked, and guarded by no more than king or queen.
        WeakSquares: 1 x 1,
        /// Knight to queen: each square from which it could check without being taken.
        SafeCheck: 1 x 4,
        /// Knight to queen: each other square from which it could check.
        UnsafeCheck: 1 x 4,
        /// Each square on the king's wing: attacked; attacked twice; defended; defended twice.
        Wing: 1 x 4,
        /// The three files at the king: the shield's pawn is missing, then on ranks 2 to 7.
        ShieldGap: 1 x 7,
        /// The king has 0 to 3, or more, safe squares to step to.
        Flights: 1 x 5,
    }
    Score "Threats" {
        /// Rows: a pawn, knight, bishop or rook attacks. Columns: a pawn to a queen, which is
        /// either worth more or poorly defended.
        Threat: 4 x 5,
        /// The king attacks an undefended pawn; an undefended piece.
        KingThreat: 1 x 2,
        /// An attacked pawn has no defender; an attacked piece has none.
        Hanging: 1 x 2,
        /// A pawn can safely step up and attack a piece.
        PushThreat: 1 x 1,
        /// Knight, bishop, rook: each safe square from which it could attack the queen.
        QueenHunt: 1 x 3,
        /// An enemy pawn to queen is pinned to its king.
        Pin: 1 x 5,
        /// A piece could uncover a check.
        Discovery: 1 x 1,
    }
    Score "Mop-up" {
        /// Against a king with next to nothing left: a bonus; each step that it is from the centre;
        /// each step that the kings are closer; each step towards the corner where bishop and
        /// knight mate. Not fitted.
        MopUp: 1 x 4,
    }
    Score "Tempo" {
        /// It is this side's move.
        Tempo: 1 x 1,
    }
    Scale "Scaling" {
        /// The leader has 0 to 4 pawns.
        FewPawns: 1 x 5,
        /// Each side has one bishop, on different shades: with no other piece; with others.
        OppositeBishops: 1 x 2,
        /// All pawns are on one half of the board.
        OneWing: 1 x 1,
        /// Only kings and pawns are left.
        PawnEnding: 1 x 1,
        /// The leader has no pawns, and is at most a minor piece ahead.
        SmallEdge: 1 x 1,
        /// The leader cannot force mate, or has rook's pawns that cannot drive the king from their
        /// corner. Not fitted.
        CannotWin: 1 x 1,
    }
}

/// Where each term's weights start among all weights, and lastly where they end.
const STARTS: [usize; Term::ALL.len() + 1] = {
    let mut starts = [0; Term::ALL.len() + 1];
    let mut index = 0;
    while index < Term::ALL.len() {
        starts[index + 1] = starts[index] + Term::LENGTHS[index];
        index += 1;
    }
    starts
};

pub(crate) const WEIGHT_COUNT: usize = STARTS[Term::ALL.len()];

impl Term {
    /// The grids for the square, the offset from the enemy king and the mobility of a knight,
    /// bishop, rook or queen.
    #[inline(always)]
    pub(crate) const fn grids_of(role: Role) -> [Self; 3] {
        match role {
            Role::Knight => [Self::KnightSquare, Self::KnightToEnemyKing, Self::KnightMobility],
            Role::Bishop => [Self::BishopSquare, Self::BishopToEnemyKing, Self::BishopMobility],
            Role::Rook => [Self::RookSquare, Self::RookToEnemyKing, Self::RookMobility],
            _ => [Self::QueenSquare, Self::QueenToEnemyKing, Self::QueenMobility],
        }
    }

    /// Its place among all weights.
    #[inline(always)]
    pub const fn slots(self) -> Range<usize> {
        STARTS[self as usize]..STARTS[self as usize + 1]
    }

    /// The place among all weights of one cell of its grid, counted row by row.
    #[inline(always)]
    pub const fn slot(self, cell: usize) -> usize {
        debug_assert!(self.slots().start + cell < self.slots().end);
        self.slots().start + cell
    }

    /// Two terms state rules of the endgame. Results cannot teach them, since a position that
    /// they apply to ends the same way wherever the pieces stand.
    pub const fn is_fitted(self) -> bool {
        !matches!(self, Self::MopUp | Self::CannotWin)
    }
}
