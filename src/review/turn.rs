//! The moves of a game's main line, each with what is needed to judge it.

use crate::game::{Action, Game, GameEntry, GameTree, MoveNumber, NodeId, Record};

/// So many moves in a row share a search's memory. Each stretch starts without any, so the results
/// do not depend on how the work is shared out.
const STRETCH_PLIES: usize = 8;

/// A move to judge.
#[derive(Clone)]
pub(crate) struct Turn<G: Game> {
    pub node: NodeId,
    pub number: MoveNumber,
    /// The position before it, and the move that led there.
    pub record: Record<G>,
    pub played: G::Move,
    pub starts_stretch: bool,
    pub is_last: bool,
}

/// The main line's moves. Passes and set-ups are played through, and not judged.
pub(crate) fn turns<G: Game>(entry: &GameEntry<G>, tree: &GameTree<G>) -> Vec<Turn<G>> {
    let (mut record, mut turns) = (Record::new(tree.start.clone()), Vec::new());
    let mut number = (entry.move_number)(&tree.start);
    for node in tree.main_line() {
        let (action, seat) = (&tree.node(node).action, record.current().seat_to_move());
        let place = MoveNumber { number, seat };
        if let &Action::Move(played) = action {
            let starts_stretch = turns.len().is_multiple_of(STRETCH_PLIES);
            let position = Record::new(record.current().clone());
            let record = std::mem::replace(&mut record, position);
            turns.push(Turn {
                node,
                number: place,
                record,
                played,
                starts_stretch,
                is_last: false,
            });
        }
        action.extend(&mut record);
        number = if action.is_ply() { place.next().number } else { number };
    }
    turns.last_mut().into_iter().for_each(|last| last.is_last = true);
    turns
}

/// A record's moves as people write them, with their numbers.
pub(crate) fn numbered_moves<G: Game>(entry: &GameEntry<G>, record: &Record<G>) -> Vec<String> {
    let start = record.start();
    let first = MoveNumber { number: (entry.move_number)(start), seat: start.seat_to_move() };
    first.before_each(&spelled(start, record.moves(), entry.notation.write))
}

/// Each move of a line, as `write` spells it.
pub(super) fn spelled<G: Game>(
    start: &G,
    moves: &[G::Move],
    write: fn(&G, G::Move) -> String,
) -> Vec<String> {
    let mut position = start.clone();
    let spell = |&played| {
        let text = write(&position, played);
        position.play(played);
        text
    };
    moves.iter().map(spell).collect()
}
