//! How pieces move, worked out the slow and obvious way. Square 0 is a1, 7 is h1 and 63 is h8.

/// A step in files and ranks.
pub type Step = (i32, i32);

/// White's captures, then Black's.
pub const PAWN_CAPTURE_STEPS: [[Step; 2]; 2] = [[(-1, 1), (1, 1)], [(-1, -1), (1, -1)]];
pub const KNIGHT_STEPS: [Step; 8] =
    [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)];
/// The rising diagonal, then the falling one.
pub const BISHOP_STEPS: [Step; 4] = [(1, 1), (-1, -1), (1, -1), (-1, 1)];
pub const ROOK_STEPS: [Step; 4] = [(1, 0), (-1, 0), (0, 1), (0, -1)];
pub const KING_STEPS: [Step; 8] =
    [(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)];

fn neighbour(square: usize, (files, ranks): Step) -> Option<usize> {
    let file = square as i32 % 8 + files;
    let rank = square as i32 / 8 + ranks;
    ((0..8).contains(&file) && (0..8).contains(&rank)).then(|| (rank * 8 + file) as usize)
}

/// The squares one step away.
pub fn leaps(square: usize, steps: &[Step]) -> u64 {
    slides(square, steps, u64::MAX)
}

/// The squares any number of steps away on an empty board.
pub fn rays(square: usize, steps: &[Step]) -> u64 {
    slides(square, steps, 0)
}

/// The squares along each step, up to and including the first blocker.
pub fn slides(square: usize, steps: &[Step], blockers: u64) -> u64 {
    let mut reached = 0;
    for &step in steps {
        let mut current = square;
        while let Some(next) = neighbour(current, step) {
            reached |= 1 << next;
            if blockers & 1 << next != 0 {
                break;
            }
            current = next;
        }
    }
    reached
}

/// The squares on which a blocker shortens a slide: all but the last of each ray.
pub fn blocking_squares(square: usize, steps: &[Step]) -> u64 {
    let blocks = |other: &usize| slides(square, steps, 1 << other) != rays(square, steps);
    (0..64).filter(blocks).map(|other| 1 << other).sum()
}

fn step_towards(from: usize, to: usize) -> Option<Step> {
    KING_STEPS.into_iter().find(|&step| rays(from, &[step]) & 1 << to != 0)
}

/// The squares strictly between two that share a rank, file or diagonal.
pub fn between(from: usize, to: usize) -> u64 {
    step_towards(from, to).map_or(0, |step| slides(from, &[step], 1 << to) ^ 1 << to)
}

/// The whole rank, file or diagonal through two squares.
pub fn line(from: usize, to: usize) -> u64 {
    step_towards(from, to)
        .map_or(0, |(files, ranks)| rays(from, &[(files, ranks), (-files, -ranks)]) | 1 << from)
}

/// For each piece and square, where it can go on an empty board without capturing as a pawn.
/// The pieces run from pawn to king, White's before Black's.
pub fn reach() -> impl Iterator<Item = u64> {
    let pushes = |square: usize, forward, home_rank| {
        let double = if square / 8 == home_rank { leaps(square, &[(0, 2 * forward)]) } else { 0 };
        leaps(square, &[(0, forward)]) | double
    };
    (0..12).flat_map(move |piece| {
        (0..64).map(move |square| match piece {
            0 => pushes(square, 1, 1),
            1 => pushes(square, -1, 6),
            2 | 3 => leaps(square, &KNIGHT_STEPS),
            4 | 5 => rays(square, &BISHOP_STEPS),
            6 | 7 => rays(square, &ROOK_STEPS),
            8 | 9 => rays(square, &KING_STEPS),
            _ => leaps(square, &KING_STEPS),
        })
    })
}

/// For each king's square and rook's file, the squares that castling needs empty, and those it
/// needs unattacked.
pub fn castling_paths() -> impl Iterator<Item = u64> {
    let span = |from: usize, to: usize| between(from, to) | 1 << from | 1 << to;
    (0..64).flat_map(move |king: usize| {
        let corner = king / 8 * 8;
        (corner..corner + 8).flat_map(move |rook| {
            let (king_file, rook_file) = if rook > king { (6, 5) } else { (2, 3) };
            let walked = span(king, corner + king_file);
            let crossed = walked | span(rook, corner + rook_file);
            [crossed & !(1 << king | 1 << rook), walked]
        })
    })
}

/// For each role and square, the rooks that may no longer castle once that piece has left it.
pub fn castling_lost() -> impl Iterator<Item = u64> {
    (0..6).flat_map(|role| {
        (0..64).map(move |square| match role {
            3 => 1 << square,
            5 => 0xff << (square / 8 * 8),
            _ => 0,
        })
    })
}
