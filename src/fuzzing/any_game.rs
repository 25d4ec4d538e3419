//! Inputs that start with the name of their game and a colon, as in `hex:`.

use crate::catalog;
use crate::game::{Game, GameEntry, GameVisitor};

/// A kind of input that is read in the same way for every game.
pub(super) trait AnyGame: Sized {
    /// Reads and uses an input, and says whether it was accepted.
    fn try_with<G: Game>(&self, entry: GameEntry<G>, input: &[u8]) -> bool;

    /// The same, with the game that the input names.
    fn try_with_named_game(self, input: &[u8]) -> bool {
        let mut dispatch = Dispatch { kind: self, input, is_accepted: false };
        catalog::for_each_game(&mut dispatch);
        dispatch.is_accepted
    }
}

struct Dispatch<'a, K> {
    kind: K,
    input: &'a [u8],
    is_accepted: bool,
}

impl<K: AnyGame> GameVisitor for Dispatch<'_, K> {
    fn visit<G: Game>(&mut self, entry: GameEntry<G>) {
        if let Some([b':', rest @ ..]) = self.input.strip_prefix(G::NAME.as_bytes()) {
            self.is_accepted = self.kind.try_with(entry, rest);
        }
    }
}
