//! The random generator behind skill noise and the choice of a book move.

use fastrand::Rng;

use crate::chess::{Color, Position};
use crate::game::{OptionError, OptionSpec};
use crate::players::SeededRng;

/// Draws one seed for each game, so that searches whose moves are never played change nothing.
#[derive(Default)]
pub(super) struct GameRng {
    rng: SeededRng,
    /// Drawn when it is first needed, so that announcing a game twice is the same as once.
    game_seed: Option<u64>,
    last_ply: u64,
}

impl GameRng {
    pub fn option() -> OptionSpec {
        SeededRng::option()
    }

    /// Sets [`GameRng::option`].
    pub fn set_seed(&mut self, value: &str) -> Result<(), OptionError> {
        self.rng.set_option(&Self::option().name, value)?;
        self.new_game();
        Ok(())
    }

    pub fn new_game(&mut self) {
        self.game_seed = None;
    }

    /// A generator that gives the same numbers whenever this game is asked about this position.
    pub fn rng_for(&mut self, position: &Position) -> Rng {
        let ply = 2 * u64::from(position.fullmove_number())
            + u64::from(position.side_to_move() == Color::Black);
        // Some clients announce no game, and would get the same one again and again.
        if ply < std::mem::replace(&mut self.last_ply, ply) {
            self.new_game();
        }
        let game_seed = *self.game_seed.get_or_insert_with(|| self.rng.seed());
        Rng::with_seed(game_seed ^ position.key().0 ^ Rng::with_seed(ply).u64(..))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rolls_change_with_the_game_the_position_and_the_ply_and_nothing_else() {
        let roll = |game_rng: &mut GameRng, king: &str, number: u32| {
            let position = format!("{king}/8/8/8/8/8/8/R3K3 w - - 0 {number}").parse().unwrap();
            game_rng.rng_for(&position).u64(..)
        };
        let mut game_rng = GameRng::default();
        game_rng.set_seed("1").unwrap();
        let first = roll(&mut game_rng, "4k3", 5);
        assert_ne!(roll(&mut game_rng, "3k4", 5), first);
        assert_eq!(roll(&mut game_rng, "4k3", 5), first);
        assert_ne!(roll(&mut game_rng, "4k3", 6), first);
        let second = roll(&mut game_rng, "4k3", 5);
        assert_ne!(second, first);

        game_rng.set_seed("1").unwrap();
        game_rng.new_game();
        assert_eq!(roll(&mut game_rng, "4k3", 5), first);
        game_rng.new_game();
        assert_eq!(roll(&mut game_rng, "4k3", 5), second);
    }
}
