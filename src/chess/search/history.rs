//! Which moves have worked before, in positions that were somewhat alike.

use bytemuck::Zeroable;

use crate::chess::board::{Move, Piece, Position, Role, Square};

/// A running opinion, which each new result moves less the nearer it is to its limit.
#[derive(Clone, Copy, Zeroable)]
#[repr(transparent)]
pub(super) struct Counter(i16);

impl Counter {
    pub const LIMIT: i32 = 1 << 14;

    #[inline(always)]
    pub fn get(self) -> i32 {
        self.0.into()
    }

    #[inline(always)]
    pub fn add(&mut self, bonus: i32) {
        debug_assert!(bonus.abs() <= Self::LIMIT);
        self.0 = (self.get() + bonus - self.get() * bonus.abs() / Self::LIMIT) as i16;
    }
}

/// A piece and where it goes. It is taken before the move is made, while the piece is still there.
#[derive(Clone, Copy, Debug)]
pub(super) struct Step {
    pub piece: Piece,
    pub to: Square,
}

impl Step {
    #[inline(always)]
    pub fn of(position: &Position, legal_move: Move) -> Self {
        Self { piece: position.mover(legal_move), to: legal_move.to() }
    }
}

/// A value for each [`Step`].
#[derive(Clone, Copy, Zeroable)]
pub(super) struct ByStep<T>([[T; 64]; 12]);

impl<T> std::ops::Index<Step> for ByStep<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, step: Step) -> &T {
        &self.0[step.piece][step.to]
    }
}

impl<T> std::ops::IndexMut<Step> for ByStep<T> {
    #[inline(always)]
    fn index_mut(&mut self, step: Step) -> &mut T {
        &mut self.0[step.piece][step.to]
    }
}

/// A quiet move's side and squares, and whether each square is attacked: a move that flees or
/// walks into an attack is quite another move from the same one played in peace.
#[derive(Clone, Copy, Debug)]
pub(super) struct QuietKey(u16);

impl QuietKey {
    const COUNT: usize = 1 << 15;

    #[inline(always)]
    pub fn of(position: &Position, quiet: Move) -> Self {
        Self::new(position, quiet.from(), quiet.to())
    }

    #[inline(always)]
    pub fn new(position: &Position, from: Square, to: Square) -> Self {
        let threats = position.threats();
        Self(
            u16::from(threats.contains(to))
                | (to as u16) << 1
                | (from as u16) << 7
                | u16::from(threats.contains(from)) << 13
                | (position.side_to_move() as u16) << 14,
        )
    }

    #[inline(always)]
    fn index(self) -> usize {
        usize::from(self.0) % Self::COUNT
    }
}

/// One thread's opinions of moves. They last for a whole game.
#[derive(Zeroable)]
pub(super) struct History {
    quiet: [Counter; QuietKey::COUNT],
    /// By the move, its victim, and whether the victim is defended.
    noisy: ByStep<[[Counter; 2]; 6]>,
    /// By an earlier move on the path, then by the move itself.
    continuation: ByStep<ByStep<Counter>>,
}

/// The parts of the history that apply to the quiet moves of one node.
pub(super) struct QuietHistory<'a> {
    quiet: &'a [Counter; QuietKey::COUNT],
    continuations: [&'a ByStep<Counter>; 3],
}

impl QuietHistory<'_> {
    #[inline(always)]
    pub fn score(&self, key: QuietKey, step: Step) -> i32 {
        let [reply, follow_up, plan] = self.continuations;
        self.quiet[key.index()].get()
            + reply[step].get()
            + follow_up[step].get()
            + (plan[step].get() >> 1)
    }
}

impl History {
    #[inline(always)]
    pub fn after(&self, recent: [Option<Step>; 3]) -> QuietHistory<'_> {
        let [first, second, third] = recent;
        let continuations = [self.following(first), self.following(second), self.following(third)];
        QuietHistory { quiet: &self.quiet, continuations }
    }

    #[inline(always)]
    fn following(&self, earlier: Option<Step>) -> &ByStep<Counter> {
        static NO_OPINION: ByStep<Counter> = ByStep([[Counter(0); 64]; 12]);
        match earlier {
            Some(earlier) => &self.continuation[earlier],
            None => &NO_OPINION,
        }
    }

    #[inline(always)]
    pub fn noisy_score(&self, position: &Position, noisy: Move) -> i32 {
        let (victim, defended) = noisy_key(position, noisy);
        self.noisy[Step::of(position, noisy)][victim][defended].get()
    }

    #[inline(always)]
    pub fn reward_noisy(&mut self, position: &Position, noisy: Move, bonus: i32) {
        let (victim, defended) = noisy_key(position, noisy);
        self.noisy[Step::of(position, noisy)][victim][defended].add(bonus);
    }

    #[inline(always)]
    pub fn reward_quiet(&mut self, key: QuietKey, bonus: i32) {
        self.quiet[key.index()].add(bonus);
    }

    #[inline(always)]
    pub fn reward_continuation(&mut self, recent: [Option<Step>; 3], step: Step, bonus: i32) {
        for earlier in recent.into_iter().flatten() {
            self.continuation[earlier][step].add(bonus);
        }
    }
}

/// No king is ever taken, so its place serves the promotions that take nothing.
#[inline(always)]
fn noisy_key(position: &Position, noisy: Move) -> (Role, usize) {
    (position.victim(noisy).unwrap_or(Role::King), position.threats().contains(noisy.to()).into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_counter_nears_its_limit_and_never_passes_it() {
        for bonus in [Counter::LIMIT, 2000, -2000, -Counter::LIMIT] {
            let mut counter = Counter(0);
            for _ in 0..1000 {
                counter.add(bonus);
                assert!(counter.get().abs() <= Counter::LIMIT);
            }
            assert_eq!(counter.get(), Counter::LIMIT * bonus.signum());
        }
    }
}
