//! A learner's matchboxes as plain data, which front ends draw without knowing the game.

use serde::{Deserialize, Serialize};

use super::{BoardView, BySeat, MoveView};

/// All that a [`Learner`](crate::game::Learner) knows.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Shelf {
    /// Its boxes, in the order in which their positions were first met. Of very many, only the
    /// first are here.
    pub boxes: Vec<BoxView>,
    /// How many boxes it has in all.
    pub box_count: usize,
    /// How many beads are still in them.
    pub beads_left: usize,
    /// How many beads it has thrown away.
    pub beads_thrown_away: usize,
    /// How its games have gone.
    pub results: Results,
    /// Whether it is proved never to lose again from the start, in each seat.
    pub unbeatable: BySeat<bool>,
    /// Whether it has learned that the seat loses to best play: its first box can be an empty one.
    pub hopeless: BySeat<bool>,
}

/// A learner's games so far.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Results {
    /// Games won.
    pub won: u64,
    /// Games drawn.
    pub drawn: u64,
    /// Games lost or resigned.
    pub lost: u64,
    /// The latest games, oldest first, each as `W`, `D` or `L`.
    pub recent: String,
}

/// A matchbox: the position on its lid, and its beads.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct BoxView {
    /// The position as text.
    pub position: String,
    /// The position for drawing.
    pub board: BoardView,
    /// Every bead that the box was made with.
    pub beads: Vec<BeadView>,
}

/// A bead, which stands for a move and for its mirror images in the same position.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct BeadView {
    /// Its colour, as a word that CSS knows. Colours repeat in a box of more than ten beads.
    pub colour: &'static str,
    /// Its moves as the protocols spell them.
    pub moves: Vec<String>,
    /// The same moves, for drawing as arrows or dots.
    pub cells: Vec<MoveView>,
    /// Whether it has been thrown away.
    pub thrown_away: bool,
}

/// The box that a learner has just used.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct OpenBox {
    /// Its place on the shelf, unless that was too full to keep it. It may be past the boxes
    /// that [`Shelf::boxes`] shows.
    pub place: Option<usize>,
    /// Whether the board is a mirrored or turned image of the lid.
    pub turned: bool,
    /// The box as the board shows it. Its beads are in the same order as on the shelf.
    pub contents: BoxView,
    /// The index of the bead that was drawn. After a loss, that bead is the one thrown away.
    pub drawn: Option<usize>,
}
